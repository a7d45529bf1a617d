// Source code: while the cursor is in a comment its language counts as prose, and otherwise we are
// not there at all.
//
// Answering nothing would not do. A provider that is merely registered changes VS Code's word
// completion and quick suggestions, and our key bindings would take Ctrl+Space.

import { setImmediate } from "node:timers/promises";
import { type Disposable, type TextDocument, window, workspace } from "vscode";
import { SOURCE_LANGUAGES } from "./prose";
import type { Server } from "./server";

/** Not the read-only copies that a diff or a search opens. */
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];
const SOURCE_FILES = SOURCE_LANGUAGES.flatMap((language) =>
  SCHEMES.map((scheme) => ({ language, scheme })),
);

export class Comments {
  private readonly subscriptions: Disposable[];
  /** Counts checks, so that one that a later one has overtaken can tell. */
  private checks = 0;
  private language: string | undefined;
  /** Since the last check that was answered. */
  private isEdited = false;

  /** `onMove` is given the language on entering a comment, and nothing on leaving it. */
  constructor(
    private readonly server: Server,
    private readonly onMove: (language: string | undefined, isByEdit: boolean) => void,
  ) {
    this.subscriptions = [
      server.attach(SOURCE_FILES),
      window.onDidChangeActiveTextEditor(() => this.check()),
      window.onDidChangeTextEditorSelection(() => this.check()),
      workspace.onDidChangeTextDocument(({ document }) => this.noteChange(document)),
    ];
    void this.check();
  }

  dispose(): void {
    this.checks++;
    for (const subscription of this.subscriptions) {
      subscription.dispose();
    }
  }

  private async noteChange(document: TextDocument): Promise<void> {
    if (document === window.activeTextEditor?.document) {
      this.isEdited = true;
      await this.check();
    }
  }

  private async check(): Promise<void> {
    const check = ++this.checks;
    await setImmediate(); // The language client has yet to send the last change.
    const language = check === this.checks ? await this.languageOfComment() : undefined;
    if (check !== this.checks) {
      return;
    }
    if (language !== this.language) {
      this.language = language;
      this.onMove(language, this.isEdited);
    }
    this.isEdited = false;
  }

  private async languageOfComment(): Promise<string | undefined> {
    const editor = window.activeTextEditor;
    if (!editor || !SOURCE_LANGUAGES.includes(editor.document.languageId)) {
      return undefined;
    }
    const { document, selection } = editor;
    const isInComment = await this.server.inProse(document, selection.active);
    return isInComment ? document.languageId : undefined;
  }
}
