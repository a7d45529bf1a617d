"""Whether the word being typed in source code, ‸, is in prose, and which words it follows."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.prose import tidy
from wordahead.text.formats import format_for
from wordahead.text.formats.source.syntaxes import SYNTAXES
from wordahead.text.marks import CURSOR

SLASHES = [
    "// as soon\n// as ‸",
    "f(); // as soon as ‸\n",
    "f(); // as soon\n     // as ‸",
    "// Before.\nf();\n// as soon as ‸",
    "// Before.\n//\n// as soon as ‸",
    "f(); // Before\n// as soon as ‸",
    "/// as soon\n/// as ‸",
    "/* as soon as ‸ */ f();",
    "/* as soon as ‸",
    "/**\n * Before.\n *\n * as soon\n * as ‸\n */",
    "/* Before\n */ f(); /* as soon\n as ‸ */",
    'x = "/*"; y = \'"\';\n// as soon as ‸',
    "\t// as soon\r\n\t// as ‸\r\n",
]
NOT_SLASHES = [
    "‸",
    "x = ‸",
    "// One.\n‸",
    "/* One. */ ‸",
    "/* One\n\n two. */\n‸",
    'x = "// a ‸";',
    'x = "/* a";\n‸\ny = "*/";',
    "//‸",
    "/**‸ */",
    "// x = f(a, ‸",
    "// NOLINT because ‸",
    "/**\n * ```\n * let a\n * be the ‸\n */",
]
HASHES = ["# as soon\n# as ‸", "## as soon as ‸", "# Before\n\n# as soon as ‸", "#as soon as ‸"]
NOT_HASHES = ["‸", "#‸", "# One.\n‸", "#!/usr/bin/env ‸", "# vim: set ‸", "# SPDX-License-ID: a ‸"]

JAVASCRIPT = [
    *SLASHES,
    "x = `a\n${f(\n1)}\nb`;\n// as soon as ‸",
    "x = /[/*`]/;\n// as soon as ‸",
    "x = <p>Don't</p>;\n// as soon as ‸\ny = 'a';",
    "/** @param {string[]} names - as soon as ‸ */",
    "/**\n * @example\n * a b\n * @returns {number} as soon as ‸",
]
NOT_JAVASCRIPT = [
    *NOT_SLASHES,
    "x = `\n// a ‸\n`;",
    "x = <a>https://example.org or ‸</a>;",
    "// eslint-disable-next-line no-console -- it is ‸",
    "/* eslint-disable ‸ */",
    "// @ts-expect-error it is ‸",
    "// prettier-ignore ‸",
    '/// <reference path="a ‸" />',
    "/** @param {string} ‸ */",
    "/** @type {a ‸} */",
    "/** See {@link ‸} */",
    "/**\n * @example\n * one\n *\n * and then the ‸",
    "// import { a } from ‸",
    "// if (a && ‸",
]

# By language: where the context is "as soon as ‸", and where there is none.
CASES = {
    "python": (
        [
            *HASHES,
            "x = 1  # as soon as ‸",
            '"""as soon as ‸"""',
            '\ufeff#!/bin/python\n# Licence.\n\n"""as soon as ‸',
            'def f():\n    """as soon\n    as ‸\n    """',
            "class A:  # One.\n    r'''Before.\n\n    as soon as ‸'''",
            'def f(\n    a,\n) -> int:\n    """\n    >>> f(1)\n    2\n\n    as soon as ‸"""',
            'def f():\n    """\n    :param a: as soon as ‸"""',
            'def f():\n    """Use::\n\n        a b\n\n    as soon as ‸"""',
            'def f():\n    """>>> f()"""\n    # as soon as ‸',
            'x = """\n# One\n"""\n# as soon as ‸',
            "# ```\nx = 1\n# as soon as ‸",
        ],
        [
            *NOT_HASHES,
            "x = '# a ‸'",
            'x = """a\n\n# b ‸\n"""',
            'run(\n    """select the ‸"""\n)',
            'run(\n    """\n    select the ‸\n    """\n)',
            'def f():\n    f"""a ‸"""',
            'def f():\n    """One."""\n    ‸',
            'def f():\n    """One."""\n    """two ‸"""',
            'def f():\n    """One.\n\n    >>> print the ‸"""',
            'def f():\n    """One.\n    >>> f()\n    this is the ‸"""',
            'def f():\n    """Use::\n\n        this is the ‸"""',
            'def f():\n    """See :class:`a ‸`"""',
            'def f():\n    """\n    :param ‸: a"""',
            "x = 1  # noqa: E501 ‸",
            "x = 1  # It is long.  # noqa ‸",
            "x = 1  # type: ignore ‸",
            "# pylint: disable=a, ‸",
            "# pragma: no ‸",
            "# -*- coding: ‸",
            "# from os import ‸",
            "# for name in ‸:",
            "# print('this is the ‸')",
            "# self.total += ‸",
        ],
    ),
    "javascript": (JAVASCRIPT, NOT_JAVASCRIPT),
    "typescript": (JAVASCRIPT, NOT_JAVASCRIPT),
    "rust": (
        [
            *SLASHES,
            "//! as soon as ‸",
            "/* /* One. */\n\nas soon as ‸ */",
            "fn f<'a>() {} // as soon as ‸",
        ],
        [
            *NOT_SLASHES,
            'let a = "\n// a ‸";',
            'let a = r#"\n"\n// a ‸\n"#;',
            "#[doc = ‸]",
            "/// See [`a`][‸]",
            "/// ```\n/// # use the ‸",
        ],
    ),
    "go": (
        [*SLASHES, "x := `\n/*`\n// as soon as ‸"],
        [*NOT_SLASHES, "x := `\n\n// a ‸`", "//go:build linux ‸", "// +build a ‸", "// a := ‸"],
    ),
    "c": (
        [*SLASHES, "#include <a.h> // as soon as ‸", "#define A 1 /* as soon\n as ‸ */"],
        [*NOT_SLASHES, "#define ‸", "#if 0\nthe ‸\n#endif", "// #include ‸", "// return ‸;"],
    ),
    "cpp": (
        [*SLASHES, "//! \\brief as soon as ‸", 'x = R"a(\n)"\n)a";\n// as soon as ‸'],
        [*NOT_SLASHES, 'x = R"a(\n)"\n// a ‸\n)a";', "// clang-format ‸", "/// @code\n/// a ‸"],
    ),
    "java": (
        [*SLASHES, "/**\n * @throws IOException as soon as ‸", "/** <p>as soon as ‸"],
        [*NOT_SLASHES, 'x = """\n// a ‸\n""";', "/** {@code a ‸} */", "/** <pre>\n * a b ‸"],
    ),
    "csharp": (
        [*SLASHES, "/// <summary>\n/// as soon as ‸", '/// <param name="a">as soon as ‸</param>'],
        [*NOT_SLASHES, 'x = @"\n// a ‸";', 'x = """\n// a ‸\n""";', "#region a ‸", "/// <‸"],
    ),
    "ruby": (
        [
            *HASHES,
            "=begin\nas soon\nas ‸\n=end",
            "x = <<~A.strip\n  it's\nA\n# as soon as ‸",
            "# @param a [String] as soon as ‸",
        ],
        [
            *NOT_HASHES,
            "=begin\nOne.\n=end\n‸",
            "x = <<~A\n\n  # a ‸\nA",
            'x = "#{a} ‸"',
            "x = %w[\n# a ‸\n]",
            "__END__\none\n# a ‸",
            "# hash.keys # => ‸",
            "# frozen_string_literal: ‸",
            "# rubocop:disable a, ‸",
        ],
    ),
    "lua": (
        [
            "-- as soon\n-- as ‸",
            "--- @param a as soon as ‸",
            "--[[ as soon\nas ‸ ]]",
            "--[=[\nas soon as ‸\n]=]",
            "f([[\nit's\n]])\n-- as soon as ‸",
            'x = a < 0 and "->" or ""\n-- as soon as ‸',
        ],
        [
            "‸",
            "--‸",
            "x = [==[\n]]\n-- a ‸]==]",
            "--[[\na\n]]\n‸",
            "---@type ‸",
            "-- luacheck: a ‸",
        ],
    ),
    "shellscript": (
        [*HASHES, "echo $# ${#a} a#b # as soon as ‸", "cat <<A\nit's A\nA\n# as soon as ‸"],
        [
            *NOT_HASHES,
            "echo the ‸",
            "echo '\n# a ‸'",
            'echo "\n# a ‸"',
            "cat <<-END\n# a ‸\nEND",
            'cat <<"END"\nthe END\n# a ‸\nEND',
            "# shellcheck disable=SC1 ‸",
            "# ls -l ‸",
        ],
    ),
    "sql": (
        ["-- as soon\n-- as ‸", "SELECT 'it''s' -- as soon as ‸", "/*\n * as soon\n * as ‸ */"],
        ["SELECT ‸", "SELECT '\n-- a ‸'", "/* a\n*/ ‸", "-- SELECT a FROM ‸", "-- +goose ‸"],
    ),
    "yaml": (
        [*HASHES, "a: it's # as soon as ‸", "a:\n  b: |\n    text\n  # as soon as ‸"],
        [*NOT_HASHES, "a: the ‸", "a: |\n  b\n\n  # c ‸", 'a: "b\n  # c ‸"', "#   - name: ‸"],
    ),
    "toml": (
        [*HASHES, "a = [\n  1, # as soon as ‸\n]"],
        [*NOT_HASHES, 'a = "# b ‸"', 'a = """\n# b ‸"""', "a = '''\n# b ‸'''", "# name = ‸"],
    ),
}


