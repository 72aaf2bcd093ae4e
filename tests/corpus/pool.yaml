# Scenarios on a real pool. `job` submits run.sh with these further lines, and waits until the job is held or gone.

config: |
  DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD
  MAX_JOBS_PER_SUBMISSION = 50
  SUBMIT_REQUIREMENT_NAMES = Cores
  SUBMIT_REQUIREMENT_Cores = RequestCpus <= 8
  SUBMIT_REQUIREMENT_Cores_REASON = "A job may request at most 8 cores"
  SYSTEM_PERIODIC_HOLD = Limited =?= true && JobStatus == 2 && time() - EnteredCurrentStatus > 3
  SYSTEM_PERIODIC_REMOVE = Swept =?= true && JobStatus == 1 && time() - EnteredCurrentStatus > 3

prelude: |
  script() { printf '#!/bin/sh\n%s\n' "$1" > run.sh; chmod +x run.sh; }
  describe() {
    [ -e run.sh ] || script true
    printf '%s\n' 'executable = run.sh' 'should_transfer_files = yes' 'request_memory = 64' 'request_disk = 10MB' \
      'log = job.log' 'output = job.out' 'error = job.err' "$@" > job.sub
  }
  submit() { describe "$@" queue; condor_submit job.sub; }
  start() { describe "$@" queue; condor_submit -terse job.sub | cut -d' ' -f1 > job.id; }
  settle() { for _ in $(seq 90); do grep -qE '^0(05|09|12) ' job.log && break; sleep 2; done; }
  job() { start "$@"; settle; }
  waiting() { start 'requirements = false' "$@"; }
  show_log() { cat job.log; }
  show_stderr() { cat job.err; }
  show_row() { condor_q -hold -wide "$1"; }
  show_reason() { condor_q "$1" -af HoldReason; }
  show_analysis() { condor_q -better-analyze "$1"; }
  show_dag() { cat fit.dag.dagman.out; }
  dag() {
    describe queue; printf '%s\n' "$@" > fit.dag; condor_submit_dag fit.dag; echo 0 > job.id
    for _ in $(seq 90); do grep -qs 'EXITING WITH STATUS' fit.dag.dagman.out && break; sleep 2; done
  }

