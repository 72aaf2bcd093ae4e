# General questions. How people ask each is under faq:ID in handlers/language/classifier/phrasings/faq.yaml.

- id: held
  title: What held means
  answer: >-
    A held job (H) has been stopped, by an error, a limit or a person. It stays in the queue and does not run until it
    is released, by you or by a rule of yours or the site's. Mend the cause first, or it is held again.
  buttons: {Check my jobs: why are my jobs held}

- id: idle
  title: What idle means
  answer: >-
    An idle job (I) waits for a machine, and starts by itself once one fits and has room. A held one (H) waits for you.
    If no machine can ever fit, a job stays idle without any error.
  buttons: {Check my jobs: why are my jobs idle}

- id: states
  title: The job states
  answer: "The letters in condor_q's ST column:"
  lines:
    - I  idle, waiting for a machine
    - R  running
    - H  held, until it is released
    - C  completed
    - X  removed
    - S  suspended on its machine
    - <  transferring input
    - ">  transferring output"

- id: daemons
  title: What the daemons do
  answer: |-
    The machine you log in to and run condor_submit on is the access point. Its schedd keeps the queue of your jobs, which go on after you log out, with a shadow for each running one.
    A worker (execution point) is a computer that runs jobs. It has a startd, which offers its cores and memory as slots, and a starter for each job.
    The collector lists them all, and the negotiator matches jobs to slots.

- id: dags
  title: What a DAG is
  answer: >-
    A DAG is a set of jobs, its nodes, with the order in which they must run. DAGMan, itself a job, submits each node
    once those before it have ended well.

- id: evictions
  title: What an eviction is
  answer: >-
    An evicted job lost its machine before it ended. It goes back to idle and starts again by itself, from the
    beginning unless it checkpoints. A hold or a removal of a running job is also logged as an eviction first.

- id: long-jobs
  title: How to run long jobs
  answer: Most sites stop a job after a set time. Work that needs longer has to be split up, or to checkpoint.
  site_key: runtime-exceeded
  buttons: {The limits here: limits}

- id: job-ids
  title: What a job id is
  answer: >-
    Each submission is a cluster, such as 1234, and its jobs are 1234.0, 1234.1 and so on. condor_submit prints the
    cluster. Each schedd counts by itself, so two can have the same id.
  buttons: {My jobs: status}

- id: classads
  title: What a ClassAd is
  answer: >-
    A ClassAd is the list of attributes that describes a job or a machine. Their names ignore case, and so does == on
    text, but =?= does not. Text needs its quotes, as in Arch == "X86_64".

- id: own-requirements
  title: Why machines refuse jobs
  answer: >-
    A match needs both sides to agree. Each machine has a START expression, set by the staff, and these machines' is
    false for your job, even if they are large enough. For a given job I can name the clause, and a change that passes.
  buttons: {Check my jobs: why are my jobs idle}

- id: not-considered
  title: What "not considered" means
  answer: >-
    That is usual for the first minutes after submission. In a pool with two negotiators, condor_q may also have asked
    the one that does not serve you, and then it means nothing.
  buttons: {Check my jobs: why are my jobs idle}

- id: standard-universe
  title: The standard universe
  answer: >-
    condor_compile and the standard universe are gone from current HTCondor. Build your program as usual, and submit it
    in the vanilla universe, which is the default.

- id: grid-certificate
  title: Registering a certificate
  answer: "The site must know which account your certificate belongs to. This prints the name in it:"
  lines: voms-proxy-info --identity
  site_key: identity-not-mapped

- id: proxy-unwritable
  title: A proxy cannot be written
  answer: Your home folder may be over its quota. Check, free some space, and make the proxy again.
  site_command: check_quota

- id: grid-proxy-init
  title: About grid-proxy-init
  answer: A proxy from grid-proxy-init does not name your VO, so sites that need one refuse it. Replace it.
  lines: voms-proxy-destroy
  site_command: renew_proxy

- id: new-proxy
  title: How to make a proxy
  answer: >-
    A grid proxy is a short-lived copy of your certificate, which jobs use to prove who you are. Make or renew it with
    this, and then release any jobs that were held for it.
  site_command: renew_proxy
  buttons: {When mine expires: proxy}

