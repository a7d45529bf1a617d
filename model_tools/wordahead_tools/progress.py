"""Progress bars, on stderr and only where someone is watching."""

from typing import NoReturn

from tqdm import tqdm


def progress(stage: str, total: int | None, unit: str) -> "tqdm[NoReturn]":
    return tqdm(desc=stage, total=total, unit=unit, unit_scale=True, leave=False, disable=None)
