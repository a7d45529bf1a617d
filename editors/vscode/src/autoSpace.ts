// `wordahead.autoSpace`: a space after a taken word, which the next key may take back.

import type { Position, TextDocument, TextDocumentChangeEvent } from "vscode";
import { setting } from "./settings";
import { apply, type Suggestion, typedRange } from "./suggestion";

/** White space, and punctuation that belongs directly after a word. */
const ENDS_A_WORD = /^[\s.,;:!?…)\]}”’'-]/;
const WORD_AND_SPACE = /^.*\S $/;

export class AutoSpace {
  /** The last suggestion that was given a space. */
  private offered: Suggestion | undefined;
  /** The space that came with a taken word, until the next edit. */
  private space: Position | undefined;

  /** `onWordStart` runs when the cursor is left where a word begins, though no key put it there. */
  constructor(private readonly onWordStart: () => void) {}

  addTo(suggestion: Suggestion): Suggestion {
    const { document, text } = suggestion;
    if (!setting("autoSpace") || isSpaceUnwanted(document, typedRange(suggestion).end)) {
      return suggestion;
    }
    this.offered = suggestion;
    return { ...suggestion, text: `${text} ` };
  }

  /** A taken word is known by its edit: an item's own command can arrive after the next key. */
  async noteChange({ document, contentChanges, reason }: TextDocumentChangeEvent): Promise<void> {
    const [change, ...others] = contentChanges;
    if (document !== this.offered?.document || !change) {
      return;
    }
    const space = this.space;
    this.space = undefined;
    if (!setting("autoSpace") || others.length > 0 || reason !== undefined) {
      return;
    }
    const { range, text } = change;
    if (space?.translate(0, 1).isEqual(range.start) && isSpaceUnwanted(document, space, text)) {
      const isRemoved = await apply({ document, start: space, typed: " ", text: "" });
      if (isRemoved && text === " ") {
        this.onWordStart();
      }
    } else if (range.start.line === this.offered.start.line && WORD_AND_SPACE.test(text)) {
      this.space = range.start.translate(0, text.length - 1);
      this.onWordStart();
    }
  }
}

function isSpaceUnwanted(document: TextDocument, wordEnd: Position, typed?: string): boolean {
  const line = document.lineAt(wordEnd).text;
  const following = typed ?? line.slice(wordEnd.character);
  const isInQuotation = line.slice(0, wordEnd.character).split('"').length % 2 === 0;
  return ENDS_A_WORD.test(following) || (isInQuotation && following.startsWith('"'));
}
