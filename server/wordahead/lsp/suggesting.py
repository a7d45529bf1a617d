"""Answering completion and inline completion, in the one shape that suits every editor."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from wordahead.engine import Engine
from wordahead.learned.document import Document
from wordahead.lsp.documents import Documents, OpenDocument, position
from wordahead.predict.suggestion import Completion
from wordahead.predict.trigger import Trigger

Json = dict[str, Any]
Predict = Callable[[Document, int], Completion]

# With the space alone, the list would close at "don'" and "well-".
TRIGGER_CHARACTERS = [" ", "'", "’", "-"]
_KIND_TEXT = 1


def _trigger(params: Any) -> Trigger:
    """LSP gives a typed letter and Ctrl+Space the same kind, so `explicit` is our own addition."""
    match params:
        case {"context": {"explicit": True}}:
            return Trigger.EXPLICIT
        case {"context": {"explicit": False} | {"triggerCharacter": str()}}:
            return Trigger.AUTOMATIC
    return Trigger.UNKNOWN


class Suggester:
    def __init__(self, engine: Engine, documents: Documents) -> None:
        self._engine, self._documents = engine, documents

    def completion(self, params: Any) -> Json:
        complete = partial(self._engine.complete, trigger=_trigger(params))
        typed, words, span = self._ask(complete, params)
        items = [
            {
                "label": word,
                "kind": _KIND_TEXT,
                "sortText": f"{rank:02}",
                # Editors would drop a correction, since it does not start with what was typed.
                "filterText": word if word.startswith(typed) else typed + word,
                "textEdit": {"range": span, "newText": word},
            }
            for rank, word in enumerate(words)
        ]
        # Otherwise editors filter this list as letters follow, and do not ask again.
        return {"isIncomplete": True, "items": items}

    def inline_completion(self, params: Any) -> Json:
        _, words, span = self._ask(self._engine.ghost, params)
        return {"items": [{"insertText": word, "range": span} for word in words]}

    def in_prose(self, params: Any) -> bool:
        opened, cursor = self._place(params)
        if opened is None or opened.document is None:
            return False
        offset = opened.positions.locate(opened.buffer, *cursor).offset
        return self._engine.is_in_prose(opened.document, offset)

    def _place(self, params: Any) -> tuple[OpenDocument | None, tuple[int, int]]:
        match params:
            case {"textDocument": {"uri": str(uri)}, "position": cursor}:
                return self._documents.get(uri), position(cursor)
        raise JsonRpcInvalidParams

    def _ask(self, predict: Predict, params: Any) -> tuple[str, list[str], Json]:
        """The typed text that suggestions replace, the suggestions, and that text's range."""
        opened, cursor = self._place(params)
        if opened is None or opened.document is None:
            return "", [], {}
        line, column, offset = opened.positions.locate(opened.buffer, *cursor)
        completion = predict(opened.document, offset)
        start = column - opened.positions.width(completion.typed)
        if start < 0:  # The line is past the end of the text, so no range on it is right.
            return "", [], {}
        span = {
            "start": {"line": line, "character": start},
            "end": {"line": line, "character": column},
        }
        return completion.typed, [suggestion.word for suggestion in completion.suggestions], span
