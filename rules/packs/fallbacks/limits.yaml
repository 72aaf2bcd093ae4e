# Only the vocabulary of a limit, beside a word of stopping and a mark of the batch system. None says "sure".

- id: general-memory
  cause: memory-exceeded
  title: out of memory
  priority: topic
  confidence: likely
  when:
    source: message
    text:
      - any:
          - '(?:excessive|too much|ran out of|insufficient) (?:\w+ )?(?:memory|RAM|RSS)'
          - '\b(?:exceed\w*|over|above|surpass\w*) (?:\w+ ){0,3}(?:memory|RSS|PSS|vmem)\b'
          - '\bOOM\b'
      - &stopped {any: ['kill', 'terminat', 'not retrying', 'error']}
      - &of_a_job
        any:
          - 'condor'
          - '\bjobs?\b'
          - 'wrapper'
          - 'cgroup'
    within: 300
    not_text: &question '\?$'
  summary: The job was stopped for using too much memory.
  advice: Compare its memory use with request_memory, and ask for more.
  examples:
    match:
      - "Job killed by HTCondor due to excessive memory use"  # CRAB: RetryJob.py
      - "Error: Create_Process(/srv/fit.sh): child was OOM killed by cgroup memory limit before exec()."  # HTCondor: daemon_core.cpp
      - "88213: MOM killed job 88213 due to exceeding vmem."  # OpenPBS
    no_match:
      - "was the job killed for excessive memory?"
      - "condor_run worker --memory-limit 2GB Error: no such option"
      - Setting memory limit to 8 GB. The job was terminated.

- id: general-disk
  cause: disk-exceeded
  title: too much disk
  priority: topic
  confidence: likely
  when:
    source: message
    text:
      - any:
          - '(?:excessive|too much) (?:disk|scratch)'
      - *stopped
      - *of_a_job
    within: 300
    not_text: *question
  summary: The job was stopped for using too much disk on the worker.
  advice: Raise request_disk, or delete files that the job no longer needs as it goes.
  examples:
    match:
      - "Application terminated by wrapper because using too much disk."  # WMCore: WMExceptions.py
      - "Not retrying job due to excessive disk usage (job automatically killed on the worker node)"  # CRAB: RetryJob.py
    no_match:
      - Recover data from disk. Normal termination of job step 1

- id: general-time
  cause: runtime-exceeded
  title: ran too long
  priority: topic
  confidence: likely
  when:
    source: message
    text:
      - any:
          - '\b(?:too much|exceed\w*|over|reached|hit) (?:\w+ ){0,3}(?:wall|run|cpu) ?(?:clock|time)'
          - '(?:wall|run) ?(?:clock|time)(?: \w+){0,2} (?:exceed|limit)'
      - *stopped
      - *of_a_job
    within: 300
    not_text: *question
  summary: The job was stopped at a time limit.
  advice: Ask for more time where the site allows it, or give each job less work.
  examples:
    match:
      - "The job was killed by the WMAgent for using too much wallclock time"  # WMCore: WMExceptions.py
      - Job killed due hitting max wall clock limit  # Slurm: slurm_errno.c
