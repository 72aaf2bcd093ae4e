# What tools say of a grid proxy that is missing, has expired or lacks its VO.

- id: auth-proxy-expired
  cause: proxy-expired
  title: proxy expired
  priority: reason
  when:
    - text:  # another method then worked
        any:
          - '(?:proxy|proxy (?:credential|certificate|file))(?: \S+)? (?:has |is )?expired'
          - 'proxy lifetime too short'
      not_text:
        - 'Received .DENIED.{0,100}using method'
        - {any: ['nginx', 'reverse proxy', 'proxy (?:session|cache|password|lease|licen[cs]e)']}
    - text:
        any:
          - 'proxy credential.{0,200}expired \d+ minutes ago'
          - 'with subject: \S.{0,200} expired \d+ minutes ago'
    - text: '(?:Secgsi|X509CreateProxy).{0,80}(?:has expired|is expired|contains? expired cert)'
    - text:
        any:
          - 'timeleft ?: 0?0:00:00'
          - 'Proxy not valid'
          - 'current proxy is not valid'
          - '(?-i:Proxy is too short)'
          - 'VOMS proxy is about to expire'
          - 'VOMS (?:AC|attributes?|extensions?).{0,30}expired'
          - '-> GM_PROXY_EXPIRED'
    - text: {any: ['cert(?:ificate)? has expired', 'certificate expired']}
      not_text:
        any:
          - 'host ?cert'
          - 'server cert'
          - 'CRL'
          - 'https?://'
          - 'x509: certificate'
          - 'SSL_ERROR'
          - 'CERTIFICATE_VERIFY'
      job: {x509userproxy: {defined: true}}
    - text:
        - 'cert(?:ificate)? (?:has )?expired'
        - any:
            - 'myproxy'
            - 'x509up_u'
            - '(?:voms|grid)-proxy'
            - 'davix'
            - 'gfal'
            - 'alert certificate expired.*(?:grid|rucio|crab)'
      not_text: {any: ['host ?cert', 'server cert', 'CRL']}
    - text:
        any:
          - 'proxy (?:has|is valid for|lifetime is|expires in) (?:less than|only)'
          - 'proxy (?:\w+ ){0,3}(?:not enough|insufficient) (?:life)?time'
    - text:
        - 'credentials? (?:has |is )?expired'
        - {any: ['gfal', 'globus', 'gsi']}
    - text:
        any:
          - '(?-i:Certificate has expired).{0,200}(?:/DC=|/CN=|pilot)'
          - 'certificate.{0,200}/CN=.{0,200}has expired'
      not_text: {any: ['host ?cert', 'server cert', 'CRL', '/OU=(?:computers|Services)', 'CN=host']}
  summary: Your grid proxy has expired, or has too little time left.
  fixes: {label: "Make a new proxy, then try again", commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - "ERROR: proxy lifetime too short"  # HTCondor: submit_utils.cpp
      - "subject : /CN=Ana type : RFC3820 timeleft : 00:00:00"  # VOMS: voms_proxy_info.cc
      - "myproxy-logon: verification failed: certificate has expired"  # Globus: globus_gsi_callback_error.c
      - "Proxy is valid for less than a day"  # a check of proxies, in public code
      - "(31.0) gm state change: GM_SUBMITTED -> GM_PROXY_EXPIRED"  # HTCondor: infnbatchjob.cpp
      - "ERROR: proxy has expired"  # HTCondor
      - "The proxy credential: /tmp/x509up_u1000 with subject: /DC=test/CN=Ana/CN=proxy expired 90 minutes ago."  # Globus
      - "Secgsi: proxy certificate has expired"  # XRootD
      - "03/14/26 09:26:53 (61.0) proxy not valid, waiting"  # HTCondor 9.0: globusjob.cpp
      - "The current proxy is not valid: it ends within the hour"  # VOMS: DefaultVOMSProxyInfoBehaviour.java
      - Proxy is too short  # PanDA pilot
      - VOMS proxy is about to expire  # PanDA pilot: errorcodes.py
      - VOMS attributes are expired  # DIRAC: dirac_proxy_info.py
      - {text: "Cannot open the file: certificate has expired", job: {x509userproxy: "/tmp/x509up_u1000"}}  # OpenSSL
      - {text: "XrdCryptoX509Chain: certificate expired", job: {x509userproxy: "/tmp/x509up_u1000"}}  # XRootD
      - "/tmp/x509up_u1000: certificate has expired"  # OpenSSL
      - "gfal-copy error: (davix) certificate has expired"  # davix: ne_session.c
      - "sslv3 alert certificate expired, from rucio.lab.test"  # OpenSSL
      - "gfal-copy error: globus_gsi_gssapi: the credential has expired"  # Globus: get_mic.c
      - "Certificate has expired: /DC=test/CN=Ana"  # OpenSSL
      - "The certificate for /DC=test/CN=Ana has expired"  # Globus
      - "voms-proxy-init: certificate has expired"  # OpenSSL
      - pilot proxy invalid or with insufficient timeleft  # a CE, as Harvester's worker_errors.py lists it
    no_match:
      - "The proxy session has expired, sign in again"
      - 'Received "DENIED" from server for user ana using method FS. The proxy has expired'
      - "nginx: the reverse proxy has expired its entry"
      - text: "The host certificate has expired, and the server certificate and the CRL too"
        job: {x509userproxy: "/tmp/x509up_u1000"}
      - text: 'Get "https://data.lab.test": x509: certificate has expired or is not yet valid'
        job: {x509userproxy: "/tmp/x509up_u1000"}
      - text: "SSL_ERROR_SSL: [SSL: CERTIFICATE_VERIFY_FAILED] certificate has expired"
        job: {x509userproxy: "/tmp/x509up_u1000"}
      - "gfal-copy error: the host certificate has expired, as have the server certificate and the CRL"
      - "Certificate has expired: /DC=test/OU=computers/CN=host/ce.lab.test, the host certificate, or server certificate, or its CRL"

- id: auth-proxy-missing
  cause: proxy-missing
  title: no proxy
  priority: reason
  when:
    - text:
        any:
          - 'Can''t determine proxy filename'
          - 'X509 ?user ?proxy is required'
          - 'unable to read proxy file'
          - 'X509_USER_PROXY\W{0,2} (?:\w+ ){0,2}(?:is )?not (?:set|defined)'
    - text: '(?:Couldn''t|Could not|Cannot|Can''t|unable to|failed to) (?:find|locate|load|open|read|get) (?:an? |the |any |your )?(?:valid |RFC.3820 compliant )?(?:(?:user |x\.?509 |grid |voms )*proxy\b|(?:x\.?509|grid) credential)'
      not_text: {any: ['https?_proxy', 'ProxyError', 'squid', 'proxy (?:server|host|settings|config)']}
    - text:
        any:
          - '(?-i:Proxy not found)(?:: ?/|\W*$)'
          - 'No (?:valid )?(?:user |x\.?509 |grid |voms )+proxy'
          - 'proxy (?:file|certificate) (?:\S+ )?(?:does not exist|not found|is missing)'
    - text: 'x509up_u\d+\W{0,3}(?:is not a valid file|does not exist|\(?No such file|not found)'
    - text:
        any:
          - 'No such file or directory: .\S*x509up_u\d+'
    - text: '(?:could not (?:load|find)|impossible to open|invalid path:) [a-z ,:]{0,50}\S*x509up_u\d+'
    - text:
        any:
          - 'Proxy file doesn.t exist'
          - 'Not a tty: cannot prompt for proxies'
          - 'Can.t (?:load|find) proxy'
  summary: There is no grid proxy where the tool looks for one.
  advice: >
    A job gets your proxy only with use_x509userproxy = true, or x509userproxy = its path. Keep it on a disk that the
    schedd sees: /tmp of a login node often is not.
  fixes: {label: Make a proxy, commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - "ERROR: unable to read proxy file"  # HTCondor: BPRclient.c
      - "Proxy not found: /tmp/x509up_u1042 (No such file or directory)"  # VOMS clients: DefaultVOMSProxyInfoBehaviour.java
      - "Cannot find the x509 proxy."  # glideinWMS: create_mapfile.sh
      - "could not load PEM client certificate from /tmp/x509up_u1042"  # curl
      - "ERROR: Can't determine proxy filename X509 user proxy is required for this job."  # HTCondor: submit_utils.cpp
      - X509_USER_PROXY is not set  # PanDA pilot: proxy.py
      - No user proxy  # DIRAC
      - proxy certificate not found  # XRootD: XrdSecgsiProxy.cc
      - "FileNotFoundError: [Errno 2] No such file or directory: '/tmp/x509up_u1000'"  # Python
      - "Proxy file doesn't exist"  # VOMS: ProxyInfoListenerHelper.java
      - "Not a tty: cannot prompt for proxies - do nothing"  # XRootD: XrdSecProtocolgsi.cc
      - "Can't load proxy from /tmp/x509up_u1000"  # DIRAC
    no_match:
      - "curl: could not find proxy server squid.lab.test"
      - "Proxy not found: office-gateway"
      - No proxy found for host web1
      - "No proxy was found for grid.lab.test, connecting directly"
      - Could not find a valid proxy in https_proxy
      - "ProxyError: Could not find a valid proxy"

- id: auth-gsi-own-credentials
  cause: proxy-missing
  title: no valid proxy
  priority: reason
  confidence: likely
  when:
    text:  # a daemon's own credential is its host certificate GSI is tried even where nobody uses it
      any:
        - 'GSI:5003:'
        - 'acquiring self credentials failed'
        - 'Did you run grid-proxy-init'
        - 'indicates that you do not have a valid user proxy'
    not_text:
      - {any: ['Received .DENIED', 'CEDAR:6001', 'Failed to load Globus']}
      - {any: ['DC_AUTHENTICATE', 'aborting command UPDATE_']}
      - 'authenticate using (?:KERBEROS|\w*TOKENS?|PASSWORD|SSL|MUNGE)'
  summary: HTCondor could not authenticate you, because you have no valid grid proxy with your VO.
  check: >
    A proxy from grid-proxy-init lacks the VO: destroy it with voms-proxy-destroy first. If a good proxy fails too, the
    site may not know your certificate, or may not use GSI and expect a token.
  fixes:
    label: Make a proxy with your VO
    commands:
      - &with_vo "{{ run.renew_proxy }}{% if ' -' not in run.renew_proxy %} -voms YOUR_VO{% endif %}"
      - "{{ run.check_proxy }}"
  examples:
    match:
      - "AUTHENTICATE:1004:Failed to authenticate using GSI GSI:5003:Failed to authenticate. Globus is reporting error (851968:9)."  # the CMS LPC's guide
      - "03/14/26 09:26:53 authenticate_self_gss: acquiring self credentials failed. Please check your Condor configuration file if this is a server process."  # HTCondor 10.0: condor_auth_x509.cpp
      - "Failed to authenticate. Globus is reporting error (851968:5). There is probably a problem with your credentials. (Did you run grid-proxy-init?)"  # HTCondor 10.0: condor_auth_x509.cpp
      - "Failed to authenticate. Globus is reporting error (851968:20). This indicates that you do not have a valid user proxy. Run grid-proxy-init."  # HTCondor 10.0: condor_auth_x509.cpp
    no_match:
      - "GSI:5003:Failed to authenticate. AUTHENTICATE:1004:Failed to authenticate using KERBEROS"
      - "GSI:5003:Failed to load Globus libraries."
      - 'Received "DENIED" from server. (Did you run grid-proxy-init?)'
      - "CEDAR:6001:Failed to connect to <192.0.2.7:9618> (Did you run grid-proxy-init?)"
      - "DC_AUTHENTICATE: acquiring self credentials failed, aborting command UPDATE_STARTD_AD"

- id: auth-proxy-without-vo
  cause: proxy-missing
  title: proxy without the VO
  priority: reason
  confidence: likely
  when:
    - text: 'unable to extract VOMS attributes'  # only a warning
      not_text: '(?-i:ERROR): (?:Failed to (?:connect|commit)|on Line|Parse error)'
    - text:
        any:
          - 'VOMS extension not found'
          - 'no VOMS (?:attributes|extensions?)'
          - 'proxy (?:has no|does not (?:have|contain)) .{0,12}VO'
  summary: Your proxy names no VO, which is so when grid-proxy-init made it, or voms-proxy-init without -voms.
  fixes: {label: Replace it, commands: [voms-proxy-destroy, *with_vo]}
  examples:
    match:
      - "WARNING: unable to extract VOMS attributes (proxy: /tmp/x509up_u7, erro: 1). continuing"  # HTCondor 8.4: submit.cpp
      - "VOMS extension not found!"  # VOMS: api_util.cc
      - {text: Job proxy has no VOMS attributes, source: hold}  # HTCondor 9.0: creamjob.cpp
    no_match:
      - "WARNING: unable to extract VOMS attributes (proxy: /tmp/x509up_u1000, erro: 3). continuing ERROR: Failed to connect to local queue manager"

- id: auth-proxy-not-at-submit
  cause: proxy-missing
  title: no proxy
  priority: decisive
  beats: submit-input-missing
  when: {text: 'Can.t open "(?P<path>[^"]*(?:x509|proxy)[^"/]*)" with flags 00 \(No such'}
  summary: Nothing was submitted, because there is no grid proxy at {{ path }}.
  fixes: {label: Make a proxy, commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - 'ERROR: Can''t open "/tmp/x509up_u1207" with flags 00 (No such file or directory)'  # HTCondor: submit_utils.cpp

- id: auth-delegation-failed
  cause: auth-failed
  title: the proxy could not be delegated
  priority: reason
  confidence: guess
  when:
    text:
      any:
        - '(?:put|get)_x509_delegation\(\): delegation failed'
        - 'X509Credential::(?:Delegate|Request)\(\) failed'
    not_text: {any: ['expired', 'No such file', 'unable to (?:read|open)', 'errno']}
  summary: HTCondor could not pass the job's proxy on to the other side.
  check: voms-proxy-info shows whether the proxy is valid. If it is, the two sides' OpenSSL versions may not agree, so tell the staff.
  examples:
    match:
      - "ReliSock::put_x509_delegation(): delegation failed: X509Credential::Delegate() failed"  # HTCondor: reli_sock.cpp
    no_match:
      - "ReliSock::put_x509_delegation(): delegation failed: unable to read proxy file: errno 2, No such file"
      - "ReliSock::put_x509_delegation(): delegation failed: the proxy has expired"
