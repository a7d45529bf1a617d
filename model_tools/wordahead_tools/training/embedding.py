"""An optional stage: fitting word vectors by predicting each token, with a sampled softmax."""

import numpy as np

from wordahead.arrays import Floats, Ints, run_starts
from wordahead.model.feed_forward import FeedForward
from wordahead.model.vectors import BLENDS, ENDINGS, REACH, Vectors, ending_row
from wordahead.model.vocabulary import Vocabulary
from wordahead.text.token_ids import BREAK_ID
from wordahead_tools.progress import progress
from wordahead_tools.training.collecting import Corpus
from wordahead_tools.training.descent import Adam, new_network, schedule

_SPAN = 64  # Tokens in a row, which share their look-ups.
_SPANS = 32
_STEPS_A_POOL = 1000
_RIVALS = 640
_NETWORK_RATE = 0.002
_VECTOR_RATE = 0.03


def fit_vectors(
    corpus: Corpus,
    ids: Ints,
    vocabulary: Vocabulary,
    masses: Floats,
    tokens: int,
    size: int,
    seed: int,
) -> Vectors:
    """Fits on `tokens` tokens, drawn by their sources' weights. It takes about `size` bytes."""
    random = np.random.default_rng(seed)
    width, hidden = (96, (384, 256)) if size > 4_000_000 else (48, (224,))
    network = new_network([len(BLENDS) * width, *hidden, width], random)
    network_bytes = sum(weights.nbytes for weights in network.weights)
    own_rows = (size - network_bytes - 6 * len(vocabulary)) // (2 * width + 8) - ENDINGS
    rows = _assign_rows(vocabulary, masses, int(np.clip(own_rows, 100, 60_000)))
    frequencies = np.bincount(rows, masses, ENDINGS) + 0.1
    fitter = _Fitter(network, frequencies / frequencies.sum(), random)

    steps, row_of_spelling = max(1, tokens // (_SPANS * _SPAN)), rows.take(ids)
    with progress("fitting vectors", steps * _SPANS * _SPAN, " tokens") as bar:
        for first in range(0, steps, _STEPS_A_POOL):
            count = min(_STEPS_A_POOL, steps - first)
            pool = row_of_spelling.take(_draw_spans(corpus, count * _SPANS, random))
            for step, spans in enumerate(np.split(pool, count), first):
                loss = fitter.step(spans, rows[BREAK_ID], schedule(step, steps))
                bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
                bar.update(_SPANS * _SPAN)

    (inputs, input_scales), (outputs, output_scales) = map(_to_bytes, fitter.tables)
    priors = np.log((masses + 0.5) / masses.sum()).astype(np.float32)
    return Vectors(rows, priors, inputs, outputs, np.array([input_scales, output_scales]), network)


def _assign_rows(vocabulary: Vocabulary, masses: Floats, own_rows: int) -> Ints:
    rows = np.array(list(map(ending_row, vocabulary.tokens)), np.uint16)
    priority = np.where(np.arange(len(rows)) == BREAK_ID, np.inf, masses)
    commonest = np.argsort(-priority, kind="stable")[:own_rows]
    rows[commonest] = ENDINGS + np.arange(len(commonest))
    return rows


def _draw_spans(corpus: Corpus, count: int, random: np.random.Generator) -> Ints:
    """Runs of one token more than a span, from random places, in random order."""
    shares = np.array([block.shape[0] * weight for block, weight in corpus.blocks])
    spans = []
    for (block, _), drawn in zip(
        corpus.blocks, random.multinomial(count, shares / shares.sum()), strict=True
    ):
        if drawn:
            starts = random.integers(block.shape[0], size=(drawn, 1))
            spans.append(corpus.spill.get(block).take(starts + np.arange(_SPAN + 1), mode="wrap"))
    return random.permutation(np.concatenate(spans))


def _to_bytes(table: "_Table") -> tuple[Ints, Floats]:
    scales = np.abs(table.values).max(axis=1) / 127 + np.float32(1e-12)
    return np.rint(table.values / scales[:, None]).astype(np.int8), scales


class _Table:
    """Vectors of which each step touches few. Each has its own step size, as in RMSProp."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self._squares = np.zeros(len(values), np.float32)
        self._updates = np.zeros(len(values), np.float32)

    def step(self, rows: Ints, gradients: Floats, rate: float) -> None:
        order = rows.argsort()
        (firsts,) = run_starts(rows.take(order)).nonzero()
        rows, summed = (
            rows.take(order.take(firsts)),
            np.add.reduceat(gradients.take(order, 0), firsts),
        )
        updates = self._updates[rows] = self._updates[rows] + 1
        square = np.einsum("ij,ij->i", summed, summed) / summed.shape[1]
        self._squares[rows] += (square - self._squares[rows]) / np.minimum(updates, 500)
        # A common word gets many steps, so each can be smaller.
        sizes = rate * (1 + updates / 300) ** -0.3 / np.sqrt(self._squares[rows] + 1e-12)
        self.values[rows] -= sizes[:, None] * summed


class _Fitter:
    def __init__(
        self, network: FeedForward, frequencies: Floats, random: np.random.Generator
    ) -> None:
        shape = len(frequencies), network.biases[-1].size
        self.tables = (
            _Table(0.3 * random.standard_normal(shape, np.float32)),
            _Table(np.zeros(shape, np.float32)),
        )
        self._network, self._adam, self._random = network, Adam(network, decay=0.02), random
        # Each row is a rival with its own chance, for which its score makes up (Jean et al., 2015).
        self._chances = np.minimum(1, _RIVALS * frequencies**0.7 / (frequencies**0.7).sum())
        self._priors = np.log(frequencies).astype(np.float32)
        self._rival_priors = np.log(frequencies / self._chances).astype(np.float32)
        distance = np.arange(_SPAN)[:, None] - np.arange(_SPAN)
        in_reach = (distance >= 0) & (distance < REACH)
        self._blends = (BLENDS[:, distance.clip(0, REACH - 1)] * in_reach).transpose(1, 0, 2).copy()

    def step(self, spans: Ints, break_row: int, pace: float) -> float:
        inputs, outputs = self.tables
        seen, targets = spans[:, :-1], spans[:, 1:].ravel()
        paragraphs = (seen == break_row).cumsum(axis=1)
        together = (paragraphs[:, :, None] == paragraphs[:, None, :]).astype(np.float32)
        blends = (self._blends * together[:, :, None, :]).reshape(len(spans), -1, _SPAN)
        blended = (blends @ inputs.values.take(seen, 0)).reshape(len(targets), -1)
        activations = self._network.activations(blended)
        expected = activations[-1]

        (rivals,) = (self._random.random(len(self._chances)) < self._chances).nonzero()
        rival_vectors, target_vectors = (
            outputs.values.take(rivals, 0),
            outputs.values.take(targets, 0),
        )
        odds = expected @ rival_vectors.T
        odds += self._rival_priors.take(rivals)
        odds -= (np.einsum("ij,ij->i", expected, target_vectors) + self._priors.take(targets))[
            :, None
        ]
        np.exp(odds.clip(-40, 40, out=odds), out=odds)
        places = rivals.searchsorted(targets).clip(max=len(rivals) - 1)
        (own_rivals,) = (rivals.take(places) == targets).nonzero()
        odds[own_rivals, places.take(own_rivals)] = 0
        totals = (1 + odds @ np.ones(len(rivals), np.float32))[:, None]

        missed = 1 / totals - 1
        gradient = odds @ rival_vectors / totals + missed * target_vectors
        of_outputs = np.concatenate([odds.T @ (expected / totals), missed * expected])
        outputs.step(np.concatenate([rivals, targets]), of_outputs, _VECTOR_RATE * pace)
        gradient = self._adam.step(activations, gradient, _NETWORK_RATE * pace)
        gradient = (gradient @ self._network.weights[0].T).reshape(len(spans), blends.shape[1], -1)
        of_inputs = (blends.transpose(0, 2, 1) @ gradient).reshape(len(targets), -1)
        inputs.step(seen.ravel(), of_inputs, 2 * _VECTOR_RATE * pace)
        return float(np.log(totals).mean())
