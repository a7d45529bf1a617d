"""What a user can choose. docs/settings.md says what each does."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Settings:
    model: Path | None = None
    models: tuple[Path, ...] = ()  # Each serves its own language.
    languages: tuple[str, ...] = ()
    spelling: str = ""  # "british", "american", or by the writer's text.
    max_suggestions: int = 5
    ghost_confidence: float = 0.46
    filter_offensive: bool = True
    comments: bool = False
    learn: bool = True
    learn_from: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    words: tuple[Path, ...] = ()
    roots: tuple[Path, ...] = ()  # The folders that are open in the editor.
    # A root, and the `exclude` that the editor has for that folder alone.
    root_excludes: tuple[tuple[Path, tuple[str, ...]], ...] = ()

    @property
    def choice_of_models(self) -> dict[str, Any]:
        """The settings that `Catalog.load` takes."""
        return {"model": self.model, "languages": self.languages, "models": self.models}

    def exclude_in(self, folder: Path) -> tuple[str, ...]:
        """The general entries, then the folder's own, unless those are only inherited."""
        own = dict(self.root_excludes).get(folder, ())
        return self.exclude if own == self.exclude else self.exclude + own
