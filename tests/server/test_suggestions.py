"""What an editor receives when it asks."""

import pytest

from support.client import CODECS, position_at
from support.indentation import LINE_STARTS
from support.system import move_home

GHOST = "inlineCompletion"
HABIT = "We walked over the tidal marsh.\n\n" * 6


def test_announces_what_editors_need(launch):
    capabilities = launch().initialize()["capabilities"]
    assert {" ", "'", "-"} <= set(capabilities["completionProvider"]["triggerCharacters"])
    assert capabilities["inlineCompletionProvider"] is not None
    assert capabilities["textDocumentSync"]["change"] == 2
    commands = capabilities["executeCommandProvider"]["commands"]
    assert commands == ["wordahead.block", "wordahead.unblock"]


def test_predicts_the_next_word_and_completes_one(client):
    assert client.accepted("Thank you very ‸") == "Thank you very much‸"
    assert client.accepted("Thank you very m‸.") == "Thank you very much‸."
    assert client.stderr == ""


def test_the_list_keeps_its_order_and_is_asked_for_again(client):
    uri = client.open("I went to th")
    params = {"textDocument": {"uri": uri}, "position": {"line": 0, "character": 12}}
    result = client.request("textDocument/completion", params)
    assert result["isIncomplete"] is True
    assert [item["sortText"] for item in result["items"]] == ["00", "01", "02", "03", "04"]
    span = {"start": {"line": 0, "character": 10}, "end": {"line": 0, "character": 12}}
    assert result["items"][0]["textEdit"] == {"range": span, "newText": "the"}
    assert result["items"][0]["filterText"] == "the"


def test_a_correction_gets_past_the_editors_filter(client):
    items = client.items(client.open("I will recie"))
    assert {item["label"]: item["filterText"] for item in items}["receive"] == "reciereceive"


@pytest.mark.parametrize("encoding", CODECS)
def test_the_edit_covers_exactly_what_was_typed(start, encoding):
    client = start(encoding=encoding)
    assert client.encoding == encoding
    for before in ("🌧🌧 ", "é\f\u2028\x85 ", "one\r\n\r\n", "one\r\r", "🌧\n\n"):
        assert client.accepted(f"{before}Thank you very mu‸") == f"{before}Thank you very much‸"
    lunch = "It was a smörgåsbord, and they all loved the "
    assert client.accepted(f"{lunch}smö‸") == f"{lunch}smörgåsbord‸"


def test_ghost_text_appears_only_when_confident(start):
    client = start({"ghostConfidence": 0.5})
    assert client.accepted(f"{HABIT}Over the tidal m‸", method=GHOST).startswith(
        f"{HABIT}Over the tidal marsh"
    )
    assert client.accepted("Zorblat ‸", method=GHOST) is None
    assert client.offered("Zorblat ‸")


def test_tab_is_left_to_indent(start):
    client = start({"ghostConfidence": 0})
    for line in LINE_STARTS:
        assert client.accepted(f"- tea\n{line}‸", language="markdown", method=GHOST) is None
        assert not listed(client, f"- tea\n{line}", explicit=False)
        assert listed(client, f"- tea\n{line}", explicit=True)
    assert client.accepted("- Thank you very ‸", language="markdown", method=GHOST)


def listed(client, text, **context):
    uri = client.open(text, language="markdown")
    params = {"textDocument": {"uri": uri}, "position": position_at(text, len(text), "utf-16")}
    params["context"] = {"triggerKind": 1, **context}
    return client.request("textDocument/completion", params)["items"]


@pytest.mark.parametrize(
    ("text", "unknown", "automatic"),
    [
        ("Thank you very ", True, True),
        ("-\tThank you very ", True, True),
        ("a\tb\n\nThank you very ", True, True),
        ("- tea\n- ", True, False),
        ("either way, but", False, False),
        ("Name\tThank you very ", False, False),
        ("First name  Thank you very ", False, False),
        ("Hello.  Thank you very ", True, True),
        ("Name\tRole\r\nThank you very ", False, False),
    ],
)
def test_a_list_keeps_out_of_the_way_unless_it_is_asked_for(client, text, unknown, automatic):
    assert listed(client, text, explicit=True)
    assert bool(listed(client, text)) == unknown
    assert bool(listed(client, text, explicit=False)) == automatic
    assert bool(listed(client, text, triggerKind=2, triggerCharacter=" ")) == automatic


def test_ghost_text_leaves_tab_to_separate_columns(client):
    assert client.accepted("Name\tThank you very ‸", method=GHOST) is None


def test_code_gets_nothing_and_teaches_nothing(client):
    assert client.offered("```\nThank you very ‸", language="markdown") == []
    assert client.offered("Thank you very ‸", language="python") == []
    client.open("We met Quillwort there. " * 3, language="python")
    assert "Quillwort" not in client.offered("We met Quill‸")


@pytest.mark.parametrize(
    ("uri", "language"),
    [
        ("untitled:Untitled-3", "markdown"),
        ("file:///d%3A/My%20Notes/a.md", "markdown"),
        ("file:///d%3A/My%20Notes/a.md", ""),
        ("file://", "text"),
        ("file:///nul%00/a.md", "markdown"),
        ("file://[broken/a.md", "markdown"),
        ("file:///" + "long" * 2000, "markdown"),
        ("vscode-scm:git/scm0/input?rootUri%3Dfile%253A%252F%252F%252Fnowhere", "scminput"),
    ],
    ids=lambda value: value[:20],
)
def test_any_kind_of_buffer_works(start, tmp_path, uri, language):
    client = start(roots=[tmp_path])
    assert client.accepted("Thank you very ‸", uri, language) == "Thank you very much‸"


def test_typing_beside_an_embedded_image(client):
    uri = client.open(f"![🌧](data:image/png;base64,{'iVBORw0K' * 125_000}) ", language="markdown")
    client.type(uri, "Thank you very mu")
    assert client.labels(uri)[0] == "much"


@pytest.mark.parametrize("missing", [True, False])
def test_a_missing_or_unwritable_home_is_no_crash(launch, home, missing, monkeypatch):
    if not missing:
        (home / "other").write_text("A file, where not even root can make a folder.")
    move_home(monkeypatch, home / "other")
    client = launch()
    client.initialize()
    assert client.accepted("Thank you very ‸") == "Thank you very much‸"
    block = {"command": "wordahead.block", "arguments": ["much"]}
    reply = client.reply_to("workspace/executeCommand", block)
    assert missing or "cannot write" in reply["error"]["message"]
    assert client.offered("Thank you for ‸")
