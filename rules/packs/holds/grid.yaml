# Holds of jobs that run on another system, and those that say next to nothing.

- id: hold-remote-unreachable
  cause: daemon-unreachable
  title: remote scheduler not reachable
  priority: symptom
  when:
    text:
      any:
        - 'Error (?:connecting to|locating) schedd (?P<remote>[\w@.-]*\w)'
        - '\bARC_\w+ (?:timed out|failed: 499)'
        - 'Detected Down (?:Grid|Globus) Resource'
        - 'GridResourceDownEvent'
        - 'Globus error (?:12|74|79):'
        - 'resource \S+ is (?:now|still) down'
    not_text: {any: ['AUTHENTICATE', 'DENIED']}
  summary: "{{ who }} cannot go on because the remote scheduler {{ remote or '' }} could not be reached."
  advice: Check grid_resource, and whether that site is in a downtime. If the job has stopped, {{ retry }} when the site is back.
  fixes: {label: Release, if: source == 'hold' or remote, then: release}
  examples:
    match:
      - Error locating schedd ce1.example.org  # HTCondor: schedd_client.cpp
      - {text: ARC_JOB_NEW timed out, source: hold}  # HTCondor: gahp-client.cpp
      - "026 (061.000.000) 03/14 09:26:53 Detected Down Grid Resource"  # HTCondor: condor_event.cpp
      - 'MyType = "GridResourceDownEvent"'  # HTCondor: condor_event.cpp
      - {text: "Globus error 12: the connection to the server failed (check host and port)", source: hold}  # HTCondor 9.0: globusjob.cpp
      - "03/14/26 09:26:53 [412] resource ce.lab.test is now down"  # HTCondor: baseresource.cpp
    no_match:
      - "resource ce.lab.test is now down: AUTHENTICATE:1003:Failed to authenticate with any method"
      - 'resource ce.lab.test is still down: Received "DENIED" from server'

- id: hold-remote-lost
  cause: grid-error
  title: lost at the remote site
  priority: symptom
  when: {text: {any: ['Job disappeared from remote schedd', 'LRMS error: .*(?:was lost|missing from|Node fail)']}}
  summary: "{{ who }} {{ stopped }} because its copy at the remote site was removed or lost."
  advice: Only that site's staff can say why. {{ a_retry|capitalize }} sends it there again.
  fixes: &release {label: Release, then: release}
  examples:
    match:
      - Job disappeared from remote schedd  # HTCondor: condorjob.cpp
      - {text: "ARC job failed: LRMS error: (-1) Job missing from SLURM", source: hold}  # ARC: scan-SLURM-job.in

- id: hold-globus
  cause: grid-error
  title: the remote gatekeeper reported an error
  priority: topic
  beats: hold-grid
  confidence: likely
  when: {text: 'Globus error (?P<number>\d+): '}
  summary: "{{ who }} {{ stopped }} because the Globus gatekeeper of the remote site failed, with error {{ number }}."
  check: >
    {% if number == '93' %}It has no such job manager: check the end of grid_resource.
    {% else %}That site's staff find the reason in their gatekeeper's log.{% endif %}
  fixes: *release
  examples:
    match:
      - {text: "Globus error 93: no such service", says: grid_resource}  # HTCondor 8.8: globusjob.cpp
      - {text: "Globus error 22: no script", code: 2}  # HTCondor 8.8: globusjob.cpp

- id: hold-grid
  cause: unknown
  title: the remote site reported an error
  priority: topic
  when:
    - {codes: 2}
    - text:
        any:
          - 'ARC job failed'
          - '\bARC_[A-Z_]+ failed:'
          - 'LRMS error:'
          - 'Unspecified gridmanager error'
          - 'Failed to start (?:GAHP|gridmanager)'
          - 'CREAM error'
          - 'Error (?:receiving|sending) files (?:from|to) schedd'
  summary: "{{ who }} {{ stopped }} because the system that it was handed to reported an error."
  advice: The GridmanagerLog on the submit side has the details. If the fault was a passing one, {{ a_retry }} sends it there again.
  fixes: *release
  examples:
    match:
      - ARC job failed for unknown reason  # HTCondor: arcjob.cpp
      - {text: "CREAM error: Job has been deleted", code: 2}  # HTCondor 8.8: creamjob.cpp
      - {text: "ARC_JOB_NEW failed: 500 Internal Server Error", source: hold}  # HTCondor: gahp-client.cpp
      - {text: "ARC job failed: LRMS error: (-1) Job was cancelled", source: hold}  # HTCondor: arcjob.cpp
      - {text: Unspecified gridmanager error, source: hold}  # HTCondor: arcjob.cpp
      - {text: Failed to start gridmanager, source: hold}  # HTCondor
      - {text: "Error sending files to schedd ce.lab.test: connection closed", source: hold}  # HTCondor: schedd_client.cpp

