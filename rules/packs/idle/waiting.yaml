# Idle jobs that machines could run: they are full, or a limit or the clock holds the job back.

- id: idle-deferred
  cause: deferred-start
  title: set to start later
  values: {start: "Mon 06:00 UTC", wait: 7200}
  summary: "{{ id }} is set to start on {{ start }}, in {{ wait|duration }}."
  advice: That is its own deferral_time or cron schedule, so there is nothing to mend.

- id: idle-concurrency-limit
  cause: concurrency-limit
  title: at a concurrency limit
  values: {limit: matlab, refusal: concurrency limit matlab reached}
  summary: "{{ id }} waits for the concurrency limit {{ limit }}, which other jobs have used up."
  evidence: "{{ refusal }}"
  advice: It starts when enough of them end. Only the staff can raise the limit.
  but:
    if: not refusal
    confidence: likely
    evidence: ConcurrencyLimits = {{ limit }}, and a machine has room for it

- id: idle-schedd-limit
  cause: schedd-limit
  title: the schedd is at its limit
  values: {schedd: ap1.example.org, most: 10000, running: 10000}
  summary: >-
    {{ id }} waits because {{ schedd }} runs at most {{ most|count('job') }} at once, and has {{ running|number }}.
  advice: It starts when others end. Only the staff can raise MAX_JOBS_RUNNING.

- id: idle-submitter-limit
  cause: submitter-limit
  title: at the user's limit
  values: {owner: alice, ceiling: 100, in_use: 100}
  summary: >-
    {{ id }} waits because the account {{ owner }}
    {% if ceiling is none %}has used up its share of the pool, or its group's quota.
    {% else %}may use at most {{ ceiling|count('core') }} at once, and has {{ in_use|number }}.{% endif %}
  advice: It starts as the account's other jobs end. Only the staff can raise the limit.

- id: idle-group-quota
  cause: submitter-limit
  title: its group is at its quota
  values: {name: cms, quota: 100, in_use: 100, cores: 1}
  summary: >-
    {{ id }} waits because its group {{ name }} may use at most {{ quota|count('core') }} at once, and
    {% if cores > quota %}it asks for {{ cores|number }}.{% else %}has {{ in_use|number }}.{% endif %}
  advice: >-
    {{ 'It cannot start as it is.' if cores > quota else "It starts as the group's other jobs end." }}
    Only the staff can raise the quota.

- id: idle-pool-busy
  cause: pool-busy
  title: waiting for room
  values:
    machines: 40
    fitting: 12
    requests: [1 CPU, "4,096 MB of memory"]
    standing: &standing The priority of alice is 500 (lower is better).
    flocks_to: [cm.example.org]
    remedy: ask for 2,048 MB of memory
    free: 3
  summary: >-
    {{ id }} is waiting its turn: {{ fitting|number }} of {{ machines|count('machine') }} can run it, but
    {{ 'that one has no' if fitting == 1 else 'none has' }}
    room now{% if requests %} for {{ requests|join(' and ') }}{% endif %}.
  advice:
    - Nothing is wrong with it.
    - "{% if flocks_to %}Its schedd also flocks to {{ flocks_to|listing }}, so it may start there.{% endif %}"
    - "{{ standing }}"
    - "{% if remedy %}If the job allows it, {{ remedy }}: then {{ free|count('machine') }} could start it now.{% endif %}"

- id: idle-unexplained
  cause: unknown
  title: not started
  values: {free: 3, refusal: no match found, standing: *standing}
  summary: "{{ id }} fits {{ free|count('machine') }} with room now, and I cannot tell why it has not started."
  evidence: "The negotiator {{ 'last said: ' ~ refusal if refusal else 'has left no word on it.' }}"
  advice:
    - Other jobs may be ahead of it, or those machines may serve another negotiator.
    - "{{ standing }}"

- id: idle-unchecked
  cause: unknown
  title: idle, not checked
  values: {problem: the collector did not answer, no_machines: false}
  summary: "{{ id }} is idle, and I could not check it against the machines: {{ problem }}."
  advice: "HTCondor's own view: {{ condor('q') }} -better-analyze {{ id }}"
  but:
    if: no_machines
    advice: It may have just restarted, or the pool may start machines on demand. Ask again in a few minutes.
