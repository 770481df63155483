import { setImmediate } from "node:timers/promises";
import { arrivalOf } from "@/diagnosis/calls/arrival";
import type { Call, RemovalHint } from "@/diagnosis/calls/call";
import { diagnoseAll } from "@/diagnosis/diagnose-all";
import type { Finding } from "@/diagnosis/finding";
import type { ConversationState } from "@/domain/conversations/conversation";
import type { Charge } from "@/domain/cost/charges";
import type { Waste } from "@/domain/cost/waste";
import type { Report } from "@/logs/report";
import { statesOf } from "./conversations";
import type { CheckedCall, OutlinedCall } from "./outlined-calls";
import { chargesFor, wasteOf } from "./waste";

const FIRST_RANK = Date.UTC(2000, 0);

export interface CheckedFinding extends Omit<Finding, "call" | "origin"> {
  call: CheckedCall;
  origin?: CheckedCall;
}

/** It holds no outline. Its lists are in the order sent. */
export interface CheckedDiagnosis {
  findings: CheckedFinding[];
  removalHints: (RemovalHint & { call: CheckedCall })[];
  checkedBlocks: number;
  unknownOriginBlocks: number;
  conversations: Partial<Record<ConversationState, number>>;
  waste: Waste;
}

type Ranked<Item> = [rank: number, item: Item][];

const inOrder = <Item>(items: Ranked<Item>): Item[] => items.sort(([a], [b]) => a - b).map(([, item]) => item);

/** No call of one batch may bear on a call of another. */
export async function diagnoseBatches(batches: Iterable<OutlinedCall[]>, report: Report): Promise<CheckedDiagnosis> {
  const findings: Ranked<CheckedFinding> = [];
  const hints: Ranked<CheckedDiagnosis["removalHints"][number]> = [];
  const charges: Charge[][] = [];
  const conversations: CheckedDiagnosis["conversations"] = {};
  let [checkedBlocks, unknownOriginBlocks] = [0, 0];
  for (const batch of batches) {
    // Times may be equal or missing, so a call's rank serves as its time.
    const byTime = new Map(batch.map(({ call, rank }) => [FIRST_RANK + rank, call]));
    const checked = ({ time }: Call): CheckedCall => byTime.get(time) as CheckedCall;
    const arrivals = batch.flatMap(({ call, outline, rank }) => {
      // A call can come before the one that shows its signatures to be scrubbed.
      if (!report.signatures.spoil(outline)) return { ...arrivalOf(call.record, outline), time: FIRST_RANK + rank };
      report.noteScrubbed(call.place);
      return [];
    });
    const diagnosis = await diagnoseAll(arrivals);
    for (const { call, origin, ...finding } of diagnosis.findings) {
      findings.push([call.time, { ...finding, call: checked(call), origin: origin && checked(origin) }]);
    }
    for (const { call, ...hint } of diagnosis.removalHints) hints.push([call.time, { ...hint, call: checked(call) }]);
    checkedBlocks += diagnosis.checkedBlocks;
    unknownOriginBlocks += diagnosis.unknownOriginBlocks;
    const calls = new Map(diagnosis.diagnosed.map((call) => [call, checked(call)]));
    for (const state of statesOf(diagnosis.findings, calls)) conversations[state] = (conversations[state] ?? 0) + 1;
    for (const ofFinding of chargesFor(diagnosis.findings, calls)) charges.push(ofFinding);
    // Lets the progress timer fire.
    await setImmediate();
  }
  return {
    findings: inOrder(findings),
    removalHints: inOrder(hints),
    checkedBlocks,
    unknownOriginBlocks,
    conversations,
    waste: wasteOf(findings.length, charges),
  };
}
