-- A background job makes them again from the calls, which are read meanwhile.
DROP TABLE "breakdowns";
--> statement-breakpoint
CREATE TABLE "breakdowns" (
  "time" timestamp (3) with time zone NOT NULL,
  "attempts" bigint NOT NULL,
  "span" text NOT NULL,
  "account" text NOT NULL,
  "sources" bytea NOT NULL,
  "displays" bytea,
  "tools" bytea,
  "unlinked" bytea,
  "hints" bytea,
  "amounts" bytea,
  CONSTRAINT "breakdowns_pkey" PRIMARY KEY ("time", "account", "span")
);
--> statement-breakpoint
DELETE FROM "conversation_totals" WHERE "account" <> '';
--> statement-breakpoint
-- An older replica would change conversations and leave their accounts' totals as they are. Without this column it fails instead.
ALTER TABLE "conversation_totals" DROP COLUMN "account";
--> statement-breakpoint
ALTER TABLE "conversation_totals" ADD CONSTRAINT "conversation_totals_pkey" PRIMARY KEY ("grain", "time", "profile_id");
--> statement-breakpoint
CREATE TABLE "account_totals" (
  "time" timestamp (3) with time zone NOT NULL,
  "account" text NOT NULL,
  "packed" bytea,
  CONSTRAINT "account_totals_pkey" PRIMARY KEY ("account", "time")
);
--> statement-breakpoint
CREATE INDEX "account_totals_empty" ON "account_totals" USING btree ("time") WHERE packed is null;
--> statement-breakpoint
-- A background job fills them. Their days are counted from the conversations meanwhile.
INSERT INTO "account_totals" ("time", "account")
  SELECT date_trunc('day', "began_at", 'UTC'), "account" FROM "conversations"
  UNION SELECT date_trunc('day', "last_at", 'UTC'), "account" FROM "conversations";
--> statement-breakpoint
-- They now keep checkpoints. Each is made anew with its next call.
TRUNCATE "running_conversations";
--> statement-breakpoint
-- These two are copied, since the columns that they once had still took a tenth of each row.
CREATE TABLE "new_faulty_calls" (
  "hour" timestamp (3) with time zone NOT NULL,
  "faults" bigint NOT NULL,
  "arrived_at" timestamp (3) with time zone,
  "conversation_id" bigint NOT NULL,
  "source_id" bigint NOT NULL,
  "number" integer NOT NULL,
  "account" text NOT NULL,
  "calls" bigint[] NOT NULL
);
--> statement-breakpoint
INSERT INTO "new_faulty_calls"
  SELECT "hour", "faults", "arrived_at", "conversation_id", "source_id", "number", "account", "calls" FROM "faulty_calls";
--> statement-breakpoint
DROP TABLE "faulty_calls";
--> statement-breakpoint
ALTER TABLE "new_faulty_calls" RENAME TO "faulty_calls";
--> statement-breakpoint
ALTER TABLE "faulty_calls" ADD CONSTRAINT "faulty_calls_pkey" PRIMARY KEY ("conversation_id", "number");
--> statement-breakpoint
CREATE INDEX "faulty_calls_by_hour" ON "faulty_calls" USING btree ("hour");
--> statement-breakpoint
CREATE TABLE "new_silent_runs" (
  "time" timestamp (3) with time zone NOT NULL,
  "last_at" timestamp (3) with time zone NOT NULL,
  "duration_ms" bigint NOT NULL,
  "calls" integer NOT NULL,
  "hidden_updates" integer NOT NULL,
  "conversation_id" bigint NOT NULL,
  "source_id" bigint NOT NULL,
  "number" integer NOT NULL,
  "account" text NOT NULL,
  "first_call_id" text NOT NULL
);
--> statement-breakpoint
INSERT INTO "new_silent_runs"
  SELECT "time", "last_at", "duration_ms", "calls", "hidden_updates", "conversation_id", "source_id", "number", "account", "first_call_id"
  FROM "silent_runs";
--> statement-breakpoint
DROP TABLE "silent_runs";
--> statement-breakpoint
ALTER TABLE "new_silent_runs" RENAME TO "silent_runs";
--> statement-breakpoint
ALTER TABLE "silent_runs" ADD CONSTRAINT "silent_runs_pkey" PRIMARY KEY ("conversation_id", "number");
--> statement-breakpoint
CREATE INDEX "silent_runs_by_length" ON "silent_runs" USING btree ("calls", "duration_ms");
--> statement-breakpoint
CREATE INDEX "silent_runs_by_last_hour" ON "silent_runs" USING btree (date_bin('1 hour', last_at, 'epoch'));
--> statement-breakpoint
ANALYZE "faulty_calls";
--> statement-breakpoint
ANALYZE "silent_runs";
