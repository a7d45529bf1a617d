"""What the network is shown: spans of the corpus, and rivals for the softmax to reject."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Flags, Floats, Ints
from wordahead.model.network import SHARED_ROWS, stem_rows
from wordahead.model.vocabulary import ending_of, stem_of
from wordahead_tools.training.collecting import Corpus

SPAN = 128
SPANS_A_STEP = 64
TOKENS_A_STEP = SPAN * SPANS_A_STEP

_STEPS_A_DRAW = 200
# A small source with a great weight would otherwise be learned by heart.
_MOST_PASSES = 24
_STANDING_RIVALS, _DRAWN_RIVALS = 256, 768


class Spans(NamedTuple):
    """Each row has one token more than a span: the last is only predicted."""

    words: Ints
    capitals: Flags


class Rivals(NamedTuple):
    words: Ints
    log_weights: Floats  # For how many words each stands (Jean et al., 2015), times its prior.


def word_masses(corpus: Corpus) -> Floats:
    """The weighted uses of each word, by the id of its folded spelling."""
    spellings = min(len(corpus.token_table), len(corpus.uses))
    words = corpus.token_table.word[:spellings]
    return np.bincount(words, corpus.uses[:spellings, 0], len(corpus.token_table))


def embedding_rows(tokens: Sequence[str], own: Sequence[str]) -> Ints:
    """For each token, the two rows that add up to its embedding."""
    own_rows = {token: row for row, token in enumerate(own, SHARED_ROWS)}
    stems = stem_rows(np.array(list(map(stem_of, tokens)))).tolist()
    return np.array([
        (ending_of(token), own_rows.get(token, stem))
        for token, stem in zip(tokens, stems, strict=True)
    ])  # fmt: skip


def draw_spans(corpus: Corpus, steps: int, random: np.random.Generator) -> Iterator[Spans]:
    """Endless steps' worth, for a run of `steps` in all. Sources count by their weights."""
    sizes = np.array([block.shape[0] for block, _ in corpus.blocks])
    shares = sizes * np.array([weight for _, weight in corpus.blocks])
    shares = np.minimum(shares / shares.sum(), _MOST_PASSES * sizes / (steps * TOKENS_A_STEP))
    while True:
        counts = random.multinomial(_STEPS_A_DRAW * SPANS_A_STEP, shares / shares.sum())
        drawn = []
        for (block, _), count in zip(corpus.blocks, counts, strict=True):
            if count:
                places = random.integers(block.shape[0], size=(count, 1)) + np.arange(SPAN + 1)
                drawn.append(corpus.spill.get(block).take(places, mode="wrap"))
        for ids in np.split(random.permutation(np.concatenate(drawn)), _STEPS_A_DRAW):
            yield Spans(corpus.token_table.word.take(ids), corpus.token_table.has_capital.take(ids))


def draw_rivals(priors: Floats, random: np.random.Generator) -> Iterator[Rivals]:
    """Always the commonest words, and a sample of the rest that favours the rare a little."""
    standing = np.argsort(-priors)[: min(_STANDING_RIVALS, np.count_nonzero(priors) // 2)]
    chances = priors**0.8
    chances[standing] = 0
    chances /= chances.sum()
    cumulative = chances.cumsum()
    while True:
        # One from each equal slice, which varies less than independent draws do.
        points = (np.arange(_DRAWN_RIVALS) + random.random(_DRAWN_RIVALS)) / _DRAWN_RIVALS
        drawn = cumulative.searchsorted(points * cumulative[-1])
        weights = [priors[standing], priors[drawn] / (_DRAWN_RIVALS * chances[drawn])]
        yield Rivals(np.concatenate([standing, drawn]), np.log(np.concatenate(weights)))
