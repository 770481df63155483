import { type ChildProcess, execFile, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { ENCRYPTION_KEY } from "./secret";

export const ROOT = path.join(import.meta.dirname, "../..");
export const BIN = path.join(ROOT, "cli/bin.js");
export const ADMIN_KEY = "an-admin-key-for-the-tests-only";

export interface ServerOptions {
  /** Without this the server gets an embedded database of its own. */
  databaseUrl?: string;
  /** Without this the data goes into a temporary folder, which `stop` removes. */
  dataDir?: string;
  port?: number;
  args?: string[];
  env?: Record<string, string | undefined>;
  /** What to run in place of this checkout's `bindwatch`. */
  command?: string[];
  spawn?: SpawnOptions;
}

export interface Server {
  url: string;
  adminKey: string;
  dataDir: string;
  process: ChildProcess;
  output: { stdout: string; stderr: string };
  /** A request with the admin key. A `json` value is sent as the body, by POST unless `method` says otherwise. */
  api(route: string, init?: RequestInit & { json?: unknown }): Promise<Response>;
  /** Gives the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

export class StartFailed extends Error {
  constructor(
    readonly exitCode: number | null,
    readonly stderr: string,
  ) {
    super(`bindwatch exited with ${exitCode}: ${stderr}`);
  }
}

const builds = new Map<string, Promise<unknown>>();

/** Builds one target, or all, if out of date, so that the build's output does not mix with a command's. */
export function buildProduct(target?: "cli" | "sdk"): Promise<unknown> {
  const args = [path.join(ROOT, "scripts/build/main.js"), ...(target ? [target] : [])];
  const build = builds.get(target ?? "all") ?? promisify(execFile)(process.execPath, args);
  builds.set(target ?? "all", build);
  return build;
}

/** This process's environment without the settings that a developer may have exported. */
export function cleanEnv(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^(BINDWATCH_|DATABASE_URL$|npm_)/.test(name));
  return Object.fromEntries(kept) as NodeJS.ProcessEnv;
}

/** Starts the built product as a real process, on a free port. It does not depend on a test runner. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  if (!options.command) await buildProduct();
  const dataDir = options.dataDir ?? mkdtempSync("/tmp/bindwatch-test-");
  const [program = "", ...leading] = options.command ?? [process.execPath, BIN, "start"];
  const args = [...leading, "--port", String(options.port ?? 0), "--data-dir", dataDir, ...(options.args ?? [])];
  const env = {
    ...cleanEnv(),
    BINDWATCH_ADMIN_KEY: ADMIN_KEY,
    BINDWATCH_ENCRYPTION_KEY: ENCRYPTION_KEY,
    DATABASE_URL: options.databaseUrl,
    ...options.env,
  };
  const child = spawn(program, args, { ...options.spawn, env, stdio: ["ignore", "pipe", "pipe"] });

  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const closed = once(child, "close").then(([exitCode]) => {
    if (!options.dataDir) rmSync(dataDir, { recursive: true, force: true });
    return exitCode as number | null;
  });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", () => {
      const address = /is running at (\S+)\n.*Ctrl-C stops it/s.exec(output.stdout)?.[1];
      if (address) resolve(address);
    });
    closed.then((exitCode) => reject(new StartFailed(exitCode, output.stderr)), reject);
  });

  return {
    url,
    adminKey: ADMIN_KEY,
    dataDir,
    process: child,
    output,
    api(route, { json, ...init } = {}) {
      const body = json === undefined ? {} : { method: "POST", body: JSON.stringify(json) };
      const headers = { authorization: `Bearer ${ADMIN_KEY}`, "content-type": "application/json", ...init.headers };
      return fetch(url + route, { ...body, ...init, headers });
    },
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return closed;
    },
  };
}
