# What the wrappers that experiments put around a job say in its place: Pegasus, CRAB and WMAgent, the PanDA pilot, DIRAC,
# jobsub and Slurm. They sum up an error that is often printed nearby, so they rank below the exact rules.
# The codes of four and five digits are those of CMS's wrappers.

- id: wrapper-cannot-run
  cause: executable-missing
  title: the wrapper could not run the program
  priority: report
  confidence: guess
  when:
    - text:
        any:
          - 'main job specification is invalid or missing'
          - 'Unable to execute the specified binary'
          - '(?-i:Transform) (?:not found|could not be downloaded)'
    - text:
        any:
          - 'execve\(\): \S+ No such file'
          - '(?:Unable|Failed) to (?:find|locate) (?:the )?(?:user |job )?executable'
          - '(?-i:Application not found)\W.{0,100}(?:DIRAC|JobWrapper)'
    - text:
        any:
          - 'Path to executable \S+ not found'
          - '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}5011[01]\b'
  summary: The wrapper could not start the job's program, most likely because it is not at that path on the worker.
  check: Check that the program is sent with the job or is on a disk that the worker sees, and that it is executable and built for that system.
  examples:
    match:
      - "kickstart[41]: FATAL: The main job specification is invalid or missing."  # Pegasus
      - "slurmstepd: error: execve(): fit: No such file or directory"  # Slurm: task.c
      - Job wrapper finished with exit code 50110.  # CRAB: RetryJob.py
      - "FATAL: Unable to execute the specified binary. It might not exist, have the correct permissions, or be of the right type for the current system."  # Pegasus: pegasus-kickstart.c
      - Transform could not be downloaded  # PanDA pilot: errorcodes.py
      - "Application not found: fit.sh, in JobWrapper"  # DIRAC
      - Path to executable fit.sh not found  # DIRAC
      - "GetExecutableAndArgumentsByExtention: failed to locate the executable, perl.exe, to handle files with extension '*.pl'."  # HTCondor: executable_scripts.WINDOWS.cpp

- id: wrapper-input-missing
  cause: input-missing
  title: input not found
  priority: report
  confidence: likely
  when:
    - text:
        any:
          - 'Expected local file does not exist'
          - 'Input file is missing in storage'
          - '(?-i:Replica not found)'
          - 'No (?:matching )?replicas (?:were )?found'
          - 'Input (?:Data|Sandbox) (?:Not Available|Resolution failed)'
          - 'Failed (?:to download|Downloading) (?:the )?Input ?Sandbox'
    - text: {any: ['MissingInputException', 'Failed in files upload']}
  summary: The wrapper did not find one of the job's input files.
  check: Check its name and that a copy exists. If it is another job's output, look at why that job did not write it.
  examples:
    match:
      - "pilot: Replica not found for data.0042.root"  # PanDA pilot: errorcodes.py
      - "Expected local file does not exist: /data/a.root"  # Pegasus: transfer.py
      - Input file is missing in storage element  # PanDA pilot: errorcodes.py
      - No replicas found  # Rucio
      - Input data not available  # DIRAC: index.rst
      - JobWrapper failed to download input sandbox  # DIRAC: JobWrapperUtilities.py
      - MissingInputException in rule fit  # Snakemake
      - Failed in files upload  # ARC: JobsList.cpp

- id: wrapper-output-missing
  cause: output-missing
  title: output file not written
  priority: report
  confidence: likely
  when:
    - text:
        any:
          - 'Local output file is missing'
          - 'Output file\(s\) not found'
          - 'No output files present in the report'
          - 'Found no output in job report'
          - 'MissingOutputException'
          - 'Missing output file\(s\) .{1,200} expected by'
          - '(?-i:Output Data Not Found)'
    - text: '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}(?:60302|60450)\b'
  summary: The program ended without writing a file that the wrapper expects.
  check: Most often it failed before that, so read its stderr. Otherwise it wrote the file under another name.
  examples:
    match:
      - "pilot: Local output file is missing"  # PanDA pilot: errorcodes.py
      - "==== Long exit code of the job is 60302 ===="  # CRAB: gWMS-CMSRunAnalysis.sh
      - "Output file(s) not found."  # WMCore: WMExceptions.py
      - No output files present in the report  # WMCore: WMExceptions.py
      - Found no output in job report  # PanDA pilot: errorcodes.py
      - MissingOutputException in rule fit  # Snakemake: dag.py
      - "Missing output file(s) `out.root` expected by process `fit`"  # Nextflow
      - Output Data Not Found  # DIRAC

