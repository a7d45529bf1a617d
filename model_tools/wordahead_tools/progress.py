"""Warnings and progress bars, on stderr. Bars show only where someone is watching."""

import sys
from typing import NoReturn

from tqdm import tqdm


def progress(stage: str, total: int | None, unit: str) -> "tqdm[NoReturn]":
    return tqdm(desc=stage, total=total, unit=unit, unit_scale=True, leave=False, disable=None)


def warn(message: str) -> None:
    """Above the bar, if there is one."""
    tqdm.write(f"wordahead: {message}", file=sys.stderr)
