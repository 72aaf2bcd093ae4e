# Transfers that failed on a file, in HTCondor's own file transfer. rules/transfer.py reads the direction and side.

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
  examples:
    match:
      - text: "Transfer input files failure at access point ap1 while sending files to execution point slot1@wn2. Details: reading from file /home/ana/my data.txt: (errno 2) No such file or directory"  # HTCondor: pseudo_ops.cpp
        says: "/home/ana/my data.txt does not exist"
      - "SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.2:4>: error reading from /d/a: (errno 2) No such file or directory; STARTER failed to receive file(s)"  # HTCondor: file_transfer.cpp
      - "reading from file /home/ana/a.txt: (errno 2) No such file or directory"
      - {text: "Failed to expand 'inputs/' in transfer input file list.", source: hold}  # HTCondor: file_transfer.cpp
      - "Error from slot1@wn1: Failed to open '/home/ana/in.txt' as standard input: No such file or directory (errno 2)"  # HTCondor
      - {code: 8, subcode: 2}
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
    transfer: {direction: input, errno: 2, plugin: false}  # masked by whoever pasted it
    text: 'reading from (?:file )?[^\s:]*/(?:(?P<mark>~\w*)/|[^\s:/]*(?P<wildcard>\*)|(?P<variable>\$\{?[a-z_]\w*\}?))[^\s:]*: \(errno'
    not_text: '\*\*'
  summary: "{{ who }} cannot start because HTCondor took its input {{ transfer.path }} literally: no shell reads the submit file."
  evidence: *others
  advice: >
    {% if wildcard %}Name the files one by one, or their folder.{% elif mark %}Write {{ '$ENV(HOME)' if mark == '~' else 'the whole path' }} in place of {{ mark }}.
    {% else %}Write $ENV({{ variable.strip('${}') }}) for a variable of your shell, or $({{ variable.strip('${}') }}) for one of the submit file.{% endif %}
    Then submit again: {{ a_retry }} would fail in the same way.
  fixes: &remove {label: Remove, then: remove}
  examples:
    match:
      - {text: "reading from file /home/ana/fit/~/a.tgz: (errno 2) No such file or directory", says: "$ENV(HOME)"}
      - {text: "reading from file /home/ana/fit/*.root: (errno 2) No such file or directory", says: one by one}
      - {text: "reading from file /home/ana/fit/${WORK}/a: (errno 2) No such file or directory", says: "$ENV(WORK)"}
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
      - text: "reading from file /h/run.sh: (errno 2) No such file or directory"
        code: 13
        job: {Cmd: run.sh, Iwd: "/h"}
      - text: "Error from slot1@wn1: SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.7:9618>: error reading from /var/lib/condor/spool/61/cluster61.ickpt.subproc0: (errno 2) No such file or directory"  # HTCondor: spooled_job_files.cpp
        code: 13
        subcode: 2

