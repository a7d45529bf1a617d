"""The network as PyTorch trains it. wordahead/model/transformer.py computes the same in numpy."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from wordahead.model.transformer import EPSILON, SLOPES, WINDOW
from wordahead_tools.network.shapes import Shape

_EXPANSION = 3


def _normalised(states: Tensor) -> Tensor:
    return functional.rms_norm(states, states.shape[-1:], eps=EPSILON)


def _with_previous(states: Tensor, share: Tensor) -> Tensor:
    """Each position gets a share of the one before, which spares attention that job."""
    return states + share * functional.pad(states, (0, 0, 1, -1))


def _linear(inputs: int, outputs: int, starts_at_zero: bool = False) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias=False)
    nn.init.normal_(layer.weight, std=0 if starts_at_zero else inputs**-0.5)
    return layer


def attention_bias(length: int) -> Tensor:
    """For each head, a penalty by distance (Press et al., 2022), within a causal window."""
    distance = torch.arange(length)[:, None] - torch.arange(length)
    bias = -torch.tensor(SLOPES)[:, None, None] * distance
    return bias.masked_fill((distance < 0) | (distance >= WINDOW), -torch.inf)


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.previous_shares = nn.Parameter(torch.full((2, width), 0.3))
        self.attention_in = _linear(width, 3 * width)
        self.attention_out = _linear(width, width, starts_at_zero=True)
        self.expand = _linear(width, _EXPANSION * width)
        self.contract = _linear(_EXPANSION * width, width, starts_at_zero=True)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        inputs = _with_previous(_normalised(states), self.previous_shares[0])
        by_head = self.attention_in(inputs).unflatten(-1, (3, len(SLOPES), -1))
        queries, keys, values = by_head.permute(2, 0, 3, 1, 4)
        scores = queries @ keys.mT * queries.shape[-1] ** -0.5 + bias
        attended = scores.softmax(-1) @ values
        states = states + self.attention_out(attended.transpose(1, 2).flatten(2))

        inputs = _with_previous(_normalised(states), self.previous_shares[1])
        outputs: Tensor = states + self.contract(self.expand(inputs).relu().square())
        return outputs


class Transformer(nn.Module):
    """From the embeddings of some tokens to what it expects after each."""

    def __init__(self, shape: Shape, dropout: float = 0) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.capital = nn.Parameter(torch.zeros(shape.embedding_width))
        self.entry = _linear(shape.embedding_width, shape.width)
        self.layers = nn.ModuleList(Layer(shape.width) for _ in range(shape.layers))
        # Two vectors: one finds the next word, and one tells whether that word has a capital.
        self.exit = _linear(shape.width, 2 * shape.embedding_width, starts_at_zero=True)

    def forward(self, embeddings: Tensor, capitals: Tensor) -> Tensor:
        states = self.entry(self.dropout(embeddings) + capitals[..., None] * self.capital).float()
        bias = attention_bias(embeddings.shape[1])
        for layer in self.layers:
            states = layer(states, bias)
        outputs: Tensor = self.exit(self.dropout(_normalised(states)))
        return outputs
