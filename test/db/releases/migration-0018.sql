-- Test data, as stored under the migrations up to 0018.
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
	id text,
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
	count_tokens_error_calls smallint,
	details json,
	duration_ms integer,
	empty_responses smallint,
	end_user text,
	entries json,
	error_kind text,
	failed_calls smallint,
	fingerprint_responses smallint,
	first_byte_ms integer,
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
	rescue_known_calls smallint,
	rescue_lost_blocks integer,
	rescued_calls smallint,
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
	thinking_other_error_calls smallint,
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
    name text NOT NULL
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
    notice text,
    word jsonb,
    sending boolean DEFAULT false NOT NULL,
    reached jsonb DEFAULT '[]'::jsonb NOT NULL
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
    ends_at timestamp(3) with time zone NOT NULL,
    within jsonb
);
CREATE TABLE public.alert_states (
    rule_id uuid NOT NULL,
    group_digest text NOT NULL,
    alert jsonb NOT NULL
);
CREATE TABLE public.alert_threads (
    channel_id uuid NOT NULL,
    name text NOT NULL,
    incident_id uuid,
    heard jsonb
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
    revoked_at timestamp with time zone,
    services text[],
    accounts text[]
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
CREATE TABLE public.breakdowns (
    "time" timestamp(3) with time zone NOT NULL,
    attempts bigint NOT NULL,
    span text NOT NULL,
    account text NOT NULL,
    topic text NOT NULL,
    tallies json NOT NULL
);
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
    arrived_at timestamp(3) with time zone,
    thinking_other_error_calls smallint,
    count_tokens_error_calls smallint,
    rescue_known_calls smallint,
    rescued_calls smallint,
    rescue_lost_blocks integer
)
PARTITION BY RANGE ("time");
CREATE TABLE public.calls_2027_01_02 (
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
    arrived_at timestamp(3) with time zone,
    thinking_other_error_calls smallint,
    count_tokens_error_calls smallint,
    rescue_known_calls smallint,
    rescued_calls smallint,
    rescue_lost_blocks integer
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
CREATE TABLE public.conversation_keys (
    key bigint NOT NULL,
    conversation_id bigint NOT NULL,
    environment text,
    account text,
    label text
);
CREATE TABLE public.conversation_profiles (
    id bigint NOT NULL,
    services text[] NOT NULL,
    profile json NOT NULL
);
CREATE TABLE public.conversation_queue (
    ordinal bigint NOT NULL,
    call_time timestamp(3) with time zone,
    key bigint,
    due_at timestamp(3) with time zone,
    call_id text
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='10000');
ALTER TABLE public.conversation_queue ALTER COLUMN ordinal ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.conversation_queue_ordinal_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.conversation_totals (
    "time" timestamp(3) with time zone NOT NULL,
    profile_id bigint NOT NULL,
    replayed_blocks bigint NOT NULL,
    unknown_origin_blocks bigint NOT NULL,
    began integer NOT NULL,
    ended integer NOT NULL,
    span text NOT NULL,
    account text NOT NULL
);
CREATE TABLE public.conversations (
    id bigint NOT NULL,
    began_at timestamp(3) with time zone NOT NULL,
    last_at timestamp(3) with time zone NOT NULL,
    profile_id bigint NOT NULL,
    source_id bigint NOT NULL,
    turns integer NOT NULL,
    longest_pause_ms integer NOT NULL,
    replayed_blocks integer NOT NULL,
    unknown_origin_blocks integer NOT NULL,
    time_estimated boolean,
    account text NOT NULL,
    other_accounts text[],
    label text,
    first_call_id text NOT NULL,
    counts json NOT NULL,
    notable json,
    service_turns jsonb
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_analyze_scale_factor='0.02');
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
    empty_responses integer,
    thinking_other_error_calls integer,
    count_tokens_error_calls integer,
    rescue_known_calls integer,
    rescued_calls integer,
    rescue_lost_blocks bigint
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
    empty_responses integer,
    thinking_other_error_calls integer,
    count_tokens_error_calls integer,
    rescue_known_calls integer,
    rescued_calls integer,
    rescue_lost_blocks bigint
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
    empty_responses integer,
    thinking_other_error_calls integer,
    count_tokens_error_calls integer,
    rescue_known_calls integer,
    rescued_calls integer,
    rescue_lost_blocks bigint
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
    empty_responses integer,
    thinking_other_error_calls integer,
    count_tokens_error_calls integer,
    rescue_known_calls integer,
    rescued_calls integer,
    rescue_lost_blocks bigint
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
    empty_responses integer,
    thinking_other_error_calls integer,
    count_tokens_error_calls integer,
    rescue_known_calls integer,
    rescued_calls integer,
    rescue_lost_blocks bigint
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
    empty_responses integer,
    thinking_other_error_calls integer,
    count_tokens_error_calls integer,
    rescue_known_calls integer,
    rescued_calls integer,
    rescue_lost_blocks bigint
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
    tag integer,
    weight integer NOT NULL,
    shard smallint NOT NULL,
    keeps_finding boolean,
    call_id text NOT NULL,
    arrival text NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.diagnosis_queue ALTER COLUMN arrival SET STORAGE EXTERNAL;
CREATE SEQUENCE public.diagnosis_queue_ordinal_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.diagnosis_queue_ordinal_seq OWNED BY public.diagnosis_queue.ordinal;
CREATE TABLE public.estimated_ids (
    id text NOT NULL,
    "time" timestamp(3) with time zone NOT NULL,
    account text NOT NULL,
    time_known boolean DEFAULT false NOT NULL,
    service text
);
CREATE TABLE public.faulty_calls (
    faults bigint NOT NULL,
    arrived_at timestamp(3) with time zone,
    conversation_id bigint NOT NULL,
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    number integer NOT NULL,
    account text NOT NULL,
    answered boolean NOT NULL,
    on_first_release boolean NOT NULL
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
    origin_service text,
    conversation_id bigint,
    cost json
);
CREATE TABLE public.group_limits (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    services text[],
    accounts text[]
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
    empty_responses integer,
    thinking_other_error_calls integer,
    count_tokens_error_calls integer,
    rescue_known_calls integer,
    rescued_calls integer,
    rescue_lost_blocks bigint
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
    empty_responses integer,
    thinking_other_error_calls integer,
    count_tokens_error_calls integer,
    rescue_known_calls integer,
    rescued_calls integer,
    rescue_lost_blocks bigint
);
CREATE TABLE public.incident_actions (
    incident_id uuid NOT NULL,
    "time" timestamp(3) with time zone NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    event_ids uuid[]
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
    blame jsonb,
    impact jsonb,
    counted_at timestamp(3) with time zone,
    reason text,
    recovering boolean DEFAULT false NOT NULL,
    refusals jsonb,
    acknowledgements jsonb DEFAULT '[]'::jsonb NOT NULL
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
CREATE TABLE public.keyrings (
    id integer NOT NULL,
    wrapped text NOT NULL
);
ALTER TABLE public.keyrings ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.keyrings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    definition.arrived_at,
    definition.thinking_other_error_calls,
    definition.count_tokens_error_calls,
    definition.rescue_known_calls,
    definition.rescued_calls,
    definition.rescue_lost_blocks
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
            calls.thinking_other_error_calls,
            calls.count_tokens_error_calls,
            calls.rescue_known_calls,
            calls.rescued_calls,
            calls.rescue_lost_blocks,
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
    definition.origin_service,
    definition.conversation_id,
    definition.cost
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
            findings.conversation_id,
            findings.cost,
            sources.environment,
            sources.service,
            sources.release,
            sources.route,
            sources.model
           FROM (public.findings
             JOIN public.sources ON ((sources.id = findings.source_id)))) definition;
CREATE TABLE public.lineages (
    id bigint NOT NULL,
    started_at timestamp(3) with time zone NOT NULL,
    last_at timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    calls integer NOT NULL,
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
    last_call_id text NOT NULL,
    stale_blocks integer NOT NULL,
    batch bigint NOT NULL
);
CREATE TABLE public.link_templates (
    kind text NOT NULL,
    template text NOT NULL
);
CREATE TABLE public.outlines (
    call_time timestamp(3) with time zone NOT NULL,
    lineage_id bigint NOT NULL,
    source_id bigint NOT NULL,
    chain integer NOT NULL,
    tag integer,
    listed bigint[] NOT NULL,
    unlisted bigint[],
    call_id text NOT NULL,
    record bytea NOT NULL,
    lines bytea NOT NULL
)
PARTITION BY RANGE (call_time);
CREATE TABLE public.outlines_2027_01_02 (
    call_time timestamp(3) with time zone NOT NULL,
    lineage_id bigint NOT NULL,
    source_id bigint NOT NULL,
    chain integer NOT NULL,
    tag integer,
    listed bigint[] NOT NULL,
    unlisted bigint[],
    call_id text NOT NULL,
    record bytea NOT NULL,
    lines bytea NOT NULL
);
CREATE TABLE public.people (
    id text NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    email_verified boolean DEFAULT false NOT NULL,
    image text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    suspended boolean DEFAULT false NOT NULL,
    services text[],
    accounts text[],
    groups text[]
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
CREATE UNLOGGED TABLE public.running_conversations (
    conversation_id bigint NOT NULL,
    saved_at timestamp(3) with time zone NOT NULL,
    remade_at timestamp(3) with time zone NOT NULL,
    conversation text NOT NULL
)
WITH (fillfactor='70', toast_tuple_target='8160');
CREATE TABLE public.schema_migrations (
    version integer NOT NULL,
    hash text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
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
    token_hash text NOT NULL,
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
    expires_at timestamp with time zone NOT NULL,
    services text[],
    accounts text[]
);
CREATE TABLE public.silent_runs (
    last_at timestamp(3) with time zone NOT NULL,
    duration_ms bigint NOT NULL,
    calls integer NOT NULL,
    conversation_id bigint NOT NULL,
    "time" timestamp(3) with time zone NOT NULL,
    source_id bigint NOT NULL,
    number integer NOT NULL,
    account text NOT NULL,
    run json NOT NULL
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
ALTER TABLE ONLY public.calls ATTACH PARTITION public.calls_2027_01_02 FOR VALUES FROM ('2027-01-02 00:00:00+00') TO ('2027-01-03 00:00:00+00');
ALTER TABLE ONLY public.daily_account_sources ATTACH PARTITION public.daily_account_sources_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00');
ALTER TABLE ONLY public.daily_accounts ATTACH PARTITION public.daily_accounts_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00');
ALTER TABLE ONLY public.daily_sources ATTACH PARTITION public.daily_sources_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00');
ALTER TABLE ONLY public.hourly_sources ATTACH PARTITION public.hourly_sources_2027_01_01 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00');
ALTER TABLE ONLY public.outlines ATTACH PARTITION public.outlines_2027_01_02 FOR VALUES FROM ('2027-01-02 00:00:00+00') TO ('2027-01-03 00:00:00+00');
ALTER TABLE ONLY public.diagnosis_queue ALTER COLUMN ordinal SET DEFAULT nextval('public.diagnosis_queue_ordinal_seq'::regclass);
INSERT INTO public.alert_defaults VALUES
	('Lost thinking'),
	('Conversations stuck on 400s'),
	('Other thinking errors'),
	('Prefix mismatches by account and model'),
	('New or returned cause'),
	('Allowed mismatches'),
	('Lost coverage'),
	('Standing mismatches'),
	('Rescued conversations');
INSERT INTO public.alert_rules OVERRIDING SYSTEM VALUE VALUES
	('bd95e85c-07dc-44ff-ab4d-a4cc33e62273', 1, '{"kind": "spike", "name": "Lost thinking", "metric": "prefix_dropped_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL),
	('a071dbff-75ae-44ac-9ffc-ca4f95bda9fb', 2, '{"kind": "spike", "name": "Conversations stuck on 400s", "metric": "prefix_rejected_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": true, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL),
	('53f7a5a9-5632-4a6d-af85-0b7be7041cfc', 3, '{"kind": "spike", "name": "Other thinking errors", "metric": "thinking_error_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL),
	('976a7d47-f9b2-4f27-9bc7-81726f519168', 9, '{"kind": "spike", "name": "Rescued conversations", "metric": "rescued_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "page", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL),
	('f6a4f18f-851e-4688-86fa-107643f7f8cd', 4, '{"kind": "spike", "name": "Prefix mismatches by account and model", "metric": "prefix_mismatch_rate", "paused": false, "filters": {}, "channels": [], "group_by": ["account", "model"], "severity": "ticket", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL),
	('54f9b4b7-2954-4df8-bb60-35dac2d1c363', 5, '{"kind": "cause", "name": "New or returned cause", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "for_minutes": 1}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL),
	('d0ae19ac-7ce7-4d4a-81b2-a01404c7fe29', 6, '{"kind": "spike", "name": "Allowed mismatches", "metric": "prefix_allowed_calls", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "stuck_only": false, "for_minutes": 0, "include_intended": false, "min_conversations": 3}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL),
	('d13e3263-da78-4742-b641-4ed7237f116a', 7, '{"kind": "silence", "name": "Lost coverage", "metric": "coverage", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "min_calls": 50, "for_minutes": 0, "window_minutes": 15}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL),
	('4e9898bd-1bab-4d97-a4ce-c27ddbfb4e03', 8, '{"kind": "threshold", "name": "Standing mismatches", "above": 0.1, "metric": "prefix_mismatch_rate", "paused": false, "filters": {}, "channels": [], "group_by": ["service"], "severity": "ticket", "standing": true, "min_calls": 20, "for_minutes": 0, "window_minutes": 60}', '2027-01-02 10:38:30.434+00', '2027-01-02 10:38:30.489+00', NULL);
INSERT INTO public.call_settings VALUES
	(4905387166444775306, '{}'),
	(7405450228975819049, '{"thinking_type":"adaptive","prefix_mismatch_behavior":"drop_block","reporting_beta":"sent"}'),
	(8738088678908331388, '{"reporting_beta":"sent"}');
INSERT INTO public.calls_2027_01_02 VALUES
	('2027-01-02 08:59:17.36+00', -6524036781530727170, 7405450228975819049, 22, 440, 9000, 1429, NULL, 6586, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_011WUx1yRVkdVZN32KTVhYoe', 'account-204', 'c-PA9BvDUBj9', 'req_01apCjSU3W59pUwsUoJCZSyr', NULL, 'end_turn', '[["thinking",0],["text",40]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:01:43.36+00', -5018436973335829126, 7405450228975819049, 28, 564, 24000, 2932, 282, 7898, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_011kFuL7b9y677Bs6aZkNGii', 'account-17', NULL, 'req_01A8HoovWYQSh8bwEGvSH3Hp', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:34.84+00', -3998411107528132187, 7405450228975819049, 1, 534, 9000, 395, 267, 9161, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_012rJzCpUvs5JuSZN2XJAZ39', 'account-316', NULL, 'req_01AHZJsaFxmjbrL7EVUCN6TD', NULL, 'end_turn', '[["thinking",0],["thinking",0],["text",40]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-10761', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:17.88+00', -3649078068054968949, 7405450228975819049, 32, 512, 6000, 1440, NULL, 2345, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_0131tKygzXU6sEAt3cPG8hey', 'account-2', 'c-uA3NdtDm1T', 'req_011KFZHBeXCZmDR3WrNX4AMQ', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:02.28+00', 1361661373024367373, 7405450228975819049, 26, 460, 0, 1414, 230, 6392, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_0136cHkJXDCoGnFxAsCuamhe', 'account-254', 'c-EkwQr17S73', 'req_01Qg79DL5vAEffchAHoB4u1J', NULL, 'tool_use', '[["thinking",0],["tool_use","search"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:34.28+00', 1361661373024367373, 7405450228975819049, 4, 744, 12000, 1177, 372, 4523, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_0142i34tC7dkpkjJaSvrK6Yz', 'account-254', 'c-EkwQr17S73', 'req_01crDv1jL6jxdcmvs8ZcgcEf', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:42.28+00', 1361661373024367373, 7405450228975819049, 34, 590, 15000, 2774, 295, 3381, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_015QEsSQD28ch1iTBRCEFxm3', 'account-254', 'c-EkwQr17S73', 'req_014kbin3JKU6s7gGU3tmC6AV', NULL, 'tool_use', '[["thinking",0],["tool_use","read"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:18.28+00', 1361661373024367373, 7405450228975819049, 37, 853, 6000, 1888, 426, 5147, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_016tQgas158aw5u3PdsHjp4N', 'account-254', 'c-EkwQr17S73', 'req_01dRpcJWi8QoPfVeebTVf2mw', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:53.36+00', -6524036781530727170, 7405450228975819049, 28, 557, 0, 265, NULL, 8724, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_017rUWcEDsfrCQ3CXmoCQi33', 'account-204', 'c-PA9BvDUBj9', 'req_01gkGcTR2idjRPaT253j17xU', NULL, 'tool_use', '[["thinking",0],["thinking",0],["tool_use","AskUserQuestion"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:05.92+00', 9116626513436247560, 7405450228975819049, 26, 768, 0, 2964, NULL, 4009, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_018UxFSmPFBntp95k75TGStw', 'account-148', NULL, 'req_01NEU1cpNUn1cKQ1uPm3DzwG', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-15254', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:00:55.36+00', -5018436973335829126, 7405450228975819049, 47, 696, 0, 6000, 348, 3924, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_019MbyffoFWNjT75XocCgRxm', 'account-17', NULL, 'req_01NQezwo4WzVohSCRm5Zq6Bk', NULL, 'tool_use', '[["thinking",0],["tool_use","refund"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:36.48+00', 3521570031633326521, 7405450228975819049, 10, 253, 18000, 771, 126, 871, NULL, 4, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_019kqJow4ECP5tHEk3UBF38p', 'account-118', NULL, 'req_01vK1nrUpyxjrVh6rwMYLhdD', NULL, 'tool_use', '[["thinking",0],["tool_use","search"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-1,1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14064', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:18.84+00', -3998411107528132187, 7405450228975819049, 23, 642, 3000, 14, 321, 7532, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01BVxB5quVMnPe1MteZ2roF5', 'account-316', NULL, 'req_01dMQ9FBWxw8EDmzDaBA2DcL', NULL, 'tool_use', '[["thinking",0],["tool_use","search"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-10761', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:26.28+00', 1361661373024367373, 7405450228975819049, 33, 282, 9000, 1, 141, 3398, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01BX43y8T9TP3qWhLcDCeRty', 'account-254', 'c-EkwQr17S73', 'req_01LtoNSfNmgSXLE8566E3KrM', NULL, 'end_turn', '[["thinking",0],["text",40]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:50.28+00', 1361661373024367373, 7405450228975819049, 44, 642, 18000, 1640, 321, 5594, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01BqRiwTSGieq5YEqPut5Z7r', 'account-254', 'c-EkwQr17S73', 'req_01vzNGRnP6b9sa3QPfFxrrhZ', NULL, 'tool_use', '[["thinking",0],["tool_use","read"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:48.48+00', 3521570031633326521, 7405450228975819049, 22, 127, 0, 2761, 63, 4341, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01CWpSV8LhwbMg2bk49sBf2U', 'account-118', NULL, 'req_01rW6MLE1k1rnmvKtRFjQniG', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14064', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:09.88+00', -3649078068054968949, 7405450228975819049, 12, 745, 3000, 1432, NULL, 927, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01DfRiMwqPzYp7MhcaArKH1t', 'account-2', 'c-uA3NdtDm1T', 'req_01FZVwUmdXMbaec5T2C51sJg', NULL, 'tool_use', '[["thinking",0],["thinking",0],["tool_use","read"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:50.84+00', -3998411107528132187, 7405450228975819049, 32, 861, 15000, 2110, 430, 1837, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01E7MF84GDwXf6JvKD369J1M', 'account-316', NULL, 'req_01PAov2rYUum9MMHk9bDz5Uc', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-10761', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:00:39.36+00', -5018436973335829126, 7405450228975819049, 46, 786, 0, 2229, 393, 3458, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01GTbfR9ycWvwwzPDHp15siF', 'account-17', NULL, 'req_01D2i6L8CY5nj19atkNxcMDW', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:21.92+00', 9116626513436247560, 7405450228975819049, 30, 207, 6000, 2379, NULL, 5981, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01H2oJpbGRn4SEoZzfnCds73', 'account-148', NULL, 'req_01QNQHC26yn5HzCKEzkd92AP', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-15254', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:00:47.36+00', -5018436973335829126, 7405450228975819049, 45, 41, 3000, 414, 20, 3868, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01Hd7s1PLZWChf6tTKibY4pp', 'account-17', NULL, 'req_01ysUKHCk9FUKeZpcRKi1S24', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:41.36+00', -6524036781530727170, 7405450228975819049, 41, 405, 18000, 2006, NULL, 1980, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01LDhpFHxKe4164Errs5bo2D', 'account-204', 'c-PA9BvDUBj9', 'req_01GhqBf4kTjfH68ReZekJ4mq', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:01:35.36+00', -5018436973335829126, 7405450228975819049, 0, 898, 21000, 2756, 449, 1155, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01LP1zri7qzQkK6vSaDuNh5y', 'account-17', NULL, 'req_01cBrLm6qK9mCXr4esGLtP5K', NULL, 'end_turn', '[["thinking",0],["thinking",0],["text",40]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:42.84+00', -3998411107528132187, 7405450228975819049, 8, 707, 12000, 759, 353, 6573, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01MT9vu8xLkjsoDResVGzoZP', 'account-316', NULL, 'req_01huuA22h7H4yK4EHRP4xh2P', NULL, 'tool_use', '[["thinking",0],["tool_use","refund"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-10761', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:10.28+00', 1361661373024367373, 7405450228975819049, 11, 314, 3000, 1697, 157, 649, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01NB2HdoMWv2ZghS7gevQo4N', 'account-254', 'c-EkwQr17S73', 'req_01d1kGQuy9c5pkdqWuMHZJ3r', NULL, 'tool_use', '[["thinking",0],["tool_use","AskUserQuestion"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:33.88+00', -3649078068054968949, 7405450228975819049, 17, 868, 12000, 757, NULL, 6199, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01PLvzpbm2FJoKT1cmsaYxhz', 'account-2', 'c-uA3NdtDm1T', 'req_01jfpMFtCtM786Eyj13MQWCu', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:02.281+00', 5807039189656593564, 8738088678908331388, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01QZvhTiTRYgkqzUYJ6BU9uD', 'account-254', 'c-EkwQr17S73', 'req_01Wfn8F1wy8VhqWquCwREsvQ', NULL, 'end_turn', '[["text",20]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:06.28+00', 1361661373024367373, 7405450228975819049, 31, 11, 24000, 2843, 5, 5296, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01REoXLskcfsjLdtLxEsZiHi', 'account-254', 'c-EkwQr17S73', 'req_01VTL93G5zMPkUuHkHKXUdn2', NULL, 'tool_use', '[["thinking",0],["thinking",0],["tool_use","refund"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:25.88+00', -3649078068054968949, 7405450228975819049, 5, 354, 9000, 684, NULL, 8275, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01RJ3SFcayJBFZU9mg6xQYxL', 'account-2', 'c-uA3NdtDm1T', 'req_01NYvU75Hu49ZdDD2ZzDAy3W', NULL, 'end_turn', '[["thinking",0],["text",40]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:00:39.361+00', -4195024421016871833, 8738088678908331388, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01SpSGuq2K64tVC7nBAfDiBF', 'account-17', NULL, 'req_01DNKN3vmN9tDGWBwWJSuMbX', NULL, 'end_turn', '[["text",20]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:00:01.5+00', 7475279375811614926, 4905387166444775306, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_retried_2', 'account-1', 'retried', NULL, NULL, NULL, '[]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:37.92+00', 9116626513436247560, 7405450228975819049, 11, 188, 12000, 11, NULL, 5847, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01T2zLwysjuhvE6S7EPrwv8W', 'account-148', NULL, 'req_01RvWm6rxBnwGxKGb8sKK8ML', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-15254', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:01.36+00', -6524036781530727170, 7405450228975819049, 36, 212, 0, 3000, NULL, 8028, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01WzB3Z7dxi6SeEtczcHfp7d', 'account-204', 'c-PA9BvDUBj9', 'req_01ps5MyEfrrTTuZNswB5MxNB', NULL, 'tool_use', '[["thinking",0],["thinking",0],["tool_use","refund"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:49.88+00', -3649078068054968949, 7405450228975819049, 13, 862, 18000, 1358, NULL, 2395, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01ahxgMqPMARYNhHwatHbpBR', 'account-2', 'c-uA3NdtDm1T', 'req_01RT742yppKzEAe8cgSYnQ9r', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:53.361+00', -5036067322499070263, 8738088678908331388, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01auiwnZAySnZgXJkLTPMwUY', 'account-204', 'c-PA9BvDUBj9', 'req_019x7dRi4HucRNByFY5EwEPD', NULL, 'end_turn', '[["text",20]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:09.36+00', -6524036781530727170, 7405450228975819049, 15, 168, 6000, 1135, NULL, 8519, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01c2vs5Q78pPckZAoNfCdGnh', 'account-204', 'c-PA9BvDUBj9', 'req_01XLXHUQpEQWbqqwQPWP3Jw3', NULL, 'tool_use', '[["thinking",0],["thinking",0],["tool_use","lookup"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:57.88+00', -3649078068054968949, 7405450228975819049, 5, 303, 21000, 93, NULL, 2187, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01ccqRfTVazWgb9eRku5djoP', 'account-2', 'c-uA3NdtDm1T', 'req_01zCjqnPyfkCR6faNW1R7sz3', NULL, 'end_turn', '[["thinking",0],["thinking",0],["text",40]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:28.48+00', 3521570031633326521, 7405450228975819049, 40, 110, 15000, 1250, 55, 6915, NULL, 4, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01ckqxdV25ZUBthCMRk9xwPf', 'account-118', NULL, 'req_01dFmqaYRBqsidnchKVNtAbt', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-1,1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14064', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:29.92+00', 9116626513436247560, 7405450228975819049, 45, 523, 9000, 429, NULL, 1519, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01dpE7bbY1GNQfgWkz5JGkvi', 'account-148', NULL, 'req_01tKogcV39u4ykuq7aMnfAFt', NULL, 'end_turn', '[["thinking",0],["thinking",0],["text",40]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-15254', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:05.88+00', -3649078068054968949, 7405450228975819049, 29, 238, 24000, 2734, NULL, 1867, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01g2M5EwkP9oPj411TQovJ7w', 'account-2', 'c-uA3NdtDm1T', 'req_01kEYqrtvZd1EYM4jdHNxu8y', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:01:19.36+00', -5018436973335829126, 7405450228975819049, 21, 472, 15000, 1874, 236, 3094, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01gqQgN5oy1Gc8CZ12HKQBQ7', 'account-17', NULL, 'req_01NuVHF2yaQuyoeEaBCZqDCn', NULL, 'tool_use', '[["thinking",0],["tool_use","search"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:58.28+00', 1361661373024367373, 7405450228975819049, 10, 107, 21000, 59, 53, 7957, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01hDWwwX4rKNRdx43Kc1vW5z', 'account-254', 'c-EkwQr17S73', 'req_01DKugm3d1FsJgxD9cioosKa', NULL, 'end_turn', '[["thinking",0],["text",40]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-6049', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:33.36+00', -6524036781530727170, 7405450228975819049, 28, 538, 15000, 679, NULL, 5333, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01hZpu78cSk7b8jmMZW62pLb', 'account-204', 'c-PA9BvDUBj9', 'req_01ZLiASSCqZvQ9eVWJPX5PiB', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:13.88+00', -3649078068054968949, 7405450228975819049, 14, 35, 27000, 565, NULL, 9189, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01iVXSuLBSLMmbj3w3kjU14K', 'account-2', 'c-uA3NdtDm1T', 'req_01xNvL8k5D7ZT65TjDPUz3gH', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:41.88+00', -3649078068054968949, 7405450228975819049, 18, 540, 15000, 2897, NULL, 8935, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01icX2gGnGFGE3SYeQY29maT', 'account-2', 'c-uA3NdtDm1T', 'req_01QhzFPfxES4x3YhdC2cLeZz', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:01:03.36+00', -5018436973335829126, 7405450228975819049, 8, 588, 9000, 2596, 294, 5999, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01j9mms3eaWmEPokGd4EXMNq', 'account-17', NULL, 'req_01p6ebCTwkrVaCSRsNT8Dk3s', NULL, 'end_turn', '[["thinking",0],["text",40]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:49.36+00', -6524036781530727170, 7405450228975819049, 47, 540, 21000, 2560, NULL, 9156, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01jHsmN6CUh2uyryYwcYouGN', 'account-204', 'c-PA9BvDUBj9', 'req_01UbiJfb1BXKqdnoAfEMMGU3', NULL, 'end_turn', '[["thinking",0],["text",40]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:01:27.36+00', -5018436973335829126, 7405450228975819049, 9, 225, 18000, 1572, 112, 4442, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01jWJCfXSckRW8rZAYgJ8FLK', 'account-17', NULL, 'req_01GbxoGxLa7Kx19MtukJedoR', NULL, 'tool_use', '[["thinking",0],["tool_use","read"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:44.48+00', 3521570031633326521, 7405450228975819049, 15, 326, 21000, 2695, 163, 2458, NULL, 4, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01kjzvrEv5ZVdCF6g42X1FZd', 'account-118', NULL, 'req_01g9NjbsRurbuq1NVUtx5gzu', NULL, 'end_turn', '[["thinking",0],["text",40]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-1,1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14064', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:01.88+00', -3649078068054968949, 7405450228975819049, 3, 756, 0, 386, NULL, 545, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01n1DQxaAqZ1nEMFJjsLfUjB', 'account-2', 'c-uA3NdtDm1T', 'req_01NsAaabZC8V2dPWJZv8KRDG', NULL, 'tool_use', '[["thinking",0],["tool_use","refund"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-13546', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:10.84+00', -3998411107528132187, 7405450228975819049, 5, 514, 0, 2882, 257, 7276, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01qHK3X4Vtd6c4khNTBzaWmA', 'account-316', NULL, 'req_01xNR4mdqfsubZXwSBBLaKsd', NULL, 'tool_use', '[["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-10761', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:12.48+00', 3521570031633326521, 7405450228975819049, 39, 470, 0, 9000, 235, 6000, NULL, 4, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01tGUPtQMMzGgF2nAETCq5S9', 'account-118', NULL, 'req_01vUJyRB4CJ3WTPV4q3LNmBn', NULL, 'end_turn', '[["thinking",0],["text",40]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-1,1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14064', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:13.92+00', 9116626513436247560, 7405450228975819049, 2, 107, 3000, 1143, NULL, 8127, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01tKq7ANStVJvLY7qDGoAcdQ', 'account-148', NULL, 'req_0192jWKuC6baytHr31QYU2Co', NULL, 'tool_use', '[["thinking",0],["tool_use","refund"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-15254', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:56.48+00', 3521570031633326521, 7405450228975819049, 5, 600, 3000, 2496, 300, 1868, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01uxDXQkwH8M2cbHj2PFcxkf', 'account-118', NULL, 'req_01ohuCNqWc66yxssVsYUBmnB', NULL, 'tool_use', '[["thinking",0],["tool_use","search"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14064', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:04.48+00', 3521570031633326521, 7405450228975819049, 27, 892, 6000, 1424, 446, 7422, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01vMEdpHigTcoT1udXs9RpVW', 'account-118', NULL, 'req_01ce92hURQ77GF4sxnAzYkqb', NULL, 'tool_use', '[["thinking",0],["thinking",0],["tool_use","write"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14064', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:25.36+00', -6524036781530727170, 7405450228975819049, 41, 106, 12000, 974, NULL, 2334, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01wWebD9ZnSrseRKV8Psb62s', 'account-204', 'c-PA9BvDUBj9', 'req_01Y25Mr9VZB76ohxfhPsafvt', NULL, 'tool_use', '[["thinking",0],["tool_use","read"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-4742', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:20.48+00', 3521570031633326521, 7405450228975819049, 21, 475, 12000, 2367, 237, 4348, NULL, 4, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01x6V3tKPM92KaX2Q6rHesTQ', 'account-118', NULL, 'req_01ygW32tDBeSMrrRutGnme6w', NULL, 'tool_use', '[["thinking",0],["tool_use","lookup"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20,-1,1]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14064', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:58:26.84+00', -3998411107528132187, 7405450228975819049, 33, 8, 6000, 2247, 4, 8177, NULL, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01xtiYDim1zkgKcYuCWuCd9M', 'account-316', NULL, 'req_01ytdizcMLPLDDU1DMA13jYy', NULL, 'tool_use', '[["thinking",0],["tool_use","search"]]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-10761', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:01:11.36+00', -5018436973335829126, 7405450228975819049, 13, 182, 12000, 1265, 91, 1380, NULL, 2, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'msg_01zSKZJgWUsYKvohe3si5rUn', 'account-17', NULL, 'req_01NhkcqnZfxK1frNsnmof1cK', NULL, 'tool_use', '[["thinking",0],["tool_use","AskUserQuestion"]]', '[["thinking_dropped","messages.1.content.0","prefix_binding_mismatch"],20]', NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 'u-14301', NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:59+00', 7475279375811614926, 4905387166444775306, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'msg_retried_1', 'account-1', 'retried', NULL, 'prefix_binding', NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:59:01.234+00', 7475279375811614926, 4905387166444775306, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 400, NULL, 'msg_stuck_1', 'account-1', 'stuck', NULL, 'prefix_binding', NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 10:38:31.988+00', NULL, NULL, 1, NULL, NULL);
INSERT INTO public.conversation_keys VALUES
	(4234834324612192451, 4234834324612192451, 'production', 'account-2', 'c-uA3NdtDm1T'),
	(1232619646219252, 4234834324612192451, NULL, NULL, NULL),
	(-1536460566541781284, -1536460566541781284, 'production', 'account-254', 'c-EkwQr17S73'),
	(453247137705970, -1536460566541781284, NULL, NULL, NULL),
	(532223737925176, -1536460566541781284, NULL, NULL, NULL),
	(292352116147857, 292352116147857, NULL, NULL, NULL),
	(1791631136435015, 1791631136435015, NULL, NULL, NULL),
	(1204013250283148, 1204013250283148, NULL, NULL, NULL),
	(-6313691507888543340, -6313691507888543340, 'production', 'account-204', 'c-PA9BvDUBj9'),
	(1791280175305502, -6313691507888543340, NULL, NULL, NULL),
	(1226776028409351, -6313691507888543340, NULL, NULL, NULL),
	(963427731601169, 963427731601169, NULL, NULL, NULL),
	(1688011571894541, 1688011571894541, NULL, NULL, NULL),
	(-3319673159197718324, -3319673159197718324, 'production', 'account-1', 'stuck'),
	(840648702505822392, 840648702505822392, 'production', 'account-1', 'retried');
INSERT INTO public.conversation_profiles VALUES
	(2914241249079442921, '{service-0}', '{"environment":"production","service":"service-0","sources":[{"environment":"production","service":"service-0","release":"1.410.0","route":"api.anthropic.com","model":"claude-opus-5-6"}],"state":"intact","cause":null,"views":["all","silent"],"services":[{"environment":"production","service":"service-0","verdict":"ready","behaviors":["drop_block"],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-0","release":"1.410.0","began":true,"continued":true,"diagnosed":true,"thought":true,"causes":[]}]}'),
	(1068134053378927693, '{service-9}', '{"environment":"production","service":"service-9","sources":[{"environment":"production","service":"service-9","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"}],"state":"intact","cause":null,"views":["all","silent"],"services":[{"environment":"production","service":"service-9","verdict":"ready","behaviors":["drop_block"],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-9","release":"1.410.0","began":true,"continued":true,"diagnosed":true,"thought":true,"causes":[]}]}'),
	(5043068158759440186, '{service-5}', '{"environment":"production","service":"service-5","sources":[{"environment":"production","service":"service-5","release":"1.410.0","route":"api.anthropic.com","model":"claude-haiku-5-5"}],"state":"intact","cause":null,"views":["all"],"services":[{"environment":"production","service":"service-5","verdict":"ready","behaviors":["drop_block"],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-5","release":"1.410.0","began":true,"continued":true,"diagnosed":true,"thought":true,"causes":[]}]}'),
	(-8286772395971644240, '{service-1}', '{"environment":"production","service":"service-1","sources":[{"environment":"production","service":"service-1","release":"1.410.0","route":"api.anthropic.com","model":"claude-sonnet-5-6"}],"state":"intact","cause":null,"views":["all"],"services":[{"environment":"production","service":"service-1","verdict":"ready","behaviors":["drop_block"],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-1","release":"1.410.0","began":true,"continued":true,"diagnosed":true,"thought":true,"causes":[]}]}'),
	(2179070242892476311, '{service-0}', '{"environment":"production","service":"service-0","sources":[{"environment":"production","service":"service-0","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"}],"state":"broken","cause":"tool_schema_changed","views":["all","broken","silent"],"services":[{"environment":"production","service":"service-0","verdict":"drops","behaviors":["drop_block"],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-0","release":"1.410.0","began":true,"continued":true,"diagnosed":true,"thought":true,"causes":[{"cause":"tool_schema_changed","path":"tools.search"}]}]}'),
	(-5372740226726088471, '{service-8}', '{"environment":"production","service":"service-8","sources":[{"environment":"production","service":"service-8","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-1"}],"state":"broken","cause":"first_message_rewritten","views":["all","broken","silent"],"services":[{"environment":"production","service":"service-8","verdict":"drops","behaviors":["drop_block"],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-8","release":"1.410.0","began":true,"continued":true,"diagnosed":true,"thought":true,"causes":[{"cause":"first_message_rewritten","path":null}]}]}'),
	(-936668145368474143, '{service-2}', '{"environment":"production","service":"service-2","sources":[{"environment":"production","service":"service-2","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"}],"state":"broken","cause":"tool_set_changed","views":["all","broken"],"services":[{"environment":"production","service":"service-2","verdict":"drops","behaviors":["drop_block"],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-2","release":"1.410.0","began":true,"continued":true,"diagnosed":true,"thought":true,"causes":[{"cause":"tool_set_changed","path":"tools.search"}]}]}'),
	(5389450681341052220, '{service-2}', '{"environment":"production","service":"service-2","sources":[{"environment":"production","service":"service-2","release":"1.410.0","route":"api.anthropic.com","model":"claude-haiku-5-5"}],"state":"intact","cause":null,"views":["all"],"services":[{"environment":"production","service":"service-2","verdict":null,"behaviors":[null],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-2","release":"1.410.0","began":true,"causes":[]}]}'),
	(-6777121563852522941, '{service-1}', '{"environment":"production","service":"service-1","sources":[{"environment":"production","service":"service-1","release":"1.0.0","route":"unknown","model":"claude-fable-5-1"}],"state":"stuck","cause":null,"views":["all","broken","stuck"],"services":[{"environment":"production","service":"service-1","verdict":"rejected_today","behaviors":[null],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-1","release":"1.0.0","began":true,"causes":[],"refused":true}]}'),
	(-4693548818146113965, '{service-1}', '{"environment":"production","service":"service-1","sources":[{"environment":"production","service":"service-1","release":"1.0.0","route":"unknown","model":"claude-fable-5-1"}],"state":"recovered","cause":null,"views":["all","broken"],"services":[{"environment":"production","service":"service-1","verdict":"rejected_today","behaviors":[null],"reliesOn":[]}],"releases":[{"environment":"production","service":"service-1","release":"1.0.0","began":true,"continued":true,"causes":[],"refused":true}]}');
INSERT INTO public.conversation_totals VALUES
	('2027-01-02 08:00:00+00', 2914241249079442921, 11, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', 2914241249079442921, 11, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', 2914241249079442921, 11, 0, 1, 1, 'day', 'account-2'),
	('2027-01-02 08:00:00+00', 1068134053378927693, 8, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', 1068134053378927693, 8, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', 1068134053378927693, 8, 0, 1, 1, 'day', 'account-254'),
	('2027-01-02 08:00:00+00', 5043068158759440186, 5, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', 5043068158759440186, 5, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', 5043068158759440186, 5, 0, 1, 1, 'day', 'account-148'),
	('2027-01-02 08:00:00+00', -8286772395971644240, 6, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', -8286772395971644240, 6, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', -8286772395971644240, 6, 0, 1, 1, 'day', 'account-316'),
	('2027-01-02 08:00:00+00', 2179070242892476311, 8, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', 2179070242892476311, 8, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', 2179070242892476311, 8, 0, 1, 1, 'day', 'account-118'),
	('2027-01-02 08:00:00+00', -5372740226726088471, 10, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', -5372740226726088471, 10, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', -5372740226726088471, 10, 0, 1, 1, 'day', 'account-204'),
	('2027-01-02 09:00:00+00', -936668145368474143, 9, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', -936668145368474143, 9, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', -936668145368474143, 9, 0, 1, 1, 'day', 'account-17'),
	('2027-01-02 09:00:00+00', 5389450681341052220, 0, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', 5389450681341052220, 0, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', 5389450681341052220, 0, 0, 1, 1, 'day', 'account-17'),
	('2027-01-02 08:00:00+00', -6777121563852522941, 0, 0, 1, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', -6777121563852522941, 0, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', -6777121563852522941, 0, 0, 1, 1, 'day', 'account-1'),
	('2027-01-02 08:00:00+00', -4693548818146113965, 0, 0, 1, 0, 'hour', ''),
	('2027-01-02 09:00:00+00', -4693548818146113965, 0, 0, 0, 1, 'hour', ''),
	('2027-01-02 00:00:00+00', -4693548818146113965, 0, 0, 1, 1, 'day', ''),
	('2027-01-02 00:00:00+00', -4693548818146113965, 0, 0, 1, 1, 'day', 'account-1');
INSERT INTO public.conversations VALUES
	(4234834324612192451, '2027-01-02 08:58:01.88+00', '2027-01-02 08:59:13.88+00', 2914241249079442921, -3649078068054968949, 10, 8000, 11, 0, NULL, 'account-2', NULL, 'c-uA3NdtDm1T', 'msg_01n1DQxaAqZ1nEMFJjsLfUjB', '{"attempts":10,"outlined":10,"reporting":10,"hidden_responses":1}', '{"hidden":{"id":"msg_01DfRiMwqPzYp7MhcaArKH1t","time":1798880289880}}', NULL),
	(-1536460566541781284, '2027-01-02 08:58:02.28+00', '2027-01-02 08:59:06.28+00', 1068134053378927693, 1361661373024367373, 9, 8000, 8, 0, NULL, 'account-254', NULL, 'c-EkwQr17S73', 'msg_0136cHkJXDCoGnFxAsCuamhe', '{"attempts":10,"outlined":9,"reporting":9,"helper_calls":1,"hidden_responses":1}', '{"hidden":{"id":"msg_01REoXLskcfsjLdtLxEsZiHi","time":1798880346280}}', NULL),
	(292352116147857, '2027-01-02 08:58:05.92+00', '2027-01-02 08:58:37.92+00', 5043068158759440186, 9116626513436247560, 5, 8000, 5, 0, NULL, 'account-148', NULL, NULL, 'msg_018UxFSmPFBntp95k75TGStw', '{"attempts":5,"outlined":5,"reporting":5}', NULL, NULL),
	(1791631136435015, '2027-01-02 08:58:10.84+00', '2027-01-02 08:58:50.84+00', -8286772395971644240, -3998411107528132187, 6, 8000, 6, 0, NULL, 'account-316', NULL, NULL, 'msg_01qHK3X4Vtd6c4khNTBzaWmA', '{"attempts":6,"outlined":6,"reporting":6}', NULL, NULL),
	(1204013250283148, '2027-01-02 08:58:48.48+00', '2027-01-02 08:59:44.48+00', 2179070242892476311, 3521570031633326521, 8, 8000, 8, 0, NULL, 'account-118', NULL, NULL, 'msg_01CWpSV8LhwbMg2bk49sBf2U', '{"attempts":8,"outlined":8,"reporting":8,"hidden_responses":1,"prefix_mismatches":5,"breaks":1}', '{"hidden":{"id":"msg_01vMEdpHigTcoT1udXs9RpVW","time":1798880344480},"fault":{"id":"msg_01kjzvrEv5ZVdCF6g42X1FZd","time":1798880384480}}', NULL),
	(-6313691507888543340, '2027-01-02 08:58:53.36+00', '2027-01-02 08:59:49.36+00', -5372740226726088471, -6524036781530727170, 8, 8000, 10, 0, NULL, 'account-204', NULL, 'c-PA9BvDUBj9', 'msg_017rUWcEDsfrCQ3CXmoCQi33', '{"attempts":9,"hidden_responses":3,"outlined":8,"reporting":8,"helper_calls":1,"prefix_mismatches":7,"breaks":1}', '{"hidden":{"id":"msg_01c2vs5Q78pPckZAoNfCdGnh","time":1798880349360},"fault":{"id":"msg_01jHsmN6CUh2uyryYwcYouGN","time":1798880389360}}', NULL),
	(963427731601169, '2027-01-02 09:00:39.36+00', '2027-01-02 09:01:43.36+00', -936668145368474143, -5018436973335829126, 9, 8000, 9, 0, NULL, 'account-17', NULL, NULL, 'msg_01GTbfR9ycWvwwzPDHp15siF', '{"attempts":9,"outlined":9,"reporting":9,"prefix_mismatches":7,"breaks":1}', '{"fault":{"id":"msg_011kFuL7b9y677Bs6aZkNGii","time":1798880503360}}', NULL),
	(1688011571894541, '2027-01-02 09:00:39.361+00', '2027-01-02 09:00:39.361+00', 5389450681341052220, -4195024421016871833, 1, 0, 0, 0, NULL, 'account-17', NULL, NULL, 'msg_01SpSGuq2K64tVC7nBAfDiBF', '{"attempts":1,"outlined":1,"reporting":1}', NULL, NULL),
	(-3319673159197718324, '2027-01-02 08:59:01.234+00', '2027-01-02 08:59:01.234+00', -6777121563852522941, 7475279375811614926, 1, 0, 0, 0, NULL, 'account-1', NULL, 'stuck', 'msg_stuck_1', '{"attempts":1,"rejected":1,"rejected_without_outline":1,"prefix_mismatches":1,"reporting":1,"rejected_since_answer":1}', '{"fault":{"id":"msg_stuck_1","time":1798880341234}}', NULL),
	(840648702505822392, '2027-01-02 08:59:59+00', '2027-01-02 09:00:01.5+00', -4693548818146113965, 7475279375811614926, 2, 2500, 0, 0, NULL, 'account-1', NULL, 'retried', 'msg_retried_1', '{"attempts":2,"rejected":1,"rejected_without_outline":1,"prefix_mismatches":1,"reporting":2}', '{"fault":{"id":"msg_retried_1","time":1798880399000}}', NULL);
INSERT INTO public.daily_account_sources_2027_01_01 VALUES
	('2027-01-02 00:00:00+00', -6524036781530727170, 14, NULL, NULL, 8, NULL, 8, 8, NULL, NULL, 7, NULL, NULL, NULL, 6, 3, NULL, 3, 3, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-204', 258, 2966, 81000, 12048, NULL, NULL, NULL, NULL, NULL, 8, NULL, NULL, NULL, 8, NULL, NULL),
	('2027-01-02 00:00:00+00', -5036067322499070263, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-204', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', -5018436973335829126, 14, NULL, NULL, 9, NULL, 9, 9, NULL, NULL, 7, NULL, NULL, NULL, 7, NULL, NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-17', 217, 4452, 102000, 21638, NULL, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, 9, NULL, NULL),
	('2027-01-02 00:00:00+00', -4195024421016871833, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-17', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', -3998411107528132187, NULL, NULL, NULL, 6, NULL, 6, 6, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-316', 102, 3266, 45000, 8407, NULL, NULL, NULL, NULL, NULL, 6, NULL, NULL, NULL, 6, NULL, NULL),
	('2027-01-02 00:00:00+00', -3649078068054968949, NULL, NULL, NULL, 10, NULL, 10, 10, NULL, NULL, NULL, NULL, NULL, NULL, 8, 1, NULL, 1, 7, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-2', 148, 5213, 135000, 12346, NULL, NULL, NULL, NULL, NULL, 10, NULL, NULL, NULL, 10, NULL, NULL),
	('2027-01-02 00:00:00+00', 1361661373024367373, NULL, NULL, NULL, 9, NULL, 9, 9, NULL, NULL, NULL, NULL, NULL, NULL, 7, 1, NULL, 1, 6, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-254', 230, 4003, 108000, 13493, NULL, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, 9, NULL, NULL),
	('2027-01-02 00:00:00+00', 3521570031633326521, 20, NULL, NULL, 8, NULL, 8, 8, NULL, NULL, 5, NULL, NULL, NULL, 6, 1, NULL, 1, 5, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-118', 179, 3253, 75000, 22764, NULL, NULL, NULL, NULL, NULL, 8, NULL, NULL, NULL, 8, NULL, NULL),
	('2027-01-02 00:00:00+00', 5807039189656593564, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-254', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', 7475279375811614926, NULL, NULL, NULL, 3, NULL, 3, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, NULL, NULL),
	('2027-01-02 00:00:00+00', 9116626513436247560, NULL, NULL, NULL, 5, NULL, 5, 5, NULL, NULL, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-148', 114, 1793, 30000, 6926, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, 5, NULL, NULL);
INSERT INTO public.daily_accounts_2027_01_01 VALUES
	('2027-01-02 00:00:00+00', NULL, NULL, NULL, 3, NULL, 3, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-1', 'production', 'claude-fable-5-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, NULL, NULL),
	('2027-01-02 00:00:00+00', 20, NULL, NULL, 8, NULL, 8, 8, NULL, NULL, 5, NULL, NULL, NULL, 6, 1, NULL, 1, 5, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-118', 'production', 'claude-fable-5-2', 179, 3253, 75000, 22764, NULL, NULL, NULL, NULL, NULL, 8, NULL, NULL, NULL, 8, NULL, NULL),
	('2027-01-02 00:00:00+00', NULL, NULL, NULL, 5, NULL, 5, 5, NULL, NULL, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-148', 'production', 'claude-haiku-5-5', 114, 1793, 30000, 6926, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, 5, NULL, NULL),
	('2027-01-02 00:00:00+00', 14, NULL, NULL, 9, NULL, 9, 9, NULL, NULL, 7, NULL, NULL, NULL, 7, NULL, NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-17', 'production', 'claude-fable-5-2', 217, 4452, 102000, 21638, NULL, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, 9, NULL, NULL),
	('2027-01-02 00:00:00+00', NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-17', 'production', 'claude-haiku-5-5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', NULL, NULL, NULL, 10, NULL, 10, 10, NULL, NULL, NULL, NULL, NULL, NULL, 8, 1, NULL, 1, 7, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-2', 'production', 'claude-opus-5-6', 148, 5213, 135000, 12346, NULL, NULL, NULL, NULL, NULL, 10, NULL, NULL, NULL, 10, NULL, NULL),
	('2027-01-02 00:00:00+00', 14, NULL, NULL, 8, NULL, 8, 8, NULL, NULL, 7, NULL, NULL, NULL, 6, 3, NULL, 3, 3, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-204', 'production', 'claude-fable-5-1', 258, 2966, 81000, 12048, NULL, NULL, NULL, NULL, NULL, 8, NULL, NULL, NULL, 8, NULL, NULL),
	('2027-01-02 00:00:00+00', NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-204', 'production', 'claude-haiku-5-5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', NULL, NULL, NULL, 9, NULL, 9, 9, NULL, NULL, NULL, NULL, NULL, NULL, 7, 1, NULL, 1, 6, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-254', 'production', 'claude-fable-5-2', 230, 4003, 108000, 13493, NULL, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, 9, NULL, NULL),
	('2027-01-02 00:00:00+00', NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-254', 'production', 'claude-haiku-5-5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', NULL, NULL, NULL, 6, NULL, 6, 6, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'account-316', 'production', 'claude-sonnet-5-6', 102, 3266, 45000, 8407, NULL, NULL, NULL, NULL, NULL, 6, NULL, NULL, NULL, 6, NULL, NULL);
INSERT INTO public.daily_sources_2027_01_01 VALUES
	('2027-01-02 00:00:00+00', -6524036781530727170, 14, NULL, NULL, 8, NULL, 8, 8, NULL, NULL, 7, NULL, NULL, NULL, 6, 3, NULL, 3, 3, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 258, 2966, 81000, 12048, NULL, NULL, NULL, NULL, NULL, 8, NULL, NULL, NULL, 8, NULL, NULL),
	('2027-01-02 00:00:00+00', -5036067322499070263, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', -5018436973335829126, 14, NULL, NULL, 9, NULL, 9, 9, NULL, NULL, 7, NULL, NULL, NULL, 7, NULL, NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 217, 4452, 102000, 21638, NULL, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, 9, NULL, NULL),
	('2027-01-02 00:00:00+00', -4195024421016871833, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', -3998411107528132187, NULL, NULL, NULL, 6, NULL, 6, 6, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 102, 3266, 45000, 8407, NULL, NULL, NULL, NULL, NULL, 6, NULL, NULL, NULL, 6, NULL, NULL),
	('2027-01-02 00:00:00+00', -3649078068054968949, NULL, NULL, NULL, 10, NULL, 10, 10, NULL, NULL, NULL, NULL, NULL, NULL, 8, 1, NULL, 1, 7, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 148, 5213, 135000, 12346, NULL, NULL, NULL, NULL, NULL, 10, NULL, NULL, NULL, 10, NULL, NULL),
	('2027-01-02 00:00:00+00', 1361661373024367373, NULL, NULL, NULL, 9, NULL, 9, 9, NULL, NULL, NULL, NULL, NULL, NULL, 7, 1, NULL, 1, 6, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 230, 4003, 108000, 13493, NULL, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, 9, NULL, NULL),
	('2027-01-02 00:00:00+00', 3521570031633326521, 20, NULL, NULL, 8, NULL, 8, 8, NULL, NULL, 5, NULL, NULL, NULL, 6, 1, NULL, 1, 5, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 179, 3253, 75000, 22764, NULL, NULL, NULL, NULL, NULL, 8, NULL, NULL, NULL, 8, NULL, NULL),
	('2027-01-02 00:00:00+00', 5807039189656593564, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 00:00:00+00', 7475279375811614926, NULL, NULL, NULL, 3, NULL, 3, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, NULL, NULL),
	('2027-01-02 00:00:00+00', 9116626513436247560, NULL, NULL, NULL, 5, NULL, 5, 5, NULL, NULL, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 114, 1793, 30000, 6926, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, 5, NULL, NULL);
INSERT INTO public.diagnosis_changes VALUES
	(true, 1, 1);
INSERT INTO public.faulty_calls VALUES
	(4096, '2027-01-02 10:38:31.988+00', 4234834324612192451, '2027-01-02 08:58:01.88+00', -3649078068054968949, 1, 'account-2', true, true),
	(10752, '2027-01-02 10:38:31.988+00', 4234834324612192451, '2027-01-02 08:58:09.88+00', -3649078068054968949, 2, 'account-2', true, true),
	(4096, '2027-01-02 10:38:31.988+00', -1536460566541781284, '2027-01-02 08:58:02.28+00', 1361661373024367373, 1, 'account-254', true, true),
	(10752, '2027-01-02 10:38:31.988+00', -1536460566541781284, '2027-01-02 08:59:06.28+00', 1361661373024367373, 10, 'account-254', true, true),
	(4096, '2027-01-02 10:38:31.988+00', 292352116147857, '2027-01-02 08:58:05.92+00', 9116626513436247560, 1, 'account-148', true, true),
	(4096, '2027-01-02 10:38:31.988+00', 1791631136435015, '2027-01-02 08:58:10.84+00', -3998411107528132187, 1, 'account-316', true, true),
	(4096, '2027-01-02 10:38:31.988+00', 1204013250283148, '2027-01-02 08:58:48.48+00', 3521570031633326521, 1, 'account-118', true, true),
	(10752, '2027-01-02 10:38:31.988+00', 1204013250283148, '2027-01-02 08:59:04.48+00', 3521570031633326521, 3, 'account-118', true, true),
	(68, '2027-01-02 10:38:31.988+00', 1204013250283148, '2027-01-02 08:59:12.48+00', 3521570031633326521, 4, 'account-118', true, true),
	(4164, '2027-01-02 10:38:31.988+00', 1204013250283148, '2027-01-02 08:59:20.48+00', 3521570031633326521, 5, 'account-118', true, true),
	(4164, '2027-01-02 10:38:31.988+00', 1204013250283148, '2027-01-02 08:59:28.48+00', 3521570031633326521, 6, 'account-118', true, true),
	(4164, '2027-01-02 10:38:31.988+00', 1204013250283148, '2027-01-02 08:59:36.48+00', 3521570031633326521, 7, 'account-118', true, true),
	(68, '2027-01-02 10:38:31.988+00', 1204013250283148, '2027-01-02 08:59:44.48+00', 3521570031633326521, 8, 'account-118', true, true),
	(10752, '2027-01-02 10:38:31.988+00', -6313691507888543340, '2027-01-02 08:58:53.36+00', -6524036781530727170, 1, 'account-204', true, true),
	(10820, '2027-01-02 10:38:31.988+00', -6313691507888543340, '2027-01-02 08:59:01.36+00', -6524036781530727170, 3, 'account-204', true, true),
	(10820, '2027-01-02 10:38:31.988+00', -6313691507888543340, '2027-01-02 08:59:09.36+00', -6524036781530727170, 4, 'account-204', true, true),
	(68, '2027-01-02 10:38:31.988+00', -6313691507888543340, '2027-01-02 08:59:17.36+00', -6524036781530727170, 5, 'account-204', true, true),
	(4164, '2027-01-02 10:38:31.988+00', -6313691507888543340, '2027-01-02 08:59:25.36+00', -6524036781530727170, 6, 'account-204', true, true),
	(4164, '2027-01-02 10:38:31.988+00', -6313691507888543340, '2027-01-02 08:59:33.36+00', -6524036781530727170, 7, 'account-204', true, true),
	(4164, '2027-01-02 10:38:31.988+00', -6313691507888543340, '2027-01-02 08:59:41.36+00', -6524036781530727170, 8, 'account-204', true, true),
	(68, '2027-01-02 10:38:31.988+00', -6313691507888543340, '2027-01-02 08:59:49.36+00', -6524036781530727170, 9, 'account-204', true, true),
	(4096, '2027-01-02 10:38:31.988+00', 963427731601169, '2027-01-02 09:00:39.36+00', -5018436973335829126, 1, 'account-17', true, true),
	(4164, '2027-01-02 10:38:31.988+00', 963427731601169, '2027-01-02 09:00:55.36+00', -5018436973335829126, 3, 'account-17', true, true),
	(68, '2027-01-02 10:38:31.988+00', 963427731601169, '2027-01-02 09:01:03.36+00', -5018436973335829126, 4, 'account-17', true, true),
	(4164, '2027-01-02 10:38:31.988+00', 963427731601169, '2027-01-02 09:01:11.36+00', -5018436973335829126, 5, 'account-17', true, true),
	(4164, '2027-01-02 10:38:31.988+00', 963427731601169, '2027-01-02 09:01:19.36+00', -5018436973335829126, 6, 'account-17', true, true),
	(4164, '2027-01-02 10:38:31.988+00', 963427731601169, '2027-01-02 09:01:27.36+00', -5018436973335829126, 7, 'account-17', true, true),
	(68, '2027-01-02 10:38:31.988+00', 963427731601169, '2027-01-02 09:01:35.36+00', -5018436973335829126, 8, 'account-17', true, true),
	(4164, '2027-01-02 10:38:31.988+00', 963427731601169, '2027-01-02 09:01:43.36+00', -5018436973335829126, 9, 'account-17', true, true),
	(2, '2027-01-02 10:38:31.988+00', -3319673159197718324, '2027-01-02 08:59:01.234+00', 7475279375811614926, 1, 'account-1', false, true),
	(2, '2027-01-02 10:38:31.988+00', 840648702505822392, '2027-01-02 08:59:59+00', 7475279375811614926, 1, 'account-1', true, true);
INSERT INTO public.findings VALUES
	('2027-01-02 08:59:12.48+00', 'msg_01tGUPtQMMzGgF2nAETCq5S9', 3521570031633326521, 'account-118', 'msg_01CWpSV8LhwbMg2bk49sBf2U', 1, 4, 0, 'tool_schema_changed', 'tools.search', 'tools.search', 'dropped', 1204013250283148, '2027-01-02 08:58:48.48+00', '2027-01-02 08:59:04.48+00', 'msg_01vMEdpHigTcoT1udXs9RpVW', '1.410.0', '2027-01-02 10:38:32.259+00', 'service-0', 1204013250283148, '[["claude-fable-5-2",1,1,7424,0,809]]'),
	('2027-01-02 08:59:01.36+00', 'msg_01WzB3Z7dxi6SeEtczcHfp7d', -6524036781530727170, 'account-204', 'c-PA9BvDUBj9', 1, 2, 0, 'first_message_rewritten', 'messages.0.content.0', NULL, 'dropped', 1791280175305502, '2027-01-02 08:58:53.36+00', '2027-01-02 08:58:53.36+00', 'msg_017rUWcEDsfrCQ3CXmoCQi33', '1.410.0', '2027-01-02 10:38:32.259+00', 'service-8', -6313691507888543340, '[["claude-fable-5-1",1,1,265,0,0],["claude-fable-5-1",1,1,0,0,null]]'),
	('2027-01-02 09:00:55.36+00', 'msg_019MbyffoFWNjT75XocCgRxm', -5018436973335829126, 'account-17', 'msg_01GTbfR9ycWvwwzPDHp15siF', 1, 2, 0, 'tool_set_changed', 'tools.search', 'tools.search', 'dropped', 963427731601169, '2027-01-02 09:00:39.36+00', '2027-01-02 09:00:47.36+00', 'msg_01Hd7s1PLZWChf6tTKibY4pp', '1.410.0', '2027-01-02 10:38:32.259+00', 'service-2', 963427731601169, '[["claude-fable-5-2",1,1,3414,0,413]]');
INSERT INTO public.hourly_sources_2027_01_01 VALUES
	('2027-01-02 08:00:00+00', -6524036781530727170, 14, NULL, NULL, 8, NULL, 8, 8, NULL, NULL, 7, NULL, NULL, NULL, 6, 3, NULL, 3, 3, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 258, 2966, 81000, 12048, NULL, NULL, NULL, NULL, NULL, 8, NULL, NULL, NULL, 8, NULL, NULL),
	('2027-01-02 08:00:00+00', -5036067322499070263, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:00:00+00', -3998411107528132187, NULL, NULL, NULL, 6, NULL, 6, 6, NULL, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 102, 3266, 45000, 8407, NULL, NULL, NULL, NULL, NULL, 6, NULL, NULL, NULL, 6, NULL, NULL),
	('2027-01-02 08:00:00+00', -3649078068054968949, NULL, NULL, NULL, 10, NULL, 10, 10, NULL, NULL, NULL, NULL, NULL, NULL, 8, 1, NULL, 1, 7, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 148, 5213, 135000, 12346, NULL, NULL, NULL, NULL, NULL, 10, NULL, NULL, NULL, 10, NULL, NULL),
	('2027-01-02 08:00:00+00', 1361661373024367373, NULL, NULL, NULL, 9, NULL, 9, 9, NULL, NULL, NULL, NULL, NULL, NULL, 7, 1, NULL, 1, 6, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 230, 4003, 108000, 13493, NULL, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, 9, NULL, NULL),
	('2027-01-02 08:00:00+00', 3521570031633326521, 20, NULL, NULL, 8, NULL, 8, 8, NULL, NULL, 5, NULL, NULL, NULL, 6, 1, NULL, 1, 5, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 179, 3253, 75000, 22764, NULL, NULL, NULL, NULL, NULL, 8, NULL, NULL, NULL, 8, NULL, NULL),
	('2027-01-02 08:00:00+00', 5807039189656593564, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 08:00:00+00', 7475279375811614926, NULL, NULL, NULL, 2, NULL, 2, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL),
	('2027-01-02 08:00:00+00', 9116626513436247560, NULL, NULL, NULL, 5, NULL, 5, 5, NULL, NULL, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 114, 1793, 30000, 6926, NULL, NULL, NULL, NULL, NULL, 5, NULL, NULL, NULL, 5, NULL, NULL),
	('2027-01-02 09:00:00+00', -5018436973335829126, 14, NULL, NULL, 9, NULL, 9, 9, NULL, NULL, 7, NULL, NULL, NULL, 7, NULL, NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 217, 4452, 102000, 21638, NULL, NULL, NULL, NULL, NULL, 9, NULL, NULL, NULL, 9, NULL, NULL),
	('2027-01-02 09:00:00+00', -4195024421016871833, NULL, NULL, NULL, 1, NULL, 1, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL),
	('2027-01-02 09:00:00+00', 7475279375811614926, NULL, NULL, NULL, 1, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO public.keyrings OVERRIDING SYSTEM VALUE VALUES
	(1, 'aes256gcm:bw1w3fjf5VO+uBdka84toqOlcBAEyR/1iFFjG5WeCxGIxDBMVuSiUtOrAmehYv0u2paoSt7iTLCC3zxDqc6urDtrWgFrn3OJzrGdA4QF1fLEiKiz+J87Hw71MWkYK7Q2bneysk5bTx7j2R4C4g0nnvy+bcgq+aY0G+nnXVMU+M28GPIWlVpdvM3s6H9cgSgvMnIrxEfg2PyI/5/sY//WdK7wP9eFGB2DoEXNvQUZx/6nnSILYaSoKCo6Z8qBcvnKrzUtGNAgQJWn');
INSERT INTO public.lineages VALUES
	(532223737925176, '2027-01-02 08:58:02.281+00', '2027-01-02 08:58:02.281+00', 5807039189656593564, 1, 0, 0, 'account-254', 'msg_01QZvhTiTRYgkqzUYJ6BU9uD', 'c-EkwQr17S73', NULL, NULL, NULL, NULL, NULL, 'msg_01QZvhTiTRYgkqzUYJ6BU9uD', 0, 1),
	(1226776028409351, '2027-01-02 08:58:53.361+00', '2027-01-02 08:58:53.361+00', -5036067322499070263, 1, 0, 0, 'account-204', 'msg_01auiwnZAySnZgXJkLTPMwUY', 'c-PA9BvDUBj9', NULL, NULL, NULL, NULL, NULL, 'msg_01auiwnZAySnZgXJkLTPMwUY', 0, 1),
	(1688011571894541, '2027-01-02 09:00:39.361+00', '2027-01-02 09:00:39.361+00', -4195024421016871833, 1, 0, 0, 'account-17', 'msg_01SpSGuq2K64tVC7nBAfDiBF', NULL, NULL, NULL, NULL, NULL, NULL, 'msg_01SpSGuq2K64tVC7nBAfDiBF', 0, 1),
	(292352116147857, '2027-01-02 08:58:05.92+00', '2027-01-02 08:58:37.92+00', 9116626513436247560, 5, 5, 0, 'account-148', 'msg_018UxFSmPFBntp95k75TGStw', NULL, NULL, NULL, NULL, NULL, NULL, 'msg_01T2zLwysjuhvE6S7EPrwv8W', 0, 1),
	(1791631136435015, '2027-01-02 08:58:10.84+00', '2027-01-02 08:58:50.84+00', -3998411107528132187, 6, 6, 0, 'account-316', 'msg_01qHK3X4Vtd6c4khNTBzaWmA', NULL, NULL, NULL, NULL, NULL, NULL, 'msg_01E7MF84GDwXf6JvKD369J1M', 0, 1),
	(453247137705970, '2027-01-02 08:58:02.28+00', '2027-01-02 08:59:06.28+00', 1361661373024367373, 9, 8, 0, 'account-254', 'msg_0136cHkJXDCoGnFxAsCuamhe', 'c-EkwQr17S73', NULL, NULL, NULL, NULL, NULL, 'msg_01REoXLskcfsjLdtLxEsZiHi', 0, 1),
	(1232619646219252, '2027-01-02 08:58:01.88+00', '2027-01-02 08:59:13.88+00', -3649078068054968949, 10, 11, 0, 'account-2', 'msg_01n1DQxaAqZ1nEMFJjsLfUjB', 'c-uA3NdtDm1T', NULL, NULL, NULL, NULL, NULL, 'msg_01iVXSuLBSLMmbj3w3kjU14K', 0, 1),
	(1791280175305502, '2027-01-02 08:58:53.36+00', '2027-01-02 08:59:49.36+00', -6524036781530727170, 8, 10, 0, 'account-204', 'msg_017rUWcEDsfrCQ3CXmoCQi33', 'c-PA9BvDUBj9', NULL, NULL, NULL, NULL, NULL, 'msg_01jHsmN6CUh2uyryYwcYouGN', 2, 1),
	(963427731601169, '2027-01-02 09:00:39.36+00', '2027-01-02 09:01:43.36+00', -5018436973335829126, 9, 9, 0, 'account-17', 'msg_01GTbfR9ycWvwwzPDHp15siF', NULL, NULL, NULL, NULL, NULL, NULL, 'msg_011kFuL7b9y677Bs6aZkNGii', 2, 1),
	(1204013250283148, '2027-01-02 08:58:48.48+00', '2027-01-02 08:59:44.48+00', 3521570031633326521, 8, 8, 0, 'account-118', 'msg_01CWpSV8LhwbMg2bk49sBf2U', NULL, NULL, NULL, NULL, NULL, NULL, 'msg_01kjzvrEv5ZVdCF6g42X1FZd', 4, 1);
INSERT INTO public.outlines_2027_01_02 VALUES
	('2027-01-02 08:58:01.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{4174855981833950,279088518655432}', NULL, 'msg_01n1DQxaAqZ1nEMFJjsLfUjB', '\x98cd4009c41a053bca9c0587b8872ab510032a36d907427db9b04d4d7e00e6cd950111000ccd012994020600ccdc920101d92761206b474e7a4e31743139516c4a2063684b5841694135683859542374356d3846563750546f50c094cd0185cd02f400cd8968', '\x9491b17520744a304c7a5856736a4a54723a31329092ae7443614337775a566e4934753a39ae743270714858584f726b63543a3896bf6c506c4b4b484c514e444d50232d38544b415f6e3669624f20736561726368bd6c576e43715a36375874315723796a5f31594375574437442072656164be6c744c573249755870543453236476443065486b2d365147207772697465bf6c6855594a3761422d334a7323415a595331357456354f6b20726566756e64bf6c78524d705751774247786e234f713956696571446f4a62206c6f6f6b7570d9286c5365677a5150622d726b782362317778733444575a47552041736b557365725175657374696f6e'),
	('2027-01-02 08:58:02.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{8923421800534594,5289641278502936}', NULL, 'msg_0136cHkJXDCoGnFxAsCuamhe', '\x98cd4009c41aeb6b793e00d6292960f67d040a92706fb837b9b04d4d7e00e6cd950111000ccd012994020600ccdc920101d92761206b6a7555526441364173335120634e554c356b4873536c636423663069754e676451663963c094cd05a0cd01cccce6cd8968', '\x9491b1752074585a57736a5951627252483a31329092ae7443614337775a566e4934753a39ae743270714858584f726b63543a3896bf6c506c4b4b484c514e444d50232d38544b415f6e3669624f20736561726368bd6c576e43715a36375874315723796a5f31594375574437442072656164be6c744c573249755870543453236476443065486b2d365147207772697465bf6c6855594a3761422d334a7323415a595331357456354f6b20726566756e64bf6c78524d705751774247786e234f713956696571446f4a62206c6f6f6b7570d9286c5365677a5150622d726b782362317778733444575a47552041736b557365725175657374696f6e'),
	('2027-01-02 08:58:02.281+00', 532223737925176, 5807039189656593564, -1269979669, NULL, '{4981959880703440,6230253705162928}', NULL, 'msg_01QZvhTiTRYgkqzUYJ6BU9uD', '\x9809c41af280ba7706e9919a6ae1a306868b99c69c380ca554844168ad7b950111001e5c940100000f920101b161207455483356676345375f396d3a3230c0c0', '\x9491b17520746259744d63474f643039733a33309091af74484d51476c56645851437a3a313490'),
	('2027-01-02 08:58:05.92+00', 292352116147857, 9116626513436247560, 1284783821, NULL, '{8917843793011894,1387508253242196}', NULL, 'msg_018UxFSmPFBntp95k75TGStw', '\x98cd4009c41a735f215d009897473e9a3905e65359bb1246b9b04d4d7e00e6cd950111000ccd012994020600ccdc920101d92761206b764d4b784359326c38784c2063643134472d6a5f465f597423664c3851366b7a635a6f42c094cd0baecd030000cd8968', '\x9491b17520746e566b6371687161756f613a31329092ae7443614337775a566e4934753a39ae743270714858584f726b63543a3896bf6c506c4b4b484c514e444d50232d38544b415f6e3669624f20736561726368bd6c576e43715a36375874315723796a5f31594375574437442072656164be6c744c573249755870543453236476443065486b2d365147207772697465bf6c6855594a3761422d334a7323415a595331357456354f6b20726566756e64bf6c78524d705751774247786e234f713956696571446f4a62206c6f6f6b7570d9286c5365677a5150622d726b782362317778733444575a47552041736b557365725175657374696f6e'),
	('2027-01-02 08:58:09.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{3309346627887710,8112148351128594,2989047408665856,4174855981833950}', NULL, 'msg_01DfRiMwqPzYp7MhcaArKH1t', '\x98ce00014039c41a514cb6ad07717af2edb4c8054cb8108e06e5b9b04d4d7e00e6cd950349010ccd018894020600ccdc9401010132d93461206b694e6441567a456c38506e206b3339496b45734150436b4e20636753306a634e2d79383454235a784a6a434747687a726192cd1f40ce2334deda94cd115ccd02e900cd8968', '\x9292920002b175206f3561766d7832346772624d3a383890'),
	('2027-01-02 08:58:10.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{8076814085042854,6893502351746996,8923421800534594}', NULL, 'msg_01NB2HdoMWv2ZghS7gevQo4N', '\x98ce00014039c41ad27c33a70650df338b0183014373c799f5c9b9b04d4d7e00e6cd950349010ccd018894020600ccdc93010132d92761206b73733839377776414c483420634c6950505439573135716b236f337845654d435872796192cd1f40ce9f2460f794cd1264cd013acc9dcd8968', '\x9292920002b175206f6e726362656e3243577a373a383890'),
	('2027-01-02 08:58:10.84+00', 1791631136435015, -3998411107528132187, -1453308010, NULL, '{8709234391805110,8171249855547580}', NULL, 'msg_01qHK3X4Vtd6c4khNTBzaWmA', '\x98cd4009c41a428e3521026ccd16edf3940150ce3c772d4db9b04d4d7e00e6cd950111000ccd012994020600ccdc920101d92761206b507a65644f616738306e4a2063474a655736636f3861547a23306a4c674a75416c576d7ac094cd0b47cd0202cd0101cd8968', '\x9491b1752074716a6c6571794348376e483a31329092ae7443614337775a566e4934753a39ae743270714858584f726b63543a3896bf6c506c4b4b484c514e444d50232d38544b415f6e3669624f20736561726368bd6c576e43715a36375874315723796a5f31594375574437442072656164be6c744c573249755870543453236476443065486b2d365147207772697465bf6c6855594a3761422d334a7323415a595331357456354f6b20726566756e64bf6c78524d705751774247786e234f713956696571446f4a62206c6f6f6b7570d9286c5365677a5150622d726b782362317778733444575a47552041736b557365725175657374696f6e'),
	('2027-01-02 08:58:13.92+00', 292352116147857, 9116626513436247560, 1284783821, NULL, '{2553569445109970,3298465413738596,8917843793011894}', NULL, 'msg_01tKq7ANStVJvLY7qDGoAcdQ', '\x98ce00014039c41a844e88e6055caf4f32f7d4066c88939e5d5cb9b04d4d7e00e6cd950349010ccd018894020600ccdc93010132d92761206b31574a79394f5a654d4c552063677351775641515a4459362331587870734455694b4d7092cd1f40ce4c943ecd94cd10316b00cd8968', '\x9292920002b175206f424a6631346f716c4670553a383890'),
	('2027-01-02 08:58:17.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{4537021281137242,6854109858779752,3309346627887710}', '{8112148351128594}', 'msg_0131tKygzXU6sEAt3cPG8hey', '\x98ce00014039c41a63df70e405f22f50eb712a0366eeaf9ef3e2b9b04d4d7e00e6cd9505cc8e030ccd01e794020600ccdc9401013230d92761206b6257362d4b39504275666f2063664933554b52474546675123596166705932516341334d92cd1f40ce91e1826494cd1d30cd020000cd8968', '\x9292920004b175206f734171454a44655a782d6c3a383890'),
	('2027-01-02 08:58:18.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{3662691465083046,3185440757415040,8076814085042854}', NULL, 'msg_016tQgas158aw5u3PdsHjp4N', '\x98ce00014039c41ad98b3b0d03e53fa314181f03b9dd15d3ad4bb9b04d4d7e00e6cd9505cc81020ccd01e794020600ccdc93010132d92761206b73594f436a73585637614e206331755778336d57514d5073233539727657614552666e5192cd1f40cec2cc3d1094cd1ef5cd0355cd01aacd8968', '\x9292920004b175206f466b4977754e5f397348633a383890'),
	('2027-01-02 08:58:18.84+00', 1791631136435015, -3998411107528132187, -1453308010, NULL, '{233258819056998,5640490541851180,8709234391805110}', NULL, 'msg_01BVxB5quVMnPe1MteZ2roF5', '\x98ce00014039c41ad2edcd3d00187ce41b04c603d0538a7179f8b9b04d4d7e00e6cd950349010ccd018894020600ccdc93010132d92761206b4f54715f39634555674c762063597568756a3167394152362363354b55516b305f627a6292cd1f40cea960479694cd0bddcd0282cd0141cd8968', '\x9292920002b175206f526839686d5f5239347a4f3a383890'),
	('2027-01-02 08:58:21.92+00', 292352116147857, 9116626513436247560, 1284783821, NULL, '{8015421184660930,857928377653884,2553569445109970}', NULL, 'msg_01H2oJpbGRn4SEoZzfnCds73', '\x98ce00014039c41ad3ce5c5f05118a5d1295dc073ed2bd8837d4b9b04d4d7e00e6cd9505cc81020ccd01e794020600ccdc93010132d92761206b425f794157446331385f5820634b50505064757457694879236141482d3165784f58543992cd1f40ce5e08f8f394cd20d9cccf00cd8968', '\x9292920004b175206f78617437345861425276543a383890'),
	('2027-01-02 08:58:25.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{4906028000006266,8300599983516748,8797344521542588,4537021281137242}', NULL, 'msg_01RJ3SFcayJBFZU9mg6xQYxL', '\x98ce00014039c41a3d14ac5e0014d6c9a638ba05f9858c10b03bb9b04d4d7e00e6cd9507ccc6040ccd024694020600ccdc9401010132be61206b6b4c5f6670537450333755207457633353744e4639764a733a343092cd1f40ce4f0bdc3594cd25d9cd016200cd8968', '\x9292920006b175206f6a777045487a55724566773a383890'),
	('2027-01-02 08:58:26.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{5622245368825710,2892064143371620,7989119760629272,3662691465083046}', NULL, 'msg_01BX43y8T9TP3qWhLcDCeRty', '\x98ce00014039c41a9a5f9adb06a6fdeaa6953d0628026383b384b9b04d4d7e00e6cd9507ccb9030ccd024694020600ccdc9401010132be61206b474b7a31494464474142712074355674482d556a37376d303a343092cd1f40ce7de2484894cd234acd011acc8dcd8968', '\x9292920006b175206f4e71644d52684a587642493a383890'),
	('2027-01-02 08:58:26.84+00', 1791631136435015, -3998411107528132187, -1453308010, NULL, '{26829584550926,7340341916145668,233258819056998}', NULL, 'msg_01xtiYDim1zkgKcYuCWuCd9M', '\x98ce00014039c41a4ff6240306a0e13f3aef32053758ed530fc1b9b04d4d7e00e6cd9505cc81020ccd01e794020600ccdc93010132d92761206b7042737166493775506e4e20636c447039333164375657772332593579766b47536b633392cd1f40ced7d9ad9294cd20580804cd8968', '\x9292920004b175206f6c694d4e6143724b6b576e3a383890'),
	('2027-01-02 08:58:29.92+00', 292352116147857, 9116626513436247560, 1284783821, NULL, '{948080160911018,36413893998094,3822998033792160,1280826032198088,8015421184660930}', NULL, 'msg_01dpE7bbY1GNQfgWkz5JGkvi', '\x98ce00014039c41a2fa3c208026c9ac56b725f039aeacc6713c5b9b04d4d7e00e6cd9507ccb9030ccd024694020600ccdc950101010132d92b61206b2d5162745a4f677a377573206b3845504d345469764a66412074504678705a634d35665a5a3a343092cd1f40ce1168467c94cd2502cd020b00cd8968', '\x9292920006b175206f33384f3663777a715374673a383890'),
	('2027-01-02 08:58:33.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{1714315558818962,8329253514961944,4906028000006266}', NULL, 'msg_01PLvzpbm2FJoKT1cmsaYxhz', '\x98ce00014039c41a6985cc2204e4cc271b047002b2430991bb3fb9b04d4d7e00e6cd9509ccf50540cd02a594020600ccdc93010132d92761206b44334e6472767759527352206371746f6939674f54345072234546656441796c6769694a92cd1f40ce2b8caaf794cd31e6cd036400cd8968', '\x9292920008b1752074663975734774694e5a39443a313290'),
	('2027-01-02 08:58:34.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{1489860750245090,6332011565637316,5622245368825710}', NULL, 'msg_0142i34tC7dkpkjJaSvrK6Yz', '\x98ce00014039c41acd7ddc410514a8112227b207d4d521808ec4b9b04d4d7e00e6cd9509cce80440cd02a594020600ccdc93010132d92761206b614c4349364f466779665720637964736d4836626a68414a2334747a414d4f486551685292cd1f40ce44dd55f694cd337dcd02e8cd0174cd8968', '\x9292920008b175207434363956376f314c51784e3a313290'),
	('2027-01-02 08:58:34.84+00', 1791631136435015, -3998411107528132187, -1453308010, NULL, '{6581325005592282,4098589217283958,7421767756360852,7436647541447784,26829584550926}', NULL, 'msg_012rJzCpUvs5JuSZN2XJAZ39', '\x98ce00014039c41a2a6bc2cc019926798942720266561ab39389b9b04d4d7e00e6cd9507ccb9030ccd024694020600ccdc950101010132d92b61206b7a67617255564733623535206b765f62504b4a43526139762074334548316f50746f6837463a343092cd1f40ce1857f04b94cd24b4cd0216cd010bcd8968', '\x9292920006b175206f676b38644b3369664246623a383890'),
	('2027-01-02 08:58:37.92+00', 292352116147857, 9116626513436247560, 1284783821, NULL, '{7185667006141726,7420029965794040,948080160911018}', '{36413893998094}', 'msg_01T2zLwysjuhvE6S7EPrwv8W', '\x98ce00014039c41ad322a2e3076e1e9eb92cb706ba767fee9cc3b9b04d4d7e00e6cd9509ccf50540cd02a594020600ccdc9401013230d92761206b336a5f6c4273396973484820634753706636613470766f72234f6d724e4456347164485792cd1f40ce000fd8c794cd2ef6ccbc00cd8968', '\x9292920008b17520746d764446756d47557a6e513a313290'),
	('2027-01-02 08:58:41.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{7690006407225754,4073478861924488,1714315558818962}', NULL, 'msg_01icX2gGnGFGE3SYeQY29maT', '\x98ce00014039c41ac7ea0aed0281cc8cf1cf790178c315560923b9b04d4d7e00e6cd950bcd012d0640cd030494020600ccdc93010132d92761206b4f745f6e4e45454c55345720636954334d42432d34434935235a33564276706b764a617492cd1f40ce832d56dd94cd45fbcd021c00cd8968', '\x929292000ab175206f39527046783577467458753a383890'),
	('2027-01-02 08:58:42.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{7621835735716078,2704195961866924,1489860750245090}', NULL, 'msg_015QEsSQD28ch1iTBRCEFxm3', '\x98ce00014039c41a3ed39c8d074d4f76c2ec4c011fd80f08b140b9b04d4d7e00e6cd950bcd01200540cd030494020600ccdc93010132d92761206b4571744a6d4c747a6d5451206361625f5a7155655f4b796c236a4670446d30484c496f7192cd1f40ce9b34948194cd4590cd024ecd0127cd8968', '\x929292000ab175206f5a6c456e6b6c486f4d52683a383890'),
	('2027-01-02 08:58:42.84+00', 1791631136435015, -3998411107528132187, -1453308010, NULL, '{6429383183934750,7424426330396764,6581325005592282}', '{4098589217283958}', 'msg_01MT9vu8xLkjsoDResVGzoZP', '\x98ce00014039c41a28935cbd0133159de97ba606ea73b0f53984b9b04d4d7e00e6cd9509ccf50540cd02a594020600ccdc9401013230d92761206b426731354956595538473220634b30616a59694d315a65372370415333384e715955364592cd1f40ce77b907c994cd31dfcd02c3cd0161cd8968', '\x9292920008b175207474654d34646c633435636a3a313290'),
	('2027-01-02 08:58:48.48+00', 1204013250283148, 3521570031633326521, -1385571593, NULL, '{6357714309017038,4459690786451660}', NULL, 'msg_01CWpSV8LhwbMg2bk49sBf2U', '\x98cd4009c41a26db2c3c021efa781109870119acd4980cd5b9b04d4d7e00e6cd950111000ccd012994020600ccdc920101d92761206b4c666954507a664f6f6d3220636f794b512d7662724e4c62236e65396566345167356942c094cd0adf7f3fcd8968', '\x9491b17520746f736c6f454954545268363a31329092ae7443614337775a566e4934753a39ae743270714858584f726b63543a3896bf6c506c4b4b484c514e444d50232d38544b415f6e3669624f20736561726368bd6c576e43715a36375874315723796a5f31594375574437442072656164be6c744c573249755870543453236476443065486b2d365147207772697465bf6c6855594a3761422d334a7323415a595331357456354f6b20726566756e64bf6c78524d705751774247786e234f713956696571446f4a62206c6f6f6b7570d9286c5365677a5150622d726b782362317778733444575a47552041736b557365725175657374696f6e'),
	('2027-01-02 08:58:49.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{5298062496051338,7442334332388616,7690006407225754}', NULL, 'msg_01ahxgMqPMARYNhHwatHbpBR', '\x98ce00014039c41a228ac9e3009262a64118c9040aeaf93e1c93b9b04d4d7e00e6cd950dcd01650740cd036394020600ccdc93010132d92761206b4d6434503674725f4b6f5220637250444e34775432326c3723334442616d556e6c75514892cd1f40ce47445dea94cd4babcd035e00cd8968', '\x929292000cb175206f74677834515a5148454c6d3a383890'),
	('2027-01-02 08:58:50.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{6950005663825186,5336668074702088,7621835735716078}', NULL, 'msg_01BqRiwTSGieq5YEqPut5Z7r', '\x98ce00014039c41a20c87c5d05c1b25a5f22ee052711a55c7da5b9b04d4d7e00e6cd950dcd01580640cd036394020600ccdc93010132d92761206b4f365f477052765077624720635364496757736743434f56236f5952456143735f554e5892cd1f40ce23d0be1a94cd4ce4cd0282cd0141cd8968', '\x929292000cb175206f6a3856306c62654e6975763a383890'),
	('2027-01-02 08:58:50.84+00', 1791631136435015, -3998411107528132187, -1453308010, NULL, '{55886560716234,4173708791852608,6429383183934750}', NULL, 'msg_01E7MF84GDwXf6JvKD369J1M', '\x98ce00014039c41a47a59d5e000c23bfff4d5c07808d4c772e0fb9b04d4d7e00e6cd950bcd012d0640cd030494020600ccdc93010132d92761206b65796f48594431334f4c37206338735975576d7a3748644623717647317968504d45414b92cd1f40cea0bb894394cd42f6cd035dcd01aecd8968', '\x929292000ab175206f512d436c5a4453523475483a383890'),
	('2027-01-02 08:58:53.36+00', 1791280175305502, -6524036781530727170, 1331474341, NULL, '{1264369176654410,8737219989531594,2383112689500528}', NULL, 'msg_017rUWcEDsfrCQ3CXmoCQi33', '\x98cd4009c41a005e46f80220d93a3bed21002fb8b33f98fcb9b04d4d7e00e6cd950111000ccd012994020600ccdc93010101d93461206b4c4c765661586e56645f75206b7a52426f692d68516f5f6c2063544267635258754c634877235f4c783865497266544241c094cd0125cd022d00cd8968', '\x9491b17520746151686f594772416b61463a31329092ae7443614337775a566e4934753a39ae743270714858584f726b63543a3896bf6c506c4b4b484c514e444d50232d38544b415f6e3669624f20736561726368bd6c576e43715a36375874315723796a5f31594375574437442072656164be6c744c573249755870543453236476443065486b2d365147207772697465bf6c6855594a3761422d334a7323415a595331357456354f6b20726566756e64bf6c78524d705751774247786e234f713956696571446f4a62206c6f6f6b7570d9286c5365677a5150622d726b782362317778733444575a47552041736b557365725175657374696f6e'),
	('2027-01-02 08:58:53.361+00', 1226776028409351, -5036067322499070263, -1630573408, NULL, '{5962609469437132,6219471797681764}', NULL, 'msg_01auiwnZAySnZgXJkLTPMwUY', '\x9809c41a5d22ca5f020fe7f97d5d36079175892d6c750ca554844168ad7b950111001e5c940100000f920101b161207444496c776846434b6f576c3a3230c0c0', '\x9491b17520744f524b44543873345338373a33309091af74484d51476c56645851437a3a313490'),
	('2027-01-02 08:58:56.48+00', 1204013250283148, 3521570031633326521, -1385571593, NULL, '{8271192403758246,3083850225884660,6357714309017038}', NULL, 'msg_01uxDXQkwH8M2cbHj2PFcxkf', '\x98ce00014039c41a4f0b5d240434fc083945fb04d0c2eaab286bb9b04d4d7e00e6cd950349010ccd018894020600ccdc93010132d92761206b535353476d6343396754782063774335636e423946526d39236d32795f6659484b54444c92cd1f40cead69daf794cd157dcd0258cd012ccd8968', '\x9292920002b175206f786376526e32434542454e3a383890'),
	('2027-01-02 08:58:57.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{4105345224479030,8454266078414754,2426651737760332,3693739692919616,5298062496051338}', NULL, 'msg_01ccqRfTVazWgb9eRku5djoP', '\x98ce00014039c41a476e518f057299bc19bd54005412362d54b2b9b04d4d7e00e6cd950fcd019d0840cd03c294020600ccdc950101010132d92b61206b6f4755302d373156537a64206b50564f374e4a356f714c49207458684336326a67674246423a343092cd1f40cecdc2b43094cd526acd012f00cd8968', '\x929292000eb175206f6b78725139716d4b3949393a383890'),
	('2027-01-02 08:58:58.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{8964915650404570,3491643916205908,4911670625218900,6950005663825186}', NULL, 'msg_01hDWwwX4rKNRdx43Kc1vW5z', '\x98ce00014039c41a9d93b9bb00ac94517b8b6f01c70031be5c0eb9b04d4d7e00e6cd950fcd01900740cd03c294020600ccdc9401010132be61206b744a716565306a74736c542074567953326c69745f6d75573a343092cd1f40ce69fcb84194cd524d6b35cd8968', '\x929292000eb175206f4b6f3971324a316130566f3a383890'),
	('2027-01-02 08:59:01.36+00', 1791280175305502, -6524036781530727170, 1331474341, NULL, '{6562142267931398,8048214617704502,5958672211984504,1264369176654410}', '{8737219989531594}', 'msg_01WzB3Z7dxi6SeEtczcHfp7d', '\x99cd403cc41a9cb18eb901f31b00dd17ca05ce6e0642b26bb9b04d4d7e00e6cd9503560215cd019994020600ccdc95010101cd01f2cd01f0d93461206b42513748336d754d48736e206b75363677324b6357784c4a206366626f53526f556758767a2339564f432d6d445655496a92cd1f40ce4f5cafa5c081a17293ce5145b4dc0091920002', '\x9293b17520744e647970675057506644683a3231920101b175206f554163326170536a5f64783a383890'),
	('2027-01-02 08:59:04.48+00', 1204013250283148, 3521570031633326521, -1385571593, NULL, '{8194630261349026,579204896232746,2421647924657460,8271192403758246}', NULL, 'msg_01vMEdpHigTcoT1udXs9RpVW', '\x98ce00014039c41afce969340316e77d884be902cd76a0ff0719b9b04d4d7e00e6cd9505cc81020ccd01e794020600ccdc9401010132d93461206b447137536e797455533273206b6d6a4e554a504d584a473720635556565839534e66585156236a6b42337a657345585a4892cd1f40ce6309be5b94cd1d1bcd037ccd01becd8968', '\x9292920004b175206f365f36314a5a514d365f323a383890'),
	('2027-01-02 08:59:05.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{4822583318931446,4197449615931584,4105345224479030}', '{8454266078414754}', 'msg_01g2M5EwkP9oPj411TQovJ7w', '\x98ce00014039c41a322a222807643bd616157b050ba2c14ea9f5b9b04d4d7e00e6cd9511cd01d90a74cd042194020600ccdc9401013230d92761206b46525573584f4a3839624520634f4e536e6c5749415a6e6f23735176677a41345549474692cd1f40ce7a83ce8594cd688bccee00cd8968', '\x9292920010b175207467764a694150347a7537533a313290'),
	('2027-01-02 08:59:06.28+00', 453247137705970, 1361661373024367373, -1625005833, NULL, '{1350914108893858,6624451317070986,8375465729262020,8964915650404570}', NULL, 'msg_01REoXLskcfsjLdtLxEsZiHi', '\x98ce00014039c41a73b5aade02c282883243b1032a17be0ae124b9b04d4d7e00e6cd9511cd01bf0874cd042194020600ccdc9401010132d93461206b6762576532537462464652206b56642d67374834776d646d20637636626c2d6a6f5a642d382354434d5363645959306c4592cd1f40ce530f232e94cd68fa0b05cd8968', '\x9292920010b1752074704a59694441775844706c3a313290'),
	('2027-01-02 08:59:09.36+00', 1791280175305502, -6524036781530727170, 1331474341, NULL, '{2556612592551474,6448570757192986,6171566240305660,6562142267931398}', '{8048214617704502}', 'msg_01c2vs5Q78pPckZAoNfCdGnh', '\x99ce0001403cc41ae0e14e9301e07983df733a0445872d996fe8b9b04d4d7e00e6cd9505cc9b0415cd01f894020600ccdc950101013230d93461206b30794f4642646c6a783579206b516c546f6c44765352664c2063655674547547615565784e2379516f756353732d51556a92cd1f40cea38a4b79c081a17293ce5145b4dc0091920002', '\x9292920004b175206f7266484332592d6e5a525a3a383890'),
	('2027-01-02 08:59:12.48+00', 1204013250283148, 3521570031633326521, -1385571593, NULL, '{7851296673717142,314195344040704,6685849235594256,8194630261349026}', '{6357714309017038,8271192403758246,579204896232746}', 'msg_01tGUPtQMMzGgF2nAETCq5S9', '\x99cd403cc41a53c7d2150335dc540bad68065df39791c1f2b9b04d4d07b8cc799507ccc6040ccd026594020600ccdc97010101cd01f2cd01c0cd01c0cd01f0be61206b7377554661412d546b42522074574d32306f7049526d69663a343092cd1f40ce845f905ac081a17293ce3e97247c0091920004', '\x9492920006b175206f5944766f4d6457674e4d383a3838909192000292bf6c5932314f5544734962374f232d38544b415f6e3669624f20736561726368920105'),
	('2027-01-02 08:59:13.88+00', 1232619646219252, -3649078068054968949, 590667482, NULL, '{4376844834090578,7857184838179932,4822583318931446}', NULL, 'msg_01iVXSuLBSLMmbj3w3kjU14K', '\x98ce00014039c41a326efa750263f1e2894ae1074d56cfcac097b9b04d4d7e00e6cd9513cd02110b74cd048094020600ccdc93010132d92761206b51474e664c72654d796a682063324e7a78784a4e45775077237a5a685f31535569684a6c92cd1f40ce69c2b7e894cd6bbb2300cd8968', '\x9292920012b175206f5333594b66376e535058413a383890'),
	('2027-01-02 08:59:17.36+00', 1791280175305502, -6524036781530727170, 1331474341, NULL, '{2088589524679850,7143269720753756,3586676603861340,2556612592551474}', '{6448570757192986}', 'msg_011WUx1yRVkdVZN32KTVhYoe', '\x99ce0001403cc41a197efbc70220637cc5c2ae069fbb35f075d1b9b04d4d7e00e6cd9507cce00615cd025794020600ccdc950101013230be61206b6a7575495f66775465613020745765594259786c705676353a343092cd1f40cea2ce3e85c081a17293ce5145b4dc0091920002', '\x9292920006b175206f53415634657937774a426c3a383890'),
	('2027-01-02 08:59:20.48+00', 1204013250283148, 3521570031633326521, -1385571593, NULL, '{1127791452644378,265122002736332,7851296673717142}', NULL, 'msg_01x6V3tKPM92KaX2Q6rHesTQ', '\x99ce0001403cc41aad46c6fa07e1199124b127049ffd43af5dd9b9b04d4d07b8cc799509ccf50540cd02c494020600ccdc93010132d92761206b69326a4b3537507467665320634f30476a464b4136307a7a23626375795955574e48374292cd1f40ce32171a25c081a17293ce3e97247c0091920004', '\x9292920008b17520745845433666564e564532393a313290'),
	('2027-01-02 08:59:25.36+00', 1791280175305502, -6524036781530727170, 1331474341, NULL, '{3064062510398,2207573774535204,2088589524679850}', NULL, 'msg_01wWebD9ZnSrseRKV8Psb62s', '\x99ce0001403cc41ab6e1e0f2029caa597c2f50075d703cd61315b9b04d4d7e00e6cd9509cd010f0749cd02b694020600ccdc93010132d92761206b4250574146567044516a4420637264355372595370685a62235557435f374f34682d746692cd1f40ced7fc00e6c081a17293ce5145b4dc0091920002', '\x9292920008b17520746b515137764b7159706c413a313290'),
	('2027-01-02 08:59:28.48+00', 1204013250283148, 3521570031633326521, -1385571593, NULL, '{5504057306058498,3583814850996404,1127791452644378}', NULL, 'msg_01ckqxdV25ZUBthCMRk9xwPf', '\x99ce0001403cc41a6d10eb1a02fc8d190e97a706cb7c7b5f91d7b9b04d4d07b8cc79950bcd012d0640cd032394020600ccdc93010132d92761206b65304273415950584d323220636f314a4331726f516b3757236b546f76472d4b36615f4192cd1f40ce1d2a2905c081a17293ce3e97247c0091920004', '\x929292000ab175206f4a7a5a336c6553376e345a3a383890'),
	('2027-01-02 08:59:33.36+00', 1791280175305502, -6524036781530727170, 1331474341, NULL, '{5382214993241722,1595252086803312,3064062510398}', NULL, 'msg_01hZpu78cSk7b8jmMZW62pLb', '\x99ce0001403cc41ac2d13684001bf86b6fad5f0176c52f2d3c71b9b04d4d7e00e6cd950bcd01470849cd031594020600ccdc93010132d92761206b456678366f42796750576e2063303131354f687761302d412379536a6a3971365962554992cd1f40ced72057dcc081a17293ce5145b4dc0091920002', '\x929292000ab175206f39675470616a6c6165747a3a383890'),
	('2027-01-02 08:59:36.48+00', 1204013250283148, 3521570031633326521, -1385571593, NULL, '{732746317247150,8226644628090940,5504057306058498}', NULL, 'msg_019kqJow4ECP5tHEk3UBF38p', '\x99ce0001403cc41afd3ffd91035cbed619ce4103fd065ec0b5d0b9b04d4d07b8cc79950dcd01650740cd038294020600ccdc93010132d92761206b6133796a71546c5552416420633550627945636d3965753623704669575271435258784592cd1f40ce92154404c081a17293ce3e97247c0091920004', '\x929292000cb175206f4f695261586a5847524e6c3a383890'),
	('2027-01-02 08:59:41.36+00', 1791280175305502, -6524036781530727170, 1331474341, NULL, '{7556349607448998,3781028388021432,5382214993241722}', NULL, 'msg_01LDhpFHxKe4164Errs5bo2D', '\x99ce0001403cc41afa0038ae079b920392018306dd61b47020fcb9b04d4d7e00e6cd950dcd017f0949cd037494020600ccdc93010132d92761206b724932745f7a395131444820636c48366b4c384b465847332372654f51426b585373656792cd1f40ce70626f0ac081a17293ce5145b4dc0091920002', '\x929292000cb175206f42566e304e3167787257613a383890'),
	('2027-01-02 08:59:44.48+00', 1204013250283148, 3521570031633326521, -1385571593, NULL, '{6516653851925166,8430693612472664,3286979654602760,732746317247150}', NULL, 'msg_01kjzvrEv5ZVdCF6g42X1FZd', '\x99ce0001403cc41afddd31070152dd289903a602d33aeed62676b9b04d4d07b8cc79950fcd019d0840cd03e194020600ccdc9401010132be61206b51746a4133784a3834495a2074674a6839626c5a595f6f433a343092cd1f40ce1afc58fac081a17293ce3e97247c0091920004', '\x929292000eb175206f5434526961414a746d4a463a383890'),
	('2027-01-02 08:59:49.36+00', 1791280175305502, -6524036781530727170, 1331474341, NULL, '{1194499592976318,72270224483496,946501735576324,7556349607448998}', NULL, 'msg_01jHsmN6CUh2uyryYwcYouGN', '\x99ce0001403cc41adcb1f831031af74514d7810164ddcee33458b9b04d4d7e00e6cd950fcd01b70a49cd03d394020600ccdc9401010132be61206b577a64427675785f4b47582074664b4c2d31516b664170343a343092cd1f40ce58081652c081a17293ce5145b4dc0091920002', '\x929292000eb175206f654567654e4d4a426f54433a383890'),
	('2027-01-02 09:00:39.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{6721478510961350,3708457569279656}', NULL, 'msg_01GTbfR9ycWvwwzPDHp15siF', '\x98cd4009c41abf616df900449117e9ada406d0df5babd62fb9b04d4d7e00e6cd950111000ccd012994020600ccdc920101d92761206b676d626f47486b6642745020634130316948306b4b456c6423587372353441446c53594dc094cd08e3cd0312cd0189cd8968', '\x9491b175207441585a57646a4e4d3149573a31329092ae7443614337775a566e4934753a39ae743270714858584f726b63543a3896bf6c506c4b4b484c514e444d50232d38544b415f6e3669624f20736561726368bd6c576e43715a36375874315723796a5f31594375574437442072656164be6c744c573249755870543453236476443065486b2d365147207772697465bf6c6855594a3761422d334a7323415a595331357456354f6b20726566756e64bf6c78524d705751774247786e234f713956696571446f4a62206c6f6f6b7570d9286c5365677a5150622d726b782362317778733444575a47552041736b557365725175657374696f6e'),
	('2027-01-02 09:00:39.361+00', 1688011571894541, -4195024421016871833, -466196619, NULL, '{510305414186280}', NULL, 'msg_01SpSGuq2K64tVC7nBAfDiBF', '\x9809c41aaf5e2f4c05714f42a6739c03a5eb7e2e3e3e0ca554844168ad7b950111001e5c940100000f9101b161207478456a73765941465136733a3230c0c0', '\x9491b1752074686b63524b6b6d676f4d643a33309091af74484d51476c56645851437a3a313490'),
	('2027-01-02 09:00:47.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{5884713602065898,4213601108628692,6721478510961350}', NULL, 'msg_01Hd7s1PLZWChf6tTKibY4pp', '\x98ce00014039c41ad667d3300403e42dcea43807683c6d5dbf59b9b04d4d7e00e6cd950349010ccd018894020600ccdc93010132d92761206b50436a4d77533149785a5a206354324e37636e71776a5a732378587a495f6b302d57365592cd1f40cef5dc8b2894cd0d832914cd8968', '\x9292920002b175206f484c7979514e5f6f7836333a383890'),
	('2027-01-02 09:00:55.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{1749152504307186,6078134720329432,5884713602065898}', '{6721478510961350}', 'msg_019MbyffoFWNjT75XocCgRxm', '\x99cd403cc41a2d951c6d00d2b0cfd7443602a58dc7eeadd0b9b04d4d8c2bf7789505cc81020ccd01e794020500ccbd940101cd01f2cd01c0d92761206b58725a32446e6b45484e792063344f5575664d43376c395123445771344e544750797a3492cd1f40ce292824fac081a17293ce23f468d40091920002', '\x9492920004b175206f7372646d514e614c3266763a3838909192000291920105'),
	('2027-01-02 09:01:03.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{695379904255170,6300991615968236,4107085764137172,1749152504307186}', NULL, 'msg_01j9mms3eaWmEPokGd4EXMNq', '\x99ce0001403cc41a56608a1f0558107567f4ce0624c18aaf7da6b9b04d4d8c2bf7789507ccb9030ccd024694020500ccbd9401010132be61206b6e4a6e642d646b4443664e20745735466d344761774b68763a343092cd1f40ce8fb5e772c081a17293ce23f468d40091920002', '\x9292920006b175206f4738564a324d45317a345f3a383890'),
	('2027-01-02 09:01:11.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{6862335812119894,6562645735938448,695379904255170}', NULL, 'msg_01zSKZJgWUsYKvohe3si5rUn', '\x99ce0001403cc41ac4fda93f01721304e2a09307476ac3320ea8b9b04d4d8c2bf7789509cce80440cd02a594020500ccbd93010132d92761206b396f565a6f57576338384920634564646a384b7668724d6823706e6e5a4c496f41484b4292cd1f40ce9cb4ec6cc081a17293ce23f468d40091920002', '\x9292920008b17520745f6c63786c343570754d493a313290'),
	('2027-01-02 09:01:19.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{8716695800770574,6330608797305152,6862335812119894}', NULL, 'msg_01gqQgN5oy1Gc8CZ12HKQBQ7', '\x99ce0001403cc41af6a9351604370ad868b54100e6c740ececf4b9b04d4d8c2bf778950bcd01200540cd030494020500ccbd93010132d92761206b6e4b2d7032485343773331206348337839453930524f52582347376c68536f647969383892cd1f40ce929cfe79c081a17293ce23f468d40091920002', '\x929292000ab175206f503962347633435f59304b3a383890'),
	('2027-01-02 09:01:27.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{6196384273931674,961295607500252,8716695800770574}', NULL, 'msg_01jWJCfXSckRW8rZAYgJ8FLK', '\x99ce0001403cc41a2c6d958e05de91b01139040277c056d82379b9b04d4d8c2bf778950dcd01580640cd036394020500ccbd93010132d92761206b787838616f53535666307420635f3038707642504b664253234e6a524d52463563562d6b92cd1f40ceaf0499fbc081a17293ce23f468d40091920002', '\x929292000cb175206f74506341344b386d6b37763a383890'),
	('2027-01-02 09:01:35.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{3618479719037858,7173924588288998,4982523510051832,569512952525840,6196384273931674}', NULL, 'msg_01LP1zri7qzQkK6vSaDuNh5y', '\x99ce0001403cc41a353a1fa6001a64111a8e0f05928a38e19300b9b04d4d8c2bf778950fcd01900740cd03c294020500ccbd950101010132d92b61206b63634833786a6271387936206b487a787a69766764636d6620745a6339787055415f51506f3a343092cd1f40ceec40ac7cc081a17293ce23f468d40091920002', '\x929292000eb175206f61773061614a65767235743a383890'),
	('2027-01-02 09:01:43.36+00', 963427731601169, -5018436973335829126, -170095832, NULL, '{6400884071675490,3554123481335296,3618479719037858}', '{7173924588288998}', 'msg_011kFuL7b9y677Bs6aZkNGii', '\x99ce0001403cc41aae89ae1000b007932b95f905e39add444d50b9b04d4d8c2bf7789511cd01cc0974cd042194020500ccbd9401013230d92761206b66573762736e442d4b466c2063574a493958383671504b442334354d4a4c4567644f516792cd1f40ce25d67b60c081a17293ce23f468d40091920002', '\x9292920010b17520743454446f67714550796f623a313290');
INSERT INTO public.running_conversations VALUES
	(4234834324612192451, '2027-01-02 10:38:32.342+00', '2027-01-02 10:38:32.326+00', '{"conversation":{"first":{"id":"msg_01n1DQxaAqZ1nEMFJjsLfUjB","time":1798880281880,"source":{"environment":"production","service":"service-0","release":"1.410.0","route":"api.anthropic.com","model":"claude-opus-5-6"},"sourceId":"-3649078068054968949","account":"account-2"},"lastTurnAt":1798880353880,"lastCall":{"id":"msg_01iVXSuLBSLMmbj3w3kjU14K","time":1798880353880},"accounts":["account-2"],"sources":{"-3649078068054968949":{"environment":"production","service":"service-0","release":"1.410.0","route":"api.anthropic.com","model":"claude-opus-5-6"}},"turns":10,"longestPauseMs":8000,"counts":{"attempts":10,"outlined":10,"reporting":10,"hidden_responses":1},"replayedBlocks":11,"unknownOriginBlocks":0,"notable":{"hidden":{"id":"msg_01DfRiMwqPzYp7MhcaArKH1t","time":1798880289880}},"cast":{"agents":[{"model":"claude-opus-5-6","tools":2113988301,"system":3115339085}],"isCertain":true,"helpers":[]},"histories":[{"id":1232619646219252,"beganAt":1798880281880,"run":{"first":{"id":"msg_01g2M5EwkP9oPj411TQovJ7w","time":"2027-01-02T08:59:05.880Z","number":9},"calls":2,"hidden_updates":0,"tools":[]}}],"refusals":[],"faultNotes":{"awaiting":[],"recent":{"since":1798880281880,"sender":"-3649078068054968949 account-2","counts":{"undetermined_responses":1,"swallowed_responses":1,"swallowed_hidden_responses":1,"fingerprint_responses":1}}},"services":[{"environment":"production","service":"service-0","onFirstRelease":true,"calls":10,"behaviors":["drop_block"],"reliesOn":[],"lastRelease":"1.410.0","hasThought":true,"hasReplayed":true}],"releases":[{"environment":"production","service":"service-0","release":"1.410.0","causes":[],"began":true,"thought":true,"continued":true,"diagnosed":true,"stripping":false}],"shares":[{"service":"service-0","notable":{"hidden":{"id":"msg_01DfRiMwqPzYp7MhcaArKH1t","time":1798880289880}},"refusals":[],"turns":{"first":1798880281880,"last":1798880353880}}],"label":"c-uA3NdtDm1T"},"ledgers":[]}'),
	(-1536460566541781284, '2027-01-02 10:38:32.342+00', '2027-01-02 10:38:32.327+00', '{"conversation":{"first":{"id":"msg_0136cHkJXDCoGnFxAsCuamhe","time":1798880282280,"source":{"environment":"production","service":"service-9","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"},"sourceId":"1361661373024367373","account":"account-254"},"lastTurnAt":1798880346280,"lastCall":{"id":"msg_01REoXLskcfsjLdtLxEsZiHi","time":1798880346280},"accounts":["account-254"],"sources":{"1361661373024367373":{"environment":"production","service":"service-9","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"}},"turns":9,"longestPauseMs":8000,"counts":{"attempts":10,"outlined":9,"reporting":9,"helper_calls":1,"hidden_responses":1},"replayedBlocks":8,"unknownOriginBlocks":0,"notable":{"hidden":{"id":"msg_01REoXLskcfsjLdtLxEsZiHi","time":1798880346280}},"cast":{"agents":[{"model":"claude-fable-5-2","tools":2113988301,"system":3115339085}],"isCertain":true,"helpers":[532223737925176]},"histories":[{"id":453247137705970,"beganAt":1798880282280,"run":{"first":{"id":"msg_01REoXLskcfsjLdtLxEsZiHi","time":"2027-01-02T08:59:06.280Z","number":10},"calls":1,"hidden_updates":1,"tools":["refund"]}}],"refusals":[],"faultNotes":{"awaiting":[],"recent":{"since":1798880282280,"sender":"1361661373024367373 account-254","counts":{"undetermined_responses":1,"swallowed_responses":1,"swallowed_hidden_responses":1,"fingerprint_responses":1}}},"services":[{"environment":"production","service":"service-9","onFirstRelease":true,"calls":9,"behaviors":["drop_block"],"reliesOn":[],"lastRelease":"1.410.0","hasThought":true,"hasReplayed":true}],"releases":[{"environment":"production","service":"service-9","release":"1.410.0","causes":[],"began":true,"thought":true,"continued":true,"diagnosed":true,"stripping":false}],"shares":[{"service":"service-9","notable":{"hidden":{"id":"msg_01REoXLskcfsjLdtLxEsZiHi","time":1798880346280}},"refusals":[],"turns":{"first":1798880282280,"last":1798880346280}}],"label":"c-EkwQr17S73"},"ledgers":[]}'),
	(840648702505822392, '2027-01-02 10:38:32.361+00', '2027-01-02 10:38:32.358+00', '{"conversation":{"first":{"id":"msg_retried_1","time":1798880399000,"source":{"environment":"production","service":"service-1","release":"1.0.0","route":"unknown","model":"claude-fable-5-1"},"sourceId":"7475279375811614926","account":"account-1"},"lastTurnAt":1798880401500,"lastCall":{"id":"msg_retried_2","time":1798880401500},"accounts":["account-1"],"sources":{"7475279375811614926":{"environment":"production","service":"service-1","release":"1.0.0","route":"unknown","model":"claude-fable-5-1"}},"turns":2,"longestPauseMs":2500,"counts":{"attempts":2,"rejected":1,"rejected_without_outline":1,"prefix_mismatches":1,"reporting":2},"replayedBlocks":0,"unknownOriginBlocks":0,"notable":{"fault":{"id":"msg_retried_1","time":1798880399000}},"cast":{"agents":[],"isCertain":false,"helpers":[]},"histories":[{"id":null,"beganAt":1798880399000}],"refusals":[],"faultNotes":{"awaiting":[]},"services":[{"environment":"production","service":"service-1","onFirstRelease":true,"calls":2,"behaviors":[null],"reliesOn":["[\"claude-fable-5-1\",\"unknown\"]"],"lastRelease":"1.0.0","worst":"rejected_today","hasThought":true,"hasCallWithoutOutline":true,"hasReplayed":true}],"releases":[{"environment":"production","service":"service-1","release":"1.0.0","causes":[],"began":true,"refused":true,"continued":true}],"shares":[{"service":"service-1","notable":{"fault":{"id":"msg_retried_1","time":1798880399000}},"refusals":[],"turns":{"first":1798880399000,"last":1798880401500}}],"label":"retried"},"ledgers":[]}'),
	(292352116147857, '2027-01-02 10:38:32.342+00', '2027-01-02 10:38:32.328+00', '{"conversation":{"first":{"id":"msg_018UxFSmPFBntp95k75TGStw","time":1798880285920,"source":{"environment":"production","service":"service-5","release":"1.410.0","route":"api.anthropic.com","model":"claude-haiku-5-5"},"sourceId":"9116626513436247560","account":"account-148"},"lastTurnAt":1798880317920,"lastCall":{"id":"msg_01T2zLwysjuhvE6S7EPrwv8W","time":1798880317920},"accounts":["account-148"],"sources":{"9116626513436247560":{"environment":"production","service":"service-5","release":"1.410.0","route":"api.anthropic.com","model":"claude-haiku-5-5"}},"turns":5,"longestPauseMs":8000,"counts":{"attempts":5,"outlined":5,"reporting":5},"replayedBlocks":5,"unknownOriginBlocks":0,"notable":{},"cast":{"agents":[{"model":"claude-haiku-5-5","tools":2113988301,"system":3115339085}],"isCertain":true,"helpers":[]},"histories":[{"id":292352116147857,"beganAt":1798880285920,"run":{"first":{"id":"msg_01T2zLwysjuhvE6S7EPrwv8W","time":"2027-01-02T08:58:37.920Z","number":5},"calls":1,"hidden_updates":0,"tools":[]}}],"refusals":[],"faultNotes":{"awaiting":[],"recent":{"since":1798880285920,"sender":"9116626513436247560 account-148","counts":{"undetermined_responses":1}}},"services":[{"environment":"production","service":"service-5","onFirstRelease":true,"calls":5,"behaviors":["drop_block"],"reliesOn":[],"lastRelease":"1.410.0","hasThought":true,"hasReplayed":true}],"releases":[{"environment":"production","service":"service-5","release":"1.410.0","causes":[],"began":true,"thought":true,"continued":true,"diagnosed":true,"stripping":false}],"shares":[{"service":"service-5","notable":{},"refusals":[],"turns":{"first":1798880285920,"last":1798880317920}}]},"ledgers":[]}'),
	(1791631136435015, '2027-01-02 10:38:32.342+00', '2027-01-02 10:38:32.328+00', '{"conversation":{"first":{"id":"msg_01qHK3X4Vtd6c4khNTBzaWmA","time":1798880290840,"source":{"environment":"production","service":"service-1","release":"1.410.0","route":"api.anthropic.com","model":"claude-sonnet-5-6"},"sourceId":"-3998411107528132187","account":"account-316"},"lastTurnAt":1798880330840,"lastCall":{"id":"msg_01E7MF84GDwXf6JvKD369J1M","time":1798880330840},"accounts":["account-316"],"sources":{"-3998411107528132187":{"environment":"production","service":"service-1","release":"1.410.0","route":"api.anthropic.com","model":"claude-sonnet-5-6"}},"turns":6,"longestPauseMs":8000,"counts":{"attempts":6,"outlined":6,"reporting":6},"replayedBlocks":6,"unknownOriginBlocks":0,"notable":{},"cast":{"agents":[{"model":"claude-sonnet-5-6","tools":2113988301,"system":3115339085}],"isCertain":true,"helpers":[]},"histories":[{"id":1791631136435015,"beganAt":1798880290840,"run":{"first":{"id":"msg_01MT9vu8xLkjsoDResVGzoZP","time":"2027-01-02T08:58:42.840Z","number":5},"calls":2,"hidden_updates":0,"tools":[]}}],"refusals":[],"faultNotes":{"awaiting":[],"recent":{"since":1798880290840,"sender":"-3998411107528132187 account-316","counts":{"undetermined_responses":1}}},"services":[{"environment":"production","service":"service-1","onFirstRelease":true,"calls":6,"behaviors":["drop_block"],"reliesOn":[],"lastRelease":"1.410.0","hasThought":true,"hasReplayed":true}],"releases":[{"environment":"production","service":"service-1","release":"1.410.0","causes":[],"began":true,"thought":true,"continued":true,"diagnosed":true,"stripping":false}],"shares":[{"service":"service-1","notable":{},"refusals":[],"turns":{"first":1798880290840,"last":1798880330840}}]},"ledgers":[]}'),
	(-3319673159197718324, '2027-01-02 10:38:32.361+00', '2027-01-02 10:38:32.358+00', '{"conversation":{"first":{"id":"msg_stuck_1","time":1798880341234,"source":{"environment":"production","service":"service-1","release":"1.0.0","route":"unknown","model":"claude-fable-5-1"},"sourceId":"7475279375811614926","account":"account-1"},"lastTurnAt":1798880341234,"lastCall":{"id":"msg_stuck_1","time":1798880341234},"accounts":["account-1"],"sources":{"7475279375811614926":{"environment":"production","service":"service-1","release":"1.0.0","route":"unknown","model":"claude-fable-5-1"}},"turns":1,"longestPauseMs":0,"counts":{"attempts":1,"rejected":1,"rejected_without_outline":1,"prefix_mismatches":1,"reporting":1},"replayedBlocks":0,"unknownOriginBlocks":0,"notable":{"fault":{"id":"msg_stuck_1","time":1798880341234}},"cast":{"agents":[],"isCertain":false,"helpers":[]},"histories":[{"id":null,"beganAt":1798880341234}],"refusals":[{"history":null,"since":1798880341234,"attempts":1}],"faultNotes":{"awaiting":[{"number":1,"time":1798880341234,"arrivedAt":1798886311988,"sourceId":"7475279375811614926","account":"account-1","faults":2,"answered":false,"onFirstRelease":true}]},"services":[{"environment":"production","service":"service-1","onFirstRelease":true,"calls":1,"behaviors":[null],"reliesOn":["[\"claude-fable-5-1\",\"unknown\"]"],"lastRelease":"1.0.0","worst":"rejected_today","hasThought":true,"hasCallWithoutOutline":true}],"releases":[{"environment":"production","service":"service-1","release":"1.0.0","causes":[],"began":true,"refused":true}],"shares":[{"service":"service-1","notable":{"fault":{"id":"msg_stuck_1","time":1798880341234}},"refusals":[{"history":null,"since":1798880341234,"attempts":1}],"turns":{"first":1798880341234,"last":1798880341234}}],"label":"stuck"},"ledgers":[]}'),
	(1204013250283148, '2027-01-02 10:38:32.342+00', '2027-01-02 10:38:32.33+00', '{"conversation":{"first":{"id":"msg_01CWpSV8LhwbMg2bk49sBf2U","time":1798880328480,"source":{"environment":"production","service":"service-0","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"},"sourceId":"3521570031633326521","account":"account-118"},"lastTurnAt":1798880384480,"lastCall":{"id":"msg_01kjzvrEv5ZVdCF6g42X1FZd","time":1798880384480},"accounts":["account-118"],"sources":{"3521570031633326521":{"environment":"production","service":"service-0","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"}},"turns":8,"longestPauseMs":8000,"counts":{"attempts":8,"outlined":8,"reporting":8,"hidden_responses":1,"prefix_mismatches":5,"breaks":1},"replayedBlocks":8,"unknownOriginBlocks":0,"notable":{"hidden":{"id":"msg_01vMEdpHigTcoT1udXs9RpVW","time":1798880344480},"fault":{"id":"msg_01kjzvrEv5ZVdCF6g42X1FZd","time":1798880384480}},"cast":{"agents":[{"model":"claude-fable-5-2","tools":2113988301,"system":3115339085},{"model":"claude-fable-5-2","tools":129551481,"system":3115339085}],"isCertain":true,"helpers":[]},"histories":[{"id":1204013250283148,"beganAt":1798880328480,"stale":{"service":"service-0","cause":"tool_schema_changed","path":"tools.search"}}],"refusals":[],"faultNotes":{"awaiting":[],"recent":{"since":1798880328480,"sender":"3521570031633326521 account-118","counts":{"undetermined_responses":1,"swallowed_responses":1,"swallowed_hidden_responses":1,"fingerprint_responses":1}}},"services":[{"environment":"production","service":"service-0","onFirstRelease":true,"calls":8,"behaviors":["drop_block"],"reliesOn":[],"lastRelease":"1.410.0","worst":"drops","cause":{"service":"service-0","cause":"tool_schema_changed","path":"tools.search"},"hasThought":true,"hasReplayed":true}],"releases":[{"environment":"production","service":"service-0","release":"1.410.0","causes":[{"cause":"tool_schema_changed","path":"tools.search"}],"began":true,"thought":true,"continued":true,"diagnosed":true,"stripping":false}],"shares":[{"service":"service-0","notable":{"hidden":{"id":"msg_01vMEdpHigTcoT1udXs9RpVW","time":1798880344480},"fault":{"id":"msg_01kjzvrEv5ZVdCF6g42X1FZd","time":1798880384480}},"refusals":[],"turns":{"first":1798880328480,"last":1798880384480}}],"cause":{"cause":"tool_schema_changed","rank":2}},"ledgers":[{"history":1204013250283148,"entries":[{"id":"msg_01CWpSV8LhwbMg2bk49sBf2U","time":1798880328480,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":2761,"outputTokens":127,"thinkingTokens":63,"blocks":1,"lostBlocks":1},{"id":"msg_01uxDXQkwH8M2cbHj2PFcxkf","time":1798880336480,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":5496,"outputTokens":600,"thinkingTokens":300,"blocks":1,"lostBlocks":1},{"id":"msg_01vMEdpHigTcoT1udXs9RpVW","time":1798880344480,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":7424,"outputTokens":892,"thinkingTokens":446,"blocks":2,"lostBlocks":2},{"id":"msg_01tGUPtQMMzGgF2nAETCq5S9","time":1798880352480,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":9000,"outputTokens":470,"thinkingTokens":235,"blocks":1,"lostBlocks":0},{"id":"msg_01x6V3tKPM92KaX2Q6rHesTQ","time":1798880360480,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":14367,"outputTokens":475,"thinkingTokens":237,"blocks":1,"lostBlocks":0},{"id":"msg_01ckqxdV25ZUBthCMRk9xwPf","time":1798880368480,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":16250,"outputTokens":110,"thinkingTokens":55,"blocks":1,"lostBlocks":0},{"id":"msg_019kqJow4ECP5tHEk3UBF38p","time":1798880376480,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":18771,"outputTokens":253,"thinkingTokens":126,"blocks":1,"lostBlocks":0},{"id":"msg_01kjzvrEv5ZVdCF6g42X1FZd","time":1798880384480,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":23695,"outputTokens":326,"thinkingTokens":163,"blocks":1,"lostBlocks":0}],"isCut":false}]}'),
	(-6313691507888543340, '2027-01-02 10:38:32.342+00', '2027-01-02 10:38:32.334+00', '{"conversation":{"first":{"id":"msg_017rUWcEDsfrCQ3CXmoCQi33","time":1798880333360,"source":{"environment":"production","service":"service-8","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-1"},"sourceId":"-6524036781530727170","account":"account-204"},"lastTurnAt":1798880389360,"lastCall":{"id":"msg_01jHsmN6CUh2uyryYwcYouGN","time":1798880389360},"accounts":["account-204"],"sources":{"-6524036781530727170":{"environment":"production","service":"service-8","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-1"}},"turns":8,"longestPauseMs":8000,"counts":{"attempts":9,"hidden_responses":3,"outlined":8,"reporting":8,"helper_calls":1,"prefix_mismatches":7,"breaks":1},"replayedBlocks":10,"unknownOriginBlocks":0,"notable":{"hidden":{"id":"msg_01c2vs5Q78pPckZAoNfCdGnh","time":1798880349360},"fault":{"id":"msg_01jHsmN6CUh2uyryYwcYouGN","time":1798880389360}},"cast":{"agents":[{"model":"claude-fable-5-1","tools":2113988301,"system":3115339085}],"isCertain":true,"helpers":[1226776028409351]},"histories":[{"id":1791280175305502,"beganAt":1798880333360,"stale":{"service":"service-8","cause":"first_message_rewritten","path":null}}],"refusals":[],"faultNotes":{"awaiting":[],"recent":{"since":1798880333360,"sender":"-6524036781530727170 account-204","counts":{"swallowed_responses":1,"swallowed_hidden_responses":1,"fingerprint_responses":1}}},"services":[{"environment":"production","service":"service-8","onFirstRelease":true,"calls":8,"behaviors":["drop_block"],"reliesOn":[],"lastRelease":"1.410.0","worst":"drops","cause":{"service":"service-8","cause":"first_message_rewritten","path":null},"hasThought":true,"hasReplayed":true}],"releases":[{"environment":"production","service":"service-8","release":"1.410.0","causes":[{"cause":"first_message_rewritten","path":null}],"began":true,"thought":true,"continued":true,"diagnosed":true,"stripping":false}],"shares":[{"service":"service-8","notable":{"hidden":{"id":"msg_01c2vs5Q78pPckZAoNfCdGnh","time":1798880349360},"fault":{"id":"msg_01jHsmN6CUh2uyryYwcYouGN","time":1798880389360}},"refusals":[],"turns":{"first":1798880333360,"last":1798880389360}}],"label":"c-PA9BvDUBj9","cause":{"cause":"first_message_rewritten","rank":2}},"ledgers":[{"history":1791280175305502,"entries":[{"id":"msg_017rUWcEDsfrCQ3CXmoCQi33","time":1798880333360,"model":"claude-fable-5-1","rate":{"model":"claude-fable-5-1","cache_factor":1,"output_factor":1},"cachedTokens":265,"outputTokens":557,"blocks":2,"lostBlocks":2},{"id":"msg_01WzB3Z7dxi6SeEtczcHfp7d","time":1798880341360,"model":"claude-fable-5-1","rate":{"model":"claude-fable-5-1","cache_factor":1,"output_factor":1},"cachedTokens":3000,"outputTokens":212,"blocks":2,"lostBlocks":0},{"id":"msg_01c2vs5Q78pPckZAoNfCdGnh","time":1798880349360,"model":"claude-fable-5-1","rate":{"model":"claude-fable-5-1","cache_factor":1,"output_factor":1},"cachedTokens":7135,"outputTokens":168,"blocks":2,"lostBlocks":0},{"id":"msg_011WUx1yRVkdVZN32KTVhYoe","time":1798880357360,"model":"claude-fable-5-1","rate":{"model":"claude-fable-5-1","cache_factor":1,"output_factor":1},"cachedTokens":10429,"outputTokens":440,"blocks":1,"lostBlocks":0},{"id":"msg_01wWebD9ZnSrseRKV8Psb62s","time":1798880365360,"model":"claude-fable-5-1","rate":{"model":"claude-fable-5-1","cache_factor":1,"output_factor":1},"cachedTokens":12974,"outputTokens":106,"blocks":1,"lostBlocks":0},{"id":"msg_01hZpu78cSk7b8jmMZW62pLb","time":1798880373360,"model":"claude-fable-5-1","rate":{"model":"claude-fable-5-1","cache_factor":1,"output_factor":1},"cachedTokens":15679,"outputTokens":538,"blocks":1,"lostBlocks":0},{"id":"msg_01LDhpFHxKe4164Errs5bo2D","time":1798880381360,"model":"claude-fable-5-1","rate":{"model":"claude-fable-5-1","cache_factor":1,"output_factor":1},"cachedTokens":20006,"outputTokens":405,"blocks":1,"lostBlocks":0},{"id":"msg_01jHsmN6CUh2uyryYwcYouGN","time":1798880389360,"model":"claude-fable-5-1","rate":{"model":"claude-fable-5-1","cache_factor":1,"output_factor":1},"cachedTokens":23560,"outputTokens":540,"blocks":1,"lostBlocks":0}],"isCut":false}]}'),
	(963427731601169, '2027-01-02 10:38:32.342+00', '2027-01-02 10:38:32.335+00', '{"conversation":{"first":{"id":"msg_01GTbfR9ycWvwwzPDHp15siF","time":1798880439360,"source":{"environment":"production","service":"service-2","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"},"sourceId":"-5018436973335829126","account":"account-17"},"lastTurnAt":1798880503360,"lastCall":{"id":"msg_011kFuL7b9y677Bs6aZkNGii","time":1798880503360},"accounts":["account-17"],"sources":{"-5018436973335829126":{"environment":"production","service":"service-2","release":"1.410.0","route":"api.anthropic.com","model":"claude-fable-5-2"}},"turns":9,"longestPauseMs":8000,"counts":{"attempts":9,"outlined":9,"reporting":9,"prefix_mismatches":7,"breaks":1},"replayedBlocks":9,"unknownOriginBlocks":0,"notable":{"fault":{"id":"msg_011kFuL7b9y677Bs6aZkNGii","time":1798880503360}},"cast":{"agents":[{"model":"claude-fable-5-2","tools":2113988301,"system":3115339085},{"model":"claude-fable-5-2","tools":2351691640,"system":3115339085}],"isCertain":true,"helpers":[]},"histories":[{"id":963427731601169,"beganAt":1798880439360,"stale":{"service":"service-2","cause":"tool_set_changed","path":"tools.search"},"run":{"first":{"id":"msg_011kFuL7b9y677Bs6aZkNGii","time":"2027-01-02T09:01:43.360Z","number":9},"calls":1,"hidden_updates":0,"tools":[]}}],"refusals":[],"faultNotes":{"awaiting":[],"recent":{"since":1798880439360,"sender":"-5018436973335829126 account-17","counts":{"undetermined_responses":1}}},"services":[{"environment":"production","service":"service-2","onFirstRelease":true,"calls":9,"behaviors":["drop_block"],"reliesOn":[],"lastRelease":"1.410.0","worst":"drops","cause":{"service":"service-2","cause":"tool_set_changed","path":"tools.search"},"hasThought":true,"hasReplayed":true}],"releases":[{"environment":"production","service":"service-2","release":"1.410.0","causes":[{"cause":"tool_set_changed","path":"tools.search"}],"began":true,"thought":true,"continued":true,"diagnosed":true,"stripping":false}],"shares":[{"service":"service-2","notable":{"fault":{"id":"msg_011kFuL7b9y677Bs6aZkNGii","time":1798880503360}},"refusals":[],"turns":{"first":1798880439360,"last":1798880503360}}],"cause":{"cause":"tool_set_changed","rank":2}},"ledgers":[{"history":963427731601169,"entries":[{"id":"msg_01Hd7s1PLZWChf6tTKibY4pp","time":1798880447360,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":3414,"outputTokens":41,"thinkingTokens":20,"blocks":1,"lostBlocks":1},{"id":"msg_019MbyffoFWNjT75XocCgRxm","time":1798880455360,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":6000,"outputTokens":696,"thinkingTokens":348,"blocks":1,"lostBlocks":0},{"id":"msg_01j9mms3eaWmEPokGd4EXMNq","time":1798880463360,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":11596,"outputTokens":588,"thinkingTokens":294,"blocks":1,"lostBlocks":0},{"id":"msg_01zSKZJgWUsYKvohe3si5rUn","time":1798880471360,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":13265,"outputTokens":182,"thinkingTokens":91,"blocks":1,"lostBlocks":0},{"id":"msg_01gqQgN5oy1Gc8CZ12HKQBQ7","time":1798880479360,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":16874,"outputTokens":472,"thinkingTokens":236,"blocks":1,"lostBlocks":0},{"id":"msg_01jWJCfXSckRW8rZAYgJ8FLK","time":1798880487360,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":19572,"outputTokens":225,"thinkingTokens":112,"blocks":1,"lostBlocks":0},{"id":"msg_01LP1zri7qzQkK6vSaDuNh5y","time":1798880495360,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":23756,"outputTokens":898,"thinkingTokens":449,"blocks":2,"lostBlocks":0},{"id":"msg_011kFuL7b9y677Bs6aZkNGii","time":1798880503360,"model":"claude-fable-5-2","rate":{"model":"claude-fable-5-2","cache_factor":1,"output_factor":1},"cachedTokens":26932,"outputTokens":564,"thinkingTokens":282,"blocks":1,"lostBlocks":0}],"isCut":true}]}'),
	(1688011571894541, '2027-01-02 10:38:32.342+00', '2027-01-02 10:38:32.335+00', '{"conversation":{"first":{"id":"msg_01SpSGuq2K64tVC7nBAfDiBF","time":1798880439361,"source":{"environment":"production","service":"service-2","release":"1.410.0","route":"api.anthropic.com","model":"claude-haiku-5-5"},"sourceId":"-4195024421016871833","account":"account-17"},"lastTurnAt":1798880439361,"lastCall":{"id":"msg_01SpSGuq2K64tVC7nBAfDiBF","time":1798880439361},"accounts":["account-17"],"sources":{"-4195024421016871833":{"environment":"production","service":"service-2","release":"1.410.0","route":"api.anthropic.com","model":"claude-haiku-5-5"}},"turns":1,"longestPauseMs":0,"counts":{"attempts":1,"outlined":1,"reporting":1},"replayedBlocks":0,"unknownOriginBlocks":0,"notable":{},"cast":{"agents":[{"model":"claude-haiku-5-5","tools":1097379195,"system":212161668}],"isCertain":false,"helpers":[]},"histories":[{"id":1688011571894541,"beganAt":1798880439361}],"refusals":[],"faultNotes":{"awaiting":[]},"services":[{"environment":"production","service":"service-2","onFirstRelease":true,"calls":1,"behaviors":[null],"reliesOn":[],"lastRelease":"1.410.0"}],"releases":[{"environment":"production","service":"service-2","release":"1.410.0","causes":[],"began":true}],"shares":[{"service":"service-2","notable":{},"refusals":[],"turns":{"first":1798880439361,"last":1798880439361}}]},"ledgers":[]}');
INSERT INTO public.schema_migrations VALUES
	(0, '9aa4eafb5d03228b79b7026902e61566fb1fd83bf37a55fcae65382ace7d2c3a', '2027-01-02 10:38:29.784738+00'),
	(1, '62780c4abe1bef5a83fa119828ee314a89e78c1966f3524fc82976109784447b', '2027-01-02 10:38:29.784738+00'),
	(2, '667ce6b658fde346e06adccdacadc7c810bf425d1a99ee2be3062bc86e5b2de4', '2027-01-02 10:38:29.784738+00'),
	(3, '208d1992109aaebe192c92cfb6020a85ba5620f60f530628e29c038f8a5202d5', '2027-01-02 10:38:29.784738+00'),
	(4, '1339acad22d148917b782022c9c9d76d054f094b08480980d3770cd208b816d4', '2027-01-02 10:38:29.784738+00'),
	(5, '3f612aced1dc89ca577f180f1aa253df100fb34fbacb009724e0a0aa65e272e3', '2027-01-02 10:38:29.784738+00'),
	(6, '8cf0ab05414e02d403dd703eacc1af809e6510f36d3f77bc02e5022820baa32e', '2027-01-02 10:38:29.784738+00'),
	(7, 'ae0ab4589b1839bd39d7728f33e02f5d66dd242b2804e82931fdf2e188da8740', '2027-01-02 10:38:29.784738+00'),
	(8, '64e658db08999a01b95791341d04d39f2501bc52d1d9c17a543994b87eef9c9b', '2027-01-02 10:38:29.784738+00'),
	(9, 'fef0a40e444d0f4a453222099319153b870ea52c4588cea0cfb06adc1dfa4c1d', '2027-01-02 10:38:29.784738+00'),
	(10, 'b2cb224961ec38f90156f60b02db8f2d579ec59d2e5003c1baddd9f663646e01', '2027-01-02 10:38:29.784738+00'),
	(11, 'f3aeb88a7fa03a349fefe08c2bce81e968ab3f7c3e78ebe4e581d43a1da5d79a', '2027-01-02 10:38:29.784738+00'),
	(12, '02144e0412c23d3b82851020ebc2e6404335651d47830ec72031e67de28fd36e', '2027-01-02 10:38:29.784738+00'),
	(13, '7e433fc5e17f74f061372b8b3d23a6face99f7927f92079504be3a35ad8806f7', '2027-01-02 10:38:29.784738+00'),
	(14, '3c39fa7df4226121abd405e299f915d6c1e5215a05a21b0cc20025cd9779bead', '2027-01-02 10:38:29.784738+00'),
	(15, '3fdc91cd20856410a7aa555977f52331f61d31c623b7ff2fd52f95a3bc7b4af6', '2027-01-02 10:38:29.784738+00'),
	(16, 'bbe0c1694335b616e7fbdada41e85d610d39dc2ef857842fd350a0ece48dc835', '2027-01-02 10:38:29.784738+00'),
	(17, '6cdb0adfc055cf2ac0677525311bfd00c6ec9d243b7a8a9832c6500d6d35f43b', '2027-01-02 10:38:29.784738+00'),
	(18, '27ae938434f7b822014ae0fdf3ff7a5a8e15bb4a8f6ff9e89ee63b6976effbe7', '2027-01-02 10:38:29.784738+00');
INSERT INTO public.silent_runs VALUES
	('2027-01-02 08:58:17.88+00', 18345, 3, 4234834324612192451, '2027-01-02 08:58:01.88+00', -3649078068054968949, 1, 'account-2', '{"first":{"id":"msg_01n1DQxaAqZ1nEMFJjsLfUjB","time":"2027-01-02T08:58:01.880Z","number":1},"calls":3,"hidden_updates":1,"tools":["read"],"last":{"id":"msg_0131tKygzXU6sEAt3cPG8hey","time":"2027-01-02T08:58:17.880Z","number":3},"duration_ms":18345}'),
	('2027-01-02 08:59:04.48+00', 23422, 3, 1204013250283148, '2027-01-02 08:58:48.48+00', 3521570031633326521, 1, 'account-118', '{"first":{"id":"msg_01CWpSV8LhwbMg2bk49sBf2U","time":"2027-01-02T08:58:48.480Z","number":1},"calls":3,"hidden_updates":1,"tools":["write"],"last":{"id":"msg_01vMEdpHigTcoT1udXs9RpVW","time":"2027-01-02T08:59:04.480Z","number":3},"duration_ms":23422}'),
	('2027-01-02 08:59:09.36+00', 24519, 3, -6313691507888543340, '2027-01-02 08:58:53.36+00', -6524036781530727170, 1, 'account-204', '{"first":{"id":"msg_017rUWcEDsfrCQ3CXmoCQi33","time":"2027-01-02T08:58:53.360Z","number":1},"calls":3,"hidden_updates":3,"tools":["AskUserQuestion","refund","lookup"],"last":{"id":"msg_01c2vs5Q78pPckZAoNfCdGnh","time":"2027-01-02T08:59:09.360Z","number":4},"duration_ms":24519}');
INSERT INTO public.sources VALUES
	(-6524036781530727170, 'production', 'service-8', '1.410.0', 'api.anthropic.com', 'claude-fable-5-1', '2027-01-02 08:58:53.36+00'),
	(-5036067322499070263, 'production', 'service-8', '1.410.0', 'api.anthropic.com', 'claude-haiku-5-5', '2027-01-02 08:58:53.361+00'),
	(-5018436973335829126, 'production', 'service-2', '1.410.0', 'api.anthropic.com', 'claude-fable-5-2', '2027-01-02 09:00:39.36+00'),
	(-4195024421016871833, 'production', 'service-2', '1.410.0', 'api.anthropic.com', 'claude-haiku-5-5', '2027-01-02 09:00:39.361+00'),
	(-3998411107528132187, 'production', 'service-1', '1.410.0', 'api.anthropic.com', 'claude-sonnet-5-6', '2027-01-02 08:58:10.84+00'),
	(-3649078068054968949, 'production', 'service-0', '1.410.0', 'api.anthropic.com', 'claude-opus-5-6', '2027-01-02 08:58:01.88+00'),
	(1361661373024367373, 'production', 'service-9', '1.410.0', 'api.anthropic.com', 'claude-fable-5-2', '2027-01-02 08:58:02.28+00'),
	(3521570031633326521, 'production', 'service-0', '1.410.0', 'api.anthropic.com', 'claude-fable-5-2', '2027-01-02 08:58:48.48+00'),
	(5807039189656593564, 'production', 'service-9', '1.410.0', 'api.anthropic.com', 'claude-haiku-5-5', '2027-01-02 08:58:02.281+00'),
	(7475279375811614926, 'production', 'service-1', '1.0.0', 'unknown', 'claude-fable-5-1', '2027-01-02 08:59:01.234+00'),
	(9116626513436247560, 'production', 'service-5', '1.410.0', 'api.anthropic.com', 'claude-haiku-5-5', '2027-01-02 08:58:05.92+00');
INSERT INTO public.uptime VALUES
	('2027-01-02 10:38:30.43+00', '2027-01-02 10:38:30.489+00');
SELECT pg_catalog.setval('public.alert_channels_position_seq', 1, false);
SELECT pg_catalog.setval('public.alert_deliveries_position_seq', 1, false);
SELECT pg_catalog.setval('public.alert_events_position_seq', 1, false);
SELECT pg_catalog.setval('public.alert_rules_position_seq', 9, true);
SELECT pg_catalog.setval('public.audit_log_id_seq', 1, false);
SELECT pg_catalog.setval('public.conversation_queue_ordinal_seq', 3, true);
SELECT pg_catalog.setval('public.diagnosis_queue_ordinal_seq', 58, true);
SELECT pg_catalog.setval('public.incidents_position_seq', 1, false);
SELECT pg_catalog.setval('public.keyrings_id_seq', 1, true);
ALTER TABLE ONLY public.alert_channels
    ADD CONSTRAINT alert_channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_defaults
    ADD CONSTRAINT alert_defaults_pkey PRIMARY KEY (name);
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
ALTER TABLE ONLY public.alert_threads
    ADD CONSTRAINT alert_threads_channel_id_name_pk PRIMARY KEY (channel_id, name);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_unique UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.breakdowns
    ADD CONSTRAINT breakdowns_pkey PRIMARY KEY (topic, account, span, "time");
ALTER TABLE ONLY public.call_settings
    ADD CONSTRAINT call_settings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id, "time");
ALTER TABLE ONLY public.calls_2027_01_02
    ADD CONSTRAINT calls_2027_01_02_pkey PRIMARY KEY (id, "time");
ALTER TABLE ONLY public.cause_marks
    ADD CONSTRAINT cause_marks_environment_service_cause_path_pk PRIMARY KEY (environment, service, cause, path);
ALTER TABLE ONLY public.conversation_keys
    ADD CONSTRAINT conversation_keys_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.conversation_profiles
    ADD CONSTRAINT conversation_profiles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.conversation_queue
    ADD CONSTRAINT conversation_queue_pkey PRIMARY KEY (ordinal);
ALTER TABLE ONLY public.conversation_totals
    ADD CONSTRAINT conversation_totals_pkey PRIMARY KEY (span, account, "time", profile_id);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.estimated_ids
    ADD CONSTRAINT estimated_ids_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.faulty_calls
    ADD CONSTRAINT faulty_calls_pkey PRIMARY KEY (conversation_id, number);
ALTER TABLE ONLY public.findings
    ADD CONSTRAINT findings_call_id_time_pk PRIMARY KEY (call_id, "time");
ALTER TABLE ONLY public.group_limits
    ADD CONSTRAINT group_limits_name_unique UNIQUE (name);
ALTER TABLE ONLY public.group_limits
    ADD CONSTRAINT group_limits_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.hourly_sources
    ADD CONSTRAINT hourly_sources_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.hourly_sources_2027_01_01
    ADD CONSTRAINT hourly_sources_2027_01_01_pkey PRIMARY KEY ("time", source_id);
ALTER TABLE ONLY public.incidents
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ingest_refusals
    ADD CONSTRAINT ingest_refusals_hour_reason_service_pk PRIMARY KEY (hour, reason, service);
ALTER TABLE ONLY public.keyrings
    ADD CONSTRAINT keyrings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.known_browsers
    ADD CONSTRAINT known_browsers_pkey PRIMARY KEY (hash);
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
ALTER TABLE ONLY public.running_conversations
    ADD CONSTRAINT running_conversations_pkey PRIMARY KEY (conversation_id);
ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.senders
    ADD CONSTRAINT senders_id_reason_pk PRIMARY KEY (id, reason);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_hash_unique UNIQUE (token_hash);
ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT sign_in_attempts_pkey PRIMARY KEY (subject);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_hash_unique UNIQUE (hash);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.silent_runs
    ADD CONSTRAINT silent_runs_pkey PRIMARY KEY (conversation_id, number);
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
CREATE INDEX calls_2027_01_02_account_idx ON public.calls_2027_01_02 USING btree (account);
CREATE INDEX calls_off_time ON ONLY public.calls USING btree (arrived_at) WHERE (arrived_at IS NOT NULL);
CREATE INDEX calls_2027_01_02_arrived_at_idx ON public.calls_2027_01_02 USING btree (arrived_at) WHERE (arrived_at IS NOT NULL);
CREATE INDEX calls_by_conversation ON ONLY public.calls USING btree (conversation) WHERE (conversation IS NOT NULL);
CREATE INDEX calls_2027_01_02_conversation_idx ON public.calls_2027_01_02 USING btree (conversation) WHERE (conversation IS NOT NULL);
CREATE INDEX calls_by_user_or_trace ON ONLY public.calls USING brin (end_user text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001'), trace_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_2027_01_02_end_user_trace_id_idx ON public.calls_2027_01_02 USING brin (end_user text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001'), trace_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_by_request ON ONLY public.calls USING brin (request_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_2027_01_02_request_id_idx ON public.calls_2027_01_02 USING brin (request_id text_bloom_ops (n_distinct_per_range='1100', false_positive_rate='0.001')) WITH (pages_per_range='32', autosummarize='on');
CREATE INDEX calls_by_time ON ONLY public.calls USING btree ("time");
CREATE INDEX calls_2027_01_02_time_idx ON public.calls_2027_01_02 USING btree ("time");
CREATE INDEX calls_estimated ON ONLY public.calls USING btree ("time") WHERE time_estimated;
CREATE INDEX calls_2027_01_02_time_idx1 ON public.calls_2027_01_02 USING btree ("time") WHERE time_estimated;
CREATE INDEX calls_troubled ON ONLY public.calls USING btree ("time") WHERE ((prefix_rejected_calls IS NOT NULL) OR (prefix_dropped_calls IS NOT NULL) OR (prefix_allowed_calls IS NOT NULL) OR (model_mismatch_calls IS NOT NULL) OR (other_mismatch_calls IS NOT NULL) OR (signature_error_calls IS NOT NULL) OR (thinking_modified_error_calls IS NOT NULL) OR (thinking_missing_error_calls IS NOT NULL) OR (beta_stripped_error_calls IS NOT NULL) OR (beta_refused_error_calls IS NOT NULL) OR (thread_error_calls IS NOT NULL) OR (thinking_other_error_calls IS NOT NULL) OR (count_tokens_error_calls IS NOT NULL) OR (rescued_calls IS NOT NULL));
CREATE INDEX calls_2027_01_02_time_idx2 ON public.calls_2027_01_02 USING btree ("time") WHERE ((prefix_rejected_calls IS NOT NULL) OR (prefix_dropped_calls IS NOT NULL) OR (prefix_allowed_calls IS NOT NULL) OR (model_mismatch_calls IS NOT NULL) OR (other_mismatch_calls IS NOT NULL) OR (signature_error_calls IS NOT NULL) OR (thinking_modified_error_calls IS NOT NULL) OR (thinking_missing_error_calls IS NOT NULL) OR (beta_stripped_error_calls IS NOT NULL) OR (beta_refused_error_calls IS NOT NULL) OR (thread_error_calls IS NOT NULL) OR (thinking_other_error_calls IS NOT NULL) OR (count_tokens_error_calls IS NOT NULL) OR (rescued_calls IS NOT NULL));
CREATE INDEX conversation_keys_by_conversation ON public.conversation_keys USING btree (conversation_id);
CREATE INDEX conversations_across_services ON public.conversations USING btree (last_at, began_at) WHERE (service_turns IS NOT NULL);
CREATE INDEX conversations_by_account ON public.conversations USING btree (account);
CREATE INDEX conversations_by_beginning ON public.conversations USING btree (began_at);
CREATE INDEX conversations_by_last_call ON public.conversations USING btree (last_at);
CREATE INDEX conversations_by_profile ON public.conversations USING btree (profile_id);
CREATE INDEX conversations_shared ON public.conversations USING btree (last_at) WHERE (other_accounts IS NOT NULL);
CREATE INDEX daily_account_sources_by_account ON ONLY public.daily_account_sources USING btree (account);
CREATE INDEX daily_account_sources_2027_01_01_account_idx ON public.daily_account_sources_2027_01_01 USING btree (account);
CREATE INDEX daily_accounts_by_account ON ONLY public.daily_accounts USING btree (account);
CREATE INDEX daily_accounts_2027_01_01_account_idx ON public.daily_accounts_2027_01_01 USING btree (account);
CREATE INDEX diagnosis_queue_by_call ON public.diagnosis_queue USING btree (call_time);
CREATE INDEX diagnosis_queue_in_order ON public.diagnosis_queue USING btree (shard, ordinal);
CREATE INDEX faulty_calls_by_time ON public.faulty_calls USING btree ("time");
CREATE INDEX findings_by_cause ON public.findings USING btree (source_id, cause, place, "time");
CREATE INDEX findings_by_lineage ON public.findings USING btree (lineage_id);
CREATE INDEX findings_by_time ON public.findings USING btree ("time");
CREATE INDEX incident_actions_by_incident ON public.incident_actions USING btree (incident_id);
CREATE INDEX lineages_by_hint ON public.lineages USING btree (hint_time) WHERE (hint_time IS NOT NULL);
CREATE INDEX outlines_of_call ON ONLY public.outlines USING btree (call_time) WHERE (call_id IS NOT NULL);
CREATE INDEX outlines_2027_01_02_call_time_idx ON public.outlines_2027_01_02 USING btree (call_time) WHERE (call_id IS NOT NULL);
CREATE INDEX outlines_of_chain ON ONLY public.outlines USING btree (chain);
CREATE INDEX outlines_2027_01_02_chain_idx ON public.outlines_2027_01_02 USING btree (chain);
CREATE INDEX outlines_of_lineage ON ONLY public.outlines USING btree (lineage_id);
CREATE INDEX outlines_2027_01_02_lineage_id_idx ON public.outlines_2027_01_02 USING btree (lineage_id);
CREATE INDEX outlines_listed ON ONLY public.outlines USING gin (listed) WITH (fastupdate=off);
CREATE INDEX outlines_2027_01_02_listed_idx ON public.outlines_2027_01_02 USING gin (listed) WITH (fastupdate=off);
CREATE INDEX senders_by_time ON public.senders USING btree (last_seen);
CREATE INDEX sessions_person ON public.sessions USING btree (person_id);
CREATE INDEX silent_runs_by_end ON public.silent_runs USING btree (last_at);
CREATE INDEX silent_runs_by_length ON public.silent_runs USING btree (calls, duration_ms);
CREATE INDEX sources_by_release ON public.sources USING btree (environment, service, release, first_seen, id);
CREATE INDEX sources_by_service ON public.sources USING btree (environment, service, first_seen);
CREATE INDEX sources_by_time ON public.sources USING btree (first_seen);
ALTER INDEX public.calls_by_account ATTACH PARTITION public.calls_2027_01_02_account_idx;
ALTER INDEX public.calls_off_time ATTACH PARTITION public.calls_2027_01_02_arrived_at_idx;
ALTER INDEX public.calls_by_conversation ATTACH PARTITION public.calls_2027_01_02_conversation_idx;
ALTER INDEX public.calls_by_user_or_trace ATTACH PARTITION public.calls_2027_01_02_end_user_trace_id_idx;
ALTER INDEX public.calls_pkey ATTACH PARTITION public.calls_2027_01_02_pkey;
ALTER INDEX public.calls_by_request ATTACH PARTITION public.calls_2027_01_02_request_id_idx;
ALTER INDEX public.calls_by_time ATTACH PARTITION public.calls_2027_01_02_time_idx;
ALTER INDEX public.calls_estimated ATTACH PARTITION public.calls_2027_01_02_time_idx1;
ALTER INDEX public.calls_troubled ATTACH PARTITION public.calls_2027_01_02_time_idx2;
ALTER INDEX public.daily_account_sources_by_account ATTACH PARTITION public.daily_account_sources_2027_01_01_account_idx;
ALTER INDEX public.daily_account_sources_pkey ATTACH PARTITION public.daily_account_sources_2027_01_01_pkey;
ALTER INDEX public.daily_accounts_by_account ATTACH PARTITION public.daily_accounts_2027_01_01_account_idx;
ALTER INDEX public.daily_accounts_pkey ATTACH PARTITION public.daily_accounts_2027_01_01_pkey;
ALTER INDEX public.daily_sources_pkey ATTACH PARTITION public.daily_sources_2027_01_01_pkey;
ALTER INDEX public.hourly_sources_pkey ATTACH PARTITION public.hourly_sources_2027_01_01_pkey;
ALTER INDEX public.outlines_of_call ATTACH PARTITION public.outlines_2027_01_02_call_time_idx;
ALTER INDEX public.outlines_of_chain ATTACH PARTITION public.outlines_2027_01_02_chain_idx;
ALTER INDEX public.outlines_of_lineage ATTACH PARTITION public.outlines_2027_01_02_lineage_id_idx;
ALTER INDEX public.outlines_listed ATTACH PARTITION public.outlines_2027_01_02_listed_idx;
ALTER TABLE ONLY public.alert_deliveries
    ADD CONSTRAINT alert_deliveries_channel_id_alert_channels_id_fk FOREIGN KEY (channel_id) REFERENCES public.alert_channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_silences
    ADD CONSTRAINT alert_silences_rule_id_alert_rules_id_fk FOREIGN KEY (rule_id) REFERENCES public.alert_rules(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_states
    ADD CONSTRAINT alert_states_rule_id_alert_rules_id_fk FOREIGN KEY (rule_id) REFERENCES public.alert_rules(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_threads
    ADD CONSTRAINT alert_threads_channel_id_alert_channels_id_fk FOREIGN KEY (channel_id) REFERENCES public.alert_channels(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_person_id_people_id_fk FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.incident_actions
    ADD CONSTRAINT incident_actions_incident_id_incidents_id_fk FOREIGN KEY (incident_id) REFERENCES public.incidents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.known_browsers
    ADD CONSTRAINT known_browsers_person_id_people_id_fk FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_person_id_people_id_fk FOREIGN KEY (person_id) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_created_by_people_id_fk FOREIGN KEY (created_by) REFERENCES public.people(id) ON DELETE CASCADE;
