import pytest

from support.training import babble, probabilities, train
from support.writing import suggested
from wordahead.cli import main
from wordahead.model.model import Model

LIST = "# word and count\nkočka 60\nkolo\t30\r\nKolín 8\n\niPhone 2\n, 500\n"


def write_list(folder, text=LIST):
    (folder / "list.txt").write_text(text, encoding="utf-8")
    return f"--frequencies={folder / 'list.txt'}"


def from_list(folder, *options, text=LIST):
    return main(["train", write_list(folder, text), "-o", str(folder / "m.msgpack"), *options])


def test_a_list_alone_makes_a_model_that_ranks_and_spells_as_the_list_does(tmp_path):
    assert from_list(tmp_path, "--language=cs") == 0
    path = tmp_path / "m.msgpack"
    chances = probabilities(Model.load(path), "kolo")
    assert sum(chances.values()) == pytest.approx(1)
    assert chances["kočka"] == pytest.approx(2 * chances["kolo"])
    assert "," not in chances
    assert set(suggested("to je ko", model=path)) == {"kočka", "kolo", "Kolín"}
    assert suggested("to je ip", model=path) == ["iPhone"]


def test_the_vocabulary_keeps_a_lists_commonest_words_that_are_not_excluded(tmp_path):
    (tmp_path / "no.txt").write_text("kolo")
    options = "--language=cs", "--vocabulary=2", f"--exclude-words={tmp_path / 'no.txt'}"
    assert from_list(tmp_path, *options) == 0
    assert list(Model.load(tmp_path / "m.msgpack").vocabulary.tokens)[2:] == ["kolín", "kočka"]


def test_a_model_of_a_list_keeps_to_its_size(tmp_path):
    words = "\n".join(f"{line.replace(' ', '')[:12]} 1" for line in babble(4000))
    assert from_list(tmp_path, "--max-size=20kB", text=words) == 0
    assert 10_000 < (tmp_path / "m.msgpack").stat().st_size <= 20_000


@pytest.mark.parametrize("context", ["", "kabe", "<p> kabe"])
def test_a_list_widens_a_texts_model_and_every_context_still_sums_to_one(tmp_path, context):
    listed = write_list(tmp_path, "zebra 3\nzenith 1")
    model = train(tmp_path, babble(300), listed, "--frequency-share=20%", "--no-clean")
    chances = probabilities(model, context)
    assert sum(chances.values()) == pytest.approx(1, abs=0.03)
    assert chances["zebra"] == pytest.approx(3 * chances["zenith"], rel=0.05)
    if not context:
        words = sum(chance for token, chance in chances.items() if token[0].isalpha())
        assert (chances["zebra"] + chances["zenith"]) / words == pytest.approx(0.2, abs=0.01)


def test_the_text_decides_the_case_of_a_word_that_it_uses(tmp_path):
    lines = [f"we saw the Marsh on day {day}" for day in ("one", "two", "three")]
    vocabulary = train(tmp_path, lines, write_list(tmp_path, "marsh 9\nOslo 1")).vocabulary
    assert vocabulary.capital_shares[vocabulary.id_of("marsh"), 0] > 200
    assert vocabulary.capital_shares[vocabulary.id_of("oslo"), 0] > 250


def test_a_list_vouches_for_a_word_that_too_few_sources_use(tmp_path):
    (tmp_path / "a.txt").write_text("the heron saw the zorblat\n")
    (tmp_path / "b.txt").write_text("the tide came in\n")
    texts = [str(tmp_path / name) for name in ("a.txt", "b.txt")]
    assert from_list(tmp_path, *texts, "--min-sources=2", text="heron 1") == 0
    vocabulary = Model.load(tmp_path / "m.msgpack").vocabulary
    assert list(vocabulary.tokens)[vocabulary.first_word :] == ["heron", "the"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("cat 1\ndog\n", [], "line 2 of"),
        ("3 cat\n", [], "line 1 of"),
        ("cat -1\n", [], "line 1 of"),
        ("cat nan\n", [], "line 1 of"),
        ("cat inf\n", [], "line 1 of"),
        ("cat 0\n12 5\n", [], "has no word with a count"),
        ("кошка 1\n", [], "--language"),
        ("cat 1\n", ["--order=3"], "--order needs a text"),
        ("cat 1\n", ["--network=1k"], "--network needs a text"),
        ("cat 1\n", ["--frequency-share=0.3"], "needs both"),
    ],
)
def test_a_bad_list_is_refused_with_the_cause(tmp_path, capsys, text, options, message):
    assert from_list(tmp_path, *options, text=text) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "m.msgpack").exists()


def test_training_needs_a_text_or_a_list(tmp_path, capsys):
    assert main(["train", "-o", str(tmp_path / "m.msgpack")]) == 1
    assert "name a text" in capsys.readouterr().err
