"""Whether a label announces a secret, which the words around it tell. All text is in lower case."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from wordahead.languages.registry import languages
from wordahead.text.formats.secrets import extents
from wordahead.text.formats.secrets.labels import REACH, Kind, Label, find_labels, words

_NEEDS_A_FIELD = (Kind.PLURAL_NOUN, Kind.EVERYDAY, Kind.LONE)
_MOST_WORDS_BEFORE_A_FIELD = 2
_ROW_REACH = 400


class Announcement(NamedTuple):
    """From a label to where its value may begin."""

    start: int
    end: int
    extent: str


def find_announcements(text: str) -> list[Announcement]:
    """In the order of their ends."""
    found: list[Announcement] = []
    for label in find_labels(text):
        lead = _lead(text, label)
        for rule in (_in_a_table, _before_a_separator, _before_a_verb, _on_its_own):
            found += (Announcement(label.start, *each) for each in rule(text, label, lead))
    return sorted(found, key=lambda announcement: announcement.end)


# What a rule finds: where the announcement ends, and the extent of the value.
_Finds = Iterator[tuple[int, str]]


def _lead(text: str, label: Label) -> str:
    """What stands before the label in its line or cell."""
    return re.split(r"[\n\r\t\v|]", text[max(0, label.start - REACH) : label.start])[-1]


def _in_a_table(text: str, label: Label, lead: str) -> _Finds:
    """A cell such as "Wifi password" heads a column, or else names the rest of its row."""
    cell = _grammar().cell_end.match(text, label.end)
    if cell is None or label.kind in (Kind.EVERYDAY, Kind.LONE):
        return
    above, _, before = text[max(0, label.start - _ROW_REACH) : label.start].rpartition("\n")
    after = text[cell.end() : cell.end() + _ROW_REACH].partition("\n")[0]
    row = before + text[label.start : cell.end()] + after
    fills_cell = len(re.split(extents.BORDER, lead)[-1].split()) <= _MOST_WORDS_BEFORE_A_FIELD
    if fills_cell and _is_header(row, above):
        is_spread = row.startswith("\r\t") and not row.rstrip(" \r").endswith("\t")
        yield cell.end(), extents.SPREAD_TABLE if is_spread else extents.TABLE
    if (
        _is_row(text[cell.end() - 1] + after)
        and after.strip()
        and (fills_cell or label.kind is Kind.NOUN)
    ):
        yield cell.end(), extents.LINE


def _is_header(row: str, above: str) -> bool:
    """The first row of a table. Where each cell has a line to itself, any may belong to that."""
    line_above = above.removesuffix("\n\r").rpartition("\n")[2]  # Past a ruled line.
    follows_a_row = _is_row(line_above) and not line_above.endswith("\r")
    cells = [cell for cell in re.split(extents.BORDER, row) if cell.strip()]
    return _is_row(row) and (len(cells) == 1 or not follows_a_row)


def _is_row(line: str) -> bool:
    return re.search(extents.BORDER, line) is not None


def _before_a_separator(text: str, label: Label, lead: str) -> _Finds:
    """As in "Password: x", "API_KEY=x" and "Log in with this password: x"."""
    needs_a_field = label.kind in _NEEDS_A_FIELD
    pattern = _grammar().separator if needs_a_field else _grammar().purpose_and_separator
    if not (separator := pattern.match(text, label.end)):
        return
    if re.fullmatch(r" *\S+: +\S+ +", lead):  # A second field in the line: "user: kim pass: x".
        lead = ""
    is_field = separator["sign"] == "=" or _may_lead_a_field(lead)
    if separator["dash"]:
        is_verb = text[label.start : label.end] in _grammar().nouns_before_dash
        is_secret = not needs_a_field and (is_field or is_verb)
    elif label.kind is Kind.LONE and separator["sign"] != "=":
        is_secret = is_field and not lead.rstrip()[-1:].isalpha()
    else:
        is_secret = not needs_a_field or (is_field and not lead[-1:].isalpha())
    if is_secret:
        yield separator.end(), extents.LINE_OR_LIST if is_field else extents.SENTENCE


def _may_lead_a_field(lead: str) -> bool:
    """True of "GitHub ", but not of "the " or "and this is ", which begin a sentence."""
    leading = lead.split()
    return len(leading) <= _MOST_WORDS_BEFORE_A_FIELD and _grammar().determiners.isdisjoint(leading)


def _before_a_verb(text: str, label: Label, lead: str) -> _Finds:
    """As in "My password is x"."""
    if label.kind is Kind.NOUN and (verb := _grammar().verb.match(text, label.end)):
        yield verb.end(), extents.SENTENCE if verb["colon"] else extents.WORD


def _on_its_own(text: str, label: Label, lead: str) -> _Finds:
    """A title such as "## Password", or "Password Gmail:", which "Password rules:" looks like."""
    if label.kind is Kind.NOUN and (name := _grammar().name_and_colon.match(text, label.end)):
        yield name.end(), extents.LONE_WORD
    if label.kind in (Kind.NOUN, Kind.PLURAL_NOUN) and _grammar().line_end.match(text, label.end):
        if not any(map(str.isalpha, lead)):
            yield label.end, extents.FEW_WORDS_OR_LIST
        elif len(lead.split()) <= _MOST_WORDS_BEFORE_A_FIELD:
            yield label.end, extents.LONE_WORD


class _Grammar:
    """What may follow a label. Words and brackets are bounded, to keep a run of labels linear."""

    def __init__(self) -> None:
        space = r"[ \t\n]++"
        preposition = "|".join(words(lambda facts: facts.prepositions))
        purpose = (
            rf"(?:{space}(?:{preposition})(?:{space}[^\s,:=]{{1,60}}+){{1,4}}"  # for the router
            rf"|(?:{space})?\([^()\r]{{,100}}+\)"  # (old)
            rf"|(?:{space})?\d{{1,9}}+"
            r"|_\w{1,60}+)?"
        )
        separator = (
            r"(?:[\"'”»*\] \t\n]|\r(?!\n))*+"
            r"(?:(?P<sign>[:=：])[:=>]*+(?!//)|(?<=\s)(?P<dash>-{1,3}>?|[–—→])(?=\s))"
        )
        verb = "|".join(self._verbs())
        adverb = "|".join(words(lambda facts: facts.adverbs))

        self.separator = re.compile(separator)
        self.purpose_and_separator = re.compile(purpose + separator)
        self.verb = re.compile(
            rf"{purpose}(?:{verb})(?:{space}(?:{adverb}))?(?:(?P<colon>\s*+:)|(?=\s))"
        )
        self.name_and_colon = re.compile(rf"{space}\w{{1,60}}+ *+:(?=\s)")
        self.cell_end = re.compile(r"(?: ?\([^()\n\r]{,100}+\))?[*_:]*+(?=  | *+[\n\r\t|])")
        self.line_end = re.compile(r" *+(?:\n|\r(?!\t))")
        self.determiners = frozenset(words(lambda facts: facts.determiners))
        self.nouns_before_dash = words(lambda facts: facts.nouns if facts.dash_is_verb else "")

    @staticmethod
    def _verbs() -> Iterator[str]:
        """Each with the space before it."""
        for verb in words(lambda facts: facts.verbs):
            yield rf"[ \t\n]++{verb}"
        for language in languages().values():
            for verb in language.secrets.verbs_only_here.split():
                for noun in language.secrets.nouns.split():
                    yield rf"(?<={noun.rpartition('_')[2]})[ \t\n]++{verb}"


@cache
def _grammar() -> _Grammar:
    return _Grammar()
