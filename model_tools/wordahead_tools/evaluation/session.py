"""An editing session with untitled buffers, as the server would hold it, without the protocol."""

from array import array
from time import perf_counter

from wordahead.learned.lexicon import Lexicon
from wordahead.predict.models import Models
from wordahead.predict.predictor import Predictor
from wordahead.text.formats import PLAIN
from wordahead.workspace.origin import Origin
from wordahead.workspace.plan import Plan
from wordahead.workspace.sources import Sources
from wordahead_tools.evaluation.typist import LIST_SIZE


class Session:
    """Earlier documents stay open, so with `learn` they go on teaching."""

    def __init__(self, models: Models, learn: bool) -> None:
        lexicon = Lexicon()
        self.predictor = Predictor(models, lexicon)
        self.predictor.learn = learn
        self.sources = Sources(lexicon, warn=lambda _: None)  # Only files give warnings.
        self.sources.follow(Plan(learn=learn))
        self.seconds = array("d")  # From each edit to its suggestions.

    def new_document(self) -> None:
        self.document = self.sources.open("", PLAIN, Origin(untitled=True))

    def type(self, keys: str) -> None:
        if keys:
            end = len(self.document.buffer)
            self.sources.edit(self.document, end, end, keys.replace("\n", "\n\n"))

    def suggest(self, keys: str, prefix: str) -> list[str]:
        started = perf_counter()
        self.type(keys)
        memories = self.sources.memories_for(self.document)
        end = len(self.document.buffer)
        completion = self.predictor.complete(self.document, end, memories, LIST_SIZE)
        self.seconds.append(perf_counter() - started)
        while self.sources.step():  # A person leaves ample time between keys.
            pass
        return [_left_by(each.word, completion.typed, prefix) for each in completion.suggestions]


def _left_by(suggestion: str, replaced: str, prefix: str) -> str:
    """What stands where `prefix` began, once `suggestion` has taken the place of `replaced`."""
    earlier = len(replaced) - len(prefix)
    if earlier <= 0:
        return prefix[:-earlier] + suggestion
    return suggestion[earlier:] if suggestion.startswith(replaced[:earlier]) else ""
