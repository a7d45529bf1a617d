"""Offline next-word prediction.

>>> Wordahead().predict("Thank you very ", n=1)[0].word
'much'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wordahead.errors import WordaheadError

if TYPE_CHECKING:
    from wordahead.api import Wordahead
    from wordahead.predict.suggestion import Completion, Suggestion

__all__ = ["Completion", "Suggestion", "Wordahead", "WordaheadError"]


def __getattr__(name: str) -> object:
    """Imports on first use, since the command sets up numpy's threads before numpy is loaded."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("wordahead.api"), name)
