# The gridmanager and the BLAHP, which hand jobs to Slurm, PBS, LSF and SGE. The BLAHP escapes spaces with backslashes.

- id: ce-batch-tool-missing
  cause: ce-batch-submit-failed
  title: the BLAHP cannot find the batch system's tools
  priority: decisive
  beats: ce-batch-submit-failed
  when:
    text:
      - &submit_failed
        any:
          - 'submission\\? command\\? failed'
          - 'blah_job_submit\(\) failed'
          - 'Error from (?:sbatch|qsub|bsub):'
      - '(?P<tool>sbatch|qsub|bsub|condor_submit):\\? (?:No\\? such\\? file|(?:command\\? )?not\\? found)'
  summary: "The job could not be handed to the batch system, because {{ tool }} is not where the BLAHP looks for it."
  advice: Set the batch system's binpath, such as slurm_binpath or pbs_binpath, in /etc/blah.config.
  examples:
    match:
      - text: "submission command failed (exit code = 1) (stdout:) (stderr:slurm_submit.sh: line 98: /opt/bin/sbatch: No such file or directory-)"  # blahp: server.c
        says: sbatch is not where

- id: ce-batch-refused
  cause: ce-batch-submit-failed
  title: the batch system refused the job
  priority: decisive
  when:
    - text:
        - *submit_failed
        - '(?P<said>(?:sbatch: error|qsub|Unable to run job): [^)]{3,200}?)(?:-Error|-?\)|$)'
    - {own_words: true, text: '(?P<said>sbatch: error: .{3,200})'}
  summary: "The batch system refused the job: {{ said }}"
  advice: >
    Check the queue, account, time and memory that the route and the job ask for. To see the exact request, set
    blah_debug_save_submit_info=/tmp/blah in /etc/blah.config, create that folder, and submit a saved script by hand as
    the job's owner.
  examples:
    match:
      - text: "Attempts to submit failed: submission command failed (exit code = 1) (stdout:) (stderr:sbatch: error: invalid partition specified: long-Error from sbatch: -)"  # blahp: server.c
        code: 0
        says: ["invalid partition specified: long", blah_debug_save_submit_info]

- id: ce-batch-submit-failed
  cause: ce-batch-submit-failed
  title: submission to the batch system failed
  priority: decisive
  when:
    - text: *submit_failed
    - text:
        any:
          - 'gm state change: GM_SUBMIT -> GM_(?:HOLD|UNSUBMITTED|CLEAR_REQUEST|DELETE)'
          - 'BLAH error'
          - 'BLAH_JOB_SUBMIT timed out'
          - 'Bad BLAH_JOB_SUBMIT Result'
    - text: {any: ['no jobId in submission script', 'Missing\\? gridtype\\? in\\? submission']}
    - text: 'Attempts to submit failed\W*$'
    - text: {any: ['Job submission to LRMS failed', '(?:Globus error|submission failed! Reason:) 17\b']}
  summary: "{{ who }} could not be handed to the batch system: its submit command failed."
  advice: >
    First check that the job's owner can submit from the CE's host with sbatch, qsub or bsub, to the queue that the
    job names. Then set blah_debug_save_submit_info=/tmp/blah in /etc/blah.config (batch_gahp.config on old versions),
    create that folder, and submit a saved script by hand to see the error. GRIDMANAGER_DEBUG = D_ALWAYS:2 D_CAT logs
    each step.
  examples:
    match:
      - text: "04/11/24 08:30:12 [4101] (311.0) blah_job_submit() failed: submission command failed (exit code = 1) (stdout:) (stderr:)"  # HTCondor: infnbatchjob.cpp
        says: blah_debug_save_submit_info
      - "04/11/24 08:30:12 [4101] (311.0) gm state change: GM_SUBMIT -> GM_UNSUBMITTED"  # HTCondor: infnbatchjob.cpp
      - 'GAHP[4105] -> 2 1 submission\ command\ failed\ (exit\ code\ =\ 255)\ (stdout:)\ (stderr:) N/A'  # blahp: server.c
      - "BLAH error: the job was not accepted (jobId = CREAM123456789)"  # CREAM, in a public report
      - "Attempts to submit failed: BLAH_JOB_SUBMIT timed out"  # HTCondor: gahp-client.cpp
      - 'ERROR "Bad BLAH_JOB_SUBMIT Result"'  # HTCondor: gahp-client.cpp
      - '12 1 Missing\ gridtype\ in\ submission\ classAd N/A'  # blahp: server.c
      - {text: Attempts to submit failed, source: hold}  # HTCondor: arcjob.cpp
      - "ARC job failed: Job submission to LRMS failed"  # ARC: JobsList.cpp
      - {text: "Globus error 17: the job failed when the job manager attempted to run it", source: hold}  # HTCondor 9.0: globusjob.cpp
      - "no jobId in submission script's output (stdout:) (stderr:)"  # blahp, as Harvester's worker_errors.py lists it
    no_match:
      - "(311.0) gm state change: GM_SUBMIT -> GM_SUBMIT_SAVE"
      - "sbatch: error: Batch job submission failed: Invalid account"

