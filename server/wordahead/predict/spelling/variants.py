"""Following the writer's spelling, British or American."""

import numpy as np

from wordahead.languages.variants import AMERICAN, BRITISH, respelled, variant_of
from wordahead.learned.vocabulary import VARIANT
from wordahead.predict.evidence import Evidence
from wordahead.predict.evidence.learned import LearnedCounts
from wordahead.predict.evidence.nearby import NearbyText

_BY_SETTING = {"british": BRITISH, "american": AMERICAN}


def in_writers_variant(evidence: Evidence, word: str, typed: str) -> str:
    """A folded word, or its twin if that is how the writer spells and begins as was typed."""
    if not (variant := variant_of(word)) or _wanted(evidence, word, variant) != -variant:
        return word
    twin = respelled(word, -variant)
    return twin if twin.startswith(typed) else word


def _wanted(evidence: Evidence, word: str, variant: int) -> int:
    """By the setting, the writer's use of this very word, or their use of all such words."""
    if fixed := _BY_SETTING.get(evidence.context.settings.spelling):
        return fixed
    writer, nearby, learned = evidence.context.writer, evidence[NearbyText], evidence[LearnedCounts]
    pair = np.array([writer.ids.get(w, writer.cursor) for w in (word, respelled(word, -variant))])
    own, twins = nearby.uses_of_spellings(pair).tolist()
    lead = (own - twins) * variant or nearby.lead(VARIANT) or learned.lead(VARIANT)
    return int(np.sign(lead))
