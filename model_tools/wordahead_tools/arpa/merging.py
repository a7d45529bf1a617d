"""Carrying a backoff model over to our tokens, where "The", "the" and "the," are one word.

Any backoff model can be written p(w | c) = excess(c, w) + backoff(c) * p(w | shorter c), with an
excess of 0 for n-grams that it does not list. Words that merge add their excesses. Contexts that
merge average their excesses and backoffs, weighted by how likely each context is. So sums of 1
stay sums of 1, and where nothing merges nothing changes.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wordahead.arrays import Array, Flags, Floats, Ints, run_starts
from wordahead.text.token_ids import BREAK_ID
from wordahead_tools.arpa.spellings import Spellings
from wordahead_tools.arpa.tables import Links, Table, backed_off, link

_LEAST_PROBABILITY = 1e-12


@dataclass
class _Shares:
    """What each n-gram of one order brings to the n-gram that it merges into."""

    rows: Ints
    weight: Floats  # the probability of its context
    probability: Floats
    excess: Floats
    backoff: Floats  # of its context
    leads: Flags  # It is the one n-gram that stands for its context.

    def columns(self) -> list[Array]:
        return list(vars(self).values())

    def where(self, kept: Flags) -> Self:
        return type(self)(*(column[kept] for column in self.columns()))


def joint_probabilities(tables: list[Table], linked: list[Links]) -> list[Floats]:
    """For each order, the probability of each whole n-gram."""
    joint: list[Floats] = [np.ones(1)]
    for table, links in zip(tables, linked, strict=True):
        chained = joint[-1][links.prefix] * np.exp(table.log_probabilities, dtype=np.float64)
        joint.append(np.maximum(chained, 1e-200))
    return joint[1:]


def merge(
    tables: list[Table], linked: list[Links], spellings: Spellings, sentence_ends: list[int]
) -> tuple[list[Table], list[Links]]:
    """Takes and returns complete tables. After `sentence_ends` comes what follows <s>."""
    joint = joint_probabilities(tables[:-1], linked[:-1])
    shares = [
        _restarted(_shares(lower, table, links, weights, spellings), sentence_ends)
        for lower, table, links, weights in zip(tables, tables[1:], linked[1:], joint, strict=False)
    ]
    words: Ints = np.arange(len(spellings.tokens), dtype=np.int32)[:, None]
    merged_links = link([words, *(share.rows for share in shares)])

    unigrams = np.where(spellings.is_start, 0, np.exp(tables[0].log_probabilities))
    merged = [_table(words, np.bincount(spellings.first, unigrams, len(words)))]
    for links in merged_links[1:]:
        merged.append(_averaged(shares.pop(0), links, merged[-1]))
    return merged, merged_links


def _shares(
    lower: Table, table: Table, links: Links, weights: Floats, spellings: Spellings
) -> _Shares:
    """Leaves out the contexts that our tokens cannot spell, and those that span two lines."""
    furthest, inner, word = table.rows[:, 0], table.rows[:, 1:-1], table.rows[:, -1]
    fits_inside = spellings.is_single & (spellings.first != BREAK_ID)
    kept = ~spellings.is_end[furthest] & fits_inside[inner].all(axis=1) & ~spellings.is_start[word]
    context = links.prefix[kept]
    probability = np.exp(table.log_probabilities[kept])
    return _Shares(
        np.column_stack([spellings.last[table.rows[kept, :-1]], spellings.first[word[kept]]]),
        weights[context],
        probability,
        probability - np.exp(backed_off(lower, links)[kept]),
        np.exp(lower.log_backoffs[context]),
        run_starts(context),
    )


def _restarted(shares: _Shares, sentence_ends: list[int]) -> _Shares:
    if not sentence_ends:
        return shares
    parts = [shares.where(np.isin(shares.rows[:, :-1], sentence_ends).sum(axis=1) == 0)]
    opens_line = parts[0].rows[:, 0] == BREAK_ID
    for mark in sentence_ends:
        parts.append(parts[0].where(opens_line))
        parts[-1].rows[:, 0] = mark
    return _Shares(*map(np.concatenate, zip(*(part.columns() for part in parts), strict=True)))


def _averaged(shares: _Shares, links: Links, lower: Table) -> Table:
    """The merged table of one order. Also sets the backoffs of the order below."""
    context = links.prefix[links.given]
    totals = np.bincount(context, shares.weight * shares.leads, len(lower.rows))
    part = shares.weight / totals[context]
    backoffs = np.bincount(context, part * shares.backoff * shares.leads, len(lower.rows))
    lower.log_backoffs = np.log(np.where(totals > 0, backoffs, 1)).astype(np.float32)

    excess = np.bincount(links.given, part * shares.excess, len(links.rows))
    # With Katz or stupid backoff an excess can be negative, but what was listed is a lower bound.
    listed = np.bincount(links.given, part * shares.probability, len(links.rows))
    mixed = excess + np.exp(backed_off(lower, links))
    return _table(links.rows, np.where(excess < 0, np.maximum(mixed, listed), mixed))


def _table(rows: Ints, probabilities: Array) -> Table:
    logarithms = np.log(probabilities.clip(_LEAST_PROBABILITY, 1)).astype(np.float32)
    return Table(rows, logarithms, np.zeros_like(logarithms))
