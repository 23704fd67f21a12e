// Rebuilds the libraries in vendor/ and their licences. They are committed, so that building snl needs only cargo.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["scripts/codemirror.js", "scripts/idb.js"],
  outdir: "vendor",
  banner: { js: "// Bundled by `npm run vendor`. Its licences are in LICENSES.txt." },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});
const folders = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const licences = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync("vendor/LICENSES.txt", licences.join(`\n${"-".repeat(80)}\n\n`));
