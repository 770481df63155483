-- Its conversion in db/migrate.ts then makes the keyring, seals the channels and drops the table "secrets".
CREATE TABLE "keyrings" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
	"wrapped" text NOT NULL
);
--> statement-breakpoint
UPDATE "sessions" SET "token" = encode(sha256(convert_to("token", 'UTF8')), 'hex');
--> statement-breakpoint
ALTER TABLE "sessions" RENAME COLUMN "token" TO "token_hash";
--> statement-breakpoint
ALTER TABLE "sessions" RENAME CONSTRAINT "sessions_token_unique" TO "sessions_token_hash_unique";
--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "suspended" boolean DEFAULT false NOT NULL;
--> statement-breakpoint
ALTER TABLE "alert_defaults" DROP COLUMN "installed", ADD COLUMN "name" text;
--> statement-breakpoint
-- One row stood for all the default rules. Release 0.1.0 made the first seven, and its users added the eighth by hand.
-- An installation began with a later release if its first two migrations ran in one transaction.
WITH "installed" AS (DELETE FROM "alert_defaults" RETURNING 1)
INSERT INTO "alert_defaults" ("name")
SELECT "name" FROM "installed", unnest(ARRAY[
	'Lost thinking', 'Conversations stuck on 400s', 'Other thinking errors', 'Prefix mismatches by account and model',
	'New or returned cause', 'Allowed mismatches', 'Lost coverage', 'Standing mismatches'
]) AS "name"
WHERE "name" <> 'Standing mismatches'
	OR (SELECT count(DISTINCT "applied_at") = 1 FROM "schema_migrations" WHERE "version" <= 1)
	OR EXISTS (SELECT FROM "alert_rules" WHERE "definition" @> '{"standing": true}' AND "definition" -> 'filters' = '{}');
--> statement-breakpoint
ALTER TABLE "alert_defaults" ADD PRIMARY KEY ("name");
