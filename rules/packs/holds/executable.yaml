# The job could not be started because of its executable.

- id: exec-format
  cause: exec-format
  title: 'no #! line'
  priority: decisive
  when:
    - text: 'Failed to execute ''(?P<program>[^'']*)''.*(?:Exec format error|errno=8\b)'
    - text: '(?:Failed to execute|Bad exe type|Error running docker job).*(?:Exec format error|errno=8\b|err=193|not a valid Win32 app)'
    - text: {any: ['errno=8: .Exec format', 'CreateProcess failed, errno=193\b']}
    - {codes: 6, subcodes: 8}
    - text: {any: ['Job not properly linked for Condor', '\) Job file not executable']}
  summary: >
    {% set script = job.Cmd or program %}
    {{ who }} cannot start because the worker cannot run {{ script|basename or 'its executable' }}:
    {% if script|first_line %}its very first line must be {{ script|first_line }}
    {% else %}a script needs a first line such as #!/bin/bash, with nothing before it.{% endif %}
  advice:
    - >
      {% if not (job.Cmd or program)|first_line %}For Python that line is #!/usr/bin/env python3. If it is a compiled
      program, it was built for another kind of machine.{% endif %}
    - "{{ restart.script if not gone }}"
  values: {file: run.sh, before: text}
  but:
    <<: &read {if: file, advice: "{{ restart.script if not gone }}"}  # the bot has read the start of that file
    summary: >
      {{ who }} cannot start because {{ file }} has
      {% if before == 'mark' %}an invisible byte order mark before its
      {% elif before == 'text' %}something before its{% else %}no{% endif %} #! line.
      {% if file|first_line and not before %}Start it with {{ file|first_line }}{% endif %}
  fixes:
    - label: Add the line
      if: group.values('Cmd')|length == 1 and job.Cmd|first_line
      commands: "sed -i {{ '1i ' ~ job.Cmd|first_line }} {{ job.Cmd }}"
    - &release {label: Release, if: not restart.spooled, then: release}
  examples:
    match:
      - text: "Failed to execute '/x/dir_1/run.sh' with arguments 1: (errno=8: 'Exec format error')"  # HTCondor: os_proc.cpp
        code: 6
        job: {Cmd: "/home/ana/run.sh"}
        says: ["'1i #!/bin/bash' /home/ana/run.sh", A release picks up]
      - text: "Failed to execute '/x/dir_1/condor_exec.exe': (errno=8: 'Exec format error')"  # HTCondor: os_proc.cpp
        job: {Cmd: "/home/ana/fit.py"}
        says: "'1i #!/usr/bin/env python3' /home/ana/fit.py"
      - text: "Failed to execute '/x/dir_1/fit.R': (errno=8: 'Exec format error')"  # HTCondor: os_proc.cpp
        says: "must be #!/usr/bin/env Rscript"
      - {code: 6, subcode: 8, job: {Cmd: a, SUBMIT_Iwd: "/home/ana"}, says: was spooled}  # HTCondor: condor_holdcodes.h
      - "Error from slot1@wn1: Create_Process: CreateProcess failed, errno=193"  # HTCondor
      - "(1) Job not properly linked for Condor."  # HTCondor: condor_event.cpp
      - "(0) Job file not executable."  # HTCondor: condor_event.cpp

- id: exec-line-endings
  cause: windows-line-endings
  title: Windows line endings
  priority: decisive
  beats: [exec-interpreter-missing, exec-missing]
  confidence: likely
  when: {text: 'invalid interpreter \((?:(?:/usr)?/bin/(?:env )?(?:ba)?sh|[^)]*(?: |\^M|\\r))\)'}
  summary: >
    {{ who }} cannot start because {{ job.Cmd|basename or 'its script' }} has Windows line endings, which add an
    invisible character to the interpreter's name in the #! line.
  check: The command file says "with CRLF line terminators" if so. If not, the worker lacks that interpreter.
  advice: "{{ restart.script if not gone }}"
  values: {file: run.sh}
  but:
    <<: *read
    summary: "{{ who }} cannot start because {{ file }} has Windows line endings: its first line ends in a carriage return."
  fixes:
    - label: Convert the script
      commands: |
        sed -i 's/\r$//'{% for path in group.values('Cmd') or ['SCRIPT'] %} {{ path }}{% endfor %}
    - *release
  examples:
    match:
      - "Failed to execute '/x/dir_1/a.sh': invalid interpreter (/bin/bash) specified on first line of script (errno=2: 'No such file or directory')"  # HTCondor: daemon_core.cpp
      - "invalid interpreter (/usr/bin/perl^M) specified on first line of script"  # HTCondor: daemon_core.cpp

