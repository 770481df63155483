import { setTimeout } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { ApiError } from "@/domain/errors";
import { type ReleaseComparison, releaseComparisonSchema } from "@/domain/releases/comparison";
import type { ReleaseVerdict } from "@/domain/releases/sequential-test";
import { MINUTE_MS } from "@/domain/time";
import { apiFromEnv } from "../api-client";

export interface GateFlags {
  service: string;
  release: string;
  environment?: string;
  baseline?: string;
  tolerance?: string;
  wait?: number;
  json?: boolean;
}

const EXIT_CODES: Record<ReleaseVerdict, number> = { no_worse: 0, worse: 1, undecided: 3 };
const POLL_MS = 10_000;

/** Labels are a sender's text, and must not start a line of their own in a CI log. */
function asLine(text: string): string {
  return stripVTControlCharacters(text).replace(/\p{Cc}/gu, " ");
}

function describe(comparison: ReleaseComparison): string {
  const { verdict, reason, service, environment, release, causes, worse_in, url } = comparison;
  const lines = [`${verdict}: ${service} ${release.name} in ${environment}`, reason];
  const others = comparison.environments.filter((each) => each.environment !== environment);
  if (others.length > 0)
    lines.push(`Also judged: ${others.map((each) => `${each.verdict} in ${each.environment}`).join(", ")}.`);
  if (worse_in.length > 0) lines.push(`This release was worse in ${worse_in.join(" and ")}.`);
  if (release.spanning > 0)
    lines.push(`Broke once because they spanned the deploy, which is no fault: ${release.spanning}.`);
  for (const { cause, path, conversations, url: link, new: isNew } of causes) {
    // A newer server may know a cause that this command does not.
    const { title = cause, fix } = CAUSE_DESCRIPTIONS[cause] ?? {};
    const share = `${conversations} of ${release.conversations} conversations`;
    lines.push("", `${isNew ? "New: " : ""}${title} (${cause}${path ? ` at ${path}` : ""}), in ${share}`);
    lines.push(...(fix ? [`  Fix: ${fix}`] : []), `  ${link}`);
  }
  return [...lines, "", url].map(asLine).join("\n");
}

/** A server that is restarting is no verdict, so the wait goes on. */
function isPassing(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
}

/** Gives the exit code. */
export async function runGate({ wait = 0, json, ...query }: GateFlags): Promise<number> {
  const api = apiFromEnv("a read key");
  const path = `releases/compare?${new URLSearchParams(query)}`;
  const deadline = Date.now() + wait * MINUTE_MS;
  let said = "";
  for (;;) {
    let progress: string;
    try {
      const comparison = (await api(path)) as ReleaseComparison;
      const { verdict } = releaseComparisonSchema.pick({ verdict: true }).parse(comparison);
      if (verdict !== "undecided" || Date.now() >= deadline) {
        console.log(json ? JSON.stringify(comparison) : describe(comparison));
        return EXIT_CODES[verdict];
      }
      progress = comparison.reason;
    } catch (error) {
      if (!isPassing(error) || Date.now() >= deadline) throw error;
      progress = (error as ApiError).message;
    }
    if (progress !== said) console.error(asLine(`Waiting. ${progress}`));
    said = progress;
    await setTimeout(Math.max(0, Math.min(POLL_MS, deadline - Date.now())));
  }
}
