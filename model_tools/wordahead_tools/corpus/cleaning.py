"""Dropping the paragraphs that would teach a model something false."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from wordahead.arrays import Flags, Ints
from wordahead.languages.detection import LANGUAGES
from wordahead.learned.counts import NO_COUNTS, Counts
from wordahead.text.token_ids import BREAK_ID
from wordahead.text.token_table import TokenTable
from wordahead.text.tokens import CODE

# Shorter lines, such as "Thanks a lot.", recur because people really write them again.
_SHORTEST_DUPLICATE = 4
_REMEMBERED_LINES = 5_000_000
_LONGEST_SPAM_PHRASE = 8
_SPAM_REPEATS = 3
_FOREIGN_LEAD = 1.0
_RETWEET_SIGN = "RT"


@dataclass
class Removed:
    """How many lines and words each step took out of how many."""

    lines: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    hidden: int = 0  # Secrets, code and maths, which reading has already made one mark each.

    @property
    def words_left(self) -> int:
        return self.words[READ] - sum(self.words[step] for step in (FOREIGN, SPAM, DUPLICATE))


READ, FOREIGN, SPAM, DUPLICATE = "read", "in another language", "repeated-phrase spam", "duplicates"


def paragraph_lengths(ids: Ints) -> Ints:
    """Each with the BREAK_ID that ends it."""
    lengths: Ints = np.diff((ids == BREAK_ID).nonzero()[0], prepend=-1)
    return lengths


class Paragraphs:
    """Token ids, with each paragraph ended by one BREAK_ID."""

    def __init__(self, ids: Ints, token_table: TokenTable) -> None:
        self.ids, self.token_table = ids, token_table
        self.folded = token_table.word.take(ids)
        self.lengths = paragraph_lengths(ids)
        self.starts = self.lengths.cumsum() - self.lengths
        self.word_counts = self._sums(token_table.is_word.take(ids))

    def _sums(self, by_token: Flags) -> Ints:
        return np.add.reduceat(by_token, self.starts, dtype=np.int32)

    def foreign(self, language: str) -> Flags:
        """Which are clearly in some other language."""
        foreign = np.zeros(len(self.starts), np.bool_)
        if language not in LANGUAGES:
            return foreign
        rows, votes = self.token_table.language_votes()
        own, token_rows = LANGUAGES.index(language), rows.take(self.ids)
        # No single rival can have a larger lead than all rivals' best votes together.
        best_leads = np.delete(votes, own, axis=1).max(axis=1) - votes[:, own]
        suspects = np.add.reduceat(best_leads.take(token_rows), self.starts) >= _FOREIGN_LEAD
        if suspects.any():
            lengths = self.lengths[suspects]
            theirs = votes.take(token_rows[suspects.repeat(self.lengths)], axis=0)
            totals = np.add.reduceat(theirs, lengths.cumsum() - lengths)
            foreign[suspects] = totals.max(axis=1) >= 1.5 * totals[:, own] + _FOREIGN_LEAD
        return foreign

    def spam(self) -> Flags:
        """Which are mostly one phrase, again and again."""
        spam = np.zeros(len(self.starts), np.bool_)
        repeats = np.zeros(len(self.ids), np.bool_)
        for period in range(1, _LONGEST_SPAM_PHRASE + 1):
            repeats[:period] = False
            np.equal(self.folded[period:], self.folded[:-period], out=repeats[period:])
            # A paragraph's first tokens would be compared with the paragraph before.
            repeats[np.minimum(self.starts + np.arange(period)[:, None], len(repeats) - 1)] = False
            repeated = self._sums(repeats)
            spam |= (repeated >= max(4, _SPAM_REPEATS * period)) & (2 * repeated > self.lengths)
        return spam

    def fingerprints(self) -> Ints:
        """Equal for paragraphs that differ only in case, spacing, numbers or addresses."""
        places = np.arange(len(self.ids)) - self.starts.repeat(self.lengths)
        mixed = (places << 32 | self.folded) * 0x2545F4914F6CDD1D
        mixed ^= mixed >> 29
        mixed *= 0x5851F42D4C957F2D
        return np.add.reduceat(mixed ^ mixed >> 32, self.starts)


class Cleaner:
    def __init__(self, token_table: TokenTable, language: str, enabled: bool = True) -> None:
        self.token_table, self.language, self.enabled = token_table, language, enabled
        self.removed = Removed()
        self._older = self._newer = NO_COUNTS

    def clean(self, ids: Ints) -> Ints:
        if not len(ids):
            return ids
        if self.enabled:
            ids = self._without_retweet_signs(ids)
        paragraphs = Paragraphs(ids, self.token_table)
        kept = np.ones(len(paragraphs.starts), np.bool_)
        self._record(READ, paragraphs, kept)
        self.removed.hidden += int(np.count_nonzero(ids == self.token_table.ids.get(CODE, -1)))
        if not self.enabled:
            return ids
        for step, unwanted in (
            (FOREIGN, paragraphs.foreign(self.language)),
            (SPAM, paragraphs.spam()),
            (DUPLICATE, self._seen_before(paragraphs)),
        ):
            self._record(step, paragraphs, kept & unwanted)
            kept &= ~unwanted
        return ids[kept.repeat(paragraphs.lengths)]

    def _without_retweet_signs(self, ids: Ints) -> Ints:
        """They stay as context, but are no words to suggest."""
        if (sign := self.token_table.ids.get(_RETWEET_SIGN)) is None:
            return ids
        code = self.token_table.number(CODE)
        self.token_table.describe_new_tokens()
        return np.where(ids == sign, code, ids)

    def _record(self, step: str, paragraphs: Paragraphs, which: Flags) -> None:
        self.removed.lines[step] += int(which.sum())
        self.removed.words[step] += int(paragraphs.word_counts[which].sum())

    def _seen_before(self, paragraphs: Paragraphs) -> Flags:
        prints = paragraphs.fingerprints()
        distinct, first = np.unique(prints, return_index=True)
        seen = np.ones(len(prints), np.bool_)
        seen[first] = False
        for known in (self._older, self._newer):
            if len(known.keys):
                seen[first] |= known.get(distinct) > 0

        # Two tables, so that most batches are merged into a small one.
        self._newer = self._newer.plus(Counts.of(distinct))
        if len(self._newer.keys) > _REMEMBERED_LINES // 16:
            full = len(self._older.keys) > _REMEMBERED_LINES
            self._older = self._newer if full else self._older.plus(self._newer)
            self._newer = NO_COUNTS
        return seen & (paragraphs.word_counts >= _SHORTEST_DUPLICATE)
