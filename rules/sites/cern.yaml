# CERN's batch service, as batchdocs.web.cern.ch describes it.
name: CERN
links:
  runtime-exceeded: https://batchdocs.web.cern.ch/local/submit.html
notes:
  runtime-exceeded: >-
    At CERN a job gets 20 minutes unless its submit file asks for more, with +MaxRuntime in seconds or with
    +JobFlavour = "microcentury" (1 h), "longlunch" (2 h), "workday" (8 h), "tomorrow" (1 day), "testmatch" (3 days) or
    "nextweek" (1 week).
  memory-exceeded: At CERN memory comes with cores, so a larger request also takes more of those.
  default-requests: At CERN a job gets one core, 2 GB of memory, 20 GB of disk and 20 minutes unless it asks for more.
limits:
  running_per_job: "MaxRuntime ?: 1200"
  held: 24h
  restarts: 10
