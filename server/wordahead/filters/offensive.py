"""Slurs and obscenities, which a predictor must never volunteer.

The patterns are in data/offensive.txt. They are matched with string methods, because compiling
them as regular expressions would hold up the first suggestion.
"""

from collections import defaultdict
from functools import cache, lru_cache

from wordahead.languages.sections import read_sections


class Patterns:
    """Whole words, `beginnings*`, `*endings` and `*parts*`, with `{shell,style}` alternatives."""

    def __init__(self, entries: list[str]) -> None:
        kinds: defaultdict[tuple[bool, bool], list[str]] = defaultdict(list)
        for entry in entries:
            kinds[entry.startswith("*"), entry.endswith("*")] += expand(entry.strip("*"))
        self.words = frozenset(kinds[False, False])
        self.beginnings = tuple(kinds[False, True])
        self.endings = tuple(kinds[True, False])
        self.parts = kinds[True, True]

    def match_from_start(self, word: str) -> bool:
        return word in self.words or word.startswith(self.beginnings)

    def __contains__(self, word: str) -> bool:
        return (
            self.match_from_start(word)
            or word.endswith(self.endings)
            or any(part in word for part in self.parts)
        )


def expand(entry: str) -> list[str]:
    if "{" not in entry:
        return [entry]
    head, _, rest = entry.partition("{")
    choices, _, rest = rest.partition("}")
    return [head + choice + tail for tail in expand(rest) for choice in choices.split(",")]


@cache
def lists() -> list[tuple[str, str, list[str]]]:
    return list(read_sections("offensive.txt"))


@cache
def patterns(label: str, language: str | None = None) -> Patterns:
    """Those under a label, in one language or in all."""
    chosen = [found for name, kind, found in lists() if kind == label and language in (name, None)]
    return Patterns([entry for entries in chosen for entry in entries])


@lru_cache(maxsize=1 << 11)
def is_offensive(word: str, language: str) -> bool:
    """Whether a folded word is offensive in a paragraph of that language."""
    spelling = word.replace("ß", "ss").replace("ё", "е").removesuffix("'s")
    # "blow-job" is made of harmless parts. Endings and middles would match "bit-check" by accident.
    if "-" in spelling and patterns("obscene").match_from_start(spelling.replace("-", "")):
        return True
    return any(
        (part in patterns("obscene") or part in patterns("only here", language))
        and part not in patterns("innocent")
        and part not in patterns("ordinary here", language)
        for part in spelling.split("-")
    )
