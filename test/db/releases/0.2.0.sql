-- Test data. Its key, password and secrets open nothing else.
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
    details json,
    cache_creation_5m_input_tokens integer,
    cache_creation_1h_input_tokens integer,
    trigger_known_calls smallint,
    interjections smallint,
    swallowed_replies smallint,
    content_known_calls smallint,
    empty_responses smallint,
    end_user text,
    trace_id text,
    arrived_at timestamp(3) with time zone
)
PARTITION BY RANGE ("time");
CREATE FUNCTION public.call_at(text, timestamp with time zone) RETURNS SETOF public.calls
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$select * from calls where id = $1 and time = $2 limit 1$_$;
CREATE FUNCTION public.calls_with_label(text) RETURNS SETOF public.calls
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$select * from calls where conversation = $1$_$;
CREATE TABLE public.outlines (
    call_time timestamp(3) with time zone NOT NULL,
    serial bigint NOT NULL,
    lineage_id bigint NOT NULL,
    anchors bigint[] NOT NULL,
    call_id text NOT NULL,
    packed text NOT NULL
)
PARTITION BY RANGE (call_time);
CREATE FUNCTION public.outline_at(text, timestamp with time zone) RETURNS SETOF public.outlines
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$select * from outlines where call_id = $1 and call_time = $2 limit 1$_$;
CREATE FUNCTION public.outlines_of_lineage(bigint) RETURNS SETOF public.outlines
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$select * from outlines where lineage_id = $1$_$;
CREATE FUNCTION public.outlines_with_anchor(bigint, timestamp with time zone, integer) RETURNS SETOF public.outlines
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $_$select * from outlines where anchors @> array[$1] and call_time >= $2 limit $3$_$;
SET default_table_access_method = heap;
CREATE TABLE public.alert_channels (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    "position" bigint NOT NULL,
    settings jsonb NOT NULL,
    secret text NOT NULL,
    error text,
    rests_until timestamp(3) with time zone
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
    attempted_at timestamp(3) with time zone,
    incident_id uuid,
    notice text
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
    cause jsonb,
    incident_id uuid,
    release text,
    awaits_erasure boolean DEFAULT false NOT NULL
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
CREATE TABLE public.audit_log (
    id bigint NOT NULL,
    "time" timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    target text NOT NULL,
    details text NOT NULL,
    outcome text NOT NULL,
    route text
);
ALTER TABLE public.audit_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    label text,
    hint_calls integer,
    hint_time timestamp(3) with time zone,
    hint_call_id text,
    hint_thinking_tokens integer,
    hint_input_growth integer,
    bytes integer
);
CREATE VIEW public.call_links AS
 SELECT definition.call_time,
    definition.call_id,
    definition.lineage_id,
    definition.linked_conversation,
    definition.conversation_started_at
   FROM ( SELECT outlines.call_time,
            outlines.call_id,
            outlines.lineage_id,
            COALESCE(lineages.label, lineages.first_call_id) AS linked_conversation,
            lineages.started_at AS conversation_started_at
           FROM (public.outlines
             JOIN public.lineages ON ((lineages.id = outlines.lineage_id)))) definition;
