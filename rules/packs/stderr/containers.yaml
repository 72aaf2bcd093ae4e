# Containers that fail under a wrapper or by hand. Holds for them are in holds/containers.yaml.

- id: container-image-unusable
  cause: container-failed
  title: container image unusable
  priority: error
  when:
    - text: '(?-i:FATAL): .{0,200}(?:could not open image|image format not recognized|Unable to handle \w+://|while (?:pulling|making image|extracting)|failed to get checksum)'
    - text:
        any:
          - 'Unable to access the Singularity image'
          - 'Unable to find image \S+ locally.{0,200}(?:error|denied|not found)'
          - 'squashfuse\S* (?:mount )?(?:failed|exited)'
    - text:
        any:
          - '(?:Unable|Failed) to (?:download|build|pull)(?: or \w+)? (?:the )?(?:singularity|apptainer) image'
          - 'unable to access /cvmfs/(?:singularity|unpacked)\.[\w.]+/\w'
          - '(?-i:FATAL): .{0,40}(?:While performing build|conveyor failed|bad superblock for squashfs|failed to open /bin/sh for inspection)'
    - text: '(?-i:FATAL): (?:Unsupported transport type|No transport type URI|Bad URI \S*[:/]|Malformed library reference|no root filesystem found|not a squashfs root)'
    - text:
        any:
          - '(?-i:FATAL): \S+ is not readable by the current user, check permissions'
          - 'Unable to load image from \S+.*PegasusLite'
          - 'Apptainer: Failed to mount image'
  summary: The container did not start, because its image could not be found, fetched or opened.
  advice: Check the image's name and that the worker can reach it. Try apptainer exec IMAGE true on the access point.
  examples:
    match:
      - "FATAL: could not open image /srv/tools.sif: failed to retrieve path"  # Apptainer: launcher_linux.go
      - "FATAL: While performing build: no such base image"  # Apptainer: build_linux.go
      - "FATAL: Unsupported transport type: osdf"  # Apptainer: actions.go
      - "ERROR Unable to access the Singularity image: /images/fit.sif"  # glideinWMS: singularity_lib.sh
      - "Unable to find image 'lab/fit:latest' locally docker: Error response from daemon: pull access denied"  # Docker: request.go
      - "squashfuse mount failed, falling back to extraction"  # Singularity: launcher_linux.go
      - "Unable to download or build singularity image docker://lab/fit"  # OSPool: prepare-hook
      - "Error: unable to access /cvmfs/singularity.opensciencegrid.org/lab/fit:latest"  # glideinWMS: singularity_lib.sh
      - "FATAL: /images/fit.sif is not readable by the current user, check permissions"  # Apptainer: image.go
      - "Unable to load image from fit.tar PegasusLite: exitcode 1"  # Pegasus: pegasus-lite-common.sh
      - "Singularity/Apptainer: Failed to mount image"  # PanDA pilot: errorcodes.py
    no_match:
      - "fatal: error while pulling from origin"
      - "FATAL: site.yml is not readable by the current user"

- id: container-image-not-allowed
  cause: container-failed
  title: container image not allowed
  priority: error
  when:
    - text:
        any:
          - 'Error: Container images have to be loaded from /cvmfs'
          - '(?-i:ERROR): \S+ is not in (?:the )?/cvmfs area'
    - text: '(?-i:FATAL): .{0,60}(?:image is not (?:in an allowed configured path|owned by required)|configuration disallows users from)'
    - text: {any: ['VO does not support any valid (?:default Singularity )?image', 'Cannot select a Singularity image']}
  summary: The container did not start, because that site does not allow this image or has none for the system that the job asks for.
  advice: Use an image under /cvmfs, and check the job's REQUIRED_OS if it sets one. The staff can say which images the site takes.
  examples:
    match:
      - "ERROR: /home/ana/tools.sif is not in /cvmfs area. Exiting"  # OSPool: itb-default_singularity_wrapper.sh
      - "Error: Container images have to be loaded from /cvmfs"  # OSPool: user-job-wrapper.sh
      - "FATAL: apptainer image is not in an allowed configured path"  # Apptainer: prepare_linux.go
      - "ERROR If you get this error when you specified required OS, your VO does not support any valid image for that OS"  # glideinWMS: singularity_lib.sh
      - "ERROR VO (or job) REQUIRED_OS and Entry GLIDEIN_REQUIRED_OS have no intersection. Cannot select a Singularity image."  # glideinWMS: singularity_lib.sh
    no_match:
      - "Container images have to be loaded from /cvmfs here"

