# A configuration or an installation that keeps HTCondor's tools and daemons from working.

- id: daemon-no-configuration
  cause: daemon-unreachable
  title: no HTCondor configuration
  priority: error
  when:
    - text: 'Neither the environment variable CONDOR_CONFIG'
      not_text: {any: ['null condor_config', 'import htcondor']}
    - text: 'Condor error: can.t find config source'
  summary: HTCondor has no configuration here, so it does not know which pool to ask.
  advice: Work on an access point, or set CONDOR_CONFIG to the pool's file. A container needs /etc/condor bound into it.
  examples:
    match:
      - "Neither the environment variable CONDOR_CONFIG, /etc/condor/, nor ~condor/ contain a condor_config source."  # HTCondor: condor_config.cpp
      - "Condor error: can't find config source."  # HTCondor: condor_config.cpp
    no_match:
      - "UserWarning: Neither the environment variable CONDOR_CONFIG, /etc/condor/, nor ~condor/ contain a condor_config source. Therefore, we are using a null condor_config."
      - ">>> import htcondor Neither the environment variable CONDOR_CONFIG, /etc/condor/, nor ~condor/ contain a condor_config source."

- id: daemon-configuration-not-there
  cause: configuration-error
  title: CONDOR_CONFIG is wrong
  priority: error
  when: {text: 'File specified in CONDOR_CONFIG environment variable:(?: "(?P<path>[^"]+))?'}
  summary: The variable CONDOR_CONFIG names {{ path or "a file" }}, which HTCondor cannot read.
  advice: Point it at the pool's file, or unset it to use this machine's own.
  examples:
    match:
      - text: 'File specified in CONDOR_CONFIG environment variable: "/opt/condor_config" does not exist.'  # HTCondor: condor_configure
        says: "/opt/condor_config"
    no_match:
      - A file specified in CONDOR_CONFIG environment variable wins

- id: daemon-bad-configuration
  cause: configuration-error
  title: HTCondor's configuration is broken
  priority: error
  when:
    - text:
        any:
          - 'Configuration Error (?:File .{1,200}?, )?Line (?P<line>\d+),? while reading'
          - 'ERROR: Can.t read (?:the )?(?:local )?config source'
    - text: 'Configuration Error (?:File <[^>]+>|"[^"]*(?:condor|config\.d/|_config)[^"]*"), Line (?P<line>\d+)'
    - text: 'Configuration Error "[^"]+", Line (?P<line>\d+).{0,40}(?:Illegal Identifier|Include Depth|: use )'
    - text:
        any:
          - 'Configuration Error(?: File <[^>]+>|: use (?:ROLE\b|FEATURE\b|POLICY\b|SECURITY\b|needs a keyword|\w+: \S))'
          - 'Configuration error while interpreting'
          - 'Can.t read DAGMan config file'
  summary: HTCondor cannot read its own configuration{{ " at line " ~ line if line else "" }}, so no tool or daemon here works.
  advice: The message names the file. If it is not your own ~/.condor/user_config, tell the staff.
  examples:
    match:
      - "Configuration Error Line 12 while reading config source /etc/condor/config.d/50-site"  # HTCondor: condor_config.cpp
      - {text: 'Configuration Error "/etc/condor/config.d/50-site", Line 3: Illegal Identifier: <a b>', says: line 3}  # HTCondor 8.4: config.cpp
      - "Configuration Error File </etc/condor/config.d/10-site>, fstat() failed: Permission denied (errno: 13)"  # HTCondor: condor_config.cpp
      - "Configuration error while interpreting AUTO_USE_ROLE_Submit : not a boolean"  # HTCondor: condor_config.cpp
      - "ERROR: Can't read DAGMan config file: dagman.config"  # HTCondor: condor_submit_dag.cpp
      - "ERROR: Can't read config source /etc/condor/condor_config.local"  # HTCondor: condor_config.cpp
    no_match:
      - "Configuration Error: missing key DATABASE_URL"
      - 'Configuration Error "site.toml", Line 9: expected a value'
      - "Configuration Error: use a full URL"

