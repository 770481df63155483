ALTER TABLE "incidents" ADD COLUMN "reason" text, ADD COLUMN "recovering" boolean DEFAULT false NOT NULL,
	ADD COLUMN "refusals" jsonb;
--> statement-breakpoint
ALTER TABLE "incidents" RENAME COLUMN "assessed_at" TO "counted_at";
--> statement-breakpoint
ALTER TABLE "alert_deliveries" ADD COLUMN "word" jsonb, ADD COLUMN "sending" boolean DEFAULT false NOT NULL,
	ADD COLUMN "reached" jsonb DEFAULT '[]'::jsonb NOT NULL;
--> statement-breakpoint
CREATE TABLE "alert_threads" (
	"channel_id" uuid NOT NULL,
	"name" text NOT NULL,
	"incident_id" uuid,
	"heard" jsonb,
	CONSTRAINT "alert_threads_channel_id_name_pk" PRIMARY KEY("channel_id","name"),
	CONSTRAINT "alert_threads_channel_id_alert_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "alert_channels"("id") ON DELETE cascade
);
--> statement-breakpoint
-- An incident that ended with none of its alerts resolved was closed, for the reason of the last.
UPDATE incidents SET reason = (
	SELECT reason FROM alert_events WHERE incident_id = incidents.id AND reason IS NOT NULL ORDER BY position DESC LIMIT 1)
