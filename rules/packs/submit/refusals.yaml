# Well-formed submissions and edits that the schedd or the site refuses.

- id: submit-getenv-forbidden
  cause: submit-policy
  title: getenv is not allowed
  priority: decisive
  when: {text: {any: ['getenv ?= ?true.{0,30}not allowed', 'ERROR.{0,200}SUBMIT_ALLOW_GETENV']}}
  summary: Nothing was submitted, because this site does not allow getenv = true.
  advice: Name the variables that you need (getenv = HOME, X509_USER_PROXY), or set them up in the job's script.
  examples:
    match:
      - "ERROR: getenv = true command not allowed because administrator has set SUBMIT_ALLOW_GETENV = false"  # HTCondor: submit_utils.cpp

- id: submit-as-root
  cause: submit-policy
  title: root may not submit
  priority: decisive
  when: {text: 'as user/group 0'}
  summary: Nothing was submitted, because HTCondor takes no jobs from root.
  advice: Submit as an ordinary user, also inside a container.
  examples:
    match:
      - "ERROR: Submitting jobs as user/group 0 (root) is not allowed for security reasons."  # HTCondor 8.8: submit.cpp

- id: submit-too-many-jobs
  cause: submit-limit
  title: too many jobs
  priority: decisive
  when:
    - text: '(?:exceed\w*|reached|over) \W?(?P<limit>(?:SUBMIT_)?MAX_(?:JOBS|PROCS)_(?:SUB|PER|IN)\w+|-maxjobs)'
    - text: '(?P<limit>MAX_JOBS_(?:SUBMITTED|PER_\w+))\W{0,2} ?(?:exceeded|limit|reached)'
    - text:
        any:
          - 'Number of submitted (?:jobs|clusters) would exceed'
          - 'next ProcId to be \d+, but Schedd says -[234]\b'
  summary: Nothing was submitted, because that many jobs would pass the limit {{ limit or "on queued jobs" }}.
  advice: >
    Remove held jobs that you no longer need, submit fewer at once, or add max_materialize = 1000 above queue, so that the schedd
    makes the jobs as others finish.
  examples:
    match:
      - {text: "ERROR: Failed to create proc Number of submitted jobs would exceed MAX_JOBS_PER_OWNER", says: PER_OWNER}  # HTCondor: schedd_client.cpp
      - "expected next ProcId to be 1000, but Schedd says -3"  # HTCondor: dagman_submit.cpp
      - "MAX_JOBS_SUBMITTED exceeded, submit failed. Current total is 20000. Limit is 20000"  # HTCondor: condor_qmgr.h
    no_match:
      - "Error: you cannot submit more than 5 jobs on a trial account"
      - "sbatch: error: you may not submit more than 500 jobs at once"
      - "qsub: error: you may not submit more than 500 jobs at once"
      - "bsub: error: you may not submit more than 500 jobs at once"

- id: submit-user-not-enabled
  cause: submit-policy
  title: account may not submit
  priority: decisive  # the staff's words for why may name any limit
  when:
    - text:
        any:
          - 'Use condor_qusers to add user'
          - 'User \S+@\S+ is disabled : '
          - 'Failed to create new User record'
          - 'next ProcId to be \d+, but Schedd says -[567]\b'
    - text:
        - 'User \S+ is disabled'
        - &of_the_schedd
          any:
            - 'SCHEDD:\d'
            - 'Failed to (?:create (?:cluster|proc)|commit job)'
            - 'queue manager'
            - 'Submitting job'
            - 'condor'
  summary: Nothing was submitted, because your account on that schedd is disabled, or was never enabled.
  advice: The staff can enable it with condor_qusers.
  examples:
    match:
      - "ERROR: User ana@lab.test is disabled : left the group"  # HTCondor: qmgmt.cpp
      - "Unknown User ana@lab.test. Use condor_qusers to add user before submitting jobs."  # HTCondor: qmgmt.cpp
      - "Failed to create new User record for ana@lab.test."  # HTCondor: qmgmt.cpp
      - "ERROR: expected next ProcId to be 0, but Schedd says -5"  # HTCondor: dagman_submit.cpp
      - "Submitting job(s) ERROR: Failed to create cluster SCHEDD:13:User ana@lab.test is disabled"  # HTCondor 10.0: submit.cpp
      - "$ condor_submit fit.sub ERROR: Failed to connect to local queue manager User ana@lab.test is disabled"  # HTCondor: qmgmt.cpp
    no_match:
      - "ERROR: User bo@lab.test is disabled"

