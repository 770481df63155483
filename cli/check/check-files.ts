import type { CallRecord } from "@/domain/calls/record";
import { isClaudeCode } from "@/domain/claude-code";
import { addCounts, type Counter, type Counts, TOKEN_COUNTERS } from "@/domain/metrics/counters";
import { deriveMetrics, type Metrics } from "@/domain/metrics/definitions";
import { parseEvent } from "@/ingest/parse-event";
import { readEvents } from "@/logs/read-events";
import { type Place, type ReadEvent, refused, skipped } from "@/logs/record";
import { Report, type Summary } from "@/logs/report";
import { asObject } from "@/sdk/json";
import { DELTA_VERSION, type Outline } from "@/sdk/outline/format";
import { type CheckedDiagnosis, diagnoseBatches } from "./diagnose-batches";
import { type Failure, Failures } from "./failures";
import { OutlinedCalls } from "./outlined-calls";

/** Few enough that a batch is garbage while it is still young, and cheap to collect. */
const BATCH_CALLS = 50;

/** What the attempts show one by one. */
interface Tally {
  counts: Counts;
  /** Where each counter first rose. */
  firstPlaces: Map<string, Place>;
  failures: Failure[];
  /** Those whose hook mended a call. */
  rescuingServices: Set<string>;
}

export interface CheckResult extends CheckedDiagnosis, Omit<Tally, "counts"> {
  metrics: Metrics;
  summary: Summary;
}

interface CheckOptions {
  report?: Report;
  onAttempt?(): void;
  batchCalls?: number;
}

/** Tells a second report of a call. Two captured exchanges are always two calls, because mocks repeat their ids. */
function createRepeatTest(): (call: CallRecord, format: ReadEvent["format"]) => boolean {
  const times = { exchange: new Map<string, number>(), event: new Map<string, number>() };
  const inTranscripts = new Set<string>();
  return ({ id, time }, format) => {
    const [asExchange, asEvent, at] = [times.exchange.get(id), times.event.get(id), Date.parse(time)];
    if (inTranscripts.has(id)) return true;
    if (format === "transcript") {
      inTranscripts.add(id);
      return asExchange !== undefined || asEvent !== undefined;
    }
    times[format].set(id, at);
    return asEvent === at || (format === "event" && asExchange === at);
  };
}

/** An outline that builds on another can be read only by the server that holds that one. */
function withoutDifference(event: object): object {
  return asObject(asObject(event).outline).version === DELTA_VERSION ? { ...event, outline: undefined } : event;
}

function addCall({ counts, firstPlaces }: Pick<Tally, "counts" | "firstPlaces">, call: CallRecord, place: Place): void {
  for (const [counter, amount] of Object.entries(call.counts) as [Counter, number][]) {
    counts[counter] = (counts[counter] ?? 0) + amount;
    if (!firstPlaces.has(counter)) firstPlaces.set(counter, place);
  }
  for (const name of TOKEN_COUNTERS) if (call[name] !== undefined) counts[name] = (counts[name] ?? 0) + call[name];
}

/** Counts every attempt, and sets aside those that have an outline. */
async function tally(paths: string[], outlined: OutlinedCalls, report: Report, onAttempt?: () => void): Promise<Tally> {
  const [isRepeat, failures] = [createRepeatTest(), new Failures()];
  const sums = { counts: {}, firstPlaces: new Map<string, Place>(), rescuingServices: new Set<string>() };
  const options = { labels: {}, digestSecret: process.env.BINDWATCH_DIGEST_SECRET || undefined };
  for await (const { event, format, client, place, number } of readEvents(paths, options, report)) {
    const parsed = parseEvent(withoutDifference(event));
    if ("error" in parsed) report.leaveOut(place, refused(parsed.error));
    else if (isRepeat(parsed.call, format)) report.leaveOut(place, skipped("a call that another record reports too"));
    else {
      const { call: record, outline } = parsed;
      onAttempt?.();
      addCall(sums, record, place);
      failures.add(record, place);
      if (!outline) continue;
      if (record.rescue) sums.rescuingServices.add(record.service);
      const { service = record.service, release = record.release } = client ?? {};
      const claudeCode = isClaudeCode(service) ? release : undefined;
      outlined.add({ place, number, record, claudeCode }, outline as Outline);
    }
  }
  return { ...sums, failures: failures.commonestFirst() };
}

/** Streams the files, and then diagnoses their calls. The result is the same for any `batchCalls`. */
export async function checkFiles(paths: string[], options: CheckOptions = {}): Promise<CheckResult> {
  const { report = new Report(), onAttempt, batchCalls = BATCH_CALLS } = options;
  const outlined = new OutlinedCalls();
  try {
    const { counts, ...tallied } = await tally(paths, outlined, report, onAttempt);
    const diagnosis = await diagnoseBatches(outlined.batches(batchCalls), report);
    for (const { staleBlocks, strippedBlocks } of diagnosis.findings) {
      addCounts(counts, {
        breaks: Math.sign(staleBlocks),
        newly_stale_blocks: staleBlocks,
        stripped_blocks: strippedBlocks,
      });
    }
    return { ...diagnosis, ...tallied, metrics: deriveMetrics(counts), summary: report.summary };
  } finally {
    outlined.close();
  }
}
