"""Someone who ignores Wordahead gets the same text and cursor as in a VS Code without it.

Each case is typed into a VS Code that has no extension, and then into one that has ours.
"""

import subprocess
from dataclasses import dataclass
from itertools import count

import pytest

from support.editors.vscode import COMMIT_BOX, STATUS, vscode
from support.waiting import eventually, stays

SETTINGS = {
    # As in older versions, which show ghost text inside snippets.
    "editor.inlineSuggest.suppressInSnippetMode": False,
    "git.enableSmartCommit": True,
    "git.promptToSaveFilesBeforeCommit": "never",
    "git.showActionButton": {"commit": True, "publish": False, "sync": False},
    "[restructuredtext]": {"editor.wordWrap": "wordWrapColumn", "editor.wordWrapColumn": 17},
}
SNIPPETS = '{"letter": {"prefix": "letter", "body": "${1:Dear} | ${2:body} | ${3:end}"}}'


@dataclass
class Key:
    name: str


@dataclass
class Row:
    """Waits until the editor's own list starts with this row."""

    label: str


class Suggested:
    """Waits until Wordahead shows "much", where it is on, so that the next key meets it."""


class Pause:
    """Gives a suggestion that should not come the time to."""


@dataclass
class Case:
    text: str
    steps: list
    file: str = "note.md"


MUCH = [" very ", Suggested]
LIST = Key("Control+Space")
LINES = "One line above\nThank you\nOne line below, and longer"
TO_THE_MIDDLE = [Key("Up"), Key("End")]
IN_A_SNIPPET = [LIST, Row("letter"), "\n", "Thank you"]
MOVES = [
    *("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown"),
    *("Control+ArrowRight", "Control+ArrowLeft", "Shift+ArrowDown"),
]

CASES = {
    **{key: Case(LINES, [*TO_THE_MIDDLE, *MUCH, Key(key)]) for key in MOVES},
    "Down where the suggestion wraps": Case(
        LINES.removesuffix(", and longer"), [*TO_THE_MIDDLE, *MUCH, Key("Down")], "wrapped.rst"
    ),
    "Enter": Case("Thank you", [*MUCH, "\n"]),
    "Enter inside a word": Case("- Thank you", [" very mu", Suggested, "\n"]),
    "Enter in plain text": Case("Thank you", [*MUCH, "\n"], "plain.txt"),
    "Shift+Enter": Case("Thank you", [*MUCH, Key("Shift+Enter")]),
    "Shift+Tab": Case("- A list\n    - Thank you", [*MUCH, Key("Shift+Tab")]),
    "Escape, then Tab": Case("Thank you", [*MUCH, Key("Escape"), "\t"]),
    "undo": Case("Thank you", [" very mu", Suggested, Key("Control+Z")]),
    "Tab on an empty list item": Case("- Thank you very\n", ["- ", Pause, "\t"]),
    "tab-separated columns": Case("Name\tReply\nKim\tThank you", [" very ", Pause, "\t"]),
    "a .tsv file": Case("Thank you", [" very ", Pause, "\t"], "table.tsv"),
    "a snippet": Case("Thank you very ", ["bol", LIST, Row("bold"), "\n"]),
    "a snippet's jump": Case("letter", [*IN_A_SNIPPET, *MUCH, "\t"]),
    "a snippet's jump back": Case(
        "letter", [*IN_A_SNIPPET, "\tThank you", *MUCH, Key("Shift+Tab")]
    ),
    "leaving a snippet": Case("letter", [*IN_A_SNIPPET, *MUCH, Key("Escape"), "\t"]),
    "word completion": Case("mu_factor\n\nThank you very ", ["mu", LIST, Row("mu_factor"), "\n"]),
    "word completion in plain text": Case(
        "mu_factor\n\nThank you very m", ["u", Row("mu_factor"), "\n"], "plain.txt"
    ),
    "link completion": Case("See ", ["[Thank you", *MUCH, "](./", Row("about.md"), "\n"]),
}

# The list style gives Up, Down, PageUp and PageDown to its list, and its words come first there.
LIST_STYLE_CASES = [
    *(name for name in CASES if name.startswith(("Enter", "Shift+Enter", "Shift+Tab", "Tab"))),
    *("Escape, then Tab", "undo", "tab-separated columns", "a .tsv file", "link completion"),
    *("a snippet's jump", "a snippet's jump back", "leaving a snippet"),
]


