# What condor_submit_dag and DAGMan report.

- id: dag-files-exist
  cause: submit-policy
  title: DAG was submitted before
  priority: reason
  when:
    text:
      any:
        - '\.(?:condor\.sub|lib\.out|lib\.err|dagman\.log)" already exists'
        - 'Some file\(s\) needed by condor_\w+ already exist'
  summary: The DAG was not submitted, because files of an earlier run are still there.
  advice: >
    If that run is over, condor_submit_dag -update_submit goes on from its rescue file, and -force starts from the
    beginning.
  examples:
    match:
      - 'ERROR: "scan.dag.condor.sub" already exists.'  # HTCondor: dagman_utils.cpp
      - 'Some file(s) needed by condor_dagman already exist. Either rename them, or use the "-f" option to force them to be overwritten.'  # HTCondor: dagman_utils.cpp

- id: dag-malformed
  cause: submit-syntax
  title: malformed DAG
  priority: error
  when:
    - {text: '\.dag\S* \(line (?P<line>\d+)\):? \w', not_text: 'Warning: \S+ \(line \d+\)'}
    - text: '(?:^|\s)\d\d/\d\d/\d\d \d\d:\d\d:\d\d (?-i:ERROR): (?:\S*dag\S*|(?:\S*/)?[^\s./]+) \(line (?P<line>\d+)\):? \S'
    - text:
        any:
          - '\S:(?P<line>\d+) (?:Failed to parse [A-Z_-]+ command:|\S+ is not a valid DAG command)'
          - 'Processing error at \S+\.dag:(?P<other>\d+)'
    - text: 'ERROR: \S+ \(line (?P<line>\d+)\):? (?:Unknown (?:Node|Job)|Expected CHILD|(?:Missing|no) (?:\w+ )?(?:node|job|submit file|splice)|(?:Missing|Invalid) (?:Retry|PRIORITY|MAXJOBS|ABORT-ON|DEFER) |Extra token \()'
    - text:
        any:
          - 'Failed to parse \S*(?:\.dag|DAG file)'
          - 'a cycle exists in the DAG'
          - 'ERROR: expected JOB, '
          - 'Recursive DAG file parsing'
    - text: '(?-i:ERROR): (?:Unknown (?:(?:parent|child) node \S+ specified|node \S+ referenced)|(?:Node|Splice named) \S+ already exists in DAG|token \(\S+\) is a reserved word|Illegal variable name: \S+ variable names cannot)'
    - text:
        any:
          - 'splice \S+ has a final node'
          - 'DAG already has a (?:final|provisioner) node'
          - 'pin_in/out mismatch'
          - 'ERROR: Failed to parse splice'
          - 'name:? (?:\S+ )?is a DAGMan reserved word'
          - 'but DAGMAN_PROHIBIT_MULTI_JOBS is set'
          - 'only SUBDAG EXTERNAL is supported'
  summary: DAGMan could not read the DAG file{{ " at line " ~ (line or other) if line or other else "" }}.
  advice: The message says what it expected. Check too that each node is defined with JOB before it is used, and that no node depends on itself.
  examples:
    match:
      - "ERROR: scan.dag (line 9): Unknown Job merge"  # HTCondor 10.0: parse.cpp
      - "ERROR: Unknown child node merge specified"  # HTCondor: parse.cpp
      - {text: "scan.dag:4 Failed to parse RETRY command: Missing max retry value", says: at line 4}  # HTCondor: dag_parser.h
      - "03/14/26 09:26:53 ERROR: plan (line 2): Missing end quote"  # HTCondor: parse.cpp
      - "Processing error at fit.dag:4"  # HTCondor
      - Failed to parse dag file  # HTCondor: dagman_main.cpp
      - "ERROR: a cycle exists in the dag, please check input"  # HTCondor: dagman_main.cpp
      - "ERROR: expected JOB, DATA, SUBDAG, SCRIPT, PARENT, RETRY, ABORT-DAG-ON, DOT, VARS, PRIORITY, CATEGORY, MAXJOBS, CONFIG, SPLICE, FINAL"  # HTCondor
      - "ERROR: Recursive DAG file parsing detected with fit.dag"  # HTCondor: parse.cpp
      - "ERROR: Splice inner has a FINAL node. This is not permitted."  # HTCondor: parse.cpp
      - "Error: DAG already has a final node tidy; attempting to add final node report"  # HTCondor: dag.cpp
      - "ERROR: pin_in/out mismatch: parent splice A has 2 pin_outs; child splice B has 1 pin_ins"  # HTCondor: dag.cpp
      - "ERROR: Failed to parse splice inner in file inner.sub"  # HTCondor: parse.cpp
      - "invalid node name: 'PARENT' is a DAGMan reserved word"  # HTCondor 9.0: dagman_commands.cpp
      - "ERROR: node fit job queues 4 job procs, but DAGMAN_PROHIBIT_MULTI_JOBS is set"  # HTCondor 7.8: dagman_submit.cpp
      - "ERROR: only SUBDAG EXTERNAL is supported at this time (line: <SUBDAG inner inner.dag>)"  # HTCondor: parse.cpp
    no_match:
      - "03/14/26 09:26:53 ERROR: site.conf (line 2): no such section"
      - "CHILD is a DAGMan reserved word, by the way"
      - "Warning: fit.dag (line 4): the node has no parent"

