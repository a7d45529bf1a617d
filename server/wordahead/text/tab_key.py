"""Where Tab has a job of its own, so that no suggestion may appear unasked and take it."""

import re

from wordahead.text.buffer import Buffer
from wordahead.text.line_ends import split_lines

_MARKERS = re.compile(r"(?:\[[xX]\]|\\item|\d+[.)]|[\W_])*+")
# Most editors write spaces for Tab. After a longer text, two spaces are more likely a slip.
_PADDED_CELL = re.compile(r"(?:\w+ ){,2}\w+  ")
_LONGEST_INDENTATION = 80
_LONGEST_TWO_ROWS = 400


def tab_indents(buffer: Buffer, offset: int) -> bool:
    """After nothing but indentation or a list item's marker."""
    line = split_lines(buffer.slice(offset - _LONGEST_INDENTATION, offset))[-1]
    return bool(_MARKERS.fullmatch(line))


def tab_separates_columns(buffer: Buffer, offset: int) -> bool:
    """On this line, or on the one above."""
    before = buffer.slice(offset - _LONGEST_TWO_ROWS, offset)
    return ("\t" in before or "  " in before) and any(map(_has_columns, split_lines(before)[-2:]))


def _has_columns(row: str) -> bool:
    return "\t" in _MARKERS.sub("", row, 1) or bool(_PADDED_CELL.match(row))
