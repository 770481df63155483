import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const ROOT = path.join(import.meta.dirname, "../..");

/** A test gets a database or the built product only through one of these. */
const SETUP = ["test/support/database", "test/support/server", "db/embedded/start"];

/** These mark a test that takes many seconds: it starts a process, drives a real client, or tries random cases. */
const SLOW = ["node:child_process", "@anthropic-ai/sdk", "fast-check", "test/domain/releases/polling"];

const IMPORT = /^(?:import|export) (?!type )[^;]*?from "([^"]+)"/gm;

/** Packages by their name, and our own modules by their path from the root. */
function importsOf(module: string): string[] {
  const file = path.join(ROOT, `${module}.ts`);
  if (!module.startsWith("test/") || !existsSync(file)) return [];
  return [...readFileSync(file, "utf8").matchAll(IMPORT)].map(([, name = ""]) =>
    name.startsWith(".") ? path.join(path.dirname(module), name) : name.replace(/^@\//, ""),
  );
}

function isIntegration(test: string): boolean {
  const reached = new Set([test.replace(/\.ts$/, "")]);
  for (const module of reached) for (const imported of importsOf(module)) reached.add(imported);
  return [...SETUP, ...SLOW].some((module) => reached.has(module));
}

/** The test files that need set-up or are slow, by what they import, themselves or through a helper. */
export function integrationTests(): string[] {
  return readdirSync(path.join(ROOT, "test"), { recursive: true, encoding: "utf8" })
    .map((file) => `test/${file}`)
    .filter((file) => file.endsWith(".test.ts") && !file.includes("/node_modules/") && isIntegration(file));
}
