import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { sql, TransactionRollbackError } from "drizzle-orm";
import { evaluateRules } from "@/alerts/evaluate";
import { rows } from "@/db/client";
import { runPlan } from "@/db/metrics/query-metrics";
import { metricsQuerySchema, queryParams } from "@/domain/metrics/query";
import { type Figure, median, ratios, repeat, round, type Size, timed } from "../figure";
import { historyBytes } from "./disk";
import { withHistories } from "./history";
import { BATCH, freshEvents, topRate } from "./ingest";
import { type Installation, inBatches, post, withInstallation } from "./installation";
import { observePages } from "./page-load";
import { MODELS } from "./traffic";

const OVERVIEW = "/?range=30d";
const CAUSES = "/causes?range=30d";

const ms = (samples: number[]) => `${round(median(samples))} ms`;

/** One request after another, so that the figure is the work done, whatever the number of cores. */
export function load(product: Installation, routes: string[]) {
  return timed(async () => {
    for (const route of routes) await product.get(route);
  });
}

/** The same requests, with metrics answered from the calls alone. The two answers must be equal. */
async function loadFromRawRows(product: Installation, routes: string[]) {
  let total = 0;
  for (const route of routes) {
    const url = new URL(route, product.server.url);
    if (url.pathname !== "/api/v1/metrics") {
      total += await load(product, [route]);
      continue;
    }
    const query = metricsQuerySchema.parse(queryParams(url.searchParams));
    const range = { from: query.from, to: query.to };
    let answer;
    total += await timed(async () => {
      answer = (await runPlan(product.db, query, { ...range, segments: [range] })).rows;
    });
    assert.deepEqual((await product.get(route)).rows, answer);
  }
  return total;
}

async function evaluateDefaultRules({ db }: Installation) {
  const [latest] = await rows<{ time: string }>(db, sql`select max(time) as time from calls`);
  let elapsed = 0;
  // In a transaction of its own that is undone, which also keeps the server's evaluator off the rules.
  const evaluation = db.transaction(async (tx) => {
    const due = await rows(tx, sql`update alert_rules set evaluated_at = null returning id`);
    assert.ok(due.length > 0);
    elapsed = await timed(() => evaluateRules(tx, Date.parse(latest?.time ?? "")));
    assert.deepEqual(
      await rows(tx, sql`select id from alert_rules where evaluated_at is null or error is not null`),
      [],
    );
    tx.rollback();
  });
  await assert.rejects(evaluation, TransactionRollbackError);
  return elapsed;
}

async function duringIngest<T>(product: Installation, rate: number, work: () => Promise<T>) {
  const pending: Promise<unknown>[] = [];
  let acknowledged = 0;
  const bodies = [...inBatches(freshEvents(Math.ceil(rate) * 30), BATCH)];
  let working = true;
  const sending = (async () => {
    for (const start = performance.now(); working && pending.length < bodies.length; ) {
      const body = bodies[pending.length] as Buffer;
      pending.push(post(product.server.url, product.key, body).then(() => (acknowledged += BATCH)));
      await setTimeout(start + (pending.length * BATCH * 1000) / rate - performance.now());
    }
    assert.ok(!working, "The prepared batches ran out");
    await Promise.all(pending);
  })();
  const began = performance.now();
  const measuring = work()
    .then((result) => ({ result, achieved: (acknowledged * 1000) / (performance.now() - began) }))
    .finally(() => {
      working = false;
    });
  return (await Promise.all([measuring, sending]))[0];
}

async function measureFilters(product: Installation, unfiltered: number[], rounds: number) {
  const [busiest] = (await product.get("/api/v1/metrics?from=2020-01-01&to=2100-01-01&group_by=release&limit=1")).rows;
  const filters = [
    "account=account-1",
    `model=${MODELS[0]}`,
    "service=service-0",
    `release=${busiest.release}`,
    "route=api.anthropic.com",
  ];
  const figures: Figure[] = [];
  for (const [index, { routes }] of (
    await observePages(
      product,
      filters.map((filter) => `${OVERVIEW}&${filter}`),
    )
  ).entries()) {
    const ours = await repeat(rounds, () => load(product, routes));
    const raw = await loadFromRawRows(product, routes);
    const what = `The same, filtered by \`${filters[index]?.split("=")[0]}\``;
    const detail = `${ms(ours)} against ${ms([raw])}`;
    figures.push(
      raw / median(ours) < 5 && median(ours) <= median(unfiltered)
        ? {
            what: `${what}, against unfiltered`,
            samples: ratios(ours, unfiltered),
            target: { atMost: 1 },
            detail: `${detail} raw`,
          }
        : { what, samples: ours.map((time) => raw / time), target: { atLeast: 5 }, detail },
    );
  }
  return figures;
}

