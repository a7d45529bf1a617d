// The server as the rest of the extension sees it: starting, stopping and asking it.

import {
  Disposable,
  type ExtensionContext,
  type Position,
  type TextDocument,
  window,
} from "vscode";
import {
  CompletionRequest,
  type DocumentSelector,
  ExecuteCommandRequest,
  InlineCompletionRequest,
  type LanguageClient,
  type Range,
  type TextEdit,
} from "vscode-languageclient/node";
import { attach } from "./attaching";
import { Connection } from "./connection";
import { askForPath, locateServer } from "./locate";
import { launchOptions } from "./programs";
import { setting } from "./settings";
import type { ServerState } from "./status";
import type { Suggestion } from "./suggestion";

/** A server that ends twice within this time is not started a third time. */
const CRASH_MILLISECONDS = 60_000;

export interface Row extends Suggestion {
  filterText: string;
  sortText: string;
}

/** The one shape in which the server answers; see docs/protocol.md. */
interface ListAnswer {
  items: { textEdit: TextEdit; filterText: string; sortText: string }[];
}

interface GhostAnswer {
  items: { insertText: string; range: Range }[];
}

export class Server {
  private readonly log = window.createOutputChannel("Wordahead", { log: true });
  private connection: Connection | undefined;
  /** Counts restarts, so that one that a later one has overtaken can tell. */
  private run = 0;
  private lastCrash = 0;

  constructor(
    private readonly context: ExtensionContext,
    private readonly onState: (state: ServerState) => void,
  ) {
    context.subscriptions.push(this.log);
  }

  get triggerCharacters(): string[] {
    return this.client?.initializeResult?.capabilities.completionProvider?.triggerCharacters ?? [];
  }

  /** Stops any server, then starts one unless Wordahead is turned off. Never rejects. */
  async restart(): Promise<void> {
    const run = ++this.run;
    const isCurrent = () => run === this.run;
    this.onState(setting("enabled") ? "starting" : "off");
    await this.stop();
    try {
      if (setting("enabled")) {
        await this.start(isCurrent);
      }
    } catch (error) {
      if (isCurrent()) {
        void this.fail(`Wordahead could not start. ${(error as Error).message}`);
      }
    }
  }

  async stop(): Promise<void> {
    const connection = this.connection;
    this.connection = undefined;
    await connection?.close();
  }

  async list(document: TextDocument, position: Position, explicit: boolean): Promise<Row[]> {
    const line = document.lineAt(position).text;
    const answer = await this.ask<ListAnswer>(CompletionRequest.method, document, position, {
      triggerKind: 1,
      explicit,
    });
    return (answer?.items ?? []).map(({ textEdit, filterText, sortText }) => ({
      ...asSuggestion(document, line, position, textEdit),
      filterText,
      sortText,
    }));
  }

  async ghost(document: TextDocument, position: Position): Promise<Suggestion | undefined> {
    const line = document.lineAt(position).text;
    const answer = await this.ask<GhostAnswer>(InlineCompletionRequest.method, document, position, {
      triggerKind: 2,
      explicit: false,
    });
    const [item] = answer?.items ?? [];
    return (
      item &&
      asSuggestion(document, line, position, { range: item.range, newText: item.insertText })
    );
  }

  async inProse(document: TextDocument, position: Position): Promise<boolean> {
    return (await this.ask<boolean>("wordahead/inProse", document, position, {})) ?? false;
  }

  /** Has it serve these documents as well as prose. */
  attach(documents: DocumentSelector): Disposable {
    return this.client ? attach(this.client, documents) : Disposable.from();
  }

  async execute(command: string, word: string): Promise<void> {
    if (!this.client) {
      throw new Error("the server is not running");
    }
    await this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [word] });
  }

  /** The client, if the server is ready for requests. */
  private get client(): LanguageClient | undefined {
    return this.connection?.client.isRunning() ? this.connection.client : undefined;
  }

  /** A request that fails has no answer: the writer is typing, and the log can tell why. */
  private async ask<Answer>(method: string, document: TextDocument, at: Position, context: object) {
    const params = this.client?.code2ProtocolConverter.asTextDocumentPositionParams(document, at);
    return this.client?.sendRequest<Answer>(method, { ...params, context }).catch((error) => {
      this.log.warn(`${method}: ${error.message}`);
      return undefined;
    });
  }

  private async start(isCurrent: () => boolean): Promise<void> {
    const command = await locateServer(this.context);
    const options = await launchOptions(this.context.globalStorageUri.fsPath);
    if (!isCurrent()) {
      return;
    }
    const connection = new Connection(command, options, this.log);
    this.connection = connection;
    await connection.open();
    if (isCurrent()) {
      this.onState("running");
      void this.recoverWhenEnded(connection);
    }
  }

  private async recoverWhenEnded(connection: Connection): Promise<void> {
    await connection.fault;
    if (connection !== this.connection) {
      return;
    }
    const isRepeated = Date.now() - this.lastCrash < CRASH_MILLISECONDS;
    this.lastCrash = Date.now();
    await (isRepeated ? this.fail("Wordahead's server keeps stopping.") : this.restart());
  }

  private async fail(message: string): Promise<void> {
    this.onState("stopped");
    const choice = await window.showErrorMessage(message, "Set Path", "Show Log");
    if (choice === "Set Path") {
      await askForPath();
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }
}

/** `line` is the text that was asked about, since the document may have moved on. */
function asSuggestion(document: TextDocument, line: string, cursor: Position, edit: TextEdit) {
  const start = cursor.with({ character: edit.range.start.character });
  const typed = line.slice(start.character, cursor.character);
  return { document, start, typed, text: edit.newText };
}
