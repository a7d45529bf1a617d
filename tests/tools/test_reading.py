import bz2
import gzip
import io
import json
import lzma
import os
import pickle
import random
import tarfile
import textwrap
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.system import link, needs_fifos
from wordahead.errors import WordaheadError
from wordahead_tools.corpus import cutting
from wordahead_tools.corpus.reading import read_batches, total_size

WORDS = "the a café isn’t open when rain falls on quiet streets and people walk home slowly".split()  # noqa: SIM905


def sentences(count, longest, seed=0):
    rng = random.Random(seed)
    return [
        " ".join(rng.choices(WORDS, k=rng.randint(3, longest))).capitalize() + "."
        for _ in range(count)
    ]


ENTRIES = sentences(200, 25)
PARAGRAPHS = [" ".join(sentences(5, 20, seed)) for seed in range(40)]
TEXTS = {
    "lines": ("\n".join(ENTRIES) + "\n", ENTRIES),
    "wrapped": ("\n\n".join(textwrap.fill(text, 72) for text in PARAGRAPHS), PARAGRAPHS),
    "json": ("".join(json.dumps({"text": e}, ensure_ascii=False) + "\n" for e in ENTRIES), ENTRIES),
}
SAVED = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "spaces": lambda text: ("\n\n" + text.replace("\n", " \t\n ")).encode(),
    "nul and ctrl-z": lambda text: text.replace(" rain ", " \0rain\x1a ", 9).encode() + b"\x1a",
    "gz": lambda text: gzip.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode("utf-16")),
    "bz2": lambda text: bz2.compress(text.encode()),
}


def documents(*paths, **options):
    batches = read_batches([str(path) for path in paths], **options)
    return [text for batch in batches for text in pickle.loads(pickle.dumps(batch)).documents()]


def paragraphs(path, **options):
    lines = "\n".join(documents(path, **options)).split("\n")
    return [" ".join(line.split()) for line in lines]


def sources(path, **options):
    names = (batch.source for batch in read_batches([str(path)], **options))
    return [Path(name).relative_to(path).as_posix() for name in dict.fromkeys(names)]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(cutting, "PIECE_BYTES", 3001)


@pytest.mark.parametrize("piece_bytes", [3001, cutting.PIECE_BYTES])
@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("layout", TEXTS)
def test_paragraphs_do_not_depend_on_how_a_file_was_saved_or_cut(
    write, monkeypatch, layout, saved, piece_bytes
):
    monkeypatch.setattr(cutting, "PIECE_BYTES", piece_bytes)
    text, expected = TEXTS[layout]
    assert paragraphs(write("corpus", SAVED[saved](text))) == expected


def test_blank_lines_do_not_join_entries(write):
    text = "".join(entry + "\n" * (1 + (n % 4 == 0)) for n, entry in enumerate(ENTRIES))
    assert documents(write("a.txt", text)) == ENTRIES


def test_entries_without_capitals_or_full_stops_stay_apart(write):
    entries = [entry.lower().rstrip(".") for entry in ENTRIES]
    assert documents(write("a.txt", "\n".join(entries))) == entries


HEADLINES = [
    "Council approves new bridge over the river",
    "Storm closes schools across northern towns",
    "Local team wins the cup after ten long years",
    "Prices of bread and milk rise again in March",
]


@pytest.mark.parametrize("case", [str, str.lower, str.title])
def test_headlines_of_one_width_stay_apart(write, case):
    headlines = list(map(case, HEADLINES))
    assert documents(write("a.txt", "\n".join(headlines))) == headlines


def test_the_layout_of_each_file_is_printed(write, capsys):
    lines, wrapped, records = (write(name, text) for name, (text, _) in TEXTS.items())
    markup = write("a.md", "Hello.")
    documents(lines, wrapped, records, markup)
    assert capsys.readouterr().err.splitlines() == [
        f"wordahead: read as JSON Lines: {records.as_posix()}",
        f"wordahead: read as markup: {markup.as_posix()}",
        f"wordahead: read as one entry a line (--layout lines): {lines.as_posix()}",
        f"wordahead: read as hard-wrapped paragraphs (--layout wrapped): {wrapped.as_posix()}",
    ]


def test_lines_broken_by_clause_are_joined(write):
    path = write("a.txt", "Come as soon\nas you can,\nand bring tea.\n\nWe will\nwait.\n")
    assert documents(path) == ["Come as soon as you can, and bring tea.\nWe will wait."]


def test_the_layout_can_be_forced(write):
    assert documents(write("a.txt", "We will\nwait.\n"), layout="lines") == ["We will", "wait."]
    assert documents(write("b.txt", "One.\nTwo.\n"), layout="wrapped") == ["One. Two."]


