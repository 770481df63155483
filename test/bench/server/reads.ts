/** Every read operation of the API's own table, on a large history and on a tenth of it. */

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { OPERATIONS } from "@/api/table";
import { rows } from "@/db/client";
import { DAY_MS, MINUTE_MS, toIso } from "@/domain/time";
import { seeded } from "../../support/random";
import { type Figure, median, round, type Size } from "../figure";
import { examplesIn } from "./examples";
import { callsInHistory, withHistories } from "./history";
import { type Installation, withInstallation } from "./installation";

/** The target for ten times the calls. A read that misses it is printed in bold. */
const MOST_GROWTH = 3;

/** They send a browser on, and read nothing. */
const REDIRECTS = ["GET /sign-in/demo", "GET /sign-in/sso"];

/** An incident over a day of one service's mismatches. Its rule is deleted again, so that the other parts do not meet it. */
async function anIncident({ server, get }: Installation, service: string): Promise<string> {
  const json = {
    ...{ name: `Benchmark ${Date.now()}`, kind: "threshold", metric: "prefix_mismatch_rate", above: 0.0001 },
    ...{
      window_minutes: 1440,
      min_calls: 1,
      group_by: [],
      filters: { environment: ["production"], service: [service] },
    },
  };
  const made = await server.api("/api/v1/alert-rules", { json });
  assert.ok(made.ok, `Creating a rule gave ${made.status}`);
  const { id } = await made.json();
  for (const deadline = Date.now() + 3 * MINUTE_MS; Date.now() < deadline; await setTimeout(500)) {
    const { alerts } = await get("/api/v1/alerts");
    const incident = alerts.find(({ rule }) => rule.id === id)?.incident_id;
    if (!incident) continue;
    assert.ok((await server.api(`/api/v1/alert-rules/${id}`, { method: "DELETE" })).ok);
    return incident;
  }
  throw new Error("The rule did not fire. A history in BENCH_DATA must be less than a day old.");
}

/** The queries to time for each operation that takes any. One that is not named here is asked without. */
async function queriesOf(product: Installation): Promise<Record<string, Record<string, string>>> {
  const { to, month, cause, call, release } = await examplesIn(product);
  const ragged = `from=${toIso(to - 20.52 * DAY_MS)}&to=${toIso(to - 3.27 * DAY_MS)}&environment=production`;
  // Together they have a twelfth of the calls.
  const twenty = Array.from({ length: 20 }, (_, at) => `&account=account-${21 + at}`).join("");
  const scopes = {
    "": month,
    "a ragged range": ragged,
    "the largest account": `${month}&account=account-1`,
    "twenty small accounts": month + twenty,
  };
  const ofCause = `${month}&service=${cause.service}&cause=${cause.cause}${cause.path ? `&path=${cause.path}` : ""}`;
  const incident = await anIncident(product, cause.service);
  const ofRelease = `service=${release.service}&release=${release.release}`;
  // Paused, and at a name that cannot exist, so nothing is ever sent.
  const channel = await product.server.api("/api/v1/channels", {
    json: {
      name: `Benchmark ${Date.now()}`,
      type: "email",
      host: "mail.invalid",
      from: "a@example.com",
      to: ["b@example.com"],
      paused: true,
    },
  });
  assert.ok(channel.ok, `Creating a channel gave ${channel.status}`);
  const plain = (query: string) => ({ "": query });
  return {
    "/metrics": { ...scopes, "by day and release": `${month}&interval=day&group_by=release` },
    "/calls": { ...scopes, "a search": `${month}&search=${call.request_id}`, "one cause": ofCause },
    "/calls/count": {
      ...scopes,
      "one cause": ofCause,
      "with dropped blocks": `${month}&metric=dropped_blocks`,
      "one cause's with a mismatch": `${ofCause}&metric=prefix_mismatch_calls`,
      "a user's": `${month}&search=${call.end_user}`,
      "swallowed and not hidden": `${month}&metric=swallowed_responses&without=swallowed_hidden_responses`,
    },
    "/calls/export": plain(month),
    "/causes": scopes,
    "/causes/detail": plain(ofCause),
    "/causes/advice": plain(ofCause),
    "/causes/evidence": scopes,
    "/conversations": {
      ...scopes,
      stuck: `${month}&show=stuck`,
      "one verdict": `${month}&service=service-0&verdict=drops`,
      "one cause": ofCause,
      "a user": `${month}&search=${call.end_user}`,
      "an incident's": `${month}&incident=${incident}`,
      "a release's": `${month}&${ofRelease}&release_count=conversations`,
    },
    "/conversations/export": plain(month),
    "/conversations/timeline": plain(`call=${call.id}`),
    "/conversations/comparison": plain(`call=${call.id}`),
    "/readiness": scopes,
    "/swallowed-text": scopes,
    "/waste": { "": month, "one cause": ofCause },
    "/losses": plain(month),
    "/releases": plain(month),
    "/releases/compare": plain(ofRelease),
    "/alerts/history": plain(month),
    "/channels/{id}/deliveries": plain((await channel.json()).id),
    "/incidents/{id}": plain(incident),
  };
}

