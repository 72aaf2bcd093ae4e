# A CE's MasterLog and SchedLog, and its tools. Authentication messages that any pool can give are in other packs.

- id: ce-daemon-exits
  cause: daemon-unreachable
  title: a daemon keeps exiting
  priority: symptom
  when:
    - text: 'The (?P<daemon>JOB_ROUTER|SCHEDD|COLLECTOR|SHARED_PORT) \(pid \d+\) (?:exited with status [1-9]|died due to|was killed)'
    - text: 'restarting \S*condor_(?P<daemon>job_router|schedd|collector|shared_port) in \d+ seconds'
  summary: "The {{ daemon|lower|replace('_', ' ') }} daemon stopped on an error, and the master restarts it after a growing pause."
  advice: >
    The last lines of its
    {{ {'job_router': 'JobRouterLog', 'schedd': 'SchedLog', 'collector': 'CollectorLog', 'shared_port': 'SharedPortLog'}[daemon|lower] }}
    say why; on a CE that is in /var/log/condor-ce. Status 44 means that it could not write that log. For more, set
    ALL_DEBUG = D_ALWAYS:2 D_CAT.
  examples:
    match:
      - {text: "06/01/24 07:00:02 The JOB_ROUTER (pid 2210) exited with status 4", says: JobRouterLog}  # HTCondor: masterDaemon.cpp
      - "03/14/26 09:26:53 restarting /usr/libexec/condor/condor_job_router in 10 seconds"  # HTCondor: masterDaemon.cpp
    no_match:
      - "06/01/24 07:00:02 The SCHEDD (pid 2210) exited with status 0"

- id: ce-does-not-start
  cause: daemon-unreachable
  title: the CE does not start
  priority: symptom
  when:
    text:
      any:
        - 'Starting (?:HT)?Condor-CE daemons:.{0,10}FAIL'
        - 'condor-ce\.service:? (?:failed|.{0,40}status=[1-9])'
        - 'Failed to start HTCondor.CE'
  summary: The CE's daemons did not start.
  advice: >
    A configuration error shows in the service's journal, and anything later in /var/log/condor-ce/MasterLog. Then
    check the host certificate, the CAs and CRLs, the mapfile and the network.
  fixes:
    - {label: See why, commands: [journalctl -u condor-ce -n 30, condor_ce_host_network_check]}
  examples:
    match:
      - "condor-ce.service: Control process exited, code=exited, status=6/NOTCONFIGURED"  # systemd, with condor-ce.service
      - "Starting Condor-CE daemons: [ FAIL ]"  # HTCondor-CE 5.1: troubleshooting.md
      - Failed to start HTCondor CE.  # systemd, with condor-ce.service

- id: ce-unreachable
  cause: daemon-unreachable
  title: the CE cannot be reached
  priority: decisive
  when:
    - text:
        any:
          - '(?:Could not|Failed to) (?:contact|find|ping) CE (?:collector|schedd)'
          - 'ensure that the CE you.re trying to contact is functional'
      not_text: &other_cause {any: ['AUTHENTICATE', 'SSL', 'SCITOKENS', 'DENIED', 'unmapped']}
    - text: '(?:Failed to connect to|connection to collector|couldn.t locate|attempt to connect to)\W{1,3}[\w.:\[\]-]+:9619\b'
      not_text: *other_cause
  summary: The CE does not answer on its port.
  advice: >
    On the CE, check that its daemons run. If they do and its SchedLog shows nothing at the time of your attempt, a
    firewall blocks TCP port 9619. If the CE's own MasterLog has this error, it is using the wrong network interface.
  fixes:
    - {label: On the CE, commands: [condor_ce_status -any, condor_ce_host_network_check]}
  examples:
    match:
      - {text: "ERROR: Could not contact CE collector at 'ce.example.org:9619'.", says: firewall}  # HTCondor-CE: condor_ce_trace
      - "ERROR: SECMAN:2003:TCP connection to collector ce.example.org:9619 failed."  # HTCondor: condor_secman.cpp
      - "Please contact the site's system administrator to ensure that the CE you're trying to contact is functional."  # HTCondor-CE: condor_ce_trace
    no_match:
      - "ERROR: SECMAN:2003:TCP connection to collector cm.example.org:9618 failed."
      - "AUTHENTICATE:1004:Failed to authenticate using SCITOKENS, or SSL. Please ensure that the CE you're trying to contact is functional."
      - 'Received "DENIED" from server for user ana@unmapped. Please ensure that the CE you''re trying to contact is functional.'

- id: ce-user-not-mapped
  cause: identity-not-mapped
  title: not mapped at the CE
  priority: decisive
  when:
    - text: {any: ['ensure that your user is mapped properly', 'User \S+@unmapped does not have permissions']}
    - {text: 'Remote Mapping: \S+@unmapped Authorized: FALSE', not_text: 'unauthenticated@unmapped'}
  summary: The CE accepted the credential, but does not map it to an account that may submit.
  advice: >
    Its staff must add the token's issuer and subject, or the certificate's DN, under /etc/condor-ce/mapfiles.d, and
    the account must exist. With SCHEDD_DEBUG = D_SECURITY the SchedLog shows the identity that arrived.
  examples:
    match:
      - "User scitokens@unmapped does not have permissions for WRITE. Please contact the CE's system administrator"  # HTCondor-CE: condor_ce_trace
      - "Authenticated using: SSL Remote Mapping: ssl@unmapped Authorized: FALSE"  # HTCondor-CE: condor_ce_trace
      - "Please contact the site's system administrator to ensure that your user is mapped properly"  # HTCondor-CE: condor_ce_trace
    no_match:
      - "Remote Mapping: unauthenticated@unmapped Authorized: FALSE"

