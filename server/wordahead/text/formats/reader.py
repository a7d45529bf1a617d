"""The engine behind every format, which is a table of regular expressions for three stages.

1. `lines` rewrite the text so that blocks can be seen, for instance by taking off quote marks.
2. `blocks` find whatever may outlast a piece of text. Only this stage has state.
3. `inline` rules take the markup out of what is left, one rule after another.

Within the engine "\\n" ends a line, NEW_PARAGRAPH ends a paragraph, and there are no tabs. Patterns
are multi-line. Each starts with a literal character, which lets `re` skip ahead to it; hence the
look-behinds that follow that character. To stay linear, a pattern either cannot fail once it has
begun, or stops at the next character that could begin it.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import NamedTuple, cast

from wordahead.text.formats.secrets import hide_secret_cells, hide_secrets

# Free for this use, as all line ends have been turned into "\n".
NEW_PARAGRAPH = "\r"

# What a piece is given in place of the text before it, for patterns to look behind at.
_AT_TOP, _AFTER_BLANK, _AFTER_LINE, _IN_LINE = "\r\n", "\n\n", " \n", "  "

# The "\n" before a document's first line, and before any line that follows a blank one.
FIRST_LINE = r"\n(?<=\r\n)"
FRESH_LINE = r"\n(?<=[\r\n]\n)"


class Rule:
    """A substitution, compiled and run only on text that contains `sign`."""

    def __init__(
        self, sign: str, pattern: str, replacement: str | Callable[[re.Match[str]], str] = ""
    ) -> None:
        self.sign = sign
        self.pattern = pattern
        self.replacement = replacement

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.MULTILINE)


class Block(NamedTuple):
    """A stretch of text from `opening` to `closing`, or to the end of the document.

    `opening` may have one group, for which `\\1` stands in `closing`. With no `closing`, the block
    is its opening alone. A "\\n" that begins the opening or ends the closing is not used up.
    """

    opening: str
    closing: str = ""
    leaves: str = NEW_PARAGRAPH
    is_prose: bool = False


class ReaderState(NamedTuple):
    """Where reading stopped: the state of every format."""

    behind: str
    inside: Block | None = None
    margin: int = 0  # the column at which the text of the current list item starts


_TOP = ReaderState(_AT_TOP)
_BETWEEN_PARAGRAPHS = ReaderState(_AFTER_BLANK)
_SPACES_ON_BLANK_LINE = Rule("\n", r"\n[^\S\n]++(?=\n)", "\n")


class Reader:
    """A format made from its rules.

    `letters_are_safe` promises that no block opens within, or at, a line that starts with a letter.
    With `joins_lines`, a paragraph may be wrapped over several lines.
    """

    def __init__(
        self,
        *,
        lines: Sequence[Rule] = (),
        blocks: Sequence[Block],
        inline: Sequence[Rule],
        letters_are_safe: bool = False,
        joins_lines: bool = True,
    ) -> None:
        self._lines = (*lines, _SPACES_ON_BLANK_LINE)
        self._blocks = {f"block{number}": block for number, block in enumerate(blocks)}
        self._inline = inline
        self._line_end = " " if joins_lines else "\n"
        self._letters_are_safe = letters_are_safe

    def read(self, text: str, state: Hashable) -> tuple[str, Hashable]:
        if not text:
            return "", state
        kept, after = self._scan(text, cast(ReaderState, state or _TOP))
        kept = hide_secret_cells(kept).replace("\n\n", NEW_PARAGRAPH + "\n")
        prose = hide_secrets(_apply(self._inline, kept))
        prose = prose.removeprefix("\n")  # it stood for the text before this piece
        prose = prose.replace(NEW_PARAGRAPH + "\n", NEW_PARAGRAPH)
        return prose.replace("\n", self._line_end).replace(NEW_PARAGRAPH, "\n"), after

    def skip(self, text: str, state: Hashable) -> Hashable:
        if not text or (state == _BETWEEN_PARAGRAPHS and self._is_bare_paragraph(text)):
            return state
        return self._scan(text, cast(ReaderState, state or _TOP))[1]

    def _is_bare_paragraph(self, text: str) -> bool:
        return (
            self._letters_are_safe
            and text[0].isalpha()
            and text.endswith("\n\n")
            and "\r" not in text
            and not self._line_without_letter.search(text)
        )

    def _scan(self, text: str, state: ReaderState) -> tuple[str, ReaderState]:
        """Replaces each block by what it leaves."""
        behind, inside, margin = state
        if behind == _AT_TOP:
            text = text.removeprefix("\ufeff")
        text = _apply(self._lines, behind + _normalize(text))
        kept = [] if inside is None else [" "]  # inline rules need something to look behind at
        position = 1
        while True:
            if inside is not None:
                closing = re.compile(inside.closing, re.MULTILINE).search(text, position)
                if inside.is_prose:
                    kept.append(text[position : closing.start() if closing else None])
                if closing is None:
                    break
                if inside.leaves == NEW_PARAGRAPH:
                    kept.append(NEW_PARAGRAPH)
                position = closing.end() - closing[0].endswith("\n")
            opening = self._openings.search(text, position)
            if opening is None:
                kept.append(text[position:])
                inside = None
                break
            start, end = opening.span()
            block, margin = self._enter(opening, margin)
            kept += text[position : start + (text[start] == "\n")], block.leaves
            inside = block if block.closing else None
            position = end
        return "".join(kept), ReaderState(_behind(text), inside, margin)

    def _enter(self, opening: re.Match[str], margin: int) -> tuple[Block, int]:
        """The block that `opening` starts, with its closing spelled out, and the new margin."""
        block = self._blocks[cast(str, opening.lastgroup)]
        if r"\1" in block.closing:
            closing = block.closing.replace(r"\1", re.escape(captured(opening)))
            block = Block("", closing, block.leaves, block.is_prose)
        return block, margin

    @cached_property
    def _openings(self) -> re.Pattern[str]:
        # An empty group at the end names the block; one around it would hide its first character.
        marked = (f"{block.opening}(?P<{marker}>)" for marker, block in self._blocks.items())
        return re.compile("|".join(marked), re.MULTILINE)

    @cached_property
    def _line_without_letter(self) -> re.Pattern[str]:
        return re.compile(r"\n[\W\d_](?<!\n)")


def captured(opening: re.Match[str]) -> str:
    """The group of a block's opening, which lies just before the group that names the block."""
    return opening[cast(int, opening.lastindex) - 1]


def _apply(rules: Sequence[Rule], text: str) -> str:
    for rule in rules:
        if rule.sign in text:
            text = rule.regex.sub(rule.replacement, text)
    return text


def _normalize(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.expandtabs(4) if "\t" in text else text


def _behind(text: str) -> str:
    if text.endswith("\n\n"):
        return _AFTER_BLANK
    return _AFTER_LINE if text.endswith("\n") else _IN_LINE
