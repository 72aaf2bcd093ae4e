# General questions. The first entry whose `asks` fits answers; HOW, WHAT and WHERE stand for the openings in faq.py.
# Failing that, a question goes to the entry whose examples it is most like.

- id: held
  asks:
    - \bwhat (?:does|do)\b.{0,25}\b(?:held|hold|H)\b.{0,20}\bmean|\bwhat (?:does )?it means?\b.{0,30}\b(?:held|on hold)\b
    - 'WHAT (?:held|hold|on hold)(?: job| state| status)?\W*$'
  answer: >-
    A held job (H) has been stopped, by an error, a limit or a person. It stays in the queue and does not run until it
    is released. Mend the cause first, or it is held again.
  buttons: {Check my jobs: why are my jobs held}
  examples: [what does being held actually mean, what does held mean, what does the H mean in condor_q, what does it mean when a job is on hold]

- id: idle
  asks:
    - \bwhat (?:does|do)\b.{0,25}\bidle\b.{0,20}\bmean|\bwhat (?:does )?it means?\b.{0,30}\bidle\b
    - 'WHAT idle(?: job| state| status)?\W*$|\bdifference between\b.*\bidle\b'
  answer: >-
    An idle job (I) waits for a machine, and starts by itself once one fits and has room. A held one (H) waits for you.
    If no machine can ever fit, a job stays idle without any error.
  buttons: {Check my jobs: why are my jobs idle}
  examples: [what does idle mean, "what's the difference between idle and held?"]

- id: states
  asks:
    - '\bST column\b|\bwhat (?:does|do)\b.{0,20}\s["'']?[IRCXS<>]["'']?(?: status| state)? (?:mean|stand)'
    - '(?:WHAT|\bwhat do(?: the)?) (?:job )?(?:states|statuses|status (?:codes|letters))\b'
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
  examples: [what do the letters of condor_q stand for, what does status X mean, what does < mean in the ST column, what are the job states]

- id: daemons
  asks: WHAT (?:schedd|scheduler|access point|startd|starter|shadow|negotiator|collector|slot|execution point)s?\W*$
  answer: |-
    The schedd (access point) keeps the queue, with a shadow for each running job.
    A worker (execution point) runs a startd, which offers its cores and memory as slots, and a starter for each job.
    The collector lists them all, and the negotiator matches jobs to slots.
  examples: [what does the negotiator do, what is the shadow for, what is a schedd, "what's the negotiator?"]

- id: dags
  asks: WHAT dag(?:man)?\W*$
  answer: >-
    A DAG is a set of jobs, its nodes, with the order in which they must run. DAGMan, itself a job, submits each node
    once those before it have ended well.
  examples: ["what's a dag", what is dagman good for]

- id: evictions
  asks: \bwhat does\b.{0,20}\b(?:evict|preempt)\w*\W? mean|WHAT (?:eviction|preemption)\W*$
  answer: >-
    An evicted job lost its machine before it ended. It goes back to idle and starts again by itself, from the
    beginning unless it checkpoints. A hold or a removal of a running job is also logged as an eviction first.
  examples: [what does evicted mean, how does preemption work]

- id: long-jobs
  asks: HOW run\b.{0,20}\b(?:for|longer|more than)\b.{0,15}\b(?:hours?|days?|weeks?|limit)\b
  answer: Most sites stop a job after a set time. Work that needs longer has to be split up, or to checkpoint.
  site_key: runtime-exceeded
  buttons: {The limits here: limits}
  examples: can i run a job for 5 days

