# Reasons that are not what they seem at first.

# A site's limit on time since the start goes on counting while the job is held.
- id: removed-while-held
  cause: held-too-long
  title: removed while it was held
  priority: decisive
  when:
    source: remove
    job: {LastJobStatus: 5}
    text: '(?:wall|run)[ _-]?(?:clock|time)'
    not_text: {any: ['\(by user ', 'evaluated to TRUE']}
  summary: "{{ who }} was removed while it was on hold. The reason speaks of run time, but the job was not running."
  evidence: "{% if job.LastHoldReason %}It had been held for: {{ job.LastHoldReason|truncate(300) }}{% endif %}"
  advice: Mend what it was held for, and submit it again.
  examples:
    match:
      - text: Job removed by SYSTEM_PERIODIC_REMOVE due to wall time exceeded allowed max.  # CERN's schedds
        source: remove
        job: {LastJobStatus: 5}
    no_match:
      - {text: Job removed by SYSTEM_PERIODIC_REMOVE due to wall time exceeded allowed max., source: remove, job: {LastJobStatus: 2}}
      - {text: wrong runtime (by user ana), source: remove, job: {LastJobStatus: 5}}  # condor_rm -reason
      - text: "The job attribute PeriodicRemove expression 'RemoteWallClockTime > 60' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
        source: remove
        job: {LastJobStatus: 5}

- id: transfer-remap-garbled
  cause: output-path-missing
  title: garbled transfer_output_remaps
  priority: decisive
  beats: [transfer-output-folder-missing, transfer-output-to-eos]
  confidence: likely
  when:
    transfer: {direction: output, errno: 2}
    text:
      any:
        - 'writ(?:e|ing) to file [^:]*"[^:]*: \(errno'
        - 'writ(?:e|ing) to file (?:[^:]*/)?''[^:]*'': \(errno'
        - 'writ(?:e|ing) to file [^:]*[ ,][^\s/:]* ?= ?[^:]*: \(errno'
  summary: >
    {{ who }} finished, but its output could not be saved, because a quote or a second entry of transfer_output_remaps
    became part of the path.
  advice: >
    Put one pair of double quotes around the whole value, none inside it, and a semicolon between its entries:
    transfer_output_remaps = "a.txt = out/a.txt; b.txt = out/b.txt". Then submit again.
  examples:
    match:
      - text: 'Transfer output files failure at access point ap1 while receiving files from execution point slot1_4@wn2. Details: writing to file \"/data/a.txt\": (errno 2) No such file or directory'  # HTCondor: baseshadow.cpp
        code: 12
      - "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:4>; SHADOW at 192.0.2.1 failed to write to file /home/ana/'out/a.txt': (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
      - "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:4>; SHADOW at 192.0.2.1 failed to write to file /home/ana/out/a.txt, b.txt = out/b.txt: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
      - "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:4>; SHADOW at 192.0.2.1 failed to write to file /eos/ana/a.txt, b.txt = b.txt: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
    no_match:
      - "STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:4>; SHADOW at 192.0.2.1 failed to write to file /home/ana/my runs/lr=0.1/a.txt: (errno 2) No such file or directory"

- id: removed-without-a-reason
  cause: removed-by-user
  title: removed
  priority: report
  confidence: guess
  when: {source: remove, text: '^Job was aborted(?: by the user)?\.$'}
  summary: "{{ who }} was removed with no reason given, as when a script or a workflow tool removes it."
  check: If that was not yours, the staff can see who did it in the schedd's log.
  examples:
    match: {text: Job was aborted., source: remove}  # HTCondor: condor_event.cpp

- id: proxy-unreadable
  cause: permission-denied
  title: the proxy file may not be opened
  priority: decisive
  when:
    text: [{any: ['Failed to open proxy file', 'unable to read proxy file']}, 'Permission denied']
    within: 200
  summary: The proxy file is there, but HTCondor may not open it. A new proxy will not help.
  advice: Check the owner and the mode of the file and its folders with namei -l. If it is in the schedd's spool, tell the staff.
  examples:
    match:
      - "delegation failed to complete: Failed to open proxy file Delegation error: error:8000000D:system library:BIO_new_file:Permission denied"  # HTCondor: globus_utils.cpp
      - "ERROR: unable to read proxy file: Permission denied"  # HTCondor: globus_utils.cpp
