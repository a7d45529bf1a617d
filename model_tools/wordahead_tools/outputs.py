"""Refusing, before any long work, an output file that could only fail or do harm."""

import re
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordahead.errors import WordaheadError
from wordahead_tools.corpus.cutting import head_of


class Kind(NamedTuple):
    """What a tool writes, and so the only thing that it may replace."""

    name: str
    start: bytes  # A pattern for the file's first bytes, after any decompression.


MODEL = Kind("a model", rb".{9}wordahead-model")
RANKER = Kind("a ranker", rb".{9}wordahead-ranker")
CHECKPOINT = Kind("a checkpoint", rb"PK.{28}archive/data\.pkl")
ARPA = Kind("an ARPA file", rb"(?:#[^\n]*+|\s)*+\\data\\")
REPORT = Kind("a corpus report", rb"<!doctype html>.{,500}<title>Corpus report")
PART = Kind("a part of an earlier split", rb'\{"text":"(?:[^"\\]|\\.)*+(?:"\}\n|\\?\Z)')


def check_output(output: Path, kind: Kind, inputs: Iterable[Path | str] = ()) -> None:
    if str(output) == "-":
        raise WordaheadError("cannot write to stdout: name a file with -o")
    try:
        status = output.stat()
    except (FileNotFoundError, NotADirectoryError):
        if output.parent.is_dir():
            return
        raise WordaheadError(f"cannot write {output}: there is no folder {output.parent}") from None
    except OSError as error:
        raise WordaheadError(f"cannot write {output}: {error.strerror}") from error
    if stat.S_ISDIR(status.st_mode):
        raise WordaheadError(f"{output} is a folder: name a file with -o")
    if not stat.S_ISREG(status.st_mode):
        raise WordaheadError(f"cannot write {output}: it is not a regular file")
    if any(Path(path).exists() and output.samefile(path) for path in inputs):
        raise WordaheadError(f"that would overwrite the input {output}; change -o")
    if status.st_size and not re.match(kind.start, head_of(output), re.DOTALL):
        raise WordaheadError(
            f"that would overwrite {output}, which is not {kind.name}; change -o, or delete it"
        )
