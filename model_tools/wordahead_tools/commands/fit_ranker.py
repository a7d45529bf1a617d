"""`wordahead fit-ranker`: the learned ranker, from models and text that they have not seen."""

import argparse
import random
from pathlib import Path

from wordahead.errors import WordaheadError
from wordahead.model.model import Model
from wordahead_tools.corpus.reading import read_batches
from wordahead_tools.outputs import RANKER, check_output
from wordahead_tools.pytorch import require_pytorch
from wordahead_tools.ranking.examples import collect_examples
from wordahead_tools.ranking.scenarios import Scenario, varied_scenarios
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
    chance = random.Random(args.seed)
    scenarios: list[Scenario] = []
    for model_file, path in args.on:
        Model.load(Path(model_file))  # A bad one is refused now, not after the others' typing.
        scenarios += varied_scenarios(Path(model_file), read_sources(path), chance)
    if not (found := collect_examples(scenarios)):
        raise WordaheadError("the text has no words to fit on")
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
