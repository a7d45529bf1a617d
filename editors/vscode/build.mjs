// Builds wordahead.vsix, or the file named on the command line: the bundled client, and the
// server's wheel for users who have not installed it. PYTHON names the Python that builds the wheel.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "-w", "dist", "../.."], {
  stdio: "inherit",
});
copyFileSync("../../LICENSE", "dist/LICENSE");
await createVSIX({
  packagePath: process.argv[2] ?? "wordahead.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
