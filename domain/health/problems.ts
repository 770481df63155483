import { MAX_DELAY_MS } from "../alerts/series";
import { UNKNOWN_LABEL } from "../metrics/dimensions";
import { DISK_TEXTS, diskState } from "./disk";
import {
  type Backlog,
  type Flood,
  HEALTH_LIMITS,
  type HealthFacts,
  type OffTimeSender,
  type Problem,
  UNMONITORED,
} from "./health";
import { OUTLINE_SHED } from "./losses";
import { EVENT_REFUSALS } from "./refusals";

const MOST_NAMED = 3;

type Counted = { reason: string; service: string; count: number };

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

function sender(service: string): string {
  return service === UNKNOWN_LABEL ? "an unnamed service" : `“${service}”`;
}

/** One problem for all the rows, naming the services with the largest counts. */
function summarise(rows: Counted[], noun: string, describe: (howMany: string, who: string) => Problem): Problem[] {
  if (rows.length === 0) return [];
  const services = [...new Set(rows.map((row) => row.service))];
  const named = services.slice(0, MOST_NAMED).map(sender);
  if (services.length > MOST_NAMED) named.push(counted(services.length - MOST_NAMED, "other"));
  const total = rows.reduce((sum, row) => sum + row.count, 0);
  return [describe(counted(total, noun), new Intl.ListFormat("en-GB").format(named))];
}

function floodProblem({ label, service, single_use_values }: Flood): Problem {
  const where = service === null ? "" : ` from ${sender(service)}`;
  return {
    kind: "label_flood",
    message: `The ${label} label${where} has ${counted(single_use_values, "value")} that were each used once.`,
    remedy: `Send a value that many calls share. An id for each request or conversation belongs in conversation, not ${label}.`,
  };
}

function offTimeProblem({
  environment,
  service,
  direction,
  events,
  least_seconds,
  most_seconds,
}: OffTimeSender): Problem {
  const [least, most] = [Math.round(least_seconds / 60), Math.round(most_seconds / 60)];
  const minutes = `${least === most ? "" : `${least.toLocaleString("en-US")} to `}${counted(most, "minute")}`;
  const where = environment === UNKNOWN_LABEL ? "" : ` in ${environment}`;
  const subject = `In the last hour, ${counted(events, "event")} from ${sender(service)}${where}`;
  if (direction === "ahead") {
    return {
      kind: "clock_ahead",
      message: `${subject} had a time ${minutes} ahead of this server's.`,
      remedy: "Check the sender's clock and time zone. Charts show its calls only once their time has come.",
    };
  }
  const alerts =
    most_seconds * 1000 > MAX_DELAY_MS
      ? "Events that are more than an hour late start no alert."
      : "Its alerts come that much later.";
  return {
    kind: "late_events",
    message: `${subject} arrived ${minutes} late.`,
    remedy: `${alerts} Unless this was an import, check the sender's clock and whatever ships its events.`,
  };
}

function refusalProblems(refusals: Counted[]): Problem[] {
  const isFarOff = ({ reason }: Counted): boolean => reason === "time_too_old" || reason === "time_in_future";
  const isOfEvent = (row: Counted): boolean => Object.hasOwn(EVENT_REFUSALS, row.reason);
  const remedy = "The table of refusals gives the reasons. Each sender was told the details in its answer.";
  return [
    ...summarise(refusals.filter(isFarOff), "event", (events, who) => ({
      kind: "far_off_times",
      message: `Refused ${events} from ${who} for far-off times.`,
      remedy: "Check the sender's clock and the unit of its times. To import older history, keep calls for longer.",
    })),
    ...summarise(
      refusals.filter((row) => isOfEvent(row) && !isFarOff(row)),
      "event",
      (events, who) => ({ kind: "refusals", message: `Refused ${events} from ${who}.`, remedy }),
    ),
    ...summarise(
      refusals.filter((row) => !isOfEvent(row)),
      "whole request",
      (requests) => ({ kind: "refusals", message: `Refused ${requests}.`, remedy }),
    ),
  ];
}

