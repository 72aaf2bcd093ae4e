# Tools and daemons that cannot reach a daemon.

- id: daemon-no-local-schedd
  cause: daemon-unreachable
  title: no schedd on this machine
  priority: error
  when:
    text:
      any:
        - 'Unable to locate local daemon'
        - 'Can''t find address (?:of|for) local (?:schedd|\w+)'
        - 'Can''t find address for schedd\s*(?:$|Extra)'
  summary: The tool looked for a daemon on this machine, and none is running here.
  advice: >
    Where schedds have machines of their own, name one: condor_q -name NAME, or in Python
    Schedd(Collector().locate(DaemonType.Schedd, NAME)) in place of Schedd(). If one should run here, the staff must start it.
  fixes: {label: List the schedds, commands: condor_status -schedd}
  examples:
    match:
      - "HTCondorLocateError: Unable to locate local daemon"  # HTCondor: collector.cpp
      - "ERROR: Can't find address of local schedd"  # HTCondor: prio.cpp
      - "Error: Can't find address for schedd"  # HTCondor: daemon.cpp

- id: daemon-not-found
  cause: daemon-unreachable
  title: daemon not found
  priority: error
  when:
    - text: 'Can''t find address (?:of|for) (?:the )?(?:schedd|startd|master|collector|credd|queue manager)'
    - text:
        any:
          - 'locate\(\w+\) failed'
          - 'HTCondorLocateError'
          - 'Collector has no record of'
          - 'Unable to (?:locate|find) (?:the )?(?:schedd|credd)'
          - '(?-i:Unable to (?:locate|find) (?:daemon|collector))\W*(?:$|[A-Z])'
    - text:
        any:
          - 'ERROR: couldn''t locate \S+!'
          - '(?:Could not|Couldn''t|Failed to|Can''t|cannot) (?:locate|find) (?:a |the |any )?(?:local |remote |available )?(?:schedd|credd|condor_collector|startd|negotiator)'
    - text:
        any:
          - 'condor_(?:schedd|collector|master) (?:is|might) not (?:be )?running'
          - 'error: unknown host \S+.{0,200}condor'
    - text:
        any:
          - 'No such schedd named'
          - 'Unable to locate remote (?:schedd|startd)'
          - 'Unable to determine collector host'
          - 'Can.t resolve collector'
          - 'You specified a hostname for a pool'
          - 'Collector information was not found in the config'
    - text: 'No (?:available )?schedds? (?:are |is )?(?:available|found)(?:$|[^\w ]| (?-i:[^a-z]))'
    - text:
        any:
          - 'Error: (?:unknown|cannot get address of) schedd [\w.@-]+(?:$| )'
          - 'ERROR: couldn.t locate (?:daemon|default daemon type)'
          - 'Error: Failed to locate (?:collector|master|negotiator)(?: \S+\.\S+)?$'
    - text:
        any:
          - 'Failed to locate (?:any|specified) (?:Access Point|Central Manager)'
          - 'Can.t find addresse?s? for \S+ .{0,100}Perhaps you need to query another pool'
  summary: The daemon was not found. Its name is wrong, it is down, or it has not yet reported to the collector.
  advice: If the name is right and it stays missing for some minutes, tell the staff. Nothing is wrong with your job.
  fixes: {label: List the schedds that are up, commands: condor_status -schedd}
  examples:
    match:
      - "Error: Can't find address for schedd ap9.lab.test"  # HTCondor: daemon.cpp
      - "ERROR: locate(credd) failed!"  # HTCondor 10.0: submit.cpp
      - "condor_qedit: No such schedd named ap9 in local pool"  # HTCondor: prio.cpp
      - "Error: unknown schedd ap9"  # HTCondor: rm.cpp
      - "htcondor.HTCondorLocateError: Unable to locate daemon."  # HTCondor 23.9: htcondor.cpp
      - "Error: Collector has no record of schedd/submitter"  # HTCondor: queue.cpp
      - "Unable to locate schedd 'ap9' in cm.lab.test, aborting."  # HTCondor: now.cpp
      - "ERROR: couldn't locate ap9!"  # HTCondor: ping.cpp
      - "Can't locate startd: no such slot"  # HTCondor
      - "Extra Info: You probably saw this error because the condor_schedd is not running on the machine you are trying to query."  # a public report
      - "Error: unknown host cm9.lab.test Extra Info: You specified a hostname for a pool (the -pool argument). That should be the Internet host name of the condor_collector."  # HTCondor
      - "Unable to locate remote schedd (name=ap9, pool=cm.lab.test)."  # HTCondor: history.cpp
      - Unable to determine collector host.  # HTCondor: collector.cpp
      - "Can't resolve collector cm9.lab.test; skipping"  # HTCondor: daemon_list.cpp
      - "Warning: Collector information was not found in the configuration file."  # HTCondor 9.0: README
      - "ERROR: couldn't locate daemon."  # HTCondor: ping.cpp
      - "Error: Failed to locate collector cm9.lab.test"  # HTCondor: status.cpp
      - "RuntimeError: Failed to locate any Central Managers"  # HTCondor: central_manager.py
      - "Can't find address for master wn9 Perhaps you need to query another pool."  # HTCondor: tool.cpp
      - No Schedds available  # the CMS LPC's condor_submit wrapper
    no_match:
      - No schedds are available on Fridays

