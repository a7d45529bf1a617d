"""The same keys in every editor and style, against the real server and the bundled model."""

import re

import pytest

from support.editors.neovim import neovim
from support.editors.terminal import helix
from support.editors.vscode import vscode
from support.indentation import LINE_STARTS
from support.waiting import eventually, stays

PARAGRAPH = (
    "Thank you very much for the well-known tea. I don't think we'll meet on Friday,\n"
    "but let me know as soon as you can, and we can buy tea\n"
    "at 10. See you there."
)


def suggested(editor, word, typed=""):
    """Waits until Tab would insert `word`. Ghost text may add more words."""

    def whole():
        return typed + editor.ghost() if editor.ghost() else editor.first()

    eventually(whole, lambda text: text.partition(" ")[0] == word)


class AnyEditor:
    INDENT = r"\s+"

    @pytest.mark.parametrize("before", ["", "🌧🌧 "], ids=["plain", "after emoji"])
    @pytest.mark.parametrize("typed", ["", "mu"], ids=["next word", "prefix"])
    def test_tab_accepts_and_leaves_no_gap(self, editor, before, typed):
        editor.begin(f"{before}Thank you")
        editor.type(f" very {typed}")
        suggested(editor, "much", typed)
        editor.type("\t.")
        eventually(editor.text, re.compile(rf"{before}Thank you very much( \w+)*\.").fullmatch)

    @pytest.mark.parametrize("typed", ["", "mu"], ids=["next word", "prefix"])
    def test_enter_is_a_newline(self, editor, typed):
        editor.begin("Thank you")
        editor.type(f" very {typed}")
        suggested(editor, "much", typed)
        editor.type("\nx")
        eventually(editor.text, re.compile(f"Thank you very ?{typed}\nx").fullmatch)

    def test_code_gets_no_suggestions(self, editor):
        editor.begin("```\nThank you")
        editor.type(" very ")
        stays(editor.first, "")
        editor.type("mu")
        stays(editor.first, "")

    @pytest.mark.parametrize("marker", LINE_STARTS)
    def test_tab_indents_before_the_first_word(self, editor, marker):
        editor.begin("- Thank you\n\n")
        editor.type(marker)
        stays(editor.first, "")
        editor.type("\tx")
        indented = f"- Thank you\n\n{re.escape(marker)}{self.INDENT}x"
        eventually(editor.text, re.compile(indented).fullmatch)

    def test_fast_typing_comes_out_unchanged(self, editor):
        editor.begin()
        editor.type(PARAGRAPH, delay=0.025)
        eventually(editor.text, PARAGRAPH)


class OurClients(AnyEditor):
    @pytest.fixture(params=["list", "ghost"], scope="class")
    @classmethod
    def style(cls, request):
        return request.param

    @pytest.fixture
    def editor(self, running, style):
        running.use_style(style)
        return running

    def test_only_the_chosen_style_shows(self, editor, style):
        editor.begin("Thank you")
        editor.type(" very mu")
        suggested(editor, "much", "mu")
        stays(lambda: bool(editor.ghost() if style == "list" else editor.listed()), False)

    def test_a_hasty_tab_never_takes_the_word_meant_for_an_earlier_key(self, editor):
        for _ in range(3):
            editor.expect_much()
            editor.burst("th\t")
            # Either a word for "th", or a plain tab.
            eventually(editor.text, re.compile(r"Thank you very th(\w.*|\s+)").fullmatch)

    def test_it_asks_again_after_an_empty_answer(self, editor):
        editor.begin("Thank you `very")
        editor.type(" ")
        stays(editor.first, "")
        editor.type("x` and thank you very mu")
        suggested(editor, "much", "mu")

    def test_a_line_s_first_word_is_completed(self, editor):
        editor.begin("Thank you very\n")
        editor.type("mu")
        suggested(editor, "much", "mu")

    def test_the_list_opens_on_request_and_follows_the_word(self, editor):
        words = editor.list_after("Thank you very ")
        assert (len(words), words[0]) == (5, "much")
        editor.type("go")
        word = eventually(editor.first, lambda word: word.startswith("go"))
        editor.type("\t")
        eventually(editor.text, f"Thank you very {word}")

    def test_a_correction_can_be_picked_from_the_list(self, editor):
        editor.select(editor.list_after("I will recie").index("receive"))
        editor.type("\t")
        eventually(editor.text, "I will receive")

    def test_up_moves_the_cursor_past_ghost_text(self, running):
        running.use_style("ghost")
        running.begin("\nThank you")
        running.type(" very ")
        suggested(running, "much")
        running.press("Up")
        running.type(".")
        eventually(running.text, ".\nThank you very ")


class TestNeovim(OurClients):
    @pytest.fixture(scope="class")
    @classmethod
    def running(cls, tmp_path_factory):
        with neovim(tmp_path_factory.mktemp("neovim")) as editor:
            editor.warm_up()
            yield editor


class TestVSCode(OurClients):
    @pytest.fixture(scope="class")
    @classmethod
    def running(cls, tmp_path_factory, package):
        with vscode(tmp_path_factory.mktemp("vscode"), package) as editor:
            editor.warm_up()
            yield editor


class TestHelix(AnyEditor):
    INDENT = r"\s*"  # After a list marker, Helix's own Tab moves the cursor.

    @pytest.fixture(scope="class")
    @classmethod
    def editor(cls, tmp_path_factory):
        with helix(tmp_path_factory.mktemp("helix")) as editor:
            editor.warm_up()
            yield editor
