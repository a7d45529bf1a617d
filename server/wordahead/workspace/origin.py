"""Where an open buffer lives, which decides what it teaches and what it consults."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Origin:
    """Paths are real: no part of them is a symbolic link."""

    file: Path | None = None
    # A folder that the buffer belongs with: its file's, or the repository that it commits to.
    near: Path | None = None
    untitled: bool = False


UNTITLED = Origin(untitled=True)
