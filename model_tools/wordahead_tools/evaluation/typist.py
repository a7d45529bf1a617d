"""A simulated writer, who looks at the suggestions before every letter.

The measures are those of the literature, so a word here is a plain run of letters whatever our
tokenizer makes of it, and a word that we would never offer counts against us.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Protocol

from wordahead.text.tokens import visible

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
LIST_SIZE = 5


class Editor(Protocol):
    """A buffer with the cursor at its end."""

    def new_document(self) -> None: ...

    def suggest(self, keys: str, prefix: str) -> list[str]:
        """Types `keys`. What each suggestion would leave in place of the unfinished `prefix`."""

    def type(self, keys: str) -> None: ...


@dataclass
class Typist:
    editor: Editor
    words: int = 0
    keys: int = 0
    first: int = 0  # Words offered first before any letter, in whatever case.
    in_three: int = 0
    saved_by_list: int = 0  # One key takes any item and brings the space.
    saved_by_tab: int = 0  # One key takes the first item, and brings nothing more.

    def write(self, text: str) -> None:
        self.editor.new_document()
        cursor = 0
        for word in WORD.finditer(text):
            cursor = self._write_word(text, cursor, word.start(), word.end())
        self.editor.type(text[cursor:])
        self.keys += len(text)

    def scores(self) -> dict[str, float]:
        """Percentages."""
        return {
            "top1": 100 * self.first / self.words,
            "top3": 100 * self.in_three / self.words,
            "ksr5": 100 * self.saved_by_list / self.keys,
            "tab": 100 * self.saved_by_tab / self.keys,
        }

    def _write_word(self, text: str, cursor: int, start: int, end: int) -> int:
        """Types until the word comes first, and returns where that left the cursor."""
        word, taken_from_list = text[start:end], False
        self.words += 1
        for at in range(start, end):
            items = self.editor.suggest(text[cursor:at], text[start:at])
            offers = [_first_word(item, text, start) for item in items]
            cursor, spared = at, end - at - 1
            if at == start:
                hits = [_loosely(offer) == _loosely(word) for offer in offers]
                self.first += any(hits[:1])
                self.in_three += any(hits[:3])
            if word in offers and not taken_from_list:
                taken_from_list = True
                self.saved_by_list += spared + (text[end : end + 1] == " ")
            if offers and offers[0] == word:
                self.saved_by_tab += spared
                break
        return cursor


def as_typed(text: str) -> str:
    """What a keyboard would give: whole accented letters, single spaces and nothing invisible."""
    lines = (" ".join(map(visible, line.split())) for line in text.split("\n"))
    return unicodedata.normalize("NFC", "\n".join(lines))


def _loosely(text: str) -> str:
    return text.lower().replace("’", "'")


def _first_word(item: str, text: str, start: int) -> str:
    """An item such as "well-known" is worth its first word, if the text goes on just so."""
    if _loosely(item) == _loosely(text[start : start + len(item)]) and (word := WORD.match(item)):
        return word[0]
    return item
