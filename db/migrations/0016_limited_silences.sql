ALTER TABLE "alert_silences" ADD COLUMN "within" jsonb;--> statement-breakpoint
ALTER TABLE "incident_actions" ADD COLUMN "event_ids" uuid[];
