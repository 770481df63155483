-- An older replica would take a small account's missing totals for zero, and write a part of them. This makes it fail instead.
ALTER TABLE "conversation_totals" RENAME COLUMN "span" TO "grain";
--> statement-breakpoint
DELETE FROM "conversation_totals" WHERE "account" IN (
  SELECT "account" FROM "conversation_totals" WHERE "account" <> '' GROUP BY 1 HAVING sum("began") < 10000);
--> statement-breakpoint
DROP INDEX "silent_runs_by_end";
--> statement-breakpoint
CREATE INDEX "silent_runs_by_last_hour" ON "silent_runs" USING btree (date_bin('1 hour', last_at, 'epoch'));
--> statement-breakpoint
-- The planner knows nothing of an expression until then.
ANALYZE "silent_runs";
--> statement-breakpoint
-- They name calls by numbers that are now made in another way. Each is made anew with its next call.
TRUNCATE "running_conversations";