- id: dag-node-failed
  cause: job-failed
  title: DAG node failed
  priority: symptom
  when:
    - text: 'Node (?P<node>\S+) job proc \((?P<node_job>\d+\.\d+)\.\d+\) failed with (?P<how>status -?\d+)'
      not_text: 'status 12[67]\b'
    - text: 'Node Name: (?P<node>\S+) .{0,400}Error: (?:Job proc \((?P<node_job>\d+\.\d+)\.\d+\)|(?:PRE|POST) Script) failed with (?P<how>status -?\d+)'
      not_text: 'status 12[67]\b'
    - text: '# Nodes that failed: [1-9]\d* # (?P<node>[^\s,]+),'  # a rescue file
    - text:
        any:
          - '(?:PRE|POST) Script of (?:node|job) (?P<node>\S+) (?:failed|died on signal)'
          - 'ERROR: the following (?:job|Node)\(s\) failed'
    - text: 'Error: (?:Job proc \((?P<node_job>\d+\.\d+)\.\d+\)|(?:PRE|POST) Script) failed with (?P<how>status -?\d+)'
      not_text: 'status 12[67]\b'
    - text:
        any:
          - 'Error: (?:HT)?Condor reported ULOG_\w+ event for job proc \((?P<node_job>\d+\.\d+)'
          - 'last state: (?:JOB_FAILURE|(?:PRE|POST)_SCRIPT_FAILED)'
    - text: {any: ['because we got the ABORT exit value', '\(DAG_STATUS_NODE_FAILED\)']}
  summary: >
    {{ "The DAG's node " ~ node if node else "A node of the DAG" }} failed{{ " with " ~ how if how else "" }}.
  advice: >
    Its own stderr says why{{ ": ask me about " ~ node_job if node_job else "" }}. Once that is mended, submit the DAG
    again, and it runs only what is left.
  examples:
    match:
      - "Node fit_3 job proc (812.0.0) failed with status 2."  # HTCondor: dag.cpp
      - {text: "Error: Job proc (812.0.0) failed with status 2", says: ask me about 812.0}  # HTCondor: dag.cpp
      - {text: "Node Name: fit Noop: false Error: POST Script failed with status 2", says: node fit failed}  # HTCondor: dag.cpp
      - {text: "# Nodes that failed: 2 # fit,plot,<ENDLIST>", says: node fit failed}  # HTCondor: dag.cpp
      - PRE Script of Node fit failed with status 1  # HTCondor
      - "ERROR: the following job(s) failed:"  # HTCondor: dagman_main.cpp
      - "Error: HTCondor reported ULOG_JOB_ABORTED event for job proc (61.0.0)"  # HTCondor
      - "last state: JOB_FAILURE"  # Pegasus: pegasus-analyzer.rst
      - Aborting DAG because we got the ABORT exit value from a job  # HTCondor: dag.cpp
      - "DAG status: 2 (DAG_STATUS_NODE_FAILED)"  # HTCondor: dagman_main.cpp
    no_match:
      - "# Nodes that failed: 0 # <ENDLIST>"
      - "Node fit job proc (61.0.0) failed with status 127."

- id: dag-node-retried
  cause: job-failed
  title: DAG node failed
  priority: step
  when: {text: 'Retrying node (?P<node>\S+) \(retry #(?P<attempt>\d+) of (?P<attempts>\d+)\)\.\.\.'}
  summary: The DAG's node {{ node }} failed, and DAGMan runs it again (retry {{ attempt }} of {{ attempts }}).
  advice: The lines before this one give its exit status, and its own stderr says why.
  examples:
    match:
      - "Retrying node fit (retry #1 of 3)..."  # HTCondor: dag.cpp