def read(language, pieces):
    """The tidied prose and the last state. `skip` must agree at every step."""
    source, prose, state = format_for(language), "", None
    for piece in pieces:
        skipped = source.skip(piece, state)
        more, state = source.read(piece, state)
        assert skipped == state
        prose += more
    return tidy(prose)


def context(language, text):
    """The same whether the text is read whole or line by line."""
    text = text.replace("‸", CURSOR)
    prose = read(language, [text])
    assert read(language, text.splitlines(keepends=True)) == prose
    before, mark, _ = prose.partition(CURSOR)
    return before.rpartition("¶ ")[2] + "‸" if mark else None


def test_every_language_has_cases():
    assert {name.replace("shellscript", "bash") for name in CASES} == set(SYNTAXES)


@pytest.mark.parametrize("language", CASES)
def test_comments_are_prose_and_the_rest_is_not(language):
    prose, other = CASES[language]
    expected = dict.fromkeys(prose, "as soon as ‸") | dict.fromkeys(other)
    found = {text: context(language, text) for text in expected}
    assert {text: each for text, each in found.items() if each != expected[text]} == {}


@pytest.mark.parametrize(
    "comment",
    [
        "‸",
        "TODO: ‸",
        "TODO(kim): ‸",
        "Calls read() when ‸",
        "read() returns the ‸",
        "if the file is ‸",
        "for example, the ‸",
        "return the ‸",
        "import the ‸",
        "path: the ‸",
        "type of the ‸",
        "With size = 0 there is ‸",
        "it is sorted (see the ‸",
        "the region is ‸",
    ],
)
def test_prose_that_looks_a_little_like_code_is_prose(comment):
    assert context("python", f"# {comment}") == comment


