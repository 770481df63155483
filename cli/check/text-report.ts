import {
  CAUSE_DESCRIPTIONS,
  CAUSES,
  type Cause,
  describeMove,
  isClientFault,
  OUTCOME_DESCRIPTIONS,
  REMOVAL_HINT,
} from "@/domain/causes/causes";
import { claudeCodeAdvice } from "@/domain/claude-code";
import { fixFor } from "@/domain/fixes/fix";
import type { Language } from "@/domain/fixes/framework";
import type { FrameworkId } from "@/domain/fixes/frameworks";
import { situationOf } from "@/domain/fixes/situation";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { describePlace } from "@/logs/record";
import { count, figure, scrubbedNote, skipLines, strippingNote } from "../print";
import { allows } from "./allowances";
import type { CheckResult } from "./check-files";
import type { CheckedFinding } from "./diagnose-batches";
import { factLines } from "./facts";
import type { CheckedCall } from "./outlined-calls";
import { stopGapFor } from "./stop-gap";
import { allowedBy, type Policy } from "./verdict";
import { describeWaste } from "./waste";

export interface Listing extends Policy {
  all?: boolean;
  language?: Language;
  framework?: FrameworkId;
}

const LISTED_FINDINGS = 3;

const indented = (line: string): string => `  ${line}`;

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [title, ...lines.map(indented), ""];
}

function firstFew(lines: string[], { all }: Listing): string[] {
  const more = lines.length - LISTED_FINDINGS;
  if (all || more <= 1) return lines;
  return [...lines.slice(0, LISTED_FINDINGS), `and ${figure(more)} more, which --all lists`];
}

function callLine({ place, number }: CheckedCall, facts: unknown[]): string {
  return `${describePlace(place)}, call ${number}: ${facts.filter(Boolean).join(", ")}`;
}

/** The API has no verdict on thinking that was left out of a call which it answered. */
function hasVerdict({ staleBlocks, outcome }: CheckedFinding): boolean {
  return staleBlocks > 0 || outcome === "refused";
}

function blockCounts(stale: number, stripped: number): string[] {
  const counts = [stale > 0 && count(stale, "stale block"), stripped > 0 && `${count(stripped, "block")} left out`];
  return counts.filter((text) => text !== false);
}

function findingLine(finding: CheckedFinding, listing: Listing): string {
  const { call, cause, origin, path, change, outcome, staleBlocks, strippedBlocks } = finding;
  const facts = [
    path && `at ${path}${change ? ` (${change})` : ""}`,
    ...blockCounts(staleBlocks, strippedBlocks),
    origin &&
      `made at call ${origin.number}${origin.record.model === call.record.model ? "" : ` by ${origin.record.model}`}`,
    hasVerdict(finding) && `API: ${OUTCOME_DESCRIPTIONS[outcome].title.toLowerCase()}`,
    call.claudeCode && call.claudeCode !== UNKNOWN_LABEL && `version ${call.claudeCode}`,
    allowedBy(finding, listing) && "known (--allow)",
  ];
  const move = cause === "refused_unchanged" && origin && describeMove(origin.record, call.record);
  return callLine(call, facts) + (move ? `. ${move}` : "");
}

function findingLines(findings: CheckedFinding[], listing: Listing): string[] {
  // A new finding must not hide behind the known ones.
  const isKnown = (finding: CheckedFinding): number => Number(allowedBy(finding, listing) !== undefined);
  return findings.toSorted((a, b) => isKnown(a) - isKnown(b)).map((one) => findingLine(one, listing));
}

function outcomeSentences(findings: CheckedFinding[]): string[] {
  const outcomes = new Set(findings.filter(hasVerdict).map(({ outcome }) => OUTCOME_DESCRIPTIONS[outcome]));
  return [...outcomes].map(({ title, sentence }) => `${title}: ${sentence}`);
}

function byCause(findings: CheckedFinding[]): [Cause, CheckedFinding[]][] {
  const groups = CAUSES.map((cause): [Cause, CheckedFinding[]] => [
    cause,
    findings.filter((one) => one.cause === cause),
  ]);
  return groups.filter(([, found]) => found.length > 0);
}

function ownSections(findings: CheckedFinding[], result: CheckResult, listing: Listing): string[] {
  const sections = byCause(findings).flatMap(([cause, found]) => {
    const { title, sentence } = CAUSE_DESCRIPTIONS[cause];
    const latest = found.at(-1);
    const fix = fixFor(
      cause,
      latest && situationOf(latest.call.record, latest.outcome),
      listing.framework ?? listing.language,
    );
    const now = found.map((finding) => stopGapFor(finding, result)).findLast(Boolean);
    return [
      ...[`${title} (${cause})`, ...(now ? [`What to do now: ${now}`] : []), sentence, ""],
      ...[...firstFew(findingLines(found, listing), listing).map(indented), ""],
      ...[
        ...outcomeSentences(found),
        `Fix: ${fix.text}`,
        "",
        `With ${fix.written_for}:`,
        fix.code.replace(/^(?=.)/gm, "    "),
        "",
      ],
    ];
  });
  const offersOthers = sections.length > 0 && !listing.language && !listing.framework;
  return offersOthers
    ? [...sections, "--language python, or --framework NAME, shows the fix for another client.", ""]
    : sections;
}

