import { type Arrival, arrivalOf, type SentOutline } from "@/diagnosis/calls/arrival";
import type { Call } from "@/diagnosis/calls/call";
import { diagnoseAll, type WholeDiagnosis } from "@/diagnosis/diagnose-all";
import { type CallRecord, countsOf } from "@/domain/calls/record";
import { isClaudeCode } from "@/domain/claude-code";
import type { Waste } from "@/domain/cost/waste";
import { addCounts, type Counts } from "@/domain/metrics/counters";
import { deriveMetrics, type Metrics } from "@/domain/metrics/definitions";
import { parseEvent } from "@/ingest/parse-event";
import { readEvents } from "@/logs/read-events";
import { type Place, type ReadEvent, refused, skipped } from "@/logs/record";
import { Report, type Summary } from "@/logs/report";
import type { Delta } from "@/sdk/outline/format";
import { countConversations, type StateCounts } from "./conversations";
import { type Failure, Failures } from "./failures";
import { inOrderSent, type Timed } from "./order";
import { wasteOf } from "./waste";

const FIRST_RANK = Date.UTC(2000, 0);

/** What the report says of an attempt, beside its diagnosis. */
export interface CheckedCall extends Timed {
  record: CallRecord;
  /** Its version, where Claude Code built the request. */
  claudeCode?: string;
}

export interface CheckResult extends WholeDiagnosis {
  metrics: Metrics;
  calls: Map<Call, CheckedCall>;
  /** Where each counter first rose. */
  firstPlaces: Map<string, Place>;
  failures: Failure[];
  waste: Waste;
  conversations: StateCounts;
  summary: Summary;
}

/** Each request repeats the lines of the one before it. Only one copy is kept. */
function createLinePool(): (outline: SentOutline) => SentOutline {
  const pool = new Map<string, string>();
  const share = (lines: Delta): Delta =>
    lines.map((line) => (typeof line === "string" ? (pool.get(line) ?? (pool.set(line, line) && line)) : line));
  return (outline) => ({
    ...outline,
    system: share(outline.system),
    tools: share(outline.tools),
    messages: share(outline.messages),
  });
}

/** Tells a second report of a call. Two captured exchanges are always two calls, because mocks repeat their ids. */
function createRepeatTest(): (call: CallRecord, format: ReadEvent["format"]) => boolean {
  const seen = new Map<string, { time: string; format: ReadEvent["format"] }>();
  return ({ id, time }, format) => {
    const earlier = seen.get(id);
    seen.set(id, { time, format });
    if (!earlier) return false;
    const formats = [format, earlier.format];
    return formats.includes("transcript") || (formats.includes("event") && earlier.time === time);
  };
}

/** Streams the files, keeping only each call's outline, and diagnoses them together. */
export async function checkFiles(
  paths: string[],
  report = new Report(),
  onAttempt = (): void => {},
): Promise<CheckResult> {
  const [shared, isRepeat] = [createLinePool(), createRepeatTest()];
  const outlined: (CheckedCall & { arrival: Arrival })[] = [];
  const failures = new Failures();
  const firstPlaces: CheckResult["firstPlaces"] = new Map();
  const counts: Counts = {};
  const options = { labels: {}, digestSecret: process.env.BINDWATCH_DIGEST_SECRET || undefined };
  for await (const { event, format, client, place, number } of readEvents(paths, options, report)) {
    const parsed = parseEvent(event);
    if ("error" in parsed) report.leaveOut(place, refused(parsed.error));
    else if (isRepeat(parsed.call, format)) report.leaveOut(place, skipped("a call that another record reports too"));
    else {
      const { call, outline } = parsed;
      onAttempt();
      addCounts(counts, countsOf(call));
      for (const counter of Object.keys(call.counts)) if (!firstPlaces.has(counter)) firstPlaces.set(counter, place);
      failures.add(call, place);
      if (!outline) continue;
      const { service = call.service, release = call.release } = client ?? {};
      const claudeCode = isClaudeCode(service) ? release : undefined;
      const arrival = arrivalOf(call, shared(outline));
      const time = call.time_estimated ? undefined : arrival.time;
      outlined.push({ place, number, time, record: call, claudeCode, arrival });
    }
  }

  // A call can come before the one that shows its signatures to be scrubbed.
  const sent = inOrderSent(outlined).filter(({ arrival, place }) => !report.isSpoiled(arrival.outline, place));
  // Times may be equal or missing, so a call's rank serves as its time.
  const diagnosis = await diagnoseAll(
    sent.map(({ arrival }, rank) => Object.assign(arrival, { time: FIRST_RANK + rank })),
  );
  const calls = new Map(diagnosis.diagnosed.map((call) => [call, sent[call.time - FIRST_RANK] as CheckedCall]));
  for (const { staleBlocks, strippedBlocks } of diagnosis.findings) {
    addCounts(counts, {
      breaks: Math.sign(staleBlocks),
      newly_stale_blocks: staleBlocks,
      stripped_blocks: strippedBlocks,
    });
  }
  return {
    ...diagnosis,
    metrics: deriveMetrics(counts),
    calls,
    firstPlaces,
    failures: failures.commonestFirst(),
    conversations: countConversations(diagnosis.findings, calls),
    waste: wasteOf(diagnosis.findings, calls),
    summary: report.summary,
  };
}
