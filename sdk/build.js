// Builds dist/: one readable file for `import` and one for `require`, with the libraries that they use inside.
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const GZIPPED_BUDGET_BYTES = 53 * 1024;

const here = (...parts) => path.resolve(import.meta.dirname, ...parts);

async function bundle(format, file) {
  const { metafile } = await build({
    absWorkingDir: here(),
    entryPoints: ["index.ts"],
    outfile: here("dist", file),
    bundle: true,
    // The libraries' builds for Node import modules that edge runtimes lack.
    platform: "browser",
    external: ["node:*"],
    target: "node20",
    format,
    // The libraries' ES modules, whose unused parts can be left out.
    mainFields: ["browser", "module", "main"],
    conditions: ["module"],
    metafile: true,
  });
  const size = gzipSync(await readFile(here("dist", file))).length;
  if (size > GZIPPED_BUDGET_BYTES) {
    throw new Error(`dist/${file} is ${size} bytes gzipped, over the budget of ${GZIPPED_BUDGET_BYTES}`);
  }
  return Object.keys(metafile.outputs[`dist/${file}`].inputs);
}

async function licenceOf(folder) {
  const file = (await readdir(here(folder))).find((name) => /^licen[cs]e/i.test(name));
  const { name } = JSON.parse(await readFile(here(folder, "package.json"), "utf8"));
  return `${name}\n\n${await readFile(here(folder, file), "utf8")}`;
}

await rm(here("dist"), { recursive: true, force: true });
const inputs = await bundle("esm", "index.js");
await bundle("cjs", "index.cjs");

const types = await readFile(here("types.ts"), "utf8");
const declarations = `${types}\nexport declare function createMonitor(options?: MonitorOptions): Monitor;\n`;
for (const file of ["index.d.ts", "index.d.cts"]) await writeFile(here("dist", file), declarations);

const libraries = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
const licences = await Promise.all(["..", ...libraries].map(licenceOf));
await writeFile(here("dist", "LICENSES.txt"), licences.join("\n\n"));
