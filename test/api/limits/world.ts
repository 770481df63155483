import { afterAll, expect } from "vitest";
import { AddressGuard } from "@/alerts/channels/address-guard";
import { createChannel } from "@/alerts/channels/manage";
import { evaluateRules } from "@/alerts/evaluate";
import { listIncidents } from "@/alerts/incidents/read";
import { createRule } from "@/alerts/rules/manage";
import { createSilence } from "@/alerts/silences/manage";
import { addRefusals, storeSenderTotals } from "@/db/health/senders";
import { diagnoseQueued } from "@/diagnosis/worker";
import type { Limit } from "@/domain/access/limit";
import { channelSchema } from "@/domain/alerts/channel";
import { ruleSchema } from "@/domain/alerts/rule";
import { floorTo, HOUR_MS } from "@/domain/time";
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
  afterAll(ingest.close);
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

  async function addTeam(team: Team, limit: Limit, environment = "production") {
    const { service, account, mark } = team;
    const broken = await addCalls(team, environment);
    await settle();
    await storeSenderTotals(db, [{ id: mark, service, environment, reason: "queue_full", count: 3 }]);
    await addRefusals(db, [
      { hour: new Date(floorTo(Date.now(), HOUR_MS)), service, reason: "invalid_event", count: 2 },
    ]);
    const settings = channelSchema.parse({
      name: `${mark} hook`,
      type: "webhook",
      url: `http://127.0.0.1/${mark}`,
      ...limit,
    });
    const channel = await createChannel(db, settings, new AddressGuard("127.0.0.1"));
    const filters = { service: [service], account: [account] };
    const own = await rule({ name: `${mark} rule`, filters });
    const silence = await createSilence(db, { filters: { ...filters, release: ["old"] }, minutes: 60, comment: mark });
    await evaluateRules(db, Date.now() + 60_000 * ++evaluations);
    const incident = (await listIncidents(db)).find(({ alerts }) => alerts.some((alert) => alert.rule.id === own.id));
    return {
      ...{
        service,
        account,
        environment,
        release: `${mark}-2`,
        label: `${mark}-broken`,
        call: broken.answers.at(-1).id,
      },
      ...{ incident: incident.id, channel: channel.id, silence: silence.id, rule: own.id },
    } satisfies Subject;
  }
  let evaluations = 0;

  return { db, agents, rule, settle, addTeam, REJECT };
}