CREATE TABLE public.call_settings (
    id bigint NOT NULL,
    settings json NOT NULL
);
CREATE TABLE public.calls_2027_01_01 (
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
    details json,
    cache_creation_5m_input_tokens integer,
    cache_creation_1h_input_tokens integer,
    trigger_known_calls smallint,
    interjections smallint,
    swallowed_replies smallint,
    content_known_calls smallint,
    empty_responses smallint,
    end_user text,
    trace_id text,
    arrived_at timestamp(3) with time zone
);
CREATE TABLE public.cause_marks (
    environment text NOT NULL,
    service text NOT NULL,
    cause text NOT NULL,
    path text NOT NULL,
    mark text NOT NULL,
    since timestamp(3) with time zone NOT NULL,
    fixed_release text,
    earlier_fix timestamp(3) with time zone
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
    account text NOT NULL,
    input_tokens bigint,
    output_tokens bigint,
    cache_read_input_tokens bigint,
    cache_creation_input_tokens bigint,
    cache_creation_5m_input_tokens bigint,
    cache_creation_1h_input_tokens bigint,
    trigger_known_calls integer,
    interjections integer,
    swallowed_replies integer,
    content_known_calls integer,
    empty_responses integer
)
PARTITION BY RANGE ("time");
CREATE TABLE public.daily_account_sources_2027_01_01 (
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
    account text NOT NULL,
    input_tokens bigint,
    output_tokens bigint,
    cache_read_input_tokens bigint,
    cache_creation_input_tokens bigint,
    cache_creation_5m_input_tokens bigint,
    cache_creation_1h_input_tokens bigint,
    trigger_known_calls integer,
    interjections integer,
    swallowed_replies integer,
    content_known_calls integer,
    empty_responses integer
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
    model text NOT NULL,
    input_tokens bigint,
    output_tokens bigint,
    cache_read_input_tokens bigint,
    cache_creation_input_tokens bigint,
    cache_creation_5m_input_tokens bigint,
    cache_creation_1h_input_tokens bigint,
    trigger_known_calls integer,
    interjections integer,
    swallowed_replies integer,
    content_known_calls integer,
    empty_responses integer
)
PARTITION BY RANGE ("time");
CREATE TABLE public.daily_accounts_2027_01_01 (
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
    model text NOT NULL,
    input_tokens bigint,
    output_tokens bigint,
    cache_read_input_tokens bigint,
    cache_creation_input_tokens bigint,
    cache_creation_5m_input_tokens bigint,
    cache_creation_1h_input_tokens bigint,
    trigger_known_calls integer,
    interjections integer,
    swallowed_replies integer,
    content_known_calls integer,
    empty_responses integer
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
    unreported_refused_calls integer,
    input_tokens bigint,
    output_tokens bigint,
    cache_read_input_tokens bigint,
    cache_creation_input_tokens bigint,
    cache_creation_5m_input_tokens bigint,
    cache_creation_1h_input_tokens bigint,
    trigger_known_calls integer,
    interjections integer,
    swallowed_replies integer,
    content_known_calls integer,
    empty_responses integer
)
PARTITION BY RANGE ("time");
CREATE TABLE public.daily_sources_2027_01_01 (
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
    input_tokens bigint,
    output_tokens bigint,
    cache_read_input_tokens bigint,
    cache_creation_input_tokens bigint,
    cache_creation_5m_input_tokens bigint,
    cache_creation_1h_input_tokens bigint,
    trigger_known_calls integer,
    interjections integer,
    swallowed_replies integer,
    content_known_calls integer,
    empty_responses integer
);
CREATE TABLE public.diagnosis_changes (
    id boolean NOT NULL,
    batches bigint NOT NULL,
    removals bigint NOT NULL
);
CREATE TABLE public.diagnosis_queue (
    "position" bigint NOT NULL,
    queued_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    call_time timestamp(3) with time zone NOT NULL,
    call_id text NOT NULL,
    outline json NOT NULL,
    shard smallint DEFAULT 0 NOT NULL,
    bytes integer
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
    account text NOT NULL,
    time_known boolean DEFAULT false NOT NULL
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
    found_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    origin_service text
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
    unreported_refused_calls integer,
    input_tokens bigint,
    output_tokens bigint,
    cache_read_input_tokens bigint,
    cache_creation_input_tokens bigint,
    cache_creation_5m_input_tokens bigint,
    cache_creation_1h_input_tokens bigint,
    trigger_known_calls integer,
    interjections integer,
    swallowed_replies integer,
    content_known_calls integer,
    empty_responses integer
)
PARTITION BY RANGE ("time");
CREATE TABLE public.hourly_sources_2027_01_01 (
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
    input_tokens bigint,
    output_tokens bigint,
    cache_read_input_tokens bigint,
    cache_creation_input_tokens bigint,
    cache_creation_5m_input_tokens bigint,
    cache_creation_1h_input_tokens bigint,
    trigger_known_calls integer,
    interjections integer,
    swallowed_replies integer,
    content_known_calls integer,
    empty_responses integer
);
CREATE TABLE public.incident_actions (
    incident_id uuid NOT NULL,
    "time" timestamp(3) with time zone NOT NULL,
    actor text NOT NULL,
    action text NOT NULL
);
CREATE TABLE public.incident_notices (
    incident_id uuid NOT NULL,
    channel_id uuid NOT NULL,
    told jsonb,
    missed boolean DEFAULT false NOT NULL
);
CREATE TABLE public.incidents (
    id uuid NOT NULL,
    "position" bigint NOT NULL,
    environment text NOT NULL,
    service text,
    severity text NOT NULL,
    release text,
    cause jsonb,
    began_at timestamp(3) with time zone NOT NULL,
    opened_at timestamp(3) with time zone NOT NULL,
    resolved_at timestamp(3) with time zone,
    merged_into uuid,
    acknowledged_at timestamp(3) with time zone,
    acknowledged_by text,
    blame jsonb,
    impact jsonb,
    assessed_at timestamp(3) with time zone
);
ALTER TABLE public.incidents ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.incidents_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.ingest_refusals (
    hour timestamp(3) with time zone NOT NULL,
    reason text NOT NULL,
    service text NOT NULL,
    count bigint NOT NULL
);
CREATE TABLE public.known_browsers (
    hash text NOT NULL,
    person_id text NOT NULL,
    expires_at timestamp with time zone NOT NULL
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
 SELECT definition."time",
    definition.source_id,
    definition.settings_id,
    definition.input_tokens,
    definition.output_tokens,
    definition.cache_read_input_tokens,
    definition.cache_creation_input_tokens,
    definition.thinking_tokens,
    definition.duration_ms,
    definition.first_byte_ms,
    definition.prefix_dropped_blocks,
    definition.model_dropped_blocks,
    definition.other_dropped_blocks,
    definition.calls,
    definition.failed_calls,
    definition.reporting_calls,
    definition.outlined_calls,
    definition.outlined_failed_calls,
    definition.prefix_rejected_calls,
    definition.prefix_dropped_calls,
    definition.prefix_allowed_calls,
    definition.model_mismatch_calls,
    definition.other_mismatch_calls,
    definition.tool_call_responses,
    definition.swallowed_responses,
    definition.swallowed_confirmed_responses,
    definition.swallowed_hidden_responses,
    definition.undetermined_responses,
    definition.fingerprint_responses,
    definition.signature_error_calls,
    definition.thinking_modified_error_calls,
    definition.thinking_missing_error_calls,
    definition.beta_stripped_error_calls,
    definition.beta_refused_error_calls,
    definition.thread_error_calls,
    definition.unreported_ignored_calls,
    definition.unreported_off_calls,
    definition.unreported_thread_calls,
    definition.unreported_signed_calls,
    definition.unreported_refused_calls,
    definition.status,
    definition.time_estimated,
    definition.id,
    definition.account,
    definition.conversation,
    definition.request_id,
    definition.error_kind,
    definition.stop_reason,
    definition.content,
    definition.entries,
    definition.details,
    definition.environment,
    definition.service,
    definition.release,
    definition.route,
    definition.model,
    definition.settings,
    definition.cache_creation_5m_input_tokens,
    definition.cache_creation_1h_input_tokens,
    definition.trigger_known_calls,
    definition.interjections,
    definition.swallowed_replies,
    definition.content_known_calls,
    definition.empty_responses,
    definition.end_user,
    definition.trace_id,
    definition.arrived_at
   FROM ( SELECT calls."time",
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
            calls.cache_creation_5m_input_tokens,
            calls.cache_creation_1h_input_tokens,
            calls.trigger_known_calls,
            calls.interjections,
            calls.swallowed_replies,
            calls.content_known_calls,
            calls.empty_responses,
            calls.end_user,
            calls.trace_id,
            calls.arrived_at,
            sources.environment,
            sources.service,
            sources.release,
            sources.route,
            sources.model,
            call_settings.settings
           FROM ((public.calls
             LEFT JOIN public.sources ON ((sources.id = calls.source_id)))
             LEFT JOIN public.call_settings ON ((call_settings.id = calls.settings_id)))) definition;
CREATE VIEW public.labelled_findings AS
 SELECT definition."time",
    definition.call_id,
    definition.source_id,
    definition.account,
    definition.conversation,
    definition.breaks,
    definition.newly_stale_blocks,
    definition.stripped_blocks,
    definition.cause,
    definition.path,
    definition.place,
    definition.outcome,
    definition.lineage_id,
    definition.conversation_started_at,
    definition.origin_time,
    definition.origin_call_id,
    definition.origin_release,
    definition.found_at,
    definition.environment,
    definition.service,
    definition.release,
    definition.route,
    definition.model,
    definition.origin_service
   FROM ( SELECT findings."time",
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
            findings.origin_service,
            sources.environment,
            sources.service,
            sources.release,
            sources.route,
            sources.model
           FROM (public.findings
             JOIN public.sources ON ((sources.id = findings.source_id)))) definition;
CREATE UNLOGGED TABLE public.lineage_tips (
    lineage_id bigint NOT NULL,
    calls integer NOT NULL,
    oldest_at timestamp(3) with time zone NOT NULL,
    saved_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    packed text NOT NULL
);
ALTER TABLE ONLY public.lineage_tips ALTER COLUMN packed SET STORAGE EXTERNAL;
CREATE TABLE public.link_templates (
    kind text NOT NULL,
    template text NOT NULL
);
CREATE SEQUENCE public.outline_serials
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.outlines_2027_01_01 (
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
CREATE TABLE public.price_overrides (
    model text NOT NULL,
    cache_write_5m double precision NOT NULL,
    cache_write_1h double precision NOT NULL,
    cache_read double precision NOT NULL,
    output double precision NOT NULL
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
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    method text DEFAULT 'password'::text NOT NULL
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
CREATE TABLE public.uptime (
    since timestamp(3) with time zone NOT NULL,
    until timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.verifications (
    id text NOT NULL,
    identifier text NOT NULL,
    value text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public.calls ATTACH PARTITION public.calls_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-01-02 00:00:00+00');
ALTER TABLE ONLY public.daily_account_sources ATTACH PARTITION public.daily_account_sources_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00');
ALTER TABLE ONLY public.daily_accounts ATTACH PARTITION public.daily_accounts_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00');
ALTER TABLE ONLY public.daily_sources ATTACH PARTITION public.daily_sources_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00');
ALTER TABLE ONLY public.hourly_sources ATTACH PARTITION public.hourly_sources_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00');
ALTER TABLE ONLY public.outlines ATTACH PARTITION public.outlines_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-01-02 00:00:00+00');
INSERT INTO public.alert_channels OVERRIDING SYSTEM VALUE VALUES ('ac02e87b-14fb-4590-be41-159661c6ff35', 1, '{"url": "https://hooks.example.com/bindwatch", "name": "Pager", "type": "webhook", "paused": true, "severities": ["page", "ticket"]}', 'whsec_B9I7YxLbMzCjlJSopdcKKY+wwAToL4gHP7JgJJnuEYQ=', NULL, NULL);
INSERT INTO public.alert_defaults VALUES (true);
INSERT INTO public.alert_events OVERRIDING SYSTEM VALUE VALUES ('d726362f-7a29-42a4-8bbc-2ff6fa30e6b0', 1, '2027-01-01 03:09:12.401+00', '{"id": "06c4fe83-4588-4057-8f68-886592e3660b", "kind": "threshold", "name": "Any dropped block", "above": 0, "metric": "dropped_blocks", "paused": false, "filters": {"environment": ["production"]}, "channels": [], "group_by": [], "severity": "page", "min_calls": 1, "for_minutes": 0, "window_minutes": 30}', '{"environment": "production"}', 'page', 'ok', 'firing', NULL, '{"to": "2027-01-01T03:09:12.401Z", "from": "2027-01-01T02:39:12.401Z", "kind": "threshold", "above": 0, "calls": 27, "count": 86, "value": 86, "metric": "dropped_blocks"}', '{"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "support-agent", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}', '26b395d8-8ec0-4bc2-a278-cd3d4553ef30', '1.0', false);
INSERT INTO public.alert_events OVERRIDING SYSTEM VALUE VALUES ('57ed7c5d-58ab-46f4-a6de-d2ec2534e9c7', 2, '2027-01-01 03:09:12.401+00', '{"id": "f4c8c22f-a133-4a31-9b24-685e71a1365c", "kind": "cause", "name": "New or returned cause", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "for_minutes": 1}', '{"path": "system.1", "cause": "system_rerendered", "service": "support-agent", "environment": "production"}', 'ticket', 'ok', 'pending', NULL, '{"to": "2027-01-01T03:09:12.401Z", "from": "2027-01-01T02:54:12.401Z", "kind": "cause", "breaks": 3, "returned": false}', NULL, NULL, NULL, false);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('7e562e21-670e-49bb-b6c3-d436108f10f0', 4, '{"kind": "spike", "name": "Prefix mismatches by account and model", "metric": "prefix_mismatch_rate", "paused": false, "filters": {}, "channels": [], "group_by": ["account", "model"], "severity": "ticket", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 03:09:01.508+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('f4c8c22f-a133-4a31-9b24-685e71a1365c', 5, '{"kind": "cause", "name": "New or returned cause", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "for_minutes": 1}', '2027-01-01 03:09:01.508+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('d8e3d55c-43b4-4589-aa10-5569556fb064', 6, '{"kind": "spike", "name": "Allowed mismatches", "metric": "prefix_allowed_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 03:09:01.508+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('7480b66b-fd5e-4eba-b201-b436596c9547', 1, '{"kind": "spike", "name": "Lost thinking", "metric": "prefix_dropped_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 03:09:01.508+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('70468e97-89ab-458e-a43b-558eab757a73', 2, '{"kind": "spike", "name": "Conversations stuck on 400s", "metric": "prefix_rejected_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": true, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 03:09:01.508+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('0c3cfd3a-94b8-4a18-8b9b-666c451cbc01', 3, '{"kind": "spike", "name": "Other thinking errors", "metric": "thinking_error_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 03:09:01.508+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('06c4fe83-4588-4057-8f68-886592e3660b', 9, '{"kind": "threshold", "name": "Any dropped block", "above": 0, "metric": "dropped_blocks", "paused": false, "filters": {"environment": ["production"]}, "channels": [], "group_by": [], "severity": "page", "min_calls": 1, "for_minutes": 0, "window_minutes": 30}', '2027-01-01 03:09:03.748+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('7c3dc6e2-f39a-4648-a666-65f49d9e5725', 7, '{"kind": "silence", "name": "Lost coverage", "metric": "coverage", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "min_calls": 50, "for_minutes": 0, "window_minutes": 15}', '2027-01-01 03:09:01.508+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('76b8c291-8f37-4343-adc4-d5e73884d206', 8, '{"kind": "threshold", "name": "Standing mismatches", "above": 0.1, "metric": "prefix_mismatch_rate", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "standing": true, "min_calls": 20, "for_minutes": 0, "window_minutes": 60}', '2027-01-01 03:09:01.508+00', '2027-01-01 03:09:12.401+00', NULL);
INSERT INTO public.alert_silences VALUES ('a7edcb65-bafc-476d-8257-b50923d47850', NULL, '{"environment": ["staging"]}', 'Load test', '2027-01-01 04:09:03.84+00');
INSERT INTO public.alert_states VALUES ('06c4fe83-4588-4057-8f68-886592e3660b', 'qS1OLaLzEdMgBHVPQ2QqMuFPd_2Rc42j6tH_qrvS23I', '{"cause": {"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "support-agent", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}, "group": {"environment": "production"}, "since": 1798772952401, "state": "firing", "firedAt": 1798772952401, "reading": {"to": "2027-01-01T03:09:12.401Z", "from": "2027-01-01T02:39:12.401Z", "kind": "threshold", "above": 0, "calls": 27, "count": 86, "value": 86, "metric": "dropped_blocks"}, "release": "1.0", "service": "support-agent", "incident": "26b395d8-8ec0-4bc2-a278-cd3d4553ef30", "notified": null, "breachedAt": 1798772952401}');
INSERT INTO public.alert_states VALUES ('f4c8c22f-a133-4a31-9b24-685e71a1365c', 'adFbAnb8-PPX1m0UQPMOE5PoiVdjdor6zfrlsQRcPoI', '{"cause": null, "group": {"path": "system.1", "cause": "system_rerendered", "service": "support-agent", "environment": "production"}, "since": 1798772952401, "state": "pending", "memory": {"returned": 0}, "reading": {"to": "2027-01-01T03:09:12.401Z", "from": "2027-01-01T02:54:12.401Z", "kind": "cause", "breaks": 3, "returned": false}, "notified": null}');
INSERT INTO public.api_keys VALUES ('fbc1307c-032a-4c9b-ab7b-8423caff0ef6', 'First ingest key', 'ingest', NULL, '474021d9de013943126fdccf58ff94413fbe58e9148875a7fff1f65a35e5484e', 'bw_419d41', '2027-01-01 03:09:01.589985+00', NULL, NULL);
INSERT INTO public.api_keys VALUES ('6d4f57c8-122b-49a7-850b-6717351a6b54', 'agents', 'ingest', NULL, '8ee447f66f19fe91aa7dbe059d028b1e5b80246c6eacc13a889b718bbfb4009b', 'bw_f6061b', '2027-01-01 03:09:02.107936+00', NULL, NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-01 03:09:02.13+00', 'key BINDWATCH_ADMIN_KEY', 'Create a key', 'key agents (bw_f6061b)', 'scope: "ingest"', 'done', 'POST /api/v1/keys');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-01 03:09:02.247+00', 'key BINDWATCH_ADMIN_KEY', 'Invite someone', 'person responder-b0d18c23@example.com', 'role: "responder"', 'done', 'POST /api/v1/invitations');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-01 03:09:02.466+00', 'responder-b0d18c23@example.com', 'Use a one-time link', 'person responder-b0d18c23@example.com', 'link: invitation
role: "responder"', 'done', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-01 03:09:02.47+00', 'responder-b0d18c23@example.com', 'Sign in', 'person responder-b0d18c23@example.com', 'with a password', 'done', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (5, '2027-01-01 03:09:03.772+00', 'key BINDWATCH_ADMIN_KEY', 'Create a rule', 'rule Any dropped block', 'kind: "threshold"
name: "Any dropped block"
above: 0
metric: "dropped_blocks"
paused: false
filters: {"environment":["production"]}
channels: []
group_by: []
severity: "page"
min_calls: 1
for_minutes: 0
window_minutes: 30', 'done', 'POST /api/v1/alert-rules');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (6, '2027-01-01 03:09:03.821+00', 'key BINDWATCH_ADMIN_KEY', 'Create a channel', 'channel Pager', 'name: "Pager"
type: "webhook"
paused: true
severities: ["page","ticket"]', 'done', 'POST /api/v1/channels');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (7, '2027-01-01 03:09:03.854+00', 'key BINDWATCH_ADMIN_KEY', 'Silence alerts', 'silence of {"environment": ["staging"]}', 'comment: "Load test"
ends_at: "2027-01-01T04:09:03.84+00:00"', 'done', 'POST /api/v1/silences');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (8, '2027-01-01 03:09:03.922+00', 'key BINDWATCH_ADMIN_KEY', 'Override a model''s price', 'price of claude-fable-5-1', 'cache_write_5m: 10
cache_write_1h: 16
cache_read: 0.8
output: 40', 'done', 'PUT /api/v1/prices');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (9, '2027-01-01 03:09:03.937+00', 'key BINDWATCH_ADMIN_KEY', 'Set the trace link', 'trace link', 'template: https://traces.example.com/{trace_id}', 'done', 'PUT /api/v1/trace-link');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (10, '2027-01-01 03:09:03.975+00', 'key BINDWATCH_ADMIN_KEY', 'Set a cause''s status', 'cause rolling_truncation of research-agent in staging', 'status: intended', 'done', 'PUT /api/v1/causes/status');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (11, '2027-01-01 03:09:12.923+00', 'key BINDWATCH_ADMIN_KEY', 'Acknowledge an incident', 'incident of support-agent in production (26b395d8-8ec0-4bc2-a278-cd3d4553ef30)', 'acknowledged_by: none → "key BINDWATCH_ADMIN_KEY"', 'done', 'POST /api/v1/incidents/{id}/acknowledge');
INSERT INTO public.call_settings VALUES (-8181264930304426077, '{"thinking_type":"adaptive","prefix_mismatch_behavior":"drop_block","reporting_beta":"sent","organization_id":"org-simulated","trigger":"user"}');
INSERT INTO public.call_settings VALUES (-457925771197498417, '{"thinking_type":"adaptive","prefix_mismatch_behavior":"error","reporting_beta":"sent","organization_id":"org-simulated","trigger":"user"}');
INSERT INTO public.call_settings VALUES (67406654847510424, '{"thinking_type":"adaptive","prefix_mismatch_behavior":"drop_block","reporting_beta":"sent","organization_id":"org-simulated","trigger":"tool"}');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:19+00', -3980992537335563965, -8181264930304426077, 3, 429, 2433, 584, 409, 0, 0, 12, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_1jC64FAhC7UgtI4mMHJpKk71', 'acme', 'long', 'req_NBpgdyfF4bZfmPbzYOPOFRrs', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-10]', NULL, 584, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:27+00', -3980992537335563965, -8181264930304426077, 3, 788, 50, 11, 766, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_24LMTZ8TOxTckh55n8LccHU6', 'globex', NULL, 'req_GTE9Gjqq4iu2CYXxqVZQBnFT', NULL, 'tool_use', '[["thinking",0],["thinking",0],["tool_use","search"]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:06+00', -3980992537335563965, -8181264930304426077, 3, 335, 1655, 465, 315, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_6s34Va0biI2HQZ295Hd7y3Vp', 'acme', 'long', 'req_BMCNNhRbmeES6tZHSDx2BVn5', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 465, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:23+00', -8753366135055842375, -8181264930304426077, 3, 248, 50, 11, 228, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_7HJA0uqtGGtD8N63y2bpSG3R', 'acme', 'trimmed', 'req_LvrojfSzxZO4Yjyt15zsFjmW', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:28+00', -3980992537335563965, 67406654847510424, 3, 182, 61, 821, 162, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_A8MNAk5qkeqVMxaz41QinkFE', 'globex', NULL, 'req_cKChj5iMuIXqwnWlaUQyRpoO', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 821, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:24+00', -8753366135055842375, -8181264930304426077, 3, 320, 61, 261, 300, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Cr9vR3tl8qMQjZOCBZyvbvRB', 'acme', 'trimmed', 'req_umQLadIJ633ISwA3uTp8qA0i', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 261, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:20+00', -3980992537335563965, -457925771197498417, 3, 552, 50, 11, 532, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_EVb1DAqRzH2388z5pvqRAoAL', 'globex', 'refused', 'req_pTX8ROxmB7hXUdhncw0ClFby', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:16+00', -3980992537335563965, -8181264930304426077, 3, 610, 1292, 159, 590, 0, 0, 12, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_IPW5ZurDWzrm6rgaEVmSuNru', 'acme', 'long', 'req_G5n0cr2AGVbLEhxpuBaEQDQ0', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-10]', NULL, 159, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:17+00', -3980992537335563965, -8181264930304426077, 3, 346, 1451, 623, 326, 0, 0, 12, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_M2S1tuYDWqtRSwCVgxHGby9c', 'acme', 'long', 'req_8FMwOBjPuVzNNEAqCQW9BhM5', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-10]', NULL, 623, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:14+00', -3980992537335563965, -8181264930304426077, 3, 417, 457, 405, 397, 0, 0, 12, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_NmYi38fZF96xdwk70gNsEXR6', 'acme', 'long', 'req_5dNLw2gkI15BzUaanjYlcfR9', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-10]', NULL, 405, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:21+00', -3980992537335563965, -457925771197498417, 3, 573, 61, 565, 553, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_OUWdigJUBOSwQbaZB1By8K5L', 'globex', 'refused', 'req_QKY4yipyWkHPXOnmRGlDVK7p', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 565, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:26+00', -8753366135055842375, -8181264930304426077, 3, 466, 50, 77, 446, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_OrhTNv0w9EcBdhujRnPJWWNS', 'acme', 'trimmed', 'req_5VBFoVDMNpQlxtSVA66SaLY9', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 77, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:05+00', -3980992537335563965, -8181264930304426077, 3, 452, 1308, 347, 432, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_PICOyEInyxjAgQDI5Rn3fhyJ', 'acme', 'long', 'req_IEv4AchVLxv7acxaTiVsSZ1e', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 347, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:01+00', -3980992537335563965, -8181264930304426077, 3, 486, 0, 61, 466, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_QKDpoh5jMcV2OOcGFXI3igci', 'acme', 'long', 'req_nf08gZP3h5pGFqpNnuyoWkUW', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 61, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:03+00', -3980992537335563965, -8181264930304426077, 3, 242, 560, 493, 222, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Sqs1oWLkOqkaXlProvu2NJT9', 'acme', 'long', 'req_4jCENoWEgIe8bPXGwwdeyLIH', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 493, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:30+00', -3980992537335563965, -8181264930304426077, 3, 523, 61, 269, 503, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_UN9v0zdpdv0y7XWkqkTUBDoK', 'acme', 'gap', 'req_TGLonup1lZdJOLJxK1pCah9z', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 269, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:10+00', -3980992537335563965, -8181264930304426077, 3, 196, 2983, 550, 176, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_XY8uwzMBBhCUMi5GaHe2OesV', 'acme', 'long', 'req_vgTvXPdKmBm8t6CRlNQmDJXb', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 550, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:32+00', -3980992537335563965, -8181264930304426077, 3, 77, 127, 277, 57, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_YGerzxiOrJFl3hoIlj8jOL2X', 'acme', 'gap', 'req_Ba35wGFgExAHhaDY0Y6A6r0N', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 277, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:18+00', -3980992537335563965, -8181264930304426077, 3, 571, 2074, 359, 551, 0, 0, 12, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_ZAxJFomicuYmi3TYLcRz0CBY', 'acme', 'long', 'req_2woEAtYFnbb9p6ocivsNgkPy', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-10]', NULL, 359, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:13+00', -3980992537335563965, -8181264930304426077, 3, 392, 26, 431, 372, 0, 0, 12, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_fPc3dVs6DIgrEqR4YmoZj21F', 'acme', 'long', 'req_okLGVqcWmbgTLMVScm3xy8eO', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-10]', NULL, 431, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:09+00', -3980992537335563965, -8181264930304426077, 3, 537, 2819, 164, 517, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_hC2MlED5Hn1hjoy8AmrDay6C', 'acme', 'long', 'req_EIJuAOQaRk2rQMrsopTeYiId', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 164, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:08+00', -3980992537335563965, -8181264930304426077, 3, 151, 2468, 351, 131, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_nIV3d4NPTa3kRwxdwOXrXy2T', 'acme', 'long', 'req_qNvk7W469mM6HfwbRT6mmc3L', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 351, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:07+00', -3980992537335563965, -8181264930304426077, 3, 338, 2120, 348, 318, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_niJ4lT94JByHTzCVkYBcdKS1', 'acme', 'long', 'req_YRr0fl4gMYUZ8jQhvHMC13sO', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 348, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:29+00', -3980992537335563965, -8181264930304426077, 3, 256, 50, 11, 236, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_qlCJvS2bWxy1e42dt5ei0TZj', 'acme', 'gap', 'req_JdExC4MXaN7VGwIsgsxxYOSp', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:11+00', -3980992537335563965, -8181264930304426077, 3, 512, 3533, 209, 492, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_t9e5Ou04UOAkrDGFmNrvohQN', 'acme', 'long', 'req_Dm0vuE68KrjlQAweMCfbO8F0', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 209, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:02+00', -3980992537335563965, -8181264930304426077, 3, 480, 61, 499, 460, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_uYUSd6LJ5QAe39O2YfAK9pMc', 'acme', 'long', 'req_I4Q4FdeRK89zbzr6Er0Ng3CA', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 499, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:25+00', -8753366135055842375, -8181264930304426077, 3, 347, 322, 333, 327, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_v1DKPHolAjP3umECb2zW3BG2', 'acme', 'trimmed', 'req_3FjxSpTgb4qQnmH4QOOz44qu', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 333, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:04+00', -3980992537335563965, -8181264930304426077, 3, 334, 1053, 255, 314, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_vB7LeQFvvqcNfkbWl2zbOgeZ', 'acme', 'long', 'req_16yA6X1ub7VvMd6upb9SPDvo', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 255, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:15+00', -3980992537335563965, -8181264930304426077, 3, 146, 862, 430, 126, 0, 0, 12, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_vLTs0VcGXcvbojHaiNm0sEAk', 'acme', 'long', 'req_BrZNt1iga2IChqcqSewvuLsF', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-10]', NULL, 430, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:12+00', -3980992537335563965, -8181264930304426077, 3, 263, 3742, 525, 243, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_wHC7hXhviLJW12nlYrA9qoRz', 'acme', 'long', 'req_a5NNCUrDSmENvSDv2pfWGm2d', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 525, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:22+00', -3980992537335563965, -457925771197498417, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'req_U3TqWQwXqVQNJVRYbFPztTsg', 'globex', 'refused', 'req_U3TqWQwXqVQNJVRYbFPztTsg', 'prefix_binding', NULL, '[]', NULL, '{"error_hint":"system_changed"}', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-01 03:09:02.527+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 03:02:33+00', -3980992537335563965, -8181264930304426077, 3, 447, 3017, 442, 427, 0, 0, 12, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_EkUVSf9xvaWBSw5DOfqfQyfV', 'acme', 'long', 'req_cm4DWzVMEcivQDiJv5uaILqs', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-10]', NULL, 442, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, NULL);
INSERT INTO public.cause_marks VALUES ('staging', 'research-agent', 'rolling_truncation', '', 'intended', '2027-01-01 03:09:03.964+00', NULL, NULL);
INSERT INTO public.credentials VALUES ('d5e1590a-d228-4ac1-a1e4-cb257b066df1', 'd5e1590a-d228-4ac1-a1e4-cb257b066df1', 'credential', 'd5e1590a-d228-4ac1-a1e4-cb257b066df1', '286ae976499b8d38af9039bda0368efa:d78f9b352638b73c3e64d8f9357718d4c474f2a552711a707dc846a5afc2ef8e88d72aeffc39a156f24ec2a94eaab6483f0ac574b2e5fb2ce332f4663bb9edca', NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-01 03:09:02.457377+00', '2027-01-01 03:09:02.457377+00');
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -8753366135055842375, 2, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 12, 1381, 483, 682, 682, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -3980992537335563965, NULL, NULL, NULL, 5, NULL, 5, 5, NULL, 1, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'globex', 12, 2095, 222, 1408, 1408, 0, 5, NULL, NULL, 4, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -3980992537335563965, 98, NULL, NULL, 23, NULL, 23, 23, NULL, NULL, 9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 69, 8540, 34152, 8257, 8257, 0, 23, NULL, NULL, 23, NULL);
INSERT INTO public.daily_accounts_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 2, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 'staging', 'claude-fable-5-1', 12, 1381, 483, 682, 682, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.daily_accounts_2027_01_01 VALUES ('2027-01-01 00:00:00+00', NULL, NULL, NULL, 5, NULL, 5, 5, NULL, 1, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'globex', 'production', 'claude-fable-5-1', 12, 2095, 222, 1408, 1408, 0, 5, NULL, NULL, 4, NULL);
INSERT INTO public.daily_accounts_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 98, NULL, NULL, 23, NULL, 23, 23, NULL, NULL, 9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 'production', 'claude-fable-5-1', 69, 8540, 34152, 8257, 8257, 0, 23, NULL, NULL, 23, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -8753366135055842375, 2, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, 1381, 483, 682, 682, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -3980992537335563965, 98, NULL, NULL, 28, NULL, 28, 28, NULL, 1, 9, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 81, 10635, 34374, 9665, 9665, 0, 28, NULL, NULL, 27, NULL);
INSERT INTO public.diagnosis_changes VALUES (true, 1, 1);
INSERT INTO public.diagnosis_queue OVERRIDING SYSTEM VALUE VALUES (32, '2027-01-01 03:09:13.009+00', '2027-01-01 03:02:33+00', 'msg_EkUVSf9xvaWBSw5DOfqfQyfV', '{"version":1,"system":["tDEIyLpYI1dv:24","tyFcYF9eDt-j:17"],"tools":["lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund"],"messages":["u td3wbfSXZblR:10","a k15pWd6j-HGT t6TE7g2k0x6W:52","u ty8CJE7ZkXwb:10","a kwKjClmOhbuf t6TE7g2k0x6W:52","u tH5WTP9XCl0U:10","a kCgnO1IULGDn t6TE7g2k0x6W:52","u tyAqLmPXkJtY:10","a kO9yUx5o7sTB t6TE7g2k0x6W:52","u ts4UiT7ziSGw:10","a kSQBN19ud4aX t6TE7g2k0x6W:52","u t5TzW8RIFoU-:10","a kSSM8uGC1RnD t6TE7g2k0x6W:52","u tybwSk0f0qof:10","a k3NbhZUFfwAz t6TE7g2k0x6W:52","u tuVjQYZoOndN:10","a kimmJ_x7X6N_ t6TE7g2k0x6W:52","u td8zx9fsABTn:10","a kSZHL-4MFOR- t6TE7g2k0x6W:52","u tdMxKT8aZKcS:11","a kXy990pA1Sdw t6TE7g2k0x6W:52","u tobejuWytaGr:11","a kFFsPvBziVSF t6TE7g2k0x6W:52","u tGZWtWBJr0D8:11","a kwttr9PlN5a_ t6TE7g2k0x6W:52","u t9u72ZsqndGK:11","a kbclv5WLYfnz t6TE7g2k0x6W:52","u tMUUi29YC-vc:11","a k5FcM66NyTHi t6TE7g2k0x6W:52","u tusRJLR5Db89:11","a kpvKw92i7ge7 t6TE7g2k0x6W:52","u tyOH5u_P9vQC:11","a kTk6bMWEf43E t6TE7g2k0x6W:52","u tUFO8tcO32X5:11","a k3wGd_JTEJVN t6TE7g2k0x6W:52","u taW5_GlOeD-u:11","a khlrVUrBKA_V t6TE7g2k0x6W:52","u tpccqkpRbHRS:11","a kDhQJaiTxC1f t6TE7g2k0x6W:52","u tsq0J0M2rtfQ:11"],"response":"a kLQYSv-ThWVo t6TE7g2k0x6W:52","notes":[]}', 2, 1233);
INSERT INTO public.findings VALUES ('2027-01-01 03:02:13+00', 'msg_fPc3dVs6DIgrEqR4YmoZj21F', -3980992537335563965, 'acme', 'long', 1, 12, 0, 'system_rerendered', 'system.1', 'system.1', 'dropped', 1, '2027-01-01 03:02:01+00', '2027-01-01 03:02:12+00', 'msg_wHC7hXhviLJW12nlYrA9qoRz', '1.0', '2027-01-01 03:09:03.151+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 03:02:22+00', 'req_U3TqWQwXqVQNJVRYbFPztTsg', -3980992537335563965, 'globex', 'refused', 1, 2, 0, 'system_rerendered', 'system.1', 'system.1', 'rejected', 20, '2027-01-01 03:02:20+00', '2027-01-01 03:02:21+00', 'msg_OUWdigJUBOSwQbaZB1By8K5L', '1.0', '2027-01-01 03:09:03.151+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 03:02:26+00', 'msg_OrhTNv0w9EcBdhujRnPJWWNS', -8753366135055842375, 'acme', 'trimmed', 1, 2, 0, 'rolling_truncation', 'messages.0.content.0', NULL, 'dropped', 23, '2027-01-01 03:02:23+00', '2027-01-01 03:02:25+00', 'msg_v1DKPHolAjP3umECb2zW3BG2', '1.0', '2027-01-01 03:09:03.151+00', 'research-agent');
INSERT INTO public.findings VALUES ('2027-01-01 03:02:32+00', 'msg_YGerzxiOrJFl3hoIlj8jOL2X', -3980992537335563965, 'acme', 'gap', 1, 2, 0, 'system_rerendered', 'system.1', 'system.1', 'dropped', 29, '2027-01-01 03:02:29+00', '2027-01-01 03:02:30+00', 'msg_UN9v0zdpdv0y7XWkqkTUBDoK', '1.0', '2027-01-01 03:09:03.151+00', 'support-agent');
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 03:00:00+00', -8753366135055842375, 2, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, 1381, 483, 682, 682, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 03:00:00+00', -3980992537335563965, 98, NULL, NULL, 28, NULL, 28, 28, NULL, 1, 9, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 81, 10635, 34374, 9665, 9665, 0, 28, NULL, NULL, 27, NULL);
INSERT INTO public.incident_actions VALUES ('26b395d8-8ec0-4bc2-a278-cd3d4553ef30', '2027-01-01 03:09:12.896+00', 'key BINDWATCH_ADMIN_KEY', 'acknowledged');
INSERT INTO public.incidents OVERRIDING SYSTEM VALUE VALUES ('26b395d8-8ec0-4bc2-a278-cd3d4553ef30', 1, 'production', 'support-agent', 'page', '1.0', '{"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "support-agent", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}', '2027-01-01 02:39:12.401+00', '2027-01-01 03:09:12.401+00', NULL, NULL, '2027-01-01 03:09:12.896+00', 'key BINDWATCH_ADMIN_KEY', '{"one_time": false, "since_release": null, "release_ran_well": false, "last_good_release": null}', '{"accounts": 1, "conversations": 2, "silenced_calls": 0, "unlinked_calls": 0, "first_affected_at": "2027-01-01T03:02:13.000Z"}', '2027-01-01 03:09:12.823+00');
INSERT INTO public.known_browsers VALUES ('1ae19b2f1c9114290f84de3a61160e2490cfa757ab2e641574b83e6a7eb3ffd3', 'd5e1590a-d228-4ac1-a1e4-cb257b066df1', '2028-01-01 03:09:02.5+00');
INSERT INTO public.lineage_tips VALUES (1, 19, '2027-01-01 03:02:04+00', '2027-01-01 03:09:03.151+00', '[1,[[4,1798772524000,"msg_vB7LeQFvvqcNfkbWl2zbOgeZ",[2106194398496631,1944595289939484],[0,"Z6bKkLn2","-AZ",1,2,2,2,1,["tDEIyLpYI1dv:24","tDbUQynxE2LK:16","lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund","u td3wbfSXZblR:10","a k15pWd6j-HGT t6TE7g2k0x6W:52","u ty8CJE7ZkXwb:10","a kwKjClmOhbuf t6TE7g2k0x6W:52","u tH5WTP9XCl0U:10","a kCgnO1IULGDn t6TE7g2k0x6W:52","u tyAqLmPXkJtY:10","a kO9yUx5o7sTB t6TE7g2k0x6W:52"],{"n":0,"i":[1311,334,314,"wse",1]}]],[5,1798772525000,"msg_PICOyEInyxjAgQDI5Rn3fhyJ",[2568500954231741,1944595289939484],[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,12],"u ts4UiT7ziSGw:10","a kSQBN19ud4aX t6TE7g2k0x6W:52"],{"n":0,"i":[1658,452,432,"wse",1]}]],[6,1798772526000,"msg_6s34Va0biI2HQZ295Hd7y3Vp",[2573302124779177,1944595289939484],[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,14],"u t5TzW8RIFoU-:10","a kSSM8uGC1RnD t6TE7g2k0x6W:52"],{"n":0,"i":[2123,335,315,"wse",1]}]],[7,1798772527000,"msg_niJ4lT94JByHTzCVkYBcdKS1",[7770094803889145,1944595289939484],[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,16],"u tybwSk0f0qof:10","a k3NbhZUFfwAz t6TE7g2k0x6W:52"],{"n":0,"i":[2471,338,318,"wse",1]}]],[8,1798772528000,"msg_nIV3d4NPTa3kRwxdwOXrXy2T",[4869948524714749,1944595289939484],[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,18],"u tuVjQYZoOndN:10","a kimmJ_x7X6N_ t6TE7g2k0x6W:52"],{"n":0,"i":[2822,151,131,"wse",1]}]],[9,1798772529000,"msg_hC2MlED5Hn1hjoy8AmrDay6C",[2588497322991783,1944595289939484],[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,20],"u td8zx9fsABTn:10","a kSZHL-4MFOR- t6TE7g2k0x6W:52"],{"n":0,"i":[2986,537,517,"wse",1]}]],[10,1798772530000,"msg_XY8uwzMBBhCUMi5GaHe2OesV",[3349042529699497,1944595289939484],[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,22],"u tdMxKT8aZKcS:11","a kXy990pA1Sdw t6TE7g2k0x6W:52"],{"n":0,"i":[3536,196,176,"wse",1]}]],[11,1798772531000,"msg_t9e5Ou04UOAkrDGFmNrvohQN",[716202834107467,1944595289939484],[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,24],"u tobejuWytaGr:11","a kFFsPvBziVSF t6TE7g2k0x6W:52"],{"n":0,"i":[3745,512,492,"wse",1]}]],[12,1798772532000,"msg_wHC7hXhviLJW12nlYrA9qoRz",[6855925274978749,1944595289939484],[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,26],"u tGZWtWBJr0D8:11","a kwttr9PlN5a_ t6TE7g2k0x6W:52"],{"n":0,"i":[4270,263,243,"wse",1]}]],[13,1798772533000,"msg_fPc3dVs6DIgrEqR4YmoZj21F",[3862781861059343,1944595289939484],[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,1],"tyFcYF9eDt-j:17",[2,26],"u t9u72ZsqndGK:11","a kbclv5WLYfnz t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]],[14,1798772534000,"msg_NmYi38fZF96xdwk70gNsEXR6",[8034000961826377,1944595289939484],[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,30],"u tMUUi29YC-vc:11","a k5FcM66NyTHi t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]],[15,1798772535000,"msg_vLTs0VcGXcvbojHaiNm0sEAk",[5873961001621361,1944595289939484],[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,32],"u tusRJLR5Db89:11","a kpvKw92i7ge7 t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]],[16,1798772536000,"msg_IPW5ZurDWzrm6rgaEVmSuNru",[2755184579847165,1944595289939484],[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,34],"u tyOH5u_P9vQC:11","a kTk6bMWEf43E t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]],[17,1798772537000,"msg_M2S1tuYDWqtRSwCVgxHGby9c",[7846337233197189,1944595289939484],[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,36],"u tUFO8tcO32X5:11","a k3wGd_JTEJVN t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]],[18,1798772538000,"msg_ZAxJFomicuYmi3TYLcRz0CBY",[4727189892630849,1944595289939484],[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,38],"u taW5_GlOeD-u:11","a khlrVUrBKA_V t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]],[19,1798772539000,"msg_1jC64FAhC7UgtI4mMHJpKk71",[495335042752033,1944595289939484],[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,40],"u tpccqkpRbHRS:11","a kDhQJaiTxC1f t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]]],["hlrVUrBKA_V","3wGd_JTEJVN","Tk6bMWEf43E","pvKw92i7ge7","5FcM66NyTHi","bclv5WLYfnz","wttr9PlN5a_","FFsPvBziVSF","Xy990pA1Sdw","SZHL-4MFOR-","immJ_x7X6N_","3NbhZUFfwAz","SSM8uGC1RnD","SQBN19ud4aX","O9yUx5o7sTB","CgnO1IULGDn","wKjClmOhbuf","15pWd6j-HGT","tN0TK--jw5Ul","DhQJaiTxC1f"],[176,176,176,176,176,176,190,190,190,190,190,190,190,190,190,191,191,191,1,0]]');
INSERT INTO public.lineages VALUES (1, '2027-01-01 03:02:01+00', '2027-01-01 03:02:19+00', -3980992537335563965, 19, 42, 18, 0, 'acme', 'msg_QKDpoh5jMcV2OOcGFXI3igci', 'long', NULL, NULL, NULL, NULL, NULL, 2522);
INSERT INTO public.lineages VALUES (20, '2027-01-01 03:02:20+00', '2027-01-01 03:02:22+00', -3980992537335563965, 3, 9, 2, 0, 'globex', 'msg_EVb1DAqRzH2388z5pvqRAoAL', 'refused', NULL, NULL, NULL, NULL, NULL, 443);
INSERT INTO public.lineages VALUES (23, '2027-01-01 03:02:23+00', '2027-01-01 03:02:26+00', -8753366135055842375, 4, 10, 3, 0, 'acme', 'msg_7HJA0uqtGGtD8N63y2bpSG3R', 'trimmed', NULL, NULL, NULL, NULL, NULL, 601);
INSERT INTO public.lineages VALUES (27, '2027-01-01 03:02:27+00', '2027-01-01 03:02:28+00', -3980992537335563965, 2, 8, 2, 0, 'globex', 'msg_24LMTZ8TOxTckh55n8LccHU6', NULL, NULL, NULL, NULL, NULL, NULL, 370);
INSERT INTO public.lineages VALUES (29, '2027-01-01 03:02:29+00', '2027-01-01 03:02:32+00', -3980992537335563965, 3, 12, 3, 1, 'acme', 'msg_qlCJvS2bWxy1e42dt5ei0TZj', 'gap', NULL, NULL, NULL, NULL, NULL, 547);
INSERT INTO public.link_templates VALUES ('trace', 'https://traces.example.com/{trace_id}');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:01+00', 1, 1, '{7585852019777475,3006611730055164}', 'msg_QKDpoh5jMcV2OOcGFXI3igci', '[0,"Z6bKkLn2","-AZ",1,2,2,2,1,["tDEIyLpYI1dv:24","tDbUQynxE2LK:16","lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund","u td3wbfSXZblR:10","a k15pWd6j-HGT t6TE7g2k0x6W:52"],{"n":0,"i":[64,486,466,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:02+00', 2, 1, '{6778593653584941,7546743983749738}', 'msg_uYUSd6LJ5QAe39O2YfAK9pMc', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,6],"u ty8CJE7ZkXwb:10","a kwKjClmOhbuf t6TE7g2k0x6W:52"],{"n":0,"i":[563,480,460,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:03+00', 3, 1, '{353191712563555,1944595289939484}', 'msg_Sqs1oWLkOqkaXlProvu2NJT9', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,8],"u tH5WTP9XCl0U:10","a kCgnO1IULGDn t6TE7g2k0x6W:52"],{"n":0,"i":[1056,242,222,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:04+00', 4, 1, '{2106194398496631,1944595289939484}', 'msg_vB7LeQFvvqcNfkbWl2zbOgeZ', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,10],"u tyAqLmPXkJtY:10","a kO9yUx5o7sTB t6TE7g2k0x6W:52"],{"n":0,"i":[1311,334,314,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:05+00', 5, 1, '{2568500954231741,1944595289939484}', 'msg_PICOyEInyxjAgQDI5Rn3fhyJ', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,12],"u ts4UiT7ziSGw:10","a kSQBN19ud4aX t6TE7g2k0x6W:52"],{"n":0,"i":[1658,452,432,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:06+00', 6, 1, '{2573302124779177,1944595289939484}', 'msg_6s34Va0biI2HQZ295Hd7y3Vp', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,14],"u t5TzW8RIFoU-:10","a kSSM8uGC1RnD t6TE7g2k0x6W:52"],{"n":0,"i":[2123,335,315,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:07+00', 7, 1, '{7770094803889145,1944595289939484}', 'msg_niJ4lT94JByHTzCVkYBcdKS1', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,16],"u tybwSk0f0qof:10","a k3NbhZUFfwAz t6TE7g2k0x6W:52"],{"n":0,"i":[2471,338,318,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:08+00', 8, 1, '{4869948524714749,1944595289939484}', 'msg_nIV3d4NPTa3kRwxdwOXrXy2T', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,18],"u tuVjQYZoOndN:10","a kimmJ_x7X6N_ t6TE7g2k0x6W:52"],{"n":0,"i":[2822,151,131,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:09+00', 9, 1, '{2588497322991783,1944595289939484}', 'msg_hC2MlED5Hn1hjoy8AmrDay6C', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,20],"u td8zx9fsABTn:10","a kSZHL-4MFOR- t6TE7g2k0x6W:52"],{"n":0,"i":[2986,537,517,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:10+00', 10, 1, '{3349042529699497,1944595289939484}', 'msg_XY8uwzMBBhCUMi5GaHe2OesV', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,22],"u tdMxKT8aZKcS:11","a kXy990pA1Sdw t6TE7g2k0x6W:52"],{"n":0,"i":[3536,196,176,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:11+00', 11, 1, '{716202834107467,1944595289939484}', 'msg_t9e5Ou04UOAkrDGFmNrvohQN', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,24],"u tobejuWytaGr:11","a kFFsPvBziVSF t6TE7g2k0x6W:52"],{"n":0,"i":[3745,512,492,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:12+00', 12, 1, '{6855925274978749,1944595289939484}', 'msg_wHC7hXhviLJW12nlYrA9qoRz', '[1,"Z6bKkLn2","-AZ",1,2,2,2,1,[[0,26],"u tGZWtWBJr0D8:11","a kwttr9PlN5a_ t6TE7g2k0x6W:52"],{"n":0,"i":[4270,263,243,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:13+00', 13, 1, '{3862781861059343,1944595289939484}', 'msg_fPc3dVs6DIgrEqR4YmoZj21F', '[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,1],"tyFcYF9eDt-j:17",[2,26],"u t9u72ZsqndGK:11","a kbclv5WLYfnz t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:14+00', 14, 1, '{8034000961826377,1944595289939484}', 'msg_NmYi38fZF96xdwk70gNsEXR6', '[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,30],"u tMUUi29YC-vc:11","a k5FcM66NyTHi t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:15+00', 15, 1, '{5873961001621361,1944595289939484}', 'msg_vLTs0VcGXcvbojHaiNm0sEAk', '[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,32],"u tusRJLR5Db89:11","a kpvKw92i7ge7 t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:16+00', 16, 1, '{2755184579847165,1944595289939484}', 'msg_IPW5ZurDWzrm6rgaEVmSuNru', '[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,34],"u tyOH5u_P9vQC:11","a kTk6bMWEf43E t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:17+00', 17, 1, '{7846337233197189,1944595289939484}', 'msg_M2S1tuYDWqtRSwCVgxHGby9c', '[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,36],"u tUFO8tcO32X5:11","a k3wGd_JTEJVN t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:18+00', 18, 1, '{4727189892630849,1944595289939484}', 'msg_ZAxJFomicuYmi3TYLcRz0CBY', '[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,38],"u taW5_GlOeD-u:11","a khlrVUrBKA_V t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:19+00', 19, 1, '{495335042752033,1944595289939484}', 'msg_1jC64FAhC7UgtI4mMHJpKk71', '[1,"Z6bKkLn2","-AZ",4,2,2,2,1,[[0,40],"u tpccqkpRbHRS:11","a kDhQJaiTxC1f t6TE7g2k0x6W:52"],{"m":[[0,12]],"d":[[0,12]],"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:20+00', 20, 20, '{4482036526552497,1308024976450982}', 'msg_EVb1DAqRzH2388z5pvqRAoAL', '[0,"l5kifdkK","-AZ",1,2,2,2,1,["tDEIyLpYI1dv:24","tDbUQynxE2LK:16","lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund","u tIdMUqL1AY7R:11","a kf2MbmEithO_ t6TE7g2k0x6W:52"],{"n":0,"i":[64,552,532,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:21+00', 21, 20, '{2625316522927655,8359869587590374}', 'msg_OUWdigJUBOSwQbaZB1By8K5L', '[1,"l5kifdkK","-AZ",1,2,2,2,1,[[0,6],"u t1GLd9KaEhxZ:11","a kSp2xFi0xPFu t6TE7g2k0x6W:52"],{"n":0,"i":[629,573,553,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:22+00', 22, 20, '{8359869587590374}', 'req_U3TqWQwXqVQNJVRYbFPztTsg', '[1,"l5kifdkK","-AZ",5,1,2,2,0,[[0,1],"tyFcYF9eDt-j:17",[2,6],"u tvNRO7cjzGuE:11"],{"u":1,"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:23+00', 23, 23, '{5098929525925899,5382181258445862}', 'msg_7HJA0uqtGGtD8N63y2bpSG3R', '[0,"mtbAL5Gz","-AZ",1,2,2,2,1,["tDEIyLpYI1dv:24","tDbUQynxE2LK:16","lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund","u t7Tt4yJI-leD:11","a kkOuYWQVAVKu t6TE7g2k0x6W:52"],{"n":0,"i":[64,248,228,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:24+00', 24, 23, '{7419929485096089,7714676393382402}', 'msg_Cr9vR3tl8qMQjZOCBZyvbvRB', '[1,"mtbAL5Gz","-AZ",1,2,2,2,1,[[0,6],"u tY5Lcq6afgiH:11","a k0uMXqb2ky8V t6TE7g2k0x6W:52"],{"n":0,"i":[325,320,300,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:25+00', 25, 23, '{5683779045751009,4340799632012054}', 'msg_v1DKPHolAjP3umECb2zW3BG2', '[1,"mtbAL5Gz","-AZ",1,2,2,2,1,[[0,8],"u tjx_c5pNIraU:11","a koYrveAfHB0m t6TE7g2k0x6W:52"],{"n":0,"i":[658,347,327,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:26+00', 26, 23, '{3849569405773649,4340799632012054}', 'msg_OrhTNv0w9EcBdhujRnPJWWNS', '[1,"mtbAL5Gz","-AZ",4,2,2,2,1,[[0,4],[6,4],"u tZ_-QkMqIbBL:11","a kbWlNx8E6iQw t6TE7g2k0x6W:52"],{"m":[[0,2]],"d":[[0,2]],"n":0}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:27+00', 27, 27, '{1960917282639573,4719900313541319,3003207625371112}', 'msg_24LMTZ8TOxTckh55n8LccHU6', '[0,"eYuyCwcK","-AZ",1,3,2,2,1,["tDEIyLpYI1dv:24","tDbUQynxE2LK:16","lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund","u t80JF08idLQ3:11","a kN7uNEIZ2ovh khiXLbILWNu- cQ27TnnbHAWW#VVs2HZNvQ7j"],{"n":0,"i":[64,788,766,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:28+00', 28, 27, '{2541251860524269,3282385564253830}', 'msg_A8MNAk5qkeqVMxaz41QinkFE', '[1,"eYuyCwcK","-AZ",1,2,2,2,1,[[0,6],"u oJ5gBlmr1cBs:108","a kSDoKc3NnZ5b t6TE7g2k0x6W:52"],{"n":0,"i":[885,182,162,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:29+00', 29, 29, '{8827734191845381,2870744036236408}', 'msg_qlCJvS2bWxy1e42dt5ei0TZj', '[0,"74AVKmZ3","-AZ",1,2,2,2,1,["tDEIyLpYI1dv:24","tDbUQynxE2LK:16","lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund","u t4z1bz--ncnW:11","a k-uY4RWmALQY t6TE7g2k0x6W:52"],{"n":0,"i":[64,256,236,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:30+00', 30, 29, '{1587262867986249,8756986716993400}', 'msg_UN9v0zdpdv0y7XWkqkTUBDoK', '[1,"74AVKmZ3","-AZ",1,2,2,2,1,[[0,6],"u t5KETd8mz5j1:11","a kLRzbe0q6T4x t6TE7g2k0x6W:52"],{"n":0,"i":[333,523,503,"wse",1]}]');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 03:02:32+00', 31, 29, '{7013224642007795,8694938178458048,4812177099324283}', 'msg_YGerzxiOrJFl3hoIlj8jOL2X', '[1,"74AVKmZ3","-AZ",4,2,2,2,1,[[0,1],"tyFcYF9eDt-j:17",[2,6],"u tj0Zmg8Wex_1:11","a kiMUyVM_b0on t6TE7g2k0x6W:52","u tkdJSWnKMOe8:11","a kx1Ps3CKXn34 t6TE7g2k0x6W:52"],{"m":[[0,2]],"d":[[0,2]],"n":0}]');
INSERT INTO public.people VALUES ('d5e1590a-d228-4ac1-a1e4-cb257b066df1', 'Test responder', 'responder-b0d18c23@example.com', 'responder', false, NULL, '2027-01-01 03:09:02.457377+00', '2027-01-01 03:09:02.457377+00');
INSERT INTO public.price_overrides VALUES ('claude-fable-5-1', 10, 16, 0.8, 40);
INSERT INTO public.schema_migrations VALUES (0, '9aa4eafb5d03228b79b7026902e61566fb1fd83bf37a55fcae65382ace7d2c3a', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.schema_migrations VALUES (1, '62780c4abe1bef5a83fa119828ee314a89e78c1966f3524fc82976109784447b', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.schema_migrations VALUES (2, '667ce6b658fde346e06adccdacadc7c810bf425d1a99ee2be3062bc86e5b2de4', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.schema_migrations VALUES (3, '208d1992109aaebe192c92cfb6020a85ba5620f60f530628e29c038f8a5202d5', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.schema_migrations VALUES (4, '1339acad22d148917b782022c9c9d76d054f094b08480980d3770cd208b816d4', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.schema_migrations VALUES (5, '3f612aced1dc89ca577f180f1aa253df100fb34fbacb009724e0a0aa65e272e3', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.schema_migrations VALUES (6, '8cf0ab05414e02d403dd703eacc1af809e6510f36d3f77bc02e5022820baa32e', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.schema_migrations VALUES (7, 'ae0ab4589b1839bd39d7728f33e02f5d66dd242b2804e82931fdf2e188da8740', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.schema_migrations VALUES (8, '64e658db08999a01b95791341d04d39f2501bc52d1d9c17a543994b87eef9c9b', '2027-01-01 03:09:00.461388+00');
INSERT INTO public.secrets VALUES ('session', 'f0913ebf08488a99eaa234d571a84f93b96b3b14680c4996');
INSERT INTO public.sessions VALUES ('IaY4dAKTA8Z2bBhUZ3Ej2EKdFcLP6ax9', 'd5e1590a-d228-4ac1-a1e4-cb257b066df1', 'kufIfCeBUOVHgmzvZqBNTCIovgivRgRw', '2027-01-31 03:09:02.489+00', '', '', '2027-01-01 03:09:02.49+00', '2027-01-01 03:09:02.49+00', 'password');
INSERT INTO public.sign_in_links VALUES ('2041fcbe-583a-4d11-9e2a-b277e87268a0', '0c8cee656cbe78fe5ae22a57837bd602274ba0b52c8e127a256b997a34090244', 'first_admin', NULL, 'admin', NULL, '2027-01-01 03:09:01.519704+00', '2027-01-02 03:09:01.557+00');
INSERT INTO public.sources VALUES (-8753366135055842375, 'staging', 'research-agent', '1.0', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 03:02:23+00');
INSERT INTO public.sources VALUES (-3980992537335563965, 'production', 'support-agent', '1.0', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 03:02:01+00');
INSERT INTO public.uptime VALUES ('2027-01-01 03:09:01.493+00', '2027-01-01 03:09:12.401+00');
SELECT pg_catalog.setval('public.alert_channels_position_seq', 1, true);
SELECT pg_catalog.setval('public.alert_deliveries_position_seq', 1, false);
SELECT pg_catalog.setval('public.alert_events_position_seq', 2, true);
SELECT pg_catalog.setval('public.alert_rules_position_seq', 9, true);
SELECT pg_catalog.setval('public.audit_log_id_seq', 11, true);
SELECT pg_catalog.setval('public.diagnosis_queue_position_seq', 32, true);
SELECT pg_catalog.setval('public.incidents_position_seq', 1, true);
SELECT pg_catalog.setval('public.outline_serials', 31, true);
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
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.call_settings
    ADD CONSTRAINT call_settings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id, "time");
ALTER TABLE ONLY public.calls_2027_01_01
    ADD CONSTRAINT calls_2027_01_01_pkey PRIMARY KEY (id, "time");
ALTER TABLE ONLY public.cause_marks
    ADD CONSTRAINT cause_marks_environment_service_cause_path_pk PRIMARY KEY (environment, service, cause, path);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.daily_account_sources
    ADD CONSTRAINT daily_account_sources_pkey PRIMARY KEY (source_id, "time", account);
ALTER TABLE ONLY public.daily_account_sources_2027_01_01
    ADD CONSTRAINT daily_account_sources_2027_01_01_pkey PRIMARY KEY (source_id, "time", account);
ALTER TABLE ONLY public.daily_accounts
    ADD CONSTRAINT daily_accounts_pkey PRIMARY KEY ("time", account, environment, model);
ALTER TABLE ONLY public.daily_accounts_2027_01_01
    ADD CONSTRAINT daily_accounts_2027_01_01_pkey PRIMARY KEY ("time", account, environment, model);
ALTER TABLE ONLY public.daily_sources
    ADD CONSTRAINT daily_sources_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.daily_sources_2027_01_01
    ADD CONSTRAINT daily_sources_2027_01_01_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.diagnosis_changes
    ADD CONSTRAINT diagnosis_changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.diagnosis_queue
    ADD CONSTRAINT diagnosis_queue_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.estimated_ids
    ADD CONSTRAINT estimated_ids_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.findings
    ADD CONSTRAINT findings_call_id_time_pk PRIMARY KEY (call_id, "time");
ALTER TABLE ONLY public.hourly_sources
    ADD CONSTRAINT hourly_sources_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.hourly_sources_2027_01_01
    ADD CONSTRAINT hourly_sources_2027_01_01_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.incident_notices
    ADD CONSTRAINT incident_notices_incident_id_channel_id_pk PRIMARY KEY (incident_id, channel_id);
ALTER TABLE ONLY public.incidents
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ingest_refusals
    ADD CONSTRAINT ingest_refusals_hour_reason_service_pk PRIMARY KEY (hour, reason, service);
ALTER TABLE ONLY public.known_browsers
    ADD CONSTRAINT known_browsers_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.lineage_tips
    ADD CONSTRAINT lineage_tips_pkey PRIMARY KEY (lineage_id);
ALTER TABLE ONLY public.lineages
    ADD CONSTRAINT lineages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.link_templates
    ADD CONSTRAINT link_templates_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_email_unique UNIQUE (email);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.price_overrides
    ADD CONSTRAINT price_overrides_pkey PRIMARY KEY (model);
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
ALTER TABLE ONLY public.uptime
    ADD CONSTRAINT uptime_pkey PRIMARY KEY (since);
ALTER TABLE ONLY public.verifications
    ADD CONSTRAINT verifications_pkey PRIMARY KEY (id);
CREATE INDEX alert_deliveries_by_thread ON public.alert_deliveries USING btree (channel_id, thread, "position");
CREATE INDEX alert_deliveries_pending ON public.alert_deliveries USING btree (channel_id, due_at) WHERE (status = 'pending'::text);
CREATE INDEX alert_events_by_incident ON public.alert_events USING btree (incident_id);
CREATE INDEX alert_events_by_time ON public.alert_events USING btree ("time");
CREATE INDEX audit_log_by_action ON public.audit_log USING btree (action, id);
CREATE INDEX audit_log_by_time ON public.audit_log USING btree ("time");
CREATE INDEX calls_by_account ON ONLY public.calls USING btree (account);
CREATE INDEX calls_2027_01_01_account_idx ON public.calls_2027_01_01 USING btree (account);
CREATE INDEX calls_off_time ON ONLY public.calls USING btree (arrived_at) WHERE (arrived_at IS NOT NULL);
CREATE INDEX calls_2027_01_01_arrived_at_idx ON public.calls_2027_01_01 USING btree (arrived_at) WHERE (arrived_at IS NOT NULL);
CREATE INDEX calls_by_conversation ON ONLY public.calls USING btree (conversation) WHERE (conversation IS NOT NULL);
CREATE INDEX calls_2027_01_01_conversation_idx ON public.calls_2027_01_01 USING btree (conversation) WHERE (conversation IS NOT NULL);
CREATE INDEX calls_by_user_or_trace ON ONLY public.calls USING brin (end_user text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001'), trace_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_2027_01_01_end_user_trace_id_idx ON public.calls_2027_01_01 USING brin (end_user text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001'), trace_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_by_request ON ONLY public.calls USING brin (request_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_2027_01_01_request_id_idx ON public.calls_2027_01_01 USING brin (request_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_by_time ON ONLY public.calls USING btree ("time");
CREATE INDEX calls_2027_01_01_time_idx ON public.calls_2027_01_01 USING btree ("time");
CREATE INDEX calls_troubled ON ONLY public.calls USING btree ("time") WHERE ((prefix_rejected_calls IS NOT NULL) OR (prefix_dropped_calls IS NOT NULL) OR (prefix_allowed_calls IS NOT NULL) OR (model_mismatch_calls IS NOT NULL) OR (other_mismatch_calls IS NOT NULL) OR (signature_error_calls IS NOT NULL) OR (thinking_modified_error_calls IS NOT NULL) OR (thinking_missing_error_calls IS NOT NULL) OR (beta_stripped_error_calls IS NOT NULL) OR (beta_refused_error_calls IS NOT NULL) OR (thread_error_calls IS NOT NULL));
CREATE INDEX calls_2027_01_01_time_idx1 ON public.calls_2027_01_01 USING btree ("time") WHERE ((prefix_rejected_calls IS NOT NULL) OR (prefix_dropped_calls IS NOT NULL) OR (prefix_allowed_calls IS NOT NULL) OR (model_mismatch_calls IS NOT NULL) OR (other_mismatch_calls IS NOT NULL) OR (signature_error_calls IS NOT NULL) OR (thinking_modified_error_calls IS NOT NULL) OR (thinking_missing_error_calls IS NOT NULL) OR (beta_stripped_error_calls IS NOT NULL) OR (beta_refused_error_calls IS NOT NULL) OR (thread_error_calls IS NOT NULL));
CREATE INDEX calls_estimated ON ONLY public.calls USING btree ("time") WHERE time_estimated;
CREATE INDEX calls_2027_01_01_time_idx2 ON public.calls_2027_01_01 USING btree ("time") WHERE time_estimated;
CREATE INDEX daily_account_sources_by_account ON ONLY public.daily_account_sources USING btree (account);
CREATE INDEX daily_account_sources_2027_01_01_account_idx ON public.daily_account_sources_2027_01_01 USING btree (account);
CREATE INDEX daily_accounts_by_account ON ONLY public.daily_accounts USING btree (account);
CREATE INDEX daily_accounts_2027_01_01_account_idx ON public.daily_accounts_2027_01_01 USING btree (account);
CREATE INDEX diagnosis_queue_by_shard ON public.diagnosis_queue USING btree (shard, "position");
CREATE INDEX findings_by_cause ON public.findings USING btree (source_id, cause, place, "time");
CREATE INDEX findings_by_conversation ON public.findings USING btree (conversation);
CREATE INDEX findings_by_lineage ON public.findings USING btree (lineage_id);
CREATE INDEX findings_by_time ON public.findings USING btree ("time");
CREATE INDEX incident_actions_by_incident ON public.incident_actions USING btree (incident_id);
CREATE INDEX lineages_by_hint ON public.lineages USING btree (hint_time) WHERE (hint_time IS NOT NULL);
CREATE INDEX lineages_by_start ON public.lineages USING btree (started_at);
CREATE INDEX outlines_by_anchor ON ONLY public.outlines USING gin (anchors) WITH (fastupdate=off);
CREATE INDEX outlines_2027_01_01_anchors_idx ON public.outlines_2027_01_01 USING gin (anchors) WITH (fastupdate=off);
CREATE INDEX outlines_by_call ON ONLY public.outlines USING btree (call_time) WHERE (call_id IS NOT NULL);
CREATE INDEX outlines_2027_01_01_call_time_idx ON public.outlines_2027_01_01 USING btree (call_time) WHERE (call_id IS NOT NULL);
CREATE INDEX outlines_by_lineage ON ONLY public.outlines USING btree (lineage_id);
CREATE INDEX outlines_2027_01_01_lineage_id_idx ON public.outlines_2027_01_01 USING btree (lineage_id);
CREATE INDEX senders_by_time ON public.senders USING btree (last_seen);
CREATE INDEX sessions_person ON public.sessions USING btree (person_id);
CREATE INDEX sources_by_release ON public.sources USING btree (environment, service, release, first_seen, id);
CREATE INDEX sources_by_service ON public.sources USING btree (environment, service, first_seen);
CREATE INDEX sources_by_time ON public.sources USING btree (first_seen);
ALTER INDEX public.calls_by_account ATTACH PARTITION public.calls_2027_01_01_account_idx;
ALTER INDEX public.calls_off_time ATTACH PARTITION public.calls_2027_01_01_arrived_at_idx;
ALTER INDEX public.calls_by_conversation ATTACH PARTITION public.calls_2027_01_01_conversation_idx;
ALTER INDEX public.calls_by_user_or_trace ATTACH PARTITION public.calls_2027_01_01_end_user_trace_id_idx;
ALTER INDEX public.calls_pkey ATTACH PARTITION public.calls_2027_01_01_pkey;
ALTER INDEX public.calls_by_request ATTACH PARTITION public.calls_2027_01_01_request_id_idx;
ALTER INDEX public.calls_by_time ATTACH PARTITION public.calls_2027_01_01_time_idx;
ALTER INDEX public.calls_troubled ATTACH PARTITION public.calls_2027_01_01_time_idx1;
ALTER INDEX public.calls_estimated ATTACH PARTITION public.calls_2027_01_01_time_idx2;
ALTER INDEX public.daily_account_sources_by_account ATTACH PARTITION public.daily_account_sources_2027_01_01_account_idx;
ALTER INDEX public.daily_account_sources_pkey ATTACH PARTITION public.daily_account_sources_2027_01_01_pkey;
ALTER INDEX public.daily_accounts_by_account ATTACH PARTITION public.daily_accounts_2027_01_01_account_idx;
ALTER INDEX public.daily_accounts_pkey ATTACH PARTITION public.daily_accounts_2027_01_01_pkey;
ALTER INDEX public.daily_sources_pkey ATTACH PARTITION public.daily_sources_2027_01_01_pkey;
ALTER INDEX public.hourly_sources_pkey ATTACH PARTITION public.hourly_sources_2027_01_01_pkey;
ALTER INDEX public.outlines_by_anchor ATTACH PARTITION public.outlines_2027_01_01_anchors_idx;
ALTER INDEX public.outlines_by_call ATTACH PARTITION public.outlines_2027_01_01_call_time_idx;
ALTER INDEX public.outlines_by_lineage ATTACH PARTITION public.outlines_2027_01_01_lineage_id_idx;
ALTER TABLE ONLY public.alert_deliveries
    ADD CONSTRAINT alert_deliveries_channel_id_alert_channels_id_fk FOREIGN KEY (channel_id) REFERENCES public.alert_channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_silences
    ADD CONSTRAINT alert_silences_rule_id_alert_rules_id_fk FOREIGN KEY (rule_id) REFERENCES public.alert_rules(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_states
    ADD CONSTRAINT alert_states_rule_id_alert_rules_id_fk FOREIGN KEY (rule_id) REFERENCES public.alert_rules(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_person_id_people_id_fk FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.incident_actions
    ADD CONSTRAINT incident_actions_incident_id_incidents_id_fk FOREIGN KEY (incident_id) REFERENCES public.incidents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.incident_notices
    ADD CONSTRAINT incident_notices_channel_id_alert_channels_id_fk FOREIGN KEY (channel_id) REFERENCES public.alert_channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.incident_notices
    ADD CONSTRAINT incident_notices_incident_id_incidents_id_fk FOREIGN KEY (incident_id) REFERENCES public.incidents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.known_browsers
    ADD CONSTRAINT known_browsers_person_id_people_id_fk FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_person_id_people_id_fk FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_created_by_people_id_fk FOREIGN KEY (created_by) REFERENCES public.people(id) ON DELETE CASCADE;
