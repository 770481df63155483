import { pgTable, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { SCOPES } from "@/domain/access/roles";
import { limitColumns } from "./limits";

export type { KeyScope } from "@/domain/access/roles";

export const apiKeys = pgTable("api_keys", {
  id: uuid("id").primaryKey().defaultRandom(),
  name: text("name").notNull(),
  scope: text("scope", { enum: SCOPES }).notNull(),
  /** The one environment that an ingest key may write to. */
  environment: text("environment"),
  ...limitColumns(),
  hash: text("hash").notNull().unique(),
  /** The key's first characters, so that a person can tell which one a service holds. */
  hint: text("hint").notNull(),
  createdAt: timestamp("created_at", { withTimezone: true }).notNull().defaultNow(),
  lastUsedAt: timestamp("last_used_at", { withTimezone: true }),
  revokedAt: timestamp("revoked_at", { withTimezone: true }),
});
