"""What a bare number in a follow-up is: a new value ("go with 8"), the old one, a job, or none of them."""

from collections.abc import Sequence

from handlers.core.invocation import JobRef
from handlers.core.turn import Turn
from handlers.language import words
from handlers.language.clauses import after_lead, wonders
from handlers.language.follow_ups import OF_A_SPAN
from handlers.language.ids import id_places
from handlers.language.orders import ANY_CHANGE
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import FACTORS, MOST_GIGABYTES, attributes_in
from rules.model.edits import CPUS, DISK, MEMORY, PRIORITY

_MOST_GB, _MOST_PRIORITY = 64, 500  # of a number with no word before it
_BEFORE_A_VALUE = words.listed("to with w use it that them say try go do put get need by like be maybe = > →")
_BEFORE_AN_ID = {*words.CALLS_IT_A_JOB, *words.PROC, "for", "about"}
_BEFORE_A_MEASURE = words.listed("at near around under over below above only")
_FEWEST_WITH_A_REMARK = 7  # tokens


def with_units(text: str, turn: Turn, topic: Sequence[JobRef]) -> str:
    """With a unit after the new value, "that" for the old one, and "some" for a number that only a remark has."""
    tokens, cluster = tokenise(text), min((ref.cluster for ref in topic), default=1000)
    edited, named, asks = _edited(turn), [*attributes_in(tokens).values()], wonders(tokens)
    name, amounts = next(iter([*named[-1:], *edited]), MEMORY), tokens.of_kind("size", "cpus")
    if edited.get(name) and not amounts and tokens.find("gb", "gigs") and _corrects_the_unit(tokens, edited[name]):
        return f"sorry {edited[name]:g}{'MB' if tokens.find('not gb') else 'GB'}"  # "GB, not MB"
    if PRIORITY in edited and not named and (below_zero := _below_zero(tokens)):
        return f"sorry priority {below_zero:g}"
    ids, new = [*id_places(tokens)], dict[int, str]()
    own = {at for at in ids for ref in topic if tokens[at].refs and tokens[at].refs[0].cluster == ref.cluster}
    figures = {at: figure for at in range(len(tokens)) if at not in own and (figure := _figure(tokens, at, ids))}
    if (len(tokens.of_kind("number", "size", "cpus")) > 1 or asks) and len(named) < 2:
        spoken = {at: token.amount for at, token in enumerate(tokens) if token.kind == "number" and token.amount}
        new = {at: "that" for at, figure in spoken.items() if figure in edited.values() and at not in own}
    fits = [at for at in figures if not (asks or at in new) and _is_a_value(figures[at], tokens, at, cluster, edited)]
    led = [at for at in fits if _before(tokens, at) in {*_BEFORE_A_VALUE, "so", "ok"}]
    for at in (led if amounts else led or fits)[-1:]:
        much = f"{figures[at]:.10g}"
        size = f"{much}{'GB' if figures[at] <= MOST_GIGABYTES else 'MB'}{' disk' * (name == DISK and not named)}"
        new[at] = {CPUS: f"{much} cores", PRIORITY: f"priority {much}"}.get(name, size)
        if not named and (unit := _unit_of_time(turn)):  # "make it 12" after "snooze 8h"
            new[at] = f"{much}{unit}"
        if (old := _old_value(tokens, at)) in figures:
            new[old] = "that"
    for at, token in enumerate(tokens if name != MEMORY and not (named or turn.pending) else ()):
        if token.word in FACTORS or (token.kind == "size" and name == DISK):
            new[at] = f"{token.text} {name}"  # the one that was shown
    strays = {at: "some" for at in {*ids} - own if _is_stray(tokens, at, cluster, has_value=bool(amounts or fits))}
    for at, said in sorted((strays | new).items(), reverse=True):
        text = f"{text[: tokens[at].start]}{said}{text[tokens[at].end :]}"
    return text


def _below_zero(tokens: Tokens) -> float:
    """The figure of "minus 5" or "-5", if it is the only number."""
    figures = [(at, token) for at, token in enumerate(tokens) if token.kind in ("job", "number", "figure")]
    signed = [-abs(each.amount) for at, each in figures if each.amount < 0 or tokens.word(at - 1) == "minus"]
    return signed[0] if signed and len(figures) == 1 and not wonders(tokens) else 0


def _unit_of_time(turn: Turn) -> str:
    spans = tokenise(turn.asked.arguments).of_kind("span") if turn.asked and turn.asked.command in OF_A_SPAN else []
    return spans[0].text.lstrip("0123456789.") if spans and spans[0].text[0].isdigit() else ""


