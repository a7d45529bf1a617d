"""A client with as little work of its own as can be, which times a server's answers."""

import os
import subprocess
from time import perf_counter

import orjson
import psutil


def environment(home):
    """With no settings of the user's, and with cached bytecode, as any installed copy has."""
    unwanted = ("XDG_", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    return kept | {"HOME": str(home)}


class TimedClient:
    def __init__(self, command, home, root=None, options=None):
        self.launched = perf_counter()
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment(home),
        )
        self.indexed = None  # When the server reported the end of its indexing.
        self.answered = 0  # Keys that got suggestions.
        self._serial = self._line = self._column = 0
        self._uri = ""
        capabilities = {"window": {"workDoneProgress": True}}
        params = {"processId": os.getpid(), "capabilities": capabilities}
        params["initializationOptions"] = options
        self._request("initialize", params | {"rootUri": root and root.as_uri()})
        self._send({"method": "initialized", "params": {}})
        self.initialized = perf_counter()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def _send(self, message):
        body = orjson.dumps({"jsonrpc": "2.0", **message})
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._process.stdin.flush()

    def _receive(self):
        length = int(self._process.stdout.readline().partition(b":")[2])
        while self._process.stdout.readline().strip():
            pass
        message = orjson.loads(self._process.stdout.read(length))
        if "method" in message and "id" in message:
            self._send({"id": message["id"], "result": None})
        elif message.get("method") == "$/progress" and message["params"]["value"]["kind"] == "end":
            self.indexed = self.indexed or perf_counter()
        return message

    def _request(self, method, params):
        self._serial += 1
        self._send({"id": self._serial, "method": method, "params": params})
        while "method" in (message := self._receive()):
            pass
        return message["result"]

    def open(self, text="", language="markdown"):
        """Replaces the one open buffer, and puts the cursor at its end."""
        if self._uri:
            closed = {"textDocument": {"uri": self._uri}}
            self._send({"method": "textDocument/didClose", "params": closed})
        self._uri = f"untitled:{self._serial}"
        item = {"uri": self._uri, "languageId": language, "version": 0, "text": text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": item}})
        self.move(text.count("\n"), len(text.rpartition("\n")[2].encode("utf-16-le")) // 2)

    def move(self, line, column=0):
        self._line, self._column = line, column

    def ask(self, method="completion"):
        position = {"line": self._line, "character": self._column}
        params = {"textDocument": {"uri": self._uri}, "position": position}
        return self._request(f"textDocument/{method}", params)["items"]

    def type(self, keys, method="completion"):
        """For each key, the seconds from sending its edit to reading its suggestions."""
        times = []
        for key in keys:
            began = perf_counter()
            cursor = {"line": self._line, "character": self._column}
            params = {
                "textDocument": {"uri": self._uri, "version": self._serial},
                "contentChanges": [{"range": {"start": cursor, "end": cursor}, "text": key}],
            }
            self._send({"method": "textDocument/didChange", "params": params})
            if key == "\n":
                self.move(self._line + 1)
            else:
                self._column += 1 + (key > "\uffff")
            self.answered += bool(self.ask(method))
            times.append(perf_counter() - began)
        return times

    def wait_until_indexed(self):
        while self.indexed is None:
            self._receive()

    def wait_until_idle(self):
        while psutil.Process(self._process.pid).cpu_percent(0.2) > 0:
            pass

    def cpu_seconds(self):
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def megabytes(self):
        return psutil.Process(self._process.pid).memory_info().rss / 1e6
