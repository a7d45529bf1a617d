"""Smoothing, order, corpus size and pruning, measured with `wordahead evaluate`.

    python benchmarks/study.py WORK -o docs/images/study.svg

WORK is the folder that model_tools/recipes/build.py divided the corpus into. Needs matplotlib.
"""

import argparse
import json
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
from processes import WORDAHEAD, measure

from wordahead.model.model import Model
from wordahead_tools.training.options import KNESER_NEY, STUPID_BACKOFF

FULL = "2GB"
# What each panel varies: the share of the corpus, the order, or the size limit.
PANELS = {
    "Training words (5-grams, full)": [(share, 5, FULL) for share in (0.0112, 0.112, 1)],
    "Order (10M words, full)": [(0.112, order, FULL) for order in (2, 3, 4, 5)],
    "Model MB (all words, 5-grams)": [(1, 5, size) for size in ("10MB", "40MB", FULL)],
}


@cache
def trial(work, smoothing, share, order, size):
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model"
        options = {"smoothing": smoothing, "sample": share, "order": order, "max-size": size}
        # Every n-gram seen once in 90M words would not fit the largest model that we load.
        options["min-counts"] = (
            "1,1,2" if (share, size) == (1, FULL) else "1" if size == FULL else "1,2"
        )
        flags = [f"--{name}={value}" for name, value in options.items()]
        measure(WORDAHEAD, "train", work / "train", "-o", model, "--memory=8GB", *flags)
        command = [WORDAHEAD, "evaluate", work / "validation", "--model", model, "--json"]
        output = subprocess.check_output([*command, "--learning=off", "--words=1000"])
        row = json.loads(output)[0]["mean"] | {"trained": Model.load(model).training["words"]}
    perplexity = f"{row['perplexity']:.0f}" if row["perplexity"] else ""
    cells = [f"{row[name]:.1f}" for name in ("megabytes", "top1", "top3", "ksr5")]
    print(
        "",
        smoothing,
        f"{row['trained'] / 1e6:.0f}M",
        order,
        *cells,
        perplexity,
        "",
        sep=" | ",
        flush=True,
    )
    return row | {"order": order}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    args = parser.parse_args()
    print(
        "| Smoothing | Words | Order | MB | top1 | top3 | ksr5 | Perplexity |\n|---|" + "--:|" * 7
    )
    figure, panels = plt.subplots(1, 3, figsize=(10, 3.2), sharey=True, layout="constrained")
    axes = ("trained", "order", "megabytes")
    for panel, axis, (title, trials) in zip(panels, axes, PANELS.items(), strict=True):
        for smoothing in (KNESER_NEY, STUPID_BACKOFF):
            rows = [trial(args.work / "en", smoothing, *settings) for settings in trials]
            panel.plot(
                [row[axis] for row in rows], [row["top3"] for row in rows], "o-", label=smoothing
            )
        panel.set(
            xlabel=title, **({"xticks": [2, 3, 4, 5]} if axis == "order" else {"xscale": "log"})
        )
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("Next word in the top three, %")
    panels[0].legend()
    figure.savefig(args.output)


if __name__ == "__main__":
    main()
