// Which `wordahead` command to run, and the offer to install one.

import { homedir } from "node:os";
import * as path from "node:path";
import { commands, type LogOutputChannel, ProgressLocation, window } from "vscode";
import type { Installation } from "./installation";
import { findOnPath, isExecutable } from "./programs";
import { setting } from "./settings";

/** The setting, else the PATH, else our own installation. A wrong setting is an error. */
export async function locateServer(installation: Installation): Promise<string | undefined> {
  const chosen = setting("serverPath").replace(/^~(?=[/\\])/, homedir);
  if (chosen) {
    if (!path.isAbsolute(chosen) || !(await isExecutable(chosen))) {
      throw new Error(`wordahead.serverPath is not the full path of a program: ${chosen}`);
    }
    return chosen;
  }
  const [onPath] = await findOnPath("wordahead");
  return onPath ?? ((await isExecutable(installation.server)) ? installation.server : undefined);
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
    await commands.executeCommand("workbench.action.openSettings", "wordahead.serverPath");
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
