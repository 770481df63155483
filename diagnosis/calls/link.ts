/**
 * Gives each call its parent: the earlier call that made the newest answer which it replays. An answer that two calls
 * gave is no evidence. Only earlier calls count, so a late one can change the parent of later calls alone.
 */

import { DAY_MS, floorTo, HOUR_MS } from "@/domain/time";
import type { Block } from "../history/message";
import { eachTogether, together } from "../together";
import { byTimeThenId, type Call, cluesIn, hasRole, isBefore, type Labels, ROLE } from "./call";
import { isSigned } from "./clues";
import { indexKey, type KnownCalls } from "./known-calls";
import { allPositions, lastPositions } from "./lines";
import type { Position } from "./summary";

/** How far the clock of a call that replays an answer may be behind that of the call which made it. */
const CLOCK_SKEW_MS = HOUR_MS;
/** A call whose newest answers are all unknown is not followed further back than this. */
const MOST_TURNS = 1_000;
const FEW_MESSAGES = 6;
const SEEKS = ROLE.followed | ROLE.awaited;
const LAST = { id: "", time: Infinity };

/** A clue that a call replays, and the earlier calls that made it. */
interface Lead {
  clue: number;
  makers: Call[];
  /** The call must hear of its maker, and does not take it for its parent. */
  isAside?: boolean;
}

const dayOf = ({ time }: Call): number => floorTo(time, DAY_MS);
const recentFor = ({ time }: Call): number => floorTo(time - CLOCK_SKEW_MS, DAY_MS);
const bothKeys = (clue: number): number[] => [indexKey(clue, ROLE.made), indexKey(clue, ROLE.awaited)];
const soleMaker = ({ makers: [first, ...others] }: Lead): Call | undefined =>
  others.every(({ author }) => author === first?.author) ? first : undefined;

function earlier(known: KnownCalls, clue: number, role: number, call: Call): Call[] {
  return known
    .listed(clue, role)
    .filter((other) => isBefore(other, call))
    .sort(byTimeThenId);
}

/** A signature that was made on two days was played again, and then belongs to the later day's call. */
function makersOf(known: KnownCalls, clue: number, call: Call): Call[] {
  const makers = earlier(known, clue, ROLE.made, call);
  const latest = makers.at(-1);
  return latest && isSigned(clue) ? makers.filter((maker) => dayOf(maker) === dayOf(latest)) : makers;
}

/** A stock answer must not crowd the index. Two makers a day show that it is one, and one call shows who else to read. */
function list(known: KnownCalls, call: Call, clue: number, role: number): void {
  const isAlone = role === ROLE.awaited && !isSigned(clue);
  const others = isAlone ? [] : earlier(known, clue, role, call).filter((other) => dayOf(other) === dayOf(call));
  const authors = new Set(others.map(({ author }) => author));
  const isCovered = authors.size >= (role === ROLE.made ? 2 : 1) || authors.has(call.author);
  known.setRoles(call, clue, isCovered ? role | ROLE.unlisted : role);
}

function cluesOfTurn(known: KnownCalls, call: Call, labels: Labels, turn: Position): number[] {
  const clues = known.cluesOf(call);
  const ofBlocks = clues.ofBlocks(turn.message);
  const isBare = turn.message.thinking.length === 0;
  // The signatures of a refused attempt may be damaged, and then lead nowhere.
  if (!isBare && !call.report.refusal) return ofBlocks;
  return [...ofBlocks, ...clues.ofTurn(labels, turn), ...(isBare ? clues.ofRetry(labels, turn) : [])];
}

