# The security handshake. A failed handshake lists every method that was tried, so the rules for one
# method need words that show it to be the one that mattered.

- id: auth-certificate-not-registered
  cause: identity-not-mapped
  title: certificate not registered
  priority: reason
  confidence: likely
  when: {text: 'Failed to received? post-auth ClassAd'}
  summary: The schedd hung up after it had checked who you are. Usually your certificate is not tied to an account there.
  check: If it worked before and your certificate has not changed, the schedd may be overloaded, so try once more.
  fixes: {label: Show the name that the site must register, commands: voms-proxy-info --identity}
  examples:
    match:
      - "SECMAN:2007:Failed to received post-auth ClassAd"  # HTCondor: condor_secman.cpp

- id: auth-unmapped
  cause: identity-not-mapped
  title: identity not mapped
  priority: reason
  beats: auth-not-authorized
  when:
    - text: {any: ['\b(?:gsi|ssl|scitokens?|kerberos|x509|munge)@unmapped', '@unmappeduser']}
    - text: 'Failed to map (?:\w+ authenticated identity ''(?P<identity>[^'']+)''|\S+ to a user|(?:principal|DN)\b|user\b.{0,80}(?:/CN=|mapfile))'
    - text: 'did not result in a valid mapped user name'  # there was no identity to map
      not_text: 'reason for authentication failure: AUTHENTICATE:1003'
    - text:
        any:
          - 'LCMAPS (?:failed|.{0,60}(?:No mapping|could not get mapping))'
          - 'gss_assist(?:_gridmap.{0,40}(?:fail|error)|: Error invoking callout)'
    - text:
        any:
          - 'passwd_cache::cache_uid\(\): getpwnam\(\S+\) failed'
          - 'Failed to find (?:user|uid) \S+ in (?:the )?passw(?:or)?d'
          - 'init_user_ids\(\) failed'
          - 'not in passwd file'
          - 'No OS user available for'
          - 'has OS user value \S+ which is not'
          - 'Failed to find UID and GID for user'
      not_text: 'getpwnam\("condor"\)'
    - text: {any: ['Gridmap lookup failure', 'ZKM: did not find user', 'SCHEDD:\d+:Unknown user', '\bNo OS user for ']}
    - text:
        any:
          - 'Failed to determine what user to run this job as'
          - 'Could not initialize user.priv'
          - 'fail because no User record for '
  summary: The daemon accepted the credential{{ " of " ~ identity if identity else "" }}, but has no local account for it.
  advice: The staff must add it to the map file (CERTIFICATE_MAPFILE), and check that the account that it maps to exists. On a CE, that is in /etc/condor-ce/mapfiles.d, and SCHEDD_DEBUG = D_SECURITY logs the identity that arrived.
  examples:
    match:
      - "PERMISSION DENIED to ssl@unmapped from host 192.0.2.4 for command 1112 (QMGMT_WRITE_CMD), access level WRITE"  # HTCondor: daemon_core.cpp
      - "Failed to map SCITOKENS authenticated identity 'https://issuer.test,ana', failing authentication"  # HTCondor: condor_auth_ssl.cpp
      - "No OS user available for AP user ana@lab.test"  # HTCondor: schedd.cpp
      - "globus_gss_assist: Gridmap lookup failure: Could not map /O=Lab/CN=Ana"  # Globus: globus_i_gridmap_callout_error.c
      - 'ERROR: Could not initialize user_priv as "ana"'  # HTCondor: jic_shadow.cpp
      - "03/14/26 09:26:53 DC_AUTHENTICATE: Success: user gsi@unmappeduser"  # HTCondor 8.8: authentication.cpp
      - "03/14/26 09:26:53 DC_AUTHENTICATE: authentication of <192.0.2.7:9618> did not result in a valid mapped user name, which is required for this command (1112 QMGMT_WRITE_CMD), so aborting."  # HTCondor: daemon_command.cpp
      - "globus_gss_assist_gridmap() failed authorization."  # Globus: globus_gatekeeper.c
      - '03/14/26 09:26:53 passwd_cache::cache_uid(): getpwnam("ana") failed: user not found'  # HTCondor: passwd_cache.unix.cpp
      - Failed to find user ana in passwd database  # CernVM-FS
      - "03/14/26 09:26:53 init_user_ids() failed!"  # HTCondor: gridmanager_main.cpp
      - "03/14/26 09:26:53 ana not in passwd file"  # HTCondor
      - "AP user has OS user value ana, which is not a valid OS account"  # HTCondor: qmgmt.cpp
      - "03/14/26 09:26:53 (61.0) Failed to find UID and GID for user ana. Cannot chown /var/lib/condor/spool/61 to user."  # HTCondor: JobRouter.cpp
      - "03/14/26 09:26:53 ZKM: did not find user /DC=test/CN=Ana."  # HTCondor 8.8: authentication.cpp
      - "SCHEDD:13:Unknown User ana@lab.test"  # HTCondor: qmgmt.cpp
      - "No OS user for ana@lab.test."  # HTCondor
      - "03/14/26 09:26:53 ERROR: Failed to determine what user to run this job as, aborting"  # HTCondor: jic_local.cpp
      - "03/14/26 09:26:53 NewCluster(): fail because no User record for ana@lab.test"  # HTCondor: qmgmt.cpp
      - LCMAPS failed to do mapping and return account information  # LCMAPS, in OSG's docs
    no_match:
      - failed to map user ana into the namespace
      - "billing: no user record for bo@lab.test"
      - "did not result in a valid mapped user name. DC_AUTHENTICATE: reason for authentication failure: AUTHENTICATE:1003:Failed"
      - 'passwd_cache::cache_uid(): getpwnam("condor") failed: user not found'

