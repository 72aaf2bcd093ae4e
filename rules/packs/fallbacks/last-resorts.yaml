# Where only the subject is known: the name of a grid service beside a word of trouble, or an error that any program can
# have. None is sure of a cause, so they are given to whoever asks, and never unprompted.

- id: subject-cvmfs
  cause: cvmfs-unavailable
  title: CVMFS trouble
  priority: topic
  confidence: guess
  when:
    text:
      - any:
          - '(?:^|[^/\w.])(?:cvmfs(?:2|exec|_\w+)?|CernVM-FS)\b[^/]'
          - 'config repository'
          - 'mounted on /cvmfs/'
          - '/cvmfs/\S+: Operation not permitted'
      - &trouble
        any:
          - '\b(?:fail(?:ed|ure|s)?|fatal|unable|cannot|can.t|could ?n.t|could not|denied|not permitted|refused|timed out|invalid|not (?:found|available|valid)|no valid)\b'
          - 'error\b[^=]'
    within: 150
    not_text: &no_report
      any:
        - '\?$'
        - '^(?:I|my|we|our) '
        - '(?:Key|Value|Type|Attribute|Index|Name|Syntax|KeyInFile)Error'
        - '\b(?:no|0|without) errors?\b'
  summary: Something is wrong with CVMFS on that machine.
  check: cvmfs_config probe on that machine shows whether its repositories can be reached.
  examples:
    match:
      - failed to load blacklist from config repository  # CernVM-FS: mountpoint.cc
      - "chmod: /cvmfs/sw.lab.test/fit: Operation not permitted"  # coreutils
      - "cvmfs_server exited, error 5"  # CernVM-FS
      - "mount failed: Repository sw.lab.test is already mounted on /cvmfs/sw.lab.test"  # CernVM-FS, in public reports
    no_match:
      - "error: bad option to /cvmfs/sw.lab.test/bin/fit"
      - "cvmfsexec is set up. Reading 40 files of run 7, with 12,000 events each and the calibration of last March. Fitting the mass peak with a double Gaussian on a falling background. The fit failed."
      - "cvmfs_config probe failed, is that bad?"
      - my cvmfsexec failed
      - "KeyError: cvmfs_root is unknown"
      - "cvmfs_config chksetup: no errors, nothing failed"

- id: subject-storage
  cause: remote-file-access
  title: remote storage trouble
  priority: topic
  confidence: guess
  when:
    text:
      - '(?:^|[^/\w.-])(?:XRootD|TNetXNG\w+|globus_ftp_client|globus-url-copy|gridftp|dCache|dccp|rucio|lcg-cp|srmcp|ifdh)\b'
      - *trouble
    within: 150
    not_text:
      - *no_report
      - {any: ['pip ', 'cmake', '\bmake\b', 'wheel', 'compil']}
  summary: The program had trouble with remote storage.
  check: Try the same file by hand with the same proxy or token. If that works, the failure was passing, so run the job again.
  examples:
    match:
      - "Cannot connect to the Rucio server."  # Rucio: exception.py
    no_match:
      - pip install failed to build the wheel for XRootD
      - cmake and make failed to compile XRootD