/** The clues of each turn, newest first, in ever larger lots. The first lot nearly always settles it. */
async function* turnsOf(known: KnownCalls, call: Call): AsyncGenerator<number[][]> {
  if (call.previous_message_id !== undefined) {
    yield [[known.cluesOf(call).ofThread(call.key, call.previous_message_id)]];
  }
  if (!call.request.hasAnswer) return;
  const labels = call.labels ?? (await known.labelsOf(call)) ?? { account: "" };
  let [until, size, left] = [Infinity, 1, MOST_TURNS];
  for (const from of [Infinity, call.request.messages - FEW_MESSAGES, 0]) {
    const positions = await lastPositions(known, call, Math.max(0, from));
    const turns = positions.filter(({ before, message }) => before.messages < until && message.role === "assistant");
    for (; turns.length > 0 && left > 0; size *= 4) {
      const lot = turns.splice(-Math.min(size, left)).reverse();
      left -= lot.length;
      yield lot.map((turn) => cluesOfTurn(known, call, labels, turn));
    }
    until = Math.min(until, positions[0]?.before.messages ?? Infinity);
    if (until === 0) return;
  }
}

/** Most calls continue one of the same day by its signature, and need no look at the other days. */
async function seekMakers(known: KnownCalls, call: Call, clues: number[]): Promise<void> {
  const [first = 0] = clues;
  if (isSigned(first)) {
    await known.seek([indexKey(first, ROLE.made)], recentFor(call));
    const maker = soleMaker({ clue: first, makers: makersOf(known, first, call) });
    if (maker && maker.time >= recentFor(call)) return;
  }
  const keys = clues.flatMap((clue) => (isSigned(clue) ? bothKeys(clue) : indexKey(clue, ROLE.made)));
  await known.seek(keys, 0);
}

/** A compaction block can stand before the turns that are kept, and they are judged by the call that made it. */
async function newCut(known: KnownCalls, call: Call, parent: Call): Promise<Lead[]> {
  if (call.request.cut === 0 || call.request.cut === parent.request.cut) return [];
  const block = (await allPositions(known, call)).findLast(({ message }) => message.cut)?.message.cut as Block;
  const clue = known.cluesOf(call).ofCompaction(block);
  await known.seek(bothKeys(clue), 0);
  return [{ clue, makers: makersOf(known, clue, call), isAside: true }];
}

/** Goes back through a call's turns, up to the first whose maker is certain. */
async function search(known: KnownCalls, call: Call): Promise<Lead[]> {
  const leads: Lead[] = [];
  for await (const turns of turnsOf(known, call)) {
    await seekMakers(known, call, turns.flat());
    for (const turn of turns) {
      for (const clue of turn) {
        const lead = { clue, makers: makersOf(known, clue, call) };
        const maker = soleMaker(lead);
        if (maker) return [...(await newCut(known, call, maker)), ...leads, lead];
        // Text that two calls gave stays no evidence, and neither are the weaker clues of its turn.
        if (lead.makers.length > 0 && !isSigned(clue)) break;
        leads.push(lead);
      }
    }
  }
  return leads;
}

/** The stored calls whose parent may change, now that these calls make or await what they do. */
async function disturbedBy(known: KnownCalls, searched: [Call, Lead[]][], isNew: Set<Call>): Promise<Call[]> {
  const touched = new Map<number, Call>();
  const hits: { lineage: number; time: number }[] = [];
  const touch = (clue: number, by: Call, roles: number[]): void => {
    const stored = roles.flatMap((role) => known.listed(clue, role)).filter((other) => !isNew.has(other));
    // The one listed call of a day stands for the later ones, so it may be earlier than this call itself.
    for (const other of stored)
      if (other !== by && dayOf(other) >= dayOf(by)) hits.push({ lineage: other.lineage, time: by.time });
    if (stored.length > 0 && isBefore(by, touched.get(clue) ?? LAST)) touched.set(clue, by);
  };
  for (const [call, leads] of searched) {
    const awaited = leads.filter(({ clue, makers }) => makers.length === 0 && isSigned(clue));
    const sought = new Set(isNew.has(call) ? [] : leads.map(({ clue }) => clue));
    const dropped = cluesIn(call, SEEKS).filter((clue) => !sought.has(clue));
    if (dropped.length > 0) {
      await known.seek(dropped.flatMap(bothKeys), recentFor(call));
      // It may have stood for later calls in the index, and one of those must take its place.
      hits.push({ lineage: call.lineage, time: call.time });
    }
    for (const clue of isNew.has(call) ? cluesIn(call, ROLE.made) : dropped) {
      touch(clue, call, [ROLE.followed, ROLE.awaited]);
    }
    for (const { clue } of awaited) touch(clue, call, [ROLE.made, ROLE.followed, ROLE.awaited]);
  }
  if (hits.length === 0) return [];
  await together(hits.map(known.loadSince));
  return known.calls.filter(
    (call) =>
      !isNew.has(call) &&
      [...call.clues].some(([clue, roles]) => {
        const by = touched.get(clue);
        return by && isBefore(by, call) && (roles & SEEKS || !hasRole(by, clue, ROLE.made));
      }),
  );
}

