import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { cleanEnv, ROOT } from "../support/server";

/** Runs the manual's own commands: the shell block that begins with this comment. */
export function runFromManual(comment: string, cwd: string, env: Record<string, string>) {
  const blocks = readFileSync(path.join(ROOT, "docs/operations.md"), "utf8").split(/```(?:sh)?\r?\n/);
  const script = blocks.find((block) => block.startsWith(`# ${comment}`));
  expect(script).toBeDefined();
  execFileSync("sh", ["-ec", script as string], { cwd, env: { ...cleanEnv(), ...env } });
}
