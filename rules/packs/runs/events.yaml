# Events other than holds and removals, also where they come without their header.

- id: event-reconnect-failed
  cause: worker-disconnected
  title: worker lost
  priority: error
  when:
    - text:
        any:
          - 'Job reconnection failed'
          - 'Can ?not reconnect to (?:\S+@\S+|.{0,200}rescheduling job)'
          - 'Job reconnect impossible'
          - 'Job disconnected too long'
          - 'JobLeaseDuration \S+ (?:seconds\) )?expired'
    - text:
        any:
          - 'Job not found at execution machine'
          - 'JobReconnectFailedEvent'
          - 'ULOG_JOB_RECONNECT_FAILED'
          - '(?-i:Reconnect FAILED)'
          - 'Can no longer (?:talk to|communicate with) condor_starter'
    - {codes: 1008, source: message, not_text: 'preempt'}
    - text:
        - '(?:claim|job) lease (?:has )?expired'
        - {any: ['condor', 'slot', 'State change', 'evict', '\d\d/\d\d \d\d:\d\d']}
    - text: '(?-i:DUE TO NODE FAILURE)'
  summary: The access point lost contact with the worker for good, so the job starts again elsewhere.
  advice: >
    Once is no fault of the job's: the machine went down or was taken back. If it keeps happening at the same point
    of the run, check the job's memory use; if on the same machine, tell the staff.
  but:
    if: elsewhere
    summary: The machine failed while the job ran on it.
  examples:
    match:
      - "Job disconnected too long: JobLeaseDuration (2400 seconds) expired"  # HTCondor: remoteresource.cpp
      - "024 (061.000.000) 03/14 09:26:53 Job reconnection failed"  # HTCondor: condor_event.cpp
      - "Can not reconnect to slot1@wn1, rescheduling job"  # HTCondor
      - "Job reconnect impossible: rescheduling job"  # HTCondor: condor_event.cpp
      - Job not found at execution machine  # HTCondor: remoteresource.cpp
      - 'MyType = "JobReconnectFailedEvent"'  # HTCondor: condor_event.cpp
      - "Event: ULOG_JOB_RECONNECT_FAILED for HTCondor Node fit (61.0.0)"  # HTCondor: dag.cpp
      - "03/14/26 09:26:53 (61.0) (5120): Reconnect FAILED: the lease ran out"  # HTCondor
      - "Can no longer talk to condor_starter <192.0.2.7:9618>"  # HTCondor 7.0: NTreceivers.C
      - "03/14/26 09:26:53 slot1: State change: claim lease expired (condor_schedd gone?), evicting claim"  # HTCondor: claim.cpp
      - "slurmstepd: error: *** JOB 88213 ON wn1 CANCELLED AT 2026-03-14T09:26:53 DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ***"  # Slurm: req.c
      - Code 1008 Subcode 0  # HTCondor: condor_event.cpp
    no_match:
      - "websocket: reconnect failed"
      - Cannot reconnect to the database
      - The claim was preempted. Code 1008 Subcode 0

