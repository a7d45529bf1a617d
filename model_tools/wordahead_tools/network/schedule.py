"""How the learning rate changes over a run."""

_WARM_UP_STEPS = 100
_DECAYING_SHARE = 0.6


def pace(step: int, steps: int) -> float:
    """The share of the full rate: a short rise, a plateau, and a straight fall to zero."""
    rise = (step + 1) / min(_WARM_UP_STEPS, steps / 10 + 1)
    return min(rise, 1, (1 - step / steps) / _DECAYING_SHARE)
