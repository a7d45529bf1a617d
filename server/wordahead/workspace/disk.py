"""Reading files that we did not choose, and that may be anything by the time we open them."""

import os
import stat
from pathlib import Path

# Without it, opening a FIFO waits for a writer. Windows has neither.
_NO_WAITING = getattr(os, "O_NONBLOCK", 0)
_WINDOWS_JUNCTION = 0xA0000003
# The FILE_ATTRIBUTE_ flags OFFLINE, RECALL_ON_OPEN and RECALL_ON_DATA_ACCESS.
_WINDOWS_CLOUD_ONLY = 0x1000 | 0x40000 | 0x400000
_MACOS_CLOUD_ONLY = 0x40000000  # SF_DATALESS

# Differs whenever a file's content, or whether we can read it, may have changed.
Stamp = tuple[int, int, int, bool]


class NotRegularFileError(OSError):
    """A FIFO, a device or a folder."""


def read_regular_file(path: Path, limit: int) -> bytes:
    """Up to `limit` bytes. Raises OSError rather than wait for a writer or a download."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise NotRegularFileError(0, "Not a regular file")
    if _has_cloud_only_flag(status):
        raise OSError(0, "It is kept only in the cloud")
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_WAITING)) as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limit))


def stamp_of(path: Path) -> Stamp | None:
    """None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, _has_cloud_only_flag(status)


def is_cloud_only(path: Path) -> bool:
    """Whether OneDrive, iCloud or the like would download it if we read or listed it."""
    try:
        return _has_cloud_only_flag(path.stat())
    except OSError:
        return False


def is_hidden_or_link(path: Path) -> bool:
    if path.name.startswith("."):
        return True
    try:
        status = path.lstat()
    except OSError:
        return False
    return bool(
        stat.S_ISLNK(status.st_mode)
        or getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION
        or getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        or getattr(status, "st_flags", 0) & stat.UF_HIDDEN
    )


def real(path: Path) -> Path:
    """Like Path.resolve, which raises on a loop of links."""
    return Path(os.path.realpath(path))


def _has_cloud_only_flag(status: os.stat_result) -> bool:
    return bool(
        getattr(status, "st_file_attributes", 0) & _WINDOWS_CLOUD_ONLY
        or getattr(status, "st_flags", 0) & _MACOS_CLOUD_ONLY
    )
