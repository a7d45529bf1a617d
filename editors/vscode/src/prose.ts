// The little that the extension knows about text. All prediction is in the server.

import type { Position, TextDocument } from "vscode";
import manifest from "../package.json";

/** The languages that activate the extension are the ones it serves. */
export const PROSE_LANGUAGES = manifest.activationEvents.map((event) =>
  event.replace("onLanguage:", ""),
);

const INDENTATION = /^[\s>]*(([-*+]|\d+[.)]|\\item)\s*(\[[ xX]\]\s*)?)?$/;
const WORD = /[\p{L}\p{M}]+(['’][\p{L}\p{M}]+)*/u;

/** After indentation or the marker of an empty list item, Tab has to indent. */
export function isInIndentation(document: TextDocument, position: Position): boolean {
  return INDENTATION.test(document.lineAt(position).text.slice(0, position.character));
}

export function wordAt(document: TextDocument, position: Position): string | undefined {
  const range = document.getWordRangeAtPosition(position, WORD);
  return range && document.getText(range);
}
