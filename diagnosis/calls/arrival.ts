import type { CallRecord } from "@/domain/calls/record";
import { type Delta, OUTLINE_LIMITS, type Outline } from "@/sdk/outline/format";
import { digestOf, shortened } from "../digest";
import { AT_ONCE, together } from "../together";
import { type Call, type CallKey, isContinuation, type Labels, pointerOf, ROLE, SECTIONS, type Source } from "./call";
import type { KnownCalls } from "./known-calls";
import {
  allPositions,
  appendedLines,
  BrokenOutline,
  countLines,
  endingOf,
  lastPositions,
  lengthOf,
  linesOf,
} from "./lines";
import {
  entriesDigest,
  type Listed,
  listedIn,
  type SentReport,
  sentReport,
  type Tokens,
  tokensOf,
  wasTurnedDown,
} from "./report";
import { endOf, NO_MESSAGES, type Position } from "./summary";

/** An outline as it was sent: whole, or as its difference from that of the call `base`. */
export interface SentOutline extends Omit<Outline, "version" | "system" | "tools" | "messages" | "notes"> {
  base?: CallKey & { tag: string };
  system: Delta;
  tools: Delta;
  messages: Delta;
  notes?: Delta;
}

/** What the diagnosis needs of an event. It is plain data, since it waits in the queue. */
export interface Arrival extends CallKey {
  source: Source;
  labels: Labels;
  helper?: boolean;
  report: SentReport;
  tokens?: Tokens;
  outline: SentOutline;
}

export function arrivalOf(call: CallRecord, outline: SentOutline, sourceId = ""): Arrival {
  const { id, environment, service, release, model, account, conversation, user } = call;
  return {
    id,
    time: Date.parse(call.time),
    source: { id: sourceId, environment, service, release, model },
    labels: { account, conversation, user },
    helper: call.trigger === "helper" || undefined,
    report: sentReport(call),
    tokens: tokensOf(call),
    outline,
  };
}

/** What is stored of a tag. */
export const tagNumber = (tag: string): number => digestOf(tag) | 0;

/** Enough to reach the call that it continues, even where a few processes take turns at a conversation. */
const MESSAGES_AT_HAND = 6;

const NOTHING_LISTED: Listed = { mismatched: [], dropped: [], unplaced: 0, digest: 0 };

function newCall({ id, time, source, labels, helper, report, tokens, outline }: Arrival): Call {
  const { system, tools, messages, notes = [] } = outline;
  const { idDigest, ref } = pointerOf({ id, time });
  const { outcome, refusal, stripped, cutOff, setting } = report;
  const { mismatched, dropped, digest } = NOTHING_LISTED;
  return {
    id,
    time,
    idDigest,
    ref,
    key: outline.key,
    response: outline.response,
    thread: outline.thread,
    previous_message_id: outline.previous_message_id,
    compaction: outline.compaction,
    source,
    labels,
    tag: outline.tag === undefined ? undefined : tagNumber(outline.tag),
    noted: outline.notes !== undefined,
    helper: helper === true,
    setup: {
      system: 0,
      tools: 0,
      systemLines: countLines(system),
      toolLines: countLines(tools),
      noteLines: countLines(notes),
      chars: 0,
    },
    request: NO_MESSAGES,
    report: {
      outcome,
      refusal,
      stripped,
      cutOff,
      setting,
      mismatched,
      dropped,
      unplaced: outcome === "rejected" ? 1 : 0,
      digest,
    },
    tokens,
    author: idDigest,
    lines: {
      base: outline.base && pointerOf(outline.base),
      difference: { system, tools, messages, notes },
      chain: 0,
      weight: 0,
    },
    clues: new Map(),
    parent: undefined,
    lineage: 0,
    verdict: { marks: new Map() },
  };
}

function checkRuns({ outline }: Arrival, base: Call | undefined): void {
  if (outline.base && !base) throw new BrokenOutline("An outline builds on one that is not stored");
  for (const section of SECTIONS) {
    const length = base ? lengthOf(base, section) : 0;
    if (outline[section]?.some((part) => typeof part !== "string" && part[0] + part[1] > length)) {
      throw new BrokenOutline("An outline copies lines that its base does not have");
    }
  }
}

function copiesAll([first, second]: Delta, length: number): boolean {
  return first === undefined ? length === 0 : typeof first !== "string" && first[1] === length && !second;
}

async function summariseSetup(known: KnownCalls, call: Call, { outline }: Arrival, base?: Call): Promise<void> {
  if (base && copiesAll(outline.system, base.setup.systemLines) && copiesAll(outline.tools, base.setup.toolLines)) {
    [call.setup.system, call.setup.tools, call.setup.chars] = [base.setup.system, base.setup.tools, base.setup.chars];
    return;
  }
  for (const section of ["system", "tools"] as const) {
    const lines = await linesOf(known, call, section);
    call.setup.chars += lines.reduce((chars, line) => chars + line.length, 0);
    checkSize(call);
    call.setup[section] = shortened(digestOf(lines.join("\n")));
  }
}

