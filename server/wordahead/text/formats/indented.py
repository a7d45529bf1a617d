"""Markdown's rule for indented code, which depends on the list item around it."""

import re

from wordahead.text.formats.common import BULLET, CHECKBOX
from wordahead.text.formats.reader import FRESH_LINE, Block, Reader, captured

# Blocks whose content is indented: list items, and footnotes and admonitions, which take 4 spaces.
ITEM = Block(rf"\n( *+(?:{BULLET}|:)(?: {{1,4}}|$))(?:{BULLET} +)*{CHECKBOX}")
NOTE = Block(r"\n *+(?:\[\^[^\]\s]++\]:|(?:!!!|\?\?\?\+?) +[\w-]+|===(?= \"))")

# Comes last among the blocks, so that every line after a blank one has its indentation looked at.
PARAGRAPH = Block(rf"{FRESH_LINE} *+(?=.)", leaves="")

_CODE_INDENT = 4


class IndentedCodeReader(Reader):
    """Hides lines that follow a blank one and lie four columns past the margin."""

    def _enter(self, opening: re.Match[str], margin: int) -> tuple[Block, int]:
        marker = opening[0]
        indent = len(marker) - 1 - len(marker[1:].lstrip(" "))
        if indent >= margin + _CODE_INDENT and opening.string[opening.start() - 1] in "\r\n":
            return Block("", rf"\n(?! {{{margin + _CODE_INDENT}}})(?=.)"), margin
        block, _ = super()._enter(opening, margin)
        if block is ITEM:
            return block, len(captured(opening)) + (marker[-1] != " ")
        if marker.endswith(("```", "~~~")):
            # A fence that lies deeper is part of the code, as in a docstring.
            deepest = len(marker.rstrip("`~")) - 1 + _CODE_INDENT - 1
            block = block._replace(closing=block.closing.replace(" *", f" {{,{deepest}}}", 1))
        if block is NOTE:
            return block, indent + _CODE_INDENT
        return block, min(margin, indent)
