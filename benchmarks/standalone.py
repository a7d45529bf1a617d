"""Times the self-contained server's launch beside the installed command's.

    python benchmarks/standalone.py PROGRAM [--runs 21]

PROGRAM is `wordahead` in the unpacked archive. The two take turns, and figures are medians.
"""

import argparse
import tempfile
from statistics import median
from time import perf_counter

from processes import WORDAHEAD
from timed_client import TimedClient

ROWS = ["Launch to first suggestion, ms", "Its CPU time, ms", "Resident memory, MB"]


def launch(program, home):
    with TimedClient([program, "serve"], home) as client:
        client.open("Thank you very ")
        assert client.ask()
        seconds = perf_counter() - client.launched
        return 1000 * seconds, 1000 * client.cpu_seconds(), client.megabytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--runs", type=int, default=21)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        runs = [(launch(args.program, home), launch(WORDAHEAD, home)) for _ in range(args.runs)]
    print("| Measure | Self-contained | Installed | Ratio |\n|---|--:|--:|--:|")
    for index, name in enumerate(ROWS):
        own, installed = (median(run[side][index] for run in runs) for side in (0, 1))
        print(f"| {name} | {own:.0f} | {installed:.0f} | {own / installed:.2f} |")


if __name__ == "__main__":
    main()
