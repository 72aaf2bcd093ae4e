"""Every captured scenario that is no hold, no router's business and no submit error."""

import re

import pytest

from tests.kit.phone import ONE_JOB, ONE_SCREEN, assert_fits
from tests.kit.recording import CAPTURES, captures, record

READABLE = [{"readable_paths": ["/home"]}]
CAUSES = {
    "arch-intel": ["job-requirements-unmatched"],
    "arch-is-lowercase": ["job-requirements-unmatched"],
    "arch-lowercase": [],
    "request-memory-too-large": ["job-requirements-unmatched"],
    "start-rejects": ["slot-rejects-job"],
    "pslot-full": ["pool-busy"],
    "proxy-delegation-loop": ["proxy-missing", "start-loop"],
    "proxy-expires-running": ["proxy-expired"],
    "proxy-expired": [],
    "lpc-remove-held": ["held-too-long"],
    "lpc-remove-idle": ["idle-too-long"],
    "lpc-remove-memory": ["memory-exceeded"],
    "lpc-remove-runtime": ["runtime-exceeded"],
    "missing-library": ["missing-library"],
    "signal": ["job-crashed"],
    "output-deleted": [],
    "output-deleted-sharedfs": [],
    "output-deleted-streaming": [],
    "output-dir-missing": [],
    "dag": ["input-missing", "job-failed"],
    "late-materialization": ["input-missing"],
}
# The others are worded by rule packs, which have their own examples.
WORDED_HERE = [name for name in CAUSES if not name.startswith(("lpc", "dag", "late", "missing"))]


@pytest.mark.parametrize("name", CAUSES)
def test_the_answer(name, start_bot, tmp_path, snapshot):
    folder = CAPTURES / name
    ads = [path.read_text() for path in sorted(folder.glob("*.ad")) if path.name != "slots.ad"]
    gone = [ad for ad in ads if re.search(r"(?m)^JobStatus = [34]", ad)]
    home = re.search(r'(?m)^Iwd = "(.*)"', ads[0])[1]
    slots = captures(f"{name if (folder / 'slots.ad').exists() else 'pslot-full'}/slots.ad")
    files = {f"{home}/{path.name}": path.read_text() for path in folder.glob("job.[le]*")}
    if name in ("output-deleted", "output-dir-missing"):
        files[f"{home}/job.out"] = ""
    pool = record(tmp_path / "pool", [ad for ad in ads if ad not in gone], gone, slots=slots, files=files)
    cluster = re.search(r"(?m)^ClusterId = (\d+)", ads[0])[1]
    answer = start_bot(pool, pools=READABLE, workers=1).ask(f"why {cluster}")
    assert answer.causes == CAUSES[name]
    assert ("it is lost" in answer.text) is name.startswith("output-deleted-")
    assert_fits(answer.all[0].message, ONE_JOB if len(answer.reply.cards) == 1 else ONE_SCREEN)
    if name in WORDED_HERE:
        assert answer.text == snapshot
