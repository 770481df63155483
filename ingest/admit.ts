import { allows, type Limit } from "@/domain/access/limit";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { DAY_MS, HOUR_MS, toIso } from "@/domain/time";
import type { ParsedEvent, RefusedEvent } from "./parse-event";

export interface TimeRules {
  now: number;
  retentionDays: number;
  /** Calls before this were dropped, so a resent one could no longer be told from a new one. */
  callsKeptSince: number;
}

/** Holds a call's time to this server's clock and retention. */
export function refuseTime(time: number, rules: TimeRules): RefusedEvent | undefined {
  if (time > rules.now + HOUR_MS) {
    return { reason: "time_in_future", error: `time: ${toIso(time)} is more than an hour ahead of the server's clock` };
  }
  const oldest = Math.max(rules.now - rules.retentionDays * DAY_MS, rules.callsKeptSince);
  if (time >= oldest) return undefined;
  const error = `time: ${toIso(time)} is older than the retention of calls (${rules.retentionDays} days, since ${toIso(oldest)})`;
  return { reason: "time_too_old", error };
}

/** Holds an event to the one environment that its key may write to, if there is one. */
export function inEnvironment(event: ParsedEvent, environment?: string | null): ParsedEvent | RefusedEvent {
  const { call } = event;
  if (!environment || call.environment === environment) return event;
  if (call.environment === UNKNOWN_LABEL) return { ...event, call: { ...call, environment } };
  return { reason: "wrong_environment", error: `environment: this key only sends to "${environment}"` };
}

/** Holds an event to the services and accounts that its key may send for. */
export function refuseOutside({ call }: ParsedEvent, { services, accounts }: Limit): RefusedEvent | undefined {
  const outside = (label: "service" | "account", list: Limit["services"]): RefusedEvent | undefined =>
    allows(list, call[label])
      ? undefined
      : { reason: "outside_limit", error: `${label}: "${call[label]}" is outside this key's limit` };
  return outside("service", services) ?? outside("account", accounts);
}
