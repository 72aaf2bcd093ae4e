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
          - '(?:memory|RSS|PSS)(?: \w+){0,3} exceed'
          - '\bOOM\b'
          - '(?:due to|because of|at|hit|reached|for) (?:the |its |a )?mem(?:ory)?[ _-]?limit'
          - 'mem(?:ory)?[ _-]?limit (?:was )?(?:reached|hit)'
      - &stopped {any: ['kill', 'terminat', 'abort', 'remov', 'not retrying', 'error', 'fatal', 'evict', '\bheld\b']}
      - &of_a_job
        any:
          - 'condor'
          - '\bjobs?\b'
          - 'slot\d'
          - 'glidein'
          - 'pilot'
          - 'wrapper'
          - 'payload'
          - 'watchdog'
          - 'cgroup'
    within: 300
    not_text: &question '\?$'
  summary: The job was stopped for using too much memory.
  advice: Compare its memory use with request_memory, and ask for more.
  examples:
    match:
      - "watchdog: payload killed for excessive memory use"
      - "Not retrying job: OOM"  # made up
      - "glidein: fatal error, cgroup memory limit reached"  # made up
      - "condor: slot1 evicted, then held for memory limit"  # made up
      - "88213: MOM killed job 88213 due to exceeding vmem."  # OpenPBS
      - "job killed: RSS exceeded"  # made up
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
          - '\b(?:exceed\w*|over) (?:\w+ ){0,3}(?:disk|scratch)\b'
      - *stopped
      - *of_a_job
    within: 300
    not_text: *question
  summary: The job was stopped for using too much disk on the worker.
  advice: Raise request_disk, or delete files that the job no longer needs as it goes.
  examples:
    match:
      - "wrapper: job terminated, too much scratch in use"
      - "error: job has exceeded its scratch"  # made up
      - "job aborted and removed: too much disk"  # made up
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
      - "pilot: job killed, it has exceeded the maximum wall time"
      - Job killed due hitting max wall clock limit  # Slurm: slurm_errno.c
