import { RECORD_EXTENSIONS } from "../records/list-files";
import { describePlace } from "../records/record";
import type { Skip, Summary } from "./report";

const PRINTED_LINES = 20;

function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

function section(title: string, lines: string[], unlisted = 0): string[] {
  const printed = lines.slice(0, PRINTED_LINES).map((line) => `  ${line}`);
  const more = lines.length - printed.length + unlisted;
  return lines.length === 0 ? [] : ["", title, ...printed, ...(more > 0 ? [`  and ${more} more`] : [])];
}

function describeSkip({ file, reason, count, first }: Skip): string {
  const place = describePlace({ file, line: 1, ...first[0] });
  return `${place}${count > 1 ? ` and ${count - 1} more` : ""}: ${reason}`;
}

function notes({ read, too_old, time_estimated, files_passed_over }: Summary): string[] {
  const all: [number, string][] = [
    [Number(read === 0), "The input held no records."],
    [
      too_old,
      `Older than the server keeps calls: ${count(too_old, "record")}. The server's BINDWATCH_RETAIN_CALLS_DAYS sets that limit.`,
    ],
    [time_estimated, `Without a time, and given that of this import: ${count(time_estimated, "event")}.`],
    [files_passed_over, `Not ${RECORD_EXTENSIONS.join(", ")}, and passed over: ${count(files_passed_over, "file")}.`],
  ];
  return all.filter(([amount]) => amount > 0).flatMap(([, note]) => ["", note]);
}

export function describeProgress({ read, files, accepted, duplicates }: Summary, dryRun = false): string {
  const sent = dryRun ? "sent nothing" : `sent ${count(accepted + duplicates, "event")}`;
  return `Read ${count(read, "record")} in ${count(files.length, "file")}; ${sent}`;
}

export function describeSummary(summary: Summary, dryRun = false): string {
  const { accepted, duplicates, skipped, refused, files, skips, refusals } = summary;
  const stored = dryRun ? "" : `: ${accepted} new, ${duplicates} already there`;
  return [
    `${describeProgress(summary, dryRun)}${stored}. Skipped ${skipped}, refused ${refused}.`,
    ...section(
      "Files",
      files.map((each) => `${each.file}: read ${each.read}, skipped ${each.skipped}, refused ${each.refused}`),
    ),
    ...section("Skipped", skips.map(describeSkip)),
    ...section(
      "Refused",
      refusals.map((refusal) => `${describePlace(refusal)}: ${refusal.reason}`),
      refused - refusals.length,
    ),
    ...notes(summary),
  ].join("\n");
}