- id: event-disconnected
  cause: worker-disconnected
  title: contact with the worker lost
  priority: symptom
  when:
    - text:
        any:
          - 'Job disconnected, (?:attempting|can not)'
          - 'Socket between submit and execute hosts closed'
          - 'JobDisconnectedEvent'
          - 'ULOG_JOB_DISCONNECTED'
          - 'Trying to reconnect to disconnected job'
          - 'Attempting to (?:locate disconnected|reconnect to) starter'
    - text:
        any:
          - 'Lost connection to (?:the )?(?:shadow|starter)'
          - 'condor_(?:read|write)\(\).{0,100}(?:from|to) (?:startd|starter) '
    - text: 'Shadow exception.{0,200}Failed to connect to (?:the )?starter'
  summary: The access point lost contact with the worker, and tries to get it back.
  advice: If it does, the job goes on where it was. If not, the job starts again by itself.
  examples:
    match:
      - "Job disconnected, attempting to reconnect"  # HTCondor: condor_event.cpp
      - "condor_read(): Socket closed when trying to read 5 bytes from startd slot2@node3"  # HTCondor: condor_rw.cpp
      - Socket between submit and execute hosts closed unexpectedly  # HTCondor: shadow.cpp
      - 'MyType = "JobDisconnectedEvent"'  # HTCondor: condor_event.cpp
      - "Event: ULOG_JOB_DISCONNECTED for HTCondor Node fit (61.0.0)"  # HTCondor: dag.cpp
      - "03/14/26 09:26:53 (61.0) (5120): Trying to reconnect to disconnected job"  # HTCondor: remoteresource.cpp
      - "03/14/26 09:26:53 (61.0) (5120): Attempting to reconnect to starter <192.0.2.7:9618>"  # HTCondor: remoteresource.cpp
      - "03/14/26 09:26:53 Lost connection to shadow, no job lease specified"  # HTCondor 9.0: jic_shadow.cpp
      - "Shadow exception! Failed to connect to starter"  # HTCondor: dc_starter.cpp

- id: event-checkpoint-moved
  cause: evicted
  title: moved after a checkpoint
  priority: error
  when: {text: {any: ['Rescheduling self-checkpoint job', '\bCode 1025\b']}}
  summary: The job saved a checkpoint and gave up its slot. This is no failure.
  advice: It goes on from that checkpoint on the next machine.
  examples:
    match:
      - Job was evicted. Code 1025 Subcode 0  # HTCondor: condor_event.cpp
      - Rescheduling self-checkpoint job after checkpoint upload because reactivating the claim would have failed.  # HTCondor: vanilla_proc.cpp

- id: event-evicted
  cause: evicted
  title: evicted
  priority: symptom
  when:
    - {text: 'Job was evicted', not_text: &never_ran 'Job was evicted\. Code 10(?:0[2367]|2[0146-9]|3[0-6])\b'}
    - text:
        any:
          - 'JobEvictedEvent'
          - 'Job \d+\.\d+ is being evicted'
          - 'Startd was shutdown'
    - text:
        any:
          - '(?-i:State change: PREEMPT is TRUE|^PREEMPT is TRUE)'
          - 'Preempted for a (?:higher Ranked|Priority)'
          - 'Preempting claim (?:based|for)'
          - 'Preempting \S+ \(user prio='
          - 'badput caused by draining'
          - 'Job was not checkpointed'
          - '\bVacateReason ?= ?"'
          - '(?:Event: |got |^)ULOG_JOB_EVICTED'
    - text:
        any:
          - 'Job (?:was )?vacated\b'
          - 'claim retirement ended'
          - 'retiring due to preempting claim'
          - '(?-i:DUE TO PREEMPTION)'
  summary: The job lost its slot before it finished, and goes back to the queue by itself.
  advice: >
    It starts from the beginning unless it saves checkpoints. Machines are taken back for their owners, for users of
    better priority and for shutdowns, so shorter jobs lose less.
  examples:
    match:
      - "Job was evicted. (0) CPU times"  # HTCondor: condor_event.cpp
      - 'MyType = "JobEvictedEvent"'  # HTCondor: condor_event.cpp
      - "03/14/26 09:26:53 (61.0) (5120): Job 61.0 is being evicted from slot1@wn1"  # HTCondor
      - 'VacateReason = "Startd was shutdown"'  # HTCondor
      - "03/14/26 09:26:53 slot1: State change: PREEMPT is TRUE"  # HTCondor 23.9: ResState.cpp
      - Preempted for a Priority user  # HTCondor: ResState.cpp
      - "03/14/26 09:26:53 slot1: State change: preempting claim based on machine rank"  # HTCondor: command.cpp
      - "Adding to badput caused by draining: 3600 cpu-seconds"  # HTCondor: claim.cpp
      - "(0) Job was not checkpointed."  # HTCondor 8.8: condor_event.cpp
      - "Event: ULOG_JOB_EVICTED for HTCondor Node fit (61.0.0)"  # HTCondor: dag.cpp
      - Job vacated by schedd  # HTCondor
      - "03/14/26 09:26:53 slot1: State change: claim retirement ended/expired"  # HTCondor 23.9: ResState.cpp
      - "03/14/26 09:26:53 slot1: State change: retiring due to preempting claim"  # HTCondor 23.9: ResState.cpp
      - "slurmstepd: error: *** JOB 88213 ON wn1 CANCELLED AT 2026-03-14T09:26:53 DUE TO PREEMPTION ***"  # Slurm
      - "Preempting bob@lab.test (user prio=900.00, startd rank=0.00) on slot1@wn1 for ana@lab.test (user prio=500.00, startd rank=0.00)"  # HTCondor: matchmaker.cpp
    no_match:
      - ShutdownFast all jobs.  # a starter ends every job so
      - Job was evicted. Code 1007 Subcode 0

