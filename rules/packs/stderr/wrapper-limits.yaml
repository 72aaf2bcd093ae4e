# What the experiments' wrappers say when they stop a job at a limit.

- id: wrapper-memory
  cause: memory-exceeded
  title: out of memory
  priority: report
  when:
    text:
      any:
        - 'Payload (?:ran out of|exceeded maximum allowed) memory'
        - 'failed due to bad_alloc'
        - '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}(?:50660|50661|8004|803[01])\b'
  summary: The job was stopped for using more memory than it may.
  advice: Ask for more where the job is defined (maxMemoryMB in CRAB), or give it less to hold at once.
  examples:
    match:
      - job 12 failed with exit code 50660  # WMCore: WMExceptions.py
      - job 12 failed with exit code 8031  # WMCore: WMExceptions.py
      - Payload ran out of memory  # PanDA pilot: errorcodes.py
      - Transform failed due to bad_alloc  # PanDA pilot: errorcodes.py
    no_match:
      - "exit code of cluster 50660: 0"
      - "scanner: error code 8030"

- id: wrapper-time
  cause: runtime-exceeded
  title: ran too long
  priority: report
  when:
    text:
      any:
        - 'Reached batch system time limit'
        - '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}(?:50664|8032|71304)\b'
        - 'Job has (?:reached|exceeded) (?:the |maximum )?(?:CPU|wall ?clock) (?:time|limit)'
  summary: The job was stopped at its time limit.
  advice: Give each job less work, or ask for more time where the job is defined (maxJobRuntimeMin in CRAB).
  examples:
    match:
      - job 12 failed with exit code 50664  # WMCore: WMExceptions.py
      - job 12 failed with exit code 8032  # WMCore: WMExceptions.py
      - Reached batch system time limit  # PanDA pilot: errorcodes.py
      - Job has reached the CPU limit of the queue  # DIRAC: JobMinorStatus.py

- id: wrapper-disk
  cause: disk-exceeded
  title: too much disk
  priority: report
  when:
    text:
      any:
        - 'User work directory too large'
        - 'work directory \S+ is too large'
        - 'Payload log or stdout file too big'
        - '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}50662\b'
  summary: The job was stopped for writing more on the worker than it may.
  advice: Write less, delete files as the job goes, or split the work.
  examples:
    match:
      - "pilot: User work directory too large"  # PanDA pilot: errorcodes.py
      - "work directory (/scratch/PanDA_61) is too large: 4400000 B (must be < 4194304 B)"  # PanDA pilot
      - Payload log or stdout file too big  # PanDA pilot: errorcodes.py
      - The exit code of the job is 50662  # CRAB, with WMCore's WMExceptions.py

- id: wrapper-no-space
  cause: disk-full
  title: too little space on the worker
  priority: report
  when:
    text: {any: ['Not enough local space', 'too little space left on local disk', 'Job has insufficient disk space']}
  summary: The wrapper stopped the job, because the worker's disk is nearly full.
  advice: Run it again elsewhere, and tell the site which machine it was.
  examples:
    match:
      - "pilot: Not enough local space"  # PanDA pilot: errorcodes.py
      - Job has insufficient disk space to continue  # DIRAC: JobMinorStatus.py
      - "too little space left on local disk to run job: 4096 B (need > 2147483648 B)"  # PanDA pilot: monitoring.py

- id: wrapper-stalled
  cause: job-stalled
  title: made no progress
  priority: report
  when: {text: {any: ['Looping job killed by pilot', 'Watchdog identified this job as stalled']}}
  summary: The wrapper stopped the job, because it had long written nothing or hardly used the CPU.
  advice: The end of its output shows where it hung. Often it was waiting for remote storage, and another run will do.
  examples:
    match:
      - "pilot: Looping job killed by pilot"  # PanDA pilot: errorcodes.py
      - Watchdog identified this job as stalled  # DIRAC: JobMinorStatus.py

- id: wrapper-idle
  cause: idle-too-long
  title: idle too long
  priority: report
  when:
    text:
      any:
        - 'Not retrying job due to excessive idle time'
        - '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}50665\b'
  summary: The job was removed, because no site started it in time.
  advice: Allow more sites or ask for less memory and time, and submit it again.
  examples:
    match:
      - Job wrapper finished with exit code 50665.  # CRAB: RetryJob.py
      - "Not retrying job due to excessive idle time (job automatically killed on the grid scheduler)"  # CRAB: RetryJob.py

- id: wrapper-cores
  cause: cpu-exceeded
  title: used too many cores
  priority: report
  when: {text: 'Not retrying job due to CPU limit'}
  summary: The job was stopped for using more cores than it asked for.
  advice: Make numCores in CRAB agree with the number of threads that the program starts.
  examples:
    match:
      - "Not retrying job due to CPU limit (using more CPU than Wall Clock)"  # CRAB: RetryJob.py
