"""`wordahead serve`: the language server, on stdin and stdout."""

import argparse
import gc
import linecache
import os
import sys
from importlib import import_module


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default, and the only transport")
    parser.add_argument(
        "--clientProcessId", type=int, metavar="PID", help="exit when this process has ended"
    )


def run(args: argparse.Namespace) -> None:
    # Imports make objects that live for good. Searching those for garbage is a tenth of the launch.
    gc.disable()
    from wordahead.lsp.loading import HeadStart

    # The model is read on another core while pygls is imported on this one.
    head_start = HeadStart()

    # pygls imports asyncio, which does without TLS if it must. That saves 4 MB.
    sys.modules["ssl"] = None  # type: ignore[assignment]
    _import_lsprotocol()
    from wordahead.heap import release_free_memory
    from wordahead.lsp.editor_process import exit_with
    from wordahead.lsp.server import Server

    del sys.modules["ssl"]

    exit_with(args.clientProcessId)
    server = Server(head_start.load)
    linecache.clearcache()  # It holds the source of every method that attrs has generated.
    release_free_memory()
    gc.freeze()
    gc.enable()
    # There is nothing to save, and freeing a large index would keep the editor waiting.
    os._exit(server.run())


def _import_lsprotocol() -> None:
    """With collections of young objects on, or the classes that attrs discards would cost 9 MB."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(2000, 1000, 1000)
    gc.enable()
    import_module("lsprotocol.types")
    gc.disable()
    gc.set_threshold(*thresholds)
