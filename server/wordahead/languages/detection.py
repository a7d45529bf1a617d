"""Which language a text is in, from as little as one word.

Each word votes for every language that it could belong to. The largest sum wins, and in a tie the
first in LANGUAGES. Guessing "a language with no model" wrongly silences the predictor, so the
short words of names and abbreviations vote for our own languages too, as borrowed words.

The lists in the languages' facts are enough for a corpus's long lines, and quick. At the cursor,
where a word or two may be all there is, real frequencies refine them.
"""

from collections import defaultdict
from functools import cache, lru_cache

from wordahead.languages.frequencies import TOP_GRADE, grades
from wordahead.languages.registry import Language, language_of, languages

LANGUAGES = tuple(languages())
OTHER = LANGUAGES.index("other")

Votes = tuple[tuple[int, float], ...]

FUNCTION_WORD, COMMON_WORD, AFFIX = 1.0, 0.7, 0.3
SHARED = 0.6  # scales a clue that several languages have
ACCENT = 0.25  # low, since names keep their accents in any language
SCRIPT = 1.0
LISTED = 0.7  # scales a listed word's vote where its frequency says less
LONGEST_AFFIX = 4
END_OF_LATIN = "\u0370"


class Clues:
    """The votes of each listed word and affix, and the alphabets by index in LANGUAGES."""

    def __init__(self) -> None:
        self.votes: dict[str, Votes] = {}
        self.alphabets: dict[int, frozenset[str]] = {}
        for index, language in enumerate(languages().values()):
            self.alphabets[index] = frozenset(language.letters)
            for entries, weight in (
                (language.detection.borrowed_words, FUNCTION_WORD),
                (language.detection.function_words, FUNCTION_WORD),
                (language.detection.common_words, COMMON_WORD),
                (language.detection.affixes, AFFIX),
            ):
                self._add_votes(entries.split(), ((index, weight),))

    def _add_votes(self, words: list[str], vote: Votes) -> None:
        shared = {word: self.votes[word] + vote for word in self.votes.keys() & words}
        self.votes |= dict.fromkeys(words, vote)
        self.votes |= shared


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


def votes_by_frequency(word: str) -> Votes:
    """Like `votes`, and slower. An elision such as "l'" votes too."""
    if word.endswith("'"):
        elisions = (language.tokens.elisions.split() for language in languages().values())
        return tuple((index, COMMON_WORD) for index, own in enumerate(elisions) if word[:-1] in own)
    if not (graded := grades(word)):
        return votes(word)
    total = {index: LISTED * weight for index, weight in clues().votes.get(word, ())}
    for index, code in enumerate(LANGUAGES):
        if code in graded:
            total[index] = max(total.get(index, 0), graded[code] / TOP_GRADE)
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
    spellers = [index for index, alphabet in clues().alphabets.items() if letters <= alphabet]
    return tuple((index, weight) for index in spellers or [OTHER])


def letters_of(word: str) -> set[str]:
    return {character for character in word if character.isalpha()}


def handicap(language: Language) -> float:
    """The votes that a language needs to beat the first, which is the default.

    Leaving that takes more than one name's ending, and doing without a model a clear lead.
    """
    if language.code == LANGUAGES[0]:
        return 0.0
    return 0.55 if language.model_path else 0.8


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(language_of(language).detection.function_words.split())


def is_native(word: str, language: str) -> bool:
    """Whether the word is spelled in the language's letters. True for an unknown language."""
    alphabet = language_of(language).letters
    return not alphabet or letters_of(word.lower()).issubset(alphabet)
