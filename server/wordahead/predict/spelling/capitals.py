"""A candidate as the writer would write it: with their capitals and their apostrophe."""

import math

import numpy as np

from wordahead.learned.vocabulary import CURLY
from wordahead.predict.evidence import Evidence
from wordahead.predict.evidence.learned import LearnedCounts
from wordahead.predict.evidence.nearby import NearbyText
from wordahead.predict.evidence.source import Candidates
from wordahead.predict.spelling.titles import continues_title
from wordahead.text.casing import Habits, spell
from wordahead.text.token_ids import UNKNOWN_ID

# The model's habit counts as much as this many of the writer's own uses.
_MODEL_WEIGHT, _UNKNOWN_WEIGHT = 2, 0.1
_SOMETIMES_CAPITALISED = 12  # Of 255 uses.


def spelled(
    evidence: Evidence, candidates: Candidates, index: int, word: str, capital_is_likely: bool
) -> str:
    """`word` is the candidate at `index`, folded."""
    typed = candidates.prefix
    usually = _capital_share(evidence, candidates, index)
    if typed.islower() and not evidence.context.position.starts_sentence:
        usually = max(usually, _capital_share_here(candidates, index))
    if not (typed or capital_is_likely):
        capital_is_likely = continues_title(evidence.context, word)
    if usually > 0.5 or not typed.islower():
        habits = Habits(_with_capitals(evidence, word), usually, capital_is_likely)
        word = spell(word, habits, typed.replace("’", "'"), evidence.context.position)
    if "'" in word and _prefers_curly(evidence, typed):
        return word.replace("'", "’")
    return word


def _capital_share(evidence: Evidence, candidates: Candidates, index: int) -> float:
    """How often the word has a capital in mid-sentence, for the model and the writer together."""
    words = candidates.words
    in_model: float = words.capital_shares.item(index) / 255
    if (word := words.writer_ids.item(index)) == UNKNOWN_ID:
        return in_model
    near_uses, near_capitals = evidence[NearbyText].mid_sentence_uses(word)
    far_uses, far_capitals = evidence[LearnedCounts].mid_sentence_uses(word)
    weight = _UNKNOWN_WEIGHT if words.model_ids.item(index) == UNKNOWN_ID else _MODEL_WEIGHT
    return (near_capitals + far_capitals + weight * in_model) / (near_uses + far_uses + weight)


def _capital_share_here(candidates: Candidates, index: int) -> float:
    """By the network, which knows that "mal" takes a capital in "zum ersten Mal"."""
    if candidates.words.capital_shares.item(index) < _SOMETIMES_CAPITALISED:
        return 0  # Of a rare or unknown word, it would only be guessing.
    log_odds = candidates.features.of_each["network capital odds"].item(index)
    return 1 / (1 + math.exp(-log_odds)) if log_odds > 0 else 0


def _with_capitals(evidence: Evidence, word: str) -> str:
    """ "Garden" or "GitHub": the writer's commonest spelling with capitals, or else the model's."""
    writer, capitalised = evidence.context.writer, word.capitalize()
    usual = evidence.context.model.vocabulary.shapes.get(word) or capitalised
    odd = writer.odd_spellings.get(writer.ids.get(word, -1), [])
    if not odd and usual == capitalised:
        return usual
    own = np.array([*odd, writer.ids.get(capitalised, writer.cursor)])
    uses = evidence[NearbyText].uses_of_spellings(own) + evidence[LearnedCounts].uses_of_spellings(
        own
    )
    return writer.tokens[own.item(uses.argmax())].replace("’", "'") if uses.any() else usual


def _prefers_curly(evidence: Evidence, typed: str) -> bool:
    if "’" in typed or "'" in typed:
        return "’" in typed
    return (evidence[NearbyText].lead(CURLY) or evidence[LearnedCounts].lead(CURLY)) > 0
