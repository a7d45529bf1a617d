"""All that a suggestion may depend on, besides the models and the settings."""

from typing import NamedTuple

from wordahead.learned.memory import Memory
from wordahead.learned.surroundings import Surroundings
from wordahead.text.typed import Typed


class Cursor(NamedTuple):
    typed: Typed
    preceding: str  # The passage up to the typed letters, with its markup.
    following: str  # The rest of the passage, with its markup.
    surroundings: Surroundings
    document: int  # Its number.
    memories: tuple[Memory, ...]  # Those that the document draws on.