- id: transfer-output-after-crash
  cause: job-crashed
  title: failed before writing its output
  priority: decisive
  beats: transfer-output-missing
  when:
    - {transfer: {direction: output, side: worker, errno: 2}, job: {ExitBySignal: true, ExitSignal: {above: 0}}}
    - {transfer: {direction: output, side: worker, errno: 2}, job: {ExitCode: {not: 0}}}
  summary: >
    {{ who }} {% if job.ExitBySignal %}crashed with {{ job.ExitSignal|signal }}{% else %}failed with exit code
    {{ job.ExitCode }}{% endif %} before it wrote {{ transfer.path|basename or 'its output' }}. The missing file is only the symptom.
  advice: "Its stderr should show why (ask me: tail {{ id }} stderr). As it is, {{ a_retry }} would repeat the failure. {{ restart.script }}"
  fixes: *remove
  examples:
    match:
      - text: "Transfer output files failure at execution point slot1@wn2 while sending files to access point ap1. Details: reading from file /scratch/execute/dir_7/out.root: (errno 2) No such file or directory"
        code: 12
        job: {ExitCode: 3}
        says: exit code 3 before it wrote out.root
      - text: "Transfer output files failure at execution point slot1@wn2 while sending files to access point ap1. Details: reading from file /scratch/execute/dir_7/out.root: (errno 2) No such file or directory"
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
    {% elif job.ExitCode == 0 %}It exited with 0, but a script does that whenever its last command works, so read its
    stderr. Check that the name in transfer_output_files is right, and that the file is in the folder where the job started.
    {% else %}Most often the program failed before that, so read its stderr. Otherwise the name in transfer_output_files is
    wrong, or the file is not in the folder where the job started.{% endif %}
    {{ a_retry|capitalize }} alone would repeat it.
  fixes: *remove
  examples:
    match:
      - text: "Transfer output files failure at execution point slot1@wn2 while sending files to access point ap1. Details: reading from file /scratch/execute/dir_7/out.root: (errno 2) No such file or directory"
        code: 12
        job: {ExitCode: 0}
        says: exited with 0
      - text: "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:4>: error reading from /w/a: (errno 2) No such file or directory; SHADOW failed to receive file(s)"
        code: 13
      - "reading from file /var/lib/condor/execute/dir_12/a: (errno 2) No such file or directory"
      - {text: "reading from file /pool/execute/dir_12/*.pdf: (errno 2) No such file or directory", says: no wildcards}
      - text: "reading from file /pool/execute/dir_12/plots/: (errno 2) No such file or directory"
        says: writing plots
      - "Transfer output files failure at execution point slot1@wn2 No such file or directory"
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
      - "writing to file /eos/user/a/ana/x.root: (errno 2) No such file or directory"

- id: transfer-quota
  cause: quota-exceeded
  title: over quota
  priority: decisive
  when:
    - {transfer: {errno: 122}}
    - {codes: [7, 9, 12, 22], subcodes: 122}
    - text: '(?:Failed to open .* as standard|initialize user log|UserLog::initialize|StreamHandler).*quota exceeded'
  summary: >
    {{ who }} could not write {{ group.paths[0] if group.paths else 'a file' }} because
    {{ "the worker's disk quota" if transfer.side == 'worker' and not transfer.plugin else 'your disk quota there' }} is used up.
  advice: >
    {% if transfer.side == 'worker' and not transfer.plugin %}That is the site's to mend. Another machine may do.
    {% else %}Free some space first, or it is held again. A quota can limit the number of files too.{% endif %}
  fixes:
    - {label: See the quota, if: transfer.side != 'worker', commands: "{{ run.check_quota }}"}
    - {label: Release, then: release}
  examples:
    match:
      - "SHADOW at 192.0.2.1 failed to write to file /data/ana/a.root: (errno 122) Disk quota exceeded"
      - {text: "writing to file /home/ana/a: (errno 122)", code: 12, subcode: 122, says: quota -s}
      - "Error from slot1@wn1: Failed to open '/home/ana/job.out' as standard output: Disk quota exceeded (errno 122)"  # HTCondor

- id: transfer-disk-full
  cause: disk-full
  title: disk full on the submit side
  priority: decisive
  when:
    - {transfer: {errno: 28}}
    - {codes: [7, 9, 12, 22], subcodes: 28, not_text: {any: ['FILETRANSFER', 'plugin', 'protocol']}}
    - text: '(?:Failed to open .* as standard|initialize user log|UserLog::initialize|StreamHandler).*No space left'
  summary: "{{ who }} could not write {{ group.paths[0] if group.paths else 'its output' }} because that disk is full."
  advice: Free some space first, or ask the staff to if the disk is shared.
  fixes:
    - {label: See the free space, if: group.folders, commands: "df -h {{ group.folders[0] }}"}
    - {label: Release, then: release}
  examples:
    match:
      - {text: "writing to file /home/ana/out/a: (errno 28) No space left on device", says: "df -h /home/ana/out"}
      - {code: 7, subcode: 28}
      - "Error from slot1@wn1: Failed to open '/home/ana/job.out' as standard output: No space left on device (errno 28)"  # HTCondor
    no_match:
      - text: "FILETRANSFER:1:non-zero exit (28) from /usr/libexec/condor/curl_plugin using protocol https"
        code: 12
        subcode: 28

