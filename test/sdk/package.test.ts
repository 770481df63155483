import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { LABELS_SNIPPET, SNIPPETS } from "@/components/setup/snippets";
import { buildProduct, cleanEnv, ROOT } from "../support/server";
import { tempFolder } from "../support/temp-folder";
import { startTlsProxy } from "../support/tls-proxy";
import { startConnectProxy } from "./connect-proxy";
import { gate, postInit, startCollector, startSimulator } from "./support";

const exec = promisify(execFile);
const folder = tempFolder(afterAll as any);

beforeAll(async () => {
  await buildProduct("sdk");
  writeFileSync(path.join(folder, "package.json"), "{}");
  const tarball = path.join(ROOT, "dist/bindwatch-sdk.tgz");
  await exec("npm", ["install", "--offline", "--no-audit", tarball], { cwd: folder, env: cleanEnv() });
});

/** Runs a short script, as a user would, until it ends by itself. */
async function runScript(
  body: string,
  {
    file = "script.mjs",
    fault = undefined as any,
    replies = [] as object[],
    options = {},
    route = async (url: string) => ({ BINDWATCH_URL: url }),
  } = {},
) {
  const { sim, api } = await startSimulator();
  sim.script(...replies);
  const collector = await startCollector();
  if (fault) collector.fault = fault;
  const script = `
    ${file.endsWith(".cjs") ? 'const { createMonitor } = require("bindwatch-sdk")' : 'import { createMonitor } from "bindwatch-sdk"'};
    const monitor = createMonitor(${JSON.stringify(options)});
    const call = () => monitor.fetch("${api.url}/v1/messages", ${JSON.stringify(postInit({ stream: true }))});
    (async () => { ${body} })();`;
  writeFileSync(path.join(folder, file), script);
  const env = { ...cleanEnv(), ...(await route(collector.url)), BINDWATCH_KEY: collector.key };
  return {
    ...(await exec(process.execPath, ["--expose-gc", file], { cwd: folder, env, timeout: 100_000 }).catch((failure) => {
      if (failure.killed) throw failure;
      return failure;
    })),
    collector,
    sim,
  };
}

test("installs alone", () => {
  expect(readdirSync(path.join(folder, "node_modules")).filter((name) => name[0] !== ".")).toEqual(["bindwatch-sdk"]);
});

test.each(["script.mjs", "script.cjs"])("%s loses nothing at a normal exit, without a flush", async (file) => {
  const { collector, stderr } = await runScript("await (await call()).text(); await call();", { file });
  expect(stderr).toBe("");
  expect(collector.events).toMatchObject([{ stop_reason: "end_turn" }, { status: 200 }]);
});

test("rides out a hiccup at exit", async () => {
  const faults = ["reset"];
  const { collector } = await runScript("await (await call()).text();", { fault: () => faults.shift() });
  expect(collector.events).toHaveLength(1);
});

const FIVE_CALLS = "for (let count = 0; count < 5; count++) await (await call()).text();";
const KEEP_ALIVE = "setInterval(() => {}, 1000);";
/** From outside, as a deploy does it. */
const signalled = (signal: string) =>
  `${KEEP_ALIVE} ${FIVE_CALLS} process.getBuiltinModule("node:child_process").exec("kill -s ${signal.slice(3)} " + process.pid);`;

test.each([
  ["an uncaught error", `${FIVE_CALLS} setImmediate(() => { throw new Error("own"); });`, { code: 1 }],
  ["an unhandled rejection", `${FIVE_CALLS} throw new Error("own");`, { code: 1 }],
  ["process.exit", `${FIVE_CALLS} process.exit(7);`, { code: 7 }],
  ["SIGTERM", signalled("SIGTERM"), { signal: "SIGTERM" }],
  ["a signal that it sends itself", `${FIVE_CALLS} process.kill(process.pid);`, { signal: "SIGTERM" }],
  ["SIGINT", signalled("SIGINT"), { signal: "SIGINT" }],
  [
    "a handler that makes a last call and exits",
    `process.on("SIGTERM", async () => { console.log("draining"); await (await call()).text(); process.exit(3); });
    ${signalled("SIGTERM").replace("count < 5", "count < 4")}`,
    { code: 3, stdout: "draining\n" },
  ],
  [
    "a handler that sends the signal again if it is alone",
    `process.on("SIGTERM", function own() {
      console.log(process.listenerCount("SIGTERM"));
      process.off("SIGTERM", own).kill(process.pid, "SIGTERM");
      console.log("survived");
    });
    ${signalled("SIGTERM")}`,
    { signal: "SIGTERM", stdout: "1\n" },
  ],
  [
    "a handler that is run by process.emit",
    `process.on("SIGINT", () => setTimeout(() => process.exit(5), 50)); ${FIVE_CALLS} process.emit("SIGINT");`,
    { code: 5 },
  ],
])("%s ends the process as it would have, with every call delivered", async (_, script, ending) => {
  const result = await runScript(script);
  expect(result).toMatchObject({ ...ending, stderr: expect.not.stringContaining("bindwatch:") });
  expect(new Set(result.collector.events.filter(({ outline }: any) => outline).map(({ id }: any) => id)).size).toBe(5);
});

