"""Where sentences start, and how a suggested word is capitalised."""

from collections.abc import Sequence
from typing import NamedTuple

from wordahead.languages.registry import in_any_language
from wordahead.text.tokens import (
    BREAK,
    CLOSING_QUOTE,
    OPENING_QUOTE,
    SHORTENING,
    SYMBOL,
    fold,
    is_word,
)

_SENTENCE_ENDS = (BREAK, ".", "!", "?")
_TITLES = frozenset(in_any_language(lambda language: language.tokens.titles))
_TRANSPARENT = (OPENING_QUOTE, CLOSING_QUOTE, "(", ")", SYMBOL)


class Position(NamedTuple):
    starts_sentence: bool
    follows_title_or_initial: bool
    is_shouted: bool


def position_after(tokens: Sequence[str]) -> Position:
    last = next((token for token in reversed(tokens) if token not in _TRANSPARENT), BREAK)
    # Two in a row are more often acronyms, as in "the REST API".
    words = [token for token in tokens if token != ","][-3:]
    is_shouted = len(words) == 3 and all(is_word(word) and word.isupper() for word in words)
    return Position(last in _SENTENCE_ENDS, _ends_in_title_or_initial(tokens), is_shouted)


def _ends_in_title_or_initial(tokens: Sequence[str]) -> bool:
    """After "John F." comes a name and after "Plan B." a sentence, but anything after "z. B."."""
    *_, earlier, shortened, dot = BREAK, BREAK, BREAK, *tokens
    is_initial = len(shortened) == 1 and shortened.isupper() and earlier != SHORTENING
    return dot == SHORTENING and (is_initial or shortened.lower() in _TITLES)


class Habits(NamedTuple):
    """How a word tends to be written."""

    with_capitals: str  # "Garden", "GitHub"
    usually: float  # The share of its mid-sentence uses with capitals.
    likely_here: bool  # Whether the context calls for them.


def spell(word: str, habits: Habits, typed: str, position: Position) -> str:
    """The folded `word` as it should replace `typed`."""
    shape, capitalised = habits.with_capitals, word.capitalize()
    is_odd = shape != capitalised
    if typed and typed == typed.lower():
        # Only a word that is wrong without capitals overrides what was typed.
        return shape if habits.usually > (0.6 if is_odd else 0.9) else word
    if len(typed) > 1 and typed.isupper():
        return shape if shape.startswith(typed) else word.upper()
    if position.is_shouted and len(typed) <= 1:
        return word.upper()
    if not (typed or position.starts_sentence or position.follows_title_or_initial):
        return shape if habits.likely_here else word
    fits = shape.startswith(typed) and not position.starts_sentence
    if is_odd and (fits or habits.usually > 0.6):
        return shape
    return typed[0] + word[1:] if typed and word.startswith(fold(typed[0])) else capitalised
