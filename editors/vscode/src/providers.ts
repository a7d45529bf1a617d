// Tells VS Code where to ask for suggestions. Nothing is registered while the server is down.

import { Disposable, languages } from "vscode";
import type { Ghost } from "./ghost";
import type { List } from "./list";
import { PROSE_LANGUAGES } from "./prose";
import { styleIn } from "./settings";

export function registerProviders(list: List, ghost: Ghost, triggers: string[]): Disposable {
  return Disposable.from(
    languages.registerInlineCompletionItemProvider(PROSE_LANGUAGES, ghost),
    ...PROSE_LANGUAGES.map((languageId) => {
      // Even an unanswered trigger character holds up the editor's own suggestions.
      const characters = styleIn({ languageId }) === "list" ? triggers : [];
      return languages.registerCompletionItemProvider(languageId, list, ...characters);
    }),
  );
}
