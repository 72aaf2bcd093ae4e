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
          - 'proxy is valid for 0+:00\b'
          - 'VOMS (?:AC|attributes?|extensions?).{0,30}expired'
          - 'CRED_EXPIRED'
          - '-> GM_PROXY_EXPIRED'
          - 'remaining lifetime.{0,20}proxy'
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
        - {any: ['gfal', 'globus', 'gsi', 'srm', 'voms', 'x509']}
    - text:
        any:
          - '(?-i:Certificate has expired).{0,200}(?:/DC=|/CN=|pilot)'
          - 'certificate.{0,200}/CN=.{0,200}has expired'
      not_text: {any: ['host ?cert', 'server cert', 'CRL', '/OU=(?:computers|Services)', 'CN=host']}
  summary: Your grid proxy has expired, or has too little time left.
  fixes: {label: "Make a new proxy, then try again", commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - "ERROR: proxy lifetime too short"
      - "subject : /CN=Ana type : RFC3820 timeleft : 00:00:00"
      - "myproxy-logon: verification failed: certificate has expired"
      - Your proxy has less than 2 hours left
      - "(31.0) gm state change: GM_SUBMITTED -> GM_PROXY_EXPIRED"
    no_match:
      - "The proxy session has expired, sign in again"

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
          - 'invalid proxy file'
          - 'X509_USER_PROXY\W{0,2} (?:\w+ ){0,2}(?:is )?not (?:set|defined)'
    - text: '(?:Couldn''t|Could not|Cannot|Can''t|unable to|failed to) (?:find|locate|load|open|read|get) (?:an? |the |any |your )?(?:valid |RFC.3820 compliant )?(?:(?:user |x\.?509 |grid |voms )*proxy\b|(?:x\.?509|grid) credential)'
      not_text: {any: ['https?_proxy', 'ProxyError', 'squid', 'proxy (?:server|host|settings|config)']}
    - text:
        any:
          - '(?-i:Proxy not found)(?:: ?/|\W*$)'
          - 'No (?:valid )?(?:user |x\.?509 |grid |voms )+proxy'
          - 'proxy (?:file|certificate) (?:\S+ )?(?:does not exist|not found|is missing)'
          - 'given proxy doesn.t exist'
    - text: 'x509up_u\d+\W{0,3}(?:is not a valid file|does not exist|\(?No such file|not found)'
    - text:
        any:
          - 'No such file or directory: .\S*x509up_u\d+'
          - '(?:cannot|can.t|could not|unable to) (?:stat|find|open|access|read)[a-z: ]{0,20}\S*x509up_u\d+'
    - text: '(?:could not (?:load|find)|impossible to open|invalid path:) [a-z ,:]{0,50}\S*x509up_u\d+'
    - text: '(?:could not|cannot|unable to) determine .{0,40}(?:x\.?509|grid|user) proxy'
    - text: 'Failed to commit job submission.{0,200}(?:x\.?509|grid|voms) ?(?:user ?)?proxy'
    - text: 'ERROR: invalid proxy\W*$'
    - text:
        any:
          - '(?-i:No proxy found(?:$|\W+[^a-z ]))'
          - 'Proxy file doesn.t exist'
          - 'Not a tty: cannot prompt for proxies'
          - 'Can.t (?:load|find) proxy'
    - text:
        - 'no (?:valid )?proxy (?:could be|can be|was) found'
        - {any: ['x509_?user_?proxy', 'x509up', 'voms', 'grid.proxy']}
  summary: There is no grid proxy where the tool looks for one.
  advice: >
    A job gets your proxy only with use_x509userproxy = true, or x509userproxy = its path. Keep it on a disk that the
    schedd sees: /tmp of a login node often is not.
  fixes: {label: Make a proxy, commands: "{{ run.renew_proxy }}"}
  examples:
    match:
      - "ERROR: unable to read proxy file"
      - "Proxy not found: /tmp/x509up_u1042 (No such file or directory)"
      - "condor_ce_trace: could not find an X509 proxy"
      - "Cannot open file /tmp/x509up_u1042"
      - "could not load PEM client certificate from /tmp/x509up_u1042"
      - "Cannot update the configuration: No proxy found"
      - "x509userproxy: no proxy was found"
    no_match:
      - "curl: could not find proxy server squid.lab.test"
      - "Proxy not found: office-gateway"
      - No proxy found for host web1
      - "No proxy was found for grid.lab.test, connecting directly"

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
      - "AUTHENTICATE:1004:Failed to authenticate using GSI GSI:5003:Failed to authenticate. Globus is reporting error (851968:9)."
    no_match:
      - "GSI:5003:Failed to authenticate. AUTHENTICATE:1004:Failed to authenticate using KERBEROS"
      - "GSI:5003:Failed to load Globus libraries."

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
      - "WARNING: unable to extract VOMS attributes (proxy: /tmp/x509up_u7, erro: 1). continuing"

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
      - 'ERROR: Can''t open "/tmp/x509up_u1207" with flags 00 (No such file or directory)'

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
      - "ReliSock::put_x509_delegation(): delegation failed: X509Credential::Delegate() failed"