- id: environment
  title: A job's environment
  answer: >-
    A job starts in an empty folder on another machine, without your login environment. Set the software up inside its
    script, and list what it reads in transfer_input_files. getenv = true copies only variables, whose paths the worker
    may lack, and some sites forbid it.
  buttons: {Check my jobs: why did my jobs fail}

- id: daemon-logs
  title: Where the daemons' logs are
  answer: >-
    The ShadowLog and the SchedLog are on the schedd's machine, and may be for the staff only. The ShadowLog says why a
    job fails each time that it starts. There, this prints their paths:
  lines: condor_config_val SHADOW_LOG SCHEDD_LOG

- id: job-files
  title: Where the output goes
  answer: >-
    The submit file's output, error and log lines name those files, from the folder where you submitted. The log grows
    as the job runs. The other two, and new files in the job's top folder, come back only when it ends: until then, ask
    me for its tail. A folder that the job makes comes back only if the submit file names it:
  lines: transfer_output_files = results
  buttons: {Check my last job: why my last job}

- id: default-requests
  title: How to request resources
  answer: >-
    Put what a job needs in its submit file, above queue. The more it asks for, the longer it may
    wait. Unless the site sets others, the defaults are 128 MB and 1 CPU. For a queued job, say: set 1234.0 memory 4GB
  lines: [request_memory = 4GB, request_disk = 10GB, request_cpus = 2]
  buttons: {The largest machine: pool}

- id: memory-figures
  title: What the usage figures mean
  answer: |-
    RequestMemory is in MB and RequestDisk in KiB. Both are for the whole job, however many cores it has.
    MemoryUsage is the most that the job has used, in MB. It is worked out from ResidentSetSize, which is in KiB.
    ImageSize is virtual memory, and is no guide for a request. CPU efficiency is the CPU time over the run time of all the cores requested.
  buttons: {What my jobs used: usage}

- id: measuring
  title: How to find what a job needs
  answer: >-
    Submit a few jobs with a generous request, and ask me for "usage" once they have ended. Or run the program by hand
    like this, and read its maximum resident set size, which is in KiB. Ask for about a fifth more.
  lines: /usr/bin/time -v ./my_program

- id: bigger-waits
  title: What a large request costs
  answer: >-
    A larger request fits fewer machines, so the job may wait longer. What it asks for is kept from others whether it
    uses it or not, and many sites count that against your share. Ask for a little more than the jobs use.
  buttons: {What my jobs used: usage}

- id: walltime
  title: What counts as run time
  answer: >-
    Only the time on a machine counts, and not the wait in the queue or on hold. Most limits start again with each
    attempt, and some add the attempts up. A site may limit the time in the queue or on hold as well.
  buttons: {The limits here: limits}

- id: history
  title: How long history is kept
  answer: >-
    A schedd keeps finished jobs in its history files, and drops the oldest when those are full. That can take hours
    or months, by how busy it is. A job's own event log stays until you delete it.
  lines: condor_history 1234
  buttons: {What ended lately: recent}

- id: expired-proxy
  title: What an expired proxy does
  answer: >-
    A job whose proxy has expired can no longer use grid storage, and many sites hold or remove it. Renew the proxy in
    the same file before then, and HTCondor passes the new one on to running jobs. Held jobs also need a release.
  buttons: {My proxy: proxy}

- id: undoing
  title: What can be taken back
  answer: >-
    I change a job only when you press a preview's Confirm, and I never touch your submit file. Say "undo" to take
    back an edit or a hold. A removal is final, and so is the work that a running job loses when it is stopped.

- id: gpus
  title: How to request a GPU
  answer: >-
    Put the first line in the submit file, above queue. The second is only for a job that needs a certain kind of card, and leaves it
    fewer machines. The job finds its card in $CUDA_VISIBLE_DEVICES.
  lines: [request_gpus = 1, require_gpus = Capability >= 8.0 && GlobalMemoryMb >= 16000]
  buttons: {The GPUs here: pool}

