"""The demo's web server: the page's three fixed assets, and POST /complete."""

from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from threading import Lock
from urllib.parse import parse_qsl

import orjson

from wordahead import Wordahead, WordaheadError

LOOPBACK = "127.0.0.1"
SUGGESTIONS = 3
MAX_BYTES = 300_000
ASSETS = {
    "/": ("page.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class DemoServer(ThreadingTCPServer):
    """Threaded, because browsers hold connections open without sending on them."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, predictor: Wordahead, port: int) -> None:
        self.assets = {
            route: (files("wordahead_tools.demo").joinpath(name).read_bytes(), media_type)
            for route, (name, media_type) in ASSETS.items()
        }
        self._predictor = predictor
        self._predicting = Lock()
        super().__init__((LOOPBACK, port), Handler)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"

    def complete(self, before: str, after: str) -> bytes:
        try:
            with self._predicting:
                return orjson.dumps(
                    self._predictor.complete(before, SUGGESTIONS, after, explicit=False)
                )
        except WordaheadError as error:  # A language's model is read when it is first needed.
            return orjson.dumps({"typed": "", "suggestions": [], "problem": str(error)})


class Handler(BaseHTTPRequestHandler):
    server: DemoServer
    timeout = 30

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def parse_request(self) -> bool:
        """Refuse pages of other sites, even those whose name resolves to this machine."""
        if not super().parse_request():
            return False
        host = self.headers.get("Host", "")
        is_local = host.partition(":")[0] in (LOOPBACK, "localhost")
        if is_local and self.headers.get("Origin") in (None, f"http://{host}"):
            return True
        self.send_error(HTTPStatus.FORBIDDEN, f"Open the demo at {self.server.url}")
        return False

    def do_GET(self) -> None:
        if asset := self.server.assets.get(self.path.partition("?")[0]):
            self._send(*asset)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        """The body is a form with the text `before` and `after` the cursor."""
        length = self.headers.get("Content-Length", "")
        if self.path != "/complete":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not length.isdecimal():
            self.send_error(HTTPStatus.LENGTH_REQUIRED)
        elif float(length) > MAX_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send {MAX_BYTES} bytes at most")
        else:
            form = dict(parse_qsl(self.rfile.read(int(length)).decode(errors="replace")))
            completion = self.server.complete(form.get("before", ""), form.get("after", ""))
            self._send(completion, "application/json")

    def _send(self, body: bytes, media_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """A line for each keystroke would only be noise."""
