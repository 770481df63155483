import { sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { CauseHistory } from "@/domain/causes/report";
import type { CauseKey, CauseStatus } from "@/domain/causes/status";
import { grouped } from "@/domain/grouped";
import { nameRelease } from "@/domain/releases/name-release";
import { type TimeRange, toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { readServed, type Served } from "../releases/served";
import { textList } from "../sql/lists";
import { isoTime } from "../sql/time";
import { readSpans, type Span } from "./spans";

type Affected = TimeRange & { release: string };
type Stored = Omit<CauseHistory, "since_release" | "recurring_since"> & { affected: Affected[] };

interface Mark extends CauseKey, Pick<Stored, "since" | "fixed_release"> {
  mark: CauseStatus;
}

const nameOf = ({ environment, service, cause, path }: CauseKey): string =>
  JSON.stringify([environment, service, cause, path ?? ""]);

/** `spans` has the earliest first. */
function toStored(spans: readonly Span[], marked?: Mark): Stored {
  const [first] = spans;
  const { mark = "open", since = null, fixed_release = null } = marked ?? {};
  return {
    first_seen: first ? toIso(first.first) : "",
    first_release: first?.release ?? "",
    last_seen: first ? toIso(spans.reduce((latest, { last }) => Math.max(latest, last), 0)) : "",
    since,
    fixed_release,
    status: spans.some(({ reopens }) => reopens) ? "reopened" : mark,
    affected: spans.flatMap(({ release, from, to }) => (from === null || to === null ? [] : { release, from, to })),
  };
}

async function readMarks(db: Executor, keys: readonly CauseKey[]): Promise<(Mark | undefined)[]> {
  const found = await rows<Mark>(
    db,
    sql`select environment, service, cause, path, mark, ${isoTime("since")} as since, fixed_release from cause_marks
      where service = any(${textList(keys.map(({ service }) => service))})`,
  );
  const marks = new Map(found.map((mark) => [nameOf(mark), mark]));
  return keys.map((key) => marks.get(nameOf(key)));
}

async function storedHistories(db: Executor, keys: readonly CauseKey[], within?: Limit): Promise<Stored[]> {
  if (keys.length === 0) return [];
  const spans = grouped(await readSpans(db, keys, within), ({ index }) => index);
  return (await readMarks(db, keys)).map((mark, index) => toStored(spans.get(index) ?? [], mark));
}

/** The status of each cause, in the order given. Only a resolved one needs its findings, which may have reopened it. */
export async function causeStatuses(db: Executor, keys: readonly CauseKey[], within?: Limit): Promise<CauseStatus[]> {
  if (keys.length === 0) return [];
  const marks = await readMarks(db, keys);
  const resolved = keys.filter((_, index) => marks[index]?.mark === "resolved");
  const histories = await storedHistories(db, resolved, within);
  return keys.map((key, index) => histories[resolved.indexOf(key)]?.status ?? marks[index]?.mark ?? "open");
}

async function withRun(key: CauseKey, stored: Stored, served: Served): Promise<CauseHistory> {
  const { affected, ...history } = stored;
  const isFixed = history.status !== "intended" && !affected.some(({ release }) => release === history.fixed_release);
  const named = await nameRelease({
    ...served.evidenceOf(key, affected),
    fixedAt: isFixed && history.since ? Date.parse(history.since) : undefined,
  });
  const since = named?.first.faults?.from;
  return {
    ...history,
    since_release: named?.isKnown ? named.first.release : null,
    recurring_since: since === undefined ? null : toIso(since),
  };
}

/** Releases and fixes are judged on the calls of every account, so a limit on accounts leaves only the times. */
function unjudged({ affected, ...history }: Stored): CauseHistory {
  const recurring_since = affected.length > 0 ? toIso(Math.min(...affected.map(({ from }) => from))) : null;
  return { ...history, fixed_release: null, since_release: null, recurring_since };
}

/** What is known of each cause whatever the range, in the order given. Undefined for one that was never seen inside the limit. */
export async function causeHistories(
  db: Executor,
  keys: readonly CauseKey[],
  within?: Limit,
): Promise<(CauseHistory | undefined)[]> {
  if (keys.length === 0) return [];
  const [stored, served] = await Promise.all([
    storedHistories(db, keys, within),
    within?.accounts ? undefined : readServed(db, keys),
  ]);
  if (!served) return stored.map((history) => (history.first_seen ? unjudged(history) : undefined));
  const histories: (CauseHistory | undefined)[] = [];
  for (const [index, history] of stored.entries()) {
    histories.push(history.first_seen ? await withRun(keys[index] as CauseKey, history, served) : undefined);
  }
  return histories;
}
