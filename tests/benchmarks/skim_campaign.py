"""A `queue … from` campaign of 300 real jobs, some of which go wrong, and what each must leave on disk."""

import random
import shutil

from tests.alerts.world import lpc_policy

SIZE = 300
HUNG = (4, 9)
BIG, HUGE = (12, 31, 50, 87, 124, 161), (17, 36, 55, 92, 129, 166)  # 100 MB and 300 MB, of a request of 64
NO_SERVER = (20, 21, 22, 23, 110, 111, 112, 113)
CRASHING = (40, 80, 120, 160)
NO_INPUT = (60, 61, 62)

POOL_CONFIG = f"""
DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD
CLAIM_WORKLIFE = 0
SYSTEM_PERIODIC_REMOVE = {lpc_policy()}
SYSTEM_PERIODIC_REMOVE_REASON = strcat("LPC job removed by SYSTEM_PERIODIC_REMOVE due to ", \\
    ifThenElse(ResidentSetSize > RequestMemory * 1000, "job exceeding requested memory.", "unknown reasons."))
"""
# Jobs sleep in place of working. Once the file "mended" is in the submit folder, only memory is still a trouble.
SCRIPT = r"""#!/bin/sh
proc=$1 fate=$2 seconds=$3
echo "opening the input of part $proc"
if [ -e "$SUBMIT_FOLDER/mended" ]; then
    seconds=1
else
    case $fate in
    hang) mkfifo never; read -r line < never ;;
    no-server)
        echo "Error in <TNetXNGFile::Open>: [ERROR] Server responded with an error: [3011] No such file" >&2
        exit 84 ;;
    crash) sleep 2; kill -SEGV $$ ;;
    esac
fi
case $fate in [0-9]*) perl -e 'vec($x, $ARGV[0] * 2**20, 8) = 1; sleep 15' "$fate" ;; esac
sleep "$seconds"
shift 3
{ printf '[%s]' "$@" "$NOTE"; cat "part_$proc.txt"; } > "skim_$proc.txt"
"""
DESCRIPTION = """executable = skim.sh
arguments = "$(Process) $(fate) $(seconds) $(words)"
environment = "SUBMIT_FOLDER={folder} NOTE='part $(Process)'"
batch_name = ttbar_skim_v3
transfer_input_files = in/part_$(Process).txt
should_transfer_files = yes
request_memory = 64
request_disk = 10MB
output = logs/$(Process).out
error = logs/$(Process).err
log = skim.log
queue fate, seconds, words from parts.txt
"""
# As the item list writes them, and as the job must get them.
WORDS = (
    ("--cut 'pt > 30 && abs(eta) < 2.4'", "[--cut][pt > 30 && abs(eta) < 2.4]"),
    ("""'it''s' ""quoted"" a\\b""", """[it's]["quoted"][a\\b]"""),
    ("$(DOLLAR)ENV(HOME) $(DOLLAR)(Process) ;`id`", "[$ENV(HOME)][$(Process)][;`id`]"),
    ("$ENV(HOME)/cuts.json", "[/home/at-submit/cuts.json]"),
    ("'two  spaces' '' é", "[two  spaces][][é]"),
    ("plain", "[plain]"),
)


def submit(lab, user, usual_seconds):
    """Returns the cluster and its folder."""
    fates = {"hang": HUNG, "100": BIG, "300": HUGE, "no-server": NO_SERVER, "crash": CRASHING}
    fate_of, chance = {proc: fate for fate, procs in fates.items() for proc in procs}, random.Random()
    items = (
        f"{fate_of.get(proc, 'fine')} {usual_seconds * chance.uniform(0.5, 1.5):.1f} {WORDS[proc % len(WORDS)][0]}\n"
        for proc in range(SIZE)
    )
    folder = lab.workdir(user, {"skim.sh": SCRIPT, "parts.txt": "".join(items)})
    (folder / "skim.sub").write_text(DESCRIPTION.format(folder=folder))
    for name in ("in", "logs"):
        (folder / name).mkdir()
        shutil.chown(folder / name, user, user)
    _write_inputs(folder, set(range(SIZE)) - set(NO_INPUT))
    said = lab.run("env", "HOME=/home/at-submit", "condor_submit", "-terse", "skim.sub", user=user, cwd=folder)
    return said.partition(".")[0], folder


def mend(folder):
    _write_inputs(folder, NO_INPUT)
    (folder / "mended").touch()


def _write_inputs(folder, procs):
    for proc in procs:
        (folder / f"in/part_{proc}.txt").write_text(f"input {proc}")


def outputs(folder):
    """When each job's was written. Raises AssertionError if one got other arguments, environment or input."""
    found = {int(path.stem.removeprefix("skim_")): path for path in folder.glob("skim_*.txt")}
    for proc, path in found.items():
        assert path.read_text() == f"{WORDS[proc % len(WORDS)][1]}[part {proc}]input {proc}", path.read_text()
    return {proc: path.stat().st_mtime_ns for proc, path in found.items()}