- id: container-bind-missing
  cause: container-failed
  title: folder to bind is missing
  priority: error
  when: {text: '(?-i:FATAL): .{0,300}mount source (?P<path>\S+) doesn.t exist'}
  summary: The container did not start, because {{ path }}, which was to be bound into it, does not exist on that machine.
  advice: If you bind it yourself (--bind or APPTAINER_BIND), leave it out or require machines that have it. Otherwise tell the staff which machine it was.
  examples:
    match:
      - text: "FATAL: container creation failed: mount /data->/data error: mount source /data doesn't exist"  # Apptainer: container_linux.go
        says: "because /data"

- id: container-command-missing
  cause: command-not-found
  title: command not in the container
  priority: decisive
  beats: exec-missing
  when: {text: '(?-i:FATAL): "(?P<command>[\w+-]+)": executable file not found in \$PATH'}
  summary: The container started, but has no {{ command }} on its PATH.
  advice: Use an image that has it or give its full path there. Call a file that you sent along as ./NAME.
  examples:
    match:
      - {text: 'FATAL: "Rscript": executable file not found in $PATH', says: no Rscript}  # Apptainer, with Go

- id: container-runtime-failed
  cause: container-failed
  title: container did not start
  priority: symptom
  when:
    - text: '(?-i:FATAL): .{0,100}(?:container creation failed|while (?:mounting|applying cgroups|initializing starter)|kernel doesn''t support|mount hook)'
    - text: '(?-i:ERROR) ?: (?:Failed to (?:create|mount|set) .{0,30}(?:namespace|loop|mount|overlay)|Could not write info to setgroups|No setuid installation)'
    - text:
        any:
          - 'Can''t open master pty'
          - '(?:apptainer|singularity)\S{0,12}:? .{0,30}(?:startup failed|failed to start|exited with)'
          - '(?-i:ABORT) ?: Retval = 255'
    - text:
        - {any: ['OCI runtime \w+ failed', 'Error response from daemon', 'connect to the Docker daemon']}
        - {any: ['condor', 'HTCJob', 'slot\d']}
    - text:
        any:
          - 'starter-suid doesn''t have setuid'
          - '(?-i:FATAL): Couldn''t determine user account information'
          - 'ERROR ?: Installation issue:'
          - '(?-i:FATAL): .{0,80}(?:user namespace|session directory|loop device|--fakeroot)'
    - text: '(?-i:FATAL): (?:While setting (?:home directory|bind mount|GPU|FUSE mount|image/instance)|Failed to create an? (?:new )?image cache handle|image driver mount failure)'
    - text: '(?-i:FATAL): (?:suid workflow disabled|failed to set working directory|While initializing: .{0,80}(?:apptainer|singularity))'
    - text: '(?-i:ERROR) : (?:Failed to (?:create container process|unshare root|spawn stage 1|\w+ current working directory|write to [UG]ID map))'
    - text:
        any:
          - 'Apptainer: (?:general failure|Not mounting requested bind|No more available loop|Failed (?:invoking|to create))'
          - 'exec of singularity failed'
  summary: The container runtime failed on that machine before your program ran.
  advice: If you bind folders, check that each exists on the worker. Otherwise tell the staff which machine it was.
  examples:
    match:
      - "FATAL: container creation failed: no loop devices available"  # Apptainer: master_linux.go
      - "ERROR : Failed to create container process: Operation not permitted"  # Apptainer: starter.c
      - "ERROR : Failed to create mount namespace: No space left on device"  # Apptainer: starter.c
      - "Can't open master pty No such file or directory"  # HTCondor
      - Apptainer runtime failed to start  # HTCondor: os_proc.cpp
      - "ABORT : Retval = 255"  # OSG's docs
      - "HTCJob61_0_slot1_PID412: Error response from daemon: OCI runtime create failed"  # Docker: request.go
      - "condor_starter: Cannot connect to the Docker daemon at unix:///var/run/docker.sock"  # Docker: errors.go
      - "ERROR : Installation issue: starter-suid doesn't have setuid bit set"  # Apptainer: starter.c
      - "FATAL: Couldn't determine user account information: user: unknown userid 1000"  # Apptainer: apptainer.go
      - "FATAL: Failed to create an image cache handle: mkdir /home/ana: read-only file system"  # Apptainer: actions.go
      - "FATAL: failed to set working directory: no such file or directory"  # Apptainer: process_linux.go
      - "Singularity/Apptainer: general failure"  # PanDA pilot: errorcodes.py
      - "exec of singularity failed: exit code 255"  # glideinWMS: singularity_lib.sh
    no_match:
      - "Error response from daemon: pull access denied for shop/web"
      - "user.max_user_namespaces = 15000"

- id: container-cannot-fork
  cause: container-failed
  title: container did not start
  priority: step
  confidence: guess
  when: {text: '(?-i:ERROR : Fork failed)'}
  summary: No new process could be started. Apptainer says so when the machine or your account is at its limit of processes.
  check: If this is from a job, run it again, and tell the staff if it is always the same machine.
  examples:
    match:
      - "ERROR : Fork failed: Resource temporarily unavailable"  # Apptainer: starter.c