- id: exec-interpreter-missing
  cause: command-not-found
  title: interpreter missing
  priority: decisive
  beats: [exec-missing, exec-transferred-not-found]
  confidence: likely
  when: {text: 'invalid interpreter \((?P<interpreter>[^)]*?) ?\)'}
  summary: >
    {{ who }} cannot start because the worker has no {{ interpreter }}, which the #! line of
    {{ job.Cmd|basename or 'its script' }} names.
  check: Windows line endings give the same message. The command file says "with CRLF line terminators" if so.
  advice: ["Name an interpreter that the workers have, or run in a container that has it.", "{{ restart.script if not gone }}"]
  values: {file: run.sh, interpreter: /opt/bin/python2}
  but:
    <<: *read
    summary: "{{ who }} cannot start because {{ file }} starts with #!{{ interpreter|clip(100) }}, which the worker does not have."
  fixes: *release
  examples:
    match:
      - {text: "invalid interpreter (/opt/bin/python2) specified on first line of script", says: "no /opt/bin/python2"}  # HTCondor: daemon_core.cpp
      - "Error from slot1@wn1: Failed to execute '/var/lib/condor/execute/dir_412/run.sh': invalid interpreter (/bin/tcsh) specified on first line of script (errno=2: 'No such file or directory')"  # HTCondor

- id: path-ends-in-carriage-return
  cause: windows-line-endings
  title: Windows line endings
  priority: decisive
  beats: transfer-input-missing
  when:
    text: '(?:Failed to (?:execute|open) |reading from (?:file )?)\S+(?:\^M|\\r)\W{1,2} .*(?:No such file|errno.2\b)'
  summary: "{{ who }} cannot start because a file's name ends in an invisible character, which Windows puts at the end of each line."
  advice: Run dos2unix on the submit file and on any list that it queues from, and submit again.
  examples:
    match:
      - "reading from file /home/ana/run7.dat^M: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
    no_match:
      - 'reading from file C:\data\r1.dat: (errno 2) No such file or directory'

- id: exec-transferred-not-found
  cause: windows-line-endings
  title: script cannot be run
  priority: decisive
  beats: exec-missing
  confidence: guess
  when:
    text: 'Failed to execute .\S*(?:[/\\]dir_\d+[/\\]\S+|condor_exec\.exe).*(?:errno=2\b|No such file)'
    not_text: 'job_wrapper'
  summary: "{{ who }} cannot start because its script has Windows line endings. The file did reach the worker, so what is missing is its interpreter."
  check: >
    The command file says "with CRLF line terminators" if so, and dos2unix mends it. If not, the worker lacks the
    interpreter in the #! line, or the loader of a compiled program.
  advice: "{{ restart.script if not gone }}"
  fixes: *release
  examples:
    match:
      - "Failed to execute '/pool/dir_55/condor_exec.exe': (errno=2: 'No such file or directory')"  # HTCondor: os_proc.cpp
    no_match:
      - "Error from slot1@wn1: Failed to execute '/var/lib/condor/execute/dir_412/condor_job_wrapper.sh': (errno=2: 'No such file or directory')"

