"""What the predictor answers with."""

from dataclasses import dataclass


@dataclass(slots=True)
class Suggestion:
    word: str
    probability: float
    correction: bool = False  # Whether it takes one of the typed letters for a slip.


@dataclass(slots=True)
class Completion:
    typed: str  # The text before the cursor that each suggestion replaces.
    suggestions: list[Suggestion]
