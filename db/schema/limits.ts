import { pgTable, text, uuid } from "drizzle-orm/pg-core";

/** Null allows all. */
export const limitColumns = () => ({ services: text("services").array(), accounts: text("accounts").array() });

/** The limits of single sign-on groups. */
export const groupLimits = pgTable("group_limits", {
  id: uuid("id").primaryKey().defaultRandom(),
  group: text("name").notNull().unique(),
  ...limitColumns(),
});
