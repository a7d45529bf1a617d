"""Times explore, evaluate and the ARPA commands at a usual size and at ten times that.

    python benchmarks/tools.py CORPUS [--only explore,evaluate,arpa]

CORPUS is a folder of English text with at least 90M words. Time is CPU time, and memory the peak
of the command and its workers together. A growth of 10 is linear.
"""

import argparse
import json
import tempfile
from itertools import islice
from pathlib import Path

from processes import WORDAHEAD, measure

from wordahead.model.model import Model
from wordahead_tools.corpus.reading import read_batches


def wordahead(*arguments):
    return measure(WORDAHEAD, *arguments)


def write_sample(corpus, path, words, stride=1, by_line=False):
    """Every `stride`-th document, until there are so many words."""
    documents = (text for batch in read_batches([corpus]) for text in batch.documents())
    with path.open("w", encoding="utf-8") as file:
        for text in islice(documents, 0, None, stride):
            file.write((text if by_line else json.dumps({"text": text})) + "\n")
            if (words := words - len(text.split())) <= 0:
                break
    return path


def explore(corpus, folder, scale):
    text = write_sample(corpus, folder / "text.jsonl", 9_000_000 * scale, stride=10 // scale)
    figures = wordahead("explore", text, "-o", folder / "report.html", "--memory", "1GB")
    yield "`explore --memory 1GB`", f"{9 * scale}M words", figures


def evaluate(corpus, folder, scale):
    for title, name in (("documents", "text.jsonl"), ("one entry a line", "text.txt")):
        text = write_sample(corpus, folder / name, 4_000 * scale, by_line=name == "text.txt")
        yield f"`evaluate`, {title}", f"{4 * scale}k words", wordahead("evaluate", text)


def arpa(corpus, folder, scale):
    text = write_sample(corpus, folder / "text.jsonl", 9_000_000, stride=10)
    model, exported = folder / "model", folder / "model.arpa"
    wordahead("train", text, "-o", model, "--max-size", f"{4 * scale}MB")
    size = f"{sum(Model.load(model).ngrams.counts) / 1e6:.2f}M n-grams"
    yield "`export-arpa`", size, wordahead("export-arpa", model, "-o", exported)
    yield "`import-arpa`", size, wordahead("import-arpa", exported, "-o", model)


def main():
    benchmarks = {function.__name__: function for function in (explore, evaluate, arpa)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus")
    parser.add_argument("--only", default=",".join(benchmarks))
    args = parser.parse_args()

    print("| Command | Usual size | Ten times that | Growth of time |\n|---|---|---|---|")
    for name in args.only.split(","):
        with tempfile.TemporaryDirectory() as folder:
            runs = [list(benchmarks[name](args.corpus, Path(folder), scale)) for scale in (1, 10)]
        for pair in zip(*runs, strict=True):
            cells = [f"{size}: {c.cpu:.1f} s, {c.megabytes:.0f} MB" for _, size, c in pair]
            (title, _, usual), (_, _, large) = pair
            print(f"| {title} | {' | '.join(cells)} | {large.cpu / usual.cpu:.1f} |", flush=True)


if __name__ == "__main__":
    main()
