"""What the model's n-grams expect after the last few words."""

import math

import numpy as np

from wordahead.arrays import Ints
from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source, log_shares
from wordahead.text.token_ids import UNKNOWN_ID

_FROM_EACH_ORDER = 20
_FROM_ALL_ORDERS_IN_MID_WORD = 72
_FEW_ENOUGH_TO_PROPOSE_ALL = 24


class ModelNgrams(Source):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        ngrams, backoffs = context.model.ngrams, context.distribution.backoffs
        self.shared = {
            "matched": min(len(backoffs), 4),
            "backoff": sum(backoffs),
            "last backoff": sum(backoffs[-1:]),
            "last word's 1-gram": ngrams.unigrams.item(context.history[-1]),
            "after unknown": context.history[-1] == UNKNOWN_ID,
            "model size": math.log(sum(ngrams.counts)),
        }

    def propose(self, prefix: str) -> list[Ints]:
        start, stop = self.context.model.vocabulary.starting_with(prefix)
        if stop - start <= _FEW_ENOUGH_TO_PROPOSE_ALL:
            return [np.arange(start, stop)]
        orders = len(self.context.distribution.backoffs) + 1
        count = _FROM_ALL_ORDERS_IN_MID_WORD // orders if prefix else _FROM_EACH_ORDER
        return self.context.distribution.likeliest(start, stop, count)

    def describe(self, candidates: Candidates) -> None:
        model_ids, (of_each, shared) = candidates.words.model_ids, candidates.features
        by_order = self.context.distribution.by_order(model_ids)
        longest = len(by_order) - 1
        of_each["1-gram"] = by_order[0]
        of_each["2-gram"] = by_order[min(1, longest)]
        of_each["3-gram"] = by_order[min(2, longest)]
        of_each["n-gram"] = by_order[longest]
        of_each["n-gram share"], shared["n-gram mass"] = log_shares(of_each["n-gram"])
        of_each["unknown"] = model_ids == UNKNOWN_ID
