"""The Neovim plugin, beyond the typing that every editor gets right."""

import shutil

import pytest

from support.editors.editor import REPOSITORY, code_block
from support.editors.neovim import PLUGIN, neovim, setup
from support.waiting import eventually, stays
from support.workspace import git

READ_BUFFER_SETUP = """
return { vim.o.completeopt, vim.o.autocomplete, vim.bo.autocomplete == nil, vim.bo.completeopt,
         vim.bo.omnifunc, vim.fn.execute('imap') }
"""


def clients(editor):
    return editor.nvim.exec_lua(
        "return vim.tbl_map(function(c) return c.id end, vim.lsp.get_clients())"
    )


def health_report(editor):
    editor.nvim.command("checkhealth wordahead")
    return eventually(editor.text, lambda report: "style" in report)


@pytest.mark.parametrize("style", ["list", "ghost"])
@pytest.mark.parametrize(
    "mapping",
    [
        "inoremap <Tab> [mine]",
        "inoremap <buffer> <Tab> [mine]",
        r"imap <expr> <Tab> col('.') > 1 ? '[mine]' : '<Tab>'",
        "lua vim.keymap.set('i', '<Tab>', function() vim.fn.feedkeys('[mine]') end, { buf = 0 })",
    ],
)
def test_tab_does_what_it_did_before_when_nothing_is_suggested(home, style, mapping):
    with neovim(home, setup(f"style = '{style}'")) as editor:
        editor.nvim.command(mapping)
        editor.warm_up()
        editor.expect_much()
        editor.burst("`a \t")  # The suggestion is still on screen, but now this is code.
        eventually(editor.text, "Thank you very `a [mine]")
        editor.expect_much()
        editor.type("\t `a\t")
        eventually(editor.text, lambda text: " very much" in text and text.endswith("[mine]"))


def test_the_list_style_leaves_editing_keys_alone(tmp_path_factory):
    keys = [
        *"Thank you very much for teh tea, and see you as soon as we can meet agian",
        *["Backspace"] * 3,
        *"ain next we",
        "C-w",
        *"month or so",
        "Left",
        *"x",
        "Esc",
        *"o",
        *"and then th",
        "Esc",
        *".u.",
    ]
    options = "vim.cmd('set textwidth=24 | iabbrev teh the')\n"

    def typed(init):
        with neovim(tmp_path_factory.mktemp("neovim"), options + init) as editor:
            if init:
                editor.warm_up()
            editor.begin()
            editor.type(keys, delay=0.02)
            return editor.text()

    assert typed(setup("style = 'list'")) == typed("")


@pytest.mark.parametrize("style", ["list", "ghost"])
def test_dot_repeats_an_accepted_word(home, style):
    with neovim(home) as editor:
        editor.use_style(style)
        editor.warm_up()
        editor.begin()
        editor.type("Thank you very mu")
        eventually(editor.first)
        editor.type("\t. ")
        line = eventually(editor.text, lambda text: text.endswith(". "))
        assert line.startswith("Thank you very much")
        editor.leave_insert_mode()
        editor.type(".")
        eventually(editor.text, line * 2)


def test_ghost_text_goes_when_the_cursor_moves_or_typing_ends(home):
    with neovim(home) as editor:
        editor.warm_up()
        for key in ["Left", "Esc", "C-c"]:
            editor.expect_much()
            editor.press(key)
            eventually(editor.ghost, "")


def test_a_closed_list_stays_closed_and_other_menus_are_left_alone(home):
    with neovim(home, setup("style = 'list'")) as editor:
        editor.warm_up()
        editor.expect_much()
        editor.press("C-e")
        stays(editor.listed, [])
        editor.type("\t")
        eventually(editor.text, lambda text: text.strip() == "Thank you very" and text[15:])

        editor.begin("thx1 thx2\n")
        editor.type("th")
        eventually(editor.listed)
        editor.type(["C-x", "C-n"])
        stays(editor.listed, ["thx1", "thx2"])


@pytest.mark.parametrize("style", ["list", "ghost"])
@pytest.mark.parametrize("way_out", ["Esc", "C-c"])
def test_no_option_or_mapping_outlasts_insert_mode(home, style, way_out):
    with neovim(home, "vim.o.autocomplete = true\n" + setup(f"style = '{style}'")) as editor:
        editor.nvim.command("setlocal completeopt=menu,longest | inoremap <buffer> <Tab> x")
        untouched = editor.nvim.exec_lua(READ_BUFFER_SETUP)
        editor.warm_up()
        editor.expect_much()
        assert editor.nvim.exec_lua(READ_BUFFER_SETUP) != untouched
        editor.press(way_out)
        eventually(lambda: editor.nvim.exec_lua(READ_BUFFER_SETUP), untouched)


def test_toggling_stops_and_starts_the_server(home):
    with neovim(home) as editor:
        editor.warm_up()
        editor.nvim.command("Wordahead toggle")
        assert editor.ghost() == ""
        eventually(lambda: clients(editor), [])
        editor.nvim.command("Wordahead toggle")
        editor.warm_up()
        editor.expect_much()


def suggests(editor):
    editor.begin("Thank you")
    editor.type_calmly(" very ")
    return editor.first().startswith("much")


def test_one_buffer_can_be_turned_off_and_on(home):
    with neovim(home) as editor:
        editor.warm_up()
        editor.nvim.command("Wordahead buffer")
        assert not suggests(editor)
        editor.nvim.command("edit other.md")
        assert suggests(editor)
        editor.nvim.command("edit code.py")
        assert not suggests(editor)
        editor.nvim.command("buffer note.md | set filetype=markdown")
        assert not suggests(editor)
        editor.nvim.command("Wordahead buffer")
        assert suggests(editor)
        editor.nvim.command("unlet b:wordahead | set filetype=python")
        assert not suggests(editor)


