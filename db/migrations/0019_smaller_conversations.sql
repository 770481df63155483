CREATE TABLE "off_time_arrivals" (
  "minute" timestamp (3) with time zone NOT NULL,
  "source_id" bigint NOT NULL,
  "last_seen" timestamp (3) with time zone NOT NULL,
  "furthest" double precision NOT NULL,
  "events" integer NOT NULL,
  "ahead" boolean NOT NULL,
  "far" boolean NOT NULL,
  "nearest" double precision[] NOT NULL,
  CONSTRAINT "off_time_arrivals_pkey" PRIMARY KEY ("minute", "source_id", "ahead", "far")
);
--> statement-breakpoint
WITH "arrivals" AS MATERIALIZED (
  SELECT "arrived_at", "source_id", "time" > "arrived_at" AS "ahead", abs(date_part('epoch', "arrived_at" - "time"))
    - CASE WHEN "time" > "arrived_at" THEN 0 ELSE coalesce("duration_ms", 0)::float8 / 1000 END AS "seconds"
  FROM "calls" WHERE "arrived_at" >= now() - interval '61 minutes')
INSERT INTO "off_time_arrivals" ("minute", "source_id", "ahead", "far", "events", "nearest", "furthest", "last_seen")
SELECT date_bin('1 minute', "arrived_at", 'epoch'), "source_id", "ahead", "seconds" >= 300,
  count(*), (array_agg("seconds" ORDER BY "seconds"))[:10], max("seconds"), max("arrived_at")
FROM "arrivals" GROUP BY 1, 2, 3, 4;
--> statement-breakpoint
-- Each is made anew with its next call.
TRUNCATE "running_conversations";
--> statement-breakpoint
DELETE FROM "conversation_keys" WHERE "key" = "conversation_id";
--> statement-breakpoint
ALTER TABLE "conversations"
  ADD COLUMN "attempts" integer,
  ADD COLUMN "helper_calls" integer,
  ADD COLUMN "rejected" integer,
  ADD COLUMN "rejected_since_answer" integer,
  ADD COLUMN "failed" integer,
  ADD COLUMN "cut_off" integer,
  ADD COLUMN "prefix_mismatches" integer,
  ADD COLUMN "model_mismatches" integer,
  ADD COLUMN "other_mismatches" integer,
  ADD COLUMN "other_dropped_blocks" integer,
  ADD COLUMN "hidden_responses" integer,
  ADD COLUMN "swallowed_replies" integer,
  ADD COLUMN "empty_responses" integer,
  ADD COLUMN "outlined" integer,
  ADD COLUMN "reporting" integer,
  ADD COLUMN "breaks" integer,
  ADD COLUMN "stripped_blocks" integer,
  ADD COLUMN "organization_binding_mismatch" integer,
  ADD COLUMN "end_user_binding_mismatch" integer,
  ADD COLUMN "rejected_without_outline" integer,
  ADD COLUMN "fault_at" timestamp (3) with time zone,
  ADD COLUMN "hidden_at" timestamp (3) with time zone,
  ADD COLUMN "fault_call_id" text,
  ADD COLUMN "hidden_call_id" text,
  ALTER COLUMN "counts" DROP NOT NULL;
