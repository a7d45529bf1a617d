"""The part of a word that has been typed so far."""

import re
from typing import NamedTuple

from wordahead.text.tokens import APOSTROPHES, HYPHENS, LONGEST_WORD, elision_length, is_letter

# These may open as well as close, so what stands before them tells which they do.
_PAIRED_MARKS = "\"'‘’‚“”„«»‹›`*_=+|~"
_PARTING_MARKS = ("|", "~")  # A cell's border, and LaTeX's no-break space.
_CLOSING_PUNCTUATION = ".,;:!?)]}$%"
_LONGEST_RUN_OF_MARKS = 8
_WORD_AND_SLASH = re.compile(r"(?<!\S)[^\W\d_]+/\Z")


class Typed(NamedTuple):
    """In "well-kn", the head is "well-" and the prefix is "kn". In "l'éc", the head is "l'"."""

    head: str
    prefix: str
    after_slash: bool = False  # As in "input/outp", with one plain word before it.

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
    """None where a suggestion would run into what follows it, or be glued to what precedes it."""
    following = text[cursor : cursor + 2].lstrip(APOSTROPHES + HYPHENS)[:1]
    if following and (is_letter(following) or following.isdigit()):
        return None
    head = start = word_start(text, cursor)
    while head and text[head - 1] in HYPHENS and (earlier := word_start(text, head - 1)) < head - 1:
        head = earlier
        if start - head > LONGEST_WORD:
            return None
    start += elision_length(text[start:cursor])
    if _lacks_a_space(text, head):
        return None
    return Typed(text[head:start], text[start:cursor], _follows_word_and_slash(text, start))


def _follows_word_and_slash(text: str, start: int) -> bool:
    has_slash = text[start - 1 : start] == "/"
    return has_slash and bool(_WORD_AND_SLASH.search(text, max(0, start - LONGEST_WORD), start))


def _lacks_a_space(text: str, start: int) -> bool:
    """Looks at the markup itself, since a citation or a formula may leave no trace in the prose."""
    before = text[max(0, start - _LONGEST_RUN_OF_MARKS) : start]
    if before.endswith(_PARTING_MARKS):
        return False
    last = before.rstrip(_PAIRED_MARKS)[-1:]
    return bool(last) and (last.isalnum() or last in _CLOSING_PUNCTUATION)
