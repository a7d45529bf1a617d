"""The place where a word is being typed, and what we keep about it from key to key."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from cachetools import FIFOCache

from wordahead.arrays import Floats
from wordahead.languages.detection import votes
from wordahead.learned.document import BEHIND, Document, Surroundings
from wordahead.learned.lexicon import Lexicon
from wordahead.learned.memory import Memory
from wordahead.model.model import Model
from wordahead.predict.evidence import Evidence
from wordahead.predict.link import Link
from wordahead.predict.models import BUNDLED, Models, language_votes
from wordahead.predict.ranker import Ranking
from wordahead.predict.spelling import spelled
from wordahead.text.tokens import fold
from wordahead.text.typed import Typed, typed_at

Unwanted = Callable[[str, str], bool]


@dataclass
class Context:
    """All that a suggestion depends on, apart from the typed letters."""

    around: Surroundings
    models: Models
    memories: Sequence[Memory]
    learn: bool
    link: Callable[[Model], Link]
    votes: Floats
    _evidence: dict[Model, Evidence] = field(default_factory=dict)
    _next: dict[str, "Context"] = field(default_factory=dict)

    def evidence(self, prefix: str) -> Evidence:
        language_votes = self.votes
        if not prefix.isascii():  # A first word's letters may be all that tells the language.
            language_votes = language_votes.copy()
            for language, weight in votes(prefix):
                language_votes[language] += weight
        model = self.models.choose(language_votes)
        if model not in self._evidence:
            self._evidence[model] = Evidence(
                self.link(model), self.around, self.memories, self.learn
            )
        return self._evidence[model]

    def after(self, word: str, lexicon: Lexicon) -> "Context":
        """The context once `word` has been written."""
        if word not in self._next:
            before = np.concatenate([self.around.before, lexicon.encode(word)])[-BEHIND:]
            around = Surroundings(before, self.around.after)
            following = Context(
                around, self.models, self.memories, self.learn, self.link, self.votes
            )
            self._next = {word: following}
        return self._next[word]


class Choice(NamedTuple):
    candidate: int
    word: str  # Spelled for this place, without the typed head.
    probability: float


class Spot:
    def __init__(self, context: Context, typed: Typed, following: str) -> None:
        self.context, self.typed = context, typed
        self.following = following  # The rest of the passage.
        self.prefix = fold(typed.prefix)
        self.evidence = context.evidence(self.prefix)

    def rank(self) -> Ranking | None:
        candidates = self.evidence.candidates(self.prefix, self.typed.prefix)
        return candidates and self.context.models.ranker.rank(candidates)

    def choices(self, ranking: Ranking, unwanted: Unwanted) -> Iterator[Choice]:
        """Best first. The typed word itself may be among them."""
        link, head = self.evidence.link, fold(self.typed.head)
        candidates, language = ranking.candidates, link.model.language
        for index in ranking.best_first:
            word = link.word(candidates.codes.item(index))
            if not (unwanted(word, language) or (head and unwanted(head + word, language))):
                capital = ranking.capital_odds.item(index) > 0
                word = spelled(self.evidence, candidates, index, self.typed.prefix, capital)
                yield Choice(index, word, ranking.probabilities.item(index))


class Spots:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._links: FIFOCache[Model, Link] = FIFOCache(2 * len(BUNDLED))
        self._contexts: FIFOCache[Hashable, Context | None] = FIFOCache(2)
        self._models: Models | None = None

    def at(
        self,
        document: Document,
        offset: int,
        models: Models,
        memories: Sequence[Memory],
        learn: bool,
    ) -> Spot | None:
        """None where we cannot help: in mid-word, or outside prose."""
        index, cursor = document.buffer.locate(offset)
        passage = document.buffer.passages[index]
        if (typed := typed_at(passage, cursor)) is None:
            return None
        if models is not self._models:
            self._models = models
            self._links.clear()
        for memory in memories:
            memory.collect(except_from=document)
        before, after = passage[: cursor - len(typed.prefix)], passage[cursor:]

        def key() -> Hashable:
            versions = [(memory, memory.version) for memory in memories]
            return (document.revision, index, before, after, models, learn, *versions)

        try:
            context = self._contexts[key()]
        except KeyError:
            context = None
            if around := document.around(index, before, after):
                language = language_votes(around, self._lexicon)
                context = Context(around, models, tuple(memories), learn, self._link, language)
            # Looking at a passage anew changes the versions, so the key is made again.
            self._contexts[key()] = context
        return Spot(context, typed, after) if context else None

    def _link(self, model: Model) -> Link:
        if model not in self._links:
            self._links[model] = Link(model, self._lexicon)
        return self._links[model]