function claudeCodeHeading(cause: Cause, findings: CheckedFinding[]): string {
  const sum = (field: "staleBlocks" | "strippedBlocks"): number => findings.reduce((all, one) => all + one[field], 0);
  const amounts = [count(findings.length, "time"), ...blockCounts(sum("staleBlocks"), sum("strippedBlocks"))];
  return `${CAUSE_DESCRIPTIONS[cause].title} (${cause}), ${isClientFault(cause) ? "by" : "in"} Claude Code: ${amounts.join(", ")}`;
}

/** One place for each cause, since a folder of transcripts has most causes at once, and its owner has no code to fix. */
function claudeCodeSections(findings: CheckedFinding[], result: CheckResult, listing: Listing): string[] {
  const groups = byCause(findings);
  const advice = new Set(groups.map(([cause]) => claudeCodeAdvice(cause)));
  const sections = [...advice].flatMap((text) => {
    const alike = groups.filter(([cause]) => claudeCodeAdvice(cause) === text);
    const lines = alike.flatMap(([cause, found]) => [
      claudeCodeHeading(cause, found),
      ...findingLines(found, listing)
        .slice(0, listing.all ? undefined : 1)
        .map(indented),
    ]);
    return [...lines, text, ""];
  });
  const isCut = !listing.all && findings.length > groups.length;
  const now = findings.map((finding) => stopGapFor(finding, result)).findLast(Boolean);
  const notes = [
    ...(now ? [`What to do now: ${now}`] : []),
    ...outcomeSentences(findings),
    ...(isCut ? ["One place is shown for each cause. --all lists the rest."] : []),
  ];
  return notes.length > 0 ? [...sections, ...notes, ""] : sections;
}

function removalSection(result: CheckResult, listing: Listing): string[] {
  const lines = result.removalHints.map(({ call, thinkingTokens, inputGrowth }) =>
    callLine(call, [
      `${count(thinkingTokens, "token")} of thinking sent back`,
      `input grew by ${count(inputGrowth, "token")}`,
    ]),
  );
  if (lines.length === 0) return [];
  const { title, sentence, fix } = REMOVAL_HINT;
  return [`${title} (a hint, not a finding)`, sentence, "", ...firstFew(lines, listing).map(indented), "", fix, ""];
}

function totals(result: CheckResult): string[] {
  const { calls, failed_calls: failed, breaks, stripped_blocks: stripped } = result.metrics;
  const unoutlined = calls - result.metrics.outlined_calls;
  const waste = describeWaste(result.waste);
  const scrubbed = scrubbedNote(result.summary);
  const unreported = calls - result.metrics.reporting_calls;
  const headline = [
    breaks === null ? count(calls, "call") : `${count(breaks, "break")} in ${count(calls, "call")}`,
    failed ? `, beside ${count(failed, "failed attempt")}` : "",
    stripped ? `; ${count(stripped, "thinking block")} left out` : "",
  ];
  const checked = result.checkedBlocks;
  const lines = [
    `${headline.join("")}.`,
    checked > 0 ? `Checked ${count(checked, "replayed thinking block")}.` : "No replayed thinking block was checked.",
    result.unknownOriginBlocks > 0 &&
      `${count(result.unknownOriginBlocks, "replayed block")} had no known origin, and went unchecked.`,
    scrubbed !== undefined && scrubbed,
    unoutlined > 0 && `${count(unoutlined, "call")} had no history that can be compared: counted, but not checked.`,
    unreported > 0 && `${count(unreported, "call")} had no report from the API, so a drop there would not show.`,
    result.summary.refused > 0 && `${count(result.summary.refused, "record")} could not be read.`,
    waste !== undefined && waste,
  ];
  return lines.filter((line) => line !== false);
}

function allowanceLines({ findings }: CheckResult, listing: Listing): string[] {
  const known = findings.filter((finding) => allowedBy(finding, listing)).length;
  const unused = (listing.allow ?? []).filter((entry) => !findings.some((finding) => allows(entry, finding)));
  return [
    ...(known > 0 ? [`--allow accepted ${known} of ${count(findings.length, "finding")}.`] : []),
    ...(unused.length > 0 ? [`--allow matched nothing with ${unused.join(", ")}.`] : []),
  ];
}

export function textReport(result: CheckResult, listing: Listing = {}): string {
  const isClients = ({ call }: CheckedFinding): boolean => call.claudeCode !== undefined;
  const note = strippingNote(result.summary);
  return [
    ...ownSections(
      result.findings.filter((finding) => !isClients(finding)),
      result,
      listing,
    ),
    ...claudeCodeSections(result.findings.filter(isClients), result, listing),
    ...removalSection(result, listing),
    ...section("In the responses", [...factLines(result), ...(note ? [`${note}.`] : [])]),
    ...section("Skipped", skipLines(result.summary)),
    ...totals(result),
    ...allowanceLines(result, listing),
  ].join("\n");
}
