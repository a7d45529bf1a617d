// Tells VS Code where to ask for suggestions. Nothing is registered while the server is down.

import { commands, Disposable, languages } from "vscode";
import { Comments } from "./comments";
import type { Ghost } from "./ghost";
import type { List } from "./list";
import { PROSE_LANGUAGES, servesComments } from "./prose";
import type { Server } from "./server";
import { styleIn } from "./settings";

export function registerProviders(list: List, ghost: Ghost, server: Server): Disposable {
  function register(languageIds: string[]): Disposable {
    return Disposable.from(
      languages.registerInlineCompletionItemProvider(languageIds, ghost),
      ...languageIds.map((languageId) => {
        // Even an unanswered trigger character holds up the editor's own suggestions.
        const characters = styleIn({ languageId }) === "list" ? server.triggerCharacters : [];
        return languages.registerCompletionItemProvider(languageId, list, ...characters);
      }),
    );
  }

  let inComment: Disposable | undefined;

  function followComment(language: string | undefined, isByEdit: boolean): void {
    inComment?.dispose();
    inComment = language ? register([language]) : undefined;
    bindKeysIn(language ? [...PROSE_LANGUAGES, language] : PROSE_LANGUAGES);
    list.forget();
    ghost.forget();
    if (language && isByEdit) {
      void ghost.refresh(); // VS Code has asked about that edit, before we were there.
    }
  }

  bindKeysIn(PROSE_LANGUAGES);
  return Disposable.from(
    register(PROSE_LANGUAGES),
    ...(servesComments() ? [new Comments(server, followComment)] : []),
    { dispose: () => inComment?.dispose() },
  );
}

function bindKeysIn(languageIds: string[]): void {
  void commands.executeCommand("setContext", "wordahead.proseLanguages", languageIds);
}