- id: file-transfer
  title: How to transfer files
  answer: >-
    A job on another machine does not see your folder. Name your input files in the submit file, above queue, and open
    them without their paths. New files in the job's top folder come back by themselves. A file on your laptop must
    first be copied to where you submit, with scp.
  lines:
    - should_transfer_files = yes
    - transfer_input_files = data.txt, fit.py

- id: resubmit
  title: How to resubmit
  answer: >-
    A held job only needs a release. One that has left the queue must be submitted again: tell me "rerun 1234", and I
    work out the commands for just those that failed. A DAG, submitted again from its folder, skips the nodes that are done.
  lines: condor_submit_dag FILE.dag

- id: release
  title: How to release jobs
  answer: >-
    A release lets a held job try again. Mend the cause, and then tell me "release 1234" or "release my held jobs". I
    show a preview first. Or type:
  lines: condor_release 1234
  buttons: {Why they are held: why are my jobs held}

- id: hold
  title: How to hold jobs
  answer: >-
    Tell me "hold 1234", and later "release 1234". I show a preview first. A running job is stopped, and starts from the
    beginning unless it checkpoints. In a submit file it is hold = true. Or type:
  lines: condor_hold 1234

- id: effects
  title: What each change does
  answer: |-
    A hold or a restart stops a running job. It keeps its id, and starts from the beginning unless it checkpoints. A held job uses none of your share.
    A release makes a held job idle again, and does not read the submit file anew. An edit keeps its id and its place among your jobs, and counts from its next start.
    A removal is final, and takes a DAG's nodes with it. Files that have come back stay, and those on the worker are lost.
    A rerun submits an ended job again, under a new id.

- id: remove
  title: How to remove jobs
  answer: 'Tell me "remove 1234.0", "remove 1234" for a whole cluster, or "remove all my jobs". I show a preview first. Or type:'
  lines: [condor_rm 1234.0, "condor_rm $USER  # all of yours"]
  buttons: {My jobs: status}

- id: submit
  title: How to submit a job
  answer: >-
    A submit file is a text file that tells HTCondor what to run and what it needs. Write this in job.sub and run
    condor_submit job.sub. A shell script must start with #!/bin/bash, and a Python one with #!/usr/bin/env python3. Paste your submit file here, and I will
    check it.
  lines:
    - executable = run.sh
    - output = job.$(Process).out
    - error = job.$(Process).err
    - log = job.log
    - request_memory = 2GB
    - queue 1

