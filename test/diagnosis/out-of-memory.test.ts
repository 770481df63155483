import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { sql } from "drizzle-orm";
import { build } from "esbuild";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { rows } from "@/db/client";
import { diagnosisJob } from "@/server/diagnosis-job";
import { schedule } from "@/server/scheduler";
import { freshDatabase } from "../support/database";
import { storeEvents } from "../support/events";
import { tempFolder } from "../support/temp-folder";
import { take } from "./live";
import { findingsOf, storedFindings } from "./support";

const { db, url } = await freshDatabase();

/** The server's own thread, in which reading the outline marked `fillsHeap` takes all the memory there is. */
async function buildThread(): Promise<string> {
  const outfile = path.join(tempFolder(), "thread.cjs");
  const trap = `const parse = JSON.parse;
    const fatal = { get outline() { for (const kept = []; ; ) kept.push(Array(10_000).fill(0)); } };
    JSON.parse = (text) => (text.includes("fillsHeap") ? fatal : parse(text));`;
  const entryPoints = [path.join(import.meta.dirname, "../../server/diagnosis-thread.ts")];
  await build({ entryPoints, outfile, bundle: true, platform: "node", banner: { js: `{${trap}}` } });
  return outfile;
}

test("an outline that exhausts its thread's heap is logged and skipped, and no other is lost", async () => {
  const [fatal] = take("healthy", 1);
  const sound = take("dated prompt", 62);
  await storeEvents(db, sound.slice(0, 60));
  await storeEvents(db, [fatal]);
  await storeEvents(db, sound.slice(60));
  // It shares its shard with the calls on either side of it, and the older ones wait in another.
  await db.execute(sql`update diagnosis_queue set shard = (ordinal >= 60)::int`);
  await db.execute(sql`update diagnosis_queue set arrival = '{"fillsHeap": true}' where call_id = ${fatal?.id}`);

  const logged: any[] = [];
  const log = pino({}, { write: (line) => void logged.push(JSON.parse(line)) });
  const job = diagnosisJob(await buildThread(), { db, databaseUrl: url, log });
  // It limits only the threads that start from now on.
  setFlagsFromString("--max-old-space-size=64");
  onTestFinished(schedule([{ ...job, everyMs: 1 }], log));

  await expect.poll(() => rows(db, sql`select from diagnosis_queue`), { timeout: 100_000 }).toEqual([]);
  expect(logged.filter(({ call }) => call)).toMatchObject([
    { call: fatal?.id, err: { code: "ERR_WORKER_OUT_OF_MEMORY" } },
  ]);
  expect(logged.filter(({ err }) => err?.code === "ERR_WORKER_OUT_OF_MEMORY").length).toBeLessThanOrEqual(6);
  expect(await storedFindings(db, sound)).toHaveLength(61);
  expect(await storedFindings(db, sound)).toEqual(await findingsOf(sound));
});
