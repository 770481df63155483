import { type SQL, sql } from "drizzle-orm";
import { allows, covers, type Limit } from "@/domain/access/limit";
import { keyOf } from "@/domain/conversations/call";
import { type Followed, follow } from "@/domain/conversations/follow";
import { groupCalls } from "@/domain/conversations/group";
import type { Profile } from "@/domain/conversations/profile";
import { spansLimit } from "@/domain/conversations/within";
import { type TimeRange, toIso } from "@/domain/time";
import type { Executor } from "../client";
import { textList } from "../sql/lists";
import { readTies } from "./keys";
import { gatherCalls, type StoredCall } from "./read-calls";
import { type ConversationRow, readRows } from "./rows";

/** A condition on `conversations`: it was not handed over to or from an account outside the limit. */
export function hasOnlyAccounts(within: Limit | undefined): SQL {
  if (!within?.accounts) return sql`true`;
  return sql`(other_accounts is null or other_accounts || account <@ ${textList(within.accounts)})`;
}

function crossesAccounts({ accounts }: Limit): SQL {
  if (!accounts) return sql`false`;
  return sql`other_accounts is not null and other_accounts || account && ${textList(accounts)} and not ${hasOnlyAccounts({ accounts })}`;
}

/** A condition on `conversations`: it is under way in the range only by the turns of services outside the limit. */
export function isOthersAlone({ from, to }: TimeRange, within: Limit | undefined): SQL {
  if (!within?.services) return sql`false`;
  const values = JSON.stringify({ own: within.services, from, to });
  const hasOwn = (test: string): SQL =>
    sql`jsonb_path_exists(service_turns, ${`$[*] ? (@.service == $own[*] && ${test})`}::jsonpath, ${values}::jsonb)`;
  return sql`(service_turns is not null and (began_at < ${toIso(from)} or last_at >= ${toIso(to)})
    and not (${hasOwn("@.last >= $from")} and ${hasOwn("@.first < $to")}))`;
}

/** A condition on `conversations`: it holds for each that has calls on both sides of the limit. */
export function crossesLimit(within: Limit): SQL {
  const { services } = within;
  const ofServices =
    services &&
    sql`profile_id in (
    select id from conversation_profiles where services && ${textList(services)} and exists (
      select from json_array_elements(profile -> 'shares') as share where share ->> 'service' <> all(${textList(services)})))`;
  return sql`((${crossesAccounts(within)}) or ${ofServices ?? sql`false`})`;
}

/** Whether every call of a stored conversation is inside the limit. */
export function isWhollyInside(within: Limit | undefined, row: ConversationRow, profile: Profile | undefined): boolean {
  if (!within) return true;
  const accounts = [row.account, ...(row.other_accounts ?? [])];
  const hasOwnServices = !!profile && allows(within.services, profile.service) && !spansLimit(profile, within);
  return hasOwnServices && accounts.every((account) => allows(within.accounts, account));
}

export function callsWithin(within: Limit | undefined, calls: readonly StoredCall[]): StoredCall[] {
  return calls.filter(({ source, account }) => covers(within, { service: source.service, account }));
}

/** These conversations, by their id, made anew from their calls inside the limit. */
export async function followWithin(
  db: Executor,
  within: Limit | undefined,
  rows: readonly ConversationRow[],
): Promise<Map<string, Followed>> {
  const ids = new Map(
    rows.map(({ id, first_call_id, began_at }) => [keyOf({ id: first_call_id, time: began_at }), id]),
  );
  const followed = new Map<string, Followed>();
  if (ids.size === 0) return followed;
  for (const calls of groupCalls(await gatherCalls(db, await readTies(db, [...ids.values()])))) {
    const [id] = calls.flatMap((call) => ids.get(keyOf(call)) ?? []);
    const own = callsWithin(within, calls);
    if (id && own.length > 0) followed.set(id, follow(own));
  }
  return followed;
}

/** Those of some conversations that were handed over across a limit on accounts, which a profile cannot be divided by. */
export async function followHandedOver(
  db: Executor,
  within: Limit | undefined,
  condition: SQL,
): Promise<Map<string, Followed>> {
  const rows = within?.accounts ? await readRows(db, sql`${condition} and ${crossesAccounts(within)}`) : [];
  return followWithin(db, within, rows);
}
