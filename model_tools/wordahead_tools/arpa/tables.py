"""A backoff model as plain tables, one for each order, with a row of word ids for each n-gram."""

from dataclasses import dataclass, field

import numpy as np

from wordahead.arrays import Floats, Ints, run_starts

START, END = "<s>", "</s>"


@dataclass
class Table:
    """Logarithms are natural. A row may be listed for its backoff alone, with NaN beside it."""

    rows: Ints
    log_probabilities: Floats
    log_backoffs: Floats


@dataclass
class Arpa:
    words: list[str]
    tables: list[Table]
    notes: dict[str, str] = field(default_factory=dict)  # from `# name: value` lines at the top


@dataclass
class Links:
    """The distinct n-grams of one order, sorted, and where their parts stand in the order below."""

    rows: Ints
    given: Ints  # where each of the rows that were passed to `link` stands
    prefix: Ints
    suffix: Ints


def link(rows_by_order: list[Ints]) -> list[Links]:
    """Pruning may leave out an n-gram's prefix or suffix; here they are added."""
    linked: list[Links] = []
    for given in reversed(rows_by_order):
        parts = [linked[0].rows[:, :-1], linked[0].rows[:, 1:]] if linked else []
        rows, places = _distinct(np.concatenate([given, *parts]))
        if linked:
            linked[0].prefix, linked[0].suffix = np.split(places[len(given) :], 2)
        root = np.zeros(len(rows), np.int32)
        linked.insert(0, Links(rows, places[: len(given)], root, root))
    return linked


def complete(tables: list[Table]) -> tuple[list[Table], list[Links]]:
    """The same model with every prefix and suffix listed. All words must have a probability."""
    linked = link([table.rows for table in tables])
    completed: list[Table] = []
    for table, links in zip(tables, linked, strict=True):
        log_backoffs = np.zeros(len(links.rows), np.float32)
        np.add.at(log_backoffs, links.given, table.log_backoffs)
        if completed:
            log_probabilities = np.minimum(backed_off(completed[-1], links), 0)
        else:
            log_probabilities = np.zeros_like(log_backoffs)
        listed = ~np.isnan(table.log_probabilities)
        log_probabilities[links.given[listed]] = table.log_probabilities[listed]
        completed.append(Table(links.rows, log_probabilities, log_backoffs))
    return completed, linked


def backed_off(lower: Table, links: Links) -> Floats:
    """The log probability that each n-gram would have if it were not listed."""
    return lower.log_backoffs[links.prefix] + lower.log_probabilities[links.suffix]


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """As `np.unique(rows, axis=0, return_inverse=True)`, which compares far more slowly."""
    bits = int(rows.max(initial=0)).bit_length()
    keys: Ints = np.zeros(len(rows), np.int64)
    for column in rows.T:
        if int(keys.max(initial=0)).bit_length() + bits > 63:
            keys = _ranks(keys)[1].astype(np.int64)
        keys <<= bits
        keys |= column
    firsts, ranks = _ranks(keys)
    return rows[firsts], ranks


def _ranks(keys: Ints) -> tuple[Ints, Ints]:
    order = keys.argsort()
    starts = run_starts(keys[order])
    ranks = np.empty(len(keys), np.int32)
    ranks[order] = starts.cumsum(dtype=np.int32) - 1
    return order[starts], ranks