- id: daemon-configuration-command
  cause: configuration-error
  title: a command in the configuration failed
  priority: error
  beats: daemon-bad-configuration
  confidence: guess
  when:
    text: 'Configuration Error .{0,220}while reading (?:config source|include_file) (?P<command>/\S+)[^|]{0,100}\|'
  summary: HTCondor's configuration runs {{ command }}, which failed.
  check: Run it by hand. Its own error is the cause, and is often about your credentials.
  examples:
    match:
      - "Configuration Error Line 0 while reading config source /usr/bin/pick-schedd |"  # HTCondor: condor_config.cpp

- id: daemon-bad-slots
  cause: configuration-error
  title: the slots are set up wrongly
  priority: error
  when:
    text:
      any:
        - 'You must specify a percent or fraction for \w+ in slot type'
        - 'Can.t allocate \S+ slot of type \d'
        - 'Ran out of system resources'
  summary: The startd stopped because its SLOT_TYPE settings are malformed, or ask for more than the machine has.
  fixes: {label: See them, commands: condor_config_val -dump SLOT_TYPE}
  examples:
    match:
      - "ERROR: Can't allocate 5th slot of type 1"  # HTCondor: slot_builder.cpp
      - You must specify a percent or fraction for swap in slot type 1  # HTCondor: slot_builder.cpp
      - 'ERROR "Ran out of system resources" at line 120 in file slot_builder.cpp'  # HTCondor: slot_builder.cpp

- id: daemon-log-unwritable
  cause: permission-denied
  title: a daemon cannot open its log
  priority: error
  confidence: guess
  when:
    - text: {any: ['ERROR "Cannot open log file .(?P<path>[^'']+)', 'Could not open DebugFile "(?P<other>[^"]+)']}
      not_text: {any: ['No space left', 'quota', 'No such file']}
    - text: 'Can.t open "(?P<path>/\S+/(?-i:(?:Master|Sched|Start|Collector|Negotiator|SharedPort)Log))"'
      not_text: {any: ['No space left', 'quota', 'No such file']}
    - text: 'Can.t (?:create lock directory:? "|open address file )(?P<path>/[^\s"]+)'
      not_text: {any: ['No space left', 'quota', 'No such file']}
  summary: A daemon cannot write {{ path or other }}, which most often belongs to another account.
  check: namei -l with that path shows the owners. The folder must exist, have room and be writable by the condor account.
  examples:
    match:
      - 'ERROR "Cannot open log file ''/var/log/condor/MasterLog''" at line 171'  # HTCondor: dprintf_setup.cpp
      - "DaemonCore: ERROR: Can't open address file /var/log/condor/.master_address.new"  # HTCondor: daemon_core_main.cpp
      - 'Could not open DebugFile "/var/log/condor/SchedLog"'  # HTCondor: dprintf.cpp
      - 'Can''t open "/var/log/condor/MasterLog"'  # HTCondor: dprintf.cpp
    no_match:
      - 'Could not open DebugFile "/var/log/condor/SchedLog" errno: 28 (No space left on device)'
      - 'Could not open DebugFile "/var/log/condor/SchedLog" errno: 122 (Disk quota exceeded)'
      - 'Could not open DebugFile "/var/log/condor/SchedLog" errno: 2 (No such file or directory)'

- id: daemon-bindings-unconfigured
  cause: daemon-unreachable
  title: no HTCondor configuration
  priority: report
  confidence: guess
  when:
    - text: {any: ['The environment variable CONDOR_CONFIG is unset', 'Using a null condor_config']}
    - text:
        - 'Neither the environment variable CONDOR_CONFIG'
        - 'import htcondor'
  summary: The Python bindings found no HTCondor configuration, so they know of no pool.
  check: >
    It is only a warning if the script names its collector; CONDOR_CONFIG=/dev/null silences it. Otherwise work on an
    access point, or set CONDOR_CONFIG to the pool's file.
  examples:
    match:
      - "UserWarning: Therefore, we are using a null condor_config."  # HTCondor 8.8: __init__.py
      - "UserWarning: The environment variable CONDOR_CONFIG is unset and none of the default locations contain a condor_config file. Using /dev/null, instead."  # HTCondor: personal.py
      - ">>> import htcondor Neither the environment variable CONDOR_CONFIG, /etc/condor/, nor ~condor/ contain a condor_config source."  # HTCondor: condor_config.cpp

