"""Which language the writer is in, from the words around the cursor.

Lines and paragraphs are read in order. All that came before one counts for less than one telling
word in it, so a writer who starts it in another language is followed at once.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np

from wordahead.arrays import Floats, Ints
from wordahead.languages.detection import LANGUAGES, handicap, letter_votes, votes_by_frequency
from wordahead.languages.registry import languages
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.predict.cursor import Cursor
from wordahead.text.token_ids import BREAK_ID
from wordahead.text.tokens import fold, is_elision, is_word

_REACH = 60  # Tokens, on either side.
_MOST_LINES = 4
_NAME_WEIGHT = 0.5  # Names travel between languages.
_HANDICAPS = np.array(list(map(handicap, languages().values())), np.float32)
# How far behind the last line's language another may start.
_LOWEST_START = -0.75 - _HANDICAPS / 4
_OTHER_SCRIPT = -1000


def language_scores(cursor: Cursor, writer: WriterVocabulary) -> Floats:
    """For each of LANGUAGES, at the start of the word."""
    before, after = cursor.surroundings.before[-_REACH:], cursor.surroundings.after[:_REACH]
    after = after[: [*after.tolist(), BREAK_ID].index(BREAK_ID)]
    # The paragraph's later lines may be in another language, and count only with the earlier ones.
    rest_of_line = cursor.following[: 20 * _REACH].partition("\n")[0]
    places = [*writer.is_word.take(after).nonzero()[0].tolist(), len(after)]
    line_end = places[min(_count_words(rest_of_line), len(places) - 1)]
    ids = np.concatenate([after[line_end:], before, after[:line_end]])
    starts = [len(after) - line_end + at for at in _line_starts(before, cursor.preceding, writer)]

    packed = b"".join([_packed_votes(writer.tokens[number]) for number in ids.tolist()])
    votes = np.frombuffer(packed, np.float32).reshape(len(ids), -1)
    weights = np.where(writer.names(ids), np.float32(_NAME_WEIGHT), np.float32(1))
    scores: Floats = -_HANDICAPS
    for start, stop in zip([0, *starts], [*starts, len(ids)], strict=True):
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
            scores[language] += weight
    return scores


def _line_starts(before: Ints, preceding: str, writer: WriterVocabulary) -> list[int]:
    """Where the last few lines start among the tokens. Those mark only paragraphs, so we count."""
    lines = preceding[-20 * _REACH :].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    words = [*writer.is_word.take(before).nonzero()[0].tolist(), len(before)]
    counts = accumulate(map(_count_words, lines[: -_MOST_LINES - 1 : -1]))
    starts = {words[-1 - count] for count in counts if count < len(words)}
    starts.update(((before == BREAK_ID).nonzero()[0] + 1).tolist())
    return sorted(starts)[-_MOST_LINES:]


def _count_words(line: str) -> int:
    return sum(any(map(str.isalpha, chunk)) for chunk in line.split())


@lru_cache(maxsize=1 << 12)
def _packed_votes(token: str) -> bytes:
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
