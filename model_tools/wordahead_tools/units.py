"""Sizes as people write them."""

import argparse
import re

_PREFIXES = ("", "k", "m", "g", "t")


def parse_size(text: str) -> int:
    """Bytes, from "40MB", "1.5 G" or "512MiB". For an argument's `type`."""
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([kmgt])(i?))?b?", text.strip().lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{text} is not a size such as 40MB or 2GB")
    return int(float(match[1]) * (1024 if match[3] else 1000) ** _PREFIXES.index(match[2] or ""))


def readable_size(size: int) -> str:
    for unit, scale in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} B"
