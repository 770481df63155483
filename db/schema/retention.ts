import { pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

/** How far data has been dropped, for the kinds where that matters. Raising a retention later does not bring it back. */
export const retentionMarks = pgTable("retention_marks", {
  kind: text("kind", { enum: ["calls", "outlines", "rollups"] }).primaryKey(),
  keptSince: instant("kept_since").notNull(),
});
