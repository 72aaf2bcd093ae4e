# The tools that make credentials: VOMS, MyProxy, htgettoken and Kerberos. They fail before any job exists.

- id: credential-certificate-unusable
  cause: auth-failed
  title: certificate cannot be used
  priority: error
  when:
    - text:
        any:
          - 'User credential is not valid'
          - 'sslutils\.c:\d+'
          - 'Error creating proxy certificate'
          - 'key values mismatch.{0,200}(?:voms|grid|globus)'
          - 'user key and certificate don.t match'
    - text:
        - any:
            - 'certificate (?:has been |is |was )?revoked'
            - 'certificate is not yet valid'
            - '(?:Couldn.t|Can.?t|Cannot|unable to) (?:read|load|decrypt) (?:the )?(?:user|private) ?key'
            - 'Bad passphrase'
            - 'Can not load the PEM private key'
            - 'Wrong file permissions'
        - any:
            - 'X509_verify'
            - 'voms'
            - 'grid'
            - 'globus'
            - 'myproxy'
            - '\bgsi'
            - 'arcproxy'
            - 'dirac'
            - 'usercert'
            - 'userkey'
  summary: Your grid certificate cannot be used. It was revoked, or its key cannot be read or does not belong to it.
  advice: >
    Check the pass phrase, and that usercert.pem and userkey.pem in ~/.globus are from the same, current certificate. Only
    you may be able to read the key (chmod 400). A revoked certificate has to be replaced.
  examples:
    match:
      - "voms-proxy-init: the certificate has been revoked"
      - "grid-proxy-init: Couldn't read user key: Bad passphrase"
    no_match:
      - "https: certificate has been revoked"

- id: credential-not-delegated
  cause: proxy-missing
  title: no proxy from MyProxy
  priority: error
  confidence: guess
  when:
    - text:
        any:
          - '(?:Unable|Impossible|Failed|Problems?) (?:to )?(?:retriev|delegat|renew|download)\w* (?:\w+ ){0,2}proxy'
          - 'No credentials? (?:exists? for|found for) (?:user|\S+ on)'
          - 'Can.?t find (?:a )?proxy for'
      not_text: {any: ['https?_proxy', 'ProxyError', 'squid', 'proxy (?:server|host|settings|config|list|lease)']}
    - text:
        - {any: ['Failed to receive credentials', 'ERROR from myproxy-server', 'unable to retrieve credential']}
        - 'myproxy'
  summary: The service got no proxy of yours. Usually none is stored on the MyProxy server, or the stored one has run out.
  check: myproxy-info shows what is stored. Store a new one (crab createmyproxy, or dirac-proxy-init --upload), and try again.
  examples:
    match:
      - "Unable to retrieve a proxy for /O=Lab/CN=Ana"

- id: credential-token-not-issued
  cause: token-problem
  title: no token issued
  priority: symptom
  when:
    - text:
        any:
          - '\bhtgettoken: (?:\w+ ){0,6}(?:fail|error|no |cannot|took longer|timed out|denied)'
          - 'Polling for response took longer'
          - 'Failed (?:attempting|validating token from) .{0,3}\S*(?:htgettoken|bt_)'
    - text:
        any:
          - 'token with the wrong group or role'
          - 'wlcg\.groups.{0,40}malformed'
          - 'Token (?:is malformed|does not have a list of wlcg)'
          - 'Unable to add \S+ scope given'
          - 'Missing required authorization method'
          - '(?:Storing|Reading|Getting) (?:vault|bearer) token .{0,200}failed'
  summary: No usable token was issued.
  advice: >
    Run htgettoken -v by hand for your issuer and role. If it prints a link, open it and sign in within two minutes. If
    it is refused, check that you are in that group.
  examples:
    match:
      - "htgettoken: no vault token in response from https://vault.lab.test:8200"

- id: credential-tool-failed
  cause: auth-failed
  title: no proxy made
  priority: topic
  confidence: guess
  when:
    text:
      any:
        - '\b(?:(?:voms|grid|dirac)-proxy-init|myproxy-(?:init|logon)|arcproxy|cigetcert|kx509)\b.{0,300}\b(?:error|fail|unable|cannot|could not)'
        - 'Error contacting \S+ for VO'
        - 'AC not found for VO'
    not_text: '\?$'
  summary: The tool could not make a proxy. Usually your certificate or your membership of the VO is not in order.
  check: Run it again with -debug. Check the certificate's dates with openssl x509 -noout -dates -in ~/.globus/usercert.pem.
  examples:
    match:
      - "Error contacting voms.lab.test:15002 for VO lab: handshake refused"

