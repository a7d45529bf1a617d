"""Why a list is wanted, as far as the client can tell."""

from enum import Enum, auto


class Trigger(Enum):
    EXPLICIT = auto()  # The writer asked by key.
    AUTOMATIC = auto()  # The list is about to open by itself.
    UNKNOWN = auto()
