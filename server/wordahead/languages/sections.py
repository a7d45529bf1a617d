"""The format of the word lists in data/.

    [language language]
    label: entry entry
      entry

Whatever precedes the first section is a comment. This is read before the first suggestion, and
importing tomllib or configparser takes longer than all of it.
"""

from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


def read_sections(name: str) -> Iterator[tuple[str, str, list[str]]]:
    """(language, label, entries) for each list in the file."""
    text = (DATA / name).read_text(encoding="utf-8")
    for section in text.replace("\n  ", " ").split("\n[")[1:]:
        header, *lists = section.strip().split("\n")
        for line in lists:
            label, _, entries = line.partition(": ")
            for language in header.rstrip("]").split():
                yield language, label, entries.split()
