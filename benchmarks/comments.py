"""Times keys in a 10,000-line Python file beside the same keys in a note, as a Markdown table.

    python benchmarks/comments.py [--runs 5]

The file is Wordahead's own source, so nothing needs to be downloaded. Each figure is the median of
its runs, and the places that are compared take turns.
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from processes import WORDAHEAD
from timed_client import TimedClient

from server import p50, p99, row

REPOSITORY = Path(__file__).parents[1]
LINES = 10_000
KEYS_A_TURN = 20
PROSE = """\
We keep the last answer here because the caller often asks for the same thing twice in a row.
If the file has changed since then, it is read again and the old answer is thrown away.
This is not safe to call from more than one thread, and it does not need to be at the moment.
When there is nothing left to do, the function returns at once without writing to the log.
"""
CODE = """\
def total_size(folder, pattern):
    sizes = [path.stat().st_size for path in folder.glob(pattern) if path.is_file()]
    return sum(sizes) / max(len(sizes), 1)
"""
COMMENT = "".join(f"# {line}\n" for line in PROSE.splitlines())


def long_file():
    """Whole modules, so that it ends outside any string."""
    text = "\n\n"
    for path in sorted(REPOSITORY.glob("[sm]*/wordahead*/**/*.py")):
        text += path.read_text(encoding="utf-8") + "\n\n"
        if text.count("\n") >= LINES:
            return text
    sys.exit("there is too little source code")


def start(home):
    return TimedClient([WORDAHEAD, "serve"], home, options={"comments": True})


def time_keys(home, text):
    """By place, the seconds of each key. Each place has a new server, and they take turns."""
    end = text.count("\n")
    places = {
        "note": ("", "markdown", 0, PROSE),
        "A comment at the end": (text, "python", end, COMMENT),
        "A comment at the top": (text, "python", 0, COMMENT),
        "Code at the end": (text, "python", end, CODE),
        "Code at the top": (text, "python", 0, CODE),
    }
    with ExitStack() as servers:
        clients, times = {}, {place: [] for place in places}
        for place, (opened, language, line, _) in places.items():
            client = clients[place] = servers.enter_context(start(home))
            client.open(opened, language)
            client.move(line)
            client.wait_until_idle()
        for first in range(0, len(COMMENT), KEYS_A_TURN):
            for place, (*_, keys) in places.items():
                times[place] += clients[place].type(keys[first : first + KEYS_A_TURN])
    for place, (*_, keys) in places.items():
        share = clients[place].answered / len(keys)
        if (keys is CODE) != (share < 0.5):
            sys.exit(f"{place}: {share:.0%} of the keys got suggestions, which cannot be right")
    return times


def time_opening(home, text):
    """The seconds until the file's end gets a suggestion, and the slowest request's meanwhile."""
    with start(home) as client:
        client.wait_until_idle()
        began, times = perf_counter(), []
        client.open(f"{text}# Thank you very ", "python")
        while True:
            asked = perf_counter()
            items = client.ask()
            times.append(perf_counter() - asked)
            if items:
                return perf_counter() - began, max(times)
            sleep(0.05)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=5)
    text, runs = long_file(), range(parser.parse_args().runs)
    with tempfile.TemporaryDirectory() as home:
        keys = [time_keys(home, text) for _ in runs]
        openings = [time_opening(home, text) for _ in runs]

    print("| Measure | Source file | Note | Ratio |\n|---|--:|--:|--:|")
    for place in list(keys[0])[1:]:
        for name, statistic in (("p50", p50), ("p99", p99)):
            there, in_note = (median(statistic(k[at]) for k in keys) for at in (place, "note"))
            row(f"{place}, {name}", there, "ms", in_note)
    until_answer, slowest = map(p50, zip(*openings, strict=True))
    row("Opening the file, to a suggestion at its end", until_answer, "ms")
    row("The slowest request meanwhile", slowest, "ms")


if __name__ == "__main__":
    main()
