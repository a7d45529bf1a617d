// Repairs the text when Tab outruns the list.
//
// While VS Code waits for the answer to a key it keeps the old list open, and Tab then writes that
// list's word over the letters typed since. An extension cannot prevent this, but it can notice:
// we put the letters back, and complete them as the new list would have.

import {
  type CompletionItem,
  type CompletionList,
  type Position,
  type ProviderResult,
  Range,
  type TextDocument,
  type TextDocumentChangeEvent,
  type TextEdit,
  WorkspaceEdit,
  workspace,
} from "vscode";

export const ACCEPTED_COMMAND = "wordahead.accepted";

/** An item of a list, as it was meant: `word` in place of `typed`, which begins at `start`. */
export interface Offer {
  start: Position;
  typed: string;
  word: string;
}

/** The edit that the first word of a list at that position would make. */
type Predict = (document: TextDocument, position: Position) => Promise<TextEdit | undefined>;

/** The line on which a list was last asked for, and what recent edits there have overwritten. */
interface WatchedLine {
  document: TextDocument;
  number: number;
  text: string;
  edits: { start: Position; before: string; after: string }[];
}

const EDITS_KEPT = 16;
const EDIT_ATTEMPTS = 20;

export class StaleAccepts {
  private line: WatchedLine | undefined;

  /** Makes each item of an answer report back when it is accepted. */
  async watch(
    document: TextDocument,
    position: Position,
    answer: ProviderResult<CompletionItem[] | CompletionList>,
  ): Promise<CompletionItem[] | CompletionList | null | undefined> {
    const { text } = document.lineAt(position);
    if (this.line?.document !== document || this.line.number !== position.line) {
      this.line = { document, number: position.line, text, edits: [] };
    }
    const list = await answer;
    for (const item of Array.isArray(list) ? list : (list?.items ?? [])) {
      if (item.range instanceof Range && typeof item.insertText === "string") {
        const { start } = item.range;
        const typed = text.slice(start.character, position.character);
        const offer: Offer = { start, typed, word: item.insertText };
        item.command = { title: "", command: ACCEPTED_COMMAND, arguments: [offer] };
      }
    }
    return list;
  }

  noteChange({ document, contentChanges }: TextDocumentChangeEvent): void {
    const line = this.line;
    if (line?.document !== document || line.number >= document.lineCount) {
      return;
    }
    // With several cursors, an accept is several changes, and we leave it alone.
    const [change, ...others] = contentChanges;
    if (change?.range.start.line === line.number && others.length === 0) {
      const { start, end } = change.range;
      const before = line.text.slice(start.character, end.character);
      line.edits = [...line.edits.slice(1 - EDITS_KEPT), { start, before, after: change.text }];
    }
    line.text = document.lineAt(line.number).text;
  }

  async repair({ start, typed, word }: Offer, predict: Predict): Promise<void> {
    const line = this.line;
    const accept = line?.edits.findLast((edit) => edit.start.isEqual(start) && edit.after === word);
    if (!line || !accept || accept.before === typed) {
      return;
    }
    const letters = accept.before;
    if (await replace(line.document, start, word, letters)) {
      const best = await predict(line.document, start.translate(0, letters.length));
      if (best) {
        await replace(
          line.document,
          best.range.start,
          line.document.getText(best.range),
          best.newText,
        );
      }
    }
  }
}

/** A workspace edit also reaches the Source Control box. One that a key overtakes is refused. */
async function replace(document: TextDocument, start: Position, old: string, text: string) {
  const range = new Range(start, start.translate(0, old.length));
  for (let attempt = 0; attempt < EDIT_ATTEMPTS && document.getText(range) === old; attempt++) {
    const edit = new WorkspaceEdit();
    edit.replace(document.uri, range, text);
    if (await workspace.applyEdit(edit)) {
      return true;
    }
  }
  return false;
}