- id: exec-bare-interpreter
  cause: executable-missing
  title: interpreter without its path
  priority: decisive
  beats: [exec-missing, exec-transferred-not-found]
  when:
    text: '(?-i:Failed) to execute ''(?:[^'']*/)?(?P<name>(?-i:python[\d.]{0,6}|Rscript|perl|julia|ruby|bash|sh))''.*errno=2\b'
    not_text: {any: ['Failed to execute ''[^'']*bin/[^/'']*''', 'Failed to execute ''/cvmfs/', 'invalid interpreter']}
  confidence: likely
  summary: "{{ who }} cannot start because {{ name }} needs its full path: HTCondor searches no PATH."
  advice: >
    Submit again with executable = {{ name|usual_path }}, and your script in both arguments and transfer_input_files.
    Keep transfer_executable = false, and put all of these above queue.
  fixes: {label: Remove, then: remove}
  examples:
    match:
      - text: "Error from slot1@wn1: Failed to execute '/home/ana/python' with arguments fit.py: (errno=2: 'No such file or directory')"  # HTCondor 23.9
        says: executable = /usr/bin/python3
      - text: "Error from slot1@wn1: Failed to execute '/pool/execute/dir_7/Rscript' with arguments fit.R: (errno=2: 'No such file or directory')"  # HTCondor 23.9
        says: executable = /usr/bin/Rscript
    no_match:
      - "Failed to execute '/opt/conda/bin/python' with arguments fit.py: (errno=2: 'No such file or directory')"
      - "Failed to execute '/cvmfs/sw.example.org/julia': (errno=2: 'No such file or directory')"
      - "Failed to execute '/home/ana/python': invalid interpreter (/bin/tcsh) specified on first line of script (errno=2: 'No such file or directory')"

- id: exec-on-cvmfs
  cause: cvmfs-unavailable
  title: executable not found on CVMFS
  priority: decisive
  beats: exec-missing
  confidence: likely
  when: {text: 'Failed to execute ''(?P<program>/cvmfs/[^'']*)''.*(?:errno=(?:2|5|107)\b|No such file)'}
  summary: "{{ who }} cannot start because the worker does not have the CVMFS repository with {{ program }}."
  check: If the path does not exist on the submit side either, it is misspelt.
  fixes: *release
  examples:
    match:
      - "Failed to execute '/cvmfs/sw.example.org/bin/sim': (errno=2: 'No such file or directory')"  # HTCondor: os_proc.cpp

- id: exec-missing
  cause: executable-missing
  title: executable not on the worker
  priority: decisive
  confidence: likely
  when:
    - text: '(?-i:Failed) to execute ''(?P<program>[^'']*)''.*(?:errno=20?\b|No such file)'
    - text: 'Failed to execute ''(?P<program>[a-z]:[^'']*)''.*cannot find the (?:file|path)'
    - text: 'Failed to execute (?P<program>/[^\s:]+)?.*\(errno=2\b'
    - text: 'File ''(?P<program>[^'']*)'' is missing or not executable'
    - text:
        any:
          - 'Globus error (?:5|43): .{0,40}the executable'
          - 'Executable unknown - not specified in job ad'
          - 'Error (?:running docker job|from \S+@).*executable file not found'
    - {codes: 6, subcodes: 2}
    - text: '(?:Cannot access specified executable "|Create_Process\()(?P<program>[^",]*).{0,300}No such file'
      not_text: '/s?bin/condor_(?:shadow|starter|schedd|startd|gridmanager|procd)\b'
    - text: '(?:Error running docker job|Error from \S+@).*exec: \W{1,3}(?P<program>[^"\\]*).{0,200}(?:no such file|not found)'
    - text: '(?-i:FATAL): (?:stat (?P<program>\S+): no such file|(?:\S+ )?executable file not found)'
  summary: "{{ who }} cannot start because {{ program or 'its executable' }} was not found where the job runs."
  check: >
    If the file exists on the submit side and may be executed, the worker does not share that file system or has lost
    its mount. With transfer_executable = true and should_transfer_files = yes above queue, HTCondor sends it along.
  fixes: *release
  examples:
    match:
      - "Failed to execute '/opt/sim/bin/sim' with arguments -n 3: (errno=2: 'No such file or directory')"  # HTCondor: os_proc.cpp
      - "File '/home/ana/post.sh' is missing or not executable"  # HTCondor: schedd.cpp
      - 'Create_Process: Cannot access specified executable "/opt/fit": errno = 2 (No such file or directory)'  # HTCondor: daemon_core.cpp
      - "FATAL: stat /srv/fit.sh: no such file or directory"  # Apptainer, in public reports
      - 'Error from slot1@wn1: Failed to execute ''C:\fit\run.exe'': The system cannot find the file specified.'  # HTCondor: local_client.WINDOWS.cpp
      - {text: "Globus error 5: the executable does not exist", source: hold}  # HTCondor 9.0: globusjob.cpp
      - {text: "Executable unknown - not specified in job ad!", source: hold}  # HTCondor: schedd.cpp
      - "Error running docker job: executable file not found in $PATH"  # Docker: errors.go
      - {code: 6, subcode: 2}  # HTCondor: condor_holdcodes.h
      - 'Error running docker job: unable to start container process: exec: "./fit": stat ./fit: no such file or directory'  # runc: container_linux.go
    no_match:
      - "Failed to execute goal on project web: No such file"
      - "neighbor 192.0.2.9 down: notification code 6 subcode 2"
      - "failed to execute '/lib/hooks/probe' 'probe 1 2': No such file or directory"
      - 'Create_Process: Cannot access specified executable "/usr/sbin/condor_starter": errno = 2 (No such file or directory)'

