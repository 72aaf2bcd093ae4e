"""Tells the request in a message from the remarks around it: "kill 8847, they all crash"."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from handlers.language import words
from handlers.language.tokens import Tokens
from rules.model.edits import editable
from rules.model.sorting import grouped

_STOPS = frozenset(",.;!?:-(\n")
_POLITE_CONDITIONS = ("if possible", "if you", "if thats", "if that is", "when you", "when possible", "once more")
_REPORTS = {"didnt", "doesnt", "did", "does", "wont", "hasnt", "made", "helped", "fixed"}
_OF_A_REMEDY = {"", "help", "nothing", "no", "not", "fix", "change", "do", "it"}  # "kill 12 doesn't work" is an order
_AFTER_A_NOUN = {"code", "reason", "message", "notes", "count", "counter", "date", "history", "status", "button"}
_OTHER_VERBS = {"tell", "ping", "notify", "watch", "why", "leave"}
_LATER = ("tomorrow", "tonight", "midnight", "noon", "whenever", "automatically", *words.DAYS)


@dataclass(frozen=True)
class Sentence:
    before: Sequence[Tokens]
    request: Tokens  # from its verb on, if it has one
    after: Sequence[Tokens]
    lead: Tokens  # the clause directly before the request; none in "the running ones, fine. kill these"

    @property
    def remarks(self) -> list[Tokens]:
        return [*self.before, *self.after]

    @property
    def condition(self) -> str:
        """What the request is to wait for, as it was typed."""
        for clause in (*self.before[-1:], *self.after[:1]):
            if clause.word(0) in words.CONDITIONS and _is_yet_to_come(clause):
                return clause.typed()
        for at, token in enumerate(self.request):
            lead = self.request.word(at - 1)
            if (lead, token.kind) in (("at", "clock"), ("in", "span")):
                return self.request.part(at - 1, at + 1).typed()
            if token.word in _LATER and lead != "from":
                return token.text
        return ""

    @property
    def end(self) -> str:
        """For how long it is asked, as it was typed."""
        spans = (at for at, token in enumerate(self.request) if token.kind == "span")
        ends = [self.request.part(at - 1, at + 1) for at in spans if self.request.word(at - 1) == "for"]
        ends += [clause for clause in self.after[:1] if clause.word(0) in ("until", "till") and clause.word(1) != "i"]
        return ends[0].typed() if ends else ""


def _is_yet_to_come(condition: Tokens) -> bool:
    """Unlike "if you can" and "when I ran it by hand"."""
    verb = condition.word(2) if 0 in condition.find("when i", "when we") else ""
    is_past = verb in ("ran", "was", "did") or (verb.endswith("ed") and verb != "need")
    return len(condition) > 1 and not (is_past or condition.part(0, 3).find(*_POLITE_CONDITIONS))


@cache
def _by_first_word(phrases: tuple[str, ...]) -> dict[str, list[str]]:
    return grouped(phrases, lambda phrase: phrase.partition(" ")[0])


def after_lead(tokens: Tokens, leads: Sequence[str] = words.BEFORE_A_REQUEST, at: int = 0) -> int:
    """Where it goes on after "ok, could you please"."""
    while True:
        ahead = tokens.part(at, at + 6)
        said = " ".join(token.word or "#" for token in ahead) + " "
        likely = _by_first_word(tuple(leads)).get(said.partition(" ")[0], ())
        sizes = [lead.count(" ") + 1 for lead in likely if said.startswith(f"{lead} ")]
        size = max(sizes, default=0) or int(ahead.kind(0) == "mark" and ahead.word(0) != "?")
        if not size or said.startswith(("no need ", "i want is ", "i need is ")):
            return at
        at += size


def clauses_of(tokens: Tokens) -> list[Tokens]:
    """Each without its lead."""
    found, at = [], 0
    while (start := after_lead(tokens, at=at)) < len(tokens):
        at = next((end for end in range(start + 1, len(tokens)) if _begins_another(tokens, start, end)), len(tokens))
        found += [tokens.part(start, at)] if tokens.word(start) != "?" else []
        at = start + 1 if tokens.word(start) == "?" else at
    return found


def _begins_another(tokens: Tokens, start: int, at: int) -> bool:
    word, after = tokens.word(at), tokens.word(at + 1)
    if tokens.kind(at) == "mark" and not word.isascii():  # an emoji
        return tokens.word(after_lead(tokens, at=at)) in words.VERBS
    if word in _STOPS:
        lists = tokens.kind(at + 1) in ("job", "number", "size", "cpus") or after in ("job", "cluster")
        is_glued = word in ":-" and tokens[at - 1].end == tokens[at].start and lists
        narrows = after in ("only", "just") and tokens.word(at + 2) not in words.VERBS
        goes_on = lists or narrows or bool(editable(after))
        return not (is_glued or (word == "," and goes_on and after not in words.VERBS) or (word == ":" and lists))
    if word in ("and", "n", "then", "+"):
        return tokens.word(after_lead(tokens, at=at + 1)) in words.VERBS | _OTHER_VERBS
    if word == "or":  # "give it 8GB or it fails again"
        return after in ("it", "they", "else", "itll", "theyll")
    if tokens[at].refs:  # the 13.0 of "remove 12.0, 13.0 is fine"
        return after in words.SAYS_OF_A_SUBJECT and any(token.refs for token in tokens[start:at])
    if word == "that" and tokens[at - 1].refs:  # "kill 12 that was a test"
        return after in ("was", "one")
    if word in ("it", "this", "its"):
        is_subject = after in words.SAYS_OF_A_SUBJECT or (word == "its" and at > start + 1 and not editable(after))
        return is_subject and tokens.word(start) not in words.QUESTION_WORDS | words.OPENS_A_REMARK
    before = tokens.word(at - 1)
    if word in ("i", "ive", "we") and before in ("job", "jobs", "ones", "do", "can", "everything"):  # "the job I sent"
        return False
    if before == "do" and at == start + 1:  # "do they keep their ids"
        return False
    opens = word in words.OPENS_A_REMARK or (word == "without" and after.endswith("ing"))
    return opens and before not in words.OPENS_A_REMARK | words.QUESTION_WORDS


def is_order(clause: Tokens) -> bool:
    """As "kill it" is, and not "I killed it", "give me the list", "double check" or "release 24 is out"."""
    asks = clause.word(1) == "or" or (clause.word(0) == "do" and clause.word(1) in ("i", "we", "you", "they", "my"))
    interjects = clause.word(0) == "stop" and clause.word(1) in ("wrong", "no", "wait", "not", "stop", "sorry")
    denies = 0 in clause.find("do not", "hold off")
    is_other = asks or _asks_of_jobs(clause) or interjects or denies or _begins_with_a_noun(clause)
    return clause.word(0) in words.VERBS and clause.word(1) not in ("me", "check") and not is_other


def _asks_of_jobs(clause: Tokens) -> bool:
    """As "do released jobs go to the back" does, and "do held jobs too" does not."""
    at = 1 if clause.word(1) == "jobs" else 2
    has_a_verb = clause.kind(at + 1) == "word" and clause.word(at + 1) not in {*words.FILLER, "as", "first", "instead"}
    return clause.word(0) == "do" and clause.word(at) == "jobs" and has_a_verb


def verb_of(clause: Tokens) -> str:
    """Its first word, or the plain verb for it: "hold" for "put 12 on hold"."""
    phrasal = words.PHRASAL_VERBS.items()
    meant = (name for name, (verbs, ends) in phrasal if clause.word(0) in verbs and clause.find(*ends))
    return next(meant, clause.word(0))


def _begins_with_a_noun(clause: Tokens) -> bool:
    """As "restart count of 12", "increase in memory" and "release 12 didn't help" do."""
    after, then = clause.word(1), clause.word(2)
    if clause.kind(1) in ("job", "number"):
        return then in ("is", "was", "has") or (then in _REPORTS and clause.word(3) in _OF_A_REMEDY)
    if after in ("of", "in"):
        return clause.word(0) not in ("put", "fill", "bring", "send", "throw")
    failed_itself = after == "failed" and then in ("too", "again", "on")
    return failed_itself or after in {*words.SAYS_OF_A_SUBJECT, *_REPORTS, *_AFTER_A_NOUN}


def is_of_alerts(tokens: Tokens) -> bool:
    """As "remove 12 from my watch list" is, whose verb is not said of the jobs."""
    orders = [clause for clause in clauses_of(tokens) if is_order(clause)]
    return bool(orders) and all(clause.words & words.ALERTS for clause in orders)


def wonders(tokens: Tokens) -> bool:
    """It asks something, and orders nothing: "should I kill it?"."""
    clauses = clauses_of(tokens)
    asks = any(map(_asks, clauses))
    if hedges(tokens) and tokens.find("a job", "a running", "a held", "an idle", "a queued", "in general"):
        return True
    return weighs(tokens) or ((asks or {"or", "?"} <= tokens.words) and not any(map(is_order, clauses)))


def _asks(clause: Tokens) -> bool:
    # As in "have 12 stream its output" and "can I have 8GB".
    is_an_order = clause.word(0) == "have" and (clause.word(2) in words.VERBS or clause.kind(1) in ("size", "cpus"))
    is_a_remark = clause.word(0) in ("which", "who") and clause.word(1) in ("seems", "means", "looks")
    is_a_remark |= clause.word(1) in ("be", "have", "too", "never")  # "should be 13", with its subject left out
    return (clause.word(0) in words.QUESTION_WORDS and not (is_an_order or is_a_remark)) or bool(
        clause.find("do i", "do you", "do they", "do we") or _asks_of_jobs(clause)
    )


def weighs(tokens: Tokens) -> bool:
    """As "kill it, or wait?" and "kill it? not sure" do."""
    end = tokens.part(-6)
    return {"or", "?"} <= end.words or bool(end.find("? not sure", "? im not sure", "? maybe not", "? dunno"))


def hedges(tokens: Tokens) -> bool:
    """ "Can I release it?" may be a request, or a question."""
    return bool(tokens.find("can i", "could i", "may i", "is it possible", "is possible to", "would it be possible"))


def forbidden(tokens: Tokens) -> set[str]:
    """The verbs of "don't kill it" and "no restart please"."""
    denied = {tokens.word(at + 1) for at, token in enumerate(tokens) if token.word in ("dont", "not", "never")}
    ends = ("please", "pls", "yet", "needed", "for")
    denied |= {each for each in ("release", "restart", "hold") if tokens.find(*(f"no {each} {end}" for end in ends))}
    found = tokens.find("no need to", "dont want to", "not want to", "not going to", "dont need to")
    return denied | ({tokens.word(found.stop)} if found else set())


def sentence_of(tokens: Tokens, command: str) -> Sentence:
    clauses = clauses_of(tokens) or [Tokens()]

    def fitness(at: int) -> tuple[bool, ...]:
        clause = clauses[at]
        has_value = command == "set" and bool(clause.of_kind("size", "cpus") or any(map(editable, clause.words)))
        has_verb = verb_of(clause) in words.CHANGE_VERBS.get(command, ())
        orders = is_order(clause) and not (command == "set" and clause.word(0) in words.RELEASES)
        has_ids, points = any(token.refs for token in clause), bool(clause.words & {"it", "them"})
        return has_verb, is_order(clause) and has_value, orders, has_value, has_ids, points

    best = max(range(len(clauses)), key=fitness)
    lead = clauses[best - 1] if best else Tokens()
    between = {token.word for token in tokens if lead and lead[-1].end <= token.start < clauses[best][0].start}
    return Sentence(clauses[:best], clauses[best], clauses[best + 1 :], Tokens() if between & words.APPROVALS else lead)