- id: dag-removed
  cause: removed-by-user
  title: the DAG was removed
  priority: symptom
  when: {text: {any: ['DAG status: \d \(DAG_STATUS_RM\)', '-reason DAG\W{1,4}Removed:\W{1,4}User']}}
  summary: DAGMan's own job was removed, usually with condor_rm, and it removed its nodes.
  advice: That job's RemoveReason in condor_history says by whom. Submit the DAG again, and it runs only what is left.
  examples:
    match:
      - "DAG status: 4 (DAG_STATUS_RM)"  # HTCondor: dagman_main.cpp
      - "Running: condor_rm -const DAGManJobId==60 -reason DAG' 'Removed:' 'User' 'removed' 'scheduler' 'job"  # HTCondor: dagman_main.cpp

- id: dag-node-not-submitted
  cause: unknown
  title: DAG node could not be submitted
  priority: last-resort
  when:
    text:
      any:
        - 'ERROR: submit attempt failed'
        - '(?:Job|Node) submit failed after \d+ tr'
        - 'Job submit try \d+/\d+ failed'
  summary: DAGMan could not submit one of its nodes, and this does not say why.
  advice: >
    The lines just before it in the .dagman.out file have the error of condor_submit. Or run condor_submit -dry-run
    /dev/null on the node's submit file, with its VARS as name=value.
  examples:
    match:
      - Job submit failed after 6 tries.  # HTCondor 10.0: dag.cpp
      - "ERROR: submit attempt failed"  # HTCondor 10.0: dagman_submit.cpp
      - "Job submit try 1/6 failed, will try again in >= 1 second."  # HTCondor

- id: dag-other-version
  cause: submit-syntax
  title: DAG was prepared by another version
  priority: reason
  when:
    - text:
        any:
          - '\d:\d\d:\d\d Usage: condor_dagman\b'
          - 'is older than oldest permissible version'
          - 'Submit file version indicates submit is too old'
    - text: '\d\d/\d\d/\d\d \d\d:\d\d:\d\d (?-i:Unrecognized argument: -[A-Z][A-Za-z]{2})'
  summary: DAGMan did not accept the arguments in the DAG's .condor.sub file. Usually another version of HTCondor, or another tool, wrote it.
  fixes: {label: Have this version write it anew, commands: condor_submit_dag -update_submit FILE.dag}
  examples:
    match:
      - "03/14/26 09:26:53 Unrecognized argument: -Storklog"  # HTCondor 10.0: dagman_main.cpp
      - "03/14/26 09:26:53 Usage: condor_dagman -p 0 -f -l ."  # HTCondor: dagman_main.cpp
      - "Error: the version (8.0.0) of this DAG's HTCondor submit file is older than oldest permissible version (8.4.0)"  # HTCondor: dagman_main.cpp
      - Submit file version indicates submit is too old. DAGMan no longer supports individual per-job log files.  # HTCondor 10.0: dagman_main.cpp
    no_match:
      - "Unrecognized argument: -x"
      - "03/14/26 09:26:53 Unrecognized argument: -q"
      - "$ condor_dagman -help Usage: condor_dagman -p 0 -f -l ."

- id: dag-bad-command-line
  cause: submit-syntax
  title: malformed command
  priority: decisive
  when:
    text:
      any:
        - 'ERROR: no dag file specified'
        - 'Error: Unknown flag .-\w\S* provided'
        - '-dorescuefrom \d+ specified, but rescue DAG file'
  summary: The DAG was not submitted, because the command names no DAG file, an unknown option or a rescue file that is not there.
  advice: Give the options first and the DAG file last. The newest rescue file is used without any option.
  examples:
    match:
      - "ERROR: no dag file specified; aborting."  # HTCondor: condor_submit_dag.cpp
      - "Error: Unknown flag '-maxjob5' provided"  # HTCondor: dagman_utils.cpp
      - "ERROR: -dorescuefrom 2 specified, but rescue DAG file fit.dag.rescue002 does not exist!"  # HTCondor: dagman_utils.cpp

