"""A word-frequency list, which widens a text's vocabulary and unigrams or stands in for a text."""

import math
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.errors import WordaheadError
from wordahead.languages.detection import is_native
from wordahead.model.vocabulary import Vocabulary
from wordahead.text.token_ids import BREAK_ID, UNKNOWN_ID
from wordahead.text.token_table import TokenTable
from wordahead.text.tokens import is_word, tokenize

# Of running text, roughly. A list counts neither paragraphs nor the marks that will be unknown.
_SHARE_OF_BREAKS, _SHARE_OF_UNKNOWN = 0.02, 0.12


def parse_frequencies(lines: Iterable[str], name: str) -> dict[str, float]:
    """Each spelling's share of the list. Entries are split into words as any text is."""
    counts: defaultdict[str, float] = defaultdict(float)
    for number, line in enumerate(lines, 1):
        if not (fields := line.split()) or line.startswith("#"):
            continue
        if len(fields) < 2 or not 0 <= (count := _number(fields[-1])) < 1e18:
            raise WordaheadError(f"line {number} of {name} is not a word and then its count")
        for word in filter(is_word, tokenize(" ".join(fields[:-1]))):
            counts[word] += count
    if not (total := sum(counts.values())):
        raise WordaheadError(f"{name} has no word with a count above 0")
    return {word: count / total for word, count in counts.items() if count}


def check_letters(frequencies: dict[str, float], language: str) -> None:
    if sum(share for word, share in frequencies.items() if is_native(word, language)) < 0.5:
        raise WordaheadError(
            f"most of --frequencies is not in the letters of '{language}': name its language with "
            "--language, or keep every word with --no-clean"
        )


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def listed_shares(frequencies: dict[str, float], token_table: TokenTable) -> Floats:
    """By the ids of the token table, which gains the spellings that it lacked."""
    ids = np.array(list(map(token_table.number, frequencies)), np.intp)
    token_table.describe_new_tokens()
    return np.bincount(ids, list(frequencies.values()), len(token_table))


def listed_unigrams(shares: Floats, ids: Ints, vocabulary: Vocabulary) -> Floats:
    """The list's probabilities among the vocabulary's words. `ids` has each spelling's token."""
    unigrams = np.bincount(ids[: len(shares)], shares, len(vocabulary))
    unigrams[: vocabulary.first_word] = 0
    return unigrams / (unigrams.sum() or 1)


def blended(listed: Floats, share: float, first_word: int, unigrams: Floats) -> Floats:
    """The list gets `share` of the words' probability, and the marks keep theirs."""
    mixture = unigrams.copy()
    mixture[first_word:] *= 1 - share * listed.sum()
    mixture += listed * (share * unigrams[first_word:].sum())
    return mixture


def unigrams_without_text(listed: Floats) -> Floats:
    """A word that the list lacks counts as its rarest."""
    unigrams: Floats = np.maximum(listed, listed[listed > 0].min(initial=1))
    unigrams *= (1 - _SHARE_OF_BREAKS - _SHARE_OF_UNKNOWN) / unigrams[UNKNOWN_ID + 1 :].sum()
    unigrams[[BREAK_ID, UNKNOWN_ID]] = _SHARE_OF_BREAKS, _SHARE_OF_UNKNOWN
    return unigrams
