import contextlib
import json
import os
import random
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

from support.programs import needs_pytorch
from support.system import WINDOWS, needs_signals
from support.training import babble, probabilities, train
from wordahead import Wordahead
from wordahead.cli import main
from wordahead.errors import WordaheadError
from wordahead.model.model import Model
from wordahead.model.ranker import Ranker
from wordahead.text.tokens import is_word
from wordahead_tools.ranking.examples import collect_examples, examples
from wordahead_tools.ranking.scenarios import Scenario, varied_scenarios
from wordahead_tools.workers import worker_processes

PATIENCE = 300  # Seconds. Only a run that hangs takes this long.
THREE_LINES = ["The tidal marsh is wide.", "We love the tidal marsh.", "Herons visit McKay Island."]


def words_of(model):
    return set(filter(is_word, model.vocabulary.tokens))


def test_three_lines_make_a_model_that_predicts(tmp_path):
    train(tmp_path, THREE_LINES)
    predictor = Wordahead(tmp_path / "model.msgpack")
    assert predictor.predict("the tidal ")[0].word == "marsh"
    assert predictor.predict("Herons visit ")[0].word == "McKay"


def test_equal_input_gives_equal_bytes_whatever_the_memory(tmp_path):
    lines = babble(2000) * 130  # Enough for worker processes and several shards.
    train(tmp_path, lines, "--no-clean", name="a")
    train(tmp_path, lines, "--no-clean", "--memory", "600MB", name="b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize("size", [9_000, 30_000])
def test_the_size_limit_is_met_and_used(tmp_path, size):
    train(tmp_path, babble(8000), "--no-clean", "--max-size", str(size))
    assert size - 3000 < (tmp_path / "model.msgpack").stat().st_size <= size


def test_cleaning_drops_and_reports(tmp_path, capsys):
    noise = [
        THREE_LINES[0].upper(),
        "buy now " * 10,
        "Das ist nicht meine Sprache, und wir wollen sie auch nicht.",
        "RT @kim: I dont know the 6th #tag at https://example.org/page",
    ]
    model = train(tmp_path, THREE_LINES + noise)
    report = [line.split()[-2:] for line in capsys.readouterr().out.splitlines()[1:5]]
    assert report == [["7", "55"], ["1", "11"], ["1", "20"], ["1", "5"]]
    assert words_of(model) - words_of(train(tmp_path, THREE_LINES)) == {"i", "don't", "know", "at"}


def test_what_is_never_suggested_still_keeps_words_apart(tmp_path):
    after_paid = probabilities(train(tmp_path, ["We paid 40 dollars.", "They paid them."]), "paid")
    assert after_paid["<number>"] > 3 * after_paid["dollars"]


def test_weights_decide_between_sources(tmp_path):
    for name, word in (("sea", "waves"), ("land", "hills")):
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"text": f"I love the {word}."}))
    for weight, favourite in (("sea*=3", "waves"), ("land*=3", "hills")):
        sources = map(str, tmp_path.glob("*.jsonl"))
        main(["train", *sources, "-o", str(tmp_path / "m"), "--weight", weight])
        found = probabilities(Model.load(tmp_path / "m"), "love the")
        assert max(found, key=found.get) == favourite


@pytest.mark.parametrize("glob", ["old", "old/", "notes/old"])
def test_a_weight_on_a_folder_holds_for_all_that_is_in_it(tmp_path, glob):
    notes = tmp_path / "notes"
    (notes / "old" / "older").mkdir(parents=True)
    for number in range(60):
        (notes / "old" / f"{number}.txt").write_text("Hills.")
    (notes / "old" / "older" / "a.txt").write_text("Valleys.")
    (notes / "bold.txt").write_text("Waves.")
    assert main(["train", str(notes), "-o", str(tmp_path / "m"), "--weight", f"{glob}=0"]) == 0
    assert words_of(Model.load(tmp_path / "m")) == {"waves"}


def test_what_has_no_effect_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a.txt": "Some words.", "code.md": "```\nls\n```", "list": ""}.items():
        (tmp_path / name).write_text(text)
    command = "train a.txt code.md --words list --language eng -o m"
    assert main(command.split()) == 0
    warnings = capsys.readouterr().err
    for part in ("code.md: it has no prose", "list is empty", "the language 'eng'"):
        assert part in warnings


def test_the_vocabulary_can_be_chosen(tmp_path):
    (tmp_path / "extra").write_text("Quillwort\r\ntidal")
    (tmp_path / "not").write_text("Tidal")
    assert words_of(train(tmp_path, THREE_LINES, "--vocabulary", "3")) == {"the", "tidal", "marsh"}
    assert len(words_of(train(tmp_path, THREE_LINES, "--coverage", "25%"))) == 2
    lists = ("--words", str(tmp_path / "extra"), "--exclude-words", str(tmp_path / "not"))
    assert "tidal" not in words_of(train(tmp_path, THREE_LINES, *lists))
    assert Wordahead(tmp_path / "model.msgpack").predict("a qui")[0].word == "Quillwort"


def test_a_sample_depends_on_its_seed_alone(tmp_path):
    def sample(seed):
        return train(tmp_path, babble(1000), "--no-clean", "--sample", "0.2", "--seed", seed)

    words = [sample(seed).training["words"] for seed in "112"]
    assert words[0] == words[1] != words[2]
    assert words[0] == pytest.approx(0.2 * len(" ".join(babble(1000)).split()), rel=0.25)


