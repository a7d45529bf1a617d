"""Answering completion and inline completion, in the one shape that suits every editor."""

from collections.abc import Callable, Sequence
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from wordahead.filters.blocklist import BlockList, is_unwanted
from wordahead.learned.document import Document
from wordahead.learned.memory import Memory
from wordahead.lsp.documents import Documents, position
from wordahead.lsp.settings import Settings
from wordahead.predict.predictor import Completion, Predictor
from wordahead.workspace.sources import Sources

Json = dict[str, Any]
Predict = Callable[[Document, int, Sequence[Memory], Any], Completion]

# With the space alone, the list would close at "don'" and "well-".
TRIGGER_CHARACTERS = [" ", "'", "’", "-"]
_KIND_TEXT = 1


def _is_triggered(params: Json) -> bool:
    match params.get("context"):
        case {"explicit": bool(explicit)}:
            return not explicit
        case {"triggerCharacter": str(character)}:
            return bool(character)
    return False


class Suggester:
    def __init__(
        self, predictor: Predictor, documents: Documents, sources: Sources, blocked: BlockList
    ) -> None:
        self.settings = Settings()
        self._predictor = predictor
        self._documents = documents
        self._sources = sources
        self._blocked = blocked
        predictor.unwanted = self._is_unwanted

    def completion(self, params: Any) -> Json:
        typed, words, span = self._ask(
            self._predictor.complete, params, self.settings.max_suggestions
        )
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
        _, words, span = self._ask(self._predictor.ghost, params, self.settings.ghost_confidence)
        return {"items": [{"insertText": word, "range": span} for word in words]}

    def _ask(self, predict: Predict, params: Any, bound: float) -> tuple[str, list[str], Json]:
        """The typed text that suggestions replace, the suggestions, and that text's range."""
        match params:
            case {"textDocument": {"uri": str(uri)}, "position": cursor}:
                line, column = position(cursor)
            case _:
                raise JsonRpcInvalidParams
        opened = self._documents.get(uri)
        if opened is None:
            return "", [], {}
        document = opened.document
        line, column, offset = opened.positions.locate(document.buffer, line, column)
        if _is_triggered(params) and document.buffer.is_before_first_word(offset):
            return "", [], {}  # A list that opened by itself would take the Tab that indents.
        self._blocked.refresh()
        completion = predict(document, offset, self._sources.memories_for(document), bound)
        start = column - opened.positions.width(completion.typed)
        if start < 0:  # The line is past the end of the text, so no range on it is right.
            return "", [], {}
        span = {
            "start": {"line": line, "character": start},
            "end": {"line": line, "character": column},
        }
        return completion.typed, [suggestion.word for suggestion in completion.suggestions], span

    def _is_unwanted(self, word: str, language: str) -> bool:
        return is_unwanted(self._blocked, self.settings.filter_offensive, word, language)
