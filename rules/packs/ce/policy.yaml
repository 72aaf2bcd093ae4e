# What an HTCondor-CE's own policy and its job router write into HoldReason and RemoveReason.

- id: ce-not-routed
  cause: ce-no-route
  title: no route took it
  priority: decisive
  when:
    - text: {any: ['route job limit', 'route failure threshold']}
    - text:
        - {any: ['no matching routes', 'non-?existent route']}
        - {any: ['\bCE\b', 'condor', '\bheld\b', '\bhold', 'JOB_ROUTER', '^\W*due to']}
    - text:
        - 'SYSTEM_PERIODIC_HOLD expression'
        - 'EnteredCurrentStatus'
        - 'RoutedToJobId (?:is|=\?=) (?:null|undefined)'
      not_text: {any: ['x509', 'JobUniverse']}
  summary: >
    {{ who }} was held because the CE's job router did not pass it on to the batch system in time (30 minutes by
    default). Either no route matches it, or its route is full, or submissions on its route are failing.
  advice: >
    The message is the same for all three. The CE's staff can tell them apart with the commands below, and a release
    helps only after that.
  fixes:
    - label: Does a route match?
      commands: condor_ce_q -l {{ id }} | condor_ce_job_router_info -match-jobs -ignore-prior-routing -diagnostic -jobads -
    - label: Are the routes full?
      commands: condor_ce_router_q
    - label: Do submissions fail?
      commands: grep -i fail /var/log/condor-ce/JobRouterLog /var/log/condor-ce/GridmanagerLog.* | tail
  examples:
    match:
      - text: "HTCondor-CE held job due to no matching routes, route job limit, or route failure threshold; see 'HTCondor-CE Troubleshooting Guide'"  # a public report
        code: 26
        says: [condor_ce_router_q, condor_ce_job_router_info]
      - CE job in status 1 put on hold by SYSTEM_PERIODIC_HOLD due to non-existent route or entry in JOB_ROUTER_ENTRIES.  # HTCondor-CE 3.2: 01-ce-router-defaults.conf.in
      - "The system macro SYSTEM_PERIODIC_HOLD expression '((JobStatus =?= 1 && time() - EnteredCurrentStatus > 1800) && RoutedToJobId is null)' evaluated to TRUE"  # HTCondor-CE: 01-ce-router-defaults.conf
      - "due to no matching routes, route job limit, or route failure threshold"  # HTCondor-CE: 01-ce-router.conf
    no_match:
      - "connect to storage.example.org failed: No route to host"
      - "404: no matching routes for GET /health"
      - "The system macro SYSTEM_PERIODIC_HOLD expression 'x509userproxysubject =?= UNDEFINED || (time() - EnteredCurrentStatus > 1800 && RoutedToJobId is null)' evaluated to TRUE"
      - "The system macro SYSTEM_PERIODIC_HOLD expression 'JobUniverse =!= 5 || (time() - EnteredCurrentStatus > 1800 && RoutedToJobId is null)' evaluated to TRUE"

- id: ce-proxy-expired
  cause: proxy-expired
  title: proxy expired
  priority: decisive
  when:
    - text: '(?:CE held job|CE job)\b.{0,80} due to (?:an? |missing/)?expired (?:user )?proxy'
    - text: '^\W*missing/expired user proxy'
  summary: "{{ who }} {{ stopped }} because its X.509 proxy has expired."
  advice: >
    If it is a pilot, it is safe to remove: its factory sends another. Otherwise make a new proxy where the job was
    submitted, and
    {% if job.x509userproxy and not gone and not restart.spooled %}tell HTCondor its new end before the release.
    {% else %}submit the job again.{% endif %}
  fixes:
    # A job that came from elsewhere has a spooled copy of its proxy, which nobody here can renew.
    - label: Make a new proxy, tell HTCondor and release
      if: job.x509userproxy and not gone and not restart.spooled
      commands:
        - X509_USER_PROXY={{ job.x509userproxy }} {{ run.renew_proxy }}
        - new_end=$(date +%s -d "$(openssl x509 -enddate -noout -in {{ job.x509userproxy }} | cut -d= -f2)")
        - '{{ group.qedit("x509UserProxyExpiration", "$new_end") }}'
        - "{{ group.release }}"
    - &remove {label: Remove, if: known, then: remove}
    - &remove_by_hand {label: Remove it on the CE, if: not known and not gone, commands: "condor_ce_rm {{ id }}"}
  examples:
    match:
      - {text: HTCondor-CE held job due to expired user proxy., code: 26, says: [safe to remove, condor_ce_rm]}  # HTCondor-CE: 01-ce-router-defaults.conf
      - text: HTCondor-CE held job due to expired user proxy.  # HTCondor-CE: 01-ce-router-defaults.conf
        code: 3
        job: {x509userproxy: "/home/ana/proxy"}
        says: [x509UserProxyExpiration, condor_release]
      - CE job in status 2 put on hold by SYSTEM_PERIODIC_HOLD due to expired user proxy.  # HTCondor-CE: 01-ce-router.conf
      - "missing/expired user proxy"  # HTCondor-CE's guide

