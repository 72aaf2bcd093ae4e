# Holds by people, by exit status and by policies that no topic explains.

- id: hold-by-person
  cause: held-by-user
  title: held by hand
  priority: decisive
  when:
    - {codes: 1, text: '\(by user (?P<person>[^)]+)\)'}
    - {codes: 1}
    - source: hold
      text: '\(by user (?P<person>[^)]+)\)\W*(?:$|Total for|\d+ jobs;)'
      not_text: &by_another_tool {any: ['via condor_r', 'Job was (?:aborted|released)']}
    - text: {any: ['via condor_hold \(by user (?P<person>[^)]+)\)', '^\W*via condor_hold\W*$']}
    - text: '(?:Hold[ _]?Reason\W+|Job was held\W+)(?:via condor_hold|[^|]{0,200}?\(by user (?P<person>[^)]+)\))'
      not_text: *by_another_tool
  summary: "{{ who }} was put on hold by {{ person or 'its owner or an administrator' }}, not by an error."
  advice: "{% if person and job.Owner and person.split('@')[0] != job.Owner and not gone %}Ask them why before you release it.{% endif %}"
  fixes: {label: Release, then: release}
  examples:
    match:
      - {text: "uses too much memory (by user sam)", code: 1, job: {Owner: ana}, says: [by sam, Ask them]}  # HTCondor 8.4: schedd.cpp
      - "via condor_hold (by user ana@example.org)"  # HTCondor: CheckOutputFormats.pm
      - {text: "Please stop these (by user sam)", source: hold}  # HTCondor 8.4: schedd.cpp
      - 'HoldReason = "Python-initiated action. (by user ana)"'  # HTCondor: _schedd.py
      - via condor_hold  # HTCondor
    no_match:
      - you can pause it via condor_hold
      - {text: "via condor_rm (by user ana)", source: hold}
      - {text: "Job was released. by hand (by user ana)", source: hold}

- id: hold-or-removal-by-person
  cause: held-by-user
  title: held or removed by hand
  priority: report
  confidence: guess
  when:
    source: message
    text: '\S \(by user (?P<person>[\w.@-]+)\)\W*$'
    not_text: {any: ['via condor_(?:release|vacate|suspend|continue)', 'Job was released', 'Release ?Reason']}
  summary: "{{ person }}, or a tool acting for them, put the job on hold and gave this reason."
  check: A removal is worded in the same way. If the job is no longer in the queue, it was removed.
  examples:
    match:
      - {text: "waiting for new calibrations (by user sam)", says: sam}  # HTCondor 8.4: schedd.cpp
    no_match:
      - "via condor_release (by user sam)"
      - "Job was released. fixed the path (by user ana)"
      - 'ReleaseReason = "fixed the path (by user ana)"'

- id: hold-at-submit
  cause: submitted-on-hold
  title: submitted on hold
  priority: decisive
  when:
    - {codes: 15}
    - text: 'submitted on hold at user'
  summary: "{{ who }} {{ stopped }} because its submit file says hold = true. Nothing is wrong with it."
  fixes: {label: Release, then: release}
  examples:
    match:
      - {text: "submitted on hold at user's request", code: 15}  # HTCondor: submit_utils.cpp

- id: hold-spooling
  cause: spooling
  title: input being spooled
  priority: decisive
  when:
    - {codes: 16}
    - {text: 'Spooling input data', not_text: 'data files for \d+ jobs'}
  summary: "{{ who }} {{ stopped }} only while its input is copied to the schedd. It is released by itself, so there is nothing to do."
  advice: >
    If condor_submit has ended and the job stays like this, the copy broke off: remove the job and submit it again.
    From Python, call schedd.spool() after submit().
  examples:
    match:
      - {text: Spooling input data files, code: 16}  # HTCondor: condorjob.cpp
    no_match:
      - Spooling input data files for 2 jobs...

- id: hold-for-checkpoint
  cause: exit-policy
  title: paused after a checkpoint
  priority: reason
  when: {own_words: true, text: 'checkpointed,? (?:and )?will (?:resume|restart)'}
  summary: "{{ who }} saved a checkpoint and exited, and its own policy holds it until it is released to go on."
  examples:
    match:
      - {text: "Checkpointed, will resume", code: 3}  # a public submit file's on_exit_hold_reason

