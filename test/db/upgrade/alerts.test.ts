import { createHash } from "node:crypto";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { AddressGuard } from "@/alerts/channels/address-guard";
import { changeChannel } from "@/alerts/channels/manage";
import { evaluateRules } from "@/alerts/evaluate";
import { listIncidents } from "@/alerts/incidents/read";
import { deliverDue } from "@/alerts/outbox/deliver";
import { removeRule } from "@/alerts/rules/manage";
import { listChannels } from "@/db/alerts/channels";
import { listRules } from "@/db/alerts/rules";
import { rows } from "@/db/client";
import { migrate } from "@/db/migrate";
import { MINUTE_MS, toIso } from "@/domain/time";
import { startReceiver } from "../../alerts/receivers";
import { MIGRATIONS } from "../../support/database";
import { databaseOf, recordOf } from "../../support/released";

const guard = new AddressGuard("127.0.0.1");
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

/** Migrates, and points the stored channels at a receiver of this test before anything is sent. */
async function upgrade(db) {
  await migrate(db, MIGRATIONS);
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  for (const { id, settings } of await listChannels(db)) {
    if (settings.type !== "email") await changeChannel(db, id, { url: `${receiver.url}/${settings.type}` }, guard);
  }
  return {
    sentTo: (type: string) => receiver.requests.filter(({ path }) => path === `/${type}`).map(({ body }) => body),
    async deliver(now: number) {
      for (const time of [now, now + MINUTE_MS]) {
        await deliverDue({ db, guard, log: { warn() {} }, publicUrl: "", clock: () => time });
      }
    },
  };
}

test("0.2.1's waiting messages go out once, and its open incident ends under the same PagerDuty key", async () => {
  const { db } = await databaseOf("0.2.1");
  const [stopped] = await rows<{ time: string }>(
    db,
    sql`select max(due_at) as time from alert_deliveries where status = 'pending'`,
  );
  const now = new Date(stopped?.time ?? "").getTime();
  const { sentTo, deliver } = await upgrade(db);
  const [incident] = await listIncidents(db, { state: "open" }, now);
  expect(JSON.stringify(recordOf("0.2.1").open_incident)).toContain(incident?.id);

  await evaluateRules(db, now + 10_000);
  await deliver(now + MINUTE_MS);
  await removeRule(db, incident?.alerts[0]?.rule.id as string, now + 3 * MINUTE_MS);
  await deliver(now + 3 * MINUTE_MS);

  const dedup_key = sha256(`incident/${incident?.id}/page`);
  expect(sentTo("pagerduty")).toMatchObject([
    { event_action: "acknowledge", dedup_key },
    { event_action: "resolve", dedup_key },
  ]);
  expect(sentTo("slack").map(({ text }) => text.split(":")[0])).toEqual(["Firing", "Closed"]);
  expect(sentTo("webhook")).toMatchObject([{ type: "alert.resolved", data: { reason: "rule_deleted" } }]);
});

test("an alert that 0.1.0 left open gets an incident, is not told again, and ends under its old PagerDuty key", async () => {
  const { db } = await databaseOf("0.1.0");
  const now = Date.now();
  const settings = { name: "Receiver", url: "http://127.0.0.1/", paused: false, severities: ["page", "ticket"] };
  for (const own of [{ type: "slack" }, { type: "pagerduty", routing_key: "key" }]) {
    const json = JSON.stringify({ ...settings, ...own });
    await db.execute(sql`insert into alert_channels (settings, secret) values (${json}::text::jsonb, 'whsec_')`);
  }
  const [rule] = await rows<{ id: string }>(db, sql`select id from alert_rules order by position limit 1`);
  const digest = "3Z1wMgWdazzTj7oUT4uFNUmI4WW-p5tEQWv_Fn7larM";
  const window = { from: toIso(now - 5 * MINUTE_MS), to: toIso(now) };
  const counts = { conversations: 9, unlinked_calls: 0, expected: 0.1, affected_calls: 9, calls: 20 };
  const alert = {
    ...{ group: { environment: "production", service: "agent" }, state: "firing", since: now, cause: null },
    notified: (await rows<{ id: string }>(db, sql`select id from alert_channels`)).map(({ id }) => id),
    reading: { kind: "spike", metric: "prefix_dropped_calls", ...window, ...counts },
    memory: { rate: 0.01, shape: 9, clump: 2, firingRate: 0.4, peakShare: 0.4, firingFrom: now, clearFrom: 0 },
  };
  await db.execute(
    sql`insert into alert_states values (${rule?.id}, ${digest}, ${JSON.stringify(alert)}::text::jsonb)`,
  );

  const { sentTo, deliver } = await upgrade(db);
  expect(new Set((await listChannels(db)).map(({ settings }) => settings.name)).size).toBe(3);
  expect(await listIncidents(db, {}, now)).toMatchObject([{ state: "open", service: "agent", severity: "page" }]);
  await evaluateRules(db, now + MINUTE_MS);
  expect((await listRules(db)).filter(({ error }) => error)).toEqual([]);
  await removeRule(db, rule?.id as string, now + 2 * MINUTE_MS);
  await deliver(now + 2 * MINUTE_MS);

  expect(sentTo("pagerduty")).toEqual([
    { routing_key: "key", dedup_key: sha256(`${rule?.id}/${digest}`), event_action: "resolve" },
  ]);
  expect(sentTo("slack")).toMatchObject([{ text: "Closed: Lost thinking in agent (production)" }]);
  expect(sentTo("webhook")).toMatchObject([{ type: "alert.resolved" }]);
});
