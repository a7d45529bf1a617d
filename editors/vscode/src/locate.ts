// Which `wordahead` command to run, and the offer to install one.

import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import * as path from "node:path";
import { commands, type LogOutputChannel, ProgressLocation, window } from "vscode";
import type { Installation } from "./installation";
import { findOnPath, isExecutable } from "./programs";
import { changeSetting, setting } from "./settings";

/** The setting, else the PATH, else our own installation. A wrong setting is an error. */
export async function locateServer(installation: Installation): Promise<string | undefined> {
  const chosen = setting("serverPath");
  if (chosen) {
    const fault = await faultOfPath(chosen);
    if (fault) {
      throw new Error(`wordahead.serverPath: ${fault}`);
    }
    return expandHome(chosen);
  }
  const [onPath] = await findOnPath("wordahead");
  return onPath ?? ((await isExecutable(installation.server)) ? installation.server : undefined);
}

/** A remote window has the setting on another tab than the one that Open Settings shows. */
export async function askForPath(): Promise<void> {
  const chosen = await window.showInputBox({
    title: "The full path of the wordahead command",
    prompt: "Leave it empty to look on the PATH.",
    value: setting("serverPath"),
    ignoreFocusOut: true,
    validateInput: (value) => (value ? faultOfPath(value) : undefined),
  });
  if (chosen === setting("serverPath")) {
    await commands.executeCommand("wordahead.restart");
  } else if (chosen !== undefined) {
    await changeSetting("serverPath", chosen);
  }
}

function expandHome(file: string): string {
  return file.replace(/^~(?=[/\\])/, homedir);
}

async function faultOfPath(chosen: string): Promise<string | undefined> {
  const file = expandHome(chosen);
  if (!path.isAbsolute(file)) {
    return `${chosen} is not a full path.`;
  }
  const found = await stat(file).catch(() => undefined);
  if (!found) {
    return `${chosen} does not exist.`;
  }
  if (found.isDirectory()) {
    return `${chosen} is a folder, not the wordahead command.`;
  }
  return (await isExecutable(file)) ? undefined : `${chosen} is not a program.`;
}

/** Tells whether the server was installed. */
export async function offerToInstall(
  installation: Installation,
  log: LogOutputChannel,
): Promise<boolean> {
  let choice: string | undefined = await window.showInformationMessage(
    "Wordahead needs its server. Install it into a private Python environment? " +
      "This downloads a few libraries, once.",
    "Install",
    "Set Path",
  );
  while (choice === "Install" || choice === "Try Again") {
    try {
      return await installWithProgress(installation);
    } catch (error) {
      choice = await window.showErrorMessage((error as Error).message, "Try Again", "Show Log");
    }
  }
  if (choice === "Set Path") {
    await askForPath();
  } else if (choice === "Show Log") {
    log.show();
  }
  return false;
}

/** False if the user cancels. */
function installWithProgress(installation: Installation): Thenable<boolean> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title: "Installing Wordahead", cancellable: true },
    async (progress, token) => {
      const cancel = new AbortController();
      token.onCancellationRequested(() => cancel.abort());
      installation.isUnderWay = true;
      try {
        await installation.install((message) => progress.report({ message }), cancel.signal);
      } catch (error) {
        if (!token.isCancellationRequested) {
          throw error;
        }
      } finally {
        installation.isUnderWay = false;
      }
      return !token.isCancellationRequested;
    },
  );
}
