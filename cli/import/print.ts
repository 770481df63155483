import { RECORD_EXTENSIONS } from "@/logs/files/list-files";
import type { Summary } from "@/logs/report";
import { count, describeReading, refusalLines, scrubbedNote, skipLines, strippingNote } from "../print";

const PRINTED_LINES = 20;

function section(title: string, lines: string[]): string[] {
  const printed = lines.slice(0, PRINTED_LINES).map((line) => `  ${line}`);
  const more = lines.length - printed.length;
  return lines.length === 0 ? [] : ["", title, ...printed, ...(more > 0 ? [`  and ${more} more`] : [])];
}

function notes(summary: Summary): string[] {
  const { too_old, time_estimated, files_passed_over, stripping_notes } = summary;
  const all: [number, string][] = [
    [
      too_old,
      `Older than the server keeps calls: ${count(too_old, "record")}. The server's BINDWATCH_RETAIN_CALLS_DAYS sets that limit.`,
    ],
    [stripping_notes.count, `${strippingNote(summary)}.`],
    [summary.scrubbed_signatures.count, `${scrubbedNote(summary)}`],
    [time_estimated, `Without a time, and given that of this import: ${count(time_estimated, "event")}.`],
    [files_passed_over, `Not ${RECORD_EXTENSIONS.join(", ")}, and passed over: ${count(files_passed_over, "file")}.`],
  ];
  return all.filter(([amount]) => amount > 0).flatMap(([, note]) => ["", note]);
}

export function describeProgress(summary: Summary, dryRun = false): string {
  const sent = dryRun ? "sent nothing" : `sent ${count(summary.accepted + summary.duplicates, "event")}`;
  return `${describeReading(summary)}; ${sent}`;
}

export function describeSummary(summary: Summary, dryRun = false): string {
  const { accepted, duplicates, skipped, refused, files } = summary;
  const stored = dryRun ? "" : `: ${accepted} new, ${duplicates} already there`;
  return [
    `${describeProgress(summary, dryRun)}${stored}. Skipped ${skipped}, refused ${refused}.`,
    ...section(
      "Files",
      files.map((each) => `${each.file}: read ${each.read}, skipped ${each.skipped}, refused ${each.refused}`),
    ),
    ...section("Skipped", skipLines(summary)),
    ...section("Refused", refusalLines(summary)),
    ...notes(summary),
  ].join("\n");
}
