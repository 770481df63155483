/** Has Biome check the layers and look for import cycles, in the current folder. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { COMPONENTS_MAY_IMPORT, MAY_IMPORT } from "./layers";

const CONFIG = "imports.biome.json";
const BIOME = path.join(import.meta.dirname, "../node_modules/.bin/biome");

function withSubfolders(folder: string): string[] {
  const inside = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !["dist", "node_modules"].includes(entry.name))
    .flatMap((entry) => withSubfolders(`${folder}/${entry.name}`));
  return [folder, ...inside];
}

const roots = Object.keys(MAY_IMPORT).filter((layer) => !layer.includes("/") && existsSync(layer));
const folders = roots.flatMap(withSubfolders);
const componentFolders = folders.filter((folder) => path.dirname(folder) === "components");
const rules: Record<string, string[]> = {
  ...MAY_IMPORT,
  ...Object.fromEntries(componentFolders.map((folder) => [folder, COMPONENTS_MAY_IMPORT])),
  app: [...(MAY_IMPORT.app ?? []), ...componentFolders],
};
/** Outer layers come first, because the last match decides. */
const layers = Object.keys(rules).sort();

function layerOf(folder: string): string {
  return layers.findLast((layer) => `${folder}/`.startsWith(`${layer}/`)) ?? "";
}

/**
 * Biome matches an import as it is written, so each folder gets the rules in every spelling that works from there.
 * A relative import stays in its top folder, and `@/` leads to the others.
 */
function forbiddenFrom(folder: string): string[] {
  const own = layerOf(folder);
  const sign = (layer: string) => (layer === own || rules[own]?.includes(layer) ? "!" : "");
  const from = (base: string, prefix: string) => [
    `${sign(layerOf(base))}${prefix}/**`,
    ...layers
      .filter((layer) => layer.startsWith(base && `${base}/`))
      .flatMap((layer) => ["", "/**"].map((rest) => `${sign(layer)}${prefix}/${path.relative(base, layer)}${rest}`)),
  ];
  const parts = folder.split("/");
  const up = (steps: number) => Array(steps).fill("..").join("/") || ".";
  return [
    ...from("", "@"),
    ...parts.flatMap((_, steps) => from(parts.slice(0, parts.length - steps).join("/"), up(steps))),
    `${up(parts.length)}/**`,
    "./../**",
    "@/**/../**",
    "!**/package.json",
  ];
}

function overrideFor(folder: string): object {
  const layer = layerOf(folder);
  const allowed = rules[layer]?.join(", ") || "nothing else here";
  const message = `${layer}/ may import ${allowed}. Write @/ to reach another top folder. See .ci/layers.ts.`;
  const options = {
    // A bare folder follows the SDK's manifest to its last build, which may be stale.
    paths: { "@/sdk": "Import @/sdk/index." },
    patterns: [{ group: forbiddenFrom(folder), message }],
  };
  return {
    // Next's `[id]` folders are not valid in a glob.
    includes: [`${folder.replace(/\[[^/]*\]/g, "*")}/*`],
    linter: { rules: { style: { noRestrictedImports: { level: "error", options } } } },
  };
}

const config = {
  files: { includes: ["**", "!!**/dist", "!!**/node_modules", "!!.next", "!!test", "!**/*.css", "!cli/bin.js"] },
  linter: {
    rules: { preset: "none", suspicious: { noImportCycles: { level: "error", options: { ignoreTypes: false } } } },
  },
  overrides: [
    ...folders.map(overrideFor),
    { includes: ["components/**"], plugins: [path.join(import.meta.dirname, "types-only.grit")] },
  ],
};

writeFileSync(CONFIG, JSON.stringify(config));
// Warnings here would only be about suppressions of rules that this check leaves off.
const flags = [`--config-path=${CONFIG}`, "--diagnostic-level=error", "--max-diagnostics=none"];
const { status } = spawnSync(BIOME, ["lint", ...flags, ...roots], { stdio: "inherit" });
rmSync(CONFIG);
process.exitCode = status ?? 1;
