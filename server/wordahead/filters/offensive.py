"""Slurs and obscenities, which a predictor must never volunteer.

The patterns are among each language's facts. They are matched with string methods, because
compiling them as regular expressions would hold up the first suggestion.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from wordahead.languages.registry import (
    detected_as,
    expand_braces,
    in_any_language,
    language_of,
)


class WordPatterns:
    """Whole words, `beginnings*`, `*endings` and `*parts*`, with `{shell,style}` alternatives."""

    def __init__(self, entries: list[str]) -> None:
        kinds: defaultdict[tuple[bool, bool], list[str]] = defaultdict(list)
        for entry in entries:
            kinds[entry.startswith("*"), entry.endswith("*")] += expand_braces(entry.strip("*"))
        self.words = frozenset(kinds[False, False])
        by_initial = groupby(sorted(kinds[False, True]), lambda beginning: beginning[0])
        self.beginnings = {initial: tuple(beginnings) for initial, beginnings in by_initial}
        self.endings = tuple(kinds[True, False])
        self.parts = kinds[True, True]

    def match_from_start(self, word: str) -> bool:
        return word in self.words or word.startswith(self.beginnings.get(word[:1], ()))

    def __contains__(self, word: str) -> bool:
        return (
            self.match_from_start(word)
            or word.endswith(self.endings)
            or any(map(word.__contains__, self.parts))
        )


class _Lists(NamedTuple):
    offensive: WordPatterns
    harmless: WordPatterns


@cache
def _everywhere() -> _Lists:
    return _Lists(
        WordPatterns(in_any_language(lambda language: language.offensive.obscene)),
        WordPatterns(in_any_language(lambda language: language.offensive.innocent)),
    )


@cache
def _only_in(code: str) -> _Lists:
    facts = detected_as(code).offensive
    return _Lists(WordPatterns(facts.only_here.split()), WordPatterns(facts.ordinary_here.split()))


@lru_cache(maxsize=1 << 11)
def is_offensive(word: str, language: str) -> bool:
    """Whether a folded word is offensive in a paragraph of that language."""
    spelling = _as_listed(word)
    everywhere, here = _everywhere(), _only_in(language)
    # "blow-job" is made of harmless parts. Endings and middles would match "bit-check" by accident.
    if "-" in spelling and everywhere.offensive.match_from_start(spelling.replace("-", "")):
        return True
    return any(
        (part in everywhere.offensive or part in here.offensive)
        and part not in everywhere.harmless
        and part not in here.harmless
        for part in spelling.split("-")
    )


@cache
def _sensitive_in(code: str) -> WordPatterns:
    return WordPatterns(language_of(code).offensive.sensitive.split())


def is_sensitive(word: str, language: str) -> bool:
    """Whether a folded word is ordinary, but too sexual or demeaning to bring up unasked."""
    return _as_listed(word) in _sensitive_in(language)


def _as_listed(word: str) -> str:
    return word.replace("ß", "ss").replace("ё", "е").removesuffix("'s")
