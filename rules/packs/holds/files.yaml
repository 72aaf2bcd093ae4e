# Transfers that failed on a file, in HTCondor's own file transfer. rules/engine/transfer.py reads the direction and side.

- id: transfer-input-missing
  cause: input-missing
  title: input file missing
  priority: decisive
  when:
    - transfer: {direction: input, errno: [2, 20], plugin: false}
      not_text: {any: ['writing to file', 'write to file']}
    - text: 'Failed to expand ''(?P<name>[^'']+)'' in transfer input file list'
    - text: 'Failed to open ''(?P<name>[^'']+)'' as standard input: (?:No such|The system cannot find)'
    - {codes: [8, 10], subcodes: 2}
    - text: 'Failed to open standard input file ''(?P<name>[^'']+)'': No such file'
  summary: >
    {{ who }} cannot start because {% if name or transfer.path %}its input {{ name or transfer.path }}{% else %}one of its
    input files{% endif %} does not exist{{ ' on the submit side' if transfer.side == 'access point' }}.
  evidence: &others >
    {% if group.paths|length > 1 %}The jobs name {{ '{:,}'.format(group.paths|length) }} different files, among them {{ group.paths[1] }}{% endif %}
  advice: >
    {% if restart.spooled %}The job was spooled, so it cannot see new files: remove it and submit it again.
    {% else %}Put the file there and {{ retry }}. If the name is wrong, mend the submit file and submit again.
    If you can see the file, it is on a disk that the schedd cannot.{% endif %}
  fixes: &release {label: Release, if: not restart.spooled, then: release}
  but:
    if: >-
      (transfer.path or '')[1:3] == ':\\' and (job.Iwd or '').startswith('/')
    advice: >
      That is a path on a Windows computer. Copy the file to where you submit, with scp, mend the line and submit again.
    fixes: {label: Remove, then: remove}
  examples:
    match:
      - {text: 'reading from file C:\data\a.csv: (errno 2) No such file or directory', code: 13, job: {Iwd: /home/ana}, says: scp}  # HTCondor 23.9
      - text: "Transfer input files failure at access point ap1 while sending files to execution point slot1@wn2. Details: reading from file /home/ana/my data.txt: (errno 2) No such file or directory"  # HTCondor: pseudo_ops.cpp
        says: "/home/ana/my data.txt does not exist"
      - "SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.2:4>: error reading from /d/a: (errno 2) No such file or directory; STARTER failed to receive file(s)"  # HTCondor: file_transfer.cpp
      - "reading from file /home/ana/a.txt: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
      - {text: "Failed to expand 'inputs/' in transfer input file list.", source: hold}  # HTCondor: file_transfer.cpp
      - "Error from slot1@wn1: Failed to open '/home/ana/in.txt' as standard input: No such file or directory (errno 2)"  # HTCondor
      - {code: 8, subcode: 2}  # HTCondor: condor_holdcodes.h
      - "Failed to open standard input file '/home/ana/in.txt': No such file or directory (errno 2)"  # HTCondor 6: os_proc.C
    no_match:
      - "cat: a.txt: No such file or directory"
      - text: "Transfer input files failure at execution point slot1@wn1 while receiving files from access point ap1. Details: writing to file /var/lib/condor/execute/dir_412/in/a.root: (errno 2) No such file or directory"
        code: 13
        subcode: 2
      - text: "Error from slot1@wn1: SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.7:9618>; STARTER at 192.0.2.7 failed to write to file /var/lib/condor/execute/dir_412/in/a.root: (errno 2) No such file or directory"
        code: 13
        subcode: 2

- id: transfer-input-taken-literally
  cause: input-missing
  title: input name taken literally
  priority: decisive
  beats: transfer-input-missing
  when:
    transfer: {direction: input, errno: 2, plugin: false}
    text:
      any:
        - 'reading from (?:file )?[^\s:]*/(?:(?P<mark>~\w*)/|[^\s:/]*(?P<wildcard>\*)|(?P<variable>\$\{?[a-z_]\w*\}?))[^\s:]*: \(errno'
        - 'reading from (?:file )?[^\s:]+\.[a-z]\w{0,7}(?P<second>(?: [^\s:]+\.[a-z]\w{0,7})+): \(errno'
    not_text: '\*\*'  # masked by whoever pasted it
  summary: "{{ who }} cannot start because HTCondor took its input {{ transfer.path }} literally: no shell reads the submit file."
  evidence: *others
  advice: >
    {% if second %}Put commas between the names in transfer_input_files.
    {% elif wildcard %}Name the files one by one, or their folder.{% elif mark %}Write {{ '$ENV(HOME)' if mark == '~' else 'the whole path' }} in place of {{ mark }}.
    {% else %}Write $ENV({{ variable.strip('${}') }}) for a variable of your shell, or $({{ variable.strip('${}') }}) for one of the submit file.{% endif %}
    Then submit again{{ ': a release would fail in the same way' if not gone }}.
  fixes: &remove {label: Remove, then: remove}
  examples:
    match:
      - {text: "reading from file /home/ana/fit/~/a.tgz: (errno 2) No such file or directory", says: "$ENV(HOME)"}  # HTCondor: file_transfer.cpp
      - {text: "reading from file /home/ana/fit/*.root: (errno 2) No such file or directory", says: one by one}  # HTCondor: file_transfer.cpp
      - {text: "SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.2:4>: error reading from /h/fit.py cuts.json: (errno 2) No such file or directory", says: commas}  # HTCondor: file_transfer.cpp
      - {text: "reading from file /home/ana/fit/${WORK}/a: (errno 2) No such file or directory", says: "$ENV(WORK)"}  # HTCondor: file_transfer.cpp
    no_match:
      - "reading from file /home/ana/fit.py~: (errno 2) No such file or directory"
      - "reading from file /home/ana/Fit$Cut.class: (errno 2) No such file or directory"
      - "reading from file /home/***/a.txt: (errno 2) No such file or directory"

