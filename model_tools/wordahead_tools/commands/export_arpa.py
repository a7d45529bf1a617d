"""`wordahead export-arpa`: write a model as an ARPA file."""

import argparse
from pathlib import Path

from wordahead.model.model import Model
from wordahead_tools.arpa.exporting import to_arpa, write_arpa
from wordahead_tools.outputs import ARPA, check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="ARPA",
        help="compressed if it ends in .gz, .xz or .bz2",
    )


def run(args: argparse.Namespace) -> None:
    check_output(args.output, ARPA)
    write_arpa(to_arpa(Model.load(args.model)), args.output)
