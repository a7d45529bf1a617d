"""A real Neovim, sent one key at a time over RPC."""

import re
import subprocess
from contextlib import contextmanager

import pynvim

from support.editors.editor import REPOSITORY, Editor, environment
from support.programs import require
from support.waiting import eventually

PLUGIN = REPOSITORY / "editors" / "nvim"
SETUP = "require('wordahead').setup()\n"
KEYS = {"\t": "<Tab>", "\n": "<CR>", "<": "<lt>", "Control+Space": "<C-Space>", "Backspace": "<BS>"}

READ_GHOST = """
local marks = vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true, type = 'virt_text' })
return marks[1] and marks[1][4].virt_text[1][1] or ''
"""
IS_ANSWERED = """
return vim.iter(vim.lsp.get_clients()):all(function(client) return not next(client.requests) end)
"""
# A message that waited for Enter would block every request.
KEEP_MESSAGES = """
vim.o.cmdheight = 10
vim.o.showmode = false
_G.messages = {}
vim.notify = function(message) table.insert(_G.messages, message) end
"""


class Neovim(Editor):
    def __init__(self, nvim):
        self.nvim = nvim

    def begin(self, text=""):
        self.leave_insert_mode()
        self.nvim.current.buffer[:] = text.split("\n")
        self.nvim.input("GA")

    def leave_insert_mode(self):
        self.nvim.input("<Esc>")
        eventually(lambda: self.nvim.api.get_mode()["mode"], "n")

    def press(self, key):
        self.nvim.input(KEYS.get(key, key if len(key) == 1 else f"<{key}>"))

    def burst(self, keys):
        self.nvim.input("".join(KEYS.get(key, key) for key in keys))

    def settle(self):
        """Waits until the keys so far have had their effect, the server's answer included."""
        # Half a command or a prompt would hold the next request up for ever.
        eventually(lambda: self.nvim.api.get_mode()["blocking"], False)
        eventually(lambda: self.nvim.exec_lua(IS_ANSWERED))

    def type_calmly(self, keys):
        """Types as someone who sees every suggestion before the next key."""
        for key in keys:
            self.press(key)
            self.settle()

    def select(self, row):
        self.type(["Down"] * (row + 1))

    def text(self):
        return "\n".join(self.nvim.current.buffer)

    def listed(self):
        info = self.nvim.call("complete_info", ["pum_visible", "matches"])
        return [item["word"] for item in info["matches"]] if info["pum_visible"] else []

    def ghost(self):
        return self.nvim.exec_lua(READ_GHOST)

    def use_style(self, style):
        self.nvim.command(f"Wordahead style {style}")

    def messages(self):
        return "\n".join(self.nvim.exec_lua("return _G.messages"))


def setup(options):
    """An init.lua that sets the plugin up with these options, given in Lua."""
    return f"require('wordahead').setup({{ {options} }})\n"


@contextmanager
def neovim(home, init=SETUP, *, plugin=True, with_server=True, file="note.md"):
    """Neovim with `init` as its init.lua. Any error that it reports fails the test."""
    on_path = f"vim.opt.runtimepath:append([[{PLUGIN}]])\n" if plugin else ""
    (home / "init.lua").write_text(KEEP_MESSAGES + on_path + init)
    socket = home / "nvim.socket"
    command = [require("nvim"), "--headless", "--listen", socket, "-n", "-u", "init.lua", file]
    variables = environment(home, with_server=with_server)
    with subprocess.Popen(command, cwd=home, env=variables, stdin=subprocess.DEVNULL) as process:
        try:
            eventually(socket.exists)
            with pynvim.attach("socket", path=str(socket)) as nvim:
                eventually(lambda: nvim.vvars["vim_did_enter"])
                yield Neovim(nvim)
                history = nvim.command_output("messages")
                assert not re.search(r"\bE\d+:|[Ee]rror", history), history
        finally:
            process.kill()  # The server leaves when its input closes.
