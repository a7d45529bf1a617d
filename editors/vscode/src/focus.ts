// Where the writer is, and the word that is suggested there.
//
// VS Code reports the cursor of text editors but not of the Source Control box, so requests for
// suggestions count as reports too.

import type { Position, TextDocument } from "vscode";

export interface Place {
  document: TextDocument;
  position: Position;
}

export class Focus {
  place: Place | undefined;
  private version = 0;
  private word: string | undefined;

  constructor(private readonly onOtherDocument: () => void) {}

  get suggestedWord(): string | undefined {
    return this.place?.document.version === this.version ? this.word : undefined;
  }

  set suggestedWord(word: string | undefined) {
    this.word = word;
  }

  isAt(position: Position): boolean {
    return this.place?.position.isEqual(position) ?? false;
  }

  moveTo(document: TextDocument, position: Position): void {
    const isSameDocument = this.place?.document === document;
    if (isSameDocument && this.isAt(position) && this.version === document.version) {
      return;
    }
    this.place = { document, position };
    this.version = document.version;
    this.word = undefined;
    if (!isSameDocument) {
      this.onOtherDocument();
    }
  }
}
