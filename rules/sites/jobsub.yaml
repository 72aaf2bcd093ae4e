# Fermilab's pools, for jobs that are submitted with jobsub_lite.
name: Fermilab
notes:
  runtime-exceeded: Ask for more time with jobsub_submit --expected-lifetime, as in --expected-lifetime=24h.
  memory-exceeded: With jobsub_submit the request is --memory, as in --memory=4GB.
  disk-exceeded: With jobsub_submit the request is --disk, as in --disk=20GB.
limits:
  running_per_job: JOB_EXPECTED_MAX_LIFETIME
  over_time: hold
glideins: true