- id: event-start-failed
  cause: start-failed
  title: the machine could not run it
  priority: report
  confidence: likely
  when: {text: *never_ran}
  summary: HTCondor could not start {{ who|lower }} on the machine that it was given, or failed there itself.{{ '' if gone else ' The job waits for another.' }}
  check: If it happens on many machines, the job may be what sets it off. If on one, tell the staff which.
  examples:
    match:
      - Job was evicted. Code 1007 Subcode 0  # HTCondor: condor_event.cpp

- id: event-killed-by-signal
  cause: job-crashed
  title: died on a signal
  priority: symptom
  when:
    - text: 'Abnormal termination \(signal (?P<signal>\d+)\)'
    - text: '(?:Job \d+\.\d+|Process exited, pid=\d+,) .{0,30}(?:killed by signal |died on signal |signal=)(?P<signal>\d+)'
      not_text: 'signal.15\b'
    - text: 'Job terminated of its own accord .{0,40}with signal (?P<signal>\d+)'
    - text: '\bCondor job \d+\.\d+ .{0,300}(?:died on|killed by|exited with(?: the)?) signal (?P<signal>\d+)'
    - text: '(?:\bTerminatedBySignal|ExitBySignal ?= ?true.{0,100}\bExitSignal)\W{1,4}(?P<signal>[1-9]\d?)\b'
    - text: 'job proc \([\d.]+\) failed with signal (?P<signal>\d+)'
    - text: '\b(?:Job|Command) (?:was |has )?(?:exited|terminated|killed|died) (?:abnormally )?(?:with|by|on|due to) signal (?P<signal>4|6|7|8|11)\b'
  summary: >
    {{ who }} died on signal {{ signal }}{{ {"6": " (it aborted)", "9": " (it was killed)", "11": " (a segmentation fault)"}.get(signal, "") }}.
  advice: >
    {% if signal == "9" %}A kill from outside is most often for memory, so compare its use with request_memory.
    {% else %}Its stderr should say where. Run it by hand with the same input.{% endif %}
  examples:
    match:
      - {text: "Job terminated. (0) Abnormal termination (signal 11)", says: segmentation}  # HTCondor: condor_event.cpp
      - "Node fit job proc (812.0.0) failed with signal 6."  # HTCondor: dag.cpp
      - Command terminated by signal 6  # HTCondor 10.0: nordugrid_gahp.c
      - "Condor job 61.0 /home/ana/fit 3 died on signal 11"  # HTCondor: classad_helpers.cpp
      - "Job terminated of its own accord at 2026-03-14T09:26:53Z with signal 11."  # HTCondor: condor_event.cpp
      - "TerminatedBySignal = 11"  # HTCondor
    no_match:
      - "03/14/26 09:26:53 Process exited, pid=412, signal=15"

- id: event-cpu-time-limit
  cause: runtime-exceeded
  title: over the limit on CPU time
  priority: symptom
  beats: event-killed-by-signal
  when: {text: '(?:Abnormal termination \(|of its own accord .{0,40}with )signal 24\b'}
  summary: "{{ who }} was ended by signal 24: it passed a limit on CPU time."
  advice: Split the work into shorter jobs.
  examples:
    match:
      - "(0) Abnormal termination (signal 24)"  # HTCondor: condor_event.cpp

