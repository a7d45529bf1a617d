// The list: on request in both styles, and by itself in the list style.
//
// It changes none of the editor's settings, since those would hold while Wordahead is off. The key
// bindings in package.json read the context `wordahead.list` instead.

import { setImmediate } from "node:timers/promises";
import {
  type CancellationToken,
  type CompletionContext,
  CompletionItem,
  CompletionItemKind,
  type CompletionItemProvider,
  CompletionList,
  CompletionTriggerKind,
  commands,
  type Position,
  type TextDocument,
  type TextDocumentChangeEvent,
} from "vscode";
import type { AutoSpace } from "./autoSpace";
import { EditorItems, otherWords, yieldFirstRow } from "./editorItems";
import type { Focus } from "./focus";
import type { Row, Server } from "./server";
import { setting, styleIn } from "./settings";
import type { Silence } from "./silence";
import { StaleAccepts } from "./staleAccepts";
import { apply, type Suggestion, typedRange } from "./suggestion";

export const ROW_TAKEN = "wordahead.rowTaken";

const TRIGGER_SUGGEST = "editor.action.triggerSuggest";
const LETTER = /^[\p{L}\p{M}]$/u;
const ROWS_WITH_KEYS = 9;

/** Whether the writer asked for a list by key. */
type Origin = "asked" | "automatic";

interface Answer {
  document: TextDocument;
  version: number;
  position: Position;
  rows: Row[];
}

