ALTER TABLE "conversations" ADD COLUMN "service_turns" jsonb;--> statement-breakpoint
CREATE INDEX "conversations_across_services" ON "conversations" USING btree ("last_at","began_at") WHERE service_turns is not null;--> statement-breakpoint
DELETE FROM "running_conversations";--> statement-breakpoint
INSERT INTO "conversation_queue" ("key")
SELECT "id" FROM "conversations" WHERE "profile_id" IN (SELECT "id" FROM "conversation_profiles" WHERE cardinality("services") > 1);--> statement-breakpoint
ALTER TABLE "incidents" ADD COLUMN "acknowledgements" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
UPDATE "incidents" SET "acknowledgements" = jsonb_build_array(jsonb_build_object(
	'at', to_char("acknowledged_at" AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
	'by', "acknowledged_by",
	'severity', "severity"))
WHERE "acknowledged_at" IS NOT NULL;--> statement-breakpoint
ALTER TABLE "incidents" DROP COLUMN "acknowledged_at", DROP COLUMN "acknowledged_by";
