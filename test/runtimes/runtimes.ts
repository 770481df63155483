/** Starts agent.mjs on each real runtime. None of them is left to check for updates or to send telemetry. */

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { expect, onTestFinished } from "vitest";
import { ROOT } from "../support/server";

export interface Addresses {
  API_URL: string;
  BINDWATCH_URL: string;
  BINDWATCH_KEY: string;
}

/** Runs tasks one after another, and gives their results. */
export type Run = (tasks: object[]) => Promise<any[]>;

const exec = promisify(execFile);
const here = (...parts: string[]) => path.join(import.meta.dirname, ...parts);
const { PATH, HOME } = process.env;
const QUIET = { PATH, HOME, DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1", NEXT_TELEMETRY_DISABLED: "1", NO_COLOR: "1" };

/** npm installs only this machine's package of each scope, so no install script is needed to find the program. */
function programIn(scope: string, file: string) {
  return here("node_modules", scope, readdirSync(here("node_modules", scope)).sort()[0] ?? "", file);
}

function asScript(program: string, flags: string[], addresses: Addresses): Run {
  return async (tasks) => {
    const args = [...flags, here("script.mjs"), JSON.stringify(tasks)];
    const { stdout, stderr } = await exec(program, args, { cwd: ROOT, env: { ...QUIET, ...addresses } as any });
    if (stderr) throw new Error(stderr);
    return JSON.parse(stdout);
  };
}

function overHttp(url: string | URL): Run {
  return async (tasks) => {
    const results = [];
    for (const task of tasks) {
      const response = await fetch(url, { method: "POST", body: JSON.stringify(task) });
      if (!response.ok) throw new Error(await response.text());
      results.push(await response.json());
    }
    return results;
  };
}

export async function startBun(addresses: Addresses) {
  return asScript(programIn("@oven", "bin/bun"), ["--no-install"], addresses);
}

export async function startDeno(addresses: Addresses) {
  const flags = ["run", "--cached-only", "--no-lock", "--no-config", "--node-modules-dir=manual"];
  return asScript(programIn("@deno", "deno"), [...flags, "--allow-env", "--allow-net=127.0.0.1"], addresses);
}

export async function startWorker(bindings: Addresses & { NO_WAIT?: boolean }, compatibilityDate = "2026-04-01") {
  const { outputFiles } = await build({
    entryPoints: [here("worker.mjs")],
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["node:*", "cloudflare:*"],
  });
  const worker = new Miniflare({
    modules: [{ type: "ESModule", path: "worker.mjs", contents: outputFiles[0]?.text }],
    compatibilityDate,
    compatibilityFlags: ["nodejs_compat"],
    bindings: { ...bindings },
    host: "127.0.0.1",
    cf: false,
  });
  onTestFinished(() => worker.dispose());
  return overHttp(await worker.ready);
}

let nextBuild: Promise<{ stdout: string; stderr: string }> | undefined;

export async function startNext(addresses: Addresses, route: string) {
  const next = path.join(ROOT, "node_modules/next/dist/bin/next");
  const options = { cwd: here("next-app"), env: { ...QUIET, ...addresses, NODE_ENV: "production" as const } };
  nextBuild ??= exec(process.execPath, [next, "build"], options);
  const built = await nextBuild;
  expect(built.stdout + built.stderr).not.toContain("sdk/dist");
  const server = spawn(process.execPath, [next, "start", "--hostname", "127.0.0.1", "--port", "0"], options);
  const closed = once(server, "close");
  onTestFinished(async () => {
    server.kill("SIGKILL");
    await closed;
  });
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (url) return { run: overHttp(`${url}/${route}`), server, closed };
  }
  throw new Error("Next did not start");
}