- id: ce-batch-submit-attempts
  cause: ce-batch-submit-failed
  title: submission to the grid resource failed
  priority: symptom  # the error that follows these words may have a rule of its own
  when: {text: 'Attempts to submit failed'}
  summary: "{{ who }} could not be handed to its grid resource or batch system."
  advice: The GridmanagerLog has the whole error. GRIDMANAGER_DEBUG = D_ALWAYS:2 D_CAT logs each step.
  examples:
    match:
      - "Attempts to submit failed: the resource gave no id"  # HTCondor: arcjob.cpp

- id: ce-batch-status-failed
  cause: ce-batch-status-failed
  title: the batch system gave no status
  priority: decisive
  when:
    - text:
        - &status_failed
          any:
            - 'blah_job_status\(\) failed'
            - 'Error\\? parsing\\? classad\\? or\\? job\\? not\\? found'
            - 'BLAH_JOB_STATUS timed out'
            - 'status\\? command\\? failed'
        - &batch_id '\b(?P<blah_id>(?P<system>slurm|pbs|lsf|sge)/\d{8,14}/\d[\w.@-]*)'
    - text: *status_failed
    - text:
        - 'BLAH_JOB_STATUS'
        - *batch_id
        - 'GAHP\[\d+\] -> ''\d+'' ''[1-9]\d*'' '''
  summary: The gridmanager asked the batch system about a job, and got no usable answer.
  advice: >
    The batch system may be slow or down, or may have forgotten a finished job. Run the status script by hand as the
    job's owner: it should print an ad with a JobStatus. Old versions keep it in /usr/libexec/condor/glite/bin.
  fixes:
    - label: Run the status script
      commands: /usr/libexec/blahp/{{ system or 'SYSTEM' }}_status.sh {{ blah_id or 'SYSTEM/DATE/ID' }}
  examples:
    match:
      - {text: Error parsing classad or job not found, code: 0}  # HTCondor: job_status.c
      - text: "GAHP[90] <- 'BLAH_JOB_STATUS 7 pbs/20240411/5521.head' GAHP[90] -> '7' '1' 'Error allocating memory' '0' 'N/A'\n"  # HTCondor: gahp-client.cpp
        says: "pbs_status.sh pbs/20240411/5521.head"
      - "03/14/26 09:26:53 [412] (61.0) blah_job_status() failed: status command failed: slurm/20260314/88213"  # HTCondor: infnbatchjob.cpp
      - "03/14/26 09:26:53 [412] slurm/20260314/88213: BLAH_JOB_STATUS timed out"  # HTCondor: gahp-client.cpp

- id: ce-batch-request-failed
  cause: ce-gahp-failed
  title: a request to the batch system failed
  priority: error
  when:
    - text: '(?P<call>blah_\w+)\(\) failed'
    - text: 'Cancellation\\? command\\? failed'
    - text: 'GAHP\[\d+\] -> ''\d+'' ''[1-9]\d*'' ''[^'']'
    - text: 'GAHP command ''(?P<call>BLAH_JOB_(?:STATUS|CANCEL))'' failed'
  summary: "A request of the gridmanager to the batch system failed{% if call %}: {{ call }}{% endif %}."
  advice: >
    Try the same with the batch system's own tools as the job's owner. With GRIDMANAGER_DEBUG = D_ALWAYS:2 D_CAT, the
    GridmanagerLog shows the request before this reply.
  examples:
    match:
      - "(52.0) blah_job_cancel() failed: Cancellation command failed (stdout:) (stderr:)"  # HTCondor: infnbatchjob.cpp
      - "GAHP command 'BLAH_JOB_CANCEL' failed"  # HTCondor: gahp-client.cpp
      - "03/14/26 09:26:53 [412] GAHP[415] -> '3' '1' 'cancellation command failed'"  # HTCondor: gahp-client.cpp

- id: ce-gahp-not-started
  cause: ce-batch-submit-failed
  title: the gridmanager's helper does not run
  priority: error
  when:
    text:
      any:
        - 'Failed to (?:start|initialize) GAHP'
        - 'Error starting (?:\S+ )?GAHP'
        - 'Failed to read GAHP server version'
        - 'Gahp Server \(pid=\d+\) (?:exited|died)'
    not_text: {any: ['BLAH_JOB_(?:STATUS|CANCEL)', 'Permission denied \(publickey']}
  summary: The GAHP, the helper through which the gridmanager talks to a grid resource or batch system, does not start or has died.
  advice: >
    Run it by hand as the job's owner (blahpd for a batch system): it should print a $GahpVersion line. For a remote
    cluster, check that ssh to it works without a prompt. GRIDMANAGER_DEBUG = D_ALWAYS:2 D_CAT logs its stderr.
  examples:
    match:
      - "[4101] Gahp Server (pid=4105) exited with status 127 unexpectedly"  # HTCondor: gahp-client.cpp
      - "03/14/26 09:26:53 [412] Failed to start GAHP"  # HTCondor
      - "03/14/26 09:26:53 [412] Error starting batch GAHP: exited with status 1"  # HTCondor
      - "03/14/26 09:26:53 [412] Failed to read GAHP server version"  # HTCondor: gahp-client.cpp
    no_match:
      - "BLAH_JOB_STATUS: Failed to start GAHP"
      - "Failed to start GAHP: Permission denied (publickey)."