- id: event-file-size-limit
  cause: disk-exceeded
  title: over the limit on file size
  priority: symptom
  beats: event-killed-by-signal
  when: {text: '(?:Abnormal termination \(|of its own accord .{0,40}with )signal 25\b'}
  summary: "{{ who }} was ended by signal 25: it passed a limit on the size of a file."
  advice: Write smaller files.
  examples:
    match:
      - "(0) Abnormal termination (signal 25)"  # HTCondor: condor_event.cpp

- id: event-told-to-stop
  cause: evicted
  title: told to stop
  priority: step
  confidence: guess
  when:
    - text: {any: ['ShutdownGraceful all jobs', '(?:Job \d+\.\d+|Process exited, pid=\d+,) .{0,30}signal.15\b']}
    - text: 'SignalException: Process \d+ got signal: 15\b'
    - text:
        - {any: ['(?:received|got|caught) (?:a )?(?:signal:? )?(?:SIGTERM|15\b)', 'line \d+: \d+ Terminated\b']}
        - {any: ['condor_exec', '/execute/', 'glidein', 'slot\d', '\bpilot\b']}
  summary: The program was told to stop (SIGTERM), as it is when its job loses its slot.
  check: A hold, a removal and a time limit send the same signal. The job's event log shows which it was.
  examples:
    match:
      - "condor_exec.exe: line 4: 311 Terminated ./fit"  # bash: jobs.c
      - "03/14/26 09:26:53 ShutdownGraceful all jobs."  # HTCondor: starter.cpp
      - "torch.distributed.elastic.multiprocessing.api.SignalException: Process 412 got signal: 15"  # PyTorch: api.py
      - "/var/lib/condor/execute/dir_412/glidein_startup.sh: line 80: 415 Terminated ./pilot"  # bash
      - "03/14/26 09:26:53 Process exited, pid=412, signal=15"  # HTCondor: starter.cpp
      - "slot1@wn1 Caught SIGTERM: si_pid=412 si_uid=0"  # HTCondor: daemon_core_main.cpp
    no_match:
      - "web: received SIGTERM, closing"

- id: event-exit-127
  cause: command-not-found
  title: exit code 127
  priority: report
  beats: event-exit-code
  confidence: guess
  when:
    text:
      any:
        - 'Normal termination \(return value 127\)'
        - 'of its own accord .{0,40}with exit-code 127\b'
        - 'job proc \S+ failed with status 127\b'
  summary: "{{ who }} ended with exit code 127, which means that a command or a shared library was not found."
  check: Its stderr names which.
  examples:
    match:
      - "(1) Normal termination (return value 127)"  # HTCondor: condor_event.cpp
      - "Job terminated of its own accord at 2026-03-14T09:26:53Z with exit-code 127."  # HTCondor 23.9: condor_event.cpp
      - "Node fit job proc (61.0.0) failed with status 127."  # HTCondor: dag.cpp

- id: event-exit-126
  cause: permission-denied
  title: exit code 126
  priority: report
  beats: event-exit-code
  confidence: guess
  when:
    text:
      any:
        - 'Normal termination \(return value 126\)'
        - 'of its own accord .{0,40}with exit-code 126\b'
        - 'job proc \S+ failed with status 126\b'
  summary: "{{ who }} ended with exit code 126, which means that a command was found but could not be run."
  check: Its stderr names it. It lacks its execute bit, or is built for another platform.
  examples:
    match:
      - "(1) Normal termination (return value 126)"  # HTCondor: condor_event.cpp
      - "Job terminated of its own accord at 2026-03-14T09:26:53Z with exit-code 126."  # HTCondor 23.9: condor_event.cpp
      - "Node fit job proc (61.0.0) failed with status 126."  # HTCondor: dag.cpp

