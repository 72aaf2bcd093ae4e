# Lines of the JobRouterLog, and the output of condor_ce_job_router_info.

- id: ce-router-may-not-impersonate
  cause: ce-batch-submit-failed
  title: the local schedd refuses the router
  priority: decisive
  beats: ce-router-cannot-reach-schedd
  when:
    - text:
        - 'SetEffectiveOwner\((?P<owner>[^)]+)\) failed'
        - {any: ['JobRouter', 'ERROR \((?:local )?schedd']}
    - text: 'Queue super user not allowed to set owner to (?P<owner>[\w.@-]*\w)'
  summary: "The local schedd does not let the job router submit jobs as {{ owner or 'their owner' }}."
  advice: >
    On the local HTCondor, not the CE, QUEUE_SUPER_USER_MAY_IMPERSONATE must match that user; a CE's package sets it
    to .* there. Some versions also refuse a user who has never submitted to that schedd. Its SchedLog says which.
  fixes:
    - label: Check the local schedd's setting
      commands: condor_config_val -v QUEUE_SUPER_USER_MAY_IMPERSONATE
  examples:
    match:
      - text: "03/02/25 09:15:01 ERROR (schedd ce.example.org at pool ce.example.org:9618) Unable to connect Qmgmt:4004:SetEffectiveOwner(pilot7@example.org) failed with errno=13: Permission denied.\n"  # HTCondor: qmgr_lib_support.cpp
        says: "as pilot7@example.org"
      - "03/14/26 09:26:53 JobRouter: SetEffectiveOwner(ana) failed with errno=13: Permission denied."  # HTCondor
      - "03/14/26 09:26:53 Queue super user not allowed to set owner to ana, because this does not match the QUEUE_SUPER_USER_MAY_IMPERSONATE regular expression."  # HTCondor: qmgmt.cpp

- id: ce-router-cannot-reach-schedd
  cause: ce-batch-submit-failed
  title: the router cannot reach the local schedd
  priority: decisive
  when:
    - text: 'ERROR \((?:local schedd|schedd \S+)(?: at pool [^)]*)?\) (?:Can.t find address|Unable to connect)'
    - text: 'ERROR \(pool [^)]*\) Can.t find address of schedd'
    - text:
        - 'Can.t find address of schedd'
        - 'JobRouter'
  summary: The job router cannot find the local schedd or connect to it, so it cannot pass jobs on.
  advice: >
    Check that the local HTCondor runs, and that the three settings below give its schedd's name, its collector with
    the port (9618) and its spool folder. If they do, the local SchedLog says why it refuses the router.
  fixes:
    - label: Compare the CE's settings with the local pool
      commands:
        - condor_ce_config_val JOB_ROUTER_SCHEDD2_NAME JOB_ROUTER_SCHEDD2_POOL JOB_ROUTER_SCHEDD2_SPOOL
        - condor_status -schedd
  examples:
    match:
      - "03/02/25 09:15:01 ERROR (schedd ce.example.org at pool cm.example.org:9618) Can't find address of schedd"  # HTCondor: submit_job.cpp
      - "03/14/26 09:26:53 ERROR (pool ce.lab.test) Can't find address of schedd"  # HTCondor: submit_job.cpp
      - "JobRouter: Can't find address of schedd"  # HTCondor: submit_job.cpp

- id: ce-router-wrong-spool
  cause: ce-misconfigured
  title: the router does not see its own copies
  priority: decisive
  confidence: guess
  when:
    - text: {any: ['submitted job is still not in job queue mirror', 'JOB_ROUTER_SCHEDD2_SPOOL .{0,60}does not match']}
    - text: 'No job_queue.log to follow'
  summary: The job router reads the wrong job_queue.log, so it does not see the jobs that it has submitted.
  check: The two commands below must name the same folder. If they do, the copy was removed as soon as it was made.
  fixes:
    - label: Compare the two spool folders
      commands: [condor_ce_config_val JOB_ROUTER_SCHEDD2_SPOOL, condor_config_val SPOOL]
  examples:
    match:
      - "JobRouter failure (src=41.0,dest=9.0,route=Local): giving up, because submitted job is still not in job queue mirror (submitted 610 seconds ago). Perhaps it has been removed?\n"  # HTCondor: JobRouter.cpp
      - JOB_ROUTER_SCHEDD2_SPOOL in the HTCondor-CE configuration does not match SPOOL in the HTCondor configuration.  # HTCondor-CE: verify_ce_config.py
      - "No job_queue.log to follow for source schedd (SCHEDD1)"  # HTCondor: JobRouter.cpp

