"""Each editor takes a word in a comment, and leaves the code around it alone."""

import pytest

from support.editors.editor import code_block
from support.editors.neovim import neovim, setup
from support.editors.terminal import emacs, helix
from support.editors.vscode import STATUS, vscode
from support.waiting import eventually, stays

CODE = 'thankful_total = 1\ndef f():\n    """Thank you'
TAKEN = f'{CODE} very much."""'

READ_INSERT_MODE = "return { vim.o.autocomplete, vim.fn.execute('imap') }"


@pytest.mark.parametrize("style", ["ghost", "list"])
def test_neovim(home, style):
    options = f"style = '{style}', row_keys = true, settings = {{ comments = true }}"
    with neovim(home, setup(options), file="a.py") as editor:
        editor.nvim.command("set autocomplete" if style == "list" else "set noautocomplete")
        without_us = editor.nvim.exec_lua(READ_INSERT_MODE)
        eventually(lambda: editor.nvim.exec_lua("return #vim.lsp.get_clients()"))
        editor.begin(CODE)
        editor.type_calmly(" very m")
        eventually(editor.first, lambda first: first in ("much", "uch"))
        editor.type_calmly('\t."""\n')
        eventually(lambda: editor.nvim.exec_lua(READ_INSERT_MODE), without_us)

        editor.nvim.command("set noautocomplete")
        editor.type_calmly("Thank you very ")
        stays(editor.first, "")
        editor.type_calmly(["\t", *"thankf", "C-n"])
        eventually(editor.text, f"{TAKEN}\n    Thank you very  thankful_total")


def test_neovim_attaches_to_no_source_file_by_default(home):
    with neovim(home, file="a.py") as editor:
        editor.begin(CODE)
        editor.type(" very ")
        assert not editor.nvim.exec_lua("return package.loaded['vim.lsp'] ~= nil")


def test_vscode(home, package):
    settings = {"editor.autoClosingQuotes": "never", "editor.autoIndent": "none"}
    with vscode(home, package, settings=settings, file="a.py") as editor:

        def type_in_docstring():
            editor.begin(CODE)
            editor.type(" very m", delay=0.2)

        def code_is_left_alone():
            editor.type("\nThank you very ", delay=0.1)
            stays(editor.ghost, "")
            editor.type("\tthankf", delay=0.1)
            eventually(editor.rows, ["thankful_total"])
            editor.type(["Escape", "Control+Space"])
            eventually(editor.text, lambda text: "Thank you very  thankf" in text)
            eventually(editor.rows, ["thankful_total"])
            assert editor.listed() == []
            editor.press("\t")
            eventually(editor.text, f"{TAKEN}\nThank you very  thankful_total")

        type_in_docstring()
        stays(editor.ghost, "")
        assert editor.servers() == []
        assert not editor.page.locator(STATUS).count()

        editor.configure({"wordahead.comments": True})
        eventually(editor.state, "ghost")
        [server] = editor.servers()
        type_in_docstring()
        eventually(editor.ghost, "uch")
        editor.type('\t."""')
        code_is_left_alone()
        type_in_docstring()
        editor.press("Control+Space")
        assert eventually(editor.listed)[0] == "much"

        editor.configure({"wordahead.comments": True, "wordahead.style": "list"})
        eventually(editor.state, "list")
        type_in_docstring()
        eventually(editor.first, "much")
        editor.type('\t."""')
        code_is_left_alone()

        editor.configure({})
        eventually(editor.state, "")
        type_in_docstring()
        stays(editor.first, "")

        editor.configure({"wordahead.comments": True})
        eventually(editor.state, "ghost")
        type_in_docstring()
        eventually(editor.ghost, "uch")
        assert editor.servers() == [server]


def test_helix(home):
    with helix(home, "a.py", code_block("comments.md", "[[language]]")) as editor:

        def answers():
            editor.begin("# Thank you")
            editor.type(" very ", delay=0.3)
            return editor.first() == "much"

        eventually(answers)
        editor.begin("x = 'Thank you")
        editor.type(" very ", delay=0.3)
        stays(editor.listed, [])


def test_emacs(home):
    modes = code_block("comments.md", "wordahead-comment-modes")
    with emacs(home, "a.sh", modes) as editor:
        editor.type("# Thank you very ")
        eventually(editor.ghost, "much")
        editor.type("\t\nThank you very ")
        stays(editor.ghost, "")
        editor.type("\nmkdi")
        stays(editor.ghost, "")
        editor.type(["C-M-i"])
        eventually(editor.screen, lambda screen: "much\nThank you very\nmkdir" in screen)
