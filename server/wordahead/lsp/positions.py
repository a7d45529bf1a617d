"""LSP positions as offsets into a buffer, in any of the three encodings."""

from typing import NamedTuple

from wordahead.text.buffer import Buffer

# For each position encoding: Python's codec, and the bytes in one code unit.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Location(NamedTuple):
    """A position that exists: on a character boundary, and within its line."""

    line: int
    column: int
    offset: int


class Positions:
    """Measures from the last location found, so typing costs the same on a line of any length.

    An edit must be located by `span` before it is made: that keeps the remembered location true.
    """

    def __init__(self, encoding: str) -> None:
        self._codec, self._unit = _CODECS[encoding]
        self._last = Location(0, 0, 0)

    def width(self, text: str) -> int:
        return len(text) if text.isascii() else len(text.encode(self._codec)) // self._unit

    def span(self, buffer: Buffer, start: tuple[int, int], end: tuple[int, int]) -> tuple[int, int]:
        if end < start:
            start, end = end, start
        # The start is found last, because an edit leaves only what is before it in place.
        last = self.locate(buffer, *end).offset
        return (last if start == end else self.locate(buffer, *start).offset), last

    def locate(self, buffer: Buffer, line: int, column: int) -> Location:
        """The nearest location at or before a position."""
        line, column, last = max(line, 0), max(column, 0), self._last
        # A location in column 0 is not trusted: an edit there can join a CR to an LF.
        if last.line != line or last.column == 0:
            last = Location(line, 0, buffer.line_start(line))
        elif column < last.column:
            last = self._back_to(buffer, last, column)
        self._last = last if column == last.column else self._on_to(buffer, last, column)
        return self._last

    def _back_to(self, buffer: Buffer, location: Location, column: int) -> Location:
        """One at or before `column`: no character is narrower than a unit."""
        start = max(location.offset - (location.column - column), buffer.line_start(location.line))
        skipped = buffer.slice(start, location.offset)
        return Location(location.line, location.column - self.width(skipped), start)

    def _on_to(self, buffer: Buffer, location: Location, column: int) -> Location:
        units = column - location.column
        text = buffer.slice(location.offset, min(location.offset + units, len(buffer)))
        text = text.partition("\n")[0].partition("\r")[0]
        if not text.isascii():
            text = text.encode(self._codec)[: units * self._unit].decode(self._codec, "ignore")
        return Location(
            location.line, location.column + self.width(text), location.offset + len(text)
        )
