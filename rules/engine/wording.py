"""Turns a rule's templates into a finding. Values are filled in once and never read as templates."""

import posixpath
import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

import jinja2
import jinja2.meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

from rules.engine.case import Case
from rules.engine.rule import Captures, FixTemplate, Rule
from rules.engine.transfer import Transfer, named_path
from rules.expr.shell import commands_for, condor, selectors
from rules.model.finding import Change, Finding, Fix, Link
from rules.model.job import NO_SCHEDD, Ad, Job, Value, by_schedd, columns, literal, remembered
from rules.model.job_edits import why_not_set
from rules.model.later import Later
from rules.model.release_effect import ReleaseEffect
from rules.model.site import Site
from rules.model.submit_commands import COMMANDS
from rules.model.usage import Usage, hungriest, quoted_memory
from rules.policy.clauses import Topic
from rules.text import interpreters, units

_LONGEST_QUOTE = 400
_LONGEST_CAPTURE = 1000
_MOST_WORDED_AT_ONCE = 100  # jobs of a finding
_BREAK = "\x1e"  # {{ br }}, which ends one line of evidence or advice and starts the next
_PLACEHOLDER = re.compile(r"\$?\{\w*\}|\$\(\w+\)|\$[A-Za-z_]\w*|%\d*[sd](?![\da-fA-F])|<\w+>|\bpath/to/")
_TOPIC_WORDS: dict[Topic, str] = {
    "memory": "memory",
    "disk": "disk use",
    "runtime": "run time",
    "held": "time on hold",
    "idle": "time idle",
    "restarts": "restarts",
    "exit": "the exit status",
    "proxy": "the proxy",
    "other": "other conditions",
}


class Command(str):
    """Shell text from the site's profile or built here, which needs no quoting."""


class _Attributes:
    def __init__(self, ad: Ad) -> None:
        self._ad = ad

    def __getitem__(self, name: str) -> Value:
        return self._ad.get(name)


def _known(format_value: Callable[..., Any], convert: Callable[[Any], Any] = float) -> Callable[..., Any]:
    return lambda value, *more: None if value is None else format_value(convert(value), *more)


def _signal(number: int) -> str:
    meanings = {4: "illegal instruction", 6: "abort", 7: "bus error", 8: "arithmetic error", 11: "segmentation fault"}
    return f"signal {number}" + (f" ({meanings[number]})" if number in meanings else "")


def _placeholder(name: str) -> str:
    return found[0] if (found := _PLACEHOLDER.search(name)) else ""


def _count(value: Any, noun: str = "") -> str | int:
    """Without a noun it is Jinja's own filter, which gives a length."""
    return units.count(value, noun) if noun else len(value)


def _environment(finalize: Callable[[Any], Any]) -> jinja2.Environment:
    environment = ImmutableSandboxedEnvironment(undefined=jinja2.StrictUndefined, finalize=finalize)
    environment.filters |= {
        "mb": _known(units.megabytes),
        "kib": _known(units.kibibytes),
        "duration": _known(units.duration),
        "basename": _known(lambda path: posixpath.basename(path.rstrip("/")), str),
        "dirname": _known(posixpath.dirname, str),
        "placeholder": _known(_placeholder, str),
        "interpreter": _known(interpreters.interpreter_of, str),
        "first_line": _known(interpreters.first_line, str),
        "usual_path": _known(interpreters.usual_path, str),
        "sample_script": _known(interpreters.sample_script, str),
        "is_submit_command": _known(lambda name: name.lower() in COMMANDS, str),
        "signal": _known(_signal, int),
        "classad": literal,
        "number": _known("{:,.0f}".format),
        "count": _count,
        "listing": _known(units.listing, list),
        "clip": _known(units.clip, str),
    }
    return environment


_PROSE = _environment(lambda value: "unknown" if value is None else value)
_SHELL = _environment(lambda value: value if isinstance(value, Command) else shlex.quote(str(value)))


@cache
def _template(environment: jinja2.Environment, source: str) -> jinja2.Template:
    return environment.from_string(source)


@remembered
def _path_in_reason(job: Job) -> str | None:
    return named_path(job.ad.text("HoldReason"))


