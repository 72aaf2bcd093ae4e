# The Open Science Pool.
name: the OSPool
links:
  ticket: https://portal.osg-htc.org/documentation/
notes:
  runtime-exceeded: >-
    The OSPool lets a job run for 20 hours, or for 40 with +JobDurationCategory = "Long" in its submit file. Longer work
    has to be split up or to checkpoint.
  transfer-too-large: On the OSPool, files above 1 GB go through the OSDF (osdf:/// URLs).
limits:
  running: 40h
  running_per_job: 'JobDurationCategory =?= "Long" ? 40 * 3600 : 20 * 3600'
  over_time: hold
glideins: true