- id: daemon-no-connection
  cause: daemon-unreachable
  title: daemon unreachable
  priority: error
  when:
    - text:
        any:
          - 'CEDAR:6001:'
          - 'SECMAN:200[34]:'
          - '(?-i:TCP (?:auth )?connection to) (?:(?:collector|daemon|schedd|startd|master) (?:at )?\S+|<\S+) failed'
          - 'attempt to connect to <\S+ failed'
      not_text: {any: ['Error connecting to schedd', 'Attempt to reconnect failed', 'locateStarter\(\)']}
    - text: '(?:Couldn''t|Could not|Can''t|Unable to|Failed to) (?:contact|connect to) (?:the )?(?:(?:condor_|local )(?:collector|master)|(?:condor_|local )?(?:negotiator|credd|CCB server)|(?:\w+ ){0,2}<[\d.]+:\d+[?>])'
      not_text:
        any:
          - 'Error connecting to schedd'
          - 'Attempt to reconnect failed'
          - 'locateStarter\(\)'
          - '(?:Failed to|Can.t) connect to (?:the )?(?:starter|schedd|queue manager)'
    - text:
        - '(?:Couldn''t|Could not|Can''t|Unable to|Failed to) (?:contact|connect to) (?:the )?(?:collector|master)'
        - {any: ['condor', ':961[89]\b', '\d\d/\d\d \d\d:\d\d:\d\d']}
    - text:
        any:
          - 'SharedPort\w+: .{0,40}(?:failed to connect|server was busy)'
          - 'Failed to start non-blocking update to'
          - 'CCB(?:Listener|Client): .{0,60}fail'
    - text:
        any:
          - 'Failed to (?:connect to remote daemon|contact \w+) at .?<'
          - 'startCommand to CredD failed'
          - 'Can.t send \w+ command to (?:local \w+|condor scheduler)'
    - text: {any: ['(?-i:Collector) \S+ .{0,200}is still being avoided', 'Will avoid querying collector']}
  summary: The daemon did not take the connection. It is down or overloaded, or a firewall is in the way.
  advice: Try again in a few minutes. If it lasts, the staff should check that it runs. If it does and its log shows nothing of the attempt, a firewall blocks its port (9618, or 9619 on a CE).
  examples:
    match:
      - "CEDAR:6001:Failed to connect to <192.0.2.7:9618>"  # HTCondor: daemon.cpp
      - "Failed to connect to <192.0.2.7:9618?sock=collector>"  # HTCondor: daemon.cpp
      - "Can't send RESCHEDULE command to condor scheduler"  # HTCondor: submit.cpp
      - "SECMAN:2003:TCP connection to collector cm.lab.test failed."  # HTCondor: condor_secman.cpp
      - "03/14/26 09:26:53 attempt to connect to <192.0.2.7:9618> failed: Connection refused (connect errno = 111)."  # HTCondor: sock.cpp
      - "03/14/26 09:26:53 sendMasterCommand: Failed to connect to master (<192.0.2.7:9618>)"  # HTCondor: dc_master.cpp
      - "03/14 09:26:53 sendMasterCommand: Failed to connect to master (wn1)"  # HTCondor: dc_master.cpp
      - "condor_status: Failed to connect to collector"  # HTCondor: status.cpp
      - "03/14/26 09:26:53 SharedPortEndpoint: Client failed to connect"  # HTCondor: shared_port_endpoint.cpp
      - "03/14/26 09:26:53 Failed to start non-blocking update to <192.0.2.7:9618>."  # HTCondor: dc_collector.cpp
      - "03/14/26 09:26:53 CCBClient: connect_socket_pair() failed."  # HTCondor: ccb_client.cpp
      - "Failed to connect to remote daemon at '<192.0.2.7:9618>'"  # HTCondor: daemon.cpp
      - "CRED: startCommand to CredD failed!"  # HTCondor: submit_utils.cpp
      - "Collector cm.lab.test <192.0.2.7:9618> is still being avoided if an alternative succeeds."  # HTCondor 7.0: daemon_list.C
      - "Will avoid querying collector cm.lab.test <192.0.2.7:9618> for 3600s if an alternative succeeds."  # HTCondor: dc_collector.cpp
    no_match:
      - "exporter: failed to connect to collector at localhost:4317"
      - "TCP connection to db.lab.test:5432 failed"
      - "Error connecting to schedd ap1: SECMAN:2003:TCP connection to <192.0.2.7:9618> failed."
      - "Attempt to reconnect failed: SECMAN:2003:TCP connection to <192.0.2.7:9618> failed."
      - "locateStarter(): SECMAN:2003:TCP connection to <192.0.2.7:9618> failed."
      - "Attempt to reconnect failed: locateStarter(): Failed to connect to startd <192.0.2.7:9618>"
      - "Error connecting to schedd ap1: Failed to connect to <192.0.2.7:9618>"
      - "Failed to connect to schedd: Failed to connect to <192.0.2.7:9618>"

