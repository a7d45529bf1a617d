"""What keeps a network from learning a small corpus by heart. Chosen on validation text."""

import math
from typing import NamedTuple

_HARMLESS_PASSES = 4
_MOST_DROPOUT = 0.25
# A weight that nothing confirms fades over this many passes.
_PASSES_FOR_MATRICES, _PASSES_FOR_EMBEDDINGS = 2.5, 1.0
_SHORTEST_PASS = 100  # In steps. A network needs a few hundred to learn anything at all.
_LEAST_MATRIX_DECAY = 0.00027


class Regularisation(NamedTuple):
    dropout: float = 0
    # The shares that weights lose in a step at the full learning rate.
    matrix_decay: float = _LEAST_MATRIX_DECAY
    embedding_decay: float = 0


def regularisation_for(steps: int, steps_a_pass: float) -> Regularisation:
    """For a run of `steps`, over a corpus that one reads in `steps_a_pass`."""
    steps_a_pass = max(steps_a_pass, _SHORTEST_PASS)
    passes = steps / steps_a_pass
    if passes <= _HARMLESS_PASSES:
        return Regularisation()
    return Regularisation(
        dropout=min(0.14 * math.log(passes / _HARMLESS_PASSES), _MOST_DROPOUT),
        matrix_decay=max(1 / (_PASSES_FOR_MATRICES * steps_a_pass), _LEAST_MATRIX_DECAY),
        embedding_decay=1 / (_PASSES_FOR_EMBEDDINGS * steps_a_pass),
    )
