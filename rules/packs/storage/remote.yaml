# Remote storage, as a running job meets it: XRootD, gfal, Rucio and the frameworks that read through them.

- id: storage-xrootd-no-credential
  cause: proxy-missing
  title: storage saw no credential
  priority: error
  confidence: guess
  when: {text: {any: ['Secgsi.{0,80}(?:prox(?:y|ies)|ErrParseBuffer)', 'crypto(?:ssl)?_X509CreateProxy']}}
  summary: The XRootD server could not authenticate you. Usually there is no valid proxy or token where the program runs.
  check: Print voms-proxy-info -all inside the job. It gets your proxy only with use_x509userproxy = true.
  fixes: {label: Make a proxy, commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - "Secgsi: ErrParseBuffer: error getting user proxies"  # XRootD: XrdSecProtocolgsi.cc
      - "260314 09:26:53 412 cryptossl_X509CreateProxy: unable to load EEC private key from file"  # XRootD

- id: storage-xrootd-not-authenticated
  cause: remote-file-access
  title: storage could not authenticate you
  priority: error
  when: {text: {any: ['\[FATAL\] Auth failed', 'No protocols left to try']}}
  summary: The XRootD server could not authenticate you, so the file could not be opened.
  advice: >
    Usually there is no valid proxy, token or Kerberos ticket where the program runs. Print voms-proxy-info -all inside
    the job, which gets your proxy only with use_x509userproxy = true.
  fixes: {label: Make a proxy, commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - "Run: [FATAL] Auth failed: No protocols left to try (source)"  # XRootD: XrdClXRootDTransport.cc

- id: storage-xrootd-refused
  cause: remote-file-access
  title: storage refused access
  priority: error
  when:
    - text: '\[3010\] \w+ (?P<relative>relative) path'
    - text: '\[3025\] (?P<read_only>read.only) file system'
    - text: {any: ['responded with an error: \[3010\]', '\[3010\] (?:Unable|permission)']}
    - text:
        - {any: ['gfal-\w+ error', 'davix']}
        - 'HTTP 40[13] : (?:Permission refused|Authenti\w+ Error)'
  summary: The storage server refused access to that path.
  advice: Check that the job has a valid proxy or token, with the VO or scope for that path, and that you may write there.
  beats: storage-xrootd-no-file
  but:
    - if: relative
      summary: The storage server was given a relative path, which it does not allow.
      advice: Start the path with a slash, as in root://HOST//store/a.root. xrdfs takes the host apart, and then only the path.
    - if: read_only
      summary: The storage server takes no writes at that path.
      advice: Write through the site's own endpoint and into your own area. If it is that, ask the site whether it is closed for now.
  examples:
    match:
      - {text: "[ERROR] Server responded with an error: [3010] Stating relative path 'a.root' is disallowed.", says: with a slash}  # XRootD, in a public report
      - text: "[3025] read-only file system (destination) [3011] Unable to stat /store/a.root"  # XRootD, in a public report
        says: takes no writes
      - "[ERROR] Server responded with an error: [3010] Unable to create /store/user/bo/a.root; permission denied"  # XRootD: XrdClXRootDResponses.hh
      - "gfal-ls error: 13 (Permission denied) - HTTP 403 : Permission refused"  # gfal2-util, in public reports
      - "(Davix::HttpRequest) Error: HTTP 403 : Permission refused"  # davix

- id: storage-xrootd-no-file
  cause: remote-file-access
  title: remote file not found
  priority: error
  when:
    - text: '\[3011\] Unable to \w+ (?:file )?(?P<path>/[^\s;]+)'
    - text:
        any:
          - 'responded with an error: \[3011\]'
          - '\[3011\] (?:No |Unable)'
          - 'No servers (?:are available to read|have) the file'
  summary: No XRootD server that answered has {{ path or "that file" }}.
  advice: Check the path, with // after the host. If it is right, the file may be only on tape, or at a site that is down.
  examples:
    match:
      - "[ERROR] Server responded with an error: [3011] No servers are available to read the file."  # XRootD: XrdCmsCluster.cc
      - text: "[ERROR] Server responded with an error: [3011] Unable to open file /store/a.root; No such file or directory"  # XRootD: XrdClXRootDResponses.hh
        says: "has /store/a.root."

- id: storage-full
  cause: disk-full
  title: storage full
  priority: error
  beats: stderr-disk-full
  when: {text: {any: ['\[3009\] .{0,300}no space', 'HTTP 507 : Insufficient Storage']}}
  summary: The storage server has no room for the file. The worker's own disk is not the cause.
  advice: Free some space there, write to another place, or tell that site.
  examples:
    match:
      - "[ERROR] Server responded with an error: [3009] Unable to create /store/a.root; No space left on device"  # XRootD: XrdClXRootDResponses.hh
      - "gfal-copy error: 28 (No space left on device) - HTTP 507 : Insufficient Storage"  # davix

- id: storage-file-exists
  cause: remote-file-access
  title: remote file already exists
  priority: error
  when:
    - text: '\[30(?:06|18)\] Unable to \w+ (?:file )?(?P<path>[^\s;]+).{0,60}exists'
    - text: {any: ['gfal-copy error: 17 ', '(?:Destination|://)\S* (?:\S+ )?exists and overwrite is not set']}
  summary: The copy was refused, because {{ path or "its destination" }} is already on the storage.
  advice: An earlier run probably wrote it. Give each job its own file name, or overwrite it with xrdcp -f or gfal-copy -f.
  examples:
    match:
      - text: "Run: [ERROR] Server responded with an error: [3018] Unable to create file /store/a.root; File exists"  # XRootD: XrdClXRootDResponses.hh
        says: "/store/a.root"
      - "gfal-copy error: 17 (File exists) - Destination davs://store.lab.test/a.root exists and overwrite is not set"  # gfal2-util: copy.py
    no_match:
      - plot.png exists and overwrite is not set

- id: storage-local-source-missing
  cause: output-missing
  title: file to copy not found
  priority: symptom
  beats: storage-xrootd-failed
  confidence: likely
  when:
    - {text: 'xrdcp: no such file or directory processing (?P<path>\S+)', not_text: 'line \d+: \d+ Killed'}
    - text: 'Local error: no such file or directory:? \(source\)'
    - text: 'Could not stat the source: errno reported by local system call No such file'
  summary: The copy to storage failed, because {{ path or "the local file" }} is not there.
  check: Most often the program failed before it wrote the file, so read the lines above. Otherwise the name or the folder is wrong.
  examples:
    match:
      - {text: "xrdcp: No such file or directory processing hists.root", says: hists.root}  # XRootD
      - "Run: [ERROR] Local error: no such file or directory: (source)"  # XRootD: XrdClStatus.cc
      - "Could not stat the source: errno reported by local system call No such file or directory"  # gfal2: gfal_file_plugin_main.c
    no_match:
      - "run.sh: line 4: 412 Killed ./fit xrdcp: no such file or directory processing out.root"

- id: storage-rucio-not-authenticated
  cause: auth-failed
  title: Rucio could not authenticate you
  priority: symptom
  confidence: guess
  when:
    text:
      any:
        - 'exception\.CannotAuthenticate'
        - 'Cannot authenticate\. Details: '
        - 'Cannot authenticate to account \S+ with given credentials'
  summary: Rucio did not accept your credential for that account.
  check: "{{ run.check_proxy }} shows whether your proxy is valid. If it is, check RUCIO_ACCOUNT, and that the account lists your identity."
  examples:
    match:
      - "ERROR Cannot authenticate. Details: x509 authentication failed for account=ana"  # Rucio: exception.py
      - "rucio.common.exception.CannotAuthenticate: Cannot authenticate to account ana with given credentials"  # Rucio: auth.py

- id: storage-xrootd-failed
  cause: remote-file-access
  title: remote storage failed
  priority: symptom
  when:
    - text: 'Server responded with an error: \[(?P<is_a_folder>3016)\]'
    - text: 'Server responded with an error: \[3002\] (?P<too_large>Single readv transfer is too large)'
    - text: '(?:Run: \[ERROR\]|Server responded with an error: \[3\d{3}\]) .{0,300}(?P<exists>file exists)'
    - text:
        any:
          - 'Server responded with an error: \[3\d{3}\]'
          - 'XRootD error'
          - 'File did not (?:open|vector_read|read) properly'
          - 'Error in <T(?:NetXNG|XNet|Davix|Web)\w*::'
    - text: '\[(?:ERROR|FATAL)\] (?:Operation expired|Invalid redirect URL|Redirect limit|Hand shake failed|No more (?:replicas to try|free SIDs)|Unhandled redirect)'
    - text:
        any:
          - '(?:Fallback)?File(?:Open|Read)Error BEGIN'
          - 'Copy failed (?:\(|with mode )(?:3rd|streamed)'
          - 'ifdh \w+ failed'
          - 'Stage ?out failed'
          - '\[(?:SE|SRM_)\w*\]\[\w+\]\[SRM_'
    - text:
        any:
          - 'category ''(?:Fallback)?File(?:Open|Read)Error'''
          - 'XrdCl::File::\w+\(name='
          - 'Failed to open file at URL '
          - 'gfal-\w+ error: ?\d+'
          - 'Last server error 3\d{3}'
      not_text: 'category .FileOpenError.{0,600}Input file file:'
    - text:
        any:
          - 'Run: \[(?:ERROR|FATAL)\]'
          - '\[(?:ERROR|FATAL)\] Error response:'
          - '\]\[Error ?\]\[(?:XRootD|AsyncSock|PostMaster|File|Utility)'
          - '(?:gfal-copy|xrdcp) exit (?:status|code):? [1-9]'
    - text:
        any:
          - '(?:failed|unable|could not|cannot) (?:to )?(?:open|read|copy|stat)(?: the)?(?: file)?:? .?(?:x?roots?|davs?|gsiftp|srm)://'
          - 'StageOut(?:Failure|Error)'
          - 'rucio\S*\.(?:SourceNotFound|ServiceUnavailable|RSE\w+|No(?:tAll)?Files\w+loaded)'
    - text:
        - &xrootd_status '(?-i:\[(?:ERROR|FATAL)\] (?:Socket (?:timeout|error|disconnected)|Connection error|Invalid (?:address|session|response)|TLS error|Login failed|Stream disconnect|Received corrupted data|CheckSum error)(?:$|[^\w ,]| [^a-z]| xrd))'
        - any:
            - 'xrd'
            - 'xroot'
            - 'roots?://'
            - 'uproot'
            - '\beos'
            - '/store/'
            - '\.root\b'
            - '\((?:source|destination)\)'
            - 'OSError: \['
    - text: '(?:None|Not all) of the (?:requested|given) files have been (?:up|down)loaded'
    - {text: '%MSG-[we] XrdAdaptor\w*:', not_text: 'Data is (?:now )?served from'}
    - {text: {any: ['XrdAdaptor::', 'XrdCl::File::\w+\(.{0,200}(?:error|fail)']}, not_text: '#\d+ 0x'}  # a frame of a stack trace
  summary: The program could not read or write a file on remote storage.
  advice: >
    Try that file by hand with xrdcp. If it works, the fault has passed or the job lacks your credential. If not, check
    the path, use another redirector, and tell that site.
  but:
    - if: too_large
      summary: The storage server refused a read, because the program asked for too much in one piece.
      advice: Copy the file to the job's folder with xrdcp and read it there, or read fewer entries at once.
    - if: exists
      summary: The copy failed, because a file of that name is already at the destination.
      advice: An earlier run or another job wrote it. Give each job's output its own name, or overwrite it with xrdcp -f.
    - if: is_a_folder
      summary: The storage server was given a folder where it takes the name of a file.
      advice: End the path with the file's name. If a variable should give that, it is empty.
  examples:
    match:
      - {text: "Run: [ERROR] Server responded with an error: [3016] Unable to create /store/out/; is a directory (destination)", says: file's name}  # XRootD: XProtocol.hh
      - {text: "[ERROR] Server responded with an error: [3002] Single readv transfer is too large", says: one piece}  # XRootD, in a public report
      - {text: "Run: [ERROR] Invalid operation: file exists", says: xrdcp -f}  # XRootD, in a public report
      - "Error in <TNetXNGFile::Open>: [ERROR] Operation expired"  # XRootD: XrdClStatus.cc
      - "OSError: [ERROR] No more replicas to try"  # XRootD: XrdClStatus.cc
      - ERROR Not all of the given files have been uploaded.  # Rucio: exception.py
      - "Run: [ERROR] Server responded with an error: [3005] Unable to read /store/a.root"  # XRootD: XrdClXRootDResponses.hh
      - "OSError: XRootD error: [ERROR] Invalid redirect URL"  # a public report
      - "OSError: File did not vector_read properly"  # fsspec-xrootd, in a public report
      - "Copy failed with mode 3rd pull: Transfer failed"  # gfal2
      - "An exception of category 'FileOpenError' occurred while"  # CMSSW, in WMCore's sample reports
      - "XrdCl::File::Open(name='root://store.lab.test//a.root', flags=0x10, permissions=0660) => error"  # CMSSW, in WMCore's sample reports
      - "Failed to open file at URL root://store.lab.test//a.root."  # CMSSW, in WMCore's sample reports
      - "gfal-copy error: 70 (Communication error on send)"  # gfal2-util: base.py
      - "[ERROR] Error response: Input/output error"  # XRootD: XrdClStatus.cc
      - "[2026-03-14 09:26:53.412 +0000][Error ][AsyncSock ] Socket error while handshaking"  # XRootD: XrdClLog.cc
      - "gfal-copy exit status: 70"  # WMCore
      - "Unable to open root://store.lab.test//a.root"  # XRootD: XrdOfs.cc
      - WMCore.Storage.StageOutError.StageOutFailure  # WMCore
      - rucio.common.exception.NoFilesDownloaded  # Rucio
      - "xrdcp root://store.lab.test//store/a.root: [FATAL] Socket timeout (source)"  # XRootD
      - "eos cp: [FATAL] Invalid address"  # XRootD
      - "%MSG-w XrdAdaptor: file_open 14-Mar-2026 09:26:53 UTC pre-events"  # CMSSW, in WMCore's sample logs
      - "[c] Calling XrdAdaptor::RequestManager::OpenHandler::open()"  # CMSSW, in WMCore's sample reports
      - "---- FileOpenError BEGIN"  # CMSSW
      - "ifdh cp failed at: Sat Mar 14 09:26:53 2026"  # ifdh
      - "[SE][BringOnline][SRM_INVALID_REQUEST] httpg://srm.lab.test:8443/srm/managerv2"  # an SRM server, as DIRAC quotes it
      - "Last server error 3011 ('No servers are available')"  # XRootD 3
      - "03/14/26 09:26:53 (61.0) file stage out failed: no reply"  # HTCondor
      - "uproot: OSError: [FATAL] Connection error: xrootd.lab.test"  # XRootD: XrdClStatus.cc
    no_match:
      - "%MSG-w XrdAdaptor: file_open Data is served from lab.test instead of original site T2_Lab"
      - "[ERROR] Invalid response from the ticket system"
      - "#4 0x7f in XrdAdaptor::RequestManager::handle()"
      - "An exception of category 'FileOpenError' occurred while Input file file:a.root could not be opened."

- id: storage-xrootd-status-alone
  cause: remote-file-access
  title: remote storage failed
  priority: step
  confidence: guess  # any program's log can have these words
  when: {text: *xrootd_status}
  summary: This is how XRootD says that its connection to a storage server failed.
  check: If the program reads or writes root:// files, try one by hand with xrdcp, and run the job again.
  examples:
    match:
      - "[FATAL] Connection error"  # XRootD: XrdClStatus.cc
    no_match:
      - "[ERROR] Socket disconnected, trying again"
