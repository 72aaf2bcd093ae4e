# What a running job prints when a file is missing or closed to it. Any program can, so this counts only for a known
# job, or beside a mark of the batch system.

- id: stderr-not-executable
  cause: permission-denied
  title: not permitted
  priority: symptom
  when:
    - text: '(?:line \d+|/(?:ba)?sh(?:: \d+)?|/env|\.(?:sh|exe): \d+(?:: \S+\.(?:sh|exe))?): ''?(?P<called>[./\w][^\s:'']*)''?: (?:\S+ bad interpreter: )?Permission denied'
    - text: '^-?bash: (?P<called>\S+\.(?:sub|submit|jdl)): Permission denied'
    - text: &forbidden '(?:[`''](?P<named>[^\s'']+)'': )?(?:Permission denied|Read-only file system)(?:: ''(?P<path>[^'']+)'')?'
      job: {ClusterId: {defined: true}}
    - text:
        - *forbidden
        - &of_condor
          any:
            - 'condor_exec'
            - '/(?:execute|condor)/(?:\w+/)?dir_\d'
            - 'glide_\w'
            - '_condor_'
            - '/var/(?:lib|log|lock|run)/condor'
            - '/afs/'
            - '/eos/'
            - '(?:^|[\s''"])/(?:staging|ospool)/'
            - '/nonexistent'
            - '/srv/\w'
            - 'denied: ''/\.\w'
            - 'mkdir\("/\.\w'
      not_text: &said_by_condor
        any:
          - 'publickey'
          - 'ReliSock::'
          - 'couldn.t create dir '
          - 'Error from (?:starter|slot|glidein|\S+@)'
          - 'Transfer (?:in|out)put files'
          - 'Failed to (?:execute|initialize|open (?:[^f]|f[^i]))'
  summary: The program was not permitted to read or write {{ path or named or "a file" }}.
  advice: >
    Check the rights to it and to each folder above it. The job may run as another user than you, and in a container most
    folders are read-only. Write to the job's own folder, and set HOME=$PWD if it is a cache or a setting.
  but:
    - if: (called or '').endswith(('.sub', '.submit', '.jdl')) and not known
      summary: "{{ called }} is a submit file, which is not run by itself and needs no chmod."
      advice: Type condor_submit {{ called }}
    - if: called
      summary: The job's script was not permitted to run or write {{ called }}.
      advice: >
        If it is a program, it needs chmod +x, in the job's script if you send it along. If it takes output, write to the
        job's own folder instead.
    - if: (path or named or '').startswith('/') and (path or named)|dirname in ('/', '/.')
      advice: >
        That is at the top of the file system, so the variable before the slash is probably empty. If it is HOME, set
        HOME=$PWD in the job's script.
  examples:
    match:
      - {text: "bash: line 1: ./fit.sub: Permission denied", says: condor_submit ./fit.sub}  # bash 5.2
      - {text: "-bash: ./fit.sub: Permission denied", says: condor_submit ./fit.sub}  # bash 5.2
      - {text: "mv: cannot create regular file '/./a.root': Permission denied", job: {ClusterId: 1}, says: probably empty}  # coreutils
      - "run.sh: line 5: ./fit: Permission denied"  # bash 5.2
      - {text: "run.sh: 5: ./fit: Permission denied", says: chmod +x}  # dash 0.5
      - {text: "PermissionError: [Errno 13] Permission denied: 'out.root'", job: {ClusterId: 1}}  # Python
      - "./condor_exec.exe: line 4: glide_a1/_condor_stdout: Permission denied"  # bash
      - "PermissionError: [Errno 13] Permission denied: '/var/log/condor/fit.log'"  # Python
      - "PermissionError: [Errno 13] Permission denied: '/afs/lab.test/user/ana'"  # Python
      - "PermissionError: [Errno 13] Permission denied: '/eos/user/a/ana'"  # Python
      - "mkdir: cannot create directory '/staging/ana': Permission denied"  # coreutils
      - "cp: cannot create regular file '/nonexistent/a.root': Permission denied"  # coreutils
      - "touch: cannot touch '/srv/a.root': Read-only file system"  # coreutils
      - "PermissionError: [Errno 13] Permission denied: '/.local'"  # Python
      - 'IOError: mkdir("/.julia"; mode=0o777): permission denied (EACCES)'  # Julia
    no_match:
      - "ana@git.lab.test: Permission denied (publickey)."
      - "mkdir /opt/shop/staging/tmp: Permission denied"
      - "condor_exec.exe: git@git.lab.test: Permission denied (publickey)."
      - "ReliSock::put_file: Failed to open file /var/lib/condor/execute/dir_412/a.root: Permission denied"
      - "couldn't create dir /var/lib/condor/execute/dir_412: Permission denied"
      - "Error from slot1@wn1: Failed to execute '/var/lib/condor/execute/dir_412/fit': (errno=13: 'Permission denied')"
      - "Transfer output files failure: reading from file /var/lib/condor/execute/dir_412/a.root: Permission denied"

