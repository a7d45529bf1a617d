"""One spelling for all that looks the same on screen, so that no rule has to know the others."""

import re
import unicodedata

from wordahead.text.formats.boundaries import TAB_STOP
from wordahead.text.line_ends import with_newlines
from wordahead.text.tokens import COLOUR_CODE, INVISIBLE

_NO_BREAK_SPACE = "\xa0"
_ODD_SPACES = "\x85\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_ODD_CHARACTERS = dict.fromkeys(INVISIBLE, "") | dict.fromkeys(_ODD_SPACES, _NO_BREAK_SPACE)
_TAB_WIDTH = 4

# Indentation, and the markers of quotes, lists and headings.
_MARGIN = r"(?:[ >#*+=~•.:-]|\d{1,3}[.)])"


def normalize(text: str) -> str:
    """Lines end at "\\n", letters are composed and visible, and every space is a plain one."""
    text = with_newlines(text)
    if "\x1b" in text:
        text = COLOUR_CODE.sub("", text)
    text = text.replace("\v", _NO_BREAK_SPACE).replace("\f", _NO_BREAK_SPACE)
    if not text.isascii():
        text = _normalize_unicode(text)
    return _replace_tabs(text) if "\t" in text else text


def _normalize_unicode(text: str) -> str:
    for character in filter(text.__contains__, _ODD_CHARACTERS):
        text = text.replace(character, _ODD_CHARACTERS[character])
    if _NO_BREAK_SPACE in text:
        # Writers indent with these precisely because they do not make a line code.
        text = re.sub(r"\n( *+)\xa0[ \xa0]*+", r"\n\1", text).replace(_NO_BREAK_SPACE, " ")
    return unicodedata.normalize("NFC", text)


def _replace_tabs(text: str) -> str:
    """In a line's margin a tab has a width; after it, it only parts two columns."""
    tabbed_margin = rf"\n{_MARGIN}*+\t(?:{_MARGIN}|\t)*+"
    text = re.sub(tabbed_margin, lambda margin: margin[0].expandtabs(_TAB_WIDTH), text)
    return re.sub(r"\t[ \t]*+", TAB_STOP, text).replace(TAB_STOP + "\n", "\n")
