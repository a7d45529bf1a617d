"""The word after a slash. "input/output" is prose, and "src/main" is a path that we leave alone.

Only the words tell the two apart: in prose, they would as well be joined by "and" or "or".
"""

import math
from dataclasses import replace

import numpy as np

from wordahead.languages.registry import language_of
from wordahead.predict.context import Context
from wordahead.predict.query import Query
from wordahead.text.tokens import fold

_FROM_EACH_ORDER = 3
# As logarithms: a partner's least probability, and how much of it must be due to the first word.
_LEAST_PROBABILITY, _LEAST_LIFT = math.log(0.05), math.log(20)


def after_slash(query: Query) -> Query | None:
    """The query for the usual partners of the word before the slash, once one is begun."""
    context = query.evidence.context
    conjunctions = language_of(context.model.language).tokens.conjunctions.split()
    for conjunction in conjunctions if query.prefix else ():
        if partners := _partners(context, conjunction, fold(query.prefix)):
            return replace(query, evidence=query.evidence.after(conjunction), only=partners)
    return None


def _partners(context: Context, conjunction: str, prefix: str) -> frozenset[str]:
    vocabulary = context.model.vocabulary
    distribution = context.model.ngrams.after([context.history[-1], vocabulary.id_of(conjunction)])
    words = np.concatenate(
        distribution.likeliest(*vocabulary.starting_with(prefix), _FROM_EACH_ORDER)
    )
    by_order = distribution.by_order(words)
    after_both, after_conjunction = by_order[-1], by_order[:2][-1]
    is_partner = after_both > np.maximum(after_conjunction + _LEAST_LIFT, _LEAST_PROBABILITY)
    return frozenset(vocabulary.tokens[word] for word in words[is_partner].tolist())
