# What shells and programs print when a command cannot be run, or crashes. An error that any program can have anywhere
# counts only for a known job, or beside a mark of HTCondor.

- id: stderr-command-not-found
  cause: command-not-found
  title: command not found
  priority: symptom
  beats: stderr-file-missing
  when:
    - text: {any: [':\d+: command not found: (?P<command>\S+)', 'zsh: command not found: (?P<other>\S+)']}
    - text: '^(?P<typed>-?bash): (?:line 1: )?(?P<command>[^\s:]+): command not found$'
    - text: 'line \d+: (?P<command>\w+:): command not found'
    - text: '(?P<command>[^\s:]+): command not found'  # ROOT's crash handler; a macro
      not_text:
        - 'gdb-backtrace\.sh: line'
        - '(?-i:Process|ProcId|Cluster|ClusterId): command not'
    - text: {any: ['command not found: (?P<command>\S+)', 'Command .(?P<other>[\w.-]+). (?:was )?not found']}
    - text: '(?:exec|\bsh(?:: \d+)?|\.exe: \d+|line \d+): (?P<command>[^\s:]+): not found'
    - text: {any: ['env: ''?(?P<command>[\w.-]+)''?: No such file', '(?P<other>/\S+): bad interpreter: No such']}
    - text:
        any:
          - 'No such file or directory: ''(?P<command>condor_\w+)'''
          - '''(?P<other>[\w.-]+)'' is not recognized as an internal'
    - text:
        any:
          - 'Cannot run program .(?P<command>condor_\w+).{0,300}No such file'
          - '\btime: cannot run (?P<other>\S+): No such'
    - text:
        any:
          - 'bad interpreter: (?P<command>/\S+): no such'
          - '\bmake(?:\[\d+\])?: (?P<other>[\w.+-]+): No such file.{0,200}Error 127'
    - text: 'Cannot run program .(?P<command>[\w./+-]+).{0,300}error=2, No such file'
    - text: '\.(?:sh|exe): line \d+: (?P<command>(?:/\S*|\.\.?/)bin/[^\s:/]+): No such file'
      not_text: {any: ['/cvmfs/', 'job[_-]wrapper']}
    - text: ': (?P<command>/[^\s:]*/(?:modulecmd|libexec/lmod)): No such file'
    - text:
        any:
          - '(?:No such file or directory: b.|Could not find (?:the )?|Unable to (?:find|locate) )(?P<command>condor_(?:submit|q|status|rm|history|version|config_val|dagman)\w*)'
          - '(?:^|\s)(?P<other>condor_(?:submit|q|status|rm|history|version|config_val)\w*)\W? (?:No such file|(?:command |executable )?(?:was |is )?not (?:found|in PATH))'
    - text:
        any:
          - '(?:Unable to|Could not|Cannot) (?:find|locate) (?P<command>[\w.-]+) (?:in|on) (?:the |your )?\$?PATH\b'
          - 'ERROR: Unable to find (?P<other>curl/wget)'
          - '^(?:FATAL: +)?"(?P<other>[\w.+-]+)": executable file not found in \$PATH'
    - text:
        any:
          - '(?:failed to run command ''|xargs: |execvp error on file )(?P<command>[^\s:'']+)''?:? \(?No such file'
          - '(?P<other>[\w.-]+): Cannot exec: No such file'
    - text: '(?:mpirun|mpiexec|prterun) was unable to find the specified executable file.{0,600}Executable: (?P<command>\S+)'
    - text:
        - &from_subprocess 'in _execute_child .{0,200}No such file or directory: ''(?P<command>[\w+-]+)'''
        - &on_a_worker
          any:
            - 'condor_exec'
            - '/(?:execute|condor)/(?:\w+/)?dir_\d'
            - 'glide_\w'
            - '/srv/job/'
            - '\bcondor job'
            - '\bslot\d\S*@'
            - 'glidein_\d'
            - 'JOBSUBJOBID='
            - '== CMSSW: '
    - {job: {ClusterId: {defined: true}}, text: *from_subprocess}
  summary: >
    {% if "/" in (command or other or "") %}There is no {{ command or other }} where it was run.
    {% else %}The command {{ command or other }} is not installed, or not on PATH, where it was run.{% endif %}
  advice: >
    {% if command in ("source", "[[", "declare", "shopt", "pushd", "popd", "function", "let") %}It is a word of bash's, and
    another shell ran the script. Make its first line #!/bin/bash.{% elif (command or other or "").startswith("condor_") %}HTCondor's tools are on the access points, and usually not in
    containers or on workers.{% elif (command or other or "").startswith(".") %}That counts from the folder where the job
    runs. {{ 'Give its full path.' if elsewhere else 'Name it in transfer_input_files.' }} If it is there, the interpreter on its first
    line is missing.{% elif "/" in (command or other or "") %}Run ls on that path where you submit. If it is not there either, mend
    the path. If it is, the worker or the container lacks it: send the software along, or use a container that has it.
    {% else %}Check its spelling. {{ 'A job may not get' if elsewhere else 'A job does not get' }} your login environment. Set the software up
    inside the job's script, and call a file {{ 'of your own' if elsewhere else 'that you sent along' }} as ./NAME.{% endif %}
  but:
    - if: (command or '').endswith(('/modulecmd', '/lmod'))
      summary: The command module does not work where the script ran, because there is no {{ command }}.
      advice: >
        The job probably inherited module from your login shell{{ '' if elsewhere else ', as it does with getenv = true' }}. Set the software up
        without modules, or use a container.
    - if: command and command.startswith('-')
      summary: The shell took the option {{ command }} for a command.
      advice: The line before it lacks its closing backslash, or the variable that should name the program is empty.
    - if: "'=' in (command or '')"
      summary: The shell took {{ command }} for a command.
      advice: "If the script is written for bash, make its first line #!/bin/bash. If not, mend that assignment."
    - if: command and command != command|lower and command|lower in ('export', 'echo', 'source', 'cd', 'python', 'python3')
      summary: The shell knows no command {{ command }}.
      advice: Write it in lower case, as {{ command|lower }}.
    - if: command and not (command[0].isalpha() or command[0] in './_~' and command[1:].strip('.') or command in ('7z', '[['))
      summary: The shell took {{ command }} for a command.
      advice: >
        Look at the line that the error names. It may have stray or invisible characters, or belong to the line before it.
    - if: (command or '').endswith(':')
      confidence: guess
      summary: The shell took the label {{ command }} for a command.
      advice: Look at the line that the error names. It lacks an echo or a comment's mark, or it runs a program's output as a command.
    - if: command and command.isupper() and command|length > 4 and command.replace('_', '').isalpha()
      advice: >
        If that is a variable, the script runs its name. Write {{ '${' ~ command ~ '}' }} and not $({{ command }}), and set it with no
        space before the =. If it is a program, set it up inside the job's script.
    - if: command == 'module'
      advice: >
        It is a function of a login shell. Start the script with #!/bin/bash -l, or source the modules' init script. If the
        workers have no modules, use a container.
    - if: command == 'conda'
      advice: >
        A job does not read your .bashrc. Source conda's etc/profile.d/conda.sh in the script, by its full path. If the worker
        does not see that, send the environment along with conda-pack, or use a container.
    - if: command == 'python'
      advice: Many systems have only python3. Call that, or activate your environment inside the job's script.
    - if: command == 'condor'
      summary: HTCondor has no command that is called just condor.
      advice: Its commands are one word with an underscore, such as condor_submit and condor_q.
    - if: command == 'dos2unix'
      advice: "This does the same, with your file's name for FILE: sed -i 's/\\r$//' FILE"
    - if: (command or '').endswith(('.sub', '.submit', '.jdl')) or command in ('executable', 'universe')
      summary: The shell was given a submit file to run, and only HTCondor can read one.
      advice: Type condor_submit {{ command if '.' in (command or '') else 'and the name of the file' }}
    - if: typed and not known and not command.startswith(('condor_', '.'))
      advice: >
        If you typed it, check its spelling, or set its software up in that shell. If a job printed this, do that in the
        job's script, since a job does not get your login environment.
  examples:
    match:
      - {text: "bash: line 1: condor: command not found", says: condor_submit}  # bash 5.2
      - {text: "run.sh: line 4: seed:: command not found", says: "label seed:"}  # bash 5.2
      - {text: "run.sh: line 4: SAMPLE: command not found", says: "${SAMPLE}"}  # bash 5.2
      - {text: "dos2unix: command not found", says: "sed -i 's/\\r$//'"}  # bash 5.2
      - {text: "bash: fit.sub: command not found", says: condor_submit fit.sub}  # bash 5.2
      - {text: "./fit.sub: line 1: executable: command not found", says: Type condor_submit}  # bash 5.2
      - {text: "-bash: hadd: command not found", says: If you typed it}  # bash 5.2
      - {text: "run.sh: line 4: hadd: command not found", says: hadd}  # bash 5.2
      - {text: "run.zsh:4: command not found: hadd", says: command hadd}  # zsh 5.9
      - text: "run.zsh:4: bin/fit: bad interpreter: /opt/env/bin/python: no such file or directory"  # zsh 5.9
        says: "no /opt/env/bin/python"
      - {text: 'java.io.IOException: Cannot run program "hadd": error=2, No such file or directory', says: command hadd}  # Java 17
      - {text: "run.sh: 4: [[: not found", says: "#!/bin/bash"}  # dash
      - "/usr/bin/env: 'python': No such file or directory"  # coreutils 9.1
      - {text: "run.sh: 2: ./fit: not found", says: ["There is no ./fit", transfer_input_files]}  # dash
      - "run.sh: line 2: /opt/tools/bin/fit: No such file or directory"  # bash 5.2
      - {text: "timeout: failed to run command 'fit': No such file or directory", says: command fit}  # coreutils 9.1
      - {text: "tar (child): bzip2: Cannot exec: No such file or directory", says: bzip2}  # GNU tar
      - text: 'File "/pool/execute/dir_7/lib/subprocess.py", line 9, in _execute_child raise error FileNotFoundError: [Errno 2] No such file or directory: ''hadd'''  # Python 3.11
        says: command hadd
      - "run.sh: ./fit.py: /opt/conda/bin/python: bad interpreter: No such file or directory"  # bash
      - "FileNotFoundError: [Errno 2] No such file or directory: 'condor_submit'"  # Python
      - 'java.io.IOException: Cannot run program "condor_submit": error=2, No such file or directory'  # Java
      - "/usr/bin/time: cannot run fit: No such file or directory"  # GNU time
      - "make: g++: No such file or directory make: *** [Makefile:4: fit] Error 127"  # GNU make
      - "ERROR: Unable to find condor_config_val: Specify GLITE_LOCATION or add Condor to your PATH"  # Pegasus: pegasus-configure-glite
      - "sh: 1: condor_q: not found"  # dash
      - cannot find nvidia-smi in PATH  # Torque: nvidia.c
      - "ERROR: Unable to find curl/wget"  # Pegasus: pegasus-lite-common.sh
      - "mpirun was unable to find the specified executable file, and therefore did not launch the job. Node: wn1 Executable: fit"  # Open MPI
      - 'File "/var/lib/condor/execute/dir_412/glide_a1/condor_exec.exe", line 4 in _execute_child raise child_exception_type(errno_num, err_msg, err_filename) FileNotFoundError: [Errno 2] No such file or directory: ''hadd'''  # Python: subprocess.py
      - '== CMSSW: File "/srv/job/fit.py", line 4 in _execute_child FileNotFoundError: [Errno 2] No such file or directory: ''hadd'''  # Python, as CRAB logs it
      - "Running condor job JOBSUBJOBID=61.0@ap1 on slot1@glidein_412@wn1 in _execute_child FileNotFoundError: [Errno 2] No such file or directory: 'hadd'"  # Python, after a wrapper's banner
      - '"python3": executable file not found in $PATH'  # Singularity, in a public report
      - {text: "environment: line 1: /opt/lmod/libexec/lmod: No such file or directory", says: inherited module}  # bash 5.2
      - "zsh: command not found: root"  # zsh
      - "'fit' is not recognized as an internal or external command"  # cmd.exe
      - "Command 'strace' not found"  # Ubuntu's command-not-found
      - text: "in _execute_child raise child_exception_type(errno_num, err_msg, err_filename) FileNotFoundError: [Errno 2] No such file or directory: 'hadd'"  # Python: subprocess.py
        job: {ClusterId: 1}
    no_match:
      - "/usr/etc/gdb-backtrace.sh: line 116: gdb: command not found"
      - "run.sh: line 3: Process: command not found"
      - "run.sh: line 4: /cvmfs/sw.lab.test/bin/fit: No such file or directory"
      - "job_wrapper.sh: line 4: /usr/bin/fit: No such file or directory"

