"""The error that users are meant to read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Tells the user of a fault that does not stop the work.
Warn = Callable[[str], None]


class WordaheadError(Exception):
    """Bad input. The message names the cause and is shown as it is, with no traceback."""


@contextmanager
def reading(what: object) -> Iterator[None]:
    """Makes any failure in the block say what could not be read."""
    try:
        yield
    except (OSError, WordaheadError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise WordaheadError(f"cannot read {what}: {cause}") from error
