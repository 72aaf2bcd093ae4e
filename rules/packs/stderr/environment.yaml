# A job starts with next to no environment: often no HOME, and under some versions and containers no PATH.

- id: stderr-home-unset
  cause: program-error
  title: HOME is not set
  priority: error
  when:
    text:
      any:
        - '(?-i:KeyError(?:: |: key |\(key=)[''"]HOME[''"])'
        - '(?-i:HOME): (?:unbound variable|parameter not set|Undefined variable)'
        - '(?:cd|fatal|error): \$?(?-i:HOME) (?:is )?not (?:set|defined)'
        - 'RuntimeError: (?:Could not|Can.t) determine home directory'
        - '\d: /\.[a-z][\w./-]*: No such file'
    not_text: 'WARNING: '
  summary: "{{ who }} needs the variable HOME, which is not set on the worker."
  advice: Put export HOME=$PWD at the top of the job's script. If it needs files from your home, send them along.
  examples:
    match:
      - "KeyError: 'HOME'"  # Python 3.11
      - "run.sh: line 2: HOME: unbound variable"  # bash 5.2
      - "run.sh: line 1: cd: HOME not set"  # bash 5.2
      - "RuntimeError: Could not determine home directory."  # Python 3.11: pathlib.py
      - "run.sh: line 1: /.bashrc: No such file or directory"  # bash 5.2
    no_match: "WARNING: error: HOME is not set"

- id: stderr-path-unset
  cause: program-error
  title: PATH is not set
  priority: error
  when: {text: {any: ['(?-i:KeyError: (?:key )?[''"]PATH[''"])', '\b(?-i:PATH): (?:unbound variable|parameter not set|Undefined variable)']}}
  summary: "{{ who }} needs the variable PATH, which is not set on the worker."
  advice: &set-path >
    Put export PATH=/usr/local/bin:/usr/bin:/bin at the top of the job's script, or set it with environment in the submit
    file. Add your own folders to it, and do not replace it with them.
  examples:
    match:
      - "KeyError: 'PATH'"  # Python 3.11
      - "PATH: Undefined variable."  # tcsh 6.24

- id: stderr-path-lacks-the-system
  cause: command-not-found
  title: PATH lacks the system's commands
  priority: error
  confidence: likely
  when:
    text:
      any:
        - '\d: (?P<command>mkdir|ls|cat|cp|mv|rm|dirname|basename|uname|date|chmod): (?:command )?not found'
        - 'collect2: fatal error: cannot find .(?P<command>ld)'
        - '(?:cannot execute|error trying to exec) .(?P<command>cc1\w*|as).: execvp: No such file'
  summary: The job did not find {{ command }}, which is part of the system. Its PATH is not set, or was replaced.
  advice: *set-path
  examples:
    match:
      - "run.sh: line 2: mkdir: command not found"  # bash 5.2
      - "collect2: fatal error: cannot find 'ld'"  # GCC 12
      - "gcc: fatal error: cannot execute 'cc1': execvp: No such file or directory"  # GCC 12

- id: stderr-variable-unset
  cause: program-error
  title: a variable is not set
  priority: symptom
  when:
    job: {ClusterId: {defined: true}}
    text: 'File "(?:<frozen os>|[^"]*/os\.py)", line \d+, in __getitem__ (?:raise KeyError\(key\) from None )?KeyError: ''(?P<name>\w+)'''
  summary: "{{ who }} needs the environment variable {{ name }}, which is not set on the worker."
  advice: A job does not get your login environment. Set it in the job's script, or put getenv = {{ name }} in the submit file, above queue.
  examples:
    match:
      - text: "File \"<frozen os>\", line 679, in __getitem__ KeyError: 'CMSSW_BASE'"  # Python 3.11
        job: {ClusterId: 1}
        says: variable CMSSW_BASE