- id: dag-already-running
  cause: submit-policy
  title: DAG is already running
  priority: reason
  when:
    text:
      any:
        - 'another instance of DAGMan is currently running on this DAG(?:.{0,80}lock file \((?P<path>[^)]+)\))?'
        - 'Duplicate DAGMan PID \d+ is alive'
  summary: DAGMan stopped, because its lock file says that this DAG is already running.
  advice: If condor_q shows no other run of it, delete {{ path or "the DAG's .lock file" }} and submit it again.
  examples:
    match:
      - "Duplicate DAGMan PID 4101 is alive; this DAGMan should abort."  # HTCondor 23.9: dagman_utils.cpp
      - "Aborting because it looks like another instance of DAGMan is currently running on this DAG; if that is not the case, delete the lock file (fit.dag.lock) and re-submit the DAG."  # HTCondor: dagman_main.cpp

- id: dag-log-misplaced
  cause: submit-policy
  title: DAG's log is in an unsafe place
  priority: report
  confidence: guess
  when:
    - text: 'default node log file (?P<path>\S+) is in /tmp'
    - text: '(?-i:Error): log file (?P<path>\S+\.nodes\.log) on NFS'
  summary: DAGMan cannot rely on its log at {{ path }}.
  check: It is only a warning if the DAG went on. DAGMAN_USE_STRICT decides that.
  advice: Submit the DAG from a folder on a local disk other than /tmp, or set DAGMAN_DEFAULT_NODE_LOG in its CONFIG file.
  examples:
    match:
      - "Warning: default node log file /tmp/scan.dag.nodes.log is in /tmp"  # HTCondor: dagman_main.cpp
      - "Error: log file /nfs/ana/fit.dag.nodes.log on NFS"  # HTCondor

- id: dag-warning-fatal
  cause: dag-failed
  title: DAGMan stopped on a warning
  priority: report
  when: {text: 'Warning is fatal error because of DAGMAN_USE_STRICT'}
  summary: DAGMan gave up on the warning just before this line, because DAGMAN_USE_STRICT makes it an error.
  advice: >
    Mend what it warns of. If that is a node log in /tmp, submit the DAG from another folder. Or set
    DAGMAN_USE_STRICT = 0 in the DAG's CONFIG file.
  examples:
    match:
      - "ERROR: Warning is fatal error because of DAGMAN_USE_STRICT setting"  # HTCondor, in a public log

- id: dag-log-confused
  cause: unknown
  title: DAGMan cannot follow its log
  priority: last-resort
  when:
    text:
      any:
        - 'BAD EVENT: job \('
        - 'aborting DAG because of bad event'
        - 'repeated \(\d+\) (?:failures to read job log|unknown log errors)'
        - 'job ID in userlog submit event .{0,30} doesn.t match'
  summary: DAGMan found events in the DAG's .nodes.log that are unreadable or do not fit its jobs.
  advice: >
    Check that no other run uses the same DAG file, that the disk has room, and that the log is not on a network file
    system. Then submit the DAG again, and it runs only what is left.
  examples:
    match:
      - "BAD EVENT: job (812.0.0) ended, total end count != 1 (2)"  # HTCondor: check_events.cpp
      - "ERROR: aborting DAG because of bad event (job ended twice)"  # HTCondor: dag.cpp
      - "ERROR: repeated (10) unknown log errors; quitting..."  # HTCondor: dag.cpp
      - "ERROR: node fit: job ID in userlog submit event (62.0.0) doesn't match ID reported earlier by submit command (61.0.0)!"  # HTCondor: dag.cpp

- id: dag-exited
  cause: job-failed
  title: the DAG failed
  priority: topic
  vague: true
  when: {text: '\(condor_DAGMAN\) pid \d+ EXITING WITH STATUS 1\b'}
  summary: DAGMan ended with exit code 1, which says only that the DAG did not finish.
  advice: The reason is in the lines with ERROR further up in its .dagman.out file. I see none here that I can explain.
  examples:
    match:
      - "**** condor_scheduniv_exec.60.0 (condor_DAGMAN) pid 4101 EXITING WITH STATUS 1"  # HTCondor 23.9

- id: dag-own-failure
  cause: dag-failed
  title: the DAG failed
  values: {cluster: 12, errors: ["ERROR: a cycle exists in the DAG"]}
  summary: DAG {{ cluster }} failed, and I found no node whose job did.
  evidence: "{{ errors|join(br) }}"
  shows_text: true
  advice: "Look for ERROR in its .dagman.out file: the DAG file, a submit file, or a PRE or POST script."
  but:
    if: errors
    summary: DAG {{ cluster }} stopped on an error of DAGMan's own.
    advice: Mend that, and submit the DAG again.
