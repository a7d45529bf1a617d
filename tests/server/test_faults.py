"""Every request gets exactly one reply, and the next one is served."""

import json
import subprocess
import sys

import pytest

from support.client import COMMAND
from support.waiting import PATIENCE

COMPLETION = "textDocument/completion"
START = {"line": 0, "character": 0}


def at(uri, line, character):
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}


def assert_serving(client):
    assert client.accepted("Thank you very ‸") == "Thank you very much‸"


def test_malformed_messages_get_an_error(client):
    bodies = {
        b'{"id": 1, "method": ': -32700,
        b"": -32700,
        b"\xff\xfe": -32700,
        b"[" * 100_000: -32700,
        b"[]": -32600,
        b"7": -32600,
        b'{"id": {}, "method": "shutdown"}': -32600,
        b'{"id": null, "method": 5}': -32600,
    }
    for body, code in bodies.items():
        client.send_body(body)
        reply = client.next_reply()
        assert (reply["id"], reply["error"]["code"]) == (None, code)
    assert_serving(client)


def test_headers_may_be_odd_and_arrive_in_pieces(client):
    body = b'{"jsonrpc": "2.0", "id": "odd", "method": "nothing"}'
    client.write(b"noise\r\n\r\nContent-Length: -1\r\n\r\n" + b"x" * 300_000)
    for byte in b"Content-Type: x\r\ncontent-length:%d\r\n\r\n%b" % (len(body), body):
        client.write(bytes([byte]))
    assert client.next_reply()["id"] == "odd"


@pytest.mark.parametrize(
    "params",
    [
        {"trace": "compact"},
        {"capabilities": {"workspace": {"symbol": {"symbolKind": {"valueSet": [1, 99]}}}}},
        {"capabilities": {"textDocument": {"hover": {"contentFormat": ["html"]}}}},
    ],
)
def test_a_client_with_newer_enumerations_is_served(start, params):
    assert_serving(start(**params))


def test_invalid_requests_are_refused(client):
    uri = client.open("Thank you very ")
    for params in (None, [], {}, {"textDocument": {"uri": uri}}, at(uri, "0", 1), at(5, 0, 0)):
        for method in (COMPLETION, "textDocument/inlineCompletion", "workspace/executeCommand"):
            assert client.reply_to(method, params)["error"]["code"] in (-32602, -32603)
    assert client.reply_to("textDocument/hover", at(uri, 0, 0))["error"]["code"] == -32601
    assert client.reply_to("initialize", {"capabilities": {}})["error"]["code"] == -32600
    assert client.reply_to("$/setTrace", {"value": "off"})["error"]["code"] == -32600
    assert client.labels(uri)[0] == "much"


def test_invalid_notifications_and_responses_are_passed_over(client):
    uri = client.open("Thank you very ")
    methods = ["didOpen", "didChange", "didClose", "didSave"]
    events = ["WatchedFiles", "Configuration", "WorkspaceFolders"]
    for params in (None, [], {"textDocument": 1}, {"changes": [1, {}]}, {"event": {"added": 1}}):
        for method in methods:
            client.notify(f"textDocument/{method}", params)
        for event in events:
            client.notify(f"workspace/didChange{event}", params)
    client.change(uri, {"range": {"start": START}, "text": "x"})
    client.change(uri, None)
    client.send({"id": "never asked", "result": 1})
    client.send({"id": [], "error": "no"})
    assert client.labels(uri)[0] == "much"
    assert client.messages == []


def test_an_unopened_file_is_not_read(client, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Thank you very ")
    client.change(path.as_uri(), {"text": "Thank you very "})
    client.close(path.as_uri())
    for uri in (path.as_uri(), "nonsense"):
        assert client.request(COMPLETION, at(uri, 0, 15))["items"] == []
    assert client.stderr == ""


def test_positions_out_of_bounds_are_brought_in(client):
    uri = client.open("Thank you very mu\n\n🌧 Thank you very mu")

    def edits(line, character):
        return [
            i["textEdit"] for i in client.request(COMPLETION, at(uri, line, character))["items"]
        ]

    assert edits(0, 2**31 - 1) == edits(0, 17) != []
    assert edits(2, 1) == edits(2, 0) == edits(2, -4)
    assert edits(2**40, 3) == []


def test_a_lone_surrogate_keeps_later_positions_true(client):
    uri = client.open("\ud83c Thank you \udf27")
    client.edit(uri, 12, 13, "very mu")
    assert client.items(uri)[0]["textEdit"]["range"]["start"]["character"] == 17
    assert client.labels(uri)[0] == "much"


def test_invalid_utf8_keeps_later_positions_true(start):
    client = start(encoding="utf-8")
    item = {"uri": "untitled:1", "languageId": "text", "text": "Caf@. Thank you very mu."}
    message = {"method": "textDocument/didOpen", "params": {"textDocument": item}}
    client.send_body(json.dumps(message).encode().replace(b"@", b"\xe9"))
    edit = client.request(COMPLETION, at("untitled:1", 0, 23))["items"][0]["textEdit"]
    assert (edit["newText"], edit["range"]["start"]["character"]) == ("much", 21)


def test_a_flood_of_cancelled_requests_gets_one_reply_each(client):
    uri = client.open("Thank you very ")
    ids = [f"flood {number}" for number in range(2000)]
    for request_id in ids:
        client.send({"id": request_id, "method": COMPLETION, "params": at(uri, 0, 15)})
        client.notify("$/cancelRequest", {"id": request_id})
    assert [client.next_reply()["id"] for _ in ids] == ids
    assert_serving(client)
    assert client.stderr == ""


def test_requests_before_initialize_and_after_shutdown_are_refused(launch):
    client = launch()
    assert client.reply_to(COMPLETION, at("untitled:1", 0, 0))["error"]["code"] == -32002
    assert client.reply_to("initialize", {"capabilities": 5})["error"]["code"] == -32602
    client.initialize()
    assert client.request("shutdown", None) is None
    assert client.reply_to(COMPLETION, at("untitled:1", 0, 0))["error"]["code"] == -32600
    client.notify("exit", None)
    assert client.process.wait(PATIENCE) == 0
    assert client.stderr == ""


def test_exit_without_shutdown_is_a_failure(client):
    client.notify("exit", None)
    assert client.process.wait(PATIENCE) == 1


@pytest.mark.parametrize("last", [b"", b"Content-Length: 99\r\n\r\n{"])
def test_exits_when_stdin_closes(client, last):
    client.write(last)
    client.process.stdin.close()
    assert client.process.wait(PATIENCE) == 0
    assert client.stderr == ""


def test_exits_when_the_editor_dies(start):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = start(processId=editor.pid)
        assert_serving(client)
        editor.kill()
    assert client.process.wait(PATIENCE) == 1


def test_exits_with_the_editor_that_the_command_line_names(launch):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = launch(command=[*COMMAND, f"--clientProcessId={editor.pid}"])
        client.initialize(processId=None)
        assert_serving(client)
        editor.kill()
    assert client.process.wait(PATIENCE) == 1


def test_stays_up_if_the_editor_was_never_visible(start):
    assert_serving(start(processId=2**31 - 1))
