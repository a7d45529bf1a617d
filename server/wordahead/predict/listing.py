"""The list of suggestions: exact matches, with corrections where a slip is likely."""

from itertools import islice

import numpy as np

from wordahead.model.ranker import Ranking
from wordahead.predict.evidence.source import Candidates
from wordahead.predict.query import Choice, Query
from wordahead.predict.spelling.corrections import (
    GOOD_MATCH,
    corrections,
    may_be_a_slip,
    plausibility,
)
from wordahead.predict.suggestion import Suggestion

# As logarithms: how far a correction may trail the best reading of the typed letters, and the
# plausibility of letters that begin no word.
_WIDEST_GAP = 3.0
_NO_MATCH = -40.0
_SURELY_A_SLIP = 0.9
_WORTH_OF_A_LAST_LETTER = 0.1
_LEAST_PROBABILITY = 0.001
# In keys: what it is worth not to show a list after a word that turns out to be finished.
_COST_OF_A_NEEDLESS_LIST = 0.8


def list_suggestions(query: Query, limit: int, always: bool) -> list[Suggestion]:
    """Unless it must `always` answer, it leaves out what is not worth the writer's attention."""
    candidates = query.candidates()
    matches = _exact_matches(query, candidates, limit, always) if candidates else []
    listed = [Suggestion(query.typed.head + match.word, match.probability) for match in matches]
    if not may_be_a_slip(query.prefix):
        return listed

    plausible = plausibility(candidates).tolist() if candidates else [_NO_MATCH]
    corrected = _corrections(query, max(plausible), (limit + 1) // 2)
    if not corrected:
        return listed
    for suggestion in listed:
        suggestion.probability *= 1 - sum(correction.probability for correction in corrected)
    good = [row for row, match in enumerate(matches, 1) if plausible[match.candidate] > GOOD_MATCH]
    row = _first_row_of_corrections(max(good, default=0), corrected[0].probability, limit)
    return (listed[:row] + corrected + listed[row:])[:limit]


def _exact_matches(query: Query, candidates: Candidates, limit: int, always: bool) -> list[Choice]:
    ranking, typed = query.ranker.rank(candidates.features), query.prefix
    order = ranking.best_first(least=0 if always else _LEAST_PROBABILITY)
    matches, chance_finished = [], 0.0
    for choice in query.choices(candidates, ranking, order):
        if choice.word == typed:
            chance_finished = choice.probability
        else:
            matches.append(choice)
        if len(matches) == limit:
            break
    if not always and _keys_saved(matches, len(typed)) < _COST_OF_A_NEEDLESS_LIST * chance_finished:
        return []
    if typed and matches:
        _put_the_most_useful_first(matches, len(typed))
    return matches


def _keys_saved(matches: list[Choice], letters_typed: int) -> float:
    """On average, by showing them."""
    return sum(match.probability * (len(match.word) - letters_typed) for match in matches)


def _put_the_most_useful_first(matches: list[Choice], letters_typed: int) -> None:
    """Tab takes the first, and costs a key: for one last letter it saves nothing."""
    worth = [
        match.probability * (1 if len(match.word) > letters_typed + 1 else _WORTH_OF_A_LAST_LETTER)
        for match in matches
    ]
    matches.insert(0, matches.pop(worth.index(max(worth))))


def _corrections(query: Query, best_match: float, limit: int) -> list[Suggestion]:
    if (found := corrections(query.evidence, query.prefix, best_match)) is None:
        return []
    candidates, scores = found
    shares = np.exp(scores - np.logaddexp.reduce(scores, initial=best_match))
    ranking = Ranking(shares, capital_odds=np.zeros(len(shares)))
    floor = max(best_match, scores.max()) - _WIDEST_GAP
    order = [index for index in ranking.best_first() if scores[index] > floor]
    return [
        Suggestion(query.typed.head + choice.word, choice.probability, correction=True)
        for choice in islice(query.choices(candidates, ranking, order), limit)
    ]


def _first_row_of_corrections(good_matches: int, chance_of_slip: float, limit: int) -> int:
    """Below the good matches, as far as the list has room."""
    if good_matches:
        return min(good_matches, max(1, limit - 1))
    # Tab takes row 0, and may rewrite typed letters only if they are almost surely a slip.
    return 0 if chance_of_slip >= _SURELY_A_SLIP else 1
