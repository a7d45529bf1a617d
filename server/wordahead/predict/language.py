"""Which language the writer is in, from the words around the cursor.

Lines and paragraphs are read in order. All that came before one counts for less than one telling
word in it, so a writer who starts it in another language is followed at once.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import accumulate, pairwise

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.languages.detection import LANGUAGES, handicap, letter_votes, votes_by_frequency
from wordahead.languages.registry import languages
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.predict.cursor import Cursor
from wordahead.text.line_ends import split_lines
from wordahead.text.token_ids import BREAK_ID
from wordahead.text.tokens import fold, is_elision, is_word

_REACH = 60  # Tokens, on either side.
_REACH_IN_CHARACTERS = 20 * _REACH
_MOST_LINES = 4
_NAME_WEIGHT = 0.5  # Names travel between languages.
_HANDICAPS = np.array(list(map(handicap, languages().values())), np.float32)
# How far behind the last line's language another may start.
_LOWEST_START = -0.75 - _HANDICAPS / 4
_OTHER_SCRIPT = -1000
# A model that lacks a typed letter has nothing to offer, so this outweighs being the default.
_TYPED_LETTERS = 0.7


def language_scores(cursor: Cursor, writer: WriterVocabulary) -> Floats:
    """For each of LANGUAGES, at the start of the word."""
    before = cursor.surroundings.before[-_REACH:]
    rest_of_line, later_lines = _rest_of_paragraph(cursor, writer)
    # Later lines may be in another language, so they count as if they were the earliest.
    ids = np.concatenate([later_lines, before, rest_of_line])
    starts = [len(later_lines) + at for at in _line_starts(before, cursor.preceding, writer)]

    packed = b"".join([_packed_votes(writer.tokens[number]) for number in ids.tolist()])
    votes = np.frombuffer(packed, np.float32).reshape(len(ids), -1)
    weights = np.where(writer.names(ids), np.float32(_NAME_WEIGHT), np.float32(1))
    weights[[start for start in starts if start < len(ids)]] = 1  # Any line may have a capital.
    scores: Floats = -_HANDICAPS
    for start, stop in pairwise([0, *starts, len(ids)]):
        scores = np.maximum(scores - scores.max(), _LOWEST_START)
        scores += weights[start:stop].dot(votes[start:stop])
    return scores


def with_typed_letters(scores: Floats, prefix: str) -> Floats:
    """A first word's letters may be all that tells the language."""
    if not prefix:
        return scores
    scores = scores + _scores_of_script(prefix[0])
    if not prefix.isascii():
        for language, weight in letter_votes(prefix):
            scores[language] += max(weight, _TYPED_LETTERS)
    return scores


def _rest_of_paragraph(cursor: Cursor, writer: WriterVocabulary) -> tuple[Ints, Ints]:
    """The tokens after the cursor: those on its line, and those on later lines."""
    after = cursor.surroundings.after[:_REACH]
    after = after[: [*after.tolist(), BREAK_ID].index(BREAK_ID)]
    if not len(after):
        return after, after
    words = _word_places(after, writer)
    on_this_line = _count_words(split_lines(cursor.following[:_REACH_IN_CHARACTERS])[0])
    line_end = words[min(on_this_line, len(words) - 1)]
    return after[:line_end], after[line_end:]


def _line_starts(before: Ints, preceding: str, writer: WriterVocabulary) -> list[int]:
    """Where the last few lines start. Tokens mark only paragraphs, so we count words back."""
    words = _word_places(before, writer)
    last_lines = split_lines(preceding[-_REACH_IN_CHARACTERS:])[-_MOST_LINES:]
    words_back = accumulate(map(_count_words, reversed(last_lines)))
    starts = {words[-1 - count] for count in words_back if count < len(words)}
    starts.update(((before == BREAK_ID).nonzero()[0] + 1).tolist())
    return sorted(starts)[-_MOST_LINES:]


def _word_places(ids: Ints, writer: WriterVocabulary) -> list[int]:
    """The index of each word, and then that of the end."""
    return [*writer.is_word.take(ids).nonzero()[0].tolist(), len(ids)]


def _count_words(line: str) -> int:
    return sum(chunk.isalpha() or any(map(str.isalpha, chunk)) for chunk in line.split())


@lru_cache(maxsize=1 << 12)
def _packed_votes(token: str) -> bytes:
    """Bytes are smaller than arrays, and quicker to join."""
    votes = np.zeros(len(LANGUAGES), np.float32)
    if is_word(token) or is_elision(token):
        for language, weight in votes_by_frequency(fold(token).strip("<>")):
            votes[language] = weight
    return votes.tobytes()


@lru_cache(maxsize=1 << 8)
def _scores_of_script(letter: str) -> Floats:
    """A model has no words in another script than its own."""
    script = _script_of(letter)
    return np.array([0 if own in ("", script) else _OTHER_SCRIPT for own in _scripts()], np.float32)


@cache
def _scripts() -> list[str]:
    return [each.letters and _script_of(each.letters[0]) for each in languages().values()]


def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
