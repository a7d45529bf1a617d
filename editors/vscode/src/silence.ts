// Where nothing may appear by itself: in a document, for the rest of a word, or until a key.

import type { TextDocument } from "vscode";
import type { Place } from "./focus";

export class Silence {
  private readonly turnedOff = new WeakSet<TextDocument>();
  private readonly silentVersions = new WeakMap<TextDocument, number>();
  private dismissedWord: string | undefined;

  toggle(document: TextDocument): void {
    if (!this.turnedOff.delete(document)) {
      this.turnedOff.add(document);
    }
  }

  isOffIn(document: TextDocument): boolean {
    return this.turnedOff.has(document);
  }

  untilNextEdit(document: TextDocument): void {
    this.silentVersions.set(document, document.version);
  }

  untilNextWord(place: Place): void {
    this.dismissedWord = wordStart(place);
  }

  /** A dismissal ends once the writer is in another word. */
  holdsAt(place: Place): boolean {
    if (this.dismissedWord !== wordStart(place)) {
      this.dismissedWord = undefined;
    }
    const { document } = place;
    return (
      this.dismissedWord !== undefined ||
      this.silentVersions.get(document) === document.version ||
      this.isOffIn(document)
    );
  }
}

function wordStart({ document, position }: Place): string {
  const space = document.lineAt(position).text.slice(0, position.character).lastIndexOf(" ");
  return `${document.uri}:${position.line}:${space + 1}`;
}
