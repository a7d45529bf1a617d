// The `wordahead` section of the settings.

import { ConfigurationTarget, workspace } from "vscode";
import { COMMIT_BOX } from "./prose";

type Style = "ghost" | "list";

interface ClientSettings {
  enabled: boolean;
  style: Style;
  rowKeys: boolean;
  autoSpace: boolean;
  serverPath: string;
}

/** The server reads its own settings from the same section. */
export function allSettings(): ClientSettings {
  return workspace.getConfiguration().get("wordahead") as ClientSettings;
}

export function setting<Name extends keyof ClientSettings>(name: Name): ClientSettings[Name] {
  return allSettings()[name];
}

/** In the Source Control box, a list that opened by itself would cover the Commit button. */
export function styleIn({ languageId }: { languageId: string }): Style {
  return languageId === COMMIT_BOX ? "ghost" : setting("style");
}

/** Writes to the workspace only if its value would otherwise hide the user's. */
export async function changeSetting<Name extends keyof ClientSettings>(
  name: Name,
  value: ClientSettings[Name],
): Promise<void> {
  const section = workspace.getConfiguration("wordahead");
  const isSetInWorkspace = section.inspect(name)?.workspaceValue !== undefined;
  const target = isSetInWorkspace ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  await section.update(name, value, target);
}
