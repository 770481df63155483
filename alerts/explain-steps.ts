import { isDeepStrictEqual } from "node:util";
import type { Executor } from "@/db/client";
import { type AlertGroup, type StoredAlert, severityOf, type Tracked } from "@/domain/alerts/alert";
import type { LabelFilters, Rule } from "@/domain/alerts/rule";
import { attribute, needsAttribution } from "./incidents/attribute";
import { readEnds } from "./incidents/ends";
import { closing, isOpen, type Step } from "./state-machine";

/** An alert that has just fired, of which nothing is known yet. */
function afresh({ state, since, reading, memory, group }: Tracked & { group: AlertGroup }, now: number): StoredAlert {
  return { state, since, reading, memory, group, cause: null, ...(state === "firing" && { firedAt: now }) };
}

/** An alert keeps its incident, and what is known of it, from its firing to its end. */
export function stepOf(
  group: AlertGroup,
  before: StoredAlert | undefined,
  next: Tracked | undefined,
  now: number,
): Step {
  if (next === before) return { before, after: before };
  if (!next) return { before };
  if (!before || !isOpen(before)) {
    const notBefore = before?.state === "resolved" ? Date.parse(before.reading.to) : before?.notBefore;
    return { before, after: { ...afresh({ ...next, group }, now), notBefore } };
  }
  // Faults that an erasure is taking away are no recovery.
  if (before.erasedShare && next.state === "resolved") return closing(before, "erased", now);
  const after = { ...before, clearSince: undefined, calmFrom: undefined, ...next };
  // The first calls after a pause are healthy, since a conversation has no thinking to lose in its first turn.
  if (before.state === "no_data") after.lullFrom ??= Date.parse(before.reading.to);
  return { before, after };
}

/** The incident of an alert that fires on a new reading, and is not recovering. */
function firingAnewIn({ before, after }: Step): string | undefined {
  const firesAnew = after?.state === "firing" && after.reading !== before?.reading && after.calmFrom === undefined;
  return firesAnew ? after.incident : undefined;
}

/** A ticket that outlived its incident starts afresh once it fires on calls that were all made after that ended. */
async function released(tx: Executor, rule: Rule, steps: readonly Step[], now: number): Promise<Step[]> {
  const ids = new Set(steps.flatMap((step) => firingAnewIn(step) ?? []));
  if (ids.size === 0) return [...steps];
  const endFor = await readEnds(tx, [...ids], now);
  return steps.map((step) => {
    const [{ before, after }, id] = [step, firingAnewIn(step)];
    if (!after || !id) return step;
    const end = endFor(id, { rule, group: after.group });
    return end !== null && Date.parse(after.reading.from) >= end ? { before, after: afresh(after, now) } : step;
  });
}

/** Whether an alert that had no data now fires on new calls. A spike's longer windows still hold the old faults. */
function endsLull({ before, after }: Step): boolean {
  if (after?.lullFrom === undefined || after.reading === before?.reading) return false;
  return after.reading.kind !== "spike" || Date.parse(after.reading.from) >= after.lullFrom;
}

function pastLull(step: Step): Step {
  return step.after && endsLull(step) ? { ...step, after: { ...step.after, lullFrom: undefined } } : step;
}

/** Since when an open alert had seen no faults, if it now fires again. */
function lullOf(step: Step): number | undefined {
  const { before, after } = step;
  if (!before || after?.state !== "firing" || after.calmFrom !== undefined) return undefined;
  return before.calmFrom ?? (endsLull(step) ? after.lullFrom : undefined);
}

/** The pages that had gone quiet, and fire again with another release. Each is given as the new alert that it becomes. */
async function findReturns(
  tx: Executor,
  rule: Rule,
  steps: readonly Step[],
  without: readonly LabelFilters[],
  now: number,
): Promise<Map<Step, StoredAlert>> {
  const returns = new Map<Step, StoredAlert>();
  for (const step of steps) {
    const [{ before, after }, notBefore] = [step, lullOf(step)];
    if (!after || !before?.release || notBefore === undefined || severityOf(rule, after.group) !== "page") continue;
    const alert = { ...afresh({ ...after, since: now }, now), notBefore };
    const [found] = await attribute(tx, rule, [alert], without);
    if (found?.release && found.release !== before.release) returns.set(step, { ...alert, ...found });
  }
  return returns;
}

async function attributed(
  tx: Executor,
  rule: Rule,
  steps: readonly Step[],
  without: readonly LabelFilters[],
  now: number,
): Promise<Step[]> {
  const waiting = steps.flatMap(({ after }) =>
    after && isOpen(after) && needsAttribution(rule, after, now) ? after : [],
  );
  const found = new Map((await attribute(tx, rule, waiting, without)).map((fields, index) => [waiting[index], fields]));
  return steps.map((step) => {
    const after = step.after && { ...step.after, ...found.get(step.after) };
    return isDeepStrictEqual(after, step.after) ? step : { ...step, after };
  });
}

/** Works out what is behind each firing alert. Gives the steps to record, in two rounds: a page that returns ends first. */
export async function explainSteps(
  tx: Executor,
  rule: Rule,
  steps: readonly Step[],
  without: readonly LabelFilters[],
  now: number,
): Promise<[Step[], Step[]]> {
  const returns = await findReturns(tx, rule, steps, without, now);
  const staying = steps.filter((step) => !returns.has(step)).map(pastLull);
  return [
    [...returns.keys()].map(({ before }) => ({ before, reason: "returned" })),
    [
      ...(await attributed(tx, rule, await released(tx, rule, staying, now), without, now)),
      ...[...returns.values()].map((after) => ({ after })),
    ],
  ];
}
