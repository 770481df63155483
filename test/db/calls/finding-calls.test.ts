import { expect, it } from "vitest";
import { countCalls } from "@/db/calls/count-calls";
import { listCalls } from "@/db/calls/list-calls";
import type { Metric } from "@/domain/metrics/definitions";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";
import { event, storeEvents } from "../../support/events";

const { db, traffic } = await diagnosedTraffic();

it("lists the call behind a finding, and not the later ones that replay it", async () => {
  const t = traffic();
  const broken = await t.brokenChat({ conversation: "broken" });
  const breaking = broken.answers.at(-1).id;
  await broken.say();
  const stripped = await t.chat({ conversation: "stripped" }).turns(2);
  await stripped.stripThinking().say();
  await t.settle();

  const ids = async (metric: Metric) => (await listCalls(db, { ...t.scope(), metric })).rows.map(({ id }) => id);
  expect(await ids("prefix_mismatch_calls")).toHaveLength(2);
  expect(await ids("breaks")).toEqual([breaking]);
  expect(await ids("newly_stale_blocks")).toEqual([breaking]);
  expect(await ids("stripped_blocks")).toEqual([stripped.answers.at(-1).id]);
});

it("pages through a cause's calls, counts them, and takes no call for another with its id", async () => {
  const t = traffic();
  const breaking: string[] = [];
  for (const account of ["acme", "globex", "acme"])
    breaking.unshift((await t.brokenChat({ account })).answers.at(-1).id);
  await t.settle();
  const query = { ...t.scope(), finding: { cause: "system_rerendered" } } as const;
  const [newest, older] = (await listCalls(db, query)).rows;
  await storeEvents(db, [event({ id: newest?.id, time: older?.time, environment: t.environment })]);

  const first = await listCalls(db, { ...query, limit: 2 });
  const second = await listCalls(db, { ...query, limit: 2, after: first.rows[1] });
  expect([first, second].map(({ rows }) => rows.map(({ id }) => id))).toEqual([
    breaking.slice(0, 2),
    breaking.slice(2),
  ]);
  expect(second.next_cursor).toBeNull();
  expect(await countCalls(db, query)).toEqual({ count: 3 });
  expect(await countCalls(db, { ...query, ...t.scope({ account: ["globex"] }) })).toEqual({ count: 1 });
  expect(await countCalls(db, { ...query, metric: "stripped_blocks" })).toEqual({ count: 0 });
});
