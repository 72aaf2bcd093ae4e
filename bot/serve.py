"""condorbot serve."""

import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, suppress
from functools import partial

import click

from bot.config import service_database_url
from bot.demo import demo_services, demo_settings, throw_away_database
from bot.front_end import FrontEnd, Route
from bot.listener import Listener, listen_address
from bot.logs import log_as_service
from bot.mail.chat import mail_chat
from bot.metrics import READY, ErrorCounter, MeasuredDesk
from bot.owners.finder import owners_for
from bot.platforms import NO_PLATFORM, front_ends
from bot.pool.allocation import collect_garbage_rarely, return_large_blocks
from bot.reloading import RuleWatcher
from bot.scheduler import Scheduler
from bot.store.database import Database
from bot.store.lock import lock_for
from bot.terminal.options import config_option
from bot.wiring import open_services
from handlers.app.registry import PERIODIC_TASKS
from handlers.core.context import Services
from handlers.core.ports.chat import Chat
from handlers.core.ports.owners import MAIL, Owners
from handlers.core.ports.store import StoreError
from handlers.core.settings import Settings
from rules.engine.rulebook import load_rulebook

log = logging.getLogger(__name__)

_ANSWERS_AT_ONCE = 100
_TICK_SECONDS = 1
_TURN_SECONDS = 0.001  # beside a heavy answer, a light one waits this long after each query and each call
_STANDBY = "standby: another condorbot is working on this database"


@click.command()
@config_option
@click.option("--demo", is_flag=True, help="Answer from a recorded pool, and keep nothing. It needs no HTCondor.")
def serve(settings: Settings, demo: bool) -> None:
    """Run the bot on Slack, Mattermost or both."""
    settings = demo_settings(settings) if demo else settings
    load_rulebook(settings.site, settings.rules)  # a standby must fail now, and not when it is needed
    platforms = front_ends()
    if not platforms:
        raise click.ClickException(f"no chat platform is configured. {NO_PLATFORM}")
    mail = mail_chat(settings)
    place = throw_away_database() if demo else nullcontext(service_database_url())
    with place as url, closing(Database(url)) as database:
        secrets = [secret for front_end in platforms for secret in front_end.secrets]
        log_as_service([*secrets, *(mail.server.secrets if mail else ())])
        logging.getLogger().addHandler(ErrorCounter())
        opening = demo_services if demo else partial(_real_services, owners_for(settings, platforms), mail)
        _Service(partial(opening, settings, database), platforms, database).run()


@contextmanager
def _real_services(
    owners: Owners | None, mail: Chat | None, settings: Settings, database: Database
) -> Iterator[Services]:
    with open_services(settings, database) as services:
        services.owners, services.chats = owners, {MAIL: mail} if mail else {}
        yield services


class _Service:
    def __init__(
        self, opening: Callable[[], AbstractContextManager[Services]], platforms: Sequence[FrontEnd], database: Database
    ) -> None:
        self._opening, self._platforms = opening, platforms
        self._address = listen_address()
        self._lock = lock_for(database)
        self._stopping, self._reload = threading.Event(), threading.Event()
        self._trouble = "starting"
        self._scheduler: Scheduler | None = None

    def run(self) -> None:
        for number, event in (
            (signal.SIGTERM, self._stopping),
            (signal.SIGINT, self._stopping),
            (signal.SIGHUP, self._reload),
        ):
            signal.signal(number, lambda *_, event=event: event.set())
        READY.set_function(lambda: not self._problems())
        listener = None
        with suppress(OSError):  # the one in service may have the port
            listener = Listener(self._address, self._problems)
        while not self._in_charge():
            if self._stopping.wait(_TICK_SECONDS):
                return
        try:
            listener = listener or Listener(self._address, self._problems)
        except OSError as error:
            raise click.ClickException(
                f"CONDORBOT_LISTEN: cannot listen on port {self._address[1]}: {error.strerror}"
            ) from error
        self._work(listener)
        log.info("stopped")

    def _work(self, listener: Listener) -> None:
        # On leaving, in reverse: take nothing new, finish what is under way, then end the workers.
        with ExitStack() as stack:
            services = stack.enter_context(self._opening())
            services.classifier.probabilities("")  # so that no question waits for it to load
            services.chats = {**{each.platform: each.chat for each in self._platforms}, **services.chats}
            answering = stack.enter_context(ThreadPoolExecutor(_ANSWERS_AT_ONCE, "answer"))

            def background(work: Callable[[], object]) -> None:
                answering.submit(_logging_failure, work)

            scheduler = Scheduler(services, PERIODIC_TASKS, self._in_charge)
            scheduler.start()
            stack.callback(scheduler.stop)
            dispatcher, rules = MeasuredDesk(services), RuleWatcher(services)
            routes: dict[str, Route] = {}
            for front_end in self._platforms:
                routes |= front_end.start(dispatcher, background)
                stack.callback(front_end.stop)
            listener.routes, self._scheduler = routes, scheduler
            stack.callback(setattr, listener, "routes", None)
            collect_garbage_rarely()
            return_large_blocks()
            sys.setswitchinterval(_TURN_SECONDS)
            log.info("in service on %s", " and ".join(services.chats))
            while not self._stopping.wait(_TICK_SECONDS):
                if not self._in_charge() and self._trouble == _STANDBY:
                    raise click.ClickException("another condorbot took over the database while it was out of reach")
                asked = self._reload.is_set()
                self._reload.clear()
                rules.reload(only_if_changed=not asked)

    def _in_charge(self) -> bool:
        try:
            trouble = "" if self._lock.hold() else _STANDBY
        except StoreError as error:
            trouble = "the database cannot be reached"
            if trouble != self._trouble:
                log.error("%s", error)
        if trouble != self._trouble:
            log.log(logging.WARNING if trouble else logging.INFO, "%s", trouble or "holding the database's lock")
        self._trouble = trouble
        return not trouble

    def _problems(self) -> list[str]:
        if self._scheduler is None or self._stopping.is_set():
            return ["stopping" if self._stopping.is_set() else self._trouble or "starting"]
        deaf = [f"{front_end.platform}: {problem}" for front_end in self._platforms if (problem := front_end.problem())]
        return [*filter(None, [self._trouble]), *deaf, *self._scheduler.problems()]


def _logging_failure(work: Callable[[], object]) -> None:
    try:
        work()
    except Exception:
        log.exception("a request failed outside the dispatcher")
