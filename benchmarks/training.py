"""Compares `wordahead train` with KenLM, side by side.

    python benchmarks/training.py CORPUS KENLM_BIN [--only agreement,speed,memory]

CORPUS is a folder of English text with about 90M words. KENLM_BIN has lmplz and build_binary.
"""

import argparse
import math
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from processes import WORDAHEAD, measure

from wordahead.model.model import Model
from wordahead.text.tokens import BREAK, chunks, fold, tokenize_chunk
from wordahead_tools.corpus.reading import read_batches


@cache
def tokenized(chunk):
    """Class tokens become made-up words, so that both tools read the very same tokens."""
    names = {"“": "xopen", "”": "xclose", "-": "xhyphen"}
    tokens = map(fold, tokenize_chunk(chunk))
    return " ".join(
        "x" + "".join(filter(str.isalpha, t)) if t[0] == "<" else names.get(t, t) for t in tokens
    )


def write_text(corpus, path, stride=1, tokens=False):
    """A paragraph a line."""
    with path.open("w", encoding="utf-8") as file:
        for batch in read_batches([corpus]):
            lines = "\n".join(batch.documents()).split("\n")[::stride]
            if tokens:
                lines = (" ".join(map(tokenized, chunks(line))).strip() for line in lines)
            file.writelines(f"{line}\n" for line in lines if line)
    return path


def train(text, *options):
    output = text.with_suffix(".msgpack")
    return measure(WORDAHEAD, "train", text, "-o", output, "--layout", "lines", *options)


def agreement(corpus, kenlm, folder):
    text, arpa = write_text(corpus, folder / "sample.txt", 400, tokens=True), folder / "full.arpa"
    measure(kenlm / "lmplz", "-o5", "-S1G", "-T", folder, "--text", text, "--arpa", arpa)
    train(text, "--no-clean", "--min-counts", "1")
    model, errors = Model.load(text.with_suffix(".msgpack")), []
    for line in arpa.read_text(encoding="utf-8").splitlines():
        log10, _, rest = line.partition("\t")
        gram = rest.partition("\t")[0]
        if gram not in ("", "<s>"):
            tokens = gram.replace("</s>", BREAK).replace("<s>", BREAK).split()
            *context, word = map(model.vocabulary.id_of, tokens)
            ours = model.ngrams.after(context).log_probabilities(np.array([word])).item()
            errors.append(abs(ours - float(log10) * math.log(10)))
    print(
        f"Unpruned, KenLM has {len(errors):,} n-grams and we have {sum(model.ngrams.counts):,}. "
        f"Log probabilities differ by {max(errors):.4f} at most; quantizing allows {1 / 28:.4f}.\n"
    )


def speed(corpus, kenlm, folder):
    tokens = write_text(corpus, folder / "tokens.txt", tokens=True)
    raw, arpa = write_text(corpus, folder / "raw.txt"), folder / "pruned.arpa"
    options = ["-o5", "-S4G", "--prune", 0, 1, 2, 2, 3, "-T", folder]
    counting = measure(kenlm / "lmplz", *options, "--text", tokens, "--arpa", arpa)
    packing = measure(kenlm / "build_binary", "-T", folder, "trie", arpa, folder / "trie")
    theirs = counting.wall + packing.wall
    print("| Run | Wall s | Ratio | Peak MB |\n|---|--:|--:|--:|")
    print(f"| `lmplz` and `build_binary trie` | {theirs:.1f} | 1 | {counting.megabytes:.0f} |")
    for name, text, flags in (("tokens", tokens, ["--no-clean"]), ("raw text", raw, [])):
        ours = train(text, *flags)
        figures = f"{ours.wall:.1f} | {ours.wall / theirs:.2f} | {ours.megabytes:.0f}"
        print(f"| `wordahead train`, from {name} | {figures} |", flush=True)
    print()


def memory(corpus, kenlm, folder):
    print("| With `--memory 1GB` | Wall s | Peak MB |\n|---|--:|--:|")
    for stride in (10, 1):
        text = write_text(corpus, folder / "raw.txt", stride)
        cost = train(text, "--memory", "1GB")
        words = Model.load(text.with_suffix(".msgpack")).training["words"]
        print(f"| {words / 1e6:.0f}M words | {cost.wall:.1f} | {cost.megabytes:.0f} |", flush=True)


def main():
    parts = {part.__name__: part for part in (agreement, speed, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("kenlm", type=Path)
    parser.add_argument("--only", default=",".join(parts))
    args = parser.parse_args()
    for name in args.only.split(","):
        with tempfile.TemporaryDirectory() as folder:
            parts[name](args.corpus, args.kenlm, Path(folder))


if __name__ == "__main__":
    main()
