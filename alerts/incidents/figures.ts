import { listSilences } from "@/db/alerts/silences";
import type { Executor } from "@/db/client";
import { isQueryTimeout } from "@/db/errors";
import { countImpact, type Fault, faultsBegan, isOneTime, listReached, type Reach } from "@/db/incidents/affected";
import { type IncidentRow, saveFigures, unsettledIncidents } from "@/db/incidents/incidents";
import { loadMembers } from "@/db/incidents/members";
import { countRefusals } from "@/db/incidents/refusals";
import { narrow } from "@/domain/access/limit";
import { OPEN_STATES } from "@/domain/alerts/alert";
import { countsFindings, faultMetricOf, followsFromEdits, soleAccount } from "@/domain/alerts/fault";
import type { DatedBlame, IncidentAlert } from "@/domain/alerts/incident";
import type { LabelFilters } from "@/domain/alerts/rule";
import type { StoredSilence } from "@/domain/alerts/silence";
import { DIMENSIONS, type Filters } from "@/domain/metrics/dimensions";
import { MINUTE_MS } from "@/domain/time";
import { bearsOn } from "../detect/silenced-calls";
import { findBlame } from "./blame";
import { isDiagnosed } from "./grouping";
import type { SeenIncident } from "./within";

export const COUNT_FIGURES_EVERY_MS = 5_000;
const STALEST_MS = 5 * MINUTE_MS;

/** What its heading names: its service, and the account if it has only one. Its rules' own filters hold too. */
function filtersOfAll({ environment, service }: IncidentRow, members: readonly IncidentAlert[]): Filters {
  const account = soleAccount(members);
  const shared = DIMENSIONS.filter((label) => members.every(({ rule }) => rule.filters[label]));
  return {
    ...Object.fromEntries(
      shared.map((label) => [label, [...new Set(members.flatMap(({ rule }) => rule.filters[label] ?? []))]]),
    ),
    environment: [environment],
    ...(service !== null && { service: [service] }),
    ...(account !== undefined && { account: [account] }),
  };
}

function faultOf({ cause }: IncidentRow, members: readonly IncidentAlert[]): Fault | undefined {
  const metrics = [...new Set(members.flatMap(({ rule }) => faultMetricOf(rule) ?? []))];
  if (metrics.length > 0) return { metrics };
  return members.some(({ rule }) => countsFindings(rule)) ? { cause } : undefined;
}

/** The calls that no audible alert counts. An incident that is silenced as a whole keeps its figures for its page. */
function leftOut(silences: readonly StoredSilence[], members: readonly IncidentAlert[]): LabelFilters[] {
  const audible = members.filter(({ silenced }) => !silenced);
  if (audible.length === 0) return [];
  return silences
    .filter((silence) => audible.every(({ rule }) => bearsOn(silence, rule)))
    .map(({ filters }) => filters);
}

/** The calls that an incident is about. Undefined where none of them is at fault, as when a service stops sending. */
async function subjectOf(db: Executor, { row, alerts, within }: SeenIncident, now: number): Promise<Reach | undefined> {
  const fault = faultOf(row, alerts);
  if (!fault || row.reason === "erased") return undefined;
  const end = row.resolvedAt?.getTime() ?? now;
  // A sender's clock may be ahead. But a ticket that outlives the incident goes on to read later calls.
  const judged = alerts.filter(
    ({ state, since }) => !row.resolvedAt || (!OPEN_STATES.includes(state) && Date.parse(since) <= end),
  );
  const ends = [end, ...judged.map(({ reading }) => Date.parse(reading.to))];
  return {
    fault,
    cause: isDiagnosed(row.cause) ? row.cause : null,
    scope: { from: row.beganAt.getTime(), to: Math.max(...ends), filters: narrow(filtersOfAll(row, alerts), within) },
    without: leftOut(await listSilences(db, now), alerts),
  };
}

/** The subject, from the time when its faults began. */
async function fromFirstFault(db: Executor, subject: Reach, blame: DatedBlame | null): Promise<Reach> {
  const { fault, scope } = subject;
  const from = blame?.faults_since ? Date.parse(blame.faults_since) : await faultsBegan(db, fault, scope);
  return { ...subject, scope: { ...scope, from } };
}

async function blameOf(db: Executor, row: IncidentRow, subject: Reach): Promise<DatedBlame | null> {
  const { fault, cause, scope, without } = subject;
  const { environment, service, release, blame } = row;
  // A good release is kept once found, since a rollback or a fix changes which release came before which.
  if (blame?.last_good_release || service === null || release === null) return blame;
  return findBlame(db, cause ? { cause } : fault, scope, { environment, service }, without);
}

type Figures = Pick<IncidentRow, "blame" | "impact" | "refusals">;

async function countFigures(db: Executor, seen: SeenIncident, now: number): Promise<Figures> {
  const { row, alerts } = seen;
  const subject = await subjectOf(db, seen, now);
  if (!subject) return { blame: null, impact: null, refusals: null };
  const { cause, scope, without } = subject;
  const found = await blameOf(db, row, subject);
  const blame = found && { ...found, one_time: cause !== null && (await isOneTime(db, cause, scope, without)) };
  const explainsRefusals = !row.resolvedAt && alerts.some(({ rule }) => followsFromEdits(rule));
  const refusals = explainsRefusals ? await countRefusals(db, scope, without) : null;
  return { blame, refusals, impact: await countImpact(db, await fromFirstFault(db, subject, blame)) };
}

/** The ids of the conversations that its figures count. */
export async function conversationsOf(db: Executor, { whole, ...own }: SeenIncident, now: number): Promise<string[]> {
  const seen = whole ?? own;
  const { row } = seen;
  const subject = await subjectOf(db, seen, row.countedAt?.getTime() ?? now);
  if (!subject) return [];
  const blame = row.countedAt ? row.blame : await blameOf(db, row, subject);
  return listReached(db, await fromFirstFault(db, subject, blame));
}

/** The incident with the figures of this moment. Older figures, or none, are better than a message that never goes. */
export async function withFigures(db: Executor, seen: SeenIncident, now: number): Promise<IncidentRow> {
  const orNone = (error: unknown): object => (isQueryTimeout(error) ? {} : Promise.reject(error));
  return { ...seen.row, ...(await countFigures(db, seen.whole ?? seen, now).catch(orNone)) };
}

/** A long incident has more calls to count, and its figures move more slowly. */
function isStale({ countedAt, openedAt }: IncidentRow, now: number): boolean {
  return !countedAt || now - countedAt.getTime() >= Math.min((now - openedAt.getTime()) / 100, STALEST_MS);
}

/** Stores the figures that pages show. It is a job of its own, so that a slow count never holds up an evaluation. */
export async function refreshFigures(db: Executor, now: number, stopping?: AbortSignal): Promise<void> {
  for (const row of await unsettledIncidents(db)) {
    if (stopping?.aborted || !isStale(row, now)) continue;
    await saveFigures(db, await withFigures(db, { row, alerts: await loadMembers(db, [row.id], now) }, now), now);
  }
}
