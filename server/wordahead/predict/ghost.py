"""Ghost text: one way to go on, shown only when it is likely to be wholly right."""

from typing import NamedTuple

import numpy as np

from wordahead.predict.context import Context
from wordahead.predict.query import Query
from wordahead.predict.suggestion import Suggestion
from wordahead.text.token_ids import UNKNOWN_ID
from wordahead.text.tokens import BREAK, CLOSING_QUOTE, HYPHEN

_MOST_WORDS = 4
# Accepting costs a key, so fewer characters than this save nothing.
_SHORTEST_USEFUL = 2
# A phrase risks a word that was right for the sake of one key, so it must be surer.
_PHRASE_CONFIDENCE = 0.6
_WITHOUT_A_SPACE = (BREAK, CLOSING_QUOTE, HYPHEN, *".,;:!?)…")


class _Continuation(NamedTuple):
    text: str  # What is left to type.
    probability: float


def ghost_text(query: Query, confidence: float) -> Suggestion | None:
    # Where text follows, the next word may well be there already.
    ends_line = query.following[:1] in "\r\n"
    for ending in _likely_endings(query, confidence):
        text, probability = _run_on(query, ending, confidence) if ends_line else ending
        if len(text) >= _SHORTEST_USEFUL:
            return Suggestion(query.typed.text + text, probability)
    return None


def _likely_endings(query: Query, least: float) -> list[_Continuation]:
    """Of the word being typed, best first. Ghost text cannot change typed letters."""
    if (candidates := query.candidates()) is None:
        return []
    ranking, typed = query.ranker.rank(candidates.features), query.prefix
    return [
        _Continuation(choice.word[len(typed) :], choice.probability)
        for choice in query.choices(candidates, ranking, ranking.best_first(least))
        if choice.word.startswith(typed)
    ]


def _run_on(query: Query, ending: _Continuation, confidence: float) -> _Continuation:
    """Adds words after the ending for as long as the whole stays likely."""
    text, probability = ending
    last_word = query.prefix + text
    for _ in range(_MOST_WORDS - 1):
        has_something_to_lose = len(text) >= _SHORTEST_USEFUL
        needed = max(confidence, _PHRASE_CONFIDENCE) if has_something_to_lose else confidence
        if probability < needed:
            break
        query = query.after(last_word)
        with_space = probability * _chance_of_a_space(query.evidence.context)
        if with_space <= needed or not (next_words := _likely_endings(query, needed / with_space)):
            break
        last_word = next_words[0].text
        text, probability = f"{text} {last_word}", with_space * next_words[0].probability
    return _Continuation(text, probability)


def _chance_of_a_space(context: Context) -> float:
    marks = np.array([context.model.vocabulary.id_of(mark) for mark in _WITHOUT_A_SPACE])
    known = marks[marks != UNKNOWN_ID]
    return max(0.0, 1 - float(np.exp(context.distribution.log_probabilities(known)).sum()))
