"""Hides the value after a label such as "password:", so that it is never learned or offered.

`labels` finds the words, `announcements` decides whether a value follows, and `extents` says how
far that reaches. A text may be cut anywhere on the way, so each piece hands on what is unfinished.
"""

import re
from typing import NamedTuple

from wordahead.text.formats.secrets.announcements import Announcement, find_announcements
from wordahead.text.formats.secrets.extents import GAP
from wordahead.text.formats.secrets.labels import REACH, find_labels, lower, may_begin_label
from wordahead.text.marks import OPAQUE

SENTENCE_AND_BLANK_LINE = tuple(
    f"{stop}{closing}\n\n" for stop in ".!?" for closing in ("", '"', "”", ")")
)


class Unfinished(NamedTuple):
    """The end of a piece, shortened, to be read again in front of the next one."""

    text: str
    extent: str | None = None  # If it is a value that has begun, and not what may be a label.


class _Secret(NamedTuple):
    label_start: int
    start: int
    end: int
    extent: str


def hide_secrets(piece: str, unfinished: Unfinished | None) -> tuple[str, Unfinished | None]:
    """The piece with OPAQUE for each line or cell of a secret, and what it leaves unfinished."""
    earlier = unfinished or Unfinished("")
    text = earlier.text + piece
    secrets = _find_secrets(text, earlier.extent)
    kept: list[str] = []
    position = len(earlier.text)
    for secret in secrets:
        if secret.end > position:
            start = max(secret.start, position)
            hidden = re.sub(r"\S(?:[^\n\r]*\S)?", OPAQUE, text[start : secret.end])
            kept += text[position:start], hidden
            position = secret.end
    return "".join([*kept, text[position:]]), _left_unfinished(text, secrets)


def may_leave_unfinished(piece: str) -> bool:
    """A quick test, for a piece that still has its inline markup and follows nothing unfinished."""
    if not piece.endswith("\n\n"):
        return may_begin_label(lower(piece[-REACH:])) or any(find_labels(lower(piece)))
    last_line = piece[piece.rfind("\n", 0, -2) + 1 :]
    if last_line[0].isalpha() and "|" not in piece:  # No list or table is under way.
        if piece.endswith(SENTENCE_AND_BLANK_LINE):
            return False
        piece = piece[-2 * REACH :]
    return any(find_labels(lower(piece)))


def _find_secrets(text: str, begun: str | None) -> list[_Secret]:
    """In order. One whose value has not come yet is empty."""
    announcements = find_announcements(lower(text))
    if begun:
        announcements.insert(0, Announcement(0, 0, begun))
    secrets: list[_Secret] = []
    for label_start, start, extent in announcements:
        if not secrets or start >= secrets[-1].end:
            value = re.compile(extent).match(text, start)
            end = start + len(value[0].rstrip()) if value else start
            secrets.append(_Secret(label_start, start, end, extent))
    return secrets


def _left_unfinished(text: str, secrets: list[_Secret]) -> Unfinished | None:
    if secrets and re.compile(rf"{GAP}\Z").match(text, secrets[-1].end):
        label_start, start, end, extent = secrets[-1]
        if start == end:
            return Unfinished(_squeezed(text[max(0, label_start - REACH) :]))
        return Unfinished(_shortened(_squeezed(text[start:])), extent)
    if text.endswith("\r\n"):
        return None
    tail = text[-REACH:]
    return Unfinished(tail) if may_begin_label(lower(tail)) else None


def _squeezed(text: str) -> str:
    """Only the ends of a run of white space say what it parts."""
    return re.sub(r"\s{17,}", lambda run: run[0][:8] + run[0][-8:], text)


def _shortened(value: str) -> str:
    """How a value begins and how it ends are all that an extent needs to go on."""
    head = value[: len(value) - len(value.lstrip()) + 1]
    if len(value) <= len(head) + REACH:
        return value
    return head.replace("\n", "") + value[-REACH:].lstrip()
