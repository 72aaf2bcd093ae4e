# What the negotiator, schedd, shadow and starter write in their logs about a job.

- id: daemon-no-match
  cause: job-requirements-unmatched
  title: no machine matched
  priority: symptom
  confidence: guess
  when:
    text:
      any:
        - 'Out of (?:servers|resources) - 0 (?:jobs|requests) matched'
        - 'Rejected \d+\.\d+ \S+ .{0,200}no match found'
        - '(?:last match failure:|LastRejMatchReason =) .?no match found'
        - 'slot\S+ Job requirements not satisfied'
  summary: The negotiator found no machine for the job. Either none meets its requirements, or those that do are busy.
  check: Ask me about the job by its id, or paste what this prints.
  fixes: {label: See which requirement fails, commands: "{{ condor('q') }} -better-analyze {{ id }}"}
  examples:
    match:
      - "Out of servers - 0 jobs matched, 4 jobs idle"  # HTCondor 6: schedd.C
      - "03/14/26 09:26:53 Rejected 61.0 ana@lab.test <192.0.2.7:9618>: no match found"  # HTCondor: matchmaker.cpp
      - "Reason for last match failure: no match found"  # HTCondor 10.0: managing-a-job.rst
      - "03/14/26 09:26:53 slot1: Job requirements not satisfied."  # HTCondor: Resource.cpp

- id: daemon-share-used
  cause: pool-busy
  title: waiting its turn
  priority: symptom
  when:
    - text: '(?:Rejected \d+\.\d+ |match failure|LastRejMatchReason).{0,200}?(?P<why>insufficient priority|(?:group quota|submitter limit|fair share) exceeded|concurrency limit (?:\S+ )?reached|PREEMPTION_REQUIREMENTS == False)'
    - text: '(?P<why>Reached submitter resource limit)'
    - text: '(?P<why>Group \S+ is using its quota)'
  summary: "The job is waiting its turn: {{ why }}."
  advice: It starts when other jobs finish. condor_userprio shows where you stand.
  examples:
    match:
      - "Rejected 61.0 ana@lab.test <192.0.2.3:9618>: submitter limit exceeded"  # HTCondor: matchmaker.cpp
      - Group physics is using its quota 40 - halting negotiation  # HTCondor: matchmaker.cpp
      - "03/14/26 09:26:53 Reached submitter resource limit: 0.000000 ... stopping"  # HTCondor: matchmaker.cpp

