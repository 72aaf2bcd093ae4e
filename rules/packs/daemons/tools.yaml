# Command lines that HTCondor's tools do not understand, and requests for jobs that they cannot carry out.

- id: submit-bad-command-line
  cause: submit-syntax
  title: malformed command
  priority: decisive
  when:
    - text: 'condor_submit: (?:"\S+" is not a valid address|.{0,50}cannot be used together)'
    - {text: 'Usage: condor_submit\b', not_text: 'condor_submit --?h(?:elp)?\b'}
    - text: '(?:error|unknown|needs a value|requires an?)\b.{0,200}Usage: condor_submit_dag\b'
  summary: condor_submit did not understand its arguments.
  advice: If a tool made this command, it may have been written for another version of HTCondor, or the site wraps condor_submit.
  examples:
    match:
      - 'condor_submit: "ap1" is not a valid address'  # HTCondor: submit.cpp
      - "ERROR: unknown option -fast Usage: condor_submit_dag [options] dag_file"  # HTCondor: condor_submit_dag.cpp
      - "Usage: condor_submit [options] [<attrib>=<value>] [- | <submit-file>]"  # HTCondor: submit.cpp
    no_match:
      - "$ condor_submit -help Usage: condor_submit [options]"
      - "Usage: condor_submit_dag [options] dag_file"

- id: submit-bad-constraint
  cause: submit-syntax
  title: malformed constraint or value
  priority: reason
  when:
    - text:
        any:
          - 'Parse error in constraint'
          - 'Error: Parse error of: '
          - 'could not parse constraint'
          - 'Update aborted, illegal'
    - text:
        any:
          - 'Argument \d+ \(.{1,200}\) is not a valid constraint'
          - 'Query constraints could not be parsed'
          - 'job_spec is not a valid constraint'
    - text:
        - {any: ['Invalid constraint(?: expression)? ?[:(]', 'invalid -since constraint']}
        - 'condor_\w+'
  summary: The tool did nothing, because a constraint or value on its command line is no valid ClassAd expression.
  advice: Compare with ==, and protect text from the shell with two pairs of quotes, as in 'Owner == "ana"'.
  examples:
    match:
      - "$ condor_q -global -schedd-constraint 'Name = ap1' Error: Invalid constraint (Name = ap1)"  # HTCondor: queue.cpp
      - "SyntaxError: Query constraints could not be parsed."  # HTCondor 8.8: collector.cpp
      - Parse error in constraint  # HTCondor: schedd.cpp
      - "Error: Parse error of: Memory >"  # HTCondor
      - "Error: could not parse constraint Owner =="  # HTCondor: history.cpp
      - "Update aborted, illegal value for : RequestMemory"  # HTCondor: qedit.cpp
      - "Error: Argument 2 (Owner ==) is not a valid constraint"  # HTCondor: queue.cpp
      - job_spec is not a valid constraint expression.  # HTCondor 23.9: schedd.cpp
      - "$ condor_history -since 'a b' Error: invalid -since constraint: 'a b'"  # HTCondor: history.cpp
    no_match:
      - "Invalid constraint: fk_user_id"

- id: tool-bad-option
  cause: submit-syntax
  title: malformed command
  priority: report
  when:
    - text: '(?:unrecognized|unknown|invalid) (?:argument|option)\b.{0,200}Usage: (?:\S*/)?(?P<tool>condor_\w+)'
    - text: '\b(?P<tool>condor_[a-z_]+) [^|]{0,200}?(?-i:Error|ERROR)\W{1,3}(?:(?:unrecognized|unknown|invalid) (?:argument|option|flag|parameter)|ambigu?ous|(?:Argument )?-[\w-]+ (?:requires|conflicts|can.t be used|cannot be))'
    - text: '(?P<tool>condor_[a-z_]+) ?: (?:\S+ is not a valid option|Invalid command line argument|can.t mix -all|Error.{1,3}(?:no attributes specif|there were no jobs specified|cannot use both))'
    - text: '(?P<tool>condor_[a-z_]+) .{0,100}You did not specify any jobs'
  summary: "{{ tool }} did not understand its arguments."
  advice: "{{ tool }} -help lists those of this version."
  examples:
    match:
      - "Error: unrecognized argument -hlod Usage: condor_q [options]"  # HTCondor: queue.cpp
      - "$ condor_q -dag -limit Error: -limit requires another parameter"  # HTCondor: queue.cpp
      - "condor_qedit : Error - no attributes specifed."  # HTCondor: qedit.cpp
      - "$ condor_rm -name ap1 You did not specify any jobs"  # HTCondor: rm.cpp
    no_match:
      - "Error: Unknown option --fast"