- id: job-ids
  asks:
    - 'WHAT (?:job ?id|cluster(?: ?id)?|proc(?:ess)?(?: ?id)?)\W*$'
    - (?:HOW (?:find|get|know|see)|WHERE|WHAT) (?:my |the )?job(?:'s)? ?(?:id|number)\W*$
  answer: >-
    Each submission is a cluster, such as 1234, and its jobs are 1234.0, 1234.1 and so on. condor_submit prints the
    cluster. Each schedd counts by itself, so two can have the same id.
  buttons: {My jobs: status}
  examples: [the difference between a cluster and a proc, what is a cluster id, how do I find my job id]

- id: classads
  asks: WHAT class ?ads?\W*$|\bcase[ -]?(?:in)?sensitive\b
  answer: >-
    A ClassAd is the list of attributes that describes a job or a machine. Their names ignore case, and so does == on
    text, but =?= does not. Text needs its quotes, as in Arch == "X86_64".
  examples: [what is a classad, are classad values case sensitive]

- id: own-requirements
  asks: \b(?:their|machines?'?s?) "?own requirements\b|WHAT START expression\W*$
  answer: >-
    A match needs both sides to agree. Each machine has a START expression, set by the staff, and these machines' is
    false for your job, even if they are large enough. For a given job I can name the clause, and a change that passes.
  buttons: {Check my jobs: why are my jobs idle}
  examples: ['what does "reject your job because of their own requirements" mean']

- id: not-considered
  asks: \bnot (?:yet )?(?:being |been )?consider(?:ed|ing)\b.{0,30}\bmatchmak
  answer: >-
    That is usual for the first minutes after submission. In a pool with two negotiators, condor_q may also have asked
    the one that does not serve you, and then it means nothing.
  buttons: {Check my jobs: why are my jobs idle}
  examples: [better-analyze says my job is not being considered for matchmaking]

- id: standard-universe
  asks: \bcondor_compile\b|\bstandard universe\b
  answer: >-
    condor_compile and the standard universe are gone from current HTCondor. Build your program as usual, and submit it
    in the vanilla universe, which is the default.
  examples: [how do i use condor_compile]

- id: grid-certificate
  asks: (?:HOW|\bneed to|\bwhere (?:do|can) i) (?:register|associate|map)\b.{0,25}\b(?:cert\w*|DN)\b
  answer: "The site must know which account your certificate belongs to. This prints the name in it:"
  lines: voms-proxy-info --identity
  site_key: identity-not-mapped
  examples: [how do i register my grid certificate]

- id: proxy-unwritable
  asks: (?:\bcan'?t|\bcannot|\bcould ?n[o']t|\bunable to|\bfail\w* to) (?:write|save)\b.{0,15}\bproxy\b
  answer: Your home folder may be over its quota. Check, free some space, and make the proxy again.
  site_command: check_quota
  examples: ["voms-proxy-init can't write the proxy file"]

- id: grid-proxy-init
  asks: \bgrid-proxy-init\b
  answer: A proxy from grid-proxy-init does not name your VO, so sites that need one refuse it. Replace it.
  lines: voms-proxy-destroy
  site_command: renew_proxy
  examples: [i did grid-proxy-init and still cant submit]

- id: new-proxy
  asks:
    - (?:HOW|\bneed to) (?:get|make|create|renew|refresh|extend|init\w*)\b.{0,20}\bproxy\b
    - WHAT (?:grid |voms |x509 )?proxy\W*$
  answer: >-
    A grid proxy is a short-lived copy of your certificate, which jobs use to prove who you are. Make or renew it with
    this, and then release any jobs that were held for it.
  site_command: renew_proxy
  buttons: {When mine expires: proxy}
  examples: [how do i get a proxy, how do i renew my voms proxy, what is a grid proxy, the purpose of a grid proxy]

- id: environment
  asks:
    - \bgetenv\b
    - \b(?:works?|runs?)\b.{0,15}\b(?:interactively|locally|by hand|on (?:the login|my laptop))\b.{0,25}\b(?:but|not)\b
  answer: >-
    A job starts in an empty folder on another machine, without your login environment. Set the software up inside its
    script, and list what it reads in transfer_input_files. getenv = true copies only variables, whose paths the worker
    may lack, and some sites forbid it.
  buttons: {Check my jobs: why did my jobs fail}
  examples: [my script works interactively but fails on condor, should i use getenv = true]

- id: daemon-logs
  asks: '(?:WHERE|WHAT|HOW (?:read|see|find))(?: the)? (?:shadow|sched)d? ?log\b'
  answer: >-
    The ShadowLog and the SchedLog are on the schedd's machine, and may be for the staff only. The ShadowLog says why a
    job fails each time that it starts. There, this prints their paths:
  lines: condor_config_val SHADOW_LOG SCHEDD_LOG
  examples: [where is the ShadowLog]

- id: job-files
  asks:
    - WHERE (?:(?:the )?(?:output|results?)|(?:the |my )?(?:job'?s? )?(?:stdout|stderr|logs?|error file))\b
    - \b(?:output|stdout|\.out) (?:file )?is (?:still )?empty\b
  answer: >-
    The submit file's output, error and log lines name those files, from the folder where you submitted. The log grows
    as the job runs. The other two, and new files in the job's top folder, come back only when it ends: until then, ask
    me for its tail.
  buttons: {Check my last job: why my last job}
  examples: [where do i find the log file, "where is my stdout, the job is still running", my output file is empty]

- id: default-requests
  asks:
    - HOW (?:request|ask for|get|use|give\b.{0,12}) (?:an? |more |\d+ ?\w* (?:of )?)?(?:memory|ram|disk|cpus?|cores?|gpus?)\b
    - WHAT request_(?:memory|disk|cpus|gpus)\W*$
    - WHAT default (?:memory|ram|disk|cpus?|request\w*)\b
  answer: >-
    Put what a job needs in its submit file, and request_gpus = 1 for a GPU. The more it asks for, the longer it may
    wait. Unless the site sets others, the defaults are 128 MB and 1 CPU. For a queued job, say: set 1234.0 memory 4GB
  lines: [request_memory = 4GB, request_disk = 10GB, request_cpus = 2]
  buttons: {The largest machine: pool}
  examples: [the syntax to ask for a gpu in a submit file, how do i request more cpus, what is the default memory, how can I get a GPU, what is request_memory]

- id: file-transfer
  asks: HOW (?:transfer|send|copy|get|bring)\b.{0,20}\b(?:files?|inputs?|data)\b
  answer: >-
    Name them in the submit file. Inputs land in the job's own folder, so its script opens them without their paths.
    If an output that is named there is not written, the job is held.
  lines:
    - should_transfer_files = yes
    - transfer_input_files = data.txt, fit.py
    - transfer_output_files = result.root
  examples: [sending input files along with a job, getting the results copied back, how do I transfer input files]

- id: resubmit
  asks: HOW (?:re-?submit|re-?run|retry|restart)\b
  answer: >-
    A held job only needs a release. One that has left the queue must be submitted again: ask me about its cluster, as
    in "why 1234", and I write a queue statement for just those that failed. A DAG, submitted again, skips the nodes
    that are done.
  examples: [how do i resubmit just those, how to rerun failed jobs]

- id: release
  asks: HOW (?:release|unhold)\b
  answer: 'Mend the cause, and then tell me "release 1234" or "release my held jobs". I show a preview first. Or type:'
  lines: condor_release 1234
  buttons: {Why they are held: why are my jobs held}
  examples: [how do I release my jobs]

- id: remove
  asks: HOW (?:cancel|kill|remove|delete|stop|abort)\b.{0,20}\b(?:jobs?|clusters?|dags?)\b
  answer: 'Tell me "remove 1234.0", or "remove 1234" for a whole cluster. I show a preview first. Or type:'
  lines: condor_rm 1234.0
  buttons: {My jobs: status}
  examples: [how do I cancel my job, how to kill all jobs]

- id: submit
  asks: HOW (?:submit|run|start|write|make)\b.{0,15}\b(?:jobs?|submit file|scripts?|programs?)\b(?!.*\b(?:faster|sooner|different|each|per|in|inside|after)\b)
  answer: >-
    Write this in job.sub and run condor_submit job.sub. The script needs a first line such as #!/bin/bash. Paste your
    submit file here, and I will check it.
  lines:
    - executable = run.sh
    - output = job.$(Process).out
    - error = job.$(Process).err
    - log = job.log
    - request_memory = 2GB
    - queue 1
  examples: [how do i submit a job, how to write a submit file]

- id: monitoring
  asks: (?:\bis there|WHERE)\b.{0,20}\b(?:web ?(?:page|site)|dashboard|grafana|landscape)\b|\b(?:average|typical|usual) (?:wait|queue)\w*
  answer: I keep no charts or averages, but I can show your jobs, and how full the pool is now.
  buttons: {My jobs: status, The pool: pool}
  examples: [is there a web page to monitor my jobs, "what's the average wait time"]

- id: ticket
  asks:
    - \b(?:talk|speak|need|want|contact|reach)\b.{0,12}\b(?:human|person|admins?|staff|support)\W*$
    - \b(?:open|file|submit|create|raise) an? (?:\w+ )?ticket\b
  answer: >-
    Ask me about the job, or paste the error, and in chat press or say "I need a person": the staff then get
    all that I checked. In a ticket, give the job's id, its schedd and the exact error.
  even_with_a_job: true
  examples: [is there a real person here, please escalate this, who runs the system, can an admin look at it, forward this to the support team, "none of that worked, how do i open a ticket"]

- id: many-jobs
  answer: >-
    One submit file can make many jobs. $(Process) counts from 0 and $(Cluster) is the submission's number, so they can
    tell the jobs' arguments and files apart. Any one of these queue lines will do:
  lines:
    - arguments = $(Process)
    - queue 100
    - queue file matching *.root
    - queue mass, width from points.txt
  examples:
    - what does $(Process) mean in a submit file
    - is there something like a slurm job array
    - submitting many jobs with different arguments
    - how do I run 100 jobs with different seeds
    - one job for each input file, or each line of a list
    - syntax of the queue statement for a parameter scan

- id: throttling
  answer: >-
    This keeps only so many jobs of a submission in the queue at a time, and makes the others as those leave. For a DAG,
    use condor_submit_dag -maxjobs.
  lines: max_materialize = 50
  examples:
    - a way to limit how many of my jobs run at once
    - throttling a big submission so that only some run at the same time
    - what is late materialization

- id: job-order
  answer: A higher priority makes a job start before your other ones. It gains nothing against other users' jobs.
  lines: [priority = 10, condor_prio -p 10 1234.0]
  examples: [making some of my own jobs go first, the keyword for the order of my own jobs, what does condor_prio do]

- id: fair-share
  answer: >-
    Users share the pool in inverse ratio to their priority value. It follows the cores that a user has had lately,
    fading by half each day unless the site chose otherwise, times a factor that the staff set.
  buttons: {My priority: priority}
  examples: [how is fair share calculated, how does the user priority formula work, what is effective priority]

- id: accounting-groups
  answer: >-
    A site can divide its pool between groups, each with a quota, and the members of a group share that. The staff know
    which groups you may use, and many sites set yours by themselves.
  lines: accounting_group = group_physics
  examples: [how do accounting groups work, what is a group quota, charging jobs to a different accounting group]

- id: retries
  answer: >-
    The first line runs a job again when it exits with an error. The second, in recent versions of HTCondor, runs it
    again with a larger request when it goes over its memory.
  lines: [max_retries = 3, retry_request_memory = 8GB]
  examples:
    - making failed jobs retry automatically
    - a memory request that grows automatically on each attempt
    - what does max_retries do
    - a way to have jobs release themselves automatically

- id: checkpoints
  answer: >-
    The program has to save its state itself, exit with an agreed code, and read that state when it starts. HTCondor
    then keeps the files and starts it again, so that an eviction loses only the work since the last checkpoint.
  lines: [checkpoint_exit_code = 85, transfer_checkpoint_files = state.dat]
  examples: [how does checkpointing work, saving state so that a long job survives an eviction, what is a checkpoint]

- id: containers
  answer: Name the image in the submit file. It can be a .sif file, an unpacked folder or a Docker image.
  lines: [universe = container, "container_image = docker://almalinux:9"]
  examples: [running inside an apptainer image, using a docker container for my job, what is the container universe]

- id: variables
  answer: Set them in the submit file, or export them at the top of the job's script.
  lines: environment = "OMP_NUM_THREADS=1 LABEL='two words'"
  examples: [setting environment variables in the submit file, passing an env var such as PATH to a job]

- id: software
  answer: >-
    A worker has none of what you installed on the login machine, unless they share a file system. Set the software up
    in the job's script: from CVMFS, from a packed environment that you list in transfer_input_files, or in a container.
  examples: [using my conda environment in a job, getting python packages onto the workers, installing software for jobs, making a tarball of cmssw]

- id: output-elsewhere
  answer: >-
    A remap gives an output another name or folder when it comes back. initialdir moves all of a job's relative paths,
    except its executable's.
  lines: ['transfer_output_remaps = "out.root = results/out$(Process).root"', initialdir = run$(Process)]
  examples: [sending output files to a different folder, renaming outputs when they come back, what does initialdir do]

- id: scratch
  answer: >-
    A job runs in a scratch folder, $_CONDOR_SCRATCH_DIR, which is deleted when it ends. Only new files at its top level
    come back, or else those in transfer_output_files.
  examples: [what happens to files left in the scratch directory, are files in subdirectories copied back at the end]

- id: large-data
  answer: >-
    transfer_input_files sends a copy for every job through the schedd, which suits only small files. Put large data on
    the site's storage, and read it from there or give its URL as the input. The site's guide says which storage.
  examples: [the best way to get a large dataset to every job, input files of 50 GB, where to put big data for jobs to read]

- id: three-files
  answer: >-
    output and error get what your program prints on stdout and stderr. log is HTCondor's own record of the job: when it
    started, what it used, and why it was held or ended.
  examples: ["the difference between the log, output and error files", what is the .log file for]

- id: email
  answer: If the site sends mail, these lines ask for it. I can also send you a DM, if you say "watch 1234".
  lines: [notification = Complete, notify_user = you@example.org]
  examples: [getting an email on completion, making condor send mail when a job ends, what does notify_user do]

- id: dry-run
  answer: This prints the job that a file would make, and submits nothing. Or paste the file here, and I will check it.
  lines: condor_submit -dry-run - job.sub
  examples: [checking a submit file without submitting it, is there a dry run, validating the syntax of a jdl]

- id: interactive
  answer: This waits for a machine that meets the file's requests, and opens a shell on it, if the site allows that.
  lines: condor_submit -interactive job.sub
  examples: [starting an interactive session on a worker, is there an interactive job like srun]

- id: universes
  answer: >-
    The universe is the kind of job. vanilla, the default, runs an ordinary program on a worker. container adds an image,
    local and scheduler run on the schedd's own machine, grid passes the job to another system, and parallel is for MPI.
  examples: [what is the vanilla universe, which universe is the right one, running an mpi program]

- id: glideins
  answer: >-
    A glidein, or pilot, is a job at another site that starts an HTCondor worker there, which then joins this pool for
    a while. So machines come and go, and more are asked for when jobs wait.
  examples: [what is a glidein, how do glideins work]

- id: dag-order
  answer: >-
    List the jobs and their order in a file, and run condor_submit_dag on it. If a node fails, DAGMan writes a rescue
    file, so that the same command then skips the nodes that are done.
  lines: [JOB skim skim.sub, JOB merge merge.sub, PARENT skim CHILD merge]
  examples: [making one job depend on another, a merge step that runs after the others, what is a rescue dag]

- id: scripts
  answer: A script that is the executable needs a first line that names its interpreter, and Unix line endings.
  lines: "#!/bin/bash"
  examples: [does a script need a shebang, what is a wrapper script supposed to begin with]

- id: operators
  answer: >-
    == gives undefined if either side is missing, and a requirement that is undefined does not match. =?= is always true
    or false, and minds case. =!= is its opposite.
  examples: ["the difference between =?= and ==", "what does the =!= operator do", what does undefined mean in an expression]
  asks: '(?:\bwhat|\bdifference)\b.*=[?!]='

- id: editing
  answer: >-
    An edit changes the job in the queue. A running job keeps what it was given until it starts again, so hold it, edit
    it and release it. I do that for you if you say: set 1234.0 memory 4GB
  lines: condor_qedit 1234.0 RequestMemory 4096
  examples: [does condor_qedit affect running jobs, is it possible to edit a job after submitting it]

- id: job-length
  answer: >-
    Jobs of about one to some hours do best. Those of a few minutes spend much of their time on starting and on
    transfers, and those of days lose much to an eviction or a time limit.
  buttons: {The limits here: limits}
  examples: [is it better to have many short jobs or a few long ones, the ideal length of a job]

- id: choosing-machines
  answer: requirements says which machines will do, and rank which of them you prefer. Each clause leaves fewer machines.
  lines: requirements = OpSysMajorVer == 9 && Machine =!= "node17.example.org"
  buttons: {What the sites offer: sites}
  examples: [writing a requirements expression, requiring a specific operating system, what does rank do in a submit file]

- id: tools
  answer: "The first lists jobs that have left the queue. The second says why one does not match, clause by clause:"
  lines: [condor_history -limit 10 $USER, condor_q -better-analyze 1234.0]
  buttons: {Check my jobs: why my jobs}
  examples: [how to read condor_history, what does -better-analyze add to -analyze, listing jobs that finished long ago]

- id: manual
  answer: I have no answer of my own to that. Try HTCondor's manual, which begins with a quick start.
  links: {The manual: "https://htcondor.readthedocs.io/en/latest/users-manual/"}
  examples:
    - a good tutorial for beginners
    - where is the htcondor documentation
    - turning on debug logging for a daemon
    - configuring a knob in condor_config
    - how does flocking between pools work
    - using the python bindings
    - installing or upgrading htcondor
    - what does this flag or option of condor_submit do
    - which option of condor_q changes how it lists jobs
    - conceptually, how does one differ from the other
    - partitionable versus dynamic slots
    - the proper way to drain a node for maintenance
    - what is cvmfs for
    - how do people run matlab on condor
    - the meaning of ImageSize vs MemoryUsage
    - a table of the hold reason codes
    - idtokens versus scitokens
    - the syntax of a periodic expression
