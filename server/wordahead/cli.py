"""The `wordahead` command. Only the module of the chosen subcommand is ever imported."""

import argparse
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from io import TextIOWrapper

from wordahead.errors import WordaheadError

# Each module has `add_arguments(parser)` and `run(args)`.
COMMANDS = {
    "serve": ("wordahead", "run the language server on stdio"),
    "predict": ("wordahead", "print the likeliest next words for a text"),
    "block": ("wordahead", "never suggest these words"),
    "unblock": ("wordahead", "suggest blocked words again"),
    "demo": ("wordahead_tools", "try it on a local web page"),
    "train": ("wordahead_tools", "build a model from text"),
    "evaluate": ("wordahead_tools", "measure models on text"),
    "explore": ("wordahead_tools", "write an HTML report on a corpus"),
    "split": ("wordahead_tools", "divide a corpus into training, validation and test text"),
    "inspect": ("wordahead_tools", "describe a model file"),
    "import-arpa": ("wordahead_tools", "turn an ARPA file into a model"),
    "export-arpa": ("wordahead_tools", "write a model as an ARPA file"),
    "fit-ranker": ("wordahead_tools", "fit the ranker on text that the models have not seen"),
}


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="wordahead", description="Offline next-word prediction.")
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.set_defaults(run=lambda args: print_version() if args.version else parser.print_help())
    subparsers = parser.add_subparsers(metavar="COMMAND")
    has_tools = find_spec("wordahead_tools") is not None  # The self-contained build has none.
    for name, (package, summary) in COMMANDS.items():
        if package == "wordahead_tools" and not has_tools:
            if argv[:1] == [name]:
                raise WordaheadError(
                    f"this self-contained build has no `{name}`: for that, install Wordahead "
                    "with Python, as its README says"
                )
            continue
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            command = import_module(f"{package}.commands.{name.replace('-', '_')}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(argv)


def print_version() -> None:
    from importlib.metadata import version

    print(f"wordahead {version('wordahead')}")


def main(argv: list[str] | None = None) -> int:
    # Our matrices are tiny: a pool of BLAS threads only costs start-up time and idle CPU.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, as by `<&-`.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)  # Also in a pipe on Windows.
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        args.run(args)
    except (WordaheadError, OSError) as error:
        print(f"wordahead: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
