import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { latestEvents } from "@/db/alerts/events";
import { lockAllRules } from "@/db/alerts/removal";
import { listRules } from "@/db/alerts/rules";
import { deleteSilence, insertSilence, listSilences } from "@/db/alerts/silences";
import { loadStates } from "@/db/alerts/states";
import type { Executor } from "@/db/client";
import { openIncidents, recordAction } from "@/db/incidents/incidents";
import { memberKey } from "@/db/incidents/members";
import type { AlertEvent, StoredAlert } from "@/domain/alerts/alert";
import type { IncidentAction } from "@/domain/alerts/incident";
import { isSilenced, type Silence, type StoredSilence, type silenceSchema } from "@/domain/alerts/silence";
import { notFound } from "@/domain/errors";
import { grouped } from "@/domain/grouped";
import { MINUTE_MS, toIso } from "@/domain/time";
import { closeGroundless, countFaults } from "../close-groundless";
import { silencedCalls } from "../detect/silenced-calls";
import { tellChannels } from "../outbox/tell";
import { recordSteps } from "../record-steps";
import { isOpen } from "../state-machine";

export type NewSilence = z.output<typeof silenceSchema> & Pick<StoredSilence, "within">;

/** Closes the wider alerts that were made of the newly silenced calls, and gives the `memberKey` of each. */
async function closeWiderAlerts(
  tx: Executor,
  added: StoredSilence,
  earlier: StoredSilence[],
  now: number,
): Promise<string[]> {
  const closed = [];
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
    closed.push(...steps.flatMap(({ before }) => (before ? memberKey(rule.id, before.group) : [])));
  }
  return closed;
}

const openIncidentIds = async (db: Executor): Promise<string[]> => (await openIncidents(db)).map(({ id }) => id);

/** Enters the act in the timeline of each of these incidents in which it touches an alert. */
async function noteInIncidents(
  db: Executor,
  incidents: readonly string[],
  touches: (alert: AlertEvent) => boolean,
  { action, actor, now }: { action: IncidentAction; actor: string; now: number },
): Promise<void> {
  const touched = (await latestEvents(db, incidents)).filter(touches);
  for (const [incident, events] of grouped(touched, ({ incident_id }) => incident_id as string)) {
    await recordAction(
      db,
      incident,
      action,
      actor,
      now,
      events.map(({ id }) => id),
    );
  }
}

export async function createSilence(
  db: Executor,
  input: NewSilence,
  now = Date.now(),
  actor = "unknown",
): Promise<Silence> {
  const { rule_id = null, filters, comment, minutes, within } = input;
  if (rule_id && !(await listRules(db)).some(({ id }) => id === rule_id)) throw notFound("rule");
  const silence = { id: randomUUID(), rule_id, filters, comment, ends_at: toIso(now + minutes * MINUTE_MS) };
  await db.transaction(async (tx) => {
    await lockAllRules(tx);
    const earlier = await listSilences(tx, now);
    const open = await openIncidentIds(tx);
    await insertSilence(tx, { ...silence, within });
    const closed = new Set(await closeWiderAlerts(tx, { ...silence, within }, earlier, now));
    await tellChannels(tx, now);
    const touches = ({ rule, group }: AlertEvent): boolean =>
      isSilenced([silence], rule, group) || closed.has(memberKey(rule.id, group));
    await noteInIncidents(tx, open, touches, { action: "silenced", actor, now });
  });
  return silence;
}

export async function removeSilence(db: Executor, id: string, now: number, actor: string): Promise<void> {
  const running = (await listSilences(db, now)).find((silence) => silence.id === id);
  if (!(await deleteSilence(db, id))) throw notFound("silence");
  if (!running) return;
  const touches = ({ rule, group }: AlertEvent): boolean => isSilenced([running], rule, group);
  await noteInIncidents(db, await openIncidentIds(db), touches, { action: "silence_ended", actor, now });
}
