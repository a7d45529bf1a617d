"""A model as an ARPA file that scores the same. What ARPA calls a sentence is our paragraph."""

import bz2
import gzip
import lzma
import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

import numpy as np

from wordahead.arrays import Array, Floats, Ints
from wordahead.files import replacing
from wordahead.model.model import Model
from wordahead.model.ngrams import LOG_BACKOFFS, LOG_PROBABILITIES, Ngrams, words_of
from wordahead.text.token_ids import BREAK_ID
from wordahead_tools.arpa.tables import END, START, Arpa, Table, complete
from wordahead_tools.training.options import STUPID_BACKOFF

_NEVER = -99 * math.log(10)
_LINES_AT_ONCE = 100_000


def to_arpa(model: Model) -> Arpa:
    words = [*model.vocabulary.tokens, START]
    words[BREAK_ID] = END
    notes = {"language": model.language, "licence": model.licence, "lines": "paragraphs"}
    if model.training.get("smoothing") == STUPID_BACKOFF:
        notes["smoothing"] = STUPID_BACKOFF  # Its scores must not pass for probabilities.
    return Arpa(words, complete(_tables(model.ngrams, start_id=len(words) - 1))[0], notes)


def write_arpa(arpa: Arpa, path: Path) -> None:
    with replacing(path) as file, _compressing(file, path.suffix.lower()) as output:
        for text in _texts(arpa):
            output.write(text.encode())


def _tables(ngrams: Ngrams, start_id: int) -> list[Table]:
    unigrams = np.append(ngrams.unigrams, np.float32(_NEVER))
    rows: Ints = np.arange(len(unigrams), dtype=np.int32)[:, None]
    tables = [Table(rows, unigrams, np.zeros_like(unigrams))]
    contexts: Ints = np.zeros((1, 0), np.int32)
    for level in ngrams.levels:
        furthest = words_of(level.contexts).astype(np.int32)
        furthest[furthest == BREAK_ID] = start_id
        parents = contexts.repeat(np.diff(level.context_starts), axis=0)
        contexts = np.column_stack([furthest, parents])
        lower = tables[-1]
        tables[-1] = Table(
            np.concatenate([lower.rows, contexts]),
            np.append(lower.log_probabilities, np.full(len(contexts), np.nan, np.float32)),
            np.append(lower.log_backoffs, LOG_BACKOFFS[level.contexts & 255]),
        )
        before = contexts.repeat(np.diff(level.gram_starts), axis=0)
        rows = np.column_stack([before, words_of(level.grams).astype(np.int32)])
        logs = LOG_PROBABILITIES[level.grams & 255]
        tables.append(Table(rows, logs, np.zeros_like(logs)))
    return tables


def _compressing(file: BinaryIO, suffix: str) -> AbstractContextManager[BinaryIO | BufferedIOBase]:
    if suffix == ".gz":
        return gzip.GzipFile("", "wb", 4, file, mtime=0)
    if suffix == ".xz":
        return lzma.LZMAFile(file, "wb", preset=1)
    return bz2.BZ2File(file, "wb") if suffix == ".bz2" else nullcontext(file)


def _texts(arpa: Arpa) -> Iterator[str]:
    for name, note in arpa.notes.items():
        if note:
            yield f"# {name}: {' '.join(note.split())}\n"
    yield "\\data\\\n"
    for order, table in enumerate(arpa.tables, 1):
        yield f"ngram {order}={len(table.rows)}\n"
    words = np.array(arpa.words, object)
    spaced = words + " "
    for order, table in enumerate(arpa.tables, 1):
        yield f"\n\\{order}-grams:\n"
        for start in range(0, len(table.rows), _LINES_AT_ONCE):
            block = slice(start, start + _LINES_AT_ONCE)
            rows = table.rows[block]
            cells = np.empty((len(rows), order + 2), object)
            cells[:, 0] = _decimals(table.log_probabilities[block], "{:.6f}\t", zero="0\t")
            cells[:, 1:order] = spaced[rows[:, :-1]]
            cells[:, order] = words[rows[:, -1]]
            cells[:, -1] = _decimals(table.log_backoffs[block], "\t{:.6f}\n", zero="\n")
            yield "".join(cells.ravel().tolist())
    yield "\n\\end\\\n"


def _decimals(logarithms: Floats, template: str, zero: str) -> Array:
    """Quantized values repeat, so each is formatted once."""
    values, places = np.unique(logarithms, return_inverse=True)
    texts = [template.format(value / math.log(10)) if value else zero for value in values.tolist()]
    return np.array(texts, object)[places]
