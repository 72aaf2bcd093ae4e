"""What a message means: by a command's name, as an amendment, or else by the classifier."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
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
from handlers.language.changes.reading import read_change
from handlers.language.clauses import clauses_of, forbidden, hedges, is_of_alerts, is_order, sentence_of, wonders
from handlers.language.intent import LONGEST_QUESTION, intent_of, led_by_name
from handlers.language.job_words import parse, tidy, tokens_of, unknown_words
from handlers.language.meaning import Meaning
from handlers.language.new_values import without_old_figure
from handlers.language.pointers import with_ids
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import Values, attributes_in
from rules.engine import faq
from rules.model.edits import BadEdit

SURE = 0.72
_SURE_OF_A_SETTING = 0.8  # such as a snooze, which takes effect with no preview
_SURE_OF_A_NO = 0.5  # dropping a preview loses nothing
_VERY_SURE = 0.9
_NEARLY_ALIKE = ({"why", "status", "progress"}, {"why", "details"})  # either answers what lies between them
_WORTH_OFFERING, _WORTH_OFFERING_A_CHANGE = 0.015, 0.3
_MOST_CHOICES = 3
_LONGEST_WITH_A_NAME = 15  # in tokens
_NEVER_UNASKED = ("unlink", "revoke", "close incident", "open incident", "update incident")  # they cannot be taken back
# How much likelier a label is, given what the classifier does not see.
_NAME_LEADS, _ITS_VERB, _JOB_IS_NAMED, _POINTS_BACK, _ADDRESSED = 2.0, 6.0, 0.2, 0.3, 0.4
_PREVIEW_IS_OPEN = 3.0
_MAY_CALL_OFF = {"cancel", "abort", "stop", "scrap", "bin", "ditch", "hold"}
_ANY_CHANGE = frozenset().union(*words.CHANGE_VERBS.values())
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
_JOBS = {*words.JOB_NOUNS, *words.PRONOUNS, *words.EVERYTHING, *words.STATES, "dag"} - {"hold", "that", "this"}
_TELLS = {"i", "ive", "is", "was", "has", "had", "uses", "gave", "took", "dont", "already", "still", "?"}
_TELLS |= {*words.NEGATIONS - {"not", "no"}, "whether", "if", "but", "why"}
_OWN_LABELS = ("none", "amend", "never mind", "yes", "code", "faq")


@dataclass(frozen=True)
class Listener:
    commands: Sequence[Command]
    classifier: Classifier
    staff: bool = False
    topic: Sequence[JobRef] = ()
    turn: Turn = field(default_factory=Turn)
    own_name: Callable[[Sequence[str]], str] = lambda words: ""  # the first that is in a name of the asker's campaigns

    def understand(self, message: str) -> Meaning:
        """Raises Refusal and BadEdit for an amendment that cannot be followed."""
        text = tidy(message[:LONGEST_QUESTION])
        if text.startswith("*") and text[1:2].isdigit() and text.count("*") == 1:  # how a typo is corrected in chat
            text = f"sorry {text[1:]}"
        if self.turn.pending and (plain := without_old_figure(text, tokenise(text), self.turn.pending)) != text:
            text = message = plain
        if not follow_ups.is_amendment(tokens := tokenise(text)) or tokens.of_kind("number"):
            named = with_ids(text, tokens, self.turn, self.topic)
            text, message = named, message if named == text else named
        tokens, heard = tokens_of(text), replace(parse(text), message=message)
        if self.turn.series and _calls_off(tokens):
            return Meaning(Invocation("never mind"))
        if asked := intent_of(message, self.commands):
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
        ranked = _ranked(self._weighed(self.classifier.probabilities(text), heard, tokens, led))
        if ranked[0][0] == "amend" and (meaning := follow_ups.amended(tokens, self.turn, self.topic)):
            return replace(meaning, amends=True)
        unamended = "why" if heard.jobs.refs or heard.jobs.name else "none"
        ranked = _ranked(
            _moved(dict(ranked), "amend", "set" if self.topic and tokens.of_kind("size", "cpus") else unamended)
        )
        options = [
            (self._invocation(label, heard, tokens, led), chance) for label, chance in ranked[: _MOST_CHOICES + 1]
        ]
        best, chance = options[0]
        if any({_command_of(label) for label, _ in ranked[:2]} <= alike for alike in _NEARLY_ALIKE):
            chance += ranked[1][1] / 2
        if self._is_sure(best, chance, tokens):
            return self._in_context(best, tokens) if best else Meaning()
        choices = [asked for asked, chance in options if asked and self._is_worth_offering(asked, chance, tokens)]
        return Meaning(choices=tuple(choices[:_MOST_CHOICES]))

    @cached_property
    def _by_name(self) -> dict[str, Command]:
        return {each.name: each for each in self.commands if self.staff or each.access != "staff"}

    def _weighed(
        self, chances: Mapping[str, float], heard: Invocation, tokens: Tokens, led: Invocation | None
    ) -> dict[str, float]:
        """A label whose command this person does not have is left out."""
        by_name, declining = self._by_name, {f"faq:{entry.id}" for entry in faq.entries().values() if entry.declines}
        orders = [clause for clause in clauses_of(tokens) if is_order(clause) and _is_of_jobs(clause)]
        verbs = {clause.word(0) for clause in orders if not clause.word(1).endswith("ing")}  # "stop sending"
        is_question, weighed = wonders(tokens), dict[str, float]()
        of_alerts, denied = is_of_alerts(tokens), forbidden(tokens)
        for label, chance in chances.items():
            name = _command_of(label)
            if name not in by_name and name not in _OWN_LABELS:
                continue
            if led and led.command == name != "why":  # all sorts of questions begin with that
                chance *= _NAME_LEADS
            if of_alerts and self._previews(name):
                continue
            if verbs & words.CHANGE_VERBS.get(name, set()):
                chance *= _ITS_VERB
            elif denied & words.CHANGE_VERBS.get(name, set()):
                continue
            if label == "none/channel":
                chance *= _ADDRESSED
            if name in ("never mind", "amend") and self.turn.series and not (is_question or verbs & _ANY_CHANGE):
                chance *= _PREVIEW_IS_OPEN
            if name in ("faq", "none") and label not in declining and label not in _OF_ANY_JOB:
                points_back = self.topic and tokens.words & {"it", "its", "they", "them"}
                chance *= _JOB_IS_NAMED if heard.jobs.refs else _POINTS_BACK if points_back else 1
            weighed[label] = chance
        last = self.turn.pending or (None if self.turn.asked and self.turn.asked.change else self.turn.asked)
        if last and heard.jobs.refs and follow_ups.corrects(tokens) and not (orders or is_question):
            weighed = _moved(weighed, last.command, "amend")  # "oops, 12.1 is the one I want gone"
            if not (heard.jobs.states or heard.jobs.traits):  # it says nothing of the job that could be asked about
                for label in [label for label in weighed if _command_of(label) == "why"]:
                    weighed = _moved(weighed, label, "amend")
        if change := _change_of_them(orders):  # "actually release them instead" is that change, whatever it amends
            weighed = _moved(_moved(weighed, "amend", change), "never mind", change)
        for label in [label for label in weighed if is_question and self._previews(_command_of(label))]:
            weighed = _moved(weighed, label, self._in_place_of(_command_of(label), heard, tokens))
        if "faq:release" in weighed and (heard.jobs.refs or (self.topic and tokens.words & {"it", "them"})):
            return _moved(weighed, "faq:release", "why")  # the cause has to be mended first
        return weighed

    def _previews(self, name: str) -> bool:
        return name in self._by_name and self._by_name[name].previews

    def _in_place_of(self, change: str, heard: Invocation, tokens: Tokens) -> str:
        """A question about a change is answered, and the change is not offered."""
        has_jobs = heard.jobs.refs or self.topic
        asks_how = tokens.find("how do", "how to", "how can", "command", "type")
        if change in _HOW_TO and (not has_jobs or (asks_how and change != "release")):
            return f"faq:{_HOW_TO[change]}"
        return "why"

    def _invocation(self, label: str, heard: Invocation, tokens: Tokens, led: Invocation | None) -> Invocation | None:
        if _command_of(label) == "none":
            return None
        if led and led.command == _command_of(label) and led.command in ("explain", "snooze") and not led.message:
            return replace(led, message=heard.message)
        return in_own_words(label, heard, tokens, self.topic)

    def _is_sure(self, asked: Invocation | None, chance: float, tokens: Tokens) -> bool:
        if not asked:
            return chance >= _VERY_SURE
        if asked.command == "never mind" and self.turn.series:
            return chance >= _SURE_OF_A_NO
        if asked.command == "why" and _ends_in_an_order(tokens):  # "they were left behind, clean them out"
            return False
        if not (command := self._by_name[asked.command]).changes:
            return chance >= SURE
        if not command.previews:
            return chance >= _SURE_OF_A_SETTING and command.name not in _NEVER_UNASKED
        if hedges(tokens) and not tokens.of_kind("size", "cpus"):
            return False
        revalues = command.name == "set" and self.turn.pending and tokens.of_kind("size", "cpus")
        if revalues or _orders(command.name, tokens):
            return chance >= (SURE if _is_of_jobs(tokens) else _VERY_SURE)
        return chance >= _VERY_SURE and _wishes(tokens)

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
        if asked.command == "release" and pending.command != "hold" and tokens.words & {"and", "also", "too", "then"}:
            return follow_ups.with_values(pending, Values(tokens), self.turn, releases=True)
        if asked.command == "set" and (asked.change.values or asked.growth):
            values = Values(tokens, dict(asked.change.values), dict(asked.growth))
            if not attributes_in(tokens) and (meaning := follow_ups.amended(tokens, self.turn, self.topic)):
                return meaning  # the value is for whichever request the preview edits
            return follow_ups.with_values(pending, values, self.turn, True if asked.change.then else None)
        return Meaning(asked.of(pending.jobs), replaces=True)


def _change_of_them(orders: Sequence[Tokens]) -> str:
    verbs = {clause.word(0) for clause in orders if clause.word(1) in ("it", "them")} - _MAY_CALL_OFF
    return next((name for name in ("release", "hold", "remove") if verbs & words.CHANGE_VERBS[name]), "")


def _ends_in_an_order(tokens: Tokens) -> bool:
    last = clauses_of(tokens)[-1:]
    return any(is_order(each) and each.word(1) in ("it", "them") and "?" not in tokens.words for each in last)


def _calls_off(tokens: Tokens) -> bool:
    """Under an open preview, "cancel it" is said of the preview, and not of the job."""
    said = {token.word for token in tokens if token.kind != "mark"} - {"no", "wait", "please", "pls", "actually", "oh"}
    last = [token.word for token in tokens if token.kind != "mark"][-2:]
    if " ".join(last) in ("forget it", "forget that", "never mind", "scratch that") or last[-1:] == ["nvm"]:
        return True
    says_more = any(token.refs or token.kind in ("size", "cpus", "number") for token in tokens) or said & _ANY_CHANGE
    if tokens.find("never mind", "nevermind", "nvm", "leave it alone", "leave them alone") and not says_more:
        return not wonders(tokens)
    return bool(said & {"cancel", "abort"}) and said <= {"cancel", "abort", "it", "that", "this"}


def _orders(command: str, tokens: Tokens) -> bool:
    """Whether the change is clearly asked for, and not merely spoken of."""
    request = sentence_of(tokens, command).request
    if command == "exclude" and request.word(0) in ("dont", "never", "not", "no", "stay"):
        return True
    tells = tokens.words & _TELLS or any(word.endswith("ed") and word != "need" for word in tokens.words)
    is_terse = command == "set" and len(tokens) < 14 and not tells  # "8GB for 12", and not "bumped it to 8GB"
    has_value = request.of_kind("size", "cpus") or (attributes_in(request) and request.words & {"more", "higher"})
    is_past = request.find("set to", "set it to", "put it to") and tokens.words & {"still", "already"}
    return (is_order(request) and not is_past) or bool(is_terse and has_value)


def _is_of_jobs(tokens: Tokens) -> bool:
    """As "hold them" is, and "hold the door" is not."""
    named = any(token.refs or token.is_name or token.kind in ("size", "cpus") for token in tokens)
    return named or bool(attributes_in(tokens) or tokens.words & _JOBS)


def _wishes(tokens: Tokens) -> bool:
    """A request that has no known verb in front: "I want 88 gone"."""
    asks = tokens.find(
        "please", "pls", "can you", "could you", "i want", "i need", "id like", "can be", "can go", "would you"
    )
    return bool(asks) and not tokens.words & {*words.NEGATIONS, "whether", "if", "check", "know", "why"}


def _command_of(label: str) -> str:
    return label.partition("/")[0].partition(":")[0]


def _moved(chances: dict[str, float], label: str, to: str) -> dict[str, float]:
    kept = {each: chance for each, chance in chances.items() if each != label}
    return kept | {to: kept.get(to, 0) + chances.get(label, 0)}


def _ranked(chances: Mapping[str, float]) -> list[tuple[str, float]]:
    """Labels that differ only after a slash mean the same. The likeliest of them stands for all."""
    alike: dict[str, list[str]] = defaultdict(list)
    for label in sorted(chances, key=chances.__getitem__, reverse=True):
        alike[label.partition("/")[0]].append(label)
    total = sum(chances.values()) or 1
    summed = [(labels[0], sum(chances[label] for label in labels) / total) for labels in alike.values()]
    return sorted(summed, key=lambda each: -each[1])