function lossProblems(losses: Counted[]): Problem[] {
  return [
    ...summarise(
      losses.filter(({ reason }) => reason !== UNMONITORED && reason !== OUTLINE_SHED),
      "event",
      (events, who) => ({
        kind: "losses",
        message: `The hooks in ${who} lost ${events}.`,
        remedy: "Their counts are too low by that much. The table of losses gives the reasons.",
      }),
    ),
    ...summarise(
      losses.filter(({ reason }) => reason === OUTLINE_SHED),
      "call",
      (calls, who) => ({
        kind: "outlines_shed",
        message: `The hooks in ${who} had no room for the outlines of ${calls}.`,
        remedy: "Those calls are counted, but an edit in one may have no cause. Check that this server was in reach.",
      }),
    ),
    ...summarise(
      losses.filter(({ reason }) => reason === UNMONITORED),
      "model call",
      (calls, who) => ({
        kind: "unmonitored",
        message: `${calls} from ${who} went unmonitored.`,
        remedy: "Only calls to the Messages API, Bedrock, /chat/completions and /responses can be read.",
      }),
    ),
  ];
}

function backlogProblems(backlog: Backlog): Problem[] {
  const lags = [
    [
      "Diagnosis",
      backlog.diagnosis_lag_seconds,
      "Recent breaks are missing until it catches up. Check the server's log.",
    ],
    ["Alert evaluation", backlog.alert_lag_seconds ?? 0, "Alerts come late or not at all. Check the server's log."],
    ["A notification", backlog.notification_lag_seconds, "Check that its channel can be reached."],
  ] as const;
  const problems = lags
    .filter(([, seconds]) => seconds > HEALTH_LIMITS.lagSeconds)
    .map(([work, seconds, remedy]): Problem => {
      return { kind: "lag", message: `${work} is ${counted(Math.floor(seconds / 60), "minute")} behind.`, remedy };
    });
  if (backlog.notifications_failed === 0) return problems;
  const message = `${counted(backlog.notifications_failed, "notification")} could not be delivered.`;
  return [...problems, { kind: "notifications_failed", message, remedy: "Send a test to each channel." }];
}

function diskProblems(disk: HealthFacts["disk"]): Problem[] {
  const kind = disk ? diskState(disk) : "disk_ok";
  return kind === "disk_ok" ? [] : [{ kind, ...DISK_TEXTS[kind] }];
}

function channelProblems(locked: number): Problem[] {
  if (locked === 0) return [];
  const message = `The secrets of ${counted(locked, "channel")} cannot be read, so no alert is sent there.`;
  const remedy = "Enter them again under Alerts, or add the key that encrypted them to BINDWATCH_ENCRYPTION_KEY.";
  return [{ kind: "channels_locked", message, remedy }];
}

function pagingProblems(services: readonly string[]): Problem[] {
  if (services.length === 0) return [];
  const message = `Pages about ${services.join(", ")} reach nobody.`;
  const remedy =
    "Under Alerts, add each to the limit of an active channel that takes pages, or keep one such channel without a limit.";
  return [{ kind: "pages_reach_nobody", message, remedy }];
}

function unreachedChannelProblem(name: string): Problem {
  const message = `No rule can reach the channel "${name}".`;
  const remedy =
    "A limited channel hears only of rules that are grouped or filtered by what it is limited to. The default pages are grouped by service, and not by account. Add such a rule, or change the channel.";
  return { kind: "channel_hears_nothing", message, remedy };
}

export function findProblems(facts: HealthFacts): Problem[] {
  const { floods, refusals, losses, backlog, off_time, disk, locked_channels, unpaged_services } = facts;
  return [
    ...diskProblems(disk),
    ...channelProblems(locked_channels),
    ...pagingProblems(unpaged_services),
    ...facts.unreached_channels.slice(0, MOST_NAMED).map(unreachedChannelProblem),
    ...(backlog ? backlogProblems(backlog) : []),
    ...lossProblems(losses),
    ...off_time.slice(0, MOST_NAMED).map(offTimeProblem),
    ...floods.slice(0, MOST_NAMED).map(floodProblem),
    ...refusalProblems(refusals),
  ];
}
