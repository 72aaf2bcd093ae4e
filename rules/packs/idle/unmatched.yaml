# Idle jobs that no machine would run even if it were empty: for their own Requirements, or for the machines'.
# `remedy` is a change that was tried on a copy of the job, and `fitting` the machines that could then run it.

- id: idle-clause-unmet
  cause: job-requirements-unmatched
  title: "{{ 'no machine has enough ' ~ resource if resource else ('no machine meets ' ~ clauses[0])|clip(70) }}"
  values:
    <<: &of-any
      machines: 40
      glideins: false
      flocks_to: [cm.example.org]
      remedy: ask for 8,192 MB of memory
      fitting: 12
      submit_lines: [request_memory = 8192]
      has_used_more: false
    obstacles: &obstacles [{text: TARGET.Memory >= RequestMemory, machines: 0}]
    clauses: [Memory >= RequestMemory]
    resource: memory
    reasons: ["it asks for 90,000 MB of memory, and the largest machine has 8,192 MB."]
    hints: [unit]
  summary: >-
    {{ id }} {{ 'matches no machine that is in the pool now' if glideins or flocks_to else 'cannot run as it is' }}:
    {{ reasons|join(' Also, ') }}
  evidence: &met-by >-
    {% for each in obstacles %}
    {{ each.text|clip(300) }}: met by {{ each.machines|number }} of {{ machines|count('machine') }}{{ br }}
    {% endfor %}
  advice:
    - &may-arrive >-
      {% if glideins %}Machines come and go in this pool, so one that fits may still arrive.{% endif %}
      {% if flocks_to %}Its schedd also flocks to {{ flocks_to|listing }}, whose machines I did not check. If it is
      meant to run there, leave it as it is.{% endif %}
    - >-
      {% for hint in hints %}{{ {
        'unit': 'Write the unit, as in request_memory = 1GB, and raise it if the job needs more.',
        'gigabytes': 'Write request_memory = 1GB, which is 1024MB, and raise it if the job needs more.',
        'cpus': 'Ask for only as many CPUs as the program uses, which for most is 1. A whole machine is seldom free.',
        'gpus': 'If it can do without, submit it again without request_gpus. Otherwise it needs another pool.',
        'availablegpus': 'No machine has such GPUs. Submit it again with a looser require_gpus, or fewer GPUs.',
        'filesystemdomain': 'It expects to share your file system. Submit it again with should_transfer_files = yes.',
        'plugin': 'No machine can fetch its kind of URL. Check the part before :// for a typo.',
        'deferralwindow': 'Its start time has passed. Submit it again with a later deferral_time or a wider window.',
        'hasjava': 'Send a Java runtime along with a vanilla job, or use a container.',
        'container': 'It needs a machine that runs its kind of container. Ask the staff which kind this pool offers.',
        'feature': 'Its submit file asks for a feature that these machines lack.',
      }[hint] }}{{ br }}{% endfor %}
    - &remedy >-
      {% if remedy %}
      If you {{ remedy }}, {{ fitting|number }} of {{ machines|count('machine') }} can run it.{{ br }}
      {% if submit_lines %}Next time: {{ submit_lines|join(', ') }}{% endif %}
      {% elif has_used_more %}
      A request that fits would be less than it has already used, so the job itself must need less.
      {% endif %}

- id: idle-clauses-conflict
  cause: job-requirements-unmatched
  title: no machine meets all its requirements
  values: {<<: *of-any, obstacles: *obstacles, clauses: [HasGPU, Memory > 9000], offers: ["no machine has HasGPU"]}
  summary: >-
    {{ id }} {{ 'matches no machine that is in the pool now' if glideins or flocks_to else 'cannot run as it is' }}:
    some machines meet each of {{ clauses|listing }}, but none meets them all.
    {% if offers %}Of those that meet the rest, {{ offers|join(' and ') }}.{% endif %}
  evidence: *met-by
  advice: [*may-arrive, *remedy]

- id: idle-requirements-false
  cause: job-requirements-unmatched
  title: Requirements is false
  values: {<<: *of-any, obstacles: *obstacles, only_clause: true}
  summary: >-
    {{ id }} {{ 'matches no machine that is in the pool now' if glideins or flocks_to else 'cannot run as it is' }}:
    its Requirements is literally false.
  evidence: *met-by
  advice:
    - *may-arrive
    - "{% if only_clause %}Whatever else it once required is lost: add that again from your submit file.{% endif %}"
    - *remedy

- id: idle-start-rejects
  cause: slot-rejects-job
  title: machines turn it away
  values:
    <<: *of-any
    refusals: &refusals [{machines: 4, text: RequestCpus >= 8, figures: [RequestCpus = 1 CPU]}]
    reasons: [4 machines take only jobs where RequestCpus is at least 8 CPUs; this one has RequestCpus = 1 CPU.]
  summary: >-
    {{ id }} {{ 'matches no machine that is in the pool now' if glideins or flocks_to else 'cannot run as it is' }}:
    the machines that suit it turn it away. {{ reasons|join(' ') }}
  evidence: &refused-by >-
    {% for each in refusals %}
    Refused by {{ each.machines|count('machine') }}: {{ each.text|clip(300) }}
    {% if each.figures %}(with {{ each.figures|listing }}){% endif %}{{ br }}
    {% endfor %}
  advice:
    - *may-arrive
    - >-
      {% if not (remedy or has_used_more) %}
      That is the machines' own policy: ask the staff if it is meant for you.
      {% endif %}
    - *remedy

- id: idle-machines-closed
  cause: slot-rejects-job
  title: machines closed
  values: {<<: *of-any, refusals: *refusals, suitable: 4}
  summary: >-
    {{ id }} cannot start for now: no machine that suits it is taking jobs ({{ suitable|count('machine') }} looked at).
  evidence: *refused-by
  advice:
    - *may-arrive
    - That is their own state, such as draining or a failed health check. If it lasts, tell the staff.
    - *remedy
