"use client";

import type { ReactNode } from "react";
import { REMOVAL_HINT } from "@/domain/causes/causes";
import type { Evidence } from "@/domain/causes/report";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { useConversationHref } from "../cause-parts/use-cause-href";
import { usePageScope } from "../filters/page-scope";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { CodeText } from "../ui/code";
import { plural } from "../ui/format";
import { Link } from "../ui/link";

export function RemovalHints({ removal_hints }: Evidence): ReactNode {
  const { filters } = usePageScope();
  const conversationHref = useConversationHref();
  if (removal_hints.length === 0) return null;
  const description = <CodeText text={`${REMOVAL_HINT.sentence} ${REMOVAL_HINT.fix}`} />;
  return (
    <Card flush title={REMOVAL_HINT.title} description={description}>
      <ul>
        {removal_hints.map(({ environment, service, route, conversations, calls, latest }) => (
          <li
            key={JSON.stringify([environment, service, route])}
            className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-4 py-2.5"
          >
            <p className="wrap-anywhere min-w-48 flex-1">
              <span className="mr-2 font-medium">
                {service}
                {filters.environment?.length !== 1 && ` in ${environment}`}
                {route !== UNKNOWN_LABEL && ` through ${route}`}
              </span>{" "}
              <Badge>Hint</Badge> The latest call sent back {plural(latest.thinking_tokens, "thinking token")}, and its
              input {latest.input_growth < 0 ? "shrank" : "grew"} by {plural(Math.abs(latest.input_growth), "token")}.
            </p>
            <span className="tabular-nums">
              {plural(calls, "call")} in {plural(conversations, "conversation")}
            </span>
            <Link className="link" href={conversationHref(latest)}>
              Latest
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
