import type { ReactNode } from "react";
import type { CauseSummary } from "@/metrics/cause-report";
import { DESCRIPTIONS } from "@/metrics/descriptions";
import { UNKNOWN_LABEL } from "@/metrics/dimensions";
import { formatAgo, formatCount, formatTime, plural } from "../ui/format";
import { Term } from "../ui/term";
import { ONE_TIME, RECURRING } from "./badges";
import { Stats } from "./stats";

export function CauseStats({ summary, now }: { summary: CauseSummary; now: number }): ReactNode {
  const { findings, one_time, conversations, accounts, blocks, first_seen, first_release, last_seen } = summary;
  const stripped = summary.cause === "thinking_stripped";
  const { name, meaning } = DESCRIPTIONS[stripped ? "stripped_blocks" : "breaks"];
  const kinds = (
    <>
      {formatCount(findings - one_time)} <Term explanation={RECURRING}>recurring</Term>, {formatCount(one_time)}{" "}
      <Term explanation={ONE_TIME}>one-time</Term>
    </>
  );
  return (
    <Stats
      stats={[
        { name: "Conversations", value: formatCount(conversations), detail: `in ${plural(accounts, "account")}` },
        {
          name,
          term: <Term explanation={meaning}>{name}</Term>,
          value: formatCount(stripped ? blocks : findings),
          detail: stripped ? `on ${plural(findings, "call")}` : kinds,
        },
        ...(stripped ? [] : [{ name: DESCRIPTIONS.newly_stale_blocks.name, value: formatCount(blocks) }]),
        {
          name: "First seen",
          value: formatAgo(first_seen, now),
          detail: `${formatTime(first_seen)}${first_release === UNKNOWN_LABEL ? "" : `, release ${first_release}`}`,
        },
        { name: "Last seen", value: formatAgo(last_seen, now), detail: formatTime(last_seen) },
      ]}
    />
  );
}
