"""How well a word fits the last few sentences, by the model's network or its word vectors."""

import numpy as np

from wordahead.arrays import Floats, Ints, best_of
from wordahead.model.network import ContextNetwork, Expectation
from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source, log_shares
from wordahead.text.token_ids import BREAK_ID, UNKNOWN_ID

_MOST_PROPOSED = 16
# The log prior of a word that the model lacks: about that of the rarest that it has.
_UNKNOWN_PRIOR = -17.0


class NetworkFit(Source):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._network, self._vectors = context.model.network, context.model.vectors
        self.shared = {"has network": bool(self._network or self._vectors), "capital odds": 0}
        self._expectation: Expectation | None = None
        if self._network:
            self._expectation = self._read(self._network)
            self.shared["capital odds"] = self._expectation.capital_odds
        elif self._vectors:
            self._vector = self._vectors.expectation(context.recent_words.vector_rows)

    def propose(self, prefix: str) -> list[Ints]:
        if not (self._network and self._expectation):
            return []
        ids = self._network.commonest
        start, stop = ids.searchsorted(self.context.model.vocabulary.starting_with(prefix)).tolist()
        best = best_of(self._expectation.of_commonest[start:stop], _MOST_PROPOSED)
        return [ids[start:stop].take(best)]

    def describe(self, candidates: Candidates) -> None:
        words, (of_each, shared) = candidates.words, candidates.features
        priors: Floats = of_each["1-gram"]
        scores, mass = of_each["n-gram"], shared["n-gram mass"]
        if self._network and self._expectation:
            priors = self._network.priors.take(words.model_ids).astype(np.float32)
            priors[words.model_ids == UNKNOWN_ID] = _UNKNOWN_PRIOR
            scores = priors + self._network.fit(
                self._expectation, words.vector_rows, words.own_rows
            )
        elif self._vectors:
            priors = self._vectors.priors.take(words.model_ids)
            scores = priors + self._vectors.fit(self._vector, words.vector_rows)
        of_each["network prior"] = priors
        of_each["network share"], own_mass = log_shares(scores)
        # The scores of word vectors do not add up to anything.
        shared["network mass"] = own_mass if self._network else mass

    def probabilities(self, model_ids: Ints) -> Floats | None:
        if not (self._network and self._expectation):
            return None
        fit = self._network.fit(self._expectation, *self._network.rows.take(model_ids, 0).T)
        probabilities: Floats = np.exp(fit + self._network.priors.take(model_ids))
        return probabilities

    def _read(self, network: ContextNetwork) -> Expectation:
        context = self.context
        ids = context.surroundings.before if context.settings.learn else context.paragraph_ids
        ids = ids[-3 * network.tokens_wanted :]
        # Its training text has one break between paragraphs, however many blank lines there were.
        is_break = ids == BREAK_ID
        is_break[1:] &= is_break[:-1].copy()
        is_break[0] = False
        ids = ids[~is_break][-network.tokens_wanted :]
        words = context.joint.of_writer(ids)
        return network.expect(
            words.vector_rows, words.own_rows, context.writer.has_capital.take(ids)
        )
