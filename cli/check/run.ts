import { nameOfFile } from "@/logs/files/read-records";
import { Report, type Summary } from "@/logs/report";
import { count, describeReading, refusalLines, showProgress, skipLines } from "../print";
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
const NOTHING_CHECKED = 3;
const LISTED_REASONS = 10;
const NO_THINKING =
  "no replayed thinking block was checked. The input needs a response with signed thinking, and a later request that sends it back.";

function inputProblems(summary: Summary): string[] {
  const listed = refusalLines(summary).slice(0, LISTED_REASONS);
  const total =
    summary.refused > listed.length ? [`in all, ${count(summary.refused, "record")} could not be read`] : [];
  return [...summary.errors, ...listed, ...total];
}

/** Gives the exit code. */
export async function runCheck(paths: string[], flags: CheckFlags): Promise<number> {
  const report = new Report();
  const { summary } = report;
  let attempts = 0;
  const stop = showProgress(
    () => `${describeReading(summary)}${attempts > 0 ? `; counted ${count(attempts, "attempt")}` : ""}`,
  );
  const result = await checkFiles(paths, { report, onAttempt: () => attempts++ }).finally(stop);

  const problems = inputProblems(summary);
  const hasCalls = result.metrics.calls + result.metrics.failed_calls > 0;
  if (hasCalls || (flags.json && summary.refused > 0)) {
    console.log(flags.json ? JSON.stringify(jsonReport(result, flags)) : textReport(result, flags));
  }
  // A test suite that has stopped writing its capture must not pass for that.
  if (!hasCalls && problems.length === 0) {
    problems.push(
      `no calls in ${paths.map(nameOfFile).join(", ")}`,
      ...skipLines(summary).map((line) => `skipped ${line}`),
    );
  } else if (hasCalls && flags.expectThinking && result.checkedBlocks === 0) {
    problems.push(`--expect-thinking: ${NO_THINKING}`);
  }
  for (const problem of problems) console.error(`bindwatch: ${problem}`);
  if (problems.length > 0) return UNUSABLE_INPUT;
  if (result.findings.some((finding) => fails(finding, flags))) return FOUND;
  if (result.checkedBlocks > 0) return 0;
  console.error(`bindwatch: ${NO_THINKING}`);
  return NOTHING_CHECKED;
}
