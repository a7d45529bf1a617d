"""What the words of another tool's model are in our tokens, and how they are capitalised."""

import html
import re
from collections import Counter, defaultdict

import numpy as np

from wordahead.arrays import Floats
from wordahead.errors import WordaheadError
from wordahead.model.vocabulary import LARGEST_VOCABULARY, Vocabulary, in_model_order
from wordahead.text.tokens import (
    BREAK,
    HYPHEN,
    OPENING_QUOTE,
    SYMBOL,
    UNKNOWN,
    fold,
    is_word,
    tokenize_chunk,
)
from wordahead_tools.arpa.tables import END, START

SENTENCE_ENDS = (".", "!", "?")

# Treebank and Moses tokenizers have their own signs for hyphens and opening quotes.
_SPECIAL = {START: BREAK, END: BREAK, BREAK: SYMBOL, "@-@": HYPHEN, "``": OPENING_QUOTE} | {
    mark: mark for mark in (HYPHEN, OPENING_QUOTE)
}
_CLASS = re.compile(r"<[^\s<>]{1,40}>")
_CLITIC = re.compile(r"n't|'(?:[sdmt]|re|ve|ll)")
_ENGLISH_I = ("i", "i'm", "i'd", "i'll", "i've")


class Spellings:
    """An ARPA word may be several of our tokens: "much." starts as "much" and ends as "."."""

    def __init__(self, words: list[str], sentence_ends: bool) -> None:
        self._cased = list(map(_tokens, words))
        firsts = [fold(tokens[0]) for tokens in self._cased]
        lasts = [fold(tokens[-1]) for tokens in self._cased]
        self.tokens = in_model_order({*firsts, *lasts, *(SENTENCE_ENDS if sentence_ends else ())})
        if len(self.tokens) > LARGEST_VOCABULARY:
            raise WordaheadError(f"a model can have at most {LARGEST_VOCABULARY:,} words")
        self.ids = {token: number for number, token in enumerate(self.tokens)}
        self.first = np.array([self.ids[token] for token in firsts], np.int32)
        self.last = np.array([self.ids[token] for token in lasts], np.int32)
        self.is_single = np.array([len(tokens) == 1 for tokens in self._cased])
        self.is_start = np.array([word == START for word in words])
        self.is_end = np.array([word == END for word in words])
        self.continues_sentence = np.array([is_word(token) or token == "," for token in lasts])

    def vocabulary(self, mid_sentence: Floats, language: str) -> Vocabulary:
        """`mid_sentence` tells how common each ARPA word is where its case is its own."""
        capitalised: defaultdict[int, Counter[str]] = defaultdict(Counter)
        # Speech recognisers write everything in capitals, which tells us nothing.
        if any(is_word(tokens[0]) and not tokens[0].isupper() for tokens in self._cased):
            for tokens, word, weight in zip(self._cased, self.first, mid_sentence, strict=True):
                if weight and is_word(tokens[0]) and tokens[0] != tokens[0].lower():
                    capitalised[word][tokens[0].replace("’", "'")] += weight
        totals = np.bincount(self.first, mid_sentence, len(self.tokens))
        shares, shapes = np.zeros(len(self.tokens)), {}
        for word, forms in capitalised.items():
            shares[word] = forms.total() / totals[word]
            if (shape := forms.most_common(1)[0][0]) != self.tokens[word].capitalize():
                shapes[self.tokens[word]] = shape
        if language == "en":
            shares[[self.ids[word] for word in _ENGLISH_I if word in self.ids]] = 1
        return Vocabulary.build(self.tokens, np.column_stack([shares, shares]), shapes)


def _tokens(word: str) -> list[str]:
    if word in _SPECIAL:
        return [_SPECIAL[word]]
    if _CLASS.fullmatch(word):
        return [SYMBOL if fold(word) == BREAK else word]
    word = html.unescape(word[:1000])
    if _CLITIC.fullmatch(fold(word)):
        return [UNKNOWN]
    return tokenize_chunk(word) or [SYMBOL]
