"""A candidate as the writer would write it: with their capitals and their apostrophe."""

import unicodedata

import numpy as np

from wordahead.learned.memory import SPELLED_SO
from wordahead.predict.evidence import ROW, Candidates, Evidence
from wordahead.text.casing import Habits, spell

# The model's habit counts as much as this many of the writer's own uses.
_MODEL_WEIGHT = 2
_SHARE, _UNKNOWN = ROW["capital share"], ROW["unknown"]


def spelled(
    evidence: Evidence, candidates: Candidates, index: int, typed: str, capital_likely: bool
) -> str:
    word = evidence.link.word(candidates.codes.item(index))
    features = candidates.features
    usually = features.item(_SHARE, index) / 255
    capitals = _in_writers_text(candidates, "mid-sentence capitals", index)
    if capitals or usually > 0.5:
        weight = 0.1 if features.item(_UNKNOWN, index) else _MODEL_WEIGHT
        uses = _in_writers_text(candidates, "mid-sentence", index)
        usually = (capitals + weight * usually) / (uses + weight)
    if capital_likely and not capitals and _is_no_name_to_the_writer(candidates, index):
        capital_likely = False
    if usually > 0.5 or not typed.islower():
        habits = Habits(_with_capitals(evidence, word), usually, capital_likely)
        plain = unicodedata.normalize("NFC", typed).replace("’", "'")
        word = spell(word, habits, plain, evidence.position)
    if "'" in word and _prefers_curly(evidence, typed):
        return word.replace("'", "’")
    return word


def _is_no_name_to_the_writer(candidates: Candidates, index: int) -> bool:
    """The model's "Marsh" gives way to the writer's "marsh", except as part of a longer name."""
    is_name_to_the_model = candidates.features.item(_SHARE, index) > 255 / 3
    if not is_name_to_the_model or candidates.features.item(ROW["after name"], index):
        return False
    return _in_writers_text(candidates, "mid-sentence", index) > 0


def _in_writers_text(candidates: Candidates, feature: str, index: int) -> int:
    near = candidates.whole_count(f"near {feature}", index)
    return near + candidates.whole_count(f"far {feature}", index)


def _with_capitals(evidence: Evidence, word: str) -> str:
    lexicon = evidence.link.lexicon
    usual = evidence.link.model.vocabulary.shapes.get(word) or word.capitalize()
    odd = lexicon.odd_spellings.get(lexicon.ids.get(word, -1), [])
    if not odd and usual == word.capitalize():
        return usual
    own = np.array([*odd, lexicon.ids.get(word.capitalize(), lexicon.cursor)])
    uses = evidence.recall.tallies(own)[:, SPELLED_SO] + (evidence.nearby.ids == own[:, None]).sum(
        1
    )
    if not uses.any():
        return usual
    return lexicon.tokens[int(own[uses.argmax()])].replace("’", "'")


def _prefers_curly(evidence: Evidence, typed: str) -> bool:
    if "’" in typed or "'" in typed:
        return "’" in typed
    return (evidence.nearby.curly_lead() or evidence.recall.curly_lead()) > 0