- id: stderr-module-unknown
  cause: command-not-found
  title: software module not found
  priority: symptom
  confidence: guess
  when:
    text:
      any:
        - 'The following module\(s\) are unknown: "(?P<name>[^"]+)'
        - 'Unable to locate a modulefile for .(?P<other>[\w./+-]+)'
  summary: The software module {{ name or other }} does not exist where the script ran, so its programs are not on PATH.
  check: Print module avail inside a job. Workers often have other modules than the login node, or none, and a container avoids that.
  examples:
    match:
      - {text: "ERROR: Unable to locate a modulefile for 'gcc/9.1'", says: "gcc/9.1 does"}  # Lmod: modulecmd.tcl
      - 'Lmod has detected the following error: The following module(s) are unknown: "root/6.30"'  # Lmod: err.txt

- id: stderr-crash
  cause: job-crashed
  title: crashed
  priority: symptom
  when:
    - text: '(?P<how>Segmentation (?:fault|violation)|\bBus error|Floating point exception\b|double free or corruption|stack smashing detected)'
      not_text: {any: ['internal compiler error', 'could be caused by a segmentation fault']}
    - text: '\bSIG(?:SEGV|ABRT|BUS)\b'
      not_text: {any: ['(?:install|register|sett?)\w* (?:\w+ ){0,2}handlers? for', '\btrap (?:\S+ )?SIG']}
    - text:
        any:
          - '\(core dumped\)'
          - 'Program terminated with signal (?:4|6|8|11)\b'
          - 'Abort trap: 6'
          - 'forrtl: error \((?:65|7[2-6])\)'
          - '(?:terminate called (?:after|without)|std::terminate\(\) detected)'
          - 'line \d+: \d+ (?:Aborted|Trace/breakpoint trap)'
          - 'Signal: Aborted \(6\)'
          - '\*\*\* Break \*\*\*'
          - 'Fatal Python error: Aborted'
    - text:
        any:
          - '\*\*\* (?:glibc detected|caught segfault|buffer overflow detected)'
          - '(?:free|malloc|realloc|munmap_chunk)\(\): (?:invalid|corrupted|memory corruption|double free)'
          - 'received signal SIG(?:FPE|SEGV)'
          - ': Assertion .{1,300} failed\. Aborted'
          - 'segfault at [\da-f]+ ip'
    - text:
        any:
          - 'fatal system signal has occurred'
          - '#\d+ <signal handler called>'
          - 'sig_dostack_then_abort'
          - 'There was a crash\. This is the entire stack trace'
    - text: {any: ['corrupted (?:size vs\. prev_size|double-linked list)', 'G4Exception: Aborting execution']}
  summary: The program crashed{{ " (" ~ how|lower ~ ")" if how else "" }}.
  advice: >
    Run it by hand with the same input and environment. gdb shows where it crashes, or for Python, PYTHONFAULTHANDLER=1.
    If only some workers crash it, compare their systems.
    {% if (how or '')|lower == 'bus error' %}A bus error also comes when shared memory is full, or a program or library is replaced while it runs.{% endif %}
  examples:
    match:
      - "run.sh: line 7: 2210 Segmentation fault (core dumped) ./fit"  # IceProd: condor.py
      - "munmap_chunk(): invalid pointer"  # glibc
      - "A fatal system signal has occurred: abort signal"  # CRAB: RetryJob.py
      - "*** G4Exception: Aborting execution ***"  # Geant4
      - "subprocess.CalledProcessError: Command './fit' died with <Signals.SIGSEGV: 11>."  # Python: subprocess.py
      - "Program terminated with signal 6, Aborted."  # gdb
      - terminate called without an active exception  # libstdc++
      - "run.sh: line 4: 412 Aborted ./fit"  # bash
      - "[wn1:412] Signal: Aborted (6)"  # Open MPI
      - "*** Break *** abort"  # ROOT
      - "Fatal Python error: Aborted"  # Python
      - "*** buffer overflow detected ***: terminated"  # glibc
      - "Program received signal SIGFPE: Floating-point exception - erroneous arithmetic operation."  # gfortran
      - "fit: fit.c:4: main: Assertion `n > 0' failed. Aborted"  # glibc
      - "#4 <signal handler called>"  # gdb
      - corrupted size vs. prev_size  # glibc
      - "forrtl: error (76)"  # Intel's compilers, in a public report
      - "Abort trap: 6"  # bash on macOS
      - "fit[412]: segfault at 0 ip 000055d0 sp 00007ffc error 4"  # Linux
      - "#3 0x00007f2a in sig_dostack_then_abort ()"  # CMSSW
      - "There was a crash. This is the entire stack trace of all threads:"  # ROOT: gdb-backtrace.sh
    no_match:
      - Installing handler for SIGSEGV
      - "Floating point exceptions seen so far: FE_UNDERFLOW"
      - trap dump_state SIGABRT
      - "g++: internal compiler error: Segmentation fault signal terminated program cc1plus"
      - This could be caused by a segmentation fault while calling the function or by an excessive memory usage

