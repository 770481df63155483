import { hash } from "node:crypto";
import { sql } from "drizzle-orm";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { connect, disconnect, rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { diagnoseQueued } from "@/diagnosis/worker";
import { asDeltas } from "../diagnosis/live";
import { jsonLines, readFiles, simulatedCapture } from "../logs/support";
import { freshDatabase, MIGRATIONS } from "../support/database";
import { startIngest } from "../support/events";
import { ENCRYPTION_KEY } from "../support/secret";
import { tablesHolding } from "../support/stored-text";

const { db, url } = await freshDatabase();
const ingest = await startIngest(db);
afterAll(ingest.close);

const PROMPT = "My verification code is 123456";
const time = new Date().toISOString();
const withoutIds = (record: object) =>
  JSON.parse(JSON.stringify({ ...record, response_headers: {} }).replace(/\\?"id\\?":\\?"msg_\w+\\?",/, ""));

const records = {
  "capture.jsonl": simulatedCapture().map(withoutIds),
  "events.jsonl": [{ time, model: "claude-fable-5-1", conversation: "c-1", content: [{ type: "text", text: PROMPT }] }],
  "transcript.jsonl": [
    {
      type: "assistant",
      sessionId: "s-1",
      timestamp: time,
      message: { model: "claude-fable-5-1", content: [{ type: "text", text: PROMPT }], stop_reason: "end_turn" },
    },
  ],
};
const files = Object.fromEntries(Object.entries(records).map(([name, lines]) => [name, jsonLines(lines)]));

test("no table confirms a guess at a record without an id, and it counts once under any secret", async () => {
  const { events } = await readFiles(files);
  const hashes: string[] = events.map(({ id }) => id.replace("import_", ""));
  const guesses = Object.values(records).flatMap((lines) => lines.map((line) => hash("sha256", JSON.stringify(line))));
  expect(guesses.map((guess) => guess.slice(0, 32))).toEqual(expect.arrayContaining(hashes.slice(0, 5)));
  const confirming = async () => (await Promise.all(hashes.map((one) => tablesHolding(db, one.slice(0, 12))))).flat();

  // A base is found within a batch, and in the database.
  const sent = [...asDeltas(events.slice(0, 4)), ...events.slice(4)];
  expect((await ingest.post(sent.slice(0, 2))).body).toEqual({ accepted: 2, duplicates: 0, rejected: [] });
  expect((await ingest.post(sent.slice(2))).body).toEqual({ accepted: 4, duplicates: 0, rejected: [] });
  expect(await confirming()).toEqual([]);
  await diagnoseQueued(db);
  expect(await confirming()).toEqual([]);
  const traced = sql`select cause from findings where call_id in (select id from calls) and origin_call_id in (select id from calls)`;
  expect(await rows(db, traced)).toContainEqual({ cause: "system_rerendered" });

  const replica = connect(url);
  onTestFinished(() => disconnect(replica).finally(() => vi.unstubAllEnvs()));
  const next = "the-secret-that-replaces-the-first-one";
  vi.stubEnv("BINDWATCH_ENCRYPTION_KEY", `${next},${ENCRYPTION_KEY}`);
  await migrate(replica, MIGRATIONS);
  vi.stubEnv("BINDWATCH_ENCRYPTION_KEY", next);
  const rotated = await startIngest(replica);
  onTestFinished(rotated.close);
  expect((await rotated.post((await readFiles(files)).events)).body).toEqual({
    accepted: 0,
    duplicates: 6,
    rejected: [],
  });
});

test("another installation gives the same record another id", async () => {
  const { events } = await readFiles({ "events.jsonl": files["events.jsonl"] as string });
  const ids = new Set();
  for (const { db: own } of [await freshDatabase(), await freshDatabase()]) {
    const server = await startIngest(own);
    onTestFinished(server.close);
    await server.post(events);
    for (const { id } of await rows<any>(own, sql`select id from calls`)) ids.add(id);
  }
  expect(ids.size).toBe(2);
});
