# The nodes that a DAG's log or rescue file shows to have failed. Where another rule has `explained` why, it follows.

- id: dag-nodes-failed
  cause: job-failed
  title: "{{ 'node' if nodes|length == 1 else 'nodes' }} {{ nodes|listing(10) }}{{ '' if explained else ': ' ~ {'job': how, 'PRE': 'PRE script failed', 'POST': 'POST script failed', 'submit': 'not submitted', 'unknown': 'failed'}.get(failed, failed) }}"
  values: {nodes: [fit], failed: job, retried: false, how: exit code 1, errors: [], submit_file: "", explained: false, by_hand: false}
  summary: >
    {% set one = nodes|length == 1 %}
    The DAG's {{ 'node' if one else 'nodes' }} {{ nodes|listing(50) }}
    {% if failed == 'submit' %}could not be submitted
    {%- if submit_file %}, because DAGMan cannot open the submit file {{ submit_file }}{% endif %}.
    {% elif failed == 'held' %}{{ 'is' if one else 'are' }} held.
    {% elif failed == 'removed' %}failed, because {{ 'its job was' if one else 'their jobs were' }} removed.
    {% elif failed in ('PRE', 'POST') %}failed, because the {{ failed }} script ended with {{ how }}.
    {% elif failed == 'job' and not explained %}failed with {{ how }}.
    {% else %}failed.{% endif %}
  evidence: "{{ errors|join(br) }}"
  advice:
    - >
      {% if explained %}
      {% elif submit_file %}Check its name in the DAG file. It is looked for in the node's DIR, or else where the DAG was submitted.
      {% elif failed == 'submit' %}Run condor_submit -dry-run /dev/null on the node's submit file, with its VARS as name=value.
      {% elif failed in ('PRE', 'POST') %}DAGMan keeps a script's output only with SCRIPT DEBUG, so run it by hand in the node's folder.
      {% elif failed == 'job' %}Send me the node's stderr, which should say why.
      {% elif failed == 'unknown' %}This does not say why. Send me the DAG's .dagman.out file.
      {% else %}This does not say why. Send me the DAG's .nodes.log file.{% endif %}
    - "{% if retried %}DAGMan is trying again.{% elif failed != 'held' %}{{ 'When you are ready' if by_hand else 'Once that is mended' }}, submit the DAG again, and it runs only what is left.{% endif %}"
  but:
    - {if: submit_file, cause: input-missing}
    - {if: "failed in ('submit', 'held', 'removed')", cause: unknown}

- id: log-restarts
  cause: too-many-restarts
  title: starts again and again
  values: {starts: 7, run: 24000, reason: Job was evicted., evicted: false}
  summary: >
    {{ who }} has started {{ starts|count('time') }} without finishing, after about {{ run|duration }} each time.
  evidence: "{{ reason|clip(400) }}"
  advice: >
    {% if not reason %}The log does not say what ended those runs, so the worker or the schedd probably went away.{% endif %}
    Each start loses the work so far.
    {% if run < 600 %}Shorter jobs will not cure runs that brief, so ask the staff what ends them on those machines.
    {% else %}Split it into shorter jobs, or have it save checkpoints.{% endif %}
    If it always stops at the same point, check its memory use.
  but:
    if: evicted
    cause: evicted
    summary: >
      {{ who }} has started {{ starts|count('time') }} without finishing, because it keeps being evicted, after about
      {{ run|duration }} each time.

- id: log-post-script
  cause: job-failed
  title: POST script failed
  values: {exit_code: 2}
  vague: true
  summary: "{{ who }} succeeded, but its POST script ended with exit code {{ exit_code }}, which fails the node."
  advice: DAGMan keeps a script's output only with SCRIPT DEBUG, so run it by hand in the node's folder.

- id: log-dagman-exit
  cause: job-failed
  title: exit code {{ exit_code }}
  values: {exit_code: 1}
  vague: true
  summary: >
    {{ who }} failed with exit code {{ exit_code }}. It ran on the access point, as DAGMan does, for which that code
    means only that the DAG {{ 'failed' if exit_code == 1 else 'was aborted' }}.
  advice: Send me the DAG's .dagman.out file, which names the nodes and says why. If it is no DAG, send me its stderr.
