"""Times `wordahead serve` beside a pygls server that does nothing, and prints a Markdown table.

    python benchmarks/server.py CORPUS [--only keys,launch] [--runs 5]

CORPUS is a folder of JSON Lines files (.jsonl or .jsonl.xz) with at least 8M words of English in
their "text" fields. Each time is the median of its runs (three at most for the slow ones), and runs
that are compared take turns. The memory and non-stop typing rows come from one long run each.
"""

import argparse
import json
import lzma
import random
import subprocess
import sys
import tempfile
import time
from functools import cached_property
from pathlib import Path
from statistics import median

from processes import WORDAHEAD
from timed_client import TimedClient, environment

OURS = [WORDAHEAD, "serve"]
BASELINE = [sys.executable, str(Path(__file__).with_name("bare_server.py"))]
KEYS = 2_000
WORKSPACE_WORDS = 5_000_000


def read_documents(folder):
    """One from each file in turn, so that any stretch of them has every genre."""
    paths = sorted(folder.glob("*.jsonl*"))
    files = [(lzma.open if path.suffix == ".xz" else open)(path, "rb") for path in paths]
    while files:
        for file in files.copy():
            if line := file.readline():
                yield json.loads(line)["text"][:50_000].replace("\n", "\n\n") + "\n\n"
            else:
                file.close()
                files.remove(file)
    sys.exit(f"{folder} has too little text")


def p50(times):
    return 1000 * median(times)


def p99(times):
    return 1000 * sorted(times)[int(0.99 * (len(times) - 1))]


