import gzip
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordahead.errors import WordaheadError
from wordahead.text.decoding import decode

WESTERN = ["", "é", "€5", "It’s", "Zoë\r\n", "Grüße aus Köln", "naïve “quotes” — hyvää päivää…"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_short_texts_read_the_same_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_cyrillic_and_emoji(encoding):
    text = "Как дела? Всё хорошо, спасибо 🌧\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_long_file(encoding):
    text = "Nothing but plain letters.\n" * 40_000 + "café au lait"
    assert decode(text.encode(encoding)) == text


def test_a_stray_control_byte_does_not_make_text_binary():
    text = "A line of a café’s menu.\r\n" * 20 + "\0 and \x1a and more"
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "data", [random.Random(1).randbytes(2000), gzip.compress(b"words " * 50, mtime=0), bytes(100)]
)
def test_binary_data_is_refused(data):
    with pytest.raises(WordaheadError, match="binary"):
        decode(data)


@pytest.mark.parametrize(
    "word", ["können", "für", "Übel", "mitä", "päivää", "été", "£5", "à", "„Spaß“"]
)
@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_one_western_word_is_not_taken_for_russian(word, ending):
    assert decode((word + ending).encode("cp1252")) == word + ending


@pytest.mark.parametrize("encoding", ["cp1251", "koi8_r", "utf_16_le", "utf_16_be"])
@pytest.mark.parametrize(
    "text",
    [
        "контейнер\n",
        "Привет",
        "synergy\nсинергия\n",
        "Всё лежит в контейнере. Позвони мне завтра, как приедешь в США.\r\n",
        "Nothing but plain letters.\n" * 4000 + "До свидания!",
    ],
    ids=range(5),
)
def test_russian_as_it_was_once_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf_16_le", "utf_16_be"])
@pytest.mark.parametrize("text", ["synergy\n", "I’d\n", "hyvää päivää 🌧\n"])
def test_utf16_needs_no_byte_order_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(
    st.lists(st.sampled_from(["Grüße", "It’s fine.", "Всё хорошо", "plain", ""]), min_size=1),
    st.integers(0x80, 0xFF),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.data(),
)
def test_a_stray_byte_loses_its_line_and_no_other(lines, stray, ending, data):
    lines = ["Zoë", *lines]
    number = data.draw(st.integers(1, len(lines) - 1))
    saved = [line.encode() for line in lines]
    at = data.draw(st.integers(0, len(saved[number])))
    saved[number] = saved[number][:at] + bytes([stray]) + saved[number][at:]
    lines[number], lost = "", []
    assert decode(ending.encode().join(saved), lost.append) == ending.join(lines)
    assert lost == [number + 1]


def test_a_stray_byte_in_a_script_that_we_have_no_model_for():
    assert decode("Καλημέρα\n".encode() + b"\xff") == "Καλημέρα\n"


def test_a_replacement_character_that_was_saved_is_no_stray_byte():
    assert decode("One \ufffd two".encode()) == "One \ufffd two"


def test_utf8_loads_no_library():
    script = """
import sys
from wordahead.text.decoding import decode
decode("Grüße".encode())
sys.exit("charset_normalizer" in sys.modules)
"""
    assert subprocess.call([sys.executable, "-c", script]) == 0
