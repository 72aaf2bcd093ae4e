# Transfers that a file system refused: it is full, closed or failing, or the file is too large or has a bad path.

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
      - "SHADOW at 192.0.2.1 failed to write to file /data/ana/a.root: (errno 122) Disk quota exceeded"  # HTCondor: file_transfer.cpp
      - {text: "writing to file /home/ana/a: (errno 122)", code: 12, subcode: 122, says: quota -s}  # HTCondor: file_transfer.cpp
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
      - {text: "writing to file /home/ana/out/a: (errno 28) No space left on device", says: "df -h /home/ana/out"}  # HTCondor: file_transfer.cpp
      - {code: 7, subcode: 28}  # HTCondor: condor_holdcodes.h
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
      - "STARTER at 192.0.2.2 failed to write to file /pool/dir_3/in.tar: (errno 28) No space left on device"  # HTCondor: file_transfer.cpp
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
      - text: "writing to file /home/ana/out/a: (errno 13) Permission denied"  # HTCondor: file_transfer.cpp
        says: "may not write /home/ana/out/a on the submit side"
      - {text: "reading from file /afs/example.org/ana/a: (errno 13) Permission denied", says: [may not read, aklog]}  # HTCondor: file_transfer.cpp
      - {code: 7, subcode: 13}  # HTCondor: condor_holdcodes.h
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
      - "writing to file /afs/example.org/ana/a.bin: (errno 5) Input/output error"  # HTCondor: file_transfer.cpp
      - "writing to file /home/ana/a.bin: (errno 110) Connection timed out"  # HTCondor: file_transfer.cpp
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
      - "writing to file /home/ana/out: (errno 21) Is a directory"  # HTCondor: file_transfer.cpp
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
      - "reading from file /home/ana/loop: (errno 40) Too many levels of symbolic links"  # HTCondor: file_transfer.cpp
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
      - text: "TransferInputSizeMB (900) is greater than MAX_TRANSFER_INPUT_MB (500) at submit time"  # HTCondor: qmgmt.cpp
        code: 32
        says: "500 MB"
      - {text: "sending file /x/a: max total upload bytes exceeded (max=20 MB, this file=31 MB)", says: the 20 MB}  # HTCondor: file_transfer.cpp
      - text: "Transfer output files failure at access point ap1 while receiving files from execution point slot1@wn1. Details: writing to file /home/ana/a.root: (errno 27) File too large"  # HTCondor: file_transfer.cpp
        code: 12
        subcode: 27
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: The requested URL returned error: 413 Payload Too Large ( URL file = https://data.lab.test/a.root )"  # curl
      - {text: Output file too large, source: hold}  # PanDA pilot
