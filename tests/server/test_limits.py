"""Past a limit the server says so once and carries on, within a cap on memory and CPU time."""

import sys

import pytest

from support.workspace import about, knows, write_files
from wordahead.learned.document import Document
from wordahead.learned.vocabulary import WriterVocabulary
from wordahead.lsp.documents import MAX_DOCUMENT_CHARACTERS
from wordahead.lsp.wire import MAX_MESSAGE_BYTES
from wordahead.settings import Settings
from wordahead.text.formats import PLAIN
from wordahead.workspace.limits import Limits
from wordahead.workspace.origin import UNTITLED
from wordahead.workspace.workspace import Workspace

MEMORY_CAP = 800 * 2**20
CPU_SECONDS_CAP = 20


@pytest.fixture
def capped(launch):
    if sys.platform != "linux":
        pytest.skip("only Linux caps another process")
    import resource

    client = launch()
    resource.prlimit(client.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.prlimit(client.process.pid, resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))
    return client


def test_a_document_past_the_limit_gets_no_suggestions(capped):
    capped.initialize()
    text = "word\n" * (MAX_DOCUMENT_CHARACTERS // 5 - 4) + "\n\n\n\n\nThank you very "
    start = {"line": 0, "character": 0}
    end = {"line": text.count("\n"), "character": 15}

    def suggestions(uri):
        params = {"textDocument": {"uri": uri}, "position": end}
        return capped.request("textDocument/completion", params)["items"]

    uri = capped.open(text, "untitled:big")
    assert suggestions(uri)[0]["label"] == "much"
    capped.change(uri, {"range": {"start": start, "end": start}, "text": "s"})
    assert suggestions(uri) == []
    assert suggestions(capped.open("s" + text, "untitled:big")) == []
    [message] = capped.messages
    assert "big has more than 32,000,000 characters" in message


def test_one_endless_word_or_line_is_served(capped):
    capped.initialize()
    for filler in ("a", "é🌧", "to "):
        assert capped.offered(filler * 2_000_000 + " Thank you very ‸")[0] == "much"


def test_a_message_past_the_limit_is_skipped_without_being_held(capped):
    capped.initialize()
    uri = capped.open("Thank you very ")
    head = b'{"method": "textDocument/didChange", "params": {"contentChanges": [{"text": "'
    tail = b'"}], "textDocument": {"uri": "%b"}}, "id": 0}' % uri.encode()
    megabytes = MEMORY_CAP // 2**20 + 1
    assert megabytes * 2**20 > MAX_MESSAGE_BYTES
    capped.write(b"Content-Length: %d\r\n\r\n%b" % (len(head + tail) + megabytes * 2**20, head))
    for _ in range(megabytes):
        capped.write(b"a" * 2**20)
    capped.write(tail)
    assert capped.next_reply()["id"] == 0
    assert capped.items(uri) == []
    assert capped.offered("Thank you very ‸")[0] == "much"
    [message] = capped.messages
    assert "128 MB" in message


def test_huge_files_are_not_read(capped, tmp_path):
    write_files(tmp_path, {"a.md": about("Quillwort")})
    for name in ("one.md", "two.md", "model.msgpack"):
        with (tmp_path / name).open("wb") as sparse:
            sparse.truncate(8 * 2**30)
    capped.initialize({"model": "model.msgpack"}, [tmp_path])
    capped.wait_until_indexed()
    assert knows(capped, "Quillwort")
    model, files = capped.messages
    assert "model.msgpack" in model
    assert "16 MB" in files


@pytest.mark.parametrize("limit", ["files", "words", "entries"])
def test_indexing_stops_at_a_limit_and_says_which(tmp_path, limit):
    write_files(tmp_path, {f"{number}.md": "Word" for number in range(60)})

    def index(limits):
        warnings = set()
        vocabulary = WriterVocabulary()
        workspace = Workspace(vocabulary, warnings.add, limits)
        workspace.configure(Settings(roots=(tmp_path,)))
        while workspace.step():
            pass
        workspace.add(document := Document("", PLAIN, vocabulary), UNTITLED)
        [memory] = workspace.memories_for(document)
        return memory.words, warnings

    (some, [warning]), (everything, none) = index(Limits(**{limit: 20})), index(Limits())
    assert 0 < some <= everything / 3
    assert f"first 20 {limit}" in warning
    assert not none