- id: stderr-python-exception
  cause: program-error
  title: Python error
  priority: topic
  when:
    text: 'Traceback \(most recent call last\).* (?P<error>[\w.]*(?:Error|Exception)): '
    job: {ClusterId: {defined: true}}
  summary: "{{ who }} stopped on an error in its own Python code: {{ error }}."
  advice: Run it by hand with the same arguments.
  examples:
    match:
      - text: 'Traceback (most recent call last): File "a.py", line 1 KeyError: 7'  # Python 3.11
        job: {ClusterId: 1}
        says: KeyError
    no_match:
      - 'Traceback (most recent call last): File "a.py", line 1 KeyError: 7'

- id: stderr-not-on-path
  cause: command-not-found
  title: command not on PATH
  priority: step
  confidence: guess
  when: {text: 'which: no (?P<command>\S+) in \('}
  summary: The command {{ command }} is not on PATH where this ran.
  check: Set-up scripts often print this and go on, so see whether the job needs it.
  examples:
    match:
      - "which: no root in (/usr/bin:/bin)"  # GNU which

- id: stderr-exception-on-a-worker
  cause: program-error
  title: the program stopped on an error
  priority: last-resort
  confidence: guess
  when:
    - text:
        - 'File "[^"]+", line \d+.* (?P<error>[\w.]*(?:Error|Exception))(?:: |$)'
        - *on_a_worker
    - text:
        - 'An exception of category ''(?P<error>\w+)'' occurred'
        - *on_a_worker
    - text:
        - '(?:ERROR: LoadError:|Exception in thread \S+) (?P<error>[\w.]*(?:Error|Exception))'
        - *on_a_worker
    - text:
        - any:
            - 'Execution halted'
            - '\.py: error: '
            - 'Fortran runtime error'
            - 'forrtl: severe'
            - 'Error (?:using|in) \S+ \(line \d'
            - 'Art has completed and will exit with status [1-9]'
        - *on_a_worker
    - text:
        - 'line \d+: (?:\S+ )?(?P<error>syntax error|unbound variable|bad substitution|unexpected EOF)'
        - *on_a_worker
  summary: The job's own program stopped on an error{{ " (" ~ error ~ ")" if error }}. I see no fault of the batch system in it.
  check: Run it by hand with the same arguments. If it works there, the worker's environment or input differs.
  examples:
    match:
      - 'File "/pool/execute/dir_7/fit.py", line 3, in main ValueError: empty'  # Python 3.11
      - {text: "/pool/condor/dir_7/run.sh: line 9: INPUT: unbound variable", says: unbound variable}  # bash 5.2
      - "/pool/execute/dir_7/fit.R Error in f(x) : no cases Execution halted"  # R 4.6
      - "== CMSSW: An exception of category 'ProductNotFound' occurred while"  # CMSSW, as CRAB logs it
      - 'Exception in thread "main" java.lang.NullPointerException at /var/lib/condor/execute/dir_412/Fit.java'  # Java
      - "/var/lib/condor/execute/dir_412/fit.py: error: the following arguments are required: run"  # Python: argparse.py
      - "At line 4 of file /var/lib/condor/execute/dir_412/fit.f90 Fortran runtime error: End of file"  # gfortran
      - "forrtl: severe (24): end-of-file during read, unit 10, file /var/lib/condor/execute/dir_412/grid.dat"  # Intel's compilers
      - "/var/lib/condor/execute/dir_412: Error in fit (line 4)"  # MATLAB
      - "JOBSUBJOBID=61.0@ap1 Art has completed and will exit with status 1."  # art
    no_match:
      - 'File "/home/ana/fit.py", line 3, in main ValueError: empty'
      - "Error in f(x) : no cases Execution halted"