- id: ce-proxy-missing
  cause: proxy-missing
  title: no proxy at the CE
  priority: decisive
  when:
    text: '(?:CE held job|CE job|SYSTEM_PERIODIC_HOLD)\b.{0,80} due to (?:an? )?(?:missing|non-?existent) (?:user )?proxy'
  summary: "{{ who }} was stopped by the CE because it came without an X.509 proxy, or its proxy was deleted."
  advice: >
    If it is a pilot, it is safe to remove: its factory sends another. Otherwise make a proxy, put
    use_x509userproxy = true in the submit file, and submit it again.
  fixes: [*remove, *remove_by_hand]
  examples:
    match:
      - {text: HTCondor-CE held job due to missing user proxy., code: 26, job: {}, says: safe to remove}  # HTCondor-CE: 01-ce-router.conf
      - CE job in status 1 put on hold by SYSTEM_PERIODIC_HOLD due to missing user proxy.  # HTCondor-CE: 01-ce-router.conf

- id: ce-invalid-universe
  cause: ce-invalid-universe
  title: universe not accepted by the CE
  priority: decisive
  when:
    - text: {any: ['due to (?:an )?invalid (?:job )?universe', '^\W*invalid job universe']}
    - {text: ['invalid job universe(?:$|[^\w ]| (?-i:[^a-z]))', {any: ['\bheld\b', '\bhold\b']}], not_text: '\?'}
  summary: >
    {{ who }} was held because the CE accepts only the vanilla, local and scheduler universes
    {%- if job.JobUniverse %}, and its JobUniverse is {{ job.JobUniverse }}{% endif %}.
  advice: >
    A release cannot help: submit it again. On the CE itself use universe = vanilla. From another host use
    universe = grid with grid_resource = condor CE_HOST CE_HOST:9619, and set no remote_universe.
  fixes:
    - {label: Remove, if: known, then: remove}
  examples:
    match:
      - {text: HTCondor-CE held job due to invalid job universe., code: 26, job: {JobUniverse: 10}, says: is 10}  # HTCondor-CE: 01-ce-router-defaults.conf
      - CE job in status 1 put on hold by SYSTEM_PERIODIC_HOLD due to invalid job universe.  # HTCondor-CE: 01-ce-router.conf
      - "The pilot was held: invalid job universe"  # HTCondor-CE: 01-ce-router-defaults.conf
      - invalid job universe.  # HTCondor-CE
    no_match:
      - "Held pilots: the invalid job universe problem is solved"
      - "why is it held with invalid job universe?"

- id: ce-ended-too-soon
  cause: exit-policy
  title: ended before its minimum time
  priority: decisive
  when: {text: 'wall clock time.{0,40} less than the minimum specified'}
  summary: "{{ who }} was held because it ended sooner than its minWalltime, which the CE takes as a failure."
  advice: Its stdout and stderr say why it ended. A release runs it again from the beginning.
  examples:
    match:
      - {text: "The job's wall clock time is less than the minimum specified by the job (5) min", code: 3, subcode: 42}  # HTCondor-CE: 01-ce-router-defaults.conf

