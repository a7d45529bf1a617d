"""Runs a Pygments lexer on one line at a time, so that a key costs the lexing of one line.

Pygments is made for whole files. It takes most block comments with one pattern, which fails until
the comment's end is in sight. So a line is lexed with the end of each `Span` that it may open put
after it, and while a span is open, with that span's opening put before it.
"""

import re
from collections.abc import Hashable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple, cast

from pygments.lexer import ExtendedRegexLexer, LexerContext, inherit
from pygments.lexers import find_lexer_class_by_name
from pygments.token import Comment, String, _TokenType, is_token_subtype

from wordahead.text.formats.source.syntaxes import Syntax

_LINES_KEPT = 16_384
# The lexer for YAML follows indentation. These are the attributes that it expects of a context.
_YAML_CONTEXT = {"indent_stack": (), "indent": -1, "next_indent": 0, "block_scalar_indent": None}


class Kind(Enum):
    CODE = auto()
    COMMENT = auto()
    BLOCK_COMMENT = auto()
    TRIPLE_QUOTED = auto()  # It begins a line, as a docstring does.


# Any other token is code.
_KINDS = {
    Comment.Single: Kind.COMMENT,
    Comment.Multiline: Kind.BLOCK_COMMENT,
    # These may come before a docstring.
    Comment.Hashbang: None,
    String.Affix: None,
}


class Stretch(NamedTuple):
    kind: Kind
    start: int
    end: int


class LexerState(NamedTuple):
    context: tuple[tuple[str, Hashable], ...]  # The attributes of Pygments' own.
    opening: str = ""  # Of the span that is open.


class _Opening(NamedTuple):
    match: re.Match[str]
    closing: str


@cache
def first_state(syntax: Syntax) -> LexerState:
    more = _YAML_CONTEXT if syntax.lexer == "yaml" else {}
    return LexerState((("stack", ("root",)), *more.items()))


def lex_line(
    syntax: Syntax, state: LexerState, line: str
) -> tuple[tuple[Stretch, ...], LexerState]:
    """The code and comments in a line that has no line end, and the state after it."""
    if syntax.signs and state == first_state(syntax) and not any(map(line.count, syntax.signs)):
        end = len(line.rstrip())
        return ((Stretch(Kind.CODE, 0, end),) if end else ()), state
    return _lex(syntax, state, line)


@lru_cache(_LINES_KEPT)
def _lex(syntax: Syntax, state: LexerState, line: str) -> tuple[tuple[Stretch, ...], LexerState]:
    behind = state.opening and f"{state.opening} \n"
    text = f"{behind}{line}\n"
    openings = _find_openings(syntax, text)
    closings = dict.fromkeys(f"{opening.closing}\n" for opening in openings)
    context = _context("".join([text, "\n", *closings]), state)

    stretches: list[Stretch] = []
    still_open = ""
    for start, token, value in _tokens(syntax, context):
        end = start + len(value)
        inside = max(start - len(behind), 0), min(end - len(behind), len(line))
        if inside[0] < inside[1] and (kind := _kind(syntax, token, value)):
            _append(stretches, Stretch(kind, *inside))
        if end > len(text):
            still_open = _opening_of(token, start, len(text), openings)
            if still_open or start >= len(text):
                break
    if syntax.forgets_nesting:
        return tuple(stretches), first_state(syntax)._replace(opening=still_open)
    return tuple(stretches), LexerState(_saved(context, state), still_open)


def _find_openings(syntax: Syntax, text: str) -> list[_Opening]:
    """What looks like one. The lexer will tell whether it is."""
    return [
        _Opening(match, span.closing.replace(r"\1", match[match.lastindex or 0]))
        for span in syntax.spans
        for match in re.finditer(span.opening, text)
    ]


def _opening_of(token: _TokenType, start: int, line_end: int, openings: list[_Opening]) -> str:
    """The opening of the span, if any, to which a token that passes the line's end belongs."""
    matches = [opening.match for opening in openings]
    if token is String.Heredoc:  # Its text begins on the next line.
        matches = [match for match in matches if match[0].startswith("<<")]
    elif start < line_end and any(is_token_subtype(token, kind) for kind in (String, Comment)):
        matches = [match for match in matches if match.start() <= start <= match.end()]
    else:
        return ""
    return max(matches, key=re.Match.start)[0] if matches else ""


def _kind(syntax: Syntax, token: _TokenType, value: str) -> Kind | None:
    if token is String.Doc:
        return Kind.TRIPLE_QUOTED if syntax.has_docstrings else Kind.COMMENT
    return _KINDS.get(token, None if value.isspace() else Kind.CODE)


def _append(stretches: list[Stretch], new: Stretch) -> None:
    """Code joins the code before it, and a comment does only if they touch."""
    last = stretches[-1] if stretches else None
    if last and last.kind is new.kind and (new.kind is Kind.CODE or last.end == new.start):
        stretches[-1] = Stretch(new.kind, last.start, new.end)
    else:
        stretches.append(new)


def _tokens(syntax: Syntax, context: LexerContext) -> Iterator[tuple[int, _TokenType, str]]:
    """The extended lexer's loop runs any lexer's rules, and keeps their state where we can see."""
    return ExtendedRegexLexer.get_tokens_unprocessed(_lexer(syntax), context=context)


@cache
def _lexer(syntax: Syntax) -> ExtendedRegexLexer:
    lexer = find_lexer_class_by_name(syntax.lexer)
    if syntax.corrections:
        tokens = {state: [*rules, inherit] for state, rules in syntax.corrections.items()}
        lexer = type(lexer.__name__, (lexer,), {"tokens": tokens})
    return cast(ExtendedRegexLexer, lexer())


def _context(text: str, state: LexerState) -> LexerContext:
    context = LexerContext(text, 0)
    for name, value in state.context:
        setattr(context, name, list(value) if isinstance(value, tuple) else value)
    return context


def _saved(context: LexerContext, like: LexerState) -> tuple[tuple[str, Hashable], ...]:
    values = ((name, getattr(context, name)) for name, _ in like.context)
    return tuple(
        (name, tuple(value) if isinstance(value, list) else value) for name, value in values
    )
