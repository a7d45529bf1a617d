"""Words that the typed letters would begin, had they been typed with their accents."""

import unicodedata
from collections.abc import Callable
from functools import cache

from wordahead.languages.registry import language_of


@cache
def _meant_by(language: str) -> dict[str, list[tuple[str, str]]]:
    """By its first letter: each plain spelling, and a letter that it may stand for."""
    facts = language_of(language)
    stand_ins = facts.spelling.stand_ins.split()
    pairs = [(unicodedata.normalize("NFD", letter)[0], letter) for letter in facts.letters]
    meant: dict[str, list[tuple[str, str]]] = {}
    for plain, letter in (*pairs, *zip(stand_ins[1::2], stand_ins[::2], strict=True)):
        if plain != letter:
            meant.setdefault(plain[0], []).append((plain, letter))
    return meant


def with_accents(prefix: str, language: str, begins_a_word: Callable[[str], bool]) -> list[str]:
    """The other readings of a folded prefix that begin a word."""
    meant, readings, unfinished = _meant_by(language), [], [("", prefix)]
    while unfinished:
        read, rest = unfinished.pop()
        for at, typed in enumerate(rest):
            for plain, letter in meant.get(typed, ()):
                if rest.startswith(plain, at) and begins_a_word(start := read + rest[:at] + letter):
                    unfinished.append((start, rest[at + len(plain) :]))
        if read and begins_a_word(read + rest):
            readings.append(read + rest)
    return readings