- id: stderr-home-not-writable
  cause: permission-denied
  title: no folder that it may write
  priority: symptom
  confidence: guess
  when:
    - text: {any: ['NoWritable(?:Envs|Pkgs)DirError', 'NotWritableError: The current user']}
    - text: 'Could not access the (?:MCR|MATLAB Runtime) component cache'
    - text: 'lib = "[^"]+". is not writable.{0,200}unable to install packages'
    - text: 'cannot cache function \S+ no locator available'
  summary: The program may not write its cache or its packages. A job often has no home, and a container is read-only.
  check: Set HOME=$PWD in the job's script. MATLAB goes by MCR_CACHE_ROOT, R by R_LIBS_USER and Numba by NUMBA_CACHE_DIR.
  examples:
    match:
      - Could not access the MCR component cache.  # MATLAB, in a public report
      - "NoWritableEnvsDirError: No writeable envs directories configured."  # conda: exceptions.py
      - "NotWritableError: The current user does not have write permissions to a required path."  # conda: exceptions.py
      - '''lib = "/usr/local/lib/R/site-library"'' is not writable Error in install.packages("ape") : unable to install packages'  # R
      - "RuntimeError: cannot cache function 'fit': no locator available for file '/opt/fit.py'"  # Numba

- id: stderr-file-missing
  cause: input-missing
  title: file not found
  priority: symptom
  confidence: likely
  when:
    - text: &no_file
        any:
          - 'No such file or directory: ''(?P<path>[^'']+)'''
          - '(?P<entered>\bcd: )?(?P<other>[^\s:''"]+)(?:''?:|;|''\.|" ?:|'', probable reason) ''?(?:Cannot (?:open|stat): )?No such file or directory'
          - '(?P<other>[^\s:''"]+)'': \[Errno 2\] No such file or directory'
          - '(?:file|Error:) ''?(?P<third>[^\s'']+)''? does not exist'
      job: {ClusterId: {defined: true}}
      not_text:
        - *said_by_condor
        - &after_a_death 'line \d+: \d+ (?:Killed|Segmentation|Aborted|Bus error|Illegal).*No such file'
        - '_ACLiC_dict\S* No such file'
        - 'execve\(\): \S+ No such file'
    - text:
        - *no_file
        - &on_a_worker
          any:
            - 'condor_exec'
            - '/(?:execute|condor)/(?:\w+/)?dir_\d'
            - 'glide_\w'
            - '''/srv/'
            - '[\s''"]/(?:staging|ospool)/'
      not_text:
        - *said_by_condor
        - *after_a_death
        - &aftermath {any: ['Cannot stat', '\b(?:mkdir|rm|rmdir)\b']}
    - text:
        - '\[Errno 2\] No such file or directory: ''(?P<path>[^'']+)''.*Cannot stat'
        - *on_a_worker
      not_text:
        - *said_by_condor
        - *after_a_death
    - text:
        - &not_opened
          any:
            - 'FileNotFoundException: (?P<path>\S+) \(No such'
            - '(?:Unable to access jarfile|unzip: cannot find or open|file not found, unit \d+, file|OSError: Failed to open file) (?P<other>[^\s,]+)'
            - 'unable to open file: name = ''(?P<third>[^'']+)'', errno = 2,'
        - *on_a_worker
      not_text: &remote '(?:root|https?|davs)://'
    - {text: *not_opened, job: {ClusterId: {defined: true}}, not_text: *remote}
    - {text: *not_opened, job: {ClusterId: {defined: true}}, not_text: *remote}
    - text:
        - 'FileNotFoundError: (?P<path>\S+) not found'
        - *on_a_worker
    - text:
        any:
          - 'edm::FileInPath unable to find file (?P<path>\S+)'
          - 'search_path BEGIN Can.t find file "(?P<other>[^"]+)'
  summary: &looked_for >
    {% set name = (path or other or third or 'a file').strip('"') %}
    The job looked for {{ 'a file' if name.lower().endswith(('error', 'exception', 'failed', 'because', 'reading')) else name }}, which is not there on the worker.
  check: &sees_only >
    {% set name = (path or other or third or 'a file').strip('"') %}
    {% set ending = name.rpartition('.')[2] %}
    {% if name.startswith('/') and not ('/dir_' in name or name.startswith('/srv/')) %}Run ls on that path where you submit. If it
    is not there either, the path is wrong, or the step that makes it has failed. If it is there, the worker does not mount
    that folder: {% if elsewhere %}move it to one that it does.{% else %}name it in transfer_input_files, and use it without its path.{% endif %}
    {% else %}
    {% if elsewhere %}That name counts from the folder where the job runs. Print pwd and ls in its script, or give the full path.
    {% elif name.startswith('/') %}That is in the job's own folder, which holds only what transfer_input_files names. Add the
    file there. It arrives without its path.
    {% else %}{% if '.' in name and '/' not in name and ending.isalnum() and ending|length < 8 and not ending.endswith('Error') %}If you
    have that file, add transfer_input_files = {{ name }} to the submit file, above queue, and submit it again.
    {% else %}Check the name, which counts from the folder where the job runs: pwd and ls in its script show what is there.{% endif %}
    Unless the worker shares your file system, a job sees only what transfer_input_files names, and those files arrive in its own
    folder without their paths.{% endif %}
    If an earlier step should have made the file, look for its error.{% endif %}
  but: &never_filled_in
    - &placeholder
      if: (path or other or third)|placeholder
      check: >
        {{ (path or other or third)|placeholder }} in that name looks like a placeholder that was never filled in.
        Mend the line that makes the name.
    - &pattern
      if: "'*' in (path or other or third or '')"
      check: >
        No file matched that pattern where the job ran, or no shell expanded it. pwd and ls in its script show which.
        {% if not elsewhere %}HTCondor expands none in arguments or transfer_input_files, so name each file, or use queue with matching.{% endif %}
    - &home
      if: (path or other or third or '').startswith('~')
      check: Only a shell expands the ~, and a job often has another home. Give the full path.
    - if: (other or '').endswith(('activate', '/conda.sh', '/thisroot.sh'))
      check: >
        That script sets up the job's software, so what follows ran without it. Check its path. If the worker does not see
        that folder, send the environment along or use a container.
    - if: entered
      check: >
        The script could not change to that folder, so what follows ran where the job started. If the job needs the folder,
        check its name, and that the worker has it. If not, take the cd out.
  examples:
    match:
      - {text: "run.sh: line 3: cd: /home/ana/fit: No such file or directory", job: {ClusterId: 1}, says: could not change}  # bash 5.2
      - {text: "FileNotFoundError: [Errno 2] No such file or directory: '~/a.txt'", job: {ClusterId: 1}, says: full path}  # Python 3.11
      - {text: "FileNotFoundError: [Errno 2] No such file or directory: 'run_{n}.root'", job: {ClusterId: 1}, says: "{n} in that name"}  # Python 3.11
      - {text: "cat: /srv/path/to/runs.txt: No such file or directory", job: {ClusterId: 1}, says: never filled in}  # coreutils 9.1
      - {text: "cat: run%2da.txt: No such file or directory", job: {ClusterId: 1}, says: If you have that file}  # coreutils 9.1
      - text: "FileNotFoundError: [Errno 2] No such file or directory: 'cuts.json'"  # Python 3.11
        job: {ClusterId: 1}
        says: cuts.json
      - {text: "unzip: cannot find or open maps.zip, maps.zip.zip or maps.zip.ZIP.", job: {ClusterId: 1}, says: for maps.zip}  # UnZip 6.0
      - text: "java.io.FileNotFoundException: /pool/execute/dir_7/a.txt (No such file or directory)"  # Java 17
        says: "dir_7/a.txt"
      - {text: "edm::FileInPath unable to find file Ana/w.xml anywhere in the search path.", says: "Ana/w.xml"}  # CMSSW
      - {text: "python3: can't open file '/srv/fit.py': [Errno 2] No such file or directory", says: "for /srv/fit.py"}  # Python 3.11
      - {text: "cat: /staging/ana/list.txt: No such file or directory", says: "/staging/ana/list.txt"}  # coreutils 9.1
      - text: "cannot open compressed file '/srv/a.rds', probable reason 'No such file or directory'"  # R 4.6
        says: "/srv/a.rds"
      - text: "/pool/execute/dir_7/fit.py: [Errno 2] No such file or directory: 'cuts.json' tar: plots: Cannot stat: No such file or directory"  # Python 3.11
        says: for cuts.json
      - {text: "Error in <TFile::TFile>: file events.root does not exist", job: {ClusterId: 1}}  # ROOT
      - "./condor_exec.exe: line 4: glide_a1/setup.sh: No such file or directory"  # bash
      - "/var/lib/condor/execute/dir_412: Error: Unable to access jarfile fit.jar"  # Java
      - {text: "java.io.FileNotFoundException: a.txt (No such file or directory)", job: {ClusterId: 1}}  # Java
      - 'File "/var/lib/condor/execute/dir_412/fit.py", line 4 FileNotFoundError: grid.txt not found.'  # NumPy: _datasource.py
      - 'File "/var/lib/condor/execute/dir_412/fit.py": unable to open file: name = ''a.h5'', errno = 2, error message = ''No such file or directory'''  # HDF5
      - '---- search_path BEGIN Can''t find file "fit.fcl"'  # art
    no_match:
      - "FileNotFoundError: [Errno 2] No such file or directory: 'notes.txt'"
      - "/pool/execute/dir_7/run.sh: tar: plots: Cannot stat: No such file or directory"
      - "Error: Unable to access jarfile fit.jar"
      - {text: "error: execve(): fit: No such file or directory", job: {ClusterId: 1}}
      - {text: "ld: cannot find fit_C_ACLiC_dict.o: No such file or directory", job: {ClusterId: 1}}
      - "/pool/execute/dir_7/run.sh: line 4: 41 Killed ./fit gzip: out.txt: No such file or directory"
      - "condor_exec.exe: rm: cannot remove 'a.root': No such file or directory"
      - "/var/lib/condor/execute/dir_412: OSError: Failed to open file root://store.lab.test//a.root"