- id: submit-edit-refused
  cause: submit-policy
  title: edit refused
  priority: error
  confidence: likely
  when:
    - text:
        any:
          - 'Update of (?:\w+ )?attribute "(?P<name>\w+)" is not allowed'
          - 'Failed to set attribute "(?P<other>\w+)" (?:for job|by constraint)'
    - text: '(?:Attempt to edit (?:secure|immutable)|Unauthorized setting of protected) attribute (?P<name>\w+)'
  summary: The schedd does not let you change {{ name or other }} of that job.
  check: Check that the job is yours and still in the queue. If it is, the attribute is protected, so submit the job again with the new value.
  examples:
    match:
      - {text: 'Failed to set attribute "AcctGroup" for job 61.0', says: AcctGroup}  # HTCondor: qedit.cpp
      - 'Update of protected attribute "Owner" is not allowed.'  # HTCondor
      - Attempt to edit immutable attribute ClusterId in job 61.0  # HTCondor: qmgmt.cpp

- id: submit-owner-refused
  cause: identity-not-mapped
  title: owner does not match
  priority: reason
  confidence: likely
  when:
    - text:
        any:
          - 'Failed to set (?:Owner|User)=\S+ for job'
          - 'SetAttribute security violation'
          - 'OwnerCheck\S* .{0,30}(?:failed|reject)'
      not_text: 'for job \S+ \((?:110|60)\)'
    - text:  # a daemon that acts for the owner
        any:
          - 'Setting (?:owner|OsUser|User) to .{1,80}(?:not (?:a valid|permitted)|when active owner)'
          - 'SetEffectiveOwner.{0,30}(?:fail|violation)'
      not_text: 'active owner is .condor'
    - text:  # in SetAttribute, it is auth-not-your-job
        any:
          - 'The given user is not allowed to own jobs'
          - 'Setting job owner to \S+ is not permitted'
          - 'UserCheck\(\S+\) failed in (?:[^S]|S[^e])'
  summary: The schedd knows you under another name than the job's owner, or has no such account.
  fixes: {label: See who the schedd takes you for, commands: condor_ping -verbose -type schedd WRITE}
  examples:
    match:
      - 'ERROR: Failed to set Owner="ana" for job 31.0 (13)'  # HTCondor: submit.cpp
      - The given user is not allowed to own jobs  # HTCondor: submit.cpp
      - "SetAttribute security violation: setting owner to bob when active owner is ana"  # HTCondor: qmgmt.cpp
      - "OwnerCheck: reject read-only client"  # HTCondor: qmgmt.cpp
      - "Setting OsUser to ghost, which is not a valid OS account"  # HTCondor: qmgmt.cpp
      - "SetEffectiveOwner(bob) failed with errno=13: Permission denied."  # HTCondor
      - Setting job owner to bob is not permitted  # HTCondor
      - "UserCheck(bob) failed in DestroyProc for job 61.0"  # HTCondor
    no_match:
      - "OwnerCheck(ana) failed in SetAttribute for job 61.0 (110)"
      - 'SetEffectiveOwner security violation: setting owner to ana when active owner is "condor"'

