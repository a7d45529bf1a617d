"""Words that the typed letters would begin, had one of them not been a slip."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from wordahead.arrays import Floats
from wordahead.model.vocabulary import prefix_range
from wordahead.predict.evidence import ROW, Candidates, Evidence

SHORTEST_CORRECTED = 3

# Logarithms of how likely each kind of slip is.
_APOSTROPHE, _SWAP, _SPELLING, _OTHER = -1.0, -5.0, -5.5, -7.0
# A slip of spelling mixes up two vowels, or a single and a double letter.
_VOWELS = "aeiouyäöüéаеиоуыэюяё"
_SHORT = 4
# Log probabilities: above the first we do not suspect a slip, and above the second a match is good.
_BEYOND_DOUBT, GOOD_MATCH = -9.0, -12.0
# What a word that the writer uses is worth at least.
_OWN_WORD = -8.5
_FROM_EACH_VARIANT = 4


def plausibility(candidates: Candidates) -> Floats:
    """Log probabilities that, unlike the ranker's, do not take the typed letters for granted."""
    features = candidates.features
    in_model = features[ROW["n-gram"]] - 30 * features[ROW["unknown"]]
    in_use = features[ROW["near uses"]] + features[ROW["far uses"]] > 0
    plausible: Floats = np.maximum(in_model, _OWN_WORD, out=in_model, where=in_use)
    return plausible


def corrections(
    evidence: Evidence, prefix: str, best_match: float
) -> tuple[Candidates, Floats] | None:
    """Those that rival the best exact match, with their plausibility given the slip."""
    if best_match > _BEYOND_DOUBT:
        return None
    link = evidence.link
    costs: dict[int, float] = {}
    model, lexicon = link.model, link.lexicon
    for variant, cost in _variants(model.vocabulary.tokens, model.vocabulary.first_word, prefix):
        start, stop = model.vocabulary.starting_with(variant)
        costs |= dict.fromkeys(
            model.ngrams.commonest(start, stop, _FROM_EACH_VARIANT).tolist(), cost
        )
    for variant, cost in _variants(lexicon.with_initial(prefix[0]), 0, prefix):
        words = evidence.in_use(lexicon.starting_with(variant))[:_FROM_EACH_VARIANT]
        costs |= dict.fromkeys(link.codes.take(words).tolist(), cost)
    codes = [code for code in costs if not link.word(code).startswith(prefix)]
    if not codes:
        return None
    candidates = evidence.describe(np.array(codes), prefix)
    return candidates, plausibility(candidates) + [costs[code] for code in codes]


def _variants(words: Sequence[str], first: int, prefix: str) -> Iterator[tuple[str, float]]:
    """Prefixes of the sorted words that are one edit away. The likelier slips come last."""
    edits = {prefix[1:]: _OTHER} if len(prefix) > _SHORT else {}
    for at in range(1, len(prefix)):
        head, typed, rest = prefix[:at], prefix[at], prefix[at + 1 :]
        # Without its last letter, a short prefix fits too much.
        is_replaceable = rest or len(prefix) > _SHORT
        if is_replaceable:
            edits[head + rest] = _SPELLING if typed == head[-1] else _OTHER
        for letter in _next_letters(words, first, head):
            edits[head + letter + typed + rest] = _SPELLING if letter == typed else _OTHER
            if is_replaceable:
                are_vowels = letter in _VOWELS and typed in _VOWELS
                edits[head + letter + rest] = _SPELLING if are_vowels else _OTHER
    for at in range(1, len(prefix)):
        edits[prefix[: at - 1] + prefix[at] + prefix[at - 1] + prefix[at + 1 :]] = _SWAP
        edits[f"{prefix[:at]}'{prefix[at:]}"] = _APOSTROPHE
    edits.pop(prefix, None)
    for variant, cost in sorted(edits.items(), key=lambda edit: edit[1]):
        place = bisect_left(words, variant, first)
        if place < len(words) and words[place].startswith(variant):
            yield variant, cost


def _next_letters(words: Sequence[str], first: int, head: str) -> Iterator[str]:
    place, stop = prefix_range(words, head, first)
    while place < stop:
        letter = words[place][len(head) : len(head) + 1]
        yield letter
        place = (
            bisect_left(words, head + letter + "\U0010ffff", place + 1, stop)
            if letter
            else place + 1
        )
