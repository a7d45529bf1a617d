// Which documents the extension serves.

import { type TextDocument, workspace } from "vscode";
import manifest from "../package.json";

export const PROSE_LANGUAGES = [
  "asciidoc",
  "git-commit",
  "latex",
  "markdown",
  "mdx",
  "org",
  "plaintext",
  "quarto",
  "restructuredtext",
  "scminput",
  "tex",
  "typst",
];

/** The other languages that activate the extension. It serves their comments, if asked to. */
export const SOURCE_LANGUAGES = manifest.activationEvents
  .map((event) => event.replace("onLanguage:", ""))
  .filter((language) => !PROSE_LANGUAGES.includes(language));

/** The language of the Source Control box. */
export const COMMIT_BOX = "scminput";

export function servesComments(): boolean {
  return workspace.getConfiguration("wordahead").get("comments") === true;
}

export function isServed({ languageId }: TextDocument): boolean {
  return (
    PROSE_LANGUAGES.includes(languageId) ||
    (SOURCE_LANGUAGES.includes(languageId) && servesComments())
  );
}
