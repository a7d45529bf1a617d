"""The table by which the server tells languages apart, from wordfreq."""

import math
from itertools import islice

import wordfreq

from wordahead.languages.detection import is_native
from wordahead.languages.frequencies import TABLE, TOP_GRADE
from wordahead.languages.registry import languages
from wordahead.text.tokens import tokenize

WORDS_WITH_A_MODEL, WORDS_WITHOUT = 2000, 500
# A word has no grade where it is this many times rarer than in its commonest language.
WIDEST_RATIO = 400
# Our languages that wordfreq names otherwise, or that stand for several.
WORDFREQ_CODES = {
    "da": ("da", "nb"),
    "hr": ("sh",),
    "other": ("ca", "fil", "is", "lt", "lv", "mk", "sk", "sl"),
}


def write_frequency_table() -> None:
    available = wordfreq.available_languages("small")
    lists = {
        code: [wordfreq.get_frequency_dict(name, "small") for name in names]
        for code in languages()
        if (names := [name for name in WORDFREQ_CODES.get(code, [code]) if name in available])
    }
    words = {
        word
        for code in lists
        for shares in lists[code]
        for word in islice(
            shares, WORDS_WITH_A_MODEL if languages()[code].model_path else WORDS_WITHOUT
        )
        # A single letter is as often a variable or an initial.
        if len(word) > 1 and word[0].isalpha() and tokenize(word) == [word]
    }
    lines = []
    for word in words:
        shares = {
            code: share
            for code in lists
            if is_native(word, code) and (share := max(each.get(word, 0) for each in lists[code]))
        }
        if shares:
            lines.append(f"{word} {' '.join(graded(shares))}\n".encode())
    TABLE.write_bytes(b"".join(sorted(lines)))


def graded(shares: dict[str, float]) -> list[str]:
    best = max(shares.values())
    return [
        f"{code}{grade}"
        for code, share in shares.items()
        if (grade := round(TOP_GRADE * (1 - math.log(best / share, WIDEST_RATIO)))) > 0
    ]
