import { ATTEMPTS } from "@/alerts/detect/detector";
import { isOpen } from "@/alerts/state-machine";
import { eventsOpenTo, type MarkedEvent, markErasedShare, markEvents } from "@/db/alerts/removal";
import { listRules } from "@/db/alerts/rules";
import { loadStates } from "@/db/alerts/states";
import { countUserCalls } from "@/db/alerts/user-calls";
import type { Executor } from "@/db/client";
import { countAffected, type Fault } from "@/db/incidents/affected";
import { memberKey } from "@/db/incidents/members";
import { queryMetrics } from "@/db/metrics/query-metrics";
import type { AlertEvent, AlertGroup } from "@/domain/alerts/alert";
import { countsFindings, faultMetricOf, filtersOf } from "@/domain/alerts/fault";
import type { RuleDefinition } from "@/domain/alerts/rule";
import type { ErasureSubject } from "@/domain/erasure";
import { countersOf } from "@/domain/metrics/definitions";
import type { QueryScope } from "@/domain/metrics/query";

/** A wider alert is an account's or a user's own from this share of its calls. A service always has a few other faults. */
const OWN_SHARE = 0.9;

/** The changes of one alert, from its leaving `ok` or `resolved` until it is back there. */
export type Episode = [first: MarkedEvent, ...later: MarkedEvent[]];

export async function loadEpisodes(db: Executor, account?: string): Promise<Episode[]> {
  const episodes: Episode[] = [];
  const latest = new Map<string, Episode>();
  for (const event of await eventsOpenTo(db, account)) {
    const key = memberKey(event.rule.id, event.group);
    const running = latest.get(key);
    const begins = ["ok", "resolved"].includes(event.previous) && event.state !== "ok";
    if (running && !begins) running.push(event);
    else {
      const episode: Episode = [event];
      episodes.push(episode);
      latest.set(key, episode);
    }
  }
  return episodes;
}

/** The account, if all of it is erased and not just one of its users. */
export function wholeAccount({ account, user }: ErasureSubject): string | undefined {
  return user === undefined ? account : undefined;
}

export function isAboutAccount(rule: RuleDefinition, group: AlertGroup, account: string | undefined): boolean {
  return filtersOf(rule, group).account?.every((name) => name === account) ?? false;
}

type Judged = Pick<AlertEvent, "rule" | "group" | "cause" | "reading">;

/** The calls that an alert complained of. For an alert about too few calls, those are all of its calls. */
function faultOf({ rule, group, cause }: Judged): Fault {
  if (countsFindings(rule)) return { cause: group.cause ? cause : null };
  const metric = faultMetricOf(rule);
  return { metrics: metric ? [metric] : ATTEMPTS };
}

async function count(db: Executor, fault: Fault, scope: QueryScope): Promise<number> {
  if ("cause" in fault) return (await countAffected(db, fault, scope)).reduce((total, { calls }) => total + calls, 0);
  // From the totals, which outlive the calls.
  const counters = fault.metrics.flatMap(countersOf);
  const [row] = (await queryMetrics(db, { ...scope, metrics: counters })).rows;
  return counters.reduce((total, name) => total + (row?.[name] ?? 0), 0);
}

function scopeOf({ rule, group, reading }: Judged): QueryScope {
  const [start, to] = [Date.parse(reading.from), Date.parse(reading.to)];
  // A service that stopped sending is known by its calls before that.
  return { from: reading.kind === "traffic" ? 2 * start - to : start, to, filters: filtersOf(rule, group) };
}

function inAccount(scope: QueryScope, account: string | undefined): QueryScope {
  return account === undefined ? scope : { ...scope, filters: { ...scope.filters, account: [account] } };
}

async function shareOf(db: Executor, alert: Judged, { account, user }: ErasureSubject): Promise<number> {
  const [fault, scope] = [faultOf(alert), scopeOf(alert)];
  if (account !== undefined && scope.filters.account?.includes(account) === false) return 0;
  const own = inAccount(scope, account);
  const calls = await (user === undefined ? count(db, fault, own) : countUserCalls(db, user, fault, own));
  return calls && calls / Math.max(await count(db, fault, scope), calls);
}

async function isOwn(db: Executor, episode: Episode, subject: ErasureSubject): Promise<boolean> {
  const fired = episode.find(({ state }) => state === "firing") ?? episode[0];
  const [account, scope] = [wholeAccount(subject), scopeOf(fired)];
  if (isAboutAccount(fired.rule, fired.group, account)) return true;
  if (account === undefined || !scope.filters.account) return (await shareOf(db, fired, subject)) >= OWN_SHARE;
  // Once the account's name is out of the rule, its figures would pass for those of the others.
  const to = Math.max(...episode.map(({ reading }) => Date.parse(reading.to)));
  return (await count(db, { metrics: ATTEMPTS }, inAccount({ ...scope, to }, account))) > 0;
}

/**
 * Marks the alerts that go with an account or a user, and the open ones that will lose some of their faults. Only the
 * calls can tell which, so this runs before they are erased.
 */
export async function markOwnAlerts(db: Executor, subject: ErasureSubject): Promise<void> {
  for (const episode of await loadEpisodes(db, subject.account)) {
    if (await isOwn(db, episode, subject)) await markEvents(db, [episode[0].id]);
  }
  for (const rule of await listRules(db)) {
    for (const alert of (await loadStates(db, rule.id)).filter(isOpen)) {
      const share = await shareOf(db, { ...alert, rule }, subject);
      if (share > 0) await markErasedShare(db, rule.id, alert.group, share);
    }
  }
}
