from collections import Counter

import pytest

from support.training import babble, probabilities, train
from wordahead_tools.training import sharding

QUANTIZED = 0.04  # The error that each stored value may bring.


def test_kneser_ney_worked_by_hand(tmp_path):
    model = train(tmp_path, ["a b", "a b", "a c", "c b"], "--order", "2", "--no-clean")
    # So few counts give the fallback discounts of 0.5, 1 and 1.5.
    # Different tokens before each: a 1, b 2, c 2, <p> 2. Of those 7, 3.5 are spread over 5 tokens.
    unigrams = {"a": 0.5 / 7 + 0.1, "b": 1 / 7 + 0.1, "c": 1 / 7 + 0.1, "<p>": 1 / 7 + 0.1}
    assert probabilities(model, "") == pytest.approx(unigrams | {"<unk>": 0.1})
    # After "a": b twice and c once. Of those 3, 1.5 are left for backing off.
    after_a = probabilities(model, "a")
    assert after_a["b"] == pytest.approx(1 / 3 + 0.5 * unigrams["b"], rel=QUANTIZED)
    assert after_a["c"] == pytest.approx(0.5 / 3 + 0.5 * unigrams["c"], rel=QUANTIZED)
    assert after_a["a"] == pytest.approx(0.5 * unigrams["a"], rel=QUANTIZED)


def test_stupid_backoff_worked_by_hand(tmp_path):
    options = ("--order", "2", "--no-clean", "--smoothing", "stupid-backoff")
    after_a = probabilities(train(tmp_path, ["a b", "a b", "a c", "c b"], *options), "a")
    assert after_a["b"] == pytest.approx(2 / 3, rel=QUANTIZED)
    assert after_a["a"] == pytest.approx(0.4 * 3 / 12, rel=3 * QUANTIZED)


class Textbook:
    """Interpolated modified Kneser-Ney, straight from the definition."""

    def __init__(self, lines, order, tokens):
        self.tokens, raw = tokens, Counter()
        for line in lines:
            words = ("<s>", *line.split(), "<p>")
            for end in range(2, len(words) + 1):
                raw.update(words[start:end] for start in range(max(0, end - order), end))
        preceded = Counter(gram[1:] for gram in raw)
        self.counts = {gram: preceded[gram] or count for gram, count in raw.items()}

    def discounts(self, length):
        n = Counter(count for gram, count in self.counts.items() if len(gram) == length)
        y = n[1] / (n[1] + 2 * n[2])
        return [0, *(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))]

    def after(self, context):
        lower = (
            self.after(context[1:]) if context else dict.fromkeys(self.tokens, 1 / len(self.tokens))
        )
        counts = {token: self.counts.get((*context, token), 0) for token in self.tokens}
        discounts, total = self.discounts(len(context) + 1), sum(counts.values())
        own = {token: (n - discounts[min(n, 3)]) / total for token, n in counts.items()}
        return {token: own[token] + (1 - sum(own.values())) * lower[token] for token in own}


@pytest.mark.parametrize("shard_size", [500, 10**6])
def test_an_unpruned_model_equals_the_definition(tmp_path, monkeypatch, shard_size):
    monkeypatch.setattr(sharding, "_SMALLEST_SHARD", shard_size)
    lines = babble(400)
    model = train(tmp_path, lines, "--order", "4", "--no-clean")
    textbook = Textbook(lines, 4, model.vocabulary.tokens)
    assert probabilities(model, "") == pytest.approx(textbook.after(()))
    for words in (line.split() for line in lines[:8]):
        for context in (words[:3], words[1:3], ["<s>", words[0]]):
            found = probabilities(model, " ".join(context).replace("<s>", "<p>"))
            assert found == pytest.approx(textbook.after(tuple(context)), rel=3 * QUANTIZED)


@pytest.mark.parametrize(
    "options",
    [
        (),
        ("--min-counts", "1,2,3"),
        ("--max-size", "12kB"),
        ("--weight", "text*=0.3"),
        ("--order", "8"),
    ],
)
def test_every_context_sums_to_one(tmp_path, options):
    lines = babble(1500)
    model = train(tmp_path, lines, "--no-clean", *options)
    for line in lines[:20]:
        assert sum(probabilities(model, line).values()) == pytest.approx(1, abs=2 * QUANTIZED)


def test_a_cutoff_leaves_the_discounts_as_they_were(tmp_path):
    lines = babble(1500)
    full = train(tmp_path, lines, "--no-clean", "--order", "4")
    cut = train(tmp_path, lines, "--no-clean", "--order", "4", "--min-counts", "1,2")
    assert sum(cut.ngrams.counts) < sum(full.ngrams.counts) / 2
    assert cut.ngrams.levels[0].grams.tolist() == full.ngrams.levels[0].grams.tolist()
