"""Writing a file so that a crash, a signal or a full disk leaves the old one intact."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wordahead.errors import WordaheadError

_WINDOWS = sys.platform == "win32"
# These end Python at once, with no `finally` run. Windows has no SIGHUP.
_FATAL_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended without an error."""
    target = Path(os.path.realpath(path))
    if os.path.lexists(target) and not target.is_file():
        raise WordaheadError(f"cannot write {path}: it is not a regular file")
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with _never_left_behind(partial):
            with partial.open("wb") as file:
                if target.exists() and not _WINDOWS:  # There the mode is only "read-only".
                    shutil.copymode(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _move_over(partial, target)
    except OSError as error:
        raise WordaheadError(f"cannot write {path}: {error.strerror}") from error


def _move_over(finished: Path, target: Path) -> None:
    try:
        finished.replace(target)
    except PermissionError:
        if not (_WINDOWS and target.exists()):
            raise
        # Windows replaces no file that a process has open, but lets us write in it.
        with finished.open("rb") as new, target.open("r+b") as old:
            # Room is claimed first, so that a full disk still loses nothing.
            old.truncate(max(finished.stat().st_size, target.stat().st_size))
            shutil.copyfileobj(new, old)
            old.truncate()
            os.fsync(old.fileno())


@contextmanager
def _never_left_behind(path: Path) -> Iterator[None]:
    def remove_and_pass_on(number: int, _: object) -> None:
        path.unlink(missing_ok=True)
        signal.signal(number, earlier[number])
        signal.raise_signal(number)

    # Only the main thread may set a handler, and `nohup` means that SIGHUP stays ignored.
    numbers = _FATAL_SIGNALS if threading.current_thread() is threading.main_thread() else []
    earlier = {n: signal.getsignal(n) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        for number in earlier:
            signal.signal(number, remove_and_pass_on)
        yield
    finally:
        path.unlink(missing_ok=True)
        for number, handler in earlier.items():
            signal.signal(number, handler)
