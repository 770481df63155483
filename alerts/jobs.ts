import { dropOldHistory } from "@/db/alerts/removal";
import { insertDefaultRules } from "@/db/alerts/rules";
import { readDisk } from "@/db/health/disk";
import { NOTE_UPTIME_EVERY_MS, noteUptime } from "@/db/health/uptime";
import { HOUR_MS } from "@/domain/time";
import { guardFromEnv } from "./channels/address-guard";
import { ArrivalLog } from "./detect/arrival-log";
import { EVALUATE_EVERY_MS, evaluateRules } from "./evaluate";
import { COUNT_FIGURES_EVERY_MS, refreshFigures } from "./incidents/figures";
import { type Courier, deliverDue } from "./outbox/deliver";
import { tellOfDisk, WATCH_DISK_EVERY_MS } from "./outbox/tell";
import { DEFAULT_RULES } from "./rules/templates";

interface AlertJob {
  name: string;
  everyMs: number;
  run(stopping: AbortSignal): Promise<void>;
}

const DELIVER_EVERY_MS = 1_000;

/** Throws at once if `BINDWATCH_WEBHOOK_ALLOW` cannot be read. */
export function alertJobs({ db, log, publicUrl }: Pick<Courier, "db" | "log" | "publicUrl">): AlertJob[] {
  const courier = { db, log, publicUrl, guard: guardFromEnv() };
  const arrivalLog = new ArrivalLog();
  let hasDefaults = false;
  async function evaluate(stopping: AbortSignal): Promise<void> {
    if (!hasDefaults) await insertDefaultRules(db, DEFAULT_RULES);
    hasDefaults = true;
    // The first round after an outage must know of it already.
    const now = Date.now();
    await noteUptime(db, now);
    await evaluateRules(db, now, stopping, arrivalLog);
  }
  return [
    { name: "uptime", everyMs: NOTE_UPTIME_EVERY_MS, run: () => noteUptime(db, Date.now()) },
    { name: "alert evaluation", everyMs: EVALUATE_EVERY_MS, run: evaluate },
    { name: "alert delivery", everyMs: DELIVER_EVERY_MS, run: (stopping) => deliverDue(courier, stopping) },
    {
      name: "incident figures",
      everyMs: COUNT_FIGURES_EVERY_MS,
      run: (stopping) => refreshFigures(db, Date.now(), stopping),
    },
    { name: "disk", everyMs: WATCH_DISK_EVERY_MS, run: () => tellOfDisk(db, readDisk(), Date.now()) },
    { name: "alert history", everyMs: HOUR_MS, run: () => dropOldHistory(db, Date.now()) },
  ];
}
