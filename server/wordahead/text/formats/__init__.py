"""Which parts of a file are prose.

A format turns marked-up text into plain prose, in which "\\n" ends a paragraph and OPAQUE stands
for inline code, maths or a secret. A document may be read in pieces that end after a line end or
a space, each with the state that the piece before it returned.
"""

from collections.abc import Hashable
from importlib import import_module
from typing import Protocol

from wordahead.text.formats.names import by_file_name, by_language_id, is_table, source_language
from wordahead.text.formats.plain import COMMIT, PLAIN

__all__ = ["COMMIT", "PLAIN", "Format", "State", "format_for", "format_of_file", "source_language"]

# Small and comparable; None at the top of a document.
State = Hashable


class Format(Protocol):
    is_source: bool  # Of a program: it is slow to read, and never indexed.

    def read(self, text: str, state: State) -> tuple[str, State]:
        """The prose of `text`, and the state after it."""

    def skip(self, text: str, state: State) -> State:
        """The state that `read` would return, at less cost."""


def format_for(language_id: str, name: str = "") -> Format | None:
    """The format of an editor's buffer, or None if it can hold no prose."""
    if language := source_language(language_id):
        from wordahead.text.formats.source import Source  # With it comes Pygments.

        return Source(language)
    found = _load(by_language_id(language_id))
    if found is None or found is PLAIN:
        # Editors call a file plain text when they have no mode for it.
        return None if is_table(name) else format_of_file(name) or found
    return found


def format_of_file(name: str) -> Format | None:
    """The format that a file's name or path implies, or None if it is not prose."""
    return _load(by_file_name(name))


def _load(reference: str | None) -> Format | None:
    if reference is None:
        return None
    module, name = reference.split(".")
    found: Format = getattr(import_module(f"{__name__}.{module}"), name)
    return found
