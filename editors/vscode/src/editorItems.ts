// Shares a list that the writer asked for with what VS Code would have put in it.

import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  commands,
  type Position,
  type TextDocument,
} from "vscode";

export class EditorItems {
  /** The fetches whose request has yet to reach our provider. */
  private readonly awaited = new Set<symbol>();

  /** A fetch asks every provider once, and ours has to stay out of that. */
  claimsRequest(): boolean {
    const [oldest] = this.awaited;
    return oldest !== undefined && this.awaited.delete(oldest);
  }

  /** The editor's items, in its order. */
  async fetch(document: TextDocument, position: Position): Promise<CompletionItem[]> {
    const fetch = Symbol();
    this.awaited.add(fetch);
    try {
      const command = "vscode.executeCompletionItemProvider";
      return (await commands.executeCommand<CompletionList>(command, document.uri, position)).items;
    } finally {
      this.awaited.delete(fetch);
    }
  }
}

/** VS Code leaves out its word completion once another provider answers, so we pass it on. */
export function otherWords(ours: CompletionItem[], editors: CompletionItem[]): CompletionItem[] {
  const listed = new Set(ours.map(labelOf));
  return editors.filter((item) => isWord(item) && !listed.has(labelOf(item)));
}

/** Ranks our items right behind the editor's best match, so that Enter takes what it always did. */
export function yieldFirstRow(ours: CompletionItem[], editors: CompletionItem[], typed: string) {
  const best =
    editors.find((item) => filterTextOf(item).startsWith(typed)) ??
    editors.find((item) => filterTextOf(item).toLowerCase().startsWith(typed.toLowerCase()));
  if (!typed || !best) {
    return;
  }
  const bestSortText = best.sortText ?? labelOf(best);
  for (const item of ours) {
    const isBest = isWord(best) && labelOf(item) === labelOf(best);
    // VS Code sorts by how well the filter text matches, and only then by the sort text.
    item.filterText = filterTextOf(best);
    item.sortText = isBest ? bestSortText : `${bestSortText} ${item.sortText}`;
  }
}

function isWord(item: CompletionItem): boolean {
  return item.kind === CompletionItemKind.Text;
}

function labelOf({ label }: CompletionItem): string {
  return typeof label === "string" ? label : label.label;
}

function filterTextOf(item: CompletionItem): string {
  return item.filterText ?? labelOf(item);
}
