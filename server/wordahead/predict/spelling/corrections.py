"""Words that the typed letters would begin, had one of them not been a slip."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

import numpy as np

from wordahead.arrays import Floats
from wordahead.languages.registry import language_of
from wordahead.model.vocabulary import LAST_CHARACTER
from wordahead.predict.evidence import Evidence
from wordahead.predict.evidence.source import Candidates
from wordahead.predict.spelling.accents import with_accents
from wordahead.text.tokens import APOSTROPHES, fold

_SHORTEST_CORRECTED = 3

# Logarithms of how likely each kind of slip is.
# A slip of spelling mixes up two vowels, or a single and a double letter.
_APOSTROPHE, _SWAP, _SPELLING, _OTHER = -1.0, -5.0, -5.5, -7.0
_ACCENT, _ACCENT_IN_WHOLE_WORD = -3.0, -0.5
_SHORT = 4
# Log probabilities: above the first we do not suspect a slip, and above the second a match is good.
_BEYOND_DOUBT, GOOD_MATCH = -11.0, -12.0
# What a word that the writer uses is worth at least.
_OWN_WORD = -8.5
_FROM_EACH_VARIANT = 4


class SortedWords(Protocol):
    def first_word_from(self, text: str) -> str: ...


def may_be_a_slip(typed: str) -> bool:
    """A last apostrophe may close a quote."""
    return len(typed) >= _SHORTEST_CORRECTED and typed[-1] not in APOSTROPHES


def plausibility(candidates: Candidates) -> Floats:
    """Log probabilities that, unlike the ranker's, do not take the typed letters for granted."""
    features = candidates.features.of_each
    in_model = features["n-gram"] - 30 * features["unknown"]
    in_use = features["near uses"] + features["far uses"] > 0
    plausible: Floats = np.maximum(in_model, _OWN_WORD, out=in_model, where=in_use)
    return plausible


def corrections(
    evidence: Evidence, typed: str, best_match: float
) -> tuple[Candidates, Floats] | None:
    """Those that rival the best exact match, with their plausibility given the slip."""
    prefix, joint = fold(typed), evidence.context.joint
    model, writer = joint.model, joint.writer
    is_doubtful = best_match <= _BEYOND_DOUBT
    if not is_doubtful and language_of(model.language).spelling.accents_are_rare:
        return None
    costs: dict[int, float] = {}
    for reading, cost in _readings(model.vocabulary, prefix, model.language, is_doubtful):
        start, stop = model.vocabulary.starting_with(reading)
        commonest = model.ngrams.commonest(start, stop, _FROM_EACH_VARIANT).tolist()
        costs |= dict.fromkeys(commonest, cost)
        if cost == _ACCENT and joint.token(start) == reading:
            costs[start] = _ACCENT_IN_WHOLE_WORD
    for reading, cost in _readings(writer, prefix, model.language, is_doubtful):
        words = evidence.in_use(writer.starting_with(reading))[:_FROM_EACH_VARIANT]
        costs = dict.fromkeys(joint.joint_ids(words).tolist(), cost) | costs

    others = [word for word in costs if not joint.token(word).startswith(prefix)]
    if not others:
        return None
    candidates = evidence.describe(np.array(others), typed)
    return candidates, plausibility(candidates) + [costs[word] for word in others]


def _readings(
    words: SortedWords, prefix: str, language: str, is_doubtful: bool
) -> Iterator[tuple[str, float]]:
    """What the prefix may stand for, with the cost of that slip. The likelier slips come last."""
    begins_a_word = partial(_begins_a_word, words)
    if is_doubtful:
        edits = _one_edit_away(words, prefix, language_of(language).spelling.vowels)
        for reading in sorted(filter(begins_a_word, edits), key=edits.__getitem__):
            yield reading, edits[reading]
    for reading in with_accents(prefix, language, begins_a_word):
        yield reading, _ACCENT


def _one_edit_away(words: SortedWords, prefix: str, vowels: str) -> dict[str, float]:
    """Other prefixes, with the cost of each one's slip."""
    edits = {prefix[1:]: _OTHER} if len(prefix) > _SHORT else {}
    for at in range(1, len(prefix)):
        head, typed, rest = prefix[:at], prefix[at], prefix[at + 1 :]
        if not _begins_a_word(words, head):
            break
        # Without its last letter, a short prefix fits too much.
        is_replaceable = rest or len(prefix) > _SHORT
        if is_replaceable:
            edits[head + rest] = _SPELLING if typed == head[-1] else _OTHER
        for letter in _next_letters(words, head):
            edits[head + letter + typed + rest] = _SPELLING if letter == typed else _OTHER
            if is_replaceable:
                are_vowels = letter in vowels and typed in vowels
                edits[head + letter + rest] = _SPELLING if are_vowels else _OTHER
    for at in range(1, len(prefix)):
        edits[prefix[: at - 1] + prefix[at] + prefix[at - 1] + prefix[at + 1 :]] = _SWAP
        edits[f"{prefix[:at]}'{prefix[at:]}"] = _APOSTROPHE
    edits.pop(prefix, None)
    return edits


def _begins_a_word(words: SortedWords, start: str) -> bool:
    return words.first_word_from(start).startswith(start)


def _next_letters(words: SortedWords, head: str) -> Iterator[str]:
    word = words.first_word_from(head)
    while word.startswith(head):
        letter = word[len(head) : len(head) + 1]
        yield letter
        word = words.first_word_from(head + (letter + LAST_CHARACTER if letter else " "))
