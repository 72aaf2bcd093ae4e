# Jobs that differ from the others of their campaign.

- id: running-hung
  cause: job-stalled
  title: looks hung
  confidence: likely
  values: {age: 32400, usual: 1320, share: 0, stalled: 7200}
  summary: >-
    {{ id }} hangs: it has run for {{ age|duration }} where the others took {{ usual|duration }},
    {{ "and its CPU time has not risen for " ~ stalled|duration if stalled else "at " ~ share ~ "% CPU" }}.
  advice: It may be waiting for a file or a server. Its last output shows at which step. A restart loses its work so far.

- id: running-straggler
  cause: job-slow
  title: takes far longer than the others
  values: {age: 32400, usual: 1320, share: 97}
  summary: "{{ id }} has run for {{ age|duration }} where the others took {{ usual|duration }}, at {{ share }}% CPU."
  advice: It may have more input, a slow machine or an endless loop. Its last output shows whether it gets further.

- id: exit-zero-empty-output
  cause: output-empty
  title: exit code 0, but an empty output
  values: {file: skim_50.root}
  summary: "{{ id }} exited with 0, but {{ file }} is empty, and that of other jobs is not."
  advice: A script's exit code is that of its last command. With set -e at its top, it fails when a step does.
