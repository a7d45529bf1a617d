"""`wordahead predict`: suggestions for the end of a text."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from wordahead.api import Wordahead
from wordahead.commands.stdin import read_stdin


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text", help="end it with a space for the next word; - reads it from standard input"
    )
    parser.add_argument("-n", type=int, default=5, help="how many to print (default: 5)")
    parser.add_argument("--model", type=Path, help="a model file (default: the bundled models)")
    parser.add_argument("--language", help="a code such as en (default: judge by the text)")
    parser.add_argument("--format", default="plaintext", help="such as markdown, latex or python")
    parser.add_argument("--no-filter", action="store_true", help="allow offensive words")
    parser.add_argument("--json", action="store_true", help="print JSON, with probabilities")


def run(args: argparse.Namespace) -> None:
    predictor = Wordahead(args.model, args.language, args.format, not args.no_filter)
    text = read_stdin() if args.text == "-" else args.text
    suggestions = predictor.predict(text, args.n)
    if args.json:
        print(json.dumps(list(map(asdict, suggestions)), ensure_ascii=False))
    else:
        sys.stdout.writelines(f"{suggestion.word}\n" for suggestion in suggestions)