- id: tool-no-such-job
  cause: unknown
  title: job not in the queue
  priority: last-resort
  when:
    - text: {any: ['(?:^|\s)(?-i:Job) (?P<asked>\d+\.\d+) not found\b', 'No such job: (?P<other>\d+\.\d+)']}
    - text: 'Couldn.t find/\w+ all (?:jobs(?: in cluster (?P<asked>\d+))?|of user)'
    - text: 'trying to run \w+ \w+: No (?:jobs?|DAG) found for ID (?P<asked>\d+(?:\.\d+)?)'
    - text: '(?:Error|Exception): Unable to edit job(?:s matching constraint|\W*$)'
  summary: The schedd did not find {{ asked or other or "those jobs" }}, or could not act on {{ "it" if asked or other else "them" }}.
  advice: >
    A job may have left the queue, be someone else's, or be in a state that does not allow it. It may also be on
    another schedd, which you name with -name.
  fixes:
    - label: Look for it
      if: asked or other
      commands: ["condor_q -global {{ asked or other }}", "condor_history -limit 1 {{ asked or other }}"]
  examples:
    match:
      - {text: "Couldn't find/remove all jobs in cluster 61", says: condor_q -global 61}  # HTCondor: rm.cpp
      - Job 61.0 not found  # HTCondor: dc_schedd.cpp
      - "RuntimeError: Unable to edit jobs matching constraint"  # HTCondor: schedd.cpp
      - "No such job: 61.0"  # HTCondor
      - "Error while trying to run job status: No job found for ID 61.0."  # HTCondor: htcondor_cli/job.py
    no_match:
      - Job 12 not found

- id: tool-job-in-other-state
  cause: unknown
  title: job is in another state
  priority: last-resort
  when:
    text: 'Job (?P<asked>\d+\.\d+) not (?P<state>held|running|in .X. state) to be (?P<action>(?:forcibly )?[\w-]+)'
  summary: "{{ asked }} was not {{ action }}, because it is not {{ state }}."
  advice: "{% if 'X' in state %}-forcex works only after a plain condor_rm.{% endif %}"
  fixes: {label: See its state, commands: "condor_q -nobatch {{ asked }}"}
  examples:
    match:
      - {text: Job 61.0 not held to be released, says: "61.0 was not released, because it is not held"}  # HTCondor: dc_schedd.cpp

- id: tool-event-log-unusable
  cause: unknown
  title: event log cannot be followed
  priority: last-resort
  when:
    text:
      any:
        - 'JobEventLog not initialized'
        - 'This log does not mention (?:any jobs|that job)'
        - 'Couldn.t understand job number'
  summary: The tool could not follow the job in that event log.
  advice: >
    Give it the file that the submit file names with log =, after the job is submitted, and then the job's id, such as
    61 or 61.0.
  examples:
    match:
      - "This log does not mention that job!"  # HTCondor: wait.cpp
      - "Couldn't understand job number: fit"  # HTCondor: wait.cpp
      - "JobEventLog not initialized. Check the debug log, looking for ReadUserLog or FileModifiedTrigger."  # HTCondor 23.9: JobEventLog.cpp

- id: tool-file-not-shown
  cause: permission-denied
  title: condor_tail may not show that file
  priority: reason
  confidence: likely
  when: {text: 'File (?P<path>\S+) requested but not authorized to be sent'}
  summary: condor_tail shows only a job's stdout, its stderr and the files in transfer_output_files, and {{ path }} is none of them.
  advice: Look at it with condor_ssh_to_job, where the site allows that.
  examples:
    match:
      - "Failed to peek at file from starter: File fit.log requested but not authorized to be sent."  # HTCondor: starter.cpp

- id: tool-transaction-misused
  cause: submit-syntax
  title: transaction used wrongly
  priority: report
  confidence: guess
  when:
    - text: {any: ['Job queue attempt without active transaction', 'Transaction already in progress for schedd']}
    - text: {any: ['.Schedd. object has no attribute .transaction', '.Submit. object has no attribute .queue']}
  summary: The script submits through Schedd.transaction() and Submit.queue(), which are easy to misuse and gone from htcondor2.
  check: Try Schedd().submit(description, count=N) in their place.
  examples:
    match:
      - "AttributeError: 'Schedd' object has no attribute 'transaction'"  # Python 3.11
      - Job queue attempt without active transaction  # HTCondor 23.9: schedd.cpp
      - Transaction already in progress for schedd.  # HTCondor 23.9: schedd.cpp
      - "AttributeError: 'Submit' object has no attribute 'queue'"  # Python, with HTCondor's second bindings

- id: tool-one-job-only
  cause: submit-syntax
  title: one job at a time
  priority: reason
  when: {text: 'trying to run job submit: Can only submit one job at a time'}
  summary: Nothing was submitted, because htcondor job submit takes a file that queues only one job.
  advice: Use condor_submit for this file.
  examples:
    match:
      - "Error while trying to run job submit: Can only submit one job at a time"  # HTCondor: job.py

- id: tool-spooled-output-missing
  cause: output-missing
  title: output not in the spool
  priority: decisive
  beats: transfer-input-missing
  when: {text: 'receiveJobSandbox.{0,400}reading from (?:file )?(?P<path>\S+): \(errno 2\)'}
  summary: The job's output could not be fetched, because the schedd has no {{ path|basename }} for it.
  advice: The job has not finished, or did not write that file. Check its state, and the names in transfer_output_files.
  examples:
    match:
      - text: "DCSchedd::receiveJobSandbox:7003:File transfer failed: error reading from /spool/61/0/fit.root: (errno 2) No such file or directory"  # HTCondor: dc_schedd.cpp
        says: no fit.root
