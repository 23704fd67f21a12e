// Builds snl.html, the whole studio in one file, into target/page.
//
// It needs cargo with the target wasm32-unknown-unknown, and xz.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";

const TARGET = resolve("..", process.env.CARGO_TARGET_DIR ?? "target");
const TRIPLE = "wasm32-unknown-unknown";
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  // The compiler and the engine recurse as deeply as rules nest.
  `-Clink-arg=-zstack-size=${16 << 20}`,
  `-Clink-arg=--max-memory=${2 ** 31}`,
  "-Clink-arg=--compress-relocations",
  // The places of panics would else name the builder's folders.
  `--remap-path-prefix=${homedir()}=~`,
];
/** Only CodeMirror's styles bear it. */
const NONCE = "editor";

const read = (/** @type {string} */ path) => readFileSync(path, "utf8");

/** @param {string} features */
function compile(features) {
  const flags = ["--locked", "-p=snl-wasm", `--features=${features}`, "--profile=page", `--target=${TRIPLE}`];
  // Its own folder has its own lock, so other builds need not wait.
  const env = {
    ...process.env,
    CARGO_TARGET_DIR: join(TARGET, "wasm"),
    CARGO_ENCODED_RUSTFLAGS: RUST_FLAGS.join("\x1f"),
  };
  execFileSync("cargo", ["build", ...flags], { env, stdio: "inherit" });
  return readFileSync(join(TARGET, "wasm", TRIPLE, "page", "snl_wasm.wasm"));
}

/** @type {import("esbuild").Metafile[]} */
const metafiles = [];

/** @type {import("esbuild").Plugin} */
const otherTransport = {
  name: "transport",
  setup: (build) => build.onResolve({ filter: /\/transport\.js$/ }, () => ({ path: resolve("page/transport.js") })),
};

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
async function bundle(entry, options) {
  const common = { bundle: true, minify: true, target: "es2023", plugins: [otherTransport] };
  const { outputFiles, metafile } = await build({
    ...options,
    ...common,
    entryPoints: [entry],
    write: false,
    metafile: true,
  });
  metafiles.push(metafile);
  return outputFiles[0].text;
}

/** Text that the HTML parser would not end early. @param {string} text */
function inert(text) {
  if (/<(\/script|\/style|!--)/i.test(text)) throw new Error(`this cannot stand in a page: ${text.slice(0, 80)}`);
  return text;
}

const worker = await bundle("page/worker.js", { format: "iife" });
const icon = `data:image/svg+xml,${encodeURIComponent(read("icon.svg").replace("<svg", '<svg width="32" height="32"'))}`;

/** A page up to its data, which follows with no closing tags. @param {string} entry @param {boolean} isStudio */
async function page(entry, isStudio) {
  const html = read("index.html");
  const script = await bundle(entry, { format: "esm", define: { WORKER_SOURCE: JSON.stringify(worker) } });
  const links = [...html.matchAll(/ *<link rel="stylesheet" href="(.*)">\n/g)];
  const styles = [...links.map(([, path]) => path), "page/page.css"].map(read).join("").replaceAll("\r", "");
  const hash = (/** @type {string} */ text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(styles)} 'nonce-${NONCE}'`,
    "img-src data: blob:",
    "connect-src blob:",
    ...(isStudio ? ["worker-src blob: 'self'", "manifest-src data:"] : ["worker-src blob:"]),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  /** @type {[string | RegExp, string][]} */
  const changes = [
    [/<\/body>[^]*/, ""],
    ["{make}", isStudio ? read("make.html") + read("page/send.html") : ""],
    ["{play}", read("play.html")],
    [/icon\.svg/g, icon],
    ["<title>", `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">\n    <title>`],
    [/( *<link rel="stylesheet".*\s)+/, `    <style>${inert(styles)}</style>\n`],
    [/<script .*<\/script>/, `<script type="module" id="program" nonce="${NONCE}">${inert(script)}</script>`],
  ];
  return changes.reduce((text, [old, fresh]) => text.replace(old, () => fresh), html);
}

// In one stream, since the second module has most of the first one's code.
const [playing, making] = [compile(""), compile("making")];
const input = Buffer.concat([playing, making]);
const snl = execFileSync("xz", ["--check=crc32", "--lzma2=preset=9,dict=16MiB", "--threads=1"], {
  input,
  maxBuffer: 1 << 30,
}).toString("base64");
const about = `data-length="${snl.length}" data-playing="0-${playing.length}" data-making="${playing.length}-${input.length}"`;

const [studio, sendable] = [await page("page/start.js", true), await page("page/guest.js", false)];
const notices = [
  "../LICENSE-MIT",
  "../LICENSE-APACHE",
  "../LICENSE-CRATES",
  "../LICENSE-DEJAVU",
  "vendor/LICENSES.txt",
];
const licences = [...notices.map(read), licencesOf(...metafiles)].join(`\n${"=".repeat(80)}\n\n`);
const whole = `${studio}<script id="sendable" type="application/json">${JSON.stringify(sendable).replaceAll("<", "\\u003c")}</script>
<script id="licences" type="text/plain">${deflateSync(licences, { level: 9 }).toString("base64")}</script>
<script id="snl" type="text/plain" data-format="xz" ${about}>${snl}</script>
`;

const folder = join(TARGET, "page");
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "snl.html"), whole);
writeFileSync(join(folder, "snl-offline.js"), await bundle("page/offline.js", { format: "iife" }));
console.log(`${join(folder, "snl.html")}: ${(Buffer.byteLength(whole) / 1e6).toFixed(2)} MB`);
