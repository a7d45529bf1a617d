"""Cursor-marked texts, typed into the real predictor with the bundled models."""

from wordahead.learned.document import Document
from wordahead.learned.lexicon import Lexicon
from wordahead.learned.memory import Memory
from wordahead.predict.models import Models
from wordahead.predict.predictor import Predictor
from wordahead.text.formats import format_for

BUNDLED = Models()


def finish(steps):
    for _ in steps:
        pass


class Writer:
    """One person's open buffers, which teach each other."""

    def __init__(self, models=BUNDLED):
        self.lexicon = Lexicon()
        self.memory = Memory(self.lexicon)
        self.predictor = Predictor(models, self.lexicon)

    def open(self, text="", language="plaintext"):
        document = Document(text, format_for(language), self.lexicon)
        document.teach(self.memory)
        finish(document.catch_up())
        return document

    def offered(self, document, offset=None, limit=5):
        offset = len(document.buffer) if offset is None else offset
        completion = self.predictor.complete(document, offset, [self.memory], limit)
        return [suggestion.word for suggestion in completion.suggestions]

    def type(self, document, text):
        """At the end, a key at a time, asking after each as an editor does."""
        for key in text:
            document.replace(len(document.buffer), len(document.buffer), key)
            self.offered(document)

    def accepted(self, marked, language="plaintext", ghost=None):
        """The text after accepting each suggestion, best first."""
        before, after = marked.split("‸")
        ask, bound = (self.predictor.ghost, ghost) if ghost else (self.predictor.complete, 5)
        completion = ask(self.open(before + after, language), len(before), [self.memory], bound)
        kept = before.removesuffix(completion.typed)
        return [kept + suggestion.word + after for suggestion in completion.suggestions]


def accepted(marked, language="plaintext", ghost=None):
    return Writer().accepted(marked, language, ghost)


def suggested(text, language="plaintext"):
    writer = Writer()
    return writer.offered(writer.open(text, language))
