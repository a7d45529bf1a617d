"""Reading an ARPA file, a block of lines at a time."""

import codecs
import math
import re
from collections.abc import Iterator
from typing import NoReturn

import numpy as np

from wordahead.arrays import Array, Flags, Floats, Ints
from wordahead.errors import WordaheadError, reading
from wordahead.model.ngrams import HIGHEST_ORDER
from wordahead.model.vocabulary import LARGEST_VOCABULARY
from wordahead.text.decoding import decode
from wordahead_tools.arpa.tables import Arpa, Table
from wordahead_tools.corpus.cutting import cut
from wordahead_tools.corpus.inputs import named_input
from wordahead_tools.corpus.layouts import LINES

MOST_NGRAMS = 50_000_000

_BLOCK_BYTES = 64_000
_LONGEST_PREAMBLE = 10_000  # lines
_LARGEST_LOG = 30  # Stands in for -99 and -inf, so that products stay finite.
_MARKER = re.compile(rb"\\(?:data\\|end\\|\d{1,3}-grams:)[ \t\r]*$", re.MULTILINE)
_COUNT = re.compile(rb"\s*ngram\s+(\d{1,3})\s*=\s*(\d{1,18})\s*")
_NOTE = re.compile(r"^# (\w+): (.*\S)", re.MULTILINE)
_IRSTLM = re.compile(rb"^\s*(?:iARPA|qARPA)\b", re.MULTILINE)
_IS_SPACE = np.array([bytes([byte]).isspace() for byte in range(256)])


def read_arpa(name: str) -> Arpa:
    file = named_input(name)
    parser = _Parser(file.name)
    for piece, _ in cut(file, LINES):
        data = piece.data if b"\n" in piece.data else piece.data.replace(b"\r", b"\n")
        for part, is_marker in _parts(data.removeprefix(codecs.BOM_UTF8)):
            if not is_marker:
                for lines in _blocks(part):
                    parser.read_lines(lines)
            elif parser.enter(part) == b"\\end\\":
                return parser.finish()
    if parser.order is None:
        raise _foreign(file.name)
    raise WordaheadError(f"{file.name} is truncated: \\end\\ is missing")


def _foreign(name: str) -> WordaheadError:
    return WordaheadError(f"{name} is not an ARPA file: it does not start with \\data\\")


def _parts(data: bytes) -> Iterator[tuple[bytes, bool]]:
    done = 0
    for marker in _MARKER.finditer(data):
        line_start = data.rfind(b"\n", 0, marker.start()) + 1
        if not data[line_start : marker.start()].strip():
            yield data[done:line_start], False
            yield marker[0].strip(), True
            done = marker.end()
    yield data[done:], False


def _blocks(data: bytes) -> Iterator[bytes]:
    """Whole lines, few enough that their fields stay in the processor's cache. Never none."""
    start = 0
    while end := data.find(b"\n", start + _BLOCK_BYTES) + 1:
        yield data[start:end]
        start = end
    yield data[start:]


