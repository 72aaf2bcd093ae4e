# What condor_submit and the bindings say when they refuse a submit description.

- id: submit-no-queue
  cause: submit-syntax
  title: no queue statement
  priority: reason
  confidence: likely
  when:
    text:
      any:
        - 'doesn.t contain any .{1,2}queue.{1,2} commands'
        - 'has only empty .queue. commands'
        - 'no .queue. statement'
        - 'submit file: no queue statement'
  summary: Nothing was submitted, because condor_submit found no queue statement that makes a job.
  advice: >
    End the file with a line that says queue, and check that its list or pattern is not empty. If a script writes the
    file, it may have stopped early, for example for want of a proxy: look at the file.
  examples:
    match:
      - 'ERROR: "fit.sub" doesn''t contain any "queue" commands -- no jobs queued'

- id: submit-bad-expression
  cause: submit-syntax
  title: malformed expression
  priority: reason
  when:
    - text: 'Parse error in (?:JOBSET )?expression:.{0,60}?(?P<name>[a-z_]\w*) ='
    - text:
        any:
          - 'Parse error in expression(?::|\W*$)'
          - 'Unable to insert expression'
          - 'did you forget to quote a string value'
    - text: {any: ['ClassAdParseError', 'Unable to parse string into a ClassAd', 'Failed to parse the job ClassAd']}
  summary: Nothing was submitted, because the value of {{ name or "an attribute" }} is no valid ClassAd expression.
  advice: >
    {% if name in ("RequestMemory", "RequestDisk") %}Write a size as a number and one of KB, MB, GB and TB. In a formula,
    {% else %}Put text in straight double quotes, compare with ==, and{% endif %} match the brackets.
    A comment must be on a line of its own, and a macro that is not defined becomes empty.
  examples:
    match:
      - {text: "ERROR: Parse error in expression: RequestDisk = 2 gigs ^^^", says: [RequestDisk, GB and TB]}
    no_match:
      - Parse error in expression at line 3 of page.html

- id: submit-circular-expression
  cause: submit-syntax
  title: expression refers to itself
  priority: reason
  when: {text: 'Is Circular\. Did you intend(?: to use (?P<macro>\$\(\w+\)))?'}
  summary: Nothing was submitted, because an expression refers to itself.
  advice: To add to an earlier line of the submit file, write {{ macro or "its name as $(NAME)" }}.
  examples:
    match:
      - {text: "Is Circular. Did you intend to use $(Rank) ?", says: "write $(Rank)"}

- id: submit-unknown-universe
  cause: submit-syntax
  title: unknown universe
  priority: reason
  when:
    - text: 'I don''t know about the ''(?P<name>[^'']*)'' universe'
    - text: 'Unknown (?:Remote_)*universe of ''(?P<name>[^'']*)'' specified'
  summary: Nothing was submitted, because this HTCondor has no universe {{ name or "of that name" }}.
  advice: Most jobs want universe = vanilla, or container.
  examples:
    match:
      - "ERROR: I don't know about the 'contianer' universe."

- id: submit-bad-arguments
  cause: submit-syntax
  title: malformed arguments or environment
  priority: reason
  when:
    - text: {any: ['The (?:full )?(?:arguments|environment) you specified w', 'Found illegal unescaped double-quote']}
    - text:
        any:
          - 'Unexpected characters following double-quote'
          - 'Unterminated double-quote\.'
          - 'Unbalanced (?:single-)?quote starting here'
    - text:
        any:
          - 'Missing ''='' after environment variable'
          - 'failed to insert (?:java vm |tool daemon )?(?:arguments|environment)'
          - 'ERROR: (?:Invalid shell arguments|Failed to parse arguments string)'
  summary: Nothing was submitted, because the quotes in arguments or environment are malformed.
  advice: >
    Put the whole value in double quotes, and an item with spaces in single quotes: arguments = "-t 'two words'".
    Write a quote that belongs to the text twice.
  examples:
    match:
      - 'ERROR: Found illegal unescaped double-quote: "a b" The full arguments you specified were: -t "a b"'

- id: submit-unused-line
  cause: submit-syntax
  title: unknown submit command
  priority: symptom
  confidence: likely
  when:
    - text: 'the (?:line|Queue variable) [''`](?P<name>[^''=\s]+).{0,500}? was unused by'
      not_text: &real_error '(?-i:ERROR): Failed to (?:connect|commit|create|queue|spool)'
    - {text: '(?P<name>\w+) is not a (?:valid )?submit (?:keyword|command)', not_text: *real_error}
  summary: HTCondor ignored {{ name }}, which is no submit command and is used nowhere as a macro.
  advice: Check its spelling. An attribute of your own or of the site's needs a + in front.
  examples:
    match:
      - {text: "WARNING: the line 'requst_cpus = 4' was unused by condor_submit. Is it a typo?", says: requst_cpus}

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
      - "ERROR: request_disk=20 defaults to kilobytes, must contain a units suffix (i.e K, M, or B)"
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
      - "ERROR: No 'executable' parameter was provided"