- id: stderr-macro-not-filled-in
  cause: submit-syntax
  title: submit macro in a script
  priority: symptom
  confidence: guess
  when:
    text:
      any:
        - '(?:invalid \w+ value: |invalid literal .{0,30}: )''\$\((?P<name>\w+)\)'''
        - 'line \d+: (?P<other>(?-i:Process|ProcId|Cluster|ClusterId)): command not found'
  summary: The job met $({{ name or other }}), which has a value only in the submit file.
  check: If it stands in the job's script, pass it in with arguments = $({{ name or other }}), and read it there as $1.
  examples:
    match:
      - "fit.py: error: argument -n: invalid int value: '$(Item)'"  # Python 3.11
      - {text: "run.sh: line 3: Process: command not found", says: "$(Process)"}  # bash 5.2

- id: stderr-mpi-aborted
  cause: job-failed
  title: an MPI rank gave up
  priority: last-resort
  confidence: guess
  when: {text: {any: ['MPI_ABORT was invoked on rank (?P<rank>\d+)', 'application called MPI_Abort\(', 'help-mpi-api\.txt / mpi-abort']}}
  summary: "{{ 'Rank ' ~ rank if rank else 'One rank' }} of the program stopped on an error of its own, and MPI then ended the others."
  check: Its own message comes before this one, or is in the job's stdout.
  examples:
    match:
      - MPI_ABORT was invoked on rank 4 in communicator MPI_COMM_WORLD with errorcode 1.  # Open MPI: help-mpi-api.txt
      - "application called MPI_Abort(MPI_COMM_WORLD, 1) - process 0"  # MPICH: init_impl.c
      - "[wn1:412] 3 more processes have sent help message help-mpi-api.txt / mpi-abort"  # Open MPI, in a public report

