# Holds and removals for a proxy, a token or an account.

- id: proxy-file-missing
  cause: proxy-missing
  title: proxy file missing
  priority: decisive
  beats: transfer-input-missing
  when:
    - {transfer: {direction: input, errno: 2}, job: {x509userproxy: {is_failed_file: true}}}
    - transfer: {direction: input, errno: 2}
      text: '(?:from|file) \S*/(?:x509up\w*|[\w.]*x509[\w.-]*proxy[\w.-]*|\.?(?:(?:user|grid|voms|my|cms)[_.-]?)*proxy(?:\.(?:pem|cert))?):'
      job: {x509userproxy: {defined: false}}
    - {transfer: {direction: input, errno: 2}, text: '/x509up_u\S+:'}
  summary: "{{ who }} cannot start because its grid proxy is missing: there is no file {{ transfer.path }}."
  advice:
    - >
      {% if (transfer.path or '').startswith('/tmp/') %}Each machine has its own /tmp. If the schedd is not on the
      machine where you log in, keep the proxy in your home folder, set x509userproxy to it and submit again.{% endif %}
    - If the new proxy cannot be written, your home folder may be over its quota ({{ run.check_quota }}).
  fixes:
    - label: Make a new proxy
      commands: |
        {% for path in group.paths[:20] %}X509_USER_PROXY={{ path }} {{ run.renew_proxy }}
        {% endfor %}
    - {label: Release, then: release}
  examples:
    match:
      - text: "reading from file /home/ana/grid/cred: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
        code: 13
        job: {x509userproxy: "/home/ana/grid/cred"}
        says: "X509_USER_PROXY=/home/ana/grid/cred voms-proxy-init"
      - text: "SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.2:4>: error reading from /tmp/x509up_u7: (errno 2) No such"  # HTCondor: file_transfer.cpp
        says: "its own /tmp"
    no_match:
      - {text: "reading from file /home/ana/proxy.py: (errno 2) No such file or directory"}
      - text: "reading from file /home/ana/cred1: (errno 2) No such file or directory"
        code: 13
        job: {x509userproxy: "/home/ana/cred2"}

- id: proxy-file-unusable
  cause: proxy-missing
  title: proxy cannot be read
  priority: reason
  beats: auth-proxy-missing
  confidence: likely
  when:
    - text:
        any:
          - 'Failed to (?:acquire|import|read|delegate) (?:x509 )?proxy'
          - 'Failed to get expiration time of proxy'
      not_text: 'expired'
    - text: {any: ['x509userproxy is not set in the job ad', 'ARC job has no credentials']}
  summary: "{{ who }} {{ stopped }} because HTCondor cannot read its grid proxy: the file is gone, empty or damaged."
  check: "{{ run.check_proxy }} shows whether there is a valid one."
  fixes:
    - {label: Make a new proxy, commands: "{{ run.renew_proxy }}"}
    - {label: Release, then: release}
  examples:
    match:
      - "Failed to get expiration time of proxy: unable to read proxy file"  # HTCondor: proxymanager.cpp
      - {text: Failed to read proxy file, source: hold}  # HTCondor: globus_utils.cpp
      - {text: ARC job has no credentials, source: hold}  # HTCondor: arcjob.cpp
      - {text: x509userproxy is not set in the job ad, source: hold}  # HTCondor: an earlier gridmanager
    no_match:
      - {text: "Failed to acquire proxy: it has expired", source: hold}

- id: proxy-file-expired
  cause: proxy-expired
  title: proxy expired
  priority: reason
  when:
    - {clause: proxy}
    - text: {any: ['Proxy (?:is )?about to expire(?:\W*$|, changing| Code| \d)', '(?-i:Proxy about to expire)']}
    - own_words: true
      text: {any: ['proxy (?:has |is |credentials? )?expir', 'expired (?:\w+ )?(?:x509 |voms )?proxy']}
  summary: "{{ who }} {{ stopped }} because its grid proxy has expired, or is about to."
  advice: >
    {% if gone %}Make a new proxy and submit the job again.
    {% elif restart.spooled %}The schedd has its own copy of the old proxy: make a new one and submit the job again.
    {% else %}HTCondor does not notice a new proxy while a job is held, so tell it the new end before the release.
    Otherwise the job is held again.{% endif %}
  fixes:
    - label: Make a new proxy
      commands: |
        {% for path in group.values('x509userproxy')[:20] %}X509_USER_PROXY={{ path }} {{ run.renew_proxy }}
        {% else %}{{ run.renew_proxy }}{% endfor %}
    - label: Tell HTCondor and release
      if: job.x509userproxy and not gone and not restart.spooled
      commands:
        - ends=$(date +%s -d "$(openssl x509 -enddate -noout -in {{ job.x509userproxy }} | cut -d= -f2)")
        - '{{ group.qedit("x509UserProxyExpiration", "$ends") }}'
        - "{{ group.release }}"
  examples:
    match:
      - {text: Proxy about to expire, code: 4}  # HTCondor: jic_shadow.cpp
      - text: renew it  # HTCondor: user_job_policy.cpp
        code: 3
        clause: "time() > x509UserProxyExpiration"
        job: {x509userproxy: "/p"}
        says: "1.0 x509UserProxyExpiration $ends"
      - {text: Removed job due to proxy expiration, says: submit the job again}  # CRAB: DagmanCreator.py
      - {text: "Job held due to missing/expired user proxy", code: 26}  # HTCondor-CE's guide
    no_match:
      - "does anyone know when my proxy expires?"

