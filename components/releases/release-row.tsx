"use client";

import type { ReactNode } from "react";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import { WASTE_METHOD } from "@/domain/cost/waste";
import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { releaseConversationsLink } from "@/domain/page-links";
import type { ListedRelease, ReleaseCause, ReleaseComparison, ReleaseCount } from "@/domain/releases/comparison";
import type { ReleaseVerdict } from "@/domain/releases/sequential-test";
import { HOUR_MS, MINUTE_MS, toIso } from "@/domain/time";
import { useApi } from "../api/use-api";
import { describeWaste } from "../cause-parts/waste";
import { Badge, type Tone } from "../ui/badge";
import { Code } from "../ui/code";
import { formatCount, formatRate, formatShare, formatTime, plural } from "../ui/format";
import { Link } from "../ui/link";
import { Notice } from "../ui/notice";
import { QueryView } from "../ui/states";
import { Term } from "../ui/term";
import { useSeen } from "../ui/use-seen";

const VERDICT_LOOKS: Record<ReleaseVerdict, { name: string; tone: Tone }> = {
  worse: { name: "Worse", tone: "danger" },
  no_worse: { name: "No worse", tone: "good" },
  undecided: { name: "Undecided", tone: "neutral" },
};

function Figure({
  name,
  meaning,
  text,
  detail,
}: {
  name: string;
  meaning: string;
  text: string;
  detail?: ReactNode;
}): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-muted text-xs">
        <Term explanation={meaning}>{name}</Term>
      </dt>
      <dd className="tabular-nums">
        <span className="block font-semibold text-base">{text}</span>
        {detail && <span className="block text-muted text-xs">{detail}</span>}
      </dd>
    </div>
  );
}

function shareText(part: number, whole: number, otherwise: string): { text: string; detail?: string } {
  return whole > 0 ? { text: formatRate(part / whole), detail: formatShare(part, whole) } : { text: otherwise };
}

function WasteFigure({ listed }: { listed: ListedRelease }): ReactNode {
  const { environment, service, release, first_seen: from, last_hour } = listed;
  const params = { environment, service, release, from, to: toIso(Date.parse(last_hour) + HOUR_MS) };
  const { data, error } = useApi("/api/v1/waste", params, { refreshMs: MINUTE_MS });
  const figure = data ? describeWaste(data) : { text: error ? "Not available" : "…" };
  return <Figure name="Estimated waste" meaning={WASTE_METHOD} {...figure} />;
}

function CauseLine({
  found,
  badge,
  children,
}: {
  found: ReleaseCause;
  badge?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { pathname, search } = new URL(found.url);
  return (
    <li className="wrap-anywhere flex flex-wrap items-center gap-x-2 gap-y-0.5">
      {badge}
      <Link href={pathname + search} className="font-medium underline">
        {CAUSE_DESCRIPTIONS[found.cause].title}
      </Link>
      {found.path && <Code>{found.path}</Code>}
      <span className="text-muted">{children}</span>
    </li>
  );
}

function Judgement({ listed, comparison }: { listed: ListedRelease; comparison: ReleaseComparison }): ReactNode {
  const { verdict, reason, release, baseline, causes, vanished_causes, worse_in } = comparison;
  const { name, tone } = VERDICT_LOOKS[verdict];
  const toList = (text: string, count: ReleaseCount, cause?: ReleaseCause, of = listed.release): ReactNode => (
    <Link className="underline" href={releaseConversationsLink({ ...listed, release: of }, count, cause)}>
      {text}
    </Link>
  );
  return (
    <>
      {worse_in.length > 0 && (
        <Notice tone="warning">
          {listed.release} was worse in {worse_in.join(" and ")}, and has reached {listed.environment}.
        </Notice>
      )}
      <div className="grid gap-x-8 gap-y-3 xl:grid-cols-[1fr_28rem]">
        <div className="flex min-w-0 flex-col gap-1.5">
          <p className="wrap-anywhere">
            <Badge tone={tone}>{name}</Badge> {reason}
          </p>
          {causes.length + vanished_causes.length > 0 && (
            <ul className="flex flex-col gap-1">
              {causes.map((found) => (
                <CauseLine key={found.url} found={found} badge={found.new && <Badge tone="warning">New</Badge>}>
                  in {toList(plural(found.conversations, "conversation"), "conversations", found)}
                </CauseLine>
              ))}
              {vanished_causes.map((found) => (
                <CauseLine key={found.url} found={found} badge={<Badge>Not seen</Badge>}>
                  was in{" "}
                  {toList(plural(found.conversations, "conversation"), "conversations", found, baseline.name ?? "")} of{" "}
                  {baseline.name}
                </CauseLine>
              ))}
            </ul>
          )}
          {release.spanning > 0 && (
            <p className="text-muted">
              {toList(plural(release.spanning, "conversation"), "spanning")} spanned the deploy and broke once. That is
              no fault of this release.
            </p>
          )}
        </div>
        <dl className="grid grid-cols-3 gap-x-4 self-start">
          <Figure
            name="Affected"
            meaning="Conversations begun on this release that went past one call, and had a prefix mismatch, a recurring finding or a thinking error that nobody marked as intended."
            text={release.conversations > 0 ? formatRate(release.affected / release.conversations) : "None yet"}
            detail={
              release.conversations > 0 && (
                <>
                  {toList(formatCount(release.affected), "affected")} of{" "}
                  {toList(formatCount(release.conversations), "conversations")}
                </>
              )
            }
          />
          <Figure
            name="Hidden text"
            meaning={DESCRIPTIONS.swallowed_hidden_rate.meaning}
            {...shareText(listed.swallowed_hidden_responses, listed.tool_call_responses, "No tool calls")}
          />
          <WasteFigure listed={listed} />
        </dl>
      </div>
    </>
  );
}

export function ReleaseRow({ listed }: { listed: ListedRelease }): ReactNode {
  const { environment, service, release, first_seen, calls } = listed;
  // Each verdict is a request of its own, so those further down wait until they are scrolled to.
  const [enabled, ref] = useSeen();
  const query = useApi(
    "/api/v1/releases/compare",
    { environment, service, release },
    { enabled, refreshMs: MINUTE_MS },
  );
  return (
    <li ref={ref} className="flex flex-col gap-2 border-t px-4 py-3">
      <div className="flex flex-wrap items-baseline gap-x-3">
        <h3 className="wrap-anywhere font-semibold">{release}</h3>
        <p className="text-muted text-xs">
          Since {formatTime(first_seen)} · {plural(calls, "call")}
        </p>
      </div>
      <div className="min-h-14">
        {enabled && (
          <QueryView query={query} height={56} className="gap-2">
            {(comparison) => <Judgement {...{ listed, comparison }} />}
          </QueryView>
        )}
      </div>
    </li>
  );
}
