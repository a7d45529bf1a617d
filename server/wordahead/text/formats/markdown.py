"""Markdown, with the extensions of GitHub, Pandoc, Quarto, MkDocs and Obsidian; and MDX."""

import re

from wordahead.text.formats.boundaries import NEW_CELL, NEW_PARAGRAPH
from wordahead.text.formats.common import (
    BLANK_LINE,
    CODE_SPAN,
    ESCAPES,
    FENCE,
    LETTER,
    MATHS,
    PARAGRAPH_END,
    PEM,
    RULED_LINE,
    SPACED_OPAQUE,
    SQUARE_BRACKETS,
    TABLE_CELLS,
    bracketed,
    emphasis,
    heading,
    hidden_line,
)
from wordahead.text.formats.containers import ContainerReader
from wordahead.text.formats.normalizing import normalize
from wordahead.text.formats.reader import FIRST_LINE, FRESH_LINE, Block, Rule
from wordahead.text.marks import CURSOR, OPAQUE


def _character(entity: re.Match[str]) -> str:
    from html import unescape  # its table takes milliseconds to load

    return normalize(unescape(entity[0]))


# A link's definition has one address and maybe a title, unlike "[Kim]: Hi there". Either may be on
# a line of its own.
_TITLE = r"(?:\"[^\"\n]*+\"?|'[^'\n]*+'?|\([^)\n]*+\)?)"
_ADDRESS = r"(?:<[^>\n]*+>|[^\s/]*+/\S*+)"
_LINK_DEFINITION = Block(
    r"\n *+\[(?:[^\\\]\n]|\\.)++\]:(?=[ \t]*+(?:<|\S*+[ \t]*+(?:$|[\"'(])))",
    rf"\n(?!\Z| *+(?:{_TITLE}|{_ADDRESS}(?: ++{_TITLE})?) *+$)",
)

_BLOCKS = (
    Block(rf"{FIRST_LINE}(?:---|\+\+\+) *$(?!\n\n)", r"\n(?:---|\+\+\+|\.\.\.) *$"),
    FENCE,
    heading(r" *+#{1,6}(?: +|$)"),
    PEM,
    RULED_LINE,
    Block(rf"{FRESH_LINE} *+\$\$ *$", r"\$\$", SPACED_OPAQUE),
    Block(r"\n *+\$\$(?!\$)", rf"\$\$|{BLANK_LINE}", f" {OPAQUE}"),
    Block(r"\n *+<!--", "-->", " "),
    Block(r"\n *+<\?", r"\?>", " "),
    Block(r"\n *+<!\[CDATA\[", r"\]\]>", " "),
    Block(r"\n *+<(pre|script|style|svg)\b", r"</\1>"),
    hidden_line(r" *+:::"),
    _LINK_DEFINITION,
)

_TAG_BODY = r"(?:[^<>\"\r]++|\"[^\"<\r]*+\"?)*"
_BLOCK_TAGS = "p|div|h[1-6]|li|d[dt]|summary|details|blockquote|figcaption|caption"

_HTML = (
    Rule("<", rf"<!--[^\r]*?(?:-->|{PARAGRAPH_END})"),
    Rule("<", rf"<(?:\?(?=\w)|!(?=[A-Z]|\[CDATA))[^\r]*?(?:>|{PARAGRAPH_END})"),
    Rule("<", rf"<(code|kbd|samp|tt|var)\b[^\r]*?(?:</\1>|{PARAGRAPH_END})", OPAQUE),
    Rule("<", r"<[\w.+-]++[:@][^\s<>]*+>", OPAQUE),
    Rule("<", r"<br ?/?>", " "),
    Rule("<", rf"</?t[dhr](?=[\s>]){_TAG_BODY}>?", NEW_CELL),
    Rule("<", rf"</?(?:{_BLOCK_TAGS})(?=[\s>]){_TAG_BODY}>?", NEW_PARAGRAPH),
    # Straight after a word, "<" may mean "less than", so more of the tag must be there.
    Rule(
        "<",
        rf"<(?<!\\<)(?:/|(?<!\w<)(?={LETTER})|(?={LETTER}[\w-]*+(?:/?>| \w+=)|{CURSOR}))"
        rf"{_TAG_BODY}>?",
    ),
)

_LINKS = (
    Rule("]", rf"\](?:{bracketed('(', ')', 2)}|\[[^\[\]\r]*+\]?)", "]"),
    Rule("[", r"\[\[[^\[\]|\r]*+\|"),
    Rule("[", r"\[\[[^\[\]\r]*+(?:\]\]|(?![\[\]]))", OPAQUE),
    # Footnote marks, citations and callouts.
    Rule("[", r"\[(?:[\^!](?!\[)|-?@)[^\[\]\r]*+\]?"),
    Rule("!", r"!\["),
    *SQUARE_BRACKETS,
)

_INLINE = (
    CODE_SPAN,
    # Template tags and shortcodes, then attributes.
    Rule("{", rf"\{{[{{%][^\r]*?(?:[}}%]\}}|{PARAGRAPH_END})", OPAQUE),
    *MATHS,
    Rule("{", r"\{(?:[#.:=]|\w+=)[^{}\r]*+\}?"),
    *_HTML,
    *_LINKS,
    # An emoji's short code. While it is open, its colon may as well follow a secret's label.
    Rule(" :", rf" :{LETTER}[\w+-]*+:", f" {OPAQUE}"),
    Rule(" :", rf" :{LETTER}[\w+-]*+", f" :{OPAQUE}"),
    TABLE_CELLS,
    Rule("#", r" #++ *+(?=\r)"),
    Rule("*", r"\*\*(?<![\\*]\*\*)\*?(?:(?<!\s\*\*)|(?!\s))"),
    emphasis("*"),
    emphasis("_"),
    Rule("~", "~~"),
    Rule("=", r"==(?<![\w=]==)(\w[^=\r]*+)(?:==)?", r"\1"),
    ESCAPES,
    Rule("&", r"&#?\w{1,32};", _character),
)

MARKDOWN = ContainerReader(blocks=_BLOCKS, inline=_INLINE, letters_are_safe=True)

# MDX has JavaScript, and no indented code.
MDX = ContainerReader(
    blocks=[
        Block(rf"{FRESH_LINE}(?:import|export) ", BLANK_LINE),
        Block(r"\n *+\{/\*", r"\*/\}", " "),
        *_BLOCKS,
    ],
    inline=[CODE_SPAN, *MATHS, Rule("{", bracketed("{", "}"), OPAQUE), *_INLINE],
    has_indented_code=False,
)