- id: stderr-named-file-missing
  cause: input-missing
  title: file not found
  priority: symptom
  beats: [stderr-file-missing]
  confidence: likely
  when:
    job: {ClusterId: {defined: true}}
    text:
      any:
        - 'NoSuchFileException: (?P<path>\S+)'
        - 'filesystem error: [^\[]{1,80}No such file or directory \[(?P<path>[^\]]+)\]'
        - '\S:\d+: no such file or directory: (?P<other>\S+)'
        - '(?:open(?:ing)?|read) (?:file )?[''"](?P<path>[^''"]+)[''"] ?: (?:\[Errno 2\] )?No such file'
        - 'cannot open (?:file )?[`''](?P<path>[^'']+)'' for reading:? \(?No such file'
        - 'file ''(?P<path>[^'']+)'' could not be opened because: No such file'
        - '(?:OS|IO)Error: (?P<path>\S+) not found\.'
        - 'GetOptions>: macro (?P<third>\S+) not found'
    not_text: '(?:root|https?|davs)://'
  summary: *looked_for
  check: *sees_only
  but:
    - *placeholder
    - *pattern
    - *home
    - if: path and (path|dirname).removesuffix('/scratch').rstrip('0123456789').endswith('/dir_') and '.' in path|basename
      summary: The job looked for {{ path|basename }}, which is not there on the worker.
      check: >
        If you have that file, add transfer_input_files = {{ path|basename }} above queue, and submit again. The job runs
        in its own folder, which holds only what that line names. If an earlier step should have made the file, look for its error.
  examples:
    match:
      - {text: "head: cannot open 'in_$(Process).txt' for reading: No such file or directory", job: {ClusterId: 1}, says: never filled in}  # coreutils 9.1
      - text: "python3: can't open file '/pool/execute/dir_7/fit.py': [Errno 2] No such file or directory"  # Python 3.11
        job: {ClusterId: 1}
        says: own folder, which holds only
      - {text: "Caused by: java.nio.file.NoSuchFileException: genes.txt", job: {ClusterId: 1}, says: for genes.txt}  # Java 17
      - {text: "what(): filesystem error: cannot get file size: No such file or directory [hits.dat]", job: {ClusterId: 1}, says: for hits.dat}  # libstdc++ 12
      - {text: "run.sh:1: no such file or directory: list.txt", job: {ClusterId: 1}, says: for list.txt}  # zsh 5.9
      - {text: 'SystemError: opening file "my grid.csv": No such file or directory', job: {ClusterId: 1}, says: for my grid.csv}  # Julia 1.12
      - {text: "Error in <TApplication::GetOptions>: macro skim.C not found", job: {ClusterId: 1}, says: for skim.C}  # ROOT 6.40
      - {text: "head: cannot open 'runs.txt' for reading: No such file or directory", job: {ClusterId: 1}, says: for runs.txt}  # coreutils 9.1
      - {text: "The file 'grid.txt' could not be opened because: No such file or directory", job: {ClusterId: 1}, says: for grid.txt}  # MATLAB, in a public report
      - {text: "OSError: grid.txt not found.", job: {ClusterId: 1}, says: for grid.txt}  # NumPy 1: _datasource.py
    no_match:
      - {text: 'SystemError: opening file "https://data.lab.test/a.csv": No such file or directory', job: {ClusterId: 1}}  # Julia 1.12

