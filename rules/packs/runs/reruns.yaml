# The preview of a rerun. Its cause is that of the jobs' failure, where they have one in common.

- id: rerun
  cause: job-failed
  title: to run again
  values: {plan: Run 2 jobs of cluster 12 again.}
  summary: "{{ plan }}"
