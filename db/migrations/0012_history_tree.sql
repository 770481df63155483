-- The old outlines are set aside here. db/upgrade/convert-outlines.ts keys and queues them, and then drops these tables.
-- The queue comes first, as it does in an older replica's batches, so the two do not deadlock.
ALTER TABLE "diagnosis_queue" RENAME TO "old_diagnosis_queue";
--> statement-breakpoint
DROP VIEW IF EXISTS call_links CASCADE;
--> statement-breakpoint
DROP FUNCTION IF EXISTS outline_at, outlines_of_lineage, outlines_with_anchor;
--> statement-breakpoint
ALTER TABLE "outlines" RENAME TO "old_outlines";
--> statement-breakpoint
DO $$
DECLARE day text;
BEGIN
  FOR day IN SELECT relname FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE inhparent = 'old_outlines'::regclass LOOP
    EXECUTE format('ALTER TABLE %I RENAME TO %I', day, 'old_' || day);
  END LOOP;
END $$;
--> statement-breakpoint
DROP TABLE "lineage_tips";
--> statement-breakpoint
DROP SEQUENCE "outline_serials";
--> statement-breakpoint
TRUNCATE "lineages";
--> statement-breakpoint
DROP INDEX "lineages_by_start";
--> statement-breakpoint
ALTER TABLE "lineages"
  DROP COLUMN "size",
  DROP COLUMN "bytes",
  ADD COLUMN "last_call_id" text NOT NULL,
  ADD COLUMN "stale_blocks" integer NOT NULL,
  ADD COLUMN "batch" bigint NOT NULL;
--> statement-breakpoint
CREATE TABLE "diagnosis_queue" (
  "ordinal" bigserial NOT NULL,
  "queued_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
  "call_time" timestamp (3) with time zone NOT NULL,
  "tag" integer,
  "weight" integer NOT NULL,
  "shard" smallint NOT NULL,
  "keeps_finding" boolean,
  "call_id" text NOT NULL,
  "arrival" text NOT NULL
) WITH (toast_tuple_target = 8160);
--> statement-breakpoint
-- An outline is mostly digests, which do not compress.
ALTER TABLE "diagnosis_queue" ALTER COLUMN "arrival" SET STORAGE EXTERNAL;
--> statement-breakpoint
CREATE INDEX "diagnosis_queue_in_order" ON "diagnosis_queue" USING btree ("shard", "ordinal");
--> statement-breakpoint
CREATE INDEX "diagnosis_queue_by_call" ON "diagnosis_queue" USING btree ("call_time");
--> statement-breakpoint
CREATE TABLE "outlines" (
  "call_time" timestamp (3) with time zone NOT NULL,
  "lineage_id" bigint NOT NULL,
  "source_id" bigint NOT NULL,
  "chain" integer NOT NULL,
  "tag" integer,
  "listed" bigint[] NOT NULL,
  "unlisted" bigint[],
  "call_id" text NOT NULL,
  "record" bytea NOT NULL,
  "lines" bytea NOT NULL
) PARTITION BY RANGE ("call_time");
--> statement-breakpoint
CREATE INDEX "outlines_of_call" ON "outlines" USING btree ("call_time") WHERE call_id is not null;
--> statement-breakpoint
CREATE INDEX "outlines_of_lineage" ON "outlines" USING btree ("lineage_id");
--> statement-breakpoint
CREATE INDEX "outlines_of_chain" ON "outlines" USING btree ("chain");
--> statement-breakpoint
CREATE INDEX "outlines_listed" ON "outlines" USING gin ("listed") WITH (fastupdate = off);
--> statement-breakpoint
DO $$
BEGIN
  IF NOT EXISTS (SELECT 1 FROM old_outlines) AND NOT EXISTS (SELECT 1 FROM old_diagnosis_queue) THEN
    DROP TABLE old_outlines, old_diagnosis_queue CASCADE;
  END IF;
END $$;
