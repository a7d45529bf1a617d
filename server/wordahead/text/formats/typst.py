"""Typst. Of a function call, only the [content] is prose."""

import re

from wordahead.text.formats.boundaries import CODE_BLOCK, NEW_CELL, NEW_PARAGRAPH
from wordahead.text.formats.common import (
    BLANK_LINE,
    DOLLAR_MATHS,
    ESCAPES,
    LETTER,
    LINE_END,
    LIST_ITEM,
    PEM,
    SQUARE_BRACKETS,
    bracketed,
    emphasis,
    heading,
)
from wordahead.text.formats.reader import Block, Reader, Rule
from wordahead.text.marks import OPAQUE

_STATEMENT = r"#(?:set|let|show|import|include)\b"
_CONTENT = Rule("[", bracketed("[", "]"))


def _call(call: re.Match[str]) -> str:
    """What a call leaves: the content among its arguments, such as a caption or table cells."""
    contents = _CONTENT.regex.findall(call["arguments"])
    if contents:
        return NEW_PARAGRAPH + NEW_CELL.join(contents) + NEW_PARAGRAPH
    return "" if call.string.startswith("[", call.end()) else OPAQUE


_CALL = Rule(
    "#",
    rf"#(?<![\\/\w]#)(?:{LETTER}[\w-]*+(?:\.{LETTER}[\w-]*+)*|(?=[({{]))"
    rf"(?P<arguments>(?:{bracketed('(', ')', 6)}|{bracketed('{', '}')})*)",
    _call,
)

_BLOCKS = (
    PEM,
    Block(r"\\[\\`$/]", leaves=OPAQUE),
    Block(r"`(`{2,40})", r"`\1", CODE_BLOCK),
    Block("``", leaves=""),
    Block("`", rf"`|{BLANK_LINE}", OPAQUE),
    DOLLAR_MATHS,
    Block(r"//(?<![:/]//)", LINE_END, " "),
    Block(r"/\*(?<!\w/\*)", r"\*/", " "),
    # A statement that ends its line with a bracket goes on until a line is no longer indented.
    Block(rf"\n( *+){_STATEMENT}.*[({{\[,] *$", r"\n(?!\1 )(?: *+[)}\]].*|(?=.))"),
    Block(rf"\n *+{_STATEMENT}", LINE_END),
    heading(r" *+=++ +"),
    Block(r"\n *+/ "),
    LIST_ITEM,
)

_INLINE = (
    # Those in a heading, where blocks are not looked for.
    Rule("`", r"`[^`\r]*+`?", OPAQUE),
    Rule("$", r"\$(?!\d[\d.,]*+ [^\W\d])[^$\r]*+\$?", OPAQUE),
    Rule("/", r"//(?<=\s//)[^\n\r]*+"),
    Rule("#", rf"{_STATEMENT}[^\n\r;\]]*+"),
    _CALL,
    _CALL,  # again, for the calls in content that the first pass brought out
    Rule("@", rf"@(?<![\w\\]@){LETTER}[\w-]*+(?:[:.][\w-]++)*", OPAQUE),
    Rule("<", rf"<(?<!\\<){LETTER}[\w:.-]*+>?"),
    *SQUARE_BRACKETS,
    emphasis("*"),
    emphasis("_"),
    Rule("~", r"~(?<![\\/]~)", " "),
    Rule("\\", r"\\(?= )"),
    ESCAPES,
)

TYPST = Reader(blocks=_BLOCKS, inline=_INLINE)