function checkSize({ setup, request, response = "" }: Call): void {
  if (setup.chars + request.chars + response.length > OUTLINE_LIMITS.chars) {
    throw new BrokenOutline(`An outline has more than the limit of ${OUTLINE_LIMITS.chars} characters`);
  }
}

/** The API lists a stale block again on every turn, so a call that appends mostly repeats its base's entries. */
async function listedBlocks(known: KnownCalls, call: Call, arrival: Arrival, base?: Call): Promise<Listed> {
  const { entries = [] } = arrival.report;
  if (isContinuation(call)) return listedIn(entries, []);
  const repeats = base && base.report.digest === entriesDigest(entries) && base.report.unplaced === 0;
  if (repeats && appendedLines(arrival.outline.messages, base)) return base.report;
  return listedIn(entries, (await linesOf(known, call, "messages")).map(known.read));
}

/** Gives the call the role of maker for all that later requests can know it by. None is listed yet. */
function addMadeClues(known: KnownCalls, call: Call, labels: Labels, lastTurn: Position | undefined): void {
  const clues = known.cluesOf(call);
  const made: number[] = [];
  if (call.response !== undefined) {
    const message = known.read(call.response);
    made.push(...clues.ofBlocks(message), ...clues.ofAnswer(call, labels, { before: call.request, message }));
    if (call.thread) made.push(clues.ofThread(call.key, call.id));
  } else if (lastTurn?.message.thinking[0]) {
    made.push(...clues.ofRetry(labels, lastTurn));
    call.author = shortened(digestOf(lastTurn.message.thinking[0].digest));
  }
  for (const clue of made) call.clues.set(clue, ROLE.made | ROLE.unlisted);
}

const isTurn = ({ message }: Position): boolean => message.role === "assistant";

/** Works out what never changes of a call. Its base must be complete. */
async function complete(known: KnownCalls, call: Call, arrival: Arrival, base?: Call): Promise<void> {
  checkRuns(arrival, base);
  await summariseSetup(known, call, arrival, base);
  const { start, positions } = await endingOf(known, call);
  call.request = endOf(start, positions);
  checkSize(call);
  known.endings.set(call, positions.slice(-MESSAGES_AT_HAND));
  if (arrival.report.entries) {
    const { mismatched, dropped, unplaced, digest } = await listedBlocks(known, call, arrival, base);
    Object.assign(call.report, { mismatched, dropped, unplaced, digest });
  }
  addMadeClues(known, call, arrival.labels, wasTurnedDown(call.report) ? await lastTurnOf(known, call) : undefined);
}

async function lastTurnOf(known: KnownCalls, call: Call): Promise<Position | undefined> {
  return (
    (await lastPositions(known, call, Math.max(0, call.request.messages - 2))).findLast(isTurn) ??
    (await allPositions(known, call)).findLast(isTurn)
  );
}

/** An outline that was left out, and why. Its call still counts. */
export interface Unreadable extends CallKey {
  reason: string;
}

/** Makes known calls of them. A base is stored, or stands before what builds on it. */
export async function admit(
  known: KnownCalls,
  arrivals: readonly Arrival[],
): Promise<{ calls: Call[]; unreadable: Unreadable[] }> {
  const fresh = arrivals.map(newCall);
  const refs = new Set(fresh.map(({ ref }) => ref));
  const stored = arrivals.flatMap(({ outline }, at) =>
    refs.has(fresh[at]?.lines.base?.ref ?? 0) ? [] : (outline.base ?? []),
  );
  if (stored.length > 0) known.addStored(await known.store.at(stored));

  const [calls, unreadable]: [Call[], Unreadable[]] = [[], []];
  async function admitOne(call: Call, arrival: Arrival): Promise<void> {
    try {
      await complete(known, call, arrival, known.get(call.lines.base));
      known.add(call);
      calls.push(call);
    } catch (error) {
      if (!(error instanceof BrokenOutline)) throw error;
      unreadable.push({ id: call.id, time: call.time, reason: error.message });
    }
  }
  // Conversations go side by side, so that they share their queries.
  const admitting = new Map<number | undefined, Promise<void>>();
  for (const [at, call] of fresh.entries()) {
    const run = (): Promise<void> => admitOne(call, arrivals[at] as Arrival);
    admitting.set(call.ref, admitting.get(call.lines.base?.ref)?.then(run) ?? run());
    if (admitting.size < AT_ONCE) continue;
    await together([...admitting.values()]);
    admitting.clear();
  }
  await together([...admitting.values()]);
  return { calls, unreadable };
}
