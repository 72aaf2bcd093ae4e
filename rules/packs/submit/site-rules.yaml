# Refusals that a site words itself (SUBMIT_REQUIREMENT_<name>_REASON, or a wrapper of condor_submit), by their kind.

- id: submit-site-closed
  cause: submit-policy
  title: the schedd takes no jobs
  priority: error
  beats: submit-refused-by-site
  when:
    text:
      - &refused '(?:Failed to commit job submission into the queue\.? ?(?:ERROR|\|)|commit transaction: ?SCHEDD:\d+:|(?:^|\s)(?-i:SCHEDD):2:)'
      - '(?:queue\.|SCHEDD:\d+:)(?:.{0,300} )?(?:maintenance|downtime|draining|decommission|being retired|not accepting (?:new )?(?:jobs|submissions))'
  summary: Nothing was submitted, because the site has closed this schedd to new jobs.
  advice: Nothing is wrong with your job. Use another schedd, or wait for the time that the site has announced.
  examples:
    match:
      - "Failed to commit job submission into the queue. ERROR: ap2 is draining for an upgrade"  # HTCondor: submit_job.cpp

- id: submit-site-wants-group
  cause: submit-policy
  title: project or group refused
  priority: error
  beats: submit-refused-by-site
  when:
    text:  # As a word of the message, and no part of a path or a prompt.
      - *refused
      - '(?:queue\.|SCHEDD:\d+:)(?:[^$]{0,300}[ +"''|])?(?:MY\.)?(?:project\w*|accounting\w*|AcctGroup\w*|allocation|member of)(?:$|[ .,:;="''])'
  summary: Nothing was submitted, because the job names no project or accounting group that this site lets you use.
  advice: >
    Set the one that the message asks for above the queue line, as accounting_group = NAME or +ProjectName = "NAME". If
    it is spelt right, ask the staff to add you to it.
  examples:
    match:
      - "Failed to commit job submission into the queue. ERROR: Invalid accounting_group lab.test"  # HTCondor: submit_job.cpp
    no_match:
      - "Failed to commit job submission into the queue. ERROR: Logs may not be in /pnfs/project/ana"
      - "Failed to commit job submission into the queue. ERROR: No interactive jobs here [ana@ap1 project]$"

- id: submit-site-limits-request
  cause: submit-policy
  title: request outside the site's limits
  priority: error
  beats: submit-refused-by-site
  when:
    text:
      - *refused
      - '(?:queue\.|SCHEDD:\d+:)(?:[^$]{0,300}?[ ("''|])??[\w+.]*?(?P<what>memory|disk|cpus|cores|gpus|run ?time|wall ?time)'
      - any:
          - 'at (?:most|least)'
          - 'minimum'
  summary: Nothing was submitted, because the job's request for {{ what|lower }} is outside what this site allows.
  advice: Change the request to suit the message, and check its unit. A bare number is MB of memory, but KB of disk.
  examples:
    match:
      - text: "Failed to commit job submission into the queue. ERROR: Ask for at most 16 cores"  # HTCondor: submit_job.cpp
        says: request for cores
      - "ERROR: Failed to commit job submission into the queue. ERROR: All jobs must request at least 1 GB of memory."  # HTCondor: submit-requirements.rst
      - "ERROR: Failed to commit job submission into the queue. ERROR: Job requested 512 MB of memory, but the minimum is 1024 MB"  # golang-htcondor's sample SUBMIT_REQUIREMENT
    no_match:
      - "Failed to commit job submission into the queue. ERROR: At most one log may be in /disk2"
      - "ERROR: Failed to commit job submission into the queue. ERROR: Disk quota exceeded"

- id: submit-site-forbids-path
  cause: submit-policy
  title: path not allowed
  priority: error
  beats: submit-refused-by-site
  when:
    text:
      - *refused
      - '(?:queue\.|SCHEDD:\d+:).{0,300}?\s(?P<place>/(?:afs|eos|home|pnfs|staging|nfs|tmp|cvmfs))\b'
      - 'not\b'
  summary: Nothing was submitted, because of this site's rule about files in {{ place }}.
  advice: Check the folder that you submit from, and the paths of executable, log, output, error and the transferred files.
  examples:
    match:
      - {text: "Failed to commit job submission into the queue. ERROR: Logs may not be in /pnfs", says: "in /pnfs"}  # HTCondor: submit_job.cpp

- id: submit-site-refusal-alone
  cause: submit-policy
  title: refused by the site
  priority: step
  confidence: guess  # without condor_submit's own line before it
  when:
    text:
      - '(?-i:ERROR): .{0,120}(?:\bjobs?\b.{0,30}\b(?:submi|request)|submi\w+ (?:of )?jobs|universe|this access point|schedd|accounting.group|request_?(?:memory|disk|cpus|gpus)|JobFlavour|transfer_\w+put_files)'
      - any:
          - 'not (?:allowed|permitted|accepted|authori[sz]ed to submit|a member)'
    not_text: {any: ['sbatch', 'qsub', '\bbsub', 'slurm', '\?$']}
  summary: This reads as one of the site's own rules for submissions.
  check: If condor_submit said so, nothing was submitted. Change what the message names, and submit again.
  examples:
    match:
      - "ERROR: Submitting jobs from /data is not permitted!"  # a site's policy, in a public report
    no_match:
      - "ERROR: only admins are allowed to do that"
      - "sbatch: ERROR: Submission of jobs is not allowed by Slurm"
      - "qsub: ERROR: Submission of jobs is not allowed"
      - "bsub: ERROR: Submission of jobs is not allowed"
      - "what does this mean, ERROR: Submission of jobs is not allowed?"

- id: submit-setting-demanded
  cause: submit-policy
  title: the site wants a setting
  priority: symptom
  confidence: guess  # people advise each other in the same words
  when:
    - text: '\b(?P<name>request_?(?:disk|memory|cpus|gpus)|Project_?Name|accounting_?group(?:_user)?|AcctGroup|JobFlavour|MaxRuntime)\W{0,2} (?:\w+ )?(?:is required|must be (?:set|specified|defined|one of)|(?:is|was) (?:not (?:set|specified|defined|valid|allowed)|missing))'
      not_text: {any: ['\?', '\bI\b', '\b(?:exceed\w*|higher|larger|more)\b']}
  summary: This site takes a job only with a valid {{ name }}.
  check: If condor_submit said so, set it in the submit file, above the queue line. The site's documentation lists the values that it takes.
  examples:
    match:
      - "ERROR: accounting_group is required"  # a site's policy, in a public report
    no_match:
      - "I hear that request_disk is required?"
      - request_memory must be set to a larger value

- id: submit-site-warns
  cause: submit-policy
  title: submitted with a warning
  priority: topic
  confidence: guess
  when: {text: 'Committed job submission into the queue with the following warning'}
  summary: The job was submitted, but the site warns that it does not meet one of its rules.
  check: The lines after this one say which. A site often warns for a while before it starts to refuse.
  examples:
    match:
      - "WARNING: Committed job submission into the queue with the following warning(s):"  # HTCondor: submit.cpp