- id: stderr-root-file-missing
  cause: input-missing
  title: file not found
  priority: symptom
  beats: stderr-crash
  confidence: likely
  when:
    - text: 'Error in <TFile::TFile>: file (?P<path>[^\s:]+) does not exist.{0,400}\*\*\* Break \*\*\*'
    - text:
        - 'Input file (?:file:)?(?P<path>[^\s:]+) could not be opened'
        - 'open\(\) failed with system error .No such file'
      not_text: {any: ['Fallback', 'root://']}
  summary: The program looked for {{ path }}, which is not there. The errors after that follow from it.
  check: >
    Check the name, and that the file exists. Unless the worker mounts its folder, name it in transfer_input_files and open
    it without its path.
  examples:
    match:
      - "Error in <TFile::TFile>: file events.root does not exist *** Break *** segmentation violation"  # ROOT 6.38
      - text: "category 'FileOpenError' Input file file:step1.root could not be opened. open() failed with system error 'No such file or directory'"  # CMSSW
        says: for step1.root
    no_match:
      - "Fallback Input file root://store.lab.test//a.root could not be opened. Input file a.root could not be opened. open() failed with system error 'No such file or directory'"

- id: stderr-geant4-data-missing
  cause: input-missing
  title: Geant4's data not found
  priority: symptom
  confidence: guess
  when:
    text:
      - 'G4Exception'
      - any:
          - '(?P<name>(?-i:G4[A-Z]+DATA))\W? (?:environment variable )?(?:is )?not (?:defined|set)'
          - '(?P<other>G4ENSDFSTATEDATA) environment variable must be set'
  summary: Geant4 does not find its data, because {{ name or other }} is not set where it ran.
  check: Source geant4.sh in the job's script, and check that the worker sees the folder that it names.
  examples:
    match:
      - {text: "*** G4Exception : em0006 Environment variable G4LEDATA not defined", says: G4LEDATA}  # Geant4
      - "*** G4Exception : PART70000 G4ENSDFSTATEDATA environment variable must be set"  # Geant4

