/** The one place where a caller's limit meets an operation. test/api/limits/ holds every operation to it. */
import { type Limit, limitOf, narrow } from "@/domain/access/limit";
import { ApiError } from "@/domain/errors";
import type { QueryScope } from "@/domain/metrics/query";
import type { Caller } from "./caller";
import type { Declaration } from "./operation";

/** The caller's limit. It throws if they have one and the operation does not say how it keeps to it. */
export function requireLimitKept(caller: Caller, { scope, underLimit }: Declaration): Limit | undefined {
  const within = caller.kind === "anonymous" || scope === "open" ? undefined : limitOf(caller);
  if (within && !underLimit) throw new ApiError(403, "forbidden", "This needs a key or a person without a limit.");
  return within;
}

function isScope(query: unknown): query is QueryScope {
  return typeof query === "object" && query !== null && "filters" in query;
}

/** A checked query, with its filters narrowed to the limit. */
export function limitQuery(query: unknown, within: Limit | undefined, { route, underLimit }: Declaration): unknown {
  if (!within) return query;
  if (isScope(query)) return { ...query, filters: narrow(query.filters, within), within };
  if (underLimit === "filters") throw new Error(`${route} has no filters to narrow`);
  return query;
}

/** For what concerns all the calls of a service, such as the verdict on a release. */
export function requireAllAccounts(within: Limit | undefined): void {
  if (!within?.accounts) return;
  throw new ApiError(403, "forbidden", "This concerns whole services, and you are limited to some accounts.");
}
