// The `wordahead` section of the settings.

import { ConfigurationTarget, workspace } from "vscode";

interface ClientSettings {
  enabled: boolean;
  style: "list" | "ghost";
  serverPath: string;
}

/** The server reads its own settings from the same section. */
export function allSettings(): ClientSettings {
  return workspace.getConfiguration().get("wordahead") as ClientSettings;
}

export function setting<Name extends keyof ClientSettings>(name: Name): ClientSettings[Name] {
  return allSettings()[name];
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
