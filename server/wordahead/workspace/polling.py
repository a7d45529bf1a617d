"""Looking for the changes on disk that the editor does not report."""

from time import monotonic

from wordahead.workspace.indexes import Indexes

_FILES_SECONDS = 5.0
# Git's rules lie in few files, and to miss a new one is a leak.
_RULES_SECONDS = 1.0
# Large folders are looked at less often, so that walking them takes a few percent of the time.
_ENTRIES_A_SECOND = 500


class Poller:
    """It has no timer, so nothing runs unless someone is typing."""

    def __init__(self, indexes: Indexes) -> None:
        self.editor_watches_roots = False
        self._indexes = indexes
        self._files_due = monotonic() + _FILES_SECONDS
        self._rules_due = monotonic() + _RULES_SECONDS

    def poll_if_due(self) -> None:
        now = monotonic()
        if now >= self._rules_due:
            self._rules_due = now + _RULES_SECONDS
            self._poll_rules()
        if now >= self._files_due:
            self._poll_files()

    def _poll_rules(self) -> None:
        """Watched folders too, since most of their rules lie outside them."""
        for folder in self._indexes.folders.values():
            if folder.has_outdated_rules():
                self._indexes.apply_new_rules(folder)

    def _poll_files(self) -> None:
        indexes = self._indexes
        watched = indexes.roots if self.editor_watches_roots else ()
        folders = [folder for folder in indexes.folders.values() if folder not in watched]
        entries = sum(folder.entries_walked for folder in folders)
        self._files_due = monotonic() + max(_FILES_SECONDS, entries / _ENTRIES_A_SECOND)
        for folder in folders:
            indexes.rescan(folder)
        if indexes.word_lists:
            indexes.rescan(indexes.word_lists)
        for history in indexes.histories.values():
            indexes.start(history)
