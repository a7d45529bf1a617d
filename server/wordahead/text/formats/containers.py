"""Markdown's quotes and list items, which decide what is indented code and where a fence ends.

As in CommonMark, each line first continues the open containers, then opens new ones, and the rest
of it is read as if it stood at the margin.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from wordahead.text.formats.boundaries import CODE_BLOCK, NEW_ITEM, NEW_PARAGRAPH
from wordahead.text.formats.common import BULLET, CHECKBOX, LINE_END, RULED_LINE
from wordahead.text.formats.reader import (
    IN_LINE,
    Block,
    BlockState,
    Reader,
    Rule,
    behind_the_end_of,
)

# A container is the number of columns by which its content is indented, or else a quote.
_QUOTE = 0
_DEEPEST = 20
_CODE_INDENT = 4
_INDENTED_CODE = Block("", LINE_END, CODE_BLOCK)

_LINE_END_AND_BLANKS = re.compile(r"\n\n*+")
_QUOTE_MARK = re.compile(r" {,3}> ?")
# Footnotes and admonitions are indented by four columns, however wide their marker.
_OPENING = (
    r"(?P<indent> *+)(?:(?P<quote>> ?)"
    rf"|(?P<item>(?:{BULLET}|:)(?: {{1,4}}(?! )| |$)){CHECKBOX}"
    r"|\[\^[^\]\s]++\]: *+|(?:!!!|\?\?\?\+?) +[\w-]+|===(?= \"))"
)


class _Progress:
    """A `BlockState` that changes from line to line."""

    def __init__(self, state: BlockState) -> None:
        self.behind, self.inside, self.containers, self.in_paragraph = state

    @property
    def is_in_fence(self) -> bool:
        return self.inside is not None and self.inside.leaves == CODE_BLOCK

    def continue_paragraph(self, containers: tuple[int, ...]) -> None:
        """A paragraph that has begun stays in its containers, even with their marks left out."""
        if not self.in_paragraph:
            self.containers, self.in_paragraph = containers, True

    def pass_blank_line(self) -> None:
        self.in_paragraph = False
        if _QUOTE in self.containers:
            self.containers = self.containers[: self.containers.index(_QUOTE)]
            self.end_fence()

    def end_fence(self) -> None:
        """A fence ends with its container. A comment goes on, as it does in a browser."""
        if self.is_in_fence:
            self.inside = None


class ContainerReader(Reader):
    """Looks for blocks line by line, in what the containers leave of each."""

    def __init__(
        self,
        *,
        blocks: Sequence[Block],
        inline: Sequence[Rule],
        letters_are_safe: bool = False,
        has_indented_code: bool = True,
    ) -> None:
        super().__init__(blocks=blocks, inline=inline, letters_are_safe=letters_are_safe)
        self._has_indented_code = has_indented_code

    def _replace_blocks(self, text: str, state: BlockState) -> tuple[str, BlockState]:
        at = _Progress(state)
        kept, position = [text[1]], 2
        while position < len(text):
            line = _next_line(text, position, at)
            position += len(line)
            if at.behind == IN_LINE or (at.is_in_fence and not at.containers):
                kept.append(self._replace_in(line, at))
            elif self._letters_are_safe and not at.inside and line[0].isalpha():
                kept.append(line)
                at.continue_paragraph(())
            else:
                kept.append(self._read_line(line, at))
            if line.endswith("\n\n"):
                at.pass_blank_line()
            at.behind = behind_the_end_of(text[position - 2 : position])
        return "".join(kept), BlockState(at.behind, at.inside, at.containers, at.in_paragraph)

    def _read_line(self, line: str, at: _Progress) -> str:
        line, containers = _continue(line, at.containers)
        if containers != at.containers:
            at.end_fence()
        marks = ""
        while len(containers) < _DEEPEST and (opening := self._container_opening(line, at)):
            line, containers = line[opening.end() :], (*containers, _container(opening))
            at.in_paragraph = False
            marks = marks if opening["quote"] else NEW_ITEM

        if line.isspace():
            line, at.in_paragraph = line.lstrip(" "), False
        elif self._is_code(line, at):
            at.behind, at.inside = IN_LINE, _INDENTED_CODE
            marks += CODE_BLOCK
        elif containers and containers[-1] != _QUOTE:
            line = " " + line  # It stays indented, for rules that hold only at the margin.

        kept = self._replace_in(line, at)
        if kept == line and line.strip():
            at.continue_paragraph(containers)
        else:
            at.containers = containers
        return marks + kept

    def _container_opening(self, line: str, at: _Progress) -> re.Match[str] | None:
        if at.inside or not (opening := self._opening.match(line)):
            return None
        return None if self._is_code(line, at) or self._ruled_line.match("\n" + line) else opening

    def _is_code(self, line: str, at: _Progress) -> bool:
        is_indented = line.startswith(" " * _CODE_INDENT)
        return is_indented and self._has_indented_code and not (at.in_paragraph or at.inside)

    def _replace_in(self, line: str, at: _Progress) -> str:
        kept, at.inside = self._find_blocks(at.behind + line, at.inside)
        if NEW_PARAGRAPH in kept:
            at.in_paragraph = False
        return kept[1:]

    def _enter(self, opening: re.Match[str]) -> Block:
        block = super()._enter(opening)
        if opening[0].endswith(("```", "~~~")):
            # A fence that lies deeper is part of the code, as in a docstring.
            deepest = opening[0].count(" ") + _CODE_INDENT - 1
            return block._replace(closing=block.closing.replace(" *", f" {{,{deepest}}}", 1))
        return block

    @cached_property
    def _opening(self) -> re.Pattern[str]:
        return re.compile(_OPENING, re.MULTILINE)

    @cached_property
    def _ruled_line(self) -> re.Pattern[str]:
        return re.compile(RULED_LINE.opening, re.MULTILINE)


def _next_line(text: str, start: int, at: _Progress) -> str:
    """With the blank lines after it. Fenced code outside any container is taken all at once."""
    end = start
    if at.inside and at.is_in_fence and not at.containers and at.behind != IN_LINE:
        closing = re.compile(at.inside.closing, re.MULTILINE).search(text, start - 1)
        end = closing.end() if closing else len(text)
    line_end = _LINE_END_AND_BLANKS.search(text, end)
    return text[start : line_end.end() if line_end else None]


def _continue(line: str, containers: tuple[int, ...]) -> tuple[str, tuple[int, ...]]:
    """The line without the marks and indentation of the containers that it is in, and those."""
    for depth, container in enumerate(containers):
        if container == _QUOTE and (mark := _QUOTE_MARK.match(line)):
            line = line[mark.end() :]
        elif container != _QUOTE and line.startswith(" " * container):
            line = line[container:]
        elif container == _QUOTE or not line.isspace():
            return line, containers[:depth]
    return line, containers


def _container(opening: re.Match[str]) -> int:
    if opening["quote"]:
        return _QUOTE
    if item := opening["item"]:
        return opening.end("item") + (not item.endswith(" "))
    return opening.end("indent") + _CODE_INDENT
