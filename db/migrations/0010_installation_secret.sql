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
