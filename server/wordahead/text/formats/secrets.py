"""Hides the value after a label such as "password:", so that it is never learned or offered."""

import re
from collections.abc import Callable
from functools import cache

from wordahead.languages.registry import SecretFacts, expand_braces, in_any_language, languages
from wordahead.text.marks import OPAQUE


def _words(fact: Callable[[SecretFacts], str]) -> list[str]:
    entries = in_any_language(lambda language: fact(language.secrets))
    return [word for entry in entries for word in expand_braces(entry)]


def _any_of(fact: Callable[[SecretFacts], str]) -> str:
    return f"(?:{'|'.join(_words(fact)).replace('_', '[ _-]?')})"


_SURE_LABELS = (
    rf"{_any_of(lambda facts: f'{facts.nouns} {facts.labels}')}"
    rf"|{_any_of(lambda facts: facts.key_kinds)}[ _-]?{_any_of(lambda facts: facts.key_nouns)}"
    rf"|\b{_any_of(lambda facts: facts.short_labels)}"
)
_DOUBTFUL_LABELS = _any_of(lambda facts: f"{facts.everyday_labels} {facts.lone_labels}")
_LONE_LABELS = _words(lambda facts: facts.lone_labels)
_PREPOSITION = _any_of(lambda facts: facts.prepositions)
_PURPOSE = rf"(?: {_PREPOSITION}(?: [^\s,:=]+){{1,4}}| \([^\n\r()]*\)| ?\d+|_\w+)?"
_DETERMINERS = frozenset(_words(lambda facts: facts.determiners))
_DASHES = ("-", "–", "—", "→", "->")
_LABEL_REACH = 60

# These are labels even with no separator after them. Text without one needs no pattern compiled.
_NOUNS = tuple(noun.replace("_", " ") for noun in _words(lambda facts: facts.nouns))
_NOUNS_BEFORE_DASH = tuple(_words(lambda facts: facts.nouns if facts.dash_is_verb else ""))
_NOUN = f"(?i:{'|'.join(_NOUNS)})"
_VERBS = _words(lambda facts: facts.verbs) + [
    rf"(?<={noun}\s){verb}"
    for language in languages().values()
    for noun in language.secrets.nouns.split()
    for verb in language.secrets.verbs_only_here.split()
]
_VERB = rf"(?i:{'|'.join(_VERBS)})(?: {_any_of(lambda facts: facts.adverbs)})?"
_QUOTATION = r"[\"“„«'‘][^\"”“»'’\n\r]*+[\"”“»'’]?"
_TO_FULL_STOP = r"\S.*?(?=\. |[\n\r]|\Z)"
_WITHOUT_SEPARATOR = (
    rf"({_NOUN}{_PURPOSE}[ \n]{_VERB}:[ \n]){_TO_FULL_STOP}",
    rf"({_NOUN}{_PURPOSE}[ \n]{_VERB}[ \n])(?:{_QUOTATION}|\S+?(?=[.,]?(?:\s|\Z)))",
    # Before a tab, which is spaces by now, or the end of a table cell.
    rf"({_NOUN}(?: {{2,}}+| \r ++))\S[^\n\r]*+",
    # "Password Gmail: x", which only its single word tells from "Password rules: use many".
    rf"({_NOUN} \w++: ++)\S++(?= *+(?:[\n\r]|\Z))",
)


def hide_secret_cells(text: str) -> str:
    """In a table with pipes, the cell after a label, and the column below one in a header.

    Lines of `text` end at "\\n", and a ruled line has been reduced to "\\r".
    """
    if "|" not in text or not _has_noun(text):
        return text
    rows = text.split("\n")
    columns: set[int] = set()
    for number, row in enumerate(rows):
        if "|" in row:
            cells = row.split("|")
            labels = {column for column, cell in enumerate(cells) if _is_label(cell)}
            hidden = columns | {column + 1 for column in labels}
            rows[number] = "|".join(
                f" {OPAQUE} " if column in hidden and cell.strip() else cell
                for column, cell in enumerate(cells)
            )
            if rows[number + 1 : number + 2] == ["\r"]:
                columns |= labels
        elif row != "\r":
            columns = set()
    return "\n".join(rows)


def hide_secrets(text: str) -> str:
    """Lines of `text` end at "\\n" and paragraphs at "\\r"."""
    if _has_noun(text):
        for pattern in _WITHOUT_SEPARATOR:
            text = re.sub(pattern, rf"\1{OPAQUE}", text)
    # One character is found many times faster than any of several.
    separated = text.replace("=", ":").replace("|", ":")
    for dash in _DASHES:
        if dash[-1] in text:
            separated = separated.replace(f" {dash} ", f" {':' * len(dash)} ")
    if ":" not in separated:
        return text
    kept: list[str] = []
    position = 0
    for separator in re.finditer(r":[:=]*+(?!//)", separated):
        start, end = separator.span()
        if start >= position and (value := _value(text, start, end)):
            kept += text[position : value.start(1)], OPAQUE
            position = value.end()
    return "".join([*kept, text[position:]])


def _has_noun(text: str) -> bool:
    return any(map(text.lower().__contains__, _NOUNS))


def _is_label(cell: str) -> bool:
    name = cell.lower().strip(" *_:").removesuffix("s")
    return name.endswith(_NOUNS) and name.count(" ") <= 2


def _value(text: str, start: int, end: int) -> re.Match[str] | None:
    """The secret that follows the separator `text[start:end]`, if a label precedes it."""
    before = text[max(0, start - _LABEL_REACH) : start].rpartition("\r\n")[2].lower()
    label = _label_pattern().search(before)
    if label is None:
        return None
    lead = before[: label.start()].replace("\r", "\n").rpartition("\n")[2]
    words = lead.split()
    if len(words) == 2 and words[0].endswith(":"):  # "user: kim pass: x"
        lead, words = "", []
    is_field = text[start] == "=" or (len(words) <= 2 and _DETERMINERS.isdisjoint(words))
    is_copula = label[0].startswith(_NOUNS_BEFORE_DASH) and text[start] in "–—"
    if text[start] not in ":=" and (label["doubtful"] or not (is_field or is_copula)):
        return None
    if label["doubtful"] and (not is_field or lead[-1:].isalpha()):
        return None
    if label["doubtful"] in _LONE_LABELS and text[start] == ":" and lead.rstrip()[-1:].isalpha():
        return None
    # A field's value fills its line, the next one, or the list below it, whose items begin at "\r".
    value = r"\S[^\n\r]*+|(?<=\n)\r.*?(?=\n(?!\r)|\r\n|\Z)" if is_field else _TO_FULL_STOP
    return re.compile(rf"[^\S\n\r]*+(?:\n|\r(?= ))? *+({value})", re.DOTALL).match(text, end)


@cache
def _label_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?:{_SURE_LABELS}){_PURPOSE}|(?P<doubtful>{_DOUBTFUL_LABELS}))[\"'*\s]*\Z"
    )
