"""A run of training, which can be interrupted and resumed."""

from pathlib import Path
from time import monotonic, process_time
from typing import Any, NamedTuple

import numpy as np
import torch

from wordahead.errors import WordaheadError
from wordahead.files import replacing
from wordahead_tools.network.learner import Learner
from wordahead_tools.network.regularisation import regularisation_for
from wordahead_tools.network.sampling import (
    TOKENS_A_STEP,
    draw_rivals,
    draw_spans,
    embedding_rows,
    word_masses,
)
from wordahead_tools.network.schedule import pace
from wordahead_tools.network.shapes import Shape
from wordahead_tools.progress import progress
from wordahead_tools.training.collecting import Corpus

_SECONDS_BETWEEN_CHECKPOINTS = 120
_STEPS_WORTH_COMPILING = 1000


class Fitted(NamedTuple):
    learner: Learner
    own_tokens: list[str]  # Those with an embedding of their own, in the order of their rows.
    priors: dict[str, float]  # By folded token.


def fit(corpus: Corpus, shape: Shape, tokens: int, seed: int, checkpoint: Path | None) -> Fitted:
    """Goes on from `checkpoint` if that exists, until `tokens` have been seen in all."""
    torch.manual_seed(seed)
    masses, spellings = word_masses(corpus), corpus.token_table.tokens
    commonest = np.argsort(-masses, kind="stable")[: shape.own_rows].tolist()
    fresh = {"own": [spellings[word] for word in commonest], "step": 0, "seconds": 0.0}
    run: dict[str, Any] = _load(checkpoint, shape) if checkpoint and checkpoint.exists() else fresh
    steps, priors = max(1, tokens // TOKENS_A_STEP), masses / masses.sum()
    is_long = steps - run["step"] >= _STEPS_WORTH_COMPILING
    steps_a_pass = sum(block.shape[0] for block, _ in corpus.blocks) / TOKENS_A_STEP
    rows = embedding_rows(spellings, run["own"])
    regularisation = regularisation_for(steps, steps_a_pass)
    learner = Learner(shape, rows, priors, regularisation, compiled=is_long)
    if "learner" in run:
        learner.restore(run["learner"])

    random = np.random.default_rng([seed, run["step"]])
    spans, rivals = draw_spans(corpus, steps, random), draw_rivals(priors, random)
    started, saved_at = process_time() - run["seconds"], monotonic()
    with progress("fitting the network", steps * TOKENS_A_STEP, " tokens") as bar:
        bar.update(run["step"] * TOKENS_A_STEP)
        for step in range(run["step"], steps):
            loss = learner.step(next(spans), next(rivals), pace(step, steps))
            run |= {"step": step + 1, "seconds": process_time() - started}
            run["loss"] = 0.98 * run.get("loss", loss) + 0.02 * loss
            bar.set_postfix(loss=f"{run['loss']:.3f}", refresh=False)
            bar.update(TOKENS_A_STEP)
            is_due = monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS
            if checkpoint and (is_due or step + 1 == steps):
                with replacing(checkpoint) as file:
                    torch.save(run | {"shape": list(shape), "learner": learner.state()}, file)
                saved_at = monotonic()
    return Fitted(learner, run["own"], dict(zip(spellings, priors.tolist(), strict=True)))


def _load(checkpoint: Path, shape: Shape) -> dict[str, Any]:
    try:
        run: dict[str, Any] = torch.load(checkpoint, weights_only=True)
        its_shape = Shape(*run["shape"])
    except Exception as error:  # PyTorch has no common class for the ways a file can be wrong.
        raise WordaheadError(f"{checkpoint} is not a checkpoint of ours: name another") from error
    if its_shape != shape:
        raise WordaheadError(f"{checkpoint} is of a network for another --max-size")
    return run