async function checkCauses(product: Installation, routes: string[]) {
  const route = routes.find((each) => each.startsWith("/api/v1/causes?")) as string;
  const { rows: causes } = await product.get(route);
  const { rows: totals } = await product.get(route.replace("causes", "metrics"));
  assert.equal(
    causes.reduce((sum, { findings }) => sum + findings, 0),
    totals[0].breaks,
  );
}

async function loadBothPages(product: Installation, rounds: number) {
  const observed = await observePages(product, [CAUSES, ...Array(rounds).fill(OVERVIEW)]);
  const [causesRoutes = [], routes = []] = observed.map((page) => page.routes);
  await checkCauses(product, causesRoutes);
  return {
    routes,
    disk: await historyBytes(product),
    longestTasks: observed.slice(1).map((page) => page.longestTaskMs),
    overview: await repeat(rounds, () => load(product, routes)),
    causes: await repeat(rounds, () => load(product, causesRoutes)),
  };
}

type Pages = Awaited<ReturnType<typeof loadBothPages>>;

async function measureLarge(
  product: Installation,
  small: Pages,
  { quick, rounds, longRounds }: Size,
): Promise<Figure[]> {
  const { calls } = await product.totals();
  const { routes, overview, causes, longestTasks, disk } = await loadBothPages(product, rounds);
  const replayed = await observePages(product, Array(rounds + 1).fill(OVERVIEW), { replay: true });
  // Brings the calls into memory, where the rollups already are.
  await product.db.execute(sql`select max(status) from calls`);
  const raw = median(await repeat(longRounds, () => loadFromRawRows(product, routes)));
  const filtered = await measureFilters(product, overview, rounds);
  const alerts = await repeat(rounds, () => evaluateDefaultRules(product));
  const rate = (await topRate(product, quick ? 2000 : 60_000)).diagnosed / 2;
  const busy = await duringIngest(product, quick ? BATCH : rate, () => repeat(rounds, () => load(product, routes)));

  const slowdown = (what: string, ours: number[], base: number[], atMost: number): Figure => {
    return { what, samples: ratios(ours, base), target: { atMost }, detail: `${ms(ours)} against ${ms(base)}` };
  };
  const task = (what: string, samples: number[]): Figure => {
    return { what, samples, unit: " ms", target: { atMost: 200 }, detail: "Headless Chromium" };
  };
  return [
    {
      what: `The overview of 30 days at ${round(calls)} calls, faster than from raw rows`,
      samples: overview.map((time) => raw / time),
      target: { atLeast: 20 },
      detail: `${routes.length} requests in ${ms(overview)} against ${ms([raw])}`,
    },
    ...filtered,
    slowdown("The overview, against a tenth of the calls", overview, small.overview, 3),
    slowdown("The Causes page, against a tenth of the calls", causes, small.causes, 3),
    slowdown(
      `The overview during ingest (${round(busy.achieved)} a second stored, of ${round(rate)} offered), against idle`,
      busy.result,
      overview,
      3,
    ),
    slowdown("Evaluating the default rules, against one overview", alerts, overview, 10),
    task("The overview's longest browser task, with the server on the same cores", longestTasks),
    task(
      "The same, with the server's answers replayed",
      replayed.slice(1).map((page) => page.longestTaskMs),
    ),
    disk,
    small.disk,
  ];
}

export function measureQueries(size: Size) {
  return withHistories(size, async (smallDir, largeDir) => {
    const small = await withInstallation((product) => loadBothPages(product, size.rounds), smallDir);
    return withInstallation((product) => measureLarge(product, small, size), largeDir);
  });
}