class Typist:
    def __init__(self, editor):
        self.editor = editor
        self.is_on = False
        self._numbers = count()

    def outcome(self, case):
        """The saved file, with a mark typed at the cursor."""
        editor = self.editor
        editor.open(case.file)
        editor.begin(case.text)
        for step in case.steps:
            self._do(step)
        mark = f"‸{next(self._numbers)}‸"
        editor.page.keyboard.insert_text(mark)
        editor.press("Control+S")
        saved = eventually((editor.project / case.file).read_text, lambda text: mark in text)
        return saved.replace(mark, "‸")

    def commit(self):
        """The message of a commit made by clicking where the Commit button is."""
        editor = self.editor
        before = git(editor.project, "rev-parse", "HEAD")
        (editor.project / "about.md").write_text(before)
        editor.run("Source Control: Focus on Changes View")
        editor.box = COMMIT_BOX
        button = editor.page.locator(
            ".scm-view .monaco-text-button:not(.disabled)", has_text="Commit"
        )
        button.wait_for()
        editor.begin("Thank you")
        for step in MUCH:
            self._do(step)
        area = button.bounding_box()
        editor.page.mouse.click(area["x"] + 0.8 * area["width"], area["y"] + area["height"] / 2)
        eventually(lambda: git(editor.project, "rev-parse", "HEAD") != before)
        eventually(editor.text, "")
        return git(editor.project, "log", "-1", "--format=%B")

    def wait_for_links(self):
        """VS Code's own Markdown server starts in the background."""

        def are_listed():
            self.editor.begin("[a](./)")
            self.editor.type(["Left", "Control+Space"])
            return "about.md" in eventually(self.editor.rows)

        eventually(are_listed)

    def _do(self, step):
        editor = self.editor
        match step:
            case str(keys):
                editor.type(keys, delay=0.02)
            case Key(name):
                editor.press(name)
            case Row(label):
                eventually(lambda: editor.rows()[:1], [label])
            case _ if step is Suggested and self.is_on:
                eventually(editor.first, lambda first: first.startswith(("much", "ch")))
            case _ if step is Pause:
                stays(editor.first, "")


def git(project, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=project, text=True)


def prepare(home):
    project = home / "project"
    (project / ".vscode").mkdir(parents=True)
    (project / ".vscode" / "letter.code-snippets").write_text(SNIPPETS)
    for name in {"about.md", *(case.file for case in CASES.values())}:
        (project / name).touch()
    git(project, "init", "--quiet")
    git(project, "config", "user.name", "Test")
    git(project, "config", "user.email", "test@example.com")
    git(project, "add", ".")
    git(project, "commit", "--quiet", "--message", "Begin")
    return home


@pytest.fixture(scope="module")
def without(tmp_path_factory):
    """Each case's outcome in a VS Code that never had the extension."""
    home = prepare(tmp_path_factory.mktemp("without"))
    with vscode(home, None, settings=SETTINGS) as editor:
        typist = Typist(editor)
        typist.wait_for_links()
        outcomes = {name: typist.outcome(case) for name, case in CASES.items()}
        outcomes["Commit"] = typist.commit()
        assert not editor.page.locator(STATUS).count()
    assert not list(home.glob("extensions/*/package.json"))
    return outcomes


@pytest.fixture(scope="module")
def running(tmp_path_factory, package, without):
    """Starts once the other VS Code has ended."""
    with vscode(prepare(tmp_path_factory.mktemp("with")), package, settings=SETTINGS) as editor:
        assert eventually(editor.state, lambda state: state != "starting") == "ghost"
        editor.warm_up()
        typist = Typist(editor)
        typist.wait_for_links()
        yield typist


class SameAsWithout:
    @pytest.fixture(scope="class")
    @classmethod
    def typist(cls, running):
        running.editor.open("note.md")
        running.editor.configure(cls.SETTINGS)
        eventually(running.editor.state, cls.STATE)
        running.is_on = cls.STATE != "off"
        return running

    @pytest.mark.parametrize("name", CASES)
    def test_keys(self, typist, without, name):
        assert typist.outcome(CASES[name]) == without[name]

    def test_the_commit_button(self, typist, without):
        assert typist.commit() == without["Commit"]


class TestDefaultSettings(SameAsWithout):
    SETTINGS, STATE = {}, "ghost"

    def test_tab_on_a_suggestion_is_the_difference(self, typist):
        outcome = typist.outcome(Case("Thank you", [*MUCH, "\t"]))
        assert outcome.startswith("Thank you very much")


class TestListStyle(SameAsWithout):
    SETTINGS, STATE = {"wordahead.style": "list"}, "list"

    @pytest.mark.parametrize("name", LIST_STYLE_CASES)
    def test_keys(self, typist, without, name):
        assert typist.outcome(CASES[name]) == without[name]


class TestTurnedOff(SameAsWithout):
    SETTINGS, STATE = {"wordahead.enabled": False, "wordahead.style": "list"}, "off"
