"""The one tokenizer: for training text, the writer's own text and the cursor's context.

A token is a word or a mark. Marks are punctuation, classes such as NUMBER, and elisions such as
<l'>: context for the next word, but never suggested. Each whitespace-separated chunk is tokenized
on its own, so that results can be cached by chunk.
"""

import re
import unicodedata
from itertools import pairwise

from wordahead.languages.registry import in_any_language
from wordahead.text.marks import CURSOR, OPAQUE

BREAK = "<p>"
UNKNOWN = "<unk>"
NUMBER = "<number>"
YEAR = "<year>"
ORDINAL = "<ordinal>"
ADDRESS = "<address>"
CODE = "<code>"
SYMBOL = "<symbol>"
INITIALS = "<initials>"
SHORTENING = "<.>"  # The dot of an abbreviation, which ends no sentence.
HYPHEN = "-"
DASH = "—"
OPENING_QUOTE = "“"
CLOSING_QUOTE = "”"

APOSTROPHES = "'’ʼ"
HYPHENS = "-‐‑"
INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufe0f\ufeff"
LONGEST_WORD = 48

_LONGEST_CHUNK = 200
_BREAK_CHUNK = "\0"
_STRAIGHTEN = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES))
_TIDY = dict.fromkeys([*range(32), *map(ord, INVISIBLE)], "") | {ord("ʼ"): "’"}
_QUOTES = "\"'‘’‚“”„«»‹›"
_PUNCTUATION = (
    {mark: mark for mark in ".,;:!?()%&…"}
    | dict.fromkeys("-‐‑–—―", DASH)
    | dict.fromkeys("$€£¥₽", "$")
    | {"[": "(", "]": ")", OPAQUE: CODE, "*": "", "_": ""}
)
_ABBREVIATIONS = frozenset(in_any_language(lambda language: language.tokens.abbreviations))
_ELISIONS = frozenset(in_any_language(lambda language: language.tokens.elisions))
_AFTER_ELISION = f"aeiouyhœæ{CURSOR}"
_ONE_LETTER_WORDS = in_any_language(lambda language: language.tokens.one_letter_words)
_DOTTED = {
    **dict.fromkeys(in_any_language(lambda language: language.tokens.dotted_connectives), "<e.g.>"),
    **dict.fromkeys(in_any_language(lambda language: language.tokens.dotted_times), "<a.m.>"),
}
_SLASHED_PROSE = frozenset(in_any_language(lambda language: language.tokens.slashed_prose))
_ORDINAL_ENDINGS = in_any_language(lambda language: language.tokens.ordinal_endings)
_SUFFIX_LETTERS = "".join(in_any_language(lambda language: language.tokens.number_suffix_letters))

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_PAUSE = re.compile(r"(--+|[–—―…]|\.\.\.+)")
_WEB_ADDRESS = re.compile(r"://|^\W*www\.")
# A number takes a short ending, as in "5kg" and "5-го", but the "day" of "5-day" is a word.
_NUMBER = re.compile(
    rf"(?!\d{{1,3}}-[^\W\d_{_SUFFIX_LETTERS}])\d[\d.,:/-]*"
    rf"({'|'.join(_ORDINAL_ENDINGS)}|:?[^\W\d_]{{0,3}}|['’]s)"
)
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.){1,4}[^\W\d_]")


