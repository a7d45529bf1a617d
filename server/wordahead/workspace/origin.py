"""Where an open buffer lives, which decides what it teaches and what it draws on."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Origin:
    """Absolute paths are real: no part of them is a symbolic link."""

    # The file that it is, or will be, saved to. A relative path starts at the workspace folder.
    file: Path | None = None
    # The repository that it commits to, for a message that has no file.
    repository: Path | None = None
    # It has no name at all.
    untitled: bool = False
    # The same for all the cells of one notebook.
    notebook: str | None = None


UNTITLED = Origin(untitled=True)
