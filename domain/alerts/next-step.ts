import { isClaudeCode } from "../claude-code";
import { whatToDoNow } from "../fixes/now";
import { countsOnly } from "../metrics/facts";
import { faultMetricOf } from "./fault";
import { type Incident, type Refusals, rescueOf } from "./incident";

function watchesRefusals({ rule }: Incident["alerts"][number]): boolean {
  const metric = faultMetricOf(rule);
  return metric !== undefined && countsOnly(metric, "refused");
}

/** How to stop an incident's 400s. A stray one among many dropped blocks does not make it an incident about 400s. */
export function nextStep(incident: Omit<Incident, "now">, refusals: Refusals | null): string | null {
  if (!refusals || incident.state !== "open" || incident.recovering) return null;
  const { refused, answered, rescued, onThreads, beyondRescue } = refusals;
  if (refused + rescued < answered && !incident.alerts.some(watchesRefusals)) return null;
  const step = whatToDoNow({
    refused: refused > 0,
    rescued: rescueOf(refusals),
    thread: onThreads === refused,
    beyondRescue: beyondRescue === refused,
    lastGoodRelease: incident.last_good_release,
    rolledBack: incident.rolled_back,
    oneTime: incident.one_time,
    claudeCode: isClaudeCode(incident.service ?? ""),
  });
  return step ?? null;
}
