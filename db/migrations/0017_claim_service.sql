ALTER TABLE "estimated_ids" ADD COLUMN "service" text;
