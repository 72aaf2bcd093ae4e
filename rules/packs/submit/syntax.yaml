# What condor_submit and the bindings say when they refuse a submit description.

- id: submit-no-queue
  cause: submit-syntax
  title: no queue statement
  priority: reason
  when:
    text:
      any:
        - 'doesn.t contain any .{1,2}queue.{1,2} commands'
        - 'has only (?P<empty>empty) .queue. commands'
        - 'no .queue. statement'
        - 'submit file: no queue statement'
  summary: "Add a last line: queue (without it, nothing is submitted)."
  advice: >
    If a script writes the submit file, it may have stopped early, for example for want of a proxy: look at the file.
  but:
    if: empty
    summary: Nothing was submitted, because no queue statement makes a job.
    advice: Check that its count is not 0, and that its list or pattern is not empty.
  examples:
    match:
      - 'ERROR: "fit.sub" doesn''t contain any "queue" commands -- no jobs queued'  # HTCondor: submit.cpp
      - {text: 'WARNING: "fit.sub" has only empty "queue" commands -- no jobs queued', says: not empty}  # HTCondor: submit.cpp
      - {text: "ERROR: on Line 4 of submit file: no queue statement", says: "Add a last line: queue"}  # HTCondor
      - "ERROR: no 'queue' statement"  # HTCondor 23.9: dagman_submit.cpp

- id: submit-unused-line
  cause: submit-syntax
  title: unused line in the submit file
  priority: symptom
  confidence: likely
  when:
    - text: 'the (?:(?P<line>line)|Queue variable) [''`](?P<name>[^''=\s]+).{0,500}? was unused by'
      not_text: &real_error '(?-i:ERROR): Failed to (?:connect|commit|create|queue|spool)'
    - {text: '(?P<name>\w+) is not a (?:valid )?submit (?:keyword|command)', not_text: *real_error}
  summary: HTCondor ignored {{ name }}, which is no submit command and is used nowhere as a macro.
  advice: Check its spelling. An attribute of your own or of the site's needs a + in front.
  but:
    if: line and name|is_submit_command
    summary: HTCondor ignored {{ name }}, because it stands below the queue line.
    advice: >
      Move it above queue, and submit again. If it is there already, this kind of job or version of HTCondor has no use for it.
  examples:
    match:
      - text: "WARNING: the line 'transfer_input_files = helpers.py' was unused by condor_submit. Is it a typo?"  # HTCondor 23.9
        says: above queue
      - {text: "WARNING: the line 'requst_cpus = 4' was unused by condor_submit. Is it a typo?", says: requst_cpus}  # HTCondor 8.4: submit.cpp
      - "WARNING: request_cpu is not a valid submit keyword, did you mean request_cpus?"  # HTCondor 8.8: submit_utils.cpp
    no_match:
      - "WARNING: the line 'reqest_memory = 2GB' was unused by condor_submit. Is it a typo? ERROR: Failed to connect to local queue manager"

- id: submit-needs-units
  cause: submit-syntax
  title: request without units
  priority: reason
  when:
    - text:
        any:
          - '(?P<name>\w+)=\S+ defaults to \w+bytes, (?:but )?must contain a units suffix'
          - 'must contain a units suffix \(i\.e'
    - text:  # only a warning
        any:
          - '(?P<name>\w+)=\S+ defaults to \w+bytes, (?:but )?should contain a units suffix'
          - 'should contain a units suffix \(i\.e'
      not_text: '(?-i:ERROR)'
  summary: "{{ name or 'A request' }} has no unit, and this site wants one."
  advice: Write it as {{ name or "request_memory" }} = 2GB. Without a unit, memory is in MB and disk in KB.
  examples:
    match:
      - "ERROR: request_disk=20 defaults to kilobytes, must contain a units suffix (i.e K, M, or B)"  # HTCondor: submit_utils.cpp
      - "WARNING: request_disk=20 defaults to kilobytes, should contain a units suffix (i.e K, M, or B)"  # HTCondor: submit_utils.cpp
    no_match:
      - "WARNING: request_disk=20 defaults to kilobytes, should contain a units suffix ERROR: Failed to queue job."

- id: submit-no-executable-line
  cause: submit-syntax
  title: required command missing
  priority: reason
  when:
    - text: 'No ''(?P<name>executable|\w+_\w+)'' parameter was provided'
    - text: '(?:docker|container|universe) jobs require an? (?P<name>\w+)'
    - text: {any: ['No (?P<name>machine_count) specified', '(?P<grid>Grid_?Resource) attribute not defined']}
    - text: 'Please specify ''(?P<name>\w+)'' for the (?:xen )?virtual machine in your submit'
  summary: Nothing was submitted, because the submit file does not set {{ name or grid }}.
  advice: Add it above the queue line, and check its spelling.
  examples:
    match:
      - "ERROR: No 'executable' parameter was provided"  # HTCondor: submit_utils.cpp
      - "ERROR: docker jobs require a docker_image"  # HTCondor 8.4: submit.cpp
      - "ERROR: No machine_count specified!"  # HTCondor 8.4: submit.cpp
      - "ERROR: grid_resource attribute not defined for grid universe job"  # HTCondor: submit_utils.cpp
      - "ERROR: 'vm_disk' cannot be found. Please specify 'vm_disk' for the virtual machine in your submit description file."  # HTCondor: submit_utils.cpp