- id: auth-not-authenticated
  cause: auth-failed
  title: not authenticated
  priority: reason
  when:
    - text: '(?:DENIED.{1,2} from server for user|PERMISSION DENIED to) (?:unauthenticated|anonymous|CONDOR_ANONYMOUS)'
    - text: {any: ['QMGT command failed: (?:anonymous|no owner)', 'Client is not authenticated and owner is undefined']}
  summary: The daemon refused the request, because no authentication took place and it does not serve strangers.
  advice: Both sides need a method in common, and the client a credential for it, such as a token in ~/.condor/tokens.d.
  fixes: {label: See what is tried, commands: "_condor_TOOL_DEBUG=D_SECURITY condor_ping -debug -verbose WRITE"}
  examples:
    match:
      - "PERMISSION DENIED to unauthenticated@unmapped from host 192.0.2.4 for command 2 (UPDATE_MASTER_AD)"  # HTCondor: authentication.cpp
      - "QMGT command failed: anonymous user not permitted"  # HTCondor: qmgmt.cpp
      - Client is not authenticated and owner is undefined  # HTCondor: qmgmt.cpp

- id: auth-not-authorized
  cause: auth-failed
  title: not authorized
  priority: reason
  when:
    - text: 'Received .{1,2}DENIED.{1,2} from server(?: for user (?P<user>\S+))?'
    - text: 'PERMISSION DENIED to (?P<user>\S+) from host(?:.{0,200}? access level (?P<level>\w+))?'
    - text:
        any:
          - 'authorization policy contains no matching ALLOW'
          - '(?-i:[A-Z]{4}) authorization policy denies'
          - 'Command not authorized, done'
          - '(?:READ|WRITE) access failed for (?:schedd|collector)'
          - 'DENIED authorization of server'
    - text:
        any:
          - '(?-i:Potential) security problem, request refused(?:$| (?-i:[^a-z]))'
          - 'ALLOW_ADMINISTRATOR access to the target Master'
    - text: 'failed: Not an (?P<level>administrator) and (?:authorization maps|PRIORITY_)'
  summary: >
    Authentication worked, but the daemon does not allow {{ user or "this identity" }} to do that.
  advice: >
    The staff must add that name and host to ALLOW_{{ (level or "WRITE")|upper }}, or whichever level the command needs. If
    the name is not the one that you expected, the wrong credential was used.
  examples:
    match:
      - text: 'SECMAN:2010:Received "DENIED" from server for user ana@lab.test using method IDTOKENS.'  # HTCondor: condor_secman.cpp
        says: "ana@lab.test"
      - "WARNING: Potential security problem, request refused"  # HTCondor: daemon_core.cpp
      - "03/14/26 09:26:53 PERMISSION DENIED to ana@lab.test from host 192.0.2.7 for command 1112 (QMGMT_WRITE_CMD), access level WRITE: reason: WRITE authorization policy contains no matching ALLOW entry for this request"  # HTCondor: condor_ipverify.cpp
      - WRITE authorization policy denies all access  # HTCondor: condor_ipverify.cpp
      - "03/14/26 09:26:53 DC_AUTHENTICATE: Command not authorized, done!"  # HTCondor: daemon_command.cpp
      - "ERROR: WRITE access failed for schedd daemon at <192.0.2.7:9618>."  # HTCondor-CE 5.1: condor_ce_trace
      - "DENIED authorization of server 'condor@lab.test/192.0.2.7' (I am acting as the client)"  # HTCondor: condor_secman.cpp
      - Make sure you have ALLOW_ADMINISTRATOR access to the target Master.  # HTCondor: store_cred_main.cpp
      - "set priority factor failed: Not an administrator and authorization maps (NEGOTIATOR_CLASSAD_USER_MAP_NAMES) is not set."  # HTCondor: matchmaker.cpp
    no_match:
      - "Potential security problem, request refused by the proxy"
      - Make sure you have ALLOW_ADMINISTRATOR access first

