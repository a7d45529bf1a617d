"""Arrays set aside on disk, in a file without a name, which nothing can leave behind."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path
from threading import Lock
from typing import IO, NamedTuple, cast

import numpy as np

from wordahead.arrays import Array
from wordahead.errors import WordaheadError
from wordahead_tools.corpus.folders import SCRATCH_PREFIX


class Spilled(NamedTuple):
    offset: int
    dtype: np.dtype[np.generic]
    shape: tuple[int, ...]

    def rows(self, start: int, stop: int) -> "Spilled":
        row_bytes = self.dtype.itemsize * math.prod(self.shape[1:])
        return Spilled(self.offset + start * row_bytes, self.dtype, (stop - start, *self.shape[1:]))


class Spill:
    def __init__(self, file: IO[bytes], folder: Path) -> None:
        self._file, self._folder, self._lock = cast(FileIO, file), folder, Lock()

    def put(self, array: Array) -> Spilled:
        data = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
        with self._lock:
            offset = self._file.seek(0, 2)
            try:
                while data:
                    data = data[self._file.write(data) :]
            except OSError as error:
                raise _cannot_write(self._folder, error) from error
        return Spilled(offset, array.dtype, array.shape)

    def get(self, spilled: Spilled) -> Array:
        array = np.empty(spilled.shape, spilled.dtype)
        with self._lock:
            self._file.seek(spilled.offset)
            self._file.readinto(array.reshape(-1).view(np.uint8).data)
        return array


@contextmanager
def spill_in(folder: Path) -> Iterator[Spill]:
    try:
        file = tempfile.TemporaryFile(dir=folder, prefix=SCRATCH_PREFIX, buffering=0)  # noqa: SIM115
    except OSError as error:
        raise _cannot_write(folder, error) from error
    with file:
        yield Spill(file, folder)


def _cannot_write(folder: Path, error: OSError) -> WordaheadError:
    return WordaheadError(f"cannot write temporary data in {folder}: {error.strerror}")
