"""Finding the words that may announce a secret, in any language that we know."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from wordahead.languages.registry import SecretFacts, expand_braces, in_any_language

# How far before its separator a label may start.
REACH = 100
_LONGEST_LABEL = 24
_SEPARATORS = (":", "=", "：", "|", "\t", " -", "–", "—", "→")
_WORD_GAP = r"[ \t\n_-]*+"


class Kind(Enum):
    """`SecretFacts` says what sets these apart."""

    NOUN = auto()
    PLURAL_NOUN = auto()
    SURE = auto()
    SHORT = auto()
    EVERYDAY = auto()
    LONE = auto()


class Label(NamedTuple):
    start: int
    end: int
    kind: Kind


def words(fact: Callable[[SecretFacts], str]) -> list[str]:
    """One list of all languages together."""
    entries = in_any_language(lambda language: fact(language.secrets))
    return [word for entry in entries for word in expand_braces(entry)]


def lower(text: str) -> str:
    """Keeps every offset: "İ" is the only letter that would grow."""
    return text.replace("İ", "i").lower()


def find_labels(lowered: str) -> Iterator[Label]:
    """In order, those inside others too: "secret key" is a label within "client secret key"."""
    for position, stop in _places_to_search(lowered):
        while found := _label_pattern().search(lowered, position, stop):
            start, end = found.span()
            kind = _kinds().get(re.sub(_WORD_GAP, "", found[0]), Kind.SURE)
            if kind is not Kind.SHORT or not lowered[start - 1 : start].isalnum():
                yield Label(start, end, kind)
            position = start + 1


def may_begin_label(lowered: str) -> bool:
    return any(map(lowered.__contains__, _first_words()))


def _places_to_search(lowered: str) -> list[tuple[int, int]]:
    """The stretches around separators and nouns.

    Most prose has few. Running the pattern over all of it would take longer than tokenizing.
    """
    positions = []
    for sign in filter(lowered.__contains__, _signs()):
        position = -1
        while (position := lowered.find(sign, position + 1)) >= 0:
            positions.append(position)
    places: list[tuple[int, int]] = []
    for position in sorted(positions):
        start = max(0, position - REACH)
        if places and start <= places[-1][1]:
            start = places.pop()[0]
        places.append((start, position + _LONGEST_LABEL))
    return places


@cache
def _signs() -> tuple[str, ...]:
    nouns = words(lambda facts: f"{facts.nouns} {facts.plural_nouns}")
    longest_words = {max(noun.split("_"), key=len) for noun in nouns}
    return (*_SEPARATORS, *_without_superstrings(longest_words))


@cache
def _first_words() -> list[str]:
    labels = [label for listed in _listed_labels().values() for label in listed]
    labels += words(lambda facts: facts.key_kinds)
    return list({label.partition("_")[0] for label in labels})


def _without_superstrings(signs: set[str]) -> list[str]:
    return [sign for sign in signs if not any(other in sign for other in signs - {sign})]


@cache
def _listed_labels() -> dict[Kind, list[str]]:
    return {
        Kind.NOUN: words(lambda facts: facts.nouns),
        Kind.PLURAL_NOUN: words(lambda facts: facts.plural_nouns),
        Kind.SURE: words(lambda facts: facts.labels),
        Kind.SHORT: words(lambda facts: facts.short_labels),
        Kind.EVERYDAY: words(lambda facts: facts.everyday_labels),
        Kind.LONE: words(lambda facts: facts.lone_labels),
    }


@cache
def _kinds() -> dict[str, Kind]:
    """By a label's letters, without the gaps between its words."""
    listed = _listed_labels()
    return {label.replace("_", ""): kind for kind in listed for label in listed[kind]}


@cache
def _label_pattern() -> re.Pattern[str]:
    key_noun = f"(?:{'|'.join(words(lambda facts: facts.key_nouns))})"
    labels = [f"{kind}_{key_noun}" for kind in words(lambda facts: facts.key_kinds)]
    labels += [label for listed in _listed_labels().values() for label in listed]
    # Grouped by their first letter, or `re` would try every label at every place.
    by_initial = defaultdict(list)
    for label in sorted(labels, key=len, reverse=True):
        by_initial[label[0]].append(label[1:].replace("_", _WORD_GAP))
    groups = (f"{initial}(?:{'|'.join(rests)})" for initial, rests in by_initial.items())
    return re.compile(rf"(?:{'|'.join(groups)})(?![^\W\d_])")
