"""Dividing documents among training, validation and test text."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

import orjson

from wordahead.errors import WordaheadError
from wordahead.files import replacing


@dataclass(frozen=True)
class Split:
    validation: float
    test: float
    seed: int

    @property
    def shares(self) -> dict[str, float]:
        train = 1 - self.validation - self.test
        return {"train": train, "validation": self.validation, "test": self.test}

    def part_of(self, document: str) -> str:
        """Depends on the words alone, so copies stay together and new text moves no old text."""
        words = " ".join(document.casefold().replace("’", "'").split())
        digest = blake2b(f"{self.seed} {words}".encode(), digest_size=8).digest()
        position = int.from_bytes(digest) / 2**64
        if position < self.test:
            return "test"
        return "validation" if position < self.test + self.validation else "train"


def part_path(folder: Path, part: str) -> Path:
    return folder / f"{part}.jsonl"


def write_parts(documents: Iterable[str], split: Split, folder: Path) -> Counter[str]:
    """Writes every part or none, and returns the number of documents in each."""
    counts: Counter[str] = Counter()
    with ExitStack() as stack:
        # A part with no share is written too, or an earlier split's file would overlap this one.
        files = {
            part: stack.enter_context(replacing(part_path(folder, part))) for part in split.shares
        }
        for document in documents:
            part = split.part_of(document)
            files[part].write(orjson.dumps({"text": document}, option=orjson.OPT_APPEND_NEWLINE))
            counts[part] += 1
        for part, share in split.shares.items():
            if share and not counts[part]:
                raise WordaheadError(
                    f"too few documents ({counts.total()}): none went to the {part} part; "
                    "give it a larger share, or use --by paragraph"
                )
            files[part].flush()  # A full disk must show before the first file is replaced.
    return counts