- id: wrapper-storage
  cause: remote-file-access
  title: remote storage failed
  priority: report
  confidence: likely
  when:
    - text:
        any:
          - '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}(?:802[018]|603(?:07|11|15|17|18|21|22|24)|60403)\b'
          - '\bFile(?:Open|Read)Error\b'
          - 'failed to open local and fallback files'
          - 'Remote file (?:could not be opened|open timed out)'
          - 'Xrdcp was unable to open'
    - text:
        any:
          - '(?:Failed|Unable) to stage.?(?:in|out)\b'
          - '(?:failure|error|timeout) (?:during|in) (?:\w+ ){0,2}stage.?(?:in|out)\b'
          - 'Stage.?Out Failure'
          - 'not authorized to write to destination site'
          - '(?:adler32|checksum) mismatch on (?:in|out)put file'
    - text: 'Failed to (?:upload|put|get) (?:OutputData|output data(?:$|[.:])|file (?:to|from) (?:the )?(?:Storage(?: ?Element|\.|:|$)|SE\b))'
    - text: {any: ['putAndRegister.{0,60}Failed', 'Some transfers failed!']}
      not_text: {any: ['\b0 failed', 'failed\W{1,4}(?:0\b|\{\})']}
  summary: The job could not read a file from remote storage, or could not write its output there.
  check: The wrapper's log names the file and the server. Try that by hand. If it works, the failure was passing, so run the job again.
  examples:
    match:
      - job 12 failed with exit code 8028  # WMCore: WMExceptions.py
      - "pilot: Failed to stage-out file"  # PanDA pilot: errorcodes.py
      - FileReadError  # WMCore
      - Job failed to open local and fallback files.  # WMCore: WMExceptions.py
      - Remote file open timed out  # PanDA pilot: errorcodes.py
      - Xrdcp was unable to open file  # PanDA pilot: errorcodes.py
      - Error in stageout  # WMCore
      - User is not authorized to write to destination site.  # WMCore: WMExceptions.py
      - adler32 mismatch on input file  # PanDA pilot: errorcodes.py
      - Failed to upload OutputData  # DIRAC: JobWrapper.py
      - "putAndRegister: Failed to put file"  # DIRAC
      - "Some transfers failed! See above, and possibly stderr."  # Pegasus: transfer.py
      - StageOut Failure  # WMCore: StageOutError.py
    no_match:
      - "pegasus-transfer: 9 succeeded, 0 failed"
      - "putAndRegister: {'Failed': {}}"
      - Failed to get file from storage service photos
      - "putAndRegister: 12 done, 0 failed"

- id: wrapper-no-software
  cause: cvmfs-unavailable
  title: experiment software not found
  priority: report
  confidence: guess
  when:
    - text:
        any:
          - 'CVMFS (?:issue detected|is not responding)'
          - 'VO_CMS_SW_DIR not found'
          - 'Failed to source CMS Environment'
          - 'did not find functioning CMSSW'
          - 'Required application version (?:is )?not found'
          - 'Software directory does not exist'
    - text: '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}(?:1003[124]|1100[34]|50513)\b'
  summary: The job did not find the experiment's software, which usually means that CVMFS is failing on that worker.
  check: If it fails at every site, the release or its architecture does not exist.
  examples:
    match:
      - Required application version not found at the site.  # WMCore: WMExceptions.py
      - Job wrapper finished with exit code 10034.  # CRAB: RetryJob.py
      - CVMFS issue detected.  # CRAB
      - Directory VO_CMS_SW_DIR not found.  # WMCore: WMExceptions.py
      - "Failed to source CMS Environment setup script such as cmssset_default.sh, grid system or site equivalent script."  # WMCore: WMExceptions.py
      - Job did not find functioning CMSSW on worker node.  # WMCore: WMExceptions.py
      - Software directory does not exist  # PanDA pilot: errorcodes.py

- id: wrapper-pilot-lost
  cause: worker-disconnected
  title: the pilot was lost
  priority: report
  confidence: likely
  when: {text: 'Job stalled: pilot not running'}
  summary: The pilot that ran the job stopped reporting, most often because the site ended it.
  check: If it recurs after the same run time or at the same step, the job outgrows the site's limit on time or memory.
  examples:
    match:
      - "Failed; Job stalled: pilot not running"  # DIRAC: JobMinorStatus.py

