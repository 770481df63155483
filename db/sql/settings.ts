import { type SQL, sql } from "drizzle-orm";

/**
 * Settings until the transaction ends. Citus passes them on to its workers only in this form, and only when asked to.
 * They are SQL of our own, never a user's text.
 */
export function localSettings(settings: Record<string, string>): SQL {
  const all = Object.entries({ "citus.propagate_set_commands": "local", ...settings });
  return sql.raw(all.map(([name, value]) => `set local ${name} = '${value}'`).join("; "));
}