- id: transfer-executable-missing
  cause: executable-missing
  title: executable missing
  priority: decisive
  beats: transfer-input-missing
  when:
    - {transfer: {direction: input, errno: 2}, job: {Cmd: {is_failed_file: true}}}
    - {transfer: {direction: input, errno: 2}, text: '\.ickpt\.subproc0'}
  summary: "{{ who }} cannot start because its executable {{ transfer.path }} is no longer there."
  advice: HTCondor reads it each time a job starts, so it has to stay until the jobs are done. Put it back and {{ retry }}.
  fixes: *release
  examples:
    match:
      - text: "reading from file /h/run.sh: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
        code: 13
        job: {Cmd: run.sh, Iwd: "/h"}
      - text: "Error from slot1@wn1: SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.7:9618>: error reading from /var/lib/condor/spool/61/cluster61.ickpt.subproc0: (errno 2) No such file or directory"  # HTCondor: spooled_job_files.cpp
        code: 13
        subcode: 2

- id: transfer-output-after-crash
  cause: job-crashed
  title: failed before writing output
  priority: decisive
  beats: transfer-output-missing
  when:
    - {transfer: {direction: output, side: worker, errno: 2}, job: {ExitBySignal: true, ExitSignal: {above: 0}}}
    - {transfer: {direction: output, side: worker, errno: 2}, job: {ExitCode: {not: 0}}}
  summary: >
    {{ who }} {% if job.ExitBySignal %}crashed with {{ job.ExitSignal|signal }}{% else %}failed with exit code
    {{ job.ExitCode }}{% endif %} before it wrote {{ transfer.path|basename or 'its output' }}. The missing file is only the symptom.
  advice: "Its stderr should show why (ask me: tail {{ id }} stderr). As it is, {{ a_retry }} would repeat the failure. {{ restart.script if not gone }}"
  fixes: *remove
  examples:
    match:
      - text: "Transfer output files failure at execution point slot1@wn2 while sending files to access point ap1. Details: reading from file /scratch/execute/dir_7/out.root: (errno 2) No such file or directory"  # HTCondor: baseshadow.cpp
        code: 12
        job: {ExitCode: 3}
        says: exit code 3 before it wrote out.root
      - text: "Transfer output files failure at execution point slot1@wn2 while sending files to access point ap1. Details: reading from file /scratch/execute/dir_7/out.root: (errno 2) No such file or directory"  # HTCondor: baseshadow.cpp
        code: 12
        job: {ExitBySignal: true, ExitSignal: 11}
        says: segmentation fault
    no_match:
      - text: "Transfer output files failure at execution point slot1@wn2 while sending files to access point ap1. Details: reading from file /scratch/execute/dir_7/out.root: (errno 2) No such file or directory"
        code: 12
        job: {ExitCode: 0, ExitBySignal: false, ExitSignal: 15}