- id: daemon-hung-up
  cause: daemon-unreachable
  title: daemon did not answer
  priority: symptom
  confidence: likely
  when:
    - text:
        any:
          - 'SECMAN:2007:'
          - 'CEDAR:600[2-9]:'
          - 'Failed to end classad message'
          - 'Failed to send alive to <'
          - 'Timeout when waiting for remote host'
    - {text: 'condor_read\(\):? .{0,20}timeout reading', not_text: '\(\d+\.\d+\) \(\d+\): condor_read'}  # a shadow waits for its worker
  summary: The daemon took the connection and did not answer, which is usually overload.
  check: Try again in a few minutes. If it fails at once every time, the daemon may be refusing you, and its log says why.
  examples:
    match:
      - "SECMAN:2007:Failed to end classad message."  # HTCondor: condor_secman.cpp
      - "CEDAR:6002:failed to send end of message"  # HTCondor: condor_error_codes.h
      - "03/14/26 09:26:53 Failed to send alive to <192.0.2.7:9618>, will try again..."  # HTCondor 7.0: daemon_core.C
      - Timeout when waiting for remote host  # HTCondor 23.9: bulk_query_iterator.cpp
      - "03/14/26 09:26:53 condor_read(): timeout reading 5 bytes from schedd at <192.0.2.7:9618>."  # HTCondor: condor_rw.cpp
    no_match:
      - "(18.0) (871): condor_read(): timeout reading 5 bytes from <192.0.2.7:9618>."

- id: daemon-hung-up-by-code
  cause: daemon-unreachable
  title: daemon hung up
  priority: symptom
  confidence: guess
  when: {text: 'SECMAN:2007(?:$|[^:\d]|:\s*$)', not_text: 'SECMAN:2007: ?\w'}
  summary: The daemon hung up during the security handshake. Either it is overloaded, or it has no account for your certificate.
  check: The words after the code tell. With "post-auth ClassAd", the site has to register your certificate. Otherwise try again in a few minutes.
  examples:
    match:
      - "condor_submit ends in SECMAN:2007"  # HTCondor: condor_secman.cpp
    no_match:
      - "SECMAN:2007 SECMAN:2007:Failed to end classad message."

