import path from "node:path";
import type { Labels } from "@/sdk/event";
import type { PrivacyOptions } from "@/sdk/read/exchange";
import { UNRECOGNISED } from "../records/classify";
import { createStamper, exchangeEvent, type Stamper } from "../records/exchange-event";
import { listFiles } from "../records/list-files";
import { readRecords, UnreadableFile } from "../records/read-records";
import type { InputRecord, LeftOut } from "../records/record";
import type { Report } from "./report";
import { withoutText } from "./stored-event";
import { Transcripts } from "./transcript";
import type { Sink } from "./upload";

export interface ImportOptions extends PrivacyOptions {
  /** For records that have none of their own. */
  labels: Labels;
}

const OTHER_JSON: LeftOut = { kind: "skipped", reason: "JSON of another kind" };

function convert(
  record: InputRecord,
  options: ImportOptions,
  stamp: Stamper,
  transcripts: Transcripts,
): { event: object } | LeftOut | undefined {
  try {
    if (record.kind === "exchange") return { event: exchangeEvent(record, stamp(record.time), options) };
    if (record.kind === "event") return withoutText(record.event, options.labels, stamp);
    return record.kind === "transcript" ? transcripts.add(record.line, record.place) : record;
  } catch (error) {
    if (error instanceof RangeError) return { kind: "refused", reason: "its JSON nests too deeply" };
    throw error;
  }
}

/** Reads every record once, in order. A file that cannot be read is reported, and the others are still sent. */
export async function importFiles(paths: string[], options: ImportOptions, sink: Sink, report: Report): Promise<void> {
  const { files, passedOver } = await listFiles(paths);
  report.summary.files_passed_over = passedOver.length;
  const clock = createStamper();
  const stamp: Stamper = (time) => {
    if (time === undefined) report.summary.time_estimated++;
    return clock(time);
  };
  const transcripts = new Transcripts(options, stamp);

  for (const file of files) {
    // Claude Code keeps indexes and tool output as .json beside its transcripts.
    const mayBeOtherJson = !paths.includes(file) && path.extname(file) === ".json";
    try {
      for await (const record of readRecords(file)) {
        const { place } = record;
        const result = convert(record, options, stamp, transcripts);
        report.read(place);
        if (!result) for (const outgoing of transcripts.release()) await sink.add(outgoing);
        else if ("event" in result) await sink.add({ event: result.event, place });
        else report.leaveOut(place, mayBeOtherJson && result.reason === UNRECOGNISED ? OTHER_JSON : result);
      }
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      report.summary.errors.push(error.message);
    }
  }
  for (const outgoing of transcripts.release(0)) await sink.add(outgoing);
  for (const place of transcripts.unmatchedDrops()) {
    report.leaveOut(place, { kind: "skipped", reason: "a thinking_drop line whose response is not in the input" });
  }
  await sink.finish();
}
