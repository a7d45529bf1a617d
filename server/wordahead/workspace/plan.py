"""What the user lets us learn from, and how much of it we take."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Plan:
    learn: bool = True
    roots: tuple[Path, ...] = ()
    # Folders that every buffer consults.
    shared: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    word_lists: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Limits:
    """For each folder, and for the word lists together."""

    file_bytes: int = 16_000_000
    files: int = 50_000
    words: int = 10_000_000
    # Files and folders of any kind that one walk looks at.
    entries: int = 500_000