test.each([
  ["reset", `${FIVE_CALLS} process.exitCode = 4;`, { code: 4 }],
  ["hang", signalled("SIGTERM"), { signal: "SIGTERM" }],
])("ends, and says what it lost, when the server can only %s", async (fault, script, ending) => {
  const result = await runScript(script, { fault: () => fault });
  expect(result).toMatchObject({ ...ending, stderr: expect.stringContaining("events lost: 5") });
});

test("flushOnSigterm: false leaves the signals alone", async () => {
  const script = `${FIVE_CALLS} console.log(process.listenerCount("SIGTERM") + process.listenerCount("SIGINT"));`;
  expect((await runScript(script, { options: { flushOnSigterm: false } })).stdout).toBe("0\n");
});

test.each(["@vercel/request-context", "@next/request-context"])("the waitUntil of %s is found", async (name) => {
  const { collector } = await runScript(`
    const work = [];
    globalThis[Symbol.for("${name}")] = { get: () => ({ waitUntil: (promise) => work.push(promise) }) };
    ${FIVE_CALLS}
    await Promise.all(work);
    process.kill(process.pid, "SIGKILL");`);
  expect(collector.events).toHaveLength(5);
});

test("delivers through HTTPS_PROXY, and still ends by itself", async () => {
  const [server, proxy] = [await startTlsProxy(), await startConnectProxy("me:secret")];
  const route = async (url: string) => {
    server.forwardTo(url);
    const proxied = { https_proxy: "", HTTPS_PROXY: `http://me:secret@${proxy.host}`, no_proxy: "", NO_PROXY: "" };
    return { ...proxied, BINDWATCH_URL: server.url, NODE_EXTRA_CA_CERTS: server.certificateFile };
  };
  const script = "await (await call()).text(); await monitor.flush(); await (await call()).text();";
  const { collector, stderr } = await runScript(script, { route });
  expect([stderr, collector.events.length, proxy.tunnels]).toEqual(["", 2, Array(2).fill(new URL(server.url).host)]);
});

test("a stream that the caller forgets is closed and reported", async () => {
  const { collector } = await runScript(
    `await call();
    while ((await monitor.flush()).sent === 0) gc();`,
    { replies: [{ pause: { after: 1, until: gate().until } }] },
  );
  expect(collector.events).toMatchObject([{ status: 200, cut_off: true }]);
});

test("a stream whose Response is collected can still be read to its end", async () => {
  const { stdout, sim } = await runScript(`
    const body = (await call()).body;
    for (let round = 0; round < 3; round++) { gc(); await monitor.flush(); }
    for await (const chunk of body) { gc(); process.stdout.write(chunk); }`);
  expect(stdout).toBe(sim.last.response);
});

test("its types fit the real clients in every set-up snippet, for import and require", async () => {
  const project = path.join(folder, "typed");
  mkdirSync(path.join(project, "node_modules"), { recursive: true });
  for (const scope of ["@ai-sdk", "@anthropic-ai", "@aws-sdk", "@langchain", "@types"]) {
    symlinkSync(path.join(ROOT, "node_modules", scope), path.join(project, "node_modules", scope));
  }
  // These two need packages that only test/frameworks installs, where they are run.
  const elsewhere = ["strands", "openai-agents"];
  for (const { id, code } of SNIPPETS.filter(({ id, language }) => language === "ts" && !elsewhere.includes(id))) {
    const labelled = `${code}\ndeclare function runAgent(): Promise<void>;\nexport const run = async () => { ${LABELS_SNIPPET} };`;
    for (const extension of ["mts", "cts"]) writeFileSync(path.join(project, `${id}.${extension}`), labelled);
  }
  const compilerOptions = { module: "nodenext", lib: ["es2023"], types: ["node"], strict: true, skipLibCheck: true };
  writeFileSync(path.join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const checked = exec(path.join(ROOT, "node_modules/.bin/tsc"), ["--noEmit"], { cwd: project });
  expect(await checked.catch((failure) => ({ stdout: failure.stdout || failure.message }))).toMatchObject({
    stdout: "",
  });
});
