"""How likely a reading must be for the bot to act on it, and for the bot to offer it as a button."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from handlers.core.command import Command
from handlers.core.invocation import Invocation, JobRef
from handlers.core.ports.language import Classifier
from handlers.core.turn import Turn
from handlers.language import follow_ups, orders, words
from handlers.language.asides import sounds_meant
from handlers.language.clauses import clauses_of, hedges, wonders
from handlers.language.firmness import HINTS, firmness
from handlers.language.pointers import among
from handlers.language.tokens import Tokens
from handlers.language.values import has_a_value

SURE = 0.72
SURE_OF_A_NO = 0.35  # dropping a preview loses nothing
_SURE_OF_A_SETTING = 0.8  # such as a snooze, which takes effect with no preview
_SURE_OF_A_FOLLOW_UP = 0.5  # that looks at the jobs which the talk is of, or plainly orders a change to them
_SURE_IN_PASSING = 0.55  # of a general answer to a follow-up, whose "it" and "that" make the classifier unsure
_SURE_OF_AN_AMENDMENT = (0.98, 0.75, 0.5)  # of a change, by how firmly it is worded
_SURE_OF_A_WISH, _VERY_SURE = 0.85, 0.9
_WORTH_OFFERING, _WORTH_OFFERING_A_CHANGE = 0.015, 0.3
_SMALL_TALK = ("agree", "thanks", "yes")
_NEVER_UNASKED = ("unlink", "revoke", "close incident", "open incident", "update incident")  # they cannot be taken back


@dataclass(frozen=True)
class Sureness:
    commands: Mapping[str, Command]  # that this person has, by name
    classifier: Classifier
    topic: Sequence[JobRef]
    turn: Turn
    follow_up: str  # the message, if it is one

    def is_sure(self, asked: Invocation | None, chance: float, tokens: Tokens) -> bool:
        """None stands for a message that asks for nothing."""
        if not asked:
            return chance >= _VERY_SURE
        if asked.command == "never mind" and self.turn.series:
            return chance >= SURE_OF_A_NO
        if not (command := self.commands[asked.command]).changes:
            is_near = self.turn.asked and asked.command in (*follow_ups.QUESTIONS, "agree", "thanks")
            is_in_passing = self.follow_up and asked.command == "faq" and (wonders(tokens) or hedges(tokens))
            return chance >= (_SURE_OF_A_FOLLOW_UP if is_near else _SURE_IN_PASSING if is_in_passing else SURE)
        if not command.previews:
            is_named = any(clause.word(0) == command.name for clause in clauses_of(tokens)) and not wonders(tokens)
            return chance >= (SURE if is_named else _SURE_OF_A_SETTING) and command.name not in _NEVER_UNASKED
        return not orders.looks_back(tokens) and (
            self._is_asked_for(command.name, chance, tokens)
            or (orders.may_order(command.name, tokens) and self._sounds_meant(chance))
        )

    def is_sure_of_amendment(self, asked: Invocation, chance: float, tokens: Tokens) -> bool:
        """Of a change. One that brings in other jobs needs firmer words."""
        telling = [each for each in clauses_of(tokens) if each.of_kind("job", "number", "size", "cpus")] or [tokens]
        is_a_question = tokens.word(len(tokens) - 1) == "?" and wonders(tokens)
        asks = (is_a_question or any(map(wonders, telling))) and not tokens.find("possible", "about", "what if")
        known = [*self.topic, *(self.turn.pending.jobs.refs if self.turn.pending else ())]
        adds_jobs = asked.jobs.mine or not all(among(ref, known) for ref in asked.jobs.refs)
        is_firm = chance >= _SURE_OF_AN_AMENDMENT[max(firmness(tokens), HINTS * (not adds_jobs))]
        return not (asks or orders.looks_back(tokens)) and (is_firm or (not adds_jobs and self._sounds_meant(chance)))

    def is_worth_offering(self, asked: Invocation, chance: float, tokens: Tokens) -> bool:
        """A change is not offered as a wild guess, and small talk never."""
        if asked.command in _SMALL_TALK or (asked.command == "never mind" and not self.turn.series):
            return False
        is_final, command = asked.command in (*_NEVER_UNASKED, "forget me"), self.commands.get(asked.command)
        is_wild = is_final or (command and command.previews and not tokens.words & words.VERBS)
        return chance >= (_WORTH_OFFERING_A_CHANGE if is_wild else _WORTH_OFFERING)

    def _is_asked_for(self, change: str, chance: float, tokens: Tokens) -> bool:
        """By the message's grammar."""
        if (hedges(tokens) and not tokens.of_kind("size", "cpus")) or orders.is_of_another_thing(change, tokens):
            return False
        revalues = change == "set" and self.turn.pending and has_a_value(tokens)
        if revalues or orders.is_ordered(change, tokens):
            if revalues or (self.turn.asked and self.topic and orders.is_plain_order(change, tokens)):
                return chance >= _SURE_OF_A_FOLLOW_UP
            return chance >= (SURE if orders.is_of_jobs(tokens) else _VERY_SURE)
        if self.topic and orders.only_names(change, tokens):
            return chance >= SURE
        return orders.wishes(tokens) and chance >= (_SURE_OF_A_WISH if self.turn.asked else _VERY_SURE)

    def _sounds_meant(self, chance: float) -> bool:
        """A follow-up that is no order by its grammar, and that both pairs of heads take for a request."""
        return chance >= _SURE_OF_A_WISH and bool(self.follow_up) and sounds_meant(self.classifier, self.follow_up)
