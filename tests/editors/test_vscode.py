"""The VS Code extension, beyond the typing that every editor gets right."""

import json
import re
import subprocess
from dataclasses import asdict

import pytest

from support.editors.vscode import COMMIT_BOX, EXTENSION, ROWS, vscode
from support.waiting import eventually, stays
from wordahead.settings import Settings

TAUGHT = "We saw the quillwort didn't flower today.\n\n" * 6
PHRASE = "quillwort didn't flower"
CELL = {"cell_type": "markdown", "metadata": {}, "source": ["Thank you"]}
NOTEBOOK = {"cells": [CELL], "metadata": {}, "nbformat": 4, "nbformat_minor": 2}


@pytest.fixture(scope="module")
def running(tmp_path_factory, package):
    home = tmp_path_factory.mktemp("vscode")
    subprocess.run(["git", "init", "--quiet", home / "project"], check=True)
    (home / "project" / "cells.ipynb").write_text(json.dumps(NOTEBOOK))
    with vscode(home, package) as editor:
        editor.warm_up()
        yield editor


@pytest.fixture
def editor(running):
    running.open("note.md")
    running.use_style("ghost")
    return running


@pytest.fixture(params=["ghost", "list"])
def style(request, editor):
    editor.use_style(request.param)
    return request.param


def show_phrase(editor):
    editor.begin(f"{TAUGHT}We saw the")
    editor.type(" quil")
    eventually(editor.ghost, lambda ghost: f"quil{ghost}".startswith(PHRASE))


def unblock(editor, word):
    editor.run("Wordahead: Unblock a Word")
    editor.answer_prompt("Word to unblock", word)
    editor.page.get_by_text(f'Wordahead unblocked "{word}"').wait_for()


def test_the_settings_editor_has_every_server_setting_with_its_default():
    manifest = json.loads((EXTENSION / "package.json").read_text())
    shown = manifest["contributes"]["configuration"]["properties"]
    defaults = asdict(Settings())
    del defaults["roots"], defaults["root_excludes"]  # These come from the editor's folders.
    for field, default in defaults.items():
        first, *others = field.split("_")
        name = "wordahead." + first + "".join(map(str.title, others))
        in_json = "" if default is None else list(default) if default == () else default
        assert shown[name]["default"] == in_json, name


def test_toggling_stops_and_starts_the_server_without_an_error(editor):
    editor.run("Wordahead: Turn On or Off")
    eventually(editor.state, "off")
    eventually(editor.servers, [])
    editor.page.get_by_text("Wordahead: off").click()
    eventually(editor.state, "ghost")
    editor.warm_up()
    assert editor.messages() == ""
    assert "[error]" not in editor.log()


def test_a_server_that_dies_is_started_again(editor):
    (old,) = editor.servers()
    old.kill()
    eventually(editor.servers, lambda servers: len(servers) == 1 and old not in servers)
    editor.warm_up()
    assert editor.messages() == ""


def test_a_phrase_is_taken_word_by_word(editor):
    show_phrase(editor)
    for text, rest in [("quillwort", " didn't"), ("quillwort didn't", " flower")]:
        editor.press("Alt+N")
        eventually(editor.text, f"{TAUGHT}We saw the {text}")
        eventually(editor.ghost, lambda ghost, rest=rest: ghost.startswith(rest))
    editor.type("\t")
    eventually(editor.text, lambda text: text.startswith(f"{TAUGHT}We saw the {PHRASE}"))


def test_escape_dismisses_until_the_next_word(editor, style):
    editor.expect_much()
    editor.press("Escape")
    editor.type("mu")
    stays(editor.first, "")
    editor.type("ch. Thank you very ")
    eventually(editor.first, lambda first: first.startswith("much"))


