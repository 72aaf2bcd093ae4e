# A daemon of the CE that is not there, as ce status finds it or a pasted condor_ce_status -any shows it.

- id: ce-collector-down
  cause: daemon-unreachable
  title: the collector is down
  values: {ce: the CE, error: did not answer}
  summary: >-
    The collector of {{ ce }}
    {% if error %}{{ error }}, so I could not check the other daemons.
    {% else %}is up, but lists no master, schedd or job router.{% endif %}

- &down
  id: ce-master-down
  cause: daemon-unreachable
  title: the {{ role }} is down
  values: {ce: the CE, role: master, listed: false}
  summary: >-
    The {{ role }} of {{ ce }} {{ 'is listed, but does not answer' if listed else 'is missing from its collector' }}.

- {<<: *down, id: ce-schedd-down, values: {ce: the CE, role: schedd, listed: false}}
- {<<: *down, id: ce-job-router-down, values: {ce: the CE, role: job router, listed: false}}

- id: table-ce-daemons
  cause: daemon-unreachable
  title: a daemon of the CE is missing
  values: {missing: [job router]}
  confidence: likely
  check: A daemon that has just started takes a minute to appear.
  summary: The CE's {{ missing|listing }} {{ 'is' if missing|length == 1 else 'are' }} missing from this list.
  advice: Its log in /var/log/condor-ce says whether it is down, or cannot authenticate to the collector.
  fixes: {label: On the CE, commands: [tail /var/log/condor-ce/MasterLog, condor_ce_host_network_check]}
