// Finding and launching programs in a way that no workspace can steer.

import { constants } from "node:fs";
import { access, mkdir, stat } from "node:fs/promises";
import * as path from "node:path";

export interface LaunchOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export function executableName(name: string): string {
  return process.platform === "win32" ? `${name}.exe` : name;
}

export async function isExecutable(file: string): Promise<boolean> {
  try {
    await access(file, constants.X_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}

/** The first program of that name on the PATH. Relative entries could lead into the workspace. */
export async function findOnPath(name: string): Promise<string | undefined> {
  const files = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, executableName(name)));
  const found = await Promise.all(files.map(isExecutable));
  return files.find((_, index) => found[index]);
}

/** Keeps the workspace from being the working folder, or on Python's import path. */
export async function launchOptions(privateFolder: string): Promise<LaunchOptions> {
  await mkdir(privateFolder, { recursive: true });
  return { cwd: privateFolder, env: { ...process.env, PYTHONPATH: "" } };
}
