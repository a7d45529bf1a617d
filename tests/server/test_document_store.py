"""The server's copy of a buffer, against a plain string."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.client import CODECS, offset_at, position_at
from support.writing import Writer
from wordahead.lsp.documents import Documents

URI = "untitled:1"
PIECES = ["a", "bc ", "é", "語", "🌧", "\n", "\r", "\r\n", "\f", "\u2028", "\x85"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
# Many of these are past an end, or inside a character.
positions = st.fixed_dictionaries({"line": st.integers(0, 3), "character": st.integers(0, 14)})
changes = st.one_of(
    st.fixed_dictionaries(
        {"range": st.fixed_dictionaries({"start": positions, "end": positions}), "text": texts}
    ),
    st.builds(lambda at, text: {"range": {"start": at, "end": at}, "text": text}, positions, texts),
    st.fixed_dictionaries({"text": texts}),
)


def applied(text, change, encoding):
    if "range" not in change:
        return change["text"]
    start, end = sorted(offset_at(text, at, encoding) for at in change["range"].values())
    return text[:start] + change["text"] + text[end:]


@pytest.mark.parametrize("encoding", CODECS)
@settings(max_examples=300)
@given(text=texts, steps=st.lists(st.tuples(changes, st.lists(positions, max_size=2)), max_size=8))
def test_edits_and_positions_agree_with_a_plain_string(encoding, text, steps):
    documents = Documents(Writer().engine)
    documents.encoding = encoding
    documents.did_open({"textDocument": {"uri": URI, "languageId": "plaintext", "text": text}})
    opened = documents.get(URI)
    for change, cursors in steps:
        documents.did_change({"textDocument": {"uri": URI}, "contentChanges": [change]})
        text = applied(text, change, encoding)
        buffer = opened.document.buffer
        assert buffer.slice(0, len(buffer)) == text
        for cursor in cursors:
            place = opened.positions.locate(buffer, cursor["line"], cursor["character"])
            assert place.offset == offset_at(text, cursor, encoding)
            found = position_at(text, place.offset, encoding)
            assert found["line"] != cursor["line"] or found["character"] == place.column


def test_full_and_incremental_changes_can_be_mixed(client):
    uri = client.open("Something else.\n")
    end = {"line": 2, "character": 9}
    client.change(
        uri,
        {"text": "Hello.\n\nThank you"},
        {"range": {"start": end, "end": end}, "text": " very "},
    )
    client.texts[uri] = "Hello.\n\nThank you very "
    assert client.labels(uri)[0] == "much"
