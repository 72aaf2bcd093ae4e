# Holds of which the reason alone does not tell all: the request was raised since, or someone else made them.

- id: memory-raised-since
  cause: memory-exceeded
  title: out of memory, and raised since
  values: {used: "2,440 MB", had: "2,100 MB", now: "4,096 MB"}
  summary: >
    {{ who }} ran out of memory when it had {{ had }}{{ ': it used ' ~ used if used }}. It now asks for {{ now }}, and only
    needs a release.
  advice: "{{ restart.loss }}"
  fixes: {label: Release, then: release}

- id: disk-raised-since
  cause: disk-exceeded
  title: out of disk, and raised since
  values: {used: 1.2 GB, had: 1 GB, now: 4 GB}
  summary: >
    {{ who }} ran out of disk when it had {{ had }}{{ ': it used ' ~ used if used }}. It now asks for {{ now }}, and only
    needs a release.
  advice: "{{ restart.loss }}"
  fixes: {label: Release, then: release}

- id: held-by-someone-else
  cause: held-by-user
  title: held by {{ holder }}
  values: {holder: sam, why: it floods the file server, staff: false}
  summary: "{{ who }} was put on hold by {{ holder }}, not by an error{{ '' if why else ', with no reason given' }}."
  evidence: "{{ why|clip(400) }}"
  advice: "{{ 'Ask them why before you release it.' if staff else 'They meant it to stay held, so ask the staff to release it.' }}"
  fixes: {label: Release, if: staff, then: release}
