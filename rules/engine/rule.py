"""The format of a rule: when it applies, what it says, what it proposes, and its own examples."""

import posixpath
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    PositiveInt,
    ValidationInfo,
    model_validator,
)

from rules.engine.case import Case, Source
from rules.engine.priority import Priority, read_priority
from rules.engine.transfer import Direction, Side, Transfer
from rules.model.finding import Confidence
from rules.model.job import NO_SCHEDD, Ad, Job, JobId
from rules.policy.clauses import Clause, Topic
from rules.text.documents import Section, Several
from rules.text.patterns import AnyOf, checked, compiled

Captures = dict[str, str]
BUILT_IN = "built-in"  # a context of validation: compiling each pattern is slow, and left to `condorbot rules test`


Pattern = Annotated[str, AfterValidator(checked)]
Name = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
Scalar = bool | int | float | str


def _as_any_of(value: Any, info: ValidationInfo) -> AnyOf:
    listed = value["any"] if isinstance(value, dict) and value.keys() == {"any"} else [value]
    alternatives = listed if isinstance(listed, list) else [listed]
    if not alternatives or not all(isinstance(each, str | int | float) for each in alternatives):
        raise ValueError(f"expected a pattern, or 'any:' and a list of patterns, found {value!r:.60}")
    patterns = map(str, alternatives)
    return AnyOf(patterns if info.context == BUILT_IN else map(checked, patterns))


Text = Annotated[AnyOf, PlainValidator(_as_any_of), PlainSerializer(lambda text: {"any": [*text.alternatives]})]


@dataclass(frozen=True)
class Lesson:
    """A rule that was taught in chat. Both its texts are plain."""

    id: int
    words: str
    answer: str

    @property
    def rule(self) -> str:
        return f"taught-{self.id}"


class Test(Section):
    """A test of one job attribute. A bare value stands for `is`."""

    is_: Several[Scalar] = Field((), alias="is")
    not_: Several[Scalar] = Field((), alias="not")
    defined: bool = True
    above: float | None = None
    below: float | None = None
    matches: Pattern | None = None
    is_failed_file: bool = False  # it names the file that could not be transferred

    def passes(self, ad: Ad, name: str, case: Case) -> bool:
        value = ad.get(name)
        if value is None or not self.defined:
            return (value is not None or (ad.spelling(name) or "") in ad.expressions) == self.defined and (
                self.model_fields_set <= {"defined"}
            )
        number = ad.number(name)
        return (
            (not self.is_ or value in self.is_)
            and value not in self.not_
            and (self.above is None or (number is not None and number > self.above))
            and (self.below is None or (number is not None and number < self.below))
            and (self.matches is None or bool(compiled(self.matches).search(str(value))))
            and (not self.is_failed_file or _is_failed_file(str(value), case, ad))
        )


def _is_failed_file(path: str, case: Case, ad: Ad) -> bool:
    if posixpath.basename(path) not in case.text or not (case.transfer and case.transfer.path):
        return False
    return len({posixpath.normpath(posixpath.join(ad.text("Iwd"), each)) for each in (path, case.transfer.path)}) == 1


def _as_test(value: Any) -> Any:
    return value if isinstance(value, dict) else {"is": value}


class TransferTest(Section):
    direction: Direction | None = None
    side: Side | None = None
    errno: Several[int] = ()
    plugin: bool | None = None

    def passes(self, transfer: Transfer | None) -> bool:
        return (
            transfer is not None
            and self.direction in (None, transfer.direction)
            and self.side in (None, transfer.side)
            and self.plugin in (None, transfer.plugin)
            and (not self.errno or transfer.errno in self.errno)
        )


