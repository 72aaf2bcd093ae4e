# What an exit code or a signal says by itself. An id ends in the number, and `ended` says how the job ended.

- id: exit-other
  cause: job-failed
  title: &title "{{ 'exit code ' ~ exit_code if signal is none else 'signal ' ~ signal }}"
  values: {ended: failed with exit code 3, exit_code: 3, signal: null}
  summary: "{{ who }} {{ ended }}."
  advice: That code is your program's own, not HTCondor's.
  but: {if: signal is not none, cause: job-crashed, advice: []}

- id: exit-code-126
  cause: permission-denied
  title: exit code 126
  values: {ended: failed with exit code 126}
  vague: true
  confidence: likely
  summary: "{{ who }} {{ ended }}: a command was found but could not be run."
  advice: Check that it is executable (chmod +x) and built for the worker.

- id: exit-code-127
  cause: command-not-found
  title: exit code 127
  values: {ended: failed with exit code 127}
  vague: true
  confidence: likely
  summary: "{{ who }} {{ ended }}: a command, or a shared library that it needs, was not found on the worker."
  advice: Transfer it with the job, or set up its environment in your script.

# Windows has no signals, and ends a program with one of these negative codes instead.
- id: exit-code-1073741515
  cause: missing-library
  title: exit code -1073741515
  values: {ended: failed with exit code -1073741515}
  vague: true
  summary: "{{ who }} {{ ended }}: Windows did not find a DLL that it needs."
  advice: Transfer the DLL with it.

- id: exit-code-1073741819
  cause: job-crashed
  title: exit code -1073741819
  values: {ended: failed with exit code -1073741819}
  vague: true
  summary: "{{ who }} {{ ended }}: an access violation, Windows' name for a segmentation fault."
  advice: &debug Run it by hand on the same input, under a debugger if need be.

- id: exit-code-1073741571
  cause: job-crashed
  title: exit code -1073741571
  values: {ended: failed with exit code -1073741571}
  vague: true
  summary: "{{ who }} {{ ended }}: its stack overflowed."
  advice: *debug

- id: exit-signal-4
  cause: job-crashed
  title: *title
  values: {ended: was ended by signal 4 (SIGILL), exit_code: null, signal: 4}
  summary: "{{ who }} {{ ended }}: it used an instruction that the worker's CPU lacks."
  advice: Build it without -march=native.

- id: exit-signal-6
  cause: job-crashed
  title: *title
  values: {ended: was ended by signal 6 (SIGABRT), exit_code: null, signal: 6}
  summary: "{{ who }} {{ ended }}: it aborted itself, as on a failed assertion or an uncaught exception."
  advice: *debug

- id: exit-signal-7
  cause: job-crashed
  title: *title
  values: {ended: was ended by signal 7 (SIGBUS), exit_code: null, signal: 7}
  summary: "{{ who }} {{ ended }}: a bus error, as when a mapped file is cut short or its file system fails."
  advice: *debug

- id: exit-signal-8
  cause: job-crashed
  title: *title
  values: {ended: was ended by signal 8 (SIGFPE), exit_code: null, signal: 8}
  summary: "{{ who }} {{ ended }}: an arithmetic error, such as an integer divided by zero."
  advice: *debug

- id: exit-signal-9
  cause: job-crashed
  title: *title
  values: {ended: was ended by signal 9 (SIGKILL), exit_code: null, signal: 9, out_of_memory: false}
  summary: "{{ who }} {{ ended }}: something killed it."
  advice: Lack of memory is the usual reason, and a short peak leaves no trace.
  but:
    # A request that equals the use, and is no round number, was only worked out from it.
    if: out_of_memory and not (usage.memory == usage.memory_request and usage.memory % 50 and usage.memory % 32)
    cause: memory-exceeded
    confidence: likely
    summary: >-
      {{ who }} {{ ended }}: it was killed after using {{ usage.memory|mb }} of the {{ usage.memory_request|mb }} that it
      asked for.
    advice: "Next time: request_memory = {{ usage.more_memory }}"

- id: exit-signal-11
  cause: job-crashed
  title: *title
  values: {ended: was ended by signal 11 (SIGSEGV), exit_code: null, signal: 11}
  summary: "{{ who }} {{ ended }}: a segmentation fault, in which the program used memory that is not its own."
  advice: *debug

- id: exit-signal-15
  cause: job-crashed
  title: *title
  values: {ended: was ended by signal 15 (SIGTERM), exit_code: null, signal: 15}
  summary: "{{ who }} {{ ended }}: something told it to stop."
  advice: Look for a timeout in your script, or ask the site. An eviction or a shutdown of the worker sends it too.

- id: exit-signal-24
  cause: runtime-exceeded
  title: *title
  values: {ended: was ended by signal 24 (SIGXCPU), exit_code: null, signal: 24}
  summary: "{{ who }} {{ ended }}: it passed a limit on CPU time."
  advice: Split the work into shorter jobs.

- id: exit-signal-25
  cause: disk-exceeded
  title: *title
  values: {ended: was ended by signal 25 (SIGXFSZ), exit_code: null, signal: 25}
  summary: "{{ who }} {{ ended }}: it passed a limit on the size of a file."
  advice: Write smaller files.
