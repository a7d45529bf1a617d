"""The Eglot configuration, in a real Emacs."""

import pytest

from support.editors.terminal import emacs
from support.waiting import eventually, stays


@pytest.mark.parametrize("file", ["note.txt", "paper.tex"])
def test_tab_takes_the_preview_and_enter_is_a_newline(home, file):
    with emacs(home, file) as editor:
        editor.type("Thank you very ")
        eventually(editor.text, "Thank you very much")
        editor.type("\t. Thank you very mu")
        eventually(editor.text, "Thank you very much. Thank you very much")
        editor.type("\n.")
        eventually(
            editor.text, lambda text: text.startswith("Thank you very much. Thank you very mu\n.")
        )


def test_nothing_is_previewed_on_an_empty_list_item(home):
    with emacs(home, "note.txt") as editor:
        editor.type("- Thank you very ")
        eventually(editor.text, "- Thank you very much")
        editor.type("\t\n- ")
        stays(editor.text, "- Thank you very much\n-")
