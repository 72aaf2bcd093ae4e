"""Whether a message orders a change, only speaks of one, or calls one off."""

from handlers.language import words
from handlers.language.clauses import clauses_of, is_order, sentence_of, verb_of, wonders
from handlers.language.tokens import Tokens
from handlers.language.values import attributes_in

_MAY_CALL_OFF = {"cancel", "abort", "stop", "scrap", "bin", "ditch", "hold"}
ANY_CHANGE = frozenset().union(*words.CHANGE_VERBS.values())
_JOBS = {*words.JOB_NOUNS, *words.PRONOUNS, *words.EVERYTHING, *words.STATES, "dag"} - {"hold", "that", "this"}
_AFTER_A_BARE_ORDER = {"please", "pls", "plz", "now", "then", "again", "too", "instead", "thanks", "thx"}
_NO_JOBS = {"schedd", "collector", "negotiator", "daemon", "server", "pool", "laptop", "bot", "chat", "conversation"}
# With one of these, what sounds like a report may be a request: "13.0 is the one".
_WANTS = {"please", "pls", "want", "wanted", "need", "needs", "should", "can", "meant", "mean", "instead", "one"}
_WANTS |= {"correct", "next", "supposed", "id", "include", "included", "add", "what", "cluster", "job"}
_TELLS = {"i", "ive", "is", "was", "has", "had", "uses", "gave", "took", "dont", "already", "still", "?"}
_TELLS |= {*words.NEGATIONS - {"not", "no"}, "whether", "if", "but", "why"}
_MORE = {"more", "higher", "twice", "="}
_OF_LATER_JOBS = ("next time", "in future", "in the future", "from now on", "next submission", "next batch")


def change_of_them(tokens: Tokens) -> str:
    """The change that is ordered for the jobs of the conversation: "release them", "no, remove instead"."""
    orders = (clause for clause in clauses_of(tokens) if is_order(clause) and clause.word(0) not in _MAY_CALL_OFF)
    of_them = (
        each
        for each in orders
        if each.word(1) in ("it", "them", "instead", "that", "these") or each.find("this one") or each.kind(1) == "job"
    )
    verbs = set(map(verb_of, of_them))
    return next((name for name in ("release", "hold", "remove", "restart") if verbs & words.CHANGE_VERBS[name]), "")


def ends_in_an_order(tokens: Tokens) -> bool:
    last = clauses_of(tokens)[-1:]
    return any(is_order(each) and each.word(1) in ("it", "them") and "?" not in tokens.words for each in last)


def calls_off(tokens: Tokens) -> bool:
    """Under an open preview, "cancel it" is said of the preview, and not of the job."""
    said = {token.word for token in tokens if token.kind != "mark"} - {"no", "wait", "please", "pls", "actually", "oh"}
    last = [token.word for token in tokens if token.kind != "mark"][-2:]
    if " ".join(last) in ("forget it", "forget that", "never mind", "scratch that") or last[-1:] == ["nvm"]:
        return True
    says_more = any(token.refs or token.kind in ("size", "cpus", "number") for token in tokens) or said & ANY_CHANGE
    if tokens.find("never mind", "nevermind", "nvm", "leave it alone", "leave them alone") and not says_more:
        return not wonders(tokens)
    return bool(said & {"cancel", "abort"}) and said <= {"cancel", "abort", "it", "that", "this"}


def is_ordered(command: str, tokens: Tokens) -> bool:
    """Whether the change is clearly asked for, and not merely spoken of."""
    request = sentence_of(tokens, command).request
    if command == "exclude" and request.word(0) in ("dont", "never", "not", "no", "stay"):
        return True
    if (needless := tokens.find("no need to")) and tokens.word(needless.stop) == request.word(0):
        return False
    tells = tokens.words & _TELLS or any(word.endswith("ed") and word != "need" for word in tokens.words)
    is_terse = command == "set" and len(tokens) < 14 and not tells  # "8GB for 12", and not "bumped it to 8GB"
    has_value = request.of_kind("size", "cpus") or (attributes_in(request) and request.words & _MORE)
    is_past = request.find("set to", "set it to", "put it to") and tokens.words & {"still", "already"}
    return (is_order(request) and not is_past) or bool(is_terse and has_value)


def is_plain_order(command: str, tokens: Tokens) -> bool:
    """The change's own verb or value, said of jobs or of nothing else: "kill it, I give up" or "ok, release please".

    "Restart the schedd, it hangs" is none. Nor is a bare "stop", which may be said to the bot.
    """
    request = sentence_of(tokens, command).request
    verb, objects = verb_of(request), request.part(1)
    if command == "set" and request.of_kind("size", "cpus"):
        return is_order(request) or request.kind(0) in ("size", "cpus") or "needs" in request.words
    if verb not in words.CHANGE_VERBS.get(command, ()):
        return False
    if objects.words <= _AFTER_A_BARE_ORDER:
        return verb not in _MAY_CALL_OFF
    names_jobs = any(token.refs for token in objects) or objects.words & words.JOB_NOUNS or attributes_in(objects)
    return bool(names_jobs) or objects.word(0) in ("it", "them", "em", "both")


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
    if len(request) == 1 and request.word(0) in {*_MAY_CALL_OFF, "pause"}:
        return not is_of_jobs(tokens)
    return request.word(1) in ("the", "my", "your") and request.word(2) in _NO_JOBS and not is_of_jobs(request)


def only_reports(tokens: Tokens) -> bool:
    """Whether each id and value is merely told of: "13.0 did this too", "the node has 64GB"."""
    regret = tokens.find("should have been", "ought to have been", "would have been")
    if regret and tokens.kind(regret[0] - 1) in ("size", "cpus") and len(tokens.of_kind("size", "cpus")) == 1:
        return not any(map(is_order, clauses_of(tokens)))  # "4GB should have been enough"
    if tokens.words & _WANTS or tokens.find("is enough", "is plenty") or any(map(is_order, clauses_of(tokens))):
        return False
    values = [at for at, token in enumerate(tokens) if token.kind in ("size", "cpus")]
    if values:
        judges = tokens.words & {"lot", "much", "huge", "low", "high"}  # "8GB seems like a lot"
        return all(
            tokens.word(at - 1) in ("has", "had", "uses", "used", "took")
            or (judges and tokens.word(at + 1) in ("is", "was", "seems", "sounds"))
            for at in values
        )
    ids = [at for at, token in enumerate(tokens) if token.refs]
    return bool(ids) and all(tokens.word(at + 1) in ("is", "isnt", "was", "wasnt", "did", "had") for at in ids)


def is_a_note_for_later(command: str, tokens: Tokens) -> bool:
    """As "so I need to give it 8GB next time" is, and "give it 8GB, next time I'll check" is not."""
    request = sentence_of(tokens, command).request
    leads = tokens.find(*_OF_LATER_JOBS) and len(clauses_of(tokens)) == 1
    return command == "set" and bool(request.find(*_OF_LATER_JOBS) or leads) and bool(tokens.words & {"i", "ill", "we"})


def wishes(tokens: Tokens) -> bool:
    """A request that has no known verb in front: "I want 88 gone"."""
    asks = tokens.find(
        "please", "pls", "can you", "could you", "i want", "i need", "id like", "can be", "can go", "would you"
    )
    return bool(asks) and not tokens.words & {*words.NEGATIONS, "whether", "if", "check", "know", "why"}
