# What a running job prints when memory, time, disk or a GPU does not suffice.

- id: stderr-out-of-memory
  cause: memory-exceeded
  title: out of memory
  priority: symptom
  beats: stderr-crash
  confidence: likely
  when:
    - text: 'Unable to allocate (?P<size>\d{2,}[\d.]* GiB|[\d.]+ [TPE]iB) for an array'
    - text:
        any:
          - 'std::bad_alloc'
          - '\bMemoryError\b'
          - '(?:Array|Arrow)MemoryError'
          - 'java\.lang\.OutOfMemoryError'
          - '(?:Can|Could)(?: ?not|n?.t) allocate (?:memory|metaspace)'
          - 'insufficient memory for the Java Runtime'
          - 'cannot allocate vector of size'
          - 'Unable to allocate [\d.]+ [MGT]iB'
      not_text: {any: ['static TLS block', 'except \(?MemoryError', '\[3008\]']}
    - text:
        any:
          - 'Out of memory: Kill'
          - 'invoked oom-killer'
          - 'oom-kill:'
          - 'oom_kill [1-9]'
          - 'Memory cgroup out of memory'
          - '(?:error|fatal|failed): out of memory'
          - 'Out of memory!'
          - 'Out of memory\. Type'
          - 'Could not reserve enough space for'
      not_text: {any: ['CUDA', 'JavaScript']}
    - text:
        any:
          - '\b[1-9]\d* oom[-_]kill event'
          - 'Exceeded (?:job|step) memory limit'
          - 'tasks? [\d,-]+: Out Of Memory'
          - 'exceeded memory limit \(\d'
          - '(?-i:\bOUT_OF_MEMORY\b).{0,100}(?:batch|slurm|0:125)'
    - text:
        any:
          - 'Error: (?:vector |cons )?memory (?:exhausted|limit of)'
          - 'OutOfMemoryError\(\)'
          - 'MATLAB:nomem'
          - 'exceeds maximum array size preference'
          - 'insufficient virtual memory'
    - text:
        any:
          - 'x(?:m|re)alloc: .{0,40}cannot allocate'
          - 'memory allocation of \d+ bytes failed'
          - 'Memory allocation still failed after'
    - text:
        any:
          - '(?:operator new|TStorage::\w+)>: storage exhausted'
          - 'exceptions\.OutOfMemoryError'
          - 'ResourceExhaustedError: failed to allocate memory'
  summary: The program ran out of memory.
  advice: >
    {% if elsewhere %}Ask {{ elsewhere }} for more{{ ' with --mem' if elsewhere == 'Slurm' }}, such as twice as much, or have it hold less at once.
    {% else %}Measure its peak with /usr/bin/time -v, and set request_memory above that. If no machine of yours can run it, have
    it hold less at once.{% endif %}
  but:
    - if: size
      advice: >
        One array alone would take {{ size|replace('. ', ' ') }}. If its shape is what you meant, work on it in pieces, or
        {{ 'ask for memory' if elsewhere else 'set request_memory' }} well above that.
  examples:
    match:
      - {text: "Unable to allocate 745. GiB for an array with shape (100000, 1000000)", says: take 745 GiB}  # NumPy: _exceptions.py
      - "terminate called after throwing an instance of 'std::bad_alloc'"  # libstdc++ 12
      - "ERROR: LoadError: OutOfMemoryError()"  # Julia, in public reports
      - "memory allocation of 4096 bytes failed Aborted (core dumped)"  # Rust
      - "slurmstepd: error: Detected 1 oom-kill event(s)"  # Slurm: task_cgroup_memory.c
      - "sort: couldn't allocate memory for buffer"  # MIT Kerberos: kproplog.c
      - "Fatal in <operator new>: storage exhausted"  # ROOT: libNew.so
      - MemoryError  # Python
      - "numpy._core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array"  # NumPy: _exceptions.py
      - "java.lang.OutOfMemoryError: unable to create native thread"  # Java
      - "# There is insufficient memory for the Java Runtime Environment to continue."  # Java
      - "Error: cannot allocate vector of size 74.5 Gb"  # R
      - "Memory cgroup out of memory: Killed process 412 (fit)"  # Linux, as the PanDA pilot looks for it
      - oom_kill 1  # Linux's memory.events, as HTCondor reads it
      - "Error: Out of memory"  # HTCondor
      - Could not reserve enough space for object heap  # Java
      - "slurmstepd: error: Exceeded job memory limit"  # Slurm: jobacct_gather.c
      - "srun: error: wn1: task 2: Out Of Memory"  # Slurm, in a public report
      - "88213.batch OUT_OF_MEMORY 0:125"  # Slurm: sacct
      - "Error: vector memory limit of 16.0 Gb reached, see mem.maxVSize()"  # R
      - "bash: xmalloc: cannot allocate 4096 bytes"  # bash
      - "ResourceExhaustedError: failed to allocate memory"  # TensorFlow
      - "fit invoked oom-killer: gfp_mask=0xcc0"  # Linux
      - "oom-kill:constraint=CONSTRAINT_MEMCG"  # Linux
      - "forrtl: severe (41): insufficient virtual memory"  # Intel's compilers
      - "Out of memory!"  # Perl
      - 'Out of memory. Type "help memory" for your options.'  # MATLAB
      - "MATLAB:nomem"  # MATLAB
      - "Requested 100000x100000 (74.5GB) array exceeds maximum array size preference"  # MATLAB
      - "slurmstepd: error: StepId=88213.batch exceeded memory limit (4400000 > 4194304), being killed"  # Slurm: jobacct_gather.c
      - "OpenBLAS error: Memory allocation still failed after 10 retries, giving up."  # OpenBLAS
      - "ray.exceptions.OutOfMemoryError: Task was killed"  # Ray
    no_match:
      - "except MemoryError:"
      - oom_kill_disable 0 oom_kill 0
      - Detected 0 oom_kill events
      - "ImportError: libgomp.so.1: cannot allocate memory in static TLS block"
      - "[ERROR] Server responded with an error: [3008] cannot allocate memory"
      - "RuntimeError: CUDA error: out of memory"
      - "FATAL ERROR: out of memory in the JavaScript heap, error: out of memory"