export class List implements CompletionItemProvider {
  private readonly editorItems = new EditorItems();
  private readonly staleAccepts = new StaleAccepts();
  /** Set while we open a list. VS Code describes that and a typed letter alike. */
  private opening: Origin | undefined;
  /** Of the last list that was ours. VS Code does not tell when one closes. */
  private origin: Origin | undefined;
  private last: Answer | undefined;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
    private readonly silence: Silence,
    private readonly autoSpace: AutoSpace,
  ) {}

  async provideCompletionItems(
    document: TextDocument,
    position: Position,
    token: CancellationToken,
    { triggerKind }: CompletionContext,
  ): Promise<CompletionList | undefined> {
    if (triggerKind === CompletionTriggerKind.Invoke && this.editorItems.claimsRequest()) {
      return undefined;
    }
    this.focus.moveTo(document, position);
    const isFollowUp = this.isFollowUp(document, position, triggerKind);
    const origin = this.opening ?? (isFollowUp ? this.origin : undefined) ?? "automatic";
    const isWanted =
      origin === "asked" ? !this.silence.isOffIn(document) : this.opensByItself(document, position);
    if (!isWanted) {
      this.forget();
      return undefined;
    }

    if (this.opening === "automatic" && triggerKind === CompletionTriggerKind.Invoke) {
      await this.yieldIfLate(document, position);
      if (token.isCancellationRequested) {
        return undefined;
      }
    }

    const answer: Answer = { document, version: document.version, position, rows: [] };
    this.last = answer;
    this.staleAccepts.watch(document, position);
    if (this.opening) {
      this.setOrigin(origin);
    }
    answer.rows = await this.server.list(document, position, origin === "asked");
    if (token.isCancellationRequested) {
      return undefined;
    }
    const [first] = answer.rows;
    if (!first) {
      if (isFollowUp && origin === "automatic") {
        // Snippets that came along would keep it open.
        await commands.executeCommand("hideSuggestWidget");
      }
      return undefined;
    }

    this.setOrigin(origin);
    this.focus.suggestedWord = first.text;
    const items = answer.rows.map((row, index) => asItem(row, index, this.autoSpace.addTo(row)));
    if (origin === "automatic") {
      return new CompletionList(items, true);
    }
    // With ghost text showing, VS Code would select that word in place of the first row.
    this.silence.untilNextEdit(document);
    void commands.executeCommand("editor.action.inlineSuggest.hide");
    const editors = await this.editorItems.fetch(document, position);
    if (setting("style") === "ghost") {
      yieldFirstRow(items, editors, first.typed);
    }
    return new CompletionList([...items, ...otherWords(items, editors)], true);
  }

  async ask(): Promise<void> {
    // In one message, since a list that opened in between would keep ours from opening.
    const reopen = ["hideSuggestWidget", TRIGGER_SUGGEST];
    await this.open("asked", "runCommands", { commands: reopen });
  }

  /** In Markdown, VS Code opens no list for a letter, so we do if the server has words. */
  async noteChange(event: TextDocumentChangeEvent): Promise<void> {
    this.staleAccepts.noteChange(event);
    const { document, contentChanges, reason } = event;
    const [change] = contentChanges;
    if (!change?.text || reason !== undefined || document !== this.focus.place?.document) {
      return;
    }
    if (!LETTER.test(change.text)) {
      if (!this.server.triggerCharacters.includes(change.text)) {
        this.setOrigin(undefined); // What opens now is someone else's, such as a link's paths.
      }
      return;
    }
    const { version } = document;
    const position = change.range.start.translate(0, change.text.length);
    if (this.opensByItself(document, position)) {
      await setImmediate(); // The language client has yet to send this change.
      const rows = await this.server.list(document, position, false);
      const isStillThere = document.version === version && this.focus.isAt(position);
      const isOpen = this.last?.document === document && this.last.version === version;
      if (rows.length > 0 && isStillThere && !isOpen && !this.opening) {
        await this.open("automatic", TRIGGER_SUGGEST, { auto: true });
      }
    }
  }

  /** Opens what a typed space or slash would. Trigger Suggest would add every snippet to it. */
  async openAsAfterLastKey(): Promise<void> {
    await commands.executeCommand("compositionEnd");
  }

  async takeRow(number: number): Promise<void> {
    const last = this.last;
    const row = last?.rows[number - 1];
    if (row && last.version === last.document.version) {
      void commands.executeCommand("hideSuggestWidget");
      await apply(this.autoSpace.addTo(row));
    }
  }

  async noteTaken(offer: Suggestion): Promise<void> {
    await this.staleAccepts.repair(offer, async (position) => {
      const [best] = await this.server.list(offer.document, position, true);
      return best && this.autoSpace.addTo(best);
    });
  }

  forget(): void {
    this.last = undefined;
    this.setOrigin(undefined);
  }

  /** If the writer has left the word that we opened a list for, their last key decides what opens. */
  private async yieldIfLate(document: TextDocument, position: Position): Promise<void> {
    if (!LETTER.test(document.lineAt(position).text.charAt(position.character - 1))) {
      await this.openAsAfterLastKey();
    }
  }

  private opensByItself(document: TextDocument, position: Position): boolean {
    return styleIn(document) === "list" && !this.silence.holdsAt({ document, position });
  }

  /**
   * Whether our list is open already. VS Code asks as if for a new one after Backspace, and when
   * any extension adds or removes a provider.
   */
  private isFollowUp(document: TextDocument, position: Position, kind: CompletionTriggerKind) {
    const last = this.last?.document === document ? this.last : undefined;
    const isBackspace =
      last?.version === document.version - 1 && last.position.isEqual(position.translate(0, 1));
    const isRepeat =
      this.origin === "asked" &&
      last?.version === document.version &&
      last.position.isEqual(position);
    return (
      isBackspace || isRepeat || kind === CompletionTriggerKind.TriggerForIncompleteCompletions
    );
  }

  private async open(origin: Origin, command: string, options: object): Promise<void> {
    this.opening = origin;
    try {
      // The request reaches us before this command returns.
      await commands.executeCommand(command, options);
    } finally {
      if (this.opening === origin) {
        this.opening = undefined;
      }
    }
  }

  private setOrigin(origin: Origin | undefined): void {
    if (origin !== this.origin) {
      this.origin = origin;
      void commands.executeCommand("setContext", "wordahead.list", origin);
    }
  }
}

function asItem(row: Row, index: number, offer: Suggestion): CompletionItem {
  const description = setting("rowKeys") && index < ROWS_WITH_KEYS ? `${index + 1}` : undefined;
  // The icon of a keyword tells our words from the editor's.
  const item = new CompletionItem({ label: row.text, description }, CompletionItemKind.Keyword);
  item.insertText = offer.text;
  item.range = typedRange(offer);
  item.filterText = row.filterText;
  item.sortText = row.sortText;
  item.command = { title: "", command: ROW_TAKEN, arguments: [offer] };
  return item;
}
