-- Test data. Its key, password and webhook secret open nothing else.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alert_channels (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "position" bigint NOT NULL,
    settings jsonb NOT NULL,
    secret text NOT NULL,
    error text
);
ALTER TABLE public.alert_channels ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.alert_channels_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.alert_defaults (
    installed boolean NOT NULL
);
CREATE TABLE public.alert_deliveries (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "position" bigint NOT NULL,
    channel_id uuid NOT NULL,
    thread text NOT NULL,
    event_ids uuid[] NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    error text,
    created_at timestamp(3) with time zone NOT NULL,
    due_at timestamp(3) with time zone NOT NULL,
    attempted_at timestamp(3) with time zone
);
ALTER TABLE public.alert_deliveries ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.alert_deliveries_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.alert_events (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "position" bigint NOT NULL,
    "time" timestamp(3) with time zone NOT NULL,
    rule jsonb NOT NULL,
    labels jsonb NOT NULL,
    severity text NOT NULL,
    previous text NOT NULL,
    state text NOT NULL,
    reason text,
    reading jsonb NOT NULL,
    cause jsonb
);
ALTER TABLE public.alert_events ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.alert_events_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.alert_rules (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "position" bigint NOT NULL,
    definition jsonb NOT NULL,
    created_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    evaluated_at timestamp(3) with time zone,
    error text
);
ALTER TABLE public.alert_rules ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.alert_rules_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.alert_silences (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    rule_id uuid,
    filters jsonb NOT NULL,
    comment text NOT NULL,
    ends_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.alert_states (
    rule_id uuid NOT NULL,
    group_digest text NOT NULL,
    alert jsonb NOT NULL
);
CREATE TABLE public.api_keys (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    scope text NOT NULL,
    environment text,
    hash text NOT NULL,
    hint text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    last_used_at timestamp with time zone,
    revoked_at timestamp with time zone
);
CREATE TABLE public.lineages (
    id bigint NOT NULL,
    started_at timestamp(3) with time zone NOT NULL,
    last_at timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    calls integer NOT NULL,
    size integer NOT NULL,
    replayed_blocks integer NOT NULL,
    unknown_origin_blocks integer NOT NULL,
    account text NOT NULL,
    first_call_id text NOT NULL,
    label text
);
CREATE TABLE public.outlines (
    call_time timestamp(3) with time zone NOT NULL,
    serial bigint NOT NULL,
    lineage_id bigint NOT NULL,
    anchors bigint[] NOT NULL,
    call_id text NOT NULL,
    packed text NOT NULL
)
PARTITION BY RANGE (call_time);
CREATE VIEW public.call_links AS
 SELECT outlines.call_time,
    outlines.call_id,
    outlines.lineage_id,
    COALESCE(lineages.label, lineages.first_call_id) AS linked_conversation,
    lineages.started_at AS conversation_started_at
   FROM (public.outlines
     JOIN public.lineages ON ((lineages.id = outlines.lineage_id)));
CREATE TABLE public.call_settings (
    id bigint NOT NULL,
    settings json NOT NULL
);
CREATE TABLE public.calls (
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    settings_id bigint NOT NULL,
    input_tokens integer,
    output_tokens integer,
    cache_read_input_tokens integer,
    cache_creation_input_tokens integer,
    thinking_tokens integer,
    duration_ms integer,
    first_byte_ms integer,
    prefix_dropped_blocks integer,
    model_dropped_blocks integer,
    other_dropped_blocks integer,
    calls smallint,
    failed_calls smallint,
    reporting_calls smallint,
    outlined_calls smallint,
    outlined_failed_calls smallint,
    prefix_rejected_calls smallint,
    prefix_dropped_calls smallint,
    prefix_allowed_calls smallint,
    model_mismatch_calls smallint,
    other_mismatch_calls smallint,
    tool_call_responses smallint,
    swallowed_responses smallint,
    swallowed_confirmed_responses smallint,
    swallowed_hidden_responses smallint,
    undetermined_responses smallint,
    fingerprint_responses smallint,
    signature_error_calls smallint,
    thinking_modified_error_calls smallint,
    thinking_missing_error_calls smallint,
    beta_stripped_error_calls smallint,
    beta_refused_error_calls smallint,
    thread_error_calls smallint,
    unreported_ignored_calls smallint,
    unreported_off_calls smallint,
    unreported_thread_calls smallint,
    unreported_signed_calls smallint,
    unreported_refused_calls smallint,
    status smallint NOT NULL,
    time_estimated boolean,
    id text NOT NULL,
    account text NOT NULL,
    conversation text,
    request_id text,
    error_kind text,
    stop_reason text,
    content json,
    entries json,
    details json
)
PARTITION BY RANGE ("time");
CREATE TABLE public.calls_2026_12_24 (
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    settings_id bigint NOT NULL,
    input_tokens integer,
    output_tokens integer,
    cache_read_input_tokens integer,
    cache_creation_input_tokens integer,
    thinking_tokens integer,
    duration_ms integer,
    first_byte_ms integer,
    prefix_dropped_blocks integer,
    model_dropped_blocks integer,
    other_dropped_blocks integer,
    calls smallint,
    failed_calls smallint,
    reporting_calls smallint,
    outlined_calls smallint,
    outlined_failed_calls smallint,
    prefix_rejected_calls smallint,
    prefix_dropped_calls smallint,
    prefix_allowed_calls smallint,
    model_mismatch_calls smallint,
    other_mismatch_calls smallint,
    tool_call_responses smallint,
    swallowed_responses smallint,
    swallowed_confirmed_responses smallint,
    swallowed_hidden_responses smallint,
    undetermined_responses smallint,
    fingerprint_responses smallint,
    signature_error_calls smallint,
    thinking_modified_error_calls smallint,
    thinking_missing_error_calls smallint,
    beta_stripped_error_calls smallint,
    beta_refused_error_calls smallint,
    thread_error_calls smallint,
    unreported_ignored_calls smallint,
    unreported_off_calls smallint,
    unreported_thread_calls smallint,
    unreported_signed_calls smallint,
    unreported_refused_calls smallint,
    status smallint NOT NULL,
    time_estimated boolean,
    id text NOT NULL,
    account text NOT NULL,
    conversation text,
    request_id text,
    error_kind text,
    stop_reason text,
    content json,
    entries json,
    details json
);
CREATE TABLE public.cause_marks (
    environment text NOT NULL,
    service text NOT NULL,
    cause text NOT NULL,
    path text NOT NULL,
    mark text NOT NULL,
    since timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.credentials (
    id text NOT NULL,
    person_id text NOT NULL,
    provider_id text NOT NULL,
    subject text NOT NULL,
    password_hash text,
    access_token text,
    refresh_token text,
    id_token text,
    access_token_expires_at timestamp with time zone,
    refresh_token_expires_at timestamp with time zone,
    scope text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.daily_account_sources (
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    prefix_dropped_blocks bigint,
    model_dropped_blocks bigint,
    other_dropped_blocks bigint,
    calls integer,
    failed_calls integer,
    reporting_calls integer,
    outlined_calls integer,
    outlined_failed_calls integer,
    prefix_rejected_calls integer,
    prefix_dropped_calls integer,
    prefix_allowed_calls integer,
    model_mismatch_calls integer,
    other_mismatch_calls integer,
    tool_call_responses integer,
    swallowed_responses integer,
    swallowed_confirmed_responses integer,
    swallowed_hidden_responses integer,
    undetermined_responses integer,
    fingerprint_responses integer,
    signature_error_calls integer,
    thinking_modified_error_calls integer,
    thinking_missing_error_calls integer,
    beta_stripped_error_calls integer,
    beta_refused_error_calls integer,
    thread_error_calls integer,
    unreported_ignored_calls integer,
    unreported_off_calls integer,
    unreported_thread_calls integer,
    unreported_signed_calls integer,
    unreported_refused_calls integer,
    account text NOT NULL
)
PARTITION BY RANGE ("time");
CREATE TABLE public.daily_account_sources_2026_12_01 (
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    prefix_dropped_blocks bigint,
    model_dropped_blocks bigint,
    other_dropped_blocks bigint,
    calls integer,
    failed_calls integer,
    reporting_calls integer,
    outlined_calls integer,
    outlined_failed_calls integer,
    prefix_rejected_calls integer,
    prefix_dropped_calls integer,
    prefix_allowed_calls integer,
    model_mismatch_calls integer,
    other_mismatch_calls integer,
    tool_call_responses integer,
    swallowed_responses integer,
    swallowed_confirmed_responses integer,
    swallowed_hidden_responses integer,
    undetermined_responses integer,
    fingerprint_responses integer,
    signature_error_calls integer,
    thinking_modified_error_calls integer,
    thinking_missing_error_calls integer,
    beta_stripped_error_calls integer,
    beta_refused_error_calls integer,
    thread_error_calls integer,
    unreported_ignored_calls integer,
    unreported_off_calls integer,
    unreported_thread_calls integer,
    unreported_signed_calls integer,
    unreported_refused_calls integer,
    account text NOT NULL
);
CREATE TABLE public.daily_accounts (
    "time" timestamp(3) with time zone NOT NULL,
    prefix_dropped_blocks bigint,
    model_dropped_blocks bigint,
    other_dropped_blocks bigint,
    calls integer,
    failed_calls integer,
    reporting_calls integer,
    outlined_calls integer,
    outlined_failed_calls integer,
    prefix_rejected_calls integer,
    prefix_dropped_calls integer,
    prefix_allowed_calls integer,
    model_mismatch_calls integer,
    other_mismatch_calls integer,
    tool_call_responses integer,
    swallowed_responses integer,
    swallowed_confirmed_responses integer,
    swallowed_hidden_responses integer,
    undetermined_responses integer,
    fingerprint_responses integer,
    signature_error_calls integer,
    thinking_modified_error_calls integer,
    thinking_missing_error_calls integer,
    beta_stripped_error_calls integer,
    beta_refused_error_calls integer,
    thread_error_calls integer,
    unreported_ignored_calls integer,
    unreported_off_calls integer,
    unreported_thread_calls integer,
    unreported_signed_calls integer,
    unreported_refused_calls integer,
    account text NOT NULL,
    environment text NOT NULL,
    model text NOT NULL
)
PARTITION BY RANGE ("time");
CREATE TABLE public.daily_accounts_2026_12_01 (
    "time" timestamp(3) with time zone NOT NULL,
    prefix_dropped_blocks bigint,
    model_dropped_blocks bigint,
    other_dropped_blocks bigint,
    calls integer,
    failed_calls integer,
    reporting_calls integer,
    outlined_calls integer,
    outlined_failed_calls integer,
    prefix_rejected_calls integer,
    prefix_dropped_calls integer,
    prefix_allowed_calls integer,
    model_mismatch_calls integer,
    other_mismatch_calls integer,
    tool_call_responses integer,
    swallowed_responses integer,
    swallowed_confirmed_responses integer,
    swallowed_hidden_responses integer,
    undetermined_responses integer,
    fingerprint_responses integer,
    signature_error_calls integer,
    thinking_modified_error_calls integer,
    thinking_missing_error_calls integer,
    beta_stripped_error_calls integer,
    beta_refused_error_calls integer,
    thread_error_calls integer,
    unreported_ignored_calls integer,
    unreported_off_calls integer,
    unreported_thread_calls integer,
    unreported_signed_calls integer,
    unreported_refused_calls integer,
    account text NOT NULL,
    environment text NOT NULL,
    model text NOT NULL
);
CREATE TABLE public.daily_sources (
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    prefix_dropped_blocks bigint,
    model_dropped_blocks bigint,
    other_dropped_blocks bigint,
    calls integer,
    failed_calls integer,
    reporting_calls integer,
    outlined_calls integer,
    outlined_failed_calls integer,
    prefix_rejected_calls integer,
    prefix_dropped_calls integer,
    prefix_allowed_calls integer,
    model_mismatch_calls integer,
    other_mismatch_calls integer,
    tool_call_responses integer,
    swallowed_responses integer,
    swallowed_confirmed_responses integer,
    swallowed_hidden_responses integer,
    undetermined_responses integer,
    fingerprint_responses integer,
    signature_error_calls integer,
    thinking_modified_error_calls integer,
    thinking_missing_error_calls integer,
    beta_stripped_error_calls integer,
    beta_refused_error_calls integer,
    thread_error_calls integer,
    unreported_ignored_calls integer,
    unreported_off_calls integer,
    unreported_thread_calls integer,
    unreported_signed_calls integer,
    unreported_refused_calls integer
)
PARTITION BY RANGE ("time");
CREATE TABLE public.daily_sources_2026_12_01 (
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    prefix_dropped_blocks bigint,
    model_dropped_blocks bigint,
    other_dropped_blocks bigint,
    calls integer,
    failed_calls integer,
    reporting_calls integer,
    outlined_calls integer,
    outlined_failed_calls integer,
    prefix_rejected_calls integer,
    prefix_dropped_calls integer,
    prefix_allowed_calls integer,
    model_mismatch_calls integer,
    other_mismatch_calls integer,
    tool_call_responses integer,
    swallowed_responses integer,
    swallowed_confirmed_responses integer,
    swallowed_hidden_responses integer,
    undetermined_responses integer,
    fingerprint_responses integer,
    signature_error_calls integer,
    thinking_modified_error_calls integer,
    thinking_missing_error_calls integer,
    beta_stripped_error_calls integer,
    beta_refused_error_calls integer,
    thread_error_calls integer,
    unreported_ignored_calls integer,
    unreported_off_calls integer,
    unreported_thread_calls integer,
    unreported_signed_calls integer,
    unreported_refused_calls integer
);
CREATE TABLE public.diagnosis_queue (
    "position" bigint NOT NULL,
    queued_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    call_time timestamp(3) with time zone NOT NULL,
    call_id text NOT NULL,
    outline json NOT NULL
);
ALTER TABLE public.diagnosis_queue ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.diagnosis_queue_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.estimated_ids (
    id text NOT NULL,
    "time" timestamp(3) with time zone NOT NULL,
    account text NOT NULL
);
CREATE TABLE public.findings (
    "time" timestamp(3) with time zone NOT NULL,
    call_id text NOT NULL,
    source_id bigint NOT NULL,
    account text NOT NULL,
    conversation text NOT NULL,
    breaks integer,
    newly_stale_blocks integer,
    stripped_blocks integer,
    cause text NOT NULL,
    path text,
    place text,
    outcome text NOT NULL,
    lineage_id bigint NOT NULL,
    conversation_started_at timestamp(3) with time zone NOT NULL,
    origin_time timestamp(3) with time zone,
    origin_call_id text,
    origin_release text,
    found_at timestamp(3) with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.hourly_sources (
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    prefix_dropped_blocks bigint,
    model_dropped_blocks bigint,
    other_dropped_blocks bigint,
    calls integer,
    failed_calls integer,
    reporting_calls integer,
    outlined_calls integer,
    outlined_failed_calls integer,
    prefix_rejected_calls integer,
    prefix_dropped_calls integer,
    prefix_allowed_calls integer,
    model_mismatch_calls integer,
    other_mismatch_calls integer,
    tool_call_responses integer,
    swallowed_responses integer,
    swallowed_confirmed_responses integer,
    swallowed_hidden_responses integer,
    undetermined_responses integer,
    fingerprint_responses integer,
    signature_error_calls integer,
    thinking_modified_error_calls integer,
    thinking_missing_error_calls integer,
    beta_stripped_error_calls integer,
    beta_refused_error_calls integer,
    thread_error_calls integer,
    unreported_ignored_calls integer,
    unreported_off_calls integer,
    unreported_thread_calls integer,
    unreported_signed_calls integer,
    unreported_refused_calls integer
)
PARTITION BY RANGE ("time");
CREATE TABLE public.hourly_sources_2026_12_01 (
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    prefix_dropped_blocks bigint,
    model_dropped_blocks bigint,
    other_dropped_blocks bigint,
    calls integer,
    failed_calls integer,
    reporting_calls integer,
    outlined_calls integer,
    outlined_failed_calls integer,
    prefix_rejected_calls integer,
    prefix_dropped_calls integer,
    prefix_allowed_calls integer,
    model_mismatch_calls integer,
    other_mismatch_calls integer,
    tool_call_responses integer,
    swallowed_responses integer,
    swallowed_confirmed_responses integer,
    swallowed_hidden_responses integer,
    undetermined_responses integer,
    fingerprint_responses integer,
    signature_error_calls integer,
    thinking_modified_error_calls integer,
    thinking_missing_error_calls integer,
    beta_stripped_error_calls integer,
    beta_refused_error_calls integer,
    thread_error_calls integer,
    unreported_ignored_calls integer,
    unreported_off_calls integer,
    unreported_thread_calls integer,
    unreported_signed_calls integer,
    unreported_refused_calls integer
);
CREATE TABLE public.ingest_refusals (
    hour timestamp(3) with time zone NOT NULL,
    reason text NOT NULL,
    service text NOT NULL,
    count bigint NOT NULL
);
CREATE TABLE public.sources (
    id bigint NOT NULL,
    environment text NOT NULL,
    service text NOT NULL,
    release text NOT NULL,
    route text NOT NULL,
    model text NOT NULL,
    first_seen timestamp(3) with time zone NOT NULL
);
CREATE VIEW public.labelled_calls AS
 SELECT calls."time",
    calls.source_id,
    calls.settings_id,
    calls.input_tokens,
    calls.output_tokens,
    calls.cache_read_input_tokens,
    calls.cache_creation_input_tokens,
    calls.thinking_tokens,
    calls.duration_ms,
    calls.first_byte_ms,
    calls.prefix_dropped_blocks,
    calls.model_dropped_blocks,
    calls.other_dropped_blocks,
    calls.calls,
    calls.failed_calls,
    calls.reporting_calls,
    calls.outlined_calls,
    calls.outlined_failed_calls,
    calls.prefix_rejected_calls,
    calls.prefix_dropped_calls,
    calls.prefix_allowed_calls,
    calls.model_mismatch_calls,
    calls.other_mismatch_calls,
    calls.tool_call_responses,
    calls.swallowed_responses,
    calls.swallowed_confirmed_responses,
    calls.swallowed_hidden_responses,
    calls.undetermined_responses,
    calls.fingerprint_responses,
    calls.signature_error_calls,
    calls.thinking_modified_error_calls,
    calls.thinking_missing_error_calls,
    calls.beta_stripped_error_calls,
    calls.beta_refused_error_calls,
    calls.thread_error_calls,
    calls.unreported_ignored_calls,
    calls.unreported_off_calls,
    calls.unreported_thread_calls,
    calls.unreported_signed_calls,
    calls.unreported_refused_calls,
    calls.status,
    calls.time_estimated,
    calls.id,
    calls.account,
    calls.conversation,
    calls.request_id,
    calls.error_kind,
    calls.stop_reason,
    calls.content,
    calls.entries,
    calls.details,
    sources.environment,
    sources.service,
    sources.release,
    sources.route,
    sources.model,
    call_settings.settings
   FROM ((public.calls
     LEFT JOIN public.sources ON ((sources.id = calls.source_id)))
     LEFT JOIN public.call_settings ON ((call_settings.id = calls.settings_id)));
CREATE VIEW public.labelled_findings AS
 SELECT findings."time",
    findings.call_id,
    findings.source_id,
    findings.account,
    findings.conversation,
    findings.breaks,
    findings.newly_stale_blocks,
    findings.stripped_blocks,
    findings.cause,
    findings.path,
    findings.place,
    findings.outcome,
    findings.lineage_id,
    findings.conversation_started_at,
    findings.origin_time,
    findings.origin_call_id,
    findings.origin_release,
    findings.found_at,
    sources.environment,
    sources.service,
    sources.release,
    sources.route,
    sources.model
   FROM (public.findings
     JOIN public.sources ON ((sources.id = findings.source_id)));
CREATE SEQUENCE public.outline_serials
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.outlines_2026_12_24 (
    call_time timestamp(3) with time zone NOT NULL,
    serial bigint NOT NULL,
    lineage_id bigint NOT NULL,
    anchors bigint[] NOT NULL,
    call_id text NOT NULL,
    packed text NOT NULL
);
CREATE TABLE public.people (
    id text NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    email_verified boolean DEFAULT false NOT NULL,
    image text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.retention_marks (
    kind text NOT NULL,
    kept_since timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.schema_migrations (
    version integer NOT NULL,
    hash text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.secrets (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.senders (
    id text NOT NULL,
    reason text NOT NULL,
    service text NOT NULL,
    environment text NOT NULL,
    count bigint NOT NULL,
    first_seen timestamp(3) with time zone DEFAULT now() NOT NULL,
    last_seen timestamp(3) with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sessions (
    id text NOT NULL,
    person_id text NOT NULL,
    token text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    ip_address text,
    user_agent text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sign_in_attempts (
    subject text NOT NULL,
    attempts integer NOT NULL,
    resets_at timestamp with time zone NOT NULL
);
CREATE TABLE public.sign_in_links (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    hash text NOT NULL,
    purpose text NOT NULL,
    email text,
    role text,
    created_by text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.verifications (
    id text NOT NULL,
    identifier text NOT NULL,
    value text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public.calls ATTACH PARTITION public.calls_2026_12_24 FOR VALUES FROM ('2026-12-24 00:00:00+00') TO ('2026-12-25 00:00:00+00');
ALTER TABLE ONLY public.daily_account_sources ATTACH PARTITION public.daily_account_sources_2026_12_01 FOR VALUES FROM ('2026-12-01 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY public.daily_accounts ATTACH PARTITION public.daily_accounts_2026_12_01 FOR VALUES FROM ('2026-12-01 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY public.daily_sources ATTACH PARTITION public.daily_sources_2026_12_01 FOR VALUES FROM ('2026-12-01 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY public.hourly_sources ATTACH PARTITION public.hourly_sources_2026_12_01 FOR VALUES FROM ('2026-12-01 00:00:00+00') TO ('2027-01-01 00:00:00+00');
ALTER TABLE ONLY public.outlines ATTACH PARTITION public.outlines_2026_12_24 FOR VALUES FROM ('2026-12-24 00:00:00+00') TO ('2026-12-25 00:00:00+00');
INSERT INTO public.alert_channels OVERRIDING SYSTEM VALUE VALUES ('35051437-df87-4ee2-99c6-e84bd747d837', 1, '{"url": "http://127.0.0.1:40393/hook", "name": "Receiver", "type": "webhook", "paused": false, "severities": ["page", "ticket"]}', 'whsec_K1bnqRc3jd53ep88+SwF9EGCMNdhjkAhXZsMUTfQR48=', NULL);
INSERT INTO public.alert_defaults VALUES (true);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('106e9f72-5682-4abb-aa23-8b6f9be31a3d', 1, '{"kind": "spike", "name": "Lost thinking", "metric": "prefix_dropped_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2026-12-25 11:43:56.107+00', '2026-12-25 11:43:56.136+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('aca9d722-fbbf-4846-9b7d-49b1e485e547', 2, '{"kind": "spike", "name": "Conversations stuck on 400s", "metric": "prefix_rejected_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": true, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2026-12-25 11:43:56.107+00', '2026-12-25 11:43:56.136+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('6dacfb9d-7c58-4676-9142-8c64207ed5ff', 3, '{"kind": "spike", "name": "Other thinking errors", "metric": "thinking_error_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2026-12-25 11:43:56.107+00', '2026-12-25 11:43:56.136+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('c55b98cc-fad0-4c27-b548-a1b69b8471a0', 4, '{"kind": "spike", "name": "Prefix mismatches by account and model", "metric": "prefix_mismatch_rate", "paused": false, "filters": {}, "channels": [], "group_by": ["account", "model"], "severity": "ticket", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2026-12-25 11:43:56.107+00', '2026-12-25 11:43:56.136+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('a021c1db-6cd0-4cfc-b33c-545b487be9c1', 5, '{"kind": "cause", "name": "New or returned cause", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "for_minutes": 1}', '2026-12-25 11:43:56.107+00', '2026-12-25 11:43:56.136+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('63aaaa58-7972-45fd-bbee-0937dfa7b820', 6, '{"kind": "spike", "name": "Allowed mismatches", "metric": "prefix_allowed_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2026-12-25 11:43:56.107+00', '2026-12-25 11:43:56.136+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('e20cc1db-6f29-49d0-a535-471ff05e08f6', 7, '{"kind": "silence", "name": "Lost coverage", "metric": "coverage", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "min_calls": 50, "for_minutes": 0, "window_minutes": 15}', '2026-12-25 11:43:56.107+00', '2026-12-25 11:43:56.136+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('9fdc0900-c8a1-4f51-96a1-4d1624331a1d', 8, '{"kind": "spike", "name": "Prefix by account", "metric": "prefix_mismatch_rate", "paused": false, "filters": {}, "channels": ["35051437-df87-4ee2-99c6-e84bd747d837"], "group_by": ["account"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2026-12-25 11:43:58.428+00', NULL, NULL);
INSERT INTO public.api_keys VALUES ('b12ea97f-1584-4a4a-b945-3def8f49a1a4', 'First ingest key', 'ingest', NULL, 'f88db7e1121e3b3663d4021a0b6f7804e3fe932723234fe7ceb34cb8bbc2e80c', 'bw_6bde0a', '2026-12-25 11:43:56.17585+00', NULL, NULL);
INSERT INTO public.api_keys VALUES ('a5be3963-8cf3-4092-bf18-f1a856a10df4', 'Test key', 'ingest', NULL, '408cbbb182298e83347438a51b93523a3cf872aa397c379606ece60a45789033', 'bw_3ed5bf', '2026-12-25 11:43:57.033853+00', '2026-12-25 11:43:58.088324+00', NULL);
INSERT INTO public.call_settings VALUES (-4105753624371360394, '{"thinking_type":"adaptive","prefix_mismatch_behavior":"drop_block","reporting_beta":"sent","organization_id":"org-simulated"}');
INSERT INTO public.call_settings VALUES (8990840200224403446, '{"thinking_type":"adaptive","reporting_beta":"sent","organization_id":"org-simulated"}');
INSERT INTO public.call_settings VALUES (4905387166444775306, '{}');
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:17+00', 3217998992932766075, 8990840200224403446, 22, 310, 0, 0, 290, 2000, 1000, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_5muueZXTdNRdLhOWB8AyuVXh', 'globex', NULL, 'req_JqbdoRGQiSMbcymCT4k5Rf3v', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:01+00', 3217998992932766075, 8990840200224403446, 22, 166, 0, 0, 146, 2000, 1000, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_BKPY5t04cKXlBrY7IholnUiL', 'acme', 'c-17', 'req_jGzikxRuOBqPcL9BLAmYylph', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:13+00', 3217998992932766075, -4105753624371360394, 181, 410, 0, 0, 390, 2000, 1000, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_CzzkBO94bWrBGMHpVpFxJD8J', 'acme', 'c-17', 'req_AZTLmdIledmbqCzn0VL0GL2O', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],"messages.3.content.0"]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:21+00', 3217998992932766075, 8990840200224403446, 347, 418, 0, 0, 398, 2000, 1000, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_GwWNv18mEveXB8k4iJwSP8dE', 'globex', NULL, 'req_2TNQe6eIT080GG8vnmxmldOb', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:33+00', 484092286311320602, 8990840200224403446, 57, 88, 0, 0, 68, 2000, 1000, NULL, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Wfg4FsX7HbqJAUQvw6Cfh8tq', 'initech', NULL, 'req_Yv4hH6JVldfy92YN0N8OnokK', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","model_binding_mismatch"]]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:29+00', 3217998992932766075, 8990840200224403446, 22, 138, 0, 0, 118, 2000, 1000, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_m5C70p8Hqj1ES0GrjWLpLQDw', 'initech', NULL, 'req_dPb2nIKemMRWwQFvCMgUY5Ux', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:05+00', 3217998992932766075, 8990840200224403446, 203, 508, 0, 0, 488, 2000, 1000, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_ukGDJ35H0d1EcpanvsEbN9yQ', 'acme', 'c-17', 'req_jTCZbKPRFzBVg46ipbAytaLb', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:09+00', 3217998992932766075, -4105753624371360394, 91, 75, 0, 0, 55, 2000, 1000, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_xRRoFgVgk1jUiuRfUXrv19my', 'acme', 'c-17', 'req_kGrWuNOKFksSa2ANnKJE6eFv', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],"messages.3.content.0"]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 09:00:25+00', 3217998992932766075, 8990840200224403446, NULL, NULL, NULL, NULL, NULL, 2000, 1000, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'req_46QmMxRHLaz0u1S94OI8ziRc', 'globex', NULL, 'req_46QmMxRHLaz0u1S94OI8ziRc', 'prefix_binding', NULL, '[]', NULL, '{"error_hint":"content_missing","error_hint_path":"messages.0"}');
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 10:00:00.12+00', -109324228117799429, 4905387166444775306, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_by_hand', 'acme', NULL, NULL, NULL, NULL, '[["thinking",0],["thinking",0],["tool_use","search"]]', '[]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 10:00:00.12+00', -109324228117799429, 4905387166444775306, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, true, 'msg_estimated', 'acme', NULL, NULL, NULL, NULL, '[["thinking",0],["thinking",0],["tool_use","search"]]', '[]', NULL);
INSERT INTO public.calls_2026_12_24 VALUES ('2026-12-24 10:00:00.12+00', -109324228117799429, 4905387166444775306, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'req_failed', 'acme', NULL, NULL, 'signature', NULL, '[["thinking",0],["thinking",0],["tool_use","search"]]', '[]', NULL);
INSERT INTO public.cause_marks VALUES ('production', 'support-agent', 'system_rerendered', 'system.0', 'resolved', '2026-12-25 11:44:06.471+00');
INSERT INTO public.credentials VALUES ('17e1aa29-396e-42ab-8658-e987641eaa76', '17e1aa29-396e-42ab-8658-e987641eaa76', 'credential', '17e1aa29-396e-42ab-8658-e987641eaa76', '78e1ccc49b5132c39fae277350f20975:6a2dc8b21032f5077fed9a58d83fc513e7349df5a97f206597403660bf0d9208b93bfbd4f6021c05116216598ea8e106519b32203ad5927d77d20fc4c6a1281b', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-25 11:43:57.674645+00', '2026-12-25 11:43:57.674645+00');
INSERT INTO public.daily_account_sources_2026_12_01 VALUES ('2026-12-24 00:00:00+00', 484092286311320602, NULL, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'initech');
INSERT INTO public.daily_account_sources_2026_12_01 VALUES ('2026-12-24 00:00:00+00', 3217998992932766075, 4, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme');
INSERT INTO public.daily_account_sources_2026_12_01 VALUES ('2026-12-24 00:00:00+00', 3217998992932766075, NULL, NULL, NULL, 3, NULL, 3, 3, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'globex');
INSERT INTO public.daily_account_sources_2026_12_01 VALUES ('2026-12-24 00:00:00+00', 3217998992932766075, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'initech');
INSERT INTO public.daily_account_sources_2026_12_01 VALUES ('2026-12-24 00:00:00+00', -109324228117799429, NULL, NULL, NULL, 2, 1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, 2, NULL, 2, NULL, 2, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme');
INSERT INTO public.daily_accounts_2026_12_01 VALUES ('2026-12-24 00:00:00+00', 4, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 'production', 'claude-opus-5-6');
INSERT INTO public.daily_accounts_2026_12_01 VALUES ('2026-12-24 00:00:00+00', NULL, NULL, NULL, 3, NULL, 3, 3, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'globex', 'production', 'claude-opus-5-6');
INSERT INTO public.daily_accounts_2026_12_01 VALUES ('2026-12-24 00:00:00+00', NULL, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'initech', 'production', 'claude-haiku-5-5');
INSERT INTO public.daily_accounts_2026_12_01 VALUES ('2026-12-24 00:00:00+00', NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'initech', 'production', 'claude-opus-5-6');
INSERT INTO public.daily_accounts_2026_12_01 VALUES ('2026-12-24 00:00:00+00', NULL, NULL, NULL, 2, 1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, 2, NULL, 2, NULL, 2, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 'unknown', 'claude-fable-5-1');
INSERT INTO public.daily_sources_2026_12_01 VALUES ('2026-12-24 00:00:00+00', 484092286311320602, NULL, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.daily_sources_2026_12_01 VALUES ('2026-12-24 00:00:00+00', 3217998992932766075, 4, NULL, NULL, 8, NULL, 8, 8, NULL, 1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.daily_sources_2026_12_01 VALUES ('2026-12-24 00:00:00+00', -109324228117799429, NULL, NULL, NULL, 2, 1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, 2, NULL, 2, NULL, 2, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.estimated_ids VALUES ('msg_estimated', '2026-12-24 10:00:00.12+00', 'acme');
INSERT INTO public.findings VALUES ('2026-12-24 09:00:09+00', 'msg_xRRoFgVgk1jUiuRfUXrv19my', 3217998992932766075, 'acme', 'c-17', 1, 2, 0, 'system_rerendered', 'system.0', 'system.0', 'dropped', 1, '2026-12-24 09:00:01+00', '2026-12-24 09:00:05+00', 'msg_ukGDJ35H0d1EcpanvsEbN9yQ', '1.4.0', '2026-12-25 11:43:58.56+00');
INSERT INTO public.findings VALUES ('2026-12-24 09:00:25+00', 'req_46QmMxRHLaz0u1S94OI8ziRc', 3217998992932766075, 'globex', 'msg_5muueZXTdNRdLhOWB8AyuVXh', 1, 1, 0, 'rolling_truncation', 'messages.0.content.0', NULL, 'rejected', 5, '2026-12-24 09:00:17+00', '2026-12-24 09:00:21+00', 'msg_GwWNv18mEveXB8k4iJwSP8dE', '1.4.0', '2026-12-25 11:43:58.56+00');
INSERT INTO public.hourly_sources_2026_12_01 VALUES ('2026-12-24 09:00:00+00', 484092286311320602, NULL, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.hourly_sources_2026_12_01 VALUES ('2026-12-24 09:00:00+00', 3217998992932766075, 4, NULL, NULL, 8, NULL, 8, 8, NULL, 1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.hourly_sources_2026_12_01 VALUES ('2026-12-24 10:00:00+00', -109324228117799429, NULL, NULL, NULL, 2, 1, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, 2, NULL, 2, NULL, 2, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.lineages VALUES (1, '2026-12-24 09:00:01+00', '2026-12-24 09:00:13+00', 3217998992932766075, 4, 8, 3, 0, 'acme', 'msg_BKPY5t04cKXlBrY7IholnUiL', 'c-17');
INSERT INTO public.lineages VALUES (5, '2026-12-24 09:00:17+00', '2026-12-24 09:00:25+00', 3217998992932766075, 3, 7, 2, 0, 'globex', 'msg_5muueZXTdNRdLhOWB8AyuVXh', NULL);
INSERT INTO public.lineages VALUES (8, '2026-12-24 09:00:29+00', '2026-12-24 09:00:33+00', 3217998992932766075, 2, 4, 1, 0, 'initech', 'msg_m5C70p8Hqj1ES0GrjWLpLQDw', NULL);
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:01+00', 1, 1, '{2482966695599937,3543068765744442}', 'msg_BKPY5t04cKXlBrY7IholnUiL', '[0,"Y7wHxTX_","pnh",1,2,1,0,1,["t4syVI1GsmM9:9","u t4uwxaO0Qvpr:18","a kRpH13wr6BVG t6TE7g2k0x6W:52"]]');
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:05+00', 2, 1, '{7064724771754051,687110291385738}', 'msg_ukGDJ35H0d1EcpanvsEbN9yQ', '[1,"Y7wHxTX_","pnh",1,2,1,0,1,[[0,3],"u tkJG5jFYO3fc:18","a kyMqjU6aCF3i t6TE7g2k0x6W:52"]]');
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:09+00', 3, 1, '{6254621454206723,1285163332728956}', 'msg_xRRoFgVgk1jUiuRfUXrv19my', '[1,"Y7wHxTX_","pnh",4,2,1,0,1,["tdMG-Uix79E9:4",[1,4],"u t-MO5hjfeDBy:18","a kscRcT9w4GSW t6TE7g2k0x6W:52"],{"m":[[0,2]],"d":[[0,2]]}]');
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:13+00', 4, 1, '{5411283301942579,1285163332728956}', 'msg_CzzkBO94bWrBGMHpVpFxJD8J', '[1,"Y7wHxTX_","pnh",4,2,1,0,1,[[0,7],"u tTw2j2FeSoDI:18","a kmcxEl-4pmHv t6TE7g2k0x6W:52"],{"m":[[0,2]],"d":[[0,2]]}]');
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:17+00', 5, 5, '{3959662413748917,5101559757014564}', 'msg_5muueZXTdNRdLhOWB8AyuVXh', '[0,"eYuyCwcK","pnh",1,2,1,0,1,["t4syVI1GsmM9:9","u t5mKF5DDFh0t:20","a kcIpV_NDVogm t6TE7g2k0x6W:52"]]');
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:21+00', 6, 5, '{5394893446191419,2708198616995806}', 'msg_GwWNv18mEveXB8k4iJwSP8dE', '[1,"eYuyCwcK","pnh",1,2,1,0,1,[[0,3],"u tys2o6puBDes:20","a kmVUEG7DJ2a0 t6TE7g2k0x6W:52"]]');
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:25+00', 7, 5, '{}', 'req_46QmMxRHLaz0u1S94OI8ziRc', '[1,"eYuyCwcK","pnh",5,0,1,0,0,[[0,1],[3,2],"u tuZ5qJML_s1n:20"],{"u":1}]');
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:29+00', 8, 8, '{7020461007050053,5319198591549570}', 'msg_m5C70p8Hqj1ES0GrjWLpLQDw', '[0,"M_KiO_7D","pnh",1,2,1,0,1,["t4syVI1GsmM9:9","u tCOf1xSxjijm:21","a kx4iTo-CqIob t6TE7g2k0x6W:52"]]');
INSERT INTO public.outlines_2026_12_24 VALUES ('2026-12-24 09:00:33+00', 9, 8, '{1841707841380781,6007864109957468}', 'msg_Wfg4FsX7HbqJAUQvw6Cfh8tq', '[1,"M_KiO_7D","Jvb",1,2,1,0,1,[[0,3],"u tK5L1vj6yf30:21","a kNFgwLVMNbHg t6TE7g2k0x6W:52"],{"d":[[0,1]]}]');
INSERT INTO public.people VALUES ('17e1aa29-396e-42ab-8658-e987641eaa76', 'Test viewer', 'viewer-511061fd@example.com', 'viewer', false, NULL, '2026-12-25 11:43:57.674645+00', '2026-12-25 11:43:57.674645+00');
INSERT INTO public.schema_migrations VALUES (0, '9aa4eafb5d03228b79b7026902e61566fb1fd83bf37a55fcae65382ace7d2c3a', '2026-12-25 11:43:55.395327+00');
INSERT INTO public.senders VALUES ('s-1', 'queue_full', 'unknown', 'unknown', 2, '2026-12-25 11:43:58.248+00', '2026-12-25 11:43:58.248+00');
INSERT INTO public.sign_in_links VALUES ('9c6ee8bc-5b85-4148-850d-835c17ea8515', '1bc2aa9cd211ee0b3f80e2891a4a56d21f3cda400c0231dabc54d6e8c56755a5', 'first_admin', NULL, 'admin', NULL, '2026-12-25 11:43:56.113706+00', '2026-12-26 11:43:56.155+00');
INSERT INTO public.sources VALUES (484092286311320602, 'production', 'support-agent', '1.4.0', '127.0.0.1:9', 'claude-haiku-5-5', '2026-12-24 09:00:33+00');
INSERT INTO public.sources VALUES (3217998992932766075, 'production', 'support-agent', '1.4.0', '127.0.0.1:9', 'claude-opus-5-6', '2026-12-24 09:00:01+00');
INSERT INTO public.sources VALUES (-109324228117799429, 'unknown', 'unknown', 'unknown', 'unknown', 'claude-fable-5-1', '2026-12-24 10:00:00.12+00');
SELECT pg_catalog.setval('public.alert_channels_position_seq', 1, true);
SELECT pg_catalog.setval('public.alert_deliveries_position_seq', 1, false);
SELECT pg_catalog.setval('public.alert_events_position_seq', 1, false);
SELECT pg_catalog.setval('public.alert_rules_position_seq', 8, true);
SELECT pg_catalog.setval('public.diagnosis_queue_position_seq', 9, true);
SELECT pg_catalog.setval('public.outline_serials', 9, true);
ALTER TABLE ONLY public.alert_channels
    ADD CONSTRAINT alert_channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_defaults
    ADD CONSTRAINT alert_defaults_pkey PRIMARY KEY (installed);
ALTER TABLE ONLY public.alert_deliveries
    ADD CONSTRAINT alert_deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_events
    ADD CONSTRAINT alert_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_rules
    ADD CONSTRAINT alert_rules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_silences
    ADD CONSTRAINT alert_silences_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_states
    ADD CONSTRAINT alert_states_rule_id_group_digest_pk PRIMARY KEY (rule_id, group_digest);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_unique UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.call_settings
    ADD CONSTRAINT call_settings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id, "time");
ALTER TABLE ONLY public.calls_2026_12_24
    ADD CONSTRAINT calls_2026_12_24_pkey PRIMARY KEY (id, "time");
ALTER TABLE ONLY public.cause_marks
    ADD CONSTRAINT cause_marks_environment_service_cause_path_pk PRIMARY KEY (environment, service, cause, path);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_account_sources
    ADD CONSTRAINT daily_account_sources_pkey PRIMARY KEY (source_id, "time", account);
ALTER TABLE ONLY public.daily_account_sources_2026_12_01
    ADD CONSTRAINT daily_account_sources_2026_12_01_pkey PRIMARY KEY (source_id, "time", account);
ALTER TABLE ONLY public.daily_accounts
    ADD CONSTRAINT daily_accounts_pkey PRIMARY KEY ("time", account, environment, model);
ALTER TABLE ONLY public.daily_accounts_2026_12_01
    ADD CONSTRAINT daily_accounts_2026_12_01_pkey PRIMARY KEY ("time", account, environment, model);
ALTER TABLE ONLY public.daily_sources
    ADD CONSTRAINT daily_sources_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.daily_sources_2026_12_01
    ADD CONSTRAINT daily_sources_2026_12_01_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.diagnosis_queue
    ADD CONSTRAINT diagnosis_queue_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.estimated_ids
    ADD CONSTRAINT estimated_ids_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.findings
    ADD CONSTRAINT findings_call_id_time_pk PRIMARY KEY (call_id, "time");
ALTER TABLE ONLY public.hourly_sources
    ADD CONSTRAINT hourly_sources_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.hourly_sources_2026_12_01
    ADD CONSTRAINT hourly_sources_2026_12_01_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.ingest_refusals
    ADD CONSTRAINT ingest_refusals_hour_reason_service_pk PRIMARY KEY (hour, reason, service);
ALTER TABLE ONLY public.lineages
    ADD CONSTRAINT lineages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_email_unique UNIQUE (email);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.retention_marks
    ADD CONSTRAINT retention_marks_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.senders
    ADD CONSTRAINT senders_id_reason_pk PRIMARY KEY (id, reason);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_unique UNIQUE (token);
ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT sign_in_attempts_pkey PRIMARY KEY (subject);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_hash_unique UNIQUE (hash);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.verifications
    ADD CONSTRAINT verifications_pkey PRIMARY KEY (id);
CREATE INDEX alert_deliveries_by_thread ON public.alert_deliveries USING btree (channel_id, thread, "position");
CREATE INDEX alert_deliveries_pending ON public.alert_deliveries USING btree (channel_id, due_at) WHERE (status = 'pending'::text);
CREATE INDEX alert_events_by_time ON public.alert_events USING btree ("time");
CREATE INDEX calls_by_account ON ONLY public.calls USING btree (account);
CREATE INDEX calls_2026_12_24_account_idx ON public.calls_2026_12_24 USING btree (account);
CREATE INDEX calls_by_conversation ON ONLY public.calls USING btree (conversation) WHERE (conversation IS NOT NULL);
CREATE INDEX calls_2026_12_24_conversation_idx ON public.calls_2026_12_24 USING btree (conversation) WHERE (conversation IS NOT NULL);
CREATE INDEX calls_by_request ON ONLY public.calls USING brin (request_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_2026_12_24_request_id_idx ON public.calls_2026_12_24 USING brin (request_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_by_time ON ONLY public.calls USING btree ("time");
CREATE INDEX calls_2026_12_24_time_idx ON public.calls_2026_12_24 USING btree ("time");
CREATE INDEX calls_troubled ON ONLY public.calls USING btree ("time") WHERE ((prefix_rejected_calls IS NOT NULL) OR (prefix_dropped_calls IS NOT NULL) OR (prefix_allowed_calls IS NOT NULL) OR (model_mismatch_calls IS NOT NULL) OR (other_mismatch_calls IS NOT NULL) OR (signature_error_calls IS NOT NULL) OR (thinking_modified_error_calls IS NOT NULL) OR (thinking_missing_error_calls IS NOT NULL) OR (beta_stripped_error_calls IS NOT NULL) OR (beta_refused_error_calls IS NOT NULL) OR (thread_error_calls IS NOT NULL));
CREATE INDEX calls_2026_12_24_time_idx1 ON public.calls_2026_12_24 USING btree ("time") WHERE ((prefix_rejected_calls IS NOT NULL) OR (prefix_dropped_calls IS NOT NULL) OR (prefix_allowed_calls IS NOT NULL) OR (model_mismatch_calls IS NOT NULL) OR (other_mismatch_calls IS NOT NULL) OR (signature_error_calls IS NOT NULL) OR (thinking_modified_error_calls IS NOT NULL) OR (thinking_missing_error_calls IS NOT NULL) OR (beta_stripped_error_calls IS NOT NULL) OR (beta_refused_error_calls IS NOT NULL) OR (thread_error_calls IS NOT NULL));
CREATE INDEX calls_estimated ON ONLY public.calls USING btree ("time") WHERE time_estimated;
CREATE INDEX calls_2026_12_24_time_idx2 ON public.calls_2026_12_24 USING btree ("time") WHERE time_estimated;
CREATE INDEX daily_account_sources_by_account ON ONLY public.daily_account_sources USING btree (account);
CREATE INDEX daily_account_sources_2026_12_01_account_idx ON public.daily_account_sources_2026_12_01 USING btree (account);
CREATE INDEX daily_accounts_by_account ON ONLY public.daily_accounts USING btree (account);
CREATE INDEX daily_accounts_2026_12_01_account_idx ON public.daily_accounts_2026_12_01 USING btree (account);
CREATE INDEX findings_by_cause ON public.findings USING btree (source_id, cause, place, "time");
CREATE INDEX findings_by_conversation ON public.findings USING btree (conversation);
CREATE INDEX findings_by_lineage ON public.findings USING btree (lineage_id);
CREATE INDEX findings_by_time ON public.findings USING btree ("time");
CREATE INDEX lineages_by_start ON public.lineages USING btree (started_at);
CREATE INDEX outlines_by_anchor ON ONLY public.outlines USING gin (anchors) WITH (fastupdate=off);
CREATE INDEX outlines_2026_12_24_anchors_idx ON public.outlines_2026_12_24 USING gin (anchors) WITH (fastupdate=off);
CREATE INDEX outlines_by_call ON ONLY public.outlines USING btree (call_time) WHERE (call_id IS NOT NULL);
CREATE INDEX outlines_2026_12_24_call_time_idx ON public.outlines_2026_12_24 USING btree (call_time) WHERE (call_id IS NOT NULL);
CREATE INDEX outlines_by_lineage ON ONLY public.outlines USING btree (lineage_id);
CREATE INDEX outlines_2026_12_24_lineage_id_idx ON public.outlines_2026_12_24 USING btree (lineage_id);
CREATE INDEX senders_by_time ON public.senders USING btree (last_seen);
CREATE INDEX sessions_person ON public.sessions USING btree (person_id);
ALTER INDEX public.calls_by_account ATTACH PARTITION public.calls_2026_12_24_account_idx;
ALTER INDEX public.calls_by_conversation ATTACH PARTITION public.calls_2026_12_24_conversation_idx;
ALTER INDEX public.calls_pkey ATTACH PARTITION public.calls_2026_12_24_pkey;
ALTER INDEX public.calls_by_request ATTACH PARTITION public.calls_2026_12_24_request_id_idx;
ALTER INDEX public.calls_by_time ATTACH PARTITION public.calls_2026_12_24_time_idx;
ALTER INDEX public.calls_troubled ATTACH PARTITION public.calls_2026_12_24_time_idx1;
ALTER INDEX public.calls_estimated ATTACH PARTITION public.calls_2026_12_24_time_idx2;
ALTER INDEX public.daily_account_sources_by_account ATTACH PARTITION public.daily_account_sources_2026_12_01_account_idx;
ALTER INDEX public.daily_account_sources_pkey ATTACH PARTITION public.daily_account_sources_2026_12_01_pkey;
ALTER INDEX public.daily_accounts_by_account ATTACH PARTITION public.daily_accounts_2026_12_01_account_idx;
ALTER INDEX public.daily_accounts_pkey ATTACH PARTITION public.daily_accounts_2026_12_01_pkey;
ALTER INDEX public.daily_sources_pkey ATTACH PARTITION public.daily_sources_2026_12_01_pkey;
ALTER INDEX public.hourly_sources_pkey ATTACH PARTITION public.hourly_sources_2026_12_01_pkey;
ALTER INDEX public.outlines_by_anchor ATTACH PARTITION public.outlines_2026_12_24_anchors_idx;
ALTER INDEX public.outlines_by_call ATTACH PARTITION public.outlines_2026_12_24_call_time_idx;
ALTER INDEX public.outlines_by_lineage ATTACH PARTITION public.outlines_2026_12_24_lineage_id_idx;
ALTER TABLE ONLY public.alert_deliveries
    ADD CONSTRAINT alert_deliveries_channel_id_alert_channels_id_fk FOREIGN KEY (channel_id) REFERENCES public.alert_channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_silences
    ADD CONSTRAINT alert_silences_rule_id_alert_rules_id_fk FOREIGN KEY (rule_id) REFERENCES public.alert_rules(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_states
    ADD CONSTRAINT alert_states_rule_id_alert_rules_id_fk FOREIGN KEY (rule_id) REFERENCES public.alert_rules(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_person_id_people_id_fk FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_person_id_people_id_fk FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_created_by_people_id_fk FOREIGN KEY (created_by) REFERENCES public.people(id) ON DELETE CASCADE;