def fold(word: str) -> str:
    """The spelling under which all cases, accent encodings and apostrophes of a word count."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word).replace("İ", "i").lower().translate(_STRAIGHTEN)


def visible(text: str) -> str:
    """Without the soft hyphens, terminal colours and the like that come with a paste."""
    return COLOUR_CODE.sub("", text).translate(_TIDY)


def is_letter(character: str) -> bool:
    """Accents and vowel signs count as letters."""
    return character.isalpha() or (
        unicodedata.category(character)[0] == "M" and character < "\u2000"
    )


def is_word(token: str) -> bool:
    return token[:1].isalpha()


def is_elision(token: str) -> bool:
    return token.endswith(("'>", "’>"))


def may_follow_elision(word: str) -> bool:
    """True of no letters at all, since any may yet be typed."""
    return unicodedata.normalize("NFD", word[:1].lower())[:1] in _AFTER_ELISION


def elision_length(word: str) -> int:
    """That of the "l'" in "l'eau", and 0 for a word such as "c'mon"."""
    elided, apostrophe, rest = word.translate(_STRAIGHTEN).partition("'")
    is_elided = apostrophe and elided.lower() in _ELISIONS and may_follow_elision(rest)
    return len(elided) + 1 if is_elided else 0


def chunks(prose: str) -> list[str]:
    return prose.replace("\n", f" {_BREAK_CHUNK} ").split()


def tokenize(prose: str) -> list[str]:
    return [token for chunk in chunks(prose) for token in tokenize_chunk(chunk)]


def tokenize_chunk(chunk: str) -> list[str]:
    if chunk == _BREAK_CHUNK:
        return [BREAK]
    if len(chunk) > _LONGEST_CHUNK:
        return [CODE]
    if not (chunk.isascii() and chunk.isprintable()):
        chunk = unicodedata.normalize("NFC", visible(chunk))
    if chunk.isalpha():
        return [chunk if _is_spelled_like_a_word(chunk) else CODE]
    if _WEB_ADDRESS.search(chunk):
        return [ADDRESS, *_marks(chunk[len(chunk.rstrip(".,;:!?)")) :], CLOSING_QUOTE)]
    if (chunk.startswith("--") and chunk[2:3].isalpha()) or "()" in chunk:  # A flag or a call.
        return [CODE, *_marks(chunk[len(chunk.rstrip(".,;:!?")) :], CLOSING_QUOTE)]
    tokens: list[str] = []
    for index, piece in enumerate(_PAUSE.split(chunk)):
        if index % 2:
            tokens.append("…" if piece[0] in ".…" else DASH)
        elif piece:
            tokens += _tokenize_piece(piece)
    return tokens


def _tokenize_piece(piece: str) -> list[str]:
    """A piece is a core of letters and digits with punctuation on either side."""
    start, end = 0, len(piece)
    while start < end and not piece[start].isalnum():
        start += 1
    if start == end:
        return _marks(piece, CLOSING_QUOTE)
    while not (piece[end - 1].isalnum() or is_letter(piece[end - 1])):
        end -= 1
    lead, core, trail = piece[:start], piece[start:end], piece[end:]

    if lead.endswith(("@", "#", "/", "\\", ".", OPAQUE)) or trail.startswith(("@", "/", "\\")):
        lead, tokens = lead.rstrip("@#/\\.~" + OPAQUE), [NUMBER if core.isdigit() else ADDRESS]
        trail = trail.lstrip("@/\\")
    elif trail.startswith(".") and _INITIALS.fullmatch(core):
        tokens, trail = [_DOTTED.get(core.lower(), INITIALS)], trail[1:]
    else:
        tokens = _tokenize_core(core)
        if trail.startswith(".") and _is_abbreviation(core):
            tokens, trail = [*tokens, SHORTENING], trail[1:]
    return _marks(lead, OPENING_QUOTE) + tokens + _marks(trail, CLOSING_QUOTE)


def _tokenize_core(core: str) -> list[str]:
    if number := _NUMBER.fullmatch(core):
        if number[1] in _ORDINAL_ENDINGS:
            return [ORDINAL]
        return [YEAR if len(core) == 4 and core.isdigit() and "1500" <= core < "2100" else NUMBER]
    parts = core.replace("‐", "-").replace("‑", "-").split("-")
    if _is_key(parts):
        return [CODE]
    tokens = []
    for part in parts:
        if _is_spelled_like_a_word(part):
            tokens += [*_split_at_elision(part), HYPHEN]
        elif part.isdigit() and len(part) <= 4:
            tokens += [NUMBER, HYPHEN]
        elif core.lower() in _SLASHED_PROSE:
            return [core.partition("/")[2]]
        else:
            # All of it, so that no readable part of a key or an address is learned.
            return [ADDRESS if any(sign in core for sign in "@/\\.") else CODE]
    return tokens[:-1]


def _split_at_elision(word: str) -> list[str]:
    length = 0 if word.isalpha() else elision_length(word)
    return [f"<{word[:length].lower()}>", word[length:]] if length else [word]


def _is_key(parts: list[str]) -> bool:
    """As in "Plum-Otter-77" and "sk-live-plumQx", unlike "10-year-old" and "GitHub-like"."""
    if len(parts) < 3 or parts[0].isdigit():
        return False
    return any(part.isdigit() or _humps(part) for part in parts[1:])


def _humps(text: str) -> int:
    return sum(a.islower() and b.isupper() for a, b in pairwise(text))


def _is_spelled_like_a_word(text: str) -> bool:
    if not 0 < len(text) <= LONGEST_WORD:
        return False
    if not text.isalpha():
        parts = text.translate(_STRAIGHTEN).split("'")
        if not all(part[:1].isalpha() and all(map(is_letter, part)) for part in parts):
            return False
    if text[1:].islower() or text.isupper():
        return True
    # "GitHub" and "PostgreSQL" have one hump; generated keys have many.
    humps = _humps(text)
    return humps <= 1 or (humps == 2 and len(text) <= 15)


def _is_abbreviation(core: str) -> bool:
    is_initial = len(core) == 1 and core.isalpha() and core not in _ONE_LETTER_WORDS
    return is_initial or core.lower() in _ABBREVIATIONS


def _marks(punctuation: str, quote: str) -> list[str]:
    """One token for each character, or for each run of the same: "!!!" says what "!" says."""
    marks: list[str] = []
    for character in punctuation:
        mark = quote if character in _QUOTES else _PUNCTUATION.get(character, SYMBOL)
        if mark and mark not in marks[-1:]:
            marks.append(mark)
    return marks
