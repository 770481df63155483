import { type SQL, sql } from "drizzle-orm";

const PARALLEL = "max_parallel_workers_per_gather";

/** They change nothing on plain Postgres. */
const FOR_CITUS = {
  "citus.propagate_set_commands": "local",
  // A further connection to a worker must first load every partition, which takes longer than most of our queries.
  "citus.executor_slow_start_interval": "100ms",
  // Citus runs a slow query on several connections, and each would start its own helpers. Only the workers keep this one.
  [PARALLEL]: "0",
};

/** Citus sends a worker the whole text that holds a `set local`, and so this too. */
const RESET_UNLESS_WORKER = `select set_config('${PARALLEL}', null, true)
  where current_setting('application_name') not like 'citus_internal%'`;

/**
 * Settings until the transaction ends. Citus passes them on to its workers only as `set local`, and only when asked to.
 * They are SQL of our own, never a user's text.
 */
export function localSettings(settings: Record<string, string>): SQL {
  const sets = Object.entries({ ...FOR_CITUS, ...settings }).map(([name, value]) => `set local ${name} = '${value}'`);
  return sql.raw([...sets, RESET_UNLESS_WORKER].join("; "));
}
