"""Small models, trained by the real command."""

import numpy as np

from wordahead.cli import main
from wordahead.model.model import Model


def train(folder, lines, *options, name="model.msgpack"):
    text = folder / "text.txt"
    text.write_text("\n".join(lines) + "\n", encoding="utf-8")
    arguments = ["train", str(text), "-o", str(folder / name), "--layout", "lines"]
    assert main([*arguments, *options]) == 0
    return Model.load(folder / name)


def probabilities(model, context):
    """Of every token after the space-separated context."""
    ids = [model.vocabulary.id_of(token) for token in context.split()]
    logarithms = model.ngrams.after(ids).log_probabilities(np.arange(len(model.vocabulary)))
    return dict(zip(model.vocabulary.tokens, np.exp(logarithms).tolist(), strict=True))


def babble(lines, seed=0):
    """Lines from a Markov chain over made-up words with Zipf's frequencies."""
    random = np.random.default_rng(seed)
    words = [a + b + c for a in ("ka", "lo", "mi", "zu") for b in "bdfgkmprst" for c in "aeiou"]

    def line():
        numbers = random.zipf(1.6, random.integers(3, 14))
        return " ".join(words[n % len(words)] for n in numbers + np.append(0, 3 * numbers[:-1]))

    return [line() for _ in range(lines)]
