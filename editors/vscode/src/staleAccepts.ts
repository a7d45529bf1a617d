// Repairs the text when Tab outruns the list.
//
// While VS Code waits for the answer to a key it keeps the old list open, and Tab then writes that
// list's word over the letters typed since. An extension cannot prevent this, but it can notice:
// we put the letters back, and complete them as the new list would have.

import type { Position, TextDocument, TextDocumentChangeEvent } from "vscode";
import { apply, type Suggestion } from "./suggestion";

/** The first word of a list at that position. */
type Predict = (position: Position) => Promise<Suggestion | undefined>;

/** The line on which a list was last asked for, and what recent edits there have overwritten. */
interface WatchedLine {
  document: TextDocument;
  number: number;
  text: string;
  edits: { start: Position; before: string; after: string }[];
}

const EDITS_KEPT = 16;

export class StaleAccepts {
  private line: WatchedLine | undefined;

  watch(document: TextDocument, position: Position): void {
    if (this.line?.document !== document || this.line.number !== position.line) {
      const { text } = document.lineAt(position);
      this.line = { document, number: position.line, text, edits: [] };
    }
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

  async repair(taken: Suggestion, predict: Predict): Promise<void> {
    const { start, typed, text } = taken;
    const accept = this.line?.edits.findLast(
      (edit) => edit.start.isEqual(start) && edit.after === text,
    );
    if (!accept || accept.before === typed) {
      return;
    }
    const letters = accept.before;
    if (await apply({ ...taken, typed: text, text: letters })) {
      const best = await predict(start.translate(0, letters.length));
      if (best) {
        await apply(best);
      }
    }
  }
}
