# What a pasted condor_q -analyze or -better-analyze shows. `row` is true for a row of -analyze:summary, which stands
# for `alike` more jobs. `unmet` are the conditions that nothing meets, and `figures` the values that they name.

- id: analysis-nothing-fits
  cause: job-requirements-unmatched
  title: no machine fits
  values:
    <<: &of-any {name: "12.0", row: false, alike: 0}
    machines: 40
    unmet: [TARGET.Memory >= RequestMemory]
    figures: [RequestMemory = 90000]
    only_sizes: false
    requirements: ""
    reverse: false
  summary: >-
    {% if reverse %}The slot does not meet
    {% elif machines > 1 %}None of the {{ machines|number }} machines meets
    {% else %}No machine meets{% endif %} the requirements of {{ name }}.
  evidence:
    - "{% for each in unmet or () %}No slot has: {{ each }}{{ br }}{% endfor %}{{ (figures or ())|join(br) }}"
    - "{{ requirements or '' }}"
  advice: Lower the request or drop the condition, with condor_qedit and in the submit file.
  fixes: {label: See which fails, if: not (unmet or reverse), commands: "condor_q -better-analyze {{ id }}"}
  but:
    - <<: &row
        if: row
        evidence: "{% if alike %}The same goes for {{ alike|count('more idle job') }} of the same kind.{% endif %}"
        advice: []
        fixes: {label: See the conditions, commands: "condor_q -better-analyze {{ id }}"}
        confidence: likely
        check: Busy machines show only what they have left.
      summary: No machine suits {{ name }}.
    # A partitionable slot shows only what is left of it, so a full pool looks like one that is too small.
    - if: only_sizes
      confidence: likely
      check: "Busy machines show only what they have left: condor_status -compact gives their sizes."

- id: analysis-slots-refuse
  cause: slot-rejects-job
  title: refused by the slots
  values: {<<: *of-any, slots: 12}
  summary: >-
    {{ 'All ' ~ slots|number if slots > 1 else 'The' }} slots that would suit {{ name }} refuse it, by a requirement on
    the machine's side.
  advice: They may be kept for other users or kinds of job, or lack the disk, memory or cores for it.
  fixes: {label: See what one wants, commands: "condor_q -better-analyze -reverse -machine SLOT {{ id }}"}
  but: {<<: *row, summary: "The slots that suit {{ name }} refuse it."}

- id: analysis-slot-refuses
  cause: slot-rejects-job
  title: refused by the slots
  values: {name: "12.0", slots: 1, unmet: [TARGET.RequestCpus >= 8], figures: [RequestCpus = 1]}
  summary: The {{ 'slots refuse' if slots > 1 else 'slot refuses' }} {{ name }} by a requirement on the machine's side.
  evidence: "{% for each in unmet %}The slot wants: {{ each }}{{ br }}{% endfor %}{{ figures|join(br) }}"
  advice: Change the job so that one of these holds, or ask the staff whether the slot's START is meant to be so.
  but: {if: not unmet, advice: Add -better-analyze -machine SLOT to see which condition it is.}

- id: analysis-waiting
  cause: pool-busy
  title: waiting its turn
  values:
    <<: *of-any
    free: 0
    busy: 12
    offline: 0
    passed_over: 0
    refusal: insufficient priority
    cut_short: false
    not_considered: false
  confidence: likely
  summary: Machines suit {{ name }}, and it is waiting its turn.
  evidence:
    - >-
      {% set slots = [
        free and free|number ~ ' could run it',
        busy and busy|number ~ ' fit and are in use',
        offline and offline|number ~ ' fit and are offline',
        passed_over and passed_over|number ~ ' fit and were not given to it',
      ]|select|list %}
      {% if slots %}Slots: {{ slots|listing }}.{% endif %}
    - "{% if refusal %}Last refusal: {{ refusal }}{% endif %}"
  advice: If it stays idle for hours, check your priority with condor_userprio, and its log for failed starts.
  but:
    - *row
    - {if: cut_short, confidence: guess, check: "The summary is cut short: paste all of it."}
    - {if: not_considered, confidence: guess, summary: "Matchmaking has not reached {{ name }} yet."}
