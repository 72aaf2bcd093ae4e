# No program is known to print what these matched. Their ids stay, so that a site's file which names one still loads.

- &retired {id: general-python, cause: python-import, title: no longer used, summary: "{{ who }} {{ stopped }}."}
- {<<: *retired, id: general-submit-policy, cause: submit-policy}
- {<<: *retired, id: policy-several-limits, cause: runtime-exceeded}
- {<<: *retired, id: submit-site-wants-bid, cause: submit-policy}
- {<<: *retired, id: topic-disk, cause: disk-exceeded}
- {<<: *retired, id: topic-held, cause: held-too-long}
- {<<: *retired, id: topic-quota, cause: quota-exceeded}
- {<<: *retired, id: topic-stalled, cause: job-stalled}
