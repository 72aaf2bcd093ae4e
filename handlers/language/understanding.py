"""What a message means: by a command's name, as an amendment, or else by the classifier."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from handlers.core.command import Command
from handlers.core.invocation import Invocation, JobRef
from handlers.core.ports.language import Classifier
from handlers.core.reply import Refusal
from handlers.core.turn import Turn
from handlers.language import follow_ups, words
from handlers.language.arguments import in_own_words
from handlers.language.chances import Reading, command_of, moved, ranked, read_in_parts
from handlers.language.changes.reading import read_change
from handlers.language.clauses import clauses_of, hedges
from handlers.language.intent import LONGEST_QUESTION, intent_of, led_by_name
from handlers.language.job_words import parse, tidy, tokens_of, unknown_words
from handlers.language.meaning import Meaning
from handlers.language.new_values import without_old_figure
from handlers.language.orders import (
    calls_off,
    change_of_them,
    ends_in_an_order,
    is_a_note_for_later,
    is_of_another_thing,
    is_of_jobs,
    is_ordered,
    is_plain_order,
    names_jobs,
    only_reports,
    wishes,
)
from handlers.language.pointers import among, with_ids, with_the_other, without_stray_numbers
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import Values, attributes_in
from handlers.language.weighing import Scales
from handlers.language.worded_amendments import amended_as, has_amending_word
from rules.model.edits import BadEdit

SURE = 0.72
_SURE_OF_A_SETTING = 0.8  # such as a snooze, which takes effect with no preview
_SURE_OF_A_NO = 0.35  # dropping a preview loses nothing
_SURE_OF_A_FOLLOW_UP = 0.5  # that looks at the jobs which the talk is of, or plainly orders a change to them
_SURE_OF_OTHER_JOBS = 0.98  # for a change, with no word that adds or corrects
_VERY_SURE = 0.9
_NEARLY_ALIKE = ({"why", "status", "progress"}, {"why", "details"})  # either answers what lies between them
_WORTH_OFFERING, _WORTH_OFFERING_A_CHANGE = 0.015, 0.3
_OF_ALL = {"i", "ive", "mine", "everything", "anything", "else", "queue", "overall"}  # and not of the topic's jobs
_OF_ONE_TOPIC = ("details", "tail", "log", "show", "debug", "compare")
_MANY = {"many", "cluster", "batch", "submission"}
_AS_WELL = {"and", "also", "too", "then", "+", "plus", "after", "afterwards", "well"}
_STARRED = re.compile(r"^(?:\*(\d[\d.]*)|(\d[\d.]*\d)\*)(?!\S)")
_TOOL_AS_A_VERB = re.compile(r"\bcondor_(?=(?:release|hold|rm) (?:it|them|th[eio]se?|that)\b)", re.IGNORECASE)
_MOST_CHOICES = 3
_LONGEST_WITH_A_NAME = 15  # in tokens
_NEVER_UNASKED = ("unlink", "revoke", "close incident", "open incident", "update incident")  # they cannot be taken back


@dataclass(frozen=True)
class Listener:
    commands: Sequence[Command]
    classifier: Classifier
    staff: bool = False
    topic: Sequence[JobRef] = ()
    turn: Turn = field(default_factory=Turn)
    own_name: Callable[[Sequence[str]], str] = lambda words: ""  # the first that is in a name of the asker's campaigns
    siblings: Callable[[JobRef], Sequence[JobRef]] = lambda ref: ()  # the other jobs of its cluster

    def understand(self, message: str) -> Meaning:
        """Raises Refusal and BadEdit for an amendment that cannot be followed."""
        text, message = self._spelled_out(message)
        tokens = tokens_of(text)
        meaning = self._meaning(text, replace(parse(text), message=message), tokens)
        if not (meaning.asked and self._previews(meaning.asked.command)):
            return meaning
        only_tells = (self.turn.asked and only_reports(tokens)) or is_a_note_for_later(meaning.asked.command, tokens)
        return Meaning(choices=(meaning.asked,)) if only_tells else meaning

    def _spelled_out(self, message: str) -> tuple[str, str]:
        """Its tidy text and the message itself, with ids and values in place of the words that point at them."""
        text = tidy(message[:LONGEST_QUESTION])
        if text.count("*") == 1:
            text = _STARRED.sub(r"sorry \1\2", text)  # how a typo is corrected in chat
        typed = text
        text = _TOOL_AS_A_VERB.sub("", text)
        if self.turn.asked and not intent_of(text, self.commands):  # a command's numbers are as they were typed
            if self.turn.pending:
                text = without_old_figure(text, tokenise(text), self.turn.pending)
            if self._follows(text):
                text = without_stray_numbers(text, self.turn, self.topic)
        text = with_the_other(text, self.turn, self.topic, self.siblings)
        if not follow_ups.is_amendment(tokens := tokenise(text)) or tokens.of_kind("number"):
            text = with_ids(text, tokens, self.turn, self.topic)
        return text, message if text == typed else text

    def _meaning(self, text: str, heard: Invocation, tokens: Tokens) -> Meaning:
        if self.turn.series and calls_off(tokens):
            return Meaning(Invocation("never mind"))
        if asked := intent_of(heard.message, self.commands):
            return self._in_context(asked, tokens)
        if follow_ups.is_amendment(tokens) and (meaning := follow_ups.amended(tokens, self.turn, self.topic)):
            return replace(meaning, amends=True)
        if heard.jobs.refs and all(
            each.refs or each.kind == "mark" or each.word in words.CALLS_IT_A_JOB for each in tokens
        ):
            return Meaning(heard)
        meaning = self._classified(text, heard, tokens)
        unknown = (
            [] if meaning.asked or heard.jobs.refs or len(tokens) > _LONGEST_WITH_A_NAME else unknown_words(tokens)
        )
        if unknown and (name := self.own_name(unknown)):  # in "when will training start", its meaning only misleads
            masked = " ".join(words.A_NAME if token.word == name else token.text for token in tokens)
            return self._classified(masked, heard.of(replace(heard.jobs, name=heard.jobs.name or name)), tokens)
        return meaning

    def _classified(self, text: str, heard: Invocation, tokens: Tokens) -> Meaning:
        last_clause = "".join(clause.typed() for clause in clauses_of(tokens)[1:][-1:])
        led = led_by_name(text, self.commands) or intent_of(last_clause, self.commands)
        reading = (
            read_in_parts(self.classifier, text, tokens)
            if self._follows(text)
            else Reading(self.classifier.probabilities(text))
        )
        weighed = Scales(self._by_name, self.topic, self.turn).weighed(reading.chances, heard, tokens, led)
        order = ranked(moved(weighed, "set", "amend") if self._only_revalues(tokens) else weighed)
        likeliest = order[0][0]
        amends = command_of(likeliest) == "amend"
        # A change is read with its remarks, which may hold a condition or jobs to spare.
        is_change = self._previews(command_of(likeliest)) or (amends and self.turn.pending)
        if not is_change and (core := reading.without_remarks(likeliest)) and core != tokens:
            heard = heard.of(parse(core.typed()).jobs)
        if amends and (meaning := amended_as(likeliest, tokens, self.turn, self.topic)):
            return self._amending(meaning, order[0][1], heard, tokens)
        unamended = "why" if heard.jobs.refs or heard.jobs.name else "none"
        if self.topic and tokens.of_kind("size", "cpus"):
            unamended = "set"
        elif self._follows(text) and command_of(likeliest) in follow_ups.OF_JOBS:
            unamended = likeliest  # "and silence 12" follows on, and says what it wants
        return self._chosen(ranked(moved(dict(order), "amend", unamended)), heard, tokens, led)

    def _only_revalues(self, tokens: Tokens) -> bool:
        """Whether it gives an open edit a new value and names no jobs. The "big" of "go big, 16GB" is no name."""
        if not (self.turn.pending and self.turn.pending.command == "set" and tokens.of_kind("size", "cpus")):
            return False
        unknown = unknown_words(tokens)
        return not (change_of_them(tokens) or names_jobs(tokens) or (unknown and self.own_name(unknown)))

    def _amending(self, meaning: Meaning, chance: float, heard: Invocation, tokens: Tokens) -> Meaning:
        """A doubtful amendment of a change is only offered, the more so if it brings in other jobs."""
        if not (meaning.asked and self._previews(meaning.asked.command)):
            return replace(meaning, amends=True)
        is_new = not all(among(ref, self.topic) for ref in heard.jobs.refs)
        least = _SURE_OF_A_FOLLOW_UP if has_amending_word(tokens) else _SURE_OF_OTHER_JOBS if is_new else SURE
        asks = tokens.word(0) in ("is", "was", "does", "did", "has", "why", "where") and not tokens.find("possible")
        return replace(meaning, amends=True) if chance >= least and not asks else Meaning(choices=(meaning.asked,))

    def _chosen(
        self, order: Sequence[tuple[str, float]], heard: Invocation, tokens: Tokens, led: Invocation | None
    ) -> Meaning:
        """The likeliest label if it is sure enough, or else those that are worth a button."""
        options = [
            (self._invocation(label, heard, tokens, led), chance) for label, chance in order[: _MOST_CHOICES + 1]
        ]
        best, chance = options[0]
        if any({command_of(label) for label, _ in order[:2]} <= alike for alike in _NEARLY_ALIKE):
            chance += order[1][1] / 2
        if self._is_sure(best, chance, tokens):
            return self._in_context(best, tokens) if best else Meaning()
        choices = [asked for asked, chance in options if asked and self._is_worth_offering(asked, chance, tokens)]
        return Meaning(choices=tuple(choices[:_MOST_CHOICES]))

    def _follows(self, text: str) -> bool:
        return bool(self.turn.asked) and len(text) <= follow_ups.LONGEST

    @cached_property
    def _by_name(self) -> dict[str, Command]:
        return {each.name: each for each in self.commands if self.staff or each.access != "staff"}

    def _previews(self, name: str) -> bool:
        return name in self._by_name and self._by_name[name].previews

    def _invocation(self, label: str, heard: Invocation, tokens: Tokens, led: Invocation | None) -> Invocation | None:
        if command_of(label) == "none":
            return None
        if led and led.command == command_of(label) and led.command in ("explain", "snooze") and not led.message:
            return replace(led, message=heard.message)
        asked = in_own_words(label, heard, tokens, self.topic)
        points_back = tokens.words & {"it", "them"} or (self.turn.asked and asked.command in _OF_ONE_TOPIC)
        if self.topic and points_back and not tokens.words & {*words.JOB_NOUNS, "everything", "mine"}:
            asked = asked.of(replace(asked.jobs, mine=False))  # "my talk is at 3, should I just kill it?"
        # After a question about a job, "how many are running" is not asked of all that one has.
        is_of_all = asked.jobs.refs or asked.jobs.mine or asked.jobs.name or asked.jobs.user or tokens.words & _OF_ALL
        if asked.command == "status" and self.turn.asked and self.turn.asked.jobs.refs and not is_of_all:
            clusters = (replace(ref, proc=None) if tokens.words & _MANY else ref for ref in self.topic)
            return asked.of(replace(asked.jobs, refs=tuple(dict.fromkeys(clusters))))
        return asked

    def _is_sure(self, asked: Invocation | None, chance: float, tokens: Tokens) -> bool:
        if not asked:
            return chance >= _VERY_SURE
        if asked.command == "never mind" and self.turn.series:
            return chance >= _SURE_OF_A_NO
        if asked.command == "why" and ends_in_an_order(tokens):  # "they were left behind, clean them out"
            return False
        if not (command := self._by_name[asked.command]).changes:
            is_near = self.turn.asked and asked.command in (*follow_ups.QUESTIONS, "agree", "thanks")
            return chance >= (_SURE_OF_A_FOLLOW_UP if is_near else SURE)
        if not command.previews:
            return chance >= _SURE_OF_A_SETTING and command.name not in _NEVER_UNASKED
        if (hedges(tokens) and not tokens.of_kind("size", "cpus")) or is_of_another_thing(command.name, tokens):
            return False
        revalues = command.name == "set" and self.turn.pending and tokens.of_kind("size", "cpus")
        if revalues or is_ordered(command.name, tokens):
            if revalues or (self.turn.asked and self.topic and is_plain_order(command.name, tokens)):
                return chance >= _SURE_OF_A_FOLLOW_UP
            return chance >= (SURE if is_of_jobs(tokens) else _VERY_SURE)
        return chance >= _VERY_SURE and wishes(tokens)

    def _is_worth_offering(self, asked: Invocation, chance: float, tokens: Tokens) -> bool:
        """A change is not offered as a wild guess."""
        if asked.command in ("never mind", "yes") and not self.turn.series:
            return False
        is_final = asked.command in (*_NEVER_UNASKED, "forget me")
        is_wild = is_final or (self._previews(asked.command) and not tokens.words & words.VERBS)
        return chance >= (_WORTH_OFFERING_A_CHANGE if is_wild else _WORTH_OFFERING)

    def _in_context(self, asked: Invocation, tokens: Tokens) -> Meaning:
        """A change that names no jobs, or says "instead", amends the open preview."""
        pending = self.turn.pending
        if not (pending and self._previews(asked.command)):
            return Meaning(asked)
        with suppress(Refusal, BadEdit):  # it is refused once it is run
            asked = read_change(asked)
        jobs, corrects = asked.jobs, bool(tokens.words & follow_ups.CORRECTS)
        if not asked.change or asked.command == "undo":
            return Meaning(asked)
        if tokens.words & {"too", "also", "well"} and (both := follow_ups.joined(pending, asked)):
            return Meaning(both, replaces=True)
        if jobs.refs or jobs.name or jobs.user or jobs.mine or jobs.states or jobs.cause or jobs.traits or jobs.spared:
            return Meaning(asked, replaces=corrects)
        if asked.command == "release" and pending.command != "hold" and tokens.words & _AS_WELL:
            return follow_ups.with_values(pending, Values(tokens), self.turn, releases=True)
        if asked.command == "set" and (asked.change.values or asked.growth):
            values = Values(tokens, dict(asked.change.values), dict(asked.growth))
            if not attributes_in(tokens) and (meaning := follow_ups.amended(tokens, self.turn, self.topic)):
                return meaning  # the value is for whichever request the preview edits
            return follow_ups.with_values(pending, values, self.turn, True if asked.change.then else None)
        return Meaning(asked.of(pending.jobs), replaces=True)