- id: submit-refused-by-site
  cause: submit-policy
  title: refused by the site
  priority: error
  beats: [auth-no-method-worked]
  when:
    - text: 'Failed to commit job submission into the queue\.? ?(?:(?:ERROR:?|\|) ?\S.{6}|\w.{12})'
      not_text: 'into the queue\.? ?(?:ERROR:? )?(?:AUTHENTICATE|SECMAN|CEDAR|Failed to (?:connect|queue))'
    - text:
        any:
          - 'Submi(?:t|ssion) requirement \S+ (?:not met|evaluated to|failed to evaluate)'
          - 'Failed to apply a required job transform'
    - text:
        any:
          - '(?:submit|submission|schedd|universe)\w*\b.{0,80}has been disabled by the administrator'
          - 'pool does not accept \w+ universe'
          - 'ERROR: Log file \S+ is on NFS\.'
    - text:
        any:
          - 'schedds cannot use /eos paths'
          - 'Non-supported submit file'
          - '(?:Failed to commit|SCHEDD:\d+:).{0,200}(?:not allowed|must (?:be|specify|set)|required|not permitted|rejected)'
    - text:
        any:
          - 'Unable to commit transaction: ?SCHEDD:\d+:\w'
          - '(?-i:ERROR): \S+=\S+ has been disabled by the administrator'
    - text:
        - 'Project \S+ is suspended'
        - *of_the_schedd
  summary: Nothing was submitted, because the job breaks one of this site's rules for submissions.
  advice: The site's own words above say which. Change the submit file to suit, and submit again.
  examples:
    match:
      - "ERROR: Failed to commit job submission into the queue. ERROR: Interactive jobs belong on ap3."  # HTCondor: submit.cpp
      - "Unable to commit transaction: SCHEDD:2:No interactive jobs here"  # HTCondor: schedd.cpp
      - Submit requirement NotVanilla not met.  # HTCondor
      - Failed to apply a required job transform.  # HTCondor: qmgmt.cpp
      - "Submitting job(s) ERROR: universe=local has been disabled by the administrator."  # HTCondor: submit_utils.cpp
      - "ERROR: This pool does not accept standard universe jobs."  # HTCondor: ap-policy-configuration.rst
      - "ERROR: Log file /nfs/ana/job.log is on NFS. This could cause log file corruption."  # HTCondor
      - "Standard batch schedds cannot use /eos paths directly within the submit file."  # CERN's batch system, in a public report
      - "ERROR: Failed to commit job submission into the queue. ERROR: The bid for this job is outside the valid margin."  # a site's policy, in a public report
      - "SCHEDD:13:Project lab is suspended"  # HTCondor
      - Non-supported submit file  # CERN's batch system, in a public report
      - "ERROR: Failed to commit job submission into the queue. ERROR: Authentication is required to set attributes"  # HTCondor: submit.cpp
    no_match:
      - This feature has been disabled by the administrator
      - "WARNING: Can't determine whether log file /home/ana/a.log is on NFS"
      - "ERROR: Project webshop is suspended"
      - "ERROR: Failed to commit job submission into the queue. ERROR: AUTHENTICATE:1003:Failed to authenticate with any method"

- id: submit-refused-by-schedd
  cause: submit-policy
  title: refused by the schedd
  priority: report
  confidence: likely
  when: {text: '(?:^|[^\w:])(?-i:SCHEDD):[1-4]: ?[a-z]'}
  summary: The schedd refused the request, in words that the site's own rules for submissions give it.
  advice: Change what it names in the submit file, and submit again.
  examples:
    match:
      - "SCHEDD:2:Invalid value for search tag: lab.test"  # LIGO's schedds, in public code

- id: submit-not-committed
  cause: submit-policy
  title: submission refused
  priority: step
  confidence: guess
  when:
    text:
      any:
        - 'Unable to commit transaction:\W*$'
        - 'Failed to comm+it (?:job submission|and disconnect|ongoing trans)'
        - 'QMGMT rejected job submission'
        - 'ERROR: Failed to queue job'
        - 'aborting entire submit'
  summary: The schedd refused the submission, most often because of a site rule or a limit on jobs.
  check: The lines that follow this one, or the SchedLog at that time, give its reason.
  examples:
    match:
      - "ERROR: Failed to commit job submission into the queue."  # HTCondor: submit.cpp
      - "Unable to commit transaction:"  # HTCondor: schedd.cpp
      - QMGMT rejected job submission.  # HTCondor: qmgmt_receivers.cpp
      - "ERROR: Failed to queue job."  # HTCondor: submit.cpp
      - "ERROR: Failed set Cmd=fit.sh cluster 61 - aborting entire submit"  # HTCondor: submit.cpp
    no_match:
      - "error: failed to commit transaction (conflicting files)"

- id: submit-no-new-job
  cause: submit-limit
  title: no new job
  priority: report
  confidence: guess
  when:
    text:
      any:
        - 'Failed to create (?:a )?(?:new )?(?:proc|cluster)(?: id|\.|$| ERROR)'
        - 'Cannot allocate a cluster id'
  summary: The schedd would not make another job, most often because a limit on queued jobs is reached.
  check: See how many you have with condor_q -totals. The SchedLog gives the reason.
  examples:
    match:
      - "ERROR: Failed to create cluster"  # HTCondor 10.0: submit.cpp
      - Cannot allocate a cluster id  # HTCondor: qmgmt_receivers.cpp

- id: submit-no-late-materialization
  cause: submit-policy
  title: no late materialization
  priority: reason
  when:
    text:
      any:
        - 'Late materialization is not allowed'
        - '(?:not support|too old to support|only an older) late materialization'
  summary: Nothing was submitted, because this schedd does not make jobs bit by bit.
  advice: Take max_materialize and max_idle out of the submit file, and -factory off the command.
  examples:
    match:
      - "ERROR: The SCHEDD is too old to support late materialization"  # HTCondor: submit.cpp
      - "ERROR: Late materialization is not allowed by this SCHEDD"  # HTCondor: submit.cpp
