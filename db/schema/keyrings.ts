import { integer, pgTable, text } from "drizzle-orm/pg-core";

/** The installation's keys, encrypted with its secret. There is one row, and one more for each secret that was lost. */
export const keyrings = pgTable("keyrings", {
  id: integer("id").primaryKey().generatedAlwaysAsIdentity(),
  wrapped: text("wrapped").notNull(),
});
