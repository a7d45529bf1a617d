"""The part of a word that has been typed so far."""

from typing import NamedTuple

from wordahead.text.tokens import APOSTROPHES, HYPHENS, LONGEST_WORD, is_letter


class Typed(NamedTuple):
    """In "well-kn", the head is "well-" and the prefix is "kn"."""

    head: str
    prefix: str

    @property
    def text(self) -> str:
        return self.head + self.prefix


def word_start(text: str, end: int) -> int:
    """Where the word that ends at `end` starts. A quote before it is not part of it."""
    start, earliest = end, max(0, end - LONGEST_WORD - 1)
    while start > earliest and (is_letter(text[start - 1]) or text[start - 1] in APOSTROPHES):
        start -= 1
    while start < end and not text[start].isalpha():
        start += 1
    return start


def typed_at(text: str, cursor: int) -> Typed | None:
    """None in mid-word, where any suggestion would run into the letters that follow."""
    following = text[cursor : cursor + 2].lstrip(APOSTROPHES + HYPHENS)[:1]
    if following and (is_letter(following) or following.isdigit()):
        return None
    head = start = word_start(text, cursor)
    while head and text[head - 1] in HYPHENS and (earlier := word_start(text, head - 1)) < head - 1:
        head = earlier
        if start - head > LONGEST_WORD:
            return None
    return Typed(text[head:start], text[start:cursor])
