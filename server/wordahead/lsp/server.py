"""The language server: its life cycle, settings, workspace events and commands."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from wordahead.errors import WordaheadError
from wordahead.filters.blocklist import BlockList
from wordahead.learned.lexicon import Lexicon
from wordahead.lsp.connection import Connection
from wordahead.lsp.documents import Documents
from wordahead.lsp.editor_process import exit_with
from wordahead.lsp.loading import ModelLoader
from wordahead.lsp.progress import IndexingProgress
from wordahead.lsp.settings import SECTION, Settings, read_settings
from wordahead.lsp.suggesting import TRIGGER_CHARACTERS, Suggester
from wordahead.lsp.uris import path_of, real_path_of
from wordahead.predict.predictor import Predictor
from wordahead.workspace.plan import Plan
from wordahead.workspace.sources import Sources


class Server:
    def __init__(self, loader: ModelLoader) -> None:
        lexicon = Lexicon()
        self._loader = loader
        self._connection = Connection()
        self._blocked = BlockList()
        self._predictor = Predictor(loader.models, lexicon)
        self._sources = Sources(lexicon, self._connection.show_once)
        self._documents = Documents(self._sources)
        self._suggester = Suggester(self._predictor, self._documents, self._sources, self._blocked)
        self._progress: IndexingProgress | None = None
        self._roots: list[Path] = []
        self._initial_options: dict[str, Any] = {}
        self._settings: Settings | None = None
        self._faults: list[str] = []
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
        plain(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._files_changed)
        plain(types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._configuration_changed)
        plain(types.INITIALIZED, self._initialized)
        typed(types.INITIALIZE, self._initialize)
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
        worked = self._sources.step()
        if self._progress:
            self._progress.update(self._sources.percentage_indexed)
        return worked

    def _initialize(self, params: types.InitializeParams) -> None:
        workspace = self._connection.workspace
        self._documents.encoding = types.PositionEncodingKind(workspace.position_encoding).value
        if params.process_id and params.process_id > 0:
            exit_with(params.process_id)
        uris = list(workspace.folders) or [workspace.root_uri or ""]
        self._roots = [path for uri in uris if (path := real_path_of(uri))]
        options = params.initialization_options or {}
        if isinstance(options, dict):
            self._initial_options = options
        self._configure(options)

    def _initialized(self, _: Any) -> None:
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
                self._sources.rely_on_events,
            )
        self._pull_configuration()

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

    def _pull_configuration(self) -> None:
        workspace = self._connection.client_capabilities.workspace
        if workspace and workspace.configuration:
            self._connection.ask(
                types.WORKSPACE_CONFIGURATION,
                types.ConfigurationParams([types.ConfigurationItem(section=SECTION)]),
                lambda sections: self._section_changed(sections[0] if sections else None),
            )

    def _section_changed(self, section: Any) -> None:
        section = section or {}
        self._configure(self._initial_options | section if isinstance(section, dict) else section)

    def _configure(self, options: Any) -> None:
        old = self._settings
        base = self._roots[0] if self._roots else Path()
        new, faults = read_settings(options, old or Settings(), base)
        for fault in faults:
            if fault not in self._faults:
                self._connection.show(fault)
        self._settings, self._faults = new, faults
        self._suggester.settings = new
        self._predictor.learn = new.learn
        if old is None or (old.model, old.languages) != (new.model, new.languages):
            try:
                self._loader.load(new.model, new.languages)
            except WordaheadError as error:
                self._connection.show(str(error), types.MessageType.Error)
            self._predictor.models = self._loader.models
        self._plan_learning()

    def _plan_learning(self) -> None:
        settings = self._suggester.settings
        self._sources.follow(
            Plan(
                learn=settings.learn,
                roots=tuple(self._roots),
                shared=settings.learn_from,
                exclude=settings.exclude,
                word_lists=settings.words,
            )
        )

    def _folders_changed(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = [real_path_of(folder.uri) for folder in params.event.removed]
        self._roots = [root for root in self._roots if root not in removed]
        self._roots += filter(None, (real_path_of(folder.uri) for folder in params.event.added))
        self._plan_learning()

    def _files_changed(self, params: Any) -> None:
        match params:
            case {"changes": list(changes)}:
                uris = [str(change.get("uri")) for change in changes if isinstance(change, dict)]
                self._sources.notice([path for uri in uris if (path := path_of(uri))])
            case _:
                raise JsonRpcInvalidParams
