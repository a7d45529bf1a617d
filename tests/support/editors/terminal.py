"""Real Helix and Emacs, typed into through tmux and read off the screen."""

import re
import subprocess
from contextlib import contextmanager

from support.editors.editor import REPOSITORY, Editor, environment
from support.programs import require
from support.waiting import eventually

KEYS = {"\t": "Tab", "\n": "Enter", ";": r"\;", "Backspace": "BSpace"}


class Terminal(Editor):
    def __init__(self, home):
        self.home = home

    def tmux(self, *arguments):
        command = [require("tmux"), "-u", "-S", self.home / "tmux.socket", *arguments]
        return subprocess.check_output(command, text=True, env=environment(self.home))

    @contextmanager
    def running(self, *command):
        self.tmux("new-session", "-d", "-x", "200", "-y", "30", "-c", self.home, *command)
        try:
            yield self
        finally:
            self.tmux("kill-server")

    def press(self, key):
        self.tmux("send-keys", "--", KEYS.get(key, key))

    def screen(self):
        return self.tmux("capture-pane", "-p")


class Helix(Terminal):
    def begin(self, text=""):
        self._leave_insert_mode()
        self.type("%di", delay=0)
        eventually(self.screen, lambda screen: " INS " in screen)
        if text:
            self.tmux("set-buffer", "--", text)
            self.tmux("paste-buffer", "-p")

    def _leave_insert_mode(self):
        if " INS " in self.screen():
            self.press("Escape")
        # A key hard on the heels of Escape would read as Alt and that key.
        eventually(self.screen, lambda screen: " NOR " in screen)

    def text(self):
        """Saves the file to read it, so this comes last in a test."""
        self._leave_insert_mode()
        note = self.home / "note.md"
        note.unlink(missing_ok=True)
        self.type(":write!\n", delay=0)
        eventually(note.exists)
        return note.read_text().removesuffix("\n")

    def listed(self):
        return re.findall(r"(\S+) +text *$", self.screen(), re.MULTILINE)

    def ghost(self):
        return ""


class Emacs(Terminal):
    def begin(self, text=""):
        self.type(["C-x", "h", "C-w", *text])

    def listed(self):
        return []

    def ghost(self):
        column, row = map(int, self.tmux("display", "-p", "#{cursor_x} #{cursor_y}").split())
        return self.screen().splitlines()[row][column:]

    def text(self):
        """The first lines of the buffer, with any preview."""
        _menu_bar, *lines = self.screen().splitlines()[:10]
        return "\n".join(line[2:] for line in lines).rstrip()  # Flymake takes two columns.


@contextmanager
def helix(home, file="note.md", more_languages=""):
    configuration = home / ".config" / "helix"
    configuration.mkdir(parents=True)
    languages = (REPOSITORY / "editors" / "helix" / "languages.toml").read_text()
    (configuration / "languages.toml").write_text(languages + more_languages)
    with Helix(home).running(require("hx"), file) as editor:
        yield editor


@contextmanager
def emacs(home, file, init=None):
    """With `init`, which is Lisp to run first, the file need not be prose."""
    configuration = REPOSITORY / "editors" / "emacs" / "wordahead.el"
    command = [require("emacs"), "-nw", "-Q", "-l", configuration, "--eval", init or "nil", file]
    with Emacs(home).running(*command) as editor:
        eventually(editor.screen, lambda screen: "[eglot:" in screen)
        if not init:
            editor.warm_up()
            editor.begin()
        yield editor
