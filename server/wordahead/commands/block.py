"""`wordahead block`: add words to the block list, or show it."""

import argparse

from wordahead.filters.blocklist import BlockList


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="with none, print the list")


def run(args: argparse.Namespace) -> None:
    blocklist = BlockList()
    if args.words:
        blocklist.block(*args.words)
        return
    words = blocklist.read()
    print(f"# {blocklist.path}", *words, sep="\n")