- id: transfer-worker-disk-full
  cause: disk-full
  title: disk full on the worker
  priority: decisive
  beats: transfer-disk-full
  when:
    - {transfer: {direction: input, errno: 28}}
    - text:
        any:
          - '(?:docker|singularity|apptainer|image|container).*no space left on device'
          - 'thin pool is out of space'
          - 'Failed to create (?:LV for )?scratch dir.*(?:No space|insufficient|free space)'
          - 'Error from \S+@.*(?:execute directory|debug log).*errno\W{1,3}28\b'
      not_text: 'Transfer output'
  summary: "{{ who }} could not start because the worker's disk is full."
  advice: If request_disk covers the input and the image, the fault is that machine's, and another may do.
  fixes: {label: Release, then: release}
  examples:
    match:
      - "STARTER at 192.0.2.2 failed to write to file /pool/dir_3/in.tar: (errno 28) No space left on device"
      - {text: "Error running docker job: write /var/lib/docker/x: no space left on device", code: 6}  # HTCondor: docker_proc.cpp
      - "Error from slot1@wn1: Underlying thin pool is out of space and not recovering"  # HTCondor: starter.cpp
      - "Error from slot1@wn1: Failed to create scratch dir: No space left on device"  # HTCondor: starter.cpp
      - "Error from slot1@wn1: Error accessing execute directory /scratch specified in the configuration setting EXECUTE: (errno=28) No space left on device"  # HTCondor: slot_builder.cpp
    no_match:
      - "Transfer output files failure: the underlying thin pool is out of space"

- id: transfer-permission
  cause: permission-denied
  title: file permission denied
  priority: decisive
  when:
    - {transfer: {errno: [1, 13, 30], plugin: false}, not_text: 'DCSchedd::.*\(errno 13\)'}  # a tool's, and no hold
    - {codes: [7, 8, 9, 10], subcodes: [1, 13, 30]}
    - text:
        any:
          - '\bas standard \w+: (?:Permission denied|Read-only|Operation not permitted|Access is denied)'
          - 'Permission denied to write file'
          - '(?:initialize user log|UserLog::initialize).{0,400}Permission denied'
    - {transfer: {errno: [1, 13, 30], plugin: true}, text: {any: ['using protocol file\b', 'file:///']}}
  summary: >
    {% set verb = 'read' if (transfer.direction, transfer.side) in [('input', 'access point'), ('output', 'worker')] else 'write' if transfer.side else 'open' %}
    {{ who }} {{ stopped }} because it may not {{ verb }} {{ group.paths[0] if group.paths else 'one of its files' }}
    {{- ' on the %s'|format('worker' if transfer.side == 'worker' else 'submit side') if transfer.side }}.
  advice: >
    {% if transfer.errno == 30 %}That file system is read-only there. Choose another place, and submit again.
    {% elif (transfer.path or '').startswith('/afs/') %}On AFS this usually means that your Kerberos ticket ran out
    (kinit, then aklog), or that the folder's ACL shuts the job out.
    {% elif transfer.side == 'worker' and transfer.direction == 'output' %}The job left the file unreadable: chmod it at the end of the script.
    {% else %}The job's owner needs the right to both the file and its folder. Mend that {{ 'first' if gone else 'before the release' }}.{% endif %}
  fixes:
    - {label: See the permissions, if: group.paths and transfer.side != 'worker', commands: "namei -l {{ group.paths[0] }}"}
    - {label: Release, if: transfer.errno != 30 and not restart.spooled, then: release}
  examples:
    match:
      - text: "writing to file /home/ana/out/a: (errno 13) Permission denied"
        says: "may not write /home/ana/out/a on the submit side"
      - {text: "reading from file /afs/example.org/ana/a: (errno 13) Permission denied", says: [may not read, aklog]}
      - {code: 7, subcode: 13}
      - "Error from slot1@wn1: Failed to open '/data/job.out' as standard output: Permission denied (errno 13)"  # HTCondor
      - {text: "Permission denied to write file /data/a.root!", source: hold}  # HTCondor: file_transfer.cpp
      - 'WriteUserLog::initialize: safe_open_wrapper("/data/job.log") failed - errno 13 (Permission denied)'  # HTCondor: write_user_log.cpp
      - text: "Transfer input files failure at execution point slot1@wn1 using protocol file. Details: (errno 13) Permission denied ( URL file = file:///data/a.root )"  # HTCondor: file_transfer.cpp
        code: 13
        subcode: 13
    no_match:
      - "DCSchedd::spoolJobFiles:7002:File transfer failed for target job 61.0: TOOL at 192.0.2.1 failed to send file(s) to <192.0.2.7:9618>: error reading from /home/ana/a.root: (errno 13) Permission denied"

