# The OSDF's clients (pelican, stashcp), run by hand or inside a job. As HTCondor's plug-in they are in holds/transfers.yaml,
# but for the errors whose words would mislead there. Pelican words each as "Kind.Detail Error: Error code 1234: text".

- id: osdf-object-missing
  cause: input-missing
  title: not in the OSDF
  priority: error
  confidence: likely
  when:
    text:
      - &of_pelican
        any:
          - '(?:osdf|pelican|stash)://'
          - '\bstashcp\b'
          - 'pelican (?:object|client)'
          - 'Attempt #\d+: from \S+:\d'
          - '\w Error: Error code \d{4}:'
          - '\] Failure (?:getting|putting|transferring) '
          - 'query(?:ing)? the director'
      - any:
          - 'FileNotFound Error'
          - '(?:status|returned|code|HTTP)\W{1,3}404\b'
          - '404 Not Found'
          - '404: No sources'
          - 'No namespace found'
          - 'No servers found for the requested path'
          - 'object (?:\S+ )?not found'
    not_text: {any: ['putting', 'upload', 'object put']}
  summary: The OSDF has no object at that path.
  check: Check the path letter by letter with pelican object ls. A file that was only just written can take a while to appear.
  examples:
    match:
      - "Failure getting osdf:///lab/ana/a.tar: server returned 404 Not Found"  # Pelican: error_helpers.go
      - "Failure getting osdf:///lab/ana/a.tar: object /lab/ana/a.tar not found at endpoint https://cache.lab.test"  # Pelican: handle_http.go
      - "stashcp /lab/a.root .: Specification.FileNotFound Error"  # Pelican: error_codes.go
      - "pelican object get: 404: No sources found for the requested path"  # Pelican
      - "ERROR[2026-03-14T09:26:53Z] Failure getting /lab/a.root: No namespace found for path."  # Pelican
      - "Error while querying the Director: No servers found for the requested path '/lab/a.root'"  # Pelican: director.go
    no_match:
      - "ERROR[2026-03-14T09:26:53Z] Failure putting a.root: 404 Not Found"
      - "pelican object put: upload failed: 404 Not Found"

- id: osdf-local-file-missing
  cause: output-missing
  title: file to upload not found
  priority: error
  beats: osdf-object-missing
  when: {text: [*of_pelican, 'local (?:object|file|path) "(?P<path>[^"]+)" does not exist']}
  summary: There is no {{ path }} to upload to the OSDF.
  advice: Most often the program failed before it wrote the file, so read the lines above. Otherwise the name or the folder is wrong.
  examples:
    match:
      - {text: 'Parameter.FileNotFound Error: Error code 1011: local object "a.tar" does not exist', says: no a.tar}  # Pelican: main.go

- id: osdf-local-file-closed
  cause: permission-denied
  title: local file not readable
  priority: decisive
  beats: transfer-url-refused
  when: {text: 'permission denied (?:accessing|opening|when opening) local (?:object:|file|path) "(?P<path>[^"]+)"'}
  summary: The OSDF client may not use the local file {{ path }}. It calls that an authorization error, but no token is at fault.
  advice: Mend the file's permissions, in a job with chmod at the end of its script.
  examples:
    match:
      - 'Pelican Client Error: Authorization Error: Error code 4000: permission denied opening local file "/srv/a.tar"'  # Pelican: handle_http.go

- id: osdf-folder-not-recursive
  cause: transfer-plugin-failed
  title: a folder, where a file is expected
  priority: decisive
  beats: transfer-folder-in-the-way
  when:
    - text: 'remote path (?P<path>\S+) is a collection; use a recursive transfer'
    - text: 'local object "(?P<path>[^"]+)" is a directory but recursive is not enabled'
    - text: 'the provided path ''(?P<path>[^'']+)'' is a directory, but a file is expected'
  summary: The OSDF client did not copy {{ path }}, because it is a folder.
  advice: Pack it with tar, or add ?recursive to the URL (--recursive by hand). {{ a_retry|capitalize }} alone would fail again.
  examples:
    match:
      - text: 'Pelican Client Error: local object "/srv/plots" is a directory but recursive is not enabled'  # Pelican: main.go
        says: "/srv/plots"
      - "remote path /lab/run7 is a collection; use a recursive transfer (--recursive on the command line) to download its contents"  # Pelican: handle_http.go
      - "the provided path 'run7' is a directory, but a file is expected"  # Pelican: handle_http.go

- id: osdf-object-exists
  cause: transfer-plugin-failed
  title: already in the OSDF
  priority: error
  when: {text: 'remote object already exists, upload aborted'}
  summary: The OSDF already has an object of that name, and does not overwrite it.
  advice: Use a new name. Caches keep the old content for a while even after the object is deleted.
  examples:
    match:
      - "Failure putting a.tar: remote object already exists, upload aborted"  # Pelican: handle_http.go

