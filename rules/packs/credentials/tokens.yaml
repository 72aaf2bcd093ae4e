# Tokens, and the credentials that HTCondor stores for jobs.

- id: auth-token-expired
  cause: token-problem
  title: token expired
  priority: reason
  when:
    text:
      - any:
          - '(?:token|signature) (?:has |has been |is )?expired'
          - 'expired (?:\w+ )?token'
          - 'token.{0,40}\bexp\b.{0,30}(?:fail|not satisfied)'
      - &grid_tokens
        any:
          - 'scitoken'
          - 'idtoken'
          - 'condor'
          - 'bearer'
          - 'vault'
          - 'pelican'
          - 'osdf'
          - '(?-i:TOKEN):'
          - 'D_SECURITY'
          - 'token verification failed'
          - '\d\d/\d\d/\d\d \d\d:\d\d:\d\d'
  summary: The token has expired.
  advice: Get a new one from where this one came (htgettoken, oidc-token or condor_token_fetch). If it is new, check the clocks.
  examples:
    match:
      - "SCITOKENS:2:Failed to deserialize scitoken: token verification failed: token expired"  # HTCondor: condor_scitokens.cpp
      - "03/14/26 09:26:53 found EXPIRED condor token: ce.idtoken"  # glideinWMS: glideinFrontendElement.py
      - "$ pelican object ls osdf:///lab WARNING Failed to renew an expired token"  # Pelican, in a public report
      - "03/14/26 09:26:53 (D_SECURITY) User token has been expired for 90 seconds."  # HTCondor: condor_auth_passwd.cpp
      - "Vault token expired"  # Vault's clients, in public code
      - "$ pelican object ls osdf:///lab Failed to parse token: \"exp\" not satisfied"  # Pelican, in a public report
    no_match:
      - "09:15:02 your token has expired, verify your account"

