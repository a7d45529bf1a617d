"""Real VS Code: code-server with the packaged extension, typed into in Chromium."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import psutil

from support.browser import chromium
from support.editors.editor import REPOSITORY, Editor, environment
from support.programs import require
from support.waiting import PATIENCE, eventually

EXTENSION = REPOSITORY / "editors" / "vscode"
KEYS = {"\t": "Tab", "\n": "Enter"} | {
    key: f"Arrow{key}" for key in ("Up", "Down", "Left", "Right")
}
STATUS = '[id="wordahead.wordahead.state"]'
PROMPT = ".quick-input-box input"
TEXT_EDITOR = ".editor-instance .view-lines"
COMMIT_BOX = ".scm-editor .view-lines"
ROWS = ".suggest-widget.visible:not(.message) .monaco-list-row"
OUR_ROWS = f"{ROWS}:has(.codicon-symbol-keyword)"
GHOST = ".ghost-text-decoration, .ghost-text-decoration-preview, .ghost-text"

QUIET_WORKBENCH = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "files.hotExit": "off",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.editor.empty.hint": "hidden",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    # Text is read off the screen, where a wrapped line looks like two.
    "[markdown]": {"editor.wordWrap": "off"},
}

READ_TEXT = """(lines, ghost) => lines
    .sort((a, b) => a.offsetTop - b.offsetTop)
    .map(line => [...line.querySelectorAll(`span > span:not(${ghost})`)])
    .map(spans => spans.map(span => span.textContent).join(""))
    .join("\\n")"""
READ_LIST = """rows => rows
    .sort((a, b) => a.dataset.index - b.dataset.index)
    .map(row => row.querySelector(".label-name").textContent)"""


class VSCode(Editor):
    def __init__(self, page, home):
        self.page = page
        self.home = home
        self.project = home / "project"
        self.box = TEXT_EDITOR

    def begin(self, text=""):
        self.page.mouse.move(0, 0)  # A tab that has moved under it shows a tip over the text.
        # Near its corner, which neither a list nor the cursor covers.
        self.page.locator(self.box).click(position={"x": 5, "y": 5})
        self.press("Control+A")
        self.press("Delete")
        if text:
            self.page.keyboard.insert_text(text)
        eventually(self.text, text.expandtabs(4))
        # This closes the list. Escape would empty the Source Control box.
        self.press("Control+Home")
        self.press("Control+End")

    def press(self, key):
        keyboard = self.page.keyboard  # It has the keys of a US keyboard.
        (keyboard.press if key.isascii() else keyboard.type)(KEYS.get(key, key))

    def burst(self, keys):
        self.type(keys, delay=0)

    def select(self, row):
        self.type(["Down"] * row)

    def text(self):
        lines = self.page.locator(f"{self.box} .view-line")
        return _with_plain_spaces(lines.evaluate_all(READ_TEXT, GHOST))

    def listed(self):
        return self.page.locator(OUR_ROWS).evaluate_all(READ_LIST)

    def rows(self):
        """The whole list, with the editor's own snippets, words and paths."""
        return self.page.locator(ROWS).evaluate_all(READ_LIST)

    def ghost(self):
        return _with_plain_spaces("".join(self.page.locator(GHOST).all_text_contents()))

    def state(self):
        """What the status bar item says."""
        texts = self.page.locator(STATUS).all_text_contents()
        return "".join(texts).strip().removeprefix("Wordahead: ")

    def messages(self):
        return "\n".join(self.page.locator(".notification-list-item-message").all_text_contents())

    def run(self, title):
        """Picks a command in the Command Palette."""
        self._pick(f">{title}", title)

    def open(self, name):
        """Shows a file of the project."""
        self.box = TEXT_EDITOR
        tab = self.page.locator(".tab.active", has_text=name)
        if not tab.count():
            self._pick(name, name)
            tab.wait_for()

    def answer_prompt(self, title, text=None):
        """Confirms the input box of that title, and returns what it had proposed."""
        self.page.locator(".quick-input-title", has_text=title).wait_for()
        proposed = self.page.locator(PROMPT).input_value()
        if text is not None:
            self.page.locator(PROMPT).fill(text)
        self.page.locator(PROMPT).press("Enter")
        return proposed

    def configure(self, settings):
        """Replaces the project's settings. VS Code notices a little later."""
        (self.project / ".vscode" / "settings.json").write_text(json.dumps(settings))

    def servers(self):
        """The processes that run in the extension's own folder, as only its server does."""
        folder = str(self.home / "data/User/globalStorage/wordahead.wordahead")
        return [each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == folder]

    def log(self):
        """The extension's output channel."""
        return "".join(path.read_text() for path in self.home.glob("data/logs/**/Wordahead.log"))

    def _pick(self, query, title):
        def is_open():  # A list that opens late takes the focus, which closes the palette.
            self.press("F1")
            self.page.wait_for_timeout(200)
            return self.page.locator(PROMPT).is_visible()

        eventually(is_open)
        self.page.locator(PROMPT).fill(query)
        # Rows are reused while the list is filtered, and only a matching one has a highlight.
        matches = self.page.locator(".quick-input-list .monaco-list-row:has(.highlight)")
        matches.filter(has_text=title).first.click()

    def use_style(self, style):
        if eventually(self.state, lambda state: state in ("list", "ghost")) != style:
            self.run("Wordahead: Switch Between List and Ghost Text")
            eventually(self.state, style)