- id: stderr-java-heap
  cause: memory-exceeded
  title: out of Java heap
  priority: symptom
  beats: stderr-out-of-memory
  confidence: likely
  when: {text: 'java\.lang\.OutOfMemoryError: (?:Java heap space|GC overhead limit)'}
  summary: The program filled the heap that Java was allowed. A larger request_memory alone may not raise that.
  advice: Start Java with a larger -Xmx, and set request_memory about a fifth above it.
  examples:
    match:
      - "java.lang.OutOfMemoryError: GC overhead limit exceeded"  # Java

- id: stderr-shared-memory
  cause: memory-exceeded
  title: out of shared memory
  priority: symptom
  beats: stderr-crash
  confidence: likely
  when: {text: {any: ['workers are out of shared memory', 'might be caused by insufficient shared memory']}}
  summary: PyTorch's data loader ran out of shared memory.
  check: Try num_workers = 0. If that works, use fewer workers or smaller batches, or raise request_memory, which /dev/shm counts against.
  examples:
    match:
      - "DataLoader worker (pid 41) is killed by signal: Bus error. It is possible that dataloader's workers are out of shared memory."  # PyTorch
      - "This might be caused by insufficient shared memory (shm)."  # PyTorch

- id: stderr-gpu-memory
  cause: memory-exceeded
  title: out of GPU memory
  priority: symptom
  beats: stderr-out-of-memory
  when:
    - text: {any: ['CUDA (?:error.{0,60})?out of memory', 'CUDA_ERROR_OUT_OF_MEMORY', 'OOM when allocating tensor']}
    - text:
        any:
          - 'RESOURCE_EXHAUSTED: Out of memory'
          - 'cuda\.memory\.OutOfMemoryError'
          - 'CU(?:BLAS|DNN)_STATUS_ALLOC_FAILED'
          - '(?:cuda|hip)Error(?:MemoryAllocation|OutOfMemory)'
          - 'bytes of device memory \('
          - 'HIP out of memory'
  summary: The program ran out of memory on the GPU. {{ 'More main memory' if elsewhere else 'A larger request_memory' }} does not help.
  advice: Use smaller batches or a smaller model, or ask for a larger card{{ '' if elsewhere else ' with gpus_minimum_memory' }}.
  examples:
    match:
      - "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"  # PyTorch
      - "XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 4096 bytes."  # XLA
      - "cupy.cuda.memory.OutOfMemoryError: Out of memory allocating 4,096 bytes"  # CuPy
      - CUBLAS_STATUS_ALLOC_FAILED  # CuPy: cublas.pyx
      - cudaErrorMemoryAllocation  # CUDA
      - hipErrorOutOfMemory  # HIP
      - "MemoryError: Error allocating 4096 bytes of device memory (out of memory)."  # Theano: cuda_ndarray.cu
      - "OOM when allocating tensor with shape[4096,4096]"  # TensorFlow
      - HIP out of memory. Tried to allocate 2.00 GiB  # PyTorch
      - CUDA_ERROR_OUT_OF_MEMORY  # CUDA