--> statement-breakpoint
UPDATE "conversations" SET
  "attempts" = ("counts" ->> 'attempts')::integer,
  "helper_calls" = ("counts" ->> 'helper_calls')::integer,
  "rejected" = ("counts" ->> 'rejected')::integer,
  "rejected_since_answer" = ("counts" ->> 'rejected_since_answer')::integer,
  "failed" = ("counts" ->> 'failed')::integer,
  "cut_off" = ("counts" ->> 'cut_off')::integer,
  "prefix_mismatches" = ("counts" ->> 'prefix_mismatches')::integer,
  "model_mismatches" = ("counts" ->> 'model_mismatches')::integer,
  "other_mismatches" = ("counts" ->> 'other_mismatches')::integer,
  "other_dropped_blocks" = ("counts" ->> 'other_dropped_blocks')::integer,
  "hidden_responses" = ("counts" ->> 'hidden_responses')::integer,
  "swallowed_replies" = ("counts" ->> 'swallowed_replies')::integer,
  "empty_responses" = ("counts" ->> 'empty_responses')::integer,
  "outlined" = ("counts" ->> 'outlined')::integer,
  "reporting" = ("counts" ->> 'reporting')::integer,
  "breaks" = ("counts" ->> 'breaks')::integer,
  "stripped_blocks" = ("counts" ->> 'stripped_blocks')::integer,
  "organization_binding_mismatch" = ("counts" ->> 'organization_binding_mismatch')::integer,
  "end_user_binding_mismatch" = ("counts" ->> 'end_user_binding_mismatch')::integer,
  "rejected_without_outline" = ("counts" ->> 'rejected_without_outline')::integer,
  "fault_at" = to_timestamp(("notable" -> 'fault' ->> 'time')::float8 / 1000),
  "fault_call_id" = "notable" -> 'fault' ->> 'id',
  "hidden_at" = to_timestamp(("notable" -> 'hidden' ->> 'time')::float8 / 1000),
  "hidden_call_id" = "notable" -> 'hidden' ->> 'id',
  "counts" = NULL,
  "notable" = NULL;
--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "counts", DROP COLUMN "notable";
--> statement-breakpoint
DROP INDEX "faulty_calls_by_time";
--> statement-breakpoint
ALTER TABLE "faulty_calls" RENAME COLUMN "time" TO "hour";
--> statement-breakpoint
ALTER TABLE "faulty_calls" ADD COLUMN "calls" bigint[];
--> statement-breakpoint
-- Each call becomes a group of one.
UPDATE "faulty_calls" SET
  "hour" = date_bin('1 hour', "hour", timestamptz 'epoch'),
  "calls" = ARRAY[("faults" << 24) + 4 * round(1000 * date_part('epoch', "hour" - date_bin('1 hour', "hour", timestamptz 'epoch')))::bigint
    + 2 * "answered"::integer + "on_first_release"::integer];
--> statement-breakpoint
ALTER TABLE "faulty_calls" ALTER COLUMN "calls" SET NOT NULL, DROP COLUMN "answered", DROP COLUMN "on_first_release";
--> statement-breakpoint
CREATE INDEX "faulty_calls_by_hour" ON "faulty_calls" USING btree ("hour");
--> statement-breakpoint
ALTER TABLE "silent_runs" ADD COLUMN "hidden_updates" integer, ADD COLUMN "first_call_id" text, ALTER COLUMN "run" DROP NOT NULL;
--> statement-breakpoint
UPDATE "silent_runs" SET "hidden_updates" = ("run" ->> 'hidden_updates')::integer, "first_call_id" = "run" -> 'first' ->> 'id', "run" = NULL;
--> statement-breakpoint
ALTER TABLE "silent_runs" ALTER COLUMN "hidden_updates" SET NOT NULL, ALTER COLUMN "first_call_id" SET NOT NULL, DROP COLUMN "run";
--> statement-breakpoint
ALTER TABLE "findings" ADD COLUMN "rewritten_5m" bigint, ADD COLUMN "rewritten_1h" bigint, ADD COLUMN "thinking" bigint;
--> statement-breakpoint
UPDATE "findings" SET
  "rewritten_5m" = nullif(("cost" -> 0 ->> 3)::bigint, 0),
  "rewritten_1h" = nullif(("cost" -> 0 ->> 4)::bigint, 0),
  "thinking" = nullif(("cost" -> 0 ->> 5)::bigint, 0),
  "cost" = jsonb_set(jsonb_set(jsonb_set("cost"::jsonb, '{0,3}', '0'), '{0,4}', '0'), '{0,5}',
    CASE WHEN "cost" -> 0 ->> 5 IS NULL THEN jsonb 'null' ELSE jsonb '0' END)::json
WHERE json_array_length("cost") > 0;
