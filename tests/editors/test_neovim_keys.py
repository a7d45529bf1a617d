"""The Neovim plugin's own keys, and the options that save more of them."""

import pytest

from support.editors.neovim import neovim, setup
from support.waiting import eventually

HABIT = "The ferry leaves Quillwort Harbour before dawn.\n\n" * 6


def editor_with(options):
    @pytest.fixture(scope="class")
    @classmethod
    def editor(cls, tmp_path_factory):
        with neovim(tmp_path_factory.mktemp("neovim"), setup(options)) as editor:
            editor.warm_up()
            yield editor

    return editor


def typed(editor, before, keys):
    """The last line, once `keys` have been typed after `before`."""
    editor.begin(before)
    editor.type_calmly(keys)
    return editor.text().rpartition("\n")[2]


class TestGhostText:
    editor = editor_with("")

    def test_a_phrase_can_be_taken_word_by_word(self, editor):
        typed(editor, HABIT, "The ferry leaves Qu")
        assert editor.ghost().startswith("illwort Harbour")
        editor.type_calmly(["M-Right"])
        assert editor.ghost().startswith(" Harbour")
        editor.type_calmly(["M-Right", "!"])
        assert editor.text().endswith("\nThe ferry leaves Quillwort Harbour!")

    def test_a_hasty_tab_takes_the_rest_of_what_showed(self, editor):
        typed(editor, "Thank you", " very ")
        editor.burst("mu\t")
        eventually(editor.text, lambda text: text.startswith("Thank you very much"))

    def test_dismissing_lasts_until_the_next_word(self, editor):
        typed(editor, "Thank you", [*" ve", "M-Left"])
        editor.type_calmly("ry ")
        assert editor.ghost().startswith("much")
        for key in ["M-Left", "m", "Backspace", "m", "u"]:
            editor.type_calmly([key])
            assert editor.ghost() == ""
        editor.type_calmly("\t")
        assert editor.text().split() == ["Thank", "you", "very", "mu"]

    @pytest.mark.parametrize("keys", ["<C-Space>", "<C-x><C-o>"])
    def test_the_list_opens_by_key_even_where_tab_indents(self, editor, keys):
        editor.begin("- ")
        editor.nvim.input(keys)
        first, second, *_ = eventually(editor.listed)
        assert editor.text() == "- "
        editor.type_calmly(["C-n", "C-n", "C-y"])
        assert editor.text() == f"- {second}" != f"- {first}"

    def test_a_macro_replays_what_was_recorded(self, editor):
        editor.begin()
        editor.nvim.input("<Esc>qao")
        editor.type_calmly("Thank you very mu\t")
        editor.nvim.input(".<Esc>q@a")
        editor.settle()
        _, recorded, replayed = editor.text().split("\n")
        assert replayed == recorded


class TestBlocking:
    editor = editor_with("")

    @pytest.mark.parametrize("style", ["ghost", "list"])
    @pytest.mark.parametrize(
        "keys", ["<M-Del>", "<C-o>:Wordahead block<CR>", "<Esc>:Wordahead block<CR>"]
    )
    def test_it_takes_the_suggestion_and_not_the_typed_letters(self, editor, style, keys):
        editor.use_style(style)
        typed(editor, "Thank you", " very mu")
        editor.nvim.input(keys)
        eventually(editor.messages, lambda messages: messages.endswith(' blocked "much"'))
        assert "much" not in editor.list_after("Thank you very ")
        editor.nvim.command("Wordahead unblock much")
        eventually(editor.messages, lambda messages: messages.endswith('unblocked "much"'))

    def test_it_takes_the_next_word_of_a_phrase(self, editor):
        editor.use_style("ghost")
        typed(editor, HABIT, [*"The ferry leaves Qu", "M-Right", "M-Del"])
        eventually(editor.messages, lambda messages: messages.endswith(' blocked "Harbour"'))

    def test_it_takes_all_of_a_hyphenated_word(self, editor):
        editor.begin("A deep-dive here")
        editor.nvim.input("<Esc>0w:Wordahead block<CR>")
        eventually(editor.messages, lambda messages: messages.endswith(' blocked "deep-dive"'))

    def test_unblocking_says_when_nothing_was_blocked(self, editor):
        editor.nvim.command("Wordahead unblock teapot")
        messages = eventually(editor.messages, lambda messages: "teapot" in messages)
        assert "not" in messages.splitlines()[-1].split()


