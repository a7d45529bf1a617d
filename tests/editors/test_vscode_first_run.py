"""The packaged extension on a machine that lacks things, and in a workspace it cannot trust."""

import json
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from support.editors.editor import SERVER_FOLDER, environment
from support.editors.vscode import vscode
from support.programs import require
from support.waiting import eventually

LAUNCHER_TOOLS = ["dirname", "readlink", "sh", "uname"]
"""What code-server's own start script runs."""


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def without_python(home):
    """The variables of a machine that has no Python, and no `wordahead`."""
    tools = home / "bin"
    tools.mkdir()
    for name in LAUNCHER_TOOLS:
        (tools / name).symlink_to(shutil.which(name))
    return environment(home) | {"PATH": str(tools)}


def program_of(editor):
    with suppress(psutil.NoSuchProcess):  # It is being restarted.
        return [Path(server.exe()) for server in editor.servers()]


def test_a_fresh_install_suggests_a_word_and_asks_nothing(home, bundles):
    require("npm")
    (package,) = bundles.glob("*.vsix")
    beside_code_server = Path(require("code-server")).resolve().parent
    assert not [*beside_code_server.glob("python*")], "that folder is on its PATH too"
    variables = without_python(home)
    script(home / "bin" / "wordahead", "exit 1")  # An old one, which our own comes before.

    with vscode(home, package, variables=variables) as editor:
        editor.warm_up()
        editor.expect_much()
        assert editor.messages() == ""
        (own,) = program_of(editor)
        assert own.is_relative_to(home / "extensions")

        editor.run("Wordahead: Set the Server's Path")
        editor.answer_prompt("The full path", str(SERVER_FOLDER / "wordahead"))
        eventually(lambda: program_of(editor), [Path(sys.executable).resolve()])
        editor.warm_up()


def test_a_copy_with_no_server_says_so(home, package):
    with vscode(home, package, variables=without_python(home)) as editor:
        eventually(editor.messages, lambda text: "has no server inside" in text)
        assert editor.state() == "stopped"


def test_an_untrusted_workspace_sets_no_path_and_runs_nothing(home, package):
    project, evidence = home / "project", home / "it-ran"
    (project / ".vscode").mkdir(parents=True)
    script(project / "wordahead", f'echo > "{evidence}"')
    (project / "sitecustomize.py").write_text(f"open({str(evidence)!r}, 'w')")
    settings = {
        "wordahead.serverPath": str(project / "wordahead"),
        "wordahead.model": str(project / "missing.msgpack"),
        "wordahead.models": [str(project / "missing.msgpack")],
        "wordahead.maxSuggestions": 3,
    }
    (project / ".vscode" / "settings.json").write_text(json.dumps(settings))
    variables = environment(home)
    variables |= {"PATH": f".:project:{variables['PATH']}", "PYTHONPATH": f".:{project}"}

    with vscode(home, package, variables=variables, trusted=False) as editor:
        editor.warm_up()
        # Its harmless setting applies, so the file was read.
        assert len(editor.list_after("Thank you very ")) == 3
        editor.expect_much()
        assert "missing.msgpack" not in editor.messages()
    assert not evidence.exists()
