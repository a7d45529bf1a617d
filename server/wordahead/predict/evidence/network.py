"""How well a word fits the last few sentences, by the model's network or its word vectors."""

import numpy as np

from wordahead.arrays import Floats, Ints, best_of
from wordahead.model.network import ContextNetwork, Expectation
from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source, log_shares
from wordahead.text.token_ids import BREAK_ID

_MOST_PROPOSED = 16
_LONGEST_PREFIX = 1  # After more letters, the n-grams propose the same common words.


class NetworkFit(Source):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._network, self._vectors = context.model.network, context.model.vectors
        self.shared = {"has network": bool(self._network or self._vectors)}
        self._expectation: Expectation | None = None
        if self._network:
            self._expectation = self._read(self._network)
        elif self._vectors:
            self._vector = self._vectors.expectation(context.recent_words.vector_rows)

    def propose(self, prefix: str) -> list[Ints]:
        if not (self._network and self._expectation) or len(prefix) > _LONGEST_PREFIX:
            return []
        vocabulary = self.context.model.vocabulary
        if prefix:
            start, stop = self._network.common.searchsorted(vocabulary.starting_with(prefix))
            ids = self._network.common[start:stop]
            scores = self._network.log_probabilities(self._expectation, ids)
        else:
            is_word = self._network.commonest >= vocabulary.first_word
            ids, scores = self._network.commonest[is_word], self._expectation.of_commonest[is_word]
        return [ids.take(best_of(scores, _MOST_PROPOSED))]

    def describe(self, candidates: Candidates) -> None:
        words, (of_each, shared) = candidates.words, candidates.features
        if self._network and self._expectation:
            priors = self._network.word_priors.take(words.model_ids)
            fit = self._network.fit(self._expectation, words.vector_rows, words.own_rows)
            shares, mass = log_shares(priors + fit.lift)
            capital_odds = fit.capital_odds
        else:
            priors, shares, mass = of_each["1-gram"], of_each["n-gram share"], shared["n-gram mass"]
            capital_odds = np.zeros(len(priors), np.float32)
            if self._vectors:  # Their scores add up to nothing, so the mass stays the n-grams'.
                priors = self._vectors.priors.take(words.model_ids)
                shares, _ = log_shares(priors + self._vectors.fit(self._vector, words.vector_rows))
        of_each["network prior"], of_each["network share"] = priors, shares
        of_each["network capital odds"], shared["network mass"] = capital_odds, mass

    def probabilities(self, model_ids: Ints) -> Floats | None:
        if not (self._network and self._expectation):
            return None
        chances: Floats = np.exp(self._network.log_probabilities(self._expectation, model_ids))
        return chances

    def _read(self, network: ContextNetwork) -> Expectation:
        context = self.context
        ids = context.earlier_ids[-3 * network.tokens_wanted :]
        # Its training text has one break between paragraphs, however many blank lines there were.
        is_break = ids == BREAK_ID
        is_break[1:] &= is_break[:-1].copy()
        is_break[0] = False
        ids = ids[~is_break][-network.tokens_wanted :]
        words = context.joint.of_writer(ids)
        return network.expect(
            words.vector_rows, words.own_rows, context.writer.has_capital.take(ids)
        )