- id: policy-exit-signal
  cause: job-crashed
  title: crashed
  priority: reason
  beats: memory-over-request
  when:
    - text: 'raised a signal (?P<number>4|6|8|11)\b'
    - {own_words: true, text: '\bsignal:? (?P<number>4|6|8|11)\b'}
    - {clause: exit, job: {ExitBySignal: true, ExitSignal: [4, 6, 7, 8, 11]}}
  summary: "{{ who }} crashed with {{ (number or job.ExitSignal)|signal }}, and a policy then {{ 'removed' if gone else 'held' }} it."
  advice: >
    That is a fault in the program or its input, whatever the reason's text calls it. Its stderr shows where. {{ a_retry|capitalize }}
    would repeat it.
  examples:
    match:
      - {code: 3, clause: "ExitBySignal == true", job: {ExitBySignal: true, ExitSignal: 6}, says: abort}  # HTCondor: user_job_policy.cpp
      - {text: Job raised a signal 11. Handling signal as if job has gone over memory limit., code: 3}  # ctrl_bps_htcondor

- id: policy-exit
  cause: exit-policy
  title: failed, and held on exit
  priority: error
  when:
    - text: 'attribute (?P<again>OnExitRemove) expression .* evaluated to FALSE'
    - {clause: exit}
    - text: {any: ['OnExitHold expression .* evaluated to TRUE', 'attribute OnExitHold expression']}
    - own_words: true
      text: '(?:exit(?:ed)?(?: with)?|return(?:ed)?)[ _-]?(?:code|status|value)\W{0,3}(?P<status>\d+)'
      not_text:
        any:
          - 'HOOK'
          - 'script failed'
          - 'LRMS'
          - 'BLAH'
          - 'submission command'
          - 'Job terminated'
          - 'Error from \S+ (?:Failed|Cannot|Unable|Could not)'
          - '-10737'
    - own_words: true
      text:
        any:
          - 'ON_EXIT_HOLD'
          - 'non-?zero (?:exit|return|status)'
          - 'exit(?:ed)? (?:by|on|with) (?:a )?(?:signal|error)'
          - 'raised a signal'
  summary: >
    {{ who }} {% if job.ExitBySignal and job.ExitSignal %}was killed by {{ job.ExitSignal|signal }}
    {%- elif status or job.ExitCode is not none %}ended with exit code {{ status or job.ExitCode }}
    {%- else %}ended badly{% endif %}, and {{ 'on_exit_remove or max_retries runs it again' if again else 'a policy removed it' if gone
    else 'a policy such as on_exit_hold keeps it held' }} for that.
  advice: >
    The cause is in the program: its stderr shows it{% if known %} (ask me: tail {{ id }} stderr){% endif %}.
    {% if not (gone or again) %}Unless the failure was a passing one, a release repeats it. {{ restart.script if known }}{% endif %}
  examples:
    match:
      - text: "The job attribute OnExitHold expression 'ExitCode =!= 0' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
        code: 3
        job: {ExitCode: 2}
        says: exit code 2
      - {text: Job held by ON_EXIT_HOLD due to exit code 84., says: exit code 84}  # a public submit file's on_exit_hold_reason
      - {text: "The job attribute OnExitRemove expression 'ExitCode =?= 0' evaluated to FALSE", says: runs it again}  # HTCondor: user_job_policy.cpp
      - "The job attribute OnExitHold expression '(time() - JobStartDate) < 300' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
      - {text: Program exited with non-zero exit code, code: 3}  # a public submit file's on_exit_hold_reason
      - Job held by ON_EXIT_HOLD due to exit by signal  # a public submit file's on_exit_hold_reason
      - {text: Job raised a signal., code: 3}  # ctrl_bps_htcondor
    no_match:
      - "make: *** [all] Error 2, exit code 2"
      - {text: Prolog script exited with 1, code: 21}
      - "Error from slot1@wn: Failed to set up the volume: lvcreate exited with status 5"
      - {text: HOOK_PREPARE_JOB exited with status 1, source: hold}
      - {text: Pre script failed with exit code 1, source: hold}
      - {text: "LRMS error: exit code 1", source: hold}
      - {text: "BLAH error: submission command failed (exit code = 1)", source: hold}
      - {text: Job terminated with return value 1, source: hold}
      - {text: Job exited with status -1073741515, code: 3}

