// Builds the extension: `node build.mjs [VSIX [SERVER TARGET]]`. SERVER is the folder of a
// self-contained server, and TARGET its platform; packaging/bundle.py passes both.

import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const [packagePath = "wordahead.vsix", server, target] = process.argv.slice(2);

/** Of every library that is not just a tool of the build. */
function copyLicences() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  for (const folder of Object.keys(packages).filter((name) => name && !packages[name].dev)) {
    const copy = `dist/licences/${folder.split("node_modules/").at(-1)}`;
    const names = readdirSync(folder).filter((name) => /licen[cs]e|notice/i.test(name));
    if (names.length === 0) {
      throw new Error(`found no licence in ${folder}`);
    }
    mkdirSync(copy, { recursive: true });
    for (const name of names) {
      copyFileSync(`${folder}/${name}`, `${copy}/${name}`);
    }
  }
}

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
copyFileSync("../../LICENSE", "dist/LICENSE");
copyLicences();
if (server) {
  // A .vsix keeps the executable bits, but cannot hold a link.
  cpSync(server, "dist/server", { recursive: true, dereference: true });
}
await createVSIX({
  packagePath,
  target,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
