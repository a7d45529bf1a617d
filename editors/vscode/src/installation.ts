// The server's private Python environment, made from the wheel that the extension carries.

import { execFile } from "node:child_process";
import { readdir, rm } from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";
import type { ExtensionContext, LogOutputChannel } from "vscode";
import { executableName, findOnPath, IS_WINDOWS, launchOptions } from "./programs";

const PYTHON_NAMES = IS_WINDOWS
  ? ["py", "python"]
  : ["python3", "python3.14", "python3.13", "python3.12", "python3.11", "python"];
const VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 11))";

const NO_PYTHON =
  "Wordahead needs Python 3.11 or later. Install it from python.org or with your package " +
  "manager, restart VS Code, and try again.";
const NO_VENV =
  "Python could not make a virtual environment. On Debian and Ubuntu, install the package " +
  "python3-venv, and try again.";
const NO_LIBRARIES =
  "pip could not install the libraries that Wordahead needs. They are downloaded once: check " +
  "your network connection and proxy, and try again.";

export class Installation {
  /** Holds one environment, named after the extension's version so that an update replaces it. */
  private readonly home: string;
  private readonly environment: string;
  isUnderWay = false;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.home = path.join(context.globalStorageUri.fsPath, "server");
    this.environment = path.join(this.home, context.extension.packageJSON.version);
  }

  /** The `wordahead` command. pip writes it last, so it exists only after a whole installation. */
  get server(): string {
    return this.program("wordahead");
  }

  /** Rejects with a message that says what to do. */
  async install(report: (step: string) => void, signal: AbortSignal): Promise<void> {
    report("looking for Python");
    const python = await this.findPython(signal);

    report("making a private environment");
    await rm(this.home, { recursive: true, force: true });
    if (!(await this.run(python, ["-m", "venv", this.environment], signal))) {
      throw new Error(NO_VENV);
    }

    report("downloading libraries");
    const pip = ["-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
    if (!(await this.run(this.program("python"), [...pip, await this.wheel()], signal))) {
      throw new Error(NO_LIBRARIES);
    }
  }

  private program(name: string): string {
    return path.join(this.environment, IS_WINDOWS ? "Scripts" : "bin", executableName(name));
  }

  private async wheel(): Promise<string> {
    const folder = this.context.asAbsolutePath("dist");
    const name = (await readdir(folder)).find((file) => file.endsWith(".whl"));
    if (!name) {
      throw new Error("This copy of the extension has lost its server. Install it again.");
    }
    return path.join(folder, name);
  }

  private async findPython(signal: AbortSignal): Promise<string> {
    for (const name of PYTHON_NAMES) {
      for (const python of await findOnPath(name)) {
        if (await this.run(python, ["-c", VERSION_CHECK], signal)) {
          return python;
        }
      }
    }
    throw new Error(NO_PYTHON);
  }

  /** Runs Python in isolated mode, and tells whether it succeeded. */
  private async run(python: string, args: string[], signal: AbortSignal): Promise<boolean> {
    const options = await launchOptions(this.context.globalStorageUri.fsPath);
    try {
      await promisify(execFile)(python, ["-I", ...args], { ...options, signal, windowsHide: true });
      return true;
    } catch (error) {
      signal.throwIfAborted();
      this.log.error(String(error));
      return false;
    }
  }
}
