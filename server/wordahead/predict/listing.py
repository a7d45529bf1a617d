"""The list of suggestions: exact matches, with corrections where a slip is likely."""

import unicodedata
from itertools import islice

import numpy as np

from wordahead.predict.corrections import GOOD_MATCH, SHORTEST_CORRECTED, corrections, plausibility
from wordahead.predict.evidence import ROW, Candidates
from wordahead.predict.ranker import Ranking
from wordahead.predict.spot import Choice, Spot, Unwanted
from wordahead.predict.suggestion import Suggestion

# How far, as a logarithm, a correction may trail the best reading of the typed letters.
_WIDEST_GAP = 3.0
_SURELY_A_SLIP = 0.9
_UNCOMMON = -10.0
_WORTH_OF_A_LAST_LETTER = 0.1


def list_suggestions(spot: Spot, unwanted: Unwanted, limit: int) -> list[Suggestion]:
    head, typed = spot.typed.head, unicodedata.normalize("NFC", spot.typed.prefix)
    ranking = spot.rank()
    if ranking and not typed and (habit := _own_term(ranking.candidates)) is not None:
        ranking.best_first.remove(habit)
        ranking.best_first.insert(0, habit)
    choices = spot.choices(ranking, unwanted) if ranking else ()
    matches = list(islice((choice for choice in choices if choice.word != typed), limit))
    if typed and matches:
        _put_the_most_useful_first(matches, len(typed))
    listed = [Suggestion(head + match.word, match.probability) for match in matches]
    if len(spot.prefix) < SHORTEST_CORRECTED or spot.prefix.endswith("'"):  # It may close a quote.
        return listed

    plausible = plausibility(ranking.candidates).tolist() if ranking else [-40.0]
    corrected = _corrected(spot, unwanted, max(plausible), limit)
    if not corrected:
        return listed
    good = max(
        (n for n, match in enumerate(matches, 1) if plausible[match.candidate] > GOOD_MATCH),
        default=0,
    )
    # Tab rewrites typed letters only if they are almost surely a slip.
    good = max(min(good, max(1, limit - 1)), corrected[0].probability < _SURELY_A_SLIP)
    for suggestion in listed:
        suggestion.probability *= 1 - sum(correction.probability for correction in corrected)
    return (listed[:good] + corrected + listed[good:])[:limit]


def _own_term(candidates: Candidates) -> int | None:
    """The one word that has followed this uncommon one, twice or more, in the writer's text.

    The ranker, fitted on many people's text, can still prefer "tidal wave" to their "tidal marsh".
    """
    features = candidates.features
    if features.item(ROW["last word's 1-gram"], 0) < _UNCOMMON:
        for scope in ("near", "far"):
            commonest = int(features[ROW[f"{scope} 2-grams"]].argmax())
            total = candidates.whole_count(f"{scope} 2-gram total", commonest)
            if candidates.whole_count(f"{scope} 2-grams", commonest) == total > 1:
                return commonest
    return None


def _put_the_most_useful_first(matches: list[Choice], typed: int) -> None:
    """Tab takes the first, and costs a key: for one last letter it saves nothing."""
    worth = [
        match.probability * (1 if len(match.word) > typed + 1 else _WORTH_OF_A_LAST_LETTER)
        for match in matches
    ]
    matches.insert(0, matches.pop(worth.index(max(worth))))


def _corrected(spot: Spot, unwanted: Unwanted, best_match: float, limit: int) -> list[Suggestion]:
    if (found := corrections(spot.evidence, spot.prefix, best_match)) is None:
        return []
    candidates, scores = found
    shares = np.exp(scores - np.logaddexp.reduce(scores, initial=best_match))
    floor = max(best_match, scores.max()) - _WIDEST_GAP
    best_first = [index for index in np.argsort(-scores).tolist() if scores[index] > floor]
    choices = spot.choices(Ranking(candidates, best_first, shares, np.zeros(len(shares))), unwanted)
    return [
        Suggestion(spot.typed.head + choice.word, choice.probability, correction=True)
        for choice in islice(choices, (limit + 1) // 2)
    ]
