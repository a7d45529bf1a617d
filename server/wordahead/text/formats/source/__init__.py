"""Source code, whose prose is in its comments and docstrings.

`lexing` tells comments from code, `comments` gathers their lines, and `markup` reads those as any
other prose is read, less the `code_lines`.
"""

from collections.abc import Hashable
from typing import NamedTuple, cast

from wordahead.text.formats.source.comments import Comments, Place
from wordahead.text.formats.source.lexing import first_state
from wordahead.text.formats.source.markup import COMMENT
from wordahead.text.formats.source.syntaxes import SYNTAXES


class _State(NamedTuple):
    place: Place
    markup: Hashable = None  # Of the comment that is under way.


class Source:
    is_source = True

    def __init__(self, language: str) -> None:
        self._syntax = SYNTAXES[language]
        self._top = _State(Place(first_state(self._syntax)))

    def read(self, text: str, state: Hashable) -> tuple[str, Hashable]:
        place, markup = cast(_State, state or self._top)
        comments = Comments(self._syntax, text, place)
        first, *others = comments.texts
        read = [COMMENT.read(first, markup), *(COMMENT.read(other, None) for other in others)]
        return "\n".join(prose for prose, _ in read), _State(comments.place_after, read[-1][1])

    def skip(self, text: str, state: Hashable) -> Hashable:
        place, markup = cast(_State, state or self._top)
        comments = Comments(self._syntax, text, place)
        *earlier, last = comments.texts
        return _State(comments.place_after, COMMENT.skip(last, None if earlier else markup))
