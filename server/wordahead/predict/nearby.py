"""Evidence from the text around the cursor, where it matters how recent a use is."""

import numpy as np

from wordahead.arrays import Flags, Floats, Ints
from wordahead.learned.document import AHEAD, BEHIND, Surroundings
from wordahead.learned.lexicon import CURLY, STEM, Lexicon
from wordahead.model.vocabulary import STEMS
from wordahead.text.numbering import BREAK_ID, LONE_BREAK, UNKNOWN_ID

FEATURES = (
    *("near uses", "near recent uses", "near latest uses", "near closeness"),
    *("near 2-grams", "near 3-grams", "near 4-grams", "near 5-grams", "near recent 2-grams"),
    *("near skip-grams", "near 2-grams with capital"),
    *("near mid-sentence", "near mid-sentence capitals", "near stem"),
)
TOTALS = (
    "near size",
    *(f"near {name} total" for name in ("2-gram", "3-gram", "4-gram", "5-gram", "skip")),
)
(USES, _RECENT, _LATEST, _CLOSENESS, _BIGRAMS, _, _, _, _RECENT_BIGRAMS) = range(9)
_SKIPS, _CAPITAL_BIGRAMS, MID_SENTENCE, MID_SENTENCE_CAPITALS, _STEM = range(9, 14)

_DISTANCES = np.arange(1, BEHIND + AHEAD + 8)
_NEARNESS = np.array(
    [4 * np.exp(-_DISTANCES / 400), 4 * np.exp(-_DISTANCES / 40), len(_DISTANCES) / _DISTANCES]
)
# Words are repeated less closely towards the text that follows than from the text before.
_NEARNESS_AHEAD, _NEARNESS_BEHIND = _NEARNESS[:, 20:], _NEARNESS[:, ::-1].copy()
_PLACES = np.arange(len(_DISTANCES), dtype=np.int16)
_PADDING = np.full(4, UNKNOWN_ID, np.int32)
# Only decides which words the ranker gets to see.
_PROMISE = np.array([0.1, 0.2, 0.1, 0, 2, 8, 16, 16, 1, 0.5], np.float32)


class Nearby:
    """A table with a column for each place in the text. A word's is that of its last use."""

    def __init__(self, around: Surroundings, lexicon: Lexicon) -> None:
        # What follows the cursor goes first, so that the text ends with the context.
        self.ids = ids = np.concatenate([_PADDING, around.after, LONE_BREAK, around.before])
        words, size = lexicon.word.take(ids), len(ids)
        # The spare last place stands for all words that are numbered later.
        self._places = np.zeros(len(lexicon) + 1, np.int16)
        self._places[words] = _PLACES[:size]
        self._places[UNKNOWN_ID] = 0
        columns = self._places.take(words).astype(np.intp)

        self._table = table = np.zeros((len(FEATURES), size), np.float32)
        table[USES] = np.bincount(columns, None, size)
        ahead = size - len(around.before)
        nearness = [
            _NEARNESS_AHEAD[:, :ahead],
            _NEARNESS_BEHIND[:, len(_DISTANCES) + ahead - size :],
        ]
        recency, lateness, table[_CLOSENESS] = np.concatenate(nearness, axis=1)
        table[_RECENT] = np.bincount(columns, recency, size)
        table[_LATEST] = np.bincount(columns, lateness, size)
        capitals, mid_sentence = lexicon.has_capital.take(ids), lexicon.mid_sentence(ids)
        table[MID_SENTENCE] = np.bincount(columns, mid_sentence, size)
        table[MID_SENTENCE_CAPITALS] = np.bincount(columns[mid_sentence & capitals], None, size)
        self.totals = [size, *self._count_matches(words, columns, recency, capitals)]
        table[:, 0] = 0  # The column of every word that is not here.

        (used,) = table[USES].nonzero()
        used = used[lexicon.is_word.take(words.take(used))]
        promise = _PROMISE.dot(table[: len(_PROMISE)].take(used, 1))
        self.promising: Ints = words.take(used.take(promise.argsort()[::-1]))
        stems = lexicon.traits[words.take(used), STEM]
        self._stems = np.bincount(stems, table[USES].take(used), STEMS)
        self._lexicon = lexicon

    def _count_matches(
        self, words: Ints, columns: Ints, recency: Floats, capitals: Flags
    ) -> list[int]:
        """Counts what followed earlier uses of the last one to four tokens."""
        table, size, totals = self._table, len(words), [0] * 5
        places = (words[3:-1] == words[-1]).nonzero()[0] + 4
        if len(places):
            followers = columns.take(places)
            table[_RECENT_BIGRAMS] = np.bincount(followers, recency.take(places), size)
            table[_CAPITAL_BIGRAMS] = np.bincount(followers, capitals.take(places), size)
        for length in range(1, 5):
            if not len(places):
                break
            table[_BIGRAMS + length - 1] = np.bincount(columns.take(places), None, size)
            totals[length - 1] = len(places)
            if words[-length] == BREAK_ID:
                return totals
            places = places[words.take(places - length - 1) == words[-length - 1]]
        if words[-1] != BREAK_ID:
            skips = columns[4:][words[2:-2] == words[-2]]
            table[_SKIPS], totals[-1] = np.bincount(skips, None, size), len(skips)
        return totals

    def has(self, words: Ints) -> Ints:
        """Not 0 for each word that is here."""
        return self._places.take(words, mode="clip")

    def describe(self, words: Ints, stems: Ints, out: Floats) -> None:
        self._table.take(self.has(words), 1, out, "clip")
        out[_STEM] = self._stems.take(stems)

    def curly_lead(self) -> int:
        return int(self._lexicon.traits[self.ids, CURLY].sum())
