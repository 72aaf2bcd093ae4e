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
      - "HTCondorLocateError: Unable to locate local daemon"
      - "ERROR: Can't find address of local schedd"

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
    - text:
        any:
          - 'No (?:available )?schedds? (?:are |is )?(?:available|found)(?:$|[^\w ]| (?-i:[^a-z]))'
          - '(?:error|exception): No (?:available )?schedds? (?:are |is )?(?:available|found)'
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
      - "Error: Can't find address for schedd ap9.lab.test"
      - "ERROR: locate(schedd) failed!"
      - "condor_qedit: No such schedd named ap9 in local pool"
      - "Error: unknown schedd ap9"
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
      - "CEDAR:6001:Failed to connect to <192.0.2.7:9618>"
      - "Failed to connect to <192.0.2.7:9618?sock=collector>"
      - "Can't send RESCHEDULE command to condor scheduler"
    no_match:
      - "exporter: failed to connect to collector at localhost:4317"
      - "TCP connection to db.lab.test:5432 failed"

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
      - "SECMAN:2007:Failed to end classad message."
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
      - "condor_submit ends in SECMAN:2007"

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
      - "SECMAN:2011:Connection closed during command authorization."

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
          - 'Can.t find address of negotiator'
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
      - "RuntimeError: Failed to connect to schedd."
      - "htcondor2_impl.HTCondorException: Failed to receive history ad."
      - "Unable to send history command to remote schedd;"
      - 'ERROR: Failed to set Owner="ana" for job 31.0 (110)'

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
          - 'condor_ssh_to_job_\w+ does not exist'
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
        - {any: ['Failed to get connection info', '(?:Failed to|Cannot) (?:start|execute) sshd']}
        - {any: ['condor', 'slot\d', 'starter', 'schedd', '\bjob\b']}
  summary: The tool could not reach the job on its worker. That says nothing about the job's output.
  advice: >
    It works only while the job is running. If it is, the worker may be cut off or gone, so look at the end of the
    job's event log before you hold or restart it.
    {% if "ssh_to_job" in site.disabled %}condor_ssh_to_job is turned off at {{ site.name }}.{% endif %}
  fixes: {label: See its state, commands: "{{ condor('q') }} {{ id }} -af:h JobStatus RemoteHost HoldReason"}
  examples:
    match:
      - "slot1@node4: Failed to connect to starter"
      - Job 61.0 does not support remote access.
      - Failed to read response for peeking at logs.
    no_match:
      - "$ condor_ssh_to_job 61.0 $ exit logout Connection to condor-job.node4 closed."
      - Job 61.0 is not running.
      - Use condor_tail for peeking at logs
      - "systemd[1]: Failed to start sshd.service"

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
      - {text: "The STARTD (pid 2210) exited with status 4", says: STARTD_LOG}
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
      - "DaemonCore: Can't receive command request from 192.0.2.4 (perhaps a timeout?)"
