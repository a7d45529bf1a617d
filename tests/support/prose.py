"""Reading texts through a format, as the tests of formats do."""

from wordahead.text.formats import format_for
from wordahead.text.marks import CURSOR, OPAQUE

LANGUAGE_IDS = [
    *("plaintext", "git-commit", "mail", "markdown", "mdx"),
    *("latex", "rst", "org", "asciidoc", "typst"),
]


def tidy(prose):
    """Prose without its harmless spaces and repeated breaks; ¶ is a break and □ is OPAQUE."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in prose.split("\n"))
    return " ¶ ".join(filter(None, paragraphs)).replace(OPAQUE, "□")


def read_pieces(language_id, pieces):
    """The tidied prose of the pieces and the blocks left open; `skip` must agree at every step."""
    format = format_for(language_id)
    prose, state = "", None
    for piece in pieces:
        skipped = format.skip(piece, state)
        more, state = format.read(piece, state)
        assert skipped == state
        prose += more
    return tidy(prose), state and state.blocks


def context(language_id, text):
    """The paragraph's prose up to and with the ‸ in `text`, or None if that is not in prose."""
    prose, _ = read_pieces(language_id, [text.replace("‸", CURSOR)])
    before, mark, _ = prose.partition(CURSOR)
    return before.rpartition("¶ ")[2] + "‸" if mark else None
