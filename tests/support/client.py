"""An LSP client that drives the real server over stdio. In texts, ‸ marks the cursor."""

import json
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from support.waiting import PATIENCE

CURSOR = "‸"
COMMAND = [shutil.which("wordahead", path=Path(sys.executable).parent) or "wordahead", "serve"]
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def width(text, encoding):
    codec, unit = CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // unit


def position_at(text, offset, encoding):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": width(lines[-1], encoding)}


def offset_at(text, position, encoding):
    """What a position means in a plain string, the slow and obvious way."""
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
    if position["line"] >= len(starts):
        return len(text)
    offset, left = starts[position["line"]], position["character"]
    while offset < len(text) and text[offset] not in "\r\n":
        left -= width(text[offset], encoding)
        if left < 0:
            break
        offset += 1
    return offset


class Client:
    def __init__(self, command=COMMAND, **process_options):
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            **process_options,
        )
        self.encoding = "utf-16"
        self.configuration = None
        self.folder_configurations = {}  # By URI.
        self.heard = []  # The server's notifications and requests.
        self.texts = {}
        self._serial = 0
        self._inbox = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while header := self.process.stdout.readline():
            length = int(re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1])
            while self.process.stdout.readline().strip():
                pass
            self._inbox.put(json.loads(self.process.stdout.read(length)))
        self._inbox.put(None)

    def initialize(self, options=None, roots=(), encoding="utf-16", capabilities=None, **params):
        result = self.request(
            "initialize",
            {
                "processId": os.getpid(),
                "workspaceFolders": [{"uri": root.as_uri(), "name": root.name} for root in roots],
                "initializationOptions": options,
                "capabilities": {
                    "general": {"positionEncodings": [encoding]},
                    "window": {"workDoneProgress": True},
                    **(capabilities or {}),
                },
                **params,
            },
        )
        self.encoding = result["capabilities"]["positionEncoding"]
        self.notify("initialized", {})
        self.sync()
        return result

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def send(self, message):
        self.send_body(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def notify(self, method, params):
        self.send({"method": method, "params": params})

    def _receive(self):
        message = self._inbox.get(timeout=PATIENCE)
        assert message is not None, f"exit code {self.process.wait(PATIENCE)}: {self.stderr}"
        if "method" in message:
            self.heard.append(message)
            if "id" in message:
                pulled = message["method"] == "workspace/configuration"
                result = self._sections(message["params"]["items"]) if pulled else None
                self.send({"id": message["id"], "result": result})
        return message

    def _sections(self, items):
        scopes = [item.get("scopeUri") for item in items]
        return [self.folder_configurations.get(uri, self.configuration) for uri in scopes]

    def next_reply(self):
        while "method" in (message := self._receive()):
            pass
        return message

    def reply_to(self, method, params):
        self._serial += 1
        self.send({"id": self._serial, "method": method, "params": params})
        reply = self.next_reply()
        assert reply["id"] == self._serial
        return reply

    def request(self, method, params):
        reply = self.reply_to(method, params)
        assert "error" not in reply, f"{reply['error']} {self.stderr}"
        return reply["result"]

    def sync(self):
        """Returns once the server has handled all that we sent, and our answers to it."""
        for _ in range(2):
            self.reply_to("$/unknown", None)

    def wait_until_indexed(self, spells=1):
        def ended():
            return sum(value["kind"] == "end" for value in self.progress)

        while ended() < spells:
            assert "method" in self._receive()

    def params_of(self, method):
        return [message["params"] for message in self.heard if message["method"] == method]

    @property
    def progress(self):
        return [params["value"] for params in self.params_of("$/progress")]

    @property
    def messages(self):
        self.sync()
        return [params["message"] for params in self.params_of("window/showMessage")]

    @property
    def stderr(self):
        self._stderr.seek(0)
        return self._stderr.read().decode()

    def configure(self, **settings):
        self.notify("workspace/didChangeConfiguration", {"settings": {"wordahead": settings}})

    def open(self, text, where=None, language="plaintext"):
        """Opens a buffer for a path or URI, or an untitled one, and returns its URI."""
        self._serial += 1
        uri = where.as_uri() if isinstance(where, Path) else where or f"untitled:{self._serial}"
        self.texts[uri] = text
        item = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return uri

    def change(self, uri, *changes):
        document = {"uri": uri, "version": 1}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def edit(self, uri, start, end, new):
        text = self.texts[uri]
        first, last = (position_at(text, offset, self.encoding) for offset in (start, end))
        self.change(uri, {"range": {"start": first, "end": last}, "text": new})
        self.texts[uri] = text[:start] + new + text[end:]

    def type(self, uri, keys):
        for key in keys:
            self.edit(uri, len(self.texts[uri]), len(self.texts[uri]), key)

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def items(self, uri, offset=None, method="completion"):
        """The suggestions at an offset, which is the end of the text by default."""
        text = self.texts[uri]
        position = position_at(text, len(text) if offset is None else offset, self.encoding)
        params = {"textDocument": {"uri": uri}, "position": position}
        return self.request(f"textDocument/{method}", params)["items"]

    def labels(self, uri):
        return [item["label"] for item in self.items(uri)]

    def offered(self, text, where=None, language="plaintext"):
        """The words listed at the cursor of a buffer that is open only for the purpose."""
        uri = self.open(text.replace(CURSOR, ""), where, language)
        items = self.items(uri, text.index(CURSOR))
        self.close(uri)
        return [item["label"] for item in items]

    def accepted(self, text, where=None, language="plaintext", method="completion"):
        """The text after taking the first suggestion, or None if there is none."""
        plain = text.replace(CURSOR, "")
        uri = self.open(plain, where, language)
        items = self.items(uri, text.index(CURSOR), method)
        self.close(uri)
        if not items:
            return None
        edit = items[0].get("textEdit", items[0])
        start, end = (offset_at(plain, edit["range"][at], self.encoding) for at in ("start", "end"))
        return plain[:start] + edit.get("newText", edit.get("insertText")) + CURSOR + plain[end:]

    def stop(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        for stream in (self.process.stdout, self.process.stdin.raw, self._stderr):
            stream.close()
