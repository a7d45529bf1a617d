// A suggestion, and the edit that takes one.

import { type Position, Range, type TextDocument, WorkspaceEdit, workspace } from "vscode";

/** `text` in place of `typed`, which runs from `start` to the cursor. */
export interface Suggestion {
  document: TextDocument;
  start: Position;
  typed: string;
  text: string;
}

const EDIT_ATTEMPTS = 20;

export function typedRange({ start, typed }: Suggestion): Range {
  return new Range(start, start.translate(0, typed.length));
}

/**
 * Makes the edit if the typed text is still there, and tells whether it was. A workspace edit also
 * reaches the Source Control box. One that a key overtakes is refused, so we try again.
 */
export async function apply(suggestion: Suggestion): Promise<boolean> {
  const { document, typed, text } = suggestion;
  const range = typedRange(suggestion);
  for (let attempt = 0; attempt < EDIT_ATTEMPTS && document.getText(range) === typed; attempt++) {
    const edit = new WorkspaceEdit();
    edit.replace(document.uri, range, text);
    if (await workspace.applyEdit(edit)) {
      return true;
    }
  }
  return false;
}