- id: stderr-file-missing-in-a-script
  cause: input-missing
  title: file not found
  priority: topic
  confidence: guess
  when:
    - {text: [*no_file, '\.sh: line \d'], not_text: [*said_by_condor, '/Users/']}
    - {text: [*no_file, *on_a_worker, *aftermath], not_text: [*said_by_condor, '", line \d.*Error: .*Cannot stat']}
  summary: *looked_for
  check: *sees_only
  but: *never_filled_in
  examples:
    match:
      - "run.sh: line 4: cuts.json: No such file or directory"  # bash 5.2
      - "condor_exec.exe: tar: out: Cannot stat: No such file or directory"  # GNU tar
      - "condor_exec.exe: rm: cannot remove 'a.root': No such file or directory"  # coreutils
    no_match:
      - "/Users/ana/run.sh: line 4: setup.sh: No such file or directory"
      - 'File "/var/lib/condor/execute/dir_412/fit.py", line 4 RuntimeError: tar: out: Cannot stat: No such file or directory'

- id: stderr-copy-source-missing
  cause: output-missing
  title: file to copy not found
  priority: symptom
  beats: stderr-file-missing
  confidence: guess
  when:
    - text: &no_source '\bmv: cannot stat ''?(?P<path>[^\s:'']+)''?: No such file'
      job: {ClusterId: {defined: true}}
    - text:
        - *no_source
        - *of_condor
  summary: The job's script could not move {{ path }}, which an earlier step probably failed to write.
  check: Read the lines above for that step's error. If the file is an input, check that {{ 'the job sees it' if elsewhere else 'transfer_input_files names it' }}.
  examples:
    match:
      - {text: "mv: cannot stat 'hists.root': No such file or directory", job: {ClusterId: 1}, says: hists.root}  # coreutils 9.1
      - "mv: cannot stat '/var/lib/condor/execute/dir_412/out.root': No such file or directory"  # coreutils

