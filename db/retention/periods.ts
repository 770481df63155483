import { eq } from "drizzle-orm";
import { DAY_MS, floorTo } from "@/domain/time";
import type { Executor } from "../client";
import { retentionMarks } from "../schema/retention";

/** How many days each kind of data is kept. */
export interface Retention {
  calls: number;
  outlines: number;
  rollups: number;
}

const DEFAULT_DAYS: Retention = { calls: 90, outlines: 30, rollups: 730 };
const LEAST_DAYS = 1;
const MOST_DAYS = 3650;

/** The shortest retention. Anything older may be dropped at any moment, by a replica with other settings. */
export const ALWAYS_KEPT_MS = LEAST_DAYS * DAY_MS;

export class RetentionError extends Error {}

function variable(kind: keyof Retention): string {
  return `BINDWATCH_RETAIN_${kind.toUpperCase()}_DAYS`;
}

export function retentionFromEnv(env: Record<string, string | undefined> = process.env): Retention {
  const days = (kind: keyof Retention, least: number, most: number): number => {
    const text = env[variable(kind)]?.trim();
    if (!text) return Math.min(Math.max(DEFAULT_DAYS[kind], least), most);
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const order = kind === "calls" ? "" : " Outlines cannot outlive calls, nor calls their rollups.";
    throw new RetentionError(`${variable(kind)} is "${text}", but must be from ${least} to ${most}.${order}`);
  };
  const calls = days("calls", LEAST_DAYS, MOST_DAYS);
  return { calls, outlines: days("outlines", LEAST_DAYS, calls), rollups: days("rollups", calls, MOST_DAYS) };
}

/** The start of the oldest UTC day for which this kind of data is whole. */
export async function keptSince(
  db: Executor,
  kind: keyof Retention,
  retention: Retention = retentionFromEnv(),
  now: number = Date.now(),
): Promise<number> {
  const [mark] = await db.select().from(retentionMarks).where(eq(retentionMarks.kind, kind));
  return Math.max(floorTo(now - retention[kind] * DAY_MS, DAY_MS), mark?.keptSince.getTime() ?? 0);
}