class _Group:
    """The jobs of one finding. A fix serves them all."""

    def __init__(self, case: Case, jobs: Sequence[Job]) -> None:
        self._case, self._jobs = case, jobs

    @cached_property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [named_path(self._case.line), *map(_path_in_reason, self._jobs[1:])])))

    @cached_property
    def folders(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(posixpath.dirname, self.paths))))

    def values(self, attribute: str) -> list[Value]:
        return list(dict.fromkeys(filter(None, *columns(self._jobs, attribute))))

    def qedit(self, attribute: str, shell_word: object) -> Command:
        """For an edit that the bot may not make itself."""
        places = (by_schedd(self._jobs) or {NO_SCHEDD: []}).items()
        which = (
            f"{condor('qedit', schedd)} {each} {shlex.quote(attribute)}"
            for schedd, own in places
            for each in selectors([job.id for job in own])
        )
        return Command("\n".join(f"{command} {shell_word}" for command in which))

    @property
    def release(self) -> Command:
        return Command("\n".join(commands_for(Change(then="release"), self._jobs)))


def _variables(rule: Rule, captures: Captures, case: Case, site: Site, jobs: Sequence[Job]) -> dict[str, Any]:
    job = case.job
    ad, schedd = (job.ad, job.schedd) if job else (Ad(), NO_SCHEDD)
    # Where the request is not known, the limit that the text states stands in for it.
    stated = captures.get("memory_mb", "")[:9]
    usages = [Usage(each.ad) for each in hungriest(jobs)] if rule.suggests_more else []
    if stated.isdecimal() and "RequestMemory" not in ad:
        usages.append(Usage(Ad({"RequestMemory": int(stated)})))
    if rule.suggests_more:
        usages.append(Usage(Ad({"HoldReason": case.line})))
    # With no limit to compare it to, a reading may lie far below the peak.
    has_a_limit = any("RequestMemory" in usage.ad or quoted_memory(usage.ad.text("HoldReason")) for usage in usages)
    gone = case.is_removal or not all(map(attrgetter("in_queue"), jobs))
    return {
        "transfer": case.transfer or Transfer(),
        "group": _Group(case, jobs),
        "restart": ReleaseEffect(ad),
        "gone": gone,
        "stopped": "was removed" if case.is_removal else "was held" if gone else "is held",
        "retry": "submit the job again" if gone else "release the job",
        "a_retry": "a new submission" if gone else "a release",
        "br": _BREAK,
        "elsewhere": None,
        **dict.fromkeys([*rule.values, *rule.group_names()]),
        **{name: text for name, text in captures.items() if len(text) <= _LONGEST_CAPTURE},
        "who": str(job.id) if job else "The job",
        "id": str(job.id) if job else "JOB_ID",
        "job": _Attributes(ad),
        "known": job is not None,
        "source": case.source,
        "code": case.codes[0],
        "subcode": case.codes[1],
        "clause": case.fired,
        "imposed": lambda attribute: attribute.lower() in case.imposed,
        "usage": Usage(ad),
        # One fix serves the whole group, so it must be enough for the hungriest job.
        "more_memory": max(filter(None, (usage.more_memory for usage in usages if has_a_limit)), default=None),
        "more_disk": max(filter(None, (usage.more_disk for usage in usages)), default=None),
        "site": site,
        "run": {name: Command(command) for name, command in site.commands.items()},
        "condor": lambda tool: Command(condor(tool, schedd)),
    }


