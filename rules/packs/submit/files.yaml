# Submissions that fail on a file or a folder.

- id: submit-executable-missing
  cause: executable-missing
  title: executable not found
  priority: decisive
  when:
    - text: '(?-i:ERROR: Executable file) (?P<path>\S+) (?P<more>(?:-\w+ )*(?P<script>[\w.-]+\.\w+)(?: [^:]{1,200}?)??) does not exist'
    - text: '(?-i:ERROR: Executable file) (?P<path>\S+) (?P<more>[^:]{1,200}?) does not exist'
    - text: 'Executable file (?:(?P<path>\S+) )?(?:does not exist|not found|doesn.t exist)'
      not_text: 'not found in [$%]PATH'
    - text: 'Can''t access executable file (?P<path>\S+?):? .{0,20}No such file'
    - text: 'ERROR: (?:failed|unable) to transfer executable file (?P<path>\S+)'
    - text:
        - 'Can''t (?:access|open|find) executable (?:file )?(?P<path>[^\s:]+)'
        - {any: ['(?-i:ERROR|WARNING): Can', 'condor', 'submit']}
      not_text: 'Permission denied'
  summary: Nothing was submitted, because there is no executable {{ path or "at the given path" }} {{- " " ~ more|trim if more }}.
  advice: >
    {{ "All of the executable line is taken for the file's name. Arguments go on a line of their own, arguments = …" if more }}
    A relative path starts at the folder where you run condor_submit; neither PATH nor initialdir is searched. If the
    program exists only on the worker or in the container, give its full path, and add transfer_executable = false above queue.
  but:
    if: path|usual_path or (script and path.startswith('/') and path|basename|usual_path)
    summary: >
      Nothing was submitted, because {% if path|usual_path %}{{ path }} needs its full path: HTCondor searches no PATH.
      {% else %}all of the executable line is taken for one file's name.{% endif %}
    advice: >
      {{ "Its arguments go on a line of their own." if more }}
      {{ "Put your script's name in place of " ~ path|sample_script ~ "." if not script }}
    fixes:
      label: In the submit file, above queue
      commands: |
        executable = {{ path|usual_path or path }}
        transfer_executable = false
        arguments ={% for word in (more.split() if script else [path|sample_script]) %} {{ word }}{% endfor %}
        transfer_input_files = {{ script or path|sample_script }}
  examples:
    match:
      - {text: "ERROR: Executable file fit.sh does not exist", says: fit.sh}  # HTCondor 10.0: submit.cpp
      - {text: "ERROR: Executable file fit -n 3 does not exist", says: [fit -n 3., "arguments ="]}  # HTCondor 10.0: submit.cpp
      - text: "ERROR: Executable file python fit.py -n 3 does not exist"  # HTCondor 10.0: submit.cpp
        says: [executable = /usr/bin/python3, arguments = fit.py -n 3, transfer_input_files = fit.py]
      - text: "ERROR: Executable file /usr/bin/python3 fit.py does not exist"  # HTCondor 23.9
        says: [executable = /usr/bin/python3, arguments = fit.py, transfer_input_files = fit.py]
      - {text: "ERROR: Executable file python does not exist", says: [searches no PATH, arguments = script.py]}  # HTCondor 23.9
      - "ERROR: Can't access executable file /home/ana/fit: No such file or directory"  # HTCondor: submit.cpp
      - "ERROR: failed to transfer executable file fit.sh"  # HTCondor 23.9: submit.cpp
      - "Submitting job(s) WARNING: Can't access executable file fit.sh: No such file or directory"  # HTCondor: submit.cpp
      - "$ condor_submit fit.sub ERROR: Can't access executable file fit.sh: No such file or directory"  # HTCondor: submit.cpp
    no_match:
      - 'exec: "fit": executable file not found in $PATH'
      - "editor: can't find executable clang-format"
      - The executable file for this plugin was not found
      - "ERROR: Can't access executable file fit.sh: Permission denied"

- id: submit-executable-empty
  cause: exec-format
  title: empty executable
  priority: decisive
  when: {text: 'Executable file (?P<path>\S+) has zero length'}
  summary: The executable {{ path }} is an empty file.
  advice: Write it again. A full quota leaves empty files behind.
  examples:
    match:
      - "ERROR: Executable file run.sh has zero length"  # HTCondor: submit.cpp

