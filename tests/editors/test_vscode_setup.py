"""A wrong `wordahead.serverPath`, a workspace of several folders, and the keys of macOS."""

import json
import sys

import pytest

from support.editors.editor import SERVER_FOLDER
from support.editors.vscode import PROMPT, TEXT_EDITOR, vscode
from support.waiting import eventually

MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/140.0.0.0"

# Asks for each folder's settings, and writes them beside itself.
FAKE_SERVER = """
import json, pathlib, sys
from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer({name!r}, "1")

@server.feature(types.INITIALIZED)
async def ask(_):
    folders = list(server.workspace.folders.values())
    items = [types.ConfigurationItem(folder.uri, "wordahead") for folder in folders]
    sections = await server.workspace_configuration_async(types.ConfigurationParams(items))
    found = {{folder.name: section["exclude"] for folder, section in zip(folders, sections)}}
    pathlib.Path(sys.argv[0] + ".json").write_text(json.dumps(found))

server.start_io()
"""


def program(folder, body):
    path = folder / "program"
    path.write_text(f"#!{sys.executable}\n{body}\n")
    path.chmod(0o755)
    return path


def set_path(editor, path):
    editor.run("Wordahead: Set the Server's Path")
    editor.answer_prompt("The full path", str(path))


class TestServerPath:
    @pytest.fixture(scope="class")
    @classmethod
    def editor(cls, tmp_path_factory, package):
        """Starts with a folder for its server."""
        home = tmp_path_factory.mktemp("setup")
        (home / "novel" / ".vscode").mkdir(parents=True)
        (home / "novel/.vscode/settings.json").write_text('{"wordahead.exclude": ["diary/"]}')
        workspace = home / "both.code-workspace"
        folders = [{"path": "project"}, {"path": "novel"}]
        settings = {"wordahead.exclude": ["drafts/"]}
        workspace.write_text(json.dumps({"folders": folders, "settings": settings}))
        (home / "data" / "Machine").mkdir(parents=True)
        machine = {"wordahead.serverPath": str(SERVER_FOLDER)}
        (home / "data/Machine/settings.json").write_text(json.dumps(machine))
        with vscode(home, package, workspace=workspace) as editor:
            yield editor

    def test_a_folder_is_named_as_the_fault_and_set_path_mends_it(self, editor):
        eventually(editor.messages, lambda text: f"{SERVER_FOLDER} is a folder" in text)
        editor.page.get_by_role("button", name="Set Path").click()
        editor.page.locator(PROMPT).fill("wordahead")
        editor.page.locator(".quick-input-message", has_text="is not a full path").wait_for()
        editor.answer_prompt("The full path", str(SERVER_FOLDER / "wordahead"))
        eventually(editor.state, "ghost")
        editor.warm_up()
        assert editor.messages() == ""

    @pytest.mark.parametrize(
        ("body", "fault"),
        [
            ("raise SystemExit(2)", "ended (exit code 2) without serving"),
            ("print('usage', flush=True); open(0).read()", "is not Wordahead's server"),
            (FAKE_SERVER.format(name="other"), "is not Wordahead's server"),
        ],
        ids=["exits", "prints", "another language server"],
    )
    def test_another_program_gets_one_plain_message(self, editor, tmp_path, body, fault):
        path = program(tmp_path, body)
        set_path(editor, path)
        eventually(editor.messages, f"Wordahead could not start. {path} {fault}.")
        eventually(editor.state, "stopped")
        eventually(editor.servers, [])
        editor.run("Notifications: Clear All Notifications")

    def test_a_program_that_never_answers_is_restarted_and_given_up(self, editor, tmp_path):
        path = program(tmp_path, "import signal; signal.pause()")
        set_path(editor, path)
        (first,) = eventually(editor.servers)
        editor.run("Wordahead: Restart the Server")
        eventually(editor.servers, lambda servers: len(servers) == 1 and first not in servers)
        assert editor.messages() == ""
        message = f"Wordahead could not start. {path} did not answer within 30 seconds."
        eventually(editor.messages, message, patience=90)
        eventually(editor.servers, [])
        editor.run("Notifications: Clear All Notifications")

    def test_each_folder_answers_with_its_own_exclude(self, editor, tmp_path):
        set_path(editor, program(tmp_path, FAKE_SERVER.format(name="wordahead")))
        answers = tmp_path / "program.json"
        found = json.loads(eventually(lambda: answers.exists() and answers.read_text()))
        assert found == {"project": ["drafts/"], "novel": ["diary/"]}


def test_the_keys_of_macos(home, package):
    """VS Code picks its key bindings by the browser's user agent."""
    with vscode(home, package, settings={"wordahead.rowKeys": True}, user_agent=MAC) as editor:
        eventually(editor.state, "ghost")
        editor.page.locator(TEXT_EDITOR).click()
        editor.type("Thank you, Kim")
        eventually(editor.text, "Thank you, Kim")
        editor.type(["Left"] * 5)
        editor.type(" very ")
        eventually(editor.ghost, "much")
        for key in ["Alt+Escape", "Meta+I", "Control+Space"]:
            editor.press(key)
            eventually(lambda: editor.listed()[:1], ["much"])
            editor.press("Escape")
            eventually(editor.listed, [])

        editor.type("mu")
        eventually(editor.ghost, "ch")
        editor.type(["Meta+ArrowRight", *". Thank you very "])
        eventually(editor.ghost, lambda ghost: ghost.startswith("much"))
        editor.press("Control+Alt+N")
        eventually(editor.text, "Thank you very mu, Kim. Thank you very much")

        editor.type([" ", "Alt+Escape"])
        second = eventually(editor.listed)[1]
        editor.press("Control+2")
        eventually(editor.text, f"Thank you very mu, Kim. Thank you very much {second}")
