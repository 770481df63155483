import { CAUSE_DESCRIPTIONS } from "../causes/causes";
import { soleAccount } from "./fault";
import type { Impact, Incident, IncidentAlert } from "./incident";
import { countOf, describeReading } from "./text";

export function incidentPath(id: string): string {
  return `/alerts/incidents/${id}`;
}

/** The alert that names an incident: the leading one, unless that has passed and another as severe still fires. */
function namingAlert({ alerts, state }: Incident): IncidentAlert | undefined {
  const [leading] = alerts;
  const peers = state === "open" ? alerts.filter(({ severity }) => severity === leading?.severity) : [];
  return peers.find((alert) => alert.state === "firing" && !alert.recovering) ?? leading;
}

function nameOf(incident: Incident): string {
  const rule = namingAlert(incident)?.rule;
  const isUnstuck = incident.rescued && rule?.kind === "spike" && rule.stuck_only;
  return isUnstuck ? "Conversations rescued from 400s" : (rule?.name ?? "Incident");
}

export function incidentTitle(incident: Incident): string {
  const { alerts, environment, service, release, since_release: since } = incident;
  const account = soleAccount(alerts);
  return [
    nameOf(incident),
    account === undefined ? "" : ` for account ${account}`,
    service === null ? ` in ${environment}` : ` in ${service} (${environment})`,
    since === null ? (release === null ? "" : `, release ${release}`) : `, since release ${since}`,
  ].join("");
}

function describeRelease({
  release,
  since_release,
  last_good_release,
  release_ran_well,
  one_time,
  rolled_back,
}: Incident): string | undefined {
  if (release === null) return undefined;
  if (rolled_back)
    return `It began with ${since_release}. The service is back on ${last_good_release}, the last good release.`;
  if (last_good_release !== null) {
    const caution = one_time
      ? " So far only conversations that crossed the deploy have broken, and a rollback may break them again."
      : "";
    const still =
      since_release === release || last_good_release === release ? "" : `, and is still there in ${release}`;
    return `It began with ${since_release}${still}. The last good release was ${last_good_release}.${caution}`;
  }
  return release_ran_well
    ? `It is seen in ${release}, which had far less of it before, or none. A rollback is unlikely to help.`
    : `It is seen in ${release}. No earlier release is known to have been good.`;
}

const inUtc = (time: string): string => `${time.slice(0, 16).replace("T", " ")} UTC`;

function describeImpact(impact: Impact, showTime: (time: string) => string): string {
  const { conversations, unlinked_calls: unlinked, accounts, silenced_calls: silenced, first_affected_at } = impact;
  const counts = [
    conversations > 0 && countOf(conversations, "conversation"),
    unlinked > 0 && `${countOf(unlinked, "call")} with no known conversation`,
  ];
  const since = first_affected_at && showTime(first_affected_at);
  const leftOut = silenced > 0 ? ` This leaves out ${countOf(silenced, "silenced call")}.` : "";
  return `A total of ${counts.filter(Boolean).join(" and ")} in ${countOf(accounts, "account")}, since ${since}.${leftOut}`;
}

/** What someone who was just woken needs to know, in that order. An answer that is not known is left out. */
export function incidentFacts(incident: Incident, showTime = inUtc): [question: string, answer: string][] {
  const { cause, impact } = incident;
  const alert = namingAlert(incident);
  const what = cause
    ? `${CAUSE_DESCRIPTIONS[cause.cause].title}${cause.path === null ? "" : `, at ${cause.path}`}. ${cause.summary}`
    : alert && describeReading(alert.reading);
  const facts: [string, string | undefined][] = [
    ["What to do now", incident.now ?? undefined],
    ["What broke", what],
    ["Release", describeRelease(incident)],
    ["Affected", impact?.accounts ? describeImpact(impact, showTime) : undefined],
    ["Fix", cause?.fix],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== undefined);
}
