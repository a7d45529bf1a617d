"""Which texts are typed to fit the ranker, and in what conditions."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal

from wordahead.model.catalog import empty_model
from wordahead.model.model import Model

LONGEST_DOCUMENT = 12_000  # In characters, like the next.
_SCENARIO = 20_000

Sources = Mapping[str, Sequence[str]]  # Each one's documents, by its name.

_load = lru_cache(maxsize=1)(Model.load)


@dataclass(frozen=True)
class Scenario:
    """Documents written one after another, with an empty memory or a workspace."""

    model_file: Path  # A loaded model is too large to send to a worker each time.
    documents: Sequence[str]
    seed: int = 0
    workspace: Sequence[str] = ()
    learn: bool = True
    model_parts: Literal["all", "n-grams", "none"] = "all"

    def model(self) -> Model:
        whole = _load(self.model_file)
        match self.model_parts:
            case "all":
                return whole
            case "n-grams":
                return replace(whole, network=None, vectors=None)
            case "none":
                return empty_model(whole.language)


def plain_scenarios(
    model_file: Path, sources: Sources, chance: random.Random
) -> Iterator[Scenario]:
    """Each source's documents in turn, as on a fresh install."""
    for documents in sources.values():
        for group in _groups(documents):
            yield Scenario(model_file, group, seed=chance.getrandbits(32))


def varied_scenarios(
    model_file: Path, sources: Sources, chance: random.Random
) -> Iterator[Scenario]:
    """In all the conditions that the one ranker must serve."""
    for name, documents in sources.items():
        unrelated = [text for other, texts in sources.items() if other != name for text in texts]
        for plain in plain_scenarios(model_file, {name: documents}, chance):
            related = [text for text in documents if text not in plain.documents]
            workspaces = [[], related, unrelated, related + unrelated]
            (workspace,) = chance.choices(workspaces, (55, 32, 5, 8))
            scenario = replace(plain, workspace=workspace)
            yield scenario
            # The same words again, and fewer, so that the commonest conditions get the most care.
            beginnings = [text[: len(text) // 3] for text in scenario.documents]
            again = replace(scenario, documents=beginnings, seed=chance.getrandbits(32))
            if (draw := chance.random()) < 0.15:
                yield replace(again, learn=False, workspace=())
            elif draw < 0.25:
                yield replace(again, model_parts="none")
            elif draw < 0.5:
                yield replace(again, model_parts="n-grams")


def _groups(documents: Sequence[str]) -> Iterator[list[str]]:
    group: list[str] = []
    for document in documents:
        group.append(document)
        if sum(min(len(text), LONGEST_DOCUMENT) for text in group) >= _SCENARIO:
            yield group
            group = []
    if group:
        yield group
