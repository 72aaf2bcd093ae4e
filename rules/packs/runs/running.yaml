# Trouble that shows while a job runs.

- id: running-proxy-expired
  cause: proxy-expired
  title: running with an expired proxy
  values: {ago: 3600}
  summary: The proxy of {{ id }} expired {{ ago|duration }} ago. It still runs, but cannot use grid storage.
  advice: Renew it at the same path, and running jobs get the new one, by default within 10 minutes.
  fixes: {label: Renew the proxy, commands: "{{ run.renew_proxy }}"}

# Memory is in MB, `rate` in MB a second and `span` in seconds.
- id: memory-growing
  cause: memory-growing
  title: memory keeps growing
  values: {rate: 0.1, first: 500, peak: 1900, span: 14000, request: 2048, state: running}
  summary: >-
    The memory of {{ id }} keeps growing: about {{ (rate * 3600)|mb }} an hour, from
    {{ first|mb }} to {{ peak|mb }} in {{ span|duration }}, with no levelling off.
    {% if request and state == 'running' and peak < request %}
    At that rate it reaches its request of {{ request|mb }} in {{ ((request - peak) / rate)|duration }}.
    {% elif request %}It asked for {{ request|mb }}.{% endif %}
  advice: >-
    {% set larger = 2 * [request or 0, peak]|max %}
    A larger request only delays the failure: even {{ larger|mb }} would last only
    {{ ((larger - peak) / rate)|duration }} longer than it has run.
    Find the process that grows: retry with streamed output, and see which step it is in.
  fixes:
    - {label: Stream its output and release, if: state == 'held', set: {StreamOut: true, StreamErr: true}, then: release}
    - label: See which process is largest, and again in a minute
      if: state == 'running' and not gone and 'ssh_to_job' not in site.disabled
      commands: "{{ condor('ssh_to_job') }} {{ id }} 'ps -eo pid,rss,etime,args --sort=-rss | head'"

- id: tail-no-starter
  cause: starter-unreachable
  title: worker unreachable
  values: {error: Failed to connect to starter, whereabouts: Its stdout stays on the worker until it exits.}
  summary: I cannot reach the worker that runs {{ id }}. That does not show that the job or its output is lost.
  evidence: "{{ error }}"
  advice: >-
    It may be a firewall, the connection broker, or a worker that has gone; its log shows any break. {{ whereabouts }}
