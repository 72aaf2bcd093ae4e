"""The configuration file's keys."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from handlers.core.request import Person
from handlers.core.sections.actions import ActionSettings
from handlers.core.sections.alerts import AlertSettings
from handlers.core.sections.ce import CeSettings
from handlers.core.sections.directory import DirectorySettings, MailSettings
from handlers.core.sections.language import LanguageSettings
from handlers.core.sections.support import SupportSettings
from rules.model.job import Account
from rules.model.site import Site
from rules.text.documents import Seconds, Section, Several
from rules.text.units import DAY, HOUR, duration


def _chat_id(value: Any) -> str:
    # Without quotes, YAML reads "slack: U123" as a mapping.
    text = ", ".join(f"{key}:{each or ''}" for key, each in value.items()) if isinstance(value, dict) else str(value)
    match = re.fullmatch(r"(slack|mattermost|terminal): ?([\w.-]+)", text.strip(), re.IGNORECASE)
    if not match:
        raise ValueError(f"'{text}' is no chat id: write the platform and its id, as in \"slack:U012AB3CD\"")
    return f"{match[1].lower()}:{match[2]}"


def _account_name(text: str) -> str:
    if not re.fullmatch(r"([\w.-]+/)?[\w.+-]+(@[\w.-]+)?", text.strip()):
        raise ValueError(f"'{text}' is no account: write alice, alice@example.org or POOL/alice")
    return text.strip()


def _pool_name(text: str) -> str:
    """People type it beside job ids, so it must not look like one."""
    if not re.fullmatch(r"[A-Za-z][\w.-]*", text, re.ASCII):
        raise ValueError(f"'{text}' will not do: start with a letter, and use only letters, digits and . _ -")
    return text


def _absolute(path: Path) -> Path:
    if not path.is_absolute():
        raise ValueError(f"'{path}' is relative: give the whole path")
    return path


def _days_meant(value: Any) -> Any:
    """A bare number counts as seconds, and `history: 7` would then hide every job that has ended."""
    if isinstance(value, int | float) and value < HOUR:
        raise ValueError(f"{value:g} has no unit: write it as {value:g}d for days")
    return value


def _at_least_a_day(seconds: float) -> float:
    if seconds < DAY:
        raise ValueError(f"it would delete rows after {duration(seconds)}: give a day or more, as in 90d")
    return seconds


def _for_every_schedd(value: Any) -> Any:
    return value if isinstance(value, dict) else {"all": value}


def _named_pools(value: Any) -> Any:
    """Pools may also be written as a mapping from their names."""
    if isinstance(value, dict) and all(isinstance(pool, dict | None) for pool in value.values()):
        return [{"name": name, **(pool or {})} for name, pool in value.items()]
    return value if isinstance(value, list | tuple) else [value]


ChatId = Annotated[str, BeforeValidator(_chat_id)]
Lifetime = Annotated[Seconds, AfterValidator(_at_least_a_day)]
Folders = Several[Annotated[Path, AfterValidator(_absolute)]]


class PoolSettings(Section):
    name: Annotated[str, AfterValidator(_pool_name)] = "default"
    collector: str = ""  # empty for that of CONDOR_CONFIG
    domain: str = ""  # of bare account names; by default each schedd's UID_DOMAIN
    schedds: Several[str] = ()  # only these; by default all that the collector lists
    trusted_schedds: Several[str] = ()  # where a job proves who its owner is; or "all"
    readable_paths: Annotated[dict[str, Folders], BeforeValidator(_for_every_schedd)] = Field(default_factory=dict)
    slot_constraint: str = ""  # in place of the site profile's
    glideins: bool | None = None  # likewise
    ce: CeSettings | None = None  # set if this is an HTCondor-CE

    @model_validator(mode="before")
    @classmethod
    def _bare_ce_counts(cls, data: Any) -> Any:
        return data | {"ce": {}} if isinstance(data, dict) and data.get("ce", True) is None else data

    def profile(self, site: Site) -> Site:
        """The site's profile, with what this pool sets in its place."""
        glideins = site.glideins if self.glideins is None else self.glideins
        return site.model_copy(
            update={"glideins": glideins, "slot_constraint": self.slot_constraint or site.slot_constraint}
        )

    def readable_on(self, schedd: str) -> tuple[Path, ...]:
        return (*self.readable_paths.get("all", ()), *self.readable_paths.get(schedd, ()))


class Deadlines(Section):
    lookup: Seconds = 6  # a few jobs, or a collector's list of schedds
    listing: Seconds = 20  # many jobs, history or slots
    change: Seconds = 60


class Retention(Section):
    samples: Lifetime = 14 * DAY
    audit: Lifetime = 365 * DAY
    messages: Lifetime = 90 * DAY  # buttons, conversations, sent alerts and support requests


class Settings(Section):
    site: str = "generic"
    rules: Several[Path] = ()
    pools: Annotated[tuple[PoolSettings, ...], BeforeValidator(_named_pools), Field(min_length=1)] = (PoolSettings(),)
    accounts: dict[ChatId, Several[Annotated[str, AfterValidator(_account_name)]]] = Field(default_factory=dict)
    directory: DirectorySettings = DirectorySettings()
    mail: MailSettings = MailSettings()
    staff: Several[ChatId] = ()
    staff_channel: ChatId | None = None
    support_channels: Several[ChatId] = ()
    visibility: Literal["members", "linked", "owner"] = "members"
    history: Annotated[Seconds, BeforeValidator(_days_meant)] = 7 * DAY
    workers: int = Field(5, ge=1, le=64)
    requests_per_minute: int = Field(120, ge=1)
    deadlines: Deadlines = Deadlines()
    retention: Retention = Retention()
    actions: ActionSettings = ActionSettings()
    alerts: AlertSettings = AlertSettings()
    language: LanguageSettings = LanguageSettings()
    support: SupportSettings = SupportSettings()

    @model_validator(mode="after")
    def _pools_are_known(self) -> Self:
        names = [pool.name for pool in self.pools]
        if len(set(names)) < len(names):
            raise ValueError("pools: two have the same name: give each its own")
        for pool in self.pools:
            if pool.ce and pool.ce.local_pool not in ("", *names):
                raise ValueError(f"pools.{pool.name}.ce.local_pool: it must be one of {names}")
        for person in self.accounts:
            for account in self.accounts_of(person):
                if account.pool not in names:
                    raise ValueError(f"accounts.{person}: no pool is called '{account.pool}': use one of {names}")
        if not set(self.directory.pools) <= set(names):
            raise ValueError(f"directory.pools: each must be one of {names}")
        return self

    @model_validator(mode="after")
    def _mail_has_addresses(self) -> Self:
        if self.mail.sender and not self.directory.is_set:
            raise ValueError("mail: I know no addresses: set directory.email or directory.file")
        return self

    @property
    def directory_pools(self) -> tuple[str, ...]:
        return self.directory.pools or (self.pools[0].name,)

    def pool(self, name: str) -> PoolSettings:
        """A pool that has left the configuration has the defaults, which trust nothing."""
        return next((pool for pool in self.pools if pool.name == name), PoolSettings())

    def account(self, name: str) -> Account:
        """A name without POOL/ is in the first pool alone: alice elsewhere may be someone else."""
        pool, _, user = name.rpartition("/")
        return Account(pool or self.pools[0].name, user)

    def admits(self, person: Person) -> bool:
        """A guest whom the operator lists under `accounts` has a member's rights."""
        return person.member or (person.guest and person.id in self.accounts)

    def accounts_of(self, person: str) -> list[Account]:
        return [self.account(name) for name in self.accounts.get(person, ())]
