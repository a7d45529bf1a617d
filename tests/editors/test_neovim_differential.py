"""The same keys give the same text, cursor and mode in Neovim with and without the plugin."""

import random
import re
from contextlib import contextmanager

import pytest

from support.editors.neovim import SETUP, neovim

# A second language server, which completes link targets as marksman does.
LINK_SERVER = """
function _G.start_link_server()
  local answers = {
    initialize = { capabilities = { completionProvider = {} } },
    ['textDocument/completion'] = { { label = 'notes.md' } },
  }
  local server = {
    request = function(method, _, reply)
      vim.schedule(function() reply(nil, answers[method]) end)
      return true
    end,
    notify = function() return true end,
    is_closing = function() return false end,
    terminate = function() end,
  }
  local id = vim.lsp.start({ name = 'links', cmd = function() return server end })
  vim.wait(60000, function() return vim.lsp.get_client_by_id(id).initialized end)
end
"""
# The stock spelling suggestions are ranked by how often each word has been drawn on the screen.
WRITERS_SETTINGS = """
vim.cmd('set textwidth=50 spell | iabbrev teh the')
function _G.respell() return { { 'much', 1 }, { 'muck', 2 } } end
vim.o.spellsuggest = 'expr:v:lua.respell()'
"""
READ_STATE = """
local menu = vim.fn.complete_info({ 'pum_visible', 'matches' })
return {
  text = vim.fn.getline(1, '$'),
  cursor = vim.fn.getcurpos(),
  mode = vim.fn.mode(1),
  menu = menu.pum_visible == 1 and vim.tbl_map(function(m) return m.word end, menu.matches),
}
"""
# Enough for PageUp and PageDown to have somewhere to go.
PAGES = ["A line about muffins and mulberries."] * 40
SUGGESTING = "Thank you very "

# Each is typed where a suggestion shows. Keys in braces arrive together.
CASES = {
    "up": "<Up>x",
    "down": "<Down>x",
    "left and right": "<Left><Right>x",
    "word left and right": "<C-Left><C-Right><S-Right>x",
    "home and end": "<Home>x<End>y",
    "page up": "<PageUp>x",
    "page down": "<PageDown>x",
    "enter": "<CR>mu<CR>x",
    "shift enter": "<S-CR>x",
    "shift tab": "<S-Tab>x",
    "tab after a move": "<Left><Right><Tab>x",
    "tab after a key that fits no suggestion": "{zq<Tab>}x",
    "indent and outdent": "<C-t><C-d>x",
    "deleting": "mu<BS><BS><Del><C-w><C-u>x",
    "copy from above and below": "<C-y><C-e>x",
    "undo and redo": "mu<Esc>u<C-r>u",
    "dot": "mu<Esc>.j.",
    "count": "<Esc>{3a} very mu<Esc>",
    "one command": "<C-o>bx",
    "control c": "<C-c>x",
    "register and literal tab": "{<C-r>%} very {<C-v><Tab>}x",
    "replace mode": "<Esc>0RThank you very <Tab>x",
    "block insert": "<Esc>0<C-v>jjIThank you very <Esc>",
    "abbreviation": "teh end",
    "wrapping": "much for the tea, and see you as soon as we can meet again",
    "columns": "<CR><CR>Name<Tab>Role<Tab>City<CR>Thank you very <Tab>mu<Tab>x",
    "list item": "<CR><CR>- <Tab>x",
    "next keyword": "mu<C-n><C-n> x",
    "previous keyword": "mu<C-p> x",
    "keyword cancelled": "mu<C-n><C-e> x",
    "tab after a keyword": "mu<C-n><Tab>x",
    "whole line": "<CR>A l{<C-x><C-l>} x",
    "spelling": "mcuh{<C-x>s}<C-n> x",
    "spelling after a pause": "mcuh<C-x>s x",
    "file name": "[a](./ini{<C-x><C-f>})",
    "html tag": "<lt>b>a<lt>/{<C-x><C-o>}",
    "snippet": "{<Cmd>lua vim.snippet.expand('($1) and $2.')<CR>}Thank you very <Tab>x",
    "macro": "<Esc>{qa}oThank you very <Tab>mu<Tab>.<Esc>q{@a}",
    "normal command": "<Esc>{:execute 'normal oThank you very ' . nr2char(9)<CR>}",
}

