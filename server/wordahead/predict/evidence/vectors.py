"""How well a word fits the grammar and topic of the paragraph, by the model's word vectors."""

from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source, log_shares


class WordVectors(Source):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._vectors = context.model.vectors
        self.shared = {"has vectors": self._vectors is not None}
        if self._vectors:
            self._expectation = self._vectors.expectation(context.recent_words.vector_rows)

    def describe(self, candidates: Candidates) -> None:
        words, of_each = candidates.words, candidates.features.of_each
        if self._vectors is None:
            of_each["vector share"] = of_each["n-gram share"]
            of_each["vector prior"] = of_each["1-gram"]
            return
        of_each["vector prior"] = priors = self._vectors.priors.take(words.model_ids)
        fit = self._vectors.fit(self._expectation, words.vector_rows)
        of_each["vector share"], _ = log_shares(fit + priors)
