import { pino } from "pino";
import { expect, test } from "vitest";
import { schedule } from "@/cli/server/scheduler";
import { PATIENTLY } from "../support/processes";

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
