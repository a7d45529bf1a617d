"""The plugin beside completion engines and snippets.

The stand-ins have just the functions that we call.
"""

import pytest

from support.editors.neovim import SETUP, neovim, setup
from support.waiting import eventually

TAB_IS_THEIRS = """
vim.keymap.set('i', '<Tab>', '[theirs]')
"""
CMP = """
package.loaded['cmp'] = {
  core = { view = { visible = function() return _G.is_open end } },
  get_config = function() return { experimental = {} } end,
}
"""
BLINK = """
package.loaded['blink.cmp'] = {
  is_visible = function() return _G.is_open end,
  is_ghost_text_visible = function() return false end,
}
package.loaded['blink.cmp.config'] = { keymap = { preset = '%s' } }
"""
LUASNIP = """
package.loaded['luasnip'] = { expand_or_locally_jumpable = function() return _G.is_open end }
"""
MINI_SNIPPETS = """
package.loaded['mini.snippets'] = { session = { get = function() return _G.is_open end } }
"""
# Like mini.completion, this opens Neovim's own menu in the middle of a word.
KEYWORD_MENU = """
vim.o.completeopt = 'menuone,noselect'
vim.api.nvim_create_autocmd('TextChangedI', { callback = function()
  if vim.endswith(vim.fn.getline('.'), ' mu') and vim.fn.mode(1) == 'i' then
    vim.api.nvim_feedkeys(vim.keycode('<C-n>'), 'n', false)
  end
end })
"""


@pytest.mark.parametrize(
    ("neighbour", "taken"),
    [
        pytest.param(CMP, "much", id="nvim-cmp"),
        pytest.param(CMP + TAB_IS_THEIRS, "[theirs]", id="nvim-cmp on Tab"),
        pytest.param(BLINK % "default" + TAB_IS_THEIRS, "much", id="blink.cmp"),
        pytest.param(BLINK % "super-tab" + TAB_IS_THEIRS, "[theirs]", id="blink.cmp on Tab"),
        pytest.param(LUASNIP + TAB_IS_THEIRS, "[theirs]", id="LuaSnip"),
        pytest.param(MINI_SNIPPETS + TAB_IS_THEIRS, "[theirs]", id="mini.snippets"),
    ],
)
def test_ghost_text_gives_way_to_whatever_needs_tab(home, neighbour, taken):
    with neovim(home, neighbour + SETUP) as editor:
        editor.warm_up()
        editor.expect_much()
        editor.nvim.exec_lua("_G.is_open = true")  # Menus open late, after ghost text has shown.
        eventually(lambda: bool(editor.ghost()), taken == "much")
        editor.type_calmly("\t")
        assert editor.text().startswith(f"Thank you very {taken}")


@pytest.mark.parametrize(
    ("mapping", "taken"),
    [("", "much"), ("inoremap <expr> <Tab> pumvisible() ? '<C-n>' : '<Tab>'", "muffin")],
)
def test_beside_neovims_own_menu(home, mapping, taken):
    with neovim(home, KEYWORD_MENU + SETUP) as editor:
        editor.nvim.command(mapping)
        editor.warm_up()
        editor.begin("muffin\n\nThank you")
        editor.type_calmly(" very mu")
        assert editor.listed() == ["muffin"]
        editor.type_calmly("\t")
        assert editor.text().startswith(f"muffin\n\nThank you very {taken}")


def test_the_list_never_opens_over_another_menu(home):
    with neovim(home, CMP + setup("style = 'list'")) as editor:
        editor.warm_up()
        editor.nvim.exec_lua("_G.is_open = true")
        editor.type_calmly("mu")
        assert editor.listed() == []


def test_an_enter_that_confirms_menus_is_still_a_newline_in_the_list(home):
    with neovim(home, setup("style = 'list'")) as editor:
        editor.nvim.command("inoremap <expr> <CR> pumvisible() ? '<C-n><C-y>' : '[mine]<CR>'")
        editor.warm_up()
        editor.expect_much()
        editor.type_calmly("\nx")
        assert editor.text() == "Thank you very [mine]\nx"


def test_a_key_that_is_named_wins_over_a_mapping(home):
    init = "vim.keymap.set('i', '<C-Space>', '[theirs]')\n" + setup("keys = { list = '<C-Space>' }")
    with neovim(home, init) as editor:
        editor.warm_up()
        assert editor.list_after("Thank you very ")[0] == "much"


def test_engines_find_no_server_to_ask_and_keep_their_keys(home):
    with neovim(home, "vim.keymap.set('i', '<C-Space>', '[theirs]')\n" + SETUP) as editor:
        editor.warm_up()
        completers = "return #vim.lsp.get_clients({ method = 'textDocument/completion' })"
        assert editor.nvim.exec_lua(completers) == 0
        editor.type_calmly(["Control+Space"])
        assert editor.text() == "Thank you very [theirs]"