- id: auth-server-certificate
  cause: auth-failed
  title: certificate not trusted
  priority: error
  beats: auth-no-method-worked
  when:
    - text:
        any:
          - 'SSL: library failure'
          - 'GSI:500[2468]:'
          - 'remote host (?:\S+ )?presented an untrusted CA'
          - 'SSL Auth(?:entication)?:? .{0,40}(?:fail|error|does not match)'
          - '-Error with certificate at depth'
          - 'globus_gsi_callback_module'
    - text:
        - any:
            - 'certificate verify failed'
            - 'unable to get local issuer'
            - 'self.signed certificate'
            - 'CRL has expired'
            - 'unknown ca\b'
            - 'untrusted (?:CA|certificate)'
        - {any: ['condor', 'AUTHENTICATE', 'D_SECURITY', 'grid-security', 'voms', 'globus', 'xrootd', 'gfal', 'davix']}
    - text:
        any:
          - 'Certificate validation error: (?:No trusted CA|.{0,20}CRL|Trusted issuer)'
          - 'Cannot find certificate of AC issuer'
          - '\bCRL (?:has|is) (?:expired|not yet valid)'
    - text: {any: ['host name in the certificate does not match any DNS name', 'Client does not trust our certificate']}
  summary: The secure connection failed, because one side could not load its certificate or does not trust the other's.
  advice: >
    On both sides, check that the host certificate is readable, in date and for that host name, and that the CAs and
    CRLs in /etc/grid-security/certificates are current (fetch-crl).
  examples:
    match:
      - "GSI:5004:Failed to authenticate. Globus is reporting error (655360:17)"  # HTCondor 10.0: condor_auth_x509.cpp
      - Failed to authenticate with client. Client does not trust our certificate.  # HTCondor 10.0: condor_auth_x509.cpp
      - "03/14/26 09:26:53 SSL: library failure: error:0A000086:SSL routines::certificate verify failed"  # HTCondor
      - "The remote host cm.lab.test presented an untrusted CA certificate with the following fingerprint:"  # HTCondor: ca_utils.cpp
      - "AUTHENTICATE:1003:Failed to authenticate with any method|AUTHENTICATE:1004:Failed to authenticate using SSL|SSL Authentication failed"  # HTCondor: condor_auth_ssl.cpp
      - "03/14/26 09:26:53 -Error with certificate at depth: 1"  # HTCondor: condor_auth_ssl.cpp
      - "globus_gsi_callback_module: Could not verify credential"  # Globus: globus_gsi_callback.c
      - "03/14/26 09:26:53 (D_SECURITY) err 20:unable to get local issuer certificate"  # OpenSSL
      - "gfal-ls error: davix: self-signed certificate in certificate chain"  # OpenSSL
      - "voms-proxy-init: CRL has expired in /etc/grid-security/certificates"  # OpenSSL
      - "xrootd: tlsv1 alert unknown ca"  # OpenSSL
      - "condor_ping: AUTHENTICATE: certificate verify failed"  # OpenSSL
      - "globus-url-copy: certificate verify failed"  # OpenSSL
      - "Certificate validation error: No trusted CA certificate was found"  # canl-java: AbstractTrustAnchorStore.java
      - Cannot find certificate of AC issuer for vo cms  # VOMS: api_util.cc
      - "We are trying to connect to a daemon with certificate DN (/CN=old.lab.test), but the host name in the certificate does not match any DNS name associated with the host to which we are connecting"  # HTCondor 10.0: condor_auth_x509.cpp
      - "condor_ping: The remote host presented an untrusted CA certificate"  # HTCondor: ca_utils.cpp

