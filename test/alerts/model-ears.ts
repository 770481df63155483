import { grouped } from "@/domain/grouped";
import type { Received } from "./receivers";

/** A message as its receiver understands it, whatever the channel's format. */
export interface Said {
  /** A Slack message's incident, a PagerDuty key, or a webhook's rule and group. */
  about: string;
  says: "firing" | "paging" | "update" | "acknowledged" | "ended";
  incident?: string;
  /** A repeat after a crash has the same one. */
  identity: string;
  taken: boolean;
  body: any;
}

const incidentIn = (text: string) => /incidents\/([\w-]{36})/.exec(text)?.[1];
const SLACK = { Firing: "firing", "Now paging": "paging", Update: "update" };
const PAGERDUTY = { trigger: "firing", acknowledge: "acknowledged", resolve: "ended" };

export function alertKey({ rule, group }: any) {
  // Acme is the only account that is ever erased.
  return [rule.id, group.service, group.account?.replace("[erased]", "acme")].join();
}

function understand({ path, body, text, headers, status }: Received): Said {
  const taken = status === 200;
  if (path.startsWith("/hook")) {
    const says = body.type === "alert.firing" ? "firing" : "ended";
    return { about: alertKey(body.data), says, identity: String(headers["webhook-id"]), taken, body };
  }
  const incident = incidentIn(text);
  if (path.startsWith("/pagerduty")) {
    const says = PAGERDUTY[body.event_action];
    return { about: body.dedup_key, says, incident, identity: says, taken, body };
  }
  const says = SLACK[body.text.split(":")[0]] ?? "ended";
  // The note of a merge links to the other incident, and that of an erasure to none.
  const about = (!body.text.startsWith("Merged") && incident) || "";
  return { about, says, incident, identity: says, taken, body };
}

export function saidTo(path: string, requests: readonly Received[]) {
  const all = requests.filter((request) => request.path === path).map(understand);
  const heard = all.filter(({ taken }) => taken);
  // An erased account that goes on sending is a new one, and its alerts do not wait for the ends of the old.
  const erasures = heard.filter(({ body }) => body.data?.group.account === "[erased]");
  const firings = heard.filter(({ says }) => says === "firing");
  /** How many erased ends came before the firing that a message belongs to. */
  function eraOf({ about, body }: Said) {
    const fired = firings.findLast((firing) => firing.about === about && firing.body.timestamp <= body.timestamp);
    return erasures.filter((end) => end.about === about && end.body.timestamp < fired?.body.timestamp).length;
  }
  const threads = grouped(heard, (said) => said.about + (eraOf(said) || ""));
  threads.delete("");
  return {
    all,
    heard,
    threads,
    /** The threads whose last word is not an end. */
    open: [...threads.values()].filter((thread) => thread.at(-1)?.says !== "ended"),
  };
}
