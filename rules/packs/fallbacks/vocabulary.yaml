# Wrappers, workflow tools and new versions word things in their own ways. These rules know only the vocabulary of each
# cause, so they need a mark of the batch system beside it, rank below all exact rules, and never say "sure".

- id: general-cvmfs
  cause: cvmfs-unavailable
  title: CVMFS trouble
  priority: topic
  confidence: likely
  when:
    - source: message
      text: 'cvmfs(?:/\S*(?: \S+)?|(?: \S+){0,3}) (?:is |are |was |does )?(?:not (?:present|exist|mount|found|avail|access|reach|work)|missing|broken)'
    - source: message
      text:
        any:
          - '(?:cannot|can''t|could not|couldn''t|unable to|failed to) (?:access|find|mount|reach|stat|source|list)(?: \w+){0,2} ''?/?cvmfs'
          - '\b(?:no|nor|missing) /?cvmfs'
  summary: The job could not find what it needs in CVMFS.
  advice: If the path exists where you log in, the worker lacks that repository. Require machines that have it.
  examples:
    match:
      - "cvmfs read/only repository does not exist"  # CernVM-FS: swissknife_sync.cc
      - "ERROR cannot access /cvmfs"  # a site's health check, in public code
      - "No cvmfs"  # set-up scripts, in public code

- id: general-container
  cause: container-failed
  title: container trouble
  priority: topic
  confidence: guess
  when:
    - source: message
      text:
        any:
          - '(?:singularity|apptainer)\b[^>]{0,100}\b(?:failed|failure|fatal|error)\b'
          - '(?:failed|unable|error|cannot)\b.{0,40}\b(?:singularity|apptainer)(?:\s|$)'
      not_text: {any: ['Singularity>', 'Apptainer>']}
    - source: message
      text:
        any:
          - '(?:FATAL|ERROR) ?\[U=\d+,P=\d+\]'
          - '(?-i:FATAL): (?:while |exec \S+ failed|.{0,80}(?:\.sif\b|container|sandbox|image|namespace|overlay|squashfs))'
          - '(?-i:ERROR) : (?:Failed to|Could not) .{0,40}(?:[ug]id|namespace|capabilit|privs|mount|/dev/fuse|file descriptor)'
          - 'No more available loop devices'
          - '(?:Singularity|Apptainer): not installed'
    - {source: message, text: 'Non zero return code \d+ from singularity test'}
    - source: message
      text: {any: ['Error response from daemon', 'OCI runtime \w+ failed']}
      not_text:
        any:
          - 'rpc error'
          - 'compose'
          - '\bport\b'
          - 'gitlab'
          - '\$ (?:sudo )?docker'
          - 'Conflict'
          - 'No such container'
          - 'already'
          - '\bnetwork\b'
          - 'swarm'
    - own_words: true
      text: '(?:fail\w*|unable|cannot|could not|no|missing|invalid)\b.{0,40} (?:singularity|apptainer|docker|container)\b'
  summary: The container runtime reports a failure, probably before your program ran.
  check: Run the same image by hand on the access point. If it works there, tell the staff which worker failed.
  examples:
    match:
      - "FATAL [U=1207,P=1] Master() exit status 255"  # Apptainer: message.c
      - Failed to run singularity  # HTCondor
      - "ERROR : Failed to set effective UID to 0"  # Apptainer: starter.c
      - No more available loop devices  # PanDA pilot: errorcodes.py
      - "Apptainer: not installed"  # PanDA pilot: errorcodes.py
      - "Non zero return code 255 from singularity test of /images/fit.img"  # HTCondor: singularity.cpp
      - "docker: Error response from daemon: OCI runtime create failed"  # Docker: request.go
      - {text: "Unable to docker rmi lab/fit", source: hold}  # HTCondor
      - "singularity: failed to parse extra arguments: unbalanced quote"  # HTCondor: singularity.cpp
      - "FATAL: while running engine: exit status 1"  # Apptainer, in public reports
    no_match:
      - "Error response from daemon: port is already allocated"
      - "Error response from daemon: rpc error: this node is not a swarm manager"
      - "$ docker compose up Error response from daemon: network lab not found"
      - "gitlab-runner: Error response from daemon: No such container"
      - "docker: Error response from daemon: Conflict."