- id: stderr-output-folder-missing
  cause: output-path-missing
  title: output folder missing
  priority: symptom
  beats: [stderr-file-missing, stderr-crash]
  confidence: likely
  when:
    - text: &no_folder
        any:
          - '(?:cannot (?:create (?:regular file|directory)|touch)|can.?t (?:create|write to)) ''?(?P<path>[^\s:'']+)''?: No such file'
          - 'open ''?(?P<other>[^\s:'']+)''? for writing: No such file'
          - 'Cannot write to ''(?P<path>[^\s'']+)'' \(No such file'
          - 'TFile::TFile>: file (?P<other>\S+) can not be opened:? \(?No such file'
      job: {ClusterId: {defined: true}}
    - text:
        - *no_folder
        - *of_condor
    - text:
        - &not_written
          any:
            - '(?:(?:open|File)\(.{1,160}, ?(?:mode=)?.[wa][bt+]{0,2}.\)|\.(?:savefig|to_(?:csv|parquet|hdf|pickle|json)|save(?:z|z_compressed|txt)?|recreate|write_(?:text|bytes))\().{0,1000}No such file or directory: ''(?P<path>[^'']*/[^'']+)'''
            - 'Unable to (?:synchronously )?create file \(unable to open file: name = ''(?P<path>[^'']+)'', errno = 2,'
            - '(?:non-existent directory: ''|Error: Parent directory )(?P<folder>[^\s'']+)'
        - *of_condor
      not_text: &also_reads
        any:
          - '(?:\b(?:read_\w+|load\w*)\(|\bopen\([^,()]+(?:, ?.r[bt]?.)?\))[^:]{0,100}(?:open|\.savefig|\.to_csv|\.savez?)\('
          - '.[wa]b?.\) as \w+, open\([^,()]+(?:, ?.r[bt]?.)?\)'
    - {text: *not_written, job: {ClusterId: {defined: true}}, not_text: *also_reads}
  summary: The job could not write {{ path or other or 'a file' }}, because {{ 'the folder ' ~ folder if folder else 'its folder' }} does not exist on the worker.
  check: >
    {% set name = path or other or folder or '' %}
    {% if name.startswith('/') and not ('/dir_' in name or name.startswith('/srv/')) %}Check its spelling, and make the folder
    with mkdir -p. If it exists where you submit, the worker does not mount it: write in the job's own folder.
    {% else %}{{ 'That path counts from where the job runs.' if elsewhere else 'A job starts in an empty folder, and may not see yours.' }}
    Make the folder in the job's script, with mkdir -p.{% endif %}
  examples:
    match:
      - text: "SysError in <TFile::TFile>: file plots/a.root can not be opened No such file or directory *** Break *** segmentation violation"  # ROOT: TFile.cxx
        job: {ClusterId: 1}
        says: "write plots/a.root"
      - text: "cp: cannot create regular file 'plots/a.png': No such file or directory"  # coreutils
        job: {ClusterId: 1}
        says: "plots/a.png"
      - text: 'with open("out/a.txt", "w") as f: FileNotFoundError: [Errno 2] No such file or directory: ''out/a.txt'''  # Python 3.11
        job: {ClusterId: 1}
        says: "write out/a.txt"
      - text: "/pool/execute/dir_7/fit.py OSError: Cannot save file into a non-existent directory: 'plots'"  # pandas
        says: folder plots
      - {text: "Unable to create file (unable to open file: name = 'out/a.h5', errno = 2, error message = 'No such file or directory'", job: {ClusterId: 1}, says: write out/a.h5}  # HDF5, in a public report
      - {text: "Cannot write to 'out/a.txt' (No such file or directory).", job: {ClusterId: 1}, says: write out/a.txt}  # wget 1.21
      - {text: "cp: cannot open 'out/a.txt' for writing: No such file or directory", job: {ClusterId: 1}}  # coreutils
      - "cp: cannot create regular file '/eos/user/a/ana/out/a.root': No such file or directory"  # coreutils
    no_match:
      - "cp: cannot create regular file 'plots/a.png': No such file or directory"
      - text: "WARNING: The directory '/.cache/pip' or its parent directory is not owned by the current user."
        job: {ClusterId: 1}
      - text: "read_csv(source).to_csv(target) FileNotFoundError: [Errno 2] No such file or directory: 'in/a.csv'"
        job: {ClusterId: 1}
      - text: "pick(source, 'w') FileNotFoundError: [Errno 2] No such file or directory: 'in/a.csv'"
        job: {ClusterId: 1}
      - 'File "/var/lib/condor/execute/dir_412/fit.py", line 4 with open(out, ''w'') as o, open(path) as i: FileNotFoundError: [Errno 2] No such file or directory: ''in/a.txt'''