class Condition(Section):
    """Holds when all its keys do."""

    source: Several[Source] = ()
    codes: Several[int] = ()
    subcodes: Several[int] = ()
    text: Several[Text] = ()
    not_text: Several[Text] = ()
    within: PositiveInt | None = None  # characters between the first of `text` and each other
    job: dict[str, Annotated[Test, BeforeValidator(_as_test)]] = Field(default_factory=dict)
    clause: Several[Topic] = ()
    transfer: TransferTest | None = None
    own_words: bool = False

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("an empty condition would match everything: give it text, codes or job")
        return self

    def fits(self, case: Case) -> bool:
        """All but the patterns and the job's attributes. `Rulebook.kind_of` lists what this looks at."""
        return not (
            (self.source and case.source not in self.source)
            or (self.codes and case.codes[0] not in self.codes)
            or (self.subcodes and case.codes[1] not in self.subcodes)
            or (self.clause and not (case.fired and case.fired.topic in self.clause))
            or (self.transfer and not self.transfer.passes(case.transfer))
            or (self.own_words and not case.in_own_words)
        )

    def match(self, case: Case) -> Captures | None:
        """What the patterns' named groups caught, or None if the condition does not hold."""
        if not self.fits(case):
            return None
        captures: Captures = {}
        for text in self.text:
            if (caught := text.captures(case.line)) is None:
                return None
            captures |= caught
        if any(text.search(case.line) for text in self.not_text):
            return None
        return captures if self._stand_together(case.line) and self.fits_job(case) else None

    def _stand_together(self, line: str) -> bool:
        if not (self.within and self.text):
            return True
        first, *others = (compiled(text.pattern) for text in self.text)
        spans = (found.span() for found in first.finditer(line))
        stretches = (line[max(0, start - self.within) : end + self.within] for start, end in spans)
        return any(all(other.search(stretch) for other in others) for stretch in stretches)

    def fits_job(self, case: Case) -> bool:
        if not self.job:
            return True
        ad = case.job.ad if case.job else Ad()
        return all(test.passes(ad, name, case) for name, test in self.job.items())


class FixTemplate(Section):
    label: str
    if_: str = Field("true", alias="if")
    commands: Several[str] = ()
    set: dict[Literal["RequestMemory", "RequestDisk", "RequestCpus", "StreamOut", "StreamErr"], Scalar] = Field(
        default_factory=dict
    )
    add_clause: str = ""
    then: Literal["release", "hold", "remove"] | None = None


class Example(Section):
    text: str = ""
    source: Source | None = None  # a hold if there is a code, otherwise a message
    code: int | None = None
    subcode: int | None = None
    job: dict[str, Scalar] | None = None
    clause: str | None = None
    says: Several[str] = ()  # words that the answer must hold

    def case(self) -> Case:
        job = None if self.job is None else Job(NO_SCHEDD, JobId(1, 0), Ad(self.job))
        source = self.source or ("message" if self.code is None else "hold")
        return Case(self.text, source, self.code, self.subcode, job, Clause(self.clause) if self.clause else None)


def _as_example(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


class Examples(Section):
    match: Several[Annotated[Example, BeforeValidator(_as_example)]] = ()
    no_match: Several[Annotated[Example, BeforeValidator(_as_example)]] = ()


class Wording(Section):
    confidence: Confidence = "sure"
    check: str = ""
    evidence: Several[str] = ()
    advice: Several[str] = ()
    fixes: Several[FixTemplate] = ()


class Variant(Wording):
    """The keys that differ while `if` holds."""

    if_: str = Field(alias="if")
    cause: Name | None = None
    summary: str = ""


class Rule(Wording):
    id: Name
    cause: Name
    title: str
    summary: str
    when: Annotated[Several[Condition], Field(min_length=1)] = ()  # any of them; without any, an analyser selects it
    values: dict[str, Any] = Field(default_factory=dict)  # a sample of those that the analyser gives
    but: Several[Variant] = ()  # the first that holds
    priority: Annotated[int, BeforeValidator(read_priority)] = Priority.DEFAULT
    beats: Several[Name] = ()  # the rules of the same priority that give way where both match
    links: dict[str, str] = Field(default_factory=dict)
    vague: bool = False
    separate: bool = False
    shows_text: bool = False
    examples: Examples = Examples()

    @property
    def catch_all(self) -> bool:
        return self.priority <= Priority.CATCH_ALL

    @property
    def stands_alone(self) -> bool:
        return self.priority >= Priority.STANDS_ALONE

    def varied(self, variant: Variant) -> Self:
        return self.model_copy(update={key: getattr(variant, key) for key in variant.model_fields_set - {"if_"}})

    def match(self, case: Case) -> Captures | None:
        return next((captures for condition in self.when if (captures := condition.match(case)) is not None), None)

    @cached_property
    def suggests_more(self) -> bool:
        """Whether it uses more_memory or more_disk, which take a pass over all the jobs."""
        return "more_" in self.model_dump_json(exclude={"when", "examples"})

    def group_names(self) -> set[str]:
        return {name for condition in self.when for text in condition.text for name in text.group_names()}
