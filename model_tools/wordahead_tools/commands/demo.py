"""`wordahead demo`: serve the demo page until Ctrl-C."""

import argparse
from pathlib import Path

from wordahead import Wordahead
from wordahead.errors import WordaheadError
from wordahead_tools.demo.server import DemoServer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8417, help="0 picks a free one (default: %(default)s)"
    )
    parser.add_argument("--model", type=Path, help="a model file (default: the bundled ones)")


def run(args: argparse.Namespace) -> None:
    predictor = Wordahead(model=args.model)
    try:
        server = DemoServer(predictor, args.port)
    except (OSError, OverflowError) as error:
        raise WordaheadError(
            f"cannot listen on port {args.port} ({error}); choose another with --port"
        ) from error
    with server:
        print(f"Open {server.url} in a browser. Ctrl-C stops the demo.", flush=True)
        server.serve_forever()