- id: transfer-file-system-fault
  cause: shared-fs-unavailable
  title: file system failing
  priority: decisive
  beats: hold-iwd
  when:
    - transfer: {errno: [5, 19, 107, 108, 112, 116, 121], plugin: false}
      text: '(?:reading from|writing to|write to) '
    - {transfer: {errno: 110, plugin: false}, text: '(?:reading from|writing to|write to) (?:file )?/\S+ \(errno'}
    - text: '(?:Failed to (?:open ''.*'' as standard|execute ''/)|initial working directory|initialize user log).*(?:Stale (?:NFS )?file handle|Input/output error|Transport endpoint|timed out)'
      not_text: '/cvmfs/'
    - transfer: {errno: [16, 62, 95], plugin: false}
      text: '(?:from|file) /(?:afs|eos|nfs|pnfs|ceph\w*|lustre|gpfs)/'
  summary: "{{ who }} {{ stopped }} because the file system with {{ group.paths[0] if group.paths else 'its files' }} failed. It is not the job's fault."
  advice: "{{ retry|capitalize }} once the file system answers again, and tell the staff if it goes on."
  fixes: {label: Release, then: release}
  examples:
    match:
      - "writing to file /afs/example.org/ana/a.bin: (errno 5) Input/output error"
      - "writing to file /home/ana/a.bin: (errno 110) Connection timed out"
      - "Error from slot1@wn1: Failed to open '/nfs/ana/job.out' as standard output: Stale file handle (errno 116)"  # HTCondor
      - "Cannot access initial working directory /nfs/ana/run: Stale file handle"  # HTCondor: daemon_core.cpp
      - text: "Transfer input files failure at access point ap1 while sending files to execution point slot1@wn1. Details: reading from file /eos/ana/a.root: (errno 16) Device or resource busy"  # HTCondor: file_transfer.cpp
        code: 13
        subcode: 16
    no_match:
      - "Error from slot1@wn1: Failed to execute '/cvmfs/sw.lab.test/fit': (errno=107: 'Transport endpoint is not connected')"

- id: transfer-folder-in-the-way
  cause: submit-syntax
  title: a folder has the file's name
  priority: decisive
  when:
    - {transfer: {errno: 21}}
    - text: 'Failed to open .* as standard \w+: Is a directory'
  summary: "{{ who }} {{ stopped }} because {{ group.paths[0] if group.paths else 'one of its files' }} is a folder, where a file is expected."
  advice: Give a file's name in the submit file, or move the folder away, and submit again.
  examples:
    match:
      - "writing to file /home/ana/out: (errno 21) Is a directory"
      - "Error from slot1@wn1: Failed to open '/home/ana/out' as standard output: Is a directory (errno 21)"  # HTCondor

