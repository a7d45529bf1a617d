"""The last stage: estimates become the quantized trie that the server reads."""

from typing import NamedTuple

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.model.ngrams import Level, context_entries, gram_entries


class Packed(NamedTuple):
    """One shard's part of a Level. It has sizes in place of starts, so that parts can be joined."""

    context_sizes: Ints
    contexts: Ints
    gram_sizes: Ints
    grams: Ints


class Links(NamedTuple):
    """A level's contexts, sorted by parent and word, or its n-grams, by context and word."""

    owner: Ints
    word: Ints
    logarithm: Floats  # Of a context's backoff weight, or of an n-gram's probability.


def pack(levels: list[tuple[Links, Links]]) -> list[Packed]:
    """Takes the contexts and the n-grams of each level. The first contexts' parent is 0."""
    packed, parents = [], 1
    for level, (contexts, grams) in enumerate(levels):
        packed.append(
            Packed(
                np.bincount(contexts.owner, minlength=parents).astype(np.uint32),
                context_entries(contexts.word, contexts.logarithm),
                np.bincount(grams.owner, minlength=len(contexts.word)).astype(np.uint32),
                gram_entries(level, grams.word, grams.logarithm),
            )
        )
        parents = len(contexts.word)
    return packed


def join(shards: list[list[Packed]]) -> list[Level]:
    levels: list[Level] = []
    for parts in zip(*shards, strict=True):
        context_sizes, contexts, gram_sizes, grams = map(np.concatenate, zip(*parts, strict=True))
        if not levels:  # All shards share the empty context.
            context_sizes = context_sizes.sum(keepdims=True)
        levels.append(Level(_starts(context_sizes), contexts, _starts(gram_sizes), grams))
    return levels


def _starts(sizes: Ints) -> Ints:
    starts = np.zeros(len(sizes) + 1, np.uint32)
    sizes.cumsum(dtype=np.uint32, out=starts[1:])
    return starts
