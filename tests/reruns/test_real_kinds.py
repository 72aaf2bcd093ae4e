"""Jobs of many kinds, removed before they ran. Each route must give the schedd the same ads again."""

import pytest

from handlers.app.registry import PERIODIC_TASKS
from tests.kit.waiting import wait_until

POOL_CONFIG = "DAEMON_LIST = MASTER COLLECTOR SCHEDD"
PROXY = (
    "umask 077; openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=alice -keyout key > cred; cat key >> cred"
)
KINDS = {
    "items": "arguments = $(item) $(Cluster)\noutput = out/$(item).out\nqueue item from items.txt",
    "proxy": "x509userproxy = cred\naccounting_group = cms\ninput = items.txt\nstream_output = true\noutput = o\nqueue",
    "container": "container_image = docker://debian:13\nrequest_gpus = 1\nrequire_gpus = Capability > 7\nqueue",
    "retries": "max_retries = 3\narguments = $$(OpSys)\ngetenv = PATH\nshould_transfer_files = no\nqueue 2",
}
OF_ITS_OWN = (
    *("ClusterId", "GlobalJobId", "QDate", "EnteredCurrentStatus", "JobFinishedHookDone", "JobSubmitMethod", "Rerun"),
    *(
        "AuthToken",
        "AutoCluster",
        "Condor",
        "ImageSize",
        "DiskUsage",
        "ExecutableSize_RAW",
        "JobBatchId",
        "SubmitVersion",
    ),
)


def removed(lab, cluster, size):
    lab.run("condor_rm", str(cluster))
    wait_until(lambda: len(lab.ads(cluster, tool="condor_history")) == size, "the removal")
    ads = sorted(lab.ads(cluster, tool="condor_history"), key=lambda ad: ad["ProcId"])
    # A transfer that is not mentioned takes place.
    said = [{name: value for name, value in ad.items() if value is not None} for ad in ads]
    return [
        {name: value for name, value in ad.items() if not name.startswith(OF_ITS_OWN)}
        | {f"Transfer{name}": ad.get(f"Transfer{name}", True) for name in ("Executable", "In", "Out", "Err")}
        for ad in said
    ]


def differences(first, again):
    pairs = zip(first, again, strict=True)
    return {name: (a.get(name), b.get(name)) for a, b in pairs for name in a | b if a.get(name) != b.get(name)}


def submitted(lab, description, *options):
    files = {"run.sh": "#!/bin/sh\n", "items.txt": "".join(f"file{n}.root\n" for n in range(300))}
    folder = lab.workdir(files={**files, "job.sub": f"executable = run.sh\nlog = job.log\n{description}\n"})
    lab.run("sh", "-c", f"mkdir out; {PROXY if 'cred' in description else ''}", user="alice", cwd=folder)
    cluster = lab.run("condor_submit", "-terse", *options, "job.sub", user="alice", cwd=folder).split(".")[0]
    return cluster, len(lab.ads(cluster)), folder


def pasted(lab, answer):
    [command] = answer.reply.findings[0].fixes[0].commands
    return lab.run("sh", user="alice", input=command).partition(".")[0]


@pytest.mark.parametrize("kind", KINDS)
def test_both_routes_make_the_same_job_again(lab, start_bot, kind):
    bot = start_bot(lab, actions={"submit_as_owner": True})
    cluster, size, _ = submitted(lab, KINDS[kind])
    first = removed(lab, cluster, size)
    assert not differences(first, removed(lab, pasted(lab, bot.ask(f"rerun {cluster}")), size))
    done = bot.press(bot.ask(f"rerun {cluster}").button("Confirm"))
    assert not differences(first, removed(lab, done.reply.jobs[0].id.cluster, size))


def test_a_spooled_job_gets_commands_with_its_first_paths(lab, start_bot):
    cluster, size, folder = submitted(lab, "transfer_input_files = items.txt\noutput = out/o\nqueue", "-spool")
    removed(lab, cluster, size)
    answer = start_bot(lab, actions={"submit_as_owner": True}).ask(f"rerun {cluster}")
    assert "spooled" in answer.text and "Confirm" not in answer.text
    again = lab.ad(pasted(lab, answer))
    assert (again["Iwd"], again["Cmd"], again["JobStatus"]) == (str(folder), str(folder / "run.sh"), 1)


def test_the_owner_hears_how_a_rerun_went(lab, start_bot):
    bot = start_bot(lab, actions={"submit_as_owner": True})
    cluster, size, _ = submitted(lab, "queue 2")
    removed(lab, cluster, size)
    new = bot.press(bot.ask(f"rerun {cluster}").button("Confirm")).reply.jobs[0].id.cluster
    removed(lab, new, size)
    for task in PERIODIC_TASKS * 2:
        task.run(bot.services)
    assert [sent for sent in bot.chat.sent if sent.channel == "slack:alice-dm" and str(new) in sent.text]
