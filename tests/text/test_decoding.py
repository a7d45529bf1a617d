import gzip
import random

import pytest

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
