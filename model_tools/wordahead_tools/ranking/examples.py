"""What the ranker sees, and what was really written, while texts are typed into the predictor."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordahead.arrays import Floats
from wordahead.learned.document import Document
from wordahead.learned.lexicon import Lexicon
from wordahead.learned.memory import Memory
from wordahead.model.model import Model
from wordahead.predict.models import Models, empty_model
from wordahead.predict.predictor import Predictor
from wordahead.predict.spot import Spot
from wordahead.text.formats import PLAIN
from wordahead.text.tokens import fold
from wordahead_tools.evaluation.typist import WORD

_SITTING = 20_000  # In characters, like the next.
_LONGEST_DOCUMENT = 12_000
# The share of keys that are kept, by letters typed. Later letters are easy and much alike.
_KEPT = (1.0, 0.7, 0.45, 0.25)


class Example(NamedTuple):
    features: Floats  # A row for each candidate.
    right: int  # Which candidate was written, or -1.
    capital: bool  # Whether it was written with one.


@dataclass
class Sitting:
    """Documents written one after another, with an empty memory or a workspace."""

    model: Model
    documents: Sequence[str]
    workspace: Sequence[str] = ()
    learn: bool = True


class _OneModel(Models):
    def __init__(self, model: Model) -> None:
        self._model = model

    def choose(self, votes: Floats) -> Model:
        return self._model


def sittings(model: Model, sources: Mapping[str, Sequence[str]]) -> Iterator[Sitting]:
    """Each source's documents in turn, as on a fresh install."""
    for documents in sources.values():
        group: list[str] = []
        for document in documents:
            group.append(document)
            if sum(min(len(text), _LONGEST_DOCUMENT) for text in group) >= _SITTING:
                yield Sitting(model, group)
                group = []
        if group:
            yield Sitting(model, group)


def varied_sittings(
    model: Model, sources: Mapping[str, Sequence[str]], chance: random.Random
) -> Iterator[Sitting]:
    """In all the conditions that the one ranker must serve."""
    for name, documents in sources.items():
        unrelated = [text for other, texts in sources.items() if other != name for text in texts]
        for sitting in sittings(model, {name: documents}):
            related = [text for text in documents if text not in sitting.documents]
            workspaces = [[], related, unrelated, related + unrelated]
            (sitting.workspace,) = chance.choices(workspaces, (55, 32, 5, 8))
            yield sitting
            # The same words again, and fewer, so that the commonest conditions get the most care.
            again = replace(
                sitting, documents=[text[: len(text) // 3] for text in sitting.documents]
            )
            if (draw := chance.random()) < 0.2:
                yield replace(again, learn=False, workspace=())
            elif draw < 0.35:
                yield replace(again, model=empty_model(model.language))
            elif draw < 0.7 and model.vectors:
                yield replace(again, model=replace(model, vectors=None))


def examples(sitting: Sitting, chance: random.Random) -> Iterator[Example]:
    lexicon = Lexicon()
    memory, predictor = Memory(lexicon), Predictor(_OneModel(sitting.model), lexicon)
    predictor.learn = sitting.learn
    for number, text in enumerate(sitting.workspace):
        list(memory.learn(number, text.replace("\n", "\n\n"), PLAIN))
    for text in sitting.documents:
        text = text[:_LONGEST_DOCUMENT].replace("\n", "\n\n")
        document = Document("", PLAIN, lexicon)
        document.teach(memory if sitting.learn else None)
        list(memory.settle())
        for word in WORD.finditer(text):
            for cursor in range(word.start(), word.end() + 1):
                if chance.random() < _KEPT[min(cursor - word.start(), len(_KEPT) - 1)]:
                    written = len(document.buffer)
                    document.replace(written, written, text[written:cursor])
                    spot = predictor.spot(document, cursor, [memory])
                    if example := spot and _example(spot, word.group()):
                        yield example


def _example(spot: Spot, written: str) -> Example | None:
    candidates = spot.evidence.candidates(spot.prefix, spot.typed.prefix)
    if candidates is None:
        return None
    words, word = list(map(spot.evidence.link.word, candidates.codes.tolist())), fold(written)
    right = words.index(word) if word in words else -1
    return Example(
        candidates.features.T.astype(np.float16, order="C"), right, written != written.lower()
    )
