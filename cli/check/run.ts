import { nameOfFile } from "@/logs/files/read-records";
import { describePlace } from "@/logs/record";
import { Report, type Summary } from "@/logs/report";
import { count, describeReading, showProgress, skipLines } from "../print";
import { checkFiles } from "./check-files";
import { jsonReport } from "./json-report";
import { type Listing, textReport } from "./text-report";
import { fails } from "./verdict";

export interface CheckFlags extends Listing {
  json?: boolean;
  expectThinking?: boolean;
}

const FOUND = 1;
const UNUSABLE_INPUT = 2;
const LISTED_REFUSALS = 10;

function inputProblems({ errors, refusals, refused }: Summary): string[] {
  const listed = refusals.slice(0, LISTED_REFUSALS).map((refusal) => `${describePlace(refusal)}: ${refusal.reason}`);
  const more = refused - listed.length;
  return [...errors, ...listed, ...(more > 0 ? [`${count(more, "more record")} could not be read`] : [])];
}

/** Gives the exit code. */
export async function runCheck(paths: string[], flags: CheckFlags): Promise<number> {
  const report = new Report();
  const { summary } = report;
  let attempts = 0;
  const stop = showProgress(
    () => `${describeReading(summary)}${attempts > 0 ? `; counted ${count(attempts, "attempt")}` : ""}`,
  );
  const result = await checkFiles(paths, report, () => attempts++).finally(stop);

  const problems = inputProblems(summary);
  const hasCalls = result.metrics.calls + result.metrics.failed_calls > 0;
  if (hasCalls || summary.refused > 0) {
    console.log(flags.json ? JSON.stringify(jsonReport(result, flags)) : textReport(result, flags));
  }
  // A test suite that has stopped writing its capture must not pass for that.
  if (!hasCalls && problems.length === 0) {
    problems.push(
      `no calls in ${paths.map(nameOfFile).join(", ")}`,
      ...skipLines(summary).map((line) => `skipped ${line}`),
    );
  } else if (hasCalls && flags.expectThinking && result.checkedBlocks === 0) {
    problems.push(
      "--expect-thinking: no replayed thinking block was checked. The input needs a response with signed thinking, and a later request that sends it back.",
    );
  }
  for (const problem of problems) console.error(`bindwatch: ${problem}`);
  if (problems.length > 0) return UNUSABLE_INPUT;
  return result.findings.some((finding) => fails(finding, flags)) ? FOUND : 0;
}
