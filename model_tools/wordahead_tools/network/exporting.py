"""From the weights that PyTorch trained to the network that a model file holds."""

from collections.abc import Sequence

import numpy as np

from wordahead.model.network import ContextNetwork
from wordahead.model.quantized import Quantized
from wordahead_tools.network.fitting import Fitted
from wordahead_tools.network.sampling import embedding_rows


def export(fitted: Fitted, tokens: Sequence[str]) -> ContextNetwork:
    """For a model with these tokens, which need not be those that the network was trained on."""
    weights = fitted.learner.network.state_dict() | {"embeddings": fitted.learner.embeddings.values}
    # PyTorch has a row for each output. With one for each input, numpy is quicker.
    matrices = {
        name.removesuffix(".weight"): Quantized.of(
            tensor.T.contiguous().numpy() if name.endswith(".weight") else np.atleast_2d(tensor)
        )
        for name, tensor in weights.items()
    }
    rows = embedding_rows(tokens, fitted.own_tokens).astype(np.uint16)
    rarest = min(filter(None, fitted.priors.values()))
    priors = np.log([fitted.priors.get(token) or rarest for token in tokens])
    return ContextNetwork(rows, priors.astype(np.float16), matrices)
