# What can be seen to be wrong with a pasted submit file before it is submitted.

- id: check-comment
  <<: &mistake {cause: submit-syntax, title: mistake in the submit file, separate: true}
  values: {command: request_memory}
  summary: The comment after {{ command }} becomes part of its value.
  advice: Put each comment on a line of its own.

- id: check-argument-quotes
  <<: *mistake
  confidence: likely
  summary: The arguments have a quote that is not closed, or a double quote in their middle, which condor_submit refuses.
  advice: >-
    Put double quotes around the whole value, and single ones around an argument with spaces: arguments = "7 'a b'".

- id: check-no-commas
  <<: *mistake
  values: {command: transfer_input_files, name: a.csv b.csv}
  confidence: guess
  summary: HTCondor takes "{{ name }}" in {{ command }} for one file, since only commas part the names.
  check: If those are several files, put commas between them.

- id: check-word
  <<: *mistake
  values: {command: stream_output, value: "yes", offered: ["true", "false"]}
  confidence: likely
  summary: condor_submit refuses {{ command }} = {{ value }}.
  advice: Write {{ offered|listing(5, 'or') if offered else 'a whole number' }}.

- id: check-evict-if-needed
  <<: *mistake
  summary: condor_submit refuses when_to_transfer_output = on_exit_or_evict with should_transfer_files = if_needed.
  advice: Set should_transfer_files = yes.

- id: check-shell-word
  <<: *mistake
  values: {command: executable, word: $HOME}
  confidence: guess
  summary: No shell reads a submit file, so {{ word }} in {{ command }} stays as it is written.
  advice: >
    {% set name = 'HOME' if word == '~' else word.strip('${}') %}Unless a script fills it in before you submit, write
    $ENV({{ name }}) for a variable of your shell{% if word != '~' %}, or $({{ name }}) for one of the submit file{% endif %}.

- id: check-conflict
  <<: *mistake
  summary: It still has the marks of a merge conflict, from <<<<<<< on, which condor_submit refuses.
  advice: Keep one of the two versions, and take the three marking lines out.

- id: check-no-value
  <<: *mistake
  values: {command: transfer_output_files}
  confidence: likely
  summary: The line {{ command }} has no = and no value.
  advice: Give it a value, or take it out.

- id: check-universe
  <<: *mistake
  values: {universe: vanila, near: vanilla}
  summary: Current HTCondor has no {{ universe }} universe.
  advice: Write universe = {{ near }}.

- id: check-requirements
  <<: *mistake
  values: {requirements: OpSys = "LINUX"}
  confidence: likely
  summary: "The requirements are no valid expression: {{ requirements|clip(200) }}"
  advice: Compare with ==, join conditions with && or ||, match the quotes and brackets, and put no comment after them.

- id: check-single-quotes
  <<: *mistake
  values: {value: LINUX}
  confidence: likely
  summary: "In the requirements, '{{ value }}' names an attribute and is no text. condor_submit accepts it, but no machine has it."
  advice: Write "{{ value }}", with double quotes.

- id: check-redirection
  <<: *mistake
  values: {name: cases.txt}
  confidence: guess
  summary: No shell reads the arguments, so the program gets the < as a word, and nothing on its standard input.
  advice: Take it out of the arguments, and put input = {{ name }} above queue.

- id: check-no-image
  <<: *mistake
  summary: docker_image is empty, and the docker universe needs one.
  advice: Name the image, as in docker_image = python:3.12.

- id: check-spelling
  <<: *mistake
  values: {command: request_memroy, near: request_memory}
  confidence: likely
  summary: "{{ command }} is no submit command, so HTCondor ignores it."
  advice: Did you mean {{ near }}?

- &size
  id: check-memory-size
  <<: *mistake
  values: {command: request_memory, value: "2,000"}
  summary: HTCondor cannot read {{ command }} = {{ value }}.
  advice: Write a number without commas, and KB, MB, GB or TB.

- {<<: *size, id: check-disk-size, values: {command: request_disk, value: "2,000"}}

- &unit
  id: check-memory-unit
  <<: *mistake
  values: {value: "2"}
  confidence: guess
  summary: request_memory = {{ value }} asks for only {{ value }} MB.
  advice: Give the unit that you mean, as in 2GB.

- {<<: *unit, id: check-disk-unit, summary: "request_disk = {{ value }} asks for only {{ value }} KB."}

- id: check-transfers-off
  <<: *mistake
  values: {command: transfer_input_files}
  summary: It has {{ command }}, but should_transfer_files = no.
  advice: Set should_transfer_files = yes, or take that line out.

- id: check-curly-quotes
  <<: *mistake
  confidence: guess
  summary: An expression has curly quotes, which HTCondor refuses.
  advice: If the file has them, and not only this paste, type them again as plain " quotes.

- id: check-forced-requirements
  <<: *mistake
  summary: +Requirements takes the place of those that HTCondor adds, so the job may be sent to a machine that cannot run it.
  advice: Write requirements without the +.

- id: check-plus-command
  <<: *mistake
  values: {command: request_gpus}
  confidence: likely
  summary: With a + before it, {{ command }} only sets an attribute of that name, and requests nothing.
  advice: Take the + out.

- id: check-unquoted
  <<: *mistake
  values: {command: +JobFlavour, value: workday}
  confidence: likely
  summary: Without quotes, {{ command }} takes {{ value }} for the name of an attribute, and is undefined.
  advice: Write {{ command }} = "{{ value }}".

