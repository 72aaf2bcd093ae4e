# The job could not be started: its folder, its streams, its schedule or a step before it.

- id: hold-hook
  cause: hook-failed
  title: the site's set-up step failed
  priority: reason
  when:
    - {codes: [19, 48]}
    - text:
        any:
          - '(?:HOOK_(?:SHADOW_)?PREPARE_JOB\w* |PREPARE_JOB\w* \().{0,200}failed'
          - 'failed to execute \w*HOOK_'
          - 'Shadow prepare hook (?:failed|timed out)'
  summary: "{{ who }} {{ stopped }} because a step that the site runs before each job failed or refused it."
  shows_text: true
  advice: If the text below does not say what to change, send it to the staff.
  fixes: {label: Release, then: release}
  examples:
    match:
      - {text: "HOOK_PREPARE_JOB (/usr/libexec/prep) failed (exited with status 1)", code: 19}  # HTCondor 10.0: StarterHookMgr.cpp
      - "PREPARE_JOB_BEFORE_TRANSFER (prep) failed (exited with status 3): no licence"  # HTCondor: enum_utils.cpp
      - "Error from slot1@wn1: failed to execute HOOK_PREPARE_JOB (/usr/libexec/prepare)"  # HTCondor 10.0: StarterHookMgr.cpp
      - {text: Shadow prepare hook failed, source: hold}  # HTCondor: ShadowHookMgr.cpp

- id: hold-pre-or-post-command
  cause: hook-failed
  title: PreCmd or PostCmd failed
  priority: reason
  when:
    - {codes: [43, 44]}
    - {own_words: true, text: '\b(?P<step>Pre|Post)(?: script failed\.|Cmd\b)'}
    - text: '\b(?P<step>Pre|Post) script failed, putting job on hold'
  summary: "{{ who }} {{ stopped }} because the command in its +{{ step or ('Pre' if code == 43 else 'Post') }}Cmd failed."
  advice: Run that command by hand, mend it, and {{ retry }}.
  fixes: &release {label: Release, if: not restart.spooled, then: release}
  examples:
    match:
      - {text: Post script failed., code: 44, says: "+PostCmd"}  # HTCondor: starter.cpp
      - "Error from slot1@wn1: Pre script failed, putting job on hold."  # HTCondor: starter.cpp

- id: hold-deferral-missed
  cause: deferral-missed
  title: missed its start time
  priority: decisive
  when:
    - {codes: 20}
    - text: {any: ['missed (?:its )?(?:deferred )?execution time', 'Invalid deferred execution time']}
  summary: "{{ who }} {{ stopped }} because it got no machine by its deferral_time."
  advice: "{{ a_retry|capitalize }} alone would miss it again. Submit it with a later time, or with a deferral_window that allows a late start."
  examples:
    match:
      - "Error from slot1@wn: Job 7.0 missed its execution time."  # HTCondor: starter.cpp
      - {code: 20}  # HTCondor: condor_holdcodes.h
      - "Error from slot1@wn1: Invalid deferred execution time for Job 61.0."  # HTCondor: starter.cpp

- id: hold-cron-invalid
  cause: submit-syntax
  title: cron schedule invalid
  priority: decisive
  when:
    - {codes: 25}
    - text: 'Invalid cron schedule parameters'
  summary: "{{ who }} {{ stopped }} because its cron_ settings are not a valid schedule."
  advice: Mend them in the submit file, and submit again.
  examples:
    match:
      - {code: 25}  # HTCondor: condor_holdcodes.h
      - {text: "Invalid cron schedule parameters: CronMinute", source: hold}  # HTCondor: schedd.cpp

- id: hold-dollar-expansion
  cause: submit-syntax
  title: a $$() has no value
  priority: decisive
  when: {text: 'Cannot expand \$\$ ?(?:expression )?\((?P<name>.*?)\)'}
  summary: "{{ who }} {{ stopped }} because the machine that it matched has no value for $$({{ name }})."
  advice: Check the spelling. A submit variable takes one $. Give a default as $$(name:value), and submit again.
  examples:
    match:
      - {text: "Cannot expand $$ expression (Proces).", says: "$$(Proces)"}  # HTCondor: qmgmt.cpp

