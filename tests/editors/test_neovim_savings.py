"""With `row_keys` and `auto_space`, real keys save what the simulated typist says they would."""

from support.editors.neovim import neovim, setup
from wordahead.model.catalog import Catalog
from wordahead_tools.evaluation.session import Session
from wordahead_tools.evaluation.typist import WORD, Typist

# Model-written.
PARAGRAPH = (
    "Thanks for sending the draft so quickly. I read it on the train this morning, and I think the "
    "second half is much stronger than the first. Could you move the part about the budget to the "
    "beginning? Most people on the committee won't read past the first page, and that is the one "
    "thing they need to know. I have also marked a few places where the numbers don't match last "
    "year's report (nothing serious, as far as I can tell). If you have time on Thursday, let's go "
    "through them together before the meeting."
)


def row_that_continues(editor, written):
    """The first row whose word carries `written` on to the end of a word of the paragraph."""
    word_ends = {word.end() for word in WORD.finditer(PARAGRAPH)}
    before = written[: max(written.rfind(" "), written.rfind("(")) + 1]
    for row, word in enumerate(editor.listed(), 1):
        taken = before + word
        if PARAGRAPH.startswith(taken) and len(taken) in word_ends and len(taken) > len(written):
            return row, taken
    return None, written


def keys_to_write(editor):
    """Writes the paragraph, taking each word as soon as it is listed, and counts the keys."""
    keys, written = 0, ""
    while written != PARAGRAPH:
        row, written = row_that_continues(editor, written)
        editor.type_calmly([f"M-{row}" if row else PARAGRAPH[len(written)]])
        keys += 1
        if not row or PARAGRAPH[len(written)] == " ":
            written += PARAGRAPH[len(written)]
    return keys


def test_the_two_options_save_within_three_points_of_ksr5(home):
    typist = Typist(Session(Catalog.load(), learn=True))
    typist.write(PARAGRAPH)
    promised = typist.scores()["ksr5"]

    with neovim(home, setup("row_keys = true, auto_space = true"), file="note.txt") as editor:
        editor.warm_up()
        editor.begin()
        saved = 100 * (1 - keys_to_write(editor) / len(PARAGRAPH))
        assert editor.text() == PARAGRAPH

    print(f"Real keys saved {saved:.1f}%, and ksr5 is {promised:.1f}%")
    assert abs(saved - promised) <= 3