- id: policy-undefined
  cause: policy-expression-undefined
  title: policy cannot be evaluated
  priority: decisive
  when:
    - text: '(?:attribute|macro) (?P<policy>\w+) expression.*evaluated to UND'
    - {codes: [5, 27]}
    - text: ''' evaluated to UNDEFINED'
  summary: >
    {{ who }} {{ stopped }} because {{ policy or 'a policy expression' }} is neither true nor false: it names an attribute that
    the job does not have{{ ' yet' if not known }}.
  advice: >
    {% if code == 27 or (policy or '').startswith('SYSTEM') %}The policy is the site's, so tell its staff.
    {% else %}Look for a misspelt name, or one such as ExitCode or MemoryUsage that is not always set. Compare it with
    =?=, or wrap the whole as (…) =?= true, and submit again.{% endif %}
  examples:
    match:
      - "The job attribute PeriodicRelease expression 'HoldReasonCode != 1 && Tries < 3' evaluated to UNDEFINED"  # HTCondor: user_job_policy.cpp
      - "The job attribute PeriodicRemove expression 'MemoryUsage > RequestMemory' evaluated to UNDEFINED"  # a public report
      - {code: 27, says: "the site's"}  # HTCondor: condor_holdcodes.h

- id: policy-age
  cause: runtime-exceeded
  title: in the queue too long
  priority: symptom
  confidence: guess
  when: {clause: other, text: '(?:time\(\)|CurrentTime) ?- ?(?:QDate|EnteredCurrentStatus)\W*>'}
  summary: "{{ who }} {{ stopped }} for passing a time limit that counts waiting as well as running."
  check: The job's event log shows whether the time went on waiting or on running.
  examples:
    match:
      - "The job attribute PeriodicRemove expression '(time() - QDate) > 86400' evaluated to TRUE"  # HTCondor: user_job_policy.cpp

- id: policy-of-job
  cause: job-policy
  title: the job's own policy
  priority: topic
  when:
    - {codes: 3}
    - text: 'The job attribute (?:Periodic\w+|OnExitHold|TimerRemove) expression'
  shows_text: true
  summary: >
    {{ who }} {{ stopped }} by its own {{ 'periodic_remove' if gone else 'periodic_hold or on_exit_hold' }}, which comes from
    the submit file or the tool that wrote it.
  advice: "{% if not gone %}While the expression is true, a released job is held again.{% endif %}"
  examples:
    match:
      - {text: "The job attribute PeriodicHold expression 'Paused' evaluated to TRUE", code: 3}  # HTCondor: user_job_policy.cpp

- id: policy-of-site
  cause: site-policy
  title: the site's policy
  priority: step
  when:
    - {codes: 26, clause: other}
    - text: 'The system macro SYSTEM_PERIODIC_\w+ expression'
  shows_text: true
  summary: "{{ who }} {{ stopped }} by a policy of {{ site.name }}, for the reason below."
  advice: &ask_staff >
    {% if not gone %}While the policy applies, a released job is held again.{% endif %} The site's staff can say what
    it is for.
  examples:
    match:
      - {text: No project name given, code: 26, clause: ProjectName is undefined}  # HTCondor: user_job_policy.cpp
      - "The system macro SYSTEM_PERIODIC_HOLD expression 'Banned' evaluated to TRUE"  # HTCondor: user_job_policy.cpp

- id: policy-of-site-unexplained
  cause: unknown
  title: a site policy that I do not know
  priority: topic
  when:
    - {codes: 26}
    - text: '(?:hold|held|removed) by SYSTEM_PERIODIC_\w+(?: due|:)'
  summary: "{{ who }} {{ stopped }} by a policy of {{ site.name }}, for a reason that I have no rule for."
  advice: *ask_staff
  examples:
    match:
      - {text: Not at weekends, code: 26}  # HTCondor: user_job_policy.cpp
      - Job removed by SYSTEM_PERIODIC_REMOVE due to unknown reasons.  # Harvester: worker_errors.py

- id: policy-of-machine
  cause: machine-policy
  title: the machine's policy
  priority: topic
  when:
    - {codes: 21}
    - text: {any: ['The startd put this job on hold', '\bWANT_HOLD (?:expression )?evaluated to true']}
  shows_text: true
  summary: "{{ who }} was held by the policy of the machine that ran it, for the reason below."
  advice: Another machine may take it, but if the job itself broke the rule it will be held again.
  fixes: {label: Release, then: release}
  examples:
    match:
      - "The startd put this job on hold. (At preemption time, WANT_HOLD evaluated to true: KeyboardIdle < 60)"  # HTCondor: Resource.cpp
      - {text: "Error from slot1@wn: not at weekends", code: 21}  # HTCondor: pseudo_ops.cpp
      - {text: "Error from slot1@wn: reboot in 2 hours", code: 21}  # HTCondor: pseudo_ops.cpp
      - {text: "Error from slot1@wn: the owner is back", code: 21, subcode: 102}  # HTCondor: pseudo_ops.cpp
