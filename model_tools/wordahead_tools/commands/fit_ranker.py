"""`wordahead fit-ranker`: the learned ranker, from models and text that they have not seen."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

from wordahead.errors import WordaheadError
from wordahead.model.model import Model
from wordahead_tools.corpus.reading import read_batches
from wordahead_tools.outputs import RANKER, check_output
from wordahead_tools.progress import progress
from wordahead_tools.pytorch import require_pytorch
from wordahead_tools.ranking.examples import Example, examples, varied_scenarios
from wordahead_tools.units import parse_seed

_MOST_CHARACTERS = 4_000_000  # Each takes about 3 KB of memory as examples.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--on",
        nargs=2,
        action="append",
        required=True,
        metavar=("MODEL", "PATH"),
        help="a model, and a file or folder of text that it was not trained on (repeatable)",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, help="the ranker file to write")
    parser.add_argument("--seed", type=parse_seed, default=0, help="another seed gives another fit")


def run(args: argparse.Namespace) -> None:
    require_pytorch("fit-ranker")
    from wordahead_tools.ranking.fitting import fit_ranker

    check_output(args.output, RANKER)
    pairs = [(Model.load(Path(model)), path) for model, path in args.on]
    found = collect_examples(pairs, args.seed)
    fit_ranker(found, args.seed).save(args.output)
    print(f"wrote {args.output}, fitted on {len(found):,} keys")


def read_sources(path: str) -> dict[str, list[str]]:
    sources: dict[str, list[str]] = {}
    size = 0
    for batch in read_batches([path]):
        documents = batch.documents()
        sources.setdefault(batch.source, []).extend(documents)
        if (size := size + sum(map(len, documents))) > _MOST_CHARACTERS:
            raise WordaheadError(
                f"{path} has more than the {_MOST_CHARACTERS:,} characters that fitting can hold: "
                "take a part of it with `wordahead split`"
            )
    return sources


def collect_examples(pairs: Sequence[tuple[Model, str]], seed: int) -> list[Example]:
    chance = random.Random(seed)
    scenarios = [
        scenario
        for model, path in pairs
        for scenario in varied_scenarios(model, read_sources(path), chance)
    ]
    found: list[Example] = []
    with progress("typing", len(scenarios), " scenarios") as bar:
        for scenario in scenarios:
            found += examples(scenario, chance)
            bar.update()
    if not found:
        raise WordaheadError("the text has no words to fit on")
    return found
