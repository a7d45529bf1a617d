"""The packaged extension on a machine that lacks things, and in a workspace it cannot trust."""

import json
import shutil
import sys
from pathlib import Path

from support.editors.editor import environment
from support.editors.vscode import vscode
from support.waiting import eventually

LAUNCHER_TOOLS = ["dirname", "readlink", "sh", "uname"]
"""What code-server's own start script runs."""


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def answer(editor, message, button):
    toast = editor.page.locator(".notification-toast", has_text=message)
    toast.wait_for()
    # VS Code shows no toast at all if three came in the last 800 ms, and each answer brings two.
    editor.page.wait_for_timeout(1500)
    toast.get_by_role("button", name=button, exact=True).click()


def test_it_says_what_is_missing_then_installs_its_server(home, package):
    tools = home / "bin"
    tools.mkdir()
    for name in LAUNCHER_TOOLS:
        (tools / name).symlink_to(shutil.which(name))
    python, real_python = tools / "python3", Path(sys.executable).resolve()
    pip_settings = home / "pip.conf"
    variables = environment(home) | {"PATH": str(tools), "PIP_CONFIG_FILE": str(pip_settings)}

    with vscode(home, package, variables=variables) as editor:
        eventually(editor.state, "not installed")
        answer(editor, "needs its server", "Install")

        editor.page.get_by_text("Wordahead needs Python 3.11").first.wait_for()
        script(python, f'[ "$3" = venv ] && exit 1; exec "{real_python}" "$@"')
        answer(editor, "needs Python 3.11", "Try Again")

        editor.page.get_by_text("python3-venv").first.wait_for()
        script(python, f'exec "{real_python}" "$@"')
        pip_settings.write_text("[global]\nno-index = true\n")
        answer(editor, "python3-venv", "Try Again")

        editor.page.get_by_text("check your network").first.wait_for()
        pip_settings.unlink()
        answer(editor, "check your network", "Try Again")

        eventually(editor.messages, lambda messages: "Installing Wordahead" in messages)
        eventually(editor.messages, lambda messages: "Installing" not in messages, patience=600)
        eventually(editor.state, "ghost")
        editor.warm_up()
        editor.expect_much()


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
