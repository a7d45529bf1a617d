"""pygls on a synchronous loop that answers every request once and works between messages."""

import logging
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum, auto
from time import perf_counter
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer

from wordahead.errors import WordaheadError
from wordahead.lsp.wire import MAX_MESSAGE_BYTES, OversizedMessageError, Wire

Handler = Callable[[Any], Any]

# In seconds. Work starts only after a short quiet, since a request follows hard on its edit.
_GRACE = 0.001
# If messages never pause, work still gets a turn this often, and this long.
_LONGEST_WAIT = 0.008
_TURN = 0.004

# All that we read of a client's capabilities.
_CAPABILITIES = {
    "general": ("positionEncodings",),
    "window": ("workDoneProgress",),
    "workspace": ("configuration", "didChangeConfiguration", "didChangeWatchedFiles"),
}


class _Phase(Enum):
    STARTING = auto()
    RUNNING = auto()
    SHUT_DOWN = auto()


def _what_we_read(params: Any) -> Any:
    """The params of `initialize` without the rest, in which lsprotocol would refuse any value of
    an enumeration that is newer than itself."""
    match params:
        case {"capabilities": dict(offered)}:
            kept = {
                group: {name: found[name] for name in names if name in found}
                for group, names in _CAPABILITIES.items()
                if isinstance(found := offered.get(group), dict)
            }
            return params | {"capabilities": kept, "trace": None}
    return params


