import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { tempFolder } from "../support/temp-folder";

const ROOT = path.join(import.meta.dirname, "../..");

/** Runs the check on a project that holds only these files. */
function check(files: Record<string, string>, folder = tempFolder()) {
  const settings = { "package.json": "{}", "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }' };
  for (const [file, text] of Object.entries({ ...settings, ...files })) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  }
  const tsx = path.join(ROOT, "node_modules/.bin/tsx");
  const { status, stdout, stderr } = spawnSync(tsx, [path.join(ROOT, ".ci/imports.ts")], { cwd: folder });
  return { status, output: `${stdout}${stderr}` };
}

const FORBIDDEN = {
  "components/ui/alias.ts": 'import { a } from "@/db/client";',
  "components/ui/relative.ts": 'import { a } from "../../db/client";',
  "components/calls/page.ts": 'import { a } from "../alerts/paths";',
  "components/calls/detour.ts": 'import { a } from "../../components/alerts/paths";',
  "components/alerts/value.ts": 'import { a } from "@/api/calls";',
  "components/alerts/inline-type.ts": 'import { type A } from "@/api/calls";',
  "components/alerts/lazy.ts": 'await import("@/api/calls");',
  "components/alerts/relative-api.ts": 'import { a } from "../../api/calls";',
  "db/dotted.ts": 'import { a } from "./../alerts/deliver";',
  "diagnosis/pure.ts": 'import { a } from "./worker/queue";',
  "simulator/type.ts": 'import type { A } from "@/sdk/index";',
  "domain/again.ts": 'export { a } from "@/db/client";',
  "db/lazy.ts": 'await import("@/alerts/deliver");',
  "app/(pages)/[id]/page.ts": 'import { a } from "@/server/run";',
  "cli/test.ts": 'import { a } from "@/test/support/events";',
  "cli/bare-sdk.ts": 'import { a } from "@/sdk";',
};

const folder = tempFolder(afterAll as any);
let forbidden: ReturnType<typeof check>;
beforeAll(() => {
  forbidden = check(FORBIDDEN, folder);
});

test.each(Object.entries(FORBIDDEN))("%s may not %s", (file) => {
  expect(forbidden.status).toBe(1);
  expect(forbidden.output).toContain(`${file}:1:`);
});

test.each([
  'import { b } from "./b"; export const a = () => b;',
  'import type { b } from "./b"; export const a = (_: typeof b) => 1;',
])("a cycle fails: %s", (source) => {
  const { status, output } = check({
    "db/a.ts": source,
    "db/b.ts": 'import { a } from "@/db/a"; export const b = () => a;',
  });
  expect(output).toContain("noImportCycles");
  expect(status).toBe(1);
});

test("imports that follow the layers pass", () => {
  const { status, output } = check({
    "components/api/b.ts": 'import { a } from "./a";',
    "components/ui/a.ts": 'import { a } from "@/domain/time";',
    "components/calls/a.ts": 'import { a } from "../ui/a"; import { b } from "../api/b";',
    "components/calls/b.ts": '// A comment.\nimport type {\n  A,\n} from "@/api/calls";',
    "diagnosis/worker/a.ts": 'import { a } from "../link"; import { b } from "@/db/client";',
    "db/metrics/a.ts": 'import { a } from "../alerts/rules"; import { b } from "node:zlib";',
    "app/(pages)/[id]/page.ts": 'import { a } from "@/components/calls/a"; import { b } from "@/package.json";',
  });
  expect(status, output).toBe(0);
});
