"""The tokens of a buffer's passages, each read when it is first needed.

What is prose in a passage depends on the format's state at its start, such as "in a code block".
Scanning works those states out from the top. After an edit it goes on only as far as the states
change.
"""

from dataclasses import dataclass

from wordahead.arrays import Ints
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.buffer import Buffer, Splice
from wordahead.text.formats import Format, State
from wordahead.text.marks import CURSOR
from wordahead.text.typed import word_start


@dataclass(slots=True)
class _Scanned:
    state_before: State
    state_after: State
    ids: Ints | None = None


class PassageTokens:
    def __init__(self, buffer: Buffer, text_format: Format, vocabulary: WriterVocabulary) -> None:
        self._buffer, self._format, self._vocabulary = buffer, text_format, vocabulary
        self._scanned: list[_Scanned | None] = [None] * len(buffer.passages)
        # A byte for each passage, because `find` searches bytes at next to no cost.
        self.needs_scan = bytearray(b"\1" * len(buffer.passages))

    def splice(self, splice: Splice) -> None:
        self._scanned[splice.start : splice.stop] = [None] * splice.added
        self.needs_scan[splice.start : splice.stop] = b"\1" * splice.added

    def scan(self, stop: int, most: int) -> list[int]:
        """Scans the passages before `stop`, and gives the unedited ones that now read otherwise.

        After `most` passages, the rest is left for another time.
        """
        changed, index = [], 0
        for _ in range(most):
            if (index := self.needs_scan.find(1, index, stop)) < 0:
                break
            state = self._at(index - 1).state_after if index else None
            old = self._scanned[index]
            if old is None or old.state_before != state:
                state_after = self._format.skip(self._buffer.passages[index], state)
                self._scanned[index] = _Scanned(state, state_after)
                if old:
                    changed.append(index)
            self.needs_scan[index] = 0
            index += 1
            following = self._scanned[index] if index < len(self._scanned) else None
            if following and following.state_before != self._at(index - 1).state_after:
                self.needs_scan[index] = 1
        return changed

    def ids(self, index: int) -> Ints:
        """Of a scanned passage."""
        scanned = self._at(index)
        if scanned.ids is None:
            text = self._buffer.passages[index]
            # Only the last passage can end in a word, which may well be unfinished.
            scanned.ids = self._encode(text[: word_start(text, len(text))], index)
        return scanned.ids

    def ids_beside_gap(self, index: int, before: str, after: str) -> tuple[Ints, Ints] | None:
        """Of a scanned passage's text on either side of a gap. None unless that is in prose."""
        ids = self._encode(_marked(before, after), index)
        (gaps,) = (ids == self._vocabulary.cursor).nonzero()
        return (ids[: gaps[0]], ids[gaps[0] + 1 :]) if len(gaps) else None

    def is_prose_at_gap(self, index: int, before: str, after: str) -> bool:
        """Of a scanned passage. Unlike `ids_beside_gap`, it adds no word to the vocabulary."""
        return CURSOR in self._read(_marked(before, after), index)

    def _encode(self, text: str, index: int) -> Ints:
        return self._vocabulary.encode(self._read(text, index))

    def _read(self, text: str, index: int) -> str:
        return self._format.read(text, self._at(index).state_before)[0]

    def _at(self, index: int) -> _Scanned:
        scanned = self._scanned[index]
        assert scanned, "the passage has been scanned"
        return scanned


def _marked(before: str, after: str) -> str:
    return before.replace(CURSOR, "x") + CURSOR + after.replace(CURSOR, "x")
