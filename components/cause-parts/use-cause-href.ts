"use client";

import type { Outcome } from "@/domain/causes/causes";
import type { CallKey } from "@/domain/causes/report";
import type { CauseKey } from "@/domain/causes/status";
import type { Metric } from "@/domain/metrics/definitions";
import { usePageScope } from "../filters/page-scope";

/** Like `causeLink`, but keeps the page's range and filters. */
export function useCauseHref(): (key: CauseKey) => string {
  const { href } = usePageScope();
  return ({ environment, service, cause, path }) =>
    href(`/causes/${cause}`, { environment, environments: null, service, path });
}

interface CountLinks {
  conversations: string;
  calls: (only?: { outcome?: Outcome; metric?: Metric }) => string;
}

/** Where a cause's counts lead: to the very conversations and calls that were counted. */
export function useCountLinks({ environment, service, cause, path }: CauseKey): CountLinks {
  const { href } = usePageScope();
  const params = { environment, environments: null, service, cause, path };
  return { conversations: href("/conversations", params), calls: (only) => href("/calls", { ...params, ...only }) };
}

/** Like `conversationLink`, but keeps the page's range and filters. */
export function useConversationHref(): (call: CallKey) => string {
  const { href } = usePageScope();
  return ({ id, time }) => href("/conversations/timeline", { call: id, time });
}