- id: general-remote-storage
  cause: remote-file-access
  title: remote storage trouble
  priority: topic
  confidence: guess
  when:
    - source: message
      text:
        - any:
            - '\b(?:x?roots?|davs?|gsiftp|srm)://'
            - '\bxrd(?:cp|fs)\b'
            - '\bgfal'
            - '\bstage-?(?:out|in)\b'
        - {any: ['(?-i:ERROR|FATAL|Error)\b', '\bfailed\b', 'timed out', 'exit code:? [1-9]']}
      within: 200
      not_text: {any: ['(?:Key|Value|Type|Attribute|Index|Name|Syntax|KeyInFile)Error', '\?$']}
    - source: message
      text: '\b(?:xrdcp|xrdfs|gfal-\w+|rucio (?:up|down)load|eos cp)\b.{0,20}(?:exited with (?:code|status) [1-9]|failed)'
  summary: The program could not read or write a file on remote storage.
  check: Try the same file by hand with the same proxy or token. If that works, the failure was passing, so run the job again.
  examples:
    match:
      - "Error in <TFile::Cp>: cannot open source file root://store.lab.test//ana/a.root"  # ROOT: TFile.cxx
      - "gfal2: the operation timed out"  # gfal2
      - "xrdcp failed, removing failed file"  # WMCore: FNALImpl.py
      - "ERROR: xrdcp exited with 54"  # WMCore: FNALImpl.py
      - Stageout wrapper finished with exit code 1.  # CRAB: cmscp.py
    no_match:
      - "KeyError: 'root://store.lab.test'"
      - "xrdcp failed to copy root://store.lab.test//a.root, why?"

