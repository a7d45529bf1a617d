// Ghost text.

import {
  commands,
  type InlineCompletionContext,
  InlineCompletionItem,
  type InlineCompletionItemProvider,
  type Position,
  Range,
  type TextDocument,
  window,
} from "vscode";
import type { AutoSpace } from "./autoSpace";
import type { Focus } from "./focus";
import type { Server } from "./server";
import { styleIn } from "./settings";
import type { Silence } from "./silence";
import { apply, type Suggestion, typedRange } from "./suggestion";

export class Ghost implements InlineCompletionItemProvider {
  private shown: Suggestion | undefined;
  /** A phrase that is being taken word by word stays, whatever the server would say now. */
  private partlyTaken: Suggestion | undefined;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
    private readonly silence: Silence,
    private readonly autoSpace: AutoSpace,
  ) {}

  async provideInlineCompletionItems(
    document: TextDocument,
    position: Position,
    { selectedCompletionInfo: selectedRow }: InlineCompletionContext,
  ): Promise<InlineCompletionItem[]> {
    this.focus.moveTo(document, position);
    if (selectedRow) {
      // A list is open and has Tab. This is the only way to learn which row is selected.
      this.focus.suggestedWord = selectedRow.text.trim();
      return this.show(undefined);
    }
    const editor = window.activeTextEditor;
    const hasSeveralCursors = editor?.document === document && editor.selections.length > 1;
    if (hasSeveralCursors || styleIn(document) !== "ghost") {
      return this.show(undefined);
    }
    const { version } = document;
    this.partlyTaken &&= restAt(this.partlyTaken, document, position);
    const suggestion = this.partlyTaken ?? (await this.server.ghost(document, position));
    if (document.version !== version) {
      return [];
    }
    return this.show(this.silence.holdsAt({ document, position }) ? undefined : suggestion);
  }

  /** VS Code's own command stops at each space and apostrophe. */
  async takeWord(): Promise<void> {
    const place = this.focus.place;
    const phrase = this.shown && place && restAt(this.shown, place.document, place.position);
    if (phrase) {
      const word = this.autoSpace.addTo({ ...phrase, text: throughNextWord(phrase) });
      this.partlyTaken = phrase;
      if (await apply(word)) {
        await this.refresh();
      }
    }
  }

  async refresh(): Promise<void> {
    await commands.executeCommand("editor.action.inlineSuggest.trigger", { explicit: false });
  }

  forget(): void {
    this.partlyTaken = undefined;
    this.show(undefined);
  }

  private show(suggestion: Suggestion | undefined): InlineCompletionItem[] {
    if (Boolean(suggestion) !== Boolean(this.shown)) {
      void commands.executeCommand("setContext", "wordahead.ghost", Boolean(suggestion));
    }
    this.shown = suggestion;
    if (!suggestion) {
      return [];
    }
    this.focus.suggestedWord = throughNextWord(suggestion).split(" ").at(-1);
    const offer = this.autoSpace.addTo(suggestion);
    return [new InlineCompletionItem(offer.text, typedRange(offer))];
  }
}

/** The same suggestion with more of it typed, unless the writer has left it or finished it. */
function restAt(suggestion: Suggestion, document: TextDocument, cursor: Position) {
  const { start, text } = suggestion;
  if (suggestion.document !== document || cursor.isBefore(start)) {
    return undefined;
  }
  const typed = document.getText(new Range(start, cursor));
  return text.startsWith(typed) && text !== typed ? { ...suggestion, typed } : undefined;
}

/** The text up to the end of the first word that is not yet typed in full. */
function throughNextWord({ typed, text }: Suggestion): string {
  const end = text.indexOf(" ", typed.length + 1);
  return end < 0 ? text : text.slice(0, end);
}
