"""What the drivers of all editors share."""

import os
import sys
import time
from pathlib import Path

from support.waiting import PATIENCE, eventually

REPOSITORY = Path(__file__).parents[3]
SERVER_FOLDER = Path(sys.executable).parent


def environment(home, *, with_server=True):
    """The variables for an editor whose user has no configuration."""
    folders = [
        folder
        for folder in os.environ["PATH"].split(os.pathsep)
        if not Path(folder, "wordahead").exists()
    ]
    if with_server:
        folders.insert(0, str(SERVER_FOLDER))
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": str(home), "PATH": os.pathsep.join(folders), "LANG": "C.UTF-8"}


def code_block(page, marker):
    """The fenced block of a page under docs/ that holds `marker`, so that tests run the manual."""
    blocks = (REPOSITORY / "docs" / page).read_text("utf-8").split("```")[1::2]
    (block,) = [block for block in blocks if marker in block]
    return block.partition("\n")[2]


class Editor:
    """A running editor with a Markdown file open, ready for typing.

    A driver has `begin(text)`, which leaves the cursor after that text; `press(key)`, for a
    character or a name such as "Up"; and `text()`, `listed()` and `ghost()`, which tell what shows.
    """

    def type(self, keys, delay=0.05):
        for key in keys:
            self.press(key)
            time.sleep(delay)

    def first(self):
        """The suggestion that Tab would take, as far as it is shown."""
        return next(iter(self.listed()), self.ghost())

    def expect_much(self):
        """Types the one phrase whose next word every good model agrees on."""
        self.begin("Thank you")
        self.type(" very ")
        eventually(self.first, lambda first: first.startswith("much"))

    def list_after(self, text):
        self.begin(text)
        eventually(self.listed, [])
        self.press("Control+Space")
        return eventually(self.listed)

    def warm_up(self):
        """Types until the server, which starts in the background, has answered once."""

        def answers():
            self.begin("Thank you")
            self.type(" very ", delay=0.1)
            try:
                return eventually(self.first, patience=2)
            except AssertionError:
                return None

        eventually(answers, patience=2 * PATIENCE)
