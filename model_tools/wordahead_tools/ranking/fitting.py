"""Fitting the ranker by a softmax over the candidates and "none of them", which calibrates it."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from wordahead.model.feed_forward import FeedForward
from wordahead.model.ranker import CAPITAL, SCORE, Ranker
from wordahead_tools.network.schedule import pace
from wordahead_tools.progress import progress
from wordahead_tools.ranking.examples import Example

_HIDDEN = (96, 48)
_EXAMPLES_A_STEP = 128
_RATE = 0.005
_DECAY = 0.02
_PASSES = 4


class Minibatch(NamedTuple):
    features: Tensor  # A row for each candidate of each example.
    example_of_row: Tensor
    right_rows: Tensor  # Those of the words that were written, where they are candidates.
    capitals: Tensor  # For each of those.

    @classmethod
    def of(cls, examples: Sequence[Example]) -> Self:
        of_each, shared, _, right, capitals = zip(*examples, strict=True)
        sizes, is_found = torch.tensor(list(map(len, of_each))), torch.tensor(right) >= 0
        example_of_row = torch.repeat_interleave(sizes)
        shared_by_row = torch.from_numpy(np.stack(shared)).index_select(0, example_of_row)
        return cls(
            torch.hstack([torch.from_numpy(np.concatenate(of_each)), shared_by_row]).float(),
            example_of_row,
            (sizes.cumsum(0) - sizes + torch.tensor(right))[is_found],
            torch.tensor(capitals).float()[is_found],
        )


def fit_ranker(examples: Sequence[Example], seed: int = 0, without: Collection[str] = ()) -> Ranker:
    """The features named in `without` get no weight, which shows what they are worth."""
    torch.manual_seed(seed)
    names = examples[0].names
    columns = [*names.of_each, *names.shared]
    sample = Minibatch.of(examples[:: len(examples) // 5000 + 1]).features
    mean, scale = sample.mean(0), 1 / sample.std(0, correction=0).clamp(min=0.3)
    scale[[columns.index(name) for name in without]] = 0
    untyped_column = columns.index("none typed")

    layers = [nn.Linear(*shape) for shape in pairwise([len(columns), *_HIDDEN, 2])]
    network = nn.Sequential(*[part for layer in layers for part in (layer, nn.ReLU())][:-1])
    nn.init.constant_(layers[-1].bias, -3)
    order = torch.cat([torch.randperm(len(examples)) for _ in range(_PASSES)])
    steps = order.split(_EXAMPLES_A_STEP)
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=_DECAY)
    with progress("fitting", len(order), " examples") as bar:
        for step, chosen in enumerate(steps):
            batch = Minibatch.of([examples[index] for index in chosen.tolist()])
            is_untyped = batch.features[batch.right_rows, untyped_column]
            _loss(network(batch.features.sub_(mean).mul_(scale)), batch, is_untyped).backward()
            optimizer.param_groups[0]["lr"] = _RATE * pace(step, len(steps))
            optimizer.step()
            optimizer.zero_grad()
            bar.update(len(chosen))

    weights = [layer.weight.detach().T.numpy().copy() for layer in layers]
    biases = [layer.bias.detach().numpy() for layer in layers]
    # The first layer takes over the scaling, so that the server need not do it.
    weights[0] *= scale.numpy()[:, None]
    biases[0] -= mean.numpy() @ weights[0]
    return Ranker(FeedForward(weights, biases), names)


def _loss(outputs: Tensor, batch: Minibatch, is_untyped: Tensor) -> Tensor:
    scores = outputs[:, SCORE].clamp(max=40)
    odds_of_none = torch.ones(int(batch.example_of_row[-1]) + 1)
    totals = odds_of_none.index_add(0, batch.example_of_row, scores.exp())
    # Case is only asked of the ranker before the first letter is typed.
    case_loss = functional.binary_cross_entropy_with_logits(
        outputs[batch.right_rows, CAPITAL], batch.capitals, is_untyped, reduction="sum"
    )
    return totals.log().sum() - scores[batch.right_rows].sum() + case_loss
