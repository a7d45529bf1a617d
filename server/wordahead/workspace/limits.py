"""How much we take from the files that we may learn from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """For each folder, and for the word lists together."""

    file_bytes: int = 16_000_000
    files: int = 50_000
    words: int = 10_000_000
    # Files and folders of any kind that one walk looks at.
    entries: int = 500_000