- id: daemon-bad-setting
  cause: configuration-error
  title: a setting is missing or invalid
  priority: error
  when:
    - text: 'Invalid (?:expression|result \([a-z ]+\)) for (?P<name>\S+) .{0,200}in condor configuration'
    - text: '(?P<name>[\w.]+) in the condor configuration is (?:not a valid|too (?:low|high))'
    - text: '(?-i:(?:Error parsing|Syntax error in) (?P<name>START|PREEMPT|SUSPEND|CONTINUE|KILL|RANK|(?:WANT|SYSTEM|PREEMPTION|NEGOTIATOR|STARTD?|SLOT)_[A-Z_]+) express?ion):'
    - text: '(?:ERROR "|\d\d/\d\d/\d\d \d\d:\d\d:\d\d )(?-i:(?:Error parsing|Syntax error in) (?P<name>[A-Z]+_[A-Z_]+) express?ion):'
    - text: '(?-i:\b(?P<name>ARCH|OPSYS|SPOOL|LOG|EXECUTE|UID_DOMAIN|COLLECTOR_HOST)).? (?:directory )?not (?:specified|defined|found) in config file(?:$|[^;,])'
    - text:
        any:
          - 'No (?P<name>spool|execute) directory specified in config'
          - 'ERROR "Must have the path to (?P<other>[A-Z_]+) defined'
    - text:
        any:
          - '(?P<name>CONDOR_IDS) not defined in'
          - '(?:badly formed value|the uid specified) in (?P<other>CONDOR_IDS)'
    - text: 'Consider changing (?P<name>DAEMON_SOCKET_DIR)'
    - text:
        any:
          - 'ERROR "Required attribute .(?P<name>\w+). is not defined'
          - 'ERROR "(?:Can.t find|No) .?(?P<other>\w+).? (?:found |specified )?in config file'
    - text: '(?-i:CONFIGURATION PROBLEM): Failed to insert ClassAd attribute (?P<name>\w+)'
    - text: '(?-i:(?P<name>SEC_[A-Z_]+)=\S+ is invalid)'
  summary: HTCondor's setting {{ (name or other)|upper }} is missing or not valid, so the tool or daemon stopped.
  advice: Whoever runs this machine must correct it, and start HTCondor again.
  fixes: {label: See where it is set, commands: "condor_config_val -verbose {{ (name or other)|upper }}"}
  examples:
    match:
      - text: "Invalid expression for NUM_CPUS (all) in condor configuration."  # HTCondor: condor_config.cpp
        says: condor_config_val -verbose NUM_CPUS
      - 'ERROR "Syntax error in START expression: ''Owner =''"'  # HTCondor: util.cpp
      - "SECMAN: SEC_DEFAULT_ENCRYPTION=YEP is invalid!"  # HTCondor: condor_secman.cpp
      - 'ERROR "USE_SHARED_PORT in the condor configuration is not a valid boolean ("ture"). Please set it to True or False (default is True)"'  # HTCondor: condor_config.cpp
      - 'ERROR "Syntax error in WANT_HOLD expression: ''(MemoryUsage >''"'  # HTCondor: util.cpp
      - LOG not specified in config file  # HTCondor: preen.cpp
      - 'ERROR "No spool directory specified in config file"'  # HTCondor: schedd.cpp
      - 'ERROR "Must have the path to ROOSTER defined."'  # HTCondor
      - 'Can''t find "condor" in the password file and CONDOR_IDS not defined in condor_config or as an environment variable.'  # HTCondor 8.4: uids.cpp
      - "ERROR: badly formed value in CONDOR_IDS environment variable (condor)."  # HTCondor: uids.cpp
      - "ERROR: SharedPortEndpoint: full listener socket name is too long. Consider changing DAEMON_SOCKET_DIR to avoid this"  # HTCondor: shared_port_endpoint.cpp
      - 'ERROR "Required attribute "START" is not defined"'  # HTCondor: util.cpp
      - 'ERROR "Can''t find BIN in config file! Aborting!"'  # HTCondor: parallel_proc.cpp
      - "CONFIGURATION PROBLEM: Failed to insert ClassAd attribute Rack = a 1."  # HTCondor: Resource.cpp
    no_match:
      - "Syntax error in SQL expression: a ="
      - "Can't find DB_HOST in config file"
      - "Error parsing ROW_FILTER expression: stray comma"
      - "LOG not defined in config, writing to the terminal"

