"""Cursor-marked texts, typed into the real engine with the bundled models."""

from collections import Counter
from functools import cache

from wordahead.engine import Engine
from wordahead.model.catalog import Catalog
from wordahead.predict.trigger import Trigger
from wordahead.settings import Settings
from wordahead.text.formats import format_for

bundled = cache(Catalog.load)


def finish(steps):
    for _ in steps:
        pass


def learned(memory):
    """All counts, in a form that does not depend on when they were merged."""
    finish(memory.settle())
    memory.apply_small_changes()
    phrases, counts = memory.phrases, Counter()
    for table in (*phrases._shards, phrases._recent):
        counts.update(dict(zip(table.keys.tolist(), table.values.tolist(), strict=True)))
    tallies = memory.tallies
    by_token = {n: tallies[n].tolist() for n in tallies.any(axis=1).nonzero()[0].tolist()}
    return {key: count for key, count in counts.items() if count}, by_token, memory.words


class Writer:
    """One person's untitled buffers, which teach each other."""

    def __init__(self, **settings):
        self.engine = Engine(Settings(**settings), lambda s: bundled(**s.choice_of_models))

    def open(self, text="", language="plaintext"):
        document = self.engine.open(text, format_for(language))
        self.engine.catch_up()
        return document

    def offered(self, document, offset=None, limit=5, trigger=Trigger.EXPLICIT):
        offset = len(document.buffer) if offset is None else offset
        completion = self.engine.complete(document, offset, trigger, limit)
        return [suggestion.word for suggestion in completion.suggestions]

    def type(self, document, text):
        """At the end, a key at a time, asking after each as an editor does."""
        for key in text:
            self.engine.edit(document, len(document.buffer), len(document.buffer), key)
            self.offered(document)

    def accepted(self, marked, language="plaintext", ghost=False):
        """The text after accepting each suggestion, best first."""
        before, after = marked.split("‸")
        ask = self.engine.ghost if ghost else self.engine.complete
        completion = ask(self.open(before + after, language), len(before))
        kept = before.removesuffix(completion.typed)
        return [kept + suggestion.word + after for suggestion in completion.suggestions]


def accepted(marked, language="plaintext", ghost=False, **settings):
    return Writer(**settings).accepted(marked, language, ghost)


def suggested(text, language="plaintext", **settings):
    writer = Writer(**settings)
    return writer.offered(writer.open(text, language))
