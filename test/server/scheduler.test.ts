import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { schedule } from "@/server/scheduler";
import { runThread } from "@/server/thread";
import { PATIENTLY } from "../support/processes";
import { tempFolder } from "../support/temp-folder";

test("a failing job is retried, logged once for each fault, and holds up no other", async () => {
  const messages: string[] = [];
  const log = pino({}, { write: (line) => void messages.push(JSON.parse(line).msg) });
  const runs = { failing: 0, slow: 0 };
  async function failThreeTimes() {
    if (++runs.failing <= 3) throw new Error("down");
  }
  function runUntilStopped(stopping: AbortSignal) {
    runs.slow += 1;
    return new Promise((resolve) => stopping.addEventListener("abort", resolve));
  }

  const stop = schedule(
    [
      { name: "slow", everyMs: 1, run: runUntilStopped },
      { name: "failing", everyMs: 1, run: failThreeTimes },
    ],
    log,
  );
  await expect.poll(() => runs.failing, PATIENTLY).toBeGreaterThan(5);
  await stop();
  expect(messages).toEqual(["background job failed", "background job recovered"]);
  expect(runs.slow).toBe(1);
});

test("a thread that crashes after an hour is logged and started again each time, and ends with the schedule", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const messages: string[] = [];
  const log = pino({}, { write: (line) => void messages.push(JSON.parse(line).err.message) });
  const folder = tempFolder();
  const [file, started] = [path.join(folder, "thread.cjs"), path.join(folder, "started")];
  writeFileSync(
    file,
    `if (require("node:worker_threads").workerData <= 2) throw new Error("crashed");
     require("node:fs").writeFileSync(${JSON.stringify(started)}, "yes");
     setInterval(() => {}, 1000);`,
  );
  const threads: Promise<void>[] = [];
  function run(stopping: AbortSignal) {
    vi.setSystemTime(Date.now() + 3_600_000);
    threads.push(runThread(file, threads.length + 1, stopping));
    return threads.at(-1) as Promise<void>;
  }

  const stop = schedule([{ name: "thread", everyMs: 1, run }], log);
  await expect.poll(() => readFileSync(started, "utf8"), PATIENTLY).toBe("yes");
  await stop();
  await expect(threads[2]).rejects.toThrow("aborted");
  expect(messages).toEqual(["crashed", "crashed"]);
});

test("many jobs that pause at once raise no warning of a leak", async () => {
  const warned = vi.spyOn(process, "emitWarning");
  onTestFinished(() => warned.mockRestore());
  const jobs = Array.from({ length: 30 }, (_, index) => ({
    name: `job ${index}`,
    everyMs: 60_000,
    run: async () => {},
  }));

  const stop = schedule(jobs, pino({ enabled: false }));
  await setImmediate();
  await stop();
  expect(warned).not.toHaveBeenCalled();
});
