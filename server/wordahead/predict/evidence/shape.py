"""How a word's length and capitals fit the typed letters and the place in the sentence."""

import math

import numpy as np

from wordahead.predict.context import Context
from wordahead.predict.evidence.source import Candidates, Source
from wordahead.text.token_ids import BREAK_ID
from wordahead.text.tokens import HYPHEN, LONGEST_WORD, is_word

_LOG_ODDS = np.log((np.arange(256) + 1) / (256 - np.arange(256)), dtype=np.float32)  # By share.
_LOG_LETTERS = np.log1p(np.arange(LONGEST_WORD + 1), dtype=np.float32)


class WordShape(Source):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        words = list(filter(is_word, context.last_tokens))
        self.shared = {
            "sentence start": context.position.starts_sentence,
            "paragraph start": context.history[-1] == BREAK_ID,
            "after name": context.writer.names(context.paragraph_ids[-2:]).item(-1),
            "after capital": context.last_tokens[-1][0].isupper(),
            "in title case": len(words) > 1 and all(word[0].isupper() for word in words),
            "after hyphen": context.last_tokens[-1] == HYPHEN,
        }

    def describe(self, candidates: Candidates) -> None:
        prefix, words, (of_each, shared) = candidates.prefix, candidates.words, candidates.features
        of_each["letters left"] = _LOG_LETTERS.take(words.lengths - len(prefix), mode="clip")
        of_each["capital lead"] = _LOG_ODDS.take(words.capital_shares)
        of_each["capital lead after name"] = _LOG_ODDS.take(words.capital_shares_after_name)
        shared["letters typed"] = math.log1p(len(prefix))
        shared["none typed"] = not prefix
        shared["capital typed"] = prefix[:1].isupper()
        shared["capitals typed"] = len(prefix) > 1 and prefix.isupper()
