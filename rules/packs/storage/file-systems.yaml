# CVMFS and shared file systems, as a running job meets them.

- id: storage-cvmfs-broken
  cause: cvmfs-unavailable
  title: CVMFS is failing
  priority: error
  beats: [stderr-library-missing, storage-mount-broken]
  when:
    - text: 'cvmfs/(?P<repository>[\w.-]+)\S* ?.{0,40}(?:Transport endpoint is not connected|Input/output error|Too many levels of symbolic|Software caused connection abort|Socket not connected)'
    - text: '(?:Transport endpoint is not connected|Input/output error|Too many levels of symbolic links): ''?\S*cvmfs(?:/(?P<repository>[\w.-]+))?'
    - text:
        any:
          - 'Failed to initialize root file catalog'
          - 'Probing /cvmfs/(?P<repository>\S+?)\.{3} ?Failed'
          - '(?:failed|unable) to (?:mount|access|find) /?cvmfs'
      not_text: {any: ['Singularity image', '/cvmfs/(?:singularity|unpacked)\.[\w.]+/\w']}
    - text:
        any:
          - 'cvmfs(?: repo\w*)?(?: \S+)? (?:is )?(?:not (?:mounted|available|accessible|found)|unavailable)'
          - 'cvmfs2?: .{0,60}(?:failed|error)'
    - text:
        any:
          - 'CernVM-FS.{0,80}(?:fail|not mounted|error|cannot)'
          - 'failed to (?:download repository (?:manifest|whitelist)|load catalog) \(\d'
          - 'unknown filesystem type .cvmfs'
          - 'Failed to .{0,40}/var/lib/cvmfs'
          - '(?:file catalog|cache directory/plugin|quota init) (?:failure|problem)\)'
    - text: {any: ['failed to fetch \S+ \(hash: [\da-f]{8}', 'failed to open inode: \d+, CAS key']}
    - text: '\((?:9 - cache directory/plugin problem|12 - quota init failure|15 - signature verification failure|23 - proxy auto-discovery failed|25 - revision blacklisted)\)'
    - text: '\((?P<repository>[\w.-]+)\) (?:EIO \(\d\d\) |too little free space on the file system hosting the cache)'
    - text:
        - 'cannot open shared object file: (?:Input/output error|Transport endpoint)'
        - '/cvmfs/(?P<repository>[\w.-]+)'
  summary: CVMFS is not working on that machine{{ " for " ~ repository if repository else "" }}. It is not your job's fault.
  advice: >
    {% if job.LastRemoteHost %}The staff have to mend {{ job.LastRemoteHost.rpartition('@')[2] }}, where it ran.
    Until then, run the job elsewhere.{% else %}Tell the staff which machine it was, and run the job again elsewhere.{% endif %}
  examples:
    match:
      - text: "ls: cannot access '/cvmfs/sw.lab.test': Transport endpoint is not connected"  # glibc
        job: {ClusterId: 1, LastRemoteHost: slot1@wn7}
        says: mend wn7
      - "ls: cannot access '/cvmfs/sft.cern.ch': Transport endpoint is not connected"  # glibc
      - "ls: cannot access '/mnt/cvmfs/sw.lab.test': Too many levels of symbolic links"  # glibc
      - "(sw.lab.test) failed to download repository manifest (7 - proxy connection problem)"  # CernVM-FS: manifest_fetch.cc
      - {text: "cvmfs2: (sw.lab.test) EIO (05) on /lib/libHist.so", says: sw.lab.test}  # CernVM-FS: cvmfs.cc
      - "failed to load public key(s) (15 - signature verification failure)"  # CernVM-FS: loader.h
      - "/cvmfs/sw.lab.test/bin/fit: error while loading shared libraries: libHist.so: cannot open shared object file: Input/output error"  # glibc
      - "OSError: [Errno 107] Transport endpoint is not connected: '/cvmfs/sw.lab.test'"  # Python
      - "Failed to initialize root file catalog (16 - file catalog failure)"  # CernVM-FS: mountpoint.cc
      - "Probing /cvmfs/sw.lab.test... Failed!"  # CernVM-FS: cvmfs_config
      - "failed to mount CVMFS on /mnt/sw"  # CernVM-FS: main
      - "cvmfs is not mounted, nothing else to do"  # WMCore: TagCollector.py
      - "cvmfs2: (sw.lab.test) failed to fetch /bin/fit (hash: 4f2a9c01d7, error 9 [host returned HTTP error])"  # CernVM-FS
      - "CernVM-FS error: the repository is not reachable"  # CernVM-FS
      - "mount: /cvmfs/sw.lab.test: unknown filesystem type 'cvmfs'."  # util-linux
      - "Failed to create cache directory /var/lib/cvmfs/shared"  # CernVM-FS: mount.cvmfs.cc
      - "failed to open inode: 412, CAS key 4f2a9c01d7, error code 5"  # CernVM-FS
    no_match:
      - "Unable to access /cvmfs/singularity.opensciencegrid.org/lab/fit:latest, the Singularity image"