- id: stderr-killed
  cause: memory-exceeded
  title: killed from outside
  priority: symptom
  confidence: guess
  when:
    - text:
        any:
          - 'line \d+: \d+ Killed\b'
          - 'killed by signal: Killed'
          - 'Killed signal terminated program'
          - '(?:died with|terminated by) .{0,12}SIGKILL'
          - 'Command terminated by signal 9\b'
    - text:
        any:
          - 'exited on signal 9 \(Killed\)'
          - 'EXIT STRING: Killed'
          - 'KILLED BY SIGNAL: 9\b'
          - 'exit codes of the workers are .SIGKILL'
          - 'exitcode ?: -9\b'
  summary: The program was killed from outside, which most often means that it ran out of memory.
  check: Compare the memory use in {{ elsewhere ~ "'s accounting" if elsewhere else "the job's event log" }} with its request. A removal or an eviction kills it in the same way.
  examples:
    match:
      - "run.sh: line 12: 3817 Killed python fit.py"  # bash 5.2
      - "mpirun noticed that process rank 3 with PID 0 on node wn4 exited on signal 9 (Killed)."  # Open MPI: help-prun.txt
      - "subprocess.CalledProcessError: Command './fit' died with <Signals.SIGKILL: 9>."  # Python: subprocess.py
      - "g++: fatal error: Killed signal terminated program cc1plus"  # GCC 12
      - Command terminated by signal 9  # GNU time
      - "YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Killed (signal 9)"  # MPICH: mpiexec.c
      - "The exit codes of the workers are {SIGKILL(-9)}"  # joblib: process_executor.py
      - "exitcode : -9 (pid: 412)"  # PyTorch: errors/__init__.py
      - "RuntimeError: DataLoader worker (pid 412) is killed by signal: Killed."  # PyTorch
      - "= KILLED BY SIGNAL: 9 (Killed)"  # Intel MPI

- id: stderr-gpu-unsuitable
  cause: gpu-unsuitable
  title: GPU or driver does not suit
  priority: symptom
  confidence: guess
  when:
    - text:
        any:
          - 'no kernel image is available'
          - 'CUDA driver version is insufficient'
          - 'CUDA capability sm_\d+ is not compatible'
          - 'no CUDA-capable device'
          - 'No CUDA GPUs are available'
          - 'No supported gpu backend found'
          - 'Found no NVIDIA driver'
    - text:
        any:
          - 'NVIDIA driver on your system is too old'
          - 'PTX was compiled with an unsupported toolchain'
          - 'forward compatibility was attempted on non supported'
    - text:
        any:
          - 'only support\w* (?:on )?(?:Ampere )?GPUs (?:with compute capability|or newer)'
          - 'CUBLAS_STATUS_ARCH_MISMATCH'
          - 'CUDA_ERROR_(?:NO_DEVICE|NO_BINARY_FOR_GPU|UNSUPPORTED_PTX|SYSTEM_DRIVER_MISMATCH)'
    - text:
        any:
          - 'error: invalid device (?:(?P<numbered>ordinal)|function)'
          - 'on a CUDA device but torch\.cuda\.is_available\(\) is False'
  summary: The program found no GPU that it can use. The card or its driver does not suit the build, or the job was given none.
  check: >
    Run nvidia-smi in the job. If it shows no card, {% if elsewhere %}ask {{ elsewhere }} for one. Otherwise use a build that suits that
    card and its driver.{% else %}set request_gpus. Otherwise set gpus_minimum_capability, gpus_maximum_capability or
    gpus_minimum_runtime to what the build supports.{% endif %}
  but:
    if: numbered
    summary: The program asked for a GPU by a number that the job does not have.
    check: A job's cards count from 0, whichever it was given. Use cuda:0, or raise request_gpus, and leave CUDA_VISIBLE_DEVICES as it is.
  examples:
    match:
      - "RuntimeError: CUDA driver version is insufficient for CUDA runtime version"  # CUDA
      - "RuntimeError: The NVIDIA driver on your system is too old (found version 11040)."  # PyTorch, in public reports
      - "RuntimeError: CUDA error: invalid device ordinal"  # PyTorch, in public reports
      - "CUDA error: no kernel image is available for execution on the device"  # CUDA
      - NVIDIA H100 with CUDA capability sm_90 is not compatible with the current PyTorch installation.  # PyTorch: __init__.py
      - no CUDA-capable device is detected  # CUDA
      - the provided PTX was compiled with an unsupported toolchain.  # CUDA
      - forward compatibility was attempted on non supported HW  # CUDA
      - CUBLAS_STATUS_ARCH_MISMATCH  # CuPy: cublas.pyx
      - CUDA_ERROR_NO_DEVICE  # CUDA
      - "Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False."  # PyTorch: serialization.py
      - "RuntimeError: No CUDA GPUs are available"  # PyTorch
      - "RuntimeError: Found no NVIDIA driver on your system."  # PyTorch
      - "MisconfigurationException: No supported gpu backend found!"  # PyTorch Lightning, in a public report
      - FlashAttention only supports Ampere GPUs or newer.  # FlashAttention

