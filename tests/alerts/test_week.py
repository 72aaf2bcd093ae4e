"""A week of 500 people, with restarts, clock changes and outages."""

import random
import re
from collections import Counter

from handlers.core.ports.chat import ChatError
from handlers.core.request import Person
from rules.text.units import DAY, HOUR, MINUTE

STEP = 30 * MINUTE  # the longest at which the last hour still has two sweeps
WEEK = 1_804_770_000  # 11 March 2027, three days before Chicago moves its clocks
LIMITS = {2: (2 * DAY, 6 * HOUR, HOUR), 5: (7 * DAY, 48 * HOUR, 12 * HOUR), 1: (30 * DAY, 3 * DAY, 12 * HOUR)}
ZONES = ["America/Chicago", "Europe/Zurich", "Asia/Kolkata"]


def test_no_deadline_is_missed_and_no_stage_repeated(world):
    chance, people = random.Random(5), [f"user{number}" for number in range(1, 501)]
    world.clock.now = WEEK
    world.restart(accounts={f"slack:{name}": name for name in people}, alerts={"every": STEP})
    plans = {}
    for cluster, name in enumerate(people, 1):
        world.chat.people[f"slack:{name}"] = Person(f"slack:{name}", timezone=chance.choice(ZONES))
        if cluster % 5 == 0:
            world.bot.ask("alerts quiet 22:00-07:00", by=name)
        status, deadline = chance.choices([2, 5, 1], [8, 1, 1])[0], WEEK + chance.randrange(8 * HOUR, 7 * DAY - HOUR)
        plans[name] = f"{cluster}.0", status, deadline

    arrived, stepped_back = set(), False
    while (elapsed := world.clock.now - WEEK) < 7 * DAY:
        for name, (job_id, status, deadline) in plans.items():
            began = deadline - LIMITS[status][0]
            if name not in arrived and began <= world.clock.now:
                arrived.add(name)
                world.put(job_id, status, name, since=world.clock.now - began, HoldReasonCode=15, HoldReason="on hold")
            if job_id in world.pool.jobs and deadline <= world.clock.now:
                world.end(job_id, 3, RemoveReason="removed by SYSTEM_PERIODIC_REMOVE")
        hour = elapsed % DAY / HOUR
        world.chat.error = (
            ChatError("503") if 2 <= hour < 4 else ChatError("429", retry_after=60) if hour == 9 else None
        )
        world.pool.is_down = 12 <= hour < 13
        if hour == 19:
            world.restart()
        if elapsed >= 3 * DAY and not stepped_back:
            world.clock.now, stepped_back = world.clock.now - HOUR, True
        if not 16 <= hour < 19:  # the bot itself is down
            world.sweep()
        world.clock.now += STEP

    warnings, stages, removals = Counter(), Counter(), Counter()
    for sent in world.chat.sent:
        name = re.fullmatch(r"slack:(\w+)-dm", sent.channel)[1]
        _, status, deadline = plans[name]
        removals[name] += "removed by policy" in sent.first_text
        if "will be removed" in sent.first_text:
            assert sent.at < deadline
            warnings[name] += 1
            if "(in " in sent.first_text:  # not so in one that waited for the morning and left while the pool was down
                stages[name, sum(deadline - sent.at <= lead for lead in LIMITS[status][1:])] += 1
    assert warnings.keys() == set(people) and max(warnings.values()) == 2
    assert [stage for stage, times in stages.items() if times > 1] == []
    assert {stage for _, stage in stages} == {1, 2}
    assert max(removals.values()) == 1
    assert all(removals[name] for name, (_, _, deadline) in plans.items() if deadline < WEEK + 6 * DAY)