RANDOM_WORDS = [SUGGESTING, "as soon as ", "let me kn", "mu", "teh ", ". ", "- ", "`", "é"]
RANDOM_KEYS = """
    <Up> <Down> <Left> <Right> <PageUp> <PageDown> <Home> <End> <CR> <S-CR> <Tab> <S-Tab> <BS> <Del>
    <C-w> <C-u> <C-t> <C-d> <C-e> <C-y> <C-n> <C-p> {<C-x>s} {<C-x><C-l>} {<C-g>u} <C-o>b
    <Esc>ui <Esc>.a <Esc>o <C-c>A
""".split()  # noqa: SIM905


def split(keys):
    return [key.strip("{}") for key in re.findall(r"\{.*?\}|<.+?>|.", keys)]


class Pair:
    """Two editors, of which `ours` has the plugin."""

    def __init__(self, plain, ours, is_on):
        self.plain, self.ours, self.is_on = plain, ours, is_on

    def begin(self):
        self.pressed = []
        for editor in (self.plain, self.ours):
            editor.leave_insert_mode()
            editor.nvim.exec_lua("vim.snippet.stop(); vim.bo.expandtab = false")
            editor.nvim.current.buffer[:] = [*PAGES, "", "", "", *PAGES]
        self.type(f"{{42Gzzi}}{SUGGESTING}")
        assert self.ours.ghost().startswith("much") == self.is_on

    def type(self, keys):
        for key in split(keys):
            self.pressed.append(key)
            states = []
            for editor in (self.plain, self.ours):
                editor.nvim.input(key)
                editor.settle()
                states.append(editor.nvim.exec_lua(READ_STATE))
            assert states[1] == states[0], "".join(self.pressed)


@contextmanager
def pair_of_editors(tmp_path_factory, command):
    init = WRITERS_SETTINGS + LINK_SERVER
    with (
        neovim(tmp_path_factory.mktemp("plain"), init, plugin=False) as plain,
        neovim(tmp_path_factory.mktemp("ours"), init + SETUP) as ours,
    ):
        ours.warm_up()
        ours.nvim.command(command)
        yield Pair(plain, ours, is_on=not command)


@pytest.fixture(
    scope="module",
    params=["", "Wordahead toggle", "Wordahead buffer off"],
    ids=["default", "off", "off in the buffer"],
)
def pair(request, tmp_path_factory):
    with pair_of_editors(tmp_path_factory, request.param) as editors:
        yield editors


@pytest.mark.parametrize("keys", CASES.values(), ids=CASES)
def test_a_key_does_what_it_did(pair, keys):
    pair.begin()
    pair.type(keys)


@pytest.mark.parametrize("seed", range(3))
def test_random_keys(pair, seed):
    chance = random.Random(seed)
    pair.begin()
    for _ in range(40):
        pair.type(chance.choice(RANDOM_WORDS))
        for key in chance.choices(RANDOM_KEYS, k=chance.randint(0, 2)):
            if key != "<Tab>" or not pair.ours.ghost():
                pair.type(key)


def test_another_server_keeps_its_link_completion(tmp_path_factory):
    with pair_of_editors(tmp_path_factory, "") as pair:
        for editor in (pair.plain, pair.ours):
            editor.nvim.exec_lua("start_link_server()")
        pair.begin()
        pair.type("{<C-x><C-o>} [a](no{<C-x><C-o>})")
        assert "very notes.md [a](notes.md)" in pair.ours.text()
