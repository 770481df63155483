CREATE SEQUENCE "public"."outline_serials" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1;--> statement-breakpoint
CREATE TABLE "alert_channels" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "alert_channels_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"settings" jsonb NOT NULL,
	"secret" text NOT NULL,
	"error" text
);
--> statement-breakpoint
CREATE TABLE "alert_defaults" (
	"installed" boolean PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "alert_deliveries" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "alert_deliveries_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"channel_id" uuid NOT NULL,
	"thread" text NOT NULL,
	"event_ids" uuid[] NOT NULL,
	"status" text DEFAULT 'pending' NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"error" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL,
	"attempted_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "alert_events" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "alert_events_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"time" timestamp (3) with time zone NOT NULL,
	"rule" jsonb NOT NULL,
	"labels" jsonb NOT NULL,
	"severity" text NOT NULL,
	"previous" text NOT NULL,
	"state" text NOT NULL,
	"reason" text,
	"reading" jsonb NOT NULL,
	"cause" jsonb
);
--> statement-breakpoint
CREATE TABLE "alert_rules" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "alert_rules_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"definition" jsonb NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"evaluated_at" timestamp (3) with time zone,
	"error" text
);
--> statement-breakpoint
CREATE TABLE "alert_silences" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"rule_id" uuid,
	"filters" jsonb NOT NULL,
	"comment" text NOT NULL,
	"ends_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "alert_states" (
	"rule_id" uuid NOT NULL,
	"group_digest" text NOT NULL,
	"alert" jsonb NOT NULL,
	CONSTRAINT "alert_states_rule_id_group_digest_pk" PRIMARY KEY("rule_id","group_digest")
);
--> statement-breakpoint
CREATE TABLE "call_settings" (
	"id" bigint PRIMARY KEY NOT NULL,
	"settings" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "calls" (
	"time" timestamp (3) with time zone NOT NULL,
	"source_id" bigint NOT NULL,
	"settings_id" bigint NOT NULL,
	"input_tokens" integer,
	"output_tokens" integer,
	"cache_read_input_tokens" integer,
	"cache_creation_input_tokens" integer,
	"thinking_tokens" integer,
	"duration_ms" integer,
	"first_byte_ms" integer,
	"prefix_dropped_blocks" integer,
	"model_dropped_blocks" integer,
	"other_dropped_blocks" integer,
	"calls" smallint,
	"failed_calls" smallint,
	"reporting_calls" smallint,
	"outlined_calls" smallint,
	"outlined_failed_calls" smallint,
	"prefix_rejected_calls" smallint,
	"prefix_dropped_calls" smallint,
	"prefix_allowed_calls" smallint,
	"model_mismatch_calls" smallint,
	"other_mismatch_calls" smallint,
	"tool_call_responses" smallint,
	"swallowed_responses" smallint,
	"swallowed_confirmed_responses" smallint,
	"swallowed_hidden_responses" smallint,
	"undetermined_responses" smallint,
	"fingerprint_responses" smallint,
	"signature_error_calls" smallint,
	"thinking_modified_error_calls" smallint,
	"thinking_missing_error_calls" smallint,
	"beta_stripped_error_calls" smallint,
	"beta_refused_error_calls" smallint,
	"thread_error_calls" smallint,
	"unreported_ignored_calls" smallint,
	"unreported_off_calls" smallint,
	"unreported_thread_calls" smallint,
	"unreported_signed_calls" smallint,
	"unreported_refused_calls" smallint,
	"status" smallint NOT NULL,
	"time_estimated" boolean,
	"id" text NOT NULL,
	"account" text NOT NULL,
	"conversation" text,
	"request_id" text,
	"error_kind" text,
	"stop_reason" text,
	"content" json,
	"entries" json,
	"details" json,
	CONSTRAINT "calls_pkey" PRIMARY KEY("id","time")
) PARTITION BY RANGE ("time");
--> statement-breakpoint
CREATE TABLE "estimated_ids" (
	"id" text PRIMARY KEY NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	"account" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sources" (
	"id" bigint PRIMARY KEY NOT NULL,
	"environment" text NOT NULL,
	"service" text NOT NULL,
	"release" text NOT NULL,
	"route" text NOT NULL,
	"model" text NOT NULL,
	"first_seen" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "cause_marks" (
	"environment" text NOT NULL,
	"service" text NOT NULL,
	"cause" text NOT NULL,
	"path" text NOT NULL,
	"mark" text NOT NULL,
	"since" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "cause_marks_environment_service_cause_path_pk" PRIMARY KEY("environment","service","cause","path")
);
--> statement-breakpoint
CREATE TABLE "diagnosis_queue" (
	"position" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "diagnosis_queue_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"queued_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"call_time" timestamp (3) with time zone NOT NULL,
	"call_id" text NOT NULL,
	"outline" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "findings" (
	"time" timestamp (3) with time zone NOT NULL,
	"call_id" text NOT NULL,
	"source_id" bigint NOT NULL,
	"account" text NOT NULL,
	"conversation" text NOT NULL,
	"breaks" integer,
	"newly_stale_blocks" integer,
	"stripped_blocks" integer,
	"cause" text NOT NULL,
	"path" text,
	"place" text,
	"outcome" text NOT NULL,
	"lineage_id" bigint NOT NULL,
	"conversation_started_at" timestamp (3) with time zone NOT NULL,
	"origin_time" timestamp (3) with time zone,
	"origin_call_id" text,
	"origin_release" text,
	"found_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "findings_call_id_time_pk" PRIMARY KEY("call_id","time")
);
--> statement-breakpoint
CREATE TABLE "lineages" (
	"id" bigint PRIMARY KEY NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"last_at" timestamp (3) with time zone NOT NULL,
	"source_id" bigint NOT NULL,
	"calls" integer NOT NULL,
	"size" integer NOT NULL,
	"replayed_blocks" integer NOT NULL,
	"unknown_origin_blocks" integer NOT NULL,
	"account" text NOT NULL,
	"first_call_id" text NOT NULL,
	"label" text
);
--> statement-breakpoint
CREATE TABLE "outlines" (
	"call_time" timestamp (3) with time zone NOT NULL,
	"serial" bigint NOT NULL,
	"lineage_id" bigint NOT NULL,
	"anchors" bigint[] NOT NULL,
	"call_id" text NOT NULL,
	"packed" text NOT NULL
) PARTITION BY RANGE ("call_time");
--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"scope" text NOT NULL,
	"environment" text,
	"hash" text NOT NULL,
	"hint" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"last_used_at" timestamp with time zone,
	"revoked_at" timestamp with time zone,
	CONSTRAINT "api_keys_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "credentials" (
	"id" text PRIMARY KEY NOT NULL,
	"person_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"subject" text NOT NULL,
	"password_hash" text,
	"access_token" text,
	"refresh_token" text,
	"id_token" text,
	"access_token_expires_at" timestamp with time zone,
	"refresh_token_expires_at" timestamp with time zone,
	"scope" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "people" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"email" text NOT NULL,
	"role" text NOT NULL,
	"email_verified" boolean DEFAULT false NOT NULL,
	"image" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "people_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "secrets" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"person_id" text NOT NULL,
	"token" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"ip_address" text,
	"user_agent" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "sessions_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "sign_in_attempts" (
	"subject" text PRIMARY KEY NOT NULL,
	"attempts" integer NOT NULL,
	"resets_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_links" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"hash" text NOT NULL,
	"purpose" text NOT NULL,
	"email" text,
	"role" text,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "sign_in_links_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "verifications" (
	"id" text PRIMARY KEY NOT NULL,
	"identifier" text NOT NULL,
	"value" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "retention_marks" (
	"kind" text PRIMARY KEY NOT NULL,
	"kept_since" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "daily_account_sources" (
	"time" timestamp (3) with time zone NOT NULL,
	"source_id" bigint NOT NULL,
	"prefix_dropped_blocks" bigint,
	"model_dropped_blocks" bigint,
	"other_dropped_blocks" bigint,
	"calls" integer,
	"failed_calls" integer,
	"reporting_calls" integer,
	"outlined_calls" integer,
	"outlined_failed_calls" integer,
	"prefix_rejected_calls" integer,
	"prefix_dropped_calls" integer,
	"prefix_allowed_calls" integer,
	"model_mismatch_calls" integer,
	"other_mismatch_calls" integer,
	"tool_call_responses" integer,
	"swallowed_responses" integer,
	"swallowed_confirmed_responses" integer,
	"swallowed_hidden_responses" integer,
	"undetermined_responses" integer,
	"fingerprint_responses" integer,
	"signature_error_calls" integer,
	"thinking_modified_error_calls" integer,
	"thinking_missing_error_calls" integer,
	"beta_stripped_error_calls" integer,
	"beta_refused_error_calls" integer,
	"thread_error_calls" integer,
	"unreported_ignored_calls" integer,
	"unreported_off_calls" integer,
	"unreported_thread_calls" integer,
	"unreported_signed_calls" integer,
	"unreported_refused_calls" integer,
	"account" text NOT NULL,
	CONSTRAINT "daily_account_sources_pkey" PRIMARY KEY("source_id","time","account")
) PARTITION BY RANGE ("time");
--> statement-breakpoint
CREATE TABLE "daily_accounts" (
	"time" timestamp (3) with time zone NOT NULL,
	"prefix_dropped_blocks" bigint,
	"model_dropped_blocks" bigint,
	"other_dropped_blocks" bigint,
	"calls" integer,
	"failed_calls" integer,
	"reporting_calls" integer,
	"outlined_calls" integer,
	"outlined_failed_calls" integer,
	"prefix_rejected_calls" integer,
	"prefix_dropped_calls" integer,
	"prefix_allowed_calls" integer,
	"model_mismatch_calls" integer,
	"other_mismatch_calls" integer,
	"tool_call_responses" integer,
	"swallowed_responses" integer,
	"swallowed_confirmed_responses" integer,
	"swallowed_hidden_responses" integer,
	"undetermined_responses" integer,
	"fingerprint_responses" integer,
	"signature_error_calls" integer,
	"thinking_modified_error_calls" integer,
	"thinking_missing_error_calls" integer,
	"beta_stripped_error_calls" integer,
	"beta_refused_error_calls" integer,
	"thread_error_calls" integer,
	"unreported_ignored_calls" integer,
	"unreported_off_calls" integer,
	"unreported_thread_calls" integer,
	"unreported_signed_calls" integer,
	"unreported_refused_calls" integer,
	"account" text NOT NULL,
	"environment" text NOT NULL,
	"model" text NOT NULL,
	CONSTRAINT "daily_accounts_pkey" PRIMARY KEY("time","account","environment","model")
) PARTITION BY RANGE ("time");
--> statement-breakpoint
CREATE TABLE "daily_sources" (
	"time" timestamp (3) with time zone NOT NULL,
	"source_id" bigint NOT NULL,
	"prefix_dropped_blocks" bigint,
	"model_dropped_blocks" bigint,
	"other_dropped_blocks" bigint,
	"calls" integer,
	"failed_calls" integer,
	"reporting_calls" integer,
	"outlined_calls" integer,
	"outlined_failed_calls" integer,
	"prefix_rejected_calls" integer,
	"prefix_dropped_calls" integer,
	"prefix_allowed_calls" integer,
	"model_mismatch_calls" integer,
	"other_mismatch_calls" integer,
	"tool_call_responses" integer,
	"swallowed_responses" integer,
	"swallowed_confirmed_responses" integer,
	"swallowed_hidden_responses" integer,
	"undetermined_responses" integer,
	"fingerprint_responses" integer,
	"signature_error_calls" integer,
	"thinking_modified_error_calls" integer,
	"thinking_missing_error_calls" integer,
	"beta_stripped_error_calls" integer,
	"beta_refused_error_calls" integer,
	"thread_error_calls" integer,
	"unreported_ignored_calls" integer,
	"unreported_off_calls" integer,
	"unreported_thread_calls" integer,
	"unreported_signed_calls" integer,
	"unreported_refused_calls" integer,
	CONSTRAINT "daily_sources_pkey" PRIMARY KEY("time","source_id")
) PARTITION BY RANGE ("time");
--> statement-breakpoint
CREATE TABLE "hourly_sources" (
	"time" timestamp (3) with time zone NOT NULL,
	"source_id" bigint NOT NULL,
	"prefix_dropped_blocks" bigint,
	"model_dropped_blocks" bigint,
	"other_dropped_blocks" bigint,
	"calls" integer,
	"failed_calls" integer,
	"reporting_calls" integer,
	"outlined_calls" integer,
	"outlined_failed_calls" integer,
	"prefix_rejected_calls" integer,
	"prefix_dropped_calls" integer,
	"prefix_allowed_calls" integer,
	"model_mismatch_calls" integer,
	"other_mismatch_calls" integer,
	"tool_call_responses" integer,
	"swallowed_responses" integer,
	"swallowed_confirmed_responses" integer,
	"swallowed_hidden_responses" integer,
	"undetermined_responses" integer,
	"fingerprint_responses" integer,
	"signature_error_calls" integer,
	"thinking_modified_error_calls" integer,
	"thinking_missing_error_calls" integer,
	"beta_stripped_error_calls" integer,
	"beta_refused_error_calls" integer,
	"thread_error_calls" integer,
	"unreported_ignored_calls" integer,
	"unreported_off_calls" integer,
	"unreported_thread_calls" integer,
	"unreported_signed_calls" integer,
	"unreported_refused_calls" integer,
	CONSTRAINT "hourly_sources_pkey" PRIMARY KEY("time","source_id")
) PARTITION BY RANGE ("time");
--> statement-breakpoint
CREATE TABLE "ingest_refusals" (
	"hour" timestamp (3) with time zone NOT NULL,
	"reason" text NOT NULL,
	"service" text NOT NULL,
	"count" bigint NOT NULL,
	CONSTRAINT "ingest_refusals_hour_reason_service_pk" PRIMARY KEY("hour","reason","service")
);
--> statement-breakpoint
CREATE TABLE "senders" (
	"id" text NOT NULL,
	"reason" text NOT NULL,
	"service" text NOT NULL,
	"environment" text NOT NULL,
	"count" bigint NOT NULL,
	"first_seen" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_seen" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "senders_id_reason_pk" PRIMARY KEY("id","reason")
);
--> statement-breakpoint
ALTER TABLE "alert_deliveries" ADD CONSTRAINT "alert_deliveries_channel_id_alert_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."alert_channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "alert_silences" ADD CONSTRAINT "alert_silences_rule_id_alert_rules_id_fk" FOREIGN KEY ("rule_id") REFERENCES "public"."alert_rules"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "alert_states" ADD CONSTRAINT "alert_states_rule_id_alert_rules_id_fk" FOREIGN KEY ("rule_id") REFERENCES "public"."alert_rules"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "credentials" ADD CONSTRAINT "credentials_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sign_in_links" ADD CONSTRAINT "sign_in_links_created_by_people_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "alert_deliveries_by_thread" ON "alert_deliveries" USING btree ("channel_id","thread","position");--> statement-breakpoint
CREATE INDEX "alert_deliveries_pending" ON "alert_deliveries" USING btree ("channel_id","due_at") WHERE status = 'pending';--> statement-breakpoint
CREATE INDEX "alert_events_by_time" ON "alert_events" USING btree ("time");--> statement-breakpoint
CREATE INDEX "calls_by_time" ON "calls" USING btree ("time");--> statement-breakpoint
CREATE INDEX "calls_by_account" ON "calls" USING btree ("account");--> statement-breakpoint
CREATE INDEX "calls_troubled" ON "calls" USING btree ("time") WHERE (prefix_rejected_calls is not null or prefix_dropped_calls is not null or prefix_allowed_calls is not null or model_mismatch_calls is not null or other_mismatch_calls is not null or signature_error_calls is not null or thinking_modified_error_calls is not null or thinking_missing_error_calls is not null or beta_stripped_error_calls is not null or beta_refused_error_calls is not null or thread_error_calls is not null);--> statement-breakpoint
CREATE INDEX "calls_estimated" ON "calls" USING btree ("time") WHERE time_estimated;--> statement-breakpoint
CREATE INDEX "calls_by_conversation" ON "calls" USING btree ("conversation") WHERE conversation is not null;--> statement-breakpoint
CREATE INDEX "calls_by_request" ON "calls" USING brin (request_id text_bloom_ops(n_distinct_per_range = 1100, false_positive_rate = 0.001)) WITH (pages_per_range=32,autosummarize=on);--> statement-breakpoint
CREATE INDEX "findings_by_time" ON "findings" USING btree ("time");--> statement-breakpoint
CREATE INDEX "findings_by_lineage" ON "findings" USING btree ("lineage_id");--> statement-breakpoint
CREATE INDEX "findings_by_conversation" ON "findings" USING btree ("conversation");--> statement-breakpoint
CREATE INDEX "findings_by_cause" ON "findings" USING btree ("source_id","cause","place","time");--> statement-breakpoint
CREATE INDEX "lineages_by_start" ON "lineages" USING btree ("started_at");--> statement-breakpoint
CREATE INDEX "outlines_by_call" ON "outlines" USING btree ("call_time") WHERE call_id is not null;--> statement-breakpoint
CREATE INDEX "outlines_by_lineage" ON "outlines" USING btree ("lineage_id");--> statement-breakpoint
CREATE INDEX "outlines_by_anchor" ON "outlines" USING gin ("anchors") WITH (fastupdate=off);--> statement-breakpoint
CREATE INDEX "sessions_person" ON "sessions" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "daily_account_sources_by_account" ON "daily_account_sources" USING btree ("account");--> statement-breakpoint
CREATE INDEX "daily_accounts_by_account" ON "daily_accounts" USING btree ("account");--> statement-breakpoint
CREATE INDEX "senders_by_time" ON "senders" USING btree ("last_seen");--> statement-breakpoint
CREATE VIEW "public"."labelled_calls" AS (select calls.*, environment, service, release, route, model, settings from calls
    left join sources on sources.id = source_id left join call_settings on call_settings.id = settings_id);--> statement-breakpoint
CREATE VIEW "public"."call_links" AS (select call_time, call_id, lineage_id, coalesce(label, first_call_id) as linked_conversation,
    started_at as conversation_started_at from outlines join lineages on lineages.id = lineage_id);--> statement-breakpoint
CREATE VIEW "public"."labelled_findings" AS (select findings.*, environment, service, release, route, model from findings
    join sources on sources.id = source_id);