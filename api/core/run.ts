import { z } from "zod";
import { databaseCause, describeOutage, isDatabaseOutage, isQueryTimeout } from "@/db/errors";
import { ApiError, describeInvalid, notFound } from "@/domain/errors";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { type Audited, handleAudited } from "./audit-trail";
import { requireScope } from "./caller";
import { withoutTimeLimit } from "./database";
import { isIdOutside, limitQuery, limitResult, requireLimitKept } from "./limit";
import type { Context, Declaration, Operation } from "./operation";

/** Any operation, whatever its input and result. */
export type Runnable = Declaration & Audited & Pick<Operation, "uuidOf" | "unreadable">;

/** An operation's input before it is checked. */
export interface RawInput {
  id?: string;
  query?: unknown;
  /** Called only once the caller is let in, so that a stranger's body is never read. */
  readBody?: () => unknown;
}

/** Every operation runs through here, with or without an HTTP request: scope and limit, then input, then handler and audit entry. */
export async function runOperation(
  operation: Runnable,
  context: Omit<Context, "headers"> & Partial<Context>,
  { id, query = {}, readBody }: RawInput = {},
): Promise<unknown> {
  requireScope(context.caller, operation.scope);
  const within = requireLimitKept(context.caller, operation);
  const { uuidOf } = operation;
  if (uuidOf && !z.guid().safeParse(id).success) throw notFound(uuidOf);
  if (await isIdOutside(context.db, id ?? "", within, operation)) throw notFound(uuidOf as string);
  const input = {
    ...context,
    headers: context.headers ?? new Headers(),
    id,
    within,
    query: limitQuery(operation.query?.parse(query), within, operation),
    body: operation.body?.parse(await readBody?.()),
  };
  const answer = operation.noTimeLimit
    ? await withoutTimeLimit((db) => handleAudited(operation, { ...input, db }))
    : await handleAudited(operation, input);
  return limitResult(context.db, answer, within, operation);
}

/** What the caller is told of any failure. */
export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof z.ZodError) return new ApiError(400, "invalid_request", describeInvalid(error));
  if (isQueryTimeout(error)) {
    const message = `The query ran past the limit of ${QUERY_LIMITS.seconds} seconds. Shorten the range, or add a filter.`;
    return new ApiError(422, "query_timeout", message);
  }
  if (isDatabaseOutage(error)) return new ApiError(503, "database_unavailable", describeOutage(error));
  // The server turns this into a line of its log.
  console.error("A request failed", databaseCause(error));
  return new ApiError(500, "internal_error", "The server met an error of its own. Its log has the details.");
}
