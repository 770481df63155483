import { sql } from "drizzle-orm";
import type { AlertEvent, AlertGroup } from "@/domain/alerts/alert";
import type { Erasure } from "@/domain/erasure";
import { DAY_MS, toIso } from "@/domain/time";
import { withoutFindings } from "../causes/status";
import { type Executor, rows } from "../client";
import { alertEvents } from "../schema/alerts";
import { uuidArray } from "./bulk";
import { insertEvents, toEvent } from "./events";
import { lockRule } from "./rules";
import { groupDigest } from "./states";

const HISTORY_MS = 90 * DAY_MS;

export async function dropOldHistory(db: Executor, now: number): Promise<void> {
  const before = toIso(now - HISTORY_MS);
  // Deliveries go first, so that none is left without its events.
  await db.execute(sql`delete from alert_deliveries where created_at < ${before}`);
  await db.execute(sql`delete from alert_events where time < ${before}`);
  await db.execute(sql`delete from incidents where resolved_at < ${before}`);
  await db.execute(sql`delete from alert_silences where ends_at < ${toIso(now)}`);
}

/** Waits out running evaluations, which could write back what is being erased or closed. */
export async function lockAllRules(tx: Executor): Promise<void> {
  await tx.execute(sql`select from alert_rules order by id for no key update`);
}

export const ERASED = "[erased]";

export type MarkedEvent = AlertEvent & { marked: boolean };

/** The history, oldest first, without the alerts that are about another account. */
export async function eventsOpenTo(db: Executor, account?: string): Promise<MarkedEvent[]> {
  const mayBeOwn = sql`coalesce(labels ->> 'account' = ${account}, rule #> '{filters,account}' ? ${account}, true)`;
  const found = await db
    .select()
    .from(alertEvents)
    .where(account === undefined ? undefined : mayBeOwn)
    .orderBy(alertEvents.position);
  return found.map((row) => ({ ...toEvent(row), marked: row.awaitsErasure }));
}

export async function markEvents(db: Executor, ids: readonly string[]): Promise<void> {
  await db.execute(sql`update alert_events set awaits_erasure = true where id = any(${uuidArray(ids)})`);
}

export async function markErasedShare(db: Executor, ruleId: string, group: AlertGroup, share: number): Promise<void> {
  await db.transaction(async (tx) => {
    await lockRule(tx, ruleId);
    await tx.execute(sql`update alert_states set alert = alert || jsonb_build_object('erasedShare', ${share}::float8)
      where rule_id = ${ruleId} and group_digest = ${groupDigest(group)}`);
  });
}

/** Replaces these entries of the history where a webhook is still owed them, and deletes the others. */
export async function keepOnlyForMessages(tx: Executor, events: readonly AlertEvent[]): Promise<void> {
  const ids = uuidArray(events.map(({ id }) => id));
  // A thread's name is a digest of the group, from which an account or a tool could be guessed. Any other thread is
  // kept, so that a later firing still waits for this end.
  const naming = uuidArray(
    events.filter(({ group }) => [group.account, group.path].includes(ERASED)).map(({ id }) => id),
  );
  const owed = await rows<{ id: string }>(
    tx,
    sql`update alert_deliveries set thread = case when event_ids && ${naming} then id::text else thread end
      where notice is null and event_ids && ${ids} returning event_ids[1] as id`,
  );
  await tx.execute(sql`delete from alert_events where id = any(${ids})`);
  const kept = new Set(owed.map(({ id }) => id));
  await insertEvents(
    tx,
    events.filter(({ id }) => kept.has(id)),
  );
}

/** Rewrites what people typed: the names of rules, also in the history, and the comments of silences. */
export async function rewriteTexts(tx: Executor, rewrite: (text: string) => string): Promise<void> {
  const nameIn = (column: string) => ({
    read: sql.raw(`${column} ->> 'name'`),
    write: (text: string) => sql`${sql.raw(`${column} = ${column}`)} || jsonb_build_object('name', ${text}::text)`,
  });
  for (const { table, read, write } of [
    { table: sql`alert_rules`, ...nameIn("definition") },
    { table: sql`alert_events`, ...nameIn("rule") },
    { table: sql`alert_silences`, read: sql`comment`, write: (text: string) => sql`comment = ${text}` },
  ]) {
    for (const { text } of await rows<{ text: string }>(tx, sql`select distinct ${read} as text from ${table}`)) {
      if (rewrite(text) !== text)
        await tx.execute(sql`update ${table} set ${write(rewrite(text))} where ${read} = ${text}`);
    }
  }
}

