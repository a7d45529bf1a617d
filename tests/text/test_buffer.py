import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordahead.text.buffer import Buffer

PIECES = [
    "a",
    " ",
    "\n",
    "\r",
    "\r\n",
    "\n\n",
    "\f\u2028🌧",
    "word " * 45,
    "Yes. " * 390,
    "x" * 1990,
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@settings(max_examples=300)
@given(TEXTS, st.data())
def test_edits_leave_the_same_passages_as_a_fresh_buffer(text, data):
    buffer = Buffer(text)
    for _ in range(5):
        cuts = [len("".join(buffer.passages[:n])) for n in range(len(buffer.passages))]
        start = data.draw(st.integers(0, len(text)) | st.sampled_from(cuts))
        end = min(len(text), start + data.draw(st.sampled_from([0, 1, 2, 500, 5000])))
        inserted = data.draw(TEXTS)
        buffer.replace(start, end, inserted)
        text = text[:start] + inserted + text[end:]

        assert buffer.passages == Buffer(text).passages
        assert buffer.slice(start, end + 3000) == text[start : end + 3000]
        lines = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text)), len(text)]
        assert [buffer.line_start(n) for n in range(len(lines))] == lines


def test_typing_in_a_very_long_line_touches_little_of_it():
    buffer = Buffer("".join(f"This is sentence {number}. " for number in range(50_000)))
    splice = buffer.replace(500_000, 500_000, "x")
    assert splice.stop - splice.start <= 3


@pytest.mark.parametrize("caption", ["map", "a map"])
def test_typing_above_an_embedded_image_leaves_it_alone(caption):
    buffer = Buffer(f"Thank you \n\n![{caption}](data:image/png;base64,{'A' * 100_000})\n")
    assert buffer.replace(10, 10, "v") == (0, 1, 1)


@pytest.mark.parametrize("row", ["| apple | pear |\n", "\n", "ok\r\n\r\n", "word "])
def test_typing_above_rows_of_one_length_touches_few_of_them(row):
    text = "\n" + row * (300_000 // len(row))
    buffer, typed = Buffer(text), "Thank you very much.\n" * 15
    splices = [buffer.replace(offset, offset, key) for offset, key in enumerate(typed)]
    assert max(splice.stop - splice.start for splice in splices) <= 30
    assert "".join(buffer.passages) == typed + text
    assert all(passage[-1].isspace() for passage in buffer.passages[:-1])
    assert buffer.line_start(16) == len(typed) + 1
