"""The text that is near enough to the cursor to be weighed token by token."""

from dataclasses import dataclass

from wordahead.arrays import Ints

TOKENS_BEFORE, TOKENS_AFTER = 2048, 384


@dataclass(frozen=True, eq=False, slots=True)
class Surroundings:
    """Token ids on either side of the word being typed. They compare by identity, for caches."""

    before: Ints
    after: Ints
