import gzip
import itertools
import math
import random
import re
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordahead.cli import main
from wordahead.errors import WordaheadError
from wordahead.model.model import Model
from wordahead_tools.arpa import parsing
from wordahead_tools.arpa.importing import from_arpa
from wordahead_tools.arpa.parsing import read_arpa
from wordahead_tools.corpus import cutting
from wordahead_tools.corpus.reading import read_batches
from wordahead_tools.training.options import Options
from wordahead_tools.training.pipeline import train

# "b café" is missing, though "a b café" is listed: pruning does that.
SMALL = """
\\data\\
ngram 1=6
ngram 2=3
ngram 3=2

\\1-grams:
-1.5\t<unk>
-99\t<s>\t-0.3
-0.8\t</s>
-0.5\ta\t-0.2
-0.6\tb\t0.1
-0.7\tcafé

\\2-grams:
-0.2\t<s> a\t-0.4
-0.3\ta b\t-0.25
-0.9\tb </s>

\\3-grams:
-0.1\t<s> a b
-0.15\ta b café

\\end\\
"""
QUANTUM = 0.04  # half of a stored logarithm's step


def arpa_of(sentences, order=3, discount=0.4):
    """An interpolated model in backoff form, as another toolkit would write it."""
    followers = defaultdict(Counter)
    for sentence in sentences:
        words = ("<s>", *sentence.split(), "</s>")
        for end in range(1, len(words)):
            for start in range(max(0, end - order + 1), end + 1):
                followers[words[start:end]][words[end]] += 1

    def backoff(context):
        seen = followers.get(context)
        return discount * len(seen) / seen.total() if seen else 1

    def probability(context, word):
        seen = followers[context]
        if not context:
            return seen[word] / seen.total()
        lower = probability(context[1:], word)
        return (seen[word] - discount) / seen.total() + backoff(context) * lower

    sections = [[f"-99 <s> {math.log10(backoff(('<s>',)))}"], *([] for _ in range(order - 1))]
    for context, seen in followers.items():
        for word in seen:
            logs = math.log10(probability(context, word)), math.log10(backoff((*context, word)))
            sections[len(context)].append(f"{logs[0]} {' '.join([*context, word])} {logs[1]}")
    lines = ["\\data\\", *(f"ngram {n}={len(rows)}" for n, rows in enumerate(sections, 1))]
    for n, rows in enumerate(sections, 1):
        lines += [f"\\{n}-grams:", *rows]
    return "\n".join([*lines, "\\end\\"])


def scorer(text):
    """The ARPA backoff rule, read off the file's own lines."""
    listed = {}
    for line in re.findall(r"^\S+\t.*", text, re.MULTILINE):
        log, words, *backoff = line.split("\t")
        listed[tuple(words.split())] = float(log), float(*backoff)

    def score(*words):
        if words in listed:
            return listed[words][0] * math.log(10)
        return listed.get(words[:-1], (0, 0))[1] * math.log(10) + score(*words[1:])

    return score, listed


def logs_after(model, context):
    tokens = ["<p>" if token == "<s>" else token for token in context]
    ids = [model.vocabulary.id_of(token) for token in tokens]
    logs = model.ngrams.after(ids).log_probabilities(np.arange(len(model.vocabulary)))
    return dict(zip(model.vocabulary.tokens, logs.tolist(), strict=True))


def best_after(model, context):
    logs = logs_after(model, context.split())
    return max(logs, key=logs.get)


@pytest.fixture
def imported(tmp_path):
    def imported(content):
        (tmp_path / "in.arpa").write_bytes(content.encode() if type(content) is str else content)
        assert main(["import-arpa", str(tmp_path / "in.arpa"), "-o", str(tmp_path / "model")]) == 0
        return Model.load(tmp_path / "model")

    return imported


def test_a_damaged_word_garbles_no_other(imported):
    model = imported(arpa_of(["всё хорошо", "всё ?"]).encode().replace(b"?", b"\xd0"))
    assert {"всё", "хорошо"} <= set(model.vocabulary.tokens)