def test_unnamed_buffers_can_be_turned_on_and_do_not_mix(home):
    with neovim(home) as editor:
        editor.nvim.command("enew | Wordahead buffer on")
        editor.warm_up()
        first = editor.nvim.current.buffer
        editor.begin("Thank you")
        editor.leave_insert_mode()
        editor.nvim.command("enew | set filetype=markdown")
        assert suggests(editor)
        editor.begin("```\ncode")
        editor.leave_insert_mode()
        editor.nvim.current.buffer = first
        editor.type_calmly("A very ")
        assert editor.ghost().startswith("much")
        editor.nvim.command("file named.txt")
        assert suggests(editor)


@pytest.mark.parametrize(
    "command", ["edit!", "bdelete! | edit note.md", "bwipeout! | enew | set filetype=markdown"]
)
def test_it_survives_reopening_a_buffer(home, command):
    with neovim(home) as editor:
        editor.warm_up()
        editor.leave_insert_mode()
        editor.nvim.command(command)
        editor.warm_up()
        editor.expect_much()


@pytest.mark.parametrize("file", ["note.txt", "paper.tex", "page.rst", "COMMIT_EDITMSG"])
def test_it_attaches_to_each_kind_of_prose(home, file):
    with neovim(home, file=file) as editor:
        editor.warm_up()
        editor.expect_much()


def test_a_blocked_word_stays_blocked_after_a_restart(home):
    with neovim(home, setup("style = 'list'")) as editor:
        editor.warm_up()
        editor.begin("It is _much_")
        editor.leave_insert_mode()
        editor.nvim.command("Wordahead block")
        eventually(editor.messages, 'Wordahead blocked "much"')
        (old,) = clients(editor)
        editor.nvim.command("Wordahead restart")
        eventually(lambda: clients(editor), lambda ids: len(ids) == 1 and old not in ids)
        assert "much" not in editor.list_after("Thank you very ")
        editor.nvim.command("Wordahead unblock much")
        eventually(editor.messages, lambda messages: "unblocked" in messages)
        editor.expect_much()


def test_a_server_that_never_answers_does_not_jam_a_restart(home):
    silent_at_first = "[ -e started ] && exec wordahead serve; touch started; exec sleep 600"
    with neovim(home, setup(f"cmd = {{ 'sh', '-c', '{silent_at_first}' }}")) as editor:
        eventually((home / "started").exists)
        editor.nvim.command("Wordahead restart")
        editor.warm_up()
        editor.expect_much()


def test_settings_reach_the_server(home):
    with neovim(home, setup("settings = { maxSuggestions = 2 }")) as editor:
        editor.warm_up()
        assert len(editor.list_after("Thank you very ")) == 2


def spelling_in(editor, spelllang):
    editor.nvim.command(f"setlocal spelllang={spelllang}")
    words = editor.list_after("It has a strong flavo")
    return next(word for word in words if word in ("flavor", "flavour"))


def test_spelllang_chooses_the_spelling(home):
    with neovim(home) as editor:
        editor.warm_up()
        unset = spelling_in(editor, "en")
        assert spelling_in(editor, "en_us") == "flavor"
        assert spelling_in(editor, "de,en_nz") == "flavour"
        assert spelling_in(editor, "en") == unset


def test_the_spelling_setting_wins_over_spelllang(home):
    with neovim(home, setup("settings = { spelling = 'british' }")) as editor:
        editor.warm_up()
        assert spelling_in(editor, "en_us") == "flavour"


def test_a_wrong_option_is_named(home):
    with neovim(home, "") as editor:
        for options, cause in [
            ({"style": "popup"}, '"popup"'),
            ({"learn": False}, "`settings`"),
            ({"row_keys": [1, 2]}, "a list of keys"),
            ({"keys": {"acept": "<C-l>"}}, '"acept"'),
            ({"keys": {"accept": False}}, "keys.accept"),
        ]:
            attempt = "return select(2, pcall(require('wordahead').setup, ...))"
            assert cause in editor.nvim.exec_lua(attempt, options)


def test_a_missing_server_comes_with_the_command_that_installs_it(home):
    with neovim(home, with_server=False) as editor:
        advice = f"pipx install '{REPOSITORY}'"
        eventually(editor.messages, lambda messages: advice in messages)
        assert advice in health_report(editor)


def test_health_and_help(home):
    with neovim(home) as editor:
        report = health_report(editor)
        assert "OK wordahead " in report
        assert "ERROR" not in report
        editor.nvim.command("help :Wordahead")
        assert "*:Wordahead*" in editor.nvim.current.line


def test_the_vim_pack_recipe(home, tmp_path):
    clone = tmp_path / "wordahead"
    shutil.copytree(PLUGIN, clone / "editors" / "nvim")
    for step in (["init"], ["add", "."], ["commit", "-m", "Add the plugin"]):
        git(clone, *step)
    agree = "vim.fn.confirm = function() return 1 end\n"
    recipe = code_block("neovim.md", "vim.pack.add").replace("URL", str(clone))
    with neovim(home, agree + recipe, plugin=False) as editor:
        editor.warm_up()
        editor.expect_much()


def test_the_recipe_without_the_plugin(home):
    with neovim(home, code_block("neovim.md", "vim.lsp.config("), plugin=False) as editor:
        editor.warm_up()
        editor.expect_much()
        editor.type(["C-n", "C-y", ".", "\n", *"buy tea", "\n"])
        eventually(editor.text, "Thank you very much.\nbuy tea\n")
