// Wires the server, the two styles, the commands and the status bar together.

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { PROSE_LANGUAGES, wordAt } from "./prose";
import { Server } from "./server";
import { changeSetting, setting } from "./settings";
import { ACCEPTED_COMMAND, type Offer, StaleAccepts } from "./staleAccepts";
import { Status } from "./status";
import { Styles } from "./styles";

export function activate(context: ExtensionContext): void {
  const status = new Status();
  const staleAccepts = new StaleAccepts();
  const styles = new Styles(staleAccepts);
  const server = new Server(context, styles.middleware, (state) => {
    status.update(state);
    void commands.executeCommand("setContext", "wordahead.running", state === "running");
  });

  // The language client registers wordahead.block and wordahead.unblock, which take a word.
  const handlers = {
    "wordahead.toggle": () => changeSetting("enabled", !setting("enabled")),
    "wordahead.switchStyle": () =>
      changeSetting("style", setting("style") === "list" ? "ghost" : "list"),
    "wordahead.showList": () => styles.showList(),
    "wordahead.blockWord": () => changeBlockList(server, "block"),
    "wordahead.unblockWord": () => changeBlockList(server, "unblock"),
    "wordahead.restart": () => server.restart(),
    [ACCEPTED_COMMAND]: (offer: Offer) => staleAccepts.repair(offer, server.bestWord.bind(server)),
  };

  context.subscriptions.push(
    status,
    { dispose: () => server.stop() },
    ...Object.entries(handlers).map(([id, handler]) => commands.registerCommand(id, handler)),
    window.onDidChangeActiveTextEditor(() => status.update()),
    workspace.onDidChangeTextDocument((event) => staleAccepts.noteChange(event)),
    workspace.onDidChangeConfiguration(async (event) => {
      const changed = (section: string) => event.affectsConfiguration(section);
      if (changed("wordahead.enabled") || changed("wordahead.serverPath")) {
        await server.restart();
      } else if (changed("wordahead.style")) {
        status.update();
      }
    }),
  );
  void commands.executeCommand("setContext", "wordahead.proseLanguages", PROSE_LANGUAGES);
  void server.restart();
}

async function changeBlockList(server: Server, verb: "block" | "unblock"): Promise<void> {
  const editor = window.activeTextEditor;
  const word = editor && wordAt(editor.document, editor.selection.active);
  if (word) {
    await server.execute(`wordahead.${verb}`, word);
    window.setStatusBarMessage(`Wordahead ${verb}ed "${word}"`, 5000);
  } else {
    void window.showWarningMessage("There is no word at the cursor.");
  }
}
