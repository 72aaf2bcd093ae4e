"""A first submit file, and errors that its writer meets in their own shell."""

import pytest

from rules.paste.submit_checks import submit_remarks
from tests.jobs.test_first_jobs import FITS
from tests.jobs.test_first_scripts import STREAMS, at_once, held, start  # noqa: F401
from tests.kit.phone import ONE_SCREEN, assert_fits
from tests.kit.recording import Expr, ad, job, record
from tests.paste.test_advice import answer
from tests.paste.test_endings import BOOK, report

RUNS_FIT = "executable = /usr/bin/python3\narguments = fit.py 7\n"
SENDS = "should_transfer_files = YES\n"


@pytest.mark.parametrize(
    ("line", "advised"),
    [
        (
            "/usr/bin/python3 fit.py",
            ["/usr/bin/python3", "transfer_executable = false", "arguments = fit.py", "transfer_input_files = fit.py"],
        ),
        ("run.sh 7\narguments = 8", ["run.sh", "arguments = 7 8"]),
        ("/home/alice/my work/run.sh", None),
        ("$(program) ", None),
    ],
)
def test_arguments_on_the_executable_line(line, advised):
    found = [list(each.fixes[0].commands) for each in report(f"executable = {line}\n{STREAMS}queue\n").findings]
    assert found == ([[f"executable = {advised[0]}", *advised[1:]]] if advised else [])


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        (RUNS_FIT + SENDS, ["check-script-not-sent"]),
        (f"{RUNS_FIT}{SENDS}transfer_input_files = a.csv", ["check-script-not-sent"]),
        (f"{RUNS_FIT}{SENDS}transfer_input_files = a.csv, src/fit.py", []),
        (f"{RUNS_FIT}{SENDS}transfer_input_files = src/", []),
        (f"{RUNS_FIT}{SENDS}transfer_input_files = $(files)", []),
        (f"{RUNS_FIT}{SENDS}container_image = a.sif", []),
        (f"executable = /usr/bin/python3\narguments = /cvmfs/sw/fit.py\n{SENDS}", []),
        (f"executable = run.sh\narguments = fit.py\n{SENDS}", []),
        ("executable = run.sh\ntransfer_input_files = a.csv, C:\\Users\\al\\b.csv", ["check-windows-path"]),
        ("executable = run.bat\ntransfer_input_files = C:\\Users\\al\\b.csv", []),
    ],
)
def test_input_that_will_not_arrive(lines, rules):
    assert [each.rule for each in report(f"{lines}\n{STREAMS}queue\n").findings] == rules


def test_a_script_that_a_shared_file_system_may_supply_gets_a_remark():
    said = report(f"{RUNS_FIT}{STREAMS}queue\n")
    assert not said.findings
    assert submit_remarks(BOOK, said.submit_files[0])[0].startswith("Unless the worker shares your file system")


def test_every_mistake_shows_its_fix(start):  # noqa: F811
    message = start().ask("executable = python fit.py\nouput = a.out\nrequest_cpu = 2\nqueue").all[0].message
    shown = " ".join(part.text for part in message.in_chat(message.all_parts))
    assert all(each in shown for each in ("arguments = fit.py", "mean output?", "mean request_cpus?"))
    assert_fits(message, ONE_SCREEN)


def test_a_shell_line_in_a_python_script():
    said = answer('  File "fit.py", line 2\n    export A=$PWD/b\n           ^\nSyntaxError: invalid syntax\n')
    assert "for a shell" in said
    assert "version" not in said


def test_a_missing_script_goes_by_its_name():
    path = "/pool/execute/dir_19/fit.py"
    said = answer(f"python3: can't open file '{path}': [Errno 2] No such file or directory\n")
    assert "transfer_input_files = fit.py" in said
    assert "looked for fit.py," in said


def test_the_sites_own_fix_is_shown_at_once(start):  # noqa: F811
    reason = 'Job exceeded the wall time of its flavour. Use +JobFlavour = "workday"'
    assert "workday" in at_once(start(held("1.0", reason, 26)).ask("why 1.0"))


def test_far_too_many_cpus_do_not_become_a_whole_machine(start_bot, tmp_path):
    needs = FITS | {"Requirements": Expr("TARGET.Cpus >= RequestCpus")}
    queue = [job(f"{cpus}.0", 1, **needs | {"RequestCpus": cpus}) for cpus in (100, 20)]
    slot = ad(MyType="Machine", Name="slot1@n1", Machine="n1", State="Unclaimed", Cpus=16, Requirements=True)
    bot = start_bot(record(tmp_path / "pool", queue, slots=[slot]), workers=1)
    for asked, offered in ((100, 1), (20, 16)):
        [finding] = bot.ask(f"why {asked}.0").reply.findings
        assert finding.fixes[0].change.values == {"RequestCpus": offered}
        assert "as many CPUs as the program uses" in finding.advice[0]
