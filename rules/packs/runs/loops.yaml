# Jobs that are given a machine again and again, and lose it.

- id: rerun-loop
  cause: start-loop
  title: fails and runs again
  values: {runs: 3, retries: 5, ended: failed with exit code 1}
  summary: "{{ id }} is run again and again: it has ended {{ runs|count('time') }}, and last {{ ended }}."
  advice: >-
    {% if retries %}max_retries stops it after {{ (retries + 1)|count('run') }}.
    {% else %}Its on_exit_remove keeps it queued.{% endif %}
    Unless the failure is a passing one, hold or remove it, and mend the cause.
  fixes: {label: Hold, then: hold}

- id: idle-start-loop
  cause: start-loop
  title: fails at each start
  values: {tries: 9, failed: 9, reason: Failed to transfer files, pasted: false}
  summary: >-
    {{ id }} is not waiting but failing: it was given a machine {{ tries|count('time') }}, and
    {{ failed|number ~ ' of those tries failed' if job.NumJobStarts else 'its program never started' }}.
  evidence: "{{ reason|clip(400) }}"
  advice:
    - >-
      HTCondor keeps trying, so it only looks idle. Check that its input, output and log paths exist and can be written.
      The ShadowLog on the schedd has the error in full.
    - "{% if pasted %}If it has an x509userproxy, check that file first.{% endif %}"

# Where proxies are delegated, a missing one gives this loop and no hold.
- id: idle-loop-proxy
  cause: proxy-missing
  title: proxy missing
  values: {seen_missing: true}
  confidence: likely
  summary: "{{ id }} cannot start because its proxy {{ job.x509userproxy }} is missing."
  advice: Once the file is back, the next try works by itself.
  fixes: {label: Make a new proxy, commands: "{{ run.renew_proxy }}"}
  but: {if: not seen_missing, confidence: guess, check: "I cannot see that file: check that it exists."}
