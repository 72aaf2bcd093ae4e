"""A first script, with advice that is followed to the letter."""

import re

import pytest

from bot.chat.messages import drawn
from handlers.core.request import Upload
from rules.paste.submit_checks import submit_remarks
from tests.jobs.test_first_jobs import FITS, HOME, SLOT, ended
from tests.kit.phone import ONE_JOB, assert_fits
from tests.kit.recording import job, record
from tests.paste.test_advice import answer
from tests.paste.test_endings import BOOK, raised, report

POOL_CONFIG = "DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR STARTD SCHEDD"
STREAMS = "output = job.out\nerror = job.err\nlog = job.log\n"
NO_FIRST_LINE = "Error from slot1@n1: Failed to execute '/pool/dir_7/condor_exec.exe': (errno=8: 'Exec format error')"
NO_PYTHON = f"Error from slot1@n1: Failed to execute '{HOME}/python': (errno=2: 'No such file or directory')"
NO_OUTPUT = (
    "Transfer output files failure at execution point slot1@n1 while sending files to access point ap1. Details:"
    " reading from file /pool/execute/dir_7/result.txt: (errno 2) No such file or directory"
)
NO_INPUT = (
    "Transfer input files failure at access point ap1 while sending files to execution point slot1@n1. Details:"
    " reading from file /data/a.csv: (errno 2) No such file or directory"
)
WARNING = "A release alone would probably repeat that."


@pytest.fixture
def start(start_bot, tmp_path):
    def start(*queue, history=(), files=None):
        own = {f"{HOME}/{name}": text for name, text in (files or {}).items()}
        folder = record(tmp_path / "pool", queue, history, slots=[SLOT], files=own)
        return start_bot(folder, pools=[{"readable_paths": ["/home"]}], workers=1)

    return start


def held(job_id, reason, code, subcode=0, **more):
    return job(job_id, HoldReason=reason, HoldReasonCode=code, HoldReasonSubCode=subcode, **FITS, **more)


def at_once(exchange):
    """What is shown before Details is pressed."""
    message = exchange.all[0].message
    assert_fits(message, ONE_JOB)
    return "\n".join(part.text for section in drawn(message) for part in section.parts)


def test_the_first_line_suits_the_scripts_name(start):
    wanted = {"a.py": "python3", "a.R": "Rscript", "a.pl": "perl", "a.jl": "julia"}
    queue = [held(f"{at}.0", NO_FIRST_LINE, 6, 8, Cmd=f"{HOME}/{name}") for at, name in enumerate(wanted, 1)]
    bot = start(*queue, files={"a.py": "print(1)\n", "a.R": "print(1)\n"})
    for at, interpreter in enumerate(wanted.values(), 1):
        for asker in ("alice", "bob"):
            said = bot.ask(f"why {at}.0", asker)
            assert f"#!/usr/bin/env {interpreter}" in at_once(said)
            assert "bash" not in said.text


def test_a_held_interpreter_is_told_its_path(start):
    bot = start(held("1.0", NO_PYTHON, 6, 2, Cmd="python", TransferExecutable=False))
    assert "executable = /usr/bin/python3" in at_once(bot.ask("why 1.0"))
    assert WARNING in bot.ask("release 1.0").text


def test_a_release_is_warned_of_only_where_it_would_not_help(start):
    bot = start(
        held("1.0", NO_OUTPUT, 12, 2),
        held("2.0", NO_FIRST_LINE, 6, 8, Cmd=f"{HOME}/a.py", SUBMIT_Iwd=HOME),
        held("3.0", "The job exceeded allowed job duration of 1:00:00", 46, AllowedJobDuration=3600),
        held("4.0", NO_FIRST_LINE, 6, 8, Cmd=f"{HOME}/a.py"),
        held("5.0", NO_INPUT, 13, 2),
        held("6.0", "Proxy expired", 4),
        held("7.0", "Checkpointed, will resume", 3),
        held("8.0", "Something new", 999),
        files={"a.py": "print(1)\n"},
    )
    previews = {number: bot.ask(f"release {number}.0") for number in range(1, 9)}
    assert [number for number, preview in previews.items() if WARNING in preview.text] == [1, 2, 3]
    assert all(preview.button("Confirm") for preview in previews.values())


def test_finished_jobs_that_overwrite_each_other(start):
    shared = [ended(f"1.{proc}", "job", 0) for proc in range(3)]
    apart = [ended(f"2.{proc}", f"job{proc}", 0) for proc in range(3)]
    bot = start(history=[*shared, *apart], files={"job.out": "1\n"})
    for words in ("did job {} work", "progress {}"):
        assert "output = job.$(Process).out and error = job.$(Process).err" in bot.ask(words.format(1)).text
        assert "overwrite" not in bot.ask(words.format(2)).text
    assert "job.out" not in bot.ask("why 1", "bob").text


@pytest.mark.parametrize(
    ("lines", "is_shared"),
    [
        ("queue 3", True),
        ("queue 10", True),
        ("queue name in a, b", True),
        ("output = $(Cluster).out\nqueue name from names.txt", True),
        ("queue", False),
        ("queue 1", False),
        ("queue 1 # from the guide", False),
        ("initialdir = run$(Process)\nqueue 3", False),
        ("output = $(name).out\nerror = /dev/null\nqueue name from names.txt", False),
    ],
)
def test_a_submit_file_whose_jobs_overwrite_each_other(lines, is_shared):
    said = report(f"executable = run.sh\n{STREAMS}{lines}\n")
    assert not said.findings
    assert any(".$(Process).out" in each for each in submit_remarks(BOOK, said.submit_files[0])) == is_shared