def _with_plain_spaces(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


def build_extension(folder):
    """A .vsix with no server inside, which is quick to build and runs the one on the PATH."""
    package = folder / "wordahead.vsix"
    command = [require("npm"), "run", "--silent", "package", "--", package]
    subprocess.run(command, cwd=EXTENSION, check=True)
    return package


@contextmanager
def vscode(
    home,
    package,
    *,
    variables=None,
    settings=None,
    trusted=True,
    workspace=None,
    user_agent=None,
    file="note.md",
):
    """A clean profile, showing `file` in the folder `home / "project"`.

    With None for `package`, no extension is installed. `workspace` is a .code-workspace file.
    """
    project = home / "project"
    (project / ".vscode").mkdir(parents=True, exist_ok=True)
    (project / file).touch()
    (home / "data" / "User").mkdir(parents=True)
    (home / "data/User/settings.json").write_text(json.dumps(QUIET_WORKBENCH | (settings or {})))
    variables = variables or environment(home)
    with chromium() as browser, _code_server(home, package, variables, trusted) as host:
        page = browser.new_page(viewport={"width": 1400, "height": 600}, user_agent=user_agent)
        page.set_default_timeout(2 * PATIENCE * 1000)
        payload = json.dumps([["openFile", f"vscode-remote://{host}{project}/{file}"]])
        root = {"workspace": workspace} if workspace else {"folder": project}
        page.goto(f"http://{host}/?{urlencode(root | {'payload': payload})}")
        page.locator(STATUS if package and file == "note.md" else TEXT_EDITOR).wait_for()
        yield VSCode(page, home)


@contextmanager
def _code_server(home, package, variables, trusted):
    program = Path(require("code-server")).resolve()
    variables = variables | {
        # It needs the Node.js that it came with.
        "PATH": f"{program.parent}{os.pathsep}{variables['PATH']}",
        "EXTENSIONS_GALLERY": "{}",
        "VSCODE_CLI": "1",  # Keep this PATH, and do not ask a login shell for another.
    }
    command = [program, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    if package:
        subprocess.run([*command, "--install-extension", package], env=variables, check=True)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none"]
    command += ["--disable-telemetry", "--disable-update-check"]
    command += ["--disable-workspace-trust"] if trusted else []
    log = home / "code-server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, cwd=home, env=variables, stdout=output, stderr=output, start_new_session=True
        ) as process,
    ):
        try:
            yield eventually(lambda: re.search(r"http://(127\.0\.0\.1:\d+)", log.read_text()))[1]
        finally:
            os.killpg(process.pid, signal.SIGKILL)
