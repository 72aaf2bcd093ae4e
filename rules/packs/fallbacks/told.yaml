# For a report in words alone. rules/paste/prose.py has the words that select each.

- id: told-library
  cause: missing-library
  title: library missing
  confidence: guess
  summary: A shared library that the program needs is not on the worker.
  check: Paste the end of the job's stderr, which names it.
  advice: Set the software up inside the job's script, or use a container.

- id: told-import
  cause: python-import
  title: Python module missing
  confidence: guess
  summary: The job runs with another Python than you do, which lacks the module.
  check: Paste the end of the job's stderr, which names it.
  advice: Activate your environment inside the job's script, and send it along or use a container.

- id: told-command
  cause: command-not-found
  title: command not found
  confidence: guess
  summary: The command is not on the worker's PATH, because a job does not get your login environment.
  check: Paste the end of the job's stderr, which names it.
  advice: Set the software up inside the job's script, or use a container.

- id: told-memory
  cause: memory-exceeded
  title: out of memory
  confidence: guess
  summary: The job needs more memory than it asked for.
  check: Send me its id or its event log, which shows how much it used.

- id: told-quota
  cause: quota-exceeded
  title: quota full
  confidence: guess
  summary: Your storage quota is full.
  check: Paste the hold reason or the error, which names the place.

- id: told-disk
  cause: disk-exceeded
  title: out of disk
  confidence: guess
  summary: The job needs more disk than it asked for.
  check: Send me its id or its event log, which shows how much it used.

- id: told-time
  cause: runtime-exceeded
  title: ran too long
  confidence: guess
  summary: The job runs into a time limit.
  check: Send me its id or its event log, which shows what stopped it.

- id: told-proxy
  cause: proxy-expired
  title: proxy expired
  confidence: guess
  summary: The job's grid proxy has run out.
  check: What does voms-proxy-info -timeleft print?

- id: told-permission
  cause: permission-denied
  title: not permitted
  confidence: guess
  summary: The job may not use a file or folder. On many workers your home is closed to it.
  check: Paste the hold reason or the error, which names the file.

- id: told-output
  cause: output-missing
  title: output not written
  confidence: guess
  summary: The program stopped before it wrote its output, or wrote it outside the folder where the job started.
  check: Paste the end of the job's stderr.

- id: told-input
  cause: input-missing
  title: file not found
  confidence: guess
  summary: The file is not on the worker. A job sees only what transfer_input_files names.
  check: Paste the hold reason or the error, which names the file.

- id: told-crash
  cause: job-crashed
  title: crashed
  confidence: guess
  summary: The program crashes by itself.
  check: Does it crash when you run it by hand on the same input? Paste the end of the job's stderr.

- id: told-restarts
  cause: evicted
  title: evicted
  confidence: guess
  summary: The job loses its machine, and starts again.
  check: Send me its id or its event log, which shows why.

- id: told-held
  cause: unknown
  title: held, cause unknown
  summary: What does condor_q -hold -wide print? The hold reason names the cause.

- id: told-idle
  cause: unknown
  title: idle, cause unknown
  summary: What does condor_q -better-analyze print for one of the jobs? It shows whether any machine fits.

- id: told-failed
  cause: unknown
  title: failed, cause unknown
  summary: What does the end of the job's stderr say? Paste that, or send me the job's id.
