# The HTC system of the Center for High Throughput Computing at UW-Madison.
name: CHTC
links:
  runtime-exceeded: https://chtc.cs.wisc.edu/uw-research-computing/checkpointing
notes:
  runtime-exceeded: >-
    CHTC lets a job run for 72 hours. In the GPU Lab, +GPUJobLength = "short", "medium" or "long" gives 12 hours,
    24 hours or 7 days. Longer work has to be split up or to checkpoint.
limits:
  running_per_job: >-
    (RequestGPUs ?: 0) == 0 ? 72 * 3600
    : GPUJobLength =?= "short" ? 12 * 3600 : GPUJobLength =?= "long" ? 7 * 86400 : 24 * 3600
  over_time: hold
