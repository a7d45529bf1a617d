// One run of the server: its process, and the language client that talks to it.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { LogOutputChannel } from "vscode";
import {
  CloseAction,
  CompletionRequest,
  type DynamicFeature,
  ErrorAction,
  InlineCompletionRequest,
  LanguageClient,
  type StaticFeature,
} from "vscode-languageclient/node";
import type { LaunchOptions } from "./programs";
import { PROSE_LANGUAGES } from "./prose";
import { allSettings } from "./settings";

const START_SECONDS = 30;
const NOT_OURS = "is not Wordahead's server";

/** We register these providers ourselves, to choose their trigger characters and their context. */
const OWN_FEATURES: string[] = [CompletionRequest.method, InlineCompletionRequest.method];

class Client extends LanguageClient {
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if (
      !("registrationType" in feature && OWN_FEATURES.includes(feature.registrationType.method))
    ) {
      super.registerFeature(feature);
    }
  }

  /** To the log only: the library would show its stack traces to the writer. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Connection {
  readonly client: LanguageClient;
  /** What went wrong, as the end of a sentence about the program. Settles when it ends, at last. */
  readonly fault: Promise<string>;
  private reportFault!: (fault: string) => void;
  private process: ChildProcessWithoutNullStreams | undefined;

  constructor(
    private readonly command: string,
    private readonly options: LaunchOptions,
    log: LogOutputChannel,
  ) {
    this.fault = new Promise((resolve) => {
      this.reportFault = resolve;
    });
    this.client = new Client("wordahead", "Wordahead", async () => this.launch(), {
      // With no scheme, untitled buffers and the Source Control box match too.
      documentSelector: PROSE_LANGUAGES.map((language) => ({ language })),
      initializationOptions: allSettings,
      outputChannel: log,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, handled: true }),
      },
    });
  }

  /** Rejects with a sentence for the writer. */
  async open(): Promise<void> {
    const timeout = `did not answer within ${START_SECONDS} seconds`;
    const timer = setTimeout(this.reportFault, START_SECONDS * 1000, timeout);
    const started = this.client.start().then(
      () => (this.client.initializeResult?.serverInfo?.name === "wordahead" ? undefined : NOT_OURS),
      () => this.fault,
    );
    const fault = await Promise.race([started, this.fault]);
    clearTimeout(timer);
    if (fault) {
      await this.close();
      throw new Error(`${this.command} ${fault}.`);
    }
  }

  /** The server has nothing to save, so one that hangs is safe to kill. */
  async close(): Promise<void> {
    if (this.client.isRunning()) {
      await this.client.dispose().catch(() => {}); // The client has logged why.
    }
    this.process?.kill("SIGKILL");
  }

  private launch(): ChildProcessWithoutNullStreams {
    const process = spawn(this.command, ["serve"], { ...this.options, windowsHide: true });
    process.on("error", (error: NodeJS.ErrnoException) => {
      this.reportFault(`cannot be run (${error.code})`);
    });
    process.on("close", (code, signal) => {
      this.reportFault(`ended (${signal ?? `exit code ${code}`}) without serving`);
    });
    process.stdout.once("data", (data: Buffer) => {
      if (!data.toString().startsWith("Content-")) {
        this.reportFault(NOT_OURS);
      }
    });
    this.process = process;
    return process;
  }
}