- id: check-queue-from-nothing
  <<: *mistake
  confidence: likely
  summary: The queue statement names nothing after from.
  advice: Add the file that lists the items, as in queue name from names.txt.

- id: check-after-queue
  <<: *mistake
  values: {commands: [request_memory]}
  summary: No job gets {{ commands|listing }}, set below the last queue statement.
  advice: Move the queue statement to the end.

- id: check-no-queue
  <<: *mistake
  values: {whole: true}
  summary: "Add a last line: queue (without it, nothing is submitted)."
  but:
    if: not whole
    confidence: guess
    summary: It has no queue statement, so it submits nothing.
    advice: If this is the whole file, end it with a line that says queue.

- id: check-bare-interpreter
  cause: executable-missing
  title: interpreter without its path
  separate: true
  confidence: likely
  values: {name: python, placeholder: script.py, settings: [executable = /usr/bin/python3]}
  summary: "{{ name }} needs its full path: HTCondor searches no PATH."
  advice: "{% if placeholder %}Put your script's name in place of {{ placeholder }}.{% endif %}"
  fixes: &settings
    label: In the submit file, above queue
    commands: |
      {% for line in settings %}{{ line }}
      {% endfor %}

- id: check-executable-arguments
  cause: executable-missing
  title: arguments on the executable line
  separate: true
  values: {settings: [executable = run.sh, arguments = 7]}
  summary: HTCondor takes all of the executable line for one file's name. Arguments need a line of their own.
  fixes: *settings

- id: check-script-not-sent
  cause: input-missing
  title: script not transferred
  separate: true
  confidence: likely
  values: {script: fit.py, may_share: false}
  summary: "{{ 'Unless the worker shares your file system, the' if may_share else 'The' }} job will not find {{ script }}: a file in arguments is not sent along."
  advice: Add transfer_input_files = {{ script }} above queue, or add it to that line after a comma.

- id: check-windows-path
  cause: input-missing
  title: a Windows path
  separate: true
  confidence: likely
  values: {path: 'C:\data\a.csv'}
  summary: "{{ path }} is on a Windows computer, and HTCondor reads its input where you run condor_submit."
  advice: Copy the file there first, with scp, and give the name that it has there.

- id: check-shared-output
  cause: submit-syntax
  title: jobs share an output file
  values: {files: {output: job.out, error: job.err}, apart: {output: job.$(Process).out}}
  summary: The jobs all write {{ files.values()|unique|list|listing }}, and so overwrite each other.
  advice: >-
    Give each its own:
    {% for command, name in apart.items() %}{{ " and " if not loop.first }}{{ command }} = {{ name }}{% endfor %}

- id: check-no-executable
  <<: *mistake
  confidence: guess
  summary: It names no executable, so condor_submit refuses it unless the command line gives one or has -i.
  advice: Add executable = your program above the queue statement.

- id: check-disk
  <<: &refused {cause: submit-policy, separate: true}
  title: more disk than allowed
  values: {asked: 80000000, most: 40000000}
  summary: It asks for {{ asked|kib }} of disk, and {{ site.name }} stops a job at {{ most|kib }}.
  advice: Give each job less to write.

- id: check-memory
  <<: *refused
  title: more memory than allowed
  values: {asked: 16384, most: 8192}
  summary: It asks for {{ asked|mb }} of memory, and {{ site.name }} allows {{ most|mb }}.
  advice: Make each job use less.

- id: check-time
  <<: *refused
  title: more time than allowed
  values: {asked: 259200, most: 172800}
  summary: It asks for {{ asked|duration }}, and {{ site.name }} stops a job after {{ most|duration }}.
  advice: Give each job less work.

- id: check-getenv-disabled
  <<: *refused
  title: getenv is not allowed
  summary: getenv = true does not work at {{ site.name }}.
  advice: "Set the software up inside the job's script, and name only what it needs: getenv = HOME, USER."

- id: check-getenv
  cause: environment-copied
  title: getenv = true
  separate: true
  summary: getenv = true copies your login environment to workers where its paths may not exist.
  advice: >-
    Some sites refuse it. Set the software up inside the job's script, and name only what it needs: getenv = HOME, USER.

- id: check-nothing-fits
  cause: job-requirements-unmatched
  title: no machine fits
  separate: true
  values:
    machines: 40
    glideins: false
    unquoted: ""
    obstacles:
      - text: TARGET.Memory >= RequestMemory
        machines: 0
        job_values: {RequestMemory: 90000}
        offers: [{attribute: Memory, values: [8192], near: ""}]
  summary: "This job would stay idle: of {{ machines|count('machine') }}, none meets its requirements."
  evidence: >-
    {% for each in obstacles %}
    Met by {{ each.machines|number }}: {{ each.text|clip(200) }}
    {%- for name, value in each.job_values.items() %}, with {{ name }} = {{ value|classad }}{% endfor %}{{ br }}
    {% for offer in each.offers %}
    {% if offer['values'] %}
    Machines offer {{ offer.attribute }} = {{ offer['values']|map('classad')|list|listing(3, 'or') }}
    {% else %}No machine has {{ offer.attribute }}{% if offer.near %}, but they have {{ offer.near }}{% endif %}
    {% endif %}{{ br }}
    {% endfor %}{% endfor %}
  advice: >-
    {% if unquoted %}Put "{{ unquoted }}" in quotes{% else %}Lower the request or change the condition{% endif %}
    before you submit.
  but: {if: glideins, confidence: likely, check: "Machines come and go in this pool, so one may yet appear."}