- id: ce-router-submit-failed
  cause: ce-batch-submit-failed
  title: the router could not submit
  priority: reason
  when:
    - text: 'JobRouter failure \(src=(?P<src>[\d.]+)[^)]*?(?:route=(?P<route>[^)]+))?\): failed to submit job'
    - text: 'ERROR \((?:local schedd|schedd \S+)[^)]*\) Failed to (?:commit job submission|create a new|spool job|set )'
  summary: >
    The job router{% if route %} matched {{ src }} to route {{ route }}, but{% endif %} could not submit the job to
    the batch system's schedd.
  advice: >
    The ERROR line just before this one has the reason, and the local SchedLog has its side of it. Check that the
    job's owner can submit from the CE's host. For more, set JOB_ROUTER_DEBUG = D_ALWAYS:2 D_CAT and run
    condor_ce_reconfig.
  examples:
    match:
      - text: "03/02/25 09:15:01 JobRouter failure (src=712.0,route=Local_Condor): failed to submit job"  # HTCondor: JobRouter.cpp
        says: "712.0 to route Local_Condor"
      - "ERROR (schedd ce.example.org at pool ce.example.org:9618) Failed to commit job submission : Submit requirement NotRoot evaluated to non-boolean"  # HTCondor: submit_job.cpp

- id: ce-route-throttled
  cause: ce-batch-submit-failed
  title: a route is throttled after failures
  priority: error
  when: {text: 'JobRouter \(route=(?P<route>[^)]+)\): adjusting throttle from .{1,40} to \d'}
  summary: "Jobs on route {{ route }} have been failing, which makes the job router send fewer of them."
  advice: >
    It speeds up again by itself once they succeed. The failures are earlier in the JobRouterLog, or in the
    GridmanagerLog if the batch system is not HTCondor.
  examples:
    match:
      - "JobRouter (route=Slurm): adjusting throttle from none to 0.03 jobs/sec."  # HTCondor: JobRouter.cpp
    no_match:
      - "JobRouter (route=Slurm): adjusting throttle from 400 jobs/sec to none."

- id: ce-route-invalid
  cause: ce-misconfigured
  title: a route is broken or ignored
  priority: decisive
  when:
    - text:
        any:
          - 'JobRouter CONFIGURATION ERROR'
          - 'JobRouter: route \S+ is not valid'
          - '(?-i:Ignoring route entry)'
          - 'ERROR in route \S+ :'
    - text: {any: ['JobRouter failure (?:\(route=[^)]*\)|in pre-route transform)', 'Failed to parse umbrella']}
    - text: 'from JOB_ROUTER_ROUTE_NAMES not found'
    - text: 'JobRouter WARNING: .{0,120}(?:no longer supported|will be ignored|routing will not take place)'
  summary: The job router cannot use a route or transform of its configuration, so jobs that need it are not routed.
  advice: >
    Each name in JOB_ROUTER_ROUTE_NAMES needs a JOB_ROUTER_ROUTE_name, and current versions ignore JOB_ROUTER_ENTRIES.
    To see how an expression is evaluated, wrap it in debug() and set JOB_ROUTER_DEBUG = D_ALWAYS:2 D_CAT.
  fixes:
    - label: List the routes that the router accepts
      commands: condor_ce_job_router_info -config
  examples:
    match:
      - {text: "route 'Gpu' from JOB_ROUTER_ROUTE_NAMES not found in the routing table.", says: "debug()"}  # HTCondor: JobRouter.cpp
      - "JobRouter CONFIGURATION ERROR: Missing Requirements in job route."  # HTCondor: JobRouter.cpp
      - "JobRouter: route Local is not valid: no universe"  # HTCondor
      - "ERROR in route Local : unknown keyword"  # HTCondor
      - "JobRouter failure (route=Local): bad requirements."  # HTCondor
      - "JobRouter: Failed to parse umbrella constraint: (a &&"  # HTCondor: JobRouter.cpp
      - "JobRouter WARNING: JOB_ROUTER_ENTRIES are no longer supported."  # HTCondor
      - Ignoring route entry in JOB_ROUTER_ROUTE_Local  # HTCondor: JobRouter.cpp

- id: ce-router-found-no-route
  cause: ce-no-route
  title: no route for the job
  priority: reason
  when:
    - text: 'JobRouter: (?:no route found for src=(?P<src>[\d.]+)|0 candidate jobs found)'
    - text:
        - {any: ['Job ?Router', 'condor_ce_job_router_info']}
        - any:
            - 'no (?:matching )?route (?:found|match)'
            - '\b0 candidate jobs found'
  summary: "The job router found no route with room whose requirements {{ src or 'the job' }} meets."
  advice: >
    Wrap the route's requirements in debug() and set JOB_ROUTER_DEBUG = D_ALWAYS:2 D_CAT to see each value in the
    JobRouterLog. In the transform syntax, TARGET.Name is undefined: write Name alone.
  fixes:
    - label: Try the job against the routes
      commands: condor_ce_q -l {{ src or id }} | condor_ce_job_router_info -match-jobs -ignore-prior-routing -diagnostic -jobads -
  examples:
    match:
      - {text: "03/02/25 09:15:01 JobRouter: no route found for src=88.0", says: ["debug()", condor_ce_q -l 88.0]}  # HTCondor: JobRouter.cpp
      - "$ condor_ce_job_router_info -match-jobs -jobads job.ad 0 candidate jobs found"  # HTCondor: JobRouter.cpp
    no_match:
      - "JobRouter: 10 candidate jobs found"
      - "JobRouter: connect failed: No route to host"