def test_a_short_file_with_nul_and_ctrl_z_is_read_to_its_end(write):
    path = write("a.txt", b"First line here.\r\nAdd 1\x1a cups of\0 it.\r\nThe very last line.\r\n")
    assert paragraphs(path) == ["First line here.", "Add 1 cups of it.", "The very last line."]


@pytest.mark.parametrize("lines_before", [1, 5000])
def test_a_line_with_a_stray_byte_is_named_and_spoils_no_other(
    write, capsys, small_pieces, lines_before
):
    line = "Всё хорошо.\n".encode()
    path = write("a.txt", line * lines_before + b"\xff.\n" + "Café.\n".encode("cp1252") + line * 9)
    assert set(documents(path)) == {"Всё хорошо."}
    assert f"{path.as_posix()}: {lines_before + 1}, {lines_before + 2}\n" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "utf-16-le"])
def test_russian_as_it_was_once_saved(write, small_pieces, encoding):
    lines = ["Всё лежит в контейнере.", "Позвони мне завтра."] * 200
    assert documents(write("a.txt", "\n".join(lines).encode(encoding))) == lines


def test_json_as_python_writes_it(write):
    record = json.dumps({"text": "Cut short \ud83d", "score": float("nan")})
    assert documents(write("a.jsonl", record)) == ["Cut short"]


def test_a_json_record_is_a_document_and_a_newline_ends_a_paragraph(write):
    path = write("a.jsonl", '{"id": 1, "text": "One\\r\\n\\ntwo"}\n\n{"text": null}\n{"text": "3"}')
    assert documents(path) == ["One\ntwo", "3"]


def test_code_stays_out_even_when_a_fence_spans_batches(write, small_pieces):
    text = "Some **bold**\nwords.\n\n```\n" + "secret code\n\n" * 1000 + "```\n\nThe end.\n"
    found = paragraphs(write("a.md.gz", gzip.compress(text.encode())))
    assert (found[0], found[-1]) == ("Some bold words.", "The end.")
    assert "secret" not in " ".join(found)


def test_stdin_may_be_compressed(monkeypatch):
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(gzip.compress(b'{"text": "Hi."}\n'))))
    monkeypatch.setattr("sys.stdin", stdin)
    assert total_size(["-"]) is None
    assert documents("-") == ["Hi."]


def test_one_language_can_be_taken_from_a_zip(tmp_path):
    path = tmp_path / "swiftkey.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("final/en_US/en_US.twitter.txt", "See you!\r\nBye.\r\n")
        archive.writestr("final/en_US/en_US.blogs.txt", "Hello.\r\n")
        archive.writestr("final/de_DE/de_DE.blogs.txt", "Hallo.\r\n")
        archive.writestr("__MACOSX/final/en_US/._en_US.blogs.txt", "junk")
    assert documents(path, include=["en_US"]) == ["Hello.", "See you!", "Bye."]
    assert sources(path, include=["*.blogs.txt"]) == [
        "final/de_DE/de_DE.blogs.txt",
        "final/en_US/en_US.blogs.txt",
    ]
    assert documents(path, include=["./final/de_DE/"]) == ["Hallo."]
    with pytest.raises(WordaheadError, match="no text that matches fr_FR"):
        documents(path, include=["fr_FR"])


def test_a_few_files_are_sources_and_many_go_by_their_folder(write, tmp_path):
    write("b.txt", "Bee.")
    write("a.jsonl", '{"text": "Ay."}')
    assert sources(tmp_path) == ["a.jsonl", "b.txt"]
    for number in range(60):
        write(f"notes/{number}.md", "A note.")
    assert sources(tmp_path) == ["a.jsonl", ".", "notes"]


def test_what_a_folder_skips_is_named(write, tmp_path, capsys):
    write("good.txt", "Fine.")
    write(".git/description", "Hidden.")
    write("empty.txt", " \n")
    write("noise.txt", random.Random(0).randbytes(500))
    write("script.py", "import os")
    assert documents(tmp_path) == ["Fine."]
    warnings = capsys.readouterr().err
    for part in ("empty.txt: it is empty", "noise.txt: it is binary", "script.py"):
        assert part in warnings


@needs_fifos
def test_a_pipe_or_a_loop_in_a_folder_is_passed_by(write, tmp_path, capsys):
    write("good.txt", "Fine.")
    os.mkfifo(tmp_path / "pipe.txt")
    link(tmp_path / "loop", tmp_path)
    assert documents(tmp_path) == ["Fine."]
    assert "pipe.txt: it is not a regular file" in capsys.readouterr().err


