"""Choosing a format by language id and file name."""

import pytest

from wordahead.text.formats import COMMIT, PLAIN, format_for, format_of_file
from wordahead.text.formats.asciidoc import ASCIIDOC
from wordahead.text.formats.latex import LATEX
from wordahead.text.formats.markdown import MARKDOWN, MDX
from wordahead.text.formats.org import ORG
from wordahead.text.formats.plain import MAIL
from wordahead.text.formats.rst import RST
from wordahead.text.formats.typst import TYPST


@pytest.mark.parametrize(
    ("expected", "language_ids", "names"),
    [
        (PLAIN, "plaintext text", "a.txt docs/README"),
        (COMMIT, "git-commit gitcommit scminput", ".git/COMMIT_EDITMSG MERGE_MSG TAG_EDITMSG"),
        (MAIL, "mail", "a.eml"),
        (MARKDOWN, "markdown markdown.pandoc quarto rmd", r"README.md C:\Notes\A.MD a.qmd a.Rmd"),
        (MDX, "mdx markdown.mdx", "a.mdx"),
        (LATEX, "latex tex plaintex LaTeX", "a.tex"),
        (RST, "restructuredtext rst", "a.rst"),
        (ORG, "org", "a.org"),
        (ASCIIDOC, "asciidoc", "a.adoc"),
        (TYPST, "typst", "a.typ"),
        (None, "json css", "a.py md a.md/b CMakeLists.txt requirements.txt"),
    ],
)
def test_each_format_has_its_ids_and_names(expected, language_ids, names):
    assert {format_for(language_id) for language_id in language_ids.split()} == {expected}
    assert {format_of_file(name) for name in names.split()} == {expected}


def test_source_code_goes_by_its_id_alone():
    assert format_for("shellscript", "todo").is_source
    assert format_for("yaml.ansible").is_source
    assert format_for("plaintext", "a.py") is PLAIN


@pytest.mark.parametrize(
    ("language_id", "name", "expected"),
    [
        ("markdown", "a.txt", MARKDOWN),
        ("unheard-of", "a.md", MARKDOWN),
        ("plaintext", "a.typ", TYPST),
        ("text", "COMMIT_EDITMSG", COMMIT),
        ("plaintext", "Untitled-1", PLAIN),
        ("plaintext", "staff.tsv", None),
        ("text", "STAFF.CSV", None),
        ("plaintext", "diary.md.gpg", PLAIN),
        ("markdown", "diary.md.age", MARKDOWN),
    ],
)
def test_the_name_decides_when_the_id_says_little(language_id, name, expected):
    assert format_for(language_id, name) is expected
