import { pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

/** How far each kind of data has been dropped. Raising a retention later does not bring it back. */
export const retentionMarks = pgTable("retention_marks", {
  kind: text("kind", { enum: ["calls", "outlines", "rollups"] }).primaryKey(),
  keptSince: instant("kept_since").notNull(),
});
