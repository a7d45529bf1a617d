"""Org mode."""

from wordahead.text.formats.boundaries import CODE_BLOCK, NEW_PARAGRAPH
from wordahead.text.formats.common import (
    BLANK_LINE,
    LETTER,
    LINE_END,
    LIST_ITEM,
    MATHS,
    PARAGRAPH_END,
    PEM,
    RULED_LINE,
    SPACED_OPAQUE,
    TABLE_CELLS,
    emphasis,
    heading,
    hidden_line,
)
from wordahead.text.formats.reader import Block, Reader, Rule
from wordahead.text.marks import CURSOR, OPAQUE

_AFTER_SPAN = r"(?![^\s.,;:!?'\")}\]*/_-])"


def _span(mark: str) -> str:
    """The start of a span: a mark at the front of a word."""
    return rf"\{mark}(?<![^\s('\"{{\[*].)(?![\s{mark}])"


def _verbatim(mark: str) -> Rule:
    # Left open it is code too, unless it is a rough number or a path: "~5 km", "~/notes".
    closed = rf"[^{mark}\r]++(?:{mark}(?=\w)[^{mark}\r]++)?{mark}{_AFTER_SPAN}"
    return Rule(mark, rf"{_span(mark)}(?:{closed}|{LETTER}[^\n\r]*+)", OPAQUE)


def _paired(mark: str) -> Rule:
    """Emphasis that counts only when closed, as its mark also begins paths and numbers."""
    return Rule(mark, rf"{_span(mark)}([^{mark}\r]++)(?<!\s)\{mark}{_AFTER_SPAN}", r"\1")


_BLOCKS = (
    Block(
        r"\n *+#\+(?i:begin_(src|example|export|comment))\b", r"\n *+#\+(?i:end_\1).*", CODE_BLOCK
    ),
    Block(r"\n *+:(?i:properties|logbook): *$", r"\n *+:(?i:end):|\n(?=\*+ )"),
    Block(r"\n *+\\begin\{([\w*]{1,40})\}", r"\\end\{\1\}", SPACED_OPAQUE),
    Block(r"\n *+(?:\$\$|\\\[)", rf"\$\$|\\\]|{BLANK_LINE}", SPACED_OPAQUE),
    heading(r" *+#\+(?i:title|subtitle|caption|description):"),
    heading(r"\*++ +(?:(?:TODO|DONE|NEXT|WAITING|CANCELLED) +)?(?:\[#\w\] +)?"),
    Block(r"\n *+#(?: |$)", LINE_END, " "),
    hidden_line(r" *+(?:#\+|:(?: |$|[\w-]++:(?!\S))|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):)"),
    PEM,
    RULED_LINE,
    LIST_ITEM,
)

_INLINE = (
    Rule("[", r"\[\[[^\[\]\r]*+\]\[([^\[\]\r]*+)\]{,2}", r"\1"),
    Rule("[", r"\[\[[^\[\]\r]*+\]{,2}", OPAQUE),
    _verbatim("="),
    _verbatim("~"),
    Rule("_", r"src_\w{1,20}(?:\[[^\[\]\r]*+\])?\{[^}\r]*+\}?", OPAQUE),
    Rule("{", rf"\{{\{{\{{[^\r]*?(?:\}}\}}\}}|{PARAGRAPH_END})", OPAQUE),
    *MATHS,
    Rule("\\", rf"\\(?<![\w:]\\){LETTER}++(?:\{{[^{{}}\r]*+\}}?)*", OPAQUE),
    Rule("[", r"\[fn:[\w-]*+:([^\[\]\r]*+)\]?", r" (\1)"),
    Rule("[", r"\[(?:fn:|cite[:/]|\d*[/%]\d*(?=\]))[^\[\]\r]*+\]?"),
    Rule("-", r"[<\[]\d{4}-\d\d-\d\d[^<>\[\]\n\r]*+[>\]]?", OPAQUE),
    Rule(":", rf":(?<= :)[\w@#%:]++(?<=[:{CURSOR}])(?= *+(?:\r|\Z))"),  # a heading's tags
    TABLE_CELLS,
    _paired("/"),
    _paired("+"),
    emphasis("*"),
    emphasis("_"),
    Rule("\\", r"\\\\(?=\s)", NEW_PARAGRAPH),
)

ORG = Reader(blocks=_BLOCKS, inline=_INLINE)
