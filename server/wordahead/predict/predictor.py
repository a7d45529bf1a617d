"""The one predictor behind the server, the command line, evaluation and the demo page."""

from collections.abc import Callable, Sequence

from wordahead.filters.offensive import is_offensive
from wordahead.learned.document import Document
from wordahead.learned.lexicon import Lexicon
from wordahead.learned.memory import Memory
from wordahead.predict.ghost import ghost_text
from wordahead.predict.listing import list_suggestions
from wordahead.predict.models import Models
from wordahead.predict.spot import Spot, Spots
from wordahead.predict.suggestion import Completion, Suggestion

__all__ = ["Completion", "Predictor", "Suggestion"]


class Predictor:
    def __init__(self, models: Models, lexicon: Lexicon) -> None:
        self.models = models
        self.unwanted: Callable[[str, str], bool] = is_offensive  # Takes a word and a language.
        self.learn = True
        self._spots = Spots(lexicon)

    def complete(
        self, document: Document, offset: int, memories: Sequence[Memory], limit: int
    ) -> Completion:
        """The likeliest words, best first. `memories` include the one that `document` teaches."""
        spot = self.spot(document, offset, memories)
        if spot is None:
            return Completion("", [])
        return Completion("".join(spot.typed), list_suggestions(spot, self.unwanted, limit))

    def ghost(
        self, document: Document, offset: int, memories: Sequence[Memory], confidence: float
    ) -> Completion:
        """One way to go on, if its probability is at least `confidence`."""
        if document.buffer.is_before_first_word(offset):
            return Completion("", [])
        spot = self.spot(document, offset, memories)
        suggestion = spot and ghost_text(spot, self.unwanted, confidence)
        if not (spot and suggestion):
            return Completion("", [])
        return Completion("".join(spot.typed), [suggestion])

    def spot(self, document: Document, offset: int, memories: Sequence[Memory]) -> Spot | None:
        return self._spots.at(document, offset, self.models, memories, self.learn)
