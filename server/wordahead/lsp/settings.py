"""Settings from JSON, and what a wrong one is told."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wordahead.settings import Settings

SECTION = "wordahead"


def read_settings(options: Any, current: Settings, base: Path) -> tuple[Settings, list[str]]:
    """The settings in a JSON object, and its faults. Relative paths start at `base`.

    An option that is absent or null has its default; a wrong one keeps its `current` value.
    """
    if not isinstance(options, dict):
        return current, ["the settings must be an object"]
    readers = _readers(base)
    values, faults = {}, []
    for name, value in options.items():
        if name not in readers:
            faults += _misspelling(name, list(readers))
        elif value is not None:
            field = _in_snake_case(name)
            try:
                values[field] = readers[name](value)
            except ValueError as expected:
                values[field] = getattr(current, field)
                faults.append(f"the setting {name} must be {expected}")
    return Settings(**values), faults


def _in_snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)


def _readers(base: Path) -> dict[str, Callable[[Any], Any]]:
    def path(value: Any) -> Path | None:
        if not isinstance(value, str) or "\0" in value:
            raise ValueError("a path")
        # Path.expanduser would raise where there is no home folder.
        return base / os.path.expanduser(value) if value else None  # noqa: PTH111

    def paths(value: Any) -> tuple[Path, ...]:
        return tuple(filter(None, map(path, _strings(value))))

    return {
        "model": path,
        "models": paths,
        "maxSuggestions": _list_length,
        "filterOffensive": _flag,
        "comments": _flag,
        "learn": _flag,
        "learnFrom": paths,
        "exclude": _strings,
        "words": paths,
        "languages": _strings,
        "spelling": _spelling,
        "ghostConfidence": _probability,
    }


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _list_length(value: Any) -> int:
    if type(value) not in (int, float) or value not in range(1, 51):
        raise ValueError("a whole number from 1 to 50")
    return int(value)


def _probability(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= 1:
        raise ValueError("a number from 0 to 1")
    return float(value)


def _spelling(value: Any) -> str:
    if value not in ("", "british", "american"):
        raise ValueError('"british", "american" or ""')
    return str(value)


def _strings(value: Any) -> tuple[str, ...]:
    # Lua and Emacs Lisp cannot tell an empty list from an empty object.
    if value != {} and not (isinstance(value, list) and all(isinstance(v, str) for v in value)):
        raise ValueError("a list of strings")
    return tuple(value)


def _misspelling(name: str, known: list[str]) -> list[str]:
    """Editors keep options of their own in our section, so only a near miss is a fault."""
    from difflib import get_close_matches

    return [
        f"there is no setting {name}; did you mean {meant}?"
        for meant in get_close_matches(name, known, n=1, cutoff=0.8)
    ]
