"""The Eglot configuration, in a real Emacs."""

import pytest

from support.editors.terminal import emacs
from support.indentation import LINE_STARTS
from support.waiting import eventually, stays


@pytest.mark.parametrize("file", ["note.txt", "paper.tex"])
def test_tab_takes_the_preview_and_enter_is_a_newline(home, file):
    with emacs(home, file) as editor:
        editor.type("Thank you very ")
        eventually(editor.text, "Thank you very much")
        editor.type("\t. Thank you very ")
        eventually(editor.text, "Thank you very much. Thank you very much")
        editor.type("mu\n.")
        eventually(
            editor.text, lambda text: text.startswith("Thank you very much. Thank you very mu\n.")
        )


def test_nothing_is_previewed_where_tab_indents(home):
    with emacs(home, "note.txt") as editor:
        for line in LINE_STARTS:
            editor.begin(f"Thank you.\n{line}")
            stays(editor.text, f"Thank you.\n{line}".rstrip())


def test_the_list_opens_by_key_where_nothing_is_previewed(home):
    with emacs(home, "note.txt") as editor:
        editor.type(["-", " ", "C-M-i"])
        eventually(editor.screen, lambda screen: "5 possible completions" in screen)
