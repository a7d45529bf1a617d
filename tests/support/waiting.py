"""Waiting for what another process does."""

import time

# Generous, because only a test that fails ever waits this long.
PATIENCE = 60


def eventually(read, expected=bool, *, patience=PATIENCE):
    """Polls `read` until its value equals `expected` or, given a function, satisfies it."""
    is_expected = expected if callable(expected) else lambda value: value == expected
    deadline = time.monotonic() + patience
    while not is_expected(value := read()):
        assert time.monotonic() < deadline, f"expected {expected!r}, but saw {value!r}"
        time.sleep(0.02)
    return value


def stays(read, expected, *, seconds=0.6):
    """Checks that nothing happens, for several times as long as a suggestion takes to show."""
    eventually(read, expected)
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        assert read() == expected
        time.sleep(0.02)
