"""Half of twelve schedds are frozen. The deadlines are far off, so an answer shows that nothing waited for them."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from bot.pool.workers import POOL_CALLS, is_periodic
from handlers.core.ports.pool import Selection
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1, more_schedds

POOL_CONFIG = "DAEMON_LIST = MASTER COLLECTOR SCHEDD SCHEDD2\n" + more_schedds(range(3, 13))


def test_a_healthy_schedd_is_answered_for_while_sweeps_and_questions_hang_on_the_others(lab, start_bot):
    job = lab.submit("hold = true")
    wait_until(lambda: len(lab.run("condor_status", "-schedd", "-af", "Name").split()) == 12, "all the schedds")
    bot, asking = start_bot(lab, workers=3), threading.Barrier(4)

    def ask_all(periodic):
        is_periodic.set(periodic)
        asking.wait()
        return bot.services.pool.queue(Selection(), ["Owner"])

    with ThreadPoolExecutor() as threads, ExitStack() as frozen:
        for number in range(7, 13):
            frozen.enter_context(lab.frozen(f"schedd{number}"))
        hanging = [threads.submit(ask_all, periodic) for periodic in (True, True, False)]
        asking.wait()
        for _ in range(5):
            assert bot.ask(f"why {job} on {SCHEDD1}").causes == ["submitted-on-hold"]
        assert not any(each.done() for each in hanging)
    assert [len(each.result().answered) for each in hanging] == [12] * 3


def test_a_question_about_ones_own_job_goes_only_where_one_has_jobs(lab, start_bot):
    own, others = lab.submit("hold = true"), lab.submit("hold = true", user="bob", schedd="schedd5@lab")
    wait_until(lambda: len(lab.run("condor_status", "-schedd", "-af", "Name").split()) == 12)
    wait_until(lambda: "alice@" in lab.run("condor_status", "-submitters", "-af", "Name"))
    bot, queries = start_bot(lab), POOL_CALLS.labels("reading:queue", "ok")._value
    bot.ask(f"why {own}")
    before = queries.get()
    assert "hold = true" in bot.ask(f"why {own}").text
    assert queries.get() - before < 3
    assert "hold = true" in bot.ask(f"why {others}").text
