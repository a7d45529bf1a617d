"""Warnings and progress bars, on stderr. Bars show only where someone is watching."""

import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from tqdm import tqdm

Warn = Callable[[str], None]

_MOST_LISTED = 20


def progress(stage: str, total: int | None, unit: str) -> "tqdm[NoReturn]":
    return tqdm(desc=stage, total=total, unit=unit, unit_scale=True, leave=False, disable=None)


def warn(message: str) -> None:
    """Above the bar, if there is one."""
    tqdm.write(f"wordahead: {message}", file=sys.stderr)


def listed(items: Sequence[object]) -> str:
    """For a message: the first few, and how many more there are."""
    more = f" and {len(items) - _MOST_LISTED:,} more" if len(items) > _MOST_LISTED else ""
    return ", ".join(map(str, items[:_MOST_LISTED])) + more
