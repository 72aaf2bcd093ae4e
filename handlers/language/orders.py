"""Whether a message orders a change, only speaks of one, or calls one off."""

from handlers.language import words
from handlers.language.clauses import clauses_of, forbidden, hedges, is_order, sentence_of, verb_of, wonders
from handlers.language.tokens import Tokens
from handlers.language.values import attributes_in, has_a_value

_MAY_CALL_OFF = {"cancel", "abort", "stop", "scrap", "bin", "ditch", "hold"}
_FORGET_IT = ("never mind", "nvm", "forget it", "forget that", "scratch that", "scrap it", "scrap that")
ANY_CHANGE = frozenset().union(*words.CHANGE_VERBS.values())
_JOBS = {*words.JOB_NOUNS, *words.PRONOUNS, *words.EVERYTHING, *words.STATES, "dag"} - {"hold", "that", "this"}
_AFTER_A_BARE_ORDER = {"please", "pls", "plz", "now", "then", "again", "too", "instead", "thanks", "thx"}
_NO_JOBS = {"schedd", "collector", "negotiator", "daemon", "server", "pool", "laptop", "bot", "chat", "conversation"}
_TELLS = {"i", "ive", "ill", "is", "was", "has", "had", "uses", "gave", "took", "dont", "already", "still", "?"}
_TELLS |= {*words.NEGATIONS - {"not", "no"}, "whether", "if", "but", "why"}
_ACTS = ("release", "hold", "remove", "restart")
_AROUND_A_VERB = words.listed(
    "i it they a is be to not no but only just what meant mean wanted need needs now sorry oops actually pls"
)
_DROPS = {*words.CHANGE_VERBS["remove"], "drop", "lift", "clear", "discard", "dump", "cut", "take"}
_DESCRIBES = words.listed("with w which whose have has having for over due wrong bad impossible")
_SLIPS, _IS_DONE = {"oops", "whoops", "typo", "mistake"}, {"now", "already", "fixed", "changed", "?"}
_THEM = ("it", "its", "them", "their", "the lot")
_MEANT = ("i meant", "but meant", "i meant to", "i wanted to")
_MENDED = words.listed(
    """did done fixed mended repaired corrected changed edited updated renewed restored created made added copied moved
    uploaded installed cleaned freed chmoded chmodded"""
)
_UNMENDED = {*words.NEGATIONS, *words.listed("cannot couldnt unable yet still fails failed worse")}
_MORE = {"more", "higher", "twice", "="}


def change_of_them(tokens: Tokens) -> str:
    """The change that is ordered for the jobs of the conversation: "release them", "no, remove instead"."""
    orders = (clause for clause in clauses_of(tokens) if is_order(clause) and clause.word(0) not in _MAY_CALL_OFF)
    of_them = (
        each
        for each in orders
        if each.word(1) in ("it", "them", "instead", "that", "these")
        or each.find("this one")
        or each.part(1, 2).of_kind("job", "number")
    )
    verbs = set(map(verb_of, of_them))
    return next((name for name in _ACTS if verbs & words.CHANGE_VERBS[name] or only_names(name, tokens)), "")


def drops_a_requirement(tokens: Tokens) -> bool:
    """As "get rid of its centos requirement" does, and "remove the jobs with that requirement" does not."""
    for clause in filter(is_order, clauses_of(tokens)):
        found = clause.find(*words.REQUIREMENT)
        if found and verb_of(clause) in _DROPS and not clause.part(2, found.start).words & _DESCRIBES:
            return True
    return False


def points_at_jobs(tokens: Tokens) -> bool:
    """Whether an order is said of jobs as a person says it, and no program's advice does: "give it 8GB"."""
    orders = filter(is_order, clauses_of(tokens))
    return any(each.part(1, 4).find(*_THEM) or each.kind(1) in ("job", "number") or _has_ones(each) for each in orders)


def _has_ones(order: Tokens) -> bool:
    return order.word(1) in ("the", "my", "those") and bool(order.part(2, 5).find("jobs", "ones"))


def calls_off(tokens: Tokens) -> bool:
    """Under an open preview, "cancel it" is said of the preview, and not of the job."""
    said = {token.word for token in tokens if token.kind != "mark"} - {"no", "wait", "please", "pls", "actually", "oh"}
    if Tokens([token for token in tokens if token.kind != "mark"][-2:]).find(*_FORGET_IT):
        return True
    if 0 in tokens.find("not yet ,", "not yet .", "not now ,", "not now ."):  # with a reason, unless it asks for more
        asks = tokens.of_kind("job", "number", "size", "cpus") or wonders(tokens) or "?" in tokens.words
        return not (asks or any(map(is_order, clauses_of(tokens))))
    return bool(said & {"cancel", "abort"}) and said <= {"cancel", "abort", "it", "that", "this"}


def is_ordered(command: str, tokens: Tokens) -> bool:
    """Whether the change is clearly asked for, and not merely spoken of."""
    request = sentence_of(tokens, command).request
    if command == "exclude" and request.word(0) in ("dont", "never", "not", "no", "stay"):
        return True
    tells = tokens.words & _TELLS or any(word.endswith("ed") and word != "need" for word in tokens.words)
    is_terse = command == "set" and len(tokens) < 14 and not tells  # "8GB for 12", and not "bumped it to 8GB"
    has_value = request.of_kind("size", "cpus", "percent") or (attributes_in(request) and request.words & _MORE)
    is_past = request.find("set to", "set it to", "put it to") and tokens.words & {"still", "already"}
    should = tokens.find("should be", "should have been") if command == "set" and tokens.words & _SLIPS else range(0)
    corrects = should and tokens.kind(should.stop) in ("size", "cpus") and not tokens.words & _IS_DONE
    return (is_order(request) and not is_past) or bool((is_terse and has_value) or corrects)


