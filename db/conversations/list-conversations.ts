import { type SQL, sql } from "drizzle-orm";
import { type CallMark, keyOf } from "@/domain/conversations/call";
import {
  CONVERSATION_LIMITS,
  CONVERSATION_VIEWS,
  type ConversationList,
  type ConversationSummary,
  type ConversationView,
} from "@/domain/conversations/conversation";
import { follow } from "@/domain/conversations/follow";
import { hasTurn, isMatch, type Profile, profileOf, sumOf, verdictsIn } from "@/domain/conversations/profile";
import { type ConversationsQuery, type Cursor, cursorText } from "@/domain/conversations/query";
import { type Particulars, particularsOf, summaryOf } from "@/domain/conversations/summary";
import type { Filters } from "@/domain/metrics/dimensions";
import { toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { epochMs } from "../sql/time";
import { readChecking } from "./checking";
import { type Found, isOfCause, type Match, searchConversations } from "./find-conversations";
import { among, digestOf } from "./keys";
import { readProfiles } from "./profiles";
import { readEvenIfQueued } from "./read-calls";
import { type ConversationRow, particularsIn, readRows } from "./rows";
import { countRows, countUnderWay, hasOwnLabels, isAmongCounted, isUnderWayWithin } from "./totals";
import { crossesLimit, followWithin, isWhollyInside } from "./within";

/** Which conversations a list holds. One condition and one set of profiles give both its total and its rows. */
export interface Selection {
  query: ConversationsQuery;
  condition: SQL;
  total: number;
  counts: ConversationList["counts"];
  found?: Found;
}

/** A conversation of helper calls alone has no turn, but can be among an incident's. */
function passes(profile: Profile, filters: Filters): boolean {
  return profile.sources.length > 0 ? hasTurn(profile, filters) : isMatch(profile, filters);
}

async function profileTest(db: Executor, query: ConversationsQuery): Promise<(profile: Profile) => boolean> {
  const { show = "all", verdict, filters } = query;
  const checking = verdict ? await readChecking(db, query) : new Set<string>();
  return (profile) =>
    profile.views.includes(show) &&
    (!verdict || verdictsIn(profile, filters, checking).some((part) => part.verdict === verdict));
}

/** A call that is in no conversation is shown as one of its own, and so in the views that its own state gives. */
async function looseIn(db: Executor, view: ConversationView, loose: Match[]): Promise<Match[]> {
  if (view === "all") return loose;
  const calls = await readEvenIfQueued(db, loose);
  const shown = new Set(calls.filter((call) => profileOf(follow([call]).conversation).views.includes(view)).map(keyOf));
  return loose.filter((match) => shown.has(keyOf(match)));
}

/** `counted` is a condition on `conversations`, for those behind a count on another page. They have no range. */
export async function selectConversations(db: Executor, query: ConversationsQuery, counted?: SQL): Promise<Selection> {
  const { search, cause, verdict, show = "all", filters, within } = query;
  const labels = await hasOwnLabels(db, filters);
  const all = counted
    ? (await countRows(db, sql`${counted} and ${labels}`, within)).filter(({ profile }) => passes(profile, filters))
    : await countUnderWay(db, query);
  const counts = Object.fromEntries(
    CONVERSATION_VIEWS.map((view) => [view, sumOf(all, ({ views }) => views.includes(view))]),
  ) as Selection["counts"];

  const found = search ? await searchConversations(db, search, filters) : undefined;
  // No other page counts a call that is in no conversation among its conversations.
  if (found) found.loose = cause || verdict || counted ? [] : await looseIn(db, show, found.loose);
  const narrowed = [
    ...(found ? [among("id", found.matches.keys())] : []),
    ...(cause ? [sql`id in (select conversation_id from findings where ${await isOfCause(db, query)})`] : []),
  ];
  const isNarrowed = narrowed.length > 0;
  const rows = isNarrowed
    ? sql.join([...narrowed, counted ?? sql`true`], sql` and `)
    : sql`${counted ?? isUnderWayWithin(query)} and ${labels}`;
  const isWanted = await profileTest(db, query);
  const listed = (isNarrowed ? await countRows(db, rows, within) : all).filter(({ profile }) => isWanted(profile));
  const total = sumOf(listed) + (found?.loose.length ?? 0);
  return { query, condition: isAmongCounted(listed, rows, within), total, counts, found };
}

/** Each conversation's latest finding of the cause that is asked for. */
async function causeCalls(db: Executor, query: ConversationsQuery, ids: string[]): Promise<Map<string, CallMark>> {
  if (!query.cause || ids.length === 0) return new Map();
  const found = await analyticRows<CallMark & { owner: string }>(
    db,
    sql`select conversation_id as owner, call_id as id, ${epochMs("time")} as time from findings
      where ${await isOfCause(db, query)} and ${among("conversation_id", ids)} order by findings.time`,
  );
  return new Map(found.map(({ owner, ...call }) => [owner, call]));
}

/** The call that a row opens on. It is a helper call only if that very call was searched for. */
function matchedCall(
  { notable }: Particulars,
  { sources }: Profile,
  query: ConversationsQuery,
  matches: Match[] = [],
): CallMark | undefined {
  const exact = matches.find(({ isExact }) => isExact);
  if (exact) return exact;
  if (query.show === "silent") return notable.hidden;
  return notable.fault ?? matches.find(({ model }) => sources.some((source) => source.model === model));
}

type Listed = Cursor & { summary: () => Promise<ConversationSummary | undefined> };

const isAfter = (a: Cursor, b: Cursor): boolean =>
  a.time < b.time || (a.time === b.time && BigInt(a.id) < BigInt(b.id));

function listLoose(db: Executor, match: Match): Listed {
  async function summary(): Promise<ConversationSummary | undefined> {
    const [call] = await readEvenIfQueued(db, [match]);
    const conversation = call && follow([call]).conversation;
    return conversation && summaryOf(particularsOf(conversation), profileOf(conversation));
  }
  return { time: match.time, id: digestOf(match.id), summary };
}

async function listRows(db: Executor, { query, found }: Selection, stored: ConversationRow[]): Promise<Listed[]> {
  const profiles = await readProfiles(
    db,
    stored.map(({ profile_id }) => profile_id),
  );
  const ofCause = await causeCalls(
    db,
    query,
    stored.map(({ id }) => id),
  );
  const spanning = stored.filter((row) => !isWhollyInside(query.within, row, profiles.get(row.profile_id)));
  const remade = await followWithin(db, query.within, spanning);
  return stored.map((row): Listed => {
    const own = remade.get(row.id)?.conversation;
    const profile = spanning.includes(row) ? own && profileOf(own) : profiles.get(row.profile_id);
    const particulars = own ? particularsOf(own) : particularsIn(row);
    const matches = found?.matches.get(row.id);
    const matched = profile && (ofCause.get(row.id) ?? matchedCall(particulars, profile, query, matches));
    return {
      // Without the others' calls, a helper call can pass for a turn. It must stay within the times that find its row.
      time: Math.min(Math.max(particulars.lastTurnAt, row.began_at), row.last_at),
      id: row.id,
      summary: async () => profile && summaryOf(particulars, profile, matched),
    };
  });
}

function isRowAfter(cursor: Cursor | undefined): SQL {
  if (!cursor) return sql`true`;
  const time = toIso(cursor.time);
  return sql`last_at <= ${time} and (last_at < ${time} or id < ${cursor.id})`;
}

/**
 * At least the first `count` conversations after the cursor, in no order. One that crosses the limit is placed by its
 * last turn inside it, which can be earlier than its row says.
 */
async function listStored(
  db: Executor,
  selection: Selection,
  cursor: Cursor | undefined,
  count: number,
): Promise<Listed[]> {
  const {
    condition,
    query: { within },
  } = selection;
  const listed: Listed[] = [];
  if (within && cursor) {
    const time = toIso(cursor.time);
    const wasUnderWay = sql`began_at <= ${time} and last_at >= ${time} and not (${isRowAfter(cursor)})`;
    const passed = await readRows(db, sql`${condition} and ${wasUnderWay} and ${crossesLimit(within)}`);
    listed.push(...(await listRows(db, selection, passed)).filter((each) => isAfter(each, cursor)));
  }
  for (let from = cursor; ; ) {
    const stored = await readRows(db, sql`${condition} and ${isRowAfter(from)}`, count);
    listed.push(...(await listRows(db, selection, stored)));
    const last = stored[count - 1];
    if (!last) return listed;
    const reached = { time: last.last_at, id: last.id };
    if (listed.filter((each) => !isAfter(each, reached)).length >= count) return listed;
    from = reached;
  }
}

export async function readPage(
  db: Executor,
  selection: Selection,
  { cursor, limit = CONVERSATION_LIMITS.defaultRows }: Pick<ConversationsQuery, "cursor" | "limit">,
): Promise<{ rows: ConversationSummary[]; next?: Cursor }> {
  const { found, total } = selection;
  if (total === 0) return { rows: [] };
  const listed = await listStored(db, selection, cursor, limit + 1);
  const loose = (found?.loose ?? [])
    .map((match) => listLoose(db, match))
    .filter((each) => !cursor || isAfter(each, cursor));
  const all = listed.concat(loose).sort((a, b) => (isAfter(a, b) ? 1 : -1));
  const page = all.slice(0, limit);
  const rows: ConversationSummary[] = [];
  for (const { summary } of page) rows.push(...[(await summary()) ?? []].flat());
  return { rows, next: all.length > limit ? page.at(-1) : undefined };
}

export async function listSelected(db: Executor, selection: Selection): Promise<ConversationList> {
  const { rows, next } = await readPage(db, selection, selection.query);
  const { total, counts, found } = selection;
  return { rows, total, unlinked_calls: found?.loose.length ?? 0, next_cursor: next ? cursorText(next) : null, counts };
}
