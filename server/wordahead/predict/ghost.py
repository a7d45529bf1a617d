"""Ghost text: one way to go on, shown only when it is likely to be wholly right."""

from typing import NamedTuple

from wordahead.predict.evidence.learned import LearnedCounts
from wordahead.predict.evidence.nearby import NearbyText
from wordahead.predict.punctuation import chances_of_marks
from wordahead.predict.query import Query
from wordahead.predict.suggestion import Suggestion
from wordahead.text.tokens import BREAK, CLOSING_QUOTE, HYPHEN

_MOST_WORDS = 16
# Accepting costs a key, so fewer characters than this save nothing.
_SHORTEST_USEFUL = 2
# A phrase risks a word that was right for the sake of one key, so it must be surer.
_PHRASE_CONFIDENCE = 0.6
# What each further word needs by itself, where it goes on as the writer always has.
_HABIT_CONFIDENCE = 0.3
_WITHOUT_A_SPACE = (BREAK, CLOSING_QUOTE, HYPHEN, *".,;:!?)…")


class _Continuation(NamedTuple):
    text: str  # What is left to type.
    probability: float
    writer_id: int  # Of its last word.


def ghost_text(query: Query, confidence: float) -> Suggestion | None:
    # Where text follows, the next word may well be there already.
    ends_line = query.following[:1] in "\r\n"
    for ending in _likely_endings(query, confidence):
        text, probability, _ = _run_on(query, ending, confidence) if ends_line else ending
        if len(text) >= _SHORTEST_USEFUL:
            return Suggestion(query.typed.text + text, probability)
    return None


def _likely_endings(query: Query, least: float) -> list[_Continuation]:
    """Of the word being typed, best first. Ghost text cannot change typed letters."""
    if (candidates := query.candidates()) is None:
        return []
    ranking, typed = query.ranker.rank(candidates.features), query.prefix
    writer_ids = candidates.words.writer_ids
    return [
        _Continuation(
            choice.word[len(typed) :], choice.probability, writer_ids.item(choice.candidate)
        )
        for choice in query.choices(candidates, ranking, ranking.best_first(least))
        if choice.word.startswith(typed)
    ]


def _run_on(query: Query, ending: _Continuation, confidence: float) -> _Continuation:
    """Adds words after the ending for as long as the whole stays likely."""
    whole, last_word = ending, query.prefix + ending.text
    # The probability that decides. A habit is not charged to it, so a known sentence runs on.
    standing = ending.probability
    for _ in range(_MOST_WORDS - 1):
        has_something_to_lose = len(whole.text) >= _SHORTEST_USEFUL
        needed = max(confidence, _PHRASE_CONFIDENCE) if has_something_to_lose else confidence
        if standing < needed:
            break
        separator, chance, query = _likeliest_separator(query, last_word)
        if chance <= _HABIT_CONFIDENCE:
            break
        least = min(needed / standing, _HABIT_CONFIDENCE) / chance
        if not (next_words := _likely_endings(query, least)):
            break
        last_word, probability, writer_id = next_words[0]
        if not _is_habit(query, writer_id):
            standing *= chance * probability
        if standing < needed:
            break
        text = whole.text + separator + last_word
        whole = _Continuation(text, whole.probability * chance * probability, writer_id)
    return whole


def _is_habit(query: Query, word: int) -> bool:
    return query.evidence[NearbyText].is_habit(word) or query.evidence[LearnedCounts].is_habit(word)


def _likeliest_separator(query: Query, word: str) -> tuple[str, float, Query]:
    """A space or a comma after `word`, its chance, and the query for the word that follows it."""
    after_space = query.after(word)
    chances = chances_of_marks(after_space.evidence, _WITHOUT_A_SPACE)
    of_space, of_comma = 1 - sum(chances.values()), chances[","]
    if of_comma > of_space:
        return ", ", of_comma, after_space.after(",")
    return " ", of_space, after_space
