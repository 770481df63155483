import { sql } from "drizzle-orm";
import { afterAll, beforeEach } from "vitest";
import { AddressGuard } from "@/alerts/channels/address-guard";
import { createChannel } from "@/alerts/channels/manage";
import { evaluateRules } from "@/alerts/evaluate";
import { listAlerts } from "@/alerts/list-alerts";
import { deliverDue } from "@/alerts/outbox/deliver";
import { createRule } from "@/alerts/rules/manage";
import { followQueued } from "@/db/conversations/follow";
import { channelSchema } from "@/domain/alerts/channel";
import { ruleSchema } from "@/domain/alerts/rule";
import { DAY_MS, floorTo, HOUR_MS, MINUTE_MS, toIso } from "@/domain/time";
import { freshDatabase } from "../support/database";
import { entry, event, storeEvents } from "../support/events";
import { startReceiver } from "./receivers";

export const PUBLIC_URL = "https://bindwatch.example";
const ORIGIN = floorTo(Date.now(), DAY_MS) - 20 * DAY_MS + 12 * HOUR_MS;

/** Tests tell time in minutes from a noon some weeks ago. */
export const at = (minute: number) => ORIGIN + Math.round(minute * MINUTE_MS);

export const minutes = (from: number, to: number, step = 1) =>
  Array.from({ length: (to - from) / step + 1 }, (_, index) => from + index * step);

export const BROKEN = { input_transformations: [entry()] };

let conversations = 0;

/** Calls spread evenly over some minutes: clean, and each its own conversation, unless `fields` say otherwise. */
export function calls(count: number, from: number, to: number, fields: object | ((index: number) => object) = {}) {
  return Array.from({ length: count }, (_, index) =>
    event({
      time: toIso(at(from + ((to - from) * (index + 0.5)) / count)),
      environment: "production",
      service: "agent",
      account: "acme",
      conversation: `c${conversations++}`,
      input_transformations: [],
      ...(typeof fields === "function" ? fields(index) : fields),
    }),
  );
}

/** The day before minute 0, with 2% broken. */
export const usualDay = (fields: object = {}) =>
  calls(1000, -1440, 0, (index) => ({ ...(index % 50 === 7 && BROKEN), ...fields }));

/** A database and a receiver, emptied before each test, with the evaluator and the courier on a clock of the test's. */
export async function alertRig() {
  const { db, url } = await freshDatabase();
  const receiver = await startReceiver();
  const guard = new AddressGuard("127.0.0.1");
  const warnings: object[] = [];
  afterAll(receiver.close);
  beforeEach(async () => {
    for (const list of [receiver.requests, receiver.answers, warnings]) list.length = 0;
    const tables =
      "calls hourly_sources daily_sources daily_accounts daily_account_sources estimated_ids diagnosis_queue outlines lineages findings sources conversations conversation_keys conversation_totals account_totals running_conversations faulty_calls silent_runs off_time_arrivals cause_marks alert_rules alert_defaults alert_channels alert_events alert_silences incidents";
    await db.execute(
      sql.raw(
        tables
          .split(" ")
          .map((table) => `delete from ${table}`)
          .join(";"),
      ),
    );
  });

  const log = { warn: (details: object) => warnings.push(details) };
  const deliver = (minute: number) => deliverDue({ db, guard, log, publicUrl: PUBLIC_URL, clock: () => at(minute) });
  const rule = (input: object) => createRule(db, ruleSchema.parse({ kind: "spike", ...input }));
  let made = 0;
  const channel = (input: object = {}) =>
    createChannel(
      db,
      channelSchema.parse({ name: `hook ${++made}`, type: "webhook", url: receiver.url, ...input }),
      guard,
    );
  const sentTo = (path: string) => receiver.requests.filter((request) => request.path === path).map(({ body }) => body);
  return {
    db,
    url,
    receiver,
    guard,
    warnings,
    deliver,
    store: (...lists: object[][]) => storeEvents(db, lists.flat()).then(() => followQueued(db)),
    rule,
    /** A rule that follows the last minute exactly, so that a test decides when it fires and resolves. */
    drops: (input: object = {}) =>
      rule({
        name: "Drops",
        kind: "threshold",
        above: 0.5,
        window_minutes: 1,
        min_calls: 1,
        group_by: ["service"],
        ...input,
      }),
    channel,
    slack: (input: object = {}) => channel({ type: "slack", url: `${receiver.url}/slack`, ...input }),
    pager: (input: object = {}) =>
      channel({
        type: "pagerduty",
        url: `${receiver.url}/pagerduty`,
        routing_key: "key",
        severities: ["page", "ticket"],
        ...input,
      }),
    sentTo,
    titles: (): string[] => sentTo("/slack").map(({ text }) => text),
    /** Each PagerDuty event, with its dedup key as a number in order of first use. */
    pagerEvents() {
      const keys = [...new Set(sentTo("/pagerduty").map(({ dedup_key }) => dedup_key))];
      return sentTo("/pagerduty").map((body) => `${body.event_action} ${keys.indexOf(body.dedup_key)}`);
    },
    /** The email channel has no `url`. */
    mailChannel: (input: object) => createChannel(db, channelSchema.parse({ name: "mail", ...input }), guard),
    /** Evaluates and delivers at each minute, and gives the alerts as they then stand. */
    async run(...minutes: number[]) {
      for (const minute of minutes) {
        await evaluateRules(db, at(minute));
        await deliver(minute);
      }
      return listAlerts(db, at(minutes.at(-1) ?? 0));
    },
    types: () => receiver.requests.map(({ body }) => body.type),
  };
}
