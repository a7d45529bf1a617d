"""`wordahead split`: divide a corpus into training, validation and test text."""

import argparse
from pathlib import Path

from wordahead.errors import WordaheadError
from wordahead.workspace.disk import real
from wordahead_tools.corpus.reading import add_input_arguments, read_with_progress
from wordahead_tools.corpus.splitting import Split, part_path, write_parts
from wordahead_tools.outputs import PART, check_output
from wordahead_tools.units import parse_share


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="where to write train.jsonl, validation.jsonl and test.jsonl",
    )
    for part in ("validation", "test"):
        parser.add_argument(
            f"--{part}",
            type=parse_share,
            default=0.1,
            metavar="SHARE",
            help=f"the {part} part's share, as 0.05 or 5%% (default: 10%%)",
        )
    parser.add_argument("--seed", type=int, default=0, help="another seed gives another split")
    parser.add_argument(
        "--by",
        choices=("document", "paragraph"),
        default="document",
        help="what is kept in one piece (default: document)",
    )


def run(args: argparse.Namespace) -> None:
    split = Split(args.validation, args.test, args.seed)
    if split.validation + split.test >= 1:
        raise WordaheadError("--validation and --test leave nothing for training")
    outputs = {part: part_path(args.output, part) for part in split.shares}
    for name in args.paths:
        if any(real(path).is_relative_to(real(Path(name))) for path in outputs.values()):
            raise WordaheadError(f"the parts would be written into the input {name}; change -o")
    if args.output.is_file():
        raise WordaheadError(f"{args.output} is a file: name a folder with -o")
    try:
        args.output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WordaheadError(f"cannot make the folder {args.output}: {error.strerror}") from error
    for path in outputs.values():
        check_output(path, PART)

    documents = (text for batch in read_with_progress(args) for text in batch.documents())
    if args.by == "paragraph":
        documents = (paragraph for text in documents for paragraph in text.split("\n"))
    counts = write_parts(documents, split, args.output)
    for part, path in outputs.items():
        print(f"{counts[part]:>12,} {args.by}s  {path}")