- id: stderr-task-failed
  cause: job-failed
  title: a task failed
  priority: last-resort
  confidence: guess
  when:
    text:
      any:
        - 'srun: error: \S+ tasks? [\d,-]+: Exited with exit code (?P<status>[1-9]\d*)'
        - 'processes exited with non-zero status.{0,200}Exit code: (?P<status>[1-9]\d*)'
        - 'BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES.{0,200}EXIT CODE: (?P<status>[1-9]\d*)'
  summary: A program that the job launched failed with exit code {{ status }}.
  advice: Its own message comes before this one, or is in the job's stdout.
  examples:
    match:
      - {text: "srun: error: wn1: task 2: Exited with exit code 3", says: code 3}  # Slurm, in a public report
      - text: "mpirun detected that one or more processes exited with non-zero status, thus causing the job to be terminated. Process name: [[7,1],0] Exit code: 2"  # Open MPI, in a public report
        says: code 2
      - "= BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES = PID 41 RUNNING AT wn1 = EXIT CODE: 1"  # MPICH, in a public report

- id: stderr-mpi-too-few-cores
  cause: cpu-exceeded
  title: more MPI ranks than cores
  priority: symptom
  confidence: guess
  when: {text: 'not enough slots available in the system to satisfy the (?P<ranks>\d+) slots'}
  summary: mpirun was to start {{ ranks }} ranks, and sees fewer cores than that.
  check: Compare request_cpus with -np. If they agree, the cores are hardware threads, so add --use-hwthread-cpus.
  examples:
    match:
      - There are not enough slots available in the system to satisfy the 8 slots that were requested  # Open MPI: help-prte-rmaps-base.txt