- id: event-dll-missing
  cause: missing-library
  title: DLL not found
  priority: symptom
  beats: dag-node-failed
  when:
    text:
      - '(?:return value|status|code) (?:-1073741515|3221225781|0xC0000135)\b'
      - {any: ['Normal termination', '\bjob\b', 'condor']}
  summary: "{{ who }} could not start because Windows did not find a DLL that it needs."
  advice: Transfer the DLL with it.
  examples:
    match:
      - "(1) Normal termination (return value -1073741515)"  # HTCondor: condor_event.cpp
      - "03/14/26 09:26:53 Node fit job proc (61.0.0) failed with status -1073741515."  # HTCondor: dag.cpp
      - condor_exec.exe exited with status -1073741515  # HTCondor: os_proc.cpp

- id: event-exit-after-signal
  cause: job-crashed
  title: a program died on a signal
  priority: report
  beats: event-exit-code
  confidence: likely
  when:
    text: '(?:Normal termination \(return value|of its own accord .{0,40}with exit-code) (?P<status>13[24-79])\b'
  summary: "{{ who }} ended with exit code {{ status }}, which a shell gives when a program dies on {{ (status|int - 128)|signal }}."
  advice: "{% if status == '137' %}A kill from outside is most often for memory.{% else %}Its stderr should say where.{% endif %}"
  examples:
    match:
      - {text: "(1) Normal termination (return value 139)", says: segmentation fault}  # HTCondor: condor_event.cpp

- id: event-exit-code
  cause: job-failed
  title: ended with an error
  priority: report
  when:
    text: '(?:Normal termination \(return value|of its own accord .{0,40}with exit-code|\bCondor job \d+\.\d+ .{0,300}exited normally with status|\bJob \d+\.\d+ terminated: exited with status) (?P<status>[1-9]\d*)'
  summary: "{{ who }} ran, and its program ended with exit code {{ status }}."
  advice: Its stderr should say why. Paste the end of that.
  examples:
    match:
      - "(1) Normal termination (return value 3)"  # HTCondor: condor_event.cpp
      - Job terminated of its own accord at noon with exit-code 3.  # HTCondor 23.9: condor_event.cpp

- id: event-starter-failed
  cause: start-failed
  title: the machine could not run it
  priority: topic
  beats: general-container
  confidence: guess
  when:
    text:
      - 'Error from (?:starter on )?(?:slot|glidein)\S*@\S+:'
      - any:
          - 'Assertion ERROR'
          - 'ProcD'
          - 'Failed to (?:set ?up|create|init|launch|mount)'
          - 'job[ _]wrapper'
          - 'chown error'
          - 'Programmer error'
          - 'Internal error'
          - 'PID NAMESPACES'
          - 'Execute directory not specified'
          - 'Create_Process'
  summary: HTCondor itself failed on the machine that {{ who|lower }} was given.{{ '' if gone else ' The job goes back to wait for another.' }}
  check: If it happens on many machines, the job may be what sets it off. If on one, tell the staff which.
  examples:
    match:
      - "Shadow exception! Error from slot1_2@node7: ProcD has failed"  # HTCondor: proc_family_proxy.cpp
      - "Error from slot1@wn1: Assertion ERROR on (result)"  # HTCondor
      - "Error from slot1@wn1: Failed to create pipe!"  # HTCondor
      - "Error from slot1@wn1: The job wrapper failed to execute the job: no scratch"  # HTCondor: user_proc.cpp
      - "Error from slot1@wn1: chown error on /var/lib/condor/execute/dir_412: Invalid argument"  # HTCondor
      - "Error from slot1@wn1: Programmer error in lock_file()"  # HTCondor: lock_file.WINDOWS.cpp
      - "Error from slot1@wn1: Internal error"  # HTCondor
      - "Error from slot1@wn1: PID namespaces cannot be enabled for singularity jobs."  # HTCondor: os_proc.cpp
      - "Error from slot1@wn1: Execute directory not specified in config file."  # HTCondor: starter.cpp
      - "Error from slot1@wn1: Create_Process failed to register the job with the ProcD"  # HTCondor: os_proc.cpp
