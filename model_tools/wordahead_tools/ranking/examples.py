"""What the ranker sees, and what was really written, while texts are typed into the predictor."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from wordahead.arrays import Floats
from wordahead.engine import Engine
from wordahead.learned.document import Document
from wordahead.model.catalog import Catalog
from wordahead.model.ranker import FeatureNames
from wordahead.predict.query import Query
from wordahead.settings import Settings
from wordahead.text.formats import PLAIN
from wordahead.text.tokens import fold
from wordahead_tools.evaluation.typist import WORD
from wordahead_tools.progress import progress
from wordahead_tools.ranking.scenarios import LONGEST_DOCUMENT, Scenario
from wordahead_tools.workers import in_order, worker_count, worker_processes

_MEMORY_FOR_WORKERS = 2_000_000_000
# The share of keys that are kept, by letters typed. Later letters are easy and much alike.
_KEPT = (1.0, 0.7, 0.45, 0.25)
# The share of words that are written again into the finished text, and how many words, with them,
# are missing there. A writer may be filling in one word, or beginning a clause.
_REVISED = 0.22
_GAP_SIZES, _GAP_SHARES = (1, 2, 3, 6, 12), (66, 12, 7, 8, 7)


class Example(NamedTuple):
    """Its features are in half precision, as millions of examples must fit in memory."""

    of_each: Floats  # A row for each candidate.
    shared: Floats
    names: FeatureNames
    right: int  # Which candidate was written, or -1.
    capital: bool  # Whether it was written with one.


def collect_examples(scenarios: Sequence[Scenario]) -> list[Example]:
    """On several cores. The result does not depend on how many."""
    found: list[Example] = []
    workers = worker_count(_MEMORY_FOR_WORKERS)
    with (
        worker_processes(workers) as pool,
        progress("typing", len(scenarios), " scenarios") as bar,
    ):
        for its_examples in in_order(pool, examples, scenarios, 2 * workers):
            found += its_examples
            bar.update()
    return found


def examples(scenario: Scenario) -> list[Example]:
    model, chance = scenario.model(), random.Random(scenario.seed)
    engine = Engine(Settings(learn=scenario.learn), lambda _: Catalog(only=model))
    found: list[Example] = []
    for text in scenario.workspace:
        engine.open(text.replace("\n", "\n\n"), PLAIN)
    for text in scenario.documents:
        text = text[:LONGEST_DOCUMENT].replace("\n", "\n\n")
        document = engine.open("", PLAIN)
        engine.catch_up()
        found += _drafting(engine, document, text, chance)
        found += _revising(engine, document, text, chance)
    return found


def _drafting(
    engine: Engine, document: Document, text: str, chance: random.Random
) -> Iterator[Example]:
    """The text is written from its start to its end."""
    for word in WORD.finditer(text):
        for cursor in _kept_cursors(word, chance):
            written = len(document.buffer)
            engine.edit(document, written, written, text[written:cursor])
            yield from _example(engine.query(document, cursor), word.group())
    written = len(document.buffer)
    engine.edit(document, written, written, text[written:])


def _revising(
    engine: Engine, document: Document, text: str, chance: random.Random
) -> Iterator[Example]:
    """Words are deleted from the finished text, and the first of them is written again."""
    words = list(WORD.finditer(text))
    for number, word in enumerate(words):
        if chance.random() >= _REVISED:
            continue
        (size,) = chance.choices(_GAP_SIZES, _GAP_SHARES)
        gap_end = words[number : number + size][-1].end()
        if "\n" in text[word.start() : gap_end]:
            continue
        end = gap_end
        for cursor in _kept_cursors(word, chance)[:2]:
            engine.edit(document, word.start(), end, text[word.start() : cursor])
            end = cursor
            yield from _example(engine.query(document, cursor), word.group())
        engine.edit(document, word.start(), end, text[word.start() : gap_end])


def _kept_cursors(word: re.Match[str], chance: random.Random) -> list[int]:
    return [
        word.start() + typed
        for typed in range(len(word.group()) + 1)
        if chance.random() < _KEPT[min(typed, len(_KEPT) - 1)]
    ]


def _example(query: Query | None, written: str) -> Iterator[Example]:
    """One, if there is anything to rank."""
    if query is None or (candidates := query.candidates()) is None:
        return
    words = list(map(query.evidence.context.joint.token, candidates.joint_ids.tolist()))
    right = words.index(fold(written)) if fold(written) in words else -1
    names = _shared_copy(FeatureNames(*(tuple(sorted(named)) for named in candidates.features)))
    of_each, shared = (part.astype("f2", order="C") for part in candidates.features.arrays(names))
    yield Example(of_each, shared, names, right, written != written.lower())


@cache
def _shared_copy(names: FeatureNames) -> FeatureNames:
    return names
