import { setImmediate } from "node:timers/promises";
import { Transcripts } from "./claude-code/transcripts";
import { createStamper, ExchangeEvents, type Stamper } from "./exchange-event";
import { BodyFiles } from "./files/body-files";
import { listFiles } from "./files/list-files";
import { readRecords, UnreadableFile } from "./files/read-records";
import { NOT_YAML } from "./files/yaml-values";
import { UNRECOGNISED } from "./formats/identify";
import { type EventOptions, type InputRecord, type LeftOut, type ReadEvent, refused, skipped } from "./record";
import type { Report } from "./report";
import { withoutText } from "./stored-event";

/** Logs share their folders with indexes, settings and tool output in these formats. */
const MAY_BE_NO_LOG = /\.(?:json|ya?ml)$/i;
const OTHER_KIND = skipped("JSON or YAML of another kind");
const UNNAMED_BODY = skipped(
  "a body that no record names, such as a request that Claude Code logged without an answer",
);

/** Turns records into events, and reports those that give none. */
class Converter {
  readonly transcripts: Transcripts;
  private readonly exchanges: ExchangeEvents;
  private readonly stamp: Stamper;
  private numbered = 0;

  constructor(
    private readonly options: EventOptions,
    private readonly report: Report,
  ) {
    const clock = createStamper();
    this.stamp = (time) => {
      if (time === undefined) report.summary.time_estimated++;
      return clock(time);
    };
    this.transcripts = new Transcripts(options, this.stamp, report, () => this.numbered++);
    this.exchanges = new ExchangeEvents(options, this.stamp, report);
  }

  *convert(record: InputRecord, mayBeNoLog: boolean): Generator<ReadEvent> {
    const [report, place] = [this.report, record.place];
    report.read(place);
    try {
      if (record.kind === "transcript") {
        const leftOut = this.transcripts.add(record.line, place);
        return leftOut ? report.leaveOut(place, leftOut) : yield* this.transcripts.release();
      }
      const number = this.numbered++;
      const result = record.kind === "exchange" ? this.exchanges.read(record) : this.readOther(record);
      if ("event" in result) return yield Object.assign(result, { place, number });
      report.leaveOut(place, mayBeNoLog && [UNRECOGNISED, NOT_YAML].includes(result.reason) ? OTHER_KIND : result);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      report.leaveOut(place, refused("its JSON nests too deeply"));
    }
  }

  private readOther(record: Extract<InputRecord, { kind: "event" }> | LeftOut): ReturnType<typeof withoutText> {
    return record.kind === "event" ? withoutText(record.event, this.options.labels, this.stamp) : record;
  }
}

/**
 * Reads every record once, in order, for `check` and `import` alike. What gives no event goes into the report,
 * and so does a file that cannot be read: the others are still read.
 */
export async function* readEvents(paths: string[], options: EventOptions, report: Report): AsyncGenerator<ReadEvent> {
  const { files, bodyFiles, passedOver } = await listFiles(paths);
  report.summary.files_passed_over = passedOver.length;
  const [converter, bodies, named] = [new Converter(options, report), new BodyFiles(bodyFiles), new Set(paths)];
  for (const file of files) {
    const mayBeNoLog = !named.has(file) && MAY_BE_NO_LOG.test(file);
    try {
      for await (const records of readRecords(file, bodies)) {
        for (const record of records) for (const event of converter.convert(record, mayBeNoLog)) yield event;
      }
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      report.summary.errors.push(error.message);
    }
  }
  for (const file of bodies.unnamed()) {
    report.read({ file, line: 1 });
    report.leaveOut({ file, line: 1 }, UNNAMED_BODY);
  }
  for (const event of converter.transcripts.finish()) {
    yield event;
    // No file is read here, so nothing else would let the progress timer fire.
    await setImmediate();
  }
}
