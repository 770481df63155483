-- An older replica would skip the calls whose lineage it cannot read. With this name gone, it cannot take any.
-- The queue comes first, as it does in that replica's batches, so the two do not deadlock.
ALTER TABLE "diagnosis_queue" RENAME COLUMN "position" TO "ordinal";
--> statement-breakpoint
-- An outline is mostly digests, which do not compress. One that fits a page stays in its row.
ALTER TABLE "diagnosis_queue" ALTER COLUMN "outline" SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);
--> statement-breakpoint
ALTER TABLE "outlines" ALTER COLUMN "packed" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "outlines" ADD COLUMN "compact" "bytea";