- id: daemon-command-unknown
  cause: daemon-unreachable
  title: daemon hung up
  priority: symptom
  confidence: guess
  when: {text: 'SECMAN:2011:'}
  summary: The daemon hung up on the command. It may be too old to know it, be another daemon than was meant, or have just stopped.
  check: Compare condor_version here with the daemon's, and check -name and -pool. Its log says why it closed the connection.
  examples:
    match:
      - "SECMAN:2011:Connection closed during command authorization."  # HTCondor: condor_secman.cpp

- id: daemon-request-failed
  cause: daemon-unreachable
  title: no answer from the daemon
  priority: report
  confidence: guess
  when:
    - text:
        any:
          - '(?:Failed to|Can.t) connect to (?:the )?(?:local )?(?:queue manager|schedd)'
          - 'Failed to fetch ads from'
          - 'Failed communication with collector'
    - text:
        any:
          - 'Failed to (?:fetch|receive) remote ads?\b'
          - 'Unable to connect to (?:the )?(?:remote )?(?:schedd|daemon\b.{0,80}condor)'
          - 'HTCondorIOError'
      not_text: 'Failed to authenticate'
    - text:
        any:
          - 'Failed to send \w+ (?:command )?to (?:the )?(?:collector|schedd)'
          - 'condor_(?:read|write)\(\)(?: failed|: Socket closed)'
          - 'Error: communication error'
    - text: 'HTCondorException: (?:Failed to|Unable to|Can.t|Cannot) (?:connect|contact|start command|send|receive|read|deliver|query|advertise)'
    - text:
        any:
          - 'Unable to send (?:history command|request) to remote (?:schedd|startd)'
          - 'Failed to advertise to collector'
          - 'Couldn.t fetch ads: communication error'
    - text: '(?-i:RuntimeError): (?:Timeout when trying to write to remote host|Failed to get (?:reply|EOM) from schedd|Unable to connect to daemon\.$)'
    - text:
        any:
          - 'Failed to send (?:NEGOTIATE|END_NEGOTIATE|scheddName)'
          - 'Error: Ignoring (?:submitter|schedd) for this cycle'
    - text: 'ERROR: Failed to set \S+=.{1,300} for job \S+ \((?:110|60)\)'
    - text: 'Timed out requesting claim \S'
  summary: The request to the daemon failed. Either it is down or overloaded, or it did not accept your credentials.
  check: A CEDAR or timeout line from this command means the first, and an AUTHENTICATE or DENIED line the second.
  fixes: {label: Tell them apart, commands: condor_ping -debug -verbose WRITE}
  examples:
    match:
      - "RuntimeError: Failed to connect to schedd."  # HTCondor: dc_schedd.cpp
      - "htcondor2_impl.HTCondorException: Failed to receive history ad."  # HTCondor: htcondor2_impl.cpp
      - "Unable to send history command to remote schedd;"  # HTCondor: history.cpp
      - 'ERROR: Failed to set Owner="ana" for job 31.0 (110)'  # HTCondor: submit.cpp
      - "-- Failed to fetch ads from: <192.0.2.7:9618> : ap1.lab.test"  # HTCondor: queue.cpp
      - "HTCondorIOError: Failed communication with collector."  # HTCondor: collector.cpp
      - Failed to receive remote ad.  # HTCondor: history.cpp
      - Unable to connect to schedd  # HTCondor: submit_job.cpp
      - Failed to send EOM to collector  # HTCondor: dc_collector.cpp
      - "Buf::read(): condor_read() failed"  # HTCondor: buffers.cpp
      - "Error: communication error"  # HTCondor: status.cpp
      - Failed to advertise to collector.  # HTCondor: collector.cpp
      - "Couldn't fetch ads: communication error"  # HTCondor
      - "RuntimeError: Timeout when trying to write to remote host"  # HTCondor 23.9: schedd.cpp
      - "03/14/26 09:26:53 Failed to send NEGOTIATE command to ana@lab.test"  # HTCondor: matchmaker.cpp
      - "03/14/26 09:26:53 Error: Ignoring submitter for this cycle"  # HTCondor: matchmaker.cpp
      - "03/14/26 09:26:53 timed out requesting claim from slot1@wn1"  # HTCondor 7.0: schedd.C
    no_match:
      - "HTCondorIOError: Failed to authenticate"