- id: stderr-gpu-failing
  cause: gpu-unsuitable
  title: GPU or driver failing
  priority: symptom
  confidence: guess
  when:
    - text:
        any:
          - 'uncorrectable ECC error'
          - 'CUDA-capable device\S* (?:is/)?are busy or unavailable'
          - 'GPU has fallen off the bus'
          - 'CUDA (?:unknown error|driver initialization failed)'
    - text: {any: ['Failed to initialize NVML', 'NVIDIA-SMI has failed because']}
  summary: The GPU or its driver does not work on that machine, or the job was given none.
  check: If the job has request_gpus and leaves CUDA_VISIBLE_DEVICES alone, run it again elsewhere, and tell the staff which machine it was.
  examples:
    match:
      - "RuntimeError: CUDA error: uncorrectable ECC error encountered"  # CUDA
      - "CUDA-capable device(s) is/are busy or unavailable"  # CUDA
      - "Failed to initialize NVML: Driver/library version mismatch"  # Slurm: gpu_nvml.c
      - "CUDA driver initialization failed, you might not have a CUDA gpu."  # PyTorch
      - "NVRM: GPU has fallen off the bus."  # NVIDIA's driver
      - "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."  # NVIDIA's driver

- id: stderr-time-limit
  cause: runtime-exceeded
  title: ran too long
  priority: error
  when:
    - text: {any: ['CPU time limit exceeded', 'ExceededResourceTime', 'due to wall ?(?:clock|time) limit']}
    - text: {any: ['(?-i:DUE TO TIME LIMIT)', 'TERM_RUNLIMIT', 'qmaster enforced h_rt']}
    - text: '\bSIGXCPU\b'
      not_text: &handled '(?:\btrap|\bcatch\w*|handlers? for|signal\.signal\(signal\.)\W{0,2}(?:\S+ )?SIG'
  summary: The job was stopped at its time limit.
  advice: Ask for more time{{ ' with --time' if elsewhere == 'Slurm' }} where the site allows it, or give each job less work.
  examples:
    match:
      - "run.sh: line 3: 771 CPU time limit exceeded ./simulate"  # bash 5.2
      - "Exceeded maximum allowed time (ExceededResourceTime)."  # WMCore: WMExceptions.py
      - "Not retrying job due to wall clock limit (job automatically killed on the worker node)"  # CRAB: RetryJob.py
      - "slurmstepd: error: *** JOB 88213 ON wn1 CANCELLED AT 2026-03-14T09:26:53 DUE TO TIME LIMIT ***"  # Slurm
      - "subprocess.CalledProcessError: Command './fit' died with <Signals.SIGXCPU: 24>."  # Python: subprocess.py
      - "TERM_RUNLIMIT: job killed after reaching LSF run time limit."  # LSF
      - "failed 37 : qmaster enforced h_rt limit"  # Grid Engine: execution_states.c
    no_match:
      - trap save_state SIGXCPU

- id: stderr-file-size-limit
  cause: disk-exceeded
  title: file too large
  priority: error
  when:
    - text: 'File size limit exceeded'
    - {text: '\bSIGXFSZ\b', not_text: *handled}
  summary: The program was stopped for writing a file larger than the worker allows it.
  advice: Raise request_disk, or write smaller files.
  examples:
    match:
      - "run.sh: line 3: 771 File size limit exceeded ./simulate"  # zsh
      - "subprocess.CalledProcessError: Command './fit' died with <Signals.SIGXFSZ: 25>."  # Python: subprocess.py