- id: daemon-claim-refused
  cause: slot-rejects-job
  title: slot refused the job
  priority: symptom
  confidence: likely
  when:
    - text:
        any:
          - 'Request (?:to claim resource refused|was NOT accepted for claim)'
          - '(?:Slot|Machine) requirements not satisfied'
          - 'Job no longer matches partitionable slot'
          - 'Partitionable slot can.t be split'
    - text: 'Request to run on .{1,400} was REFUSED'
  summary: A slot was matched to the job, and then refused it.
  check: Now and then this is harmless. If it repeats, the slot's START or its rounding of requests rules the job out.
  fixes: {label: See the slot's side, commands: "{{ condor('q') }} -better-analyze -reverse -machine SLOT {{ id }}"}
  examples:
    match:
      - "slot1: Request to claim resource refused."  # HTCondor 10.0: command.cpp
      - "03/14/26 09:26:53 slot1: Slot Requirements not satisfied."  # HTCondor 10.0: Resource.cpp
      - "03/14/26 09:26:53 slot1: Job no longer matches partitionable slot after MODIFY_REQUEST_EXPR_ edits, retrying w/o edits"  # HTCondor: Resource.cpp
      - "03/14/26 09:26:53 slot1: Partitionable slot can't be split to allocate a dynamic slot large enough for the claim"  # HTCondor: Resource.cpp
      - "03/14/26 09:26:53 (61.0) (5120): Request to run on slot1@wn1 <192.0.2.7:9618> was REFUSED"  # HTCondor

- id: daemon-shadow-file-missing
  cause: output-path-missing
  title: job's file is gone
  priority: error
  confidence: likely
  when: {text: '(?:filename=(?P<path>\S+) .{0,60})?(?:Read|Write): open: No such file'}
  summary: The shadow cannot open {{ path or "one of the job's files" }}, which was deleted or moved while the job ran.
  advice: '{{ "The line before this one names it." if not path }} Create it again, and the job can go on.'
  examples:
    match:
      - "(4.0) (871):Read: open: No such file or directory"  # HTCondor 6, in a public tutorial
      - {text: "(4.0) (871):Read: i=1, filename=/h/a.out (4.0) (871):Read: open: No such file", says: "open /h/a.out"}  # HTCondor 6, in a public tutorial

- id: daemon-shadow-file-forbidden
  cause: permission-denied
  title: job's file not permitted
  priority: error
  when:
    text:
      any:
        - '(?:Read|Write): open: Permission denied'
        - '(?:WriteUserLog|UserLog)::initialize: .{0,300}(?:errno 13|Permission denied)'
  summary: The shadow is not permitted to open one of the job's files.
  advice: The log names it. Make it writable for the job's owner again; on AFS, check the folder's ACL.
  examples:
    match:
      - "(4.0) (871):Read: open: Permission denied"  # HTCondor 6, in a public tutorial
      - '03/14/26 09:26:53 (61.0) (5120): WriteUserLog::initialize: safe_open_wrapper("/data/job.log") failed - errno 13'  # HTCondor: write_user_log.cpp

- id: daemon-transfer-not-started
  cause: transfer-network
  title: file transfer broke off
  priority: symptom
  confidence: likely
  when: {text: 'Could not initiate file transfer'}
  summary: The worker and the access point could not keep up a connection for the job's files.
  check: HTCondor tries again. If it repeats on many machines, the staff should check firewalls and the shared port.
  examples:
    match:
      - 'ERROR "Error from slot2@node9: Could not initiate file transfer" at line 571'  # HTCondor: jic_shadow.cpp

- id: daemon-transfer-cut
  cause: transfer-network
  title: file transfer broke off
  priority: step
  confidence: guess
  when:
    text:
      any:
        - 'Connection to transfer queue manager .{0,300}gone bad'
        - '(?:put|get)_file\w*(?:\(\))?: failed to (?:put|send|receive|read) '
        - 'get_file\(\): ERROR: received \d+ bytes, expected'
        - 'Failed to receive filesize'
        - 'Do(?:Up|Down)load: .{0,40}(?:socket|connection)'
  summary: One side closed the connection while the job's files were being transferred.
  check: It also does so after an error of its own. The other side's log at that time says which, the ShadowLog or the StarterLog.
  examples:
    match:
      - "ReliSock::put_file: failed to put 4096 bytes"  # HTCondor: reli_sock.cpp
      - "get_file(): ERROR: received 4096 bytes, expected 8192!"  # HTCondor: reli_sock.cpp
      - "03/14/26 09:26:53 (61.0) (5120): Connection to transfer queue manager <192.0.2.7:9618> for a.root has gone bad."  # HTCondor: dc_transfer_queue.cpp
      - "03/14/26 09:26:53 Failed to receive filesize in ReliSock::get_file"  # HTCondor: reli_sock.cpp
      - "03/14/26 09:26:53 DoUpload: socket communication failure; exiting at line 3512"  # HTCondor: file_transfer.cpp

- id: daemon-no-more-shadows
  cause: pool-busy
  title: schedd at its limit
  priority: symptom
  when: {text: {any: ['(?:Reached|has hit the) MAX_JOBS_RUNNING', 'Swap space estimate reached']}}
  summary: The schedd starts no more jobs for now, because it is at its own limit.
  advice: Jobs start as others finish. The staff can raise the limit.
  examples:
    match:
      - "Reached MAX_JOBS_RUNNING: no more can run, 0 jobs matched, 40 jobs idle"  # HTCondor: schedd.cpp
      - "03/14/26 09:26:53 Swap space estimate reached! No more jobs can be run!"  # HTCondor: schedd.cpp

- id: daemon-other-uid-domain
  cause: identity-not-mapped
  title: owner unknown on the worker
  priority: symptom
  when:
    text:
      any:
        - 'submitting host claims to be in our UidDomain'
        - 'Uid for .{1,60} not found in passwd'
        - 'SOFT_UID_DOMAIN is False'
  summary: The worker will not run the job under its owner's account.
  advice: The staff should check that the account exists there, and UID_DOMAIN and TRUST_UID_DOMAIN on both machines.
  examples:
    match:
      - "ERROR: the submitting host claims to be in our UidDomain (lab.test), yet its hostname (ap1) does not match."  # HTCondor: jic_shadow.cpp
      - '03/14/26 09:26:53 ERROR: Uid for "ana" not found in passwd file and SOFT_UID_DOMAIN is False'  # HTCondor: jic_shadow.cpp

- id: daemon-shadow-requeued
  cause: evicted
  title: run ended early
  priority: step
  confidence: guess
  when: {text: 'Shadow pid \d+ for job (?P<run_of>\d+\.\d+) (?:exited with status|reports job exit reason) 107'}
  summary: The run of {{ run_of }} ended before the job had finished, and it went back to the queue.
  check: The ShadowLog at that time says whether it was evicted or lost its worker.
  examples:
    match:
      - Shadow pid 5120 for job 61.0 exited with status 107  # HTCondor: schedd.cpp

- id: daemon-input-missing
  cause: input-missing
  title: file to send not found
  priority: report
  confidence: likely
  when:
    text: 'put_file\w*\(\): Failed to (?:stat|open) file ''?(?P<path>[^\s'']+?)''?[:,] (?:No such file|errno = 2\b)'
    not_text: '/execute/'
  summary: The job's file {{ path }} could not be sent, because it does not exist.
  advice: Create it, or take it out of transfer_input_files.
  examples:
    match:
      - "ReliSock::put_file_with_permissions(): Failed to stat file '/home/ana/in.txt': No such file or directory"  # HTCondor: reli_sock.cpp
    no_match:
      - "ReliSock::put_file_with_permissions(): Failed to stat file '/var/lib/condor/execute/out.root': No such file or directory (errno: 2, si_error: 1)"

- id: daemon-output-missing
  cause: output-missing
  title: output file not written
  priority: error
  when:
    text: 'put_file\w*\(\): Failed to (?:stat|open) file ''?(?P<path>\S*/dir_\d+/[^\s'']+?)''?[:,] (?:No such file|errno = 2\b)'  # a shadow sends inputs
    not_text: '\(\d+\.\d+\) \(\d+\):'
  summary: The job ended without writing {{ path|basename }}, which HTCondor was told to bring back.
  advice: Most often the program failed before that, so read its stderr.
  examples:
    match:
      - "ReliSock::put_file_with_permissions(): Failed to stat file '/pool/dir_7/a.root': No such file or directory"  # HTCondor: reli_sock.cpp
    no_match:
      - "03/14/26 09:26:53 (61.0) (5120): ReliSock::put_file_with_permissions(): Failed to stat file '/home/ana/dir_7/a.root': No such file or directory (errno: 2, si_error: 1)"

- id: daemon-no-scratch-folder
  cause: start-failed
  title: the machine could not make the job's folder
  priority: error
  when:
    text: {any: ['(?-i:Failed) to create (?:LV for )?scratch dir\b', 'couldn.t create dir \S*/dir_\d+: ']}
    not_text: {any: ['No space', 'insufficient', 'free space']}
  summary: The machine could not make a folder for {{ who|lower }} to run in. It is not the job's fault.
  advice: Another machine may do. Tell the staff which one it was.
  fixes: {label: Release, if: "source == 'hold'", then: release}
  examples:
    match:
      - "Job was evicted. Code 1024 Subcode 0 Reason: Error from slot1@wn: Failed to create scratch dir"  # HTCondor: starter.cpp
      - "03/14/26 09:26:53 couldn't create dir /var/lib/condor/execute/dir_412: Permission denied"  # HTCondor
    no_match:
      - "03/14/26 09:26:53 couldn't create dir /var/lib/condor/execute/dir_412: No space left on device"
      - "03/14/26 09:26:53 couldn't create dir /var/lib/condor/execute/dir_412: insufficient free space"

- id: daemon-event-log-folder-missing
  cause: output-path-missing
  title: folder of the event log missing
  priority: error
  when: {text: 'Error \(2, [a-z ]+\) opening file (?P<path>\S+) for creation or truncation'}
  summary: HTCondor cannot write the job's event log {{ path }}, because {{ 'its folder' if path|dirname else 'the working folder' }} does not exist.
  fixes: {label: Create it, if: path|dirname, commands: "mkdir -p {{ path|dirname }}"}
  examples:
    match:
      - "MultiLogFiles:9001:Error (2, No such file or directory) opening file /home/ana/logs/7.log for creation or truncation"  # HTCondor: read_multiple_logs.cpp
      - text: "Error (2, No such file or directory) opening file 7.log for creation or truncation"  # HTCondor: read_multiple_logs.cpp
        says: the working folder

- id: daemon-iwd-missing
  cause: iwd-missing
  title: working folder gone
  priority: symptom
  when: {text: 'He who travels without bounds'}
  summary: The shadow cannot enter the job's working folder, which was moved or is on a file system that is not mounted.
  advice: Bring the folder back, and {{ retry }}. Its hold reason names the folder.
  examples:
    match:
      - "Path does not exist. He who travels without bounds Can't locate data."  # HTCondor: baseshadow.cpp

- id: daemon-reconnect-failed
  cause: worker-disconnected
  title: contact with the worker lost
  priority: symptom
  when:
    - text: {any: ['job cannot reconnect to starter', 'Exiting with JOB_RECONNECT_FAILED', 'locateStarter\(\): Failed']}
    - text:
        - '(?-i:Attempt) to reconnect failed:'
        - any:
            - '\(\d+\.\d+\)'
            - '<[\d\[]'
            - 'CEDAR'
            - 'SECMAN'
            - 'start(?:er|d)\b'
            - 'slot\d'
            - 'shadow'
            - 'condor'
            - '\d\d/\d\d/\d\d \d\d:\d\d:\d\d'
  summary: The access point lost contact with the worker, and has not got it back.
  advice: It keeps trying until the job's lease is over. Then the job starts again elsewhere by itself.
  examples:
    match:
      - "(61.0) (871): Attempt to reconnect failed: Failed to connect to <192.0.2.7:9618>"  # HTCondor: remoteresource.cpp
      - "03/14/26 09:26:53 (61.0) (5120): This job cannot reconnect to starter, so job exiting"  # HTCondor: remoteresource.cpp
      - "03/14/26 09:26:53 (61.0) (5120): Exiting with JOB_RECONNECT_FAILED"  # HTCondor: baseshadow.cpp
      - "03/14/26 09:26:53 (61.0) (5120): locateStarter(): Failed to read reply ClassAd"  # HTCondor: remoteresource.cpp
      - "03/14/26 09:26:53 Attempt to reconnect failed: CEDAR:6001:Failed to connect to starter for slot1@wn1"  # HTCondor: remoteresource.cpp
      - "condor_shadow: Attempt to reconnect failed: SECMAN:2003:TCP connection to <192.0.2.7:9618> failed."  # HTCondor: remoteresource.cpp
    no_match:
      - "chat: Attempt to reconnect failed: socket closed"

- id: daemon-starter-gave-up
  cause: start-failed
  title: the machine could not run it
  priority: topic
  confidence: guess
  when:
    - text:
        any:
          - 'Failed to initialize JobInfoCommunicator'
          - 'Failed to start main job, exiting'
          - 'Skipping execution of Job \S+ because of setup failure'
    - text: {any: ['UNABLE TO SET PERMISSIONS ON (?:EXECUTE|USER) DIRECTORY', 'Failed to setup LVM filesystem for job']}
  summary: The starter gave up before the job's program ran.
  check: The lines just before this one in the StarterLog say why. If other machines run the job, tell the staff which one failed.
  examples:
    match:
      - "Failed to initialize JobInfoCommunicator, aborting"  # HTCondor: starter.cpp
      - "03/14/26 09:26:53 Failed to start main job, exiting"  # HTCondor: starter.cpp
      - "03/14/26 09:26:53 Skipping execution of Job 61.0 because of setup failure."  # HTCondor: starter.cpp
      - "03/14/26 09:26:53 UNABLE TO SET PERMISSIONS ON USER DIRECTORY"  # HTCondor: starter.cpp
      - "03/14/26 09:26:53 Failed to setup LVM filesystem for job: lvcreate exited with status 5"  # HTCondor: starter.cpp

- id: daemon-job-wrapper-missing
  cause: configuration-error
  title: the machine's job wrapper is missing
  priority: error
  when: {text: 'Cannot find/execute USER_JOB_WRAPPER file (?P<path>\S+)'}
  summary: That machine starts every job through {{ path }}, which is missing or not executable there.
  advice: Nothing is wrong with your job. Tell the staff which machine it was.
  examples:
    match:
      - "Cannot find/execute USER_JOB_WRAPPER file /opt/site/wrap.sh"  # HTCondor: os_proc.cpp
