"""Weighs the classifier's chances by what it does not see: the conversation, and which words are orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from handlers.core.command import Command
from handlers.core.invocation import Invocation, JobRef
from handlers.core.turn import Turn
from handlers.language import follow_ups, words
from handlers.language.chances import REMARK, TOLD, Chances, command_of, moved
from handlers.language.clauses import clauses_of, forbidden, is_of_alerts, is_order, verb_of, wonders
from handlers.language.orders import ANY_CHANGE, change_of_them, is_of_jobs
from handlers.language.pointers import among
from handlers.language.tokens import Token, Tokens
from handlers.language.worded_amendments import has_amending_word
from rules.engine import faq

# How much likelier a label is, given what the classifier does not see.
_NAME_LEADS, _ITS_VERB, _JOB_IS_NAMED, _POINTS_BACK, _ADDRESSED = 2.0, 6.0, 0.2, 0.3, 0.4
_PREVIEW_IS_OPEN, _OFF_TOPIC, _UNFIT = 3.0, 0.4, 0.05
_OF_ANY_JOB = ("faq:release", "faq:effects", "faq:retries", "faq:resubmit")  # they are asked of named jobs too
_HOW_TO = {
    "hold": "hold",
    "release": "release",
    "remove": "remove",
    "rerun": "resubmit",
    "restart": "resubmit",
    "set": "editing",
    "exclude": "choosing-machines",
}
_OWN_LABELS = ("none", "amend", "never mind", "yes", "code", "faq")


@dataclass(frozen=True)
class Scales:
    commands: Mapping[str, Command]  # that this person has, by name
    topic: Sequence[JobRef]
    turn: Turn

    def weighed(self, chances: Chances, heard: Invocation, tokens: Tokens, led: Invocation | None) -> dict[str, float]:
        """A label whose command this person does not have is left out."""
        by_name, declining = self.commands, {f"faq:{entry.id}" for entry in faq.entries().values() if entry.declines}
        orders = [clause for clause in clauses_of(tokens) if is_order(clause) and is_of_jobs(clause)]
        verbs = {verb_of(clause) for clause in orders if not clause.word(1).endswith("ing")}  # "stop sending"
        is_question, weighed = wonders(tokens), dict[str, float]()
        of_alerts, denied = is_of_alerts(tokens), forbidden(tokens)
        points_back = self.topic and tokens.words & {"it", "its", "they", "them"}
        unfit = {*self._unfit_amendments(heard.jobs.refs), *([TOLD] if has_amending_word(tokens) else [])}
        for label, chance in chances.items():
            name = command_of(label)
            if (name not in by_name and name not in _OWN_LABELS) or (label == TOLD and not self.turn.asked):
                continue
            if label in unfit:
                chance *= _UNFIT
            if led and led.command == name != "why":  # all sorts of questions begin with that
                chance *= _NAME_LEADS
            if of_alerts and self._previews(name):
                continue
            if verbs & words.CHANGE_VERBS.get(name, set()):
                chance *= _ITS_VERB
            elif denied & words.CHANGE_VERBS.get(name, set()):
                continue
            if name == "show" and self.turn.asked and any(map(_is_an_attribute, tokens)):
                chance *= _ITS_VERB
            if label == "none/channel":
                chance *= _ADDRESSED
            if self.turn.series and not (is_question or verbs & ANY_CHANGE):
                is_about_it = name in ("never mind", "amend") or label == TOLD
                chance *= _PREVIEW_IS_OPEN if is_about_it else 1 if self._previews(name) else _OFF_TOPIC
            if name == "faq" and self.turn.asked and not is_question and "?" not in tokens.words:
                chance *= _OFF_TOPIC
            if name in ("faq", "none") and label not in declining and label not in (*_OF_ANY_JOB, TOLD):
                chance *= _JOB_IS_NAMED if heard.jobs.refs else _POINTS_BACK if points_back else 1
            elif self.turn.asked and points_back and name not in (*follow_ups.OF_JOBS, *_OWN_LABELS):
                chance *= 1 if self._previews(name) else _POINTS_BACK
            weighed[label] = chance
        return self._merged(weighed, heard, tokens, orders)

    def _unfit_amendments(self, named: Sequence[JobRef]) -> tuple[str, ...]:
        """Only a preview's own jobs can be left out or kept, and only others can join or replace them."""
        if not (named and self.turn.pending):
            return ()
        is_new = not all(among(ref, self.turn.pending.jobs.refs or self.topic) for ref in named)
        return ("amend/without", "amend/only") if is_new else ("amend", "amend/too")

    def _merged(
        self, weighed: dict[str, float], heard: Invocation, tokens: Tokens, orders: Sequence[Tokens]
    ) -> dict[str, float]:
        """Gives a label's chance to the one that it comes to in this conversation."""
        is_question = wonders(tokens)
        names_more = heard.jobs.refs or (self.turn.pending and tokens.of_kind("size", "cpus"))
        change = change_of_them(tokens)
        if self.turn.asked and "?" not in tokens.words:
            weighed = moved(weighed, TOLD, change or "thanks/ok")
            weighed = weighed if names_more else moved(weighed, REMARK, change or "thanks/ok")
        last = self.turn.pending or (None if self.turn.asked and self.turn.asked.change else self.turn.asked)
        if last and heard.jobs.refs and follow_ups.corrects(tokens) and not (orders or is_question):
            weighed = moved(weighed, last.command, "amend")  # "oops, 12.1 is the one I want gone"
            if not (heard.jobs.states or heard.jobs.traits):  # it says nothing of the job that could be asked about
                weighed = moved(weighed, "why", "amend")
        if change:  # "actually release them instead" is that change, whatever it amends
            weighed = moved(moved(weighed, "amend", change), "never mind", change)
        for label in [label for label in weighed if is_question and self._previews(command_of(label))]:
            weighed = moved(weighed, label, self._in_place_of(command_of(label), heard, tokens))
        if "faq:release" in weighed and (heard.jobs.refs or (self.topic and tokens.words & {"it", "them"})):
            return moved(weighed, "faq:release", "why")  # the cause has to be mended first
        return weighed

    def _previews(self, name: str) -> bool:
        return name in self.commands and self.commands[name].previews

    def _in_place_of(self, change: str, heard: Invocation, tokens: Tokens) -> str:
        """A question about a change is answered, and the change is not offered."""
        has_jobs = heard.jobs.refs or self.topic
        asks_how = tokens.find("how do", "how to", "how can", "command", "type")
        if change in _HOW_TO and (not has_jobs or (asks_how and change != "release")):
            return f"faq:{_HOW_TO[change]}"
        return "why"


def _is_an_attribute(token: Token) -> bool:
    """By its shape, as NumJobStarts is."""
    text = token.text
    return (
        text.isalpha() and text[:2].istitle() and not text[1:].islower() and not text.endswith(("Error", "Exception"))
    )
