// Bundles the page, and writes it as the C++ source file that the first argument names.
import { readFile, rename, writeFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const types = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".svg", "image/svg+xml"],
]);

/** @param {Uint8Array} bytes */
function literal(bytes) {
  const isPlain = (/** @type {number} */ byte) =>
    byte >= 32 && byte < 127 && !'"\\?'.includes(String.fromCharCode(byte));
  const escaped = Array.from(bytes, (byte) =>
    isPlain(byte) ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, "0")}`,
  );
  return `{"${escaped.join("")}", ${bytes.length}}`;
}

const output = process.argv[2];
if (output === undefined) throw new Error("usage: node bundle.js OUTPUT.cpp");

const notices = await Promise.all(
  ["three", "preact", "@preact/signals", "@preact/signals-core"].map(async (name) => {
    const licence = await readFile(new URL(`node_modules/${name}/LICENSE`, import.meta.url), "utf8");
    return `/* This file includes ${name}.\n\n${licence}*/`;
  }),
);
const { outputFiles } = await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["src/index.html", "src/icon.svg", "src/main.tsx", "src/style.css"],
  loader: { ".html": "copy", ".svg": "copy" },
  banner: { js: notices.join("\n") },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: "page",
  write: false,
  logLevel: "warning",
});

const rows = outputFiles.map(({ path, contents }) => {
  const name = basename(path) === "index.html" ? "" : basename(path);
  return `    {"/${name}", "${types.get(extname(path)) ?? ""}", ${literal(contents)}},\n`;
});
await writeFile(
  `${output}.part`,
  `// Made by web/bundle.js.
#include "tools/inspector/page.hpp"

std::span<const gentity::inspector::PageFile> gentity::inspector::page_files() {
  static constexpr PageFile files[] = {
${rows.join("")}  };
  return files;
}
`,
);
await rename(`${output}.part`, output);
