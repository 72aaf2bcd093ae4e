"""A job router and its routes, as its configuration describes them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.model.job import Schedd, Value

CONFIG_KEYS = (
    r"JOB_ROUTER_(?!TRANSFORM|CREATE_IDTOKEN).*|DAEMON_LIST|SCHEDD_NAME|FULL_HOSTNAME|SPOOL|UPDATE_INTERVAL"
    r"|HTCONDORCEVERSION|SYSTEM_PERIODIC_HOLD_REASON"
)
USUAL_UPDATE_INTERVAL = 300
SOURCE_CONSTRAINT = ""  # its key among a RouteFit's misses
_STATEMENT = re.compile(
    r"^[ \t]*(?:(requirements|universe)[ \t]+(?![ \t=])|(\w+)[ \t]*=)(.*)$", re.MULTILINE | re.IGNORECASE
)

# silent: the collector lists it, but it does not answer. missing: the collector lists other daemons, but not this one.
Presence = Literal["running", "silent", "missing", "unknown"]


@dataclass(frozen=True)
class Route:
    name: str
    requirements: str
    max_jobs: int
    max_idle: int  # negative for no limit
    grid_resource: str = ""
    sees_target: bool = False  # only in the ClassAd syntax is TARGET the job
    edits_in_place: bool = False  # the job then stays an ordinary one


@dataclass(frozen=True)
class Router:
    name: str  # as in RoutedBy
    source: Schedd
    presence: Presence
    routes: tuple[Route, ...] = ()
    complete: bool = True  # false if more routes come from a file or a command
    constraint: str = ""  # on the jobs that it looks at
    destination: str = ""  # the name of another schedd; empty if copies stay on the source
    destination_pool: str = ""
    max_jobs: int = -1
    is_ce: bool = False
    log: str = ""
    update_interval: float = USUAL_UPDATE_INTERVAL

    @property
    def tools(self) -> str:
        return "condor_ce" if self.is_ce else "condor"

    @property
    def tools_schedd(self) -> Schedd:
        """The source, for commands. A CE may show itself as one without being configured as one."""
        return replace(self.source, tools=self.tools)


@dataclass(frozen=True)
class RouteFit:
    """How one job stands against a router's expressions."""

    admitted: bool  # by the source constraint
    routes: tuple[str, ...] = ()  # that match, in the router's order
    undecided: tuple[str, ...] = ()  # routes whose requirements only the router can evaluate
    misses: Mapping[str, str] = field(default_factory=dict)  # by route, the first clause that fails
    values: Mapping[str, Value] = field(default_factory=dict)  # of the attributes in those clauses


@dataclass(frozen=True)
class Use:
    jobs: int = 0
    idle: int = 0  # to the router, all that do not run


def statements(text: str) -> dict[str, str]:
    """The settings of a route in the transform syntax, by lower-case name."""
    found = _STATEMENT.findall(re.sub(r"\\\s*\n", " ", text))
    # "Requirements = …" only sets a variable there.
    return {(word or name).lower(): value.strip() for word, name, value in found if name.lower() != "requirements"}


def route_of(name: str, settings: Mapping[str, str], config: Mapping[str, str], *, sees_target: bool) -> Route:
    def limit(key: str, default_key: str, default: int) -> int:
        return whole_number(settings.get(key), whole_number(config.get(default_key), default))

    return Route(
        name,
        settings.get("requirements") or "true",
        limit("maxjobs", "JOB_ROUTER_DEFAULT_MAX_JOBS_PER_ROUTE", 100),
        limit("maxidlejobs", "JOB_ROUTER_DEFAULT_MAX_IDLE_JOBS_PER_ROUTE", 50),
        settings.get("gridresource", "").strip('"'),
        sees_target,
        settings.get("editjobinplace", "").lower() == "true",
    )


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"-?\d+", text.strip()) else default


def source_name(config: Mapping[str, str]) -> str:
    """The schedd whose queue a router with this configuration reads."""
    host = config.get("FULL_HOSTNAME", "")
    name = config.get("JOB_ROUTER_SCHEDD1_NAME") or config.get("SCHEDD_NAME") or host
    return name if "@" in name or "." in name or name == host else f"{name}@{host}"


def expects_router(config: Mapping[str, str], schedd: Schedd) -> bool:
    """Whether a schedd's own configuration starts a router for it. Two schedds of one host share a configuration."""
    if "JOB_ROUTER" not in config.get("DAEMON_LIST", "").upper().replace(",", " ").split():
        return False
    if "JOB_ROUTER_SCHEDD1_NAME" in config:
        return source_name(config).lower() == schedd.name.lower()
    return config.get("JOB_ROUTER_SCHEDD2_SPOOL", "none") != config.get("SPOOL")


def router_of(
    config: Mapping[str, str], source: Schedd, presence: Presence, routes: tuple[Route, ...], *, complete: bool
) -> Router:
    name = config.get("JOB_ROUTER_NAME", "jobrouter")
    destination = config.get("JOB_ROUTER_SCHEDD2_NAME", "")
    # On a CE both schedds are called after the host, and only their spools differ.
    same_spool = config.get("JOB_ROUTER_SCHEDD2_SPOOL") in (None, config.get("SPOOL"))
    return Router(
        name=name,
        source=source,
        presence=presence,
        routes=routes,
        complete=complete,
        constraint=config.get("JOB_ROUTER_SOURCE_JOB_CONSTRAINT", ""),
        destination="" if destination == source.name and same_spool else destination,
        destination_pool=config.get("JOB_ROUTER_SCHEDD2_POOL", ""),
        max_jobs=whole_number(config.get("JOB_ROUTER_MAX_JOBS"), -1),
        is_ce=source.tools == "condor_ce"
        or name == "htcondor-ce"
        or "HTCONDORCEVERSION" in config
        or "no matching routes" in config.get("SYSTEM_PERIODIC_HOLD_REASON", ""),
        log=config.get("JOB_ROUTER_LOG", ""),
        update_interval=whole_number(config.get("UPDATE_INTERVAL"), USUAL_UPDATE_INTERVAL),
    )