def is_plain_order(command: str, tokens: Tokens) -> bool:
    """The change's own verb or value, said of jobs or of nothing else: "kill it, I give up" or "ok, release please"."""
    request = sentence_of(tokens, command).request
    if command == "set" and request.of_kind("size", "cpus"):
        is_an_aim = any(request.word(at - 1) == "to" for at, token in enumerate(request) if token.kind == "size")
        return is_order(request) or request.kind(0) in ("size", "cpus") or "needs" in request.words or is_an_aim
    is_of_them = is_of_jobs(request.part(1)) or request.find("the lot", "the whole", "this one")
    is_bare = request.part(1).words <= _AFTER_A_BARE_ORDER and request.word(0) not in _MAY_CALL_OFF
    return verb_of(request) in words.CHANGE_VERBS.get(command, ()) and bool(is_of_them or is_bare)


def may_order(command: str, tokens: Tokens) -> bool:
    """Whether it has the change's verb or value, and neither asks, reports nor speaks of another thing."""
    has_it = (command == "set" and has_a_value(tokens)) or tokens.words & words.VERBS - forbidden(tokens)
    reports = tokens.words & words.NEGATIONS - {"no", "not", "dont"}  # "memory 4GB, and it won't start"
    return bool(has_it) and not (reports or wonders(tokens) or hedges(tokens) or is_of_another_thing(command, tokens))


def looks_back(tokens: Tokens) -> bool:
    """As "raised it to 5GB" and "it should have written 5GB" do, unlike "it should have been 5GB"."""
    found = tokens.find("should have", "must have", "would have")
    is_a_verb = found and tokens.kind(found.stop) == "word" and tokens.word(found.stop) not in {"been", *words.EVERYDAY}
    has_done = tokens.word(0).endswith("ed") and {tokens.word(0)[:-1], tokens.word(0)[:-2]} & ANY_CHANGE
    return bool(is_a_verb or has_done) and not any(map(is_order, clauses_of(tokens)))


def only_names(command: str, tokens: Tokens) -> bool:
    """As "I meant release, not remove" does, which is no order and says nothing else."""
    named = {word: name for name in _ACTS for verb in words.CHANGE_VERBS[name] for word in (verb, f"{verb}d")}
    said = {token.word for token in tokens if token.kind != "mark"}
    is_bare = said - named.keys() <= _AROUND_A_VERB and bool(said & {"not", "meant", "mean", "wanted", "need", "needs"})
    if meant := tokens.find(*(f"{lead} {verb}" for lead in _MEANT for verb in named)):
        is_of_now = "?" not in tokens.words and said.isdisjoint(("didnt", "never", "earlier", "yesterday"))
        return is_of_now and named[tokens.word(meant[-1])] == command
    return is_bare and command in map(named.get, said - forbidden(tokens)) and not is_ordered(command, tokens)


def only_reports(tokens: Tokens) -> bool:
    """As "I did the chmod thing, now what" does, which neither orders a change nor speaks of one."""
    return not (any(map(is_order, clauses_of(tokens))) or wishes(tokens) or _speaks_of_a_change(tokens))


def reports_a_fix(tokens: Tokens) -> bool:
    """As "I already did that" does, unlike "ok, now what" and "the chmod didn't work"."""
    said = tokens.part(int(tokens.word(0) == "no")).words  # "no, I did that already"
    return bool(said & _MENDED) and not said & _UNMENDED and only_reports(tokens)


def _speaks_of_a_change(tokens: Tokens) -> bool:
    return any(word.startswith(verb[:6]) for word in tokens.words for verb in words.CHANGE_VERBS["release"])


def is_of_jobs(tokens: Tokens) -> bool:
    """As "hold them" is, and "hold the door" is not."""
    named = any(token.refs or token.is_name or token.kind in ("size", "cpus") for token in tokens)
    return named or bool(attributes_in(tokens) or tokens.words & _JOBS)


def names_jobs(tokens: Tokens) -> bool:
    picks = {*words.JOB_NOUNS, *words.STATES, *words.EVERYTHING, *words.MINE, "those", "only", "for"}
    return bool(tokens.words & picks) or any(token.refs or token.is_name for token in tokens)


def is_of_another_thing(command: str, tokens: Tokens) -> bool:
    """The "it" of "restart the schedd, it hangs" is no job, and "pause, I need to think" is said to the bot."""
    request = sentence_of(tokens, command).request
    terse = [clause for clause in clauses_of(tokens) if len(clause) == 1 and clause.word(0) not in _AFTER_A_BARE_ORDER]
    if len(request) == 1 and len(terse) > 2:  # "hold, release, hold, release all night"
        return True
    if len(request) == 1 and request.word(0) in {*_MAY_CALL_OFF, "pause"}:
        return not is_of_jobs(tokens)
    return request.word(1) in ("the", "my", "your") and request.word(2) in _NO_JOBS and not is_of_jobs(request)


def wishes(tokens: Tokens) -> bool:
    """A request that has no known verb in front: "I want 88 gone"."""
    asks = tokens.find("please", "pls", "can you", "could you", "would you", "i want", "i need", "id like")
    asks = asks or tokens.find("can be", "can go", "can i have")
    allows = tokens.find("you can", "u can")  # "88 you can delete"
    asks = asks or (allows if allows and allows.start and tokens[allows.start - 1].refs else range(0))
    said = tokens.part(int(tokens.word(0) == "no")).words  # "no, I want 88 gone"
    return bool(asks) and not said & {*words.NEGATIONS, "whether", "if", "check", "know", "why"}