- id: stderr-no-network
  cause: transfer-network
  title: the job cannot reach a server
  priority: step
  confidence: guess
  when:
    text:
      - any:
          - 'CondaHTTPError'
          - 'Failed to establish a new connection'
          - '(?:unable to|Could not) resolve host'
          - 'Temporary failure in name resolution'
          - 'Network is unreachable'
          - 'Timed out trying to connect to'
          - 'HTTP Error 50[234]:'
      - *on_a_worker
  summary: The job could not reach a server from the worker.
  check: Many workers have no route to the internet. If other jobs reach it, release or resubmit. Otherwise send what it fetches as input.
  examples:
    match:
      - "/pool/execute/dir_7/run.sh curl: (6) Could not resolve host: data.lab.test"  # curl
      - "/var/lib/condor/execute/dir_412/env: CondaHTTPError: HTTP 000 CONNECTION FAILED"  # conda: troubleshooting.rst
      - 'File "/var/lib/condor/execute/dir_412/fit.py": Failed to establish a new connection: [Errno -3] Temporary failure in name resolution'  # urllib3
      - 'File "/var/lib/condor/execute/dir_412/fit.py", line 4 OSError: [Errno 101] Network is unreachable'  # Python
      - "slot1@wn1: Timed out trying to connect to internal docker host."  # Pegasus: wrapdocker
      - 'File "/var/lib/condor/execute/dir_412/fit.py", line 4 urllib.error.HTTPError: HTTP Error 503: Service Unavailable'  # Python
    no_match:
      - "curl: (6) Could not resolve host: data.lab.test"

- id: stderr-user-without-name
  cause: container-failed
  title: the job's user has no name
  priority: report
  confidence: guess
  when: {text: 'getpwuid\(\): uid not found: (?P<uid>\d+)'}
  summary: The program looked up the name of user {{ uid }}, whom the container's /etc/passwd does not list.
  check: Put export USER=nobody HOME=$PWD at the top of the job's script. Python's getpass, which PyTorch calls, then looks no further.
  examples:
    match:
      - "KeyError: 'getpwuid(): uid not found: 1207'"  # Python

- id: stderr-shell-status-127
  cause: command-not-found
  title: command not found
  priority: topic
  confidence: guess
  when: {text: ['(?:rc|status|code|returned)\W{1,3}32512\b', {any: ['condor', '/execute/', 'glide']}]}
  summary: A command that the job ran was not found. Status 32512 is how system() reports exit code 127.
  check: The lines before it should name the command. Set the software up inside the job's script.
  examples:
    match:
      - "/pool/execute/dir_7/run.pl: step failed with status 32512"  # Perl's system, as a script prints its result
      - "condor_exec.exe in glide_a1: os.system returned 32512"  # Python's os.system
