"""teach: staff give the answer to a message that no rule explains."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import Selection
from handlers.core.reply import Button, Field, Message, Part, Payload, Refusal, Reply, headline, note, quote, text
from handlers.core.request import Click
from handlers.language.tokens import tokenise
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import gap_notes
from handlers.present.staff_changes import check_text, form_button, only_in_chat, preview, record, refused, typed
from handlers.send import outbox
from handlers.send.delivery import for_staff
from rules.engine import lessons
from rules.engine.case import Case
from rules.engine.grouping import group_by_rule
from rules.engine.rule import Lesson, Rule
from rules.model.job import Status
from rules.text.fingerprints import MASKED, fingerprint
from rules.text.units import clip, count

_LONGEST_WORDS, _LONGEST_ANSWER = 200, 1000
_MOST_LISTED, _MOST_COMPARED = 5, 10_000
_changing = threading.Lock()  # so that the rulebook ends up with both of two changes


class DraftLesson(Payload):
    action: ClassVar = "draft-lesson"


@dataclass(frozen=True)
class Teach(Payload):
    action: ClassVar = "teach"

    words: str
    answer: str


@dataclass(frozen=True)
class Unteach(Payload):
    action: ClassVar = "unteach"

    lesson: int


def teach_button(label: str, shape: str) -> Button:
    return _form(label, lessons.plain_stretch(shape)[:_LONGEST_WORDS])


def _form(label: str, words: str, answer: str = "") -> Button:
    return form_button(
        DraftLesson(),
        label,
        "Teach an answer",
        Field("words", "Words to recognise", words, "Exactly as in the message, without what differs between users"),
        Field("answer", "The answer", answer, "Plain text: the cause, and what to do"),
    )


def teach(ctx: Context, asked: Invocation) -> Reply:
    said, known = tokenise(asked.arguments), ctx.store.staff.lessons.all()
    if known and said.word(0) == "export":
        file = Part("file", "taught.yaml", content=lessons.as_yaml(known).encode())
        return for_staff(ctx, Reply([text(f"{count(len(known), 'taught answer')}, as a rule file."), file]))
    only_in_chat(ctx)
    if said.word(0) in ("remove", "delete", "forget") and len(said) <= 2:
        lesson = _lesson(ctx, int(said[1].amount) if said.kind(1) == "number" else 0)
        parts = [headline(f"Remove taught answer {lesson.id}?"), *_shown(lesson.words, lesson.answer)]
        return preview(parts, Unteach(lesson.id), "Remove it")
    parts = [headline("Give me the words to recognise, and the answer. You see a preview first.")]
    parts += [text(f"{each.id}: “{each.words}”") for each in known[-2 * _MOST_LISTED :]]
    if known:
        how = f"teach export gives them all as YAML, and teach remove {known[-1].id} takes one away."
        parts.append(note(f"I have been taught {count(len(known), 'answer')}. {how}"))
    else:
        parts.append(note("I have been taught nothing yet. triage lists the messages that I could not explain."))
    words = "" if len(said) < 2 else asked.arguments[:_LONGEST_WORDS]
    return for_staff(ctx, Reply(parts, [_form("Teach an answer…", words)]))


def draft(ctx: Context, pressed: DraftLesson, click: Click) -> Reply:
    words, answer = typed(click, "words"), typed(click, "answer")
    again = _form("Edit…", words, answer)
    try:
        check_text(words, "The text to recognise", _LONGEST_WORDS)
        check_text(answer, "The answer", _LONGEST_ANSWER)
        _check_words(ctx, words)
        matches = _recent_matches(ctx, words)
    except Refusal as refusal:
        raise refused(refusal, again) from None
    told = note("Anyone who brings such a message gets this answer, guests too. I also tell those who had asked.")
    parts = [headline("Shall I learn this?"), *_shown(words, answer), *matches, told]
    return preview(parts, Teach(words, answer), "Teach it", again)


def _shown(words: str, answer: str) -> list[Part]:
    return [text(f"To a message with “{words}”, I answer:"), quote(answer)]


def _check_words(ctx: Context, words: str) -> None:
    for rule, message in lessons.known_messages(ctx.rulebook, words):
        raise _take_over(rule, message)
    if not lessons.is_telling(words):
        raise Refusal("That is too little to know a message by. Give more of its words, beside numbers and paths.")


def _take_over(rule: Rule, message: str) -> Refusal:
    reason = f"That would take over messages that the rule {rule.id} explains. Choose words that only the new one has."
    return Refusal(reason, quote(clip(message, 300)))


def _recent_matches(ctx: Context, words: str) -> list[Part]:
    """What one person pasted in private is neither shown nor counted, as in triage."""
    found = ctx.pool.queue(Selection(statuses=[Status.HELD]), brief_attributes(ctx))
    held = [job for job in found.jobs if lessons.has_words(job.ad.text("HoldReason"), words)]
    for case, *_ in group_by_rule(ctx.rulebook, map(Case.of_hold, held)):
        if (rule := ctx.rulebook.rule_for(case)) and rule.stands_alone:
            raise _take_over(rule, fingerprint(case.line))
    asked = ctx.store.support.answers.unexplained(ctx.now - ctx.settings.history, _MOST_COMPARED)
    shapes = {*(each.shape for each in asked), *(fingerprint(job.ad.text("HoldReason")) for job in found.jobs[:1000])}
    if not held and (mask := MASKED.search(words)) and any(words in shape for shape in shapes):
        raise Refusal(f"{mask[0]} stands for something that I masked. Take the words before it, or those after it.")
    queued = Counter(fingerprint(job.ad.text("HoldReason")) for job in held)
    rows = [(count(jobs, "held job"), shape) for shape, jobs in queued.most_common()]
    rows += [(f"Asked {count(a.times, 'time')}", a.shape) for a in asked if lessons.may_have_had(a.shape, words)]
    parts = [text("It matches these recent messages." if rows else "It matches no recent message that I may show.")]
    parts += [quote(f"{size}: {shape}") for size, shape in rows[:_MOST_LISTED]]
    if len(rows) > _MOST_LISTED:
        parts.append(note(f"And {len(rows) - _MOST_LISTED:,} more."))
    return [*parts, *gap_notes(found.gaps)]


def learn(ctx: Context, pressed: Teach, click: Click) -> Reply:
    with _changing:
        _check_words(ctx, pressed.words)  # a colleague may have been quicker
        record(ctx, f"teach “{pressed.words}”: {pressed.answer}")
        lesson = ctx.store.staff.lessons.add(pressed.words, pressed.answer, ctx.now)
        _take_up(ctx, ctx.store.staff.lessons.all())
    told = ", and am telling those who had asked" if _tell_askers(ctx, lesson) else ". I know of nobody who had asked"
    words = f"I have learnt it as answer {lesson.id}{told}."
    return Reply([text(words), note(f"To take it away: teach remove {lesson.id}")], route="replace")


def _tell_askers(ctx: Context, lesson: Lesson) -> bool:
    asked = ctx.store.staff.activity.askers(ctx.now - ctx.settings.history)
    stopped = {person for person, own in ctx.store.alerts.preferences.read().items() if own.stopped}
    parts = [
        headline("Staff have answered a message like one that I could not explain to you."),
        text(f"If yours says “{lesson.words}”:"),
        quote(lesson.answer),
    ]
    people = {person for shape, person in asked if lessons.may_have_had(shape, lesson.words)} - stopped
    for person in sorted(people):
        outbox.send(ctx.services, person, Message(parts), key=f"lesson/{lesson.id}/{person}")
    return bool(people)


def unlearn(ctx: Context, pressed: Unteach, click: Click) -> Reply:
    with _changing:
        lesson = _lesson(ctx, pressed.lesson)
        record(ctx, f"teach remove {lesson.id} “{lesson.words}”")
        ctx.store.staff.lessons.remove(lesson.id)
        _take_up(ctx, ctx.store.staff.lessons.all())
    in_files = " Its copy in your rule files still answers." * (lesson.rule in ctx.rulebook.by_id)
    return Reply([text(f"I have removed answer {lesson.id}.{in_files}")], route="replace")


def _lesson(ctx: Context, lesson_id: int) -> Lesson:
    for lesson in ctx.store.staff.lessons.all():
        if lesson.id == lesson_id:
            return lesson
    raise Refusal("I have no taught answer with that number. teach lists them.")


def _take_up(ctx: Context, known: Sequence[Lesson]) -> None:
    ctx.services.rulebook = lessons.with_lessons(ctx.rulebook, known)
