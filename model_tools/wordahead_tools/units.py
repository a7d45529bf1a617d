"""Sizes and languages as people write them."""

import argparse
import re

_PREFIXES = ("", "k", "m", "g", "t")


def parse_size(text: str) -> int:
    """Bytes, from "40MB", "1.5 G" or "512MiB". For an argument's `type`."""
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([kmgt])(i?))?b?", text.strip().lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{text} is not a size such as 40MB or 2GB")
    return int(float(match[1]) * (1024 if match[3] else 1000) ** _PREFIXES.index(match[2] or ""))


def language_code(text: str) -> str:
    """The "en" of "EN", "en-US" or "en_US". For an argument's `type`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)*", text.lower())):
        raise argparse.ArgumentTypeError(f"{text} is not a language code such as en or de")
    return match[1]


def readable_size(size: int) -> str:
    for unit, scale in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} B"
