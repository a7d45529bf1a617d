"""Source code, whose prose is in its comments and docstrings.

`lexing` tells comments from code, `comments` gathers their lines, and `markup` reads those as any
other prose is read, less the `code_lines`.
"""

from collections.abc import Hashable
from typing import NamedTuple, cast

from wordahead.text.formats.source.comments import CodeState, Comments
from wordahead.text.formats.source.lexing import first_state
from wordahead.text.formats.source.markup import COMMENT
from wordahead.text.formats.source.syntaxes import SYNTAXES


class _State(NamedTuple):
    code: CodeState
    markup: Hashable = None  # Of the comment that is under way.


class Source:
    is_source = True

    def __init__(self, language: str) -> None:
        self._syntax = SYNTAXES[language]
        self._top = _State(CodeState(first_state(self._syntax)))

    def read(self, text: str, state: Hashable) -> tuple[str, Hashable]:
        code, markup = cast(_State, state or self._top)
        comments = Comments(self._syntax, text, code)
        first, *others = comments.texts
        prose, markup = COMMENT.read(first, markup)
        parts = [prose]
        for other in others:
            prose, markup = COMMENT.read(other, None)
            parts.append(prose)
        return "\n".join(parts), _State(comments.state_after, markup)

    def skip(self, text: str, state: Hashable) -> Hashable:
        code, markup = cast(_State, state or self._top)
        comments = Comments(self._syntax, text, code)
        *earlier, last = comments.texts
        return _State(comments.state_after, COMMENT.skip(last, None if earlier else markup))