- id: exec-permission
  cause: permission-denied
  title: executable may not be run
  priority: decisive
  when:
    - text: '(?-i:Failed) to execute ''(?P<program>[^'']*)''.*(?:errno=(?:13|21)\b|Permission denied)'
    - text: 'Failed to execute ''(?P<program>[a-z]:[^'']*)''.*Access is denied'
    - text: 'Failed to execute (?P<program>/[^\s:]+)?.*\(errno=13\b'
    - text: {any: ['Spooled executable is not executable', 'Error running docker job.*exec: .*permission denied']}
    - {codes: 6, subcodes: 13}
    - text: '(?:Cannot access specified executable "|Create_Process\()(?P<program>[^",)]*).{0,300}errno\W{1,3}13\b'
  summary: "{{ who }} cannot start because it may not execute {{ program or 'its executable' }}."
  advice: >
    The file needs its execute bit, and each folder above it has to be open to the account that runs the job. A folder in
    place of a file, or a disk mounted noexec, gives the same error.
  fixes:
    - label: Make it executable
      if: known or program
      commands: "chmod +x{% for path in group.values('Cmd') or [program] %} {{ path }}{% endfor %}"
    - *release
  examples:
    match:
      - {text: "Failed to execute '/home/ana/a.py': (errno=13: 'Permission denied')", says: "chmod +x /home/ana/a.py"}  # HTCondor: os_proc.cpp
      - 'Error from slot1@wn1: Failed to execute ''C:\fit\run.exe'': Access is denied.'  # HTCondor
      - {text: "Spooled executable is not executable!", source: hold}  # HTCondor: schedd.cpp
      - 'Error running docker job: unable to start container process: exec: "./fit": permission denied'  # runc: container_linux.go
      - {code: 6, subcode: 13}  # HTCondor: condor_holdcodes.h
      - 'Create_Process: Cannot access specified executable "/home/ana/fit": errno = 13 (Permission denied)'  # HTCondor: daemon_core.cpp

- id: exec-arguments-too-long
  cause: exec-failed
  title: arguments or environment too long
  priority: decisive
  when:
    - text: {any: ['Failed to execute ''.*Argument list too long', '\(errno=7: ''Arg']}
    - {codes: 6, subcodes: 7}
  summary: "{{ who }} cannot start because its arguments and environment are longer than the system allows."
  advice: Put long lists in an input file, drop getenv = true, and submit again.
  examples:
    match:
      - {code: 6, subcode: 7}  # HTCondor: condor_holdcodes.h
      - "Error from slot1@wn1: Failed to execute '/home/ana/fit' with arguments a.root: (errno=7: 'Argument list too long')"  # HTCondor: os_proc.cpp

- id: exec-other
  cause: unknown
  title: executable could not be started
  priority: topic
  when:
    - {codes: 6}
    - text: 'Error from \S+ Failed to execute '''
  summary: "{{ who }} {{ stopped }} because the worker could not start its executable."
  advice: >
    The error at the end of the whole hold reason says why. Most often the file is not there, is not executable, or
    lacks its #! line. If the error is about that machine, another may do.
  fixes:
    - {label: Show the whole reason, commands: "{{ condor('q') }} {{ id }} -af HoldReason"}
    - *release
  examples:
    match:
      - {text: "Failed to execute '/a': (errno=26: 'Text file busy')", code: 6, subcode: 26}  # HTCondor: os_proc.cpp
      - "Error from slot1@wn1: Failed to execute '/home/ana/fit': (errno=26: 'Text file busy')"  # HTCondor
