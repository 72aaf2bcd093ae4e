# Holds and removals for memory.

- id: memory-over-request
  cause: memory-exceeded
  title: out of memory
  priority: reason
  beats: disk-over-request
  when:
    - text: '(?:gone over (?:cgroup |its |the )?|over cgroup )memory limit(?: of (?P<memory_mb>\d+) ?M)?'
    - text: 'memory usage exceeded request_?memory.{0,60}Memory \(MB\): Usage \d+ Request (?P<memory_mb>\d+)'
    - text:
        any:
          - 'memory usage exceeded (?:request_?memory|allocated)'
          - 'Job has encountered an out-of-memory event'
          - 'Job was OOM killed'
          - 'job killed: v?mem'
    - {codes: 34, not_text: '\bdisk\b', subcodes: [0, 102]}
    - {clause: memory}
    - own_words: true
      text:
        - &memory '(?:^|[^\w/@.-]|\b(?:of|job|max)[_-])(?:memory|ram|rss|pss|v?mem|oom|swap (?:usage|space)|resident ?(?:set ?)?size|memory_?usage|request(?:ed)?[_-]?memory|maxmemory|image ?size)(?:$|[^\w/-]|[_/-](?:limit|exceed|us))'
        - any:
            - 'exceed'
            - 'due to'
            - 'too (?:much|high|large)'
            - 'limit'
            - '\bover '
            - 'excessive'
            - 'more (?:\w+ ){0,2}than'
            - 'out.of.memory'
            - '\boom\b'
            - 'greater'
            - ' >'
      not_text: &not_memory
        any:
          - 'worker node is out'
          - 'signal'
          - 'shared memory'
          - 'wast(?:e|ing)'
          - 'less than \d+ ?(?:%|percent)'
          - '(?:used only|only used) [\d.]+ ?[MG%]'
          - 'under-?(?:used|utili)'
          - '(?:held|on hold) for [a-z ]{0,10}\d+ (?:day|hour)'
    - text:
        any:
          - '\b(?:job|you) (?:has )?(?:exceeded|used more than) (?:its |the |your )?(?:amount of )?(?:(?:requested|allocated) memory|memory limit (?:of )?\d)'
          - 'Worker (?:\S+ \S+ )?exceeded \d+% memory budget'
          - 'exceeded max(?:imum allowed )?(?:PSS|RSS|VSize)'
          - 'TERM_MEMLIMIT: '
  summary: >
    {% set raised_since = memory_mb and memory_mb|int < 0.98 * (usage.memory_request or 0) %}
    {% set asked = memory_mb if raised_since else usage.memory_request or memory_mb %}
    {% if clause and clause.topic == 'memory' and not clause.follows_request and clause.limit %}
    {{ who }} went over a fixed memory limit of {{ clause.limit|mb }}{% if usage.memory %}: it used {{ usage.memory|mb }}{% endif %}.
    {% else %}
    {{ who }} {{ 'was removed because it ' if stopped == 'was removed' }}ran out of memory
    {%- if usage.memory and asked and usage.memory >= 0.9 * asked|int %}: it used {{ usage.memory|mb }} and had asked for {{ asked|mb }}.
    {% elif usage.memory and asked %}: it had asked for {{ asked|mb }}. The last measurement was only {{ usage.memory|mb }},
    which missed the peak.
    {% elif asked %}: it needed more than its {{ asked|mb }}.
    {% else %}.{% endif %}{% endif %}
  advice: >
    {% if clause and clause.topic == 'memory' and not clause.follows_request %}A larger request does not move this limit.
    Make the job use less, or have the policy changed.
    {% elif elsewhere %}Ask {{ elsewhere }} for more, such as twice as much, or have it hold less at once.
    {% elif more_memory %}It may need more than it got to use. Next time, put request_memory = {{ more_memory }} in the submit file.
    {% else %}Raise request_memory in the submit file to well above the use that the job's event log shows. If the use
    never levels off, look for a leak instead.{% endif %}
  fixes:
    - label: Raise to {{ more_memory|mb }} and release
      if: more_memory and not (clause and clause.topic == 'memory' and not clause.follows_request)
      set: {RequestMemory: "{{ more_memory }}"}
      then: release
  examples:
    match:
      - text: "Error from slot1_1@node7: memory usage exceeded request_memory"  # HTCondor: param_info.in
        code: 21
        subcode: 102
        job: {RequestMemory: 2100, MemoryUsage: 2440}
        says: ["used 2,440 MB", RequestMemory 3072]
      - text: "Job has gone over cgroup memory limit of 2048 megabytes. Last measured usage: 31 megabytes."  # HTCondor: vanilla_proc.cpp
        says: ["2,048 MB", JOB_ID RequestMemory 2560]
      - text: Job has gone over memory limit of 900 megabytes.  # HTCondor 10.0: vanilla_proc.cpp
        code: 34
        job: {RequestMemory: 900, MemoryUsage: 12}
        says: missed the peak
      - text: too big  # HTCondor: user_job_policy.cpp
        code: 26
        clause: "MemoryUsage > 8 * 1024"
        job: {MemoryUsage: 9000}
        says: "fixed memory limit of 8,192 MB"
      - Job in status 2 put on hold by SYSTEM_PERIODIC_HOLD due to memory usage 2500000.  # OSPool, in a public report
      - {text: LPC job removed by SYSTEM_PERIODIC_REMOVE due to job exceeding requested memory., says: was removed}  # the CMS LPC's SYSTEM_PERIODIC_REMOVE_REASON
      - {text: Job used more memory than requested., code: 26}  # a site's policy, in a public report
      - Removed due to memory use  # CRAB: DagmanCreator.py
      - "The job attribute PeriodicHold expression 'ResidentSetSize > RequestMemory * 1000' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
      - {text: Used too much memory, code: 26}  # HTCondor: its wiki's recipe for limits
      - "The startd put this job on hold. (At preemption time, WANT_HOLD evaluated to true: (MemoryUsage > Memory))"  # HTCondor: Resource.cpp
      - {text: "memory usage exceeded request_memory Memory (MB): Usage 1100 Request 1024", says: "its 1,024 MB"}  # HTCondor: param_info.in
      - "Error from slot1@wn1: Job has encountered an out-of-memory event."  # HTCondor: vanilla_proc.cpp
      - "Error from slot1@wn1: Job was OOM killed by cgroup memory limit before it could start. Consider requesting more memory."  # HTCondor: os_proc.cpp
      - "=>> PBS: job killed: vmem 4400000kb exceeded limit 4194304kb"  # Torque
      - {code: 34, subcode: 102}  # HTCondor: condor_holdcodes.h
      - {text: Job killed by HTCondor due to excessive memory use, source: remove}  # CRAB: RetryJob.py
      - Job held by PERIODIC_HOLD due to memory usage 2500000 greater than requested 2048000.  # a public submit file's periodic_hold_reason
      - "job has exceeded the memory limit 4400000 kB > 4194304 kB"  # PanDA pilot: memory.py
      - "distributed.nanny.memory - WARNING - Worker tcp://192.0.2.7:40112 (pid=412) exceeded 95% memory budget. Restarting..."  # Dask: worker_memory.py
      - "Job has exceeded maxPSS: 2500 MB"  # WMCore: PerformanceMonitor.py
      - "TERM_MEMLIMIT: job killed after reaching LSF memory usage limit."  # LSF
      - {text: "Error from slot1@wn1: memory usage exceeded request_memory Disk (KB) : 25 1024", source: hold}  # HTCondor: an event with its table of usage
    no_match:
      - {text: "Error from slot1@node7: the owner wants the machine back", code: 21}
      - {text: "Job has exceeded allocated disk (2 GB).", code: 34, subcode: 102}
      - {text: Please swap to the new image due to its end of life, code: 26}
      - "what is the memory limit on this cluster?"
      - I think my laptop is out of memory
      - {text: "Error from slot1@high-mem.lab.test: closed due to maintenance", code: 21}
      - {text: Worker node is out of memory, code: 26}
      - {text: Job raised a signal 9. Handling signal as if job has gone over its share of memory., code: 26}
      - {text: Too much shared memory, code: 26}
      - {text: Job is wasting too much memory, code: 26}
      - {text: "Stopped due to memory use of less than 10% of the request", code: 26}
      - {text: "Stopped due to its memory request: it used only 200 MB", code: 26}
      - {text: Stopped due to under-used memory, code: 26}
      - {text: Removed due to being held for 7 days over memory, source: remove}

