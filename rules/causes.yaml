# Every cause that a finding can name. docs/rules.md says what the keys mean.
# A label completes "10 jobs …", whatever their number.

# Resources
memory-exceeded: {label: ran out of memory, blame: job}
memory-growing: {label: kept growing in memory, blame: job, chain: origin, replaces: memory-exceeded}
memory-wasted: {label: asked for too much memory, blame: job}
worker-out-of-memory: {label: hit a worker with no memory left, blame: either}
disk-exceeded: {label: used too much disk, blame: job}
disk-full: {label: hit a full disk, blame: either, mended_outside: true}
quota-exceeded: {label: hit a full quota, blame: job, mended_outside: true}
cpu-exceeded: {label: used too many cores, blame: job}
gpu-unsuitable: {label: could not use the GPU}
runtime-exceeded: {label: ran too long, blame: job}
job-slow: {label: took far longer than the others}
job-stalled: {label: made no progress}

# Policies and people
held-too-long: {label: stayed on hold too long, blame: job, chain: aftermath}
idle-too-long: {label: stayed idle too long, blame: job, chain: aftermath}
too-many-restarts: {label: restarted too often, blame: job, chain: aftermath, loop: result}
exit-policy: {label: got held for the exit status, chain: failure}
job-policy: {label: hit a policy in the submit file}
machine-policy: {label: hit a machine's policy, blame: either, where: worker}
site-policy: {label: hit a site policy}
policy-expression-undefined: {label: had a policy that cannot be evaluated}
deferral-missed: {label: missed the start time}
held-by-user: {label: got held by hand, chain: intended, state: parked}
submitted-on-hold: {label: got submitted on hold, chain: intended, state: parked}
paused: {label: paused by design, chain: intended, state: parked}
spooling: {label: got held while input arrives, chain: intended, state: parked}
spooling-failed: {label: never got the spooled input}
removed-by-user: {label: got removed by hand, chain: intended}
removed-by-dagman: {label: got removed by DAGMan, chain: intended}

# Credentials
proxy-expired: {label: had an expired proxy, blame: job, mended_outside: true}
proxy-missing: {label: had no usable proxy, blame: job, mended_outside: true}
token-problem: {label: had no usable token, blame: either, mended_outside: true}
auth-failed: {label: could not authenticate, blame: either, mended_outside: true}
identity-not-mapped: {label: had an identity with no account, mended_outside: true}
permission-denied: {label: lacked a permission, mended_outside: true}

# Files
input-missing: {label: could not find an input file, mended_outside: true}
output-missing: {label: did not write an output file, chain: failure}
output-empty: {label: left an empty output, chain: failure}
output-path-missing: {label: had no folder for the output, mended_outside: true}
iwd-missing: {label: had no working folder, mended_outside: true}
remote-file-access: {label: could not use remote storage, mended_outside: true}
shared-fs-unavailable: {label: could not reach a shared file system, blame: either, mended_outside: true}
cvmfs-unavailable: {label: could not read from CVMFS, blame: unclear, mended_outside: true}
transfer-network: {label: had a transfer break off, blame: either, where: network, mended_outside: true}
transfer-plugin-failed: {label: failed to transfer a URL, blame: either, mended_outside: true}
transfer-too-large: {label: had too much to transfer, blame: job}
checkpoint-failed: {label: could not save a checkpoint}

# Starting
executable-missing: {label: could not find the executable}
exec-format: {label: had an executable that cannot run, replaces: program-error}
exec-failed: {label: could not launch the executable}
windows-line-endings: {label: had Windows line endings}
container-failed: {label: could not start the container, blame: either, mended_outside: true}
hook-failed: {label: failed in a set-up step, blame: either}
start-failed: {label: could not start on the worker, blame: either}
start-loop: {label: kept failing and starting again}
universe-unsupported: {label: asked for an unsupported universe}

# Running
command-not-found: {label: could not find a command}
missing-library: {label: could not find a library}
python-import: {label: could not import a Python module}
program-error: {label: stopped on a program error, chain: crash}
job-crashed: {label: crashed, chain: crash}
job-failed: {label: exited with an error, chain: failure, where: worker}
dag-failed: {label: failed in DAGMan itself}
evicted: {label: got evicted, chain: aftermath, loop: step}
worker-disconnected: {label: lost contact with the worker, blame: either, chain: failure, where: network, loop: step}
starter-unreachable: {label: could not be reached on the worker}

# Waiting
job-requirements-unmatched: {label: matched no machine, state: refused}
slot-rejects-job: {label: got turned away by the machines, state: refused}
pool-busy: {label: found no free machine yet, chain: aftermath, state: queuing}
concurrency-limit: {label: hit a concurrency limit}
schedd-limit: {label: hit the schedd's limit on running jobs}
submitter-limit: {label: hit the account's limit}
deferred-start: {label: will start at a set time}

# Submitting
submit-syntax: {label: had a mistake in the submit file, blame: job}
submit-policy: {label: broke a rule for submitting, blame: job}
submit-limit: {label: hit a limit on submissions, blame: job}
environment-copied: {label: copied the login environment, chain: intended}

# HTCondor itself, the grid and the CE
daemon-unreachable: {label: could not reach an HTCondor daemon, blame: either, where: network, mended_outside: true}
configuration-error: {label: hit a fault in HTCondor's set-up, mended_outside: true}
grid-error: {label: failed at the remote site, blame: either, mended_outside: true}
ce-no-route: {label: got no route through the CE}
ce-invalid-universe: {label: had a universe that the CE refuses}
ce-misconfigured: {label: hit a fault in the CE's set-up}
ce-router-failed: {label: failed in the job router}
ce-copy-removed: {label: lost the routed copy}
ce-batch-queued: {label: joined the batch system's queue}
ce-batch-submit-failed: {label: never reached the batch system, blame: either, mended_outside: true}
ce-batch-status-failed: {label: got no status from the batch system}
ce-gahp-failed: {label: failed in a call to the batch system}
ce-output-uncollected: {label: left output on the CE}
ce-test-failed: {label: failed the CE's test}

unknown: {label: had trouble that I cannot explain, blame: unclear, chain: unknown, loop: result}
none: {label: showed no fault, chain: healthy}
