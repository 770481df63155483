import { once } from "node:events";
import { STILL_WRITING } from "@/logs/claude-code/transcripts";
import { nameOfFile } from "@/logs/files/read-records";
import { readEvents } from "@/logs/read-events";
import { Report } from "@/logs/report";
import { findServer } from "@/sdk/delivery/server";
import { type Labels, WIRE_LIMITS } from "@/sdk/event";
import { wireLabels } from "@/sdk/text";
import { showProgress } from "../print";
import { describeProgress, describeSummary } from "./print";
import { type Sink, Upload } from "./upload";

export interface ImportFlags extends Labels {
  outline: boolean;
  toolNames: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const printEvents: Sink = {
  async add({ event }) {
    if (!process.stdout.write(`${JSON.stringify(event)}\n`)) await once(process.stdout, "drain");
  },
  async finish() {},
};

function upload(report: Report): Sink {
  const [url, key] = [process.env.BINDWATCH_URL?.trim(), process.env.BINDWATCH_KEY?.trim()];
  if (!url || !key) throw new Error("Set BINDWATCH_URL to the server's address and BINDWATCH_KEY to an ingest key.");
  const server = findServer(url, key);
  if (typeof server === "string") throw new Error(`Check BINDWATCH_URL and BINDWATCH_KEY: ${server}.`);
  return new Upload(server, report);
}

function labelsOf(flags: ImportFlags): Labels {
  // Cutting a label short could merge two accounts.
  const [name] =
    Object.entries(flags).find(([, value]) => [...String(value).trim()].length > WIRE_LIMITS.textChars) ?? [];
  if (name) throw new Error(`--${name} is longer than the limit of ${WIRE_LIMITS.textChars} characters.`);
  return wireLabels(flags);
}

/** Gives the exit code. */
export async function runImport(paths: string[], flags: ImportFlags): Promise<number> {
  const report = new Report();
  const { summary } = report;
  const sink = flags.dryRun ? printEvents : upload(report);
  const digestSecret = process.env.BINDWATCH_DIGEST_SECRET || undefined;
  const options = {
    labels: labelsOf(flags),
    outline: flags.outline,
    toolNames: flags.toolNames,
    digestSecret,
    waitsForEnd: true,
  };
  const stopProgress = showProgress(() => describeProgress(summary, flags.dryRun));
  try {
    let hasCalls = false;
    for await (const event of readEvents(paths, options, report)) {
      hasCalls = true;
      await sink.add(event);
    }
    hasCalls ||= summary.skips.some(({ reason }) => reason === STILL_WRITING.reason);
    if (!hasCalls && summary.errors.length === 0)
      summary.errors.push(`no calls in ${paths.map(nameOfFile).join(", ")}`);
    await sink.finish();
  } catch (error) {
    const advice = summary.accepted > 0 ? ". Importing again sends the rest and repeats nothing" : "";
    summary.errors.push((error as Error).message + advice);
  } finally {
    stopProgress();
  }
  const print = flags.dryRun ? console.error : console.log;
  if (flags.json) print(JSON.stringify(summary));
  else if (summary.read > 0 || summary.errors.length === 0) print(describeSummary(summary, flags.dryRun));
  for (const error of summary.errors) console.error(`bindwatch: ${error}`);
  if (summary.errors.length > 0) return 2;
  return summary.refused > 0 ? 1 : 0;
}
