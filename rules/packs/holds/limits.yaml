# Holds and removals for disk, time, restarts and cores: HTCondor's own wordings, sites' wordings and policy clauses.

- id: disk-over-request
  cause: disk-exceeded
  title: out of disk
  priority: reason
  when:
    - {codes: 34, subcodes: 104}
    - text:
        any:
          - 'disk usage exceeded (?:allocated|allowed|request)'
          - 'Job has exceeded (?:allocated|request_?) ?disk'
    - {clause: disk}
    - own_words: true
      text:
        - '(?:^|[^\w/@.-])(?:disk|scratch|sandbox size|much storage|disk_?usage|request(?:ed)?[_-]?disk)(?:$|[^\w/-]|[_/-](?:limit|exceed|us))'
        - any:
            - 'exceed'
            - 'due to'
            - 'too (?:much|high|large)'
            - 'limit'
            - '\bover '
            - 'more (?:\w+ ){0,2}than'
            - 'greater'
      not_text: {any: ['disk quota exceeded', 'no space left', 'disk (?:is )?(?:full|failure|error)']}
  summary: >
    {% set fixed = clause and clause.topic == 'disk' and not clause.follows_request and clause.limit %}
    {{ who }} {{ stopped }} because it used too much disk on the worker
    {%- if usage.disk and fixed %}: {{ usage.disk|kib }}, and the limit is {{ fixed|kib }}.
    {% elif fixed %}: the limit is {{ fixed|kib }}.
    {% elif usage.disk and usage.disk_request and usage.disk > usage.disk_request %}: {{ usage.disk|kib }}, and it had
    asked for {{ usage.disk_request|kib }}.
    {% else %}.{% endif %}
  advice: >
    {% if (clause and not clause.follows_request) or (site.limits.disk_kib and (usage.disk or 0) >= site.limits.disk_kib) %}
    A larger request does not move this limit. Delete files as the job goes, or split the work.
    {% elif more_disk %}Inputs, outputs and temporary files all count. Next time, put request_disk = {{ more_disk // 1048576 }}GB in the submit file.
    {% else %}Inputs, outputs and temporary files all count. Raise request_disk if the site allows more, or delete files
    as the job goes.{% endif %}
  fixes:
    - label: Raise to {{ more_disk|kib }} and release
      if: >
        more_disk and not (clause and not clause.follows_request)
        and not (site.limits.disk_kib and (usage.disk or 0) >= site.limits.disk_kib)
      set: {RequestDisk: "{{ more_disk }}"}
      then: release
  examples:
    match:
      - text: "Job has exceeded allocated disk (1.00 GB). Consider increasing the value of request_disk."  # HTCondor: starter.cpp
        code: 34
        subcode: 104
        job: {RequestDisk: 1048576, DiskUsage: 1300000}
        says: ["1.2 GB, and it had asked for 1 GB", RequestDisk 2097152]
      - source: remove  # HTCondor: user_job_policy.cpp
        clause: "DiskUsage > 40000000"
        job: {DiskUsage: 45000000}
        says: "42.9 GB, and the limit is 38.1 GB"
      - LPC job removed by SYSTEM_PERIODIC_REMOVE due to job exceeding 40GB disk usage.  # the CMS LPC's SYSTEM_PERIODIC_REMOVE_REASON
      - "Error from slot1@wn3: Disk of 80G as per CMS rules exceeded"  # CMS's glideins, in public code
      - "Error from slot1@wn1: disk usage exceeded request_disk"  # OSPool: additional-htcondor-config
      - {text: Used too much disk space, code: 26}  # HTCondor: its wiki's recipe for limits
      - {text: "Job removed by SYSTEM_PERIODIC_REMOVE due to ** DiskUsage over limit", source: remove}  # a site's SYSTEM_PERIODIC_REMOVE_REASON
      - Job held by PERIODIC_HOLD due to disk usage greater than 38GB.  # a public submit file's periodic_hold_reason
      - {text: "Job used more disk space than requested.", code: 26}  # a site's policy, in a public event log
    no_match:
      - "is there a disk limit per job?"
      - "Error from slot1@wn3: cannot reach /scratch/ana from <192.0.2.2:9618>"
      - {text: Disk quota exceeded, code: 26}
      - {text: Stopped due to no space left on the scratch disk, code: 26}
      - {text: Stopped due to disk failure, code: 26}

- id: policy-restarts
  cause: too-many-restarts
  title: restarted too often
  priority: reason
  when:
    - {clause: restarts}
    - own_words: true
      text:
        any:
          - '\bjob (?:\S+ ){0,3}restart(?:ed|ing)\b'
          - 'restart(?:ed|ing) (?:more|over|too|\d)'
          - 'Num(?:(?:Job|Shadow)Starts|ShadowExceptions|(?:System)?Holds\b)'
          - 'JobRunCount'
          - '(?:run|start|retry|execution) ?count'
          - 'starts?/limit'
          - 'shadow exceptions'
          - '(?:started|run|resubmitted|evicted|held|matched|released|retried) (?:more than |over )?\S+ times'
    - text: {any: ['Second start not allowed', 'has had \d+ shadow exceptions', 'reached SYSTEM_\w+_RELEASES limit']}
  summary: >
    {% set starts = job.JobRunCount or job.NumShadowStarts or job.NumJobStarts %}
    {{ who }} {{ stopped }} because it was started too often
    {%- if starts %}: {{ starts }} times{% endif %}
    {%- if clause and clause.topic == 'restarts' and clause.limit %}{{ ', and' if starts else ':' }} the limit is {{ clause.limit|int }}{% endif %}.
  evidence: "{% if job.LastHoldReason %}It was last held for: {{ job.LastHoldReason|truncate(300) }}{% endif %}"
  advice: >
    The restarts are the symptom. The job's event log shows why each attempt ended: an eviction, a lost worker or a
    shadow exception. {{ 'Mend that' if gone else 'The count survives a release, so mend that' }} and submit the job again.
  examples:
    match:
      - {source: remove, clause: "JobRunCount > 10", job: {JobRunCount: 11}, says: "11 times, and the limit is 10"}  # HTCondor: user_job_policy.cpp
      - LPC job removed by SYSTEM_PERIODIC_REMOVE due to job restarting more than 10 times.  # Harvester: worker_errors.py
      - "Match for cluster 61 has had 5 shadow exceptions, relinquishing."  # HTCondor: schedd.cpp
      - {text: "Job removed by SYSTEM_PERIODIC_REMOVE due to ** NumJobStarts OR NumShadowStarts", source: remove}  # a site's SYSTEM_PERIODIC_REMOVE_REASON
      - {text: "Match for 61.0 has had 5 shadow exceptions, relinquishing.", source: hold}  # HTCondor: schedd.cpp
      - {text: "Job held: Second start not allowed", source: hold}  # INFN-CNAF, as Harvester's worker_errors.py lists it
      - "Job 61.0 cannot be released again, has reached SYSTEM_PERIODIC_RELEASES limit"  # HTCondor: dc_schedd.cpp
      - {text: "SYSTEM_PERIODIC_HOLD Starts/limit 31/30", code: 26}  # Fermilab's schedds, as a public monitor lists it
      - Job held by PERIODIC_HOLD due to JobRunCount greater than 8.  # a public submit file's periodic_hold_reason
      - {text: The job has started 16 times., source: hold}  # HTCondor: htcondor_cli/job.py
    no_match:
      - we restarted the schedd this morning
      - {text: The file server is being restarted, code: 26}

- id: policy-several-limits
  cause: site-policy
  title: over one of several limits
  priority: reason
  beats: [disk-over-request, policy-restarts]
  confidence: guess
  when: {own_words: true, text: '(?:Starts or \w+Usage|Usage or \w+(?:Starts|Usage))\b'}
  summary: "{{ who }} {{ stopped }} at one of several limits. The reason does not say which."
  check: The job's event log shows how often it started, and what it used.
  shows_text: true
  examples:
    match:
      - text: "Job removed by SYSTEM_PERIODIC_REMOVE due to ** NumJobStarts OR NumShadowStarts or DiskUsage over limit"  # a site's SYSTEM_PERIODIC_REMOVE_REASON
        source: remove
    no_match:
      - {text: NumJobStarts or NumShadowStarts over limit, source: remove}

- id: runtime-allowed-duration
  cause: runtime-exceeded
  title: ran past the allowed duration
  priority: reason
  beats: [disk-over-request, memory-over-request]
  when:
    - text: 'exceeded allowed (?P<kind>job|execute) duration(?: of (?P<allowed>[\d+]+:\d\d:\d\d))?'
    - {codes: [46, 47]}
  summary: >
    {% set seconds = job.AllowedJobDuration if code == 46 else job.AllowedExecuteDuration %}
    {{ who }} ran longer than it is allowed to{% if seconds or allowed %}: the limit is {{ seconds|duration or allowed }}{% endif %}.
  advice: >
    {{ a_retry|capitalize }} alone would hit the same limit.
    {% if imposed('AllowedJobDuration' if code == 46 else 'AllowedExecuteDuration') %}The site set it: split the work, make
    it checkpoint, or submit it in the site's own way for longer jobs.
    {% else %}Raise allowed_{{ kind or ('job' if code == 46 else 'execute') }}_duration
    if you set it. If the site did, split the work or make it checkpoint.{% endif %} {{ restart.loss }}
  fixes:
    - label: Allow twice as long and release
      if: >
        code in (46, 47) and not gone and group.values('AllowedJobDuration' if code == 46 else 'AllowedExecuteDuration')
        and not imposed('AllowedJobDuration' if code == 46 else 'AllowedExecuteDuration')
      commands:
        - >
          {% set name = 'AllowedJobDuration' if code == 46 else 'AllowedExecuteDuration' %}
          {{ group.qedit(name, 2 * group.values(name)|map('int')|max) }}
        - "{{ group.release }}"
  examples:
    match:
      - text: "The job exceeded allowed job duration of 2:00:00"  # HTCondor: user_job_policy.cpp
        code: 46
        job: {AllowedJobDuration: 7200}
        says: [limit is 2 h, AllowedJobDuration 14400]
      - {text: "The job exceeded allowed job duration of 00:", says: allowed to.}  # HTCondor: user_job_policy.cpp
      - {text: "The job exceeded allowed execute duration of 1+00:00:00", says: allowed_execute_duration}  # HTCondor: user_job_policy.cpp
      - {text: "The job exceeded allowed job duration of 0:20:00 Disk (KB) : 25 1024 Memory (MB) : 3 128", code: 46}  # HTCondor: an event with its table of usage

- id: policy-held-too-long
  cause: held-too-long
  title: held too long
  priority: reason
  when:
    - {clause: held}
    - own_words: true
      text:
        any:
          - '(?:held|on hold|in hold) (?:state |status )?(?:for )?(?:more than|over|longer|too long|\d+ ?(?:d|h|min|w))'
          - '\b(?:held|hold) (?:time|too long)'
          - '(?:being|was|remain\w*|stay\w*) (?:held\W*$|in (?:the )?(?:held|hold))'
          - 'due to (?:job )?being held'
      not_text: 'Job was held\W*$'
      source: [remove, message]
  summary: >
    {{ who }} was removed because it stayed on hold too long
    {%- if clause and clause.topic == 'held' and clause.limit %}: the limit is {{ clause.limit|duration }}{% endif %}.
    {% if job.LastHoldReason %}It had been held for: {{ job.LastHoldReason|truncate(120) }}{% endif %}
  evidence: "{% if job.LastHoldReason|default('', true)|length > 120 %}{{ job.LastHoldReason|truncate(300) }}{% endif %}"
  advice: >
    Mend what it was held for{{ '' if job.LastHoldReason else ", which the job's event log and LastHoldReason show" }},
    and submit it again.
  examples:
    match:
      - text: LPC job removed by SYSTEM_PERIODIC_REMOVE due to job held for more than 7 days.  # Harvester: worker_errors.py
        source: remove
        job: {LastHoldReason: no such input}
        says: "held for: no such input"
      - text: "The system macro SYSTEM_PERIODIC_REMOVE expression 'JobStatus == 5 && time() - EnteredCurrentStatus > 3600 * 24' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
        says: limit is 1 d
      - Job automatically removed for being in Held status  # WMCore: SimpleCondorPlugin.py
      - Removed due to job being held  # CRAB: DagmanCreator.py
      - "removed by SYSTEM_PERIODIC_REMOVE due to job held time exceeded (5 days)"  # Harvester: worker_errors.py
    no_match:
      - "my jobs have been held for more than 2 days, any idea?"
      - {text: Job was held., code: 1}
      - Job was held for more than a day. Job was held.

- id: policy-idle-too-long
  cause: idle-too-long
  title: idle too long
  priority: reason
  when:
    - {clause: idle}
    - own_words: true
      text:
        any:
          - '\bidle (?:\w+ ){0,2}(?:more than|over|longer|too long|time|limit|\d)'
          - '(?:in|the) queue (?:time|for|too long)'
          - '(?:did not|never|failed to) (?:start|match)(?:ed)? (?:with)?in'
          - 'status unchanged time'
  summary: >
    {{ who }} {{ stopped }} because it waited too long to start
    {%- if clause and clause.topic == 'idle' and clause.limit %}: the limit is {{ clause.limit|duration }}{% endif %}.
  advice: >
    A job that waits this long usually asks for something that no machine offers. Submit one again, and ask me why it
    is idle.
  examples:
    match:
      - LPC job removed by SYSTEM_PERIODIC_REMOVE due to idle more than 30 days  # the CMS LPC's SYSTEM_PERIODIC_REMOVE_REASON
      - {source: remove, clause: "JobStatus == 1 && (time() - EnteredCurrentStatus) > 86400 * 30", says: limit is 30 d}  # HTCondor: user_job_policy.cpp
      - {text: "removed by SYSTEM_PERIODIC_REMOVE due to job staying in queue time exceeded (2 days)", source: remove}  # Harvester: worker_errors.py
      - {text: JupyterLab session did not start within 4 hours, source: remove}  # a public portal's PeriodicRemoveReason
      - {text: "removed by SYSTEM_PERIODIC_REMOVE due to job status unchanged time exceeded (2 days)", source: remove}  # Harvester: worker_errors.py
    no_match:
      - my job has been idle for more than an hour

- id: runtime-over-limit
  cause: runtime-exceeded
  title: ran too long
  priority: error
  when:
    - {clause: runtime, not_text: 'attribute OnExit\w+ expression'}
    - text:
        any:
          - 'runtime exceeded maximum'
          - 'wall time exceeded allowed max'
          - 'attribute TimerRemove expression'
          - 'job killed: (?:wall|cput)'
    - own_words: true
      text:
        any:
          - 'wall[ _-]?(?:time|clock)'
          - 'run[ _-]?time\b'
          - 'MaxRuntime'
          - '\b(?:running|ran|run|executing) (?:for )?(?:more than|longer|too long|over \d|\d+ ?(?:h|d))'
          - 'time[ _-]?limit'
          - '(?:cpu|execution|running) time\b'
          - '\bcpu (?:budget|allowance)'
          - 'exceed\w* .{0,30}\b(?:hours?|days?|time)\b'
          - 'Task ?End ?Time'
          - 'LRMS error.{0,40}timeout'
          - '(?:failed to|did not) (?:complete|finish) (?:with)?in (?:\d|\S+ h|(?:the )?(?:allowed )?time)'
      not_text:
        any:
          - 'OCI runtime'
          - '(?:container|singularity|docker) runtime'
          - 'runtime ?error'
          - 'efficiency'
          - '% CPU'
          - 'minimum'
          - 'remote status'
          - '\bCPU used in '
  summary: >
    {% set limit = clause.limit if clause and clause.topic == 'runtime' else none %}
    {# The policy's clock may include the transfer of the input. #}
    {% set ran = restart.ran if not limit or (restart.ran or 0) >= limit else clause.elapsed if (clause.elapsed or 0) >= limit else none %}
    {{ who }} {{ stopped }} because it ran too long
    {%- if ran %}: {{ ran|duration }}{% endif %}
    {%- if limit %}{{ ', and' if ran else ':' }} the limit is {{ limit|duration }}{% endif %}.
  advice: >
    {{ 'As it is, it would hit the same limit again.' if gone else 'A release would start it again and hit the same limit.' }}
    {% if clause and clause.policy.startswith('Periodic') and not imposed(clause.policy) %}The limit is in the job's own
    periodic_{{ 'remove' if gone else 'hold' }}: raise it, or give each job less to do.
    {% elif site.limits.running %}Give each job less to do.
    {% else %}Give each job less to do, or ask for more time where the site has a way to{{ '' if elsewhere else
    ' (such as +MaxRuntime or +JobFlavour)' }}.{% endif %}
  examples:
    match:
      - LPC job removed by SYSTEM_PERIODIC_REMOVE due to job running for more than 2 days.  # the CMS LPC's SYSTEM_PERIODIC_REMOVE_REASON
      - text: too long  # HTCondor: user_job_policy.cpp
        code: 26
        clause: "JobStatus == 2 && (time() - EnteredCurrentStatus) > 86400 * 2"
        job: {LastJobStatus: 2, JobCurrentStartExecutingDate: 1000, EnteredCurrentStatus: 177400}
        says: "2 d 1 h, and the limit is 2 d"
      - text: too long  # HTCondor: user_job_policy.cpp
        code: 26
        clause: "JobStatus == 2 && time() - JobCurrentStartDate > 35"
        job: {LastJobStatus: 2, JobCurrentStartExecutingDate: 1005, EnteredCurrentStatus: 1036}
        says: "too long: the limit is 35 s"
      - {text: Maximum wallclock time exceeded, code: 26}  # usegalaxy.eu: condor_config.j2
      - Job runtime longer than reserved  # Harvester: worker_errors.py
      - {text: "Error from slot1@wn3: Job failed to complete in 72 hrs", code: 21}  # CHTC's policy, in public reports
      - "Hold reason: Job ran for more than two hours"  # a public submit file's periodic_hold_reason
      - "Error from slot3@wn9: runtime exceeded maximum (86400 seconds)"  # HTCondor: param_info.in
      - Job removed by SYSTEM_PERIODIC_REMOVE due to wall time exceeded allowed max.  # CERN's batch system, in a public report
      - "The job attribute TimerRemove expression '1773480413' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
      - "=>> PBS: job killed: walltime 3620 exceeded limit 3600"  # Torque
      - {text: Job runtime exceeded MaxRuntime, code: 3}  # a public submit file's periodic_hold_reason
      - {text: "ARC job failed: LRMS error: (-1) Job timeout", source: hold}  # ARC: scan-SLURM-job.in
      - {text: exceeded 1 Hour in queue, code: 3}  # HTCondor: cmd_submit_regress_dry.expect
      - {text: Removed due to reached CRAB_TaskEndTime, source: remove}  # CRAB: DagmanCreator.py
      - Job has exceeded maximum CPU time limit  # DIRAC: Watchdog.py
      - {text: Stage144 remaining cumulative CPU budget exceeded, source: remove}  # a public submit file's PeriodicRemoveReason
    no_match:
      - "what is the wall time limit here?"
      - "RuntimeError: time limit must be positive"
      - "The job attribute OnExitHold expression '(time() - JobCurrentStartDate) > 3600' evaluated to TRUE"
      - "Error from slot1@wn1: OCI runtime create failed"
      - "Error from slot1@wn1: the container runtime did not start"
      - {text: Runtime error in the wrapper, code: 26}
      - {text: CPU efficiency too low for its run time, code: 26}
      - {text: "Stuck: running for more than 2h with < 5% CPU", code: 26}
      - {text: Ran for less than the minimum run time, code: 26}
      - {text: "Job's remote status is unknown for longer than the time limit", source: hold}
      - {text: Less than 10 min of CPU used in 5 h of run time, code: 26}

- id: policy-cores
  cause: cpu-exceeded
  title: used too many cores
  priority: error
  when:
    - text: 'cpu usage exceeded request_cpus'
    - {clause: other, text: 'CpusUsage ?>=? ?[\d.* (]*(?:RequestCpus|Cpus)'}
    - own_words: true
      text: '\b(?:cpus?|cores?|load) (?:[\w.+]+ ){0,2}(?:exceed|over\b|too high)'
      not_text: 'cpu (?:budget|allowance|time)'
  summary: >
    {{ who }} {{ stopped }} because it used more cores than {{ 'the %s that'|format(job.RequestCpus) if job.RequestCpus }} it asked for.
  advice: >
    Many libraries start a thread for each core of the machine. Limit the threads (OMP_NUM_THREADS, or the program's
    own option), or raise request_cpus to match.
  examples:
    match:
      - {text: "Error from slot1@wn: CPU usage exceeded request_cpus", code: 21, subcode: 101}  # HTCondor: param_info.in
      - Job removed by SYSTEM_PERIODIC_REMOVE due to CPU usage over limit  # CRAB: RetryJob.py
      - "The system macro SYSTEM_PERIODIC_HOLD expression 'CpusUsage > 2 * RequestCpus' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
    no_match:
      - {text: Job used 0.1 cpus of 8 requested, code: 26}
      - {text: CPU budget exceeded, code: 26}
      - "The system macro SYSTEM_PERIODIC_HOLD expression 'CpusUsage > 0 && CpusUsage < 0.1' evaluated to TRUE"
      - {text: "Job used 0.2 cpus, but requested only 1", code: 26}

- id: policy-little-cpu
  cause: job-stalled
  title: hardly used the CPU
  priority: error
  when:
    - own_words: true
      text: {any: ['% CPU', '\b(?:stalled|stuck|hung)\b']}
      not_text: {any: ['exceeds? (?:the )?request', 'transfer']}
    - {clause: other, text: '(?:Remote(?:User|Sys)Cpu|CpusUsage)[^<>&|]*<'}
  summary: "{{ who }} {{ stopped }} because it ran while hardly using the CPU."
  advice: It was probably waiting for a file or a server. The end of its output shows at which step.
  fixes: {label: Release, then: release}
  examples:
    match:
      - {text: "Stuck: running > 2h with < 5% CPU", code: 3}  # a public submit file's periodic_hold_reason
      - "The job attribute PeriodicHold expression '(RemoteUserCpu < 60)' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
    no_match:
      - {text: Check your workflow CPU settings, code: 26}
      - {text: "800% CPU exceeds the request", code: 26}
      - {text: Job stuck in transfer, code: 26}
