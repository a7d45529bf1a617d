"""How likely punctuation is to come next. The ranker only weighs words against words."""

from collections.abc import Sequence

import numpy as np

from wordahead.predict.evidence import Evidence
from wordahead.predict.evidence.nearby import NearbyText
from wordahead.predict.evidence.network import NetworkFit
from wordahead.text.token_ids import UNKNOWN_ID

# The model counts as much as this many earlier uses of the last token. Each further token that
# matches halves that.
_MODEL_WEIGHT = 6.0


def chances_of_marks(evidence: Evidence, marks: Sequence[str]) -> dict[str, float]:
    """By the model, and by what followed the same words earlier in the text."""
    context, nearby = evidence.context, evidence[NearbyText]
    ids = np.array(list(map(context.model.vocabulary.id_of, marks)))
    by_model = np.exp(context.distribution.log_probabilities(ids))
    if (by_network := evidence[NetworkFit].probabilities(ids)) is not None:
        by_model = (by_model + by_network) / 2
    by_model[ids == UNKNOWN_ID] = 0

    own_ids = np.array([context.writer.ids.get(mark, -1) for mark in marks])
    seen = (nearby.continuations == own_ids[:, None]).sum(axis=1)
    weight = _MODEL_WEIGHT * 2.0 ** (1 - nearby.match_length)
    chances = (seen + weight * by_model) / (len(nearby.continuations) + weight)
    return dict(zip(marks, chances.tolist(), strict=True))