/**
 * A message about these events alone goes too, unless it is about an incident, which may have other alerts. An end that
 * a webhook is still owed stays, for `keepOnlyForMessages`.
 */
export async function deleteEvents(tx: Executor, eventIds: readonly string[]): Promise<void> {
  const ids = uuidArray(eventIds);
  await tx.execute(sql`delete from alert_events where id = any(${ids})`);
  const isWaitingEnd = sql`notice is null and status = 'pending' and word ->> 'kind' in ('resolved', 'erased')`;
  // A later end in the same thread is that of a firing which was never sent.
  const isOwedEnd = sql`id in (
    select distinct on (channel_id, thread) id from alert_deliveries where ${isWaitingEnd} order by channel_id, thread, position)`;
  // A firing that was being sent may have arrived, so its channel is still owed an end.
  await tx.execute(sql`with gone as (
      delete from alert_deliveries where notice is null and event_ids && ${ids} and event_ids <@ ${ids} and not ${isOwedEnd}
      returning channel_id, thread, word, sending)
    update alert_threads set heard = word || '{"doubt": "tried"}' from gone
    where sending and alert_threads.channel_id = gone.channel_id and name = thread`);
  await tx.execute(sql`update alert_deliveries
    set event_ids = array(select unnest(event_ids) except select unnest(${ids}))
    where event_ids && ${ids} and not ${isOwedEnd}`);
}

/**
 * Takes an account's name out of rules and silences. One for that account alone is deleted, since without its filter
 * it would cover every account.
 */
export async function removeFromFilters(
  tx: Executor,
  account: string,
): Promise<Pick<Erasure, "deleted_rules" | "changed_rules">> {
  const name = sql`${account}::text`;
  const alone = sql`jsonb_build_array(${name})`;
  const rules = await rows<{ name: string; deleted: boolean }>(
    tx,
    sql`select definition ->> 'name' as name, definition #> '{filters,account}' <@ ${alone} as deleted
      from alert_rules where definition #> '{filters,account}' ? ${name} order by position`,
  );
  for (const [table, column, path] of [
    ["alert_rules", "definition", "{filters,account}"],
    ["alert_events", "rule", "{filters,account}"],
    ["alert_silences", "filters", "{account}"],
  ] as const) {
    const accounts = sql.raw(`(${column} #> '${path}')`);
    await tx.execute(sql`delete from ${sql.raw(table)} where ${accounts} <@ ${alone}`);
    await tx.execute(sql`update ${sql.raw(`${table} set ${column} = jsonb_set(${column}, '${path}'`)}, ${accounts} - ${name})
      where ${accounts} ? ${name}`);
  }
  await tx.execute(sql`update alert_silences set within = jsonb_set(within, '{accounts}', (within -> 'accounts') - ${name})
    where within -> 'accounts' ? ${name}`);
  await tx.execute(sql`update incidents set acknowledgements = (
      select jsonb_agg(case when jsonb_typeof(each #> '{within,accounts}') = 'array'
        then jsonb_set(each, '{within,accounts}', (each #> '{within,accounts}') - ${name}) else each end order by place)
      from jsonb_array_elements(acknowledgements) with ordinality as listed(each, place))
    where acknowledgements @> ${JSON.stringify([{ within: { accounts: [account] } }])}::jsonb`);
  return {
    deleted_rules: rules.filter(({ deleted }) => deleted).map(({ name }) => name),
    changed_rules: rules.filter(({ deleted }) => !deleted).map(({ name }) => name),
  };
}

/** Forgets each leading cause that has no finding left, since its path can hold the name of an erased tool. */
export async function forgetErasedCauses(tx: Executor): Promise<void> {
  for (const [table, cause, change] of [
    ["alert_events", "alert_events.cause", "cause = null"],
    ["incidents", "incidents.cause", "cause = null"],
    ["alert_states", "(alert -> 'cause')", `alert = alert || '{"cause": null}'`],
  ]) {
    const key = ["environment", "service", "cause", "path"].map((field) => `${cause} ->> '${field}'`);
    await tx.execute(sql`with named (environment, service, cause, place) as materialized (
        ${sql.raw(`select distinct ${key} from ${table} where ${cause} ->> 'path' is not null`)})
      ${sql.raw(`update ${table} set ${change} where (${key})`)} in (${withoutFindings("named")})`);
  }
}