- id: ce-no-credential
  cause: token-problem
  title: no token or proxy to submit with
  priority: decisive
  when: {text: 'Could not read a bearer token or an X.509 proxy'}
  summary: The tool found neither a token nor an X.509 proxy to show the CE.
  advice: Put a token in the file that BEARER_TOKEN_FILE names, or in /tmp/bt_u followed by your uid.
  examples:
    match:
      - Could not read a bearer token or an X.509 proxy for job submission  # HTCondor-CE: condor_ce_trace

- id: ce-test-job-stuck
  cause: ce-test-failed
  title: the test job did not finish
  priority: report
  when:
    - text:
        any:
          - 'Remote job, (?P<test>[\d.]+), was held'
          - 'Job did not complete within the given timeframe'
          - 'Job produced empty stdout'
    - text: 'Failed to retrieve output from \S+\.\S+ due to the following error'
    - text:
        - 'condor_ce_trace'
        - '\bjob\b.{0,40}(?:not complete|timed out)'
  summary: The CE accepted the test job of condor_ce_trace, so the network and authentication work, but no result came back.
  advice: >
    Its hold reason, or the JobRouterLog and GridmanagerLog, say why. A busy batch system can outlast the test. Empty
    output points to a spool folder that the workers do not share, or to a skewed clock on its NFS server.
  fixes:
    - {label: On the CE, commands: "condor_ce_q {{ test or '-allusers' }} -af:j JobStatus RoutedToJobId HoldReason"}
  examples:
    match:
      - "Remote job, 905.0, was held"  # HTCondor-CE: condor_ce_trace
      - "RuntimeError: Job did not complete within the given timeframe (600s)"  # HTCondor-CE: condor_ce_trace
      - Job produced empty stdout  # HTCondor-CE: condor_ce_trace
      - "Failed to retrieve output from ce.lab.test due to the following error: the job is gone"  # HTCondor-CE: condor_ce_trace
      - "$ condor_ce_trace ce.lab.test Job did not complete within the given timeframe (600s)"  # HTCondor-CE: condor_ce_trace
    no_match:
      - "condor_ce_trace passes now, it timed out only over the hotel network"

- id: ce-host-network
  cause: ce-misconfigured
  title: the CE's host name and address disagree
  priority: reason
  when:
    - text: {any: ['Host network configuration not expected to work', 'does not match HTCondor-CE hostname']}
    - text: 'Backward resolution of .{1,200} does not match default hostname'
  summary: The CE's host name, its DNS entries, its address and its host certificate do not all agree.
  advice: >
    The name must resolve to the public address and back, and stand in the certificate. On a host with several
    interfaces, set NETWORK_HOSTNAME and NETWORK_INTERFACE under /etc/condor-ce/config.d.
  fixes:
    - {label: Check again, commands: condor_ce_host_network_check}
  examples:
    match:
      - Backward resolution of address 192.0.2.7 to node7.internal does not match default hostname ce.example.org.  # HTCondor-CE: condor_ce_host_network_check
      - Host network configuration not expected to work with HTCondor-CE.  # HTCondor-CE: condor_ce_host_network_check
      - "Host certificate (/CN=old.lab.test) does not match HTCondor-CE hostname ce.lab.test"  # HTCondor-CE: condor_ce_host_network_check

- id: ce-spool-ownership
  cause: permission-denied
  title: the CE cannot hand over spooled files
  priority: decisive
  when: {text: '(?:Unable|Failed) to chown \W?(?P<path>/[^\s''"]*condor-ce[^\s''"]*)'}
  summary: "The CE cannot change the owner of {{ path }}, so the job cannot use its files."
  advice: Try chown there as root. NFS with root_squash, or a parent folder's permissions, are the usual causes.
  examples:
    match:
      - "Error: Unable to chown '/var/lib/condor-ce/spool/7/0/cluster7.proc0.subproc0' from 990 to 4100"  # HTCondor: directory.cpp

- id: ce-tool-missing
  cause: command-not-found
  title: a CE tool lacks its HTCondor program
  priority: decisive
  when:
    - text: 'condor_ce_\w+: (?:line )?\d+: exec: (?P<tool>condor_\w+): not found'
    - text: {any: ['Could not find Job Router diagnostic tool', 'Ensure that condor_version is in your PATH']}
  summary: "The CE's tools wrap HTCondor's own, and {{ tool or 'the one that is needed' }} is not installed or not on PATH."
  fixes:
    - {label: Check the package, commands: rpm --verify condor}
  examples:
    match:
      - "/usr/bin/condor_ce_router_q: line 4: exec: condor_router_q: not found"  # HTCondor-CE: condor_ce_router_q
      - Could not find Job Router diagnostic tool. Please verify your HTCondor installation.  # HTCondor-CE: condor_ce_job_router_info
      - Could not find version information using condor_version. Ensure that condor_version is in your PATH  # HTCondor-CE: condor_ce_trace

- id: ce-no-negotiator
  cause: none
  title: a CE has no negotiator
  priority: reason
  when: {text: '\d:\d\d:\d\d .{0,30}Can.t find address for negotiator'}
  summary: On a CE this is harmless, since a CE runs no negotiator. On any other pool, it means that the negotiator is down.
  examples:
    match:
      - "06/01/24 07:00:02 Can't find address for negotiator"  # HTCondor: daemon.cpp
