"""Any text, cut anywhere that a document may be, reads as the whole does, and never hangs."""

import re
import signal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.prose import LANGUAGE_IDS, read_pieces
from wordahead.text.formats import format_for

MARKUP = [
    *"`*_~=+-#>|$%\\[](){}<:/@!&\"'.^ \t\f\n\r",
    *("```", "~~~", "---", "----", "$$", "<!--", "-->", "<a ", "<pre>", "</pre>", "{{", "[[", "]("),
    *("- ", "1. ", "> ", "# ", "= ", "    ", "::", ".. ", ".. note::", ">>> ", ":a:", "//", "/*"),
    *("\\begin{equation}", "\\end{equation}", "\\cite{", "\\section{", "\\item", "\\[", "\\a"),
    *("#+begin_src", "#+end_src", "#let a(", "#f(", "To: ", "password: ", "-----BEGIN KEY-----"),
    *("| Password |", "\n|---|\n", "password is "),
    *("word", "two words", "é", "1", "\n\n", "\n\n", "\r\n"),
]
texts = st.lists(st.sampled_from(MARKUP), max_size=30).map("".join)
every_format = pytest.mark.parametrize("language_id", LANGUAGE_IDS)


@every_format
@given(paragraphs=st.lists(texts, max_size=4))
def test_passages_read_as_the_whole_text_does(language_id, paragraphs):
    passages = [paragraph + "\n\n" for paragraph in paragraphs]
    (prose, state), whole = (read_pieces(language_id, it) for it in (passages, ["".join(passages)]))
    # A secret that is cut in two is hidden as two.
    assert (re.sub("□( □)+", "□", prose), state) == (re.sub("□( □)+", "□", whole[0]), whole[1])


@every_format
@given(text=texts)
def test_a_cut_after_any_line_leaves_the_same_blocks_open(language_id, text):
    # Front matter is told from a rule by its second line, and no cut comes that early.
    text = "First line\n" + text
    lines = re.split(r"(?<=\n)", text)
    assert read_pieces(language_id, lines)[1] == read_pieces(language_id, [text])[1]


@every_format
@settings(max_examples=30)
@given(text=st.text(st.characters()))
def test_any_characters_can_be_read(language_id, text):
    prose, state = format_for(language_id).read(text, None)
    assert "\r" not in prose
    assert hash(state) == hash(format_for(language_id).skip(text, None))


@pytest.mark.parametrize(
    ("language_id", "text", "expected"),
    [
        ("plaintext", "one two |- three\n|four", "one two - three four"),
        ("plaintext", "one\n|\n|two", "one ¶ two"),
        ("markdown", "# one |two\nthree", "one two ¶ three"),
        ("markdown", "one |# two |``` three", "one # two □"),
        ("markdown", "```\none |```\ntwo", ""),
        ("markdown", "    one |two\n|three", "three"),
        ("git-commit", "# one |two\nthree", "three"),
        ("latex", "one % two |three\nfour $a |b$ five", "one four □ five"),
        ("rst", "one |two::\n\n|  three\n\n|four", "one two: ¶ four"),
    ],
)
def test_a_line_keeps_its_kind_across_a_cut(language_id, text, expected):
    assert read_pieces(language_id, text.split("|"))[0] == expected
    assert read_pieces(language_id, [text.replace("|", "")])[0] == expected


@every_format
def test_the_state_forgets_what_has_ended(language_id):
    format = format_for(language_id)
    state = format.skip("- a `b $c\n\npassword:\n\n", None)
    assert format.skip("One\n\nTwo\nand three.\n\n", state) == format.skip("One.\n\n", None)


@pytest.fixture
def hang_guard():
    """Fails the test after 30 s of CPU time: linear code needs about one, quadratic code hours."""
    previous = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("the reader hangs"))
    signal.setitimer(signal.ITIMER_VIRTUAL, 30)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, previous)


@every_format
@pytest.mark.skipif(not hasattr(signal, "SIGVTALRM"), reason="needs a CPU timer")
@pytest.mark.usefixtures("hang_guard")
def test_a_flood_of_markup_does_not_hang(language_id):
    format = format_for(language_id)
    for unit in [*"`*_[({<$\\ ->|=", "\\a["]:
        prose, _ = format.read(f"Start.\n\nx {unit * 100_000} x", None)
        assert prose.startswith("Start.\n")