WHERE resolved_at IS NOT NULL AND NOT EXISTS (SELECT FROM alert_events WHERE incident_id = incidents.id AND state = 'resolved');
--> statement-breakpoint
-- Release 0.1.0 had no incidents. It opened one in PagerDuty for each rule, environment and service, under this key.
CREATE TEMPORARY TABLE open_alerts ON COMMIT DROP AS
SELECT rule_id, group_digest, alert, (alert ->> 'incident')::uuid AS incident_id,
	coalesce(
		(SELECT severity FROM alert_events WHERE rule ->> 'id' = rule_id::text AND labels = alert -> 'group' ORDER BY position DESC LIMIT 1),
		definition ->> 'severity') AS severity,
	rule_id || '/' || rtrim(translate(encode(sha256(convert_to(format('[null,null,%s,null,%s,null,null,null]',
		coalesce(to_json(alert #>> '{group,service}')::text, 'null'), coalesce(to_json(alert #>> '{group,environment}')::text, 'null')
	), 'UTF8')), 'base64'), '+/', '-_'), '=') AS first_key
FROM alert_states JOIN alert_rules ON alert_rules.id = rule_id
WHERE alert ->> 'state' IN ('firing', 'no_data');
--> statement-breakpoint
UPDATE open_alerts SET incident_id = made.id
FROM (SELECT first_key, gen_random_uuid() AS id FROM open_alerts WHERE incident_id IS NULL GROUP BY first_key) AS made
WHERE incident_id IS NULL AND made.first_key = open_alerts.first_key;
--> statement-breakpoint
INSERT INTO incidents (id, environment, service, severity, began_at, opened_at)
SELECT incident_id, coalesce(min(alert #>> '{group,environment}'), ''), min(alert #>> '{group,service}'), min(severity),
	min((alert #>> '{reading,from}')::timestamptz), to_timestamp(min((alert ->> 'since')::float8) / 1000)
FROM open_alerts WHERE alert ->> 'incident' IS NULL GROUP BY incident_id;
--> statement-breakpoint
UPDATE alert_events SET incident_id = open_alerts.incident_id FROM open_alerts
WHERE alert ->> 'incident' IS NULL AND alert_events.id = (
	SELECT id FROM alert_events AS own WHERE own.rule ->> 'id' = rule_id::text AND own.labels = alert -> 'group'
	ORDER BY position DESC LIMIT 1);
--> statement-breakpoint
UPDATE alert_states SET alert = alert_states.alert || jsonb_build_object(
	'incident', incident_id, 'firedAt', open_alerts.alert -> 'since', 'service', open_alerts.alert #> '{group,service}', 'release', null)
FROM open_alerts
WHERE (open_alerts.rule_id, open_alerts.group_digest) = (alert_states.rule_id, alert_states.group_digest)
	AND open_alerts.alert ->> 'incident' IS NULL;
--> statement-breakpoint
CREATE FUNCTION pg_temp.word(kind text, severity text, keys text[], facts jsonb DEFAULT '[]', acknowledged boolean DEFAULT false)
RETURNS jsonb LANGUAGE sql AS $$
	SELECT jsonb_build_object('kind', kind, 'severity', severity, 'keys', keys, 'facts', facts, 'acknowledged', acknowledged) $$;
--> statement-breakpoint
-- What each channel has heard: of an incident, of an alert by itself, and of the disk.
INSERT INTO alert_threads (channel_id, name, incident_id, heard)
SELECT channel_id, 'incident/' || incident_id, incident_id, CASE
	WHEN told IS NOT NULL THEN pg_temp.word('opened', told ->> 'severity', ARRAY['incident/' || incident_id || '/' || (told ->> 'severity')],
		(told -> 'pagedBy') || CASE WHEN (told -> 'causeKnown')::boolean THEN '["cause"]' ELSE '[]' END::jsonb, (told -> 'acknowledged')::boolean)
	WHEN missed THEN pg_temp.word('opened', severity, ARRAY['incident/' || incident_id || '/' || severity]) || '{"doubt": "given_up"}' END
FROM incident_notices JOIN incidents ON incidents.id = incident_id;
--> statement-breakpoint
INSERT INTO alert_threads (channel_id, name, incident_id, heard)
SELECT alert_channels.id, rule_id || '/' || group_digest, incident_id, pg_temp.word('opened', severity, '{}')
FROM open_alerts JOIN alert_channels ON alert -> 'notified' ? alert_channels.id::text WHERE settings ->> 'type' = 'webhook';
--> statement-breakpoint
INSERT INTO alert_threads (channel_id, name, incident_id, heard)
SELECT alert_channels.id, 'incident/' || incident_id, incident_id,
	pg_temp.word('opened', min(severity), array_agg(DISTINCT first_key), jsonb_agg(DISTINCT rule_id) || '["cause"]')
FROM open_alerts JOIN alert_channels ON alert -> 'notified' ? alert_channels.id::text WHERE settings ->> 'type' <> 'webhook'
GROUP BY alert_channels.id, incident_id
ON CONFLICT (channel_id, name) DO UPDATE SET heard = coalesce(
	jsonb_set(alert_threads.heard, '{keys}', (excluded.heard -> 'keys') || (alert_threads.heard -> 'keys')), excluded.heard);
--> statement-breakpoint
UPDATE alert_deliveries SET word = CASE notice
	WHEN 'disk_low' THEN pg_temp.word(notice, 'ticket', '{disk/page,disk/ticket}')
	ELSE pg_temp.word(notice, 'page', '{disk/ticket,disk/page}') END
WHERE thread = 'disk';
--> statement-breakpoint
INSERT INTO alert_threads (channel_id, name, heard)
SELECT DISTINCT ON (channel_id) channel_id, thread, word FROM alert_deliveries WHERE thread = 'disk' ORDER BY channel_id, position DESC;
--> statement-breakpoint
-- The messages that are still waiting: those about an incident, and then the rest.
UPDATE alert_deliveries SET word = (
	SELECT pg_temp.word(notice, present, ARRAY(
			SELECT key FROM jsonb_array_elements_text(heard -> 'keys') AS key WHERE key <> thread || '/' || present
		) || (thread || '/' || present),
		coalesce(heard -> 'facts', '[]')
			|| (SELECT coalesce(jsonb_agg(DISTINCT rule -> 'id'), '[]') FROM alert_events WHERE id = ANY(event_ids) AND severity = 'page')
			|| CASE WHEN incidents.cause ->> 'cause' <> 'unknown' THEN '["cause"]' ELSE '[]' END::jsonb,
		notice = 'acknowledged')
	FROM (SELECT CASE
		WHEN notice IN ('opened', 'escalated') AND settings -> 'severities' ? incidents.severity THEN incidents.severity
		ELSE coalesce(heard ->> 'severity', 'ticket') END AS present) AS chosen)
FROM incidents, alert_channels, alert_threads
WHERE status = 'pending' AND notice IS NOT NULL AND incidents.id = alert_deliveries.incident_id
	AND alert_channels.id = alert_deliveries.channel_id AND (alert_threads.channel_id, name) = (alert_deliveries.channel_id, thread);
--> statement-breakpoint
UPDATE alert_deliveries SET word = pg_temp.word(
	coalesce(notice, CASE WHEN EXISTS (SELECT FROM alert_events WHERE id = ANY(event_ids) AND state = 'firing') THEN 'opened' ELSE 'resolved' END),
	coalesce((SELECT min(severity) FROM alert_events WHERE id = ANY(event_ids)), 'ticket'), ARRAY[thread])
WHERE status = 'pending' AND word IS NULL;
--> statement-breakpoint
UPDATE alert_threads SET heard = word || '{"doubt": "tried"}' FROM alert_deliveries
WHERE (alert_deliveries.channel_id, thread) = (alert_threads.channel_id, name) AND status = 'pending'
	AND word ->> 'kind' = 'opened' AND (attempts > 0 OR heard IS NOT NULL);
--> statement-breakpoint
DROP FUNCTION pg_temp.word;
--> statement-breakpoint
DROP TABLE "incident_notices";
--> statement-breakpoint
UPDATE alert_states SET alert = alert - 'notified' - 'breachedAt';
--> statement-breakpoint
-- Channels that shared a name get the names that `config export` gave them.
UPDATE alert_channels SET settings = jsonb_set(settings, '{name}', to_jsonb(left(settings ->> 'name', 180) || ' (' || left(id::text, 8) || ')'))
WHERE EXISTS (SELECT FROM alert_channels AS earlier
	WHERE earlier.settings ->> 'name' = alert_channels.settings ->> 'name' AND earlier.position < alert_channels.position);
--> statement-breakpoint
-- A channel that took nothing is a paused one.
UPDATE alert_channels SET settings = settings || '{"paused": true, "severities": ["page"]}' WHERE settings -> 'severities' = '[]';
