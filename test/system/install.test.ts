import { execFile } from "node:child_process";
import {
  chmodSync,
  chownSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { devDependencies, version } from "@/package.json";
import { Simulator } from "@/simulator";
import { firstSteps } from "../support/first-steps";
import { signedInPerson } from "../support/people";
import { cleanEnv, ROOT, type Server } from "../support/server";
import { countCalls, serverForTest } from "../support/server-for-test";
import { tempFolder } from "../support/temp-folder";

// Everything here starts from the last commit, as a user's clone does.
const work = mkdtempSync("/tmp/bindwatch-test-");
/** Closed to other users, as root's home is. */
const home = path.join(work, "home");
const clone = path.join(home, "bindwatch");

const IS_ROOT = process.getuid?.() === 0;
const NOBODY = { uid: 65_534, gid: 65_534 };
const USERS = [{ name: "this user", ids: {} }, ...(IS_ROOT ? [{ name: "an ordinary user", ids: NOBODY }] : [])];

async function run(cwd: string, [program = "", ...args]: string[], env = {}) {
  return (await promisify(execFile)(program, args, { cwd, env: { ...cleanEnv(), ...env } })).stdout;
}

async function installInto(name: string, ...packages: string[]) {
  const folder = path.join(work, name);
  mkdirSync(folder);
  writeFileSync(path.join(folder, "package.json"), "{}");
  await run(folder, ["npm", "install", "--prefer-offline", ...packages]);
  return folder;
}

let service: string | undefined;

/** Follows the lines that the first start prints, and then opens the dashboard. */
async function expectMainJob(server: Server) {
  const printed = await firstSteps(server);
  const [, tarball = ""] = /npm install (\S+)/.exec(printed) ?? [];
  const [, BINDWATCH_URL, BINDWATCH_KEY] = /BINDWATCH_URL=(\S+) BINDWATCH_KEY=(\S+)/.exec(printed) ?? [];
  expect((await fetch(tarball, { method: "HEAD" })).status).toBe(200);
  service ??= await installInto("service", tarball, `@anthropic-ai/sdk@${devDependencies["@anthropic-ai/sdk"]}`);
  expect(readdirSync(path.join(service, "node_modules"))).not.toContain("next");

  const api = await new Simulator().listen();
  onTestFinished(api.close);
  copyFileSync(path.join(import.meta.dirname, "one-call.mjs"), path.join(service, "one-call.mjs"));
  const env = { BINDWATCH_URL, BINDWATCH_KEY, ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: "simulated" };
  await run(service, [process.execPath, "one-call.mjs"], env);
  expect(await countCalls(server)).toBe(1);

  const { cookie } = await signedInPerson(server, "viewer");
  const page = await fetch(server.url, { headers: { cookie }, redirect: "manual" });
  expect(page.status).toBe(200);
  const assets = (await page.text()).match(/\/_next\/static\/[^"\\]+/g) ?? [];
  expect(assets.length).toBeGreaterThan(0);
  for (const asset of new Set(assets)) expect((await fetch(server.url + asset, { method: "HEAD" })).status).toBe(200);
  expect(server.output.stderr).not.toMatch(/"level":"error"|Error:/);
}

beforeAll(async () => {
  chmodSync(work, 0o755);
  mkdirSync(home, { mode: 0o700 });
  await run(home, ["git", "clone", "--quiet", ROOT, clone]);
});
afterAll(() => rmSync(work, { recursive: true, force: true }));

test("npm start alone runs a fresh clone in a closed home, on the packaged Postgres", async () => {
  const options = { command: ["npm", "start", "--"], spawn: { cwd: clone } };
  const server = await serverForTest({ ...options, env: { BINDWATCH_POSTGRES_BIN: "packaged" } });
  await expectMainJob(server);
  expect(server.output.stderr.split("\n").filter((line) => line && !line.startsWith("{"))).toEqual([
    "Installing dependencies…",
    "Building the command line…",
    "Building the SDK…",
    "Building the Python hook…",
    "Building the dashboard…",
  ]);
  expect(await run(clone, ["git", "status", "--short"])).toBe("");
  expect((await serverForTest(options)).output.stderr).not.toMatch(/Installing|Building/);
});

describe.each([
  {
    source: "npm pack",
    async install() {
      await run(clone, ["npm", "pack", "--pack-destination", work]);
      return installInto("packed", "--ignore-scripts", path.join(work, `bindwatch-${version}.tgz`));
    },
  },
  { source: "a git URL", install: () => installInto("from-git", `git+file://${clone}`) },
])("installed from $source", ({ install }) => {
  let folder: string;
  let bindwatch: string;
  beforeAll(async () => {
    folder = await install();
    bindwatch = path.join(folder, "node_modules/.bin/bindwatch");
  });

  const cases = USERS.flatMap((user) => ["", "packaged"].map((binaries) => ({ ...user, binaries })));
  test.each(cases)("runs as $name with BINDWATCH_POSTGRES_BIN=$binaries", async ({ ids, binaries }) => {
    const files = () => readdirSync(path.join(folder, "node_modules/bindwatch"), { recursive: true }).sort();
    const before = files();
    const dataDir = tempFolder();
    if ("uid" in ids) chownSync(dataDir, NOBODY.uid, NOBODY.gid);
    const env = { HOME: dataDir, BINDWATCH_POSTGRES_BIN: binaries };
    await expectMainJob(
      await serverForTest({ command: [bindwatch, "start"], dataDir, env, spawn: { ...ids, cwd: "/" } }),
    );
    expect(files()).toEqual(before);
  });
});