- id: hold-no-shadow
  cause: universe-unsupported
  title: universe not supported
  priority: decisive
  when:
    - {codes: 17}
    - text:
        any:
          - 'No condor_shadow installed that supports (?:standard|pvm|mpi)'
          - 'Error from \S+ MPI Universe is no longer'
  summary: "{{ who }} {{ stopped }} because this schedd cannot run jobs of its universe or version."
  advice: Submit it again with universe = vanilla. The standard universe and condor_compile are gone.
  examples:
    match:
      - {text: No condor_shadow installed that supports standard jobs, code: 24}  # HTCondor 9.0: schedd.cpp
      - {code: 17}  # HTCondor: condor_holdcodes.h
      - "Error from slot1@wn1: MPI Universe is no longer supported"  # HTCondor: starter.cpp

- id: hold-shadow-unusable
  cause: configuration-error
  title: the schedd has no working shadow
  priority: reason
  confidence: guess
  when:
    - {codes: 24}
    - text: 'No condor_shadow installed that supports'
  summary: "{{ who }} {{ stopped }} because the schedd found no condor_shadow that can run it. That is for the staff to mend."
  check: If other jobs of this schedd start, it is the job's universe. If none do, condor_shadow is missing or does not run.
  examples:
    match:
      - {code: 24}  # HTCondor: condor_holdcodes.h
      - {text: No condor_shadow installed that supports vanilla jobs on V6.3.3 or newer resources, source: hold}  # HTCondor 9.0: schedd.cpp

- id: hold-stream-cut-off
  cause: output-path-missing
  title: output cannot be opened
  priority: step
  confidence: guess
  when:
    text: 'Error from \S+ Failed to open ''[^'']*(?:''[ a-z]{0,19}(?:: ?\w{0,2})?)?\W*$'
    not_text: 'standard in'
  summary: "{{ who }} cannot start because the file for its output cannot be opened. Most often its folder is missing."
  check: The reason is cut off before the error, which may also be a lack of rights, or be about the input file.
  fixes: {label: Show the whole reason, commands: "{{ condor('q') }} {{ id }} -af HoldReason"}
  examples:
    match:
      - "Error from slot1@wn: Failed to open '/home/an"  # HTCondor: user_proc.cpp
      - "Error from slot1@wn: Failed to open '/h/1.out' as standard ou"  # HTCondor: user_proc.cpp
    no_match:
      - "Error from slot1@wn1: Failed to open '/home/ana/in.txt' as standard in"

- id: hold-stream-failed
  cause: unknown
  title: standard input or output cannot be opened
  priority: topic
  when:
    - {codes: [7, 8, 9, 10]}
    - text: {any: ['Failed to open .* as standard', 'unable to establish standard \w+ stream', 'StreamHandler:+ std']}
  summary: "{{ who }} {{ stopped }} because its standard input, output or error could not be opened or written."
  advice: Check that the files in input, output and error can be reached, and were not moved while the job ran.
  fixes: {label: Release, then: release}
  examples:
    match:
      - {text: unable to establish standard output stream, code: 9}  # HTCondor: user_proc.cpp
      - "Error from slot1@wn1: Failed to open '/home/ana/job.out' as standard output: Too many open files (errno 24)"  # HTCondor
      - "StreamHandler: stdout: couldn't write to job.out: Bad address (-1!=512)"  # HTCondor: stream_handler.cpp