- id: write-submit
  title: A submit file to start from
  answer: >-
    I do not write submit files to order. This one makes a job for each input file: put in your own script, files and
    memory, and paste it here for a check.
  lines:
    - executable = run.sh
    - arguments = $Fnx(file)
    - transfer_input_files = $(file)
    - output = job.$(Process).out
    - error = job.$(Process).err
    - log = job.log
    - request_memory = 4GB
    - queue file matching files inputs/*

- id: monitoring
  title: Web monitoring
  answer: I keep no charts or averages, but I can show your jobs, and how full the pool is now.
  buttons: {My jobs: status, The pool: pool}

- id: ticket
  title: How to open a ticket
  answer: >-
    Ask me about the job, or paste the error, and in chat press or say "I need a person": the staff then get
    all that I checked. In a ticket, give the job's id, its schedd and the exact error.

- id: many-jobs
  title: How to submit many jobs
  answer: >-
    One submit file can make many jobs. $(Process) counts from 0 and $(Cluster) is the submission's number, so they can
    tell the jobs' arguments and files apart. The remap gives each job's result.txt a name of its own.
  lines:
    - arguments = $(Process)
    - output = job.$(Process).out
    - transfer_output_remaps = "result.txt = result.$(Process).txt"
    - "# Then one of these"
    - queue 100
    - queue file matching *.root
    - queue mass, width from points.txt

- id: throttling
  title: How to throttle jobs
  answer: >-
    This keeps only so many jobs of a submission in the queue at a time, and makes the others as those leave. For a DAG,
    use condor_submit_dag -maxjobs.
  lines: max_materialize = 50

- id: job-order
  title: How to order your jobs
  answer: A higher priority makes a job start before your other ones. It gains nothing against other users' jobs.
  lines: [priority = 10, condor_prio -p 10 1234.0]

- id: fair-share
  title: How fair share works
  answer: >-
    Users share the pool in inverse ratio to their priority value. It follows the cores that a user has had lately,
    fading by half each day unless the site chose otherwise, times a factor that the staff set.
  buttons: {My priority: priority}

- id: accounting-groups
  title: Accounting groups
  answer: >-
    A site can divide its pool between groups, each with a quota, and the members of a group share that. The staff know
    which groups you may use, and many sites set yours by themselves.
  lines: accounting_group = group_physics

- id: retries
  title: How to retry automatically
  answer: >-
    The first line runs a job again when it exits with an error. Add the other two only for jobs that get held for
    their memory: they release each with twice what it used. From HTCondor 25.1, retry_request_memory = 8GB does that in one line. Neither helps
    where the site removes such jobs.
  lines:
    - max_retries = 3
    - request_memory = ifThenElse(isUndefined(MemoryUsage), 2048, max({2048, 2 * MemoryUsage}))
    - periodic_release = NumJobStarts < 4 && regexp("memory", HoldReason, "i")

- id: checkpoints
  title: How to checkpoint
  answer: >-
    The program has to save its state itself, exit with an agreed code, and read that state when it starts. HTCondor
    then keeps the files and starts it again, so that an eviction loses only the work since the last checkpoint.
  lines: [checkpoint_exit_code = 85, transfer_checkpoint_files = state.dat]

- id: containers
  title: How to use a container
  answer: Name the image in the submit file, above queue. It can be a .sif file, an unpacked folder or a Docker image.
  lines: [universe = container, "container_image = docker://almalinux:9"]

- id: variables
  title: How to set variables
  answer: Set them in the submit file, above queue, or export them at the top of the job's script.
  lines: environment = "OMP_NUM_THREADS=1 LABEL='two words'"

- id: software
  title: How to bring software
  answer: >-
    A worker has none of what you installed on the login machine, unless they share a file system. Set the software up
    in the job's script: from CVMFS, from a packed environment that you list in transfer_input_files, or in a container.

- id: python-packages
  title: How to bring Python packages
  answer: >-
    Install them into a folder, and send that with the job. The worker needs the same version of Python: if it has
    another, use a container.
  site_key: software
  lines:
    - "# Once, where you submit"
    - python3 -m pip install --target packages numpy
    - "# Above queue, beside your other inputs"
    - transfer_input_files = packages
    - environment = "PYTHONPATH=packages"

- id: output-elsewhere
  title: How to redirect output
  answer: >-
    A remap gives an output another name or folder when it comes back. initialdir moves all of a job's relative paths,
    except its executable's.
  lines: ['transfer_output_remaps = "out.root = results/out$(Process).root"', initialdir = run$(Process)]

- id: scratch
  title: The scratch folder
  answer: >-
    A job runs in a scratch folder, $_CONDOR_SCRATCH_DIR, which is deleted when it ends. Only new files at its top level
    come back, or else those in transfer_output_files.

- id: large-data
  title: How to handle large data
  answer: >-
    transfer_input_files sends a copy for every job through the schedd, which suits only small files. Put large data on
    the site's storage, and read it from there or give its URL as the input. The site's guide says which storage.

- id: three-files
  title: Log, output and error
  answer: >-
    A program prints its ordinary text on stdout, and its error messages on stderr. They go to the files that output and
    error name in the submit file. log is HTCondor's own record of the job: when it started, what it used, and why it was
    held or ended.

- id: email
  title: Mail from HTCondor
  answer: If the site sends mail, these lines ask for it. I can also send you a DM, if you say "watch 1234".
  lines: [notification = Complete, notify_user = you@example.org]

- id: dry-run
  title: How to check a submit file
  answer: This prints the job that a file would make, and submits nothing. Or paste the file here, and I will check it.
  lines: condor_submit -dry-run - job.sub

- id: interactive
  title: Interactive jobs
  answer: This waits for a machine that meets the file's requests, and opens a shell on it, if the site allows that.
  lines: condor_submit -interactive job.sub

- id: universes
  title: The universes
  answer: >-
    The universe is the kind of job. vanilla, the default, runs an ordinary program on a worker. container adds an image,
    local and scheduler run on the schedd's own machine, grid passes the job to another system, and parallel is for MPI.

- id: glideins
  title: What a glidein is
  answer: >-
    A glidein, or pilot, is a job at another site that starts an HTCondor worker there, which then joins this pool for
    a while. So machines come and go, and more are asked for when jobs wait.

- id: dag-order
  title: How to chain jobs
  answer: >-
    List the jobs and their order in a file, and run condor_submit_dag on it. If a node fails, DAGMan writes a rescue
    file, so that the same command then skips the nodes that are done.
  lines: [JOB skim skim.sub, JOB merge merge.sub, PARENT skim CHILD merge]

- id: scripts
  title: Scripts as executables
  answer: >-
    A script that is the executable needs Unix line endings, and a first line that names its interpreter. Take the one for
    its language, of Python, R, Perl, Julia and the shell:
  lines: ["#!/usr/bin/env python3", "#!/usr/bin/env Rscript", "#!/usr/bin/env perl", "#!/usr/bin/env julia", "#!/bin/bash"]

- id: operators
  title: ClassAd operators
  answer: >-
    == gives undefined if either side is missing, and a requirement that is undefined does not match. =?= is always true
    or false, and minds case. =!= is its opposite.

- id: editing
  title: How to edit a queued job
  answer: >-
    A queued job does not see changes to its submit file, even after a release: remove it and submit it again. Or edit
    the job in the queue. A running job keeps what it was given until it starts again, so hold it, edit
    it and release it. I do that for you if you say: set 1234.0 memory 4GB
  lines: condor_qedit 1234.0 RequestMemory 4096

- id: job-length
  title: How long a job should be
  answer: >-
    Jobs of about one to some hours do best. Those of a few minutes spend much of their time on starting and on
    transfers, and those of days lose much to an eviction or a time limit.
  buttons: {The limits here: limits}

- id: choosing-machines
  title: How to choose machines
  answer: requirements says which machines will do, and rank which of them you prefer. Each clause leaves fewer machines.
  lines: requirements = OpSysMajorVer == 9 && Machine =!= "node17.example.org"
  buttons: {What the sites offer: sites}

- id: tools
  title: HTCondor's own tools
  answer: "The first lists jobs that have left the queue. The second says why one does not match, clause by clause:"
  lines: [condor_history -limit 10 $USER, condor_q -better-analyze 1234.0]
  buttons: {Check my jobs: why my jobs}

- id: added-requirements
  title: Clauses that you did not write
  answer: >-
    condor_submit adds clauses for the architecture, the operating system, your requests and file transfer, so that a job
    goes only where it can run. A site may add its own.

- id: workflow-tools
  title: Workflow tools
  answer: >-
    Snakemake, Nextflow, dask (through dask-jobqueue), law and Pegasus can all submit to HTCondor. Set that up by the
    tool's own guide. Their jobs are ordinary ones, so you can ask me about them.

# How-tos that have no answer here. The part of the id after the slash is the manual's.

- id: manual
  title: HTCondor's manual
  answer: I have no answer of my own to that. Try HTCondor's manual, which begins with a quick start.
  links: {The manual: "https://htcondor.readthedocs.io/en/latest/users-manual/"}

- id: manual/submit
  title: The manual on submit files
  answer: >-
    I have no answer of my own to that. Every submit command is described in HTCondor's manual.
  site_key: manual
  links:
    Submit commands: https://htcondor.readthedocs.io/en/latest/man-pages/htcondor-jdl.html

- id: manual/dags
  title: The manual on DAGMan
  answer: >-
    I have no answer of my own to that. DAGMan has its own part of HTCondor's manual.
  site_key: manual
  links:
    DAGMan: https://htcondor.readthedocs.io/en/latest/automated-workflows/index.html

- id: manual/python
  title: The manual on Python
  answer: >-
    I have no answer of my own to that. The Python bindings are described in HTCondor's manual.
  site_key: manual
  links:
    Python bindings: https://htcondor.readthedocs.io/en/latest/apis/python-bindings/index.html

- id: manual/parallel
  title: The manual on MPI jobs
  answer: >-
    I have no answer of my own to that. Jobs on several machines need the parallel universe, which the staff must have set up. It is described in HTCondor's manual.
  site_key: manual
  links:
    Parallel jobs: https://htcondor.readthedocs.io/en/latest/users-manual/env-of-job.html#parallel-jobs-including-mpi-jobs

- id: manual/tools
  title: The manual on the tools
  answer: >-
    I have no answer of my own to that. Each tool has its page in HTCondor's manual.
  site_key: manual
  links:
    Commands: https://htcondor.readthedocs.io/en/latest/man-pages/index.html

- id: manual/classads
  title: The manual on ClassAds
  answer: >-
    I have no answer of my own to that. The language and its attributes are described in HTCondor's manual.
  site_key: manual
  links:
    ClassAds: https://htcondor.readthedocs.io/en/latest/classads/index.html
    Job attributes: https://htcondor.readthedocs.io/en/latest/classad-attributes/job-classad-attributes.html

- id: manual/security
  title: The manual on security
  answer: >-
    I have no answer of my own to that. Tokens and the other ways to authenticate are described in HTCondor's manual.
  site_key: manual
  links:
    Security: https://htcondor.readthedocs.io/en/latest/admin-manual/security.html

- id: manual/admin
  title: The manual on running a pool
  answer: >-
    I have no answer of my own to that. That is for a pool's administrators. It is described in HTCondor's manual.
  site_key: manual
  links:
    Administrators' manual: https://htcondor.readthedocs.io/en/latest/admin-manual/index.html

# What the bot cannot know or do.

- id: token-expiry
  title: When a token expires
  declines: true
  answer: "I cannot see your tokens, or when they expire. On the access point, the first shows your own, and the second lists those stored for jobs:"
  lines: htdecodetoken -H
  site_command: check_tokens

- id: kerberos-expiry
  title: When a Kerberos ticket expires
  declines: true
  answer: "I cannot see your Kerberos ticket or your AFS token. These show them, and kinit renews the ticket:"
  lines: [klist, tokens]

- id: quota
  title: Your storage quota
  declines: true
  answer: "I cannot see or change storage quotas. This shows that of your home folder; other storage has a tool of its own:"
  site_command: check_quota
  site_key: quota-exceeded

- id: search-logs
  title: Searching output files
  declines: true
  answer: "I cannot search your jobs' files. In their folder, this lists those that have a text:"
  lines: grep -l 'TEXT' *.err *.out

- id: more-time
  title: More time for a job
  declines: true
  answer: >-
    I cannot extend a job's time limit. If you set it yourself, as with allowed_execute_duration, raise it: ask me why
    the job is held for the commands. To the site's limit only the staff can make an exception. Otherwise the job has to
    checkpoint, or be split into shorter ones.
  site_key: runtime-exceeded
  buttons: {The limits here: limits, I need a person: I need a person}

- id: wait-ahead
  title: How long a job would wait
  declines: true
  answer: >-
    I cannot tell how long a job would wait before it is submitted. That depends on what is free then, and on your
    priority. A smaller request fits more machines.
  buttons: {What is free now: pool, My priority: priority}

- id: most-running
  title: How many jobs you may have
  declines: true
  answer: >-
    I cannot give a number. How many run at once follows your share of the pool, and the site may cap both the running
    and the queued ones. If a cap keeps your jobs waiting, I name it when you ask why they are idle.
  buttons: {Check my jobs: why are my jobs idle, My priority: priority}

- id: fetch-files
  title: Files of a running job
  declines: true
  answer: "I cannot copy files out of a running job. Where the site allows condor_ssh_to_job, this does:"
  lines: condor_ssh_to_job 1234.0 'cat FILE' > FILE

- id: own-files
  title: Your files and programs
  declines: true
  answer: I cannot open, change or run your files. I can explain an error or check a submit file, if you paste it.

- id: account-request
  title: Accounts and shares
  declines: true
  answer: I cannot make or mend accounts and logins, or change anyone's share. The staff can.
  site_key: ticket
  buttons: {I need a person: I need a person}
