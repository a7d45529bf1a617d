"""`wordahead explore`: write an HTML report on a corpus."""

import argparse
from pathlib import Path

from wordahead.errors import WordaheadError
from wordahead.files import replacing
from wordahead.languages.detection import LANGUAGES
from wordahead_tools.corpus.reading import add_input_arguments, read_with_progress
from wordahead_tools.explore.page import render
from wordahead_tools.explore.survey import survey
from wordahead_tools.outputs import REPORT, check_output
from wordahead_tools.units import language_code, parse_size, readable_size

LEAST_MEMORY = 1_000_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="REPORT.html")
    parser.add_argument(
        "--language",
        type=language_code,
        choices=LANGUAGES,
        metavar="CODE",
        help="the language that is not foreign, such as en (default: the commonest)",
    )
    parser.add_argument(
        "--memory",
        type=parse_size,
        default="4GB",
        metavar="SIZE",
        help="the most memory to use (default: 4GB)",
    )


def run(args: argparse.Namespace) -> None:
    if args.memory < LEAST_MEMORY:
        raise WordaheadError(f"--memory must be at least {readable_size(LEAST_MEMORY)}")
    check_output(args.output, REPORT, args.paths)
    found = survey(read_with_progress(args), args.language, args.memory, args.output.parent)
    with replacing(args.output) as file:
        # A file's name need not be valid Unicode.
        file.write(render(found, ", ".join(args.paths)).encode(errors="replace"))
    print(f"{args.output}: {found.orders[0].total:,} words in {len(found.sources):,} source(s)")
