"""The language server: its life cycle, settings, workspace events and commands."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from wordahead.engine import Engine, LoadModels
from wordahead.errors import WordaheadError
from wordahead.filters.blocklist import BlockList
from wordahead.lsp.connection import Connection
from wordahead.lsp.documents import Documents
from wordahead.lsp.editor_process import exit_with
from wordahead.lsp.progress import IndexingProgress
from wordahead.lsp.settings import SECTION, read_settings
from wordahead.lsp.suggesting import TRIGGER_CHARACTERS, Suggester
from wordahead.lsp.uris import path_of, real_path_of
from wordahead.settings import Settings


class Server:
    def __init__(self, load_models: LoadModels) -> None:
        self._connection = Connection()
        self._blocked = BlockList()
        self._engine = Engine(Settings(), load_models, self._blocked, self._connection.show_once)
        self._documents = Documents(self._engine)
        self._suggester = Suggester(self._engine, self._documents)
        self._is_initialized = False
        self._progress: IndexingProgress | None = None
        self._roots: dict[Path, str] = {}  # Each workspace folder, and the editor's URI for it.
        self._root_excludes: dict[Path, tuple[str, ...]] = {}
        self._initial_options: dict[str, Any] = {}
        self._settings = Settings()
        self._faults: list[str] = []
        self._model_fault = ""
        self._register()

    def run(self) -> int:
        return self._connection.serve(self._work, self._documents.drop)

    def _register(self) -> None:
        plain, typed = self._connection.plain, self._connection.typed
        plain(types.TEXT_DOCUMENT_DID_OPEN, self._documents.did_open)
        plain(types.TEXT_DOCUMENT_DID_CHANGE, self._documents.did_change)
        plain(types.TEXT_DOCUMENT_DID_CLOSE, self._documents.did_close)
        plain(
            types.TEXT_DOCUMENT_COMPLETION,
            self._suggester.completion,
            types.CompletionOptions(trigger_characters=TRIGGER_CHARACTERS),
        )
        plain(
            types.TEXT_DOCUMENT_INLINE_COMPLETION,
            self._suggester.inline_completion,
            types.InlineCompletionOptions(),
        )
        plain("wordahead/inProse", self._suggester.in_prose)
        plain(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._files_changed)
        plain(types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._configuration_changed)
        plain(types.INITIALIZED, self._initialized)
        self._connection.on_initialize(self._initialize)
        typed(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self._folders_changed)
        self._register_word_command("wordahead.block", self._blocked.block)
        self._register_word_command("wordahead.unblock", self._blocked.unblock)

    def _register_word_command(self, name: str, action: Callable[[str], object]) -> None:
        @self._connection.command(name)
        def run(*arguments: Any) -> None:
            match arguments:
                case [str(word)]:
                    try:
                        action(word)
                    except WordaheadError as error:
                        raise JsonRpcInvalidParams(str(error)) from None
                case _:
                    raise JsonRpcInvalidParams(f"{name} takes one argument, a word")

    def _work(self) -> bool:
        if not self._is_initialized:  # Until then the client can be shown no progress.
            return False
        worked = self._engine.step()
        if self._progress:
            self._progress.update(self._engine.workspace.percentage_indexed)
        return worked

    def _initialize(self, params: types.InitializeParams) -> None:
        workspace = self._connection.workspace
        self._documents.encoding = types.PositionEncodingKind(workspace.position_encoding).value
        exit_with(params.process_id)
        uris = list(workspace.folders) or [workspace.root_uri or ""]
        self._roots = _by_path(uris)
        options = params.initialization_options or {}
        if isinstance(options, dict):
            self._initial_options = options
        self._configure(options)

    def _initialized(self, _: Any) -> None:
        self._is_initialized = True
        client = self._connection.client_capabilities
        if client.window and client.window.work_done_progress:
            self._progress = IndexingProgress(self._connection)
        workspace = client.workspace or types.WorkspaceClientCapabilities()
        changes, watching = workspace.did_change_configuration, workspace.did_change_watched_files
        if changes and changes.dynamic_registration:
            self._subscribe(types.WORKSPACE_DID_CHANGE_CONFIGURATION, {"section": SECTION})
        if watching and watching.dynamic_registration:
            # Everything, since a folder that is moved or deleted is one event with any name.
            self._subscribe(
                types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
                {"watchers": [{"globPattern": "**/*"}]},
                self._engine.workspace.rely_on_events,
            )
        self._pull_configuration()
        self._pull_root_excludes()

    def _subscribe(
        self, method: str, options: object, on_success: Callable[[], None] = lambda: None
    ) -> None:
        params = types.RegistrationParams([types.Registration(method, method, options)])
        self._connection.ask(types.CLIENT_REGISTER_CAPABILITY, params, lambda _: on_success())

    def _configuration_changed(self, params: Any) -> None:
        match params:
            case {"settings": {"wordahead": section}}:
                self._section_changed(section)
            case _:
                self._pull_configuration()
        self._pull_root_excludes()

    def _pull_configuration(self) -> None:
        self._pull([None], lambda sections: self._section_changed(next(iter(sections), None)))

    def _pull_root_excludes(self) -> None:
        """Of all the settings, only `exclude` may differ from one workspace folder to the next."""
        roots = dict(self._roots)
        self._pull(
            list(roots.values()),
            lambda sections: self._root_sections_changed(dict(zip(roots, sections, strict=False))),
        )

    def _pull(self, scopes: list[str | None], on_sections: Callable[[list[Any]], None]) -> None:
        """Asks for our section as it is at each URI, or with None for the whole workspace."""
        workspace = self._connection.client_capabilities.workspace
        if workspace and workspace.configuration and scopes:
            items = [types.ConfigurationItem(scope_uri=uri, section=SECTION) for uri in scopes]
            self._connection.ask(
                types.WORKSPACE_CONFIGURATION,
                types.ConfigurationParams(items),
                lambda sections: on_sections(list(sections or ())),
            )

    def _root_sections_changed(self, sections: dict[Path, Any]) -> None:
        for root, section in sections.items():
            exclude = section.get("exclude") if isinstance(section, dict) else None
            before = Settings(exclude=self._root_excludes.get(root, ()))
            own, faults = read_settings({"exclude": exclude}, before, root)
            self._root_excludes[root] = own.exclude
            for fault in faults:
                if fault not in self._faults:
                    self._connection.show_once(f"in {root}, {fault}")
        self._engine.configure(self._with_roots(self._engine.settings))

    def _section_changed(self, section: Any) -> None:
        section = section or {}
        self._configure(self._initial_options | section if isinstance(section, dict) else section)

    def _configure(self, options: Any) -> None:
        base = next(iter(self._roots), Path())
        self._settings, faults = read_settings(options, self._settings, base)
        try:
            self._engine.configure(self._with_roots(self._settings))
        except WordaheadError as error:
            if str(error) != self._model_fault:
                self._connection.show(str(error), types.MessageType.Error)
            self._model_fault = str(error)
        else:
            self._model_fault = ""
        self._documents.follow_settings()
        for fault in faults:
            if fault not in self._faults:
                self._connection.show(fault)
        self._faults = faults

    def _folders_changed(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        for root in _by_path(folder.uri for folder in params.event.removed):
            self._roots.pop(root, None)
        self._roots |= _by_path(folder.uri for folder in params.event.added)
        self._engine.configure(self._with_roots(self._engine.settings))
        self._pull_root_excludes()

    def _with_roots(self, settings: Settings) -> Settings:
        excludes = tuple(self._root_excludes.items())
        return replace(settings, roots=tuple(self._roots), root_excludes=excludes)

    def _files_changed(self, params: Any) -> None:
        match params:
            case {"changes": list(changes)}:
                uris = [str(change.get("uri")) for change in changes if isinstance(change, dict)]
                self._engine.workspace.notice([path for uri in uris if (path := path_of(uri))])
            case _:
                raise JsonRpcInvalidParams


def _by_path(uris: Iterable[str]) -> dict[Path, str]:
    return {path: uri for uri in uris if (path := real_path_of(uri))}
