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
CREATE TYPE public.new_call AS (
	account text,
	arrived_at timestamp(3) with time zone,
	beta_refused_error_calls smallint,
	beta_stripped_error_calls smallint,
	cache_creation_1h_input_tokens integer,
	cache_creation_5m_input_tokens integer,
	cache_creation_input_tokens integer,
	cache_read_input_tokens integer,
	calls smallint,
	content json,
	content_known_calls smallint,
	conversation text,
	details json,
	duration_ms integer,
	empty_responses smallint,
	end_user text,
	entries json,
	error_kind text,
	failed_calls smallint,
	fingerprint_responses smallint,
	first_byte_ms integer,
	id text,
	input_tokens integer,
	interjections smallint,
	model_dropped_blocks integer,
	model_mismatch_calls smallint,
	other_dropped_blocks integer,
	other_mismatch_calls smallint,
	outlined_calls smallint,
	outlined_failed_calls smallint,
	output_tokens integer,
	prefix_allowed_calls smallint,
	prefix_dropped_blocks integer,
	prefix_dropped_calls smallint,
	prefix_rejected_calls smallint,
	reporting_calls smallint,
	request_id text,
	settings_id bigint,
	signature_error_calls smallint,
	source_id bigint,
	status smallint,
	stop_reason text,
	swallowed_confirmed_responses smallint,
	swallowed_hidden_responses smallint,
	swallowed_replies smallint,
	swallowed_responses smallint,
	thinking_missing_error_calls smallint,
	thinking_modified_error_calls smallint,
	thinking_tokens integer,
	thread_error_calls smallint,
	"time" timestamp(3) with time zone,
	time_estimated boolean,
	tool_call_responses smallint,
	trace_id text,
	trigger_known_calls smallint,
	undetermined_responses smallint,
	unreported_ignored_calls smallint,
	unreported_off_calls smallint,
	unreported_refused_calls smallint,
	unreported_signed_calls smallint,
	unreported_thread_calls smallint
);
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
    packed text,
    compact bytea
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
    ordinal bigint NOT NULL,
    queued_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    call_time timestamp(3) with time zone NOT NULL,
    call_id text NOT NULL,
    outline json NOT NULL,
    shard smallint DEFAULT 0 NOT NULL,
    bytes integer
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.diagnosis_queue ALTER COLUMN outline SET STORAGE EXTERNAL;
ALTER TABLE public.diagnosis_queue ALTER COLUMN ordinal ADD GENERATED ALWAYS AS IDENTITY (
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
    packed text,
    compact bytea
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
INSERT INTO public.alert_channels OVERRIDING SYSTEM VALUE VALUES ('77f102ab-0a7e-41b5-853d-d550d782b166', 1, '{"url": "http://127.0.0.1:42083/hook/webhook-path-token", "name": "Webhook", "type": "webhook", "paused": false, "severities": ["page", "ticket"]}', 'whsec_hkTitnuViu46TjayFbrI1hD7tp1ZGjBS83mbvMepYeQ=', NULL, NULL);
INSERT INTO public.alert_channels OVERRIDING SYSTEM VALUE VALUES ('c755e748-7531-4ead-9525-ccedd06b80d1', 3, '{"url": "http://127.0.0.1:42083/pagerduty", "name": "PagerDuty", "type": "pagerduty", "paused": false, "severities": ["page", "ticket"], "routing_key": "pagerduty-routing-key"}', 'whsec_dFWQ6eiBMsYpIh39NFdauK/kjnlkg2MFwh45IQPWd1w=', NULL, NULL);
INSERT INTO public.alert_channels OVERRIDING SYSTEM VALUE VALUES ('be50b8c8-7c71-45db-b7de-e2ad11601ada', 4, '{"to": ["on-call@example.com"], "from": "bindwatch@example.com", "host": "127.0.0.1", "name": "Mail", "port": 42083, "type": "email", "paused": true, "password": "smtp-password", "security": "starttls", "username": "bindwatch", "severities": ["page", "ticket"]}', 'whsec_hxcPGinwKCiR408S7aUOyCEjgx38i//nfMed17qgo9A=', NULL, NULL);
INSERT INTO public.alert_channels OVERRIDING SYSTEM VALUE VALUES ('176a8dba-ef8e-42e0-9a5e-51304cdce960', 2, '{"url": "http://127.0.0.1:42083/slack/slack-path-token", "name": "Slack", "type": "slack", "paused": false, "severities": ["page", "ticket"]}', 'whsec_pVcBdc1O4GwZSIfd40IG3Fy1xspB68XM8J3AV1krFjA=', 'The receiver answered 503', '2027-01-01 07:14:18.029+00');
INSERT INTO public.alert_defaults VALUES (true);
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('fd8615c5-c630-4bd3-b66a-549862c8e479', 1, '77f102ab-0a7e-41b5-853d-d550d782b166', 'cf4fcce9-f238-4d36-b201-98fe8c470dcd/BHrWeZHVf4FGM5tSSb4b9ouliHZQUaYHryXztcdb8eo', '{2096f9db-c9c7-45e5-8ced-c4d1e99c5a70}', 'delivered', 1, NULL, '2027-01-01 01:25:35.581+00', '2027-01-01 01:26:35.581+00', '2027-01-01 01:25:35.581+00', '0070f10b-c59f-4722-9eda-b98ddcc17cf0', NULL);
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('0e27a05f-d9d5-4549-a654-e11af9dcf0da', 3, 'c755e748-7531-4ead-9525-ccedd06b80d1', 'incident/0070f10b-c59f-4722-9eda-b98ddcc17cf0', '{2096f9db-c9c7-45e5-8ced-c4d1e99c5a70}', 'delivered', 1, NULL, '2027-01-01 01:25:35.581+00', '2027-01-01 01:26:35.581+00', '2027-01-01 01:25:35.581+00', '0070f10b-c59f-4722-9eda-b98ddcc17cf0', 'opened');
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('5c768b37-4663-4519-9a6f-9a208dc508ec', 2, '176a8dba-ef8e-42e0-9a5e-51304cdce960', 'incident/0070f10b-c59f-4722-9eda-b98ddcc17cf0', '{2096f9db-c9c7-45e5-8ced-c4d1e99c5a70}', 'delivered', 1, NULL, '2027-01-01 01:25:35.581+00', '2027-01-01 01:27:05.581+00', '2027-01-01 01:26:05.581+00', '0070f10b-c59f-4722-9eda-b98ddcc17cf0', 'opened');
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('47d66a26-f666-4537-bb8a-98e2a562790d', 4, '77f102ab-0a7e-41b5-853d-d550d782b166', 'cf4fcce9-f238-4d36-b201-98fe8c470dcd/BHrWeZHVf4FGM5tSSb4b9ouliHZQUaYHryXztcdb8eo', '{48693871-8c30-4262-ade1-aaaec4914829}', 'delivered', 1, NULL, '2027-01-01 01:36:06.581+00', '2027-01-01 01:37:06.581+00', '2027-01-01 01:36:06.581+00', '0070f10b-c59f-4722-9eda-b98ddcc17cf0', NULL);
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('9e9ea27d-0389-47c7-8e3f-5128068baaea', 5, '176a8dba-ef8e-42e0-9a5e-51304cdce960', 'incident/0070f10b-c59f-4722-9eda-b98ddcc17cf0', '{2096f9db-c9c7-45e5-8ced-c4d1e99c5a70,48693871-8c30-4262-ade1-aaaec4914829}', 'delivered', 1, NULL, '2027-01-01 01:36:06.581+00', '2027-01-01 01:37:06.581+00', '2027-01-01 01:36:06.581+00', '0070f10b-c59f-4722-9eda-b98ddcc17cf0', 'resolved');
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('ef431efc-8f6f-4ce2-af01-9896525c01b2', 6, 'c755e748-7531-4ead-9525-ccedd06b80d1', 'incident/0070f10b-c59f-4722-9eda-b98ddcc17cf0', '{2096f9db-c9c7-45e5-8ced-c4d1e99c5a70,48693871-8c30-4262-ade1-aaaec4914829}', 'delivered', 1, NULL, '2027-01-01 01:36:06.581+00', '2027-01-01 01:37:06.581+00', '2027-01-01 01:36:06.581+00', '0070f10b-c59f-4722-9eda-b98ddcc17cf0', 'resolved');
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('ec63f4d5-7097-4663-a83c-6cb21fde8a00', 7, '77f102ab-0a7e-41b5-853d-d550d782b166', 'f6bc6a15-ca78-4cb2-98e4-e65ee1caec26/TPhARnntQYz6dXctzZvyqd3XY_eKoTbHh27WTmS9eUI', '{3621150a-a8fa-4da5-9f7a-1e07c808ddd8}', 'delivered', 1, NULL, '2027-01-01 07:10:49.159+00', '2027-01-01 07:11:49.159+00', '2027-01-01 07:10:49.159+00', '127729f4-2f51-4e54-afe7-9f6d6e067556', NULL);
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('a26cee4d-02a5-4b93-9315-9c70cf65ff1e', 9, 'c755e748-7531-4ead-9525-ccedd06b80d1', 'incident/127729f4-2f51-4e54-afe7-9f6d6e067556', '{3621150a-a8fa-4da5-9f7a-1e07c808ddd8}', 'delivered', 1, NULL, '2027-01-01 07:10:49.159+00', '2027-01-01 07:11:49.159+00', '2027-01-01 07:10:49.159+00', '127729f4-2f51-4e54-afe7-9f6d6e067556', 'opened');
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('9cead191-5760-445e-9204-ae221b27a7fd', 8, '176a8dba-ef8e-42e0-9a5e-51304cdce960', 'incident/127729f4-2f51-4e54-afe7-9f6d6e067556', '{3621150a-a8fa-4da5-9f7a-1e07c808ddd8}', 'pending', 2, 'The receiver answered 503', '2027-01-01 07:10:49.159+00', '2027-01-01 07:14:21.418+00', '2027-01-01 07:14:17.029+00', '127729f4-2f51-4e54-afe7-9f6d6e067556', 'opened');
INSERT INTO public.alert_deliveries OVERRIDING SYSTEM VALUE VALUES ('1d10413d-cb62-49b5-b3a6-da1f1d1cf4b2', 10, 'c755e748-7531-4ead-9525-ccedd06b80d1', 'incident/127729f4-2f51-4e54-afe7-9f6d6e067556', '{3621150a-a8fa-4da5-9f7a-1e07c808ddd8}', 'pending', 0, NULL, '2027-01-01 07:14:17.647+00', '2027-01-01 07:14:17.647+00', NULL, '127729f4-2f51-4e54-afe7-9f6d6e067556', 'acknowledged');
INSERT INTO public.alert_events OVERRIDING SYSTEM VALUE VALUES ('2096f9db-c9c7-45e5-8ced-c4d1e99c5a70', 1, '2027-01-01 01:25:35.581+00', '{"id": "cf4fcce9-f238-4d36-b201-98fe8c470dcd", "kind": "threshold", "name": "Billing drops", "above": 0.1, "metric": "prefix_mismatch_rate", "paused": false, "filters": {"service": ["billing"]}, "channels": [], "group_by": ["service"], "severity": "page", "min_calls": 1, "for_minutes": 0, "window_minutes": 5}', '{"service": "billing", "environment": "production"}', 'page', 'ok', 'firing', NULL, '{"to": "2027-01-01T01:25:35.581Z", "from": "2027-01-01T01:20:35.581Z", "kind": "threshold", "above": 0.1, "calls": 5, "count": 1, "value": 0.2, "metric": "prefix_mismatch_rate"}', '{"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "billing", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}', '0070f10b-c59f-4722-9eda-b98ddcc17cf0', '1.1', false);
INSERT INTO public.alert_events OVERRIDING SYSTEM VALUE VALUES ('48693871-8c30-4262-ade1-aaaec4914829', 2, '2027-01-01 01:36:06.581+00', '{"id": "cf4fcce9-f238-4d36-b201-98fe8c470dcd", "kind": "threshold", "name": "Billing drops", "above": 0.1, "metric": "prefix_mismatch_rate", "paused": false, "filters": {"service": ["billing"]}, "channels": [], "group_by": ["service"], "severity": "page", "min_calls": 1, "for_minutes": 0, "window_minutes": 5}', '{"service": "billing", "environment": "production"}', 'page', 'firing', 'resolved', NULL, '{"to": "2027-01-01T01:36:06.581Z", "from": "2027-01-01T01:31:06.581Z", "kind": "threshold", "above": 0.1, "calls": 1, "count": 0, "value": 0, "metric": "prefix_mismatch_rate"}', '{"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "billing", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}', '0070f10b-c59f-4722-9eda-b98ddcc17cf0', '1.1', false);
INSERT INTO public.alert_events OVERRIDING SYSTEM VALUE VALUES ('3621150a-a8fa-4da5-9f7a-1e07c808ddd8', 3, '2027-01-01 07:10:49.159+00', '{"id": "f6bc6a15-ca78-4cb2-98e4-e65ee1caec26", "kind": "threshold", "name": "Research drops", "above": 0.2, "metric": "prefix_mismatch_rate", "paused": false, "filters": {"service": ["research"]}, "channels": [], "group_by": ["service"], "severity": "page", "min_calls": 1, "for_minutes": 0, "window_minutes": 120}', '{"service": "research", "environment": "production"}', 'page', 'ok', 'firing', NULL, '{"to": "2027-01-01T07:10:49.159Z", "from": "2027-01-01T05:10:49.159Z", "kind": "threshold", "above": 0.2, "calls": 3, "count": 1, "value": 0.3333333333333333, "metric": "prefix_mismatch_rate"}', '{"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "research", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}', '127729f4-2f51-4e54-afe7-9f6d6e067556', '2.0', false);
INSERT INTO public.alert_events OVERRIDING SYSTEM VALUE VALUES ('fff1ab90-7a11-4059-addc-8c1fc6161d0e', 4, '2027-01-01 07:14:17.01+00', '{"id": "84850a65-eb1b-491a-b3cd-6da6ac0d2d0d", "kind": "cause", "name": "New or returned cause", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "for_minutes": 1}', '{"path": "system.1", "cause": "system_rerendered", "service": "research", "environment": "production"}', 'ticket', 'ok', 'pending', NULL, '{"to": "2027-01-01T07:14:17.010Z", "from": "2027-01-01T06:59:17.010Z", "kind": "cause", "breaks": 1, "returned": false}', NULL, NULL, NULL, false);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('60a39a8d-8820-4eb3-b871-a084c75c21e9', 6, '{"kind": "spike", "name": "Prefix mismatches by account and model", "metric": "prefix_mismatch_rate", "paused": false, "filters": {}, "channels": [], "group_by": ["account", "model"], "severity": "ticket", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 07:14:17.002+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('84850a65-eb1b-491a-b3cd-6da6ac0d2d0d', 7, '{"kind": "cause", "name": "New or returned cause", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "for_minutes": 1}', '2027-01-01 07:14:17.002+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('15e9e10a-9e0a-4cbe-a706-3f631ac93283', 8, '{"kind": "spike", "name": "Allowed mismatches", "metric": "prefix_allowed_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 07:14:17.002+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('cfe3188f-ad46-4e96-ae4b-05ee1f1a4f35', 9, '{"kind": "silence", "name": "Lost coverage", "metric": "coverage", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "min_calls": 50, "for_minutes": 0, "window_minutes": 15}', '2027-01-01 07:14:17.002+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('576f621e-3485-4908-a93f-78b1263f490b', 10, '{"kind": "threshold", "name": "Standing mismatches", "above": 0.1, "metric": "prefix_mismatch_rate", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "standing": true, "min_calls": 20, "for_minutes": 0, "window_minutes": 60}', '2027-01-01 07:14:17.002+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('cf4fcce9-f238-4d36-b201-98fe8c470dcd', 1, '{"kind": "threshold", "name": "Billing drops", "above": 0.1, "metric": "prefix_mismatch_rate", "paused": false, "filters": {"service": ["billing"]}, "channels": [], "group_by": ["service"], "severity": "page", "min_calls": 1, "for_minutes": 0, "window_minutes": 5}', '2027-01-01 07:14:15.596+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('f6bc6a15-ca78-4cb2-98e4-e65ee1caec26', 2, '{"kind": "threshold", "name": "Research drops", "above": 0.2, "metric": "prefix_mismatch_rate", "paused": false, "filters": {"service": ["research"]}, "channels": [], "group_by": ["service"], "severity": "page", "min_calls": 1, "for_minutes": 0, "window_minutes": 120}', '2027-01-01 07:14:15.6+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('fc53f046-9666-49be-b84b-b4b54247946d', 3, '{"kind": "spike", "name": "Lost thinking", "metric": "prefix_dropped_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 07:14:17.002+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('548121ca-0f6b-4441-b0a1-71b67f5f5969', 4, '{"kind": "spike", "name": "Conversations stuck on 400s", "metric": "prefix_rejected_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": true, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 07:14:17.002+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES ('b595342b-e8d3-4ba4-b826-0a7f5af8efcc', 5, '{"kind": "spike", "name": "Other thinking errors", "metric": "thinking_error_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-01 07:14:17.002+00', '2027-01-01 07:14:17.01+00', NULL);
INSERT INTO public.alert_silences VALUES ('40675f65-2d58-47e3-bae4-7eaac556cb6e', NULL, '{"service": ["bare-agent"]}', 'Known', '2027-01-02 07:14:17.674+00');
INSERT INTO public.alert_states VALUES ('84850a65-eb1b-491a-b3cd-6da6ac0d2d0d', 'd-4niPXH8Dx7cnEC0gG-_Qw7o3GgAJEbqZxIju1Lwts', '{"cause": null, "group": {"path": "system.1", "cause": "system_rerendered", "service": "research", "environment": "production"}, "since": 1798787657010, "state": "pending", "memory": {"returned": 0}, "reading": {"to": "2027-01-01T07:14:17.010Z", "from": "2027-01-01T06:59:17.010Z", "kind": "cause", "breaks": 1, "returned": false}, "notified": null}');
INSERT INTO public.alert_states VALUES ('cf4fcce9-f238-4d36-b201-98fe8c470dcd', 'BHrWeZHVf4FGM5tSSb4b9ouliHZQUaYHryXztcdb8eo', '{"cause": {"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "billing", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}, "group": {"service": "billing", "environment": "production"}, "since": 1798767366581, "state": "resolved", "firedAt": 1798766735581, "reading": {"to": "2027-01-01T01:36:06.581Z", "from": "2027-01-01T01:31:06.581Z", "kind": "threshold", "above": 0.1, "calls": 1, "count": 0, "value": 0, "metric": "prefix_mismatch_rate"}, "release": "1.1", "service": "billing", "incident": "0070f10b-c59f-4722-9eda-b98ddcc17cf0", "notified": ["77f102ab-0a7e-41b5-853d-d550d782b166"], "breachedAt": 1798766795581}');
INSERT INTO public.alert_states VALUES ('f6bc6a15-ca78-4cb2-98e4-e65ee1caec26', 'TPhARnntQYz6dXctzZvyqd3XY_eKoTbHh27WTmS9eUI', '{"cause": {"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "research", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}, "group": {"service": "research", "environment": "production"}, "since": 1798787449159, "state": "firing", "firedAt": 1798787449159, "reading": {"to": "2027-01-01T07:14:17.010Z", "from": "2027-01-01T05:14:17.010Z", "kind": "threshold", "above": 0.2, "calls": 3, "count": 1, "value": 0.3333333333333333, "metric": "prefix_mismatch_rate"}, "release": "2.0", "service": "research", "incident": "127729f4-2f51-4e54-afe7-9f6d6e067556", "notified": ["77f102ab-0a7e-41b5-853d-d550d782b166"], "breachedAt": 1798787657010}');
INSERT INTO public.api_keys VALUES ('8a8a852f-cf7a-4226-abd2-bce70e2a3a06', 'test', 'ingest', NULL, '3b486708ba9c0213fd5dc0ffb7fb45f3f2d160b215f11796363f577a95499dff', 'bw_53dd4e', '2027-01-01 07:14:15.580692+00', '2027-01-01 07:14:15.698215+00', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-01 07:14:17.314+00', 'key BINDWATCH_ADMIN_KEY', 'Invite someone', 'person responder-d344e43b@example.com', 'role: "responder"', 'done', 'POST /api/v1/invitations');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-01 07:14:17.554+00', 'responder-d344e43b@example.com', 'Use a one-time link', 'person responder-d344e43b@example.com', 'link: invitation
role: "responder"', 'done', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-01 07:14:17.56+00', 'responder-d344e43b@example.com', 'Sign in', 'person responder-d344e43b@example.com', 'with a password', 'done', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-01 07:14:17.66+00', 'key BINDWATCH_ADMIN_KEY', 'Acknowledge an incident', 'incident of research in production (127729f4-2f51-4e54-afe7-9f6d6e067556)', 'acknowledged_by: none → "key BINDWATCH_ADMIN_KEY"', 'done', 'POST /api/v1/incidents/{id}/acknowledge');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (5, '2027-01-01 07:14:17.695+00', 'key BINDWATCH_ADMIN_KEY', 'Silence alerts', 'silence of {"service": ["bare-agent"]}', 'comment: "Known"
ends_at: "2027-01-02T07:14:17.674+00:00"', 'done', 'POST /api/v1/silences');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (6, '2027-01-01 07:14:17.716+00', 'key BINDWATCH_ADMIN_KEY', 'Erase one account''s or one user''s data', 'account with SHA-256 4cdc1a4207f45b03d3c39228a396cfa037430d1f166de87c8da97e92870b98bb', '', 'started', 'POST /api/v1/erasures');
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES (7, '2027-01-01 07:14:17.795+00', 'key BINDWATCH_ADMIN_KEY', 'Erase one account''s or one user''s data', 'account with SHA-256 4cdc1a4207f45b03d3c39228a396cfa037430d1f166de87c8da97e92870b98bb', 'erased_attempts: 3', 'done', 'POST /api/v1/erasures');
INSERT INTO public.call_settings VALUES (-8181264930304426077, '{"thinking_type":"adaptive","prefix_mismatch_behavior":"drop_block","reporting_beta":"sent","organization_id":"org-simulated","trigger":"user"}');
INSERT INTO public.call_settings VALUES (-383285290859580496, '{"thinking_type":"adaptive","reporting_beta":"sent","organization_id":"org-simulated","trigger":"user"}');
INSERT INTO public.call_settings VALUES (67406654847510424, '{"thinking_type":"adaptive","prefix_mismatch_behavior":"drop_block","reporting_beta":"sent","organization_id":"org-simulated","trigger":"tool"}');
INSERT INTO public.call_settings VALUES (5456332536169151670, '{"reporting_beta":"sent","organization_id":"org-simulated","trigger":"user"}');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:29.581+00', -3980992537335563965, -8181264930304426077, 3, 366, 50, 11, 346, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_05RVewal4aIRZqhzoeokpuGx', 'acme', 'truncated', 'req_8xPAtPtSsusblIkbTAd0EN41', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:33.581+00', -2914314219171972298, -383285290859580496, 3, 104, 0, 61, 84, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_2DmtrMPOJFx6gQAYSeN4hWjj', 'acme', 'stuck', 'req_HkS6OjeTWsEmzckSg2F0Kdkz', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 61, 0, 1, NULL, NULL, 1, NULL, 'u-3', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:25.581+00', -3980992537335563965, -8181264930304426077, 3, 500, 127, 366, 480, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_7K1YptinfZKNuVwqZS2EuUYb', 'globex', 'redated', 'req_uBEqhrOiQnoKjMYDdC5epsa1', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 366, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:19.581+00', 863001079437706053, 5456332536169151670, 3, 20, 0, 22, 0, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_AIvJWCtrtTaRS67hbJcjqzZ9', 'acme', 'healthy', 'req_b0vT6dEqLEKgF2arfTbX1gXT', NULL, 'end_turn', '[["text",52]]', '[]', NULL, 22, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:30.581+00', -3980992537335563965, -8181264930304426077, 3, 533, 61, 379, 513, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_DF2KK1HwzJpuHWRGGp53KZSJ', 'acme', 'truncated', 'req_04HAB5JNhPwopPokbk1QCXYL', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 379, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:21.581+00', -3980992537335563965, -8181264930304426077, 3, 271, 61, 429, 251, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_IRg0jdgTLwZWSX8yjwzC8u67', 'acme', NULL, 'req_M0sE48NOHnF0upjryGqz1uhf', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 429, 0, 1, NULL, NULL, 1, NULL, 'u-2', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:45.581+00', -3980992537335563965, -8181264930304426077, 3, 410, 61, 307, 390, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_IXNCF92W9wAEUSv4LldnCPLP', 'acme', 'thread', 'req_eYzEmV4FNt3869kgmxNqpI9i', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 307, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:34.581+00', -2914314219171972298, -383285290859580496, 3, 480, 61, 117, 460, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Io9yEo6jNTgj5RAqn1VbYwEm', 'acme', 'stuck', 'req_k2jpaC9tqDSsa3HyjAdNxna0', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 117, 0, 1, NULL, NULL, 1, NULL, 'u-3', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:18.581+00', -3980992537335563965, -8181264930304426077, 3, 78, 913, 261, 58, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_M1Y5ACh67TFABarwiJosZDEt', 'acme', 'healthy', 'req_3wsTnnK64TbRVltMVEABkQM2', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 261, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:32.581+00', -3980992537335563965, -8181264930304426077, 3, 534, 50, 77, 514, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Nd0p0s36iKoXCjShC55v7mrP', 'acme', 'truncated', 'req_GVrj7Tf9dxpFocGGmP9emlbu', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 77, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:48.581+00', -3980992537335563965, -8181264930304426077, 3, 572, 61, 418, 552, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_OmcO8WZkTwlZihOcCpsTOLkw', 'acme', 'compacted', 'req_YL8D38vtGG8xkgaDDTYwKl5A', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 418, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:37.581+00', -2914314219171972298, -383285290859580496, 3, 161, 50, 11, 141, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Pm1pcEtuU0y2tkENhwzyfkvn', 'acme', NULL, 'req_ePplr2tKXBVozKV3o5xmkhb0', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, 'u-4', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:16.581+00', -3980992537335563965, -8181264930304426077, 3, 814, 0, 66, 792, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Qjyshe71yvaJPoTwCtrdKo11', 'acme', 'healthy', 'req_lLL9swKLHh2nCs03edrFmsx8', NULL, 'tool_use', '[["thinking",0],["thinking",0],["tool_use","search"]]', '[]', NULL, 66, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:41.581+00', -3980992537335563965, -8181264930304426077, 3, 573, 50, 11, 553, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_RTGUzemqvB800CZy2cRsuXqL', 'acme', 'signature', 'req_OLd4PF8pH7zkW7eikq5OjtEi', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:51.581+00', -226358769961322022, -8181264930304426077, 3, 343, 0, 61, 323, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_UhwEPt3FkXM3JkyDIDaxePwu', 'acme', 'keyed', 'req_g9Ny7TjTWMA0ZqOzVuOirrlw', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 61, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:38.581+00', -2914314219171972298, -383285290859580496, 3, 369, 61, 174, 349, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_YKWK2W0coBN0M78BZ0L6dhEF', 'acme', NULL, 'req_3uqmewoiTV3qDtrYxVoUlEpT', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 174, 0, 1, NULL, NULL, 1, NULL, 'u-4', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:27.581+00', -3980992537335563965, -8181264930304426077, 3, 500, 61, 103, 480, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_gBl5HAUjIl1A8e1Ggo62r2iz', 'globex', NULL, 'req_VeCkn4a6fRvIwvFarZd5Ct5C', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 103, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:44.581+00', -3980992537335563965, -8181264930304426077, 3, 294, 50, 11, 274, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_gHkR2yVmc4LVcWANB4kh5qBo', 'acme', 'thread', 'req_O6c8zrjhRWAis3jQjgWIsEXe', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:17.581+00', -3980992537335563965, 67406654847510424, 3, 248, 66, 847, 228, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_jDTYhzYb8gP66LM2ID9OcDAA', 'acme', 'healthy', 'req_scdP5SgpaRaMAPYG1eW4MLsG', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 847, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:20.581+00', -3980992537335563965, -8181264930304426077, 3, 416, 50, 11, 396, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_jy9Nlh0GkLC60Ez9Va6xU9Jq', 'acme', NULL, 'req_7FgCJhhfetJvWRskZc6mvhLB', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, 'u-2', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:53.581+00', -226358769961322022, -8181264930304426077, 3, 279, 26, 101, 259, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_kL3Tv5fDClsfcRbmjiKzs87t', 'acme', 'keyed', 'req_BBLy99ba46ToN0lbe5u45uep', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 101, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:31.581+00', -3980992537335563965, -8181264930304426077, 3, 199, 440, 546, 179, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_leJIaN0s6ZtEvS8tFxS3iO9C', 'acme', 'truncated', 'req_3lxtH5SrCDVuiAslINh5TpUF', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 546, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:46.581+00', -3980992537335563965, -8181264930304426077, 3, 616, 368, 423, 596, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_okmr6hwhMlFayrPfSAiaLlbA', 'acme', 'thread', 'req_UZglx8ls16SgFnVlHijebZAX', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 423, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:42.581+00', -3980992537335563965, -8181264930304426077, 3, 293, 61, 586, 273, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_pNHoy6Ttz5hEaYyqr9Lk8zmH', 'acme', 'signature', 'req_kcHmDKCyS3G52dewSmTmOeQz', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 586, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:23.581+00', -3980992537335563965, -8181264930304426077, 3, 248, 61, 463, 228, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_tLq8lqhgeMiBTG32aiPj5APB', 'globex', 'redated', 'req_x8on9ELoAEY1COTXzU46bJzt', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 463, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:26.581+00', -3980992537335563965, -8181264930304426077, 3, 90, 50, 11, 70, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_u76CHaT8hXF7rfziAcu02vaM', 'globex', NULL, 'req_7TUnFzP85VjICDxtYqu7A0U0', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:49.581+00', -3980992537335563965, -8181264930304426077, 3, 35, 479, 585, 0, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_uE2dTotUY2xzTeA9H7p68gba', 'acme', 'compacted', 'req_s6P9LYsqgQYt0ktUSVxLtG2a', NULL, 'compaction', '[["compaction"]]', '[]', NULL, 585, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:28.581+00', -3980992537335563965, -8181264930304426077, 3, 589, 0, 114, 569, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_v8k2lMwGdQgMVqow6GkPU6uM', 'globex', NULL, 'req_DoI1ZjwgvUrk3voFF3kaMxTK', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 114, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:50.581+00', -3980992537335563965, -8181264930304426077, 3, 364, 50, 49, 344, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_vAOWVkiJubfnV0UnrktyaF9y', 'acme', 'compacted', 'req_AYRbL0gspvVp30QlUWQOclUa', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 49, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:52.581+00', -226358769961322022, -8181264930304426077, 3, 527, 61, 356, 507, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_vQA3PWU4Cz69CF3kyOey6ZCc', 'acme', 'keyed', 'req_nrQ40Ff87AIL66v4J5KQyFcp', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 356, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:24.581+00', -3980992537335563965, -8181264930304426077, 3, 353, 26, 101, 333, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_wEnJXelDnyNd9BaJU4Sx2h8B', 'globex', 'redated', 'req_Oqwa0CcTVtWE0WDWTa0oZ2GC', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 101, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:40.581+00', -2914314219171972298, -383285290859580496, 3, 199, 26, 101, 179, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_xrQwAy6miOTEp7VQzaIn1Q1w', 'acme', NULL, 'req_VTqOlYSs6p5WgS0EIarkv7Vj', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 101, 0, 1, NULL, NULL, 1, NULL, 'u-4', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:47.581+00', -3980992537335563965, -8181264930304426077, 3, 405, 50, 11, 385, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_yDAspmSDXrDeTZy6zwiXQg94', 'acme', 'compacted', 'req_6tDjR7byV5h7pLd01rb0nx3t', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:22.581+00', -3980992537335563965, -8181264930304426077, 3, 450, 50, 11, 430, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_ysKFcbmfUPkbG6z8UhqGARAB', 'globex', 'redated', 'req_SmkEgoHP8EPoEYWN5pohSX1g', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:43.581+00', -3980992537335563965, -8181264930304426077, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'req_9SOautjwge5ddIZ0UBoHzJkJ', 'acme', 'signature', 'req_9SOautjwge5ddIZ0UBoHzJkJ', 'signature', NULL, '[]', NULL, '{"error_hint_path":"messages.3.content.0"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:36.581+00', -2914314219171972298, -383285290859580496, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'req_XTEKzJzlD7BCDBeC8rG4usCQ', 'acme', 'stuck', 'req_XTEKzJzlD7BCDBeC8rG4usCQ', 'prefix_binding', NULL, '[]', NULL, '{"error_hint":"system_changed"}', NULL, NULL, 1, NULL, NULL, NULL, NULL, 'u-3', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:35.581+00', -2914314219171972298, -383285290859580496, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'req_a2bw3bTYgZvdECqeSKH56JED', 'acme', 'stuck', 'req_a2bw3bTYgZvdECqeSKH56JED', 'prefix_binding', NULL, '[]', NULL, '{"error_hint":"system_changed"}', NULL, NULL, 1, NULL, NULL, NULL, NULL, 'u-3', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:39.581+00', -2914314219171972298, -383285290859580496, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'req_pYcNehLSBWY7fNn9QAouG4Ac', 'acme', NULL, 'req_pYcNehLSBWY7fNn9QAouG4Ac', 'prefix_binding', NULL, '[]', NULL, '{"error_hint":"system_changed"}', NULL, NULL, 1, NULL, NULL, NULL, NULL, 'u-4', NULL, '2027-01-01 07:14:15.699+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:58.581+00', -8431887864493715043, -8181264930304426077, 3, 167, 61, 542, 147, 0, 0, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_3JRamCA63RnApVuFNp4070Rs', 'acme', 'no-outline', 'req_egVUpEwIG8r137SDI7OkuBvo', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 542, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.787+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:57.581+00', -8431887864493715043, -8181264930304426077, 3, 529, 0, 61, 509, 0, 0, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Lbiz49b92pW80YmRIVXW648j', 'acme', 'no-outline', 'req_PmgofiEnqfe96hpXi7Fxd1w3', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 61, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.787+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:15:00.581+00', -8431887864493715043, -8181264930304426077, 3, 322, 50, 11, 302, 0, 0, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_VPHgJPMx4xBjCqAxF21CTRmw', 'acme', NULL, 'req_VyzOXQJJRw2bYtO22vnkylx8', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.787+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:14:59.581+00', -8431887864493715043, -8181264930304426077, 3, 453, 26, 101, 433, 0, 0, 2, NULL, NULL, 1, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_WTnBm1yfzlG01q6gZJCxEVmS', 'acme', 'no-outline', 'req_XRApBbu8d9szVLQECrGrtNlp', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 101, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.787+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:25:05.581+00', 8480788780201564286, -8181264930304426077, 3, 578, 50, 77, 558, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_J6HUKnh1NlQFVLUDVeDNz1sm', 'acme', NULL, 'req_mmjuKfLQRruA9yzWiYG3LEBh', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 77, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.806+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:25:04.581+00', 8480788780201564286, -8181264930304426077, 3, 244, 61, 524, 224, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Yt0h3qpnSjM6JPoIOMqY9Mpj', 'acme', NULL, 'req_YF7lhrIUeyDRXuaD7dpflYi4', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 524, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.806+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:25:02.581+00', 2282504657915236091, -8181264930304426077, 3, 605, 61, 104, 585, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_a782Durjm21dJYU8S0Scm6qV', 'acme', NULL, 'req_myhfsXminBe9YgMcIlwSUIfS', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 104, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.806+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:25:01.581+00', 2282504657915236091, -8181264930304426077, 3, 91, 50, 11, 71, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_cmDmDfUGddLlq02id7GBYIt4', 'acme', NULL, 'req_e2N4HlXzM9qcXXtwRtXV4KDy', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.806+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:25:03.581+00', 8480788780201564286, -8181264930304426077, 3, 511, 50, 11, 491, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_tKt4FQ0X68wJhdkclWEIRLNh', 'acme', NULL, 'req_FxycdH0nkFJfixZMfXqvocna', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.806+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:35:06.581+00', 5701054149988064097, -8181264930304426077, 3, 136, 50, 11, 116, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_wOjfBnObDiYSYcW4zhVF5UeG', 'acme', NULL, 'req_uALhCkZQBRa6YhIt0IHwJn1K', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:15.964+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:39:07.581+00', 5701054149988064097, -8181264930304426077, 3, 567, 50, 11, 547, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_N37rWeYhrVh70PDXoGriYZCa', 'acme', NULL, 'req_OgRqKlRxGKM90UWmoIETl0nb', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:16.059+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:43:08.581+00', 5701054149988064097, -8181264930304426077, 3, 367, 50, 11, 347, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_CyPE8MGsMJ7CX6hOnoQ3UBxf', 'acme', NULL, 'req_wdd8Q6Cu2L3SBXN04jlqZH3v', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:16.085+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 01:47:09.581+00', 5701054149988064097, -8181264930304426077, 3, 160, 50, 11, 140, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_toSGKnE651HENf6vNN7FnixS', 'acme', NULL, 'req_wwhmzrTMzkPOZIRtKawvW2ix', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:16.114+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:10:19.159+00', -5302500460385560110, -8181264930304426077, 3, 344, 50, 77, 324, 0, 0, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_7Ftn0hOf3bqWBNThnA1LE1dD', 'acme', 'research', 'req_mgcQTpHsTbd7F2hgR0OX2M3E', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, 77, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:16.166+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:10:18.159+00', -5302500460385560110, -8181264930304426077, 3, 426, 61, 399, 406, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_UfRRcGliH9qYqXrbHkeXNz4T', 'acme', 'research', 'req_jXeINdYuM57hNI3Eqc6cJznR', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 399, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:16.166+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:10:17.159+00', -5302500460385560110, -8181264930304426077, 3, 386, 50, 11, 366, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_p4U8ow48ZdeslXypxA3FayWZ', 'acme', 'research', 'req_PxVBN39HWQ94MKcGP4G0ZGic', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, NULL, NULL, '2027-01-01 07:14:16.166+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:20.159+00', -3980992537335563965, -8181264930304426077, 3, 304, 50, 11, 284, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_np7pl75HHWAoS6bd7zeklivg', 'acme', 'running', 'req_v3j0X8P5l5TrzgAe3rl0BfOY', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 11, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.299+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:21.159+00', -3980992537335563965, -8181264930304426077, 3, 105, 61, 317, 85, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_nGI8wdUKN8BkVOb4TpXGS4Pp', 'acme', 'running', 'req_3Gt9unueZkir81ftpmTZ2kMd', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 317, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.314+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:22.159+00', -3980992537335563965, -8181264930304426077, 3, 105, 378, 118, 85, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_oJ6kuOlVSMvmFZYeHz4aInmj', 'acme', 'running', 'req_voRX6QSLcoGDxxWdG0ZdnDHT', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 118, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.332+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:23.159+00', -3980992537335563965, -8181264930304426077, 3, 458, 496, 118, 438, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Sv3S0BY0GsHNS5RpWqLcvDtj', 'acme', 'running', 'req_ebPUZX6ZKcwVuWQzQ3DwNnYA', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 118, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.356+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:24.159+00', -3980992537335563965, -8181264930304426077, 3, 554, 614, 471, 534, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_NhmUUqAxW78ILdEV1bpNgnJM', 'acme', 'running', 'req_npFWuMeBtEQ2Nw42vd1CSqBa', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 471, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.378+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:25.159+00', -3980992537335563965, -8181264930304426077, 3, 286, 1085, 567, 266, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_jgt5WyBM47tDKwIfAX1dvNsA', 'acme', 'running', 'req_htpMk4uLnjz6qOYlL9XchfLR', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 567, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.396+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:26.159+00', -3980992537335563965, -8181264930304426077, 3, 195, 1652, 299, 175, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_PdeO5m0pzZD9X75we9MlxE6F', 'acme', 'running', 'req_sTZf9xlZIoLyKysdG9RhnmCu', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 299, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.412+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:27.159+00', -3980992537335563965, -8181264930304426077, 3, 560, 1951, 208, 540, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_WkI9qSNPpeG7HF1UXSVbBsAj', 'acme', 'running', 'req_qpT26v2Z7LpIVmTHSWAjlTIj', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 208, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.43+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:28.159+00', -3980992537335563965, -8181264930304426077, 3, 293, 2159, 573, 273, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_Pbb05BEhi7jEysXlCncoWhd7', 'acme', 'running', 'req_5yNB4yLbRUQ7jIh84LBPLKgC', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 573, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.448+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:29.159+00', -3980992537335563965, -8181264930304426077, 3, 207, 2732, 306, 187, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_1pWu6tcgon7Y99qWRqbJ1eUK', 'acme', 'running', 'req_AsyJjYaqf3G1VkPeu40SQxpF', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 306, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.464+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:30.159+00', -3980992537335563965, -8181264930304426077, 3, 605, 3038, 220, 585, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_XVJAoOiPTJk63DLFoAU6YhTV', 'acme', 'running', 'req_dhCEiFpp7TNbjM2UgVzS01QY', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 220, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.479+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:31.159+00', -3980992537335563965, -8181264930304426077, 3, 136, 3258, 618, 116, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_gOIOQD7OGSpLtkuLsJPcGAud', 'acme', 'running', 'req_TQHwXUjAPl0YU1OeMZw2FxDQ', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 618, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.495+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:32.159+00', -3980992537335563965, -8181264930304426077, 3, 304, 3876, 149, 284, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_O7qXWaIq85T2pTZ40g7PpqkS', 'acme', 'running', 'req_YK4t2exsatrDPRGQPzCZZFZH', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 149, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.511+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:33.159+00', -3980992537335563965, -8181264930304426077, 3, 261, 4025, 317, 241, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_vDiiNtTmNx3E1pR0N83lV0kk', 'acme', 'running', 'req_m8sGEYrhZS0bbOhfssYvjq9S', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 317, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.531+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:34.159+00', -3980992537335563965, -8181264930304426077, 3, 557, 4342, 274, 537, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_OuZ8Ixr44pQ4kFOx3PwiGUcS', 'acme', 'running', 'req_IeAYJbfxgIeCZohGkIqjzHpL', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 274, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.554+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:35.159+00', -3980992537335563965, -8181264930304426077, 3, 424, 4616, 570, 404, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_CURYO8a2G6UXfmYOxMOKIlJt', 'acme', 'running', 'req_1iKsdiA7l3jnkqikXR5bc0ly', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 570, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.572+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:36.159+00', -3980992537335563965, -8181264930304426077, 3, 259, 5186, 437, 239, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_LLyWRGniRGKpmuLzgpZdkiXs', 'acme', 'running', 'req_Em1FzFwDcEhc55ZTq3fMLPo7', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 437, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.589+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:37.159+00', -3980992537335563965, -8181264930304426077, 3, 614, 5623, 272, 594, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_71cDdxJ7opM2UDL2ISO8QHfq', 'acme', 'running', 'req_2dpEE3K7HD7QnCvXxFz6ODbW', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 272, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.609+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:38.159+00', -3980992537335563965, -8181264930304426077, 3, 314, 5895, 627, 294, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_2lOsoRppqTv18Ta7hlI8YE6E', 'acme', 'running', 'req_qa1jUQUsB0ooGa4PFAm58KK5', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 627, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:16.633+00');
INSERT INTO public.calls_2027_01_01 VALUES ('2027-01-01 07:11:39.159+00', -3980992537335563965, -8181264930304426077, 3, 133, 6522, 327, 113, 0, 0, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_JTYo4oGfmXFm4e2VIfB90Slo', 'acme', 'running', 'req_QVPjVcoLRFr4RMi5I4mf6Xkc', NULL, 'end_turn', '[["thinking",0],["text",52]]', '[]', NULL, 327, 0, 1, NULL, NULL, 1, NULL, 'u-1', NULL, '2027-01-01 07:14:17.875+00');
INSERT INTO public.credentials VALUES ('d3fe0729-f5fe-424c-9bdb-018ad9346d76', 'd3fe0729-f5fe-424c-9bdb-018ad9346d76', 'credential', 'd3fe0729-f5fe-424c-9bdb-018ad9346d76', 'c701880d4cce136913e8cdae9dba5f3a:54a0e7518fa4b17dd8951fa3159e4a92c681b5770193f49dd904a5010cb2a7e85c2171ddcdc81602c494d7327ea723e125d5aa6907e117f17fbde2d818894ecb', NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-01 07:14:17.541533+00', '2027-01-01 07:14:17.541533+00');
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -3980992537335563965, 6, NULL, NULL, 7, NULL, 7, 7, NULL, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'globex', 21, 2730, 375, 1169, 1169, 0, 7, NULL, NULL, 7, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -2914314219171972298, NULL, NULL, NULL, 8, NULL, 8, 8, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 15, 1313, 198, 464, 464, 0, 8, NULL, NULL, 5, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -226358769961322022, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 9, 1149, 87, 518, 518, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 863001079437706053, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 3, 20, 0, 22, 22, 0, 1, NULL, NULL, 1, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -8431887864493715043, 2, NULL, NULL, 4, NULL, 4, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 12, 1471, 137, 715, 715, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 2282504657915236091, NULL, NULL, NULL, 2, NULL, 2, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 6, 696, 111, 115, 115, 0, 2, NULL, NULL, 2, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 8480788780201564286, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 9, 1333, 161, 612, 612, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 5701054149988064097, NULL, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 12, 1230, 200, 44, 44, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -5302500460385560110, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 9, 1156, 161, 487, 487, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -3980992537335563965, 2, NULL, NULL, 38, 1, 38, 38, 1, NULL, 1, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 114, 13695, 60480, 11827, 11827, 0, 38, NULL, NULL, 38, NULL);
INSERT INTO public.daily_accounts_2027_01_01 VALUES ('2027-01-01 00:00:00+00', NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 'production', 'claude-haiku-5-5', 3, 20, 0, 22, 22, 0, 1, NULL, NULL, 1, NULL);
INSERT INTO public.daily_accounts_2027_01_01 VALUES ('2027-01-01 00:00:00+00', NULL, NULL, NULL, 8, NULL, 8, 8, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 'production', 'claude-opus-5-6', 15, 1313, 198, 464, 464, 0, 8, NULL, NULL, 5, NULL);
INSERT INTO public.daily_accounts_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 6, NULL, NULL, 7, NULL, 7, 7, NULL, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'globex', 'production', 'claude-fable-5-1', 21, 2730, 375, 1169, 1169, 0, 7, NULL, NULL, 7, NULL);
INSERT INTO public.daily_accounts_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 10, NULL, NULL, 57, 1, 57, 53, 1, NULL, 5, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'acme', 'production', 'claude-fable-5-1', 171, 20730, 61337, 14318, 14318, 0, 57, NULL, NULL, 57, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -2914314219171972298, NULL, NULL, NULL, 8, NULL, 8, 8, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 15, 1313, 198, 464, 464, 0, 8, NULL, NULL, 5, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -226358769961322022, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, 1149, 87, 518, 518, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 863001079437706053, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, 20, 0, 22, 22, 0, 1, NULL, NULL, 1, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -8431887864493715043, 2, NULL, NULL, 4, NULL, 4, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, 1471, 137, 715, 715, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 2282504657915236091, NULL, NULL, NULL, 2, NULL, 2, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, 696, 111, 115, 115, 0, 2, NULL, NULL, 2, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 8480788780201564286, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, 1333, 161, 612, 612, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', 5701054149988064097, NULL, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, 1230, 200, 44, 44, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -5302500460385560110, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, 1156, 161, 487, 487, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES ('2027-01-01 00:00:00+00', -3980992537335563965, 8, NULL, NULL, 45, 1, 45, 45, 1, NULL, 4, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 135, 16425, 60855, 12996, 12996, 0, 45, NULL, NULL, 45, NULL);
INSERT INTO public.diagnosis_changes VALUES (true, 26, 4);
INSERT INTO public.diagnosis_queue OVERRIDING SYSTEM VALUE VALUES (73, '2027-01-01 07:14:17.876+00', '2027-01-01 07:11:39.159+00', 'msg_JTYo4oGfmXFm4e2VIfB90Slo', '{"version":1,"system":["tDEIyLpYI1dv:24","tDbUQynxE2LK:16"],"tools":["lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund"],"messages":["u tVdAjz7hOsQI:11","a koz79WdS_jF8 t6TE7g2k0x6W:52","u tXFUdwHyuY8g:11","a k4x66YZaysK6 t6TE7g2k0x6W:52","u tE8ZIh1f9Rn8:11","a kpddDdIV_rRZ t6TE7g2k0x6W:52","u tZ8MpytzfGIc:11","a kAAa1zMOCAUF t6TE7g2k0x6W:52","u t8Dq_NzcCICN:11","a kw95bkYa6sXc t6TE7g2k0x6W:52","u te3ciAA9gZ25:11","a kXdbTHkbRO40 t6TE7g2k0x6W:52","u txVoBcn50Pvi:11","a k86qX7FSLE97 t6TE7g2k0x6W:52","u tV_RmGo7uPWk:11","a k7qtpQUXoeUt t6TE7g2k0x6W:52","u tX1hQ8Ms2Gs6:11","a kiPlLpjDvUOB t6TE7g2k0x6W:52","u tLHYNR2xgAli:11","a k3gHy9VS-CjO t6TE7g2k0x6W:52","u tuj7lL-616TZ:11","a kaqtC8EYOWOc t6TE7g2k0x6W:52","u tJssjJ8Ikirh:11","a kLkO9AFxFUpH t6TE7g2k0x6W:52","u t7_JezhW67cv:11","a k3BqEGrxH-FP t6TE7g2k0x6W:52","u toppLkrbiAyQ:11","a kNTZ7UeeWA3l t6TE7g2k0x6W:52","u tfODFQ9NFMNm:11","a kViMlZ6oebfB t6TE7g2k0x6W:52","u t3Pk_ozs5tUW:11","a keFiLytdMmSU t6TE7g2k0x6W:52","u tbGwbXg5LRR3:11","a kUqpOmvnGBu9 t6TE7g2k0x6W:52","u tAjpXx3P1qrW:11","a kqqYjQ9YW6OI t6TE7g2k0x6W:52","u tVma73hYvGxY:11","a kC0nfkYeZl3h t6TE7g2k0x6W:52","u t5BjRFx6OxVm:11"],"response":"a khkKNCYy2_iP t6TE7g2k0x6W:52","notes":[]}', 1, 1233);
INSERT INTO public.findings VALUES ('2027-01-01 01:14:24.581+00', 'msg_wEnJXelDnyNd9BaJU4Sx2h8B', -3980992537335563965, 'globex', 'redated', 1, 2, 0, 'system_rerendered', 'system.1', 'system.1', 'dropped', 7, '2027-01-01 01:14:22.581+00', '2027-01-01 01:14:23.581+00', 'msg_tLq8lqhgeMiBTG32aiPj5APB', '1.0', '2027-01-01 07:14:15.746+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 01:14:28.581+00', 'msg_v8k2lMwGdQgMVqow6GkPU6uM', -3980992537335563965, 'globex', 'msg_u76CHaT8hXF7rfziAcu02vaM', 1, 2, 0, 'tool_set_changed', 'tools.refund', 'tools.refund', 'dropped', 11, '2027-01-01 01:14:26.581+00', '2027-01-01 01:14:27.581+00', 'msg_gBl5HAUjIl1A8e1Ggo62r2iz', '1.0', '2027-01-01 07:14:15.746+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 01:14:32.581+00', 'msg_Nd0p0s36iKoXCjShC55v7mrP', -3980992537335563965, 'acme', 'truncated', 1, 2, 0, 'rolling_truncation', 'messages.0.content.0', NULL, 'dropped', 14, '2027-01-01 01:14:29.581+00', '2027-01-01 01:14:31.581+00', 'msg_leJIaN0s6ZtEvS8tFxS3iO9C', '1.0', '2027-01-01 07:14:15.746+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 01:14:35.581+00', 'req_a2bw3bTYgZvdECqeSKH56JED', -2914314219171972298, 'acme', 'stuck', 1, 2, 0, 'system_rerendered', 'system.1', 'system.1', 'rejected', 18, '2027-01-01 01:14:33.581+00', '2027-01-01 01:14:34.581+00', 'msg_Io9yEo6jNTgj5RAqn1VbYwEm', '1.0', '2027-01-01 07:14:15.746+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 01:14:39.581+00', 'req_pYcNehLSBWY7fNn9QAouG4Ac', -2914314219171972298, 'acme', 'msg_Pm1pcEtuU0y2tkENhwzyfkvn', 1, 2, 0, 'system_rerendered', 'system.1', 'system.1', 'rejected', 22, '2027-01-01 01:14:37.581+00', '2027-01-01 01:14:38.581+00', 'msg_YKWK2W0coBN0M78BZ0L6dhEF', '1.0', '2027-01-01 07:14:15.746+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 01:14:40.581+00', 'msg_xrQwAy6miOTEp7VQzaIn1Q1w', -2914314219171972298, 'acme', 'msg_Pm1pcEtuU0y2tkENhwzyfkvn', 0, 0, 2, 'thinking_stripped', 'messages.1.content.0', NULL, 'accepted', 22, '2027-01-01 01:14:37.581+00', '2027-01-01 01:14:37.581+00', 'msg_Pm1pcEtuU0y2tkENhwzyfkvn', '1.0', '2027-01-01 07:14:15.746+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 01:14:43.581+00', 'req_9SOautjwge5ddIZ0UBoHzJkJ', -3980992537335563965, 'acme', 'signature', 0, 0, 0, 'signature_changed', 'messages.3.content.0', NULL, 'refused', 26, '2027-01-01 01:14:41.581+00', '2027-01-01 01:14:42.581+00', 'msg_pNHoy6Ttz5hEaYyqr9Lk8zmH', '1.0', '2027-01-01 07:14:15.746+00', 'support-agent');
INSERT INTO public.findings VALUES ('2027-01-01 01:14:53.581+00', 'msg_kL3Tv5fDClsfcRbmjiKzs87t', -226358769961322022, 'acme', 'keyed', 1, 2, 0, 'system_rerendered', 'system.1', 'system.1', 'dropped', 36, '2027-01-01 01:14:51.581+00', '2027-01-01 01:14:52.581+00', 'msg_vQA3PWU4Cz69CF3kyOey6ZCc', '1.0', '2027-01-01 07:14:15.746+00', 'keyed-agent');
INSERT INTO public.findings VALUES ('2027-01-01 01:25:05.581+00', 'msg_J6HUKnh1NlQFVLUDVeDNz1sm', 8480788780201564286, 'acme', 'msg_tKt4FQ0X68wJhdkclWEIRLNh', 1, 2, 0, 'system_rerendered', 'system.1', 'system.1', 'dropped', 44, '2027-01-01 01:25:03.581+00', '2027-01-01 01:25:04.581+00', 'msg_Yt0h3qpnSjM6JPoIOMqY9Mpj', '1.1', '2027-01-01 07:14:15.814+00', 'billing');
INSERT INTO public.findings VALUES ('2027-01-01 07:10:19.159+00', 'msg_7Ftn0hOf3bqWBNThnA1LE1dD', -5302500460385560110, 'acme', 'research', 1, 2, 0, 'system_rerendered', 'system.1', 'system.1', 'dropped', 51, '2027-01-01 07:10:17.159+00', '2027-01-01 07:10:18.159+00', 'msg_UfRRcGliH9qYqXrbHkeXNz4T', '2.0', '2027-01-01 07:14:16.173+00', 'research');
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 01:00:00+00', -2914314219171972298, NULL, NULL, NULL, 8, NULL, 8, 8, NULL, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 15, 1313, 198, 464, 464, 0, 8, NULL, NULL, 5, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 01:00:00+00', -226358769961322022, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, 1149, 87, 518, 518, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 01:00:00+00', 863001079437706053, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, 20, 0, 22, 22, 0, 1, NULL, NULL, 1, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 01:00:00+00', -8431887864493715043, 2, NULL, NULL, 4, NULL, 4, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, 1471, 137, 715, 715, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 01:00:00+00', 2282504657915236091, NULL, NULL, NULL, 2, NULL, 2, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, 696, 111, 115, 115, 0, 2, NULL, NULL, 2, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 01:00:00+00', 8480788780201564286, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, 1333, 161, 612, 612, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 01:00:00+00', 5701054149988064097, NULL, NULL, NULL, 4, NULL, 4, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, 1230, 200, 44, 44, 0, 4, NULL, NULL, 4, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 07:00:00+00', -5302500460385560110, 2, NULL, NULL, 3, NULL, 3, 3, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, 1156, 161, 487, 487, 0, 3, NULL, NULL, 3, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 01:00:00+00', -3980992537335563965, 8, NULL, NULL, 25, 1, 25, 25, 1, NULL, 4, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 75, 9751, 3296, 6197, 6197, NULL, 25, NULL, NULL, 25, NULL);
INSERT INTO public.hourly_sources_2027_01_01 VALUES ('2027-01-01 07:00:00+00', -3980992537335563965, NULL, NULL, NULL, 20, NULL, 20, 20, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 60, 6674, 57559, 6799, 6799, 0, 20, NULL, NULL, 20, NULL);
INSERT INTO public.incident_actions VALUES ('127729f4-2f51-4e54-afe7-9f6d6e067556', '2027-01-01 07:14:17.647+00', 'key BINDWATCH_ADMIN_KEY', 'acknowledged');
INSERT INTO public.incident_notices VALUES ('127729f4-2f51-4e54-afe7-9f6d6e067556', '176a8dba-ef8e-42e0-9a5e-51304cdce960', NULL, false);
INSERT INTO public.incident_notices VALUES ('127729f4-2f51-4e54-afe7-9f6d6e067556', 'c755e748-7531-4ead-9525-ccedd06b80d1', '{"pagedBy": ["f6bc6a15-ca78-4cb2-98e4-e65ee1caec26"], "severity": "page", "causeKnown": true, "acknowledged": false}', false);
INSERT INTO public.incidents OVERRIDING SYSTEM VALUE VALUES ('0070f10b-c59f-4722-9eda-b98ddcc17cf0', 1, 'production', 'billing', 'page', '1.1', '{"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "billing", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}', '2027-01-01 01:20:35.581+00', '2027-01-01 01:25:35.581+00', '2027-01-01 01:36:06.581+00', NULL, NULL, NULL, '{"one_time": false, "since_release": null, "release_ran_well": false, "last_good_release": null}', '{"accounts": 1, "conversations": 1, "silenced_calls": 0, "unlinked_calls": 0, "first_affected_at": "2027-01-01T01:25:05.581Z"}', NULL);
INSERT INTO public.incidents OVERRIDING SYSTEM VALUE VALUES ('127729f4-2f51-4e54-afe7-9f6d6e067556', 2, 'production', 'research', 'page', '2.0', '{"fix": "Keep each conversation''s `system` as last accepted. Put changing values in the next user message, and new instructions in a system-role message after it. Text that others can edit belongs only in a `tool_result`.", "path": "system.1", "cause": "system_rerendered", "service": "research", "summary": "`system` was rebuilt in mid-conversation, as by a date, a memory or a new release.", "environment": "production"}', '2027-01-01 05:10:49.159+00', '2027-01-01 07:10:49.159+00', NULL, NULL, '2027-01-01 07:14:17.647+00', 'key BINDWATCH_ADMIN_KEY', '{"one_time": false, "since_release": null, "release_ran_well": false, "last_good_release": null}', '{"accounts": 1, "conversations": 1, "silenced_calls": 0, "unlinked_calls": 0, "first_affected_at": "2027-01-01T07:10:19.159Z"}', '2027-01-01 07:14:17.806+00');
INSERT INTO public.known_browsers VALUES ('3d4046ba38e6f4f86fa9431358f31c94b498a9c664122e07960d44694993324d', 'd3fe0729-f5fe-424c-9bdb-018ad9346d76', '2028-01-01 07:14:17.575+00');
INSERT INTO public.lineage_tips VALUES (54, 19, '2027-01-01 07:11:23.159+00', '2027-01-01 07:14:16.64+00', '[2,[[57,1798787483159,"msg_Sv3S0BY0GsHNS5RpWqLcvDtj",[922236776513,8516130901414702],[0,"xcCba7dH","-AZ",1,2,2,2,1,["tDEIyLpYI1dv:24","tDbUQynxE2LK:16","lZ2WNkr3Terq#JBkykGeCPKt search","lTQKAG4A0GXz#HWMBJxCPH-r refund","u tVdAjz7hOsQI:11","a koz79WdS_jF8 t6TE7g2k0x6W:52","u tXFUdwHyuY8g:11","a k4x66YZaysK6 t6TE7g2k0x6W:52","u tE8ZIh1f9Rn8:11","a kpddDdIV_rRZ t6TE7g2k0x6W:52","u tZ8MpytzfGIc:11","a kAAa1zMOCAUF t6TE7g2k0x6W:52"],{"n":0,"i":[617,458,438,"wse",1]}]],[58,1798787484159,"msg_NhmUUqAxW78ILdEV1bpNgnJM",[6891513165436759,8516130901414702],[1,"","",1,2,2,2,1,[[0,12],"u t8Dq_NzcCICN:11","a kw95bkYa6sXc t6TE7g2k0x6W:52"],{"n":0,"i":[1088,554,534,"wse",1]}]],[59,1798787485159,"msg_jgt5WyBM47tDKwIfAX1dvNsA",[3301671883561511,8516130901414702],[1,"","",1,2,2,2,1,[[0,14],"u te3ciAA9gZ25:11","a kXdbTHkbRO40 t6TE7g2k0x6W:52"],{"n":0,"i":[1655,286,266,"wse",1]}]],[60,1798787486159,"msg_PdeO5m0pzZD9X75we9MlxE6F",[8573248602804579,8516130901414702],[1,"","",1,2,2,2,1,[[0,16],"u txVoBcn50Pvi:11","a k86qX7FSLE97 t6TE7g2k0x6W:52"],{"n":0,"i":[1954,195,175,"wse",1]}]],[61,1798787487159,"msg_WkI9qSNPpeG7HF1UXSVbBsAj",[8397439126519055,8516130901414702],[1,"","",1,2,2,2,1,[[0,18],"u tV_RmGo7uPWk:11","a k7qtpQUXoeUt t6TE7g2k0x6W:52"],{"n":0,"i":[2162,560,540,"wse",1]}]],[62,1798787488159,"msg_Pbb05BEhi7jEysXlCncoWhd7",[4819337517342187,8516130901414702],[1,"","",1,2,2,2,1,[[0,20],"u tX1hQ8Ms2Gs6:11","a kiPlLpjDvUOB t6TE7g2k0x6W:52"],{"n":0,"i":[2735,293,273,"wse",1]}]],[63,1798787489159,"msg_1pWu6tcgon7Y99qWRqbJ1eUK",[7811198479931329,8516130901414702],[1,"","",1,2,2,2,1,[[0,22],"u tLHYNR2xgAli:11","a k3gHy9VS-CjO t6TE7g2k0x6W:52"],{"n":0,"i":[3041,207,187,"wse",1]}]],[64,1798787490159,"msg_XVJAoOiPTJk63DLFoAU6YhTV",[3753081439830475,8516130901414702],[1,"","",1,2,2,2,1,[[0,24],"u tuj7lL-616TZ:11","a kaqtC8EYOWOc t6TE7g2k0x6W:52"],{"n":0,"i":[3261,605,585,"wse",1]}]],[65,1798787491159,"msg_gOIOQD7OGSpLtkuLsJPcGAud",[1627790995327147,8516130901414702],[1,"","",1,2,2,2,1,[[0,26],"u tJssjJ8Ikirh:11","a kLkO9AFxFUpH t6TE7g2k0x6W:52"],{"n":0,"i":[3879,136,116,"wse",1]}]],[66,1798787492159,"msg_O7qXWaIq85T2pTZ40g7PpqkS",[7744206195362047,8516130901414702],[1,"","",1,2,2,2,1,[[0,28],"u t7_JezhW67cv:11","a k3BqEGrxH-FP t6TE7g2k0x6W:52"],{"n":0,"i":[4028,304,284,"wse",1]}]],[67,1798787493159,"msg_vDiiNtTmNx3E1pR0N83lV0kk",[1872259631084225,8516130901414702],[1,"","",1,2,2,2,1,[[0,30],"u toppLkrbiAyQ:11","a kNTZ7UeeWA3l t6TE7g2k0x6W:52"],{"n":0,"i":[4345,261,241,"wse",1]}]],[68,1798787494159,"msg_OuZ8Ixr44pQ4kFOx3PwiGUcS",[3030686444635085,8516130901414702],[1,"","",1,2,2,2,1,[[0,32],"u tfODFQ9NFMNm:11","a kViMlZ6oebfB t6TE7g2k0x6W:52"],{"n":0,"i":[4619,557,537,"wse",1]}]],[69,1798787495159,"msg_CURYO8a2G6UXfmYOxMOKIlJt",[4234294329010579,8516130901414702],[1,"","",1,2,2,2,1,[[0,34],"u t3Pk_ozs5tUW:11","a keFiLytdMmSU t6TE7g2k0x6W:52"],{"n":0,"i":[5189,424,404,"wse",1]}]],[70,1798787496159,"msg_LLyWRGniRGKpmuLzgpZdkiXs",[2908525334313153,8516130901414702],[1,"","",1,2,2,2,1,[[0,36],"u tbGwbXg5LRR3:11","a kUqpOmvnGBu9 t6TE7g2k0x6W:52"],{"n":0,"i":[5626,259,239,"wse",1]}]],[71,1798787497159,"msg_71cDdxJ7opM2UDL2ISO8QHfq",[6004177054122717,8516130901414702],[1,"","",1,2,2,2,1,[[0,38],"u tAjpXx3P1qrW:11","a kqqYjQ9YW6OI t6TE7g2k0x6W:52"],{"n":0,"i":[5898,614,594,"wse",1]}]],[72,1798787498159,"msg_2lOsoRppqTv18Ta7hlI8YE6E",[397181163991859,8516130901414702],[1,"","",1,2,2,2,1,[[0,40],"u tVma73hYvGxY:11","a kC0nfkYeZl3h t6TE7g2k0x6W:52"],{"n":0,"i":[6525,314,294,"wse",1]}]]],["qqYjQ9YW6OI","UqpOmvnGBu9","eFiLytdMmSU","ViMlZ6oebfB","NTZ7UeeWA3l","3BqEGrxH-FP","LkO9AFxFUpH","aqtC8EYOWOc","3gHy9VS-CjO","iPlLpjDvUOB","7qtpQUXoeUt","86qX7FSLE97","XdbTHkbRO40","w95bkYa6sXc","AAa1zMOCAUF","pddDdIV_rRZ","4x66YZaysK6","oz79WdS_jF8","t8gsB6eqZcmc","C0nfkYeZl3h"],[176,176,176,176,176,176,176,176,176,176,176,176,176,176,176,177,177,177,1,0],0]');
INSERT INTO public.lineages VALUES (1, '2027-01-01 01:14:16.581+00', '2027-01-01 01:14:18.581+00', -3980992537335563965, 3, 10, 3, 0, 'acme', 'msg_Qjyshe71yvaJPoTwCtrdKo11', 'healthy', NULL, NULL, NULL, NULL, NULL, 472);
INSERT INTO public.lineages VALUES (4, '2027-01-01 01:14:19.581+00', '2027-01-01 01:14:19.581+00', 863001079437706053, 1, 3, 0, 0, 'acme', 'msg_AIvJWCtrtTaRS67hbJcjqzZ9', 'healthy', NULL, NULL, NULL, NULL, NULL, 120);
INSERT INTO public.lineages VALUES (5, '2027-01-01 01:14:20.581+00', '2027-01-01 01:14:21.581+00', -3980992537335563965, 2, 8, 1, 0, 'acme', 'msg_jy9Nlh0GkLC60Ez9Va6xU9Jq', NULL, NULL, NULL, NULL, NULL, NULL, 336);
INSERT INTO public.lineages VALUES (7, '2027-01-01 01:14:22.581+00', '2027-01-01 01:14:25.581+00', -3980992537335563965, 4, 12, 3, 0, 'globex', 'msg_ysKFcbmfUPkbG6z8UhqGARAB', 'redated', NULL, NULL, NULL, NULL, NULL, 585);
INSERT INTO public.lineages VALUES (11, '2027-01-01 01:14:26.581+00', '2027-01-01 01:14:28.581+00', -3980992537335563965, 3, 9, 2, 0, 'globex', 'msg_u76CHaT8hXF7rfziAcu02vaM', NULL, NULL, NULL, NULL, NULL, NULL, 452);
INSERT INTO public.lineages VALUES (14, '2027-01-01 01:14:29.581+00', '2027-01-01 01:14:32.581+00', -3980992537335563965, 4, 10, 3, 0, 'acme', 'msg_05RVewal4aIRZqhzoeokpuGx', 'truncated', NULL, NULL, NULL, NULL, NULL, 568);
INSERT INTO public.lineages VALUES (18, '2027-01-01 01:14:33.581+00', '2027-01-01 01:14:36.581+00', -2914314219171972298, 4, 9, 2, 0, 'acme', 'msg_2DmtrMPOJFx6gQAYSeN4hWjj', 'stuck', NULL, NULL, NULL, NULL, NULL, 461);
INSERT INTO public.lineages VALUES (22, '2027-01-01 01:14:37.581+00', '2027-01-01 01:14:40.581+00', -2914314219171972298, 4, 10, 2, 0, 'acme', 'msg_Pm1pcEtuU0y2tkENhwzyfkvn', NULL, NULL, NULL, NULL, NULL, NULL, 567);
INSERT INTO public.lineages VALUES (26, '2027-01-01 01:14:41.581+00', '2027-01-01 01:14:43.581+00', -3980992537335563965, 3, 9, 1, 0, 'acme', 'msg_RTGUzemqvB800CZy2cRsuXqL', 'signature', NULL, NULL, NULL, NULL, NULL, 479);
INSERT INTO public.lineages VALUES (29, '2027-01-01 01:14:44.581+00', '2027-01-01 01:14:46.581+00', -3980992537335563965, 3, 6, 0, 0, 'acme', 'msg_gHkR2yVmc4LVcWANB4kh5qBo', 'thread', NULL, NULL, NULL, NULL, NULL, 547);
INSERT INTO public.lineages VALUES (32, '2027-01-01 01:14:47.581+00', '2027-01-01 01:14:50.581+00', -3980992537335563965, 4, 10, 2, 0, 'acme', 'msg_yDAspmSDXrDeTZy6zwiXQg94', 'compacted', NULL, NULL, NULL, NULL, NULL, 561);
INSERT INTO public.lineages VALUES (36, '2027-01-01 01:14:51.581+00', '2027-01-01 01:14:53.581+00', -226358769961322022, 3, 10, 2, 0, 'acme', 'msg_UhwEPt3FkXM3JkyDIDaxePwu', 'keyed', NULL, NULL, NULL, NULL, NULL, 526);
INSERT INTO public.lineages VALUES (42, '2027-01-01 01:25:01.581+00', '2027-01-01 01:25:02.581+00', 2282504657915236091, 2, 8, 1, 0, 'acme', 'msg_cmDmDfUGddLlq02id7GBYIt4', NULL, NULL, NULL, NULL, NULL, NULL, 334);
INSERT INTO public.lineages VALUES (44, '2027-01-01 01:25:03.581+00', '2027-01-01 01:25:05.581+00', 8480788780201564286, 3, 10, 2, 0, 'acme', 'msg_tKt4FQ0X68wJhdkclWEIRLNh', NULL, NULL, NULL, NULL, NULL, NULL, 472);
INSERT INTO public.lineages VALUES (47, '2027-01-01 01:35:06.581+00', '2027-01-01 01:35:06.581+00', 5701054149988064097, 1, 6, 0, 0, 'acme', 'msg_wOjfBnObDiYSYcW4zhVF5UeG', NULL, NULL, NULL, NULL, NULL, NULL, 222);
INSERT INTO public.lineages VALUES (48, '2027-01-01 01:39:07.581+00', '2027-01-01 01:39:07.581+00', 5701054149988064097, 1, 6, 0, 0, 'acme', 'msg_N37rWeYhrVh70PDXoGriYZCa', NULL, NULL, NULL, NULL, NULL, NULL, 222);
INSERT INTO public.lineages VALUES (49, '2027-01-01 01:43:08.581+00', '2027-01-01 01:43:08.581+00', 5701054149988064097, 1, 6, 0, 0, 'acme', 'msg_CyPE8MGsMJ7CX6hOnoQ3UBxf', NULL, NULL, NULL, NULL, NULL, NULL, 222);
INSERT INTO public.lineages VALUES (50, '2027-01-01 01:47:09.581+00', '2027-01-01 01:47:09.581+00', 5701054149988064097, 1, 6, 0, 0, 'acme', 'msg_toSGKnE651HENf6vNN7FnixS', NULL, NULL, NULL, NULL, NULL, NULL, 222);
INSERT INTO public.lineages VALUES (51, '2027-01-01 07:10:17.159+00', '2027-01-01 07:10:19.159+00', -5302500460385560110, 3, 10, 2, 0, 'acme', 'msg_p4U8ow48ZdeslXypxA3FayWZ', 'research', NULL, NULL, NULL, NULL, NULL, 472);
INSERT INTO public.lineages VALUES (54, '2027-01-01 07:11:20.159+00', '2027-01-01 07:11:38.159+00', -3980992537335563965, 19, 42, 18, 0, 'acme', 'msg_np7pl75HHWAoS6bd7zeklivg', 'running', NULL, NULL, NULL, NULL, NULL, 2303);
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:16.581+00', 1, 1, '{2278102206346355,3469643415816017,4757655264733760}', 'msg_Qjyshe71yvaJPoTwCtrdKo11', NULL, '\x980c0ccbc1be5a536bf806410c20818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b760c0a187c7ca68d911eff99102fd8018ae8e4304918a73e9e980ea09b8702b2d3d7e5ab70372021ce1fe0095482f9dffe0a99c0a6287c942f2e67ce18af0b1e040');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:17.581+00', 2, 1, '{8458767410859117,1068950017291478}', 'msg_jDTYhzYb8gP66LM2ID9OcDAA', NULL, '\x981a2804208205f7801b8a2bcce240eafcaacdb12b0ffe64f069a216186369faede9313b836934c7a584d01ffe0a99c0a6287cd1cf381fc907af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:18.581+00', 3, 1, '{698722695285165,2437726480918686}', 'msg_M1Y5ACh67TFABarwiJosZDEt', NULL, '\x981a2804208205f780238b72f02244ed9917c1b10aff9904f6f81c19135a168b7a4c4ee0da4d31e9613407ff82a670298a1f39901f2e0bce81af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:19.581+00', 4, 4, '{2487982844718370}', 'msg_AIvJWCtrtTaRS67hbJcjqzZ9', NULL, '\x980c0ccbc1be5a536b26f6c10410017fbb6479b552712e6735e10eff8b47e564cff570a5d1410aff9b7a4c4ee0da4d31e9613407ff82a670298a165402bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:20.581+00', 5, 5, '{3983527409639391,4551691461334640}', 'msg_jy9Nlh0GkLC60Ez9Va6xU9Jq', NULL, '\x980c2605a49bbcdfabf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b7202a2e63d7909b5810aff991c4dfe8068bfbe19bb7a4c4ee0da4d31e9613407ff82a670298a1f200bc80df2c32bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:21.581+00', 6, 5, '{4728305753181357,5683015242252962}', 'msg_IRg0jdgTLwZWSX8yjwzC8u67', NULL, '\x981a2804208205f7801b8b6ce14893ef38921b010aff992198bcf19d99593fbb7a4c4ee0da4d31e9613407ff82a670298a1f2d3fcbc8f3b1ebc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:22.581+00', 7, 7, '{1317315586519677,5058196380327806}', 'msg_ysKFcbmfUPkbG6z8UhqGARAB', NULL, '\x980c232df63d3502ebf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b794f35bc44816853e10aff99095c2edf2ee4fbad1b7a4c4ee0da4d31e9613407ff82a670298a1f200bc88ef2e36bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:23.581+00', 8, 7, '{4602851201055767,6263843397750216}', 'msg_tLq8lqhgeMiBTG32aiPj5APB', NULL, '\x981a2804208205f7801b8b726f04a4d1fd2aa1f10aff9920b4899d95f82d1d5b7a4c4ee0da4d31e9613407ff82a670298a1f2f43ce07f241ebc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:24.581+00', 9, 7, '{6900448056747553,2447066373029602}', 'msg_wEnJXelDnyNd9BaJU4Sx2h8B', NULL, '\x981a2810208206178007bb7215c605f5e0edfa3111fde086e2db958d0619a0e9dd3442bfe64c41f5e19b53107fb6de9313b836934c7a584d01ffe0e999d7800a975d7800a99c00');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:25.581+00', 10, 7, '{1314858202437459,2447066373029602}', 'msg_7K1YptinfZKNuVwqZS2EuUYb', NULL, '\x981a2810208205f7802b8b5df33c7d7ec0014e710aff990957b6902c2ea5476b7a4c4ee0da4d31e9613407ff83a6675e002a5d75e002a67000');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:26.581+00', 11, 11, '{189163188805847,1553584945332680}', 'msg_u76CHaT8hXF7rfziAcu02vaM', NULL, '\x980c1e62ec82c1c2abf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b5d331293f1a64a71210bff99015815f958c1af96ab7a4c4ee0da4d31e9613407ff82a670298a1f200bce82f260abc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:27.581+00', 12, 11, '{354975543126365,5377466218200672}', 'msg_gBl5HAUjIl1A8e1Ggo62r2iz', NULL, '\x981a2804208205f7801b8b686de8ee5b2b5a1ab10bff990285b25e4dd2bb6d5b7a4c4ee0da4d31e9613407ff82a670298a1f2717cd0ff203ebc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:28.581+00', 13, 11, '{7457291252291801,2368972611164588}', 'msg_v8k2lMwGdQgMVqow6GkPU6uM', NULL, '\x981a281020810607800de104e2d1995ad58126bd03f042ffe64d3f2ef60a2c6c31d6de9313b836934c7a584d01ffe0e999d7800a975d7800a99c00');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:29.581+00', 14, 14, '{48136814060753,4515510710560400}', 'msg_05RVewal4aIRZqhzoeokpuGx', NULL, '\x980c127628e6b091ebf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b7dbbbd99b2a9dd18a10bff9900578f7367c9a3f76b7a4c4ee0da4d31e9613407ff82a670298a1f200bcb8bf3a2abc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:30.581+00', 15, 14, '{23804519009997,4430836337728804}', 'msg_DF2KK1HwzJpuHWRGGp53KZSJ', NULL, '\x981a2804208205f7801b8b4c5148b6f580bebdc10bff99002b4cd7cc9d989c6b7a4c4ee0da4d31e9613407ff82a670298a1f3b37cd50f2142bc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:31.581+00', 16, 14, '{2791674674570817,4282219396392884}', 'msg_leJIaN0s6ZtEvS8tFxS3iO9C', NULL, '\x981a2804208205f780238b6eb1124b4790dbf3d10bff9913d606d29ccc8056bb7a4c4ee0da4d31e9613407ff82a670298a1f3d7bc9c6f3316bc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:32.581+00', 17, 14, '{669298165519759,4282219396392884}', 'msg_Nd0p0s36iKoXCjShC55v7mrP', NULL, '\x981a2810208206078011e184e2dc8e1f9bbf3fdbd00842ffe641305c8fb3cac7da56de9313b836934c7a584d01ffe0e999d7800a975d7800a99c00');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:33.581+00', 18, 18, '{6552378198078559,2106603125142984}', 'msg_2DmtrMPOJFx6gQAYSeN4hWjj', NULL, '\x980c166ed69381a66ba678410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b5414ef2d70edf65f910bff992e8eb4dddc68bcb83b7a4c4ee0da4d31e9613407ff82a670298a1f200bca03f340abc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:34.581+00', 19, 18, '{6044447313053201,5903800079511794}', 'msg_Io9yEo6jNTgj5RAqn1VbYwEm', NULL, '\x981a2804208205f7801b8b5a5b9fc694e783fae10bff992af2c91dea8c22aadb7a4c4ee0da4d31e9613407ff82a670298a1f3517c80ff2c3abc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:35.581+00', 20, 18, '{5903800079511794}', 'req_a2bw3bTYgZvdECqeSKH56JED', NULL, '\x981a2814108202078007bb7215c605f5e0edfa3111fde086e2da5c72a92945b1d14842fff82a6e0699c0');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:36.581+00', 21, 18, '{5903800079511794}', 'req_XTEKzJzlD7BCDBeC8rG4usCQ', NULL, '\x981a2814108201d78027e0a9b81a6700');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:37.581+00', 22, 22, '{6883880879865311,7146453286094436}', 'msg_Pm1pcEtuU0y2tkENhwzyfkvn', NULL, '\x980c2605a49bbcdfaba678410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b4874c52a2f5018ed110bff9930e9b4d50a7bbf043b7a4c4ee0da4d31e9613407ff82a670298a1f200bc845f2d12bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:38.581+00', 23, 22, '{1962769888542477,8738972575631490}', 'msg_YKWK2W0coBN0M78BZ0L6dhEF', NULL, '\x981a2804208205f7801b8b7518b77d29a121c5910bff990df241f3f6fe189c8b7a4c4ee0da4d31e9613407ff82a670298a1f2e1fcc4bf3d2abc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:39.581+00', 24, 22, '{8738972575631490}', 'req_pYcNehLSBWY7fNn9QAouG4Ac', NULL, '\x981a2814108202078007bb7215c605f5e0edfa3111fde086e2dbcd44eedc8f31ae1042fff82a6e0699c0');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:40.581+00', 25, 22, '{6407000622361969,7715095998749524}', 'msg_xrQwAy6miOTEp7VQzaIn1Q1w', NULL, '\x981a28042082062780179b7a4c4ee0da4d31e9613407f786079b7a4c4ee0da4d31e9613407f78807992d86442857dae2db8b7a4c4ee0da4d31e9613407ff82a670298a1f2213c9c6f3316bc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:41.581+00', 26, 26, '{1826345777673245,3793750796029676}', 'msg_RTGUzemqvB800CZy2cRsuXqL', NULL, '\x980c12ed1046b1c1ebf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b7b4ede32248fa578310bff990cfa1a86a168385deb7a4c4ee0da4d31e9613407ff82a670298a1f200bcf51f2946bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:42.581+00', 27, 26, '{5213232765539213,7967620999089316}', 'msg_pNHoy6Ttz5hEaYyqr9Lk8zmH', NULL, '\x981a2804208205f7801b8b58e4b72ae9a7e088710bff99250ad0ae3e271bce2b7a4c4ee0da4d31e9613407ff82a670298a1f2a53c949f3122bc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:43.581+00', 28, 26, '{7967620999089316,1219110924997167}', 'req_9SOautjwge5ddIZ0UBoHzJkJ', NULL, '\x981a2818108201f7801f9908a98cc340a45d8c9b7a4c4ee0da4d31e9613407fe2d8f1fdce69348ada5042fff82a6bf82b248a7771b228276adbab7aca5ab61fde226d657373616765732e332e636f6e74656e742e30220a67000');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:44.581+00', 29, 29, '{6508875160950203,108997249155052,439763938696829}', 'msg_gHkR2yVmc4LVcWANB4kh5qBo', NULL, '\x980c2b765a0a97b46bf806410c20818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b59ffe42432a21b04b10bff992e3f932fb62b7796cb7a4c4ee0da4d31e9613407ff83a6dfc6747275650a670298a1f200bc989f3222bc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:45.581+00', 30, 29, '{6747374154242789,491614180913936,4456629070796765}', 'msg_IXNCF92W9wAEUSv4LldnCPLP', NULL, '\x981a2804308205f780138b7cd09174f2274b43710bff992ff166ef42b5cac56b7a4c4ee0da4d31e9613407ff84a6dfc6747275650a69fe80489b5cd9d7d9d21ad48c9e559b58cd131598d5d053908d1ada0d5c509bc8a99c0a6287cccbf3a33c98caf0b1e040');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:46.581+00', 31, 29, '{1521340953254339,2260672214999088,1864862992395883}', 'msg_okmr6hwhMlFayrPfSAiaLlbA', NULL, '\x981a2804308205f780138b4cd820d47c2839f6d10bff990acf4d9633b387e98b7a4c4ee0da4d31e9613407ff84a6dfc6747275650a69fe80489b5cd9d7d2561390d18e4c95ce5dd0515554dd8d131b191b90d4131408a99c0a6287ce98f284fcd12af0b1e040');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:47.581+00', 32, 32, '{6010136409876369,2746783574438840}', 'msg_yDAspmSDXrDeTZy6zwiXQg94', NULL, '\x980c0f2262c35f9febf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b78cf56f3fbe9dc9d610bff992ab45fdb864f231c2b7a4c4ee0da4d31e9613407ff82a670298a1f200bcd4cf2132bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:48.581+00', 33, 32, '{1130335140533679,3497742358488872}', 'msg_OmcO8WZkTwlZihOcCpsTOLkw', NULL, '\x981a2804208205f7801b8b792844ddf26cf98f510bff99080811510eab5f2aab7a4c4ee0da4d31e9613407ff82a670298a1f223fcf11f2846bc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:49.581+00', 34, 32, '{1496501330099730,1577956605609158}', 'msg_uE2dTotUY2xzTeA9H7p68gba', NULL, '\x981a2804208205f780238b63d199a0f167b1ff510bff9a4aa21ebc5f7c27b9fffe0e973f19d1c9d594299c0a6287cae107c8c102bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:50.581+00', 35, 32, '{1207185192850283,6840314418056114,4708342241927988}', 'msg_vAOWVkiJubfnV0UnrktyaF9y', NULL, '\x981a2804208206078011e241e2d91d2525a728c39ef042ffe64224f6da4c89b590c6de9313b836934c7a584d01ffe0a99c0a6287c983f2c2fce0aaf0b1e040');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:51.581+00', 36, 36, '{4567309969280597,1985089337749982}', 'msg_UhwEPt3FkXM3JkyDIDaxePwu', NULL, '\x980c11e9b812bdd46bf806410820818bbb57960a0744d677ade118ffbb756b768e2df940a93110fffb01226c6b5648585177704f4c46642349564f4d57413045706d372073656172636822fec0489b0cd90d1d9e5c55db18964dc8de0c9b11d1565dd58c5c4c081c99599d5b9908b8b7d9a53466f5a2b14b10aff992073e370989ca84f0b636a2403f5155a03113407ff83a64cec628d4460ef68ea7a670298a1f200bcdcaf232abc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:52.581+00', 37, 36, '{8250798739352637,6205920540576330}', 'msg_vQA3PWU4Cz69CF3kyOey6ZCc', NULL, '\x981a2804208205f7801b8b7de9b82a07a03048010aff993aa01d8ff1d878936b636a2403f5155a03113407ff83a64cec628d4460ef68ea7a670298a1f2437cbd0f3b3ebc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:14:53.581+00', 38, 36, '{8035608579766303,291983138112870}', 'msg_kL3Tv5fDClsfcRbmjiKzs87t', NULL, '\x981a2810208206178007bb4172a5352c1e7e976111fde086e2ddc509f45ff6d3285042bfe64e462bf579bc0fe0aad8da8900fd455680c44d01ffe129933b18a351183bda3a9e999d7800a975d7800a99c0');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:25:01.581+00', 42, 42, '{1179948324305059,8794765114254138}', 'msg_cmDmDfUGddLlq02id7GBYIt4', NULL, '\x980c2605a49bbcdfabf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b5933394028e5ef0ac10bff99086250417271453c1b7a4c4ee0da4d31e9613407ff82a670298a1f200bcec2f270abc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:25:02.581+00', 43, 42, '{3725035031363029,7201664589385798}', 'msg_a782Durjm21dJYU8S0Scm6qV', NULL, '\x981a2804208205f7801b8b6d33e02ba481c04d410bff991a77cc9ba3fbabd62b7a4c4ee0da4d31e9613407ff82a670298a1f2817cf52f294abc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:25:03.581+00', 44, 44, '{4903892675265901,288051305057968}', 'msg_tKt4FQ0X68wJhdkclWEIRLNh', NULL, '\x980c2605a49bbcdfabf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b4b0768d646ef14ada10bff9922d820f9da0adaeafb7a4c4ee0da4d31e9613407ff82a670298a1f200bcfcff2b3ebc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:25:04.581+00', 45, 44, '{3291262605752629,6176402562582310}', 'msg_Yt0h3qpnSjM6JPoIOMqY9Mpj', NULL, '\x981a2804208205f7801b8b7c7ce7a7d4edd5f6210bff991762c594f4f2689f2b7a4c4ee0da4d31e9613407ff82a670298a1f2c4bcd07f201ebc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:25:05.581+00', 46, 44, '{8930366675345613,7715095998749524}', 'msg_J6HUKnh1NlQFVLUDVeDNz1sm', NULL, '\x981a2810208206178007bb7215c605f5e0edfa3111fde086e2d8303e812638e2d68442ffe64fdd0f82b2f066090ede9313b836934c7a584d01ffe0e999d7800a975d7800a99c00');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:35:06.581+00', 47, 47, '{4678539972602743,8075919619704606}', 'msg_wOjfBnObDiYSYcW4zhVF5UeG', NULL, '\x980c2605a49bbcdfabf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b7a8c629fb7dbf08e410bff99213e36f244d6ef88bb7a4c4ee0da4d31e9613407ff82a670298a1f200bca04f340ebc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:39:07.581+00', 48, 48, '{2062931569860935,728213365387384}', 'msg_N37rWeYhrVh70PDXoGriYZCa', NULL, '\x980c2605a49bbcdfabf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b727bfa9360f0985b210bff990ea8735ed5c28f99db7a4c4ee0da4d31e9613407ff82a670298a1f200bcdd1f2346bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:43:08.581+00', 49, 49, '{843006617941695,6840845427394560}', 'msg_CyPE8MGsMJ7CX6hOnoQ3UBxf', NULL, '\x980c2605a49bbcdfabf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b42ed67eb305e199a910bff9905fd6b8c02ed7dc77b7a4c4ee0da4d31e9613407ff82a670298a1f200bcbcbf3b2abc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 01:47:09.581+00', 50, 50, '{4407121913324083,7309969597899516}', 'msg_toSGKnE651HENf6vNN7FnixS', NULL, '\x980c2605a49bbcdfabf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b43f947052567c5d0610bff991f5082104044651eab7a4c4ee0da4d31e9613407ff82a670298a1f200bc805f2c12bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:10:17.159+00', 51, 51, '{7382007203630155,2632435237307542}', 'msg_p4U8ow48ZdeslXypxA3FayWZ', NULL, '\x980c3099b6a3f740abf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b5ffa1b71374dbefb710bff993473cafa341894d4eb7a4c4ee0da4d31e9613407ff82a670298a1f200bc88cf2e2ebc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:10:18.159+00', 52, 51, '{7865823333967987,4616264290770354}', 'msg_UfRRcGliH9qYqXrbHkeXNz4T', NULL, '\x981a2804208205f7801b8b55626501e932d807b10bff9937e3d96b5fd0e5c3eb7a4c4ee0da4d31e9613407ff82a670298a1f2f3bca8df3632bc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:10:19.159+00', 53, 51, '{157238048304679,4376803529140628}', 'msg_7Ftn0hOf3bqWBNThnA1LE1dD', NULL, '\x981a2810208206178007bb7215c605f5e0edfa3111fde086e2d865903bd29f96ef5042ffe6404780eb01d7139a46de9313b836934c7a584d01ffe0e999d7800a975d7800a99c00');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:20.159+00', 54, 54, '{5743709882324977,6760610560386380}', 'msg_np7pl75HHWAoS6bd7zeklivg', NULL, '\x980c317026daedd1ebf806410820818bbb43108c8ba5823576f118ffbb436d44329f11362ca110fffb01226c5a32574e6b723354657271234a426b796b476543504b742073656172636822fec0489b151452d051cd104c11d61e88d215d350929e10d4120b5c881c99599d5b9908b8b557408f3ee13ac40810bff9928cfbf56752fe317cb7a4c4ee0da4d31e9613407ff82a670298a1f200bcc09f3c22bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:21.159+00', 55, 54, '{7991075695416919,6803518471559484}', 'msg_nGI8wdUKN8BkVOb4TpXGS4Pp', NULL, '\x981a2804208205f7801b8b571547701f2b98f2010bff9938c7ae9865acac2bab7a4c4ee0da4d31e9613407ff82a670298a1f3d2fca43f350abc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:22.159+00', 56, 54, '{5835006984368117,8516130901414702}', 'msg_oJ6kuOlVSMvmFZYeHz4aInmj', NULL, '\x981a2804208205f780238b44f19221d5ff519fc10bff992975d0dd215feb459b7a4c4ee0da4d31e9613407ff82a670298a1f333fca43f350abc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:23.159+00', 57, 54, '{922236776513,8516130901414702}', 'msg_Sv3S0BY0GsHNS5RpWqLcvDtj', NULL, '\x981a2804208205f7802b8b59f0ca72b737c621c10bff990001ad7330e080505b7a4c4ee0da4d31e9613407ff82a670298a1f294fca8ef3636bc2c781');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:24.159+00', 58, 54, '{6891513165436759,8516130901414702}', 'msg_NhmUUqAxW78ILdEV1bpNgnJM', NULL, '\x981a2804208205f780338b7c0eafcdcdc08808d10bff9930f796e461aeac5dcb7a4c4ee0da4d31e9613407ff82a670298a1f20881f2a47cd90af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:25.159+00', 59, 54, '{3301671883561511,8516130901414702}', 'msg_jgt5WyBM47tDKwIfAX1dvNsA', NULL, '\x981a2804208205f7803b8b5eddc88003d819db910bff991775b4c791b44ee34b7a4c4ee0da4d31e9613407ff82a670298a1f37cc1f3e23ca88af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:26.159+00', 60, 54, '{8573248602804579,8516130901414702}', 'msg_PdeO5m0pzZD9X75we9MlxE6F', NULL, '\x981a2804208205f780438b7156805c9f9d0fbe210bff993ceaa5fb1522c4f7bb7a4c4ee0da4d31e9613407ff82a670298a1f22f41f231bcbc5af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:27.159+00', 61, 54, '{8397439126519055,8516130901414702}', 'msg_WkI9qSNPpeG7HF1UXSVbBsAj', NULL, '\x981a2804208205f7804b8b55fd1986a3bb8f5a410bff993baada50517a1e52db7a4c4ee0da4d31e9613407ff82a670298a1f328c2f3047cf10af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:28.159+00', 62, 54, '{4819337517342187,8516130901414702}', 'msg_Pbb05BEhi7jEysXlCncoWhd7', NULL, '\x981a2804208205f780538b57d6143c32cd86b3a10bff99223e52e98c3bd4381b7a4c4ee0da4d31e9613407ff82a670298a1f2fd42f2527cc48af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:29.159+00', 63, 54, '{7811198479931329,8516130901414702}', 'msg_1pWu6tcgon7Y99qWRqbJ1eUK', NULL, '\x981a2804208205f7805b8b4b1d8351db180096210bff9937807cbd552f828ceb7a4c4ee0da4d31e9613407ff82a670298a1f21fc2f2f1bcec5af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:30.159+00', 64, 54, '{3753081439830475,8516130901414702}', 'msg_XVJAoOiPTJk63DLFoAU6YhTV', NULL, '\x981a2804208205f780638b6e8fb94bfbad7a4d910bff991aaad0bc11839639cb7a4c4ee0da4d31e9613407ff82a670298a1f3d943f3d4bca52af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:31.159+00', 65, 54, '{1627790995327147,8516130901414702}', 'msg_gOIOQD7OGSpLtkuLsJPcGAud', NULL, '\x981a2804208205f7806b8b49b2c8c9f08922ae110bff990b90ef40171154a47b7a4c4ee0da4d31e9613407ff82a670298a1f27e43f2813cd03af0b1e04');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:32.159+00', 66, 54, '{7744206195362047,8516130901414702}', 'msg_O7qXWaIq85T2pTZ40g7PpqkS', NULL, '\x981a2804208205f780f1ce2deff25ece15baedcbc42ffe64dc1a841abc47f853ede9313b836934c7a584d01ffe0a99c0a6287cf3d0fcc09f3c22bc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:33.159+00', 67, 54, '{1872259631084225,8516130901414702}', 'msg_vDiiNtTmNx3E1pR0N83lV0kk', NULL, '\x981a2804208205f780f1ee2da29a4b92b6e20324042ffe6435367b51e79603796de9313b836934c7a584d01ffe0a99c0a6287ce6713c948f311ebc2c7810');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:34.159+00', 68, 54, '{3030686444635085,8516130901414702}', 'msg_OuZ8Ixr44pQ4kFOx3PwiGUcS', NULL, '\x981a2804208205f780f20078b5f383150f4d14c36610bff991588c959ea879b7c1b7a4c4ee0da4d31e9613407ff82a670298a1f2bc04f2d47ce50af0b1e040');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:35.159+00', 69, 54, '{4234294329010579,8516130901414702}', 'msg_CURYO8a2G6UXfmYOxMOKIlJt', NULL, '\x981a2804208205f780f22078b773e4fe8cece6d51610bff991e1622f2b5d326494b7a4c4ee0da4d31e9613407ff82a670298a1f25885f2837cd0caf0b1e040');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:36.159+00', 70, 54, '{2908525334313153,8516130901414702}', 'msg_LLyWRGniRGKpmuLzgpZdkiXs', NULL, '\x981a2804208205f780f24078b5b1b06d78392d147710bff9914aa93a6be7181bbdb7a4c4ee0da4d31e9613407ff82a670298a1f3abc5f2323cbc7af0b1e040');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:37.159+00', 71, 54, '{6004177054122717,8516130901414702}', 'msg_71cDdxJ7opM2UDL2ISO8QHfq', NULL, '\x981a2804208205f780f26078b408e95f1dcfd6aad610bff992aa988d0f585ba388b7a4c4ee0da4d31e9613407ff82a670298a1f2ae05f264fcc92af0b1e040');
INSERT INTO public.outlines_2027_01_01 VALUES ('2027-01-01 07:11:38.159+00', 72, 54, '{397181163991859,8516130901414702}', 'msg_2lOsoRppqTv18Ta7hlI8YE6E', NULL, '\x981a2804208205f780f28078b5599aef7858bc6c5810bff9902d277e461e665de1b7a4c4ee0da4d31e9613407ff82a670298a1f3dac6f3a27c989af0b1e040');
INSERT INTO public.people VALUES ('d3fe0729-f5fe-424c-9bdb-018ad9346d76', 'Test responder', 'responder-d344e43b@example.com', 'responder', false, NULL, '2027-01-01 07:14:17.541533+00', '2027-01-01 07:14:17.541533+00');
INSERT INTO public.schema_migrations VALUES (0, '9aa4eafb5d03228b79b7026902e61566fb1fd83bf37a55fcae65382ace7d2c3a', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (1, '62780c4abe1bef5a83fa119828ee314a89e78c1966f3524fc82976109784447b', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (2, '667ce6b658fde346e06adccdacadc7c810bf425d1a99ee2be3062bc86e5b2de4', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (3, '208d1992109aaebe192c92cfb6020a85ba5620f60f530628e29c038f8a5202d5', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (4, '1339acad22d148917b782022c9c9d76d054f094b08480980d3770cd208b816d4', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (5, '3f612aced1dc89ca577f180f1aa253df100fb34fbacb009724e0a0aa65e272e3', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (6, '8cf0ab05414e02d403dd703eacc1af809e6510f36d3f77bc02e5022820baa32e', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (7, 'ae0ab4589b1839bd39d7728f33e02f5d66dd242b2804e82931fdf2e188da8740', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (8, '64e658db08999a01b95791341d04d39f2501bc52d1d9c17a543994b87eef9c9b', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.schema_migrations VALUES (9, 'fef0a40e444d0f4a453222099319153b870ea52c4588cea0cfb06adc1dfa4c1d', '2027-01-01 07:14:15.508799+00');
INSERT INTO public.secrets VALUES ('session', '1868109a00e04fb715f25317f6f3a53e281f9896e6e3afcc');
INSERT INTO public.sessions VALUES ('84S4InA9rldFfSu88hQT7JV720kkg6SU', 'd3fe0729-f5fe-424c-9bdb-018ad9346d76', 'I2zBJ5riHSHSjqVkMn54Mq3whiOqZKuK', '2027-01-31 07:14:17.569+00', '', '', '2027-01-01 07:14:17.569+00', '2027-01-01 07:14:17.569+00', 'password');
INSERT INTO public.sign_in_links VALUES ('eed37b75-bf46-48df-9fea-202638601a15', 'c28560f11852023e01c21574e38b119ffcd09e81f73c48f41aede8f3c0bd9d84', 'first_admin', NULL, 'admin', NULL, '2027-01-01 07:14:17.008522+00', '2027-01-02 07:14:17.026+00');
INSERT INTO public.sources VALUES (-3980992537335563965, 'production', 'support-agent', '1.0', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 01:14:16.581+00');
INSERT INTO public.sources VALUES (-2914314219171972298, 'production', 'support-agent', '1.0', '127.0.0.1', 'claude-opus-5-6', '2027-01-01 01:14:33.581+00');
INSERT INTO public.sources VALUES (-226358769961322022, 'production', 'keyed-agent', '1.0', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 01:14:51.581+00');
INSERT INTO public.sources VALUES (863001079437706053, 'production', 'support-agent', '1.0', '127.0.0.1', 'claude-haiku-5-5', '2027-01-01 01:14:19.581+00');
INSERT INTO public.sources VALUES (-8431887864493715043, 'production', 'bare-agent', '1.0', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 01:14:57.581+00');
INSERT INTO public.sources VALUES (2282504657915236091, 'production', 'billing', '1.0', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 01:25:01.581+00');
INSERT INTO public.sources VALUES (8480788780201564286, 'production', 'billing', '1.1', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 01:25:03.581+00');
INSERT INTO public.sources VALUES (5701054149988064097, 'production', 'billing', '1.2', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 01:35:06.581+00');
INSERT INTO public.sources VALUES (-5302500460385560110, 'production', 'research', '2.0', '127.0.0.1', 'claude-fable-5-1', '2027-01-01 07:10:17.159+00');
INSERT INTO public.uptime VALUES ('2027-01-01 07:14:17.01+00', '2027-01-01 07:14:17.01+00');
SELECT pg_catalog.setval('public.alert_channels_position_seq', 4, true);
SELECT pg_catalog.setval('public.alert_deliveries_position_seq', 10, true);
SELECT pg_catalog.setval('public.alert_events_position_seq', 4, true);
SELECT pg_catalog.setval('public.alert_rules_position_seq', 10, true);
SELECT pg_catalog.setval('public.audit_log_id_seq', 7, true);
SELECT pg_catalog.setval('public.diagnosis_queue_position_seq', 73, true);
SELECT pg_catalog.setval('public.incidents_position_seq', 2, true);
SELECT pg_catalog.setval('public.outline_serials', 72, true);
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
    ADD CONSTRAINT diagnosis_queue_pkey PRIMARY KEY (ordinal);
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
CREATE INDEX diagnosis_queue_by_shard ON public.diagnosis_queue USING btree (shard, ordinal);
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
