import { z } from "zod";
import type { Limit } from "../access/limit";
import { limitParam, timeParam } from "../metrics/query";
import type { Alert, AlertEvent, CloseReason, LeadingCause } from "./alert";
import type { DeliveryStatus } from "./channel";
import type { Severity } from "./options";
import type { NoticeKind } from "./word";

export const INCIDENT_STATES = ["open", "resolved"] as const;
export const INCIDENT_ACTIONS = ["acknowledged", "acknowledged_own", "silenced", "silence_ended"] as const;
export type IncidentAction = (typeof INCIDENT_ACTIONS)[number];

export interface IncidentAlert extends Alert {
  fired_at: string;
  reason: CloseReason | null;
}

export interface Acknowledgement {
  at: string;
  by: string;
  /** What the incident was to them at that time. */
  severity: Severity;
  /** Their limit, if it held them to some of its alerts. */
  within?: Limit;
}

/** What the calls say about the releases. */
export interface Blame {
  /** The first of the releases in a row that have the fault. Null without a last good release. */
  since_release: string | null;
  last_good_release: string | null;
  /** The release served without the fault before the incident, so the cause lies elsewhere. */
  release_ran_well: boolean;
  /** Its cause has so far been seen only in conversations that crossed a deploy. */
  one_time: boolean;
}

/** With the time of the first fault of `since_release`, from which the incident's conversations are counted. */
export type DatedBlame = Blame & { faults_since?: string };

export const NO_BLAME: Blame = {
  since_release: null,
  last_good_release: null,
  release_ran_well: false,
  one_time: false,
};

export interface Impact {
  conversations: number;
  /** Affected calls that belong to no known conversation. */
  unlinked_calls: number;
  accounts: number;
  /** Affected calls that the other figures leave out, because they are silenced. */
  silenced_calls: number;
  first_affected_at: string | null;
}

/** The faulty calls of an incident, by what the API did with them. */
export interface Refusals {
  refused: number;
  /** Those that lost thinking or were let through, with no 400. */
  answered: number;
  rescued: number;
  /** Refusals that rescue could not mend. */
  unmended: number;
  refusedSinceRescue: number;
  /** Refusals of calls that used a thread. */
  onThreads: number;
  /** Refusals of a kind that rescue has no remedy for, whether or not it is on. */
  beyondRescue: number;
  /** The release that makes all the newest calls, refused or not. It tells whether a rollback is done. */
  soleRelease?: string;
}

/** Whether rescue is on, and answers all refused calls or only some. */
export function rescueOf({ unmended, rescued, refusedSinceRescue }: Refusals): "all" | "some" | undefined {
  return unmended > 0 ? "some" : rescued > refusedSinceRescue ? "all" : undefined;
}

/** The alerts of one environment and service that share a leading cause or a release. */
export interface Incident extends Blame {
  id: string;
  state: (typeof INCIDENT_STATES)[number];
  /** It is still open, but the newest calls look normal. */
  recovering: boolean;
  /** Why it ended, if no recovery was seen. */
  reason: CloseReason | null;
  /** The highest that any of its alerts has had. */
  severity: Severity;
  environment: string;
  service: string | null;
  /** The release with the most affected calls. */
  release: string | null;
  cause: LeadingCause | null;
  /** How to stop its 400s before the fix is out. Null unless it is firing over 400s. */
  now: string | null;
  /** It is open, and the service is back on `last_good_release`. */
  rolled_back: boolean;
  /** It is open, and rescue answers the calls that the API refuses. */
  rescued: boolean;
  /** Null where no alert is about faulty calls, as when a service has stopped sending. */
  impact: Impact | null;
  began_at: string;
  opened_at: string;
  resolved_at: string | null;
  merged_into: string | null;
  acknowledged_at: string | null;
  acknowledged_by: string | null;
  /** The leading one first. */
  alerts: IncidentAlert[];
}

export type TimelineEntry = { time: string } & (
  | { kind: "alert"; change: AlertEvent }
  | {
      kind: "message";
      channel: string;
      /** Null for a webhook, which is told of each alert. */
      notice: NoticeKind | null;
      status: DeliveryStatus;
      error: string | null;
    }
  | { kind: "action"; actor: string; action: IncidentAction }
);

export const TIMELINE_LENGTH = 500;

export interface IncidentDetail extends Incident {
  /** Newest first. */
  timeline: TimelineEntry[];
}

export const LISTED_INCIDENTS = 100;

export const incidentQuerySchema = z.strictObject({
  state: z.enum(INCIDENT_STATES).optional(),
  environment: z.string().optional(),
  service: z.string().optional(),
  from: timeParam.optional().describe("Leaves out incidents that were resolved before this"),
  to: timeParam.optional().describe("Leaves out incidents that began after this"),
  limit: limitParam(500),
});
export type IncidentQuery = z.output<typeof incidentQuerySchema>;

/** What still fires first, then pages, and among them those that nobody has taken on. */
export function mostUrgentFirst(incidents: readonly Incident[]): Incident[] {
  return incidents.toSorted(
    (a, b) =>
      Number(a.recovering) - Number(b.recovering) ||
      a.severity.localeCompare(b.severity) ||
      Number(!!a.acknowledged_at) - Number(!!b.acknowledged_at),
  );
}
