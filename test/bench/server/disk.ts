import { sql } from "drizzle-orm";
import { rows } from "@/db/client";
import { DAY_MS } from "@/domain/time";
import { type Figure, ratios, round, type Size } from "../figure";
import { BATCH } from "./ingest";
import { type Installation, inBatches, postAll, withInstallation } from "./installation";
import { tally } from "./tally";
import { traffic } from "./traffic";

/** Bytes for each call, by what they hold. The queues and the running conversations pass, and are left out. */
export async function bytesPerCall(product: Installation) {
  const { calls } = await product.totals();
  const sizes = await rows<{ part: string; bytes: number }>(
    product.db,
    sql`select case when relname like 'call%' then 'calls' when relname ~ '^(hourly|daily)_|^sources' then 'rollups'
                    when relname ~ '^(outlines|lineages)' then 'outlines' when relname = 'findings' then 'findings'
                    when relname ~ '^(conversation(s|_keys|_profiles|_totals)|account_totals|faulty_calls|silent_runs)$' then 'conversations' end as part,
               sum(pg_total_relation_size(oid))::float8 as bytes
        from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace group by 1`,
  );
  const of = (name: string) => (sizes.find(({ part }) => part === name)?.bytes ?? Number.NaN) / calls;
  return {
    count: calls,
    calls: of("calls"),
    rollups: of("rollups"),
    diagnosis: of("outlines") + of("findings"),
    findings: of("findings"),
    conversations: of("conversations"),
  };
}

export async function historyBytes(product: Installation): Promise<Figure> {
  const { count, calls, rollups } = await bytesPerCall(product);
  const detail = `${round(calls)} in calls and their indexes, ${round(rollups)} in rollups`;
  return {
    what: `Disk for each of ${round(count)} calls`,
    samples: [calls + rollups],
    unit: " B",
    target: { atMost: 400 },
    detail,
  };
}

function outlinedBytes(calls: number, turns: number) {
  return withInstallation(async (product): Promise<Figure> => {
    const to = Date.now();
    const sent = tally(traffic({ seed: turns, calls, turns, from: to - DAY_MS / 3, to, outlines: "all" }));
    await postAll(product.server.url, product.key, inBatches(sent.events, BATCH / 5), 2);
    await product.diagnosed();
    sent.check(await product.totals());
    const bytes = await bytesPerCall(product);
    return {
      what: `Disk for each call with outlines, at ${turns} turns`,
      samples: [bytes.calls + bytes.rollups + bytes.diagnosis],
      unit: " B",
      target: { atMost: 700 },
      detail: `${round(bytes.diagnosis)} of them for the diagnosis; the conversations add ${round(bytes.conversations)}`,
    };
  });
}

export async function measureDisk({ quick }: Size) {
  const calls = quick ? 400 : 60_000;
  const [short, long] = [await outlinedBytes(calls, 20), await outlinedBytes(calls, 200)];
  const samples = ratios(long.samples, short.samples);
  return [short, long, { what: "The same at 200 turns, against 20", samples, target: { atMost: 1 }, detail: "" }];
}
