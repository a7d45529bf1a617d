"""Reading files that we did not choose, and that may be anything by the time we open them."""

import os
import stat
from pathlib import Path

# Without it, opening a FIFO waits for a writer. Windows has neither.
_NO_WAITING = getattr(os, "O_NONBLOCK", 0)


def read_regular_file(path: Path, limit: int) -> bytes:
    """Up to `limit` bytes. Raises OSError for a FIFO, a device or a folder."""
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_WAITING)) as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise OSError(0, "Not a regular file")
        return file.read(min(status.st_size, limit))


def real(path: Path) -> Path:
    """Like Path.resolve, which raises on a loop of links."""
    return Path(os.path.realpath(path))
