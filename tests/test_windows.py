"""What only Windows has: a console's code page, and the paths of network shares."""

import os
import subprocess
from pathlib import Path

import pytest

from support.client import COMMAND
from support.system import WINDOWS
from support.workspace import about, knows, write_files

pytestmark = pytest.mark.skipif(not WINDOWS, reason="only Windows has this")

# Each ends in the start of a name that only the text itself can have taught.
GERMAN = "Wir trafen Größlinde. Später trafen wir Größlinde. Wir trafen Größl", "Größlinde"
RUSSIAN = "Там живёт Жужелинда. Вчера пришла Жужелинда. Там живёт Жужели", "Жужелинда"


def first_prediction(code_page, **stdin):
    """In a console of its own, so that the code page of the user's is left alone."""
    result = subprocess.run(
        f'chcp {code_page} <nul >nul && "{COMMAND[0]}" predict -',
        shell=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
        capture_output=True,
        check=True,
        **stdin,
    )
    return result.stdout.decode().split()[0]


@pytest.mark.parametrize(
    ("code_page", "encoding", "case"),
    [
        (850, "cp850", GERMAN),
        (866, "cp866", RUSSIAN),
        (850, "utf-8", GERMAN),
        (850, "utf-16", RUSSIAN),
        (65001, "cp1252", GERMAN),
    ],
    ids=lambda value: "" if isinstance(value, tuple) else None,
)
def test_a_pipe_is_in_unicode_or_else_in_the_consoles_code_page(code_page, encoding, case):
    text, word = case
    assert first_prediction(code_page, input=text.encode(encoding)) == word


def test_a_file_on_stdin_keeps_its_own_encoding(tmp_path):
    text, word = GERMAN
    write_files(tmp_path, {"a.txt": text.encode("cp1252")})
    with (tmp_path / "a.txt").open("rb") as file:
        assert first_prediction(850, stdin=file) == word


@pytest.mark.skipif(
    "WORDAHEAD_TEST_SHARE" not in os.environ,
    reason="WORDAHEAD_TEST_SHARE names no network share to write in",
)
def test_the_root_of_a_share_is_indexed(start, request):
    share = Path(os.environ["WORDAHEAD_TEST_SHARE"])
    write_files(share, {"wordahead-test.md": about("Quillwort")})
    request.addfinalizer((share / "wordahead-test.md").unlink)
    client = start(roots=[share])
    client.wait_until_indexed()
    assert knows(client, "Quillwort", share / "new.md")
    assert client.messages == []
