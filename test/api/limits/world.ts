import { sql } from "drizzle-orm";
import { afterAll, expect } from "vitest";
import { AddressGuard } from "@/alerts/channels/address-guard";
import { createChannel } from "@/alerts/channels/manage";
import { evaluateRules } from "@/alerts/evaluate";
import { refreshFigures } from "@/alerts/incidents/figures";
import { listIncidents } from "@/alerts/incidents/read";
import { deliverDue } from "@/alerts/outbox/deliver";
import { createRule } from "@/alerts/rules/manage";
import { createSilence } from "@/alerts/silences/manage";
import { limitSilence } from "@/alerts/silences/within";
import { addRefusals, storeSenderTotals } from "@/db/health/senders";
import { diagnoseQueued } from "@/diagnosis/worker";
import type { Limit } from "@/domain/access/limit";
import { channelSchema } from "@/domain/alerts/channel";
import { ruleSchema } from "@/domain/alerts/rule";
import { grouped } from "@/domain/grouped";
import { floorTo, HOUR_MS } from "@/domain/time";
import { startMailServer, startReceiver } from "../../alerts/receivers";
import { startAgents } from "../../support/agents";
import { freshDatabase } from "../../support/database";
import { startIngest } from "../../support/events";
import type { Subject } from "./calls";

const REJECT = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "error" } };

export interface Team {
  service: string;
  account: string;
  /** Begins every other name of theirs. */
  mark: string;
}

/** An installation to which teams are added, each with every kind of thing that an operation can tell of. */
export async function startWorld() {
  const { db } = await freshDatabase();
  const ingest = await startIngest(db);
  const [receiver, mail] = [await startReceiver(), await startMailServer()];
  for (const { close } of [ingest, receiver, mail]) afterAll(close);
  const guard = new AddressGuard("127.0.0.1");
  const agents = startAgents({ url: ingest.url, key: ingest.key }, 1);
  const rule = (fields: object) =>
    createRule(db, ruleSchema.parse({ kind: "threshold", above: 0.01, window_minutes: 720, min_calls: 1, ...fields }));

  async function settle() {
    expect((await agents.flush()).dropped).toBe(0);
    await diagnoseQueued(db);
  }

  async function addCalls({ service, account, mark }: Team, environment: string) {
    const labels = (name: string, release = `${mark}-2`) => ({
      ...{ service, account, environment, release },
      ...{ route: `${mark}-route`, user: `${mark}-user`, conversation: `${mark}-${name}` },
    });
    const tools = [{ name: `${mark}_tool`, input_schema: { type: "object" } }];
    await agents.chat(labels("good", `${mark}-1`), { tools }).turns(2);
    const silent = agents.chat(labels("silent"), { tools });
    for (let turn = 0; turn < 4; turn++) await silent.say({ blocks: ["thinking", "thinking", "tool_use"] });
    await agents.brokenChat(labels("stuck"), { tools, thinking: REJECT });
    const broken = await agents.brokenChat(labels("broken"), { tools });
    await ingest.post({ id: `${mark}-plain`, time: agents.clock.now, model: `${mark}-model`, ...labels("plain") });
    return broken;
  }

  function channel(name: string, type: string, fields: object = {}) {
    const place = type === "email" ? mail.settings : { url: `${receiver.url}/${name}/${type}` };
    const given = { name: `${name} ${type}`, type, severities: ["page", "ticket"], ...place, ...fields };
    return createChannel(
      db,
      channelSchema.parse({ ...given, ...(type === "pagerduty" && { routing_key: name }) }),
      guard,
    );
  }

  const teams: { mark: string; limit: Limit; subject: Subject }[] = [];

  /** Its incident and its silence are known after `alert`. */
  async function addTeam(team: Team, limit: Limit, types: readonly string[], environment = "production") {
    const { service, account, mark } = team;
    const broken = await addCalls(team, environment);
    await settle();
    await storeSenderTotals(db, [{ id: mark, service, environment, reason: "queue_full", count: 3 }]);
    await addRefusals(db, [
      { hour: new Date(floorTo(Date.now(), HOUR_MS)), service, reason: "invalid_event", count: 2 },
    ]);
    const channels: string[] = [];
    for (const type of types) channels.push((await channel(mark, type, limit)).id);
    const own = await rule({ name: `${mark} rule`, filters: { service: [service], account: [account] } });
    const names = { release: `${mark}-2`, label: `${mark}-broken`, call: broken.answers.at(-1).id };
    const subject: Subject = {
      service,
      account,
      environment,
      ...names,
      channels,
      rule: own.id,
      incident: "",
      silence: "",
    };
    teams.push({ mark, limit, subject });
    return subject;
  }

  /** Alerts afresh, always at the same moments, and each team silences its own rule. Gives what the first team was sent. */
  async function alert(now: number) {
    const tables = ["alert_states", "alert_events", "alert_deliveries", "alert_threads", "alert_silences", "incidents"];
    await db.execute(
      sql.raw(`${tables.map((table) => `delete from ${table};`).join("")}
        update alert_rules set evaluated_at = null; update alert_channels set rests_until = null`),
    );
    for (const list of [receiver.requests, mail.mails]) list.length = 0;
    await evaluateRules(db, now);
    await deliverDue({ db, guard, publicUrl: "http://localhost", log: console, clock: () => now + 60_000 });
    const incidents = await listIncidents(db);
    for (const { mark, limit, subject } of teams) {
      subject.incident = incidents.find(({ alerts }) => alerts.some(({ rule }) => rule.id === subject.rule)).id;
      const silence = await limitSilence(db, limit, { rule_id: subject.rule, filters: {}, minutes: 60, comment: mark });
      subject.silence = (await createSilence(db, silence, now + 61_000, mark)).id;
    }
    await refreshFigures(db, now + 62_000);
    const sent = grouped(receiver.requests, ({ path }) => path);
    const own = [...sent].filter(([path]) => path.startsWith(`/${teams[0].mark}/`));
    return {
      ...Object.fromEntries(own.map(([path, requests]) => [path, requests.map(({ body }) => body)])),
      email: mail.mails.map(({ text }) => text),
    };
  }

  return { db, agents, ingest, rule, channel, settle, addTeam, alert, REJECT };
}