def _old_value(tokens: Tokens, new: int) -> int:
    """Where the 2048 of "2048 -> 6144" stands, or else -1."""
    arrow = (
        2 if (tokens.word(new - 2), tokens.word(new - 1)) in (("-", ">"), ("=", ">")) else tokens.word(new - 1) == "→"
    )
    return new - arrow - 1 if arrow else -1


def _corrects_the_unit(tokens: Tokens, figure: float) -> bool:
    """As "GB, not MB" and "GB of course" do."""
    is_terse = len(tokens) < 6 and not (wonders(tokens) or "?" in tokens.words or any(each.refs for each in tokens))
    return bool(tokens.find("mb", "megs")) or (is_terse and figure <= _MOST_GB)


def _edited(turn: Turn) -> dict[str, float]:
    """What the open preview edits, with each value as a person would type it, or else what was just shown."""
    if (edit := turn.pending) and edit.change:
        values = {**dict.fromkeys(edit.growth, 0), **edit.change.values}
        sizes = {name: values[name] / (1024 if name == DISK else 1) for name in values if name in (MEMORY, DISK)}
        counts = {name: values[name] for name in (CPUS, PRIORITY) if name in values}
        return {name: size if size % 512 else size / 1024 for name, size in sizes.items()} | counts
    shown = attributes_in(tokenise(turn.asked.arguments)) if turn.asked and turn.asked.command == "show" else {}
    return {name: 0 for name in shown.values() if name in (MEMORY, DISK, CPUS, PRIORITY) and len(shown) == 1}


def _before(tokens: Tokens, at: int) -> str:
    """The "for" of "ask for 6" leads to no job."""
    return "need" if (tokens.word(at - 2), tokens.word(at - 1)) == ("ask", "for") else tokens.word(at - 1)


def _figure(tokens: Tokens, at: int, ids: Sequence[int]) -> float:
    """0 if it is no number, counts something, or is surely an id."""
    token, before = tokens[at], _before(tokens, at)
    is_last = tokens.kind(at + 1) != "word" or tokens.word(at + 1) in words.FILLER - {"of", *words.JOB_NOUNS}
    is_free = is_last and before not in words.DETERMINERS | words.NUMBERS_SOMETHING_ELSE
    if before in _BEFORE_AN_ID or token.word in ("one", "single") or not (at in ids or is_free):
        return 0
    is_a_half = token.text.endswith(".5") and token.text[:-2].isdigit()
    return float(token.text) if is_a_half else words.NUMBERS.get(token.word, token.amount * (token.kind == "number"))


def _is_a_value(figure: float, tokens: Tokens, at: int, cluster: int, edited: dict[str, float]) -> bool:
    is_near = cluster / 2 < figure < cluster * 2
    most = _MOST_PRIORITY if PRIORITY in edited else _MOST_GB
    is_plain = figure <= most < cluster or not figure % 1024 or not (figure % 500 or abs(figure - cluster) < 500)
    if attributes_in(tokens.part(max(0, at - 2), at + 2)) or tokens.part(max(0, at - 4), at).find("same", "apply"):
        return False  # it needs no unit, or is a job
    if _before(tokens, at) in _BEFORE_A_VALUE:
        return (is_plain or not (is_near and figure % 50 and figure % 256)) if edited else is_plain and figure > 1
    starts = (0, *(each for each in range(at) if tokens.kind(each) == "mark"))
    leads = any(after_lead(tokens, (*words.BEFORE_A_REQUEST, "i meant"), start) == at for start in starts)
    ends = at == len(tokens) - 1 and tokens.word(at - 1) not in ANY_CHANGE - words.CHANGE_VERBS["set"]
    return bool(edited) and is_plain and (leads or ends)


def _is_stray(tokens: Tokens, at: int, cluster: int, *, has_value: bool) -> bool:
    """In talk of cluster 58402, "doing 3 things at once", a year and "it peaks at 8.2, so 9GB" name no jobs."""
    token, before = tokens[at], tokens.word(at - 1)
    if before == "about" and has_value and token.kind == "number" and token.amount < 100 < cluster / 10:
        return True
    if before in _BEFORE_AN_ID or tokens.word(at - 2) == "look" or attributes_in(tokens.part(max(0, at - 2), at)):
        return False
    is_small = all(ref.cluster < 100 < cluster / 10 for ref in token.refs) and before not in words.VERBS
    measures = before in _BEFORE_A_MEASURE and (before != "only" or token.kind == "number")
    if has_value and (measures or (is_small and (token.kind == "number" or before == "is"))):
        return True
    is_a_year = 2000 < token.amount < 2040 and abs(cluster - 2020) > 500 and before not in words.VERBS
    is_unnamed = token.kind == "number" and before not in {*_BEFORE_A_VALUE, "its", "and", "meant"}
    return (is_a_year or is_small) and is_unnamed and len(tokens) >= _FEWEST_WITH_A_REMARK
