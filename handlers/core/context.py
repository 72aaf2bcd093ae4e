"""What a handler is given: the services, and who is asking."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from typing import Any, TypeVar, TypeVarTuple, cast
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from handlers.core.invocation import JobRef
from handlers.core.payloads import LinkFirst
from handlers.core.ports.alerts import Forecaster
from handlers.core.ports.ce import Routers
from handlers.core.ports.changes import Editor
from handlers.core.ports.chat import Chat, Clock
from handlers.core.ports.jobs import Inspector, Matcher
from handlers.core.ports.language import Classifier
from handlers.core.ports.owners import MAIL, Owners
from handlers.core.ports.paste import Texts
from handlers.core.ports.pool import Pool
from handlers.core.ports.store import Store
from handlers.core.reply import Reply
from handlers.core.request import TERMINAL, Person, Place, platform_of
from handlers.core.settings import Settings
from handlers.core.threads import meanwhile
from handlers.core.turn import Turn
from rules.engine.rulebook import Rulebook
from rules.model.job import Account, Job
from rules.text import units

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass
class Services:
    settings: Settings
    rulebook: Rulebook  # replaced when the rules are reloaded
    clock: Clock
    store: Store
    pool: Pool
    matcher: Matcher
    inspector: Inspector
    editor: Editor
    forecaster: Forecaster
    routers: Routers
    texts: Texts
    classifier: Classifier
    carry_on: "Callable[[Context, LinkFirst], Reply | None]"  # with any command, which no feature may import
    chats: Mapping[str, Chat] = field(default_factory=dict)  # by platform
    owners: Owners | None = None  # if the site has a directory
    footnote: str = ""  # under every message
    unix_user: str = ""  # who runs the terminal front end; empty under `serve`

    def accounts_of(self, person_id: str) -> list[Account]:
        if platform_of(person_id) == TERMINAL:
            # HTCondor itself checks the caller's credentials, so here a name needs no proof.
            return [Account(pool.name, person_id.partition(":")[2]) for pool in self.settings.pools]
        linked = [*self.settings.accounts_of(person_id), *self.store.links.accounts_of(person_id)]
        vouched_for = [account for account, is_trusted in self.found_for(person_id).items() if is_trusted]
        return list(dict.fromkeys([*linked, *vouched_for]))

    def found_for(self, person_id: str) -> Mapping[Account, bool]:
        """The accounts that the directory gives them, each with whether that counts as a link."""
        return self.owners.accounts_of(person_id) if self.owners else {}

    def linked_people(self) -> list[tuple[str, Account]]:
        configured = [
            (person, account) for person in self.settings.accounts for account in self.settings.accounts_of(person)
        ]
        return list(dict.fromkeys([*configured, *self.store.links.everyone()]))

    def context(self, person: Person, place: Place | None = None, topic: Sequence[JobRef] = ()) -> "Context":
        person = replace(person, member=self.settings.admits(person))
        accounts = self.accounts_of(person.id) if person.member else []
        found = list(self.found_for(person.id)) if person.member and self.settings.visibility == "members" else []
        staff = person.member and person.id in self.settings.staff
        return Context(self, person, accounts, staff, place, topic, found=found, began=self.clock())

    def own_context(self) -> "Context":
        """For work that nobody asked for. It owns no job, so nothing private gets into what it writes."""
        return Context(self, Person("condorbot:self", "condorbot"), (), staff=False)


@dataclass(frozen=True)
class Context:
    services: Services
    person: Person
    accounts: Sequence[Account]  # proven, so rights hang on them
    staff: bool
    place: Place | None = None
    topic: Sequence[JobRef] = ()  # the jobs that this conversation was last about
    in_the_open: bool = False  # others saw the request, and expect to see the answer
    times: dict[str, float] = field(default_factory=dict, compare=False)  # those worded so far, as in Message.times
    found: Sequence[Account] = ()  # by the directory, where every member may see their jobs anyway
    turn: Turn = field(default_factory=Turn)
    looked_up: dict[Hashable, Any] = field(default_factory=dict, compare=False)  # for `once`
    began: float = 0  # when the bot took the request up

    @property
    def settings(self) -> Settings:
        return self.services.settings

    @property
    def pool(self) -> Pool:
        return self.services.pool

    @property
    def store(self) -> Store:
        return self.services.store

    @property
    def rulebook(self) -> Rulebook:
        return self.services.rulebook

    @property
    def now(self) -> float:
        return self.services.clock()

    @property
    def in_terminal(self) -> bool:
        return platform_of(self.person.id) == TERMINAL

    @property
    def in_private(self) -> bool:
        return self.in_terminal or (self.place is not None and self.place.audience == "direct")

    @property
    def topic_is_one_job(self) -> bool:
        return len(self.topic) == 1 and self.topic[0].proc is not None

    @property
    def zone(self) -> tzinfo | None:
        return zone_named(self.person.timezone)

    def once(self, look_up: Callable[["Context", *Ts], T], *arguments: *Ts) -> T:
        """What need not be asked for twice in one request."""
        if (key := (look_up, *arguments)) not in self.looked_up:
            self.looked_up[key] = look_up(self, *arguments)
        return cast(T, self.looked_up[key])

    def meanwhile(self, look_up: Callable[["Context", *Ts], T], *arguments: *Ts) -> Future[T]:
        """What a schedd can work on while the rest of the answer is made."""
        return meanwhile(lambda: look_up(self, *arguments))

    def moment(self, when: float) -> str:
        return units.moment(when, self.now, self.zone)

    def owns(self, job: Job) -> bool:
        return any(account.owns(job) for account in self.accounts)

    @property
    def own_accounts(self) -> Sequence[Account]:
        """Whose jobs "my jobs" are. It proves nothing."""
        return self.accounts or self.found

    def is_theirs(self, job: Job) -> bool:
        """For choosing and wording. Rights go by `owns`."""
        return any(account.owns(job) for account in self.own_accounts)

    @property
    def may_ask_pool(self) -> bool:
        return self.person.member and (self.settings.visibility == "members" or self.staff or bool(self.accounts))

    def may_see(self, job: Job) -> bool:
        """Its state and its cause: what condor_q shows everyone."""
        return self.may_ask_pool and (self.settings.visibility != "owner" or self.owns(job) or self.may_read(job))

    def may_read(self, job: Job) -> bool:
        """Its output, logs, arguments and environment. Mail is not private enough for them."""
        if platform_of(self.person.id) == MAIL:
            return False
        return self.staff or self.owns(job) or self.person.id == f"{TERMINAL}:{self.services.unix_user}"

    def may_change(self, job: Job) -> bool:
        return self.staff or self.owns(job)


def zone_named(name: str) -> tzinfo | None:
    """None is the bot's own."""
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError):
        return None