- id: auth-filesystem-method
  cause: auth-failed
  title: FS authentication failed
  priority: error
  when:
    text:  # FS always fails from another machine
      any:
        - 'FS(?:_REMOTE)?:100\d:'
        - 'Unable to lstat\(/tmp/FS_'
        - 'Directory name doesn''t match server''s network'
    not_text: 'authenticate using (?:GSI|KERBEROS|\w*TOKENS?|PASSWORD|SSL|MUNGE)'
  summary: Authentication failed. The FS method works only where client and daemon share one /tmp, and no other method did.
  advice: From another machine or a container, use a token. Run condor_token_fetch on the access point, and keep it in ~/.condor/tokens.d.
  examples:
    match:
      - "AUTHENTICATE:1004:Failed to authenticate using FS FS:1004:Unable to lstat(/tmp/FS_XXXa1)"  # HTCondor: condor_auth_fs.cpp
      - "Directory name doesn't match server's network address."  # HTCondor: condor_auth_fs.cpp
    no_match:
      - "Failed to authenticate using KERBEROS FS:1004:Unable to lstat(/tmp/FS_XXXa1)"

- id: auth-no-method-worked
  cause: auth-failed
  title: authentication failed
  priority: error
  when:
    - text:
        any:
          - 'AUTHENTICATE:100\d'
          - 'Failed to authenticate (?:with any method|using (?-i:GSI|FS|SSL|KERBEROS|\w*TOKENS?|PASSWORD))'
    - text:
        any:
          - 'no available authentication methods succeeded'
          - '(?:SECMAN|DC_AUTHENTICATE): required authentication .{0,200}failed'
    - text:
        any:
          - 'AUTHENTICATE: handshake failed'
          - 'DC_AUTHENTICATE: (?:authentication of \S+ (?:did not|failed)|reason for authentication failure)'
    - text: {any: ['SECMAN:200[2569]:', 'The security policy is invalid', 'Unable to reconcile!']}
    - text:
        any:
          - 'probably an authorization failure'
          - 'Failed to ping \S+ (?:with )?authorization'
          - '(?:spool job files|act on jobs|update GSI cred) - Authentication failed'
    - text:
        any:
          - 'no mutually-compatible methods'
          - 'Authentication is required (?:to set attributes|for this authorization but)'
          - 'Failed to securely exchange session key'
          - 'Server rejected our session id'
    - text: 'queue manager\W.{0,20}failed to authenticate'
    - text:
        any:
          - '(?-i:MUNGE):100\d:'
          - 'GSI:500[35]:'
          - '(?-i:AUTH_ERROR): .{0,80}(?:Kerberos|key ?ta|principal|(?:default|requested|for) realm|credentials? cache)'
    - text:
        any:
          - '(?:Encryption|Integrity) is required for this authorization but'
          - 'authentication method \S+ is not valid for permission level'
    - text: 'error fetching pool password'
  summary: Authentication failed. None of the methods that both sides allow worked.
  advice: >
    Most of the methods that it lists fail for everyone. Check the one credential that this pool expects, and that it is
    in date: a token (condor_token_list), a Kerberos ticket (klist) or a proxy (voms-proxy-info). If this is from a daemon's log, check the host certificate, the CAs and CRLs,
    and the map file; on a CE, run condor_ce_host_network_check.
  fixes: {label: See why each method fails, commands: "_condor_TOOL_DEBUG=D_SECURITY condor_ping -debug -verbose WRITE"}
  examples:
    match:
      - "AUTHENTICATE:1003:Failed to authenticate with any method"  # HTCondor: authentication.cpp
      - "MUNGE:1000:Client error: 6: Socket communication error"  # HTCondor: condor_auth_munge.cpp
      - "03/14/26 09:26:53 AUTHENTICATE: no available authentication methods succeeded!"  # HTCondor: authentication.cpp
      - "03/14/26 09:26:53 DC_AUTHENTICATE: required authentication of 192.0.2.7 failed"  # HTCondor: daemon_command.cpp
      - "03/14/26 09:26:53 AUTHENTICATE: handshake failed!"  # HTCondor: authentication.cpp
      - "03/14/26 09:26:53 DC_AUTHENTICATE: reason for authentication failure: AUTHENTICATE:1002:Failure performing handshake"  # HTCondor: daemon_command.cpp
      - "SECMAN:2006:Failed to authenticate"  # HTCondor: condor_error_codes.h
      - The security policy is invalid.  # HTCondor: condor_secman.cpp
      - "03/14/26 09:26:53 DC_AUTHENTICATE: Unable to reconcile!"  # HTCondor: daemon_command.cpp
      - "Can't send classad, probably an authorization failure"  # HTCondor: dc_schedd.cpp
      - Failed to act on jobs - Authentication failed  # HTCondor: schedd.cpp
      - "Remote server requires encryption but provided no crypto method to use; potentially there were no mutually-compatible methods enabled between client and server."  # HTCondor: condor_secman.cpp
      - Authentication is required to set attributes  # HTCondor: qmgmt.cpp
      - Failed to securely exchange session key  # HTCondor: authentication.cpp
      - Server rejected our session id  # HTCondor: condor_secman.cpp
      - "ERROR: Failed to connect to local queue manager AUTHENTICATE:1003:Failed to authenticate with any method"  # HTCondor: dagman_submit.cpp
      - "GSI:5005:Failed to authenticate with server."  # HTCondor 8.8: condor_auth_x509.cpp
      - "03/14/26 09:26:53 AUTH_ERROR: Cannot find KDC for requested realm"  # HTCondor: condor_auth_kerberos.cpp
      - Integrity is required for this authorization but it is not enabled  # HTCondor: condor_secman.cpp
      - Used authentication method FS is not valid for permission level DAEMON  # HTCondor: condor_secman.cpp
      - "error fetching pool password; SEC_PASSWORD_FILE not defined"  # HTCondor: store_cred.cpp
      - "Failed to ping ce.lab.test; authorization check exited with code 1."  # HTCondor-CE 5.1: condor_ce_trace
    no_match:
      - "mail: failed to authenticate using password"
      - "AUTH_ERROR: no such realm in the portal"