- id: hold-iwd
  cause: iwd-missing
  title: working folder missing
  priority: decisive
  when:
    - text: 'Cannot access initial working directory'
    - {codes: 14}
    - text:
        any:
          - 'Could not cd to initial working directory'
          - 'Globus error 4: '
          - 'Cannot access specified (?:cwd|iwd)'
          - 'Create_Process.{0,80}chdir'
    - text:
        - '(?:Failed|unable|can.?t|cannot) (?:to )?(?:chdir|cd|change dir\w*) '
        - {any: ['Error from \S+@', '\biwd\b']}
    - text:
        any:
          - 'slurmstepd: error: couldn.t chdir to'
          - 'getcwd: cannot access parent directories: No such.{0,300}(?:condor|/execute/)'
  summary: >
    {{ who }} cannot start because its working folder {{ group.paths[0] if group.paths else job.Iwd or '' }}
    {{ 'is closed to its owner' if subcode == 13 else 'cannot be reached' }}.
  advice: >
    It is the folder that you submitted from, or initialdir. If it was moved or deleted, put it back. If it is there,
    the schedd or the worker lacks that file system, or your rights to it.
  fixes: {label: Release, then: release}
  examples:
    match:
      - text: "Cannot access initial working directory /data/ana/run 1: No such file or directory"  # HTCondor: daemon_core.cpp
        says: "/data/ana/run 1 cannot"
      - 'Create_Process: Cannot access specified cwd "/data/run7": errno = 2'  # HTCondor 7.0: daemon_core.C
      - {code: 14}  # HTCondor: condor_holdcodes.h
      - {text: Could not cd to initial working directory, source: hold}  # HTCondor: baseshadow.cpp
      - {text: "Globus error 4: the provided RSL 'directory' parameter is invalid", source: hold}  # HTCondor 9.0: globusjob.cpp
      - "Error from slot1@wn1: Cannot chdir to /home/ana/run: No such file or directory"  # HTCondor
      - "Cannot chdir to iwd /home/ana/run"  # HTCondor
      - "slurmstepd: error: couldn't chdir to `/home/ana/run': No such file or directory: going to /tmp instead"  # Slurm
      - "shell-init: error retrieving current directory: getcwd: cannot access parent directories: No such file or directory condor_exec.exe: line 4: ./fit: not found"  # bash
      - "Create_Process: chdir() failed: No such file or directory"  # HTCondor: an earlier daemon_core.cpp

- id: hold-iwd-on-worker
  cause: iwd-missing
  title: working folder not on the worker
  priority: decisive
  beats: [exec-missing, hold-iwd]
  when:
    text: 'Failed to execute .*Cannot access initial working directory \\?"(?P<folder>[^"\\]+)(?:.{0,20}(?P<denied>errno=13\b))?'
    not_text: {any: ['Stale', 'Input/output error', 'Transport endpoint', 'timed out']}
  summary: "{{ who }} cannot start because the worker cannot enter its working folder {{ folder }}."
  advice: >
    Check initialdir and remote_initialdir. {% if denied %}The account that runs the job needs the right to enter it.
    {% else %}If the worker does not share that file system, set should_transfer_files = yes. If it should, it has lost
    its mount, and another machine may do.{% endif %}
  fixes: {label: Release, then: release}
  examples:
    match:
      - text: 'Failed to execute ''/h/fit.sh'': Cannot access initial working directory "/data/run7" (errno=2: ''No such file or directory'')'  # HTCondor: daemon_core.cpp
        code: 6
        subcode: 2
        says: "folder /data/run7."
    no_match:
      - 'Error from slot1@wn1: Failed to execute ''/nfs/fit'': Cannot access initial working directory "/nfs/run" (errno=116: ''Stale file handle'')'
      - 'Error from slot1@wn1: Failed to execute ''/nfs/fit'': Cannot access initial working directory "/nfs/run" (errno=5: ''Input/output error'')'
      - 'Error from slot1@wn1: Failed to execute ''/eos/fit'': Cannot access initial working directory "/eos/run" (errno=107: ''Transport endpoint is not connected'')'
      - 'Error from slot1@wn1: Failed to execute ''/afs/fit'': Cannot access initial working directory "/afs/run" (errno=110: ''Connection timed out'')'

- id: hold-user-log
  cause: output-path-missing
  title: event log cannot be written
  priority: reason
  confidence: likely
  when:
    - text: 'Failed to initialize user log(?: to (?P<log>\S+))?'
    - {source: hold, text: '^Failed to initialize(?: u\w*(?: \w*)?)?$'}  # cut off
    - {codes: 22}
    - text: 'UserLog::initialize: safe_\w+\("(?P<log>[^"]+)"\) failed . errno 2\b'
  summary: "{{ who }} cannot start because the folder for its event log {{ log or job.UserLog or '' }} is missing."
  check: If the folder exists, you may not write there, it is over its quota, or the schedd does not see it.
  fixes: {label: Release, then: release}
  examples:
    match:
      - {text: "Failed to initialize user log to /home/ana/logs/job.log", code: 22}  # HTCondor 8.8: baseshadow.cpp
      - 'WriteUserLog::initialize: safe_open_wrapper("/data/logs/7.log") failed - errno 2 (No such file or directory)'  # HTCondor: write_user_log.cpp
      - {text: Failed to initialize user, source: hold}  # HTCondor