- id: storage-cvmfs-path-missing
  cause: cvmfs-unavailable
  title: CVMFS path not found
  priority: error
  beats: stderr-library-missing
  confidence: likely
  when:
    - text: '(?P<path>/cvmfs/[^\s:'']+)''?:? (?:bad interpreter: |\[Errno 2\] )?(?:No such file|not found|does not exist)'  # a debugger's stack trace
      not_text:
        - &an_image {any: ['could not open image', 'Singularity image']}
        - '\) (?:from|at) /cvmfs/\S+ (?:\d+ \S+ )?No such file'
    - text: '(?:No such file or directory: ''?|(?:cannot|can''t) (?:open|cd to) )(?P<path>/cvmfs/[^\s:'']+)'
      not_text: *an_image
  summary: "{{ path }} is not there on that machine."
  check: >
    If the path exists where you log in, the worker or the container lacks that repository: require machines that have
    it, or bind /cvmfs. If not, the path is wrong or the release was removed.
  examples:
    match:
      - "run.sh: line 2: /cvmfs/sft.cern.ch/lcg/setup.sh: No such file or directory"  # bash 5.2
      - "go.sh: line 2: /cvmfs/sw.lab.test/setup.sh: No such file or directory fit: error while loading shared libraries: libHist.so"  # bash 5.2
      - "FileNotFoundError: [Errno 2] No such file or directory: '/cvmfs/sw.lab.test/fit.cfg'"  # Python
    no_match:
      - "#6 0x7f in fit () at /cvmfs/sw.lab.test/fit.cc:4 4 /cvmfs/sw.lab.test/fit.cc: No such file or directory."
      - "FATAL: could not open image /cvmfs/unpacked.cern.ch/fit: No such file or directory"
      - "Singularity image /cvmfs/unpacked.cern.ch/fit: not found"

- id: storage-cvmfs-upload-late
  cause: cvmfs-unavailable
  title: uploaded code not in CVMFS
  priority: error
  confidence: likely
  when:
    text:
      any:
        - 'Max retries \d+ exceeded to find (?:RCDS tarball at )?(?P<path>\S+?)(?: on RCDS| exceeded)?\. Exiting'
        - 'Max retries \d+ to find RCDS tarball'
  summary: What jobsub uploaded for the job{{ ' (%s)'|format(path) if path }} did not appear in CVMFS in time.
  check: Submit again, which publishes it anew. If it fails only at one site, CVMFS is behind there, so tell the staff.
  examples:
    match:
      - {text: "Max retries 30 exceeded to find sw/lab/4ab1/a.fcl on RCDS. Exiting now.", says: "(sw/lab/4ab1/a.fcl)"}  # jobsub_lite: simple.sh
      - "Max retries 20 to find RCDS tarball at lab/4f2a9c01 exceeded. Exiting now."  # jobsub_lite: tarfiles.py

- id: storage-no-site-config
  cause: cvmfs-unavailable
  title: no CMS site configuration
  priority: error
  confidence: likely
  when: {text: 'Valid site-local-config not found at'}
  summary: CMSSW finds no site configuration, which it reads through /cvmfs/cms.cern.ch/SITECONF/local.
  check: That link is set by each machine's CVMFS. If it leads nowhere on the worker, tell the staff which one.
  examples:
    match:
      - "Valid site-local-config not found at /cvmfs/cms.cern.ch/SITECONF/local/JobConfig/site-local-config.xml"  # CMSSW

- id: storage-mount-broken
  cause: shared-fs-unavailable
  title: shared file system failing
  priority: error
  when:
    - text:
        any:
          - 'Stale (?:NFS )?file handle'
          - 'Transport endpoint is not connected'
          - 'nfs: server \S+ not responding'
          - 'Cannot send after transport endpoint'
          - 'afs: Lost contact with \w+ server'
      not_text: &of_a_server
        any:
          - 'Batch job submission failed'
          - '\[3\d{3}\] Unable to \w+ (?:file )?\S+ (?:transport endpoint|Input/output|Connection timed|No such device)'
    - text: '(?:^|[^\w/:.-])(?:/[\w.-]+)*/(?:afs|eos|nfs|pnfs|lustre|gpfs|ceph\w*|hdfs|hadoop|staging)/\S+ (?:cannot [a-z ]{1,30}: )?(?:Input/output error|Connection timed out|No such device|Bad address|Host is down|Socket not connected)'
      not_text: *of_a_server
    - text: '(?:Input/output error|Connection timed out|No such device): ''/(?:afs|eos|nfs|pnfs|lustre|gpfs|ceph\w*|hdfs|hadoop|staging)/'
    - text:
        any:
          - 'mount\.(?:nfs4?|lustre|ceph): .{0,80}(?:denied|timed out|failed|refused|not responding)'
          - '(?:Remote I/O error|Host is down): ''/'
          - '[ '']/\S+: Remote I/O error'
  summary: A shared file system stopped answering on that machine.
  advice: Tell the staff which machine and path it was, and run the job again. Jobs that copy their files in and out suffer less from this.
  examples:
    match:
      - "ImportError: /eos/ana/env/lib/_fit.so: cannot read file data: Input/output error"  # glibc
      - "cat: /nfs/data/list.txt: Stale file handle"  # glibc
      - "ls: cannot access '/staging/ana': Input/output error"  # glibc
      - "ls: cannot access '/eos/ana': Transport endpoint is not connected"  # glibc
      - "cp: cannot stat '/lustre/a.root': Cannot send after transport endpoint shutdown"  # glibc
      - "afs: Lost contact with file server 192.0.2.9 in cell lab.test"  # OpenAFS: afs_server.c
      - "OSError: [Errno 110] Connection timed out: '/afs/lab.test/user/ana'"  # Python
      - "OSError: [Errno 121] Remote I/O error: '/data/a.root'"  # Python
      - "cat: /data/a.root: Remote I/O error"  # glibc
      - "kernel: nfs: server fs1.lab.test not responding, still trying"  # Linux
      - "mount.nfs: Connection timed out"  # nfs-utils
    no_match:
      - "[ERROR] Server responded with an error: [3007] Unable to read /eos/ana/a.root; Input/output error"
      - "GET https://lab.test/staging/ping Connection timed out"
      - "OSError: [Errno 121] Remote I/O error"
      - "sbatch: error: Batch job submission failed: Transport endpoint is not connected"