/**
 * The first call to hold a signature whose maker is unknown. One that was refused may be a client's stand-in for all its
 * signatures, so two refused calls must also replay the same turn.
 */
function firstHolder(known: KnownCalls, call: Call, clue: number, leads: Lead[]): Call | undefined {
  const [holder] = earlier(known, clue, ROLE.awaited, call);
  if (!holder?.report.refusal || !call.report.refusal) return holder;
  const isSameTurn = (lead: Lead): boolean => !isSigned(lead.clue) && hasRole(holder, lead.clue, ROLE.awaited);
  return leads.some(isSameTurn) || holder.request.content === call.request.content ? holder : undefined;
}

/** Run it in the order of time, since a call can be the first to hold what a later one does. */
function chooseParent(known: KnownCalls, call: Call, leads: Lead[]): Call | undefined {
  for (const [clue, roles] of call.clues) {
    if (roles & ROLE.made) call.clues.set(clue, roles & ~SEEKS);
    else call.clues.delete(clue);
  }
  const last = leads.at(-1);
  const mayFollowHolder = !call.report.refusal || !last || !soleMaker(last);
  for (const lead of leads) {
    const { clue, makers } = lead;
    const roles = call.clues.get(clue);
    if (!roles) list(known, call, clue, makers.length > 0 ? ROLE.followed : ROLE.awaited);
    // A call that repeats the answer which it replays is listed already, and must hear of a late maker too.
    else if (roles & ROLE.made && !isSigned(clue)) call.clues.set(clue, roles | ROLE.followed);
    if (lead.isAside) continue;
    const isHeld = makers.length === 0 && isSigned(clue) && mayFollowHolder;
    const parent = isHeld ? firstHolder(known, call, clue, leads) : soleMaker(lead);
    if (parent) return parent;
  }
  // By its clock, a call can come after one that replays its answer.
  const holders = cluesIn(call, ROLE.made)
    .filter(isSigned)
    .flatMap((clue) => earlier(known, clue, ROLE.awaited, call));
  return holders.find(({ time }) => time >= recentFor(call));
}

/** Sets the parents of new calls, and of the stored ones that they bear on. Gives all of those, oldest first. */
export async function link(known: KnownCalls, calls: readonly Call[]): Promise<Call[]> {
  const inOrder = calls.toSorted(byTimeThenId);
  const made = inOrder.map((call) => cluesIn(call, ROLE.made));
  if (inOrder[0]) await known.seek(made.flat().flatMap(bothKeys), recentFor(inOrder[0]));
  for (const [at, call] of inOrder.entries()) for (const clue of made[at] ?? []) list(known, call, clue, ROLE.made);

  const isNew = new Set(calls);
  const leads = new Map<Call, Lead[]>();
  for (let pending = inOrder; pending.length > 0; ) {
    const searched = await eachTogether(
      pending,
      async (call): Promise<[Call, Lead[]]> => [call, await search(known, call)],
    );
    for (const [call, found] of searched) leads.set(call, found);
    pending = (await disturbedBy(known, searched, isNew)).filter((call) => !leads.has(call));
    await together(
      pending.map(async (call) => known.seek(cluesIn(call, ROLE.made).flatMap(bothKeys), recentFor(call))),
    );
  }
  const linked = [...leads.keys()].sort(byTimeThenId);
  for (const call of linked) call.parent = chooseParent(known, call, leads.get(call) ?? []);
  return linked;
}
