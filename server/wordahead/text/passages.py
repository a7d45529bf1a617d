"""Where a text is cut into passages, the units in which it is edited, read and counted.

A passage is about a paragraph. Each cut follows from the last cut and the text after it.
"""

import re
from collections.abc import Iterator

SHORTEST = 200
LONGEST = 2000

_BLANK_LINE = re.compile(r"(?:\n|\r(?!\n))[ \t]*[\r\n]")
_SPACE = re.compile(r"[ \t\r\n]")


def split_passages(text: str, shortest: int = SHORTEST, longest: int = LONGEST) -> Iterator[str]:
    """The last passage is what remains after the last cut, and may be empty."""
    start = 0
    while (cut := find_cut(text, start, shortest, longest)) is not None:
        yield text[start:cut]
        start = cut
    yield text[start:]


def find_cut(text: str, start: int, shortest: int = SHORTEST, longest: int = LONGEST) -> int | None:
    """Where the passage that begins at `start` ends. None if it takes more text to tell."""
    limit = start + longest
    if blank := _BLANK_LINE.search(text, start + shortest, limit):
        return _past_line_end(text, blank.end())
    if len(text) <= limit:
        return None
    for separators in (("\n", "\r"), (". ",), (" ",)):
        last = max(text.rfind(separator, start, limit) for separator in separators)
        if last >= 0:
            return _past_line_end(text, last + len(separators[0]))
    # One endless word, such as an embedded image, stays whole.
    space = _SPACE.search(text, limit)
    return _past_line_end(text, space.end()) if space else None


def ends_whatever_follows(passage: str) -> bool:
    """Other cuts than at a blank line were chosen by looking at the text after them."""
    return passage.endswith(("\n\n", "\n\r\n"), SHORTEST)


def _past_line_end(text: str, cut: int) -> int | None:
    """A cut never parts a CR from its LF."""
    if text[cut - 1] != "\r":
        return cut
    return None if cut == len(text) else cut + (text[cut] == "\n")
