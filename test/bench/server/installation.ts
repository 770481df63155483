import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { createKey } from "@/auth/keys";
import { connect, disconnect, rows } from "@/db/client";
import { type Postgres, startEmbedded } from "@/db/embedded/start";
import { startServer } from "../../support/server";

export type Installation = Awaited<ReturnType<typeof install>>;

export async function install(postgres: Postgres, env?: Record<string, string>) {
  const server = await startServer({ databaseUrl: postgres.url, env });
  const db = connect(postgres.url, { timeoutSeconds: 0 });
  const [settings] = await rows(
    db,
    sql`select current_setting('fsync') as fsync, current_setting('synchronous_commit') as commits`,
  );
  assert.deepEqual(settings, { fsync: "on", commits: "on" });
  const { key } = await createKey(db, { name: "benchmark", scope: "ingest" });

  async function get(route: string): Promise<any> {
    const response = await server.api(route);
    assert.equal(response.status, 200, `${route} gave ${response.status}`);
    return response.json();
  }
  return {
    db,
    databaseUrl: postgres.url,
    server,
    key,
    get,
    /** Every metric, over all time, for the calls that match the filters. */
    totals: async (filters = "") => (await get(`/api/v1/metrics?from=2020-01-01&to=2100-01-01&${filters}`)).rows[0],
    async diagnosed() {
      while (
        (
          await rows(
            db,
            sql`(select 1 from diagnosis_queue limit 1) union all (select 1 from conversation_queue limit 1)`,
          )
        ).length > 0
      )
        await setTimeout(20);
    },
    async stop() {
      await server.stop();
      await disconnect(db);
      await postgres.stop();
    },
  };
}

/** The built product on a Postgres of its own, with durable commits. A `keptDir` is reused and left in place. */
export async function withInstallation<T>(
  work: (installation: Installation) => Promise<T>,
  keptDir?: string,
  env?: Record<string, string>,
) {
  const dataDir = keptDir ?? mkdtempSync("/tmp/bindwatch-bench-");
  const installation = await install(await startEmbedded(dataDir), env);
  try {
    return await work(installation);
  } finally {
    await installation.stop();
    if (!keptDir) rmSync(dataDir, { recursive: true, force: true });
  }
}

const agent = new Agent({ keepAlive: true, timeout: 2000 });

// Not `fetch`, whose own cost would take a good share of the two cores.
export function post(url: string, key: string, body: Buffer) {
  return new Promise<void>((resolve, reject) => {
    request(
      `${url}/api/v1/events`,
      { agent, method: "POST", headers: { authorization: `Bearer ${key}` } },
      async (response) => {
        const answer = await text(response);
        if (response.statusCode === 200 && answer.includes('"rejected":[]')) resolve();
        else reject(new Error(`${response.statusCode}: ${answer.slice(0, 300)}`));
      },
    )
      .on("error", reject)
      .end(body);
  });
}

export async function postAll(url: string, key: string, bodies: Iterable<Buffer>, senders: number) {
  const next = bodies[Symbol.iterator]();
  await Promise.all(
    Array.from({ length: senders }, async () => {
      for (let body = next.next(); !body.done; body = next.next()) await post(url, key, body.value);
    }),
  );
}

export function* inBatches(events: Iterable<object>, size: number) {
  let batch: object[] = [];
  for (const event of events) {
    if (batch.push(event) < size) continue;
    yield Buffer.from(JSON.stringify({ events: batch }));
    batch = [];
  }
  if (batch.length > 0) yield Buffer.from(JSON.stringify({ events: batch }));
}
