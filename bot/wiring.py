"""Puts the parts together."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from bot.model.loading import LazyClassifier
from bot.pool.editor import PoolEditor
from bot.pool.forecaster import PoolForecaster
from bot.pool.history import History
from bot.pool.inspector import PoolInspector
from bot.pool.matcher import PoolMatcher
from bot.pool.reader import PoolReader
from bot.pool.routers import PoolRouters
from bot.pool.schedds import Schedds
from bot.pool.texts import WorkerTexts
from bot.pool.workers import Workers
from bot.store.alerts import stored_alerts
from bot.store.buttons import StoredButtons
from bot.store.ce import StoredCe
from bot.store.changes import StoredChanges
from bot.store.conversations import StoredConversations
from bot.store.database import Database
from bot.store.history import StoredHistory, scratch_history
from bot.store.housekeeping import StoredHousekeeping
from bot.store.links import StoredLinks
from bot.store.outbox import StoredOutbox
from bot.store.samples import StoredSamples
from bot.store.staff import stored_staff
from bot.store.support import stored_support
from handlers.app.answer import carry_on
from handlers.core.context import Services
from handlers.core.ports.chat import Clock
from handlers.core.ports.store import Store
from handlers.core.settings import Settings
from handlers.lookup.ads import recorded_attributes
from rules.engine.lessons import with_lessons
from rules.engine.rulebook import load_rulebook


def store_in(database: Database) -> Store:
    return Store(
        StoredConversations(database),
        StoredButtons(database),
        StoredLinks(database),
        StoredChanges(database),
        StoredOutbox(database),
        stored_alerts(database),
        StoredSamples(database),
        stored_support(database),
        stored_staff(database),
        StoredCe(database),
        StoredHousekeeping(database),
    )


@contextmanager
def open_services(
    settings: Settings,
    database: Database,
    *,
    clock: Clock = time.time,
    environment: Mapping[str, str] = os.environ,
    recording: Path | None = None,
    unix_user: str = "",
) -> Iterator[Services]:
    """`environment` is the workers', and so says which HTCondor configuration and credentials they use."""
    rulebook = load_rulebook(settings.site, settings.rules)
    database.migrate()
    store = store_in(database)
    with closing(Workers(settings.workers, environment, recording)) as workers:
        schedds = Schedds(settings, workers)
        followed = None if unix_user or recording else StoredHistory(database)
        history = History(
            schedds, followed, scratch_history, clock, lambda: recorded_attributes(services.own_context())
        )
        services: Services = Services(
            settings=settings,
            rulebook=with_lessons(rulebook, store.staff.lessons.all()),
            clock=clock,
            store=store,
            pool=PoolReader(schedds, history, callers_rights=bool(unix_user)),
            matcher=PoolMatcher(schedds),
            inspector=PoolInspector(schedds),
            editor=PoolEditor(schedds),
            forecaster=PoolForecaster(schedds),
            routers=PoolRouters(schedds),
            texts=WorkerTexts(workers, settings.deadlines.lookup, alone=bool(unix_user)),
            classifier=LazyClassifier(settings.language),
            carry_on=carry_on,
            unix_user=unix_user,
        )
        yield services
