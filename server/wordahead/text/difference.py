"""Comparing two versions of a text, so that only what has changed is read again."""


def difference(old: str, new: str) -> tuple[int, int, str]:
    """One edit that turns `old` into `new`: its start, its end and its text."""
    start = shared_length(old, new)
    tail = shared_length(old[start:][::-1], new[start:][::-1])
    return start, len(old) - tail, new[start : len(new) - tail]


def shared_length(first: str, second: str) -> int:
    """How many characters two texts share at their start, found by halving."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first.startswith(second[low:middle], low):
            low = middle
        else:
            high = middle - 1
    return low
