import { type SQL, sql } from "drizzle-orm";
import type { Fields } from "@/domain/access/differences";
import { type Executor, rows } from "../client";

/** A stored thing as the audit log may show it. */
export interface Target {
  name: string;
  fields: Fields;
}

const LIMIT = sql`'services', services, 'accounts', accounts`;

/** By the path segment after /api/v1/. Each query gives `id`, `name` and `fields`, and selects no secret. */
export const COLLECTIONS: Record<string, SQL> = {
  keys: sql`select id, format('key %s (%s)', name, hint) as name,
      jsonb_build_object('scope', scope, 'environment', environment, ${LIMIT}) as fields
    from api_keys`,
  people: sql`select id, 'person ' || email as name, 
      jsonb_build_object('role', role, 'suspended', suspended, ${LIMIT}) as fields from people`,
  invitations: sql`select id, 'person ' || email as name, jsonb_build_object('role', role, ${LIMIT}) as fields
    from sign_in_links`,
  "group-limits": sql`select id, 'group ' || name as name, jsonb_build_object(${LIMIT}) as fields from group_limits`,
  "alert-rules": sql`select id, 'rule ' || (definition ->> 'name') as name, definition as fields from alert_rules`,
  channels: sql`select id, 'channel ' || (settings ->> 'name') as name,
      (select jsonb_object_agg(key, value) from jsonb_each(settings)
       where key in ('name', 'type', 'severities', 'paused', 'host', 'port', 'security', 'username', 'from', 'to',
         'services', 'accounts')) as fields
    from alert_channels`,
  silences: sql`select silence.id,
      concat_ws(' ', 'silence of', 'rule ' || (definition ->> 'name'), nullif(filters, '{}')) as name,
      jsonb_build_object('ends_at', ends_at, 'comment', nullif(comment, '')) as fields
    from alert_silences as silence left join alert_rules on alert_rules.id = rule_id`,
  incidents: sql`select id, format('incident of %s in %s (%s)', coalesce(service, 'every service'), environment, id) as name,
      jsonb_build_object('acknowledged_by', acknowledgements -> -1 ->> 'by') as fields
    from incidents`,
};

export async function findTarget(db: Executor, collection: string, id: unknown): Promise<Target | undefined> {
  const all = COLLECTIONS[collection];
  if (!all || typeof id !== "string" || id.includes("\0")) return undefined;
  const [target] = await rows<Target>(
    db,
    sql`select name, fields from (${all}) as t where lower(id::text) = lower(${id})`,
  );
  return target;
}
