import { sql } from "drizzle-orm";
import { type Executor, rows } from "@/db/client";
import { findIncidents, type IncidentRow, lockIncidents } from "@/db/incidents/incidents";
import { loadMembers } from "@/db/incidents/members";
import { deleteNotice, listNotices, type NoticeKey, updateNotice } from "@/db/incidents/notices";
import { isFinal } from "@/domain/alerts/channel";
import { followsFromEdits } from "@/domain/alerts/fault";
import { MINUTE_MS } from "@/domain/time";
import type { IncidentNotice } from "../message";
import { assess } from "./assess";
import { type Owed, owedNotice, type Standing } from "./notice";
import { settleIncidents } from "./settle";
import { inLeadingOrder, toIncident } from "./summary";

const DIAGNOSIS_WAIT_MS = 45_000;
/** A bad release often shows as a ticket some minutes before it pages. Waiting makes one message of the two. */
const NEW_RELEASE_WAIT_MS = 10 * MINUTE_MS;

async function diagnosisIsBehind(db: Executor): Promise<boolean> {
  const [oldest] = await rows<{ late: boolean }>(
    db,
    sql`select queued_at < now() - interval '2 seconds' as late from diagnosis_queue order by ordinal limit 1`,
  );
  return oldest?.late ?? false;
}

/** Whether a first message would say more if it waited a little. */
async function isWorthWaiting(db: Executor, incident: IncidentRow, owed: Owed, now: number): Promise<boolean> {
  const age = now - incident.openedAt.getTime();
  if (incident.severity === "ticket" && incident.blame?.last_good_release && age < NEW_RELEASE_WAIT_MS) return true;
  const awaitsCause = !owed.told.causeKnown && owed.alerts.some(({ rule }) => followsFromEdits(rule));
  return awaitsCause && age < DIAGNOSIS_WAIT_MS && (await diagnosisIsBehind(db));
}

/** Writes a queued message as the incident stands at the moment of sending. Undefined means that none is owed now. */
export async function prepareNotice(
  db: Executor,
  incidentId: string,
  channel: Standing["channel"],
  now: number,
): Promise<IncidentNotice | "later" | undefined> {
  const [row] = await findIncidents(db, [incidentId]);
  if (!row) return undefined;
  const members = inLeadingOrder(await loadMembers(db, [incidentId], now));
  const notice = (await listNotices(db, [incidentId])).find(({ channelId }) => channelId === channel.id);
  const owed = owedNotice({ incident: row, members, channel, notice });
  if (!owed || owed.muted) return undefined;
  const known = await assess(db, row, members, now);
  if (owed.kind === "opened" && (await isWorthWaiting(db, known, owed, now))) return "later";
  // The dashboard may show figures that are some seconds old, but a message is not corrected later.
  const incident =
    known === row && row.assessedAt ? await assess(db, { ...row, assessedAt: null }, members, now) : known;
  return {
    kind: owed.kind,
    incident: toIncident(incident, owed.alerts),
    told: owed.told,
    before: notice?.told ?? null,
  };
}

export type NoticeOutcome =
  | { sent: IncidentNotice; reachedNobody: boolean }
  /** `tried` says that an earlier attempt may have arrived after all. */
  | { sent?: undefined; tried: boolean };

/** Records what a channel now knows, and queues the next message if the incident changed in the meantime. */
export async function concludeNotice(tx: Executor, key: NoticeKey, outcome: NoticeOutcome, now: number): Promise<void> {
  await lockIncidents(tx);
  if (!outcome.sent) {
    const notice = (await listNotices(tx, [key.incidentId])).find(({ channelId }) => channelId === key.channelId);
    if (!notice?.told && !outcome.tried) await deleteNotice(tx, key);
  } else if (isFinal(outcome.sent.kind)) await deleteNotice(tx, key);
  else if (outcome.reachedNobody && outcome.sent.kind === "opened") await updateNotice(tx, key, { missed: true });
  else await updateNotice(tx, key, { told: outcome.sent.told, missed: false });
  await settleIncidents(tx, [key.incidentId], now);
}