- id: submit-crlf
  cause: windows-line-endings
  title: Windows line endings
  priority: decisive
  when:
    - text: 'Executable file (?P<path>[^\s.]\S*|\./\S+) is a script with CRLF'
    - {text: {any: ['script with CRLF', 'CRLF \(DOS/Windows\) line endings']}, not_text: 'Usage: condor_submit'}
  summary: Nothing was submitted, because {{ path or "the script" }} has Windows line endings, which Linux cannot run.
  fixes: {label: "Convert it, then submit again", commands: "sed -i 's/\\r$//' {{ path or 'SCRIPT' }}"}
  examples:
    match:
      - {text: "ERROR: Executable file go.sh is a script with CRLF (DOS/Windows) line endings.", says: go.sh}  # HTCondor: submit.cpp
    no_match:
      - "Usage: condor_submit [options] -allow-crlf-script Allow submitting a script with CRLF line endings"

- id: submit-quota
  cause: quota-exceeded
  title: quota full
  priority: decisive
  when: {text: '(?:Can.t open|Invalid log file:) "(?P<path>[^"]+)"(?: with flags \d+)? \(Disk quota'}
  summary: Nothing was submitted, because your quota is full and {{ path }} cannot be written.
  fixes: {label: "See what is full, and free some", commands: "{{ run.check_quota }}"}
  examples:
    match:
      - 'ERROR: Can''t open "/home/ana/a.out" with flags 01101 (Disk quota exceeded)'  # HTCondor: submit_utils.cpp

- id: submit-file-system-fault
  cause: shared-fs-unavailable
  title: file system failing
  priority: decisive
  when:
    text: '(?:Can.t open "(?P<path>[^"]+)" with flags \d+|Invalid log file: "(?P<log>[^"]+)") \((?:Input/output|Stale|Transport endpoint|Connection timed|No such device|Remote I/O)'
  summary: Nothing was submitted, because the file system with {{ path or log }} does not answer.
  advice: Try again in a few minutes, or from another login node. Tell the staff if it goes on.
  examples:
    match:
      - 'ERROR: Invalid log file: "/nfs/ana/7.log" (Stale file handle)'  # HTCondor: submit.cpp

- id: submit-file-forbidden
  cause: permission-denied
  title: file not permitted
  priority: decisive
  when:
    - text: '(?:Can.t open|Invalid log file:) "(?P<path>[^"]+)"(?: with flags \d+)? \((?:Permission|Read-only|Operation not)'
    - text: 'Failed to open command file \((?P<path>\S+)\) \(Permission'
    - text: 'Can''t access executable file (?P<path>\S+): Permission'
    - {text: 'WARNING: File (?P<path>\S+) is not (?:read|writ)e?able by condor', not_text: '(?-i:ERROR)'}  # only a warning
    - text: 'DCSchedd::(?:spoolJobFiles|receiveJobSandbox).{0,400}(?:reading from|writ\w+ to) (?:file )?(?P<path>[^:]+): \(errno 13\)'
    - text: 'Error opening history file (?P<path>\S+): Permission'
    - text: 'trying to run \w+ submit: Could not access file: (?P<path>\S+)'
  summary: HTCondor is not permitted to use {{ path }}.
  fixes: {label: See which part of the path forbids it, commands: "namei -l {{ path }}"}
  examples:
    match:
      - 'ERROR: Can''t open "/data/run/a.err" with flags 01101 (Permission denied)'  # HTCondor: submit_utils.cpp
      - "WARNING: File /home/ana/a.out is not writable by condor."  # HTCondor: submit.cpp
      - "ERROR: Failed to open command file (fit.sub) (Permission denied)"  # HTCondor: submit.cpp
      - "ERROR: Can't access executable file fit.sh: Permission denied"  # HTCondor: submit.cpp
      - "DCSchedd::spoolJobFiles:7002:File transfer failed for target job 61.0: TOOL at 192.0.2.1 failed to send file(s) to <192.0.2.7:9618>: error reading from /home/ana/a.root: (errno 13) Permission denied"  # HTCondor: dc_schedd.cpp
      - "Error opening history file /var/lib/condor/spool/history: Permission denied"  # HTCondor: history.cpp
      - "Error while trying to run job submit: Could not access file: fit.sub"  # HTCondor: htcondor_cli/job.py

- id: submit-dag-file-not-written
  cause: permission-denied
  title: DAG's submit file not written
  priority: step
  confidence: guess
  when: {text: 'ERROR: unable to create submit file (?P<path>\S+)'}
  summary: The DAG was not submitted, because {{ path }} could not be written. Most often you may not write to that folder.
  check: Try to create a file there. A full disk or quota has the same effect.
  examples:
    match:
      - "ERROR: unable to create submit file scan.dag.condor.sub"  # HTCondor: dagman_utils.cpp
    no_match:
      - "ERROR: unable to create submit file scan.dag.condor.sub: No space left on device"