class Connection(LanguageServer):
    """Handlers given to `typed` go through pygls. Those given to `plain` take and return JSON
    values, which saves most of the time that a keystroke would spend in the framework."""

    def __init__(self) -> None:
        # pygls logs the messages that it cannot handle, and with them what was typed.
        logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
        super().__init__("wordahead", "")
        self.protocol.server_info.version = None  # Looking it up would slow every launch.
        self._wire = Wire()
        self.protocol.set_writer(self._wire)
        # A request is answered before its cancellation can be read.
        self._plain: dict[str, Handler] = {types.CANCEL_REQUEST: lambda params: None}
        self._phase = _Phase.STARTING
        self._turn_due = 0.0
        self._said: set[str] = set()

    def typed(self, method: str, handler: Handler, options: object = None) -> None:
        self.feature(method, options)(lambda params: handler(params))

    def on_initialize(self, handler: Callable[[types.InitializeParams], None]) -> None:
        """pygls calls it only for valid params, so after a faulty request the client may retry."""

        def start(params: types.InitializeParams) -> None:
            handler(params)
            self._phase = _Phase.RUNNING

        self.typed(types.INITIALIZE, start)

    def plain(self, method: str, handler: Handler, options: object = None) -> None:
        self.typed(method, handler, options)  # So that pygls announces the capability.
        self._plain[method] = handler

    def ask(self, method: str, params: object, on_result: Callable[[Any], None]) -> None:
        """Sends a request. If the client refuses it, nothing follows."""

        def finish(future: Future[Any]) -> None:
            if not future.cancelled() and future.exception() is None:
                on_result(future.result())

        self.protocol.send_request(method, params).add_done_callback(finish)

    def show(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"Wordahead: {message}"))

    def show_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.show(message)

    def report_server_error(self, error: Exception, source: object) -> None:
        """Errors reach the client as replies; only our own bugs are worth a word on stderr."""
        if isinstance(error, JsonRpcInternalError) and error.data:
            self._log("internal error\n" + "".join(error.data["traceback"]))

    def serve(self, work: Callable[[], bool], on_lost: Callable[[str], None]) -> int:
        """Runs until the client leaves, and returns the exit code.

        `work` does one short step and says whether there was any to do. `on_lost` is given the
        URI of a document that a skipped message has left out of date.
        """
        try:
            while True:
                self._work_until_input(work)
                self._receive(on_lost)
        except (EOFError, ConnectionError):
            return 0
        except SystemExit as stop:  # pygls raises it on the `exit` notification.
            return 1 if stop.code else 0

    def _work_until_input(self, work: Callable[[], bool]) -> None:
        overdue = perf_counter() > self._turn_due
        if not overdue and self._wire.has_input(within=_GRACE):
            return
        turn_ends = perf_counter() + _TURN if overdue else 0.0
        while self._step(work) and (perf_counter() < turn_ends or not self._wire.has_input()):
            pass
        self._wire.wait()
        self._turn_due = perf_counter() + _LONGEST_WAIT

    def _step(self, work: Callable[[], bool]) -> bool:
        try:
            return self._phase is not _Phase.SHUT_DOWN and work()
        except Exception as error:
            self._explain(error)
            return True

    def _receive(self, on_lost: Callable[[str], None]) -> None:
        try:
            message = self._wire.receive()
        except ValueError:
            self._refuse(None, JsonRpcParseError())
        except OversizedMessageError as skipped:
            reason = f"a message of more than {MAX_MESSAGE_BYTES >> 20} MB was skipped"
            self.show_once(f"{reason}; its document gets no suggestions")
            if skipped.request_id is not None:
                self._refuse(skipped.request_id, JsonRpcInvalidRequest(reason))
            if skipped.uri is not None:
                on_lost(skipped.uri)
        else:
            self._route(message)

    def _route(self, message: Any) -> None:
        request_id = message.get("id") if isinstance(message, dict) else None
        match message:
            case {"method": str(method)} if request_id is None or type(request_id) in (int, str):
                try:
                    self._dispatch(method, request_id, message.get("params"))
                except Exception as error:
                    failure = self._explain(error)
                    if request_id is not None:
                        self._refuse(request_id, failure)
                    elif isinstance(failure, JsonRpcInvalidParams):
                        self._log(f"ignored {method}: invalid params")
            case {"result": _} | {"error": _}:
                try:
                    self._pass_to_pygls(message)
                except JsonRpcException:
                    self._log("ignored an invalid response")
            case _:
                known = type(request_id) in (int, str)
                self._refuse(request_id if known else None, JsonRpcInvalidRequest())

    def _dispatch(self, method: str, request_id: int | str | None, params: Any) -> None:
        self._check_phase(method)
        if handler := self._plain.get(method):
            result = handler(params)
            if request_id is not None:
                self._wire.send({"jsonrpc": "2.0", "id": request_id, "result": result})
        elif method in self.protocol.fm.features or method in self.protocol.fm.builtin_features:
            if method == types.INITIALIZE:
                params = _what_we_read(params)
            identity = {} if request_id is None else {"id": request_id}
            self._pass_to_pygls({**identity, "method": method, "params": params})
            if method == types.SHUTDOWN:
                self._phase = _Phase.SHUT_DOWN
        else:
            raise JsonRpcMethodNotFound.of(method)

    def _check_phase(self, method: str) -> None:
        if method == types.EXIT:
            return
        if self._phase is _Phase.SHUT_DOWN:
            raise JsonRpcInvalidRequest("the server has shut down")
        if self._phase is _Phase.STARTING and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized
        if self._phase is _Phase.RUNNING and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest

    def _pass_to_pygls(self, message: dict[str, Any]) -> None:
        structured = self.protocol.structure_message(message | {"jsonrpc": "2.0"})
        if "id" in message and "method" in message and not hasattr(structured, "id"):
            raise JsonRpcInvalidRequest(f"{message['method']} is a notification")
        self.protocol.handle_message(structured)

    def _refuse(self, request_id: int | str | None, failure: JsonRpcException) -> None:
        error = {"code": failure.code, "message": failure.message}
        self._wire.send({"jsonrpc": "2.0", "id": request_id, "error": error})

    def _explain(self, error: Exception) -> JsonRpcException:
        """Reports a failure where it belongs, and returns what a request is told of it."""
        if isinstance(error, JsonRpcException):
            return error
        if isinstance(error, ConnectionError):
            raise error
        if isinstance(error, WordaheadError):
            self.show_once(str(error))
            return JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value)
        # An exception's own message may quote the document, so only its type and place are told.
        name = type(error).__name__
        self._log(f"internal error: {name}\n" + "".join(traceback.format_tb(error.__traceback__)))
        return JsonRpcInternalError(name)

    def _log(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            print(f"wordahead: {message}", file=sys.stderr, flush=True)