def test_a_list_that_was_asked_for_outlasts_another_extensions_arrival(editor):
    """VS Code then asks every provider again, as if for a new list."""
    listed = editor.list_after("Thank you very ")
    numbers = editor.page.locator(".editor-instance .line-numbers")
    try:
        emmet = {"emmet.excludeLanguages": [], "emmet.includeLanguages": {"markdown": "html"}}
        editor.configure(emmet | {"editor.lineNumbers": "off"})
        eventually(numbers.count, 0)
        stays(editor.listed, listed, seconds=2)
    finally:
        editor.configure({})
        eventually(numbers.count)


def test_an_untitled_buffer_is_turned_off_and_on_alone(editor, style):
    editor.run("File: New Untitled Text File")
    tab = editor.page.locator(".tab.active:not(:has-text('note.md'))")
    tab.wait_for()
    editor.expect_much()
    editor.run("Wordahead: Turn On or Off for This Document")
    eventually(editor.state, "off here")
    editor.begin("Thank you")
    editor.type(" very ")
    stays(editor.first, "")

    editor.open("note.md")
    eventually(editor.state, style)
    editor.expect_much()

    editor.page.locator(".tab", has_text="Untitled").click()
    editor.page.get_by_text("Wordahead: off here").click()
    eventually(editor.state, style)
    editor.expect_much()
    editor.run("View: Revert and Close Editor")


def test_the_list_on_request_keeps_the_editor_s_words_and_snippets(editor):
    editor.list_after("cot_1 cot_2\n\nWe need a co")
    rows = editor.rows()
    assert rows[:6] == ["cot_1", *editor.listed()]
    assert {"cot_2", "code"} < set(rows)


def test_the_list_on_request_follows_backspace(editor):
    editor.list_after("Thank you very mus")
    editor.press("Backspace")
    eventually(editor.first, "much")


def test_a_list_that_opens_after_a_space_holds_only_words(editor):
    editor.use_style("list")
    editor.expect_much()
    assert editor.rows() == editor.listed()


def test_the_list_opens_on_a_first_letter_and_closes_on_a_finished_word(editor):
    editor.use_style("list")
    editor.begin("much_ado\n\nThank you very\n")
    editor.type("m")
    eventually(editor.first, "much")
    editor.type("uch")
    stays(editor.rows, [])


def test_shift_enter_renders_a_notebook_cell(editor):
    editor.use_style("list")
    editor.open("cells.ipynb")
    editor.page.get_by_text("Cell 1 of 1").wait_for()
    editor.press("Enter")
    source = editor.page.locator(".notebookOverlay .view-lines:visible", has_text="Thank")
    source.click()
    editor.type(["End", *" very "])
    eventually(editor.first, "much")
    editor.press("Shift+Enter")
    eventually(source.count, 0)
    editor.press("Control+S")
    saved = eventually((editor.project / "cells.ipynb").read_text, lambda text: "very" in text)
    assert json.loads(saved)["cells"][0]["source"] == ["Thank you very "]
    editor.run("View: Revert and Close Editor")


def test_the_source_control_box_has_ghost_text_and_the_list_on_request(editor, style):
    editor.run("Source Control: Focus on Changes View")
    editor.box = COMMIT_BOX
    editor.expect_much()
    assert editor.listed() == []
    editor.type("\t")
    eventually(editor.text, lambda text: text.startswith("Thank you very much"))
    assert editor.list_after("Thank you very ")[0] == "much"
    editor.begin()


