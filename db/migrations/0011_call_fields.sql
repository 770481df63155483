ALTER TABLE "calls"
  ADD COLUMN "thinking_other_error_calls" smallint,
  ADD COLUMN "count_tokens_error_calls" smallint,
  ADD COLUMN "rescue_known_calls" smallint,
  ADD COLUMN "rescued_calls" smallint,
  ADD COLUMN "rescue_lost_blocks" integer;--> statement-breakpoint
ALTER TABLE "hourly_sources"
  ADD COLUMN "thinking_other_error_calls" integer,
  ADD COLUMN "count_tokens_error_calls" integer,
  ADD COLUMN "rescue_known_calls" integer,
  ADD COLUMN "rescued_calls" integer,
  ADD COLUMN "rescue_lost_blocks" bigint;--> statement-breakpoint
ALTER TABLE "daily_sources"
  ADD COLUMN "thinking_other_error_calls" integer,
  ADD COLUMN "count_tokens_error_calls" integer,
  ADD COLUMN "rescue_known_calls" integer,
  ADD COLUMN "rescued_calls" integer,
  ADD COLUMN "rescue_lost_blocks" bigint;--> statement-breakpoint
ALTER TABLE "daily_accounts"
  ADD COLUMN "thinking_other_error_calls" integer,
  ADD COLUMN "count_tokens_error_calls" integer,
  ADD COLUMN "rescue_known_calls" integer,
  ADD COLUMN "rescued_calls" integer,
  ADD COLUMN "rescue_lost_blocks" bigint;--> statement-breakpoint
ALTER TABLE "daily_account_sources"
  ADD COLUMN "thinking_other_error_calls" integer,
  ADD COLUMN "count_tokens_error_calls" integer,
  ADD COLUMN "rescue_known_calls" integer,
  ADD COLUMN "rescued_calls" integer,
  ADD COLUMN "rescue_lost_blocks" bigint;--> statement-breakpoint
DROP INDEX "calls_troubled";--> statement-breakpoint
CREATE INDEX "calls_troubled" ON "calls" USING btree ("time") WHERE (prefix_rejected_calls is not null or prefix_dropped_calls is not null or prefix_allowed_calls is not null or model_mismatch_calls is not null or other_mismatch_calls is not null or signature_error_calls is not null or thinking_modified_error_calls is not null or thinking_missing_error_calls is not null or beta_stripped_error_calls is not null or beta_refused_error_calls is not null or thread_error_calls is not null or thinking_other_error_calls is not null or count_tokens_error_calls is not null or rescued_calls is not null);
