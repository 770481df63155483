import { expect, it } from "vitest";
import { listCalls } from "@/db/calls/list-calls";
import type { Metric } from "@/domain/metrics/definitions";
import { diagnosedTraffic } from "../../support/diagnosed-traffic";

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
