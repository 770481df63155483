import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/temp-folder";

const ROOT = path.join(import.meta.dirname, "../..");
const NEXT = "node_modules/next/dist/bin/next";
const BUILDING = "Building the dashboard…\n";

/** The real build scripts in a tiny project, with a talkative stand-in for Next. */
function project() {
  const folder = tempFolder();
  const write = (file: string, text: string) => {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  };
  cpSync(path.join(ROOT, "scripts/build"), path.join(folder, "scripts/build"), { recursive: true });
  cpSync(path.join(ROOT, "tsconfig.json"), path.join(folder, "tsconfig.json"));
  write("package.json", '{ "type": "module" }');
  write("node_modules/.package-lock.json", "{}");
  symlinkSync(path.join(ROOT, "node_modules/esbuild"), path.join(folder, "node_modules/esbuild"));
  write(NEXT, 'console.log("a route"); console.error("a warning");');
  write(".next/BUILD_ID", "1");
  write("app/page.ts", 'export { used } from "@/db/used";');
  write("db/used.ts", "export const used = 1;");
  const build = () => spawnSync(process.execPath, ["scripts/build/main.js", "app"], { cwd: folder, encoding: "utf8" });
  return { write, build };
}

test("a step that works shows one line", () => {
  expect(project().build()).toMatchObject({ status: 0, stdout: "", stderr: BUILDING });
});

test("a step that fails shows its whole log, and runs again next time", () => {
  const { write, build } = project();
  write(NEXT, 'console.log("a route\\n".repeat(50_000)); console.error("the cause"); process.exitCode = 1;');
  const { status, stdout, stderr } = build();
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain("the cause");
  expect(stderr.length).toBeGreaterThan(400_000);
  expect(stderr).toMatch(/bindwatch: could not build: .* failed; its output is above.\n$/);
  expect(build().status).toBe(2);
});

test("the dashboard is built again only after a change in what it imports", () => {
  const { write, build } = project();
  build();
  write("db/other.ts", "export const other = 1;");
  expect(build().stderr).toBe("");
  write("db/used.ts", 'export { other as used } from "./other";');
  expect(build().stderr).toBe(BUILDING);
  write("db/other.ts", "export const other = 2;");
  expect(build().stderr).toBe(BUILDING);
  write("app/new/page.ts", "export {};");
  expect(build().stderr).toBe(BUILDING);
});