- id: daemon-starter-unreachable
  cause: starter-unreachable
  title: cannot reach the job
  priority: reason
  when:
    - text: '(?:Failed to|Can.t) (?:connect to|peek at file from|(?:get|find) address of|send \w+ to|read response .{0,30}from) (?:the )?starter'
      not_text: {any: ['Shadow exception', 'Attempt to reconnect failed', 'not authorized to be sent']}
    - text:
        any:
          - 'Failed to send GET_JOB_CONNECT_INFO'
          - 'condor_ssh_to_job_sshd_setup\b.{0,80}(?:fail|error|No such|denied|not found)'
          - '(?:Failed|Cannot).{0,80}condor_ssh_to_job_sshd_setup'
          - 'sshd not correctly configured'
    - text:
        any:
          - 'Rejecting request, because the job execution environment is not yet ready'
          - 'SSH_TO_JOB\b.{0,30}(?:disabled|false)'
    - text:
        any:
          - 'denied by SCHEDD_ENABLE_SSH_TO_JOB'
          - 'Job \S+ does not support remote access'
          - 'GET_JOB_CONNECT_INFO failed'
    - text:
        - {any: ['condor_ssh_to_job', 'condor_tail']}
        - {any: ['(?:ssh|kex)_exchange_identification', 'Connection (?:to \S+ )?closed', 'is not running']}
      not_text: {any: ['\blogout\b', '\bexit Connection']}
    - text: {any: ['(?:Failed to|Cannot) .{0,200}for peeking at logs', 'Failed to spawn condor_ssh_to_job']}
    - text:
        - {any: ['condor_ssh_to_job', 'Your condor job is running with pid']}
        - 'nsenter: .{0,80}(?:cannot|failed|No such|denied|not permitted)'
    - text:
        - '(?:Failed to|Cannot) (?:start|execute) sshd'
        - {any: ['condor', 'slot\d', 'starter', 'schedd', '\bjob\b']}
  summary: The tool could not reach the job on its worker. That says nothing about the job's output.
  advice: >
    It works only while the job is running. If it is, the worker may be cut off or gone, so look at the end of the
    job's event log before you hold or restart it.
    {% if "ssh_to_job" in site.disabled %}condor_ssh_to_job is turned off at {{ site.name }}.{% endif %}
  fixes: {label: See its state, commands: "{{ condor('q') }} {{ id }} -af:h JobStatus RemoteHost HoldReason"}
  examples:
    match:
      - "slot1@node4: Failed to connect to starter"  # HTCondor: dc_starter.cpp
      - Job 61.0 does not support remote access.  # HTCondor: schedd.cpp
      - Failed to read response for peeking at logs.  # HTCondor: dc_starter.cpp
      - Failed to send GET_JOB_CONNECT_INFO to schedd  # HTCondor: dc_schedd.cpp
      - "slot1@wn1: condor_ssh_to_job_sshd_setup failed: ssh-keygen not found"  # HTCondor: starter.cpp
      - Failed to create pipe for condor_ssh_to_job_sshd_setup.  # HTCondor: starter.cpp
      - "Rejecting request, because the job execution environment is not yet ready."  # HTCondor 8.8: baseStarter.cpp
      - "Rejecting request, because ENABLE_SSH_TO_JOB=false"  # HTCondor: starter.cpp
      - Job 61.0 is denied by SCHEDD_ENABLE_SSH_TO_JOB.  # HTCondor: schedd.cpp
      - "GET_JOB_CONNECT_INFO failed: the claim is gone"  # HTCondor: schedd.cpp
      - "$ condor_ssh_to_job 61.0 kex_exchange_identification: Connection closed by remote host"  # OpenSSH
      - "$ condor_tail 61.0 Job 61.0 is not running."  # HTCondor
      - "ERROR: Failed to spawn condor_ssh_to_job"  # HTCondor: submit.cpp
      - "$ condor_ssh_to_job 61.0 Your condor job is running with pid(s) 412. nsenter: cannot open /proc/412/ns/ipc: Permission denied"  # HTCondor: condor_ssh_to_job_shell_setup, and nsenter
      - "slot1@wn1: Failed to start sshd."  # HTCondor
      - "condor_starter: Failed to start sshd."  # HTCondor
      - "Failed, because sshd not correctly configured (SSH_TO_JOB_SSHD=/usr/sbin/sshd): No such file or directory."  # HTCondor: starter.cpp
      - "$ condor_ssh_to_job 61.0 The schedd could not reach the job: Failed to start sshd."  # HTCondor
    no_match:
      - "$ condor_ssh_to_job 61.0 $ exit logout Connection to condor-job.node4 closed."
      - Job 61.0 is not running.
      - Use condor_tail for peeking at logs
      - "systemd[1]: Failed to start sshd.service"
      - "Shadow exception! Failed to connect to starter"
      - "Attempt to reconnect failed: Failed to connect to starter"
      - "Failed to peek at file from starter: File a.txt is not authorized to be sent"
      - "$ condor_ssh_to_job 61.0 $ exit Connection to condor-job.wn1 closed."

