"""How well a model's n-grams alone, with no ranker and no learning, expect a text."""

import math
from collections.abc import Iterable

import numpy as np

from wordahead.model.model import Model
from wordahead.text.token_ids import BREAK_ID, UNKNOWN_ID
from wordahead.text.tokens import fold, is_word, tokenize
from wordahead_tools.training.options import STUPID_BACKOFF


def perplexity_and_oov(model: Model, texts: Iterable[str]) -> dict[str, float | None]:
    """The perplexity of the known tokens and paragraph ends, and the percent of unknown words."""
    log_sum, scored, words, unknown = 0.0, 0, 0, 0
    reach = model.ngrams.order - 1
    for paragraph in (paragraph for text in texts for paragraph in text.split("\n")):
        tokens = list(map(fold, tokenize(paragraph)))
        if not tokens:
            continue
        ids = [BREAK_ID, *map(model.vocabulary.id_of, tokens), BREAK_ID]
        word_ids = [
            number for token, number in zip(tokens, ids[1:], strict=False) if is_word(token)
        ]
        words += len(word_ids)
        unknown += word_ids.count(UNKNOWN_ID)
        for at in range(1, len(ids)):
            if ids[at] != UNKNOWN_ID:
                expected = model.ngrams.after(ids[max(at - reach, 0) : at])
                log_sum += expected.log_probabilities(np.array([ids[at]])).item()
                scored += 1
    # Stupid backoff's scores add up to more than 1, which would flatter it.
    has_perplexity = unknown < words and model.training.get("smoothing") != STUPID_BACKOFF
    return {
        "perplexity": math.exp(-log_sum / scored) if has_perplexity else None,
        "oov": 100 * unknown / words if words else None,
    }
