# A reason in a site's or a user's own words that no rule knows, and that at least names its topic.

- id: topic-disk
  cause: disk-exceeded
  title: stopped over disk use
  priority: topic
  beats: policy-of-site-unexplained
  confidence: guess
  when:
    own_words: true
    text: '(?:^|\s)(?:disk|request_?disk|scratch space|sandbox (?:grew|is too)|too much (?:data|output|space))\b'
    not_text: '\?$'
  summary: "{{ who }} {{ stopped }} over its disk use. The reason does not say that it passed a limit."
  check: Compare DiskUsage with RequestDisk.
  examples:
    match:
      - {text: Wrote too much data, code: 26}
    no_match:
      - {text: "No access to /mnt/disk2", code: 26}

- id: topic-quota
  cause: quota-exceeded
  title: over a quota
  priority: topic
  beats: policy-of-site-unexplained
  confidence: guess
  when: {own_words: true, text: '\bquota\b', not_text: {any: ['group quota', 'cpu', '\?$']}}
  summary: "{{ who }} {{ stopped }} over a quota, most likely your storage's."
  check: "{{ run.check_quota }} shows whether it is used up."
  examples:
    match:
      - {text: Home is over quota, code: 26}
    no_match:
      - {text: Over the group quota of cpu cores, code: 26}
      - {text: "Is it the quota?", code: 26}

- id: topic-held
  cause: held-too-long
  title: held too long
  priority: topic
  beats: topic-time
  confidence: guess
  when:
    own_words: true
    source: [remove, message]
    text:
      - '\b(?:held|hold) (?:state|status|jobs?)\b'
      - '\b(?:\d+|an?|one|two) ?(?:min|h|d|week)'
  summary: "{{ who }} was removed because it stayed on hold."
  check: The job's event log shows why it was held. Mend that, and submit it again.
  examples:
    match:
      - {text: Held jobs go after 3 days, source: remove}

- id: topic-restarts
  cause: too-many-restarts
  title: tried too often
  priority: topic
  beats: policy-of-job
  confidence: guess
  when:
    own_words: true
    text:
      any:
        - '\b(?:\d+|many|max\w*|repeated) (?:failed |unsuccessful )?(?:times|tries|attempts|retries|failures|evictions)\b'
        - '\brepeatedly\b'
        - 'retry limit'
    not_text: {any: ['Error from', '\?$']}
  summary: "{{ who }} {{ stopped }} after repeated tries."
  check: The job's event log shows why each try ended, and that is what to mend.
  examples:
    match:
      - {text: Gave up after 3 failed attempts, code: 3}
      - {text: "request #4 (RunInstances): retry limit exceeded", source: hold}  # HTCondor
      - {text: Job failed repeatedly, code: 3}  # made up
    no_match:
      - "Error from slot1@wn1: gave up after 3 attempts"
      - {text: "Is it because of 3 failed attempts?", code: 26}

- id: topic-time
  cause: runtime-exceeded
  title: stopped at a time limit
  priority: topic
  beats: [policy-of-job, policy-of-machine, policy-of-site-unexplained]
  confidence: guess
  when:
    own_words: true
    text:
      any:
        - '\bjob (?:has )?timed out'
        - '^\W*(?:\w+Reason\W+)?time ?out\b'
        - '\b(?:for|after|than|limit|max\w*|only|over)\b.{0,12}\b\d+ ?(?:hours?|hrs?|h|days?)\b'
        - '\b\d+[ -]?(?:hour|hr|h|day) (?:limit|max)'
        - '\b(?:deadline|flavou?r|overtime|too long|time slice)\b'
    not_text: {any: ['\b(?:idle|held (?:for|since)|ago|maintenance|reboot\w*|GPU)\b', '\?$']}
  summary: "{{ who }} {{ stopped }} at what seems to be a time limit."
  check: The job's event log shows how long it ran.
  examples:
    match:
      - {text: Job timed out, source: remove}
      - {text: Short slots end after 4 hours, code: 21}
      - {text: Job reached the 20 hour limit, code: 26}  # made up
      - {text: Job missed its deadline, code: 26}  # made up
      - {text: Timeout, code: 3}  # made up
    no_match:
      - {text: Worker is down for maintenance for 2 hours, code: 26}
      - {text: "Was it stopped after 4 hours?", code: 26}

- id: topic-accounting
  cause: submit-policy
  title: group or project not accepted
  priority: topic
  beats: policy-of-site-unexplained
  confidence: guess
  when:
    own_words: true
    text:
      any:
        - 'accounting[ _]?(?:group|tag)'
        - 'project[ _]?name'
        - '(?:invalid|unknown|missing|no) project'
    not_text: '\?$'
  summary: "{{ who }} {{ stopped }} because the site does not accept its accounting group or project, or it has none."
  check: The site's documentation says which to set in the submit file.
  examples:
    match:
      - {text: Job lacks an accounting group, code: 26}
      - {text: "Setting ProjectName to 7, which is not a valid string", source: hold}  # HTCondor: qmgmt.cpp
      - {text: No Project, source: hold}  # HTCondor

- id: topic-gpu
  cause: gpu-unsuitable
  title: stopped over a GPU
  priority: topic
  beats: policy-of-site-unexplained
  confidence: guess
  when:
    own_words: true
    text:
      any:
        - '\b(?:no (?:\w+ ){0,2}|unusable |broken |faulty )(?:GPU|CUDA)'
        - '\b(?:GPU|CUDA) (?:\w+ ){0,2}(?:fail|error|too old|not found)'
    not_text: {any: ['\?$', 'usage', 'activity', 'utili']}
  summary: "{{ who }} {{ stopped }} because it had no GPU that it could use."
  check: Check that it sets request_gpus. If it does, tell the staff which machine it was.
  examples:
    match:
      - {text: No working GPU in this slot, code: 26}
      - {text: GPU info not found, code: 26}  # PanDA pilot
    no_match:
      - {text: GPU jobs belong on ap3, code: 26}
      - {text: "No working GPU, why?", code: 26}
      - {text: "No GPU usage, activity or utilization", code: 26}

- id: topic-stalled
  cause: job-stalled
  title: no sign of progress
  priority: topic
  beats: [policy-of-site-unexplained, topic-time]
  confidence: guess
  when: {own_words: true, text: '\bno (?:heartbeat|progress|new output|[CG]PU (?:usage|activity))', not_text: '\?$'}
  summary: "{{ who }} {{ stopped }} because it showed no sign of progress."
  check: The end of its output shows at which step it waited. Its event log shows whether the worker was lost.
  examples:
    match:
      - {text: No progress for 3 hours, code: 26}

- id: topic-file-system
  cause: shared-fs-unavailable
  title: file system failing
  priority: symptom
  confidence: likely
  when: {own_words: true, text: 'Input/output error', not_text: {any: ['/cvmfs', '\?$']}}
  summary: "{{ who }} {{ stopped }} because a disk or a file system failed."
  check: If {{ a_retry }} ends the same way, tell the staff which machine it was.
  fixes: {label: Release, then: release}
  examples:
    match:
      - {text: "Error from slot1@wn: disk check: Input/output error", code: 21}
    no_match:
      - "Error from slot1@wn1: /cvmfs: Input/output error"
      - {text: "Why the Input/output error?", code: 26}
