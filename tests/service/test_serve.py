"""The service as its operator sees it."""

import json
import re
import signal
import socket
from contextlib import suppress
from pathlib import Path

import pytest
import yaml

from bot.listener import LARGEST_BODY
from tests.chat.harness import Served
from tests.kit.bot import NO_POOL, ROOT, condorbot
from tests.kit.waiting import free_port, wait_until
from tests.lab.pool import SCHEDD1, descendants

POOL_CONFIG = "DAEMON_LIST = MASTER COLLECTOR SCHEDD"
RULE = """
- id: coffee
  cause: coffee-spilt
  title: coffee
  when: {text: "E_COFFEE: keyboard wet"}
  summary: %s
"""


@pytest.fixture(scope="module")
def job(lab):
    return lab.submit("hold = true")


@pytest.fixture(scope="module")
def bot(lab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    (folder / "rules").mkdir()
    with Served("slack-http", lab, folder, rules="rules") as served:
        yield served


def test_metrics_name_no_person_or_job_and_cover_the_alert_rules(bot, job):
    bot.alice.dm(f"why {job}")
    bot.alice.next(job)
    shipped = [(ROOT / "deploy" / name).read_text() for name in ("prometheus-rules.yaml", "grafana-dashboard.json")]
    wanted = set(re.findall(r"condorbot_\w+", "".join(shipped)))
    bot.wait_until(lambda: all(f"\n{name}" in bot.get("/metrics").text for name in wanted), wanted)
    bot.wait_until(lambda: 'condorbot_findings_total{cause="submitted-on-hold"}' in bot.get("/metrics").text)
    labels = " ".join(re.findall(r"^condorbot_\w+\{(.*)\}", bot.get("/metrics").text, re.MULTILINE))
    labels = labels.replace(f'schedd="{SCHEDD1}"', "")  # which is the one place for a schedd's name
    assert not re.search(rf"alice|{bot.service.user_id('alice')}|{SCHEDD1}|\"{job}\"", labels)
    assert bot.get("/healthz").status_code == 200


def test_a_mention_that_comes_as_two_events_counts_as_one_answer(bot):
    bot.alice.mention("help")
    bot.alice.next("HTCondor")
    bot.settle()
    assert 'condorbot_answer_seconds_count{platform="slack",via="mention"} 1.0' in bot.get("/metrics").text


def test_the_log_is_json_with_a_request_id(bot):
    bot.alice.dm("help")
    bot.wait_until(lambda: "answered" in bot.log)
    lines = [json.loads(line) for line in bot.log.splitlines()]
    assert all(re.fullmatch("[0-9a-f]{8}", line["request"]) for line in lines if "answered" in line["message"])


def test_a_body_past_the_limit_is_refused_before_it_is_sent(bot):
    with socket.create_connection(("127.0.0.1", int(bot.url.rpartition(":")[2]))) as connection:
        connection.sendall(f"POST /slack/events HTTP/1.1\r\nContent-Length: {LARGEST_BODY + 1}\r\n\r\n".encode())
        assert b" 413 " in connection.recv(100)


def test_rules_are_reloaded_and_broken_ones_leave_the_old(bot):
    def answer():
        bot.bob.dm("E_COFFEE: keyboard wet")
        return bot.bob.next().text

    (bot.folder / "rules/own.yaml").write_text(RULE % "Dry it.")
    bot.wait_until(lambda: "reloaded" in bot.log)
    assert "Dry it." in answer()
    (bot.folder / "rules/own.yaml").write_text(RULE % "'{{ nonsense }}'")
    bot.wait_until(lambda: "keeping the old rules" in bot.log)
    assert "Dry it." in answer()
    complaints = bot.log.count("keeping the old rules")
    bot.process.send_signal(signal.SIGHUP)
    bot.wait_until(lambda: bot.log.count("keeping the old rules") > complaints)


def test_sigterm_finishes_the_answer_under_way_and_leaves_no_process(lab, job, tmp_path):
    with Served("slack-socket", lab, tmp_path) as bot:
        with lab.frozen("schedd"):
            bot.alice.command(f"why {job}")
            family = wait_until(lambda: descendants(bot.process.pid))
            bot.process.terminate()
            wait_until(lambda: bot.get("/readyz").text == "stopping\n")
        assert bot.process.wait(120) == 0
        assert any("its submit file says hold = true" in seen.text for seen in bot.alice.messages)
        wait_until(lambda: not any(map(is_alive, family)), "its workers to end")


def test_a_killed_bot_leaves_no_worker(lab, job, tmp_path):
    with Served("slack-socket", lab, tmp_path) as bot:
        bot.alice.command(f"why {job}")
        bot.alice.next(job)
        family = descendants(bot.process.pid)
        bot.process.kill()
        assert family
        wait_until(lambda: not any(map(is_alive, family)), "its workers to end")


def is_alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"


def test_a_sweep_that_sees_nothing_is_no_success(lab, tmp_path):
    def last(metric):
        return max(map(float, re.findall(rf"{metric}.* (.*)", bot.get("/metrics").text)), default=0)

    success = 'last_success_timestamp_seconds{duty="sweep"'
    options = {"pools": {"schedds": SCHEDD1}, "alerts": {"every": 1}, "deadlines": {"lookup": 60, "listing": 3}}
    with Served("slack-http", lab, tmp_path, **options) as bot:
        bot.wait_until(lambda: last(success))
        with lab.frozen("schedd"):
            bot.wait_until(lambda: "no schedd can be swept" in bot.get("/readyz").text)
            before = last(success), last("condorbot_schedd_last_sweep_timestamp_seconds{")
            bot.sam.next(f"I cannot read {SCHEDD1}")
            assert all(before) and before == (last(success), last("condorbot_schedd_last_sweep_timestamp_seconds{"))
        bot.sam.next("read again")
        bot.wait_until(lambda: bot.get("/readyz").is_success)


def test_readyz_knows_of_a_stalled_sweep(lab, tmp_path):
    with Served("slack-http", lab, tmp_path, alerts={"every": 1}, deadlines={"lookup": 600, "listing": 1}) as bot:
        with bot.locked_database():
            bot.wait_until(lambda: "sweep has not finished" in bot.get("/readyz").text)
        bot.wait_until(bot.is_ready)


@pytest.mark.parametrize(
    ("config", "env", "said"),
    [
        ({"site": "nowhere"}, {}, "no profile is called 'nowhere'"),
        ({"stafff": []}, {}, "unknown key 'stafff'"),
        (
            {},
            {"SLACK_BOT_TOKEN": "", "SLACK_SIGNING_SECRET": ""},
            "no chat platform is configured. Set SLACK_BOT_TOKEN",
        ),
        ({}, {"CONDORBOT_LISTEN": "localhost"}, "CONDORBOT_LISTEN: 'localhost' is no address"),
        ({}, {"CONDORBOT_DATABASE": "sqlite:////nowhere/bot.db"}, "CONDORBOT_DATABASE: cannot write in /nowhere"),
    ],
)
def test_a_wrong_set_up_fails_at_once(tmp_path, config, env, said):
    (tmp_path / "bot.yaml").write_text(yaml.safe_dump(config))
    slack = {
        "SLACK_BOT_TOKEN": "xoxb-1",
        "SLACK_SIGNING_SECRET": "s",
        "SLACK_API_URL": f"http://127.0.0.1:{free_port()}/",
    }
    result = condorbot("serve", "--config", tmp_path / "bot.yaml", env=NO_POOL | slack | env)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert said in result.stderr