- id: subject-proxy
  cause: proxy-missing
  title: no usable proxy
  priority: topic
  confidence: guess
  when:
    - text:
        - '\b(?:grid|voms|x\.?509)[ _-]?(?:user[ _]?)?proxy\b[^-]'
        - *trouble
      within: 150
      not_text: *no_report
    - text:
        any:
          - 'missing this property: .client_proxy'
          - 'alert certificate required'
          - 'Certificate and key \S+ and \S+ not found in any'
    - text:
        any:
          - '(?:please|must|need to|try) (?:\w+ ){0,5}\W?(?:voms|grid)-proxy-init'
      not_text: *no_report
  summary: The tool has no grid proxy that it can use. It is missing, has expired or lacks the VO.
  check: "{{ run.check_proxy }} shows which."
  fixes: {label: Make a proxy, commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - Please run voms-proxy-init first  # analysis scripts, in public code
      - Attempt to refresh X509 proxy FAILED.  # HTCondor: jic_shadow.cpp
      - "The object is missing this property: 'client_proxy'"  # Rucio: utils.py
      - tlsv13 alert certificate required  # OpenSSL
      - "Certificate and key ('cert.pem' and 'key.pem') not found in any of the paths: /home/ana/.arc"  # ARC: UserConfig.cpp

- id: subject-token
  cause: token-problem
  title: token trouble
  priority: topic
  confidence: guess
  when:
    text:
      - '\b(?:htgettoken|htdecodetoken|httokendecode|SciTokens?|IDTOKENS?|credmon|condor_token_\w+|condor_store_cred|Attempting (?:kerberos|OIDC) auth\w*|vault token)\b'
      - *trouble
    within: 150
    not_text:
      - *no_report
      - 'Storing bearer token in \S+$'
  summary: Something is wrong with a token, or with getting one.
  check: Get a new one and try again. httokendecode and condor_token_list show what you have.
  examples:
    match:
      - "Attempting kerberos auth with https://vault.lab.test ... failed"  # htgettoken: __init__.py
    no_match:
      - "Attempting kerberos auth with https://vault.lab.test ... failed Storing bearer token in /tmp/bt_u1000"

- id: subject-container
  cause: container-failed
  title: container trouble
  priority: last-resort
  confidence: guess
  when:
    text:
      - '(?:^|[^/\w.])(?:singularity|apptainer)(?:$|[^>\w/.])'
      - *trouble
    within: 150
    not_text:
      - *no_report
      - {any: ['Singularity>', 'Apptainer>']}
  summary: The container may not have started.
  check: Run the same image by hand. If your program starts there, the error is its own.
  examples:
    match:
      - "Singularity support was requested but unable to determine the image to use."  # HTCondor: singularity.cpp
    no_match:
      - "Singularity> ./fit: cannot open the input of singularity"
      - "Apptainer> ./fit: cannot open the input of singularity"

- id: bare-file-missing
  cause: input-missing
  title: file not found
  priority: last-resort
  confidence: guess
  when:
    text:
      any:
        - 'tar(?: \(child\))?: (?P<path>\S+): Cannot open: No such file'
        - '(?:Error in <TFile::TFile>: file|Error in <\w+::\w+>: macro|Fortran runtime error: Cannot open file) ''?(?P<other>[^\s'']+)(?: does not exist| not found|'': No such file)'
  summary: The program looked for {{ path or other }}, which is not there.
  check: If this is from a job, check that transfer_input_files names it. It arrives in the job's own folder, without its path.
  examples:
    match:
      - "Error in <TFile::TFile>: file events.root does not exist"  # ROOT 6.38
      - {text: "Fortran runtime error: Cannot open file 'grid.dat': No such file or directory", says: "for grid.dat,"}  # gfortran
      - "tar: env.tar.gz: Cannot open: No such file or directory"  # GNU tar

- id: bare-url-missing
  cause: input-missing
  title: URL not found
  priority: last-resort
  confidence: guess
  when: {text: {any: ['awaiting response\.\.\. 404\b', 'curl: \(22\) The requested URL returned error: 404']}}
  summary: The server has no file at the URL that was to be fetched.
  check: Check the URL letter by letter. If a job's script builds it from variables, print it there.
  examples:
    match:
      - "HTTP request sent, awaiting response... 404 Not Found"  # wget
      - "curl: (22) The requested URL returned error: 404"  # curl

- id: bare-archive-cut-short
  cause: transfer-network
  title: archive cut short
  priority: last-resort
  confidence: guess
  when: {text: {any: ['tar: Unexpected EOF in archive', 'gzip: \S+ unexpected end of file']}}
  summary: The archive ends too early. Its copy broke off, or it was still being written when it was sent.
  check: Run tar -tf on the original. If that fails too, pack it again, and submit only once that has finished.
  examples:
    match:
      - "tar: Unexpected EOF in archive"  # tar
      - "gzip: stdin: unexpected end of file"  # gzip

- id: bare-folder-missing
  cause: output-path-missing
  title: output folder missing
  priority: last-resort
  confidence: guess
  when: {text: 'Error in <TFile::TFile>: file (?P<path>\S+) can not be opened \(?No such file'}
  summary: ROOT could not create {{ path }}, because its folder does not exist.
  check: A job starts in an empty folder, and may not see yours. Make the folder in the job's script, with mkdir -p.
  examples:
    match:
      - "SysError in <TFile::TFile>: file plots/a.root can not be opened (No such file or directory)"  # ROOT: TFile.cxx

- id: bare-input-output-error
  cause: shared-fs-unavailable
  title: file system failing
  priority: last-resort
  confidence: guess
  when: {text: {any: ['\[Errno 5\] Input/output error', 'Error in <T\w*File::\w+>.{0,300}Input/output error']}}
  summary: A read or write failed in the file system, which on a cluster is usually a shared one.
  check: Try the same path from another machine. If it works there, tell the staff which machine failed.
  examples:
    match:
      - "OSError: [Errno 5] Input/output error"  # Python 3.11
      - "SysError in <TFile::ReadBuffer>: error reading from file a.root Input/output error"  # ROOT

- id: bare-download-broken
  cause: transfer-network
  title: download broke off
  priority: last-resort
  confidence: guess
  when:
    text:
      any:
        - 'curl: \((?:7|18|28|52|55|56)\) '
        - 'Connecting to \S+(?: \S+)?\.\.\. failed: '
        - 'rsync: connection unexpectedly closed'
    not_text: {any: ['RPC failed', 'fatal: ', 'alert certificate', 'Permission denied', 'Host key']}
  summary: A copy over the network could not connect, timed out or was cut off.
  check: If this is from a job, try the URL by hand. Let curl --retry ride out a busy server, or name the URL in transfer_input_files.
  examples:
    match:
      - "curl: (52) Empty reply from server"  # curl
      - "rsync: connection unexpectedly closed (0 bytes received so far) [sender]"  # rsync
      - "Connecting to data.lab.test (data.lab.test)|192.0.2.9|:443... failed: Connection timed out."  # wget
    no_match:
      - "error: RPC failed; curl: (56) Recv failure fatal: early EOF"
      - "curl: (56) OpenSSL SSL_read: sslv3 alert certificate unknown"
      - "Permission denied (password). rsync: connection unexpectedly closed (0 bytes received so far)"
      - "Host key verification failed. rsync: connection unexpectedly closed (0 bytes received so far)"

- id: bare-permission
  cause: permission-denied
  title: not permitted
  priority: topic
  confidence: guess
  when:
    source: message
    text:
      any:
        - 'Error: \[Errno (?:13|30)\]'
        - '\b(?:mkdir|cp|mv|touch|rm|tar|ln|cat|ls|chmod|cd): .{0,300}(?:Permission denied|Read-only file system)'
        - '\b(?:ba|z)?sh: \S+ Permission denied'
        - '(?:^| )\./\S+: Permission denied\.'
        - ':\d+: permission denied: \S'
        - '(?:Error in <T\w*File::\w+>|Fortran runtime error: ).{0,300}Permission denied'
        - 'Can.t open \S+ with flags \d+ \(Perm'
  summary: The program was not permitted to use a file or folder.
  check: If this is from a job, write to the job's own folder, since your home is often closed to it. Otherwise namei -l with the path shows which part forbids it.
  examples:
    match:
      - "PermissionError: [Errno 13] Permission denied: '/home/ana/.cache'"  # Python 3.11
      - "mkdir: cannot create directory '/data': Permission denied"  # coreutils
      - "bash: ./fit: Permission denied"  # bash
      - "./fit: Permission denied."  # tcsh
      - "run.zsh:4: permission denied: ./fit"  # zsh
      - "SysError in <TFile::TFile>: file /data/a.root can not be opened Permission denied"  # ROOT
      - 'Can''t open "/data/job.out" with flags 01101 (Perm'  # HTCondor: submit_utils.cpp, cut short

- id: bare-killed
  cause: memory-exceeded
  title: killed from outside
  priority: topic
  confidence: guess
  when:
    source: message
    text:
      any:
        - '(?:^|\s)(?-i:Killed)$'
        - '^Out of memory\W*$'
        - 'error exit status \(137\)'
        - '(?:condor|\bjob).{0,200}(?:exit (?:code|status)|return code)\W{1,3}137\b'
  summary: The program was killed from outside, which most often means that it ran out of memory.
  check: If it ran as a job, compare the memory use in its event log with its request.
  examples:
    match:
      - "reading 4,000 files Killed"  # bash: jobs.c
      - Out of memory  # blahp
      - "Process `fit` terminated with an error exit status (137)"  # Nextflow: TaskProcessor.groovy
      - "Job wrapper did not finish successfully (exit code 137)."  # CRAB: cmscp.py

- id: general-unknown
  cause: unknown
  title: unknown HTCondor error
  priority: last-resort
  when:
    - text:
        any:
          - 'Submitting job\(s\)\.* ?ERROR'
          - 'Error from (?:starter on )?(?:slot|glidein)\S*@\S+:'
          - 'HTCondor\w*(?:Error|Exception): '
    - text:
        any:
          - 'Shadow exception!'
          - 'ShadowExceptionEvent'
          - 'ULOG_(?:JOB_HELD|SHADOW_EXCEPTION|\w+_(?:ERROR|FAILED|FAILURE))'
    - text:
        any:
          - 'ERROR ".{1,400}" at line \d+ in file \S+\.(?:cpp|C)\b'
          - '\d\d/\d\d/\d\d \d\d:\d\d:\d\d (?:\(\S+\):? )*(?-i:ERROR)(?:: | ")'
          - 'Stack dump for process \d+ at timestamp'
    - text:
        any:
          - '(?:Shadow|Starter) pid \d+ (?:for job \S+ )?(?:exited with status (?:4|44|108|112)\b|died)'
          - '\(condor_\w+\) pid \d+ EXITING WITH STATUS [1-4]\b'
    - text:
        any:
          - 'ERROR: (?:DAGMan |aborting DAG|submit attempt failed|condor_submit(?:_dag)? .{0,20}failed|Failed to run condor_submit|Warning is fatal error because of DAGMAN)'
          - 'Aborting DAG\.'
          - 'Globus job submission failed'
          - 'Unable to commit transaction:'
    - text:
        any:
          - '\bcondor_\w+ ?: (?:error|fatal|invalid|unknown)\b'
          - 'submission (?:of|to) (?:ht)?condor\b.{0,200} failed:'
          - 'ransaction failed\. No attributes were set'
    - text: 'File "\S*/(?:ht)?condor\w*(?:/\w+)?\.py", line \d+, in \S+ (?:[^"]|"[^/])*(?-i:[A-Za-z]+(?:Error|Exception))\b[^"]*$'  # raised there
    - text: '\bcondor_[a-z_]+\W{0,2} (?:command )?(?:failed|returned|exited)\b.{0,30}(?:code|status|error)\W{1,3}[1-9a-z]'
      not_text: {any: ['\?$', '^(?:I|my|we|our) ']}
    - text:
        any:
          - '(?-i:ERROR|Error|Exception|FATAL):? .{0,150}(?:^|\s)(?:HTCondor|condor_[a-z_]+|DAGMan|schedd|ClassAd)(?:$|[\s:,(])'
      not_text: *no_report
  summary: HTCondor reports an error that I have no rule for.
  advice: The lines before it may say more. If not, the staff can look in the daemons' logs at that time.
  examples:
    match:
      - "Submitting job(s) ERROR: Condor cannot find the \"mpich.dll\" file it needs to run your MPI job."  # HTCondor 10.0: submit_utils.cpp
      - "Shadow exception! Assertion ERROR on (result)"  # HTCondor: condor_event.cpp
      - "ERROR: DAGMan lost track of node fit (ClusterId=61)."  # HTCondor: dag.cpp
      - "WARNING: condor_gpu_discovery failed (exit code: 1)"  # glideinWMS: condor_startup.sh
      - "File \"/env/lib/htcondor2/_schedd.py\", line 308, in act result = job_spec_hack(self._addr, job_spec, AttributeError: 'Schedd' object has no attribute '_addr'"  # Python, with HTCondor's second bindings
      - "Error from slot1@wn1: Unknown reason"  # HTCondor
      - "HTCondorValueError: itemdata must be an iterator"  # HTCondor 23.9: exception_utils.cpp
      - 'MyType = "ShadowExceptionEvent"'  # HTCondor: condor_event.cpp
      - "Event: ULOG_JOB_HELD for HTCondor Node fit (61.0.0)"  # HTCondor: dag.cpp
      - '03/14/26 09:26:53 ERROR "Assertion ERROR on (result)" at line 412 in file schedd.cpp'  # HTCondor: except.cpp
      - "Stack dump for process 412 at timestamp 1773480413 (12 frames)"  # HTCondor: dprintf.cpp
      - "03/14/26 09:26:53 Shadow pid 5120 died with signal 11"  # HTCondor: dedicated_scheduler.cpp
      - "**** condor_schedd (condor_SCHEDD) pid 412 EXITING WITH STATUS 1"  # HTCondor: daemon_core_main.cpp
      - Aborting DAG...  # HTCondor: dagman_main.cpp
      - "Globus job submission failed!"  # HTCondor 10.0: condor_event.cpp
      - "Unable to commit transaction: unknown"  # HTCondor: schedd.cpp
      - "condor_status: unknown argument -x"  # HTCondor: status.cpp
      - Transaction failed. No attributes were set.  # HTCondor: qedit.cpp
      - "submission of htcondor job(s) 'fit.jdl' failed: no reply"  # law: job.py
      - Error making classad  # HTCondor
    no_match:
      - "26/03/14 09:26:53 ERROR Executor: task lost"
      - Shadow pid 5120 for job 61.0 exited with status 100
      - "condor_rm worked, with no error"
      - "condor_rm failed with exit code 1, why?"
      - my condor_rm failed with exit code 1
