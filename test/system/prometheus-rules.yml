rule_files:
  - ../../examples/prometheus/bindwatch-rules.yml

tests:
  # Two replicas give the same figures. Only `billing` is in trouble.
  - interval: 1m
    input_series:
      - {
          series: 'bindwatch_stuck_conversations{instance="a",window="1h",environment="production",service="billing"}',
          values: 3x20,
        }
      - {
          series: 'bindwatch_stuck_conversations{instance="a",window="1h",environment="production",service="search"}',
          values: 2x20,
        }
      - {
          series: 'bindwatch_stuck_conversations{instance="b",window="1h",environment="production",service="search"}',
          values: 2x20,
        }
      - { series: 'bindwatch_open_incidents{severity="page",environment="production",service="billing"}', values: 1x20 }
      - {
          series: 'bindwatch_open_incidents{severity="ticket",environment="production",service="search"}',
          values: 1x20,
        }
      - {
          series: 'bindwatch_findings{window="1h",environment="production",service="billing",cause="tail_kept"}',
          values: 4x20,
        }
      - {
          series: 'bindwatch_findings{window="24h",environment="production",service="billing",cause="tail_kept"}',
          values: 4x20,
        }
      - {
          series: 'bindwatch_findings{window="1h",environment="production",service="search",cause="tail_kept"}',
          values: 4x20,
        }
      - {
          series: 'bindwatch_findings{window="24h",environment="production",service="search",cause="tail_kept"}',
          values: 90x20,
        }
      - {
          series: 'bindwatch_calls{instance="a",window="1h",environment="production",service="billing"}',
          values: 200x20,
        }
      - {
          series: 'bindwatch_prefix_mismatch_calls{instance="a",window="1h",environment="production",service="billing"}',
          values: 20x20,
        }
      - { series: 'bindwatch_calls{instance="a",window="1h",environment="production",service="search"}', values: 60x20 }
      - { series: 'bindwatch_calls{instance="b",window="1h",environment="production",service="search"}', values: 60x20 }
      - {
          series: 'bindwatch_prefix_mismatch_calls{instance="a",window="1h",environment="production",service="search"}',
          values: 30x20,
        }
      - { series: 'up{job="bindwatch",instance="a"}', values: 1x10 0x10 }
      - { series: 'up{job="bindwatch",instance="b"}', values: 0x20 }
    alert_rule_test:
      - { eval_time: 4m, alertname: ConversationsStuck }
      - eval_time: 5m
        alertname: ConversationsStuck
        exp_alerts:
          - exp_labels: { severity: page, environment: production, service: billing }
            exp_annotations: { summary: 3 conversations of billing are stuck on 400s }
      - eval_time: 1m
        alertname: IncidentOpen
        exp_alerts:
          - exp_labels: { severity: page, environment: production, service: billing }
            exp_annotations: { summary: billing has an open incident }
      - eval_time: 1m
        alertname: NewCause
        exp_alerts:
          - exp_labels: { severity: ticket, environment: production, service: billing, cause: tail_kept }
            exp_annotations: { summary: billing has begun to show tail_kept }
      - eval_time: 10m
        alertname: PrefixMismatches
        exp_alerts:
          - exp_labels: { severity: ticket, environment: production, service: billing }
            exp_annotations: { summary: 10% of the calls of billing have a prefix mismatch }
      - { eval_time: 10m, alertname: BindwatchDown }
      - eval_time: 17m
        alertname: BindwatchDown
        exp_alerts:
          - exp_labels: { severity: page, job: bindwatch }
            exp_annotations: { summary: Bindwatch cannot be scraped }