- id: submit-bad-value
  cause: submit-syntax
  title: invalid value
  priority: reason
  when:
    - text:
        any:
          - 'is invalid[,.] (?:it )?must eval '
          - '\w=\S* is invalid[,.] (?:(?:it )?must be|self reference)'
          - 'must be a quoted string, not'
          - 'cannot declare both docker_image'
    - text:
        any:
          - 'is not a valid (?:container[ _]|docker_)image'
          - 'must be a directory, have a docker'
          - 'does not allow use of container_image'
    - text: {any: ['Notification must be .Never', 'Invalid value .\S+ for grid type', 'Invalid concurrency limit ''']}
    - text: {any: ['(?-i:ERROR): Invalid accounting_group', 'Invalid accounting_group\w*(?::| [''"])']}
      not_text: 'Failed to commit'
    - text:
        any:
          - 'invalid value \(?\S+ for .?(?:should_?transfer|when_?to_?transfer)'
          - 'you specified a value for both'
    - text:
        any:
          - 'you specified files you want Condor to transfer'
          - '(?:WhenToTransferOutput|when_to_transfer_output).{0,80}(?:yet|but|incompatible)'
    - text: {any: ['Failed to expand macros in:', 'Used queue command without', 'No submit filename was provided']}
    - text:
        any:
          - 'You cannot use (?:both \w+_\w+|input, ouput)'
          - 'is not valid for (?:Image Size|disk_usage)'
          - 'require[s]? a valid CREDD_HOST'
    - text: '(?-i:ERROR): (?:invalid (?:signal \S+(?:$| (?-i:[^a-z]))|integer setting )|Image Size must be positive|.(?:ec2_\w+|vm_disk). (?:has incorrect format|requires))'
    - text:
        any:
          - 'must have an increasing sequence of values'
          - 'when there are not yet any Requirements'
          - 'Requested container service \S+ was not assigned a port'
          - 'vm_type of \S+ is no longer supported'
          - 'Interactive jobs cannot be materialized'
    - text:
        any:
          - 'got invalid attribute named'
          - 'received invalid attribute value'
          - 'invalid attribute name \S+ .{0,40}for attrib=value'
    - text:
        any:
          - 'is not valid for Memory Usage'
          - '=\S* is out of bounds 0 to'
          - 'error\. Value should be true, false, or auto'
          - 'In Java universe, you must specify the class'
    - text:
        any:
          - 'is deprecated\. Please use on_exit_remove'
          - '(?:BOINC|Unicore|EC2|GCE|Azure)(?: grid)? jobs require an? (?:service URL|[''"])'
          - 'ERROR: No resource identifier was found'
          - 'is incorrectly specified For example'
  summary: Nothing was submitted, because a setting in the submit file is not valid.
  advice: The message names it. Correct that line and submit again.
  examples:
    match:
      - "ERROR: max_retries=many is invalid, must eval to an integer."
      - "ERROR: transfer_output_remaps must be a quoted string, not: a = b"
      - "ERROR: invalid signal SIGSTPO"
      - "QMGMT:22:Got invalid attribute named run-no for job 61.0"
    no_match:
      - "port is invalid, must be a number"
      - "Invalid concurrency limit: 0"
      - "Value should be true, false, or auto"
      - EC2 jobs require an account

- id: submit-dag-as-job
  cause: submit-syntax
  title: a DAG given to condor_submit
  priority: reason
  when: {text: 'A DAG file was provided'}
  summary: Nothing was submitted, because that file is a DAG. Give it to condor_submit_dag.
  examples:
    match:
      - "ERROR: A DAG file was provided. Please provide a submit file or use condor_submit_dag."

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
          - '(?-i:Illegal Line: )\D'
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
      - {text: "ERROR: on Line 4 of submit file: ERROR: Failed to parse command file (line 4).", says: line 4}
      - 'Submit Error "fit.sub", Line 3: Illegal Identifier: <request cpus>'
      - "HTCondorValueError: Invalid queue arguments"
    no_match:
      - "broker: invalid queue arguments"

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
      - "ERROR: Failed to spool job files."

- id: submit-spooled-input-missing
  cause: input-missing
  title: input file not found
  priority: decisive
  when: {text: 'DCSchedd::spoolJobFiles.{0,400}reading from (?:file )?(?P<path>[^:]+): \(errno 2\)'}
  summary: The job's files could not be sent to the schedd, because its input {{ path }} does not exist.
  advice: Put the file there or correct its name, and submit again.
  examples:
    match:
      - "DCSchedd::spoolJobFiles:7002:File transfer failed: reading from file /home/ana/a.txt: (errno 2) No such file or directory"

- id: submit-obsolete-requirement
  cause: submit-syntax
  title: obsolete requirement
  priority: report
  when: {text: 'Requirements expression refers to TARGET\.(?P<name>Memory|Disk)'}
  summary: The requirements test {{ name }} directly, which reserves none of it for the job.
  advice: Drop that condition, and set request_{{ name|lower }}.
  examples:
    match:
      - "WARNING: your Requirements expression refers to TARGET.Memory. This is obsolete."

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
      - {text: "ERROR: $INT() error: seed+ does not evaluate to an integer", says: "$INT()"}

- id: submit-several-queues
  cause: submit-syntax
  title: several queue statements
  priority: report
  when: {text: 'multiple queue statements in a single submit file', not_text: *real_error}
  summary: The submit file has more than one queue statement, which newer versions of HTCondor will refuse.
  advice: Put what differs between the jobs into a list, and use one statement, such as queue name, size from jobs.txt.
  examples:
    match:
      - "Warning: Use of multiple queue statements in a single submit file is deprecated."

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
        - {any: ['not support the (?P<name>standard) universe', 'no longer supports? .{0,20}universe']}
        - *refusal
  summary: Nothing was submitted, because this HTCondor does not run {{ "the " ~ (name or old) if name or old else "that" }} universe.
  advice: Use universe = vanilla, or parallel for MPI. The standard universe and condor_compile are gone.
  examples:
    match:
      - {text: "ERROR: 'pvm' is not a supported universe.", says: the pvm universe}
    no_match:
      - "The standard universe is no longer supported, as the manual explains"
