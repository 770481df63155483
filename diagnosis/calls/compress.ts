/** Chooses what each new outline is stored as a difference from. The sender's choice served the wire alone. */

import { DAY_MS, floorTo } from "@/domain/time";
import { diffLines, historyOf } from "@/sdk/outline/delta";
import type { Delta, Outline } from "@/sdk/outline/format";
import { eachTogether } from "../together";
import { type Call, cluesIn, type Difference, haveSameSetup, isBefore, ROLE, SECTIONS } from "./call";
import type { KnownCalls } from "./known-calls";
import { addedTo, differenceOf, outlineOf } from "./lines";

/** What reading a row costs, beside its lines. */
const ROW_CHARS = 60;
const RUN_CHARS = 6;
/** An outline is stored whole again before reading it would cost this many times its own size. */
const MOST_OVERHEAD = 4;
const FREE_CHARS = 2_048;

interface Form {
  base?: Call;
  difference: Difference;
}

const charsOf = (delta: Delta): number =>
  delta.reduce<number>((chars, part) => chars + (typeof part === "string" ? part.length : RUN_CHARS), 0);

const weightOf = ({ difference }: Form): number =>
  SECTIONS.reduce((chars, section) => chars + charsOf(difference[section]), ROW_CHARS);

/** Retention drops a day at a time, and a chain of strangers' outlines would be slow to read. */
function mayBuildOn(call: Call, base: Call | undefined): base is Call {
  if (!base || base.lineage !== call.lineage || !isBefore(base, call)) return false;
  return floorTo(base.time, DAY_MS) === floorTo(call.time, DAY_MS);
}

export const wholeDifference = ({ system, tools, messages, notes = [] }: Outline): Difference => ({
  system,
  tools,
  messages,
  notes,
});

export function differenceBetween(outline: Outline, base: Outline): Difference {
  return {
    system: diffLines(outline.system, base.system),
    tools: diffLines(outline.tools, base.tools),
    messages: diffLines(outline.messages, historyOf(base)),
    notes: diffLines(outline.notes ?? [], base.notes ?? []),
  };
}

const allOf = (lines: number): Delta => (lines > 0 ? [[0, lines]] : []);

/** Found without reading either history, as when the call before went through another process. */
async function appending(known: KnownCalls, call: Call, parent: Call): Promise<Difference | undefined> {
  const { notes } = await differenceOf(known, call);
  const areNotesOwn = notes.every((note) => typeof note === "string");
  const added = areNotesOwn && call.response && haveSameSetup(call, parent) && (await addedTo(known, parent, call));
  if (!added) return undefined;
  const lines = added.map(({ message }) => message.line);
  const replayed = Number(lines.length > 0 && lines[0] === parent.response);
  return {
    system: allOf(parent.setup.systemLines),
    tools: allOf(parent.setup.toolLines),
    messages: [...allOf(parent.request.messages + replayed), ...lines.slice(replayed)],
    notes,
  };
}

/** An earlier attempt at the same turn, which has the same edit and the same notes. */
function attemptBefore(known: KnownCalls, call: Call): Call | undefined {
  const others = cluesIn(call, ROLE.followed).flatMap((clue) => known.listed(clue, ROLE.followed));
  return others.findLast((other) => mayBuildOn(call, other));
}

async function shortestForm(known: KnownCalls, call: Call): Promise<Form> {
  const [parent, sent] = [known.get(call.parent), known.get(call.lines.base)];
  const isRetry = sent?.parent?.ref === parent?.ref;
  if (mayBuildOn(call, sent) && (sent === parent || isRetry)) {
    return { base: sent, difference: await differenceOf(known, call) };
  }
  const appended = mayBuildOn(call, parent) && (await appending(known, call, parent));
  if (appended) return { base: parent, difference: appended };

  const outline = await outlineOf(known, call);
  let shortest: Form = { difference: wholeDifference(outline) };
  for (const base of new Set([parent, sent, attemptBefore(known, call)])) {
    if (!mayBuildOn(call, base)) continue;
    const form = { base, difference: differenceBetween(outline, await outlineOf(known, base)) };
    if (weightOf(form) < weightOf(shortest)) shortest = form;
  }
  return shortest;
}

export function setLines(call: Call, form: Form): void {
  const { base, difference } = form;
  call.lines = {
    base,
    difference,
    chain: base ? base.lines.chain : call.idDigest | 0,
    weight: (base?.lines.weight ?? 0) + weightOf(form),
  };
}

/** Give it the new calls oldest first, once they have their lineages. */
export async function compress(known: KnownCalls, calls: readonly Call[]): Promise<void> {
  const forms = await eachTogether(calls, (call) => shortestForm(known, call));
  for (const [at, call] of calls.entries()) {
    setLines(call, forms[at] as Form);
    const ownChars = call.setup.chars + call.request.chars + ROW_CHARS * call.setup.noteLines;
    if (call.lines.base && call.lines.weight > MOST_OVERHEAD * ownChars + FREE_CHARS) {
      setLines(call, { difference: wholeDifference(await outlineOf(known, call)) });
    }
  }
}
