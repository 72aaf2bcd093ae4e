# A script or a program that is there, but that this machine cannot run.

- id: stderr-crlf
  cause: windows-line-endings
  title: Windows line endings
  priority: error
  when:
    - text:
        any:
          - '(?:\^M|\\r).?: (?:bad interpreter|command not found|No such file|not found)'
          - 'unexpected token .{1,12}\\r'
    - text: {any: ['env: .?\w+\\r', ': invalid option.{0,12}: set: -', 'line \d+: \$.\\r']}
    - text:
        any:
          - '(?:\^M|\\r)''?: (?:invalid option|Cannot open|\[Errno 2\])'
          - 'No such file or directory: ''[^'']+\\r'''
    - text: '^: (?:command )?not found ?\S*: (?:line )?\d+:'
    - text:  # The carriage return itself is lost in a paste, and leaves a gap.
        any:
          - 'set: (?:- ?|pipefail ): invalid option'
          - 'set: Illegal option - ?(?:$| )'
          - 'exit: \d+ : numeric argument'
    - text: '(?:not found:|no such file or directory:|invalid [a-z ]{1,20}) ''?[^\s\\]*(?:\^M|\\r'')'
  summary: The script has Windows line endings, and Linux takes the carriage return for part of each line.
  fixes: {label: "Convert it, then submit again", commands: "sed -i 's/\\r$//' SCRIPT"}
  examples:
    match:
      - 'run.sh: line 2: $''\r'': command not found'  # bash 5.2
      - "/bin/bash^M: bad interpreter: No such file or directory"  # bash: execute_cmd.c
      - "fit.sh: line 2: set: pipefail : invalid option name"  # bash 5.2
      - "fit.sh:5: command not found: ^M"  # zsh 5.9
      - 'python3: can''t open file ''/srv/fit.py\r'': [Errno 2] No such file or directory'  # Python 3.11
      - 'run.sh: line 4: syntax error near unexpected token `$''do\r'''''  # bash
      - '/usr/bin/env: ''python3\r'': No such file or directory'  # coreutils
      - ": invalid optionne 2: set: -"  # bash
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''a.root\r'''  # Python
      - ": not foundh: 2: run.sh:"  # dash
      - "run.sh: 2: set: Illegal option -"  # dash
      - "run.sh: line 9: exit: 0 : numeric argument required"  # bash

- id: stderr-maybe-crlf
  cause: windows-line-endings
  title: Windows line endings
  priority: symptom
  confidence: guess
  when: {text: {any: ['line \d+: : command not found', 'set: pipefail: invalid option name']}}
  summary: The script may have Windows line endings, whose invisible character the shell took for a word or part of one.
  check: The command file says "with CRLF line terminators" if so. If not, look in that line for a variable that is empty.
  examples:
    match:
      - "fit.sh: line 3: : command not found"  # bash 5.2
      - "run.sh: line 2: set: pipefail: invalid option name"  # bash

- id: stderr-interpreter-missing
  cause: windows-line-endings
  title: script cannot be run
  priority: symptom
  confidence: guess
  when:
    text: {any: ['exec user process caused:? .?no such file or directory', '^exec \S+: no such file or directory']}
  summary: The container could not run the script. Most often it has Windows line endings.
  check: >
    The command file says "with CRLF line terminators" if so. If not, the image lacks the interpreter in the #! line,
    or the loader of a compiled program.
  examples:
    match:
      - "exec /srv/fit.sh: no such file or directory"  # runc, in public reports
      - "standard_init_linux.go:228: exec user process caused: no such file or directory"  # runc

- id: stderr-exec-format
  cause: exec-format
  title: cannot be executed
  priority: error
  beats: stderr-library-missing
  when:
    - text:
        any:
          - '(?P<script>[^\s:]+\.(?:py|R|pl|jl|rb)): exec format error'
          - 'Exec format error: ''(?P<script>[^'']+\.(?:py|R|pl|jl|rb))'''
    - text:
        any:
          - 'exec format error'
          - 'cannot execute binary file'
          - 'ENOEXEC'
          - 'wrong ELF class'
          - 'invalid ELF header'
          - ': 1: (?:\S+ )?Syntax error: (?:word|.\(.) unexpected \(expecting .\)'
          - 'Syntax error: .{1,20} unexpected.{0,40}ELF'
      not_text: 'LD_PRELOAD'
  summary: 'The worker cannot run the file. A script has no #! as its very first line, or a program is built for another platform.'
  advice: >
    Start {{ script|basename or 'a script' }} with {{ script|first_line or '#!/bin/bash' }}, with no blank line, space or comment
    before it. {% if not script %}For a program, compare what file prints with the worker's Arch.{% endif %}
  examples:
    match:
      - {text: "exec /srv/run.sh: exec format error", says: ["no #! as", "#!/bin/bash"]}  # Apptainer, with Go
      - {text: "exec /srv/fit.jl: exec format error", says: "fit.jl with #!/usr/bin/env julia"}  # Apptainer, with Go
      - {text: "OSError: [Errno 8] Exec format error: './fit.py'", says: "#!/usr/bin/env python3"}  # Python 3.11
      - "run.sh: line 4: ./fit: cannot execute binary file"  # bash
      - "./fit: error while loading shared libraries: libfit.so: wrong ELF class: ELFCLASS32"  # glibc
      - "ImportError: /home/ana/fit.so: invalid ELF header"  # glibc
      - './fit: 1: Syntax error: word unexpected (expecting ")")'  # dash
      - './fit: 1: Syntax error: "(" unexpected ./fit: 1: ELF: not found'  # dash
      - "Error: spawn ENOEXEC"  # Node.js
    no_match:
      - "ERROR: ld.so: object 'libfit.so' from LD_PRELOAD cannot be preloaded (wrong ELF class: ELFCLASS32): ignored."

