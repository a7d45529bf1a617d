"""`wordahead evaluate`: measure models on text."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath

from wordahead_tools.corpus.reading import add_input_arguments, read_with_progress
from wordahead_tools.evaluation.measuring import MOST_WORDS, Candidate, Figures, choose_texts, mean
from wordahead_tools.progress import progress
from wordahead_tools.units import count_between

BUNDLED = "bundled"

_LEARNING = {"on": [True], "off": [False], "both": [False, True]}
_COLUMNS = {
    "words": ("words", ",.0f"),
    "top1": ("top1", ".1f"),
    "top3": ("top3", ".1f"),
    "ksr5": ("ksr5", ".1f"),
    "tab": ("tab", ".1f"),
    "perplexity": ("perplexity", ".1f"),
    "oov": ("oov", ".1f"),
    "megabytes": ("MB", ".1f"),
    "p50": ("p50 ms", ".2f"),
    "p99": ("p99 ms", ".2f"),
}


@dataclass
class Result:
    model: str
    learning: bool
    sources: dict[str, Figures]
    mean: Figures


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument(
        "--model",
        action="append",
        help=f"a model file, or '{BUNDLED}' (the default); repeat it to compare models",
    )
    parser.add_argument(
        "--learning",
        choices=_LEARNING,
        default="on",
        help="whether what has been typed is learned from (default: on)",
    )
    parser.add_argument(
        "--words",
        type=count_between(1, MOST_WORDS),
        metavar="N",
        help="stop each source after the document in which N words are reached (default: all)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")


def run(args: argparse.Namespace) -> None:
    names = args.model or [BUNDLED]
    for name in names[1:]:  # A wrong name should not cost the time spent on those before it.
        _load(name)
    texts = choose_texts(read_with_progress(args), args.words)
    modes = _LEARNING[args.learning]
    keys = sum(len(text) for source in texts.values() for text in source)
    results = []
    with progress("typing", keys * len(names) * len(modes), "key") as bar:
        for name in names:
            candidate = _load(name)
            for learn in modes:
                rows = {key: candidate.measure(texts[key], learn, bar.update) for key in texts}
                results.append(Result(name, learn, rows, mean(list(rows.values()))))
    print(json.dumps(list(map(asdict, results))) if args.json else _table(results))


def _load(name: str) -> Candidate:
    return Candidate(None if name == BUNDLED else Path(name))


def _table(results: list[Result]) -> str:
    rows = [["text", "model", "learning", *(title for title, _ in _COLUMNS.values())]]
    rows += _rows(results)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    alignments = "<<<" + ">" * len(_COLUMNS)
    line = "  ".join(f"{{:{side}{width}}}" for side, width in zip(alignments, widths, strict=True))
    return "\n".join(line.format(*row) for row in rows)


def _rows(results: list[Result]) -> Iterator[list[str]]:
    """The models stand side by side under each text."""
    sources = list(results[0].sources)
    short = [PurePath(source).name or source for source in sources]
    for source, title in zip(sources, short, strict=True):
        for result in results:
            yield _row(title if short.count(title) == 1 else source, result, result.sources[source])
    if len(sources) > 1:
        yield from (_row("mean", result, result.mean) for result in results)


def _row(title: str, result: Result, figures: Figures) -> list[str]:
    cells = (
        "-" if figures[name] is None else format(figures[name], style)
        for name, (_, style) in _COLUMNS.items()
    )
    return [title, result.model, "on" if result.learning else "off", *cells]