- id: daemon-no-network
  cause: configuration-error
  title: no usable network address
  priority: error
  when:
    - text: {any: ['Failed to determine my IP address using NETWORK_INTERFACE', 'None match NETWORK_INTERFACE']}
    - text:
        any:
          - 'ENABLE_IPV[46] is TRUE, but no IPv[46] address'
          - 'Unwilling or unable to try IPv4 or IPv6'
          - 'ENABLE_IPV4 and ENABLE_IPV6 are both false'
  summary: No address of this machine fits HTCondor's network settings.
  advice: Correct the settings. If it happens only at boot, HTCondor starts before the network is up.
  fixes: {label: Compare them, commands: [condor_config_val NETWORK_INTERFACE ENABLE_IPV4 ENABLE_IPV6, ip -brief address]}
  examples:
    match:
      - "Failed to determine my IP address using NETWORK_INTERFACE=eth7"  # HTCondor: my_hostname.cpp
      - "Unable to identify IP address from interfaces. None match NETWORK_INTERFACE=eth9. Problems are likely."  # HTCondor
      - "ENABLE_IPV4 is TRUE, but no IPv4 address was detected."  # HTCondor
      - "Unwilling or unable to try IPv4 or IPv6. Check the settings ENABLE_IPV4, ENABLE_IPV6, and NETWORK_INTERFACE."  # HTCondor: daemon_core.cpp
      - ENABLE_IPV4 and ENABLE_IPV6 are both false.  # HTCondor: my_hostname.cpp

- id: daemon-already-running
  cause: configuration-error
  title: HTCondor is already running
  priority: error
  confidence: likely
  when:
    text:
      any:
        - 'Can.t get lock on \S*InstanceLock'
        - 'Sock::bind failed: errno = (?:98|48)\b'
        - 'Failed to listen\S* on TCP/IPv[46] command socket'
  summary: The daemon could not start, because its port or lock file is taken. Usually another HTCondor already runs here.
  advice: Stop the other one, or give this one its own LOCAL_DIR and port.
  fixes: {label: See what runs, commands: pgrep -a condor_}
  examples:
    match:
      - "Sock::bind failed: errno = 98 Address already in use"  # HTCondor: sock.cpp
      - 'ERROR "Can''t get lock on "/var/lock/condor/InstanceLock""'  # HTCondor
      - "Failed to listen(9618) on TCP/IPv4 command socket."  # HTCondor: daemon_core.cpp
    no_match:
      - "OSError: [Errno 98] Address already in use"

- id: daemon-port-forbidden
  cause: permission-denied
  title: a daemon may not use its port
  priority: error
  when: {text: 'Sock::bind failed: errno = 13\b'}
  summary: The daemon is not permitted to listen on its port.
  advice: Only root may use a port below 1024, so check LOWPORT and HIGHPORT. SELinux can forbid a port too.
  examples:
    match:
      - "Sock::bind failed: errno = 13 Permission denied"  # HTCondor: sock.cpp

- id: daemon-cannot-bind
  cause: configuration-error
  title: a daemon cannot listen
  priority: symptom
  confidence: guess
  when: {text: 'Failed to (?:bind to|listen\(\) on) command ReliSock'}
  summary: The daemon could not listen on this machine's address. Often /etc/hosts or NETWORK_INTERFACE gives one that it does not have.
  check: Compare those with ip -brief address. If LOWPORT and HIGHPORT are set, their range may be used up.
  examples:
    match:
      - Failed to bind to command ReliSock  # HTCondor: daemon_core.cpp

- id: daemon-program-missing
  cause: configuration-error
  title: part of HTCondor is not installed
  priority: error
  when:
    - text: '(?:can.t find|Failed to locate) (?P<program>condor_dagman) (?:executable )?in PATH'
    - text: 'Cannot access specified executable "(?P<program>/\S*/s?bin/condor_[a-z_]+)"'
    - {text: '(?P<program>/\S*/condor_[a-z_]+): Cannot execute', not_text: {any: ['condor_exec', 'binary file']}}
  summary: HTCondor cannot run its own program {{ program }}.
  advice: Put HTCondor's bin folder on PATH, and check RELEASE_DIR. The Python bindings from pip come without the programs.
  examples:
    match:
      - "ERROR: can't find condor_dagman in PATH, aborting."  # HTCondor: dagman_utils.cpp
      - 'Create_Process: Cannot access specified executable "/opt/condor/sbin/condor_starter": errno = 2 (No such file or directory)'  # HTCondor: daemon_core.cpp
      - "03/14/26 09:26:53 /usr/sbin/condor_rooster: Cannot execute (errno=2, No such file or directory)"  # HTCondor: masterDaemon.cpp
    no_match:
      - "/var/lib/condor/execute/dir_412/condor_exec: cannot execute binary file"