- id: osdf-server-trouble
  cause: transfer-network
  title: OSDF server in trouble
  priority: decisive
  beats: transfer-url-refused
  when:
    transfer: {plugin: true}
    text:
      any:
        - '(?:Contact\.(?:Cache|Connection\w+)|Resolution\.\w+|Transfer\.(?:Origin\w+|CacheOverloaded)) Error: Error code'
        - 'request throttled by cache'
        - 'existing TCP connection was broken'
    not_text:
      any:
        - '(?:Specification|Authorization|Parameter)[\w.]* Error'
        - '(?:status|returned|:) 40[134]\b'
        - 'already exists'
        - 'no space left'
        - 'quota'
  summary: "{{ who }} {{ stopped }} because the worker could not reach an OSDF server, or the server was too busy."
  advice: This usually passes. If it keeps happening with one server or one site, tell the staff.
  fixes: {label: Release, then: release}
  examples:
    match:
      - "Pelican Client Error: Contact.ConnectionSetup Error: Error code 3006: dial tcp 192.0.2.1:8443: connect: permission denied"  # Pelican: error_codes.go
      - "Pelican Client Error: request throttled by cache cache.lab.test:8443 (origin_slow); retry after 30s"  # Pelican: error_helpers.go
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: the existing TCP connection was broken (potentially caused by server restart or NAT/firewall issue) ( URL file = osdf:///lab/a.root )"  # Pelican: error_helpers.go
    no_match:
      - "Pelican Client Error: Attempt #2: server returned 404 Not Found; Attempt #1: request throttled by cache"
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: the existing TCP connection was broken; Specification.FileNotFound Error ( URL file = osdf:///lab/a.root )"
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: the existing TCP connection was broken; remote object already exists ( URL file = osdf:///lab/a.root )"
      - "Transfer input files failure at execution point slot1@wn1 using protocol osdf. Details: the existing TCP connection was broken; no space left on device, or over quota ( URL file = osdf:///lab/a.root )"

- id: osdf-refused
  cause: token-problem
  title: the OSDF refused the token
  priority: error
  confidence: likely
  when:
    text:
      - *of_pelican
      - {any: ['(?:status|returned|code|HTTP)\W{1,3}40[13]\b', 'Authorization(?:\.\w+)? Error']}
  summary: The OSDF refused access. The token is missing, has expired or does not cover that path.
  check: httokendecode shows the token's scopes and expiry. If they are right, you lack the right to that path.
  examples:
    match:
      - "Failure putting osdf:///lab/ana/a.tar: request failed (HTTP status 403)"  # Pelican: handle_http.go
      - "Authorization Error: Error code 4000: acquired token not valid for /lab/a.root"  # Pelican: page.mdx

- id: osdf-unreachable
  cause: transfer-network
  title: OSDF transfer broke off
  priority: error
  when:
    - text:
        - *of_pelican
        - any:
            - 'timed out'
            - 'i/o timeout'
            - 'timeout (?:awaiting|waiting)'
            - 'deadline exceeded'
            - 'connection (?:reset|refused)'
            - 'unexpected EOF'
            - 'too slow'
            - 'S(?:low|topped)Transfer'
            - 'no progress'
            - 'dial tcp'
            - 'Contact\.\w+ Error'
    - text:
        - *of_pelican
        - any:
            - '(?:Resolution|Transfer)\.\w+ Error: Error code'
            - 'throttled by cache'
            - 'TCP connection was broken'
            - 'does not match expected size'
            - '(?:status|returned) 50[234]\b'
  summary: An OSDF server did not answer, or the transfer was too slow or cut off.
  advice: This usually passes, so try again. If it is always the same cache or site, tell the staff.
  examples:
    match:
      - "Attempt #1: from cache.lab.test:8443: cancelled transfer, too slow"  # Pelican: error_helpers.go
      - "Failure getting osdf:///lab/ana/a.tar: Transfer.CacheOverloaded Error: Error code 6010: request throttled"  # Pelican: error_codes.go
      - "osdf:///lab/a.root: dial tcp 192.0.2.9:8443: i/o timeout"  # Go's network library, through Pelican
      - "osdf:///lab/a.root: Contact.ConnectionSetup Error: connect: connection timed out"  # Pelican: error_codes.go
      - "osdf:///lab/a.root: timeout awaiting response headers"  # Pelican: error_helpers.go
      - "osdf:///lab/a.root: context deadline exceeded"  # Go's context library, through Pelican
      - "osdf:///lab/a.root: connection reset by peer"  # Pelican: discovery.go
      - "osdf:///lab/a.root: unexpected EOF"  # Pelican
      - "osdf:///lab/a.root: Transfer.StoppedTransfer Error: no progress for more than 1m40s"  # Pelican: error_codes.go
      - "osdf:///lab/a.root: request throttled by cache"  # Pelican: error_helpers.go
      - "osdf:///lab/a.root: the existing TCP connection was broken (potentially caused by server restart or NAT/firewall issue)"  # Pelican: error_helpers.go
      - "osdf:///lab/a.root: file size on disk 4096b does not match expected size 8192b"  # Pelican: handle_http.go
      - "osdf:///lab/a.root: server returned 503 Service Unavailable"  # Pelican

- id: storage-osdf-failed
  cause: remote-file-access
  title: OSDF transfer failed
  priority: report
  confidence: likely
  when:
    text:
      any:
        - 'Failure (?:getting|putting|transferring) (?:osdf|pelican|stash)://'
        - 'ERROR\[[^]]{1,40}\] Failure (?:getting|putting|transferring) '
        - '(?:stashcp|pelican object \w+).{0,80}(?:fail|error)'
  summary: The OSDF client could not copy the file.
  check: Try it by hand with pelican object get -d. A 404 means a wrong path, and a 403 a missing or wrong token.
  examples:
    match:
      - "stashcp failed after 3 attempts"  # stashcp
      - "ERROR[2026-03-14T09:26:53Z] Failure getting osdf:///lab/a.root"  # Pelican: object_get.go
