// Rebuilds the libraries in vendor/ and their licences. They are committed, so that building snl needs only cargo.

import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";

const { metafile } = await build({
  entryPoints: ["scripts/codemirror.js", "scripts/idb.js"],
  outdir: "vendor",
  banner: { js: "// Bundled by `npm run vendor`. Its licences are in LICENSES.txt." },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});
writeFileSync("vendor/LICENSES.txt", licencesOf(metafile));