@pytest.mark.parametrize(
    "text",
    [
        "# The password is quillwort",
        "# Password: correct quillwort",
        "# password:\n# correct quillwort",
        "# password:\n\n# correct quillwort",
        "# api_key =\n# correct quillwort",
        "x = 1  # password:\n# correct quillwort",
        "# Passwords:\n# - a=b\n# - correct quillwort",
        "# | Site | Password |\n# | a = b | c |\n# | my own mail | quillwort |",
        'def f():\n    """The wifi password\n    is quillwort."""',
        "# -----BEGIN PRIVATE KEY-----\n# quillwort\n# -----END PRIVATE KEY-----",
        "password = read()  # it was quillwort",
    ],
)
def test_secrets_are_hidden(text):
    assert "quillwort" not in read("python", [text])
    assert context("python", text.replace("quillwort", "‸")) is None


def test_code_after_a_label_is_its_value():
    assert context("python", "# Password:\nx = 1\n# as soon as ‸") == "as soon as ‸"


FRAGMENTS = [
    *("\n", "\n", "\r\n", " ", "    ", "one two three", "x = f(", ")", ":", "\\", "password: "),
    *("# ", "// ", "-- ", "/*", "*/", '"""', '"', "'", "`", "${", "}", "[[", "]]", "<<A", "A"),
    *("```", ">>> ", "@example", "a: |", "=begin", "=end", 'r#"', 'R"(', "- "),
]


@pytest.mark.parametrize("language", CASES)
@settings(max_examples=60)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))
def test_the_lexers_state_does_not_depend_on_where_lines_are_parted(language, text):
    source, state, text = format_for(language), None, text + "\n"
    for line in text.splitlines(keepends=True):
        state = source.skip(line, state)
    assert source.read(text, None)[1].code == state.code
