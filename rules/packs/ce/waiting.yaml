# Jobs that a job router has not taken, or that the batch system has not started. Anyone may read these findings, so
# nothing from the configuration or the logs is in them. `held` is true once the CE has held the job for waiting.

- id: ce-no-matching-route
  cause: ce-no-route
  title: no route matches
  values: {held: true, admitted: true, figures: ['x509UserProxyVOName = "dune"']}
  summary: >-
    {{ id }} is {{ 'held' if held else 'idle' }} because
    {{ "it matches none of the job router's routes" if admitted else 'the job router accepts no such job' }}.
  evidence:
    - "{% if figures %}The job has {{ figures|listing }}.{% endif %}"
    - &reason "{{ held and job.HoldReason or '' }}"
  advice: >-
    Neither waiting nor a release helps. Submit it again with values that a route accepts, or ask the site's staff for a
    route.
  fixes: {label: Remove, then: remove}

- id: ce-router-stopped
  <<: &router-down
    cause: daemon-unreachable
    values: {held: false}
    confidence: likely
    evidence: *reason
    advice: Only the site's staff can mend that. {{ '' if held else 'The job goes on by itself afterwards.' }}
    fixes: &release-later {label: Release it after that, if: held, commands: "{{ group.release }}"}
  title: the job router is not running
  summary: >-
    {{ id }} is {{ 'held' if held else 'idle' }} because the job router, which passes jobs to the batch system, is not
    running.

- id: ce-router-silent
  <<: *router-down
  title: the job router does not answer
  summary: >-
    {{ id }} is {{ 'held' if held else 'idle' }} because the job router, which passes jobs to the batch system, does not
    answer.

# `limit` is the setting that was reached, and `use` counts the route's jobs.
- id: ce-route-full
  cause: ce-no-route
  title: the route is full
  values: {held: false, route: Local_Slurm, routes: 1, limit: MaxJobs, use: &use {jobs: 500, idle: 20}}
  summary: >-
    {{ id }} is {{ 'held' if held else 'idle' }} because its route, {{ route }}, is full:
    {% if not use or limit == 'JOB_ROUTER_MAX_JOBS' %}the job router takes no more jobs at all.
    {% elif limit == 'MaxIdleJobs' %}
    it has {{ use.idle|count('job') }} that the batch system has not started, and takes no more.
    {% else %}it has {{ use.jobs|count('job') }} and takes no more.{% endif %}
  evidence: *reason
  advice: >-
    Nothing is wrong with the job. {% if routes > 1 %}So are the other routes that it matches.{% endif %}
    {{ 'Wait for room there.' if held else 'It goes on by itself when there is room.' }}
  fixes: *release-later

- &refused
  id: ce-route-refused
  cause: ce-batch-submit-failed
  title: submission to the batch system fails
  values: {held: false, route: Local_Slurm}
  summary: >-
    {{ id }} is {{ 'held' if held else 'idle' }} because the job router fails to submit it to the batch system on route
    {{ route }}.
  evidence: *reason
  advice: Only the site's staff can mend that. {{ '' if held else 'The router keeps trying.' }}
  fixes: *release-later

- id: ce-route-failing
  <<: *refused
  confidence: likely

- id: ce-route-has-room
  cause: ce-no-route
  title: not routed in time, but there is room now
  values: {held: true, route: Local_Slurm}
  summary: >-
    {{ id }} is {{ 'held' if held else 'idle' }} because it was not routed in time, but its route, {{ route }}, has room
    now.
  evidence: *reason
  advice: The route may have been full then, or the router down. A release is worth trying.
  fixes: {label: Release, then: release}

- id: ce-not-taken
  cause: ce-no-route
  title: not routed, though a route matches
  values: {held: false, route: Local_Slurm, use: *use}
  summary: >-
    {{ id }} is {{ 'held' if held else 'idle' }} because the job router has not taken it. It matches route {{ route }},
    {{ 'and that has room' if use else 'but I could not check whether that is full' }}.
  evidence: *reason
  advice: Submissions on that route may be failing. The site's staff can see that in the JobRouterLog.
  fixes: *release-later

- id: ce-routes-unknown
  cause: ce-no-route
  title: not routed
  values: {held: false}
  summary: >-
    {{ id }} is {{ 'held' if held else 'idle' }} because the job router has not taken it. I could not check every route.
  evidence: *reason
  advice: No route may match it, or its route may be full or failing. The site's staff can tell which.
  fixes: *release-later

- id: ce-batch-queued
  cause: ce-batch-queued
  title: waiting in {{ system }}
  values: {system: Slurm, batch_id: "4711", command: squeue -j 4711}
  summary: "{{ id }} is waiting in {{ system }}'s queue as job {{ batch_id }}."
  advice: The CE has done its part. Only {{ system }} can say why it has not started.
  fixes: {label: "Ask {{ system }}, on the CE's host", commands: "{{ command }}"}

- id: ce-batch-not-submitted
  cause: ce-batch-submit-failed
  title: not submitted to the batch system
  values: {waited: 900, failure_logged: true}
  summary: "{{ id }} cannot be submitted to the batch system: it has no id there after {{ waited|duration }}."
  advice: Only the site's staff can mend that.
  but:
    if: not failure_logged
    confidence: guess
    check: The GridmanagerLog says whether submissions fail, or the gridmanager is at its job limit.
