"""Each way of writing an `exclude` entry leaves out just what it names."""

from unicodedata import normalize

import pytest

from support.system import link
from support.workspace import walked, write_files
from wordahead.workspace import exclude
from wordahead.workspace.exclude import useless_entries

DECOMPOSED = normalize("NFD", "päiväkirja")
FILES = {
    *("top.md", "a/x.md", "b/x.md", "b/a/x.md", "tmp/x.md", "#private/x.md", "{a,b}.md"),
    *("diary/x.md", "diary/private/x.md", "diary [2024]/x.md", "notes [old/x.md"),
    *(f"{DECOMPOSED}/x.md", "café/x.md"),
}
DIARY = {"diary/x.md", "diary/private/x.md"}


@pytest.fixture
def top(home):
    return write_files(home / "my [own] notes", dict.fromkeys(FILES, ""))


@pytest.mark.parametrize(
    ("entries", "left_out"),
    [
        (["a"], {"a/x.md", "b/a/x.md"}),
        (["/a"], {"a/x.md"}),
        (["./a/"], {"a/x.md"}),
        (["top.md/"], set()),
        (["./diary [2024]"], {"diary [2024]/x.md"}),
        (["diary [2024]/*.md"], {"diary [2024]/x.md"}),
        ([r"diary \[2024\]"], {"diary [2024]/x.md"}),
        (["notes [old"], {"notes [old/x.md"}),
        (["[ab]/x.md"], {"a/x.md", "b/x.md"}),
        (["päiväkirja"], {f"{DECOMPOSED}/x.md"}),
        ([normalize("NFD", "./café")], {"café/x.md"}),
        ([r"diary\private"], {"diary/private/x.md"}),
        ([".\\diary\\"], DIARY),
        (["{a,b}/**"], {"a/x.md", "b/x.md", "b/a/x.md"}),
        (["{top,diary/{x,y}}.md"], {"top.md", "diary/x.md"}),
        (["{a,b}.md"], {"{a,b}.md"}),
        (["#private"], {"#private/x.md"}),
        ([" diary "], DIARY),
        (["a/../diary//private"], {"diary/private/x.md"}),
        (["diary/*", "!diary/x.md"], {"diary/private/x.md"}),
        (["~/my [own] notes/diary"], DIARY),
        (["~/*/diary"], DIARY),
        (["../my [own] notes/diary"], DIARY),
        (["TOP/diary/*.md"], {"diary/x.md"}),
        (["/tmp"], {"tmp/x.md"}),
        (["/tmp/**"], {"tmp/x.md"}),
        (["/**/tmp"], {"tmp/x.md"}),
        (["."], FILES),
        (["TOP"], FILES),
        (["~/"], FILES),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_an_entry_leaves_out_what_it_names(top, entries, left_out):
    entries = [entry.replace("TOP", str(top)) for entry in entries]
    assert FILES - walked(top, entries) == left_out
    assert list(useless_entries(entries, [top])) == []


def test_a_path_may_lead_through_a_link(top, tmp_path):
    link(tmp_path / "shortcut", top)
    assert FILES - walked(top, [f"{tmp_path}/shortcut/diary [2024]"]) == {"diary [2024]/x.md"}


def test_case_is_ignored_where_the_disk_ignores_it(top, monkeypatch):
    monkeypatch.setattr(exclude, "DISK_IGNORES_CASE", True)
    assert FILES - walked(top, ["DIARY", "CAFÉ"]) == DIARY | {"café/x.md"}


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("", "names no file"),
        ("a\0b", "names no file"),
        ("!diary", "earlier entry"),
        ("${workspaceFolder}/diary", "no variable"),
        ("$HOME/diary", "no variable"),
        (r"%USERPROFILE%\diary", "no variable"),
        ("file:///notes/diary", "URI"),
        ("~/my notse/diary", "no such file"),
        ("../my notse/*.md", "no such file"),
        ("{a,b}" * 40, "more than 1,000"),
    ],
)
def test_an_entry_that_can_have_no_effect_is_named(top, entry, reason):
    [message] = useless_entries([entry], [top])
    assert f'"{entry}" has no effect' in message
    assert reason in message
    assert walked(top, [entry]) == FILES


def test_a_path_that_is_yet_to_be_made_or_in_another_workspace_is_no_mistake(top, home):
    (home / "work").mkdir()
    assert list(useless_entries(["~/work", "~/my [own] notes/new", "./new"], [top])) == []
