// The life of the server's process.

import {
  type ExtensionContext,
  type Position,
  type TextDocument,
  type TextEdit,
  window,
} from "vscode";
import {
  CompletionRequest,
  ExecuteCommandRequest,
  LanguageClient,
  type Middleware,
  State,
} from "vscode-languageclient/node";
import { Installation } from "./installation";
import { locateServer, offerToInstall } from "./locate";
import { launchOptions } from "./programs";
import { PROSE_LANGUAGES } from "./prose";
import { allSettings, setting } from "./settings";
import type { ServerState } from "./status";

const STATES: Record<State, ServerState> = {
  [State.Starting]: "starting",
  [State.Running]: "running",
  [State.StartFailed]: "stopped",
  [State.Stopped]: "stopped",
};

export class Server {
  private readonly log = window.createOutputChannel("Wordahead", { log: true });
  private readonly installation: Installation;
  private client: LanguageClient | undefined;
  /** Starts and stops run one after another. */
  private lastChange = Promise.resolve();

  constructor(
    private readonly context: ExtensionContext,
    private readonly middleware: Middleware,
    private readonly onState: (state: ServerState) => void,
  ) {
    this.installation = new Installation(context, this.log);
    context.subscriptions.push(this.log);
  }

  /** The client, if the server is ready for requests. */
  private get running(): LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Stops any server, then starts one unless Wordahead is turned off. Never rejects. */
  restart(): Promise<void> {
    this.lastChange = this.lastChange.then(async () => {
      await this.stop();
      try {
        await this.start();
      } catch (error) {
        this.onState("stopped");
        void window.showErrorMessage(`Wordahead could not start. ${(error as Error).message}`);
      }
    });
    return this.lastChange;
  }

  async stop(): Promise<void> {
    const client = this.running;
    this.client = undefined;
    await client?.dispose().catch((error) => this.log.error(error));
  }

  async execute(command: string, word: string): Promise<void> {
    if (!this.running) {
      throw new Error("Wordahead is not running.");
    }
    await this.running.sendRequest(ExecuteCommandRequest.type, { command, arguments: [word] });
  }

  /** The word that a list at this position would start with. */
  async bestWord(document: TextDocument, position: Position): Promise<TextEdit | undefined> {
    const client = this.running;
    const params = client?.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const list = params && (await client?.sendRequest(CompletionRequest.type, params));
    const edit = list && "items" in list ? list.items[0]?.textEdit : undefined;
    return edit && "range" in edit ? client?.protocol2CodeConverter.asTextEdit(edit) : undefined;
  }

  private async install(): Promise<void> {
    if (!this.installation.isUnderWay && (await offerToInstall(this.installation, this.log))) {
      await this.restart();
    }
  }

  private async start(): Promise<void> {
    if (!setting("enabled")) {
      return this.onState("off");
    }
    const command = await locateServer(this.installation);
    if (!command) {
      this.onState("not installed");
      void this.install();
      return;
    }
    const options = await launchOptions(this.context.globalStorageUri.fsPath);
    const client = new LanguageClient(
      "wordahead",
      "Wordahead",
      { command, args: ["serve"], options },
      {
        // With no scheme, untitled buffers and the Source Control box match too.
        documentSelector: PROSE_LANGUAGES.map((language) => ({ language })),
        initializationOptions: allSettings,
        middleware: this.middleware,
        outputChannel: this.log,
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (client === this.client) {
        this.onState(STATES[newState]);
      }
    });
    this.client = client;
    await client.start();
  }
}
