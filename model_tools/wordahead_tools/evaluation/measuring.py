"""From test text and a model to a row of figures."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean

import numpy as np

from wordahead.errors import WordaheadError
from wordahead.languages.registry import language_of
from wordahead.model.catalog import Catalog
from wordahead.text.tokens import fold
from wordahead_tools.corpus.language import tally
from wordahead_tools.corpus.reading import Batch
from wordahead_tools.evaluation.perplexity import perplexity_and_oov
from wordahead_tools.evaluation.session import Session
from wordahead_tools.evaluation.typist import WORD, Typist, as_typed
from wordahead_tools.progress import warn

MOST_WORDS = 5_000_000

Figures = dict[str, float | None]


def choose_texts(batches: Iterable[Batch], words: int | None) -> dict[str, list[str]]:
    """By source, its first documents, up to the one in which `words` is reached."""
    texts: dict[str, list[str]] = {}
    counts: Counter[str] = Counter()
    total, enough = 0, words or MOST_WORDS + 1
    for batch in batches:
        for text in map(as_typed, batch.documents()) if counts[batch.source] < enough else ():
            texts.setdefault(batch.source, []).append(text)
            count = len(WORD.findall(text))
            counts[batch.source] += count
            if (total := total + count) > MOST_WORDS:
                raise WordaheadError(
                    f"typing more than {MOST_WORDS:,} words would take hours: "
                    "take a part of each source, as with --words 10000"
                )
            if counts[batch.source] >= enough:
                break
        texts.setdefault(batch.source, [])
    if not total:
        raise WordaheadError("the text has no words to type")
    for source in texts:
        if not counts[source]:
            warn(f"skipped {source}: it has no words to type")
    return {source: texts[source] for source in texts if counts[source]}


class Candidate:
    """A model file, or the bundled models if there is no path."""

    def __init__(self, path: Path | None) -> None:
        self._path, self._catalog = path, Catalog.load(path)

    def measure(self, texts: list[str], learn: bool, advance: Callable[[int], object]) -> Figures:
        """`advance` is told of the characters typed."""
        words = Counter(fold(word) for text in texts for word in WORD.findall(text))
        model = self._catalog.choose(tally(words.items()))
        session = Session(self._catalog, learn)
        typist = Typist(session)
        for text in texts:
            typist.write(text)
            advance(len(text))
        p50, p99 = 1000 * np.percentile(session.seconds, [50, 99])
        return {
            "words": typist.words,
            **typist.scores(),
            **perplexity_and_oov(model, texts),
            "megabytes": self._megabytes(model.language),
            "p50": float(p50),
            "p99": float(p99),
        }

    def _megabytes(self, language: str) -> float | None:
        path = self._path or language_of(language).model_path
        return path.stat().st_size / 1e6 if path else None


def mean(rows: list[Figures]) -> Figures:
    """Each source counts alike, however long it is."""
    columns = {name: [v for row in rows if (v := row[name]) is not None] for name in rows[0]}
    return {name: fmean(values) if values else None for name, values in columns.items()}
