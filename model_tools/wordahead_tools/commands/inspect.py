"""`wordahead inspect`: describe a model file."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from wordahead.arrays import Array
from wordahead.model.model import Model
from wordahead_tools.units import readable_size

_WORDS_SHOWN = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL")
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")


def run(args: argparse.Namespace) -> None:
    facts = describe(Model.load(args.model), args.model.stat().st_size)
    if args.json:
        print(json.dumps(facts, default=str))
        return
    rows = list(_rows(facts))
    width = max(len(name) for name, _ in rows)
    for name, value in rows:
        print(f"{name:{width}}  {value}".rstrip())


def describe(model: Model, size: int) -> dict[str, Any]:
    vocabulary, first = model.vocabulary, model.vocabulary.first_word
    likeliest = np.argsort(-model.ngrams.unigrams[first:], kind="stable")[:_WORDS_SHOWN]
    return {
        "language": model.language,
        "licence": model.licence,
        "order": model.ngrams.order,
        "words": len(vocabulary) - first,
        "likeliest_words": [vocabulary.tokens[first + number] for number in likeliest],
        "ngrams": model.ngrams.counts,
        "bytes": {
            "file": size,
            "vocabulary": _bytes(vocabulary.to_arrays()),
            "ngrams": _bytes(model.ngrams.to_arrays()),
            "network": _bytes(model.network.to_arrays()) if model.network else 0,
            "vectors": _bytes(model.vectors.to_arrays()) if model.vectors else 0,
        },
        "training": model.training,
    }


def _bytes(arrays: dict[str, Array]) -> int:
    return sum(array.nbytes for array in arrays.values())


def _rows(facts: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield "language", facts["language"]
    yield "licence", facts["licence"] or "not stated"
    yield "words", f"{facts['words']:,} ({', '.join(facts['likeliest_words'])}, ...)"
    yield "n-grams", f"{sum(facts['ngrams']):,}"
    for order, count in enumerate(facts["ngrams"], 1):
        yield f"  order {order}", f"{count:,}"
    for part, size in facts["bytes"].items():
        if size:
            yield "size" if part == "file" else f"  {part}", readable_size(size)
    yield "training", ""
    for name, value in facts["training"].items():
        yield f"  {name}", f"{value:,}" if type(value) is int else str(value)
