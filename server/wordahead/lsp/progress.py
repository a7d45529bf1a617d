"""Showing the editor how far indexing has come."""

from lsprotocol import types

from wordahead.lsp.connection import Connection


class IndexingProgress:
    """One progress bar for each spell of indexing."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._spells = 0
        self._token: str | None = None
        self._begun = False
        self._percentage: int | None = None

    def update(self, percentage: int | None) -> None:
        """None means that nothing is being indexed."""
        if percentage == self._percentage:
            return
        self._percentage = percentage
        if self._token is None:
            self._spells += 1
            self._token = f"wordahead/indexing/{self._spells}"
            create = types.WorkDoneProgressCreateParams(self._token)
            self._connection.ask(types.WINDOW_WORK_DONE_PROGRESS_CREATE, create, self._begin)
        elif self._begun:
            self._report()

    def _begin(self, _: None) -> None:
        self._begun = True
        self._send({"kind": "begin", "title": "Wordahead: reading your files", "percentage": 0})
        self._report()

    def _report(self) -> None:
        if self._percentage is None:
            self._send({"kind": "end"})
            self._token, self._begun = None, False
        else:
            self._send({"kind": "report", "percentage": self._percentage})

    def _send(self, value: dict[str, object]) -> None:
        assert self._token is not None
        self._connection.progress(types.ProgressParams(self._token, value))
