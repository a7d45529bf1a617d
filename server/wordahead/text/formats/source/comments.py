"""Gathers the lines of each comment, without their delimiters."""

import re
from typing import NamedTuple

from wordahead.text.decoding import BYTE_ORDER_MARK
from wordahead.text.formats.secrets import hide_secrets
from wordahead.text.formats.source.lexing import Kind, LexerState, Stretch, lex_line
from wordahead.text.formats.source.syntaxes import Syntax
from wordahead.text.line_ends import split_lines
from wordahead.text.marks import CURSOR, OPAQUE
from wordahead.text.passages import LONGEST

_QUOTES = ('"""', "'''")


class CodeState(NamedTuple):
    """Where a piece ends: between two lines, or within one that is too long to be read."""

    lexer: LexerState
    expects_docstring: bool = True
    # Where the comment on the line above began, if it followed code.
    column: int | None = None
    in_long_line: bool = False


class Comments:
    """Those in a piece of source. Code ends a comment, and a blank line only its paragraph."""

    def __init__(self, syntax: Syntax, text: str, state: CodeState) -> None:
        self._syntax = syntax
        self._lexer = state.lexer
        self._expects_docstring = state.expects_docstring
        self._column = state.column
        # The first goes on from the piece before, and the last into the next. Either may be empty.
        self._comments: list[list[str]] = [[]]
        self._in_comment = True

        lines = split_lines(text)
        # The text ends there, or else a long line was cut. That is taken to leave nothing open.
        ends_in_line = bool(lines[-1])
        if state.in_long_line:
            lines = lines[1:]
        for line in lines[:-1]:
            self._read_line(line)
        self.state_after = CodeState(
            self._lexer, self._expects_docstring, self._column, in_long_line=ends_in_line
        )
        if lines and ends_in_line:
            self._read_line(lines[-1])

    @property
    def texts(self) -> list[str]:
        return ["".join(lines) for lines in self._comments]

    def _read_line(self, line: str) -> None:
        if len(line) > LONGEST:
            self._end_comment()
            return
        line = line.removeprefix(BYTE_ORDER_MARK)
        stretches, self._lexer = lex_line(self._syntax, self._lexer, line)
        if not stretches:
            self._add_blank_line()
        for stretch in stretches:
            if stretch.kind in (Kind.COMMENT, Kind.BLOCK_COMMENT):
                self._add_comment(line, stretch, follows_code=stretch is not stretches[0])
            elif stretch.kind is Kind.TRIPLE_QUOTED and self._expects_docstring:
                self._add_docstring(line, stretch)
            else:
                self._end_comment()
                self._expects_docstring = line[stretch.end - 1] == ":"

    def _add_comment(self, line: str, stretch: Stretch, follows_code: bool) -> None:
        if follows_code and _is_no_place_for_prose(line[: stretch.start]):
            return
        if self._column not in (None, stretch.start):
            self._add_blank_line()
        if follows_code and stretch.kind is Kind.COMMENT:
            self._column = stretch.start
        text = re.sub(self._syntax.marks, "", line[stretch.start : stretch.end])
        if text.startswith(CURSOR) and not line.startswith(CURSOR, stretch.start):
            text = OPAQUE + text[1:]  # A word here would be glued to the delimiter.
        self._add(text)

    def _add_docstring(self, line: str, stretch: Stretch) -> None:
        text = line[stretch.start : stretch.end]
        if text.startswith(_QUOTES):
            text = " " * stretch.start + text[3:]
        if self._lexer.opening:
            self._add(text)
        else:
            self._add(text[:-3])
            self._end_comment()
            self._expects_docstring = False

    def _add(self, line: str) -> None:
        self._comments[-1].append(f"{line}\n")
        self._in_comment = True

    def _add_blank_line(self) -> None:
        self._column = None
        if self._in_comment:
            self._add("")

    def _end_comment(self) -> None:
        self._column = None
        if self._in_comment:
            self._comments.append([])
            self._in_comment = False


def _is_no_place_for_prose(code: str) -> bool:
    """After "https:" in JSX, or after `password = "x"`, where prose would hide the whole line."""
    return code.endswith(("http:", "https:")) or hide_secrets(code, None)[0] != code