def word(
    rule: Rule, captures: Captures, case: Case, site: Site, jobs: Sequence[Job], values: Mapping[str, Any] | None = None
) -> Finding:
    """`values` are an analyser's, where that has selected the rule."""
    variables = _variables(rule, captures, case, site, jobs) | dict(values or {})

    def prose(*sources: str) -> tuple[str, ...]:
        texts = (_template(_PROSE, source).render(variables) if "{" in source else source for source in sources)
        return tuple(filter(None, (" ".join(line.split()) for text in texts for line in text.split(_BREAK))))

    def holds(condition: str) -> bool:
        return bool(prose(f"{{% if {condition} %}}yes{{% endif %}}"))

    def commands(template: FixTemplate, change: Change | None) -> tuple[str, ...]:
        own = [_template(_SHELL, source).render(variables).strip() for source in template.commands]
        lines = (line for each in (*own, *(commands_for(change, jobs) if change else ())) for line in each.splitlines())
        return tuple(filter(None, map(str.strip, lines)))

    def fix(template: FixTemplate) -> Fix:
        values = {str(name): _value("".join(prose(str(source)))) for name, source in template.set.items()}
        asked = Change(values, add_clause="".join(prose(template.add_clause)), then=template.then)
        change = None if asked == Change() else asked
        return Fix("".join(prose(template.label)), lines(lambda: commands(template, change)), change)

    def lines(make: Callable[[], tuple[str, ...]]) -> Sequence[str]:
        return Later(make) if len(jobs) > _MOST_WORDED_AT_ONCE else make()

    rule = next((rule.varied(variant) for variant in rule.but if holds(variant.if_)), rule)
    offered = [
        template
        for template in rule.fixes
        if holds(template.if_)
        and not (jobs and why_not_set(template.set, jobs[0].ad))
        and not (variables["gone"] and (template.set or template.add_clause or template.then))
    ]
    note = site.notes.get(rule.id) or site.notes.get(rule.cause)
    site_link = site.links.get(rule.id) or site.links.get(rule.cause)
    links = {**({f"Guide for {site.name}": site_link} if site_link else {}), **rule.links}
    loss = variables["restart"].loss if rule.when and any(template.then == "release" for template in offered) else ""
    doubt = _doubt(case) if any(condition.clause for condition in rule.when) else ""
    return Finding(
        cause=rule.cause,
        rule=rule.id,
        title=rule.title if rule.when else " ".join(prose(rule.title)),
        summary=" ".join(prose(rule.summary)),
        jobs=tuple(jobs),
        evidence=lines(lambda: (*_quoted(case), *prose(*rule.evidence))),
        advice=tuple(filter(None, [*prose(*rule.advice), note, loss])),
        fixes=tuple(fix(template) for template in offered),
        links=tuple(Link(label, url) for label, url in links.items()),
        confidence="guess" if doubt else rule.confidence,
        check=doubt or " ".join(prose(rule.check)),
        vague=rule.vague,
        separate=rule.separate,
        shows_text=rule.shows_text,
    )


def sample_title(rule: Rule) -> str:
    return rule.title if rule.when or "{" not in rule.title else _template(_PROSE, rule.title).render(rule.values)


def _doubt(case: Case) -> str:
    if not (case.fired and case.fired.rivals):
        return ""
    rivals = units.listing([_TOPIC_WORDS[topic] for topic in case.fired.rivals], most=len(_TOPIC_WORDS))
    settled_by = "The job's event log shows what it was doing." if case.job else "Give me the job's id, and I can tell."
    return f"The policy also covers {rivals}, and the text does not say which part fired. {settled_by}"


def _value(text: str) -> bool | int:
    return text.lower() == "true" if text.lower() in ("true", "false") else int(text)


def _quoted(case: Case) -> tuple[str, ...]:
    """What HTCondor said, and the clause that fired with its values."""
    codes = "" if case.code is None else f" (code {case.code}{f'/{case.subcode}' if case.subcode else ''})"
    lines = [(units.clip(case.line, _LONGEST_QUOTE) + codes).strip()]
    if clause := case.clause:
        values = ", ".join(f"{name} = {literal(value)}" for name, value in clause.values.items())
        fired = f"{clause.policy or 'The policy'} fired" + (
            "" if f"'{clause.text}'" in lines[0] else f" on: {clause.text},"
        )
        fired = f"{fired} with {values}" if values else fired.rstrip(",")
        lines.append(units.clip(fired, _LONGEST_QUOTE))
    return tuple(filter(None, lines))


def template_faults(rule: Rule, site: Site) -> Iterator[str]:
    """Syntax errors and unknown names, each with the key where it stands."""
    known = set(_variables(rule, {}, Case(""), site, ()))
    for key, source in (each for form in (rule, *map(rule.varied, rule.but)) for each in _sources(form)):
        try:
            for name in sorted(_names_in(source) - known):
                yield f"{key}: unknown name '{name}': use one of {', '.join(sorted(known))}"
        except jinja2.TemplateSyntaxError as error:
            yield f"{key}: {error.message} Mend the template {source!r}"


@cache
def _names_in(source: str) -> set[str]:
    _template(_PROSE, source)
    return jinja2.meta.find_undeclared_variables(_PROSE.parse(source))


def _sources(rule: Rule) -> Iterator[tuple[str, str]]:
    sources = {"summary": [rule.summary], "check": [rule.check], "evidence": rule.evidence, "advice": rule.advice}
    sources |= {"title": [] if rule.when else [rule.title], "but": [f"{{{{ {each.if_} }}}}" for each in rule.but]}
    sources["fixes"] = [
        str(source)
        for fix in rule.fixes
        for source in (fix.label, f"{{{{ {fix.if_} }}}}", fix.add_clause, *fix.commands, *fix.set.values())
    ]
    return ((key, source) for key, texts in sources.items() for source in texts if "{" in source)