@pytest.mark.parametrize(
    ("lines", "advised"),
    [
        ("executable = python\narguments = train.py 7", ["transfer_input_files = train.py"]),
        ("executable = python train.py 7", ["arguments = train.py 7", "transfer_input_files = train.py"]),
        ("executable = python3", ["arguments = script.py", "transfer_input_files = script.py"]),
        ("executable = python\narguments = train.py\ntransfer_input_files = train.py, a.csv", []),
        ("executable = python\narguments = -m train", []),
        ("executable = python\ncontainer_image = a.sif", None),
        ("executable = ./python", None),
        ("executable = /usr/bin/python3", None),
    ],
)
def test_a_submit_file_with_a_bare_interpreter(lines, advised):
    found = [list(each.fixes[0].commands) for each in report(f"{lines}\n{STREAMS}queue\n").findings]
    always = ["executable = /usr/bin/python3", "transfer_executable = false"]
    assert found == ([] if advised is None else [[*always, *advised]])


def test_no_queue_leads_and_is_hedged_only_for_part_of_a_file():
    file = f"executable = run.sh\n{STREAMS}request_memroy = 2GB\n"
    error = "ERROR: on Line 5 of submit file: no queue statement\n\nERROR: Failed to parse command file (line 5).\n"
    for text in (file, error, file + error):
        first = report(text).findings[0]
        assert first.summary.startswith("Add a last line: queue")
        assert first.confidence == "sure"
    assert report("universe = vanilla\nrequest_memory = 2GB\n").findings[0].confidence == "guess"


@pytest.mark.parametrize(
    ("text", "says", "never"),
    [
        ("WARNING: the line 'Request_Cpus = 2' was unused by condor_submit.", "above queue", "no submit command"),
        ("WARNING: the line 'requst_cpus = 2' was unused by condor_submit.", "no submit command", "above queue"),
        ("WARNING: the Queue variable 'input' was unused by condor_submit.", "nowhere as a macro", "above queue"),
        (raised("EOFError: EOF when reading a line"), "input = answers.txt", "plots"),
        (raised("_tkinter.TclError: no display name and no $DISPLAY environment variable"), "MPLBACKEND", "repos"),
        (raised("ModuleNotFoundError: No module named 'helpers'"), "transfer_input_files = helpers.py", "PYTHONPATH"),
        (raised("ModuleNotFoundError: No module named 'numpy'"), "install it", "numpy.py"),
        ('a/hello.py: line 2: syntax error near unexpected token `"hello"\'\n', "#!/usr/bin/env python3", "bash -n"),
    ],
)
def test_the_advice_fits(text, says, never):
    assert says in answer(text)
    assert never not in answer(text)


def test_a_request_in_gigabytes_is_not_told_that_it_lacks_a_unit(start):
    bot = start(job("1.0", 1, **FITS | {"RequestMemory": 2000 * 1024}))
    assert "GB where MB was meant" in (said := bot.ask("why 1.0").text)
    assert "without a unit" not in said
    text = f"executable = run.sh\n{STREAMS}queue\n"
    assert "1 of 1 machine meets its" in bot.ask("check this", uploads=[Upload("a", len(text), text.encode)]).text


def test_the_general_answers_can_be_followed(start):
    bot = start()
    assert "The machine you log in to and run condor_submit on is" in bot.ask("what is the access point").text
    assert "transfer_output_files" not in bot.ask("but data.csv is right there in my folder!!").text


@pytest.fixture
def bot(lab, start_bot):
    return start_bot(lab, pools=[{"readable_paths": [str(lab.folder)]}])


def test_a_python_script_runs_once_the_offered_command_has(lab, bot):
    folder = lab.workdir(files={"hello.py": 'print("hello")\n'})
    hello = lab.submit("executable = hello.py", cwd=folder)
    lab.wait_for(hello, 5)
    [command] = re.findall(r"sed -i .*", bot.ask(f"why {hello}").text)
    lab.run("sh", "-c", command, user="alice")
    lab.run("condor_release", hello)
    lab.wait_for(hello, 4)
    assert (folder / "job.out").read_text() == "hello\n"


def test_the_lines_for_a_bare_interpreter_work(lab, bot):
    folder = lab.workdir(files={"script.py": 'print("hello")\n'})
    bare = lab.submit("executable = python\ntransfer_executable = false", cwd=folder)
    lines = report("Submitting job(s)\nERROR: Executable file python does not exist").findings[0].fixes[0].commands
    lab.wait_for(lab.submit("\n".join(lines), cwd=folder), 4)
    assert (folder / "job.out").read_text() == "hello\n"
    lab.wait_for(bare, 5)
    assert "executable = /usr/bin/python3" in at_once(bot.ask(f"why {bare}"))


def test_an_error_behind_exit_code_0_is_on_the_first_screen(lab, bot):
    done = lab.submit(script="conda activate myenv\necho done")
    lab.wait_for(done, 4)
    bot.services.pool.follow_history()
    for name in (done, done.partition(".")[0]):
        assert "conda is not installed" in at_once(bot.ask(f"did {name} work"))
