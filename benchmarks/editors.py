"""Key to screen: how long after the space of "Thank you *very* " the editor shows "much".

It drives the same real editors as tests/editors, so they have to be on the PATH:

    PATH="$PATH:$(.ci/install)" PYTHONPATH=tests .venv/bin/python benchmarks/editors.py

Neovim has no screen here, so its clock stops when the menu or the ghost text is set. VS Code's runs
in the page, from the key event to the first frame that has the word.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from support.editors.neovim import neovim
from support.editors.vscode import GHOST, build_extension, vscode
from support.waiting import PATIENCE, eventually

PAUSE = 0.3
"""Seconds before the timed key, so that the editor has finished with the one before."""

START_CLOCK = """selector => {
    window.elapsed = undefined;
    addEventListener("keydown", key => {
        const look = () => {
            const shown = [...document.querySelectorAll(selector)]
                .filter(element => element.checkVisibility({visibilityProperty: true}));
            if (shown.some(element => element.textContent.startsWith("much"))) {
                window.elapsed = performance.now() - key.timeStamp;
            } else {
                requestAnimationFrame(look);
            }
        };
        requestAnimationFrame(look);
    }, {capture: true, once: true});
}"""


def time_neovim(editor):
    start = time.perf_counter()
    editor.press(" ")
    while not editor.first().startswith("much"):
        if time.perf_counter() - start > PATIENCE:
            raise TimeoutError("Neovim never showed the word")
    return 1000 * (time.perf_counter() - start)


def time_vscode(editor):
    editor.page.evaluate(START_CLOCK, f".suggest-widget .label-name, {GHOST}")
    editor.press(" ")
    time.sleep(PAUSE)  # Asking sooner would compete with the page.
    return eventually(lambda: editor.page.evaluate("window.elapsed"))


def measure(name, editor, time_space, runs):
    editor.warm_up()
    for style in ("list", "ghost"):
        editor.use_style(style)
        times = []
        for _ in range(runs):
            # After the asterisk nothing is suggested, so the word cannot be there already.
            editor.begin("Thank you *very*")
            time.sleep(PAUSE)
            times.append(time_space(editor))
        print(f"| {name} | {style} | {statistics.median(times):.1f} | {max(times):.1f} |")


def main():
    parser = argparse.ArgumentParser(description="Time key to screen in Neovim and VS Code.")
    parser.add_argument("--runs", type=int, default=21, help="keys timed for each editor and style")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        with vscode(home, build_extension(home)) as editor:
            print("| Editor | Style | Median, ms | Slowest, ms |\n|---|---|---|---|")
            measure("VS Code", editor, time_vscode, runs)
        with neovim(home) as editor:
            measure("Neovim", editor, time_neovim, runs)


if __name__ == "__main__":
    main()
