"""Source files in the real server."""

import subprocess
import sys

from support.client import position_at
from support.workspace import about, knows, write_files
from wordahead.lsp.documents import MAX_SOURCE_CHARACTERS

ON = {"comments": True}
GHOST = "inlineCompletion"


def in_prose(client, marked):
    text = marked.replace("‸", "")
    uri = client.open(text, language="python")
    position = position_at(text, marked.index("‸"), client.encoding)
    return client.request("wordahead/inProse", {"textDocument": {"uri": uri}, "position": position})


def test_a_comment_gets_words_and_the_code_around_it_none(start):
    client = start(ON)
    taken = client.accepted("é = 1; // Thank you very mu‸\nf()", language="javascript")
    assert taken == "é = 1; // Thank you very much‸\nf()"
    assert client.accepted("-- Thank you\n-- very ‸", language="lua", method=GHOST)
    assert client.offered("# Thank you very much\nThank you very ‸", language="python") == []
    assert client.accepted("# Thank you very\n# ‸", language="python", method=GHOST) is None


def test_an_editor_can_ask_whether_the_cursor_is_in_prose(start):
    client = start(ON)
    assert all(in_prose(client, text) for text in ("# ‸", "# Done.‸", "# In a wo‸rd", '"""‸"""'))
    assert not any(in_prose(client, text) for text in ("‸", "x‸ # One", "# noqa ‸", "'# a ‸'"))
    assert not in_prose(start(), "# ‸")


def test_the_setting_applies_to_files_that_are_open(client):
    uri = client.open("# Thank you", language="python")
    for comments in (False, True, False, True):
        client.configure(comments=comments)
        client.type(uri, " very ")
        assert client.labels(uri)[:1] == ["much"] * comments
        client.type(uri, "much.\n# Thank you")


def test_a_source_file_draws_on_the_workspace_and_teaches_only_itself(start, tmp_path):
    write_files(tmp_path, {"notes.md": about("Quillwort"), "a.py": "# " + about("Marrowgate")})
    client = start(ON, [tmp_path])
    client.wait_until_indexed()
    assert "Quillwort" in client.offered("# We met Quill‸", tmp_path / "b.py", "python")
    assert "Marrowgate" not in client.offered("# We met Marrow‸", tmp_path / "b.py", "python")

    cell = (tmp_path / "c.ipynb").as_uri().replace("file:", "vscode-notebook-cell:")
    text = f"# {about('Marrowgate')}x = 1\n\n" * 20 + "# We met Marrow"
    for where in (tmp_path / "a.py", tmp_path / "todo", cell, None):
        uri = client.open(text, where, "python")
        assert "Marrowgate" in client.labels(uri)
        assert not knows(client, "Marrowgate", tmp_path / "other.md")
        assert "Marrowgate" not in client.offered("# We met Marrow‸", tmp_path / "b.py", "python")


def test_a_file_past_the_limit_is_named_only_with_the_setting_on(client):
    text = "# Thank you very \n" * (MAX_SOURCE_CHARACTERS // 18 + 1)
    client.open(text, "untitled:big", "python")
    assert client.messages == []
    client.configure(comments=True)
    assert client.items(client.open(text, "untitled:big", "python"), 17) == []
    [message] = client.messages
    assert "big has more than 4,000,000 characters" in message


LOADS_PYGMENTS = """
import sys
from wordahead.engine import Engine
from wordahead.lsp.documents import Documents
from wordahead.settings import Settings

def loads(comments, language):
    item = {"uri": "untitled:1", "languageId": language, "text": "# One"}
    Documents(Engine(Settings(comments=comments))).did_open({"textDocument": item})
    return "pygments" in sys.modules

assert [loads(False, "python"), loads(True, "markdown"), loads(True, "python")] == [0, 0, 1]
"""


def test_the_lexers_are_loaded_only_for_a_source_file_with_the_setting_on():
    subprocess.run([sys.executable, "-c", LOADS_PYGMENTS], check=True)
