"""Hides the value after a label such as "password:", so that it is never learned or offered."""

import re
from functools import cache

from wordahead.text.marks import OPAQUE

# These name a secret wherever they stand, at the end of a compound too: "DB_PASSWORD".
_SURE_LABELS = (
    "pass(?:word|wort|wd|[ _-]?phrase|code|key)|pwd|kennwort|zugangscode|geheimzahl"
    "|salasana(?:[nts]i?)?|salalause|tunnusluku|пароль|парольная фраза|кодовое слово"
    "|(?:seed|recovery|secret)[ _-]phrase|(?:recovery|backup|pin|пин)[ _-]?(?:codes?|koodi|код)"
    "|(?:api|access|auth|bearer|client|private|secret|licen[cs]e)[ _-]?"
    "(?:key|token|secret|schlüssel|avain|ключ)"
)
# These are everyday words as well ("here is the secret: practice"), and must look like a field.
_DOUBTFUL_LABELS = "token|pin|pw|passwords|mnemonic|токен|пин|пароли|secret|секрет|pass"
# After another word these are no labels at all: "first pass", "open secret".
_LONE_LABELS = ("secret", "секрет", "pass")
_PURPOSE = r"(?: (?:for|to|für|от|для|к)(?: [^\s,:=]+){1,3}| \([^\n\r()]*\))?"
_DETERMINERS = frozenset(("a", "the", "my", "our", "your", "his", "her", "their", "one", "мой"))
_LABEL_REACH = 60
# "My password is x"; or the label, then a tab, which is spaces by now, or the end of a table cell.
_WITHOUT_SEPARATOR = (
    r"(assword(?: is | {2,}+| \r ++))"
    r'(?:(?<=is )(?:["“][^"”\n\r]*+["”]?|\S+?(?=[.,]?(?:\s|\Z)))|(?<!is )\S[^\n\r]*+)'
)


def hide_secrets(text: str) -> str:
    """Lines of `text` end at "\\n" and paragraphs at "\\r"."""
    if "assword " in text:
        text = re.sub(_WITHOUT_SEPARATOR, rf"\1{OPAQUE}", text)
    # One character is found many times faster than any of several.
    separated = text.replace("=", ":").replace("|", ":").replace(" - ", " : ")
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


def _value(text: str, start: int, end: int) -> re.Match[str] | None:
    """The secret that follows the separator `text[start:end]`, if a label precedes it."""
    before = text[max(0, start - _LABEL_REACH) : start].lower()
    label = _label_pattern().search(before)
    if label is None:
        return None
    lead = before[: label.start()].replace("\r", "\n").rpartition("\n")[2]
    words = lead.split()
    is_field = text[start] == "=" or (len(words) <= 2 and _DETERMINERS.isdisjoint(words))
    if text[start] not in ":=" and (label["doubtful"] or not is_field):
        return None
    if label["doubtful"] and (not is_field or lead[-1:].isalpha()):
        return None
    if label["doubtful"] in _LONE_LABELS and text[start] == ":" and lead.rstrip()[-1:].isalpha():
        return None
    # A field's value fills its line, or the next one; within a sentence it ends at the full stop.
    value = r"\S.*?(?=[\n\r]|\Z)" if is_field else r"\S.*?(?=\. |[\n\r]|\Z)"
    return re.compile(rf"[^\S\n\r]*+\n? *+({value})").match(text, end)


@cache
def _label_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?:{_SURE_LABELS}){_PURPOSE}|(?P<doubtful>{_DOUBTFUL_LABELS}))[\"'*\s]*\Z"
    )
