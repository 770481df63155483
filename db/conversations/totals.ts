/** Counts conversations by profile, as a reader may see them. */

import { type SQL, sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { Followed } from "@/domain/conversations/follow";
import { type Counted, hasTurn, type Profile, profileOf } from "@/domain/conversations/profile";
import { profileWithin, spansLimit } from "@/domain/conversations/within";
import type { Filters } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import type { Executor } from "../client";
import { unweighed } from "../sql/lists";
import type { Summed } from "./account-totals";
import { conversationsOfCalls } from "./find-conversations";
import { among } from "./keys";
import { readProfiles } from "./profiles";
import { isUnderWay, ofAccounts } from "./rows";
import { sumBegun, sumRows, sumUnderWay } from "./sum-totals";
import { followHandedOver, hasOnlyAccounts, isOthersAlone } from "./within";

export interface CountedProfile extends Counted {
  /** The profile's, or the conversation's if it was made anew from a limited reader's calls. */
  id: string;
  isRemade?: true;
  /** These two are sums only over conversations that are counted by their beginning. */
  replayed_blocks: number;
  unknown_origin_blocks: number;
}

async function withProfiles(db: Executor, counted: Summed[], within?: Limit): Promise<CountedProfile[]> {
  const profiles = await readProfiles(
    db,
    counted.map(([id]) => id),
  );
  const known = counted.filter(([id]) => profiles.has(id));
  return known.map(([id, conversations, replayed_blocks, unknown_origin_blocks]) => {
    const whole = profiles.get(id) as Profile;
    // Blocks are counted for a whole conversation.
    if (!spansLimit(whole, within))
      return { id, conversations, replayed_blocks, unknown_origin_blocks, profile: whole };
    return { id, conversations, replayed_blocks: 0, unknown_origin_blocks: 0, profile: profileWithin(whole, within) };
  });
}

const countStored = async (db: Executor, condition: SQL, within?: Limit): Promise<CountedProfile[]> =>
  withProfiles(db, await sumRows(db, sql`${condition} and ${hasOnlyAccounts(within)}`), within);

function countRemade(remade: Iterable<[string, Followed]>): CountedProfile[] {
  return [...remade].map(([id, { conversation }]) => ({
    ...{ id, isRemade: true, profile: profileOf(conversation), conversations: 1 },
    ...{ replayed_blocks: conversation.replayedBlocks, unknown_origin_blocks: conversation.unknownOriginBlocks },
  }));
}

/** Counts the rows for which a condition holds. */
export async function countRows(db: Executor, condition: SQL, within?: Limit): Promise<CountedProfile[]> {
  const stored = await countStored(db, condition, within);
  return stored.concat(countRemade(await followHandedOver(db, within, condition)));
}

/** With more, their index is of no use. */
const FEW_PROFILES = 500;

/** The condition that a row of `conversations` is one of those counted, among the rows for which `condition` holds. */
export function isAmongCounted(counted: readonly CountedProfile[], condition: SQL, within?: Limit): SQL {
  const idsOf = (isRemade?: true): string[] => counted.filter((each) => each.isRemade === isRemade).map(({ id }) => id);
  const ofProfiles = among("profile_id", idsOf());
  const stored = sql`${condition} and ${hasOnlyAccounts(within)} and ${counted.length > FEW_PROFILES ? unweighed(ofProfiles) : ofProfiles}`;
  return idsOf(true).length > 0 ? sql`((${stored}) or ${among("id", idsOf(true))})` : stored;
}

/** The condition that a row of `conversations` passes the filters that are not a profile's. */
export async function hasOwnLabels(db: Executor, filters: Filters): Promise<SQL> {
  if (!filters.conversation?.length) return ofAccounts(filters);
  return among("id", (await conversationsOfCalls(db, sql`true`, filters)).matches.keys());
}

/** A condition on `conversations`: a reader's own turns put it under way in their range. */
export const isUnderWayWithin = (scope: QueryScope): SQL =>
  sql`${isUnderWay(scope)} and not ${isOthersAlone(scope, scope.within)}`;

async function count(db: Executor, scope: QueryScope, end: "began" | "ended"): Promise<CountedProfile[]> {
  const { from, to, filters, within } = scope;
  if (from >= to) return [];
  const labels = await hasOwnLabels(db, filters);
  const inRange =
    end === "ended" ? isUnderWayWithin(scope) : sql`began_at >= ${toIso(from)} and began_at < ${toIso(to)}`;
  const stored = filters.conversation?.length
    ? await countStored(db, sql`${inRange} and ${labels}`, within)
    : await withProfiles(db, await (end === "ended" ? sumUnderWay : sumBegun)(db, scope), within);
  const handedOver = await followHandedOver(db, within, sql`${isUnderWay(scope)} and ${labels}`);
  const remade = [...handedOver].filter(([, { conversation }]) => {
    const { first, lastTurnAt, accounts } = conversation;
    const isInRange = first.time < to && (end === "ended" ? lastTurnAt : first.time) >= from;
    return isInRange && accounts.some((account) => filters.account?.includes(account) ?? true);
  });
  return stored.concat(countRemade(remade)).filter(({ profile }) => hasTurn(profile, filters));
}

export const countUnderWay = (db: Executor, scope: QueryScope): Promise<CountedProfile[]> => count(db, scope, "ended");

export const countBegun = (db: Executor, scope: QueryScope): Promise<CountedProfile[]> => count(db, scope, "began");