- id: auth-no-method-to-try
  cause: auth-failed
  title: no way to authenticate
  priority: error
  when:
    text:
      any:
        - 'SECMAN:2002:Configuration Problem: The security policy is invalid'
        - 'SECMAN: (?:ERROR: The security policy is invalid|no auth methods, but a feature was required)'
  summary: The tool has to authenticate, and has no method that it could try. Usually it is to use a token, and found none.
  advice: Put a token for this pool in ~/.condor/tokens.d, or have the setting name a method that works here.
  fixes: {label: See the methods and your tokens, commands: [condor_config_val -dump AUTHENTICATION_METHODS, condor_token_list]}
  examples:
    match:
      - "SECMAN:2002:Configuration Problem: The security policy is invalid."  # HTCondor: condor_secman.cpp
      - "03/14/26 09:26:53 SECMAN: ERROR: The security policy is invalid."  # HTCondor: condor_secman.cpp

- id: auth-one-method-failed
  cause: auth-failed
  title: a method of authentication failed
  priority: report
  confidence: guess
  when: {text: 'AUTHENTICATE: method \d+ \S+ failed'}
  summary: One method of authentication failed.
  check: HTCondor then tries the next. If a later line says that authentication was a success, nothing is wrong.
  examples:
    match:
      - "AUTHENTICATE: method 4 (FS) failed."  # HTCondor: authentication.cpp

