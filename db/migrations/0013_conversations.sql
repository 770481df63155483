CREATE TABLE "conversation_queue" (
  "ordinal" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  "call_time" timestamp (3) with time zone,
  "key" bigint,
  "due_at" timestamp (3) with time zone,
  "call_id" text
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000);
--> statement-breakpoint
CREATE TABLE "conversations" (
  "id" bigint PRIMARY KEY,
  "began_at" timestamp (3) with time zone NOT NULL,
  "last_at" timestamp (3) with time zone NOT NULL,
  "profile_id" bigint NOT NULL,
  "source_id" bigint NOT NULL,
  "turns" integer NOT NULL,
  "longest_pause_ms" integer NOT NULL,
  "replayed_blocks" integer NOT NULL,
  "unknown_origin_blocks" integer NOT NULL,
  "time_estimated" boolean,
  "account" text NOT NULL,
  "other_accounts" text[],
  "label" text,
  "first_call_id" text NOT NULL,
  "counts" json NOT NULL,
  "notable" json
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_analyze_scale_factor = 0.02);
--> statement-breakpoint
CREATE INDEX "conversations_by_beginning" ON "conversations" USING btree ("began_at");
--> statement-breakpoint
CREATE INDEX "conversations_by_last_call" ON "conversations" USING btree ("last_at");
--> statement-breakpoint
CREATE INDEX "conversations_by_profile" ON "conversations" USING btree ("profile_id");
--> statement-breakpoint
CREATE INDEX "conversations_by_account" ON "conversations" USING btree ("account");
--> statement-breakpoint
CREATE INDEX "conversations_shared" ON "conversations" USING btree ("last_at") WHERE other_accounts is not null;
--> statement-breakpoint
CREATE TABLE "conversation_keys" (
  "key" bigint PRIMARY KEY,
  "conversation_id" bigint NOT NULL,
  "environment" text,
  "account" text,
  "label" text
);
--> statement-breakpoint
CREATE INDEX "conversation_keys_by_conversation" ON "conversation_keys" USING btree ("conversation_id");
--> statement-breakpoint
CREATE UNLOGGED TABLE "running_conversations" (
  "conversation_id" bigint PRIMARY KEY,
  "saved_at" timestamp (3) with time zone NOT NULL,
  "remade_at" timestamp (3) with time zone NOT NULL,
  "conversation" text NOT NULL
) WITH (fillfactor = 70, toast_tuple_target = 8160);
--> statement-breakpoint
CREATE TABLE "conversation_profiles" (
  "id" bigint PRIMARY KEY,
  "services" text[] NOT NULL,
  "profile" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "conversation_totals" (
  "time" timestamp (3) with time zone NOT NULL,
  "profile_id" bigint NOT NULL,
  "replayed_blocks" bigint NOT NULL,
  "unknown_origin_blocks" bigint NOT NULL,
  "began" integer NOT NULL,
  "ended" integer NOT NULL,
  "span" text NOT NULL,
  "account" text NOT NULL,
  CONSTRAINT "conversation_totals_pkey" PRIMARY KEY ("span", "account", "time", "profile_id")
);
--> statement-breakpoint
CREATE TABLE "faulty_calls" (
  "faults" bigint NOT NULL,
  "arrived_at" timestamp (3) with time zone,
  "conversation_id" bigint NOT NULL,
  "time" timestamp (3) with time zone NOT NULL,
  "source_id" bigint NOT NULL,
  "number" integer NOT NULL,
  "account" text NOT NULL,
  "answered" boolean NOT NULL,
  "on_first_release" boolean NOT NULL,
  CONSTRAINT "faulty_calls_pkey" PRIMARY KEY ("conversation_id", "number")
);
--> statement-breakpoint
CREATE INDEX "faulty_calls_by_time" ON "faulty_calls" USING btree ("time");
--> statement-breakpoint
CREATE TABLE "silent_runs" (
  "last_at" timestamp (3) with time zone NOT NULL,
  "duration_ms" bigint NOT NULL,
  "calls" integer NOT NULL,
  "conversation_id" bigint NOT NULL,
  "time" timestamp (3) with time zone NOT NULL,
  "source_id" bigint NOT NULL,
  "number" integer NOT NULL,
  "account" text NOT NULL,
  "run" json NOT NULL,
  CONSTRAINT "silent_runs_pkey" PRIMARY KEY ("conversation_id", "number")
);
--> statement-breakpoint
CREATE INDEX "silent_runs_by_length" ON "silent_runs" USING btree ("calls", "duration_ms");
--> statement-breakpoint
CREATE INDEX "silent_runs_by_end" ON "silent_runs" USING btree ("last_at");
--> statement-breakpoint
CREATE TABLE "breakdowns" (
  "time" timestamp (3) with time zone NOT NULL,
  "attempts" bigint NOT NULL,
  "span" text NOT NULL,
  "account" text NOT NULL,
  "topic" text NOT NULL,
  "tallies" json NOT NULL,
  CONSTRAINT "breakdowns_pkey" PRIMARY KEY ("topic", "account", "span", "time")
);
--> statement-breakpoint
DROP FUNCTION IF EXISTS call_at, calls_with_label, outline_at, outlines_of_lineage;
--> statement-breakpoint
DROP INDEX "findings_by_conversation";
--> statement-breakpoint
ALTER TABLE "findings" ADD COLUMN "conversation_id" bigint, ADD COLUMN "cost" json;
--> statement-breakpoint
-- A finding can outlive its conversation's calls, and must still count as one conversation with its fellows.
UPDATE "findings" SET "conversation_id" = hashtextextended(length("account")::text || ' ' || "account" || "conversation", 0);
--> statement-breakpoint
-- The conversations are made in the background. A call with an outline joins its own once that has been converted.
DO $$
BEGIN
  EXECUTE 'INSERT INTO conversation_queue (call_time, call_id) SELECT time, id FROM calls WHERE conversation IS NOT NULL'
    || CASE WHEN to_regclass('old_outlines') IS NULL THEN ''
      ELSE ' AND NOT EXISTS (SELECT 1 FROM old_outlines WHERE call_id = calls.id AND call_time = calls.time)' END
    || ' ORDER BY time, id';
END $$;
