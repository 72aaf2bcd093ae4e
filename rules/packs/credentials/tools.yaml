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
      - "voms-proxy-init: the certificate has been revoked"  # Globus: globus_gsi_callback_error.c
      - "grid-proxy-init: Couldn't read user key: Bad passphrase"  # Globus: grid_proxy_init.c
      - "User credential is not valid!"  # VOMS: DefaultVOMSProxyInitBehaviour.java
      - "error:8006B3E8:lib(128):proxy_init_cred:processing key:sslutils.c:2580"  # VOMS: sslutils.c
      - "Error creating proxy certificate: no private key"  # VOMS: DefaultVOMSProxyInitBehaviour.java
      - "X509_check_private_key:key values mismatch, in /home/ana/.globus/userkey.pem"  # OpenSSL
      - "user key and certificate don't match"  # VOMS: sslutils.c
      - "globus_gsi_gssapi: X509_verify_cert: certificate is not yet valid"  # OpenSSL
      - "arcproxy: /home/ana/usercert.pem: certificate is not yet valid"  # OpenSSL
      - "dirac-proxy-init: Can not load the PEM private key"  # canl-java
      - "myproxy-init: Wrong file permissions on file /home/ana/userkey.pem"  # CANL, through the VOMS clients
      - "gsi: certificate is not yet valid"  # OpenSSL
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
      not_text: {any: ['https?_proxy', 'ProxyError', 'squid', 'proxy (?:server|host|settings|config|list|lease)']}
    - text:
        - {any: ['Failed to receive credentials', 'ERROR from myproxy-server']}
        - 'myproxy'
  summary: The service got no proxy of yours. Usually none is stored on the MyProxy server, or the stored one has run out.
  check: myproxy-info shows what is stored. Store a new one (crab createmyproxy, or dirac-proxy-init --upload), and try again.
  examples:
    match:
      - "Impossible to retrieve proxy from myproxy.lab.test for /O=Lab/CN=Ana."  # CRAB: RenewRemoteProxies.py
      - "myproxy-logon: Failed to receive credentials."  # Globus: myproxy_get_delegation.c
      - "ERROR from myproxy-server: invalid pass phrase"  # Globus: myproxy.c
      - 'No credentials exist for username "ana".'  # Globus: myproxy_server.c
    no_match:
      - "ProxyError: No credentials found for user ana in https_proxy, with squid as the proxy server"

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
      - "htgettoken: no vault token in response from https://vault.lab.test:8200"  # htgettoken: __init__.py
      - "htgettoken: Polling for response took longer than 2 minutes"  # htgettoken: __init__.py
      - "PermissionError: Failed validating token from '/usr/bin/htgettoken -a vault.lab.test -i lab'"  # jobsub_lite: fake_ifdh.py
      - BEARER_TOKEN_FILE contains a token with the wrong group or role.  # jobsub_lite: fake_ifdh.py
      - wlcg.groups in token are malformed. Please inspect token with httokendecode command  # jobsub_lite: fake_ifdh.py
      - Token does not have a list of wlcg.groups  # jobsub_lite: fake_ifdh.py
      - "Unable to add 'storage.modify:/lab' scope given initial scope 'storage.read:/lab'"  # jobsub_lite: token_mods.py
      - "Missing required authorization method(s) ['token']"  # jobsub_lite: creds.py
      - "getting vault token from https://vault.lab.test:8200 failed"  # htgettoken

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
      - "Error contacting voms.lab.test:15002 for VO lab: handshake refused"  # VOMS clients: ProxyInitListenerHelper.java
      - "myproxy-init: voms-proxy-init failed"  # Globus: myproxy_init.c
      - AC not found for VO cms  # VOMS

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
      - "Error: cms: User unknown to this VO."  # VOMS: vomsd.cc
      - None of the contacted servers for cms were capable of returning a valid AC for the user.  # VOMS: ProxyInitListenerHelper.java
      - "VOMS server for VO cms is not known! Check your vomses configuration."  # VOMS: DefaultVOMSProxyInitBehaviour.java
      - "User's request for VOMS attributes could not be fulfilled."  # VOMS: DefaultACResolver.java
      - "Could not add VOMS extensions to the proxy Failed adding VOMS attribute: /lab/Role=user"  # DIRAC: dirac_proxy_init.py
      - "VOMS server voms.lab.test:15002 returned the following errors:"  # VOMS: ProxyInitListenerHelper.java
      - "Cannot verify AC signature!"  # VOMS: api_util.cc
      - 'Contacting voms.lab.test:15002 [/DC=test/CN=voms.lab.test] "cms" Failed'  # VOMS: vomsclient.cc
      - "User is not authorized to request attribute /cms/Role=production"  # VOMS Admin: VOMSErrorMessage.java
      - "voms-proxy-init: No credentials found!"  # VOMS
      - "voms.lab.test: User is currently suspended! Suspension reason: Membership has expired."  # VOMS: vomsd.cc
      - "/home/ana/.globus/usercert.pem: No such file or directory"  # glibc
      - "grid-proxy-init: bad decrypt, wrong pass phrase"  # VOMS
      - User needs to sign AUP to be granted membership  # INDIGO IAM
    no_match:
      - "grid-proxy-init: userkey.pem not found. If the proxy or certificate/key does exist, check its permissions"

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
            - 'Credentials? cache.{0,60}(?:not found|is empty)'
            - 'while getting initial credentials'
            - 'Couldn''t get \S+ AFS tickets'
        - {any: ['condor', 'aklog', 'klist', 'kinit', 'kvno', 'krb5', 'kerberos', 'afs']}
      not_text: {any: ['\bssh\b', 'ldap', 'hadoop', 'java\.']}
    - text: '\b(?:kinit|aklog|klist|k5reauth): (?:\w+ ){0,4}(?:Cannot|Can.t|Couldn.t|failed|not found|expired|incorrect|revoked|unable|Clock skew)'
  summary: Your Kerberos ticket is missing or has expired, so there is no credential to use.
  fixes: {label: "Get a new ticket, then try again", commands: [kinit, klist]}
  examples:
    match:
      - "aklog: Couldn't get lab.test AFS tickets: Ticket expired"  # OpenAFS: aklog.c, with MIT Kerberos
      - "afs: Tokens for user of AFS id 1000 for cell lab.test have expired"  # OpenAFS: afs_analyze.c
      - "HTCondorException: No credential supplied but SEC_CREDENTIAL_PRODUCER not set."  # HTCondor: _credd.py
      - "ERROR: failed to read any data from /usr/bin/batch_krb5_credential!"  # HTCondor 23.9: submit_utils.cpp
      - credential producer did not exit  # HTCondor: credd.cpp
      - could not run credential producer  # HTCondor: credd.cpp
      - "klist: No credentials cache found (filename: /tmp/krb5cc_1000)"  # MIT Kerberos: t_errmsg.py
      - "kinit: Password incorrect while getting initial credentials"  # MIT Kerberos: t_general.py
      - "kvno: No Kerberos credentials available"  # MIT Kerberos: cccursor.c
      - "klist: Credentials cache 'KCM:1000' not found"  # MIT Kerberos
      - "condor_submit: No Kerberos credentials available"  # MIT Kerberos: cccursor.c
    no_match:
      - "CREDMON: invoking /usr/bin/batch_krb5_credential"
      - "ssh: ldap: No Kerberos credentials available"
      - "java.io.IOException: hadoop: No Kerberos credentials available"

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
      - "Exception: Problems creating proxy."  # VOMS: sslutils.c
      - "Error while checking proxy timeleft for /tmp/x509up_u1000"  # WMCore: Proxy.py
      - CRABClient.ClientExceptions.ProxyCreationException  # CRAB: CredentialInteractions.py
