"""`wordahead import-arpa`: turn an ARPA file into a model."""

import argparse
from pathlib import Path

from wordahead_tools.arpa.importing import from_arpa
from wordahead_tools.arpa.parsing import read_arpa
from wordahead_tools.outputs import MODEL, check_output
from wordahead_tools.units import language_code


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "arpa", metavar="ARPA", help="the file (also gz, xz or bz2), or - for stdin"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL")
    parser.add_argument(
        "--language", type=language_code, help="a code such as en (default: judge by the words)"
    )


def run(args: argparse.Namespace) -> None:
    check_output(args.output, MODEL)
    name = Path(args.arpa).name.encode(errors="replace").decode()  # It need not be Unicode.
    model = from_arpa(read_arpa(args.arpa), name, args.language)
    model.save(args.output)
    print(
        f"{args.output}: language {model.language}, order {model.ngrams.order}, "
        f"{len(model.vocabulary):,} tokens, {sum(model.ngrams.counts):,} n-grams"
    )
