// Which `wordahead` command to run.

import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import * as path from "node:path";
import { commands, type ExtensionContext, window } from "vscode";
import { executableName, findOnPath, isExecutable } from "./programs";
import { changeSetting, setting } from "./settings";

/** The setting, else the server inside the extension, else the PATH. Rejects with a sentence. */
export async function locateServer(context: ExtensionContext): Promise<string> {
  const chosen = setting("serverPath");
  if (chosen) {
    const fault = await faultOfPath(chosen);
    if (fault) {
      throw new Error(`wordahead.serverPath: ${fault}`);
    }
    return expandHome(chosen);
  }
  const own = context.asAbsolutePath(path.join("dist", "server", executableName("wordahead")));
  const found = existsSync(own) ? own : await findOnPath("wordahead");
  if (!found) {
    throw new Error("This copy of the extension has no server inside, and none is on the PATH.");
  }
  return found;
}

/** A remote window has the setting on another tab than the one that Open Settings shows. */
export async function askForPath(): Promise<void> {
  const chosen = await window.showInputBox({
    title: "The full path of the wordahead command",
    prompt: "Leave it empty to use the extension's own server.",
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