- id: hold-credentials-unavailable
  cause: token-problem
  title: stored credential missing
  priority: decisive
  beats: transfer-input-missing
  when:
    - text:
        any:
          - 'Job credentials are not available'
          - 'Failed to provide GAHP with token'
          - 'Failed to (?:get|fetch|read) (?:user |job )?(?:credential|scitoken)s? (?:file|from)'
    - text:
        any:
          - 'Could not locate valid credential for user .\S+@'
          - 'Failed to receive user credentials(?:\W*$|\W+\d| Code)'
          - 'Shadow failed to provide credential'
    - {transfer: {errno: [126, 127], plugin: false}}
    - text: '(?:Failed to (?:open|execute) ''|initial working directory|initialize user log).*(?:Key has expired|Required key not available)'
    - {transfer: {errno: 2}, text: '(?:\.use|/bt_u\d+[\w-]*|\.condor_creds/\S+|krb5cc\w*): \(errno'}
  summary: "{{ who }} {{ stopped }} because a token or ticket that it needs is missing or has expired."
  advice: >
    Renew it as you first got it: log in again, or run kinit or htgettoken (on Windows, condor_store_cred add). Submitting any job that asks for the same
    token stores a new one with the schedd. If the job needs no token, take use_oauth_services out of the submit file.
  fixes:
    - {label: See which tokens are stored, commands: "{{ run.check_tokens }}"}
    - {label: Release, then: release}
  examples:
    match:
      - {text: Job credentials are not available, code: 4}  # HTCondor: NTreceivers.cpp
      - "writing to file /home/ana/a.out: (errno 127) Key has expired"  # HTCondor: file_transfer.cpp
      - "reading from file /run/user/7/bt_u7: (errno 2) No such file or directory"  # HTCondor: file_transfer.cpp
      - {text: Failed to provide GAHP with token, source: hold}  # HTCondor: arcjob.cpp
      - text: "Failed to read credential file /var/lib/condor/oauth_credentials/ana/box.use: No such file or directory"  # HTCondor: cred_dir.cpp
        source: hold
      - "Error from slot1@wn1: Could not locate valid credential for user 'ana@LAB'"  # HTCondor
      - "Error from slot1@wn1: Failed to receive user credentials"  # HTCondor: jic_shadow.cpp
      - "Error from slot1@wn1: Shadow failed to provide credential for service box"  # HTCondor: jic_shadow.cpp
      - "Error from slot1@wn1: Failed to open '/home/ana/job.out' as standard output: Key has expired (errno 127)"  # HTCondor
    no_match:
      - "my token expired, how do I get a new one"
      - {text: "Invalid credential: the proxy is too short", code: 26}

- id: hold-credentials-invalid
  cause: token-problem
  title: credentials invalid
  priority: step
  confidence: guess
  when: {codes: 4}
  summary: "{{ who }} {{ stopped }} because its credentials are not valid."
  check: It may be a token or a grid proxy. {{ run.check_tokens }} and {{ run.check_proxy }} show which.
  examples:
    match:
      - {text: no good, code: 4}  # HTCondor: condor_holdcodes.h

- id: hold-account-unusable
  cause: identity-not-mapped
  title: account cannot be used
  priority: decisive
  when:
    - {codes: [23, 28, 29, 30, 31]}
    - text: {any: ['Unable to switch to user:', 'Bad or missing credential for user:', 'Failed to access user account']}
    - text: {any: ['Failed to initialize user_priv', 'Uid for \S+ not found in passwd database']}
    - text: {any: ['glexec.*(?:LCMAPS|LCAS|status 20[23])', 'error changing sandbox ownership']}
  summary: "{{ who }} cannot start because HTCondor could not switch to an account for its owner."
  advice: >
    The site's staff have to map you to an account there. On Windows, store your password with condor_store_cred add.
  examples:
    match:
      - {text: "Unable to switch to user: ana", code: 23}  # HTCondor: schedd.cpp
      - "Error from slot2@wn4: error changing sandbox ownership to the user"  # HTCondor 9.0: glexec_privsep_helper.linux.cpp
      - {text: "Bad or missing credential for user: ana", source: hold}  # HTCondor: schedd.cpp
      - {text: Failed to access user account, source: hold}  # HTCondor
      - 'ERROR: Uid for "ana" not found in passwd database for a local job'  # HTCondor 23.9: jic_local.cpp
      - "Error from slot1@wn1: glexec call exited with status 203 and with error output ([gLExec]: LCMAPS failed.)"  # HTCondor 9.0: glexec_privsep_helper.linux.cpp
      - {text: 'Failed to initialize user_priv as "(null)\ana"', source: hold}  # HTCondor on Windows, in a public report

- id: hold-group-unavailable
  cause: permission-denied
  title: Unix group not allowed
  priority: decisive
  when:
    - {codes: 49}
    - text: '(?:Cannot|Could not) install primary (?:unix )?group (?P<unix_group>\S+)'
  summary: "{{ who }} cannot start with the Unix group {{ unix_group or 'that it asks for' }}, which its owner is not in."
  advice: Run id to see your groups. Mend primary_unix_group in the submit file, and submit again.
  examples:
    match:
      - Cannot install primary group atlas from supplemental groups.  # HTCondor: baseshadow.cpp
      - {code: 49}  # HTCondor: condor_holdcodes.h