@pytest.fixture(params=["kneser-ney", "stupid-backoff"])
def trained(request, tmp_path):
    rng = random.Random(0)
    words = "we saw the old-world café , 12 birds and they sang .".split()  # noqa: SIM905
    lines = (" ".join(rng.choices(words, range(1, 13), k=9)) for _ in range(300))
    (tmp_path / "text").write_text("\n".join(lines), "utf-8")
    options = Options(order=4, smoothing=request.param, min_counts=(1, 2), licence="CC0")
    model, _ = train(read_batches([str(tmp_path / "text")], "lines"), options, tmp_path)
    model.save(tmp_path / "trained")
    assert main(["export-arpa", str(tmp_path / "trained"), "-o", str(tmp_path / "out.gz")]) == 0
    return model, gzip.decompress((tmp_path / "out.gz").read_bytes()).decode()


def contexts_of(words, length):
    yield from itertools.product(words, repeat=length)
    for shorter in range(length):
        yield from (("<s>", *rest) for rest in itertools.product(words, repeat=shorter))


def test_an_imported_model_follows_the_backoff_rule(imported):
    model, (score, _) = imported(SMALL), scorer(SMALL)
    for context in contexts_of(["a", "b", "café", "<unk>"], 2):
        logs = logs_after(model, context)
        for ours, theirs in [("a", "a"), ("b", "b"), ("café", "café"), ("<p>", "</s>")]:
            assert logs[ours] == pytest.approx(score(*context, theirs), abs=2 * QUANTUM)


@pytest.mark.parametrize(
    "saved",
    [
        SMALL.replace("\n", "\r\n").encode("cp1252"),
        SMALL.replace("\n", "\r").encode("utf-16"),
        SMALL.lstrip().encode("utf-8-sig"),
        ("Made by some tool\n" + SMALL.replace("\t", "  ").replace("\n", " \n\n ")).encode(),
        SMALL.replace("-99", "-inf").replace("=", " = ").encode(),
        gzip.compress(SMALL.encode()),
    ],
)
def test_it_makes_no_difference_how_the_file_was_saved(imported, tmp_path, monkeypatch, saved):
    imported(SMALL)
    expected = (tmp_path / "model").read_bytes()
    monkeypatch.setattr(cutting, "PIECE_BYTES", 64)
    monkeypatch.setattr(parsing, "_BLOCK_BYTES", 20)
    imported(saved)
    assert (tmp_path / "model").read_bytes() == expected


SENTENCES = [
    *["The bus to London is late ."] * 3,
    *["We took the bus home ."] * 2,
    "We left the car , so I use GitHub .",
    "Meanwhile we did n't wait .",
]


@pytest.mark.parametrize("attached", [False, True])
def test_cased_sentences_become_one_model_that_sums_to_one(imported, attached):
    sentences = [re.sub(r" ([.,])", r"\1", text) if attached else text for text in SENTENCES]
    model = imported(arpa_of(sentences))
    assert model.language == "en"
    assert best_after(model, "the") == "bus"
    assert best_after(model, "london is") == "late"
    assert best_after(model, "car ,") == "so"
    assert "n't" not in model.vocabulary.tokens
    for context in contexts_of(list(model.vocabulary.tokens)[1:], 2):
        assert np.exp([*logs_after(model, context).values()]).sum() == pytest.approx(1, abs=0.07)


def test_merged_contexts_are_weighted_by_how_common_they_are(imported):
    model = imported(arpa_of(["Tea time"] * 9 + ["tea pot"] * 3, order=2, discount=1e-4))
    assert logs_after(model, ["tea"])["pot"] == pytest.approx(math.log(0.25), abs=QUANTUM)


@pytest.mark.parametrize("ending", [" .", ".", ""])
def test_a_full_stop_leads_to_the_start_of_a_sentence(imported, ending):
    model = imported(arpa_of([text.removesuffix(" .") + ending for text in SENTENCES]))
    assert logs_after(model, ["late", "."]) == pytest.approx(logs_after(model, ["<s>"]))


def capitalised(model):
    words = zip(model.vocabulary.tokens, model.vocabulary.capital_shares[:, 0], strict=True)
    return {word for word, share in words if share > 127}