- id: transfer-output-missing
  cause: output-missing
  title: output file not written
  priority: decisive
  when:
    - {transfer: {direction: output, side: worker, errno: 2}}
    - {transfer: {direction: output, errno: 2}, text: {any: ['reading from', 'sending file ']}}
  summary: >
    {{ who }} ended without writing {{ transfer.path|basename or 'one of its output files' }}, which HTCondor was told to bring back.
  evidence: *others
  advice: >
    {% if (transfer.path or '').endswith(('_condor_stdout', '_condor_stderr')) %}That is where HTCondor keeps the job's
    own output, so the job cleaned up its scratch folder, or the worker lost it.
    {% elif '*' in (transfer.path or '') %}transfer_output_files takes no wildcards. Name a folder, or pack the files into one.
    {% elif job.ExitCode == 0 %}Check that the name in transfer_output_files is right, and that the file is in the folder
    where the job started. It exited with 0, but a script does that whenever its last command works, so read its stderr.
    {% else %}Most often the program failed before that, so read its stderr. Otherwise the name in transfer_output_files is
    wrong, or the file is not in the folder where the job started.{% endif %}
    {{ a_retry|capitalize }} alone would repeat it.
  fixes: *remove
  examples:
    match:
      - text: "Transfer output files failure at execution point slot1@wn2 while sending files to access point ap1. Details: reading from file /scratch/execute/dir_7/out.root: (errno 2) No such file or directory"  # HTCondor: baseshadow.cpp
        code: 12
        job: {ExitCode: 0}
        says: exited with 0
      - text: "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:4>: error reading from /w/a: (errno 2) No such file or directory; SHADOW failed to receive file(s)"  # HTCondor: file_transfer.cpp
        code: 13
      - "reading from file /var/lib/condor/execute/dir_12/a: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
      - {text: "reading from file /pool/execute/dir_12/*.pdf: (errno 2) No such file or directory", says: no wildcards}  # HTCondor: file_transfer.cpp
      - text: "reading from file /pool/execute/dir_12/plots/: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
        says: writing plots
      - "Transfer output files failure at execution point slot1@wn2 No such file or directory"  # HTCondor: baseshadow.cpp
      - text: "Transfer output files failure at execution point slot1@wn1 while sending files to access point ap1. Details: sending file /var/lib/condor/execute/dir_412/out.root"  # HTCondor: file_transfer.cpp
        code: 12
        subcode: 2

- id: transfer-output-folder-missing
  cause: output-path-missing
  title: output folder missing
  priority: decisive
  when:
    - {transfer: {direction: output, side: access point, errno: [2, 20]}}
    - {transfer: {direction: output, errno: [2, 20]}, text: 'failed to create (?:output )?directory'}
  summary: >
    {{ who }} finished, but its output could not be saved because
    {% if transfer.path|dirname %}the folder {{ transfer.path|dirname }}{% else %}its folder{% endif %}
    {{ 'is a file, or lies under one' if transfer.errno == 20 else 'does not exist' }}.
  advice: HTCondor does not create the folders in output, error, log or transfer_output_remaps.
  fixes: &mkdir
    - label: Create the folder
      if: 0 < group.folders|length <= 50 and 20 not in (transfer.errno, subcode)
      commands: "mkdir -p{% for folder in group.folders %} {{ folder }}{% endfor %}"
    - *release
  examples:
    match:
      - text: "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:4>; SHADOW at 192.0.2.1 failed to write to file /h/my logs/1.out: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
        says: "mkdir -p '/h/my logs'"
      - "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:4>; SHADOW at 192.0.2.1 failed to create output directory (/h/a): No such file or directory (errno 2)"  # HTCondor: file_transfer.cpp

- id: transfer-output-to-eos
  cause: shared-fs-unavailable
  title: EOS not reachable from the schedd
  priority: decisive
  beats: transfer-output-folder-missing
  confidence: likely
  when: {transfer: {side: access point, errno: 2, plugin: false}, text: '(?:writing|write) to file /eos/'}
  summary: "{{ who }} finished, but the schedd could not reach {{ transfer.path|dirname }} to save its output."
  check: If that folder does not exist, create it and {{ retry }}. If it does, the schedd does not see /eos.
  advice: Send output to EOS with a root:// URL in output_destination, or with xrdcp in the job.
  examples:
    match:
      - "writing to file /eos/user/a/ana/x.root: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp

- id: hold-stdout-folder-missing
  cause: output-path-missing
  title: output folder missing
  priority: decisive
  confidence: likely
  when:
    - text: '\bas standard (?:output|error): (?:No such|Not a dir|The system cannot find)'
    - text: 'Failed to open standard (?:output|error) file .*: No such file'
    - text: 'Couldn.t open \S+ to stream std(?:out|err): No such file'
    - {codes: [7, 9], subcodes: [2, 20]}
  summary: >
    {{ who }} cannot start because the folder for its output{{ ', %s,'|format(group.folders[0]) if group.folders }} was not found.
  check: >
    If the folder exists on the submit side, the worker does not share that file system or has lost its mount: set
    should_transfer_files = yes, or tell the staff.
  fixes: *mkdir
  examples:
    match:
      - "Error from slot1@wn: Failed to open '/home/ana/logs/1.out' as standard output: No such file or directory (errno 2)"  # HTCondor: user_proc.cpp
      - "Error from slot1@wn1: Couldn't open out/job.out to stream stdout: No such file or directory"  # HTCondor
      - {code: 7, subcode: 2}  # HTCondor: condor_holdcodes.h
      - "Failed to open standard output file '/home/ana/out/job.out': No such file or directory (errno 2)"  # HTCondor 6: os_proc.C