def test_a_word_can_be_required_to_be_in_several_sources(tmp_path):
    (tmp_path / "a.txt").write_text("Kondraki saw the marsh. " * 3 + "Kondraki left.")
    (tmp_path / "b.txt").write_text("We love the Marsh.")
    output = tmp_path / "model.msgpack"
    assert (
        main(["train", str(tmp_path), "-o", str(output), "--min-sources", "2", "--no-clean"]) == 0
    )
    assert list(filter(is_word, Model.load(output).vocabulary.tokens)) == ["marsh", "the"]


@needs_pytorch
def test_a_fitted_ranker_is_calibrated_on_new_text(tmp_path):
    train(tmp_path, babble(2000), "--no-clean")
    (tmp_path / "unseen.jsonl").write_text(json.dumps({"text": "\n".join(babble(300, seed=1))}))
    pair = [str(tmp_path / name) for name in ("model.msgpack", "unseen.jsonl")]
    assert main(["fit-ranker", "--on", *pair, "-o", str(tmp_path / "ranker")]) == 0

    ranker, claimed, right = Ranker.load(tmp_path / "ranker"), [], []
    for example in examples(Scenario(tmp_path / "model.msgpack", ["\n".join(babble(80, seed=2))])):
        ranking = ranker.rank_arrays(example.of_each, example.shared)
        claimed.append(ranking.probabilities.max())
        right.append(ranking.best_first()[0] == example.right)
    assert np.mean(right) > 0.4
    assert np.mean(claimed) == pytest.approx(np.mean(right), abs=0.1)


def test_workers_collect_the_same_examples_as_one_process(tmp_path):
    train(tmp_path, babble(200), "--no-clean")
    sources = {str(seed): ["\n".join(babble(5, seed=seed))] for seed in range(1, 7)}
    scenarios = list(varied_scenarios(tmp_path / "model.msgpack", sources, random.Random(0)))
    alone = [example for scenario in scenarios for example in examples(scenario)]
    assert len(alone) > 100
    np.testing.assert_equal(collect_examples(scenarios), alone)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("12 34 !!", (), "no words"),
        ("Das ist nicht meine Sprache, und wir wollen sie auch nicht.", (), "--language"),
        ("Some words.", ("--max-size", "1kB"), "--max-size"),
        ("Some words.", ("--memory", "10MB"), "--memory"),
        ("Some words.", ("--min-counts", "0,1,2,2,3"), "starts at 2-grams"),
        ("Some words.", ("--coverage", "0"), "above 0"),
        ("Some words.", ("--weight", "nosuch=2"), "matches no source"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(tmp_path, capsys, text, options, cause):
    (tmp_path / "text.txt").write_text(text)
    assert main(["train", str(tmp_path / "text.txt"), "-o", str(tmp_path / "m"), *options]) == 1
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["text.txt"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train text --sample 10", "10 is not a share such as"),
        ("train text --coverage most", "most is not a share such as"),
        ("train text --order 2.5", "2.5 is not a whole number"),
        ("train text --vocabulary 5M", "5M is not between 1 and 1,000,000"),
        ("train text --min-counts 3,2", "never falls"),
        ("train text --min-counts 1,9999M", "9999M is not between"),
        ("fit-ranker --on model text --seed -1", "-1 is not a whole number"),
    ],
)
def test_a_bad_number_is_explained(capsys, command, cause):
    with pytest.raises(SystemExit):
        main([*command.split(), "-o", "out"])
    assert cause in capsys.readouterr().err


OLD_MODEL = b"\x85\xa6format\xafwordahead-model, an old one"


def start_training(folder, source, **how):
    (folder / "model").write_bytes(OLD_MODEL)
    code = "import sys, wordahead.cli; sys.exit(wordahead.cli.main())"
    command = [sys.executable, "-c", code, "train", source, "-o", "model", "--no-clean"]
    return subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True, **how)


@pytest.mark.skipif(WINDOWS, reason="Windows has no limit on the size of a process's files")
@pytest.mark.parametrize("room", [100, 2_000_000])
def test_a_full_disk_leaves_the_old_model_and_nothing_else(tmp_path, room):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    process = start_training(tmp_path, "-", stdin=subprocess.PIPE, preexec_fn=limit)
    _, errors = process.communicate("\n".join(babble(9000)))
    assert process.returncode == 1
    assert errors.splitlines()[-1].startswith("wordahead: cannot write")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [OLD_MODEL]


@pytest.fixture
def busy_training(tmp_path):
    """A run that waits for more text, with workers that may still be starting."""

    def hear_ctrl_c():  # A shell turns it off for what it runs in the background.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    apart = {} if WINDOWS else {"start_new_session": True, "preexec_fn": hear_ctrl_c}
    with start_training(tmp_path, "-", stdin=subprocess.PIPE, **apart) as process:
        process.stdin.write("The tidal marsh is wide.\n" * 520_000)
        process.stdin.flush()
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        yield process
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()


@needs_signals
def test_ctrl_c_leaves_the_old_model_and_nothing_else(tmp_path, busy_training):
    os.killpg(busy_training.pid, signal.SIGINT)
    _, errors = busy_training.communicate(timeout=PATIENCE)
    assert (busy_training.returncode, errors) == (130, "")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [OLD_MODEL]


def test_no_worker_outlives_a_killed_run(busy_training):
    busy_training.kill()
    # The workers share its stderr, which ends only when the last of them has.
    busy_training.communicate(timeout=PATIENCE)
    assert busy_training.returncode == (1 if WINDOWS else -signal.SIGKILL)


def test_a_worker_that_dies_gives_a_clear_error():
    with pytest.raises(WordaheadError, match="--memory"), worker_processes(1) as pool:
        pool.submit(os._exit, 1).result()
