"""Weighs the classifier's chances by what it does not see: the conversation, and which words are orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from handlers.core.command import Command
from handlers.core.invocation import Invocation, JobRef
from handlers.core.turn import Turn
from handlers.language import follow_ups, words
from handlers.language.chances import REMARK, TOLD, Chances, command_of, moved
from handlers.language.clauses import clauses_of, forbidden, is_of_alerts, is_order, verb_of, wonders
from handlers.language.firmness import ASKS, firmness
from handlers.language.new_values import releases_in
from handlers.language.orders import ANY_CHANGE, change_of_them, is_of_jobs, reports_a_fix
from handlers.language.pointers import among
from handlers.language.tokens import Tokens
from handlers.language.values import attributes_in
from rules.engine import faq

# How much likelier a label is, given what the classifier does not see.
_NAME_LEADS, _ITS_VERB, _JOB_IS_NAMED, _POINTS_BACK, _ADDRESSED = 2.0, 6.0, 0.2, 0.3, 0.4
_PREVIEW_IS_OPEN, _OFF_TOPIC, _UNFIT, _FIRM = 3.0, 0.4, 0.05, 0.15
_OF_ANY_JOB = ("faq:release", "faq:effects", "faq:retries", "faq:resubmit")  # they are asked of named jobs too
_HOW_TO = {"rerun": "resubmit", "restart": "resubmit", "set": "editing", "exclude": "choosing-machines"}
_HOW_TO |= {name: name for name in ("hold", "release", "remove")}
_OWN_LABELS = ("none", "amend", "never mind", "yes", "code", "faq")
_NO_JOB_AT_HAND = 0.8
_ACTS = ("hold", "release", "remove", "restart")
_UNDONE_BY = {"watch": "unwatch", "unwatch": "watch", "mute": "unmute", "unmute": "mute"}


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
        # A preview's own jobs can neither join nor replace it.
        is_own = self.turn.pending and heard.jobs.refs and all(among(ref, self.topic) for ref in heard.jobs.refs)
        unfit: tuple[str, ...] = ("amend", "amend/too") if is_own else ()
        if heard.jobs.refs and not (self.turn.asked and self.turn.asked.change):  # nothing to leave them out of
            unfit += ("amend/without",)
        is_firm = (self.turn.pending or heard.jobs.refs) and firmness(tokens) == ASKS
        for label, chance in chances.items():
            name = command_of(label)
            if (name not in by_name and name not in _OWN_LABELS) or (label == TOLD and not self.turn.asked):
                continue
            if label in unfit:
                chance *= _UNFIT
            if label == TOLD and is_firm:
                chance *= _FIRM
            if led and led.command == name != "why":  # all sorts of questions begin with that
                chance *= _NAME_LEADS
            if of_alerts and self._previews(name):
                continue
            if verbs & words.CHANGE_VERBS.get(name, set()):
                chance *= _ITS_VERB
            elif denied & words.CHANGE_VERBS.get(name, set()):
                continue
            if name in ("tail", "log") and not (self.topic or heard.jobs.refs or heard.jobs.name or heard.jobs.mine):
                chance *= _NO_JOB_AT_HAND
            if self.turn.pending and name == self.turn.pending.command in _ACTS and not heard.jobs.refs:
                chance *= _OFF_TOPIC if verbs.isdisjoint(words.CHANGE_VERBS[name]) else 1  # "rather than holding it"
            if label == "none/channel":
                chance *= _ADDRESSED
            if self.turn.series and not (is_question or verbs & ANY_CHANGE):
                is_about_it = name in ("never mind", "amend") or label == TOLD
                chance *= _PREVIEW_IS_OPEN if is_about_it else 1 if self._previews(name) else _OFF_TOPIC
            if name == "faq" and self.turn.asked and not is_question and "?" not in tokens.words:
                chance *= _OFF_TOPIC
            if name in ("faq", "none") and label not in declining and label not in (*_OF_ANY_JOB, TOLD):
                chance *= _JOB_IS_NAMED if heard.jobs.refs else _POINTS_BACK if points_back else 1
            weighed[label] = chance
        return self._merged(weighed, heard, tokens, orders)

    def _merged(
        self, weighed: dict[str, float], heard: Invocation, tokens: Tokens, orders: Sequence[Tokens]
    ) -> dict[str, float]:
        """Gives a label's chance to the one that it comes to in this conversation."""
        is_question = wonders(tokens)
        names_more = heard.jobs.refs or (self.turn.pending and tokens.of_kind("size", "cpus"))
        change, previewed = change_of_them(tokens), self.turn.pending and self.turn.pending.command
        if self.turn.asked and "?" not in tokens.words:
            weighed = moved(weighed, TOLD, change or "thanks/ok")
            weighed = weighed if names_more else moved(weighed, REMARK, change or "thanks/ok")
        if heard.jobs.refs and "?" in tokens.words and not self.turn.pending:  # "and 13 is for the same reason?"
            weighed = moved(weighed, TOLD, "amend")
        opposite = _UNDONE_BY.get(self.turn.asked.command) if self.turn.asked else None
        if opposite and follow_ups.takes_back(tokens) and not (heard.jobs.refs or tokens.words & _UNDONE_BY.keys()):
            for label in ("never mind", "amend", "undo", *_UNDONE_BY):  # there is no other way to amend it
                weighed = moved(weighed, label, opposite)
        if not self.turn.asked and weighed.get("compare", 0) > weighed.get(REMARK, 0) / 2:
            weighed = moved(weighed, REMARK, "compare")  # "it ran fine on Monday", with no request to stand beside
        last = self.turn.pending or (None if self.turn.asked and self.turn.asked.change else self.turn.asked)
        has_other = not all(among(ref, self.topic) for ref in heard.jobs.refs)
        if last and has_other and not (is_question or any(token.refs for each in orders for token in each)):
            weighed = moved(weighed, last.command, "amend")  # "12.1 is the one to delete"
            may_ask_why = heard.jobs.states or heard.jobs.traits or "why" in tokens.words
            may_ask_why = may_ask_why or not (last.jobs.refs or self.topic)
            if (follow_ups.corrects(tokens) or not last.change) and not may_ask_why:
                weighed = moved(weighed, "why", "amend")
        if last and heard.jobs.refs and not (last.change or last.jobs.refs or self.topic) and wonders(tokens):
            weighed = moved(weighed, "amend", "why")  # the last question was of no jobs
        if previewed == "hold" and not change and tokens.find("let it", "let them"):
            weighed = moved(weighed, "release", "never mind")  # "let them run"
        is_of_others = change or heard.jobs.refs or tokens.words & {*words.EXCEPTIONS, *words.EVERYTHING, *words.MINE}
        if previewed == "set" and releases_in(tokens) and not is_of_others:
            adds = tokens.word(0) == "and"  # "and let it run again"
            for label in ("release", "restart", "rerun", *["never mind"] * adds):
                weighed = moved(weighed, label, "amend")
        if tokens.of_kind("size", "cpus", "percent"):  # "8GB and release it" is one edit
            weighed = moved(weighed, "release", "set")
        elif _gives_time(tokens):  # which no edit of the bot's does
            weighed = moved(moved(weighed, "set", "faq:more-time"), "release", "faq:more-time")
        elif change:  # "actually release them instead" is that change, whatever it amends
            weighed = moved(moved(weighed, "amend", change), "never mind", change)
        has_mended = self.turn.asked and tokens.find("now what", "what now", "what next") and reports_a_fix(tokens)
        in_question = (label for label in weighed if is_question and not (has_mended and label == "release"))
        for label in [label for label in in_question if self._previews(command_of(label))]:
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


def _gives_time(tokens: Tokens) -> bool:
    """As "give them 2 hours and release" does. "Give it 5 min, then release it" waits."""
    found = tokens.find("give it", "give them")
    return bool(found) and tokens.kind(found.stop) == "span" and not (attributes_in(tokens) or "then" in tokens.words)
