"""The VS Code extension, beyond the typing that every editor gets right."""

import json
import subprocess
from dataclasses import asdict

import psutil
import pytest

from support.editors.vscode import COMMIT_BOX, EXTENSION, TEXT_EDITOR, vscode
from support.waiting import eventually, stays
from wordahead.lsp.settings import Settings


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode") / "project"
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def running(project, package):
    with vscode(project.parent, package) as editor:
        editor.warm_up()
        yield editor


@pytest.fixture
def editor(running):
    running.box = TEXT_EDITOR
    running.use_style("list")
    return running


def servers(project):
    """The processes that run in the extension's own folder, as only its server does."""
    folder = project.parent / "data/User/globalStorage/wordahead.wordahead"
    return [each.pid for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(folder)]


def test_the_settings_editor_has_every_server_setting_with_its_default():
    manifest = json.loads((EXTENSION / "package.json").read_text())
    shown = manifest["contributes"]["configuration"]["properties"]
    for field, default in asdict(Settings()).items():
        first, *others = field.split("_")
        name = "wordahead." + first + "".join(map(str.title, others))
        in_json = "" if default is None else list(default) if default == () else default
        assert shown[name]["default"] == in_json, name


def test_toggling_stops_and_starts_suggestions(editor, project):
    editor.run("Wordahead: Turn On or Off")
    eventually(editor.state, "off")
    eventually(lambda: servers(project), [])
    editor.begin("Thank you")
    editor.type(" very b")
    stays(editor.first, "")
    editor.page.get_by_text("Wordahead: off").click()
    eventually(editor.state, "list")
    editor.warm_up()


def test_a_blocked_word_stays_blocked_after_a_restart(editor, project):
    editor.begin("It is much")
    editor.run("Wordahead: Block the Word at the Cursor")
    editor.page.get_by_text('Wordahead blocked "much"').wait_for()
    (old,) = servers(project)
    editor.run("Wordahead: Restart the Server")
    eventually(lambda: servers(project), lambda ids: len(ids) == 1 and old not in ids)
    eventually(editor.state, "list")
    editor.warm_up()
    assert "much" not in editor.list_after("Thank you very ")
    editor.begin("It is much")
    editor.run("Wordahead: Unblock the Word at the Cursor")
    editor.page.get_by_text('Wordahead unblocked "much"').wait_for()
    editor.expect_much()


def test_a_changed_setting_reaches_the_running_server(editor, project):
    settings = project / ".vscode" / "settings.json"
    settings.parent.mkdir()
    settings.write_text('{"wordahead.maxSuggestions": 2}')
    eventually(lambda: len(editor.list_after("Thank you very ")), 2)


def test_an_untitled_buffer_works(editor):
    editor.run("File: New Untitled Text File")
    editor.page.locator(".tab.active", has_text="Untitled").wait_for()
    editor.expect_much()
    editor.type("\n")
    eventually(editor.text, "Thank you very \n")


@pytest.mark.parametrize("style", ["list", "ghost"])
def test_the_source_control_box_works(editor, style):
    editor.use_style(style)
    editor.run("Source Control: Focus on Changes View")
    editor.box = COMMIT_BOX
    editor.expect_much()
    editor.type("\n")
    eventually(editor.text, "Thank you very \n")
    editor.expect_much()
    editor.type("\t")
    eventually(editor.text, lambda text: text.startswith("Thank you very much"))