- id: submit-dag-as-job
  cause: submit-syntax
  title: a DAG given to condor_submit
  priority: reason
  when: {text: 'A DAG file was provided'}
  summary: Nothing was submitted, because that file is a DAG. Give it to condor_submit_dag.
  examples:
    match:
      - "ERROR: A DAG file was provided. Please provide a submit file or use condor_submit_dag."  # HTCondor: submit.cpp

- id: submit-bad-line
  cause: submit-syntax
  title: malformed submit file
  priority: symptom
  when:
    - text: '(?:on Line|Failed to parse command file \(line) (?P<line>\d+)(?:\)| of submit| of \S+\.(?:sub|jdl)\b)'  # the schedd's doing
      not_text: 'failed to (?:get|create|send|commit) (?:a |the )?(?:ClusterId|ProcId|cluster ad|job)'
    - text:
        any:
          - 'Failed to parse command file'
          - 'invalid Queue statement'
          - 'Failed to parse -a argument'
          - 'Error in submit file\W*(?:$|(?-i:[A-Z])|\d)'
    - text: {any: ['Failed to create (?:a )?(?:job|cluster|proc) ad', 'Submit:-?\d+:\S']}
      not_text: {any: ['Submit warning:', 'was unused by']}
    - text:
        any:
          - 'Invalid Queue count expression'
          - 'Queue (?:count out of range|keyword conflict|statement not allowed)'
          - 'Invalid (?:\[::\] statement|TABLE options)'
          - 'closing brace \S+ for Queue command'
          - 'QUEUE FROM - .{0,20}is not allowed'
    - text: 'Submit Error "[^"]+", Line (?P<line>\d+)'
    - text: 'at Queue statement on Line (?P<line>\d+)'
    - text:
        any:
          - '(?:Value|Runtime)Error: Invalid queue arguments'
          - 'queue statement can not be specified in a dict'
          - 'queue and count/itemdata are mutually'
          - 'conflicts with count in submit QUEUE'
          - 'Too many items in Queue itemdata'
          - 'itemdata \w+ must not contain newlines'
  summary: Nothing was submitted, because condor_submit could not read {{ "line " ~ line if line else "a line" }} of the submit file.
  advice: >
    Each line is name = value, a comment or a queue statement. Look for a missing =, a line that was wrapped, or a
    script given in place of the submit file.
  examples:
    match:
      - {text: "ERROR: on Line 4 of submit file: ERROR: Failed to parse command file (line 4).", says: line 4}  # HTCondor: submit.cpp
      - 'Submit Error "fit.sub", Line 3: Illegal Identifier: <request cpus>'  # HTCondor 8.4: config.cpp
      - "HTCondorValueError: Invalid queue arguments"  # HTCondor 10.0: schedd.cpp
      - invalid Queue statement  # HTCondor: dagman_submit.cpp
      - "ERROR: Failed to parse -a argument line (#1)."  # HTCondor: submit.cpp
      - Error in submit file  # HTCondor
      - "HTCondorException: Failed to create job ad, errmsg=Submit:-1:Unexpected end of line"  # HTCondor: schedd.cpp of the bindings
      - Invalid Queue count expression  # HTCondor: submit_utils.cpp
      - Queue keyword conflict  # HTCondor: submit_utils.cpp
      - Invalid TABLE options  # HTCondor
      - "Reached end of file without finding closing brace ')' for Queue command on line 7"  # HTCondor: submit_utils.cpp
      - "QUEUE FROM - (read from stdin) is not allowed in this context"  # HTCondor: submit_utils.cpp
      - "ERROR: at Queue statement on Line 7"  # HTCondor: submit.cpp
      - "ValueError: the queue statement can not be specified in a dictionary"  # HTCondor: _submit.py
      - "ValueError: queue and count/itemdata are mutually exclusive"  # HTCondor: _schedd.py
      - count argument supplied to queue method conflicts with count in submit QUEUE statement  # HTCondor 23.9: schedd.cpp
      - Too many items in Queue itemdata element  # HTCondor 23.9: schedd.cpp
      - "ValueError: itemdata keys must not contain newlines"  # HTCondor: _schedd.py
    no_match:
      - "broker: invalid queue arguments"
      - "ERROR: on Line 9 of submit file: failed to get a ClusterId"
      - "Submit warning: Submit:0:the line 'reqest_memory = 2GB' was unused by DAGMan"

