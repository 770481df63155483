import { Readable } from "node:stream";
import getRawBody from "raw-body";
import { originFor } from "@/auth/origins";
import { ApiError } from "@/domain/errors";
import { queryParams } from "@/domain/metrics/query";
import { identifyCaller } from "./caller";
import { database } from "./database";
import { asApiError, type Runnable, runOperation } from "./run";

type RouteHandler = (request: Request, context: { params: Promise<{ id?: string }> }) => Promise<Response>;

const BODY_LIMIT_BYTES = 2 ** 20;
const OUTAGE_RETRY_SECONDS = 2;

/** Serves an operation from a `route.ts` of Next. */
export function route(operation: Runnable): RouteHandler {
  return async (request, { params }) => {
    try {
      const db = database();
      const { headers } = request;
      const caller = await identifyCaller(db, request, operation.scope);
      const input = {
        // Next gives no `params` to a route whose path has none.
        id: (await params)?.id,
        query: queryParams(new URL(request.url).searchParams),
        readBody: () => readJson(request),
      };
      return toResponse(await runOperation(operation, { db, caller, origin: originFor(headers), headers }, input));
    } catch (error) {
      return errorResponse(error, operation);
    }
  };
}

function toResponse(result: unknown): Response {
  if (result instanceof Response) return result;
  if (result === undefined) return new Response(null, { status: 204 });
  return Response.json(result, { headers: { "cache-control": "no-store" } });
}

function errorResponse(error: unknown, { unreadable }: Runnable): Response {
  const { status, code, message, retryAfterSeconds } = asApiError(error);
  const wait = status === 503 ? OUTAGE_RETRY_SECONDS : retryAfterSeconds;
  const headers = new Headers(wait ? { "retry-after": `${wait}` } : {});
  if (code === "unauthorized") headers.set("www-authenticate", 'Bearer realm="Bindwatch"');
  return Response.json((code === "unreadable" && unreadable) || { error: { code, message } }, { status, headers });
}

async function readJson(request: Request): Promise<unknown> {
  const body = await getRawBody(Readable.from(request.body ?? []), { limit: BODY_LIMIT_BYTES }).catch((error) => {
    throw error.status === 413 ? new ApiError(413, "too_large", "The body is past the limit of 1 MiB.") : error;
  });
  return new Response(body as BodyInit).json().catch(() => {
    throw new ApiError(400, "unreadable", "The body is not valid JSON.");
  });
}
