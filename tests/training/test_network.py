"""The context network: trained with PyTorch, served with numpy."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.programs import needs_pytorch
from support.training import train
from wordahead import Wordahead
from wordahead.cli import main
from wordahead.model.model import Model
from wordahead.model.network import SHARED_ROWS, ContextNetwork
from wordahead.model.quantized import Quantized

LINES = ["cats will often like milk", "dogs will often like bones"] * 200
SMALL = ("--no-clean", "--order", "2", "--max-size", "2MB")


def random_network(seed=0, layers=3, width=16, embedding=8):
    shapes = {
        "embeddings": (SHARED_ROWS, embedding),
        "capital": (1, embedding),
        "entry": (embedding, width),
        "exit": (width, 2 * embedding),
    }
    for layer in range(layers):
        shapes |= {
            f"layers.{layer}.previous_shares": (2, width),
            f"layers.{layer}.attention_in": (width, 3 * width),
            f"layers.{layer}.attention_out": (width, width),
            f"layers.{layer}.expand": (width, 3 * width),
            f"layers.{layer}.contract": (3 * width, width),
        }
    random = np.random.default_rng(seed)
    matrices = {name: Quantized.of(random.normal(0, 0.4, shape)) for name, shape in shapes.items()}
    return ContextNetwork(np.zeros((5, 2), np.uint16), np.zeros(5, np.float16), matrices)


def random_text(length):
    random = np.random.default_rng(1)
    return *random.integers(SHARED_ROWS, size=(2, length)), random.random(length) < 0.2


@needs_pytorch
@pytest.mark.parametrize("length", [1, 2, 33, 100, 250])
def test_numpy_computes_what_pytorch_does(length):
    import torch

    from wordahead_tools.network.layers import Transformer
    from wordahead_tools.network.shapes import Shape

    network, trained = random_network(), Transformer(Shape(3, 16, 8, 0))
    for name, weights in trained.state_dict().items():
        matrix = network.matrices[name.removesuffix(".weight")].whole()
        matrix = matrix.T if name.endswith(".weight") else matrix
        weights.copy_(torch.tensor(matrix).reshape(weights.shape))
    endings, stems, capitals = random_text(length)
    table = torch.tensor(network.matrices["embeddings"].whole())
    outputs = trained((table[endings] + table[stems])[None], torch.tensor(capitals)[None].float())

    served = network.expect(endings, stems, capitals)
    assert served.vectors.ravel().tolist() == pytest.approx(outputs[0, -1].tolist(), abs=2e-3)


@settings(max_examples=25)
@given(st.integers(1, 130), st.lists(st.integers(-3, 10), max_size=25))
def test_reading_on_gives_what_reading_afresh_does(length, moves):
    network, text = random_network(), random_text(400)
    for move in [0, *moves]:
        length = max(1, length + move)
        kept = network.expect(*(column[:length][-network.tokens_wanted :] for column in text))
    fresh = random_network().expect(*(column[:length] for column in text))
    assert kept.vectors == pytest.approx(fresh.vectors, abs=2e-3)


@needs_pytorch
def test_a_network_sees_further_than_the_ngrams(tmp_path):
    train(tmp_path, LINES, *SMALL, "--network", "0.3M")
    predictor = Wordahead(tmp_path / "model.msgpack")
    assert predictor.predict("cats will often like ")[0].word == "milk"
    assert predictor.predict("dogs will often like ")[0].word == "bones"


@needs_pytorch
def test_a_network_learns_where_a_word_takes_a_capital(tmp_path):
    lines = ["we paid the bill today", "we met old Bill today", "we met old friends today"] * 200
    train(tmp_path, lines, *SMALL, "--network", "0.3M")
    predictor = Wordahead(tmp_path / "model.msgpack")
    assert predictor.predict("we paid the bi")[0].word == "bill"
    assert predictor.predict("we met old bi")[0].word == "Bill"
    assert predictor.predict("we met old fr")[0].word == "friends"


@needs_pytorch
def test_training_goes_on_from_a_checkpoint(tmp_path, monkeypatch):
    from wordahead_tools.network.learner import Learner

    def embeddings(tokens):
        options = "--network", tokens, "--checkpoint", str(tmp_path / "run.pt")
        return train(tmp_path, LINES, *SMALL, *options).network.matrices["embeddings"].whole()

    steps, step = [], Learner.step
    monkeypatch.setattr(Learner, "step", lambda *args: steps.append(1) or step(*args))
    first = embeddings("25k")
    assert (embeddings("25k") == first).all()
    assert len(steps) == 3
    assert (embeddings("41k") != first).any()
    assert len(steps) == 5


@needs_pytorch
@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
@pytest.mark.parametrize("shape", [(16, 16), (48, 16), (16, 48)])
def test_muon_takes_the_steps_that_pytorchs_does(shape, precision):
    import torch

    from wordahead_tools.network.muon import Muon

    torch.manual_seed(0)
    ours, theirs = torch.ones(2, *shape).unbind()
    muon = Muon([ours], getattr(torch, precision))
    reference = torch.optim.Muon([theirs], lr=0.1, weight_decay=0.5)
    for gradient in torch.randn(4, *shape):
        ours.grad, theirs.grad = gradient.clone(), gradient
        muon.step(rate=0.1, decay=0.05)
        reference.step()
    assert torch.allclose(ours, theirs, atol=0.01)


@needs_pytorch
@pytest.mark.parametrize("has_it", [False, True])
def test_bfloat16_is_used_only_where_the_processor_has_it(tmp_path, monkeypatch, has_it):
    import torch

    types = set()

    class NotingTypes(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, function, _, arguments=(), options=None):
            result = function(*arguments, **options or {})
            types.add(getattr(result, "dtype", None))
            return result

    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": has_it})
    with NotingTypes():
        train(tmp_path, LINES, *SMALL, "--network", "1k")
    assert (torch.bfloat16 in types) == has_it


def test_a_checkpoint_replaces_no_other_file(tmp_path, capsys):
    notes = tmp_path / "notes.txt"
    notes.write_text("My notes are here.")
    output = ["-o", str(tmp_path / "model.msgpack"), "--network", "1k"]
    assert main(["train", str(tmp_path), *output, "--checkpoint", str(notes)]) == 1
    assert "is not a checkpoint" in capsys.readouterr().err
    assert notes.read_text() == "My notes are here."


def test_without_pytorch_the_message_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("wordahead_tools.pytorch.find_spec", lambda name: None)
    (tmp_path / "notes.txt").write_text("My notes are here.")
    assert main(["train", str(tmp_path), "-o", str(tmp_path / "m.msgpack"), "--network", "1k"]) == 1
    assert "pip install '.[network]'" in capsys.readouterr().err


def test_a_network_is_saved_and_loaded_whole(tmp_path):
    model = train(tmp_path, LINES, *SMALL)
    rows = np.arange(2 * len(model.vocabulary), dtype=np.uint16).reshape(-1, 2)
    priors = model.ngrams.unigrams.astype(np.float16)
    model.network = ContextNetwork(rows, priors, random_network().matrices)
    model.save(tmp_path / "both.msgpack")
    loaded, text = Model.load(tmp_path / "both.msgpack").network, random_text(20)
    assert (loaded.expect(*text).of_commonest == model.network.expect(*text).of_commonest).all()


@needs_pytorch
def test_many_passes_over_a_text_do_not_make_a_network_sure_of_its_accidents(tmp_path, monkeypatch):
    from wordahead_tools.network import regularisation

    words = ["".join(letters) + "a" for letters in product("bdfgklmn", "aeiou", "rst")]
    lines = [" ".join(line) for line in np.random.default_rng(0).choice(words, (100, 12))]

    def overconfidence():
        """The words come at random, so none should stand out in a context that is new."""
        model = train(tmp_path, lines, *SMALL, "--network", "0.3M")
        contexts = np.random.default_rng(1).integers(2, len(model.vocabulary), size=(30, 8))
        rows, capitals = model.network.rows[contexts], np.zeros(8, np.bool_)
        return np.mean([model.network.expect(*r.T, capitals).of_commonest.std() for r in rows])

    unchecked = overconfidence()
    monkeypatch.setattr(regularisation, "_SHORTEST_PASS", 3)  # Or so short a run gets none.
    assert overconfidence() < 0.7 * unchecked
