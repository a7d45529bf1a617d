import os
import subprocess
import sys

import pytest
from filelock import FileLock

from support.system import WINDOWS, link, move_home, needs_fifos
from wordahead.cli import main
from wordahead.errors import WordaheadError
from wordahead.filters import blocklist
from wordahead.filters.blocklist import MAX_BYTES, BlockList


@pytest.fixture
def path(tmp_path):
    return tmp_path / "blocklist.txt"


def test_a_word_stays_blocked_after_a_restart_until_it_is_unblocked():
    BlockList().block("Synergy")
    assert "synergy" in BlockList()
    BlockList().unblock("SYNERGY")
    assert "synergy" not in BlockList()


@pytest.mark.parametrize(
    ("given", "folded"),
    [
        ("Y’all", "y'all"),
        ("cafe\u0301", "café"),
        ("Best\u2011in-class", "best-in-class"),
        ("हिंदी", "हिंदी"),
    ],
)
def test_any_spelling_of_a_word_blocks_it(path, given, folded):
    words = BlockList(path)
    words.block(given)
    assert folded in words


@pytest.mark.parametrize("word", ["", "two words", "a\nb", "#tag", "c#", "42", "-", "\ud800"])
def test_what_is_not_a_word_is_refused_and_nothing_is_written(path, word):
    with pytest.raises(WordaheadError, match="not a single word"):
        BlockList(path).block("fine", word)
    assert not path.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_hand_edits_are_read_and_kept_however_they_were_saved(path, encoding, newline):
    lines = ["Größe", "# jargon", "", "  Leverage  # the verb", "not a word", "synergy"]
    path.write_bytes(newline.join(lines).encode(encoding))
    words = BlockList(path)
    assert all(word in words for word in ["größe", "leverage", "synergy"])
    assert "jargon" not in words

    words.block("delve", "leverage")
    words.unblock("synergy")
    assert path.read_bytes() == newline.join([*lines[:-1], "delve", ""]).encode(encoding)


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_a_russian_list_keeps_its_encoding(path, encoding):
    path.write_bytes("синергия\n".encode(encoding))
    words = BlockList(path)
    words.block("контейнер")
    assert words.read() == ["синергия", "контейнер"]
    with pytest.raises(WordaheadError, match="save it as UTF-8"):
        words.block("größe")
    assert path.read_bytes() == "синергия\nконтейнер\n".encode(encoding)


def test_a_line_with_a_stray_byte_is_named_and_kept_and_spoils_no_other(path, caplog):
    saved = "größe\n".encode() + b"caf\xe9\r\n" + "синергия\n".encode()
    path.write_bytes(saved)
    words = BlockList(path)
    assert caplog.messages == [f"skipped {path}, line 2: it has a stray byte"]
    words.block("übel")
    assert words.read() == ["größe", "синергия", "übel"]
    assert path.read_bytes() == saved + "übel\n".encode()


def test_invisible_characters_in_an_entry_do_not_matter(path):
    path.write_text("\ufeffdelve\nsyn\xadergy\n\ufefflever\u200bage\n", "utf-8")
    words = BlockList(path)
    words.block("ro\xadbust", "synergy")
    assert words.read() == ["delve", "synergy", "leverage", "robust"]
    words.unblock("delve", "synergy")
    assert path.read_text("utf-8") == "\ufeff\ufefflever\u200bage\nrobust\n"


def test_refresh_follows_other_windows_and_deletion(path):
    words = BlockList(path)
    BlockList(path).block("delve")
    words.refresh()
    assert "delve" in words
    path.unlink()
    words.refresh()
    assert "delve" not in words


def test_a_linked_file_stays_linked(path, tmp_path):
    (tmp_path / "dotfile").write_text("delve\n")
    link(path, "dotfile")
    BlockList(path).block("synergy")
    assert (tmp_path / "dotfile").read_text() == "delve\nsynergy\n"


def test_processes_that_block_at_once_keep_every_word(path):
    script = """
import pathlib, sys
from wordahead.filters.blocklist import BlockList
words = BlockList(pathlib.Path(sys.argv[1]))
words.block("ready")
print(flush=True)
sys.stdin.read()
for length in range(1, 21):
    words.block(sys.argv[2] * length)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    windows = [subprocess.Popen([sys.executable, "-c", script, path, x], **pipes) for x in "ab"]
    for window in windows:
        window.stdout.readline()
    for window in windows:
        window.stdin.close()
    assert [window.wait() for window in windows] == [0, 0]
    assert set(BlockList(path).read()) == {"ready"} | {x * n for x in "ab" for n in range(1, 21)}


def test_the_list_is_edited_while_another_process_has_it_open(path):
    words = BlockList(path)
    words.block("leverage", "delve")
    script = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as viewer:
        viewer.stdout.readline()
        words.block("synergy")
        assert path.read_bytes() == b"leverage\ndelve\nsynergy\n"
        words.unblock("leverage")
        assert path.read_bytes() == b"delve\nsynergy\n"
    assert "leverage" not in words
    assert not list(path.parent.glob("*.partial"))


def test_a_lock_that_is_never_released_is_an_error(path, monkeypatch):
    monkeypatch.setattr(blocklist, "LOCK_SECONDS", 0)
    with FileLock(f"{path}.lock"), pytest.raises(WordaheadError, match="locked"):
        BlockList(path).block("delve")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(bytes(range(32)) * 9, "binary"), (b"a\n" * MAX_BYTES, "larger than 2 MB")],
    ids=["binary", "huge"],
)
def test_an_unreadable_file_is_named_once_and_never_overwritten(path, caplog, content, cause):
    words = BlockList(path)
    words.block("delve")
    path.write_bytes(content)
    words.refresh()
    words.refresh()
    assert "delve" in words
    assert [cause in message and str(path) in message for message in caplog.messages] == [True]
    with pytest.raises(WordaheadError, match=cause):
        words.block("synergy")
    assert path.read_bytes() == content


@needs_fifos
def test_a_pipe_in_place_of_the_file_does_not_hang(path):
    os.mkfifo(path)
    with pytest.raises(WordaheadError, match="not a regular file"):
        BlockList(path).block("delve")


def test_a_home_that_cannot_be_written_fails_only_on_writing(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    move_home(monkeypatch, tmp_path / "file")
    assert "delve" not in BlockList()
    assert main(["block", "delve"]) == 1
    assert f"cannot write {BlockList().path}" in capsys.readouterr().err


@pytest.mark.skipif(WINDOWS, reason="every user of Windows has a folder for settings")
def test_a_user_with_no_home_fails_only_on_writing(monkeypatch, capsys):
    monkeypatch.delenv("HOME")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert "delve" not in BlockList()
    assert main(["block", "delve"]) == 1
    assert "no folder for the block list" in capsys.readouterr().err


def test_the_commands_change_and_print_the_list(capsys):
    assert main(["block", "Synergy", "delve", "deep-dive"]) == 0
    assert main(["unblock", "delve"]) == 0
    assert main(["block"]) == 0
    assert capsys.readouterr().out == f"# {BlockList().path}\nsynergy\ndeep-dive\n"


def test_unblocking_names_the_words_that_were_not_blocked(path):
    words = BlockList(path)
    words.block("delve", "synergy")
    with pytest.raises(WordaheadError, match=r"^'Tea' was not blocked$"):
        words.unblock("Delve", "Tea")
    assert words.read() == ["synergy"]
    with pytest.raises(WordaheadError, match=r"^'delve', '' were not blocked$"):
        words.unblock("delve", "")