- id: ce-removed-after-hold
  cause: held-too-long
  title: removed by the CE after a long hold
  priority: decisive
  when: {text: 'due to being in the hold state for (?P<limit>\d+ \w+)'}
  summary: "{{ who }} was removed by the CE after {{ limit }} on hold."
  evidence: "{% if job.LastHoldReason %}It had been held with: {{ job.LastHoldReason }}{% endif %}"
  advice: The reason for that hold is what needs mending before it is submitted again.
  fixes:
    - label: See why it was held
      commands: condor_ce_history {{ id }} -limit 1 -af LastHoldReason
  examples:
    match:
      - text: CE job removed by SYSTEM_PERIODIC_REMOVE due to being in the hold state for 24 hours.  # HTCondor-CE: 01-ce-router-defaults.conf
        says: after 24 hours

- id: ce-removed-no-retries
  cause: too-many-restarts
  title: the CE allows no second start
  priority: decisive
  when: {text: 'due to disabled job retries'}
  summary: "{{ who }} lost its place in the batch system after it had started, and the CE does not start a job twice."
  advice: >
    Submit it again; a pilot is replaced by itself. The batch system's records say why the first run ended. A CE with
    ENABLE_JOB_RETRIES = True lets jobs restart.
  examples:
    match:
      - CE job removed by SYSTEM_PERIODIC_REMOVE due to disabled job retries  # HTCondor-CE: 01-ce-router-defaults.conf

- id: ce-removed-walltime
  cause: runtime-exceeded
  title: over the CE's time limit
  priority: decisive
  when: {text: 'job exceeded allowed walltime'}
  summary: "{{ who }} was removed by the CE because it ran past its time limit."
  advice: >
    The limit is the job's maxWallTime (minutes) or BatchRuntime (seconds), or else the CE's ROUTED_JOB_MAX_TIME, 72
    hours by default. The stock message gives it in seconds, although it says minutes. Next time, set +maxWallTime.
  examples:
    match:
      - "CE job removed by SYSTEM_PERIODIC_REMOVE due to job exceeded allowed walltime: 259200 minutes."  # Harvester: worker_errors.py

- id: ce-removed-uncollected
  cause: ce-output-uncollected
  title: output never fetched from the CE
  priority: decisive
  when: {text: 'due to job completed over (?P<days>\d+) days ago'}
  summary: "{{ who }} finished, but nobody fetched its output for {{ days }} days, so the CE deleted it."
  advice: Check that the access point that submitted it still runs and can reach the CE.
  examples:
    match:
      - CE job removed by SYSTEM_PERIODIC_REMOVE due to job completed over 30 days ago.  # HTCondor-CE: 01-ce-router-defaults.conf

- id: ce-removed-input
  cause: input-missing
  title: input never reached the CE
  priority: decisive
  confidence: likely
  when: {text: 'CE job removed .{0,40}due to (?:input files missing|missing input files)'}
  summary: "{{ who }} was removed by the CE because its input files never arrived."
  check: >
    The CE also gives this reason when a remove clause that the site added fires: condor_ce_config_val
    SYSTEM_PERIODIC_REMOVE shows whether there is one.
  advice: The submitter's GridmanagerLog says why spooling did not finish.
  examples:
    match:
      - CE job removed by SYSTEM_PERIODIC_REMOVE due to input files missing.  # HTCondor-CE: 01-ce-router-defaults.conf

- id: ce-copy-withdrawn
  cause: ce-copy-removed
  title: withdrawn by the job router
  priority: decisive
  beats: removed-by-person
  when: {text: {any: ['JobRouter aborted job', 'JobRouter orphan', 'removing orphaned destination job']}}
  summary: "{{ who }} is a routed copy, and the job router removed it because its source job was held, removed or gone."
  advice: The source job, whose id is the copy's RoutedFromJobId, has the real reason.
  fixes:
    - label: See what happened to the source job
      commands: condor_ce_history {{ job.RoutedFromJobId or 'SOURCE_JOB_ID' }} -limit 1 -af RemoveReason LastHoldReason
  examples:
    match:
      - {text: "JobRouter aborted job (by user condor)", source: remove, job: {RoutedFromJobId: "58.0"}, says: "58.0"}  # HTCondor: JobRouter.cpp
      - {text: JobRouter orphan, source: remove}  # HTCondor
      - "JobRouter (src=61.0,dest=88.0): removing orphaned destination job with no matching source job."  # HTCondor: JobRouter.cpp
