"""A language model, as one file holds it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from wordahead.arrays import Array
from wordahead.model import container
from wordahead.model.network import ContextNetwork
from wordahead.model.ngrams import Ngrams
from wordahead.model.vectors import Vectors
from wordahead.model.vocabulary import Vocabulary


@dataclass(eq=False)
class Model:
    language: str
    vocabulary: Vocabulary
    ngrams: Ngrams
    network: ContextNetwork | None = None
    vectors: Vectors | None = None
    training: dict[str, Any] = field(default_factory=dict)  # Settings and sizes, for people.
    licence: str = ""

    def save(self, path: Path) -> None:
        header = {
            "language": self.language,
            "order": self.ngrams.order,
            "training": self.training,
            "licence": self.licence,
        }
        arrays = self.vocabulary.to_arrays() | self.ngrams.to_arrays()
        if part := self.network or self.vectors:
            arrays |= part.to_arrays()
        container.write(path, "model", header, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        return container.read(path, "model", cls._from_parts)

    @classmethod
    def _from_parts(cls, header: container.Header, arrays: dict[str, Array]) -> Self:
        vocabulary = Vocabulary.from_arrays(arrays)
        return cls(
            str(header["language"]),
            vocabulary,
            Ngrams.from_arrays(arrays, header["order"], len(vocabulary)),
            ContextNetwork.from_arrays(arrays, len(vocabulary))
            if "network.rows" in arrays
            else None,
            Vectors.from_arrays(arrays, len(vocabulary)) if "vector_rows" in arrays else None,
            dict(header["training"]),
            str(header["licence"]),
        )
