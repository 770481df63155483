ALTER TABLE "api_keys" ADD COLUMN "services" text[], ADD COLUMN "accounts" text[];
--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "services" text[], ADD COLUMN "accounts" text[], ADD COLUMN "groups" text[];
--> statement-breakpoint
ALTER TABLE "sign_in_links" ADD COLUMN "services" text[], ADD COLUMN "accounts" text[];
--> statement-breakpoint
CREATE TABLE "group_limits" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"services" text[],
	"accounts" text[],
	CONSTRAINT "group_limits_name_unique" UNIQUE("name")
);
