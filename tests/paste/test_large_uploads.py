"""Large uploads cost the chat process little, and other people nothing."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from handlers.core.ports.paste import TooMuch
from handlers.core.request import Upload
from tests.chat.harness import PLATFORMS, Served
from tests.kit.waiting import wait_until

MB = 1024**2
ERROR = b"./fit: error while loading shared libraries: libgsl.so.23: cannot open shared object file\n"
TOKEN = b"xoxb-" + b"1234567890abcdef\n"


def log_of(megabytes, end=ERROR):
    line = b"Begin processing record 1234 of run 7, which is one of a great many like it\n"
    return line * int(megabytes * MB / len(line)) + end


def peak_megabytes(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


@pytest.mark.parametrize("mode", PLATFORMS)
def test_twenty_large_logs_from_several_people_at_once(mode, tmp_path):
    content = log_of(19.9, ERROR + TOKEN)
    with Served(mode, None, tmp_path) as bot:
        for person in (bot.alice, bot.bob):
            person.dm("", files={f"job{number}.err": content for number in range(20)})
        picture = b"\x89PNG" + content
        for _ in range(6):
            bot.sam.dm("", files={"a.png": picture, "b.png": picture})
        bot.carol.dm("", files={"small.err": log_of(0.1)})
        bot.carol.next("libgsl")
        assert sum("libgsl" in seen.text for person in (bot.alice, bot.bob) for seen in person.messages) < 2
        for person in (bot.alice, bot.bob):
            assert "job2.err and 17 more: I read at most 40 MB" in person.next("libgsl").text
            person.next("revoke")
        for _ in range(6):
            bot.sam.next("binary")
        assert peak_megabytes(bot.process) < 400


def test_a_parser_that_needs_too_much_memory_is_stopped(start_bot):
    texts = start_bot().services.texts
    with pytest.raises(TooMuch, match="memory"):
        texts.read(20 * MB, bytearray, 1000 * MB)
    with pytest.raises(TooMuch, match="memory"):  # and so is a result that would swell the chat process
        texts.read(20 * MB, bytes, 20 * MB)
    assert texts.read(20 * MB, len, "next") == 4


def test_large_messages_do_not_queue_without_end(start_bot):
    bot, go = start_bot(), threading.Event()
    slow = Upload("slow.err", 10 * MB, lambda: go.wait(120) and ERROR)
    with ThreadPoolExecutor(9) as people:
        answers = [people.submit(bot.ask, "", f"user{number}", uploads=(slow,)) for number in range(9)]
        [refused] = wait_until(lambda: [answer for answer in answers if answer.done()])
        assert bot.ask("", uploads=(Upload("small.err", 90, lambda: ERROR),)).causes == ["missing-library"]
        go.set()
    assert "busy with other large files" in refused.result().text
    assert sum(answer.result().causes == ["missing-library"] for answer in answers) == 8


def test_a_file_that_is_larger_than_stated_is_not_read(start_bot):
    assert "too large" in start_bot().ask("", uploads=(Upload("a.err", 0, lambda: log_of(21)),)).text


def test_long_text_is_read_in_a_worker_by_the_sites_rules(start_bot, tmp_path, monkeypatch):
    rule = "{id: db, cause: daemon-unreachable, title: no database, when: {text: too many clients}, summary: Wait.}"
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/own.yaml").write_text(rule)
    bot = start_bot(rules=[tmp_path / "rules"])
    monkeypatch.setattr("rules.paste.report.read_paste", lambda _: pytest.fail("it was read in the chat process"))
    assert bot.ask(log_of(0.03, b"FATAL: too many clients").decode()).causes == ["daemon-unreachable"]
