"""What goes wrong with a person's first jobs, asked as they would ask it."""

import pytest

from handlers.core.request import Upload
from rules.idle.matching import memory_meant
from rules.runs.folders import folders_left
from tests.kit.language import meaning
from tests.kit.recording import NOW, Expr, ad, job, record

HOME = "/home/alice"
NO_INPUT = (
    "Transfer input files failure at access point ap1 while sending files to execution point slot1@n1. Details: reading"
    f" from file {HOME}/Data.csv: (errno 2) No such file or directory"
)
FITS = {"Requirements": Expr("TARGET.Memory >= RequestMemory"), "RequestMemory": 128, "RequestCpus": 1}
HELD = {"HoldReason": NO_INPUT, "HoldReasonCode": 13, "HoldReasonSubCode": 2, "TransferInput": "Data.csv"}
SLOT = ad(MyType="Machine", Name="slot1@n1", Machine="n1", State="Unclaimed", Memory=16384, Requirements=True)
FILES = {
    "calc.sh": "#!/bin/sh\nmkdir -p results\necho 42 > results/answer.txt\n",
    "data.csv": "1\n",
    "read.err": 'Traceback (most recent call last):\n  File "read.py", line 1, in <module>\n'
    "FileNotFoundError: [Errno 2] No such file or directory: 'data.csv'\n",
}


def ended(job_id, name, code):
    files = {"Cmd": f"{HOME}/{name}.sh", "Out": f"{name}.out", "Err": f"{name}.err", "ShouldTransferFiles": "YES"}
    return job(job_id, 4, ExitCode=code, ExitBySignal=False, CompletionDate=NOW - 3600, **files)


@pytest.fixture
def start(start_bot, tmp_path):
    def start(**more_files):
        queue = [
            job("4.0", Cmd=f"{HOME}/plot.sh", **HELD, **FITS),
            job("6.0", 1, Cmd=f"{HOME}/big.sh", **FITS | {"RequestMemory": 100_000_000}),
            job("12.0", 2, Cmd=f"{HOME}/sim.sh", **FITS),
        ]
        files = {f"{HOME}/{name}": text for name, text in (FILES | more_files).items()}
        history = [ended("9.0", "read", 1), ended("11.0", "calc", 0)]
        folder = record(tmp_path / "pool", queue, history, slots=[SLOT], files=files)
        return start_bot(folder, pools=[{"readable_paths": ["/home"]}], workers=1)

    return start


def ids(answer):
    return [str(each.id) for each in answer.reply.jobs]


def test_a_job_goes_by_its_script_for_its_owner_alone(start):
    bot = start()
    for words, meant in [
        ("whats wrong w plot.sh", "4.0"),
        ("progress calc.sh", "11.0"),
        ("is my sim done yet", "12.0"),
    ]:
        assert ids(bot.ask(words)) == [meant]
    assert "I found no batch" in bot.ask("progress calc.sh user alice", "bob").text


def test_a_folder_that_did_not_come_back(start):
    bot = start()
    for words in ("why 11", "job 11 made a results folder but it didnt come back", "where is the output of job 11"):
        assert "transfer_output_files = results" in (said := bot.ask(words).text)
    assert "11.0 has finished." in said
    assert f"stdout: {HOME}/calc.out" in said
    assert HOME not in bot.ask("where is the output of job 11", "bob").text


def test_what_has_come_back_or_been_mended_is_not_spoken_of(start):
    bot = start(**{"results/answer.txt": "42\n", "Data.csv": "1\n"})
    assert "transfer_output_files" not in bot.ask("why 11").text
    preview = bot.ask("release 4.0")
    assert preview.button("Confirm")
    assert "still missing" not in preview.text


def test_the_folders_that_a_script_leaves():
    script = "# mkdir old\nmkdir -p ./plots/a\nmkdir tmp\nmkdir /data/x $OUT run$1\nos.makedirs('fits')\nrm -rf tmp"
    assert folders_left(script) == ["plots", "fits"]


def test_a_slip_of_units_gets_a_modest_request(start):
    answer = start().ask("why 6")
    assert "without a unit is in MB" in answer.text
    assert answer.button("Ask for 1,024 MB")
    assert [memory_meant(asked, 16384) for asked in (90_000, 4_096_000, 4 * 1024**3)] == [None, 4000, 4096]


def test_jobs_that_disappeared_are_those_that_left_and_a_tally_comes_once(start):
    bot = start()
    assert bot.ask("my stuff isnt working").text.count(" jobs: ") == 1
    answer = bot.ask("my python thing dissapeared from condor_q and theres no output")
    assert ids(answer) == ["9.0"]
    assert "transfer_input_files = data.csv" in answer.text


def test_an_uploaded_script(start):
    def said(*texts):
        uploads = [Upload(f"file{at}", len(text), text.encode) for at, text in enumerate(texts)]
        return bot.ask("whats wrong with this", uploads=uploads).text

    bot, submit = start(), "executable = calc.sh\noutput = calc.out\nerror = calc.err\nlog = calc.log\n"
    assert "transfer_output_files = results" in said(FILES["calc.sh"], f"{submit}queue\n")
    assert "comes back" not in said(FILES["calc.sh"], f"{submit}transfer_output_files = results\nqueue\n")
    assert "Windows line endings" in said("#!/bin/sh\r\necho hi\r\n")


def test_the_letter_h_is_explained(start):
    assert start().ask("why does it say H next to my job").text.count("H means held") == 1


def test_an_input_that_is_still_missing(start):
    bot = start()
    assert "There is a data.csv" in bot.ask("why 4").text
    assert "There is a data.csv" not in bot.ask("why 4", "bob").text
    assert f"{HOME}/Data.csv is still missing" in bot.ask("release 4.0").text


def test_a_release_warns_of_each_jobs_own_missing_input(start_bot, tmp_path):
    def lacking(job_id, name):
        own = {"HoldReason": NO_INPUT.replace("Data.csv", name), "TransferInput": name}
        return job(job_id, **HELD | own, **FITS)

    queue, files = [lacking("4.0", "back.csv"), lacking("4.1", "gone.csv")], {f"{HOME}/back.csv": "1"}
    bot = start_bot(record(tmp_path, queue, slots=[SLOT], files=files), pools=[{"readable_paths": ["/home"]}])
    preview = bot.ask("release 4").text
    assert "gone.csv is still missing, so 4.1" in preview and "back.csv" not in preview


def test_what_cannot_be_undone_is_no_wild_guess():
    class Unsure:
        def probabilities(self, text):
            return {"faq:file-transfer": 0.6, "forget me": 0.2, "unlink": 0.2}

    assert [each.command for each in meaning("but data is right there", by=Unsure()).choices] == ["faq"]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("whats stderr", "three-files"),
        ("whats a submit file", "submit"),
        ("what does release mean", "release"),
        ("how do i install pandas", "python-packages"),
        ("how do i use numpy in my job", "python-packages"),
        ("but data.csv is right there in my folder!!", "file-transfer"),
        ("did job 2 work", "why"),
        ("ok i added the line to job 2, now what", "why"),
    ],
)
def test_a_beginners_questions(words, meant):
    asked = meaning(words).asked
    assert asked
    assert (asked.arguments if asked.command == "faq" else asked.command) == meant