- id: memory-or-disk
  cause: memory-exceeded
  title: over the memory or disk limit
  priority: reason
  confidence: guess
  when:
    own_words: true
    text: 'disk ?(?:/|or|and) ?memory'
    not_text: 'gone over'
  summary: "{{ who }} {{ stopped }} for going over its memory or its disk request, more often the memory."
  check: Compare MemoryUsage with RequestMemory, and DiskUsage with RequestDisk. Raise the one that was passed.
  fixes: &compare
    - label: Compare them
      commands: "{{ condor('history' if gone else 'q') }} {{ id }} -af:h MemoryUsage RequestMemory DiskUsage RequestDisk"
  examples:
    match:
      - "SYSTEM_PERIODIC_HOLD Disk/Memory Limit"  # a site's schedd, in a public report
    no_match:
      - {text: Job has gone over its disk or memory request, code: 26}

- id: memory-named
  cause: memory-exceeded
  title: stopped over memory
  priority: symptom
  confidence: guess
  when:
    - {own_words: true, text: *memory, not_text: [*not_memory, '\?']}
    - {codes: 34}
    - text: 'over memory limit.{0,40}(?:Peak|measured) usage'
    - own_words: true
      text: {any: ['resources? (?:\w+ ){0,2}exceed', 'out of resources']}
    - {codes: 21, subcodes: 102, not_text: 'Error from \S+ \w'}  # sites choose their own subcodes, so words come first
  summary: "{{ who }} {{ stopped }} for what it used, most likely its memory. The reason does not say how much."
  check: Compare MemoryUsage with RequestMemory, and DiskUsage with RequestDisk. Raise the one that was passed.
  fixes: *compare
  examples:
    match:
      - {text: "Memory usage higher than requested", code: 26}  # DESY's NAF, as Harvester's worker_errors.py lists it
      - {code: 34, subcode: 7}  # HTCondor: condor_holdcodes.h
      - "over memory limit of 2048 megabytes. Peak usage: 2500 megabytes."  # HTCondor
      - {text: Job resource usage exceeded a provisioned limit, code: 26}  # HTCondor
      - {text: Job out of resources, source: hold}  # HTCondor: the name of hold code 34
      - {code: 21, subcode: 102}  # HTCondor: condor_holdcodes.h
    no_match:
      - {text: "Is it the memory?", code: 26}
      - {text: "Error from slot1@wn1: the owner wants the machine back", code: 21, subcode: 102}