- id: submit-spool-failed
  cause: transfer-network
  title: spooling failed
  priority: report
  confidence: guess
  when: {text: {any: ['Failed to spool job files', 'DCSchedd::(?:spoolJobFiles|receiveJobSandbox)']}}
  summary: The job's files could not be copied to or from the schedd.
  check: Check that all input files exist and can be read, then try again with -debug.
  examples:
    match:
      - "ERROR: Failed to spool job files."  # HTCondor: submit.cpp
      - "DCSchedd::spoolJobFiles: Failed to send command (SPOOL_JOB_FILES) to the schedd"  # HTCondor: dc_schedd.cpp

- id: submit-spooled-input-missing
  cause: input-missing
  title: input file not found
  priority: decisive
  when: {text: 'DCSchedd::spoolJobFiles.{0,400}reading from (?:file )?(?P<path>[^:]+): \(errno 2\)'}
  summary: The job's files could not be sent to the schedd, because its input {{ path }} does not exist.
  advice: Put the file there or correct its name, and submit again.
  examples:
    match:
      - "DCSchedd::spoolJobFiles:7002:File transfer failed: reading from file /home/ana/a.txt: (errno 2) No such file or directory"  # HTCondor: dc_schedd.cpp

- id: submit-obsolete-requirement
  cause: submit-syntax
  title: obsolete requirement
  priority: report
  when: {text: 'Requirements expression refers to TARGET\.(?P<name>Memory|Disk)'}
  summary: The requirements test {{ name }} directly, which reserves none of it for the job.
  advice: Drop that condition, and set request_{{ name|lower }}.
  examples:
    match:
      - "WARNING: your Requirements expression refers to TARGET.Memory. This is obsolete."  # HTCondor 8.4: submit.cpp

- id: submit-bad-macro
  cause: submit-syntax
  title: malformed macro
  priority: reason
  when:
    - text: '(?P<name>\$(?-i:INT|REAL|STRING|SUBSTR|CHOICE|RANDOM_\w+))\(\) (?:error|(?:config )?macro):'
    - text: 'iteration limit exceeded while macro expanding'
  summary: HTCondor could not work out {{ name ~ "()" if name else "a macro that refers to itself" }}.
  advice: >
    A function takes the name of a macro, not a sum: write next = $(Process) + 1, and then $INT(next). Check that
    each macro that it uses is defined.
  examples:
    match:
      - {text: "ERROR: $INT() error: seed+ does not evaluate to an integer", says: "$INT()"}  # HTCondor: config.cpp
      - "iteration limit exceeded while macro expanding: $(a)"  # HTCondor: config.cpp

- id: submit-several-queues
  cause: submit-syntax
  title: several queue statements
  priority: report
  when: {text: 'multiple queue statements in a single submit file', not_text: *real_error}
  summary: The submit file has more than one queue statement, which newer versions of HTCondor will refuse.
  advice: Put what differs between the jobs into a list, and use one statement, such as queue name, size from jobs.txt.
  examples:
    match:
      - "Warning: Use of multiple queue statements in a single submit file is deprecated."  # HTCondor: submit.cpp

- id: submit-universe-gone
  cause: submit-syntax
  title: universe not supported
  priority: reason
  when:
    - text:
        any:
          - '''(?P<name>\w+)'' is not a supported universe'
          - '(?:know about the|submit a) .{1,2}(?P<old>standard)\W{1,2} (?:job|universe)'
    - text:
        - '(?P<name>standard|globus|pvm|mpi) universe (?:is )?(?:no longer|not) sup+orted'
        - &refusal {any: ['error', 'exception', 'submit']}
    - text:
        - 'not support the (?P<name>standard) universe'
        - *refusal
  summary: Nothing was submitted, because this HTCondor does not run {{ "the " ~ (name or old) if name or old else "that" }} universe.
  advice: Use universe = vanilla, or parallel for MPI. The standard universe and condor_compile are gone.
  examples:
    match:
      - {text: "ERROR: 'pvm' is not a supported universe.", says: the pvm universe}  # HTCondor: submit_utils.cpp
      - "ERROR: I don't know about the 'standard' universe."  # HTCondor 8.4: submit.cpp
      - "Submitting job(s) ERROR: MPI Universe is no longer supported"  # HTCondor: starter.cpp
      - "HTCondorException: MPI Universe is no longer supported"  # HTCondor: starter.cpp
      - 'You are trying to submit a "standard" job to Condor. However, this installation of Condor does not support the Standard Universe.'  # HTCondor 9.0: submit_utils.cpp
    no_match:
      - "The standard universe is no longer supported, as the manual explains"