- id: stderr-archive-missing
  cause: input-missing
  title: archive not found
  priority: error
  confidence: likely
  when:
    - text: &no_archive 'tar(?: \(child\))?: (?P<path>\S+): Cannot open: (?:No such file|Not a directory)'
      job: {ClusterId: {defined: true}}
    - text:
        - *no_archive
        - {any: ['condor_exec', '/execute/', '/srv/', '\.sh: line \d']}
  summary: The job could not unpack {{ path }}, which is not on the worker. The errors after that follow from it.
  check: >
    Check the name, and that you have the file. {% if elsewhere %}If so, give its full path.{% else %}If so, check that
    transfer_input_files names it, and that the script uses its name without the path.{% endif %}
  examples:
    match:
      - "tar: env.tgz: Cannot open: No such file or directory run.sh: line 6: fit: command not found"  # GNU tar
      - {text: "tar: env.tar.gz: Cannot open: No such file or directory", job: {ClusterId: 1}}  # GNU tar
      - "./condor_exec.exe: tar (child): /srv/env.tar.gz: Cannot open: No such file or directory"  # GNU tar
      - "tar: /var/lib/condor/execute/dir_412/env.tar.gz: Cannot open: No such file or directory"  # GNU tar
    no_match:
      - "tar: photos.tgz: Cannot open: No such file or directory"

