"""What each kind of evidence is worth: the ranker is fitted again without it.

    python benchmarks/ranker_parts.py WORK

WORK is the folder that model_tools/recipes/build.py divided the corpus into. The candidates stay
the same in every row, so a kind of evidence that also brings candidates is worth a little more.
"""

import os
import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from wordahead.model.catalog import DATA
from wordahead_tools.commands.fit_ranker import read_sources
from wordahead_tools.ranking.examples import collect_examples
from wordahead_tools.ranking.fitting import fit_ranker
from wordahead_tools.ranking.scenarios import plain_scenarios

# The beginnings of features' names.
NETWORK = ("network", "gap network")
FOLLOWING = ("next", "second", "gap", "near before next", "near between")
PARTS = {
    "All evidence": (),
    "Without the network": NETWORK,
    "Without the text near the cursor": ("near",),
    "Without the writer's other text": ("far",),
    "Without any of the writer's text": ("near", "far"),
    "Without the words after the cursor": FOLLOWING,
    "N-grams alone": ("near", "far", *NETWORK, *FOLLOWING),
}


def typed(model, folder, characters):
    sources = read_sources(str(folder))
    for name, texts in sources.items():
        sources[name] = texts[: np.cumsum(list(map(len, texts))).searchsorted(characters) + 1]
    return collect_examples(list(plain_scenarios(model, sources, random.Random(0))))


def names_of(example):
    return [*example.names.of_each, *example.names.shared]


def scores(ranker, validation):
    """Top-1 and top-3 before a draft's next word, top-1 in mid-word, and top-1 in a gap."""
    places = defaultdict(list)
    for example in validation:
        order = ranker.rank_arrays(example.of_each, example.shared).best_first()
        shared = dict(zip(example.names.shared, example.shared, strict=True))
        kind = bool(shared["none typed"]), bool(shared["has next"])
        places[kind].append(order.index(example.right) if example.right >= 0 else 99)
    first, later, gap = (np.array(places[kind]) for kind in ((1, 0), (0, 0), (1, 1)))
    return [100 * hits.mean() for hits in (first < 1, first < 3, later < 1, gap < 1)]


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # For the workers, which have a core each.
    work, model = Path(sys.argv[1]) / "en", DATA / "en.msgpack"
    fitting, validation = (
        typed(model, work / "ranker", 50_000),
        typed(model, work / "validation", 25_000),
    )
    print("| Ranker | top1 | top3 | top1 in mid-word | top1 in a gap |\n|---|--:|--:|--:|--:|")
    for title, prefixes in PARTS.items():
        ranker = fit_ranker(
            fitting, without=[name for name in names_of(fitting[0]) if name.startswith(prefixes)]
        )
        print(
            f"| {title} |", *(f"{score:.1f} |" for score in scores(ranker, validation)), flush=True
        )


if __name__ == "__main__":
    main()
