"""The network's weights, their optimizers, and one step of learning."""

import shutil
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from wordahead.arrays import Floats, Ints
from wordahead.model.network import SHARED_ROWS
from wordahead_tools.network.layers import Transformer
from wordahead_tools.network.muon import Muon
from wordahead_tools.network.regularisation import Regularisation
from wordahead_tools.network.sampling import Rivals, Spans
from wordahead_tools.network.shapes import Shape

_MATRIX_RATE, _ROW_RATE, _OTHER_RATE = 0.009, 0.015, 0.002
_CAPITAL_WEIGHT = 0.3
_SPANS_AT_ONCE = 8  # Their activations stay in the processor's cache.


class Embeddings:
    """Rows of which each step touches few. Each has its own step size, as in RMSProp."""

    def __init__(self, count: int, width: int) -> None:
        self.values = 0.1 * torch.randn(count, width)
        self.mean_squares = torch.zeros(count)
        self.updates = torch.zeros(count)

    def look_up(self, rows: Tensor) -> Tensor:
        return functional.embedding(rows, self.values).sum(-2).requires_grad_()

    def step(self, rows: Tensor, gradients: Tensor, rate: float, decay: float) -> None:
        """`rows` has a pair for each of the gradients."""
        touched, places = rows.unique(return_inverse=True)
        summed = torch.zeros(len(touched), gradients.shape[1])
        for column in places.T:
            summed.index_add_(0, column, gradients)
        self.updates[touched] += 1
        surprise = summed.square().mean(1) - self.mean_squares[touched]
        self.mean_squares[touched] += surprise / self.updates[touched].clamp(max=200)
        sizes = rate * (self.mean_squares[touched] + 1e-20).rsqrt()
        self.values.index_add_(0, touched, summed * -sizes[:, None])
        self.values *= 1 - decay


class Learner:
    def __init__(
        self,
        shape: Shape,
        rows: Ints,
        priors: Floats,
        regularisation: Regularisation,
        compiled: bool,
    ) -> None:
        """`rows` and `priors` are by word. Compiling takes a minute, and needs a C++ compiler."""
        self._regularisation = regularisation
        self.network = Transformer(shape, regularisation.dropout)
        self.embeddings = Embeddings(SHARED_ROWS + shape.own_rows, shape.embedding_width)
        self._rows, self._log_priors = torch.tensor(rows), torch.tensor(priors).log().float()
        matrices = [m.weight for m in self.network.layers.modules() if isinstance(m, nn.Linear)]
        others = [p for p in self.network.parameters() if all(p is not m for m in matrices)]
        # Without the processor's help, bfloat16 is many times slower than float32.
        self._in_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        self._muon = Muon(matrices, torch.bfloat16 if self._in_bfloat16 else torch.float32)
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.99))
        can_compile = compiled and shutil.which("c++")
        self._losses = torch.compile(self._loss, dynamic=False) if can_compile else self._loss

    def step(self, spans: Spans, rivals: Rivals, pace: float) -> float:
        """Learns at this share of the full rates, and returns the loss for each token."""
        words, rival_words = torch.tensor(spans.words).long(), torch.tensor(rivals.words)
        capitals = torch.tensor(spans.capitals).float()
        log_weights = torch.tensor(rivals.log_weights).float()
        rival_embeddings = self.embeddings.look_up(self._rows[rival_words])
        gradients, total = [], 0.0
        for part, its_capitals in zip(
            words.split(_SPANS_AT_ONCE), capitals.split(_SPANS_AT_ONCE), strict=True
        ):
            embeddings = self.embeddings.look_up(self._rows[part])
            with torch.autocast("cpu", enabled=self._in_bfloat16):
                word_loss, capital_loss = self._losses(
                    part, embeddings, its_capitals, rival_words, rival_embeddings, log_weights
                )
            (word_loss + _CAPITAL_WEIGHT * capital_loss).backward()
            gradients.append(_gradient(embeddings).flatten(0, 1))
            total += word_loss.item()

        rows = self._rows[torch.cat([words.flatten(), rival_words])]
        gradients.append(_gradient(rival_embeddings))
        _, matrix_decay, embedding_decay = self._regularisation
        self.embeddings.step(rows, torch.cat(gradients), pace * _ROW_RATE, pace * embedding_decay)
        self._muon.step(pace * _MATRIX_RATE, pace * matrix_decay)
        self._adam.param_groups[0]["lr"] = pace * _OTHER_RATE
        self._adam.step()
        self._adam.zero_grad()
        return total * _SPANS_AT_ONCE / len(words)

    def _loss(
        self,
        words: Tensor,
        embeddings: Tensor,
        capitals: Tensor,
        rival_words: Tensor,
        rival_embeddings: Tensor,
        rival_log_weights: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Of the next word, by a sampled softmax, and of whether it has a capital."""
        outputs = self.network(embeddings[:, :-1], capitals[:, :-1])
        expected, if_capital = outputs.chunk(2, dim=-1)
        capital_odds = (if_capital * embeddings[:, 1:]).sum(-1)
        targets = words[:, 1:]
        right = (expected * embeddings[:, 1:]).sum(-1) + self._log_priors[targets]
        wrong = expected @ rival_embeddings.T + rival_log_weights
        wrong = wrong.masked_fill(targets[..., None] == rival_words, -1e4)
        word_loss = functional.softplus(wrong.logsumexp(-1) - right).mean()
        return word_loss, functional.binary_cross_entropy_with_logits(capital_odds, capitals[:, 1:])

    def state(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "embeddings": vars(self.embeddings),
            "momenta": self._muon.momenta,
            "adam": self._adam.state_dict(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        vars(self.embeddings).update(state["embeddings"])
        self._muon.momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])


def _gradient(leaf: Tensor) -> Tensor:
    assert leaf.grad is not None, "it took part in the loss"
    return leaf.grad