- id: auth-timed-out
  cause: daemon-unreachable
  title: daemon too slow to authenticate
  priority: error
  beats: auth-no-method-worked
  confidence: likely
  when: {text: 'exceeded \d+ deadline during authentication'}
  summary: Authentication ran out of time, which is usually because the daemon is overloaded.
  check: Try again in a few minutes. If it always fails so, a method hangs, and _condor_TOOL_DEBUG=D_SECURITY with -debug shows which.
  examples:
    match:
      - "AUTHENTICATE:1006:exceeded 1700000020 deadline during authentication"  # HTCondor: authentication.cpp

- id: auth-not-your-job
  cause: permission-denied
  title: not your job
  priority: error
  when:
    - text:
        any:
          - 'Permission denied to (?:remove|hold|release|vacate|suspend|continue) job'
          - 'is not authorized for access to the starter'
          - 'does not match the owner of this job'
    - text: {any: ['may not change attributes for jobs they do not own', 'UserCheck\(\S+\) failed in Se']}
    - text: 'Permission denied to (?:force removal of|fast-vacate) job'
  summary: HTCondor refused, because the job is someone else's, or the schedd knows you under another name.
  advice: Job ids repeat across schedds, so check -name.
  examples:
    match:
      - Permission denied to release job 88.0  # HTCondor: dc_schedd.cpp
      - Permission denied to force removal of job 88.0  # HTCondor: dc_schedd.cpp
      - bob is not authorized for access to the starter for job 61.0  # HTCondor: schedd.cpp
      - "User 'bob' does not match the owner of this job"  # HTCondor: jic_shadow.cpp
      - "User bob may not change attributes for jobs they do not own (job 61.0)"  # HTCondor: qmgmt.cpp
      - "UserCheck(bob) failed in SetAttribute for job 61.0"  # HTCondor 8.8: qmgmt.cpp

- id: auth-session-forgotten
  cause: auth-failed
  title: security session forgotten
  priority: step
  confidence: guess
  when:
    text: {any: ['attempt to open invalid session \S+ failing', 'session \S+ NOT FOUND; this session was requested']}
  summary: The other side used a security session that this daemon no longer has, as happens after a restart.
  check: It then authenticates anew, so this is harmless unless it goes on for the same host.
  examples:
    match:
      - "DC_AUTHENTICATE: attempt to open invalid session cm:41:1700000000:3, failing"  # HTCondor: daemon_command.cpp
      - "03/14/26 09:26:53 DC_AUTHENTICATE: session ap1:412:1773480413:7 NOT FOUND; this session was requested by <192.0.2.7:9618>"  # HTCondor: daemon_command.cpp
