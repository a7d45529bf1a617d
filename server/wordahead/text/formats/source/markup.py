"""The markup of comments: reStructuredText, some Markdown, and the tags of documentation tools.

One reader serves every language, since a project may use any of these in any of them.
"""

from wordahead.text.formats import rst
from wordahead.text.formats.boundaries import CODE_BLOCK
from wordahead.text.formats.common import (
    BLANK_LINE,
    CODE_SPAN,
    FENCE,
    LETTER,
    PARAGRAPH_END,
    TABLE_CELLS,
    bracketed,
    emphasis,
    heading,
    hidden_line,
)
from wordahead.text.formats.reader import Block, Reader, Rule
from wordahead.text.formats.source.code_lines import CODE_LINES
from wordahead.text.marks import CURSOR, OPAQUE

_TAG = r"\n *+[@\\]"
_TYPE = rf"(?: ++(?:{bracketed('{', '}', 2)}|\[[^\]\n]*+\]))?+"
_TAGS_BEFORE_NAME = "t?param|arg|argument|prop|property|throws|exception|retval|template|field"
_TAGS_BEFORE_PROSE = (
    "returns?|yields?|raise|brief|details|summary|desc|description|remarks?|note|warning|todo"
    "|deprecated|file|fileoverview|overview|apiNote|implNote|implSpec|pre|post"
)
_INLINE_TAGS = "code|link|linkplain|literal|value"

_BLOCKS = (
    FENCE,
    Block(r"\n *+>>>", BLANK_LINE, CODE_BLOCK),
    Block(rf"{_TAG}(?:example|usage)\b", r"\n(?= *+@\w)", CODE_BLOCK),
    Block(rf"{_TAG}(code|verbatim)\b", r"[@\\]end\1", CODE_BLOCK),
    Block(r"<(pre|code)\b(?![^\n]*</(?:pre|code)>)", r"</\1>", CODE_BLOCK),
    Block(rf"{_TAG}(?:{_TAGS_BEFORE_NAME})\b(?:\[[a-z, ]*+\])?{_TYPE} *+\S*+{_TYPE}(?: ++-(?= ))?"),
    Block(rf"{_TAG}(?:{_TAGS_BEFORE_PROSE})\b{_TYPE}"),
    hidden_line(rf" *+[@\\]{LETTER}"),
    heading(r" *+#{1,6} "),
    *rst.BLOCKS,
)

_INLINE = (
    Rule(":`", r":(?<![\w:]:)[\w:]+:`", "`"),  # The role in :class:`Path`.
    CODE_SPAN,
    Rule("{@", rf"\{{@(?:{_INLINE_TAGS}|{CURSOR})[^}}\r]*+\}}?", OPAQUE),
    Rule("<", rf"<(pre|code|c|tt)>[^\r]*?(?:</\1>|{PARAGRAPH_END})", OPAQUE),
    Rule("<", r"<(?:see|seealso|paramref|typeparamref) [^<>\r]*+>?", OPAQUE),
    # After a word, it is a type's parameter as in List<String>.
    Rule("<", rf"<(?:/|(?<!\w<)){LETTER}\w*+(?: [\w-]++=[^<>\r]*+| {CURSOR})?/?>?", " "),
    Rule("](", rf"\]{bracketed('(', ')', 2)}", "]"),
    Rule("][", r"\]\[(?<!\w\]\[)[^\[\]\r]*+\]?", "]"),  # The target in [`Error`][crate::Error].
    TABLE_CELLS,
    emphasis("*"),
)

COMMENT = Reader(lines=rst.LINES, blocks=_BLOCKS, inline=_INLINE, after_secrets=CODE_LINES)