class _Parser:
    def __init__(self, name: str) -> None:
        self.order: int | None = None  # None before \data\, 0 among the counts
        self._name = name
        self._line = 1
        self._notes: dict[str, str] = {}
        self._counts: list[int] = []
        self._ids: dict[bytes, int] = {}
        self._tables: list[Table] = []
        self._blocks: list[Table] = []
        self._seen = 0

    def fail(self, cause: str, lines_on: int = 0) -> NoReturn:
        raise WordaheadError(f"{self._name}, line {self._line + lines_on}: {cause}")

    def enter(self, marker: bytes) -> bytes:
        if self.order is None:
            self.order, expected = 0, "\\data\\"
        else:
            self._close_section(self.order)
            self.order += 1
            expected = "\\end\\" if self.order > len(self._counts) else f"\\{self.order}-grams:"
        if marker != expected.encode():
            self.fail(f"expected {expected}")
        return marker

    def read_lines(self, data: bytes) -> None:
        if self.order is None:
            if _IRSTLM.search(data):
                raise WordaheadError(
                    f"{self._name} is in a format of IRSTLM's own, whose numbers are not those of "
                    "ARPA: convert it with `compile-lm --text=yes FILE OUT.arpa`"
                )
            self._notes.update(_NOTE.findall(data.decode(errors="replace")))
            if self._line > _LONGEST_PREAMBLE:
                raise _foreign(self._name)
        elif self.order == 0:
            self._read_counts(data)
        else:
            self._blocks.append(self._read_ngrams(data, self.order))
        self._line += data.count(b"\n")

    def finish(self) -> Arpa:
        spellings = b"\n".join(self._ids)
        # A corpus's stray control characters stay in its words, and a lone NUL would pass
        # for a paragraph break.
        with reading(f"the words of {self._name}"):
            words = decode(re.sub(rb"[\0-\x08\x0e-\x1f]", b"?", spellings))
        if words.count("\n") + 1 != len(self._ids):
            raise WordaheadError(f"{self._name}: its words are in an unknown encoding")
        return Arpa([word or "?" for word in words.split("\n")], self._tables, self._notes)

    def _read_counts(self, data: bytes) -> None:
        for number, line in enumerate(data.split(b"\n")):
            if not line.strip():
                continue
            order, count = len(self._counts) + 1, _COUNT.fullmatch(line)
            if not count or int(count[1]) != order:
                self.fail(f'expected "ngram {order}=COUNT"', number)
            self._counts.append(int(count[2]))
            if order > HIGHEST_ORDER:
                self.fail(f"the highest order that we take is {HIGHEST_ORDER}", number)
            if self._counts[0] > LARGEST_VOCABULARY or sum(self._counts) > MOST_NGRAMS:
                limits = f"{LARGEST_VOCABULARY:,} words and {MOST_NGRAMS:,} n-grams"
                self.fail(f"we take at most {limits}; prune the model first", number)

    def _close_section(self, order: int) -> None:
        if order == 0:
            if not self._counts or not self._counts[0]:
                self.fail("the header counts no 1-grams")
            return
        if self._seen != (promised := self._counts[order - 1]):
            self.fail(f"the header counts {promised:,} {order}-grams, but there are {self._seen:,}")
        columns = zip(*(vars(block).values() for block in self._blocks), strict=True)
        self._tables.append(Table(*map(np.concatenate, columns)))
        self._blocks, self._seen = [], 0

    def _read_ngrams(self, data: bytes, order: int) -> Table:
        lines, widths = _fields_by_line(data)
        self._refuse(
            (widths <= order) | (widths > order + 2),
            lines,
            f"expected a log probability, {order} word(s) and perhaps a backoff weight",
        )
        room = self._counts[order - 1] - self._seen
        if len(lines) > room:
            self.fail(f"there are more {order}-grams than the header counts", lines[room])
        self._seen += len(lines)

        fields = np.array(data.split(), object)
        starts = widths.cumsum() - widths
        log_probabilities = self._logarithms(fields[starts], lines)
        # Some tools round a probability of 1 upwards.
        self._refuse(log_probabilities > 0.01, lines, "a log probability is above 0")
        weighted = widths == order + 2
        log_backoffs = np.zeros(len(lines), np.float32)
        log_backoffs[weighted] = self._logarithms(
            fields[starts[weighted] + order + 1], lines[weighted]
        )
        words = fields[starts[:, None] + np.arange(1, order + 1)].ravel().tolist()
        rows = self._number(words, lines) if order == 1 else self._look_up(words, lines, order)
        return Table(rows.reshape(-1, order), np.minimum(log_probabilities, 0), log_backoffs)

    def _number(self, words: list[bytes], lines: Ints) -> Ints:
        first = len(self._ids)
        for word, line in zip(words, lines.tolist(), strict=True):
            if word in self._ids:
                self.fail(f"{_shown(word)} is listed twice", line)
            self._ids[word] = len(self._ids)
        return np.arange(first, len(self._ids), dtype=np.int32)

    def _look_up(self, words: list[bytes], lines: Ints, order: int) -> Ints:
        try:
            return np.fromiter(map(self._ids.__getitem__, words), np.int32, len(words))
        except KeyError as error:
            word = error.args[0]
            self.fail(f"{_shown(word)} is not among the 1-grams", lines[words.index(word) // order])

    def _logarithms(self, fields: Array, lines: Ints) -> Floats:
        try:
            values = fields.astype(np.float64)
        except ValueError:
            values = np.array([_number_or_nan(field) for field in fields])
        if len(bad := np.flatnonzero(np.isnan(values))):
            self.fail(f"{_shown(fields[bad[0]])} is not a number", lines[bad[0]])
        return np.array(values.clip(-_LARGEST_LOG, _LARGEST_LOG) * math.log(10), np.float32)

    def _refuse(self, faulty: Flags, lines: Ints, cause: str) -> None:
        if faulty.any():
            self.fail(cause, lines[faulty.argmax()])


def _fields_by_line(data: bytes) -> tuple[Ints, Ints]:
    """The lines that are not blank, counted from 0, and the number of fields on each."""
    codes = np.frombuffer(b"\n" + data + b"\n", np.uint8)
    spaces = _IS_SPACE.take(codes)
    field_starts = np.flatnonzero(spaces[:-1] & ~spaces[1:])
    widths = np.diff(field_starts.searchsorted(np.flatnonzero(codes == ord("\n"))))
    lines = np.flatnonzero(widths)
    return lines, widths[lines]


def _number_or_nan(field: bytes) -> float:
    try:
        return float(field)
    except ValueError:
        return math.nan


def _shown(field: bytes) -> str:
    return repr(field[:60].decode(errors="replace"))
