import { DISK_TEXTS } from "@/domain/health/disk";
import { isDiskFull } from "./health/disk";

/** Connection, resource, operator and I/O classes of SQLSTATE, a read-only server, and a lost database or login. */
const OUTAGE_SQLSTATE = /^(08|53|57P|58|25006|3D000|28)/;
const OUTAGE_CLIENT_CODE = /^(CONNECT|CANCEL_UNANSWERED|QUERY_TIMEOUT|QUEUE_TIMEOUT|TLS_|E[A-Z_]{3,}$)/;
const QUERY_CANCELLED = "57014";

/** Drizzle's wrapper repeats the query's parameters, which can be secret or huge, so report this instead. */
export function databaseCause(error: unknown): Error & { code?: string } {
  if (error instanceof Error && "params" in error && error.cause) {
    return databaseCause(error.cause);
  }
  return error instanceof Error ? error : new Error(String(error));
}

export function isDatabaseOutage(error: unknown): boolean {
  const code = String(databaseCause(error).code);
  return OUTAGE_SQLSTATE.test(code) || (OUTAGE_CLIENT_CODE.test(code) && !code.startsWith("ERR_"));
}

export function isQueryTimeout(error: unknown): boolean {
  return databaseCause(error).code === QUERY_CANCELLED;
}

export function isDeadlock(error: unknown): boolean {
  return databaseCause(error).code === "40P01";
}

/** The row's partition, or the one that the statement had just found, is gone. */
export function isMissingPartition(error: unknown): boolean {
  return ["23514", "42P01"].includes(String(databaseCause(error).code));
}

/** Says what is wrong without the server's address, since health needs no key. */
export function describeOutage(error: unknown): string {
  const code = String(databaseCause(error).code);
  // A Postgres that a full disk has stopped cannot say so itself.
  if (code === "53100" || isDiskFull()) return DISK_TEXTS.disk_full.message;
  if (code === "25006") return "The database is read-only.";
  if (/TIMEOUT|UNANSWERED|57014/.test(code)) return "The database does not answer.";
  if (/^(ENOENT|ECONNREFUSED)$/.test(code)) return "The database is unavailable: it is not running.";
  if (code.startsWith("57P0")) return "The database is unavailable: it is starting or stopping.";
  return `The database is unavailable (${code}).`;
}