scenarios:
  - {id: success, cause: none, run: job, show: [log]}
  - {id: success-with-output, cause: none, run: "script 'echo 1 > a.txt'; job 'transfer_output_files = a.txt'", show: [log]}
  - {id: dag-success, cause: none, run: "dag 'JOB fit job.sub'", show: [dag]}
  - {id: submitted, cause: none, run: submit}
  - {id: status, cause: none, run: condor_status}
  - {id: version, cause: none, run: condor_version}
  - {id: priorities, cause: none, run: condor_userprio -allusers}
  - {id: edited, cause: none, run: "waiting; condor_qedit $(cat job.id) RequestMemory 128"}
  - {id: released, cause: none, run: "waiting 'hold = true'; condor_release $(cat job.id)"}
  - {id: ping, cause: none, run: condor_ping -verbose WRITE}

  - {id: output-missing, cause: output-missing, run: "job 'transfer_output_files = a.root'", show: &held [log, row, reason]}
  - id: output-forbidden
    cause: permission-denied
    run: script 'echo 1 > a.txt'; mkdir -m 555 out; job 'transfer_output_files = a.txt' 'transfer_output_remaps = "a.txt = out/a.txt"'
    show: *held
  - id: input-gone
    cause: input-missing
    run: touch a.txt; start 'transfer_input_files = a.txt' 'hold = true'; rm a.txt; true > job.log; condor_release $(cat job.id); settle
    show: [row, reason]
  - {id: url-missing, cause: input-missing, run: "job \"transfer_input_files = file://$PWD/a.root\"", show: *held}
  - id: input-too-large
    cause: transfer-too-large
    run: head -c 3M /dev/zero > a.dat; job 'transfer_input_files = a.dat' 'max_transfer_input_mb = 1'
    show: *held
  - {id: no-shebang, cause: exec-format, run: "echo true > run.sh; job", show: *held}
  - {id: bad-interpreter, cause: command-not-found, also_ok: [exec-format, executable-missing], run: "echo '#!/bin/tcsh9' > run.sh; job", show: *held}
  - {id: program-not-on-worker, cause: executable-missing, run: "job 'executable = /opt/fit' 'transfer_executable = false'", show: *held}
  - {id: allowed-duration, cause: runtime-exceeded, run: "script 'sleep 100'; job 'allowed_execute_duration = 3'", show: *held}
  - {id: site-time-limit, cause: runtime-exceeded, run: "script 'sleep 100'; job '+Limited = true'", show: *held}
  - id: own-memory-limit
    cause: memory-exceeded
    run: script 'sleep 100'; job 'periodic_hold = JobStatus == 2 && MemoryUsage >= 0'
    show: *held
  - {id: exit-policy, cause: exit-policy, also_ok: [job-failed], run: "script 'exit 3'; job 'on_exit_hold = ExitCode != 0'", show: *held}
  - {id: held-by-owner, cause: held-by-user, run: "waiting; condor_hold $(cat job.id)", show: *held}
  - {id: submitted-on-hold, cause: submitted-on-hold, run: "start 'hold = true'", show: [row, reason]}
  - {id: removed-by-owner, cause: removed-by-user, run: "waiting; condor_rm $(cat job.id); settle", show: [log]}
  - {id: swept-while-idle, cause: idle-too-long, run: "waiting '+Swept = true'; settle", show: [log]}
  - {id: crash, cause: job-crashed, run: "script 'kill -SEGV $$'; job", show: [log]}
  - {id: exit-code, cause: job-failed, run: "script 'exit 3'; job", show: [log]}
  - {id: unknown-command, cause: command-not-found, run: "script hadd; job", show: [log, stderr]}
  - {id: too-much-memory, cause: job-requirements-unmatched, run: "start 'request_memory = 900GB'", show: [analysis]}
  - {id: dag-node-fails, cause: dag-failed, also_ok: [job-failed], run: "script 'exit 3'; dag 'JOB fit job.sub'", show: [dag]}
  - {id: dag-unknown-node, cause: submit-syntax, run: "dag 'JOB a job.sub' 'JOB b job.sub' 'PARENT a CHILD c'", show: [dag]}

  - {id: no-executable, cause: executable-missing, run: "submit 'executable = fit'"}
  - {id: no-initialdir, cause: iwd-missing, run: "submit 'initialdir = run7'"}
  - {id: no-output-folder, cause: output-path-missing, run: "job 'output = logs/job.out' 'stream_output = true'", show: [row, reason]}
  - {id: no-submit-file, cause: input-missing, also_ok: [submit-syntax], run: condor_submit fit.sub}
  - {id: no-equals-sign, cause: submit-syntax, run: "submit 'arguments a b'"}
  - {id: bad-universe, cause: submit-syntax, run: "submit 'universe = vanila'"}
  - {id: standard-universe, cause: submit-syntax, also_ok: [universe-unsupported], run: "submit 'universe = standard'"}
  - {id: bad-requirements, cause: submit-syntax, run: "submit 'requirements = (Memory >'"}
  - {id: bad-size, cause: submit-syntax, run: "submit 'request_memory = 2 gigs'"}
  - {id: bad-quotes, cause: submit-syntax, run: "submit 'arguments = \"a b'"}
  - {id: bad-environment, cause: submit-syntax, run: "submit 'environment = \"HOME\"'"}
  - {id: bad-notification, cause: submit-syntax, run: "submit 'notification = sometimes'"}
  - {id: bad-transfer-mode, cause: submit-syntax, run: "submit 'should_transfer_files = maybe'"}
  - {id: bad-queue, cause: submit-syntax, run: "describe 'queue a b c'; condor_submit job.sub"}
  - {id: misspelt-key, cause: submit-syntax, run: "submit 'reqest_memory = 2GB'"}
  - {id: no-image, cause: submit-syntax, run: "submit 'universe = docker'"}
  - {id: crlf, cause: windows-line-endings, run: "printf '#!/bin/sh\\r\\ntrue\\r\\n' > run.sh; submit"}
  - {id: no-proxy, cause: proxy-missing, run: "submit 'x509userproxy = x509up_u1000'"}
  - {id: too-many-jobs, cause: submit-limit, run: "describe 'queue 60'; condor_submit job.sub"}
  - {id: site-refuses, cause: submit-policy, run: "submit 'request_cpus = 16'"}
  - {id: dag-file-missing, cause: input-missing, also_ok: [submit-syntax], run: condor_submit_dag fit.dag}
  - {id: bad-constraint, cause: submit-syntax, run: "condor_q -constraint 'Owner =='"}
  - {id: unknown-schedd, cause: daemon-unreachable, run: condor_q -name ap9@lab}
  - {id: no-method, cause: auth-failed, also_ok: [token-problem], run: "export _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=IDTOKENS; submit"}
  - {id: protected-attribute, cause: submit-policy, also_ok: [permission-denied, auth-failed], run: "waiting; condor_qedit $(cat job.id) ClusterId 7"}
  - {id: no-configuration, cause: configuration-error, run: "CONDOR_CONFIG=$PWD/none condor_q"}
  - {id: bad-configuration, cause: configuration-error, run: "echo 'use ROLE : Nothing' > config; CONDOR_CONFIG=$PWD/config condor_config_val LOG"}
  - {id: local-configuration-missing, cause: configuration-error, run: "echo \"LOCAL_CONFIG_FILE = $PWD/none\" > config; CONDOR_CONFIG=$PWD/config condor_config_val LOG"}