- id: memory-by-figures
  cause: memory-exceeded
  title: out of memory
  priority: error
  confidence: likely
  when: {own_words: true, text: '\bus(?:ed|ing|age) (?P<used>\d+) ?Mi?B\b.{0,40}\b(?P<memory_mb>\d+) ?Mi?B\b'}
  summary: "{{ who }} ran out of memory: it used {{ used|mb }} and had asked for {{ memory_mb|mb }}."
  check: The reason does not name the resource. If those are not the job's memory figures, it means disk.
  fixes:
    - label: Raise to {{ more_memory|mb }} and release
      if: more_memory
      set: {RequestMemory: "{{ more_memory }}"}
      then: release
  examples:
    match:
      - {text: "Job used 4000 MB, more than the 2000 MB requested", code: 26, says: RequestMemory 5120}  # a pool's policy, in tests/captures

- id: memory-killed
  cause: memory-exceeded
  title: killed, probably for memory
  priority: reason
  beats: memory-over-request
  confidence: likely
  when:
    - text: 'raised a signal (?:9|7)\b.*memory'
  summary: "{{ who }} was killed in the way that jobs are when they run out of memory."
  check: The job's event log shows its last measured memory. If that is near the request, raise request_memory.
  fixes:
    - label: Raise to {{ more_memory|mb }} and release
      if: more_memory
      set: {RequestMemory: "{{ more_memory }}"}
      then: release
  examples:
    match:
      - "Job raised a signal 9. Handling signal as if job has gone over memory limit."  # ctrl_bps_htcondor

- id: memory-of-worker
  cause: worker-out-of-memory
  title: the worker ran out of memory
  priority: reason
  when: {text: 'Worker node is out of memory'}
  summary: "{{ who }} was stopped because the whole worker ran out of memory. The job itself was within its request."
  fixes: {label: Release, then: release}
  examples:
    match:
      - "Error from slot1_3@wn2: Worker node is out of memory"  # HTCondor: vanilla_proc.cpp

- id: memory-request-too-high
  cause: memory-wasted
  title: asked for too much memory
  priority: reason
  beats: memory-over-request
  when:
    - clause: memory
      text:
        any:
          - 'MemoryUsage ?<=? ?[\d.* (]*RequestMemory ?(?:/|\* ?0?\.)'
          - 'MemoryUsage ?<=? ?\(?0?\.\d+ ?\* ?RequestMemory'
      not_text: '\|\|'
  summary: "{{ who }} {{ stopped }} because it used far less memory than it asked for."
  advice: Set request_memory a little above the use that the job's event log shows.
  examples:
    match:
      - "The system macro SYSTEM_PERIODIC_HOLD expression 'MemoryUsage < RequestMemory / 10' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
      - "The system macro SYSTEM_PERIODIC_HOLD expression 'MemoryUsage < 0.1 * RequestMemory' evaluated to TRUE"  # HTCondor: user_job_policy.cpp
    no_match:
      - "The system macro SYSTEM_PERIODIC_HOLD expression 'MemoryUsage < 0.1 * RequestMemory || MemoryUsage > RequestMemory' evaluated to TRUE"
