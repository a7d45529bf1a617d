"""The words after the cursor: how likely each candidate would make them.

The writer may be filling in one word or many, so the ranker learns how far to trust this.
"""

import numpy as np

from wordahead.arrays import Floats, Ints, best_of
from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source, log_shares
from wordahead.text.token_ids import BREAK_ID

_TOKENS_WEIGHED = 2
_POOL = 800
_MOST_PROPOSED, _MOST_PROPOSED_IN_MID_WORD = 24, 8
_OF_EACH = ("next fit", "second fit", "gap share", "gap network share")
_SHARED = ("has next", "next is word", "next has capital", "next 1-gram", "gap mass", "next now")


class FollowingWords(Source):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.shared = dict.fromkeys(_SHARED, 0.0)
        self._next: list[int] = []
        ids = context.surroundings.after[:_TOKENS_WEIGHED]
        # The end of the paragraph says nothing: that is where people write on.
        if not len(ids) or ids.item(0) == BREAK_ID:
            return
        self._next = context.joint.of_writer(ids).model_ids.tolist()
        ngrams, following = context.model.ngrams, self._next[0]
        self._priors = ngrams.unigrams.take(self._next)
        self._fits: dict[int, tuple[float, float]] = {}
        self._predecessors = ngrams.before(following)
        self.shared |= {
            "has next": True,
            "next is word": context.writer.is_word.item(ids.item(0)),
            "next has capital": context.writer.has_capital.item(ids.item(0)),
            "next 1-gram": self._priors.item(0),
            # If it fits as it is, there is less reason to think that one word is missing.
            "next now": ngrams.log_probability(context.history, following) - self._priors.item(0),
        }

    def propose(self, prefix: str) -> list[Ints]:
        """The words that fit best between their two neighbours."""
        if not self._next:
            return []
        start, stop = self.context.model.vocabulary.starting_with(prefix)
        words, leads_on = self._predecessors
        first, last = words.searchsorted([start, stop]).tolist()
        words, leads_on = words[first:last], leads_on[first:last]
        most = _MOST_PROPOSED_IN_MID_WORD if prefix else _MOST_PROPOSED
        # Thousands of words can precede "the", so a cheaper measure thins them out first.
        pool = best_of(self.context.model.ngrams.unigrams.take(words) + leads_on, _POOL)
        words, leads_on = words.take(pool), leads_on.take(pool)
        scores = self.context.distribution.log_probabilities(words) + leads_on
        return [words.take(best_of(scores, most))]

    def describe(self, candidates: Candidates) -> None:
        model_ids, (of_each, shared) = candidates.words.model_ids, candidates.features
        if not self._next:
            of_each.update(dict.fromkeys(_OF_EACH, np.zeros(len(model_ids), np.float32)))
            return
        fits: Floats = np.array(list(map(self._fit, model_ids.tolist())), np.float32).T
        of_each["next fit"], of_each["second fit"] = fits
        both = fits[0] + fits[1]
        of_each["gap share"], shared["gap mass"] = log_shares(of_each["n-gram share"] + both)
        of_each["gap network share"], _ = log_shares(of_each["network share"] + both)

    def _fit(self, word: int) -> tuple[float, float]:
        """For each following token, how much likelier `word` makes it than it is anywhere."""
        if word not in self._fits:
            ngrams, history, fits = self.context.model.ngrams, [*self.context.history, word], []
            for token, prior in zip(self._next, self._priors.tolist(), strict=True):
                fits.append(ngrams.log_probability(history, token) - prior)
                history.append(token)
            self._fits[word] = fits[0], sum(fits[1:])
        return self._fits[word]
