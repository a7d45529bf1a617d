"""No word is offered straight after punctuation, whatever markup stands before that."""

import pytest

from wordahead import Wordahead

SPANS = {
    "plaintext": ["word", "`make`"],
    "git-commit": ["`make`"],
    "mail": ["`make`"],
    "markdown": ["$n$", "$$n$$", "\\(n\\)", "`make`", "[@kim]", "[^1]", "[[Page]]", "{{ x }}"],
    "mdx": ["{n}"],
    "latex": ["$n$", "\\[n\\]", "\\verb|make|", "\\cite{kim}", "\\ref{a}", "\\emph{$n$}"],
    "rst": ["``make``", ":math:`n`", "[1]_"],
    "org": ["=make=", "$n$", "[cite:@kim]", "[fn:1]"],
    "asciidoc": ["`make`", "stem:[n]", "+n+"],
    "typst": ["$n$", "`make`", "@kim", "#cite(<kim>)"],
}


@pytest.mark.parametrize("language_id", SPANS)
def test_nothing_is_glued_to_a_span_or_the_punctuation_after_it(language_id):
    predict = Wordahead(format=language_id).predict
    for span in SPANS[language_id]:
        assert predict(f"For any {span}, ")
        for ending in ("", ",", ";", ":", ".", "!", "?", ")", "),", '"', ",”", ",*", ",th"):
            text = f"For any {span}{ending}"
            assert text.endswith("word") or not predict(text), text


@pytest.mark.parametrize(
    ("language_id", "text"),
    [
        *(("markdown", f"See {opening}") for opening in ("(", "[", '"', "„", "**", '("*', "a—")),
        ("markdown", "In an $n$-dimen"),
        ("latex", "See \\emph{"),
        ("latex", "He said ``"),
        ("latex", "See $n$~"),
    ],
)
def test_a_word_may_follow_what_opens_or_joins(language_id, text):
    assert Wordahead(format=language_id).predict(text)