- id: auth-token-audience
  cause: token-problem
  title: token is for another service
  priority: reason
  when:
    text:
      any:
        - '''aud'' claim verification failed'
        - '(?:token|claim).{0,60}(?:audience (?:mismatch|does not|is not)|invalid audience)'
  summary: The token was refused, because its audience (aud) is not this service.
  advice: Ask for a token whose audience is the service's host:port, or have the staff add yours to SCITOKENS_SERVER_AUDIENCE.
  examples:
    match:
      - "Failed to verify token and generate ACLs: 'aud' claim verification failed"  # scitokens-cpp: scitokens_internal.h
      - token audience does not match this origin  # Pelican: authz.go

- id: auth-token-refused
  cause: token-problem
  title: token refused
  priority: reason
  when:
    - text:
        any:
          - 'Failed to (?:deserialize|verify|validate|decode) scitoken'
          - 'Failed to verify token and generate'
          - 'Server has rejected our token'
          - 'SCITOKENS:\d+:'
    - text: 'was successful but resulted in a limited authorization'
    - text: {any: ['(?-i:TOKEN|PASSWD):\d+:', 'Ignoring token (?:as it|from)', 'Failed to fetch key named']}
      not_text: &not_made 'Failed to generate a token\. (?-i:[A-Z_]+):'
    - text:
        - any:
            - 'token verification failed'
            - 'Failed to (?:deserialize|verify|validate|decode) (?:the )?token'
            - 'invalid (?:bearer |access )?token'
            - 'insufficient[_ ]scope'
            - 'Failed to (?:generate|fetch|request) a (?:new )?token'
        - *grid_tokens
      not_text: *not_made
    - text:
        any:
          - 'permission is not included in the authentication bounding set'
          - 'Failed to decode provided JWT; ignoring'
          - 'Didn.t authenticate with (?:IDTOKENS|expected token)'
    - text:
        - 'token.{0,40}(?:signed with|unknown) (?:signing )?key'
        - *grid_tokens
  summary: The token was not accepted.
  advice: >
    Check its issuer, scopes and expiry: httokendecode shows a SciToken's, and condor_token_list an IDTOKEN's. An
    IDTOKEN must come from this pool's own trust domain and key.
  examples:
    match:
      - "SCITOKENS:2:Failed to deserialize scitoken: Unknown issuer"  # HTCondor: condor_scitokens.cpp
      - "SECMAN:79:The WRITE permission is not included in the authentication bounding set"  # HTCondor: condor_secman.cpp
      - "03/14/26 09:26:53 SCITOKENS:2:Failed to verify token and generate ACLs: no matching key"  # HTCondor: condor_scitokens.cpp
      - "03/14/26 09:26:53 Server has rejected our token!"  # HTCondor: condor_auth_ssl.cpp
      - "03/14/26 09:26:53 DC_AUTHENTICATE: authentication of <192.0.2.7:9618> was successful but resulted in a limited authorization which did not include this command (1112 QMGMT_WRITE_CMD), so aborting."  # HTCondor: daemon_command.cpp
      - "TOKEN:1:Failed to read the token"  # HTCondor: condor_auth_passwd.cpp
      - "03/14/26 09:26:53 Ignoring token as it was signed with key POOL (not known to the server)."  # HTCondor: condor_auth_passwd.cpp
      - "03/14/26 09:26:53 Failed to fetch key named POOL: no such file"  # HTCondor: condor_auth_passwd.cpp
      - token verification failed  # scitokens-cpp: scitokens_internal.h
      - "SCITOKENS:2:Failed to deserialize token"  # scitokens-cpp
      - "03/14/26 09:26:53 Invalid token: token has no jti"  # HTCondor: condor_auth_passwd.cpp
      - "condor_token_create: Failed to generate a token."  # HTCondor: condor_auth_passwd.cpp
      - "03/14/26 09:26:53 Failed to decode provided JWT; ignoring."  # HTCondor: condor_auth_passwd.cpp
      - "ERROR: Didn't authenticate with IDTOKENS"  # HTCondor: token_list.cpp
      - "Bearer error=\"insufficient_scope\""  # OAuth servers, in public code
    no_match:
      - "api: failed to decode provided JWT"
      - "release: failed to read signing key"
      - "Failed to generate a token. PASSWD:1:Failed to fetch key named POOL"

- id: auth-token-missing
  cause: token-problem
  title: no token
  priority: error
  beats: auth-no-method-worked
  when:
    - text: 'No Scitokens? filename specified'
    - text:  # daemons log that on their way to another method
        - any:
            - 'No (?:compatible |valid |bearer )?tokens? (?:was )?(?:found|available|to try)'
            - 'failed to (?:find|get|discover|obtain|acquire|retrieve) (?:or generate )?(?:a |the )?(?:valid |bearer )?token'
            - 'Failed to open token file'
        - *grid_tokens
      not_text: {any: ['CEDAR:6001', 'DENIED', '\d:\d\d (?:\(\S+\) )*TOKEN: No token found']}
    - text:
        - 'TOKEN: No token found'
        - {any: ['AUTHENTICATE:100[34]', 'SECMAN:\d']}
      not_text: {any: ['CEDAR:6001', 'DENIED']}
    - text:
        any:
          - 'failed to find or generate a token'
          - 'failed to get token for transfer'
          - 'Authorization\.TokenNotFound'
          - 'OIDC_SOCK.{0,30}not set'
    - text: {any: ['approve (?:the )?request ID \d+', 'credential is required for \w+://']}
    - text:
        any:
          - '(?:bt_u\d+|\.condor_creds/[\w.-]+)\W{0,3}(?:No such file|not found|does not exist)'
          - 'No such file or directory: .\S*(?:bt_u\d+|\.condor_creds/)'
  summary: No token was found where the tool looks for one.
  advice: >
    Get one, and point BEARER_TOKEN_FILE at it; an IDTOKEN belongs in ~/.condor/tokens.d. A job gets tokens through
    use_oauth_services or scitokens_file.
  examples:
    match:
      - "ERROR: No Scitokens filename specified. Expected either scitokens_file or BEARER_TOKEN_FILE"  # HTCondor: submit_utils.cpp
      - "cat: /srv/.condor_creds/lab.use: No such file or directory"  # coreutils 9.1
      - "condor_docker_pat_producer: Failed to retrieve bearer token."  # HTCondor: condor_docker_pat_producer
      - "Failed to open token file '/home/ana/.condor/tokens.d/ap1': 2 (No such file or directory)"  # HTCondor: token_list.cpp
      - "TOKEN: No token found. AUTHENTICATE:1003:Failed to authenticate with any method"  # HTCondor
      - "TOKEN: No token found. SECMAN:2010:Failed to authenticate"  # HTCondor
      - "failed to find or generate a token as required for osdf:///lab/a.root"  # Pelican: acquire_token.go
      - failed to get token for transfer  # Pelican: handle_http.go
      - Authorization.TokenNotFound Error  # Pelican: error_codes.go
      - "03/14/26 09:26:53 Token requested; please ask collector cm.lab.test admin to approve request ID 4021337."  # HTCondor: daemon_core_main.cpp
      - "credential is required for osdf:///lab/a.root but was not discovered"  # Pelican: acquire_token.go
      - "FileNotFoundError: [Errno 2] No such file or directory: '/run/user/1000/bt_u1000'"  # Python
      - OIDC_SOCK env var not set  # oidc-agent: response.c
    no_match:
      - "login: no token found in the request"
      - "03/14/26 09:26:53 TOKEN: No token found. condor_dagman starting"
      - 'TOKEN: No token found. SECMAN:2010:Received "DENIED" from server'
      - "TOKEN: No token found. CEDAR:6001:Failed to connect to <192.0.2.7:9618> AUTHENTICATE:1003:Failed to authenticate with any method"

- id: auth-credential-not-stored
  cause: token-problem
  title: credential not stored
  priority: error
  when:
    - text:
        any:
          - 'No credential stored for \S+@'
          - 'store_cred(?:_\w+)? (?:failed|of \S+ credential)'
          - 'Failed to process job (?:\w+ )?cred'
      not_text: '(?:locate|contact|connect to|address of) (?:the )?credd'
    - text:
        any:
          - 'credmon (?:did not|is not|has not|failed|timed)'
          - 'Failed to (?:query|check) .{0,20}OAuth'
          - 'condor_vault_storer\b.{0,100}(?:fail|error|exit|cannot|unable)'
          - '(?:fail\w*|error)\b.{0,60}condor_vault_storer'
          - 'do you have authentication tokens'
          - 'htgettoken:.{0,100}(?:fail|error)'
    - text: 'Please visit: ?https?://\S+/key/'
    - text: 'ERROR: .{0,40}credentials? .{0,60}do(?:es)? not match the request'
    - text: {any: ['Make sure your (?:HOST)?ALLOW_WRITE setting includes this host', '(?-i:ERROR): OAuth error']}
    - text: {any: ['credmon never created', 'read_secure_file\(\S*(?:passwords|tokens)\.d/']}
    - text:
        any:
          - 'A credential is stored, but it (?:is invalid|has not yet)'
          - '(?-i:No credential is stored)(?:\.|$)'
          - 'did not match requested scopes or audience'
    - text:
        - '(?-i:Operation) (?:failed|aborted(?:[.:]| because| due to))'
        - any:
            - 'condor_store_cred'
            - 'Account: \S+@\S+ (?:Enter password: )?Operation'
            - 'CredType:'
            - 'permission on the Schedd'
      not_text: '(?:locate|contact|connect to|address of) (?:the )?credd'
    - text:
        any:
          - 'Failed to produce job credentials'
          - 'due to credential setup'
          - 'You must specify \w+_\w+ to use OAuth service'
          - 'ERROR: \(\d+\) invoking \S*(?:storer|cred)'
    - text: '(?:not|Failed to|Unable to) (?:read|open) SciToken file'
    - text:
        - 'Failed to (?:store (?:\w+ )?|get user )cred'
        - 'condor'
      not_text: '(?:locate|contact|connect to|address of) (?:the )?credd'
  summary: HTCondor does not hold the credential that the job needs.
  advice: >
    If it printed a link, open it and sign in. On Windows, run condor_store_cred add. If that fails too, the staff
    should check the credd and the credmon.
  fixes: {label: See what is stored, commands: "{{ run.check_tokens }}"}
  examples:
    match:
      - "ERROR: No credential stored for ana@LAB"  # HTCondor: submit.cpp
      - "Account: ana@LAB Operation failed: bad password."  # HTCondor: store_cred_main.cpp
      - You must specify box_oauth_permissions to use OAuth service box.  # HTCondor: submit_utils.cpp
      - "ERROR: store_cred of Kerberos credential failed - Operation failed"  # HTCondor 23.9: submit_utils.cpp
      - "Failed to process job credential requests: 'ERROR: no credd'; BAILING OUT."  # HTCondor: submit.cpp
      - "03/14/26 09:26:53 CREDMON: credmon failed to produce file : /var/lib/condor/credentials/ana.cc"  # HTCondor: jic_shadow.cpp
      - Failed to query OAuth from the CredD  # HTCondor: store_cred.cpp
      - "condor_vault_storer: htgettoken failed"  # HTCondor: condor_credential_storer
      - "ERROR: failed to run /usr/bin/condor_vault_storer"  # HTCondor: submit_utils.cpp
      - "Hello, ana. Please visit: https://ap1.lab.test/key/4f2a"  # HTCondor: submit.cpp
      - "ERROR: credentials exist that do not match the request"  # HTCondor: condor_credential_storer
      - Make sure your ALLOW_WRITE setting includes this host.  # HTCondor: store_cred_main.cpp
      - "ERROR: OAuth error: no such service"  # HTCondor
      - "03/14/26 09:26:53 CREDMON: FAILURE: credmon never created /var/lib/condor/credentials/ana.cc after 20 seconds!"  # HTCondor 10.0: credmon_interface.cpp
      - "03/14/26 09:26:53 read_secure_file(/etc/condor/passwords.d/POOL) failed!"  # HTCondor: store_cred.cpp
      - "A credential is stored, but it is invalid"  # HTCondor: store_cred.cpp
      - No credential is stored.  # HTCondor: store_cred_main.cpp
      - Credential was found but it did not match requested scopes or audience  # HTCondor: store_cred.cpp
      - "$ condor_store_cred add Account: ana@LAB CredType: password Operation failed."  # HTCondor: store_cred_main.cpp
      - Operation failed. Make sure you have WRITE permission on the Schedd  # HTCondor: store_cred_main.cpp
      - "Failed to produce job credentials: no credd"  # HTCondor: dagman_submit.cpp
      - "Failed to submit job(s) due to credential setup. Please visit:"  # HTCondor: dagman_submit.cpp
      - "ERROR: (2) invoking /usr/bin/condor_credential_storer"  # HTCondor 10.0: submit.cpp
      - "Failed to open scitoken file '/tmp/bt_u1000': 13 (Permission denied)"  # HTCondor: condor_auth_ssl.cpp
      - Failed to store condor credentials for box  # HTCondor: condor_credential_storer
      - "ERROR: Unauthorized 401 - do you have authentication tokens?"  # CERN's myschedd, in a public report
      - "htgettoken: Kerberos init failed"  # htgettoken
    no_match:
      - "Operation failed: bad password."
      - No credential is stored for git.lab.test
      - You must specify a scope to use OAuth service box
      - Failed to store credentials in the keyring
      - Could not locate valid credential for user root in the wallet
      - "Failed to process job credential requests: 'could not locate credd'; BAILING OUT."

- id: auth-token-only-method
  cause: token-problem
  title: token not accepted
  priority: error
  beats: auth-no-method-worked
  confidence: likely
  when:
    text: 'Failed to authenticate using (?P<method>(?-i:(?:ID|SCI)?TOKENS?))\b'
    not_text: 'authenticate using (?:GSI|KERBEROS|PASSWORD|SSL|MUNGE|FS)'
  summary: Authentication with a token ({{ method }}) failed. The token is missing, has expired or is not one that this daemon trusts.
  advice: >
    {% if method|upper == "SCITOKENS" %}Check the issuer, audience and expiry with httokendecode, and that BEARER_TOKEN_FILE names the token.
    {% else %}condor_token_list shows your tokens. One must be in date and from this pool; condor_token_fetch on the access point makes it.{% endif %}
  fixes: {label: See why it fails, commands: "_condor_TOOL_DEBUG=D_SECURITY condor_ping -debug -verbose WRITE"}
  examples:
    match:
      - {text: "AUTHENTICATE:1004:Failed to authenticate using IDTOKENS", says: condor_token_list}  # HTCondor: authentication.cpp
    no_match:
      - "Failed to authenticate using SSL|AUTHENTICATE:1004:Failed to authenticate using SCITOKENS"
      - "registry: failed to authenticate using token"

- id: auth-token-or-filesystem
  cause: token-problem
  title: token not accepted
  priority: error
  beats: auth-no-method-worked
  confidence: guess  # these are the default methods, so every failure lists them
  when:
    text:
      - 'Failed to authenticate using (?-i:(?:ID|SCI)?TOKENS?)\b'
      - 'authenticate using FS'
    not_text: 'authenticate using (?:GSI|KERBEROS|PASSWORD|SSL|MUNGE)'
  summary: Authentication failed with a token and with FS. From another machine only the token can work, so it is probably missing or not trusted.
  check: >
    condor_token_list shows your tokens; condor_token_fetch on the access point makes one. On the daemon's own machine FS
    should work, if both see the same /tmp.
  fixes: {label: See why it fails, commands: "_condor_TOOL_DEBUG=D_SECURITY condor_ping -debug -verbose WRITE"}
  examples:
    match:
      - "Failed to authenticate using IDTOKENS|AUTHENTICATE:1004:Failed to authenticate using FS"  # HTCondor: authentication.cpp
    no_match:
      - "AUTHENTICATE:1004:Failed to authenticate using IDTOKENS|AUTHENTICATE:1004:Failed to authenticate using KERBEROS|AUTHENTICATE:1004:Failed to authenticate using FS"

- id: auth-token-not-granted
  cause: token-problem
  title: no token issued
  priority: symptom
  when:
    - text:
        any:
          - 'Failed to request a (?:new|session) token: (?-i:[A-Z_]+):-?\d+:'
          - 'Remote token fetch failed'
          - 'Remote schedd failed to return a token'
      not_text: &no_answer 'Failed to (?:connect|start command)'
    - text:
        any:
          - 'Failed to (?:approve|list|get a status update for) token request'
          - 'did not provide information for request ID'
      not_text: *no_answer
    - text: {any: ['Failed to generate a token\. (?-i:[A-Z_]+):-?\d+:', 'CRED:\d+:.{0,40}passwords\.d']}
  summary: The pool did not issue the token.
  advice: >
    condor_token_fetch works only where you can already authenticate. A request must be approved by the staff, with
    condor_token_request_approve, before it lapses. condor_token_create must be able to read the signing key, so it needs root.
  examples:
    match:
      - Remote daemon did not provide information for request ID 5512093.  # HTCondor: token_request_approve.cpp
      - "Failed to request a session token: DAEMON:1:the request was refused"  # HTCondor: token_fetch.cpp
      - "Remote token fetch failed with the following error: the request was refused"  # HTCondor: token_fetch.cpp
      - Remote schedd failed to return a token.  # HTCondor: dc_schedd.cpp
      - "Failed to list token requests: the request was refused"  # HTCondor: token_request_list.cpp
      - "Failed to generate a token. CRED:1:read_secure_file(/etc/condor/passwords.d) failed!"  # HTCondor: token_create.cpp
    no_match:
      - "Failed to request a new token: DAEMON:1:Failed to connect to remote daemon"
      - "Failed to request a new token: 401"