- id: ce-batch-job-cancelled
  cause: ce-copy-removed
  title: cancelled in the batch system
  priority: decisive
  when: {text: 'Job removed from batch queue manually'}
  summary: "{{ who }} was cancelled in the batch system, by a person or by one of its limits."
  advice: The batch system's records say which, for example sacct -j ID on Slurm. The id ends the job's GridJobId.
  examples:
    match:
      - {text: Job removed from batch queue manually, code: 0}  # HTCondor: infnbatchjob.cpp

- id: ce-batch-job-failed
  cause: job-failed
  title: the batch job ended with an error
  priority: topic
  beats: ce-batch-status
  when: {text: 'BatchjobId = \\?"(?P<batch>[^"\\]+)\\?";.{0,80}?ExitCode = (?P<exit>-?[1-9]\d*)'}
  summary: "The status query worked: batch job {{ batch }} has ended with exit code {{ exit }}."
  advice: The job's stderr, or the batch system's accounting, says why.
  examples:
    match:
      - 'GAHP[90] -> ''7'' ''0'' ''No Error'' ''4'' ''[ BatchjobId = "5521"; JobStatus = 4; ExitCode = 137 ]'''  # blahp: job_registry.c

- id: ce-batch-status
  cause: none
  title: a status query that worked
  priority: topic
  when:
    - text:
        - &status_reply 'BatchjobId = \\?"(?P<batch>[^"\\]+)\\?";.{0,40}?JobStatus = (?P<state>[1-5])'
        - *batch_id
    - text: *status_reply
  summary: >
    This is no error: the batch system answered that its job {{ batch }}
    {{ ['is waiting', 'is running', 'was removed', 'has completed', 'is held'][state|int - 1] }}.
  advice: If that looks wrong, run the same query by hand as the job's owner.
  fixes:
    - label: Run the status script
      commands: >
        /usr/libexec/blahp/{{ system or 'SYSTEM' }}_status.sh
        {{ blah_id if blah_id and batch in blah_id else 'SYSTEM/DATE/' ~ batch }}
  examples:
    match:
      - text: "GAHP[90] <- 'BLAH_JOB_STATUS 7 slurm/20240411/5521' GAHP[90] -> '7' '0' 'No Error' '2' '[ BatchjobId = \"5521\"; JobStatus = 2; WorkerNode = \"n12\" ]'\n"  # blahp: job_registry.c
        says: ["5521 is running", "slurm_status.sh slurm/20240411/5521"]

- id: ce-batch-status-asked
  cause: none
  title: a status query
  priority: last-resort
  when: {text: ['BLAH_JOB_STATUS \d+', *batch_id]}
  summary: "The gridmanager asked the batch system about {{ blah_id }}. The reply follows the next RESULTS line."
  fixes:
    - label: Run the same query by hand
      commands: /usr/libexec/blahp/{{ system }}_status.sh {{ blah_id }}
  examples:
    match:
      - "GAHP[90] <- 'BLAH_JOB_STATUS 7 sge/20240411083012/5521'"  # HTCondor: gahp-client.cpp

- id: ce-batch-job-id
  cause: none
  title: a job's id in the batch system
  priority: last-resort
  when: {text: ['GridJobId', *batch_id]}
  summary: "{{ blah_id }} names the batch system, the day of submission and, last, the job's id in that batch system."
  fixes:
    - label: Ask for its status, as the job's owner
      commands: /usr/libexec/blahp/{{ system }}_status.sh {{ blah_id }}
  examples:
    match:
      - 'GridJobId = "batch slurm ce.example.org_9619#7.0#1712824212 slurm/20240411/5521"'  # HTCondor: condor_attributes.h

- id: ce-gridmanager-step
  cause: none
  title: a step of the gridmanager
  priority: last-resort
  when: {text: '\((?P<copy>\d+\.\d+)\) gm state change: (?P<before>GM_\w+) -> (?P<after>GM_\w+)'}
  summary: "The gridmanager moved job {{ copy }} from {{ before }} to {{ after }}. This line alone names no cause."
  advice: >
    GM_SUBMIT hands the job to the batch system, and GM_POLL_ACTIVE asks for its status. An error would be in the GAHP
    lines that follow, or after GM_HOLD in the job's HoldReason.
  examples:
    match:
      - "[4101] (311.0) gm state change: GM_SUBMIT -> GM_SUBMIT_SAVE"  # HTCondor: infnbatchjob.cpp

- id: ce-gahp-login-refused
  cause: auth-failed
  title: the remote cluster refused the login
  priority: error
  confidence: guess
  when: {text: ['GAHP', 'Permission denied \(publickey']}
  summary: The gridmanager could not log in to the remote cluster, which did not accept its ssh key.
  check: As the job's owner, try ssh with that key; it must work without a prompt. condor_remote_cluster --add installs the key again.
  examples:
    match:
      - "Failed to start GAHP: ana@hpc.lab.test: Permission denied (publickey)."  # OpenSSH
