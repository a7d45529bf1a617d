"""From batches of text to a model: the stages in order."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.errors import WordaheadError
from wordahead.model.model import Model
from wordahead.model.network import ContextNetwork
from wordahead.model.ngrams import Ngrams
from wordahead.model.vocabulary import Vocabulary
from wordahead_tools.corpus.cleaning import Removed
from wordahead_tools.corpus.reading import Batch
from wordahead_tools.network.shapes import shape_for
from wordahead_tools.pytorch import require_pytorch
from wordahead_tools.training.choosing import choose_vocabulary
from wordahead_tools.training.collecting import Corpus, collect, no_text
from wordahead_tools.training.frequencies import (
    blended,
    check_letters,
    listed_shares,
    listed_unigrams,
    unigrams_without_text,
)
from wordahead_tools.training.ngram_stages import NgramStages, rows_in_memory
from wordahead_tools.training.options import Options
from wordahead_tools.training.sharding import shard
from wordahead_tools.training.spill import spill_in
from wordahead_tools.workers import worker_count

_HEADER_BYTES = 3000


def train(
    batches: Iterable[Batch] | None, options: Options, scratch: Path
) -> tuple[Model, Removed]:
    """Without batches, the model has the word-frequency list's unigrams alone.

    Temporary data, about 45 bytes a word, goes to a nameless file in the `scratch` folder.
    """
    if options.network:
        require_pytorch("--network")
    if options.frequencies and options.clean:
        check_letters(options.frequencies, options.language)
    with spill_in(scratch) as spill:
        corpus = no_text(options, spill) if batches is None else collect(batches, options, spill)
        shares = listed_shares(options.frequencies, corpus.token_table)
        vocabulary, ids = choose_vocabulary(corpus, shares, options)
        listed = listed_unigrams(shares, ids, vocabulary)
        network = _fit_network(corpus, vocabulary, options) if options.network else None
        budget = _room_for_ngrams(vocabulary, network, options)
        if batches is None:
            ngrams = Ngrams(np.log(unigrams_without_text(listed)).astype(np.float32), [])
        else:
            blend = partial(blended, listed, options.frequency_share, vocabulary.first_word)
            seen = _token_totals(corpus, ids, len(vocabulary))
            ngrams = _build_ngrams(corpus, ids, seen, blend, options, budget)
    record = _record(options, corpus)
    model = Model(
        options.language, vocabulary, ngrams, network, training=record, licence=options.licence
    )
    return model, corpus.removed


def _fit_network(corpus: Corpus, vocabulary: Vocabulary, options: Options) -> ContextNetwork:
    from wordahead_tools.network.exporting import export
    from wordahead_tools.network.fitting import fit

    shape = shape_for(options.max_size)
    fitted = fit(corpus, shape, options.network, options.seed, options.checkpoint)
    return export(fitted, list(vocabulary.tokens))


def _token_totals(corpus: Corpus, ids: Ints, tokens: int) -> Floats:
    """Each token's count, and each token's mass."""
    seen = np.zeros((2, tokens))
    for block, weight in corpus.weighted_blocks(ids):
        seen += np.outer([1, np.float32(weight)], np.bincount(block, minlength=tokens))
    return seen


def _build_ngrams(
    corpus: Corpus,
    ids: Ints,
    seen: Floats,
    blend: Callable[[Floats], Floats],
    options: Options,
    budget: int,
) -> Ngrams:
    with ThreadPoolExecutor(worker_count(options.memory)) as threads:
        blocks, frequencies = corpus.weighted_blocks(ids), seen[0].astype(np.int64)
        shards = shard(
            blocks, frequencies, options.order, rows_in_memory(options), corpus.spill, threads
        )
        return NgramStages(shards, seen, blend, options, threads).run(budget)


def _room_for_ngrams(
    vocabulary: Vocabulary, network: ContextNetwork | None, options: Options
) -> int:
    arrays = vocabulary.to_arrays() | (network.to_arrays() if network else {})
    unigrams = 4 * len(vocabulary)
    header = _HEADER_BYTES + len(repr(options.weights)) + len(options.licence.encode())
    taken = header + unigrams + sum(array.nbytes for array in arrays.values())
    if taken > options.max_size:
        cure = "leave out --network" if network else "lower --vocabulary"
        raise WordaheadError(f"the words alone take {taken:,} bytes: raise --max-size or {cure}")
    return options.max_size - taken


def _record(options: Options, corpus: Corpus) -> dict[str, object]:
    """The settings that shaped the model, and the words it was made from."""
    elsewhere = ("order", "language", "licence", "memory", "checkpoint")
    settings = {name: value for name, value in vars(options).items() if name not in elsewhere}
    lists = {name: len(settings[name]) for name in ("frequencies", "extra_words", "excluded_words")}
    return settings | lists | {"words": corpus.removed.words_left}