def test_a_path_or_glob_that_gives_nothing_is_named(write, tmp_path, capsys):
    (tmp_path / "bare").mkdir()
    zipfile.ZipFile(tmp_path / "bare.zip", "w").close()
    paths = write("notes/a.txt", "Fine.").parent, tmp_path / "bare", tmp_path / "bare.zip"
    assert documents(*paths, include=["*.txt", "typo"]) == ["Fine."]
    folder, archive, glob, _ = capsys.readouterr().err.splitlines()
    assert "bare: it has no files to read" in folder
    assert "bare.zip: it has no files to read" in archive
    assert "--include typo matches nothing" in glob


def test_a_format_that_we_do_not_read_is_owned_up_to(write, capsys):
    documents(write("page.html", "<p>Hello.</p>"))
    assert "page.html is taken for plain text" in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_no_member_of_a_zip_is_lost_for_its_name(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, text in (("../a.txt", "One."), ("b.txt", "Two."), ("b.txt", "Three.")):
            archive.writestr(name, text)
    assert documents(tmp_path / "a.zip") == ["One.", "Two.", "Three."]


def test_progress_adds_up(write, tmp_path, small_pieces):
    write("a.txt", TEXTS["lines"][0])
    write("b.jsonl.xz", lzma.compress(TEXTS["json"][0].encode()))
    paths = [str(tmp_path)]
    assert sum(batch.stored for batch in read_batches(paths)) == total_size(paths) > 0


def tar_of(text):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        member = tarfile.TarInfo("a.txt")
        member.size = len(text)
        archive.addfile(member, io.BytesIO(text))
    return buffer.getvalue()


BAD_FILES = {
    "empty.txt": (b"", "empty"),
    "bom.txt": ("\r\n".encode("utf-16"), "empty"),
    "empty.gz": (gzip.compress(b""), "empty"),
    "noise.txt": (random.Random(0).randbytes(5000), "binary"),
    "texts.tar": (tar_of(b"Some words.\n" * 9000), "unpack it with `tar xf`"),
    "texts.tgz": (gzip.compress(tar_of(b"Few words.")), "unpack it with `tar xf`"),
    "report.docx": (b"PK\3\4 and so on", "convert it first, as with `pandoc"),
    "novel.EPUB": (b"PK\3\4 and so on", "convert it first, as with `pandoc"),
    "cut.gz": (gzip.compress(TEXTS["lines"][0].encode())[:-40], "ended before"),
    "cut.xz": (lzma.compress(TEXTS["lines"][0].encode())[:-40], "ended before"),
    "cut.zip": (b"PK\3\4 and no more", "not a complete zip"),
    "late.jsonl": (b'{"text": "Fine."}\r\n' * 999 + b'{"text": \n', "line 1000: .* not valid JSON"),
    "field.jsonl": (b'{"body": "Hi."}', 'line 1: .*"text" field'),
    "array.json": (b'[{"text": "Hi."}]', "line 1: it starts a JSON array"),
    "endless.txt": (b"One.\nTwo.\n" + b"word " * 90_000, "line 3: more than .* in one line"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_errors_name_the_file_and_the_cause(write, small_pieces, monkeypatch, name):
    monkeypatch.setattr(cutting, "MAX_UNBROKEN_BYTES", 100_000)
    content, cause = BAD_FILES[name]
    with pytest.raises(WordaheadError, match=f"{name}.*{cause}"):
        documents(write(name, content))


def test_a_missing_path_is_reported_before_anything_is_read(write):
    with pytest.raises(WordaheadError, match=r"typo\.txt: no such file"):
        next(read_batches([str(write("a.txt", "Hi.")), "typo.txt"]))


@settings(max_examples=150)
@given(
    st.sampled_from([b"", b"\xff\xfe", b"\x1f\x8b", b'{"text":', b"Some plain words. " * 9]),
    st.binary(max_size=40),
)
def test_any_bytes_give_prose_or_a_clear_error(tmp_path_factory, start, rest):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(start + rest)
    try:
        found = documents(path)
    except WordaheadError as error:
        assert "fuzzed" in str(error)
    else:
        assert all(text.strip() and not set(text) & {"\r", "\0"} for text in found)


def test_a_zip_whose_ignore_rules_cannot_be_read_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "notes.zip", "w") as archive:
        archive.writestr(".gitignore", "diary.txt\n" + "#" * 2_000_000)
        archive.writestr("diary.txt", "Dear diary.")
    with pytest.raises(WordaheadError, match=r"\.gitignore in .* is too large"):
        list(read_batches([str(tmp_path / "notes.zip")]))