- id: submit-input-missing
  cause: input-missing
  title: input file not found
  priority: decisive
  when:
    - text: 'Can.t open "?(?P<path>[^"]+?)"? with flags 0(?:0|100000)? \(No such'
    - text: '(?:on Line \d+ of \S+(?: file)?|Include Depth \d+): can.t open file (?P<path>[^\s:]+)[a-z ]{0,20}: No such'
    - text: 'ERROR: (?:Failed to open (?:public key|private key|user data|auth|metadata|json)|Cannot locate docker credentials) file (?P<path>[^\s:]+):? \(?No such'
  summary: Nothing was submitted, because the input {{ path }} does not exist.
  advice: Check input, transfer_input_files, include, and queue from. Names are separated by commas, and relative ones start at initialdir.
  examples:
    match:
      - {text: 'ERROR: Can''t open "/home/ana/cuts.json"  with flags 00 (No such file or directory)', says: cuts.json}  # HTCondor: submit_utils.cpp
      - "ERROR: on Line 7 of fit.sub: can't open file runs.txt: No such file or directory"  # HTCondor: config.cpp
      - "ERROR: Cannot locate docker credentials file /home/ana/.docker/config.json: No such file or directory"  # HTCondor: submit_utils.cpp

- id: submit-pattern-unmatched
  cause: input-missing
  title: pattern matches no file
  priority: reason
  confidence: guess
  when:
    text: '(?-i:WARNING): ''(?P<pattern>[^'']+)'' does not match any files'
    not_text: '[1-9]\d* job\(s\) submitted'
  summary: No file matches {{ pattern }}, so queue matching makes no job for it.
  check: It is only a warning, and other patterns still make their jobs. A pattern starts at the folder where you submit.
  examples:
    match:
      - "WARNING: 'runs/*.cfg' does not match any files"  # HTCondor: submit_glob.cpp
    no_match:
      - "3 job(s) submitted to cluster 7. WARNING: 'runs/*.cfg' does not match any files"

- id: submit-output-folder-missing
  cause: output-path-missing
  title: output folder missing
  priority: reason
  when:
    - text: 'Can.t open "?(?P<path>[^"]+?)"? with flags 0\d*[12] \((?:No such|Not a dir)'
    - text: 'Invalid log file: "(?P<path>[^"]+)"(?: \((?:No such|Not a dir)|\W*$)'
  summary: Nothing was submitted, because the folder for {{ path }} does not exist. HTCondor does not create it.
  fixes: {label: "Create it, then submit again", if: path|dirname, commands: "mkdir -p {{ path|dirname }}"}
  examples:
    match:
      - text: 'ERROR: Invalid log file: "/home/ana/logs/7.log" (No such file or directory)'  # HTCondor: submit.cpp
        says: "mkdir -p /home/ana/logs"
      - 'ERROR: Can''t open "/home/ana/out/7.out" with flags 01101 (No such file or directory)'  # HTCondor: submit_utils.cpp

- id: submit-initialdir-missing
  cause: iwd-missing
  title: initialdir missing
  priority: decisive
  when:
    - text: '(?:(?-i:ERROR:|HTCondor\w+:)|errmsg=\S*|Submit:-?\d+:) ?No such directory: (?P<path>\S+)'
    - text: 'ERROR: (?:Could not change to|Failed to change into) DAG directory (?P<path>\S+): .{0,60}No such file'
    - text: '(?:can.t change to|Failed to change to|Could not change to node) directory (?P<path>\S+): Unable to chdir.{0,200}No such file'
  summary: Nothing was submitted, because the job's working folder {{ path }} does not exist.
  advice: Create it, or correct initialdir.
  examples:
    match:
      - "ERROR: No such directory: /home/ana/run3"  # HTCondor 8.4: submit.cpp
      - "Could not change to node directory run3: Unable to chdir to run3: No such file or directory"  # HTCondor: dagman_submit.cpp
      - "ERROR: Failed to change into DAG directory step1: Unable to chdir() to step1: No such file or directory"  # HTCondor: parse.cpp
    no_match:
      - "error: no such directory: build/docs"

