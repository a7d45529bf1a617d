"""Where Tab has a job of its own, so that no suggestion may appear unasked and take it."""

import re

from wordahead.text.buffer import Buffer

_MARKERS = re.compile(r"(?:[\W_]|\d+[.)]|\[[xX]\]|\\item)*")
_LONGEST_INDENTATION = 80


def needs_tab(buffer: Buffer, offset: int) -> bool:
    """After nothing but indentation or a list item's marker, Tab indents."""
    before = buffer.slice(max(0, offset - _LONGEST_INDENTATION), offset)
    return bool(_MARKERS.fullmatch(before.rpartition("\n")[2].rpartition("\r")[2]))
