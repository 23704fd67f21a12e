// The licences of the npm packages that went into a bundle.

import { existsSync, readFileSync } from "node:fs";

/** @param {import("esbuild").Metafile[]} metafiles */
export function licencesOf(...metafiles) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = inputs.flatMap((path) => path.match(/^[^:]*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const licences = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const text = existsSync(`${folder}/LICENSE`)
      ? readFileSync(`${folder}/LICENSE`, "utf8").trim()
      : `Copyright ${author}. Under ${license}, in the standard words; the package has no licence file.`;
    return `${name} ${version}\n\n${text}\n`;
  });
  return licences.join(`\n${"-".repeat(80)}\n\n`);
}
