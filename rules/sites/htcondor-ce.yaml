name: HTCondor-CE
limits:
  held: 24h
  running_per_job: 'maxWalltime =?= undefined ? (BatchRuntime ?: 259200) : maxWalltime * 60'
  running: 72h
disabled: [ssh_to_job, tail]
notes:
  runtime-exceeded: A CE lets a job run for 72 hours, or for as many minutes as its maxWalltime says.
  auth-failed: >-
    On a CE: check that the host certificate is valid, update the CAs and CRLs, check the mapfiles under
    /etc/condor-ce, and run condor_ce_host_network_check. SCHEDD_DEBUG = D_SECURITY (ALL_DEBUG for every daemon) and
    condor_ce_reconfig make the log say which step fails.
  identity-not-mapped: >-
    On a CE: add the identity under /etc/condor-ce/mapfiles.d, check that its account exists, and run
    condor_ce_reconfig. SCHEDD_DEBUG = D_SECURITY logs the identity that arrived; LCMAPS logs to the system journal.
  token-problem: >-
    On a CE: the token's aud must be in condor_ce_config_val SCITOKENS_SERVER_AUDIENCE, its scope must allow writing,
    and the clocks must agree. The AuditLog shows each token's claims.
  daemon-unreachable: >-
    On a CE: condor_ce_status -any must list a collector, a master, a schedd and a job router. If it does and the
    SchedLog shows nothing for your attempt, a firewall blocks TCP port 9619.
  spooling: On a CE every remote job passes through this hold while its input arrives.