class TestListStyle:
    editor = editor_with("style = 'list'")

    @pytest.mark.parametrize("key", ["S-Tab", "S-CR", "CR"])
    def test_only_tab_takes_a_word(self, editor, key):
        typed(editor, "Thank you", " very ")
        assert editor.listed()
        editor.type_calmly([key, "x"])
        assert editor.text().split() == ["Thank", "you", "very", "x"]

    def test_tab_jumps_in_a_snippet(self, editor):
        editor.begin()
        editor.nvim.input("<Cmd>lua vim.snippet.expand('($1) $0')<CR>")
        editor.type_calmly("Thank you very \tx")
        assert editor.text() == "(Thank you very ) x"

    def test_a_second_tab_leaves_the_word_alone(self, editor):
        assert typed(editor, "Thank you", " very \t\t").strip() == "Thank you very much"

    def test_a_closed_list_stays_closed_until_the_next_word(self, editor):
        typed(editor, "Thank you", [" ", "C-e", *"ve"])
        assert editor.listed() == []
        editor.type_calmly("ry ")
        assert editor.first() == "much"

    def test_an_empty_answer_ends_completion(self, editor):
        typed(editor, "Thank you", " very `")
        assert editor.nvim.api.get_mode()["mode"] == "i"


class TestRowKeys:
    editor = editor_with("row_keys = true")

    @pytest.mark.parametrize("row", range(1, 6))
    def test_each_row_has_its_number(self, editor, row):
        typed(editor, "We saw", " the ")
        word = editor.listed()[row - 1]
        labels = [item["abbr"] for item in editor.nvim.call("complete_info")["items"]]
        assert labels[row - 1] == f"{row} {word}"
        editor.type_calmly([f"M-{row}", "."])
        assert editor.text() == f"We saw the {word}."

    def test_a_key_with_no_row_does_nothing(self, editor):
        assert typed(editor, "Thank you", [*" very ", "M-9", "`", "M-1", "x"]).endswith("very `x")

    def test_a_hasty_key_never_takes_a_row_meant_for_earlier_letters(self, editor):
        typed(editor, "Thank you", " very ")
        editor.nvim.input("th<M-1>.")
        eventually(editor.text, "Thank you very th.")


class TestAutoSpace:
    editor = editor_with("auto_space = true, settings = { ghostConfidence = 0.1 }")

    @pytest.fixture(params=["ghost", "list"], autouse=True)
    def style(self, request, editor):
        editor.use_style(request.param)

    @pytest.mark.parametrize("pace", ["calm", "hasty"])
    @pytest.mark.parametrize(
        ("before", "keys", "after"),
        [
            ("", ["x"], " x"),
            ("", [" ", "x"], " x"),
            ("", [",", " ", "x"], ", x"),
            ("", ["…"], "…"),
            ("", ["'", "s"], "'s"),
            ("", [" ", "-"], " -"),
            ("", ["x", "."], " x."),
            ("", ["("], " ("),
            ("", ['"'], ' "'),
            ('"', ['"'], '"'),
            ("", ["<CR>", "x"], "\nx"),
            ("", ["<Esc>"], ""),
            ("", ["<BS>", "x"], "x"),
        ],
    )
    def test_the_next_key_decides_on_the_space(self, editor, pace, before, keys, after):
        typed(editor, f"{before}Thank you", " very mu")
        keys = ["<M-Right>", *keys]
        for key in keys if pace == "calm" else ["".join(keys)]:
            editor.nvim.input(key)
            editor.settle()
        assert editor.text() == f"{before}Thank you very much{after}"

    def test_no_space_is_added_before_one_that_is_there(self, editor):
        editor.begin("Thank you very indeed")
        editor.nvim.input("<Esc>bhi")
        editor.type_calmly(" mu\t")
        assert editor.text() == "Thank you very much indeed"

    @pytest.mark.parametrize("marks", ["()", "“”", '""'])
    def test_no_space_is_added_before_a_closing_mark(self, editor, marks):
        opening, closing = marks
        editor.begin(f"{opening}Thank you very{closing}")
        editor.nvim.input("<Esc>i")
        editor.type_calmly(" mu\t")
        assert editor.text() == f"{opening}Thank you very much{closing}"

    def test_dot_repeats_the_text_as_it_came_out(self, editor):
        line = typed(editor, "", [*"Thank you very mu", "M-Right", *". "])
        assert line == "Thank you very much. "
        editor.type_calmly(["Esc", "."])
        assert editor.text() == 2 * line
