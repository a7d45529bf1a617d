"""Ghost text: one way to go on, shown only when it is likely to be wholly right."""

import unicodedata
from itertools import takewhile

import numpy as np

from wordahead.predict.spot import Spot, Unwanted
from wordahead.predict.suggestion import Suggestion
from wordahead.text.numbering import UNKNOWN_ID
from wordahead.text.tokens import BREAK, CLOSING_QUOTE, HYPHEN
from wordahead.text.typed import Typed

_MOST_WORDS = 4
# A phrase risks a word that was right for the sake of one key, so it must be surer.
_PHRASE_CONFIDENCE = 0.6
_WITHOUT_A_SPACE = (BREAK, CLOSING_QUOTE, HYPHEN, *".,;:!?)…")


def ghost_text(spot: Spot, unwanted: Unwanted, confidence: float) -> Suggestion | None:
    # Where text follows, the next word may well be there already.
    typed, ends_line = "".join(spot.typed), spot.following[:1] in "\r\n"
    for rest, probability in _endings(spot, unwanted, confidence):
        last_word, here = spot.typed.prefix + rest, spot
        for _ in range(_MOST_WORDS - 1):
            # Accepting costs a key, so one letter alone is worth nothing and is not at risk.
            needed = confidence if len(rest) < 2 else max(confidence, _PHRASE_CONFIDENCE)
            if probability < needed or not ends_line:
                break
            context = here.context.after(last_word, here.evidence.link.lexicon)
            here = Spot(context, Typed("", ""), "")
            with_space = probability * _chance_of_a_space(here)
            following = _endings(here, unwanted, needed / with_space) if with_space > needed else []
            if not following:
                break
            last_word, probability = following[0][0], with_space * following[0][1]
            rest += f" {last_word}"
        if len(rest) > 1:
            return Suggestion(typed + rest, probability)
    return None


def _endings(spot: Spot, unwanted: Unwanted, least: float) -> list[tuple[str, float]]:
    """What is left to type of each likely enough word. Ghost text cannot change typed letters."""
    if (ranking := spot.rank()) is None:
        return []
    likely = takewhile(lambda index: ranking.probabilities.item(index) >= least, ranking.best_first)
    typed = unicodedata.normalize("NFC", spot.typed.prefix)
    return [
        (choice.word[len(typed) :], choice.probability)
        for choice in spot.choices(ranking._replace(best_first=list(likely)), unwanted)
        if choice.word.startswith(typed)
    ]


def _chance_of_a_space(spot: Spot) -> float:
    vocabulary = spot.evidence.link.model.vocabulary
    marks = np.array([vocabulary.id_of(mark) for mark in _WITHOUT_A_SPACE])
    known = marks[marks != UNKNOWN_ID]
    return max(0.0, 1 - float(np.exp(spot.evidence.distribution.log_probabilities(known)).sum()))
