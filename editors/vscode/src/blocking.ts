// The commands for the block list.

import { window } from "vscode";
import type { Focus } from "./focus";
import type { Server } from "./server";

const WORD = /[\p{L}\p{M}]+([-‐‑'’][\p{L}\p{M}]+)*/u;
const MESSAGE_MILLISECONDS = 5000;

export class Blocking {
  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {}

  async blockSuggestion(): Promise<void> {
    await this.change("block", this.focus.suggestedWord);
  }

  async askToBlock(): Promise<void> {
    const value = this.focus.suggestedWord ?? this.wordAtCursor();
    await this.change("block", await window.showInputBox({ title: "Word to block", value }));
  }

  async askToUnblock(): Promise<void> {
    const value = this.wordAtCursor();
    await this.change("unblock", await window.showInputBox({ title: "Word to unblock", value }));
  }

  private wordAtCursor(): string | undefined {
    const place = this.focus.place;
    const range = place?.document.getWordRangeAtPosition(place.position, WORD);
    return range && place?.document.getText(range);
  }

  private async change(verb: "block" | "unblock", word: string | undefined): Promise<void> {
    if (!word) {
      return;
    }
    try {
      await this.server.execute(`wordahead.${verb}`, word);
      window.setStatusBarMessage(`Wordahead ${verb}ed "${word}"`, MESSAGE_MILLISECONDS);
    } catch (error) {
      void window.showWarningMessage(`Wordahead ${verb}ed nothing: ${(error as Error).message}`);
    }
  }
}