- id: stderr-python-read-by-shell
  cause: exec-format
  title: Python script run by a shell
  priority: error
  when:
    text:
      any:
        - '\S: (?:line )?\d+: (?-i:import|from): (?:command )?not found'
        - 'import-im6\S*: unable to open X server.{0,200}\.py: '
  summary: A shell ran the Python script, and took its lines for commands.
  advice: 'Make its very first line #!/usr/bin/env python3, or start it as python3 SCRIPT.'
  examples:
    match:
      - "./condor_exec.exe: line 1: import: command not found"  # bash 5.2
      - "import-im6.q16: unable to open X server `' @ error/import.c/ImportImageCommand/359. ./fit.py: line 2: syntax error"  # ImageMagick
    no_match:
      - "fit.sh: line 1: importer: command not found"

- id: stderr-script-read-by-shell
  cause: exec-format
  title: 'wrong #! line'
  priority: error
  beats: [stderr-exec-format, stderr-python-read-by-shell]
  when:
    text:
      any:
        - '(?P<script>[^\s:]+\.(?:py|R|pl|jl|rb)): line \d+: syntax error(?: near unexpected token|: unexpected end of file)'
        - '(?P<script>[^\s:]+\.(?:py|R|pl|jl|rb)): \d+: Syntax error: \S+ unexpected'
        - '(?P<script>[^\s:]+\.(?:py|R|pl|jl|rb)): (?:line )?\d+: (?-i:import|from|use|using|my|require|print|puts): (?:command )?not found'
  summary: "A shell ran {{ script|basename }}, whose first line should be {{ script|first_line }}"
  advice: >
    Put that in place of any #!/bin/bash. If another script starts it, write {{ script|interpreter }} {{ script|basename }} there.
  examples:
    match:
      - text: "/home/ana/hello.py: line 2: syntax error near unexpected token `\"hello\"'"  # bash 5.2
        says: "hello.py, whose first line should be #!/usr/bin/env python3"
      - 'hello.py: 1: Syntax error: word unexpected (expecting ")")'  # dash
      - {text: "fit.pl: line 2: use: command not found", says: "#!/usr/bin/env perl"}  # bash 5.2
      - "./fit.py: line 1: import: command not found"  # bash 5.2
    no_match:
      - "run.sh: line 2: syntax error near unexpected token `fi'"

- id: stderr-loader-missing
  cause: exec-format
  title: interpreter or loader missing
  priority: symptom
  confidence: guess
  when: {text: '(?P<program>[^\s:]+): cannot execute: required file not found'}
  summary: >
    {{ program }} is there, but what it needs to start is not: the interpreter in a script's #! line, or the loader of a
    program that was built for another system.
  check: The command file tells which it is. It says "with CRLF line terminators" if Windows line endings spoil the first line.
  examples:
    match:
      - "run.sh: line 2: ./fit: cannot execute: required file not found"  # bash

- id: stderr-illegal-instruction
  cause: job-crashed
  title: illegal instruction
  priority: symptom
  beats: stderr-crash
  when:
    - text:
        any:
          - 'Illegal instruction'
          - '\bSIGILL\b'
          - 'CPU does not support x86-64-v\d'
          - 'compiled to use \w+ instructions, but'
    - text:
        any:
          - '\*\*\* caught illegal operation'
          - 'CPU ISA level is lower than required'
          - 'operating system and the processor support Intel\S* .{1,200}instructions'
  summary: The program died on an instruction that the worker's processor lacks. It was probably built on a newer one.
  advice: Build it without -march=native, or {{ 'ask for newer machines' if elsewhere else 'require newer machines, as in requirements = (Microarch >= "x86_64-v3")' }}.
  examples:
    match:
      - "run.sh: line 9: 4412 Illegal instruction (core dumped) ./fit"  # bash 5.2
      - "*** caught illegal operation *** address 0x7f"  # R 4.6
      - Program received signal SIGILL  # gfortran
      - "./fit: CPU ISA level is lower than required"  # glibc
      - "Fatal glibc error: CPU does not support x86-64-v2"  # glibc
      - "The TensorFlow library was compiled to use AVX instructions, but these aren't available on your machine."  # TensorFlow
      - "Please verify that both the operating system and the processor support Intel(R) AVX2 instructions."  # Intel's compilers

- id: stderr-macro-compiled-by-many
  cause: program-error
  title: jobs compile one macro at once
  priority: reason
  confidence: likely
  when: {text: '_ACLiC_dict\S* (?:No such file|already exists)'}
  summary: ROOT could not compile the macro, because its build files changed under it. Several jobs compile it in one folder.
  advice: Compile it once before you submit, or have each job copy it to its own scratch folder first.
  examples:
    match:
      - "Error in <TFile::TFile>: file /home/ana/fit_C_ACLiC_dict_rdict.pcm already exists"  # ROOT 6.32, in a public report

- id: stderr-root-tree-missing
  cause: input-missing
  title: an input file lacks its tree
  priority: report
  confidence: guess
  when: {text: 'Error in <TChain::LoadTree>: Cannot find tree with name (?P<tree>\S+) in file (?P<file>\S+)'}
  summary: ROOT found no tree {{ tree }} in {{ file|basename }}. The job may have gone on without that file's events.
  check: List the file with rootls. If it is empty, the job that wrote it did not finish, so make it again. If not, check the tree's name.
  examples:
    match:
      - {text: "Error in <TChain::LoadTree>: Cannot find tree with name Events in file /data/a.root", says: no tree Events in a.root}  # ROOT, in a public report
