# Alert rules on Bindwatch's /metrics. List this file under `rule_files` in prometheus.yml.
groups:
  - name: bindwatch
    rules:
      - alert: ConversationsStuck
        expr: max by (environment, service) (bindwatch_stuck_conversations{window="1h"}) >= 3
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "{{ $value }} conversations of {{ $labels.service }} are stuck on 400s"

      - alert: IncidentOpen
        expr: max by (environment, service) (bindwatch_open_incidents{severity="page"}) > 0
        labels:
          severity: page
        annotations:
          summary: "{{ $labels.service }} has an open incident"

      # Every finding of the last day is from the last hour.
      - alert: NewCause
        expr: |
          max by (environment, service, cause) (bindwatch_findings{window="1h"})
            >= max by (environment, service, cause) (bindwatch_findings{window="24h"})
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.service }} has begun to show {{ $labels.cause }}"

      - alert: PrefixMismatches
        expr: |
          sum by (environment, service) (max without (instance) (bindwatch_prefix_mismatch_calls{window="1h"}))
            / (sum by (environment, service) (max without (instance) (bindwatch_calls{window="1h"})) >= 100) > 0.05
        for: 10m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls of {{ $labels.service }} have a prefix mismatch"

      # The other rules are silent while this one fires.
      - alert: BindwatchDown
        expr: max by (job) (up{job="bindwatch"}) == 0
        for: 5m
        labels:
          severity: page
        annotations:
          summary: Bindwatch cannot be scraped