- id: stderr-job-script-missing
  cause: executable-missing
  title: executable not on the worker
  priority: symptom
  confidence: likely
  when:
    text: '(?:job[_-]wrapper\S*|actions/(?:exec|run)): (?:line )?\d+: (?:exec: )?(?P<path>[./][^\s:]+): (?:No such file|not found)'
    not_text: '/cvmfs/\S+ No such'
  summary: The site's wrapper or the container did not find the job's executable {{ path }}.
  check: >
    If the file is sent with the job, its first line names an interpreter that is missing there, or ends in a Windows
    line ending.
  examples:
    match:
      - "/usr/libexec/condor/job_wrapper.sh: line 31: /srv/fit.sh: No such file or directory"  # bash 5.2
    no_match:
      - "job_wrapper.sh: line 4: /cvmfs/sw.lab.test/fit: No such file or directory"

- id: stderr-output-not-written
  cause: output-missing
  title: output file not written
  priority: symptom
  confidence: likely
  when:
    text:
      - any:
          - 'Output file (?P<path>\S+) (?:does not exist|is missing|not found)'
          - '(?P<other>\S+) is missing\. Will fail stage-?out'
          - 'expected (?:local|output) file (?:does not exist|missing)'
      - {any: ['stage-?out', 'condor', 'crab', 'pegasus', 'ERROR: Output file']}
  summary: The job's wrapper did not find the output {{ path or other or "file" }} when the program had ended.
  check: Most often the program failed before that, so read the lines above. Otherwise it wrote the file under another name.
  examples:
    match:
      - {text: "stageout: output file hists.root does not exist", says: hists.root}  # CRAB: cmscp.py
      - "== ERROR: cmsRun-stdout.log is missing. Will fail stageout."  # CRAB: an earlier cmscp.py
      - "pegasus-transfer: Expected local file does not exist: out.root"  # Pegasus: transfer.py
      - "crab on condor: ERROR: Output file out.root does not exist."  # CRAB

- id: stderr-program-missing
  cause: executable-missing
  title: program not on the worker
  priority: symptom
  confidence: guess
  when: {text: '\.(?:sh|exe): line \d+: (?P<path>\./[\w-]+(?:\.(?:out|exe|x|sh|py))?): No such file'}
  summary: The job's script tried to run {{ path }}, which is not there.
  check: Check that {{ 'it is in the folder where the job runs' if elsewhere else 'transfer_input_files names it' }}. If it is there, it lacks its interpreter or loader, or has Windows line endings.
  examples:
    match:
      - "run.sh: line 3: ./fit: No such file or directory"  # bash 5.2

- id: stderr-root-file-damaged
  cause: program-error
  title: a ROOT file cannot be read
  priority: report
  confidence: guess
  when:
    text:
      any:
        - 'R__unzip: error'
        - 'Error in <TFile::ReadBuffer>: error reading all requested bytes from file (?P<path>[^\s,]+)'
  summary: ROOT could not read {{ path or "one of the job's files" }}. It is damaged or cut short, or its storage failed.
  check: ROOT goes on without those events, so the output may be incomplete. Read the file by hand, and copy it anew if that fails too.
  examples:
    match:
      - "R__unzip: error -5 in inflate (zlib)"  # ROOT: libCore.so
      - {text: "Error in <TFile::ReadBuffer>: error reading all requested bytes from file a.root, got 0 of 300", says: read a.root}  # ROOT: libRIO.so
