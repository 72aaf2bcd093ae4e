# The job's container could not be started.

- id: hold-image-unavailable
  cause: container-failed
  title: container image not found
  priority: decisive
  when:
    - codes: 35
      text: 'Unable to find image \S+ locally \S+ (?P<began>Pulling from)'
    - text:
        - any:
            - 'Singularity test failed'
            - 'Error running docker job'
            - 'Error from (?:slot|glidein)'
            - 'Hold ?Reason'
            - 'Job was held'
            - '\bheld\W{1,2}(?:35|45)\b'
        - &no_image
          any:
            - '(?:could not open|unable to (?:find|pull|access)|cannot (?:pull|find)|failed to pull|invalid) (?:the )?(?:docker |singularity |container )?image'
            - 'manifest (?:unknown|for \S+ not found)'
            - 'no matching manifest for'
            - 'pull access denied'
            - 'invalid reference format'
            - 'repository does not exist'
            - 'image format not recognized'
            - 'toomanyrequests'
            - 'pull rate limit'
    - {codes: [35, 45], text: *no_image}
    - text: '^Cannot pull image (?:\S*[/:]\S|\S+$)'
  summary: "{{ who }} cannot start because the worker could not get its container image."
  advice: >
    Check the image's name and tag, and that it is public. Mend the submit file and submit again. If it is right and
    under /cvmfs, that worker lacks the repository, and {{ a_retry }} may do.
  but:
    if: began
    confidence: guess
    advice: >
      The image exists, since its download began. A large one may not fit the worker's disk or may take too long, so
      {{ retry }} or make it smaller. If it happens again, tell the staff which worker it was.
  examples:
    match:
      - text: "Unable to find image 'lab/fit:2' locally 2: Pulling from lab/fit 0a1b2c: Pulling fs layer"  # Docker, in a public report
        code: 35
        says: download began
      - "Error from slot1@wn: Error response from daemon: manifest for ana/sim:v9 not found: manifest unknown"  # Docker, in a public report
      - {text: "Singularity test failed:FATAL: could not open image /images/a.sif", code: 45}  # HTCondor: os_proc.cpp
      - "Cannot pull image ana/sim:v9"  # HTCondor: docker_proc.cpp
      - "Error from slot1@wn: no matching manifest for linux/amd64 in the manifest list entries"  # Nextflow: build-image.sh
      - "Error running docker job: pull access denied for lab/fit, repository does not exist or may require 'docker login'"  # Docker: image_pull.go
      - "held (45): FATAL: could not open image /data/fit.sif: image format not recognized"  # Apptainer: image.go
      - 'HoldReason = "Cannot start container: invalid image name: invalid reference format"'  # HTCondor: docker_proc.cpp, with Docker's words
      - "Job was held. Error response from daemon: toomanyrequests: You have reached your pull rate limit"  # Docker Hub
    no_match:
      - Cannot pull image layers over this link

- id: hold-image-architecture
  cause: container-failed
  title: image built for another CPU
  priority: decisive
  when:
    - text: 'Image Architecture (?P<architecture>\S+) not compatible with this machine'
    - text: 'image(?: targets|''s architecture) \W(?P<architecture>\w+)\W{1,2} (?:cannot|could not) run on'
  summary: "{{ who }} cannot start because its image was built for {{ architecture }}, which the worker is not."
  advice: Build it with --platform linux/amd64, push it under a new tag, and submit again.
  examples:
    match:
      - "DockerProc::StartJob(): Image Architecture arm64 not compatible with this machine."  # HTCondor: docker_proc.cpp
      - "FATAL: image targets 'ppc64le', cannot run on 'amd64'"  # Apptainer: process_linux.go

- id: hold-container
  cause: container-failed
  title: container did not start
  priority: reason
  when:
    - {codes: [35, 45, 1021]}
    - text:
        any:
          - 'Singularity test failed'
          - 'Error running docker job'
          - 'Unable to Launch Container'
          - 'Cannot (?:start container: |inspect (?P<exited>exited) container)'
    - own_words: true
      text:
        any:
          - 'Error response from daemon'
          - 'OCI runtime'
          - '(?:singularity|apptainer|docker)\b.{0,60}\b(?:fail|error|not )'
    - text: '^Error response from daemon:'
      not_text:
        any:
          - 'Conflict'
          - 'No such'
          - 'already'
          - '\bport\b'
          - '\bnetwork\b'
          - 'swarm'
          - 'volume'
          - 'is not running'
          - 'login'
  summary: "{{ who }} {{ stopped }} because its container could not be started, before the job itself ran."
  advice: >
    If this happens on one machine only, the fault is that machine's and {{ a_retry }} will do. If it happens everywhere, try
    the image by hand.
  fixes: {label: Release, then: release}
  but:
    if: exited
    summary: "{{ who }} {{ stopped }} because Docker on the worker did not say how its container had ended."
    advice: That is a fault of the worker's, so tell the staff which it was. Another machine may do.
  examples:
    match:
      - {text: "Error running docker job: failed to create shim task", code: 6}  # HTCondor: docker_proc.cpp
      - {text: "Error from slot1@wn:", code: 35}  # HTCondor: pseudo_ops.cpp
      - "Error from slot1@wn1: Singularity test failed:FATAL: container creation failed"  # HTCondor: os_proc.cpp
      - "Error from slot1@wn1: Unable to Launch Container"  # HTCondor: docker_proc.cpp
      - "Error from slot1@wn1: Cannot inspect exited container"  # HTCondor: docker_proc.cpp
      - "Error from slot1@wn1: Error running docker job: OCI runtime create failed: runc create failed: unable to start container process"  # HTCondor: docker_proc.cpp
      - "Error from slot1@wn1: Error response from daemon: Requested CPUs are not available"  # Docker: request.go
      - "Error response from daemon: Requested CPUs are not available"  # Docker: request.go
    no_match:
      - "Error response from daemon: No such container: shop"
      - 'Error response from daemon: Conflict. The container name "/fit" is already in use'
      - "Error response from daemon: Bind for 0.0.0.0:80 failed: port is already allocated"
      - "Error response from daemon: network lab not found"
      - "Error response from daemon: This node is not a swarm manager."
      - "Error response from daemon: remove data: volume is in use"
      - "Error response from daemon: Container 4f2a is not running"
      - "Error response from daemon: login attempt to https://registry.lab.test/v2/ failed with status: 401 Unauthorized"