/** The server reads a few more pages of an export before it sees that nobody wants them. */
const EXPORT_ENDS_MS = 500;

/** An export is timed to its first byte. */
async function timeRead(product: Installation, path: string) {
  const start = performance.now();
  const response = await product.server.api(path);
  assert.equal(response.status, 200, `${path} gave ${response.status}`);
  const reader = path.includes("/export") ? response.body?.getReader() : undefined;
  await (reader ? reader.read() : response.arrayBuffer());
  const ms = performance.now() - start;
  if (reader) await reader.cancel().then(() => setTimeout(EXPORT_ENDS_MS));
  return ms;
}

/** The path of each read, by its name. */
async function readsOf(product: Installation) {
  const queries = await queriesOf(product);
  const paths = new Map<string, string>();
  for (const route of Object.keys(OPERATIONS).filter((each) => each.startsWith("GET ") && !REDIRECTS.includes(each))) {
    const path = route.slice("GET ".length);
    const cases = Object.entries((path.startsWith("/api/v1") && queries[path.slice("/api/v1".length)]) || { "": "" });
    for (const [name, query] of cases)
      paths.set(
        `\`${path}\`${name && `, ${name}`}`,
        path.includes("{id}") ? path.replace("{id}", query) : `${path}?${query}`,
      );
  }
  return paths;
}

/**
 * The milliseconds of each read on each installation, by its name. A round takes every read once, on one installation
 * after the other, and in a new order. So a background job spoils one sample of a read, and not all.
 */
export async function timeReads(products: Installation[], rounds: number) {
  const reads = await Promise.all(products.map(readsOf));
  const times = new Map([...(reads[0]?.keys() ?? [])].map((name) => [name, products.map((): number[] => [])]));
  const random = seeded(1);
  for (let round = -1; round < rounds; round++) {
    const shuffled = [...times].map((read) => ({ read, place: random.next() })).sort((a, b) => a.place - b.place);
    for (const [name, samples] of shuffled.map(({ read }) => read)) {
      for (const [at, product] of products.entries()) {
        const ms = await timeRead(product, reads[at]?.get(name) as string);
        // The first round warms up.
        if (round >= 0) samples[at]?.push(ms);
      }
    }
  }
  return times;
}

/** The running conversations and the queue are left out: they are passing, and their space is reused. */
async function conversationBytes(product: Installation): Promise<Figure> {
  const { calls } = await product.totals();
  const sizes = await rows<{ name: string; bytes: number }>(
    product.db,
    sql`select relname as name, pg_total_relation_size(oid)::float8 / ${calls} as bytes from pg_class where relkind = 'r'
      and relname ~ '^(conversations|conversation_(keys|profiles|totals)|faulty_calls|silent_runs|account_totals|breakdowns)$' order by 2 desc`,
  );
  return {
    what: `Disk for the conversations, for each of ${round(calls)} calls`,
    samples: [sizes.reduce((sum, { bytes }) => sum + bytes, 0)],
    unit: " B",
    target: { atMost: 60 },
    detail: sizes.map(({ name, bytes }) => `${round(bytes)} in \`${name}\``).join(", "),
  };
}

export function measureReads(size: Size) {
  const [{ rounds }, calls] = [size, callsInHistory(size)];
  return withHistories(size, async (smallDir, largeDir): Promise<Figure[]> => {
    const measure = async (...products: Installation[]) =>
      [await timeReads(products, rounds), await Promise.all(products.map(conversationBytes))] as const;
    const [times, disks] = await withInstallation(
      (small) => withInstallation((large) => measure(small, large), largeDir),
      smallDir,
    );
    const figures = [...times].map(([what, [ofSmall = [], samples = []]]): Figure => {
      const [now, before] = [median(samples), median(ofSmall)];
      const growth = `${round(now / before)}× its ${round(before)} ms at ${round(calls / 10)} calls`;
      const detail = now > MOST_GROWTH * before ? `**${growth}**` : growth;
      return { what, samples, unit: " ms", target: { atMost: 500 }, detail };
    });
    return [...figures, ...disks];
  });
}
