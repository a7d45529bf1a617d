"""A small transformer in numpy, which reads a text token by token.

wordahead_tools/network/layers.py computes the same in PyTorch, for training. Each layer looks back
a fixed distance, so reading on from an earlier state gives what reading afresh gives.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Floats
from wordahead.model.quantized import Quantized

WINDOW = 32  # How many tokens one attends to, itself included.
SLOPES = (0.5, 0.15, 0.05, 0.01)  # Each head's penalty for a token of distance.
EPSILON = 1e-6

# Attention reaches WINDOW - 1 tokens back, and each of a layer's two inputs one more.
_REACH_OF_A_LAYER = WINDOW + 1
_HEADS = len(SLOPES)


class LayerState(NamedTuple):
    """What a layer needs to know of the tokens that it has read."""

    keys_and_values: Floats  # For each of the last tokens.
    last_attention_input: Floats
    last_block_input: Floats


@dataclass
class Layer:
    previous_shares: Floats  # How much of the previous token's input is added to each of the two.
    attention_in: Quantized
    attention_out: Quantized
    expand: Quantized
    contract: Quantized

    def initial_state(self) -> LayerState:
        width = self.previous_shares.shape[1]
        nothing = np.zeros((1, width), np.float32)
        return LayerState(np.zeros((0, 2 * width), np.float32), nothing, nothing)

    def read(self, inputs: Floats, state: LayerState, wanted: int) -> tuple[Floats, LayerState]:
        """The outputs for the last `wanted` inputs, and the state after them."""
        width, normal = inputs.shape[1], _normalised(inputs)
        mixed = _with_previous(normal, state.last_attention_input, self.previous_shares[0])
        projected = self.attention_in.apply(mixed)
        keys_and_values = np.concatenate([state.keys_and_values, projected[:, width:]])
        needed = slice(-wanted - 1, None)  # One more, as the first one's previous token.
        attended = _attend(projected[needed, :width], keys_and_values)
        middle = inputs[needed] + self.attention_out.apply(attended)

        block_input = _normalised(middle)
        mixed = _with_previous(block_input, state.last_block_input, self.previous_shares[1])
        hidden = np.maximum(self.expand.apply(mixed[-wanted:]), 0)
        active = np.flatnonzero(hidden.any(axis=0))  # For a token or two, they are few.
        hidden = np.square(hidden.take(active, 1))
        outputs = middle[-wanted:] + self.contract.rows(active).apply(hidden)
        return outputs, LayerState(keys_and_values[1 - WINDOW :], normal[-1:], block_input[-1:])


class State(NamedTuple):
    layers: list[LayerState]
    output: Floats  # For the last token read.


@dataclass
class Transformer:
    entry: Quantized
    layers: list[Layer]
    exit: Quantized

    @property
    def reach(self) -> int:
        """How many of the last tokens have any effect."""
        return 1 + _REACH_OF_A_LAYER * len(self.layers)

    def read(self, embeddings: Floats, earlier: State | None = None) -> State:
        before = earlier.layers if earlier else [layer.initial_state() for layer in self.layers]
        hidden, after, wanted = self.entry.apply(embeddings), [], self.reach
        for layer, state in zip(self.layers, before, strict=True):
            wanted -= _REACH_OF_A_LAYER
            hidden, state = layer.read(hidden, state, wanted)
            after.append(state)
        return State(after, self.exit.apply(_normalised(hidden))[-1])


def _normalised(rows: Floats) -> Floats:
    normal: Floats = rows / np.sqrt(np.vecdot(rows, rows) / rows.shape[1] + EPSILON)[:, None]
    return normal


def _with_previous(rows: Floats, before_first: Floats, share: Floats) -> Floats:
    previous = before_first if len(rows) == 1 else np.concatenate([before_first, rows[:-1]])
    mixed: Floats = rows + share * previous
    return mixed


def _attend(queries: Floats, keys_and_values: Floats) -> Floats:
    """The queries are those of the last tokens."""
    count, size = len(queries), len(keys_and_values)
    keys, values = keys_and_values.reshape(size, 2, _HEADS, -1).transpose(1, 2, 0, 3)
    scores = queries.reshape(count, _HEADS, -1).transpose(1, 0, 2) @ keys.mT
    scores *= keys.shape[2] ** -0.5
    scores += _distance_penalties(count, size)
    scores -= np.maximum.reduce(scores, axis=2, keepdims=True)
    np.exp(scores, out=scores)
    scores /= np.add.reduce(scores, axis=2, keepdims=True)
    attended: Floats = (scores @ values).transpose(1, 0, 2).reshape(count, -1)
    return attended


@lru_cache(maxsize=8)
def _distance_penalties(queries: int, keys: int) -> Floats:
    distance = np.arange(keys - queries, keys)[:, None] - np.arange(keys)
    penalties: Floats = np.multiply.outer(SLOPES, -distance, dtype=np.float32)
    penalties[:, (distance < 0) | (distance >= WINDOW)] = -np.inf
    return penalties