- id: transfer-bad-path
  cause: submit-syntax
  title: a path that cannot be transferred
  priority: decisive
  beats: transfer-permission
  when:
    - text:
        any:
          - 'symlinks to directories is not supported'
          - 'Attempt to write to illegal sandbox path'
          - 'remaps resulted in a cycle'
          - 'Remap of output file resulted in a URL'
    - {transfer: {errno: [36, 40], plugin: false}}
  summary: "{{ who }} {{ stopped }} because one of the paths to transfer is of a kind that HTCondor refuses."
  advice: Name real files and folders inside the job's folder, with short names, no links to folders and no "..", and submit again.
  examples:
    match:
      - "error sending /home/ana/env- Transfer of symlinks to directories is not supported."  # HTCondor: file_transfer.cpp
      - {text: "STARTER at 192.0.2.2 failed to send file(s); remaps resulted in a cycle: a", code: 12, subcode: 1}  # HTCondor: file_transfer.cpp
      - "reading from file /home/ana/loop: (errno 40) Too many levels of symbolic links"
      - {text: "Attempt to write to illegal sandbox path: ../a.root", source: hold}  # HTCondor: file_transfer.cpp
      - {text: "Remap of output file resulted in a URL: https://data.lab.test/a.root", source: hold}  # HTCondor: file_transfer.cpp

- id: transfer-too-large
  cause: transfer-too-large
  title: transfer too large
  priority: decisive
  when:
    - text: 'max total (?:up|down)load bytes exceeded(?: \(max=(?P<most>\d+) MB)?'
    - text: 'ing file \S+ max total\b'
    - text: 'TransferInputSizeMB \(\d+\) is greater than \w+ \((?P<most>\d+)\)'
    - text: '(?:exceed|larger than|greater than).{0,40}MAX_?TRANSFER_?(?:IN|OUT)PUT_?MB'
    - own_words: true
      text: '\b(?:input|output) (?:files?|sandbox|size)\b.{0,30}(?:too (?:large|big)|larger than|exceed)'
    - {codes: [32, 33]}
    - {transfer: {errno: 27, plugin: false}}
    - {transfer: {plugin: true}, text: {any: ['returned error: 413\b', '(?:Entity|Payload|Content) Too Large']}}
  summary: >
    {{ who }} {{ stopped }} because its {{ {32: 'input', 33: 'output'}.get(code) or transfer.direction or 'data' }} is larger than
    {{ 'the %s that may be transferred'|format(most|mb) if most else 'may be transferred' }}.
  advice: >
    Transfer less, or move the large files through the site's storage. If the limit is your own, raise
    max_transfer_input_mb or max_transfer_output_mb. {{ a_retry|capitalize }} alone would fail again.
  examples:
    match:
      - text: "TransferInputSizeMB (900) is greater than MAX_TRANSFER_INPUT_MB (500) at submit time"
        code: 32
        says: "500 MB"
      - {text: "sending file /x/a: max total upload bytes exceeded (max=20 MB, this file=31 MB)", says: the 20 MB}
      - text: "Transfer output files failure at access point ap1 while receiving files from execution point slot1@wn1. Details: writing to file /home/ana/a.root: (errno 27) File too large"  # HTCondor: file_transfer.cpp
        code: 12
        subcode: 27
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: The requested URL returned error: 413 Payload Too Large ( URL file = https://data.lab.test/a.root )"  # curl
      - {text: Output file too large, source: hold}  # PanDA pilot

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
      - "Error from slot1@wn: Failed to open '/home/ana/logs/1.out' as standard output: No such file or directory (errno 2)"
      - "Error from slot1@wn1: Couldn't open out/job.out to stream stdout: No such file or directory"  # HTCondor
      - {code: 7, subcode: 2}
      - "Failed to open standard output file '/home/ana/out/job.out': No such file or directory (errno 2)"  # HTCondor 6: os_proc.C