- id: general-proxy
  cause: proxy-expired
  title: proxy not valid
  priority: topic
  beats: subject-proxy
  confidence: guess
  when:
    - source: message
      text:
        - any:
            - 'proxy(?: \w+){0,2}:? (?:is )?(?:invalid|not valid|too short)'
            - 'invalid (?:\w+ )?proxy'
            - '(?:need|requires?|without) (?:a )?valid (?:\w+ )?proxy'
        - {any: ['grid', 'voms', 'condor', 'job proxy']}
    - text: 'alert certificate expired'  # the server's word on the client's certificate
  summary: The grid proxy is not valid. Most often it has expired, or was never made.
  check: voms-proxy-info shows which.
  fixes: {label: Make a new proxy, commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - "You need a valid grid proxy. Please run voms-proxy-init"  # an analysis script, in public code
      - HTCondor-CE requires a valid user proxy for each job that is submitted.  # HTCondor-CE 5.1: troubleshooting.md
      - sslv3 alert certificate expired  # OpenSSL
      - "Invalid grid proxy"  # VLET, in public code
      - The job proxy is invalid.  # HTCondor 9.0: glexec_privsep_helper.linux.cpp

- id: general-token
  cause: token-problem
  title: token trouble
  priority: topic
  confidence: guess
  when:
    - text:
        - any:
            - '(?:token|credential|credmon|\bcredd?\b|oauth|vault)s?\b.{0,80}(?:fail|error|invalid|missing|expired|not found|denied|reject)'
            - '(?:fail\w*|error|invalid|missing|unable|cannot|could not|no valid)\b.{0,60}(?:token|credential|credmon|oauth)'
        - any:
            - 'condor'
            - 'scitoken'
            - 'idtoken'
            - 'htgettoken'
            - 'credmon'
            - 'credd'
            - 'jobsub'
            - 'BEARER_TOKEN'
            - 'wlcg'
            - '\d\d/\d\d/\d\d \d\d:\d\d:\d\d'
      not_text: {any: ['GSS', 'unexpected token', '\?$']}
  summary: Something is wrong with a token or a stored credential.
  check: Get a new one and try again. httokendecode and condor_token_list show what you have.
  examples:
    match:
      - "$ jobsub_submit file://fit.sh Failed to exchange vault token"  # jobsub_lite: condor_vault_storer
      - "03/14/26 09:26:53 SCITOKENS error: no reply"  # HTCondor
      - failed to fetch IDTOKEN  # HTCondor: annex.cpp
      - htgettoken failed  # HTCondor
      - "CREDMON: ERROR REMOVING /var/lib/condor/credentials/ana.cc"  # HTCondor: credmon_interface.cpp
      - "CRED: invalid request to credd!"  # HTCondor: submit_utils.cpp
      - "Fallback with BEARER_TOKEN failed: no reply"  # WMCore: XRDCPImpl.py
      - Could not get WLCGTokenPath  # DIRAC: StorageElement.py
    no_match:
      - "03/14/26 09:26:53 GSS error in the credential"
      - "condor_exec.exe: line 4: syntax error near unexpected token `fi'"
      - "condor says the token is invalid, why?"

- id: general-authentication
  cause: auth-failed
  title: authentication trouble
  priority: topic
  beats: hold-grid
  confidence: guess
  when:
    - source: message
      text:
        any:
          - 'GSS Major Status'
          - 'globus_(?:gsi|gss|credential|sysconfig)\w*: '
          - 'DC_AUTHENTICATE: .{0,80}(?:invalid session|fail|unable)'
          - 'SECMAN:\d{4}:'
    - source: message
      text:
        - any:
            - '(?:authenticat|authoriz|handshake)\w* (?:\w+ ){0,2}(?:fail|error|denied)'
            - '(?:fail\w*|unable) to (?:authenticate|authorize)'
            - 'not authorized'
        - &of_htcondor
          any:
            - 'condor'
            - 'schedd'
            - 'startd'
            - '\d\d/\d\d(?:/\d\d)? \d\d:\d\d:\d\d'
    - own_words: true
      text:
        any:
          - '\b40[13] (?:Forbidden|Unauthorized|User )'
          - 'failed: 40[13]\b'
          - '(?:authenticat|authoriz)\w* (?:\w+ ){0,4}(?:fail|error|denied)'
          - 'Permission denied \(publickey'
    - text: '\bARC_[A-Z_]+ failed: 40[13]\b'
    - text: 'authentication with the remote server failed'
  summary: Authentication with a daemon failed.
  check: Check that your credential is in date. The log of the other side gives the reason.
  examples:
    match:
      - "schedd ap1: authorization was denied"  # Pelican: bootstrap.go
      - "GSS Major Status: General failure"  # Globus
      - "globus_credential: Error verifying credential: Failed to verify credential"  # Globus: grid-cert-diagnostics.1
      - "SECMAN:2001:Invalid command"  # HTCondor: condor_error_codes.h
      - "Condor_Crypt_AESGCM::encrypt: ERROR: Failed to authenticate caller input data."  # HTCondor: condor_crypt_aesgcm.cpp
      - QUERY_STARTD_PVT_ADS not authorized.  # HTCondor: collector.cpp
      - {text: "HTTP/1.1 401 Unauthorized", source: hold}  # HTCondor: queryAPI-sim.cpp
      - {text: "ARC_JOB_NEW failed: 403", source: hold}  # HTCondor: gahp-client.cpp
      - {text: Authorization Denied, source: hold}  # HTCondor
      - authentication with the remote server failed  # Globus: globus_gram_protocol_error.c
      - {text: "git@git.lab.test: Permission denied (publickey).", source: hold}  # OpenSSH
      - "03/14/26 09:26:53 DC_AUTHENTICATE: unable to send session ap1:412 info to <192.0.2.7:9618>!"  # HTCondor: daemon_command.cpp

- id: general-daemon
  cause: daemon-unreachable
  title: daemon trouble
  priority: topic
  confidence: guess
  when:
    - source: message
      text: '(?:fail\w*|unable|cannot|can''t|could ?n.t|could not|error|timeout|timed out)\b.{0,30}(?:connect|contact|reach|quer|talk|communicat|send)\w*\b.{0,40}(?:schedd|collector|negotiator|startd|credd|condor)'
      not_text: '\?$'
    - source: message
      text:
        any:
          - '(?:schedd|collector)\b.{0,40}(?:not respond|unreachable|timed out|overloaded|too busy)'
          - 'Child pid \d+ appears hung'
      not_text: '\?$'
    - source: message
      text:
        - {any: ['Connection (?:refused|timed out|reset)', 'No route to host']}
        - {any: ['condor', 'schedd', '<[\d.]+:\d+[?>]', 'connect errno']}
      within: 200
  summary: An HTCondor daemon did not answer.
  check: Try again in a few minutes. If condor_status -schedd fails too, tell the staff.
  examples:
    match:
      - "Failed to query condor schedd: no reply"  # WMCore: SimpleCondorPlugin.py
      - Skipping update to collector cm.lab.test which has timed out in the past  # HTCondor: daemon_list.cpp
      - "ERROR: Child pid 412 appears hung! Killing it hard."  # HTCondor: daemon_keep_alive.cpp
      - "<192.0.2.7:9618>: No route to host (connect errno = 113)"  # HTCondor: sock.cpp
      - "condor_schedd: Connection reset by peer"  # glibc

- id: general-submit
  cause: submit-syntax
  title: submit description refused
  priority: topic
  confidence: guess
  when:
    - source: message
      text:
        - any:
            - 'condor_submit'
            - 'From submit:'
            - 'Submitting job\(s\)'
        - '(?:(?-i:ERROR|Error)|condor_submit:).{0,200}(?:invalid|illegal|unknown|unrecognized|syntax|pars(?:e|ing)|must be|not (?:a )?valid|unexpected|but|conflict)'
    - source: message
      text: '(?-i:ERROR): (?:.{0,100}(?:\b(?:EC2|GCE|Azure)(?: grid)? jobs require|\b(?:java|vm|scheduler|parallel|grid)[ _]universe|remote_universe|jobset|retry increment|late materialization|cuda_?version|concurrency_?limits|_access_key\w*_file|-remote or -spool)|(?:If you wish to specify|you specified|You cannot use) both|Failed to set \S+=.{1,300} for job \d)'
  summary: condor_submit did not understand something in the submit description.
  check: condor_submit -dry-run /dev/stdout FILE shows what it makes of the file, and submits nothing.
  examples:
    match:
      - "$ condor_submit fit.sub Submitting job(s) ERROR: (61.1:b != 61.0:a) All jobs from a single submission must be in the same JOBSET"  # HTCondor: submit_utils.cpp
      - "From submit: ERROR: (61.1:b != 61.0:a) All jobs from a single submission must be in the same JOBSET"  # HTCondor: dagman_submit.cpp
      - "ERROR: Cannot set hold to true when using -remote or -spool"  # HTCondor: submit_utils.cpp

- id: general-permission
  cause: permission-denied
  title: not permitted
  priority: topic
  confidence: guess
  when:
    text:
      - any:
          - 'Permission denied'
          - 'Operation not permitted'
          - 'errno\W{1,3}13\b'
          - '(?:failed|unable) to ch(?:own|mod)'
      - *of_htcondor
    not_text: {any: ['publickey', '\?$']}
  summary: HTCondor or the job was not permitted to use a file or folder.
  check: namei -l with the path shows which part of it forbids that.
  examples:
    match:
      - "03/14/26 09:26:53 cannot create /data/spool/7: Permission denied"  # glibc
      - "03/14/26 09:26:53 chown(/var/lib/condor/spool/61): Operation not permitted"  # glibc
      - "03/14/26 09:26:53 open() failed, errno = 13"  # HTCondor
      - Failed to chown glexec sandbox to condor on shutdown  # HTCondor 9.0: starter.cpp
    no_match:
      - "condor_ssh: Permission denied (publickey)."
      - "why does condor say Permission denied?"