def quantity(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def row(measure, value, unit, reference=None):
    compared = (quantity(reference, unit), f"{value / reference:.2f}") if reference else ("", "")
    print(f"| {' | '.join([measure, quantity(value, unit), *compared])} |", flush=True)


class Benchmark:
    """Each public method prints one group of rows."""

    def __init__(self, corpus, scratch, runs):
        self._documents = read_documents(corpus)
        self._scratch = scratch
        self._home = scratch / "home"
        self._runs = range(runs)
        # Each run types its own text, in pieces as long as a note.
        self._notes = [self._text(KEYS, each=500) for _ in self._runs]

    def _text(self, length, each=None):
        parts, total = [], 0
        while total < length:
            parts.append(next(self._documents)[:each].rstrip() + "\n\n")
            total += len(parts[-1])
        return "".join(parts)[:length]

    def _client(self, command=OURS, root=None):
        return TimedClient(command, self._home, root)

    def _type_note(self, client, note, method="completion"):
        client.open()
        return client.type(note, method)

    @cached_property
    def _workspace(self):
        root, words = self._scratch / "workspace", 0
        for number, text in enumerate(self._documents):
            folder = root / str(number // 50)
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{number}.md").write_text(text, encoding="utf-8")
            if (words := words + len(text.split())) >= WORKSPACE_WORDS:
                break
        return root

    def keys(self):
        runs = []
        for note in self._notes:
            runs.append([])
            for command, method in (
                (BASELINE, "completion"),
                (OURS, "completion"),
                (OURS, "inlineCompletion"),
            ):
                with self._client(command) as client:
                    runs[-1].append(self._type_note(client, note, method))
        baseline, listed, ghost = zip(*runs, strict=True)
        for measure, times, statistic in (
            ("Edit and completion, p50", listed, p50),
            ("Edit and completion, p99", listed, p99),
            ("Edit and ghost text, p50", ghost, p50),
            ("Edit and ghost text, p99", ghost, p99),
        ):
            ours, theirs = (median(map(statistic, found)) for found in (times, baseline))
            row(measure, ours, "ms", theirs)

    def _beside_a_note(self, measure, client, prepare):
        """Compares typing in a client after `prepare()` with typing the same in a short note."""
        there, in_note, answered_before = [], [], client.answered
        with self._client() as plain:
            for note in self._notes:
                keys = note[: KEYS // 2].replace("\n", " ")
                in_note.append(p50(self._type_note(plain, keys)))
                prepare()
                client.wait_until_idle()
                there.append(p50(client.type(keys)))
            if client.answered - answered_before < plain.answered / 2:
                sys.exit(f"{measure}: few keys got suggestions, so their time says nothing")
        row(f"{measure}, p50 beside a short note", median(there), "ms", median(in_note))

    def documents(self):
        text = self._text(10_000_000)
        half = len(text) // 2
        text = f"\n\n{text[:half]}\n\n\n\n{text[half:]}\n\n"
        runs = []
        for note in self._notes[:3]:
            with self._client() as client:
                began = time.perf_counter()
                client.open(text)
                client.ask()
                runs.append((time.perf_counter() - began, p99(client.type(note[: KEYS // 2]))))
        opening, worst = zip(*runs, strict=True)
        row("Opening a 10 MB document, to a suggestion at its end", p50(opening), "ms")
        row("Keys just after that, p99", median(worst), "ms")
        with self._client() as client:
            client.open(text)
            for place, offset in (("Top", 0), ("Middle", half + 4), ("End", len(text))):
                client.move(text.count("\n", 0, offset))
                self._beside_a_note(f"{place} of that document", client, lambda: None)
        with self._client() as client:
            line = " ".join(text[:1_000_000].split()) + " "
            self._beside_a_note("End of a 1 MB line", client, lambda: client.open(line))

    def jumps(self):
        """The network has to read a new place's context afresh."""
        paragraphs = [" ".join(self._text(3_000).split()) for _ in range(100)]
        times = []
        with self._client() as client:
            client.open("\n\n".join(paragraphs))
            client.wait_until_idle()
            for number in random.Random(0).sample(range(len(paragraphs)), len(paragraphs)):
                before = paragraphs[number][:2_500].rpartition(" ")[0]
                client.move(2 * number, len(before.encode("utf-16-le")) // 2)
                times += client.type(" ")
            if client.answered < len(times) / 2:
                sys.exit("few jumps got suggestions, so their time says nothing")
        row("First key after a jump into a long paragraph, p50", p50(times), "ms")
        row("The same, p99", p99(times), "ms")

    def workspace(self):
        def rate(client):
            return WORKSPACE_WORDS / 1e6 / (client.indexed - client.initialized)

        rates = []
        for last in (False, False, True):
            with self._client(root=self._workspace) as client:
                client.wait_until_indexed()
                rates.append(rate(client))
                if last:
                    row("Indexing a 5M-word workspace", median(rates), "M words/s")
                    self._beside_a_note("With it indexed", client, client.open)
                    row("Resident memory with it", client.megabytes(), "MB")
        with self._client(root=self._workspace) as client:
            times = []
            while client.indexed is None:
                times += self._type_note(client, self._text(500))
            row("Indexing it while keys come without pause", rate(client), "M words/s")
            row("Those keys, p99", p99(times), "ms")

    def _first_suggestion(self, command):
        with self._client(command) as client:
            client.open("Thank you very ")
            if not client.ask():
                sys.exit("the server suggested nothing")
            return time.perf_counter() - client.launched

    def _predict_command(self):
        began = time.perf_counter()
        command = [WORDAHEAD, "predict", "Thank you very "]
        subprocess.run(command, check=True, capture_output=True, env=environment(self._home))
        return time.perf_counter() - began

    def launch(self):
        runs = [
            (
                self._first_suggestion(BASELINE),
                self._first_suggestion(OURS),
                self._predict_command(),
            )
            for _ in range(3 * len(self._runs))
        ]
        baseline, served, predicted = map(p50, zip(*runs, strict=True))
        row("Launch to first suggestion", served, "ms", baseline)
        row("`wordahead predict`, whole process", predicted, "ms", baseline)

    def memory(self):
        sizes = []
        with self._client() as client:
            for _ in range(200_000 // KEYS):
                self._type_note(client, self._text(KEYS, each=500))
                sizes.append(client.megabytes())
            row("Resident memory after 2,000 keys", sizes[0], "MB")
            row("After 200,000 keys", sizes[-1], "MB")
            row("Growth over the last 100,000", sizes[-1] - sizes[len(sizes) // 2], "MB")
            before = client.cpu_seconds()
            time.sleep(3)
            row("CPU time in 3 idle seconds", 1000 * (client.cpu_seconds() - before), "ms")

    def api(self):
        from wordahead import Wordahead

        predictor, runs = Wordahead(), []
        for note in self._notes:
            runs.append([])
            for end in range(1, KEYS // 2):
                began = time.perf_counter()
                predictor.predict(note[:end])
                runs[-1].append(time.perf_counter() - began)
        row("Python API, `predict` as a text grows, p50", median(map(p50, runs)), "ms")
        row("The same, p99", median(map(p99, runs)), "ms")


def main():
    groups = [name for name in vars(Benchmark) if not name.startswith("_")]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", default=",".join(groups), help="groups (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    if unknown := set(args.only.split(",")) - set(groups):
        parser.error(f"there is no group {', '.join(sorted(unknown))}")
    print("| Measure | Wordahead | Compared with | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(args.corpus, Path(scratch), args.runs)
        for group in args.only.split(","):
            getattr(benchmark, group)()


if __name__ == "__main__":
    main()
