"""What a message means: by a command's name, as an amendment, or else by the classifier."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from handlers.core.command import Command
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.language import Classifier
from handlers.core.reply import Refusal
from handlers.core.turn import Turn
from handlers.language import follow_ups, orders, words
from handlers.language.arguments import in_own_words
from handlers.language.asides import only_quotes, sounds_like_an_aside
from handlers.language.chances import Reading, command_of, moved, ranked, read_in_parts
from handlers.language.changes.places import as_an_exception
from handlers.language.changes.reading import read_change, with_a_reason, without_a_reason
from handlers.language.conditions import unkept_in
from handlers.language.figures import with_units
from handlers.language.intent import LONGEST_QUESTION, intent_of, is_only_a_command, led_by_name
from handlers.language.job_words import looks_around, parse, tidy, tokens_of
from handlers.language.meaning import Meaning
from handlers.language.names import unknown_words, with_owner_spelled, with_years_joined
from handlers.language.other_jobs import THE_REST
from handlers.language.pointers import Pointers
from handlers.language.remarks import change_in, question_in
from handlers.language.sureness import SURE, SURE_OF_A_NO, Sureness
from handlers.language.tokens import Tokens
from handlers.language.values import Values, attributes_in, has_a_value
from handlers.language.weighing import Scales
from handlers.language.worded_amendments import amended_as
from rules.model.edits import BadEdit

_NEARLY_ALIKE = ({"why", "status", "progress"}, {"why", "details"})  # either answers what lies between them
_OF_ALL = {"i", "ive", "mine", "everything", "anything", "else", "queue", "overall"}  # and not of the topic's jobs
_OF_CLUSTERS = ("status", "progress", "why", "usage", "watch", "mute")
_OF_THE_CLUSTER = ("cluster", "batch", "submission", "they all", *THE_REST)
_AS_WELL = {"and", "also", "too", "then", "+", "plus", "after", "afterwards", "well"}
_STARRED = re.compile(r"^(?:\*(\d[\d.]*)|(\d[\d.]*\d)\*)(?!\S)")
_TOOL_AS_A_VERB = re.compile(r"\bcondor_(?=(?:release|hold|rm) (?:it|them|th[eio]se?|that)\b)", re.IGNORECASE)
_MOST_CHOICES = 3
_LONGEST_WITH_A_NAME = 15  # in tokens


@dataclass(frozen=True)
class Listener:
    commands: Sequence[Command]
    classifier: Classifier
    staff: bool = False
    topic: Sequence[JobRef] = ()
    turn: Turn = field(default_factory=Turn)
    own_name: Callable[[Sequence[str]], str] = lambda words: ""  # the first that is in a name of the asker's campaigns
    has: Callable[[str, str], bool] = lambda user, word: False  # a campaign with that word in its name
    siblings: Callable[[JobRef], Sequence[JobRef]] = lambda ref: ()  # the other jobs of its cluster

    def understand(self, message: str) -> Meaning:
        """Raises Refusal and BadEdit for an amendment that cannot be followed."""
        typed, because = without_a_reason(tidy(message[:LONGEST_QUESTION]))
        message = typed if because else message
        asked = intent_of(message, self.commands)
        if (text := self._spelled_out(typed, is_command=bool(asked))) != typed:
            message, asked = text, intent_of(text, self.commands)
        heard, tokens = replace(parse(text), message=message), tokens_of(text)
        if self.turn.series and orders.calls_off(tokens):
            return Meaning(Invocation("never mind"))
        if orders.drops_a_requirement(tokens):  # the diagnosis knows which clause that is, and has a button for it
            return Meaning(heard.of(replace(heard.jobs, mine=heard.jobs.mine and not self.topic)))
        meaning = self._in_context(asked, tokens) if asked else self._worded(text, heard, tokens)
        if because:
            choices = tuple(with_a_reason(each, because) for each in meaning.choices)
            meaning = replace(meaning, asked=meaning.asked and with_a_reason(meaning.asked, because), choices=choices)
            text, asked = f"{text} {because}", asked and with_a_reason(asked, because)
        if meaning.asked and self._is_an_aside(meaning.asked, text, is_exact=bool(asked and is_only_a_command(asked))):
            return Meaning(choices=(meaning.asked,))
        return meaning

    def _is_an_aside(self, asked: Invocation, text: str, *, is_exact: bool) -> bool:
        """A change that is to wait for something opens no preview anyway, and has an answer of its own."""
        if not self._previews(asked.command) or unkept_in(asked, is_change=True).condition:
            return False
        return only_quotes(text) or (not is_exact and sounds_like_an_aside(self.classifier, text))

    def _spelled_out(self, text: str, *, is_command: bool) -> str:
        """With ids and values in place of the words that point at them. A command's numbers stay as they are."""
        if text.count("*") == 1:
            text = _STARRED.sub(r"sorry \1\2", text)  # how a typo is corrected in chat
        if self.turn.pending and self.turn.pending.command != "exclude":
            text = as_an_exception(text)
        text = with_years_joined(_TOOL_AS_A_VERB.sub("", text), self.own_name)
        text = with_owner_spelled(text, self.has) if len(text) <= follow_ups.LONGEST else text
        text = Pointers(self.turn, self.topic, self.siblings).with_ids(text)
        return with_units(text, self.turn, self.topic) if self._follows(text) and not is_command else text

    def _worded(self, text: str, heard: Invocation, tokens: Tokens) -> Meaning:
        if again := follow_ups.for_another_span(tokens, self.turn.asked):
            return Meaning(again, amends=True)
        if follow_ups.is_amendment(tokens) and (meaning := follow_ups.amended(tokens, self.turn, self.topic)):
            return replace(meaning, amends=True)
        said = {each.word for each in tokens if not (each.refs or each.kind == "mark")}
        if heard.jobs.refs and said <= words.CALLS_IT_A_JOB:
            return Meaning(heard)
        meaning = self._classified(text, heard, tokens)
        is_settled = meaning.asked or heard.jobs.refs or len(tokens) > _LONGEST_WITH_A_NAME
        unknown = [] if is_settled else unknown_words(tokens)
        if unknown and (name := self.own_name(unknown)):  # in "when will training start", its meaning only misleads
            masked = " ".join(words.A_NAME if token.word == name else token.text for token in tokens)
            return self._classified(masked, heard.of(replace(heard.jobs, name=heard.jobs.name or name)), tokens)
        return meaning

    def _classified(self, text: str, heard: Invocation, tokens: Tokens) -> Meaning:
        led, whole = led_by_name(text, self.commands), tokens
        reading = read_in_parts(self.classifier, text, tokens if self._follows(text) else Tokens())
        weighed = Scales(self._by_name, self.topic, self.turn).weighed(reading.chances, heard, tokens, led)
        order = ranked(moved(weighed, "set", "amend") if self._only_revalues(tokens) else weighed)
        likeliest, chance = order[0]
        takes_effect = self.turn.asked and self.turn.asked.command == "snooze"
        is_open = command_of(likeliest) == "amend" or (chance < SURE and not takes_effect)
        if is_open and (again := follow_ups.for_another_span(tokens, self.turn.asked, in_any_words=True)):
            return Meaning(again, amends=True)
        if reading.parts:
            heard, tokens = self._without_remarks(reading, likeliest, heard, tokens)
        has_value = has_a_value(tokens)
        if command_of(likeliest) == "amend" and (
            meaning := amended_as(likeliest, tokens if has_value else whole, self.turn, self.topic)
        ):
            return self._amending(meaning, chance + dict(order).get("set", 0) * has_value, whole, text)
        is_of_jobs = heard.jobs.refs or heard.jobs.name or (self.topic and likeliest == "amend/again")
        says_no = self.turn.series and "no" in whole.part(0, 3).words and not whole.find("no problem", "no worries")
        nothing = "never mind" if says_no or dict(order).get("never mind", 0) >= SURE_OF_A_NO else "none"
        unamended = "set" if (self.topic or heard.jobs.refs) and has_value else "why" if is_of_jobs else nothing
        if likeliest == "amend/again" and not (is_of_jobs or self.turn.asked):  # "any news?"
            unamended = "triage" if self.staff else "status"
        if self._follows(text) and command_of(likeliest) in follow_ups.OF_JOBS:
            unamended = likeliest  # "and silence 12" follows on, and says what it wants
        return self._chosen(ranked(moved(dict(order), "amend", unamended)), heard, tokens, led)

    def _without_remarks(self, read: Reading, label: str, heard: Invocation, said: Tokens) -> tuple[Invocation, Tokens]:
        if command_of(label) in follow_ups.OF_JOBS:
            said, jobs = question_in(read, label)
            return heard.of(jobs), said
        if command_of(label) in ("amend", "set", "release", "hold", "remove", "stream"):
            said = change_in(read, label, heard.jobs.name and self.own_name(heard.jobs.name.lower().split()))
            heard = replace(parse(said.typed().lstrip(",.;:!?-( ")), message=heard.message)
        return heard, said

    def _only_revalues(self, tokens: Tokens) -> bool:
        """Whether it gives an open edit a new value and names no jobs. The "big" of "go big, 16GB" is no name."""
        if not (self.turn.pending and self.turn.pending.command == "set" and has_a_value(tokens)):
            return False
        unknown = unknown_words(tokens)
        return not (orders.change_of_them(tokens) or orders.names_jobs(tokens) or (unknown and self.own_name(unknown)))

    def _amending(self, meaning: Meaning, chance: float, tokens: Tokens, text: str) -> Meaning:
        """A doubtful amendment of a change is only offered."""
        if not (meaning.asked and self._previews(meaning.asked.command)):
            return replace(meaning, amends=True)
        if self.turn.pending and follow_ups.are_alike(meaning.asked, self.turn.pending):
            objects = tokens.part(0, 5).find("dont ,", "dont !", "stop ,", "stop !")  # "don't, 12 is the good one"
            return Meaning(Invocation("never mind" if objects else "agree"))
        is_sure = self._sureness(text).is_sure_of_amendment(meaning.asked, chance, tokens)
        return replace(meaning, amends=True) if is_sure else Meaning(choices=(meaning.asked,))

    def _chosen(
        self, order: Sequence[tuple[str, float]], heard: Invocation, tokens: Tokens, led: Invocation | None
    ) -> Meaning:
        """The likeliest label if it is sure enough, or else those that are worth a button."""
        options = [(self._invocation(each, heard, tokens, led), chance) for each, chance in order[: _MOST_CHOICES + 1]]
        best, chance = options[0]
        if any({command_of(label) for label, _ in order[:2]} <= alike for alike in _NEARLY_ALIKE):
            chance += order[1][1] / 2
        sureness = self._sureness(tidy(heard.message))
        if sureness.is_sure(best, chance, tokens):
            return self._in_context(best, tokens) if best else Meaning()
        choices = [asked for asked, chance in options if asked and sureness.is_worth_offering(asked, chance, tokens)]
        return Meaning(choices=tuple(choices[:_MOST_CHOICES]))

    def _sureness(self, text: str) -> Sureness:
        return Sureness(self._by_name, self.classifier, self.topic, self.turn, text * self._follows(text))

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
        if self.topic and (self.turn.asked or tokens.words & {"it", "them"}) and not _says_own_jobs(tokens):
            asked = asked.of(replace(asked.jobs, mine=False))  # "my talk is at 3, should I just kill it?"
        if self.topic and orders.only_names(asked.command, tokens):
            return replace(asked, arguments="")
        if self.topic and asked.command == "release" and orders.only_reports(tokens) and not orders.names_jobs(tokens):
            return replace(asked, jobs=JobSelector(), arguments="")
        is_of_a_campaign = bool(self.turn.asked and self.turn.asked.command not in ("why", "details", "tail", "log"))
        if asked.command in _OF_CLUSTERS[:3] and looks_around(tokens, after_a_campaign=is_of_a_campaign):
            return replace(asked, topic=())
        # After a question about a job, "how many are running" is not asked of all that one has.
        is_of_all = heard.jobs.refs or asked.jobs.mine or asked.jobs.name or asked.jobs.user or tokens.words & _OF_ALL
        if is_of_all or not (self.turn.asked and self.turn.asked.jobs.refs and asked.command in _OF_CLUSTERS):
            return asked
        if tokens.find(*_OF_THE_CLUSTER, *["many"] * (asked.command in _OF_CLUSTERS[:2])):
            clusters = dict.fromkeys(replace(ref, proc=None) for ref in self.topic)
            return asked.of(replace(asked.jobs, refs=tuple(clusters)))
        return asked.of(replace(asked.jobs, refs=tuple(self.topic))) if asked.command == "status" else asked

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
        if follow_ups.joins(tokens) and (both := follow_ups.joined(pending, asked)):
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


def _says_own_jobs(tokens: Tokens) -> bool:
    owned = (tokens.part(at, at + 4).words for at, token in enumerate(tokens) if token.word in words.MINE)
    nouns = {*words.JOB_NOUNS, "dag", "stuff", "thing"}
    return bool(tokens.words & {"everything", "mine", "jobs"}) or any(each & nouns for each in owned)
