# Removals by people, DAGMan and the schedd. Those for a limit are in memory.yaml and limits.yaml.

- id: removed-by-person
  cause: removed-by-user
  title: removed by hand
  priority: decisive
  when:
    - text: 'Asked by (?P<person>\S+) \(\S+\) through condorbot, change \w+ \(by user '
      source: remove
    - text: 'via condor_rm(?: -\w+)? \(by user (?P<person>[^)]+)\)'
    - {source: remove, text: '\(by user (?P<person>[^)]+)\)'}
    - {source: remove, text: 'via condor_rm'}
    - text: '(?:Job was aborted|Remove ?Reason)\W.{0,200}?\(by user (?P<person>[^)]+)\)'
  summary: "{{ who }} was removed by {{ person or 'its owner or an administrator' }}, with condor_rm or a tool acting for them."
  evidence: "{% if job.LastJobStatus == 5 and job.LastHoldReason %}It had been held for: {{ job.LastHoldReason|truncate(300) }}{% endif %}"
  examples:
    match:
      - {text: "via condor_rm (by user ana)", says: by ana}  # HTCondor 8.4: schedd.cpp
      - {text: "using too much memory (by user sam)", source: remove}  # HTCondor 8.4: schedd.cpp
      - text: Asked by ana (slack:U1) through condorbot, change 1f (by user condorbot)  # condorbot: holders.py
        source: remove
        says: removed by ana
      - {text: via condor_rm, source: remove}  # HTCondor
      - "Job was aborted. wrong input (by user ana)"  # HTCondor: schedd.cpp
    no_match:
      - just get rid of it via condor_rm

- id: removed-with-dag
  cause: removed-by-dagman
  title: removed with its DAG
  priority: decisive
  when:
    text:
      any:
        - 'removed because <?OtherJobRemoveRequirements.*?(?:when job \((?P<manager>[\d.]+)\)|$)'
        - 'DAG Removed: User removed'
  summary: "{{ who }} was removed because the job that manages it{{ ', %s,'|format(manager) if manager }} was removed."
  advice: If the DAG had not finished, submit it again to go on from its rescue file.
  examples:
    match:
      - text: "removed because <OtherJobRemoveRequirements = DAGManJobId =?= 40> fired when job (40.0) was removed"  # HTCondor: schedd.cpp
        says: "40.0"
      - {text: "DAG Removed: User removed scheduler job from queue.", source: remove}  # HTCondor: dagman_main.cpp

- id: removed-by-dagman
  cause: removed-by-dagman
  title: removed by DAGMan
  priority: decisive
  beats: removed-by-person
  when:
    text:
      any:
        - '(?P<aborted>DAG Abort: DAG is exiting)'
        - '(?P<node>Node Error: DAG node \S+ \()'
        - '(?P<held>DAG Limit: Max number of held)'
        - 'Startup Error: DAGMan failed to parse'
  summary: >
    {{ who }} was removed by DAGMan, because {% if aborted %}the whole DAG was aborted
    {%- elif node %}a job of the same node failed{% elif held %}its node was held too often
    {%- else %}it could not read the DAG's files when it started again{% endif %}.
  advice: The DAG's .dagman.out file names the first failure. Mend that, and submit the DAG again to go on from its rescue file.
  examples:
    match:
      - text: "Node Error: DAG node B (7.1.0) got ULOG_JOB_ABORTED event. (by user ana)"  # HTCondor: dag.cpp
        source: remove
        says: same node
      - "DAG Abort: DAG is exiting and writing rescue file."  # HTCondor: dagman_main.cpp
      - {text: "DAG Limit: Max number of held jobs was reached.", source: remove}  # HTCondor: dag.cpp
      - {text: "Startup Error: DAGMan failed to parse save file (fit.dag.save).", source: remove}  # HTCondor: dagman_main.cpp

- id: removed-spooling-failed
  cause: spooling-failed
  title: input never arrived
  priority: decisive
  when: {text: {any: ['Spooling is taking too long', 'Staging of job files failed']}}
  summary: "{{ who }} was removed because its input did not all reach the schedd."
  advice: Check that every input file can be read, submit again, and let condor_submit finish.
  examples:
    match:
      - {text: Staging of job files failed, source: remove}  # HTCondor: schedd.cpp
      - {text: Spooling is taking too long, source: remove}  # HTCondor: schedd.cpp
