"""Title Case, as in "Frequently Asked Questions", which the ranker sees too seldom to learn."""

from itertools import compress

from wordahead.languages.detection import stop_words
from wordahead.languages.registry import language_of
from wordahead.predict.context import Context
from wordahead.text.token_ids import UNKNOWN_ID
from wordahead.text.tokens import BREAK

_SELDOM_CAPITALISED = 64  # Of 255 uses.


def continues_title(context: Context, word: str) -> bool:
    """Whether the paragraph is in Title Case so far, and the folded `word` would be part of it."""
    language = context.model.language
    if not (context.last_tokens[-1].istitle() and language_of(language).spelling.has_title_case):
        return False
    minor = stop_words(language)
    start, *tokens = (context.writer.tokens[number] for number in context.paragraph_ids.tolist())
    if start != BREAK or word in minor or not all(t[0].isupper() or t in minor for t in tokens):
        return False
    # Names have capitals in any sentence, and so has its first word.
    words = context.recent_words
    is_ordinary = (words.model_ids != UNKNOWN_ID) & (words.capital_shares < _SELDOM_CAPITALISED)
    return any(map(str.istitle, compress(tokens[1:], is_ordinary[2:].tolist())))