- id: ce-routes-all-full
  cause: ce-no-route
  title: every route is full
  priority: reason
  when: {text: 'JobRouter: (?:all routes are full|no routes can accept more jobs|Reached maximum managed jobs)'}
  summary: Every route is at its MaxJobs or MaxIdleJobs, or is throttled, so new jobs wait on the CE.
  advice: They go on as others finish. If many routed jobs are idle, the batch system is not starting them.
  fixes:
    - {label: See each route's jobs, commands: condor_ce_router_q}
  examples:
    match:
      - "JobRouter: no routes can accept more jobs at the moment."  # HTCondor: JobRouter.cpp

- id: ce-copy-removed
  cause: ce-copy-removed
  title: the routed copy was removed
  priority: error
  when: {text: '\(src=(?P<src>[\d.]+),dest=(?P<dest>[\d.]+)[^)]*\): dest job was removed'}
  summary: "{{ dest }}, the routed copy of {{ src }}, was removed from the batch system. The job router may route {{ src }} again."
  advice: The copy's RemoveReason says who removed it. To be rid of the job, remove it on the CE.
  fixes:
    - {label: Remove the source job, commands: "condor_ce_rm {{ src }}"}
  examples:
    match:
      - "JobRouter (src=3.0,dest=5006.0,route=Small): dest job was removed!"  # HTCondor: JobRouter.cpp

- id: ce-router-lost-track
  cause: ce-router-failed
  title: the router could not update a job
  priority: symptom
  when: {text: 'JobRouter failure \(src=(?P<src>[\d.]+)[^)]*\): (?P<what>[^.:]{5,80})'}
  summary: "The job router had trouble with {{ src }}: {{ what }}."
  advice: >
    It tries again by itself, and once is harmless when a job was just held or removed. If it repeats, the lines
    before it and the CE's SchedLog have the reason; JOB_ROUTER_DEBUG = D_ALWAYS:2 D_CAT gives more.
  examples:
    match:
      - "JobRouter failure (src=19.0,dest=31.0,route=Local): failed to finalize job"  # HTCondor: JobRouter.cpp

- id: ce-router-took-job
  cause: none
  title: the router took the job
  priority: last-resort
  when:
    text: 'JobRouter \(src=(?P<src>[\d.]+)(?:,dest=(?P<dest>[\d.]+))?,route=(?P<route>[^)]+)\): (?P<step>claimed|submitted|finalized) job'
  summary: >
    This is no error: the job router {{ step }} {{ src }} on route {{ route }}{% if dest %}, and its routed copy is
    {{ dest }}{% endif %}.
  advice: >
    If the job does not run, look at the copy: in the local HTCondor's queue, or for another batch system by its
    GridJobId and in the GridmanagerLog.
  fixes:
    - {label: Find the copy, if: not dest, commands: "condor_ce_q {{ src }} -af RoutedToJobId"}
    - {label: With a local HTCondor, if: dest, commands: "condor_q {{ dest }}"}
    - {label: With another batch system, if: dest, commands: "condor_ce_q {{ dest }} -af GridJobId"}
  examples:
    match:
      - {text: "05/06/24 10:00:03 JobRouter (src=14.0,dest=77.0,route=Pbs): claimed job", says: copy is 77.0}  # HTCondor: JobRouter.cpp

- id: ce-routing-table-failures
  cause: ce-batch-submit-failed
  title: jobs fail on a route
  priority: step
  confidence: likely
  when: {text: ['Submitted/Max', '\d+/ ?\d+ \d+/ ?-?\d+ (?:none|\S+ jobs/sec) \d+ 0 (?P<failed>[1-9]\d*)\b']}
  summary: "A route in this table is failing: of its recent jobs, {{ failed }} failed and none succeeded."
  check: The “JobRouter failure” lines of the same log say why. A copy that someone removed also counts as a failure.
  examples:
    match:
      - "Route Name Submitted/Max Idle/Max Throttle Recent: Started Succeeded Failed Pbs 0/ 100 0/ 50 none 12 0 12"  # HTCondor: JobRouter.cpp

- id: ce-routing-table
  cause: none
  title: the router's table of routes
  priority: last-resort
  when: {text: {any: ['Checking for candidate jobs. routing table is', 'Submitted/Max +Idle/Max +Throttle']}}
  summary: The job router logs this table each time that it looks for jobs.
  advice: >
    A route takes no more jobs while Submitted or Idle has reached its Max. A throttle other than none means that its
    jobs have been failing.
  examples:
    match:
      - "Route Name Submitted/Max Idle/Max Throttle Recent: Started Succeeded Failed Pbs 9/ 100 0/ 50 none 12 3 0"  # HTCondor: JobRouter.cpp
      - "JobRouter: Checking for candidate jobs. routing table is:"  # HTCondor: JobRouter.cpp
