# A reason in a site's or a user's own words that no rule knows, and that at least names its topic.

- id: topic-restarts
  cause: too-many-restarts
  title: tried too often
  priority: topic
  confidence: guess
  when:
    own_words: true
    text: 'retry limit'
    not_text: {any: ['Error from', '\?$']}
  summary: "{{ who }} {{ stopped }} after repeated tries."
  check: The job's event log shows why each try ended, and that is what to mend.
  examples:
    match:
      - {text: "request #4 (RunInstances): retry limit exceeded", source: hold}  # HTCondor
    no_match:
      - "Error from slot1@wn1: retry limit exceeded"
      - {text: "Is it the retry limit?", code: 26}

- id: topic-time
  cause: runtime-exceeded
  title: stopped at a time limit
  priority: topic
  beats: policy-of-job
  confidence: guess
  when:
    own_words: true
    text: {any: ['\bjob (?:has )?timed out', '\b\d+[ -]?(?:minute|hour|hr|h|day)s? (?:limit|cap|max)']}
    not_text: {any: ['\bidle\b', '\?$']}
  summary: "{{ who }} {{ stopped }} at what seems to be a time limit."
  check: The job's event log shows how long it ran.
  examples:
    match:
      - {text: "Job timed out, sending SIGTERM", source: remove}  # Pegasus: pegasus-kickstart.c
      - {text: JupyterLab session reached its 8 hours limit, code: 3}  # a public portal's policy
    no_match:
      - {text: Job timed out while idle, code: 26}
      - {text: "Has the job timed out?", code: 26}

- id: topic-accounting
  cause: submit-policy
  title: group or project not accepted
  priority: topic
  confidence: guess
  when:
    own_words: true
    text:
      any:
        - 'project[ _]?name'
        - '(?:invalid|unknown|missing|no) project'
    not_text: '\?$'
  summary: "{{ who }} {{ stopped }} because the site does not accept its accounting group or project, or it has none."
  check: The site's documentation says which to set in the submit file.
  examples:
    match:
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
    text: '\b(?:GPU|CUDA) (?:\w+ ){0,2}(?:fail|error|too old|not found)'
    not_text: '\?$'
  summary: "{{ who }} {{ stopped }} because it had no GPU that it could use."
  check: Check that it sets request_gpus. If it does, tell the staff which machine it was.
  examples:
    match:
      - {text: GPU info not found, code: 26}  # PanDA pilot
    no_match:
      - {text: GPU jobs belong on ap3, code: 26}
      - {text: "GPU not found, why?", code: 26}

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
      - {text: "Error from slot1@wn: disk check: Input/output error", code: 21}  # glibc
    no_match:
      - "Error from slot1@wn1: /cvmfs: Input/output error"
      - {text: "Why the Input/output error?", code: 26}