- id: wrapper-not-set-up
  cause: start-failed
  title: the wrapper could not set the job up
  priority: report
  confidence: likely
  when:
    - text: 'Unable to (?:source singularity_lib\.sh|find GWMS_DIR)'
    - text: 'Unable to download (?:a|the default) worker package'
    - text: '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}(?:1004[23]|11005)\b'
  summary: The wrapper could not find or fetch its own files on that worker, so your program never ran.
  check: Run the job again. If it fails on the same machine or site each time, tell the staff which.
  examples:
    match:
      - "ERROR: Unable to download a worker package for this platform (x86_64_rhel_9)."  # Pegasus: pegasus-lite-common.sh
      - "ERROR: singularity_wrapper.sh: Unable to find GWMS_DIR! File not found. Quitting"  # glideinWMS: default_singularity_wrapper.sh
      - The exit code of the job is 10042  # CRAB, with WMCore's WMExceptions.py

- id: wrapper-program-crashed
  cause: job-crashed
  title: crashed
  priority: step
  confidence: guess
  when:
    - text: '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}50115\b'
    - text: '(?:wrapper finished with exit code|exit code of the job is|COMPLETED with exit status|PegasusLite: exitcode) 13[24569]\b'
  summary: The wrapper's exit code means that the program most likely crashed.
  check: The end of the program's own output shows where. A kill for lack of memory can look the same.
  examples:
    match:
      - Job wrapper finished with exit code 50115.  # CRAB: RetryJob.py
      - Job wrapper finished with exit code 139.  # CRAB: RetryJob.py

- id: wrapper-program-error
  cause: program-error
  title: the program stopped on an error
  priority: topic
  beats: general-remote-storage
  confidence: guess
  when:
    - text:
        - '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}(?P<status>700[0-2]|800[1-35-9]|801\d|802[2-79]|8501)\b'
        - {any: ['wrapper', 'Long exit', 'crab', 'cms', 'Fatal Exception']}
    - text: 'User Application failed \(exit code = (?P<status>\d+)'
  summary: The job's own program stopped on an error, with exit code {{ status }}.
  check: In the job's log, the lines after "Begin Fatal Exception" name the error. Run the same configuration by hand on one file.
  examples:
    match:
      - {text: Job wrapper finished with exit code 8006., says: "8006"}  # CRAB: RetryJob.py
      - "== CMSSW: Long exit code of the job is 8001"  # CRAB: CMSRunAnalysis.py
      - "crab: End Fatal Exception. The exit code of the job is 8001"  # CRAB: CMSRunAnalysis.py
      - "User Application failed (exit code = 1) No stageout will be done"  # CRAB

- id: wrapper-program-failed
  cause: job-failed
  title: ended with an error
  priority: last-resort
  confidence: guess
  when:
    - text: '(?:User task failed with exitcode|tool originally exited with exitcode) (?P<status>[1-9]\d*)'
    - text: '(?:PegasusLite: exitcode|(?-i:COMPLETED) with exit status|Job wrapper finished with exit code|exit code of the job is) (?P<status>[1-9]\d*)'
    - text:
        any:
          - '(?-i:Application Finished With Errors|Failed to execute payload)'
          - 'task exited with raw status [1-9]'
          - 'dagman reported non-zero exitcode'
    - text:
        - any:
            - 'Error executing rule \S+ on cluster'
            - '(?:terminated with an error exit status \(|exited with return code |\bjob \S+ failed with exit ?code )(?P<status>[1-9]\d*)'
        - {any: ['condor', 'dagman']}
    - text:
        - '(?:failed with ExitCode|due to non-zero exit code|(?-i:exitcode) :) (?P<status>[1-9]\d*)'
        - {any: ['condor', '\bjob\b']}
    - text: 'workers failed to register to the executor'
  summary: The wrapper says only that the job failed{{ ", with exit code " ~ status if status }}.
  check: The program's own stderr should say why. Paste the end of that.
  examples:
    match:
      - {text: "PegasusLite: exitcode 2", says: exit code 2}  # Pegasus: pegasus-lite-common.sh
      - "./fit.sh COMPLETED with exit status 65"  # jobsub_lite: simple.sh
      - "executor > condor (1) Process `fit (1)` terminated with an error exit status (3)"  # Nextflow, in public reports
      - User task failed with exitcode 1  # Pegasus: pegasus-lite-common.sh
      - Application Finished With Errors  # DIRAC: JobMinorStatus.py
      - task exited with raw status 256  # Pegasus: exitcode.py
      - "dagman reported non-zero exitcode: 1"  # Pegasus: exitcode.py
      - "Error executing rule fit on cluster (jobid: 4, external: 61.0, jobscript: dagman.sh)"  # Snakemake
      - "condor job 61.0: Task fit failed with exitcode 1"  # Pegasus
      - "STATUS: workers failed to register to the executor"  # Parsl: executor.py
    no_match:
      - "PegasusLite: exitcode 0"
      - "./fit.sh COMPLETED with exit status 0"

