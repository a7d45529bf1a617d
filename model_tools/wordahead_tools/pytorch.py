"""PyTorch is an optional extra, which only training a network or the ranker needs."""

from importlib.util import find_spec

from wordahead.errors import WordaheadError


def require_pytorch(purpose: str) -> None:
    if find_spec("torch") is None:
        raise WordaheadError(
            f"{purpose} needs PyTorch: in Wordahead's folder, run pip install '.[network]'"
        )
