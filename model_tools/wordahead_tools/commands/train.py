"""`wordahead train`: a model from text, from a word-frequency list, or from both."""

import argparse
import math
from dataclasses import fields
from pathlib import Path

from wordahead.errors import WordaheadError, reading
from wordahead.model.ngrams import HIGHEST_ORDER
from wordahead.model.vocabulary import LARGEST_VOCABULARY
from wordahead.text.decoding import decode
from wordahead.text.tokens import visible
from wordahead_tools.corpus.cleaning import READ, Removed
from wordahead_tools.corpus.reading import add_input_arguments, read_with_progress
from wordahead_tools.outputs import CHECKPOINT, MODEL, check_output
from wordahead_tools.progress import listed, warn
from wordahead_tools.training.frequencies import parse_frequencies
from wordahead_tools.training.options import KNESER_NEY, STUPID_BACKOFF, Options
from wordahead_tools.training.pipeline import train
from wordahead_tools.units import (
    count_between,
    language_code,
    parse_seed,
    parse_share,
    parse_size,
    readable_size,
    unicode_text,
)

_NEED_A_TEXT = ("sample", "weight", "min_sources", "order", "smoothing", "min_counts", "network")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, required=False)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model file to write")
    add = parser.add_argument_group("the text").add_argument
    add("--language", type=language_code, metavar="CODE", help="such as de (default: en)")
    add("--sample", type=parse_share, metavar="SHARE", help="use this share of lines, as 10%%")
    add("--seed", type=parse_seed, help="for --sample and --network (default: 0)")
    add("--weight", type=_weight, action="append", metavar="GLOB=N", help="count sources N times")
    add("--no-clean", dest="clean", action="store_false", help="drop no line, and mend no word")

    add = parser.add_argument_group("the words").add_argument
    add(
        "--vocabulary",
        type=count_between(1, LARGEST_VOCABULARY // 2),
        metavar="N",
        help=f"know at most this many (default: {Options.vocabulary})",
    )
    add("--coverage", type=parse_share, metavar="SHARE", help="and only enough to cover this share")
    add("--min-sources", type=count_between(1, 1000), metavar="N", help="each in N sources or more")
    add("--frequencies", type=Path, metavar="FILE", help="a word and its count on each line")
    add(
        "--frequency-share",
        type=parse_share,
        metavar="SHARE",
        help=f"that list's weight beside the text (default: {Options.frequency_share})",
    )
    add(
        "--words",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="also know those in this list",
    )
    add(
        "--exclude-words",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="but none of these",
    )

    add = parser.add_argument_group("the model").add_argument
    add("--order", type=count_between(2, HIGHEST_ORDER), help="the longest n-grams (default: 5)")
    add("--smoothing", choices=(KNESER_NEY, STUPID_BACKOFF), help=f"(default: {KNESER_NEY})")
    add("--max-size", type=parse_size, metavar="SIZE", help="prune to fit (default: 40MB)")
    add("--min-counts", type=_counts, metavar="N,N...", help="drop rarer 2-grams, 3-grams...")
    add("--network", type=count_between(0, 10**11), metavar="N", help="fit a network on N tokens")
    add("--checkpoint", type=Path, metavar="FILE", help="save that work here, and resume from it")
    add("--licence", type=unicode_text, help="recorded in the model")
    parser.add_argument("--memory", type=parse_size, metavar="SIZE", help="at most (default: 4GB)")


def run(args: argparse.Namespace) -> None:
    _check_inputs(args)
    lists = [*args.words, *args.exclude_words, *filter(None, [args.frequencies])]
    check_output(args.output, MODEL, [*args.paths, *lists])
    if args.checkpoint:
        check_output(args.checkpoint, CHECKPOINT)
    args.weights = dict(args.weight or ())
    args.extra_words = _words_in(args.words)
    args.excluded_words = _words_in(args.exclude_words)
    if path := args.frequencies:
        args.frequencies = parse_frequencies(_read_list(path).splitlines(), str(path))
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    options = Options(**{name: value for name, value in given.items() if value is not None})

    batches = read_with_progress(args) if args.paths else None
    model, removed = train(batches, options, scratch=args.output.resolve().parent)
    model.save(args.output)
    if args.paths:
        _print_cleaning(removed)
    counts = ", ".join(f"{n:,} {order}-grams" for order, n in enumerate(model.ngrams.counts, 1))
    print(f"wrote {args.output} ({readable_size(args.output.stat().st_size)}): {counts}")


def _check_inputs(args: argparse.Namespace) -> None:
    if args.frequency_share is not None and not (args.paths and args.frequencies):
        raise WordaheadError("--frequency-share needs both a text and --frequencies")
    if args.paths:
        return
    if not args.frequencies:
        raise WordaheadError("name a text to train on, or a word list with --frequencies")
    for name in _NEED_A_TEXT:
        if getattr(args, name):
            raise WordaheadError(f"--{name.replace('_', '-')} needs a text to train on")


def _words_in(paths: list[Path]) -> tuple[str, ...]:
    words: list[str] = []
    for path in paths:
        if not (entries := _read_list(path).split()):
            warn(f"the word list {path} is empty")
        words += map(visible, entries)
    return tuple(words)


def _read_list(path: Path) -> str:
    lost: list[int] = []
    with reading(f"the word list {path}"):
        text = decode(path.read_bytes(), lost.append)
    if lost:
        warn(f"skipped lines with a stray byte in {path}: {listed(lost)}")
    return text


def _print_cleaning(removed: Removed) -> None:
    print(f"{'':30}{'lines':>12}{'words':>14}")
    for step, lines in removed.lines.items():
        name = step if step == READ else f"dropped: {step}"
        print(f"{name:30}{lines:12,}{removed.words[step]:14,}")
    print(f"{'hidden: secrets, code, maths':30}{'':12}{removed.hidden:14,}")


def _weight(text: str) -> tuple[str, float]:
    pattern, _, number = text.rpartition("=")
    try:
        weight = float(number)
    except ValueError:
        weight = math.nan
    if not (pattern and (weight == 0 or 0.001 <= weight <= 1000)):
        raise argparse.ArgumentTypeError(f"{text} is not like 'blog*=2', with 0 or 0.001 to 1000")
    return unicode_text(pattern), weight


def _counts(text: str) -> tuple[int, ...]:
    counts = list(map(count_between(0, 10**9), text.split(",")))
    if counts != sorted(counts):
        raise argparse.ArgumentTypeError(f"{text} is not a list like 1,2,2,3 that never falls")
    return tuple(counts)
