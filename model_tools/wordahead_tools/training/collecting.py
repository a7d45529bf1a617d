"""The first stage: a corpus becomes clean token ids on disk, and statistics of its words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from wordahead.arrays import Floats, Ints, grown
from wordahead.errors import WordaheadError
from wordahead.languages.detection import LANGUAGES
from wordahead.text.token_table import TokenTable
from wordahead_tools.corpus.cleaning import FOREIGN, READ, Cleaner, Removed, paragraph_lengths
from wordahead_tools.corpus.reading import Batch
from wordahead_tools.corpus.tokenizing import most_spellings, tokenize_batches
from wordahead_tools.progress import warn
from wordahead_tools.training.options import Options, matches_source
from wordahead_tools.training.spill import Spill, Spilled
from wordahead_tools.workers import worker_count


@dataclass
class Corpus:
    token_table: TokenTable
    spill: Spill
    removed: Removed
    blocks: list[tuple[Spilled, float]] = field(default_factory=list)  # With their weights.
    # For each spelling, its weighted uses: all, in mid-sentence, and straight after a name.
    uses: Floats = field(default_factory=lambda: np.zeros((0, 3)))
    # For each word: how many sources use it, and the number of the last. Kept only if asked for.
    sources: Ints = field(default_factory=lambda: np.zeros((0, 2), np.int32))

    def note_source(self, ids: Ints, number: int) -> None:
        """A source's blocks come in a row, and its number is above 0."""
        self.sources = grown(self.sources, len(self.token_table))
        counts, last = self.sources.T
        words = self.token_table.word.take(ids)
        counts[words] += last[words] != number
        last[words] = number

    def add(self, ids: Ints, weight: float) -> None:
        self.blocks.append((self.spill.put(ids), weight))
        self.uses = grown(self.uses, len(self.token_table))
        after_name = ids[1:][self.token_table.names(ids[:-1])]
        for column, used in enumerate([ids, ids[self.token_table.mid_sentence(ids)], after_name]):
            np.add.at(self.uses[:, column], used, weight)

    def weighted_blocks(self, model_ids: Ints) -> Iterator[tuple[Ints, float]]:
        for spilled, weight in self.blocks:
            yield model_ids.take(self.spill.get(spilled)), weight


def collect(batches: Iterable[Batch], options: Options, spill: Spill) -> Corpus:
    token_table = TokenTable(limit=most_spellings(options.memory))
    cleaner = Cleaner(token_table, options.language, options.clean)
    corpus = Corpus(token_table, spill, cleaner.removed)
    random = np.random.default_rng(options.seed)
    sizes: Counter[str] = Counter()  # Of each source, in tokens.
    if options.clean and options.language not in LANGUAGES:
        warn(f"we cannot recognise the language '{options.language}', so foreign lines stay in")
    for tokens in tokenize_batches(batches, token_table, worker_count(options.memory)):
        sizes[tokens.source] += len(tokens.ids)
        if weight := options.weight_of(tokens.source):
            ids = _sample(tokens.ids, options.sample, random)
            if len(ids := cleaner.clean(ids)):
                corpus.add(ids, weight)
                if options.min_sources > 1:
                    corpus.note_source(ids, len(sizes))

    _check_sources(sizes, options)
    _check_what_is_left(cleaner.removed, options)
    return corpus


def no_text(options: Options, spill: Spill) -> Corpus:
    return Corpus(TokenTable(limit=most_spellings(options.memory)), spill, Removed())


def _sample(ids: Ints, share: float, random: np.random.Generator) -> Ints:
    if share >= 1:
        return ids
    lengths = paragraph_lengths(ids)
    return ids[(random.random(len(lengths)) < share).repeat(lengths)]


def _check_sources(sizes: Counter[str], options: Options) -> None:
    for glob in options.weights:
        if not any(matches_source(glob, source) for source in sizes):
            known = ", ".join(sorted(sizes)[:10])
            raise WordaheadError(f"--weight {glob} matches no source; there are: {known}")
    if len(sizes) < options.min_sources > 1:
        raise WordaheadError(f"--min-sources is more than the {len(sizes)} source(s) of the text")
    for source, size in sizes.items():
        if not size:
            warn(f"skipped {source}: it has no prose")


def _check_what_is_left(removed: Removed, options: Options) -> None:
    read = removed.words[READ]
    if removed.words[FOREIGN] > 0.5 * read:
        raise WordaheadError(
            f"most of the text is in a language other than '{options.language}': "
            "name its language with --language, convert it to UTF-8 if it is in a legacy "
            "encoding, or keep every line with --no-clean"
        )
    if not read:
        narrowed = options.sample < 1 or 0 in options.weights.values()
        hint = " after --sample and --weight" if narrowed else ""
        raise WordaheadError(f"the text has no words to train on{hint}")
    if not removed.words_left:
        raise WordaheadError("cleaning left no words to train on: keep every line with --no-clean")
