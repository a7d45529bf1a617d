"""Which language a whole text is in."""

from collections.abc import Iterable

import numpy as np

from wordahead.arrays import Floats
from wordahead.languages.detection import LANGUAGES, votes


def tally(words: Iterable[tuple[str, float]]) -> Floats:
    """The votes for each of LANGUAGES, from folded words and how common they are."""
    totals = np.zeros(len(LANGUAGES))
    for word, amount in words:
        for language, weight in votes(word):
            totals[language] += weight * amount
    return totals


def winner(totals: Floats) -> str:
    return LANGUAGES[totals.argmax()] if totals.any() else "other"
