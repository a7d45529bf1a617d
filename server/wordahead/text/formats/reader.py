"""The engine behind every format, which is a table of regular expressions for three stages.

1. `lines` rewrite the text so that blocks can be seen, for instance by taking off quote marks.
2. `blocks` find whatever may outlast a piece of text. Only this stage has state.
3. `inline` rules take the markup out of what is left, one rule after another.

The text is normalised before the first stage, and its secrets are hidden after the last. In between
"\\n" ends a line, and the marks in `boundaries` end a paragraph. Patterns are multi-line. Each
starts with a literal character, which lets `re` skip ahead to it; hence the look-behinds that
follow that character. To stay linear, a pattern either cannot fail once it has begun, or stops at
the next character that could begin it.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import NamedTuple, cast

from wordahead.text.formats.boundaries import NEW_PARAGRAPH, as_prose
from wordahead.text.formats.normalizing import normalize
from wordahead.text.formats.secrets import (
    SENTENCE_AND_BLANK_LINE,
    Unfinished,
    hide_secrets,
    may_leave_unfinished,
)

# What a piece is given in place of the text before it, for patterns to look behind at.
_AT_TOP, _AFTER_BLANK, _AFTER_LINE, IN_LINE = "\r\n", "\n\n", " \n", "  "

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


class BlockState(NamedTuple):
    behind: str
    inside: Block | None = None
    # Only a `ContainerReader` uses these.
    containers: tuple[int, ...] = ()
    in_paragraph: bool = False


class ReaderState(NamedTuple):
    """Where reading stopped: the state of every format."""

    blocks: BlockState
    secret: Unfinished | None = None


_TOP = ReaderState(BlockState(_AT_TOP))
_BETWEEN_PARAGRAPHS = ReaderState(BlockState(_AFTER_BLANK))
_SPACES_ON_BLANK_LINE = Rule("\n", r"\n[^\S\n]++(?=\n)", "\n")


class Reader:
    """A format made from its rules.

    `letters_are_safe` promises that no block opens within, or at, a line that starts with a letter.
    With `joins_lines`, a paragraph may be wrapped over several lines. The rules in `after_secrets`
    take out text that may label a secret.
    """

    is_source = False

    def __init__(
        self,
        *,
        lines: Sequence[Rule] = (),
        blocks: Sequence[Block],
        inline: Sequence[Rule],
        after_secrets: Sequence[Rule] = (),
        letters_are_safe: bool = False,
        joins_lines: bool = True,
    ) -> None:
        self._lines = (*lines, _SPACES_ON_BLANK_LINE)
        self._blocks = {f"block{number}": block for number, block in enumerate(blocks)}
        self._inline, self._after_secrets = inline, after_secrets
        self._line_end = " " if joins_lines else "\n"
        self._letters_are_safe = letters_are_safe

    def read(self, text: str, state: Hashable) -> tuple[str, Hashable]:
        if not text:
            return "", state
        before = cast(ReaderState, state or _TOP)
        return self._read_inline(*self._scan(text, before.blocks), before.secret)

    def skip(self, text: str, state: Hashable) -> Hashable:
        if not text or (state == _BETWEEN_PARAGRAPHS and self._is_bare_paragraph(text)):
            return state
        before = cast(ReaderState, state or _TOP)
        kept, blocks = self._scan(text, before.blocks)
        if before.secret or may_leave_unfinished(kept):
            return self._read_inline(kept, blocks, before.secret)[1]
        return ReaderState(blocks)

    def _is_bare_paragraph(self, text: str) -> bool:
        """Finished sentences that can open neither a block nor a secret."""
        return (
            self._letters_are_safe
            and text[0].isalpha()
            and text.endswith(SENTENCE_AND_BLANK_LINE)
            and "\r" not in text
            and "|" not in text
            and not self._line_without_letter.search(text)
        )

    def _read_inline(
        self, kept: str, blocks: BlockState, secret_before: Unfinished | None
    ) -> tuple[str, ReaderState]:
        text = _apply(self._inline, kept.replace("\n\n", NEW_PARAGRAPH + "\n"))
        text = text.removeprefix("\n")  # it stood for the text before this piece
        text, secret = hide_secrets(text, secret_before)
        if secret and not (secret_before or may_leave_unfinished(kept)):
            secret = None  # `skip` cannot see it, and both must give the same state.
        text = _apply(self._after_secrets, text)
        return as_prose(text, self._line_end), ReaderState(blocks, secret)

    def _scan(self, text: str, state: BlockState) -> tuple[str, BlockState]:
        """The first two stages."""
        behind = state.behind
        text = _apply(self._lines, behind[0] + normalize(behind[1] + text))
        return self._replace_blocks(text, state)

    def _replace_blocks(self, text: str, state: BlockState) -> tuple[str, BlockState]:
        kept, inside = self._find_blocks(text, state.inside)
        return kept, BlockState(behind_the_end_of(text), inside)

    def _find_blocks(self, text: str, inside: Block | None) -> tuple[str, Block | None]:
        """The text with what each block leaves in its place, and the block that is still open.

        `text` begins with two characters to look behind at, and the result with one.
        """
        kept = [] if inside is None else [" "]
        position = 1
        while True:
            if inside is not None:
                closing = re.compile(inside.closing, re.MULTILINE).search(text, position)
                if inside.is_prose:
                    kept.append(text[position : closing.start() if closing else None])
                if closing is None:
                    return "".join(kept), inside
                if inside.leaves.startswith(NEW_PARAGRAPH):
                    kept.append(NEW_PARAGRAPH)
                position = closing.end() - closing[0].endswith("\n")
            opening = self._openings.search(text, position)
            if opening is None:
                return "".join([*kept, text[position:]]), None
            start, end = opening.span()
            block = self._enter(opening)
            kept += text[position : start + (text[start] == "\n")], block.leaves
            inside = block if block.closing else None
            position = end

    def _enter(self, opening: re.Match[str]) -> Block:
        """The block that `opening` starts, with its closing spelled out."""
        block = self._blocks[cast(str, opening.lastgroup)]
        if r"\1" not in block.closing:
            return block
        # The opening's own group lies just before the one that names the block.
        captured = opening[cast(int, opening.lastindex) - 1]
        closing = block.closing.replace(r"\1", re.escape(captured))
        return Block("", closing, block.leaves, block.is_prose)

    @cached_property
    def _openings(self) -> re.Pattern[str]:
        # An empty group at the end names the block; one around it would hide its first character.
        marked = (f"{block.opening}(?P<{marker}>)" for marker, block in self._blocks.items())
        return re.compile("|".join(marked), re.MULTILINE)

    @cached_property
    def _line_without_letter(self) -> re.Pattern[str]:
        return re.compile(r"\n[\W\d_](?<!\n)")


def _apply(rules: Sequence[Rule], text: str) -> str:
    for rule in rules:
        if rule.sign in text:
            text = rule.regex.sub(rule.replacement, text)
    return text


def behind_the_end_of(text: str) -> str:
    if text.endswith("\n\n"):
        return _AFTER_BLANK
    return _AFTER_LINE if text.endswith("\n") else IN_LINE
