import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import type { Layout } from "./layout";
import { asOwner } from "./owner";

export interface Program {
  child: ChildProcess;
  /** Gives whether it succeeded. */
  exited: Promise<boolean>;
}

/** Starts one of Postgres's programs as the data's owner, with its output in the log. */
export function runProgram(layout: Layout, program: string, args: string[]): Program {
  const log = openSync(layout.log, "a", 0o600);
  const dataDir = openSync(layout.dataDir, "r");
  const child = spawn(program, args, {
    ...asOwner(layout.owner),
    // The fourth is what `INHERITED_DATA_DIR` names.
    stdio: ["ignore", log, log, dataDir],
    // Ctrl-C must not reach it before the requests in flight are finished.
    detached: true,
  });
  closeSync(log);
  closeSync(dataDir);
  const exited = new Promise<boolean>((resolve) => {
    child.on("exit", (code) => resolve(code === 0)).on("error", () => resolve(false));
  });
  return { child, exited };
}

export function lastFailure({ log }: Layout): string {
  return [...readFileSync(log, "utf8").matchAll(/(?:FATAL|PANIC|error): +(.*)/g)].at(-1)?.[1] ?? "it exited";
}