- id: daemon-exits
  cause: daemon-unreachable
  title: a daemon keeps exiting
  priority: symptom
  confidence: guess  # the cause is in the daemon's own log
  when:
    - text: '(?-i:The (?P<daemon>STARTD|NEGOTIATOR|CREDD|CREDMON_\w+|DEFRAG)) \(pid \d+\) (?:exited with status [1-9]|died due to|was killed)'
    - text: 'restarting \S*condor_(?P<daemon>startd|negotiator|credd|credmon_\w+|defrag) in \d+ seconds'
  summary: The {{ daemon|lower }} stopped on an error, and the master restarts it after a growing pause.
  check: The last lines of its own log say why. Status 44 means that it could not write that log.
  fixes: {label: Find that log, commands: "condor_config_val {{ daemon|upper }}_LOG"}
  examples:
    match:
      - {text: "The STARTD (pid 2210) exited with status 4", says: STARTD_LOG}  # HTCondor: masterDaemon.cpp
      - "03/14/26 09:26:53 restarting /usr/sbin/condor_startd in 10 seconds"  # HTCondor: masterDaemon.cpp
    no_match:
      - "The STARTD (pid 2210) exited with status 0"

- id: daemon-peer-silent
  cause: daemon-unreachable
  title: the other side went silent
  priority: topic
  confidence: guess
  when:
    text:
      any:
        - 'IO: Failed to read packet header'
        - 'condor_read\(\): timeout reading'
        - 'DaemonCore: Can.t receive command request from'
        - 'deadline for security handshake with .{1,200} has expired'
        - 'FAILED TO SEND INITIAL KEEP ALIVE'
  summary: The other end of a connection closed it, or was too slow.
  check: Now and then this is harmless, and port scans cause it too. If it repeats for one host, that host's log at the same time says why.
  examples:
    match:
      - "DaemonCore: Can't receive command request from 192.0.2.4 (perhaps a timeout?)"  # HTCondor: daemon_command.cpp
      - "03/14/26 09:26:53 IO: Failed to read packet header"  # HTCondor: reli_sock.cpp
      - "03/14/26 09:26:53 (61.0) (5120): condor_read(): timeout reading 5 bytes from <192.0.2.7:9618>."  # HTCondor: condor_rw.cpp
      - "03/14/26 09:26:53 DaemonCommandProtocol: deadline for security handshake with <192.0.2.7:9618> has expired."  # HTCondor: daemon_command.cpp
      - 'ERROR "FAILED TO SEND INITIAL KEEP ALIVE TO OUR PARENT <192.0.2.7:9618>"'  # HTCondor: daemon_keep_alive.cpp
