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
      if (failure.killed || !failure.signal) throw failure;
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

test.each(["reset", "hang"])("ends, and says what it lost, when the server can only %s", async (fault) => {
  const { stderr } = await runScript("await (await call()).text();", { fault: () => fault });
  expect(stderr).toContain("events lost: 1");
});

const SIGTERM = 'setInterval(() => {}, 1000); await (await call()).text(); process.kill(process.pid, "SIGTERM");';

test.each([
  [undefined, 1, ""],
  ["hang", 0, "bindwatch: the server took nothing before exit; events lost: 1\n"],
])("flushOnSigterm tries to deliver (fault: %s), and the signal still ends the process", async (fault, count, said) => {
  const { signal, stderr, collector } = await runScript(SIGTERM, {
    options: { flushOnSigterm: true },
    fault: () => fault,
  });
  expect([signal, collector.events.length, stderr]).toEqual(["SIGTERM", count, said]);
});

test("flushOnSigterm leaves the end to an application that handles the signal", async () => {
  const handler = `process.on("SIGTERM", async () => {
    console.log("draining");
    await monitor.flush();
    await (await call()).text();
    await monitor.flush();
    process.exit(0);
  });`;
  const { signal, stdout, collector } = await runScript(handler + SIGTERM, { options: { flushOnSigterm: true } });
  expect([signal, stdout, collector.events.length]).toEqual([undefined, "draining\n", 2]);
});

test("delivers through HTTPS_PROXY, and still ends by itself", async () => {
  const [server, proxy] = [await startTlsProxy(), await startConnectProxy("me:secret")];
  const route = async (url: string) => {
    server.forwardTo(url);
    const proxied = { https_proxy: "", HTTPS_PROXY: `http://me:secret@${proxy.host}`, no_proxy: "", NO_PROXY: "" };
    return { ...proxied, BINDWATCH_URL: server.url, NODE_EXTRA_CA_CERTS: server.certificateFile };
  };
  const { collector, stderr } = await runScript("await (await call()).text();", { route });
  expect([stderr, collector.events.length, proxy.tunnels]).toEqual(["", 1, [new URL(server.url).host]]);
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
  for (const { id, code } of SNIPPETS.filter((snippet) => snippet.language === "ts")) {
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