- id: hold-cloud
  cause: grid-error
  title: the cloud reported an error
  priority: step
  when: {codes: [37, 38, 39, 40, 41, 42]}
  summary: >
    {{ who }} {{ stopped }} because {{ {37: 'its EC2 keys or service URL are missing or refused', 38: "HTCondor's EC2 support failed",
    39: 'EC2 is not set up on this schedd', 40: 'the EC2 service could not be reached', 41: 'the EC2 service failed',
    42: 'HTCondor lost track of its EC2 instance'}[code] }}.
  advice: "{% if code == 42 %}The instance may still run and cost money: look in the cloud's console.{% endif %}"
  fixes: {label: Release, if: "code in (40, 41)", then: release}
  examples:
    match:
      - {code: 42, says: cost money}  # HTCondor: condor_holdcodes.h

- id: hold-after-eviction
  cause: evicted
  title: stopped by the machine
  priority: topic
  when:
    source: hold
    codes: [1000, 1001, 1004, 1005, 1009, 1010, 1011, 1012, 1013, 1014, 1015, 1016, 1017, 1018, 1019, 1022, 1037]
  shows_text: true
  summary: "{{ who }} lost its slot, for the reason below, and was held instead of being run again."
  fixes: *release
  examples:
    match:
      - {text: Startd was draining, code: 1014}  # HTCondor: ResMgr.cpp

- id: hold-after-failed-start
  cause: start-failed
  title: the machine could not run it
  priority: topic
  when:
    source: hold
    codes: [1002, 1003, 1006, 1007, 1008, 1020, 1024, 1026, 1027, 1028, 1029, 1030, 1031, 1032, 1033, 1034, 1035, 1036]
  summary: "{{ who }} {{ stopped }} because HTCondor failed to start it or to keep in touch with it on one machine."
  advice: Another machine may do. If it happens again, tell the staff.
  fixes: *release
  examples:
    match:
      - {text: Starter failed to initialize, code: 1007}  # HTCondor: starter.cpp

- id: hold-unspecified
  cause: unknown
  title: no reason given
  priority: last-resort
  when: {source: hold, codes: 0, text: '^(?:Reason unspecified|Unspecified job interruption|Unknown reason)?\W*$'}
  summary: "{{ who }} {{ stopped }}, and HTCondor recorded no reason."
  advice: "The event just before the hold usually has it (ask me: log {{ id }})."
  examples:
    match:
      - {text: Reason unspecified, code: 0}  # HTCondor: condor_event.cpp

- id: hold-cut-off
  cause: unknown
  title: reason cut off
  priority: last-resort
  beats: general-unknown
  when:
    - {source: hold, text: '^Error from \S*(?:: [\w ]{0,12}|: Failed to \w{0,7})?\W*$'}
    - {source: hold, text: '^The (?:system macro|job attribute)(?: \w+){0,2}\W*$'}
  summary: "{{ who }} {{ stopped }}, and the reason is cut off before it says why."
  fixes: {label: Paste what this prints, commands: "{{ condor('q') }} -hold -wide"}
  examples:
    match:
      - {text: "Error from slot1_2@glidein_77", source: hold}  # HTCondor: pseudo_ops.cpp
      - {text: The system macro SYSTEM_PERIODIC_HOLD expr, source: hold}  # HTCondor: user_job_policy.cpp
      - {text: "Error from slot1@wn1: Job has", source: hold}  # HTCondor: condor_q -hold in a narrow terminal
