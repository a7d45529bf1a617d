"""reStructuredText, with the directives and roles of Sphinx."""

import re

from wordahead.text.formats.boundaries import CODE_BLOCK, NEW_ITEM
from wordahead.text.formats.common import (
    BLANK_LINE,
    BULLET,
    DEDENT,
    ESCAPES,
    LETTER,
    LIST_ITEM,
    PARAGRAPH_END,
    PEM,
    TABLE_CELLS,
    emphasis,
    hidden_line,
)
from wordahead.text.formats.reader import FRESH_LINE, Block, Reader, Rule
from wordahead.text.marks import OPAQUE

# Directives that are prose from their first line on, and those of which only the body is.
# Any other directive is taken for code.
_PROSE_DIRECTIVES = (
    "note|warning|tip|hint|important|caution|attention|danger|error|admonition|seealso|todo|topic"
    "|sidebar|rubric|epigraph|highlights|pull-quote|(?:list-)?table|versionadded|versionchanged"
    "|versionremoved|deprecated|glossary|compound|centered|dropdown|tabs?|tab-set"
    "|tab-item|card|grid|grid-item|grid-item-card"
)
_PROSE_BODIES = (
    r"figure|only|ifconfig|container|hlist|line-block|(?:rst-)?class|describe|(?:cmd)?option|envvar"
    r"|conf(?:val|ig)?|setting|\w+:\w+|(?:auto)?"
    "(?:function|class|method|attribute|property|data|exception|module|decorator|macro|type|member)"
)
_MARKERS = rf"(?:(?:#\.|\(\w\)|{BULLET}) ++)"
_PROSE_FIELDS = "param|arg|keyword|key|var|ivar|returns?|raises?|yields?|alt|caption|abstract"
_PROSE_ROLES = frozenset(("term", "dfn", "abbr", "emphasis", "strong", "guilabel", "title"))
_LINK_ROLES = frozenset(("ref", "doc", "numref", "download", "any"))


def _open_literal_block(line: re.Match[str]) -> str:
    """Turns a closing "::" into a comment marker, which hides the same indented lines."""
    indent = len(line["lead"]) if line.start() else 0  # at 0, the line began in an earlier piece
    colon = ":" if line["text"][-1:].strip() else ""
    return f"{line['lead']}{line['text']}{colon}\n{' ' * indent}.."


def _interpreted(span: re.Match[str]) -> str:
    role = span["role"]
    title, has_target, _ = span["text"].partition("<")
    if span["link"] or role in _PROSE_ROLES or (has_target and (not role or role in _LINK_ROLES)):
        return title.rstrip() or OPAQUE
    return OPAQUE


def _directive_below_marker(item: re.Match[str]) -> str:
    """Moves a directive that begins a list item to a line of its own, at the same column."""
    return f"{item[0]}\n{' ' * (len(item[0]) - 1)}"


BLOCKS = (
    PEM,
    Block(rf"\n *+\.\. +(?:(?i:{_PROSE_DIRECTIVES}) ?::|\[[^\]\s]++\])"),
    hidden_line(rf" *+\.\. +(?i:{_PROSE_BODIES}) ?::"),
    Block(r"\n( *+)(?:\.\.(?: |$)|__ )", DEDENT, CODE_BLOCK),
    Block(rf"{FRESH_LINE} *+>>>", BLANK_LINE, CODE_BLOCK),
    Block(rf"\n *+:(?:{_PROSE_FIELDS})(?: [^:\n]*+)?:(?!\S)"),
    # A directive's options are in lower case, unlike ":Summary:". The name may label a secret.
    Block(r"\n *+:(?=[A-Z][^:`\n]*+:(?!\S))"),
    hidden_line(r" *+:[^:`\n]++:(?!\S)"),
    Block(r"\n *+(?![-+*] *+$)[-=~^\"'`#*+_.:][-=~^\"'`#*+_.:| ]++$"),
    Block(rf"\n *+{_MARKERS}{{2,}}", leaves=NEW_ITEM),
    Block(r"\n *+(?:#\.|\(\w\)) ", leaves=NEW_ITEM),
    LIST_ITEM,
)

_INLINE = (
    Rule("`", rf"``[^\r]*?(?:``+|{PARAGRAPH_END})", OPAQUE),
    Rule(
        "`",
        r"(?::(?<![\w:.+-]:)(?P<role>[\w:.+-]+):)?`(?<![\w\\]`)(?P<text>[^`\r]*+)`?(?P<link>_{,2})",
        _interpreted,
    ),
    # A role whose text is yet to come. Its colon stays, since it may follow a secret's label.
    Rule(":", rf":(?<![^\s(]:){LETTER}[\w:-]*+", f":{OPAQUE}"),
    Rule("|", r"\|(?<!\w\|)[^\s|][^|\n\r]*+(?<! )\|_{,2}(?!\w)", OPAQUE),
    Rule("[", r"\[[\w#*.-]++\]_"),
    TABLE_CELLS,
    emphasis("*"),
    emphasis("_"),
    Rule("\\", r"\\ "),
    ESCAPES,
)

LINES = (
    Rule(" .. ", rf"\n *+{_MARKERS}++(?=\.\. )", _directive_below_marker),
    Rule("::", rf"^(?P<lead> *+{_MARKERS}*+)(?!\.\. )(?P<text>.*)(?<!:):: *$", _open_literal_block),
)

RST = Reader(lines=LINES, blocks=BLOCKS, inline=_INLINE)
