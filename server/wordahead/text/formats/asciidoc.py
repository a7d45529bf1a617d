"""AsciiDoc."""

from wordahead.text.formats.boundaries import CODE_BLOCK, NEW_ITEM
from wordahead.text.formats.common import (
    BLANK_LINE,
    CHECKBOX,
    CODE_SPAN,
    ESCAPES,
    FENCE,
    LETTER,
    LINE_END,
    PARAGRAPH_END,
    PEM,
    RULED_LINE,
    TABLE_CELLS,
    emphasis,
    heading,
    hidden_line,
)
from wordahead.text.formats.reader import FRESH_LINE, Block, Reader, Rule
from wordahead.text.marks import OPAQUE

_DELIMITER = r"(-{4,80}|\.{4,80}|\+{4,80}|/{4,80}) *$"
_CLOSING_DELIMITER = r"\n\1 *$"
_BRACKETS = r"\[[^\[\]\r]*+\]?"

_BLOCKS = (
    Block(rf"\n{_DELIMITER}", _CLOSING_DELIMITER, CODE_BLOCK),
    FENCE,
    PEM,
    # With no delimiter after it, such a style applies to the next paragraph.
    Block(r"\n\[(?:source|listing|literal|stem|latexmath)\b.*+(?=\n[^-.+\n])", BLANK_LINE),
    Block(r"\n//", LINE_END, " "),
    hidden_line(r"(?:\[.*\] *$|\[(?![^\n]*\])|:!?[\w-]++!?:|[a-z]++\d?::[^\s:]|\+$)"),
    heading(r"(?:={1,6} +|\.(?=[^\s.]))"),
    RULED_LINE,
    Block(rf"\n *+(?:\*++|\.++|-|\d{{1,3}}\.|<\d+>) +{CHECKBOX}", leaves=NEW_ITEM),
    Block(r"\n(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): "),
    Block(rf"{FRESH_LINE} ++(?=.)", BLANK_LINE, CODE_BLOCK),
)

_INLINE = (
    Rule('"`', r'"`([^`\r]*+)(?:`")?', r"“\1”"),
    Rule("`'", r"`'(?<=\w`')(?=\w)", "’"),
    CODE_SPAN,
    Rule("+", r"\+(?<![\w+]\+)(\+{,2})[^\s+][^+\r]*+(?<!\s)\+\1(?!\w)", OPAQUE),
    Rule(":", rf"\b(?:stem|latexmath|asciimath|pass|kbd|btn):{_BRACKETS}", OPAQUE),
    Rule(":", rf"\b(?:image|icon|menu|anchor):(?=[^\s:])[^\s\[]*+(?:{_BRACKETS})?", OPAQUE),
    Rule(":", r"footnote:[\w-]*+\[([^\[\]\r]*+)\]?", r" (\1)"),
    # An address with a text is a link, and the text is prose.
    Rule("[", r"(?<!\S)(?:link|xref|mailto|https?):[^\s\[]*+\[([^\[\]\r^]++)\^?\]?", r"\1"),
    Rule(":", r"\b(?:link|xref):\S++", OPAQUE),
    Rule("<", r"<<[^<>,\r]*+, *([^<>\r]*+)>{,2}", r"\1"),
    Rule("<", rf"<<(?={LETTER}|_)[^\r]*?(?:>>|{PARAGRAPH_END})", OPAQUE),
    Rule("{", rf"\{{{LETTER}[\w-]*+\}}?", OPAQUE),
    Rule("[", r"\[(?:\[|[.#](?=\w))[^\[\]\r]*+\]{,2}"),
    Rule("#", r"#(?<![\w#/]#)#?([^\s#][^#\r]*+)(?<!\s)##?(?!\w)", r"\1"),
    Rule("+", r" \+$"),
    TABLE_CELLS,
    emphasis("*"),
    emphasis("_"),
    ESCAPES,
)

ASCIIDOC = Reader(blocks=_BLOCKS, inline=_INLINE)
