"""reStructuredText, with the directives and roles of Sphinx."""

import re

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
    r"figure|only|container|hlist|(?:rst-)?class|describe|option|envvar|confval|(?:\w+:)?(?:auto)?"
    "(?:function|class|method|attribute|property|data|exception|module|decorator|macro|type|member)"
)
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


_BLOCKS = (
    PEM,
    Block(rf"\n *+\.\. +(?:(?:{_PROSE_DIRECTIVES})::|\[[^\]\s]++\])"),
    hidden_line(rf" *+\.\. +(?:{_PROSE_BODIES})::"),
    Block(r"\n( *+)(?:\.\.(?: |$)|__ )", DEDENT),
    Block(rf"{FRESH_LINE} *+>>>", BLANK_LINE),
    Block(rf"\n *+:(?:{_PROSE_FIELDS})(?: [^:\n]*+)?:(?!\S)"),
    hidden_line(r" *+:[^:`\n]++:(?!\S)"),
    Block(r"\n *+[-=~^\"'`#*+_.:][-=~^\"'`#*+_.:| ]++$"),
    Block(rf"\n *+(?:(?:#\.|\(\w\)|{BULLET}) +){{2,}}"),
    Block(r"\n *+(?:#\.|\(\w\)) "),
    LIST_ITEM,
)

_INLINE = (
    Rule("`", rf"``[^\r]*?(?:``+|{PARAGRAPH_END})", OPAQUE),
    Rule(
        "`",
        r"(?::(?<![\w:.+-]:)(?P<role>[\w:.+-]+):)?`(?<![\w\\]`)(?P<text>[^`\r]*+)`?(?P<link>_{,2})",
        _interpreted,
    ),
    Rule(":", rf":(?<![^\s(]:){LETTER}[\w:-]*+", OPAQUE),  # a role whose text is yet to come
    Rule("|", r"\|(?<!\w\|)[^\s|][^|\n\r]*+(?<! )\|_{,2}", OPAQUE),
    Rule("[", r"\[[\w#*.-]++\]_"),
    TABLE_CELLS,
    emphasis("*"),
    emphasis("_"),
    Rule("\\", r"\\ "),
    ESCAPES,
)

RST = Reader(
    lines=[
        Rule(
            "::",
            rf"^(?P<lead> *+(?:{BULLET} ++)?)(?!\.\. )(?P<text>.*)(?<!:):: *$",
            _open_literal_block,
        )
    ],
    blocks=_BLOCKS,
    inline=_INLINE,
)
