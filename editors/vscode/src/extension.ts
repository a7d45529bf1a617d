// Wires the server, the two styles, the commands and the status bar together.

import { commands, type Disposable, type ExtensionContext, window, workspace } from "vscode";
import { AutoSpace } from "./autoSpace";
import { Blocking } from "./blocking";
import { Focus } from "./focus";
import { Ghost } from "./ghost";
import { List, ROW_TAKEN } from "./list";
import { askForPath } from "./locate";
import { isServed } from "./prose";
import { registerProviders } from "./providers";
import { Server } from "./server";
import { changeSetting, setting } from "./settings";
import { Silence } from "./silence";
import { type ServerState, Status } from "./status";
import type { Suggestion } from "./suggestion";

export function activate(context: ExtensionContext): void {
  let state: ServerState = "off";
  let providers: Disposable | undefined;
  let hasStarted = false;

  const status = new Status();
  const silence = new Silence();
  const focus = new Focus(startAfresh);
  const server = new Server(context, (newState) => {
    state = newState;
    hasStarted = true;
    provide();
  });
  const autoSpace = new AutoSpace(() => {
    void (setting("style") === "list" ? list.openAsAfterLastKey() : ghost.refresh());
  });
  const list: List = new List(server, focus, silence, autoSpace);
  const ghost: Ghost = new Ghost(server, focus, silence, autoSpace);
  const blocking = new Blocking(server, focus);

  function start(): void {
    if (!hasStarted) {
      void server.restart();
    }
  }

  /** Source code activates the extension too, but needs no server unless `comments` is on. */
  function startIfNeeded(): void {
    if (!hasStarted && workspace.textDocuments.some(isServed)) {
      start();
    }
  }

  function provide(): void {
    providers?.dispose();
    const isRunning = state === "running";
    providers = isRunning ? registerProviders(list, ghost, server) : undefined;
    void commands.executeCommand("setContext", "wordahead.running", isRunning);
    startAfresh();
  }

  function startAfresh(): void {
    list.forget();
    ghost.forget();
    const document = focus.place?.document;
    const isOffHere = state === "running" && document && silence.isOffIn(document);
    status.update(isOffHere ? "off here" : state, document);
  }

  function followCursor(): void {
    const editor = window.activeTextEditor;
    if (editor) {
      focus.moveTo(editor.document, editor.selection.active);
    }
  }

  function toggleHere(): void {
    if (focus.place) {
      silence.toggle(focus.place.document);
      startAfresh();
    }
  }

  // The language client registers wordahead.block and wordahead.unblock, which take a word.
  const handlers = {
    "wordahead.toggle": () => changeSetting("enabled", !setting("enabled")),
    "wordahead.toggleHere": toggleHere,
    "wordahead.switchStyle": () =>
      changeSetting("style", setting("style") === "list" ? "ghost" : "list"),
    "wordahead.showList": () => list.ask(),
    "wordahead.takeRow": (number: number) => list.takeRow(number),
    "wordahead.takeWord": () => ghost.takeWord(),
    "wordahead.dismiss": () => focus.place && silence.untilNextWord(focus.place),
    "wordahead.blockSuggestion": () => blocking.blockSuggestion(),
    "wordahead.blockWord": () => {
      start();
      return blocking.askToBlock();
    },
    "wordahead.unblockWord": () => {
      start();
      return blocking.askToUnblock();
    },
    "wordahead.restart": () => server.restart(),
    "wordahead.setPath": askForPath,
    [ROW_TAKEN]: (offer: Suggestion) => list.noteTaken(offer),
  };

  context.subscriptions.push(
    status,
    { dispose: () => providers?.dispose() },
    { dispose: () => server.stop() },
    ...Object.entries(handlers).map(([id, handler]) => commands.registerCommand(id, handler)),
    window.onDidChangeActiveTextEditor(followCursor),
    window.onDidChangeTextEditorSelection(followCursor),
    workspace.onDidChangeTextDocument((event) => list.noteChange(event)),
    workspace.onDidChangeTextDocument((event) => autoSpace.noteChange(event)),
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidChangeConfiguration(startIfNeeded),
    workspace.onDidChangeConfiguration((event) => {
      const changed = (name: string) => event.affectsConfiguration(`wordahead.${name}`);
      if (changed("enabled") || changed("serverPath")) {
        // The language client has yet to pass this event on, and fails if it is stopped first.
        setImmediate(() => server.restart());
      } else if (changed("style") || changed("comments")) {
        provide();
      }
    }),
  );
  followCursor();
  startIfNeeded();
}