- id: submit-file-missing
  cause: input-missing
  title: submit file not found
  priority: reason
  when:
    - text: 'Failed to open command file(?: \((?P<path>[^()\s]+)\)| \(|\W*$)'
    - text: 'ERROR: (?:Unable to read|could not open|Can.t open) (?:DAG|submit) file:? ?(?P<path>\S+)?'
    - text: 'Could not open file (?P<path>\S+) for input \(cwd .{0,300}errno 2\b'
    - text: 'could not open submit file : (?P<path>\S+) - (?:can.t open file \S+ )?No such'
    - text: 'ERROR: Failed to open (?P<path>\S+\.dag): No such'
    - text: 'FileReader::Open\(\): safe_\w+\((?P<path>[^()\s]+)\) failed with errno 2\b'
    - text: 'trying to run \w+ submit: Could not find file: (?P<path>\S+)'
    - text: '(?:ERROR|Failed to (?:open DAG|read splice) \S+|Failed to read include file): Provided file path does not exist'
  summary: HTCondor could not open the {{ 'DAG' if (path or '').endswith('.dag') else 'submit' }} file {{ path or "that it was given" }}.
  advice: Check the name and the current folder. In a DAG, a node's path starts at its DIR, or where the DAG was submitted.
  examples:
    match:
      - "could not open submit file : a.sub - can't open file a.sub: No such file or directory"  # HTCondor: dagman_submit.cpp
      - "ERROR: Failed to open command file (job.sbu) (No such file or directory)"  # HTCondor: submit.cpp
      - {text: "Error while trying to run job submit: Could not find file: fit.sbu", says: fit.sbu}  # HTCondor: job.py
      - "ERROR: could not open submit file : fit.sub - No such file or directory"  # HTCondor: dagman_submit.cpp
      - "ERROR: Could not open file fit.dag for input (cwd /home/ana) (errno 2, No such file or directory)"  # HTCondor: parse.cpp
      - "ERROR: Failed to open fit.dag: No such file or directory"  # HTCondor
      - "MultiLogFiles::FileReader::Open(): safe_fopen_wrapper_follow(fit.dag) failed with errno 2 (No such file or directory)"  # HTCondor: read_multiple_logs.cpp
      - "ERROR: Provided file path does not exist"  # HTCondor: dag_parser.h

- id: submit-folder-for-file
  cause: submit-syntax
  title: folder in place of a file
  priority: reason
  when: {text: '(?:Can.t open|Invalid log file:) "(?P<path>[^"]+)"(?: with flags \d+)? \(Is a directory'}
  summary: Nothing was submitted, because {{ path }} is a folder, and input, output, error and log must name files.
  examples:
    match:
      - 'ERROR: Can''t open "/home/ana/out" with flags 01101 (Is a directory)'  # HTCondor: submit_utils.cpp

- id: submit-disk-full
  cause: disk-full
  title: disk full
  priority: decisive
  when: {text: '(?:Can.t open|Invalid log file:) "(?P<path>[^"]+)"(?: with flags \d+)? \(No space left'}
  summary: Nothing was submitted, because the disk with {{ path }} is full.
  fixes: {label: "See what is full, and free some", commands: "df -h {{ path|dirname or '.' }}"}
  examples:
    match:
      - 'ERROR: Can''t open "/data/ana/a.out" with flags 01101 (No space left on device)'  # HTCondor: submit_utils.cpp
      - {text: 'ERROR: Invalid log file: "7.log" (No space left on device)', says: df -h .}  # HTCondor: submit.cpp

- id: submit-input-unreadable
  cause: input-missing
  title: input file not found
  priority: step
  confidence: guess  # the reason was cut off
  when: {text: 'Can.t open "(?P<path>[^"]+)" with flags 00\W*$'}
  summary: Nothing was submitted, because the input {{ path }} cannot be read. Most often it does not exist.
  check: The rest of that line gives the reason.
  examples:
    match:
      - 'ERROR: Can''t open "/home/ana/cuts.json" with flags 00'  # HTCondor: submit_utils.cpp

- id: submit-folder-missing-in-python
  cause: iwd-missing
  title: initialdir missing
  priority: topic
  confidence: guess
  when: {text: '(?:^|RuntimeError: )(?-i:No such directory): (?P<path>/\S+)'}
  summary: There is no folder {{ path }}. HTCondor's Python bindings say so of a job's working folder.
  check: If this is from submitting a job, create that folder, or correct initialdir.
  examples:
    match:
      - "RuntimeError: No such directory: /home/ana/run3"  # HTCondor: submit_utils.cpp
    no_match:
      - "error: no such directory: /build"