- id: stderr-quota
  cause: quota-exceeded
  title: quota full
  priority: error
  beats: submit-refused-by-site
  when:
    - text:
        any:
          - 'Disk quota exceeded'
          - '\bEDQUOT\b'
          - '\[3021\]'
          - 'User quota exceeded'
          - '\(over quota\)'
          - 'quota (?:space |not defined or )?(?:is )?exhausted'
    - text:
        any:
          - 'not enough quota left to fulfil'
          - 'Quota of Referenced RSE is exceeded'
          - '(?:exit|job.{0,30}error) ?code(?: of the job)?(?: is)?\W{0,4}60323\b'
  summary: A write failed, because your storage quota is full.
  advice: Free some space or write elsewhere, and run the job again. A quota can also limit the number of files.
  fixes: {label: "See what is full, and free some", commands: "{{ run.check_quota }}"}
  examples:
    match:
      - "cp: error writing '/home/ana/hist.root': Disk quota exceeded"  # glibc
      - "ERROR: Failed to commit job submission into the queue. ERROR: Disk quota exceeded"  # HTCondor: submit.cpp
      - There is not enough quota left to fulfil the operation.  # Rucio: exception.py
      - "[ERROR] Server responded with an error: [3021] Unable to write /eos/ana/a.root"  # XRootD: XProtocol.hh
      - "curl: (70) User quota exceeded"  # curl
      - "afs: failed to store file (over quota)"  # OpenAFS: afs_vnop_write.c
      - "Unable to get quota space - quota not defined or exhausted /eos/ana/a.root"  # EOS: XrdMgmOfsFile.cc
      - Quota of Referenced RSE is exceeded.  # Rucio: exception.py
      - The exit code of the job is 60323  # CRAB, with WMCore's WMExceptions.py
      - "quota-error: inode=412 ran out of quota - setting cap to EDQUOT"  # EOS: eosfuse.cc
    no_match:
      - "429: insufficient quota for this model"
      - The exit code of task 60323 is 0

- id: stderr-disk-full
  cause: disk-full
  title: disk full
  priority: error
  beats: container-image-unusable
  when:
    - text: {any: ['No space left on device', '\bENOSPC\b', '(?:write|sync|open)\w*\b.{0,200}\berrno\W{1,3}28\b']}
      not_text: {any: ['inotify', 'file watchers', 'user.namespace', 'create \w+ namespace', 'clone\(\)']}
    - text:
        any:
          - 'tar: \S+ Wrote only \d+ of \d+ bytes'
          - 'Not enough free space to write \d+ bytes'
          - 'write error \(disk full\?\)'
          - 'database or disk is full'
          - 'OSError: \d+ requested and \d+ written'
  summary: A write failed, because the disk is full.
  advice: >
    {% if elsewhere %}df on the folder that it wrote to shows which. If that is /tmp, point TMPDIR at a larger one.
    {% else %}If it is the job's scratch folder, raise request_disk; if /tmp, point TMPDIR at $_CONDOR_SCRATCH_DIR.{% endif %}
    Otherwise free some space there, or tell the staff.
  examples:
    match:
      - "OSError: [Errno 28] No space left on device"  # Python 3.11
      - "FATAL: while extracting tools.sif: write /tmp/rootfs/a: no space left on device"  # glibc
      - "OSError: 4096 requested and 512 written"  # NumPy
      - "tar: env/lib/a.so: Wrote only 4096 of 10240 bytes"  # GNU tar
      - "ReliSock::get_file: write() returned -1, errno = 28"  # HTCondor: reli_sock.cpp
      - "sqlite3.OperationalError: database or disk is full"  # SQLite
      - "OSError: Not enough free space to write 4096 bytes"  # NumPy: convert.c
      - "a.root: write error (disk full?). Continue?"  # unzip
      - "Error: ENOSPC: no space left on device, write"  # Node.js
    no_match:
      - "inotify_add_watch: ENOSPC: System limit for number of file watchers reached"
      - "Failed to create user namespace: clone(): No space left on device"

- id: stderr-cancelled
  cause: removed-by-user
  title: cancelled in Slurm
  priority: report
  confidence: guess
  when:
    text: '\*\*\* (?:JOB|STEP) \S+ (?:ON \S+ )?CANCELLED AT \S+ (?:DUE to SIGNAL \w+ |DUE TO JOB (?P<requeued>REQUEUE) )?\*\*\*'
    not_text: 'Exited with exit code.*CANCELLED'  # one task failed, and Slurm ends the others
  summary: The job was cancelled with no reason given, which usually means that someone removed it.
  check: sacct -j with Slurm's id for it shows who did.
  but:
    if: requeued
    cause: evicted
    summary: Slurm stopped the job and put it back in its queue.
    check: It starts again from the beginning, unless it saves checkpoints.
  examples:
    match:
      - "slurmstepd: error: *** JOB 88213 ON wn1 CANCELLED AT 2026-03-14T09:26:53 ***"  # Slurm, in a public report
    no_match:
      - "srun: error: wn1: task 2: Exited with exit code 1 slurmstepd: error: *** STEP 7.0 ON wn1 CANCELLED AT 2026-03-14T09:26:53 ***"
