# Transfers that failed in a plug-in, on the network or at a checkpoint.

- id: transfer-url-missing
  cause: input-missing
  title: input URL not found
  priority: decisive
  when:
    transfer: {plugin: true}
    text:
      - &not_found
        any:
          - '(?:error|status|code|response|returned|HTTP\S*|:)\W{0,3}404\b'
          - '(?:file|object|failed:) not found'
          - 'does not exist'
          - 'no such file'
          - 'NoSuchKey'
          - '(?:Couldn.t|Could not) (?:open file|read a file)'
          - 'Specification\.FileNotFound'
      - &url {any: ['(?:URL file = |\()(?P<url>[\w+]+://[^\s)]+)', '$']}
    not_text:
      any:
        - 'Transfer output'
        - 'STARTER at \S+ failed to send'
        - 'upload'
        - 'stage-out'
        - 'Failed to execute \S+: No such'
  summary: "{{ who }} cannot start because the server says that its input {{ url or 'URL' }} does not exist."
  advice: Check the URL letter by letter, capitals included. If it is right, put the file there and {{ retry }}.
  fixes: &release {label: Release, then: release}
  examples:
    match:
      - text: "Transfer input files failure at execution point slot1@wn using protocol https. Details: The requested URL returned error: 404 ( URL file = https://data.example.org/a.tar )|"  # HTCondor: file_transfer.cpp
        says: "https://data.example.org/a.tar does not"
      - "File stage-in failed: Transfer of a.tar failed: Not Found"  # HTCondor: arcjob.cpp
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: object /lab/a.root does not exist ( URL file = osdf:///lab/a.root )"  # Pelican
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: No such file or directory ( URL file = https://data.lab.test/a.root )"  # glibc
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: <Code>NoSuchKey</Code> ( URL file = https://data.lab.test/a.root )"  # EOS: S3Handler.cc
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Couldn't open file /data/a.root ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: Specification.FileNotFound Error: Error code 5011 ( URL file = osdf:///lab/a.root )"  # Pelican: error_codes.go
    no_match:
      - "curl: (22) The requested URL returned error: 404"
      - "Pelican Client Error: transfer too slow; total transferred=404 MB"
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: The requested URL returned error: 404 ( URL file = https://data.lab.test/a.root )"
      - "Error from slot1@wn1: STARTER at 192.0.2.7 failed to send file(s) to <192.0.2.7:9618>: FILETRANSFER:1:non-zero exit (1) from curl_plugin. Error: The requested URL returned error: 404"
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: upload failed: object not found ( URL file = osdf:///lab/a.root )"
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: stage-out failed: file not found ( URL file = osdf:///lab/a.root )"
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: FILETRANSFER:1:Failed to execute /usr/libexec/condor/box_plugin.py: No such file or directory"

- id: transfer-url-folder-missing
  cause: output-path-missing
  title: output URL not found
  priority: decisive
  confidence: likely
  when:
    - transfer: {plugin: true, direction: output}
      text:
        - *not_found
        - *url
      not_text: 'Failed to execute \S+: No such'
    - transfer: {plugin: true, direction: output}
      text:
        - 'Can.t open \S+ for writing'
        - *url
      not_text: {any: ['denied', 'quota', 'space']}
  summary: "{{ who }} could not upload its output, because the place for {{ url or 'it' }} does not exist."
  check: If the place exists, the job did not write the file, and its stderr shows why.
  examples:
    match:
      - "Transfer output files failure at the execution point using protocol osdf. Details: 404: No namespace found for path"  # HTCondor: baseshadow.cpp
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: Can't open /data/out/a.root for writing ( URL file = https://data.lab.test/a.root )"  # curl
    no_match:
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: FILETRANSFER:1:Failed to execute /usr/libexec/condor/box_plugin.py: No such file or directory"
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: Can't open /data/a.root for writing: Permission denied ( URL file = https://data.lab.test/a.root )"
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: Can't open /data/a.root for writing: Disk quota exceeded ( URL file = https://data.lab.test/a.root )"
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: Can't open /data/a.root for writing: No space left on device ( URL file = https://data.lab.test/a.root )"

- id: transfer-local-output-missing
  cause: output-missing
  title: output file not written
  priority: decisive
  beats: transfer-url-folder-missing
  when:
    transfer: {plugin: true, direction: output}
    text: '(?:stat|open|local (?:file|object)|source)\W+"?\S*(?:/dir_\d+/|/srv/|/scratch/)(?P<name>[^\s":,]+).{0,40}(?:no such file|does not exist)'
  summary: "{{ who }} ended without writing {{ name|basename }}, which was to be uploaded."
  advice: Most often the program failed before that, so read its stderr. {{ a_retry|capitalize }} alone would repeat it.
  examples:
    match:
      - "Transfer output files failure at the execution point using protocol osdf. Details: stat /x/dir_1/a.h5: no such file or directory"  # HTCondor: baseshadow.cpp

- id: transfer-web-refused
  cause: permission-denied
  title: web server refused the file
  priority: decisive
  beats: transfer-url-refused
  confidence: likely
  when:
    transfer: {plugin: true}
    text:
      - 'curl_plugin'
      - '\b403\b'
      - '(?:\(|= |from )(?P<url>http://[^\s)|]+)'
    not_text: {any: ['https://', 'token', 'osdf', 'stash', 'pelican']}
  summary: "The web server refused {{ who if known else 'the job' }} access to {{ url }}. A plain http URL carries no token, so the file must be open to all."
  check: Fetch that URL with curl, and make the file and its folders readable by everyone.
  fixes:
    - *release
  examples:
    match:
      - "FILETRANSFER:1:non-zero exit (1) from curl_plugin. |Error: The requested URL returned error: 403 ( URL file = http://web.example.org/a.tgz )|"  # HTCondor: file_transfer.cpp
    no_match:
      - "FILETRANSFER:1:non-zero exit (1) from curl_plugin. |Error: The requested URL returned error: 403 ( URL file = https://web.example.org/a.tgz )|"
      - "Error from slot1@wn1: FILETRANSFER:1:non-zero exit (1) from curl_plugin. Error: The requested URL returned error: 403 (http://data.lab.test/a.root), sent on to https://data.lab.test, which wants a token"
      - "Error from slot1@wn1: FILETRANSFER:1:non-zero exit (1) from curl_plugin. Error: The requested URL returned error: 403 (http://osdf.lab.test/stash/pelican/a.root)"

- id: transfer-url-refused
  cause: token-problem
  title: storage refused the job's token
  priority: decisive
  confidence: likely
  when:
    transfer: {plugin: true}
    text:
      - any:
          - '(?:error|status|code|response|returned|HTTP\S*|:)\W{0,3}40[13]\b'
          - 'forbidden'
          - 'unauthori[sz]ed'
          - 'permission denied'
          - '\sauthori[sz]ation\b'
          - 'AccessDenied'
          - 'Auth failed'
          - '(?:token|credential)s?\b.{0,40}(?:expired|not (?:found|available)|missing|invalid|required)'
          - '(?:find|get|acquire|read|generate|no|missing|invalid|expired) (?:\w+ ){0,3}(?:token|credential)'
          - 'Failure when signing URL'
          - 'Credential for \S+ requested by'
      - *url
    not_text: {any: ['Failed to execute \S+: Permission', 'using protocol file\b', 'file:///']}
  summary: "The storage refused {{ who if known else 'the job' }} access to {{ url or 'a file' }}: its token is missing, has expired or does not cover that path."
  check: Try the same URL by hand with your token. If that fails too, you lack the right to that path, or it is misspelt.
  fixes:
    - {label: See which tokens are stored, commands: "{{ run.check_tokens }}"}
    - *release
  examples:
    match:
      - "Transfer input files failure at the execution point using protocol osdf. Details: server returned 403 Forbidden"  # HTCondor: baseshadow.cpp
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: The requested URL returned error: 401 Unauthorized ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: permission denied ( URL file = osdf:///lab/a.root )"  # Pelican
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: Authorization Error: Error code 4000: server returned 403 ( URL file = osdf:///lab/a.root )"  # Pelican
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: <Code>AccessDenied</Code> ( URL file = https://data.lab.test/a.root )"  # EOS
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: [FATAL] Auth failed ( URL file = https://data.lab.test/a.root )"  # XRootD: XrdClStatus.cc
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: credential is required for osdf:///lab/a.root but was not discovered ( URL file = osdf:///lab/a.root )"  # Pelican: acquire_token.go
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: failed to find or generate a token as required for osdf:///lab/a.root ( URL file = osdf:///lab/a.root )"  # Pelican: acquire_token.go
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: DoUpload: Failure when signing URL 's3://lab/a.root': unable to read from access key file"  # HTCondor: file_transfer.cpp
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Credential for box requested by $_CONDOR_CREDS not set ( URL file = https://data.lab.test/a.root )"  # HTCondor
    no_match:
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: FILETRANSFER:1:Failed to execute /usr/libexec/condor/box_plugin.py: Permission denied"
      - "Transfer input files failure at execution point slot1@wn1 using protocol file. Details: Permission denied ( URL file = file:///data/a.root )"

- id: transfer-url-full
  cause: disk-full
  title: storage full
  priority: decisive
  when:
    transfer: {plugin: true}
    text:
      - {any: ['(?:error:?|returned|status(?: code)?|HTTP) 507\b', 'Insufficient Storage']}
      - *url
    not_text: {any: ['quota', 'Transfer input']}
  summary: "{{ who }} could not upload {{ url or 'its output' }} because that storage has no room."
  advice: Free some space there, or tell whoever runs it.
  fixes: *release
  examples:
    match:
      - "FILETRANSFER:1:non-zero exit (1) from curl_plugin. |Error: The requested URL returned error: 507 ( URL file = http://web.example.org/a )|"  # HTCondor: file_transfer.cpp
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: The requested URL returned error: 507 Insufficient Storage ( URL file = https://data.lab.test/a.root )"  # XRootD
    no_match:
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: The requested URL returned error: 507 (quota exceeded) ( URL file = https://data.lab.test/a.root )"
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: The requested URL returned error: 507 ( URL file = https://data.lab.test/a.root )"

- id: transfer-url-exists
  cause: transfer-plugin-failed
  title: output already exists
  priority: decisive
  when: {transfer: {plugin: true}, text: [{any: ['already exists', 'file exists']}, *url]}
  summary: "{{ who }} could not upload {{ url or 'its output' }} because a file of that name is already there."
  advice: An earlier run probably wrote it. If it is good, remove the job. Otherwise delete the file first, or use new names.
  examples:
    match:
      - "Pelican Client Error: remote object already exists, upload aborted"  # Pelican: handle_http.go
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: File exists ( URL file = https://data.lab.test/a.root )"  # glibc

- id: transfer-plugin-absent
  cause: transfer-plugin-failed
  title: no plug-in for the URL
  priority: decisive
  when:
    text:
      any:
        - 'plugin for type (?P<scheme>\S+) not found'
        - 'URL transfers are disabled by configuration'
        - 'plugin \S+ is not operational'
        - 'user-supplied plugin \S+ not allowed'
  summary: "{{ who }} {{ stopped }} because the worker has no working plug-in for {{ scheme ~ '://' if scheme else 'its' }} URLs."
  advice: Check the spelling of the URL's start. If it is right, fetch the file in the job's script, or ask the staff.
  examples:
    match:
      - "FILETRANSFER:1:FILETRANSFER: plugin for type htps not found!"  # HTCondor: file_transfer.cpp
      - text: "URL transfers are disabled by configuration. Cannot transfer URL file = https://data.lab.test/a.root ."  # HTCondor 9.0: file_transfer.cpp
        source: hold
      - {text: "FILETRANSFER:1:plugin /usr/libexec/condor/box_plugin.py is not operational", source: hold}  # HTCondor
      - {text: user-supplied plugin my_plugin.py not allowed, source: hold}  # HTCondor

- id: transfer-network
  cause: transfer-network
  title: transfer broke off
  priority: reason
  when:
    - transfer: {}
      text:
        any:
          - 'timed? ?out'
          - 'deadline exceeded'
          - 'connection (?:reset|refused|closed)'
          - 'broken pipe'
          - 'unexpected EOF'
          - 'no route to host'
          - 'network is unreachable'
          - '(?:too |transfer )slow'
          - 'slow ?transfer'
          - '(?:no|lack of) progress'
          - '(?:receiving|sending) data (?:from|to) the peer'
          - 'empty reply from server'
          - 'stopped ?transfer'
          - 'does not match expected size'
          - 'transfer closed'
          - 'with \d+ bytes missing'
          - 'transferred a partial file'
          - '(?:Recv|Send) failure'
          - 'stream \d+ was not closed cleanly'
          - '(?:failed|unable|couldn.t) (?:to )?connect'
          - 'temporary failure in name'
          - 'dial tcp'
          - 'GoAhead'
    - {transfer: {errno: [32, 62, 104, 110, 111, 113]}}
    - {codes: [11, 18]}
    - text:
        any:
          - 'put File transfer stalled for \d'
          - 'FileTransfer: Unable to (?:connect to|start transfer with) server'
          - 'Download acknowledgment missing'
          - 'status report from file transfer pipe'
  summary: "{{ who }} {{ stopped }} because the transfer of its {{ transfer.direction or 'files' }} could not connect, timed out or was cut off."
  advice: This usually passes. If it keeps happening with one server or one site, tell the staff.
  fixes: *release
  examples:
    match:
      - "Pelican Client Error: from cache.example.org:8443: download completed but received size 8b does not match expected size 99b"  # Pelican: handle_http.go
      - 'TransferError = "failed to query the director: dial tcp 192.0.2.5:443: connection refused"'  # Go's network library, through Pelican
      - "Error from slot1@wn: Input File transfer stalled for 900 seconds"  # HTCondor: jic_shadow.cpp
      - {text: Failed to receive GoAhead message from 192.0.2.7., code: 18}  # HTCondor: file_transfer.cpp
      - "FILETRANSFER:1:File transfer plugin curl_plugin timed out after 72000 seconds."  # HTCondor: file_transfer.cpp
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: context deadline exceeded ( URL file = osdf:///lab/a.root )"  # Go's context library, through Pelican
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Send failure: Broken pipe ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: unexpected EOF ( URL file = osdf:///lab/a.root )"  # Pelican
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Failed to connect to data.lab.test port 443: No route to host ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Network is unreachable ( URL file = https://data.lab.test/a.root )"  # glibc
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Operation too slow. Less than 1024 bytes/sec transferred the last 30 seconds ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: Transfer.SlowTransfer Error: Error code 6002 ( URL file = osdf:///lab/a.root )"  # Pelican
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Aborted due to lack of progress ( URL file = https://data.lab.test/a.root )"  # HTCondor: multifile_curl_plugin.cpp
      - "Transfer output files failure at execution point slot1@wn1 using protocol https. Details: Failed sending data to the peer ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Empty reply from server ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: Transfer.StoppedTransfer Error: Error code 6001 ( URL file = osdf:///lab/a.root )"  # Pelican: error_codes.go
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: transfer closed with 4096 bytes remaining to read ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: Transferred a partial file ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: HTTP/2 stream 1 was not closed cleanly: INTERNAL_ERROR (err 2) ( URL file = https://data.lab.test/a.root )"  # curl
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: lookup cache.lab.test: Temporary failure in name resolution ( URL file = osdf:///lab/a.root )"  # glibc
      - text: "Transfer input files failure at access point ap1 while sending files to execution point slot1@wn1. Details: sending file a.root"  # HTCondor: file_transfer.cpp
        code: 13
        subcode: 113
      - {text: "FileTransfer: Unable to connect to server <192.0.2.7:9618>", source: hold}  # HTCondor: file_transfer.cpp
      - {text: "Download acknowledgment missing attribute: Result", source: hold}  # HTCondor: file_transfer.cpp
      - {text: "Failed to read status report from file transfer pipe (errno 0): Success", source: hold}  # HTCondor: file_transfer.cpp
      - "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: end of response with 4096 bytes missing ( URL file = https://data.lab.test/a.root )"  # curl: transfer.c
      - "Error from slot1@wn1: Input File transfer stalled for 900 seconds"  # HTCondor: jic_shadow.cpp
    no_match:
      - "ssh: connect to host example.org port 22: Connection timed out"

- id: transfer-server-unavailable
  cause: transfer-network
  title: server unavailable
  priority: reason
  when:
    transfer: {}
    text:
      - '(?:error:?|returned|status(?: code)?|HTTP(?: response)?) (?P<status>50[234])\b'
      - *url
  summary: "{{ who }} {{ stopped }} because the server for {{ url or 'its files' }} was down or overloaded (HTTP {{ status }})."
  advice: This usually passes. If many of your jobs fetch the same file at once, start a few at a time.
  fixes: *release
  examples:
    match:
      - text: "FILETRANSFER:1:non-zero exit (1) from curl_plugin. |Error: The requested URL returned error: 502 ( URL file = http://web.example.org/a )|"  # HTCondor: file_transfer.cpp
        says: "http://web.example.org/a was down"

- id: transfer-host-unknown
  cause: transfer-plugin-failed
  title: server's name not found
  priority: decisive
  when:
    transfer: {plugin: true}
    text:
      - {any: ['(?:Could not|Couldn.t) resolve host', 'no such host']}
      - *url
    not_text: 'Attempt #\d'
  summary: "{{ who }} {{ stopped }} because the worker could not find the server in {{ url or 'one of its URLs' }}."
  advice: Check the server's name. If it is right, the worker's name service failed, and {{ a_retry }} may do.
  fixes: *release
  examples:
    match:
      - "FILETRANSFER:1:non-zero exit (1) from curl_plugin. |Error: Could not resolve host: dta.example.org ( URL file = http://dta.example.org/a )|"  # HTCondor: file_transfer.cpp
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: dial tcp: lookup director.lab.test: no such host ( URL file = osdf:///lab/a.root )"  # Go's resolver, through Pelican
    no_match:
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: Attempt #1: from cache.lab.test:8443: dial tcp: lookup cache.lab.test: no such host ( URL file = osdf:///lab/a.root )"

- id: transfer-plugin
  cause: transfer-plugin-failed
  title: transfer plug-in failed
  priority: error
  beats: [stderr-library-missing, stderr-python-module]
  when:
    - {transfer: {plugin: true}, text: *url}
    - text: {any: ['Multi-file plugin at \S+ did not produce', 'FILETRANSFER: plugin \S+ returned [1-9]']}
  shows_text: true
  summary: "{{ who }} {{ stopped }} because the plug-in that transfers {{ url or 'its URLs' }} failed, for the reason below."
  advice:
    - "{{ 'First check that the job wrote the file: some plug-ins fail without a word if it did not.' if transfer.direction == 'output' }}"
    - Try the same URL by hand. If that works, the fault was a passing one or the worker's, and {{ a_retry }} may do.
  fixes: *release
  but:
    - if: "'#(' in (url or '') or '$(' in (url or '') or (url or '')|placeholder"
      summary: "{{ who }} {{ stopped }} because a URL that it transfers has a variable that was never filled in."
      advice: A submit file's variable is written $(name), and has to be set above queue. Mend the URL, and submit the job again.
      fixes: []
  examples:
    match:
      - text: "Transfer output files failure at execution point slot1@wn1 using protocol root. Details: refused ( URL file = root://store.lab.test//ana/#(run)/a.root )"  # HTCondor: file_transfer.cpp
        says: never filled in
      - "Transfer input files failure at the execution point using protocol s3. Details: checksum mismatch"  # HTCondor: baseshadow.cpp
      - text: "Multi-file plugin at /usr/libexec/condor/box_plugin.py did not produce valid response; missing TransferUrl"  # HTCondor: file_transfer.cpp
        source: hold
      - "FILETRANSFER: plugin /usr/libexec/condor/box_plugin.py returned 1 exit_by_signal: 0"  # HTCondor
      - text: "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: FILETRANSFER:1:non-zero exit (1) from box_plugin.py. Error: ModuleNotFoundError: No module named 'requests' ( URL file = https://data.lab.test/a.root )"  # HTCondor: file_transfer.cpp, with Python's words
        code: 13
        subcode: 1
      - text: "Transfer input files failure at execution point slot1@wn1 using protocol https. Details: FILETRANSFER:1:non-zero exit (127) from curl_plugin. Error: libcurl.so.4: cannot open shared object file ( URL file = https://data.lab.test/a.root )"  # HTCondor: file_transfer.cpp, with glibc's words
        code: 13
        subcode: 127

- id: transfer-checkpoint-upload
  cause: output-missing
  title: checkpoint could not be saved
  priority: error
  confidence: guess
  when: {text: 'failed to upload checkpoint'}
  summary: "{{ who }} asked for a checkpoint, but a file in transfer_checkpoint_files was not there."
  check: >
    The reason does not say so itself. If the job does write them all before it exits with checkpoint_exit_code, the
    upload failed on a full disk or the network, and the staff can see which in the ShadowLog.
  examples:
    match:
      - {text: Starter failed to upload checkpoint, code: 36}  # HTCondor: jic_shadow.cpp

- id: hold-checkpoint
  cause: checkpoint-failed
  title: checkpoint failed
  priority: error
  when:
    - {codes: 36, not_text: 'upload checkpoint'}
    - text: {any: ['Job did not exit as promised when sent its checkpoint signal', 'more than one MANIFEST file']}
  summary: "{{ who }} {{ stopped }} because it did not checkpoint as its submit file promised."
  advice: The program has to save its state and then exit with checkpoint_exit_code. Try that by hand.
  examples:
    match:
      - Job did not exit as promised when sent its checkpoint signal. Promised exit was with exit code 85  # HTCondor: vanilla_proc.cpp
      - {code: 36}  # HTCondor: condor_holdcodes.h
      - "Error from slot1@wn1: Found more than one MANIFEST file, aborting."  # HTCondor: jic_shadow.cpp
    no_match:
      - {text: Starter failed to upload checkpoint, code: 36}
