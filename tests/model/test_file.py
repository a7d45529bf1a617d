import struct
import zlib

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.training import train
from wordahead import Wordahead, WordaheadError
from wordahead.cli import main
from wordahead.model.catalog import BUNDLED, DATA
from wordahead.model.model import Model


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(folder, ["The tidal marsh is wide.", "We love the tidal marsh at McKay."])
    return folder


@pytest.fixture(scope="module")
def data(folder):
    return (folder / "model.msgpack").read_bytes()


def test_a_model_is_one_msgpack_document(data):
    document = msgpack.unpackb(data)
    assert (document["format"], document["version"]) == ("wordahead-model", 1)
    assert document["header"]["language"] == "en"
    assert len(document["arrays"]) == 2 * len(document["header"]["arrays"])


def test_arrays_are_aligned_views_of_one_buffer(folder):
    arrays = Model.load(folder / "model.msgpack").ngrams.to_arrays().values()
    assert len({id(array.base) for array in arrays}) == 1
    assert all(array.ctypes.data % 16 == 0 for array in arrays if array.size)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[:10], "is truncated"),
        (lambda data: data[:40], "is truncated"),
        (lambda data: data[:-1], "is truncated"),
        (lambda data: data[:-1] + b"\xaa", "is corrupt"),
        (lambda data: data + b"\n", "is corrupt"),
        (lambda data: b"Dear diary", "is not a Wordahead model"),
        (lambda data: msgpack.packb({"a": 1}), "is not a Wordahead model"),
        (lambda data: msgpack.packb(msgpack.unpackb(data) | {"version": 2}), "is newer"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, capsys, data, damage, cause):
    path = tmp_path / "bad.msgpack"
    path.write_bytes(damage(data))
    assert main(["predict", "the ", "--model", str(path)]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert f"{path} {cause}" in message


def resealed(data):
    start = data.index(b"seal") + 6
    body = data[start + 12 :]
    return data[:start] + struct.pack("<QI", len(data), zlib.crc32(body)) + body


@settings(max_examples=600)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 255)), min_size=1, max_size=4))
def test_damage_behind_a_valid_checksum_gives_an_error_or_suggestions(folder, data, changes):
    damaged = bytearray(data)
    for place, byte in changes:
        damaged[50 + int(place * (len(data) - 51))] = byte
    (folder / "fuzzed").write_bytes(resealed(bytes(damaged)))
    try:
        predictor = Wordahead(folder / "fuzzed")
    except WordaheadError as error:
        assert "fuzzed is" in str(error)
        return
    for text in ("", "We love the tidal ", "the tidal m", "The tidal marsh is wdie", "at "):
        assert all(0 <= suggestion.probability <= 1 for suggestion in predictor.predict(text))


def test_the_bundled_models_keep_to_their_sizes_and_know_only_words():
    sizes = {language: (DATA / f"{language}.msgpack").stat().st_size for language in BUNDLED}
    assert sizes.pop("en") <= 40_000_000
    assert max(sizes.values()) <= 9_000_000
    from_word_lists = ("es", "fr", "it", "pt", "nl", "pl", "sv", "uk")
    assert sum(map(sizes.get, from_word_lists)) <= 8_000_000
    for language in BUNDLED:
        vocabulary = Model.load(DATA / f"{language}.msgpack").vocabulary
        letters = set("".join(list(vocabulary.tokens)[vocabulary.first_word :]))
        assert not letters & set("0123456789@/<>.#_")