- id: wrapper-no-schedd
  cause: daemon-unreachable
  title: no schedd to submit to
  priority: report
  confidence: guess
  when:
    - text:
        any:
          - 'No schedds satisfying the constraint'
          - '(?:Unable|not able|impossible|Failed) to (?:contact|pick|choose|get) (?:an?y? |the )?(?:grid )?sched(?:d|uler\b.{0,200}(?:crab|condor))'
          - '(?:not|to) contact the Grid scheduler'
    - text:
        any:
          - 'Error when (?:performing (?:\w+ ){0,3}action on|querying) the schedd'
          - 'Unknown error from collector query'
    - text: '(?:Command \W{1,2}condor_(?:submit|q|rm|status|history)\b.{0,400}|AuthenticatedSubprocess\) )timed out'
    - text: {any: ['Could not fetch schedd mapping', 'not able to submit the jobs to the Grid schedulers']}
  summary: The tool found no schedd, or the schedd did not carry out its request.
  check: condor_status -schedd shows whether the pool's schedds are up. If they are, check your group and your credentials.
  examples:
    match:
      - "Error: No schedds satisfying the constraint were found"  # jobsub_lite: condor.py
      - "RuntimeError: Error when querying the schedd"  # HTCondor 8.2: schedd.cpp
      - "unable to get schedd's ad"  # HTCondor: annex.cpp
      - The CRAB server backend was not able to contact the Grid scheduler.  # CRAB: DagmanKiller.py
      - Unknown error from collector query.  # HTCondor: collector.cpp
      - The CRAB server backend was not able to submit the jobs to the Grid schedulers.  # CRAB: DagmanSubmitter.py
      - Could not fetch schedd mapping  # CERN's myschedd, in a public report
      - "subprocess.TimeoutExpired: Command 'condor_q -json' timed out after 60 seconds"  # Python: subprocess.py

- id: wrapper-bad-options
  cause: submit-syntax
  title: the submit tool refused its options
  priority: symptom
  when:
    - text: '\b(?:jobsub\w*|condor_(?:ce_)?\w+|htcondor|pegasus-plan): error: (?:argument |unrecognized arguments|the following arguments|unable to convert units)'
    - text:
        any:
          - 'executable must start with file://'
          - 'needs -G group'
          - 'Invalid schedd specified'
  summary: Nothing was done, because the tool did not understand its options.
  advice: The message names the option. With jobsub, the executable comes after all options, as file:///path.
  examples:
    match:
      - "jobsub_submit: error: unrecognized arguments: --memroy"  # Python 3.11
      - "NameError: jobsub_submit needs -G group or $GROUP in the environment."  # jobsub_lite
      - "Invalid schedd specified: ap9. Valid choices are ['ap1']"  # jobsub_lite: get_parser.py
      - "TypeError: executable must start with file://"  # jobsub_lite: get_parser.py

- id: wrapper-upload-too-large
  cause: transfer-too-large
  title: too large to upload
  priority: symptom
  when: {text: 'is over RCDS 1G limit'}
  summary: Nothing was submitted, because a file in the tarball is larger than the 1 GB that jobsub can publish.
  advice: Take it out of the tarball, and have the job fetch it from storage with ifdh cp.
  examples:
    match:
      - "file 'a.root' in your tarfile code.tar size 2097152.0k is over RCDS 1G limit"  # jobsub_lite: tarfiles.py

- id: wrapper-worker-died
  cause: memory-exceeded
  title: Dask worker died
  priority: step
  confidence: guess
  when: {text: '\bKilledWorker\b'}
  summary: Several Dask workers died on the same task, most often for lack of memory.
  check: The workers are batch jobs, so their event logs and stderr say why. A module or a proxy that they lack kills them too.
  examples:
    match:
      - "distributed.scheduler.KilledWorker: ('fit-12', tcp://192.0.2.4:8786)"  # Dask, in public reports

- id: wrapper-glidein-not-valid
  cause: start-failed
  title: the glidein failed a check of its machine
  priority: step
  confidence: likely
  when:
    text: '(?-i:Validation (?:error|failed) in) (?P<script>\S*(?:glide_|main/|client\w*/|entry_)\S*\.(?:sh|source|py))'
  summary: The glidein gave up before it ran any job, because its check {{ script|basename }} failed.
  check: The lines after it say what was lacking. Send them to the staff of the pool that sent the glidein.
  examples:
    match:
      - {text: "=== Validation error in /pool/glide_x1/main/check_space.sh ===", says: check_space.sh}  # glideinWMS: glidein_startup.sh