class TestBlocking:
    def test_the_key_blocks_the_word_that_shows_for_good(self, editor):
        show_phrase(editor)
        editor.press("Alt+Delete")
        editor.page.get_by_text('Wordahead blocked "quillwort"').wait_for()
        eventually(editor.ghost, "")
        assert editor.text() == f"{TAUGHT}We saw the quil"

        (old,) = editor.servers()
        editor.run("Wordahead: Restart the Server")
        eventually(editor.servers, lambda servers: len(servers) == 1 and old not in servers)
        editor.warm_up()
        assert "quillwort" not in editor.list_after(f"{TAUGHT}We saw the qui")
        unblock(editor, "quillwort")
        show_phrase(editor)

    def test_the_key_blocks_the_selected_row(self, editor):
        second = editor.list_after("Thank you very ")[1]
        editor.select(1)
        # VS Code tells the extension of the selection a moment later, and shows no sign of it.
        stays(lambda: editor.page.locator(f"{ROWS}.focused .label-name").text_content(), second)
        editor.press("Alt+Delete")
        editor.page.get_by_text(f'Wordahead blocked "{second}"').wait_for()
        unblock(editor, second)

    def test_the_command_proposes_the_suggestion_in_the_source_control_box(self, editor):
        editor.begin("elsewhere")
        editor.run("Source Control: Focus on Changes View")
        editor.box = COMMIT_BOX
        editor.expect_much()
        editor.run("Wordahead: Block a Word")
        assert editor.answer_prompt("Word to block") == "much"
        editor.page.get_by_text('Wordahead blocked "much"').wait_for()
        unblock(editor, "much")
        editor.begin()

    def test_the_command_proposes_the_whole_word_at_the_cursor(self, editor):
        editor.begin("A deep-dive.")
        editor.type(["Left"] * 3)
        editor.run("Wordahead: Block a Word")
        assert editor.answer_prompt("Word to block") == "deep-dive"
        editor.page.get_by_text('Wordahead blocked "deep-dive"').wait_for()

    def test_unblocking_a_word_that_was_not_blocked_says_so(self, editor):
        editor.run("Wordahead: Unblock a Word")
        editor.answer_prompt("Word to unblock", "heron")
        eventually(editor.messages, re.compile("Wordahead unblocked nothing: .*heron").match)
        editor.run("Notifications: Clear All Notifications")


class TestOptions:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def options(cls, running):
        running.open("note.md")
        settings = {"rowKeys": True, "autoSpace": True, "maxSuggestions": 4}
        running.configure({f"wordahead.{name}": value for name, value in settings.items()})
        eventually(lambda: len(running.list_after("Thank you very ")), 4)
        yield
        running.configure({})
        eventually(lambda: len(running.list_after("Thank you very ")), 5)

    @pytest.mark.parametrize("typed", ["", "m"])
    def test_a_row_s_key_takes_it_and_the_next_list_opens(self, editor, typed):
        editor.use_style("list")
        editor.begin("I think that")
        editor.type(f" {typed}")
        words = eventually(
            editor.listed, lambda words: len(words) > 2 and all(w.startswith(typed) for w in words)
        )
        editor.press("Alt+3")
        eventually(editor.text, f"I think that {words[2]} ")
        eventually(editor.listed, lambda listed: listed and listed != words)
        assert editor.rows() == editor.listed()
        editor.type("x")
        eventually(editor.text, f"I think that {words[2]} x")

    @pytest.mark.parametrize(
        ("keys", "ending"),
        [("x", " x"), (" x", " x"), (", x", ", x"), ("...", "..."), ("\nx", "\nx")],
    )
    def test_a_taken_word_brings_one_space(self, editor, style, keys, ending):
        editor.expect_much()
        taken = editor.first().strip()
        editor.burst(f"\t{keys}")
        eventually(editor.text, f"Thank you very {taken}{ending}")

    def test_the_next_word_is_suggested_after_the_space(self, editor, style):
        editor.begin(f"{TAUGHT}We saw the")
        editor.type(" quil")
        eventually(editor.first, lambda first: "lwort" in first)
        editor.press("Tab" if style == "list" else "Alt+N")
        eventually(editor.text, f"{TAUGHT}We saw the quillwort ")
        eventually(editor.first, lambda first: first.startswith("didn't"))

    def test_no_space_comes_before_punctuation_that_is_there(self, editor):
        editor.begin("Thank you very mu, Kim")
        editor.type(["Left"] * 5 + ["Control+Space"])
        eventually(editor.first, "much")
        editor.type("\t")
        eventually(editor.text, "Thank you very much, Kim")
