# For a scrape job called condorbot. With a standby, one ready instance is enough.
groups:
  - name: condorbot
    rules:
      - alert: CondorbotDown
        expr: absent(up{job="condorbot"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations: {summary: condorbot is not running.}
      - alert: CondorbotNotReady
        expr: max(condorbot_ready) == 0
        for: 10m
        labels: {severity: critical}
        annotations: {summary: condorbot cannot do its work. /readyz says why.}
      - alert: CondorbotSweepStalled
        expr: >
          time() - max(condorbot_duty_last_success_timestamp_seconds{duty="sweep"}) > 1800
          or absent_over_time(condorbot_duty_last_success_timestamp_seconds{duty="sweep"}[30m])
        labels: {severity: critical}
        annotations: {summary: Nobody has been warned of a deadline for 30 minutes.}
      - alert: CondorbotScheddNotSwept
        expr: time() - max by (pool, schedd) (condorbot_schedd_last_sweep_timestamp_seconds) > 900
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "Nobody with jobs on {{ $labels.schedd }} is being warned."}
      - alert: CondorbotErrors
        expr: sum(increase(condorbot_errors_total[30m])) > 5
        labels: {severity: warning}
        annotations: {summary: condorbot is logging errors.}
      - alert: CondorbotPoolFailing
        expr: >
          sum(rate(condorbot_pool_calls_total{outcome="failed"}[30m]))
          / sum(rate(condorbot_pool_calls_total[30m])) > 0.2
        for: 15m
        labels: {severity: warning}
        annotations: {summary: A fifth of the calls to HTCondor fail. condorbot doctor names the daemon.}
      - alert: CondorbotHistoryBehind
        expr: max(condorbot_history_behind) > 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: A schedd's backlog of finished jobs cannot be read. The log says why.}
