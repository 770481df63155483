"use client";

import type { ReactNode } from "react";
import { hearsNothing } from "@/domain/alerts/routing";
import { useApi } from "../api/use-api";
import { ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";

/** Whatever would keep an alert from reaching anyone. */
export function AlertingProblems(): ReactNode {
  const channels = useApi("/api/v1/channels").data?.channels;
  const rules = useApi("/api/v1/alert-rules").data?.rules;
  const active = channels?.filter(({ paused }) => !paused);
  const toChannels = (
    <ButtonLink size="small" href="/alerts/channels">
      Open channels
    </ButtonLink>
  );
  return (
    <>
      {active?.every(({ severities }) => !severities.includes("page")) && (
        <Notice tone="warning" action={toChannels}>
          Urgent alerts reach nobody: no active channel takes pages.
        </Notice>
      )}
      {active?.map(
        ({ id, name, error }) =>
          error && (
            <Notice key={id} tone="danger" action={toChannels}>
              The last message to {name} failed: {error}
            </Notice>
          ),
      )}
      {active?.map(
        (channel) =>
          rules &&
          hearsNothing(channel, rules) && (
            <Notice key={channel.id} tone="warning" action={toChannels}>
              No rule can reach {channel.name}: none that it takes is grouped or filtered by what it is limited to.
            </Notice>
          ),
      )}
      {rules?.map(
        ({ id, name, error }) =>
          error && (
            <Notice key={id} tone="danger">
              The rule {name} cannot be evaluated: {error}
            </Notice>
          ),
      )}
    </>
  );
}
