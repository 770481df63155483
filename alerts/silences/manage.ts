import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { lockAllRules } from "@/db/alerts/removal";
import { listRules } from "@/db/alerts/rules";
import { deleteSilence, insertSilence, listSilences } from "@/db/alerts/silences";
import { loadStates } from "@/db/alerts/states";
import type { Executor } from "@/db/client";
import { openIncidents, recordAction } from "@/db/incidents/incidents";
import { loadMembers } from "@/db/incidents/members";
import type { StoredAlert } from "@/domain/alerts/alert";
import type { IncidentAction } from "@/domain/alerts/incident";
import { isSilenced, type Silence, type silenceSchema } from "@/domain/alerts/silence";
import { notFound } from "@/domain/errors";
import { MINUTE_MS, toIso } from "@/domain/time";
import { closeGroundless, countFaults } from "../close-groundless";
import { silencedCalls } from "../detect/silenced-calls";
import { tellChannels } from "../outbox/tell";
import { recordSteps } from "../record-steps";
import { isOpen } from "../state-machine";

/** Closes the wider alerts that were made of the newly silenced calls, and gives their incidents. */
async function closeWiderAlerts(tx: Executor, added: Silence, earlier: Silence[], now: number): Promise<string[]> {
  const incidents = [];
  for (const { evaluated_at: _at, error, ...rule } of await listRules(tx)) {
    // A rule that cannot be evaluated must not keep anyone from silencing.
    if (error !== null || silencedCalls([added], rule).length === 0) continue;
    const [leftOut, without] = [silencedCalls(earlier, rule), silencedCalls([...earlier, added], rule)];
    const shares = new Map<StoredAlert, number>();
    for (const alert of (await loadStates(tx, rule.id)).filter(isOpen)) {
      const share = 1 - (await countFaults(tx, rule, alert, without)) / (await countFaults(tx, rule, alert, leftOut));
      if (share > 0) shares.set(alert, share);
    }
    const until = Date.parse(added.ends_at);
    const steps = await closeGroundless(tx, rule, { reason: "silenced", shares, without, until }, now);
    await recordSteps(tx, rule, steps, now);
    incidents.push(...steps.flatMap(({ before }) => before?.incident ?? []));
  }
  return incidents;
}

/** Enters the act in the timeline of each open incident that has an alert under the silence. */
async function noteInIncidents(
  db: Executor,
  silence: Silence,
  action: IncidentAction,
  actor: string,
  now: number,
  alsoIn: readonly string[] = [],
): Promise<void> {
  const open = (await openIncidents(db)).map(({ id }) => id);
  const covered = (await loadMembers(db, open, now)).filter(({ rule, group }) => isSilenced([silence], rule, group));
  for (const id of new Set([...alsoIn, ...covered.flatMap(({ incident_id }) => incident_id ?? [])])) {
    await recordAction(db, id, action, actor, now);
  }
}

export async function createSilence(
  db: Executor,
  input: z.output<typeof silenceSchema>,
  now = Date.now(),
  actor = "unknown",
): Promise<Silence> {
  const { rule_id = null, filters, comment, minutes } = input;
  if (rule_id && !(await listRules(db)).some(({ id }) => id === rule_id)) throw notFound("rule");
  const silence = { id: randomUUID(), rule_id, filters, comment, ends_at: toIso(now + minutes * MINUTE_MS) };
  await db.transaction(async (tx) => {
    await lockAllRules(tx);
    const earlier = await listSilences(tx, now);
    await insertSilence(tx, silence);
    const closedIn = await closeWiderAlerts(tx, silence, earlier, now);
    await tellChannels(tx, now);
    await noteInIncidents(tx, silence, "silenced", actor, now, closedIn);
  });
  return silence;
}

export async function removeSilence(db: Executor, id: string, now: number, actor: string): Promise<void> {
  const running = (await listSilences(db, now)).find((silence) => silence.id === id);
  if (!(await deleteSilence(db, id))) throw notFound("silence");
  if (running) await noteInIncidents(db, running, "silence_ended", actor, now);
}
