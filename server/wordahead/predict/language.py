"""Which language the writer is in, from the words around the cursor."""

import numpy as np

from wordahead.arrays import Floats
from wordahead.languages.detection import votes
from wordahead.learned.surroundings import Surroundings
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.text.token_ids import BREAK_ID

_REACH = 60
# Earlier paragraphs weigh less than one telling word in this one.
_EARLIER_WEIGHT = 0.9


def language_votes(surroundings: Surroundings, writer: WriterVocabulary) -> Floats:
    before, after = surroundings.before[-_REACH:], surroundings.after[:_REACH]
    start = len(before) - [*before[::-1].tolist(), BREAK_ID].index(BREAK_ID)
    stop = [*after.tolist(), BREAK_ID].index(BREAK_ID)
    total = writer.language_votes(np.concatenate([before[start:], after[:stop]]))
    if start:
        earlier = writer.language_votes(before[:start])
        total += earlier * (_EARLIER_WEIGHT / max(earlier.max(), 1))
    return total


def with_prefix_votes(total: Floats, prefix: str) -> Floats:
    """A first word's letters may be all that tells the language."""
    if prefix.isascii():
        return total
    total = total.copy()
    for language, weight in votes(prefix):
        total[language] += weight
    return total
