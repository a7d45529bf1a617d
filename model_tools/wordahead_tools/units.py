"""Sizes, counts, shares and languages as people write them. The parsers are argument types."""

import argparse
import math
import re
from collections.abc import Callable

_PREFIXES = ("", "k", "m", "g", "t")


def parse_size(text: str) -> int:
    """Bytes, from "40MB", "1.5 G" or "512MiB"."""
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([kmgt])(i?))?b?", text.strip().lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{text} is not a size such as 40MB or 2GB")
    return int(float(match[1]) * (1024 if match[3] else 1000) ** _PREFIXES.index(match[2] or ""))


def count_between(low: int, high: int) -> Callable[[str], int]:
    """Parses "50000", "50k" or "1.5M"."""

    def count(text: str) -> int:
        if not (match := re.fullmatch(r"(\d{1,15}(?:\.\d+(?=[km]))?)([km]?)", text.lower())):
            raise argparse.ArgumentTypeError(f"{text} is not a whole number such as 5 or 20k")
        number: int = round(float(match[1]) * 1000 ** _PREFIXES.index(match[2]))
        if not low <= number <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low:,} and {high:,}")
        return number

    return count


parse_seed = count_between(0, 2**32)


def parse_share(text: str) -> float:
    """From 0 to 1, from "0.05" or "5%"."""
    try:
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        share = math.nan
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not a share such as 0.05 or 5%")
    return share


def language_code(text: str) -> str:
    """The "en" of "EN", "en-US" or "en_US"."""
    if not (match := re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)*", text.lower())):
        raise argparse.ArgumentTypeError(f"{text} is not a language code such as en or de")
    return match[1]


def unicode_text(text: str) -> str:
    """Python hands over the bytes of an argument that it cannot decode as lone surrogates."""
    if re.search("[\ud800-\udfff]", text):
        raise argparse.ArgumentTypeError(f"{text!a} has bytes that are not UTF-8")
    return text


def readable_size(size: int) -> str:
    for unit, scale in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} B"
