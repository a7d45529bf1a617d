"""`wordahead unblock`: take words off the block list."""

import argparse

from wordahead.filters.blocklist import BlockList


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD")


def run(args: argparse.Namespace) -> None:
    BlockList().unblock(*args.words)
