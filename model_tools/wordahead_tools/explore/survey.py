"""Gathering the report's figures, in two passes: the second knows the corpus's language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import numpy as np

from wordahead.arrays import Ints, grown
from wordahead.errors import WordaheadError
from wordahead.languages.detection import stop_words
from wordahead.text.token_ids import UNKNOWN_ID
from wordahead.text.token_table import TokenTable
from wordahead_tools.corpus.cleaning import Cleaner, Removed
from wordahead_tools.corpus.language import winner
from wordahead_tools.corpus.reading import Batch
from wordahead_tools.corpus.tokenizing import most_spellings, tokenize_batches
from wordahead_tools.explore.frequencies import GAP, Frequencies, NgramCounter, spectrum_of
from wordahead_tools.progress import progress
from wordahead_tools.training.spill import Spill, Spilled, spill_in
from wordahead_tools.workers import worker_count

HIGHEST_ORDER = 4
SHOWN = 20


@dataclass
class Source:
    size: int = 0
    removed: Removed = field(default_factory=Removed)  # What was read, and what cleaning drops.


@dataclass
class Survey:
    language: str
    sources: dict[str, Source]
    orders: list[Frequencies]
    content_words: list[tuple[str, int]]  # The commonest that are no stop words.
    uncounted: int  # Uses of words that were first seen when memory was full.


def survey(batches: Iterable[Batch], language: str | None, memory: int, scratch: Path) -> Survey:
    """Temporary data goes to a nameless file in the `scratch` folder."""
    token_table = TokenTable(limit=most_spellings(memory))
    sources: defaultdict[str, Source] = defaultdict(Source)
    with spill_in(scratch) as spill:
        blocks, uses = _tokenized(_sized(batches, sources), token_table, memory, spill)
        uncounted = int(uses[UNKNOWN_ID])
        uses[~token_table.is_word[: len(uses)]] = 0
        if not uses.any():
            raise WordaheadError("the text has no words")
        language = language or _main_language(token_table, uses)

        cleaner = Cleaner(token_table, language)
        counters = [NgramCounter(order, spill) for order in range(2, HIGHEST_ORDER + 1)]
        words_of = np.where(token_table.is_word[token_table.word], token_table.word, GAP)
        with progress("counting", len(blocks) + len(counters), "step") as bar:
            for source, block in blocks:
                ids = spill.get(block)
                cleaner.removed = sources[source].removed
                cleaner.clean(ids)
                words = words_of.take(ids)
                for counter in counters:
                    counter.add(words)
                bar.update()
            orders = [
                Frequencies(list(islice(_by_use(token_table, uses), SHOWN)), spectrum_of(uses))
            ]
            for counter in counters:
                texts = (words_of.take(spill.get(block)) for _, block in blocks)
                orders.append(counter.finish(texts, token_table.tokens, SHOWN))
                bar.update()

    dull = stop_words(language)
    content = (entry for entry in _by_use(token_table, uses) if entry[0] not in dull)
    return Survey(language, dict(sources), orders, list(islice(content, SHOWN)), uncounted)


def _sized(batches: Iterable[Batch], sources: defaultdict[str, Source]) -> Iterator[Batch]:
    for batch in batches:
        sources[batch.source].size += batch.size
        yield batch


def _tokenized(
    batches: Iterable[Batch], token_table: TokenTable, memory: int, spill: Spill
) -> tuple[list[tuple[str, Spilled]], Ints]:
    """Each batch's source and token ids, and how often each folded token is used."""
    blocks = []
    uses = np.zeros(len(token_table), np.int64)
    for tokens in tokenize_batches(batches, token_table, worker_count(memory)):
        blocks.append((tokens.source, spill.put(tokens.ids)))
        uses = grown(uses, len(token_table))
        np.add.at(uses, token_table.word.take(tokens.ids), 1)
    return blocks, uses[: len(token_table)]


def _main_language(token_table: TokenTable, uses: Ints) -> str:
    rows, votes = token_table.language_votes()
    return winner(np.bincount(rows[: len(uses)], uses, len(votes)) @ votes)


def _by_use(token_table: TokenTable, uses: Ints) -> Iterator[tuple[str, int]]:
    for word in np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]:
        yield token_table.tokens[word], int(uses[word])
