"""The floor: how many texts that real programs printed get their cause. provoke.py makes the texts."""

import json
import re
from pathlib import Path

import pytest

from bot.terminal.session import terminal_services
from handlers.core.request import Person
from handlers.core.settings import Settings
from handlers.diagnosis.pastes import explain
from tests.benchmarks.score import verdict

FILES = {path.stem: path.read_text() for path in Path(__file__).parent.glob("*.jsonl")}
FLOORS = {"programs": 83, "htcondor-23": 86, "htcondor-25": 85}


@pytest.fixture(scope="module")
def ctx():
    with terminal_services(Settings()) as services:
        yield services.context(Person("terminal:scorer"))


def first_finding(ctx, text):
    reply = explain(ctx, text, use_pool=False)
    return reply.findings[0] if reply and reply.findings else None


@pytest.mark.parametrize("name", sorted(FILES))
def test_enough_is_right_and_nothing_misleads(ctx, name):
    cases = [json.loads(line) for line in FILES[name].splitlines()]
    verdicts = {case["id"]: verdict(case, first_finding(ctx, case["text"])) for case in cases}
    misses = {case_id: outcome for case_id, outcome in verdicts.items() if outcome != "right"}
    assert "confidently wrong" not in misses.values(), misses
    assert [case["id"] for case in cases if case["cause"] == "none" and case["id"] in misses] == []
    assert len(cases) - len(misses) >= FLOORS[name], misses


def test_no_text_names_the_machine_that_it_was_made_on():
    assert re.findall(r"/tmp/\w+|/root/|condorbot-htcondor|micromamba", "".join(FILES.values())) == []
