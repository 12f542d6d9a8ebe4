// @ts-check
// Checks the types of the pages' scripts, and joins the playground's parts into one file. Usage: bundle.cjs WORK_FOLDER OUTPUT
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");
const esbuild = require("esbuild");
const ts = require("typescript");

const [work, output] = process.argv.slice(2).map((each) => path.resolve(each));
const modules = path.join(work, "node_modules");
const shared = path.join(__dirname, "../../report/page");
/** @type {(folder: string, ...names: string[]) => string} */
const read = (folder, ...names) => names.map((name) => fs.readFileSync(path.join(folder, name), "utf8")).join("\n");
/** @type {(folder: string) => string[]} */
const scriptsIn = (folder) => fs.readdirSync(folder).filter((name) => /\.(js|d\.ts)$/.test(name)).map((name) => path.join(folder, name));

const faults = ts.getPreEmitDiagnostics(ts.createProgram([...scriptsIn(shared), ...scriptsIn(__dirname)], {
  checkJs: true, allowJs: true, strict: true, noEmit: true, skipLibCheck: true, types: [], target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler, paths: { "*": [path.join(modules, "*")] },
}));
if (faults.length > 0) {
  console.error(ts.formatDiagnostics(faults, ts.createCompilerHost({})));
  process.exit(1);
}

const bundle = esbuild.buildSync({
  entryPoints: [path.join(__dirname, "main.js")], nodePaths: [modules], bundle: true, minify: true, write: false, metafile: true, target: "es2022",
});
const packages = new Set(Object.keys(bundle.metafile.inputs).flatMap((input) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? []));
const engine = path.join(work, "engine/playground");
/** @type {Record<string, string>} */
const parts = {
  style: read(shared, "theme.css", "viewer.css") + read(__dirname, "playground.css"),
  viewer: read(shared, "viewer.html"),
  licences: [...packages].sort().map((name) => `${name}\n\n${read(path.join(modules, name), "LICENSE")}`).join("\n").replaceAll("<", "&lt;"),
  wasm: zlib.gzipSync(fs.readFileSync(path.join(engine, "engine.wasm")), { level: 9 }).toString("base64"),
  worker: read(engine, "engine.js") + read(__dirname, "worker.js"),
  components: read(shared, "dom.js", "panes.js", "steps.js", "viewer.js"),
  main: bundle.outputFiles[0].text,
};
fs.writeFileSync(output, read(__dirname, "index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]));