- id: auth-voms-refused
  cause: auth-failed
  title: VOMS server refused
  priority: reason
  when:
    - text:
        any:
          - 'User unknown to this VO'
          - 'needs to sign (?:the )?AUP'
          - 'None of the contacted servers for \S+ were capable'
          - 'VOMS server for VO \S+ is not known'
    - text: 'User''s request for VOMS attributes could not be fulfilled'
    - text:
        any:
          - 'Failed (?:adding|to set) VOMS attribute'
          - 'Could not add VOMS ext'
          - 'VOMS server \S+ returned the following errors'
          - 'Cannot verify AC signature'
    - text: {any: ['Contacting \S*voms\S* \[.{1,200}\] \S+ Failed', 'not authorized to request attribute']}
    - text:  # the tool would have taken a proxy in its place
        - any:
            - 'No credentials found!'
            - 'Membership (?:has )?expired'
            - 'User is currently suspended'
            - 'user(?:cert|key)\.pem.{0,60}(?:No such|not found|not exist|permissions)'
            - 'bad decrypt'
            - 'wrong pass ?phrase'
        - {any: ['voms', 'grid', 'globus']}
      not_text: 'If the proxy or certificate/key does exist'
  summary: No proxy was made, because your certificate was not found or the VO's server did not accept it.
  advice: Check that ~/.globus holds your current certificate, that the VO has it registered, and that your membership has not lapsed.
  examples:
    match:
      - "Error: cms: User unknown to this VO."

- id: auth-kerberos-ticket
  cause: token-problem
  title: no Kerberos ticket
  priority: reason
  when:
    - text: 'afs: Tokens for user .{0,80}(?:expired|discarded)'
    - text:
        any:
          - '(?:batch_krb5_credential|SEC_CREDENTIAL_PRODUCER)\W{0,3} ?(?:\w+ ){0,2}(?:fail|error|exit|did not|not |return)'
          - '(?:fail\w*|unable to|error)\b.{0,60}(?:batch_krb5_credential|SEC_CREDENTIAL_PRODUCER)'
          - 'failed to read any data from \S+'
          - 'credential producer (?:did not|non-zero|.{0,40}fail)'
          - 'could not run credential producer'
    - text:
        - any:
            - 'No (?:Kerberos )?credentials (?:cache found|available)'
            - 'Ticket expired'
            - '(?:Unable to|Could not|Failed to) (?:obtain|get) Kerberos (?:cred|ticket)'
            - 'Credentials? cache.{0,60}(?:not found|is empty)'
            - 'while getting initial credentials'
            - 'Couldn''t get \S+ AFS tickets'
        - {any: ['condor', 'aklog', 'klist', 'kinit', 'kvno', 'krb5', 'kerberos', 'afs']}
      not_text: {any: ['\bssh\b', 'ldap', 'hadoop', 'java\.']}
    - text: 'Failed to commit job submission.{0,200}(?:Kerberos|kinit)'
    - text: '\b(?:kinit|aklog|klist|k5reauth): (?:\w+ ){0,4}(?:Cannot|Can.t|Couldn.t|failed|not found|expired|incorrect|revoked|unable|Clock skew)'
  summary: Your Kerberos ticket is missing or has expired, so there is no credential to use.
  fixes: {label: "Get a new ticket, then try again", commands: [kinit, klist]}
  examples:
    match:
      - "aklog: Couldn't get lab.test AFS tickets: Ticket expired"
    no_match:
      - "CREDMON: invoking /usr/bin/batch_krb5_credential"

- id: credential-proxy-not-made
  cause: proxy-missing
  title: no proxy could be made
  priority: topic
  confidence: guess
  when: {text: {any: ['Problems creating proxy', 'Error while checking proxy timeleft', 'ProxyCreationException']}}
  summary: The tool found no usable grid proxy, and could not make one.
  check: Make one by hand, which shows the real error.
  fixes: {label: Make a proxy, commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - "Exception: Problems creating proxy."
