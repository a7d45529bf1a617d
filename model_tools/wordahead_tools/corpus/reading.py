"""Reading a corpus as a stream of batches, which any process can then turn into documents."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wordahead.errors import WordaheadError
from wordahead.text.decoding import NotTextError
from wordahead_tools.corpus.cutting import PIECE_BYTES, cut
from wordahead_tools.corpus.inputs import expand_wildcards, find_inputs
from wordahead_tools.corpus.layouts import DESCRIPTIONS, LINES, WRAPPED
from wordahead_tools.corpus.pieces import Piece
from wordahead_tools.progress import listed, progress, warn


@dataclass
class Batch:
    """About 2 MB of one source at most. Cheap to make and to pickle."""

    source: str
    size: int = 0  # bytes, uncompressed
    stored: int = 0  # this batch's share of `total_size`
    pieces: list[Piece] = field(default_factory=list, repr=False)

    def documents(self) -> list[str]:
        """The costly part: prose, with a newline between paragraphs. None is empty."""
        return [document for piece in self.pieces for document in piece.documents()]


class _StoreExpanded(argparse.Action):
    def __call__(
        self, parser: object, args: argparse.Namespace, names: Any, option: object = None
    ) -> None:
        setattr(args, self.dest, [path for name in names for path in expand_wildcards(name)])


def add_input_arguments(parser: argparse.ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "paths",
        nargs="+" if required else "*",
        action=_StoreExpanded,
        metavar="PATH",
        help="text, JSON Lines or markup (also as gz, xz or bz2), a folder, a zip, or - for stdin",
    )
    parser.add_argument(
        "--layout",
        choices=("auto", LINES, WRAPPED),
        default="auto",
        help="plain text has one entry a line, or hard-wrapped paragraphs (default: judge by file)",
    )
    parser.add_argument(
        "--include",
        action="append",
        default=[],
        metavar="GLOB",
        help="in folders and zips, read only files or subfolders with such a name (repeatable)",
    )


def read_batches(
    paths: Sequence[str],
    layout: str = "auto",
    include: Sequence[str] = (),
    output: Path | None = None,
) -> Iterator[Batch]:
    """The text under `paths`, in a fixed order, holding only a few MB at a time."""
    batch = None
    layouts: dict[str, str] = {}
    for file in find_inputs(paths, include, warn, output):
        try:
            for piece, stored in _with_states(cut(file, layout)):
                layouts[file.name] = piece.layout
                size = len(piece.data)
                if batch and (batch.source != file.source or batch.size + size > PIECE_BYTES):
                    yield batch
                    batch = None
                batch = batch or Batch(file.source)
                batch.pieces.append(piece)
                batch.size += size
                batch.stored += stored
        except NotTextError as error:
            if file.named:
                raise
            warn(f"skipped {error}")
    if batch is None:
        matching = f" that matches {' or '.join(include)}" if include else ""
        raise WordaheadError(f"found no text{matching} in {', '.join(paths)}")
    for chosen, description in DESCRIPTIONS.items():
        if names := [name for name in layouts if layouts[name] == chosen]:
            warn(f"read as {description}: {listed(names)}")
    yield batch


def _with_states(pieces: Iterator[tuple[Piece, int]]) -> Iterator[tuple[Piece, int]]:
    """Gives each piece of a file the state in which the one before it ends."""
    previous = None
    for piece, stored in pieces:
        previous = replace(piece, state=previous.state_after()) if previous else piece
        yield previous, stored


def total_size(
    paths: Sequence[str], include: Sequence[str] = (), output: Path | None = None
) -> int | None:
    """What the batches' `stored` will add up to, for a progress bar; None if a pipe is read."""
    sizes = [file.size for file in find_inputs(paths, include, lambda _: None, output)]
    return None if None in sizes else sum(filter(None, sizes))


def read_with_progress(args: argparse.Namespace) -> Iterator[Batch]:
    """The batches that `add_input_arguments` asked for, with a progress bar on a terminal."""
    output = getattr(args, "output", None)
    total = total_size(args.paths, args.include, output)
    with progress("reading", total, "B") as bar:
        for batch in read_batches(args.paths, args.layout, args.include, output):
            yield batch
            bar.update(batch.stored)
