import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { Transcripts } from "./claude-code/transcripts";
import { createStamper, ExchangeEvents, type Stamper } from "./exchange-event";
import { listFiles } from "./files/list-files";
import { readRecords, UnreadableFile } from "./files/read-records";
import { UNRECOGNISED } from "./formats/identify";
import { type EventOptions, type InputRecord, type LeftOut, type ReadEvent, refused, skipped } from "./record";
import type { Report } from "./report";
import { withoutText } from "./stored-event";

const OTHER_JSON = skipped("JSON of another kind");

/**
 * Reads every record once, in order, for `check` and `import` alike. What gives no event goes into the report,
 * and so does a file that cannot be read: the others are still read.
 */
export async function* readEvents(paths: string[], options: EventOptions, report: Report): AsyncGenerator<ReadEvent> {
  const { files, passedOver } = await listFiles(paths);
  report.summary.files_passed_over = passedOver.length;
  const clock = createStamper();
  const stamp: Stamper = (time) => {
    if (time === undefined) report.summary.time_estimated++;
    return clock(time);
  };
  const transcripts = new Transcripts(options, stamp, report);
  const exchanges = new ExchangeEvents(options, stamp);

  const convert = (record: InputRecord, number: number): Omit<ReadEvent, "place" | "number"> | LeftOut | undefined => {
    try {
      if (record.kind === "exchange") return exchanges.read(record);
      if (record.kind === "event") return withoutText(record.event, options.labels, stamp);
      return record.kind === "transcript" ? transcripts.add(record.line, { place: record.place, number }) : record;
    } catch (error) {
      if (error instanceof RangeError) return refused("its JSON nests too deeply");
      throw error;
    }
  };

  for (const file of files) {
    // Claude Code keeps indexes and tool output as .json beside its transcripts.
    const mayBeOtherJson = !paths.includes(file) && path.extname(file) === ".json";
    try {
      for await (const record of readRecords(file)) {
        const [{ place }, number] = [record, report.summary.read];
        report.read(place);
        const result = convert(record, number);
        if (!result) yield* transcripts.release();
        else if ("event" in result) yield { ...result, place, number };
        else if (mayBeOtherJson && result.reason === UNRECOGNISED) report.leaveOut(place, OTHER_JSON);
        else report.leaveOut(place, result);
      }
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      report.summary.errors.push(error.message);
    }
  }
  for (const event of transcripts.finish()) {
    yield event;
    // No file is read here, so nothing else would let the progress timer fire.
    await setImmediate();
  }
}
