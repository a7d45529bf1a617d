"""Refusing, before any long work, an output file that could only fail or do harm."""

from collections.abc import Iterable
from pathlib import Path

from wordahead.errors import WordaheadError


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    if str(output) == "-":
        raise WordaheadError("cannot write to stdout: name a file with -o")
    if output.is_dir():
        raise WordaheadError(f"{output} is a folder: name a file with -o")
    if not output.parent.is_dir():
        raise WordaheadError(f"cannot write {output}: there is no folder {output.parent}")
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise WordaheadError(f"that would overwrite the input {output}; change -o")
