"""Which language a text is in, from as little as one word.

Each word votes for every language that it could belong to. The largest sum wins, and in a tie the
first in LANGUAGES. Guessing "a language with no model" wrongly silences the predictor, so in
data/languages.txt the short words of names and abbreviations vote for our own languages too.
"""

from collections import defaultdict
from functools import cache, lru_cache

from wordahead.languages.sections import read_sections

LANGUAGES: tuple[str, ...] = (
    *("en", "de", "fi", "ru"),
    *("fr", "es", "it", "pt", "nl", "sv", "da", "pl", "cs", "tr", "et", "hu", "ro", "hr", "id"),
    *("vi", "uk", "bg", "other"),
)
OTHER = LANGUAGES.index("other")

Votes = tuple[tuple[int, float], ...]

WEIGHTS = {"function": 1.0, "borrowed": 1.0, "common": 0.7, "affixes": 0.3}
SHARED = 0.6  # scales a clue that several languages have
ACCENT = 0.25  # low, since names keep their accents in any language
SCRIPT = 1.0
LONGEST_AFFIX = 4
END_OF_LATIN = "\u0370"


class Clues:
    """The contents of data/languages.txt."""

    def __init__(self) -> None:
        self.votes: dict[str, Votes] = {}
        self.letters: dict[str, set[str]] = {}
        self.function_words: dict[str, list[str]] = {}
        for language, label, entries in read_sections("languages.txt"):
            if label == "letters":
                self.letters.setdefault(language, set()).update(*entries)
            else:
                self._add_votes(entries, ((LANGUAGES.index(language), WEIGHTS[label]),))
            if label == "function":
                self.function_words[language] = entries

    def _add_votes(self, words: list[str], vote: Votes) -> None:
        shared = {word: self.votes[word] + vote for word in self.votes.keys() & words}
        self.votes |= dict.fromkeys(words, vote) | shared


@cache
def clues() -> Clues:
    return Clues()


@lru_cache(maxsize=1 << 10)
def votes(word: str) -> Votes:
    """(index in LANGUAGES, weight) pairs for a folded word. A language appears once at most."""
    total: defaultdict[int, float] = defaultdict(float)
    for clue in [clues().votes[word]] if word in clues().votes else spelling_clues(word):
        for language, weight in dict(clue).items():
            total[language] += weight * (SHARED if len(clue) > 1 else 1.0)
    return tuple(total.items())


def spelling_clues(word: str) -> list[Votes]:
    found = [] if word.isascii() else [letter_votes(word)]
    known = clues().votes
    lengths = range(min(LONGEST_AFFIX, len(word) - 2), 0, -1)
    for affixes in (["-" + word[-n:] for n in lengths], [word[:n] + "-" for n in lengths]):
        found += [known[affix] for affix in affixes if affix in known][:1]
    return found


def letter_votes(word: str) -> Votes:
    letters = letters_of(word)
    if len(letters) < 2:
        return ()
    weight = ACCENT if min(letters) < END_OF_LATIN else SCRIPT
    spellers = [name for name, alphabet in clues().letters.items() if letters <= alphabet]
    return tuple((LANGUAGES.index(name), weight) for name in spellers) or ((OTHER, weight),)


def letters_of(word: str) -> set[str]:
    return {character for character in word if character.isalpha()}


def stop_words(language: str) -> frozenset[str]:
    return frozenset(clues().function_words.get(language, ()))


def is_native(word: str, language: str) -> bool:
    """Whether the word is spelled in the language's letters. True for an unknown language."""
    alphabet = clues().letters.get(language)
    return alphabet is None or letters_of(word.lower()) <= alphabet