def test_capitals_are_learned_from_the_middle_of_sentences(imported):
    model = imported(arpa_of(SENTENCES))
    assert capitalised(model) == {"london", "i", "github"}
    assert model.vocabulary.shapes == {"github": "GitHub"}
    assert capitalised(imported(arpa_of(map(str.upper, SENTENCES)))) == {"i"}


def test_an_exported_model_scores_the_same_and_lists_every_context(trained):
    model, text = trained
    score, listed = scorer(text)
    assert all({words[1:], words[:-1]} <= listed.keys() for words in listed if len(words) > 1)
    for context in contexts_of(["they", "sang", ".", "<number>", "<unk>"], 3):
        for word, log in logs_after(model, context).items():
            assert score(*context, word.replace("<p>", "</s>")) == pytest.approx(log, abs=1e-4)


def test_a_model_survives_the_round_trip(trained, imported):
    model, text = trained
    again = imported(text)
    assert (again.language, again.licence) == ("en", "CC0")
    for context in contexts_of(["they", "sang", ".", "-", "<number>"], 3):
        assert logs_after(again, context) == pytest.approx(logs_after(model, context), abs=QUANTUM)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "data", r"line 7: expected \\data"),
        ("\\", "", "not an ARPA file"),
        ("\\data\\", "iARPA\n\n\\data\\", "IRSTLM.*compile-lm --text=yes"),
        ("\\end\\", "", "truncated"),
        ("ngram 2=3", "ngram 2=4", "counts 4 2-grams, but there are 3"),
        ("ngram 2=3", "ngram 2=2", "line 18: there are more 2-grams"),
        ("ngram 2=3", "ngram 2=99999999999", "line 4: we take at most"),
        ("ngram 2=3", "ngram 7=3", 'line 4: expected "ngram 2=COUNT"'),
        ("\\2-grams:", "\\3-grams:", r"line 15: expected \\2-grams:"),
        ("-0.3\ta b", "-0,3\ta b", "line 17: '-0,3' is not a number"),
        ("-0.25", "nan", "line 17: 'nan' is not a number"),
        ("-0.3\ta b", "0.3\ta b", "line 17: a log probability is above 0"),
        ("b </s>", "b", "line 18: expected a log probability, 2 word"),
        ("b </s>", "b z", "line 18: 'z' is not among the 1-grams"),
        ("b </s>", "a b", "'a b' is listed twice"),
        ("-0.7\tcafé", "-0.7\ta", "line 13: 'a' is listed twice"),
    ],
)
def test_errors_name_the_file_the_line_and_the_cause(tmp_path, capsys, old, new, message):
    (tmp_path / "bad.arpa").write_text(SMALL.replace(old, new), "utf-8")
    assert main(["import-arpa", str(tmp_path / "bad.arpa"), "-o", str(tmp_path / "model")]) == 1
    assert re.search(rf"bad\.arpa.*{message}", capsys.readouterr().err)
    assert not (tmp_path / "model").exists()


PARTS = re.split(rb"(\s+|=)", SMALL.encode())
ODD = [b"", b"0", b"1e999", b"-1e999", b"<P>", b"A", b"a.", b"&#0;", b"&#10;", b"\xff", b"\n", b"."]
JUNK = st.sampled_from(ODD) | st.sampled_from(PARTS) | st.binary(max_size=4)


@settings(max_examples=500)
@given(st.lists(st.tuples(st.integers(0, len(PARTS) - 1), JUNK, st.booleans()), max_size=3))
@pytest.mark.filterwarnings("error")
def test_a_damaged_file_gives_a_sound_model_or_a_clear_error(tmp_path_factory, edits):
    parts = PARTS
    for at, junk, everywhere in edits:
        old = parts[at]
        parts = [junk if n == at or (everywhere and p == old) else p for n, p in enumerate(parts)]
    path = tmp_path_factory.getbasetemp() / "fuzzed.arpa"
    path.write_bytes(b"".join(parts))
    try:
        model = from_arpa(read_arpa(str(path)), path.name)
    except WordaheadError as error:
        assert path.name in str(error)
    else:
        model.save(path)
        assert np.isfinite([*logs_after(Model.load(path), ["<s>", "a"]).values()]).all()
