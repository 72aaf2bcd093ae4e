# DESY's National Analysis Facility.
name: the NAF
notes:
  runtime-exceeded: At the NAF a job gets 3 hours unless its submit file asks for more, with +RequestRuntime in seconds.
  default-requests: At the NAF a job gets one core, 2 GB of memory and 3 hours unless it asks for more.
limits:
  running_per_job: "RequestRuntime ?: 10800"