- id: daemon-not-started
  cause: configuration-error
  title: a daemon could not be started
  priority: step
  confidence: guess
  when: {text: 'Create_Process failed trying to start (?P<program>\S+)', not_text: 'condor_exec'}
  summary: The master could not start {{ program }}.
  check: The line before this one says why. Usually the program is not installed, or the machine is out of memory or processes.
  examples:
    match:
      - "ERROR: Create_Process failed trying to start /usr/sbin/condor_startd"  # HTCondor: masterDaemon.cpp
    no_match:
      - "Create_Process failed trying to start /var/lib/condor/execute/dir_412/condor_exec.exe"

- id: daemon-no-history
  cause: configuration-error
  title: no history on this machine
  priority: symptom
  when:
    text:
      any:
        - 'Error: No history file is defined'
        - 'No passed search file and configuration key \w+ is unset'
        - 'Job Epoch History file is not configured'
  summary: This machine keeps no such history of jobs.
  fixes: {label: Ask the schedd that had the job, commands: condor_history -name SCHEDD}
  examples:
    match:
      - "Error: No history file is defined"  # HTCondor 10.0: history.cpp
      - "Error: No passed search file and configuration key HISTORY is unset."  # HTCondor: history.cpp
      - "Error: Job Epoch History file is not configured"  # HTCondor: history.cpp

- id: daemon-queue-damaged
  cause: configuration-error
  title: the job queue's file is damaged
  priority: error
  when:
    text:
      any:
        - 'JOB QUEUE DAMAGED'
        - 'corrupt log record \d+ .{0,40}inside closed transaction'
        - 'failed recovering from corrupt log record'
        - 'Failed to initialize job queue log'
  summary: The daemon cannot read its job_queue.log, which a full disk or a crash can leave half written.
  advice: The staff should keep a copy of that file before they repair it, since it holds every queued job.
  examples:
    match:
      - "Error: corrupt log record 88 (byte offset 5120) occurred inside closed transaction"  # HTCondor: classad_log.cpp
      - 'ERROR "JOB QUEUE DAMAGED; header ad NEXT_CLUSTER_NUM invalid"'  # HTCondor: qmgmt.cpp
      - "Error: failed recovering from corrupt log record 654, errno=0"  # HTCondor: classad_log.cpp
      - 'ERROR "Failed to initialize job queue log!"'  # HTCondor: qmgmt.cpp
    no_match:
      - "WARNING: Encountered corrupt log record 7 (byte offset 512)"

- id: daemon-disk-full
  cause: disk-full
  title: a daemon's disk is full
  priority: decisive
  when:
    text:
      - {any: ['job.queue.log', 'dprintf\(\) had a fatal error', 'Error writing debug log']}
      - 'errno\W{1,3}28\b'
  summary: A daemon stopped, because the disk with its log or its job queue is full.
  advice: Nothing is wrong with your job. The staff must make room, and the master then starts the daemon again.
  fixes: {label: See which is full, commands: df -h $(condor_config_val SPOOL LOG)}
  examples:
    match:
      - "write to /var/lib/condor/spool/job_queue.log failed, errno = 28"  # HTCondor: classad_log.cpp
      - "dprintf() had a fatal error in pid 412 Error writing debug log errno: 28 (No space left on device)"  # HTCondor: dprintf.cpp

- id: daemon-dns-mismatch
  cause: configuration-error
  title: host name and address disagree
  priority: step
  confidence: guess
  when:
    text:
      any:
        - 'forward resolution of (?P<host>\S+) doesn.t match'
        - 'IPVERIFY: unable to resolve IP address of (?P<other>\S+)'
  summary: DNS does not give the expected address for {{ host or other }}, so an ALLOW list that names it will not match.
  check: It matters only if that host is then refused. If so, correct DNS or /etc/hosts, or list its address.
  examples:
    match:
      - "WARNING: forward resolution of node4 doesn't match 192.0.2.4!"  # HTCondor: ipv6_hostname.cpp
      - "03/14/26 09:26:53 IPVERIFY: unable to resolve IP address of wn1.lab.test"  # HTCondor 7.0: condor_ipverify.C
