// Which of VS Code's requests reach the server: that is all there is to the two styles.

import { CompletionTriggerKind, commands } from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { isInIndentation } from "./prose";
import { setting } from "./settings";
import type { StaleAccepts } from "./staleAccepts";

export class Styles {
  /** VS Code describes Ctrl+Space and a typed letter alike, so we note the first ourselves. */
  private isListRequested = false;
  /** The text it was requested in. A letter's own request can come late, just before ours. */
  private requestedIn: string | undefined;

  constructor(private readonly staleAccepts: StaleAccepts) {}

  async showList(): Promise<void> {
    this.isListRequested = true;
    await commands.executeCommand("editor.action.triggerSuggest");
  }

  readonly middleware: Middleware = {
    provideCompletionItem: async (document, position, context, token, next) => {
      const text = `${document.version} ${document.uri}`;
      if (this.isListRequested) {
        this.isListRequested = false;
        this.requestedIn = text;
      }
      const isWanted =
        text === this.requestedIn ||
        context.triggerKind === CompletionTriggerKind.TriggerForIncompleteCompletions ||
        (setting("style") === "list" && !isInIndentation(document, position));
      if (!isWanted) {
        return undefined;
      }
      return this.staleAccepts.watch(document, position, next(document, position, context, token));
    },

    provideInlineCompletionItems: (document, position, context, token, next) =>
      setting("style") === "ghost" && !isInIndentation(document, position)
        ? next(document, position, context, token)
        : undefined,
  };
}
