from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.store.buttons import buttons
from bot.wiring import store_in
from handlers.core.invocation import JobRef, JobSelector
from handlers.core.ports.store import Issued, Topic
from handlers.core.reply import Button, Field, Form


@pytest.fixture
def store(database):
    return store_in(database)


def at_once(work, times=20):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(work, range(times)))


def test_only_one_of_many_deliveries_is_the_first(store):
    assert sum(at_once(lambda _: store.conversations.first_delivery("C1/1.5", 10))) == 1
    assert store.conversations.first_delivery("C1/1.6", 10)


def test_a_conversation_keeps_its_latest_topic_for_a_while(store):
    store.conversations.remember("C1/1", Topic("slack:U1", JobSelector((JobRef(1, 0),))), 10)
    store.conversations.remember("C1/1", Topic("slack:U2", JobSelector((JobRef(2),))), 20)
    assert store.conversations.recall("C1/1", since=20) == Topic("slack:U2", JobSelector((JobRef(2),)))
    assert store.conversations.recall("C1/1", since=21) is None


def test_a_button_comes_back_whole_and_its_token_is_not_stored(store, database):
    form = Form("Memory", (Field("value", "How much?", "4 GB"),))
    button = Button("Other…", "set", {"jobs": [[1, 2]], "text": "é\x00'"}, "primary", form, "slack:U1", life=900)
    [issued] = store.buttons.issue([button], 1_800_000_000.25)
    assert store.buttons.look_up(issued.token) == Issued(button, 1_800_000_000.25, used=False)
    assert store.buttons.look_up("made up") is None
    with database.transaction() as connection:
        assert issued.token not in str(connection.execute(buttons.select()).all())


def test_one_press_uses_up_the_buttons_of_its_message_alone(store):
    pair = store.buttons.issue([Button("Confirm", "yes", once=True), Button("Cancel", "no", once=True)], 10)
    [other] = store.buttons.issue([Button("Confirm", "yes", once=True)], 10)
    assert sum(at_once(lambda number: store.buttons.use_up(pair[number % 2].token))) == 1
    assert not store.buttons.look_up(other.token).used


def test_old_rows_are_purged(store):
    [old], [new] = (store.buttons.issue([Button("A", "say")], at) for at in (10, 30))
    store.housekeeping.purge({"messages": 20, "samples": 0, "audit": 0})
    assert (store.buttons.look_up(old.token), store.buttons.look_up(new.token).at) == (None, 30)


def test_one_person_is_forgotten(store):
    for person in ("slack:U1", "slack:U2"):
        store.conversations.remember(person, Topic(person, JobSelector((JobRef(1, 0),))), 10)
    store.housekeeping.forget("slack:U1")
    assert store.conversations.recall("slack:U1", 0) is None
    assert store.conversations.recall("slack:U2", 0)
