"""Every language that we know of, each from its file `facts/CODE.toml`.

The classes below name a file's tables and keys. Only `tie_order` is required. A list is one string
of entries with white space between them, and stays a string until someone needs it. Write it
between ' or ''' marks, which tomllib reads five times as fast as double quotes.
"""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FACTS = Path(__file__).parent / "facts"
_MODELS = Path(__file__).parent.parent / "data"


class DetectionFacts(NamedTuple):
    """Folded words that tell a language from the others."""

    function_words: str = ""  # Its stop words.
    common_words: str = ""
    # Other languages' function words that come with names, abbreviations and sayings.
    borrowed_words: str = ""
    affixes: str = ""  # -endings and beginnings- of up to four letters.


class TokenFacts(NamedTuple):
    """Text is tokenized before its language is known, so these hold in every language."""

    abbreviations: str = ""  # Their dot ends no sentence.
    titles: str = ""  # Abbreviations that a name follows.
    elisions: str = ""  # Words that an apostrophe joins to the next, like the "l" of "l'eau".
    dotted_connectives: str = ""  # Like "e.g", without the last dot.
    dotted_times: str = ""  # Like "a.m".
    slashed_prose: str = ""  # Like "and/or", which is no path.
    conjunctions: str = ""  # What a slash between two words may stand for.
    ordinal_endings: str = ""
    one_letter_words: str = ""  # In this case of the letter, they are no initials.
    number_suffix_letters: str = ""  # Unspaced. They begin an ending, not a word, in "5-го".


class SpellingFacts(NamedTuple):
    vowels: str = ""  # Unspaced.
    contractions: str = ""  # Only those that are no other word without their apostrophe.
    # In pairs: a letter, and what people type for it besides the letter without its accent.
    stand_ins: str = ""
    accents_are_rare: bool = False  # Then we look for a missing one only if little else fits.
    has_title_case: bool = False  # Whether titles may give each important word a capital.
    british_and_american: str = ""  # In pairs. Neither may be a word of the other variant.


class ArticleFacts(NamedTuple):
    """For an article that depends on the next word's first sound."""

    before_vowel: str = ""
    before_consonant: str = ""
    vowel_letters: str = ""  # Unspaced, like the next.
    doubtful_letters: str = ""  # They often stand for either kind of sound.


class SecretFacts(NamedTuple):
    """Words that announce a secret, in a text of any language.

    `{a,b}` stands for a or b, and `_` for a space, a hyphen, an underscore or nothing.
    """

    nouns: str = ""  # Labels that need no colon: "the password is".
    plural_nouns: str = ""  # They count as the name of a field or a column, or as a title.
    labels: str = ""  # They may end a compound, as the nouns may: "DB_PASSWD".
    short_labels: str = ""  # They may not, since other words end in their letters.
    key_kinds: str = ""  # Any of these before any key noun is a label: "API-Schlüssel".
    key_nouns: str = ""
    everyday_labels: str = ""  # Ordinary words too, which count only as the name of a field.
    lone_labels: str = ""  # Like those, but never after another word: "first pass".
    prepositions: str = ""  # "password for the router"
    determiners: str = ""  # They make a sentence of what would be a field: "the token".
    verbs: str = ""  # "password is"
    verbs_only_here: str = ""  # Verbs only after this language's nouns.
    adverbs: str = ""  # "password is now"
    dash_is_verb: bool = False


class OffensiveFacts(NamedTuple):
    """`*` at either end stands for any letters, `{a,b}` for a or b. Write ss for ß and е for ё."""

    obscene: str = ""  # Never suggested, whatever the paragraph's language.
    only_here: str = ""  # Never suggested in this language; elsewhere it may be an ordinary word.
    innocent: str = ""  # Matches a pattern by accident, and is fine in every language.
    ordinary_here: str = ""  # Obscene in another language, but fine in this one.
    sensitive: str = ""  # Sexual or demeaning, but no obscenity: offered once it is begun.


class Language(NamedTuple):
    code: str
    tie_order: int  # Of languages with equal votes, the lowest wins.
    letters: str = ""  # Unspaced: the alphabet, with the letters of everyday loan words.
    also_for: str = ""  # The codes of relatives without a file, which are taken for this language.
    detection: DetectionFacts = DetectionFacts()
    tokens: TokenFacts = TokenFacts()
    spelling: SpellingFacts = SpellingFacts()
    articles: ArticleFacts = ArticleFacts()
    secrets: SecretFacts = SecretFacts()
    offensive: OffensiveFacts = OffensiveFacts()

    @property
    def model_path(self) -> Path | None:
        """The bundled model, if there is one."""
        path = _MODELS / f"{self.code}.msgpack"
        return path if path.exists() else None


@cache
def languages() -> dict[str, Language]:
    """By code, in their order for ties."""
    found = [_read(path) for path in _FACTS.iterdir() if path.suffix == ".toml"]
    found.sort(key=lambda language: (language.tie_order, language.code))
    return {language.code: language for language in found}


def language_of(code: str) -> Language:
    """A user's model may be in a language that we know nothing of."""
    return languages().get(code) or Language(code, tie_order=0)


def detected_as(code: str) -> Language:
    """The language that a text is taken for: its own, a relative, or else "other"."""
    near = (each for each in languages().values() if code in (each.code, *each.also_for.split()))
    return next(near, languages()["other"])


def in_any_language(fact: Callable[[Language], str]) -> list[str]:
    """The entries of one list, from all languages."""
    return [entry for language in languages().values() for entry in fact(language).split()]


def expand_braces(entry: str) -> list[str]:
    """Makes "ab" and "ac" of "a{b,c}"."""
    if "{" not in entry:
        return [entry]
    head, _, rest = entry.partition("{")
    choices, _, rest = rest.partition("}")
    return [head + choice + tail for tail in expand_braces(rest) for choice in choices.split(",")]


def _read(path: Path) -> Language:
    facts = tomllib.loads(path.read_bytes().decode())
    return Language(
        code=path.stem,
        detection=DetectionFacts(**facts.pop("detection", {})),
        tokens=TokenFacts(**facts.pop("tokens", {})),
        spelling=SpellingFacts(**facts.pop("spelling", {})),
        articles=ArticleFacts(**facts.pop("articles", {})),
        secrets=SecretFacts(**facts.pop("secrets", {})),
        offensive=OffensiveFacts(**facts.pop("offensive", {})),
        **facts,
    )
