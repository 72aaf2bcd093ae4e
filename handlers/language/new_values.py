"""The values by which a message amends an edit: "no, 8", "twice that", "sorry, I meant disk"."""

from dataclasses import replace

from handlers.core.invocation import Invocation
from handlers.language import words
from handlers.language.clauses import wonders
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import FACTORS, Values, attributes_in, values_in
from rules.model.edits import CPUS, DISK, MEMORY
from rules.model.finding import Change

_MOST_GB = 64  # of a bare number


def new_values(tokens: Tokens, edit: Invocation) -> Values:
    old = [*(edit.change.values if edit.change else ()), *edit.growth]
    sizes = [name for name in old if name in (MEMORY, DISK)]
    usual = next(iter(sizes if tokens.of_kind("size") else old), MEMORY)
    numbers = tokens.of_kind("number")
    # In "no, 8" and "make it 6000" the number is a value, and in "same for 5002" a job.
    is_value = numbers and _is_a_value(numbers[0].amount, tokens, edit, is_edit=bool(old))
    if (factor := _factor_of_that(tokens)) and edit.change and usual in edit.change.values:
        return Values(Tokens(), {usual: max(1, round(edit.change.values[usual] * factor))})
    if tokens.of_kind("size", "cpus", "times", "percent") or tokens.words & {"double", "twice", "triple"}:
        return values_in(tokens, usual)
    before = tokens.part(0, tokens.index(numbers[0])) if numbers else Tokens()
    lead = before.part(max((at for at, token in enumerate(before) if token.word in (",", ".")), default=0))
    if is_value and not lead.words & {"for", "do"} and not tokens.find("apply", "job", "cluster"):
        lone = not attributes_in(tokens)
        return replace(values_in(Tokens(numbers[:1]) if lone else tokens, usual), rest=Tokens())
    named = [*attributes_in(tokens).values()]
    if numbers and named:
        return values_in(tokens, usual)
    if (
        len(sizes) == 1
        and edit.change
        and sizes[0] in edit.change.values
        and named in ([MEMORY], [DISK])
        and named != sizes
    ):
        amount = edit.change.values[sizes[0]]  # "sorry, I meant disk"
        return Values(Tokens(), {named[0]: amount * 1024 if named == [DISK] else amount // 1024}, dropped=sizes[0])
    return Values(tokens)


def change_of_shown(tokens: Tokens, shown: Invocation) -> Change | None:
    """ "Change that to 2", after one request was shown."""
    names = {*attributes_in(tokenise(shown.arguments)).values()} & {MEMORY, DISK, CPUS}
    found = tokens.find("change that to", "change it to", "make that", "make it")
    value = Tokens(token for token in tokens.part(found.stop) if token.kind not in ("word", "mark"))
    if not found or len(names) != 1 or len(value) != 1 or value.kind(0) not in ("number", "size", "cpus"):
        return None
    is_an_id = value.kind(0) == "number" and not _is_a_value(value[0].amount, tokens, shown, is_edit=True)
    return None if is_an_id or attributes_in(tokens) else Change(values_in(value, names.pop()).absolute)


def _factor_of_that(tokens: Tokens) -> float:
    """In "twice that", it is the preview's value that is doubled, and not the job's."""
    found = tokens.find(*(f"{word} {that}" for word in FACTORS for that in ("that", "of that")))
    return FACTORS[tokens.word(found[0])] if found else 0


def _is_a_value(number: float, tokens: Tokens, edit: Invocation, *, is_edit: bool) -> bool:
    cluster = max((ref.cluster for ref in edit.jobs.refs), default=1000)
    is_like_the_id = cluster / 2 < number < cluster * 2 and (not is_edit or (number % 50 and number % 256))
    if tokens.words & {"make", "try", "say", "with", "to", "higher", "lower", "like"}:
        return not is_like_the_id
    is_round = number % 1024 == 0 or (number % 500 == 0 and not cluster / 2 < number < cluster * 2)
    return is_edit and (number <= _MOST_GB < cluster or is_round)


def releases_in(tokens: Tokens) -> bool | None:
    if tokens.words & {"keep", "leave", "stay"} and tokens.words & {"held", "hold"}:
        return False
    lets_go = tokens.find("run again", "start again", "it go", "them go", "it again too")
    if not (lets_go or tokens.words & {*words.CHANGE_VERBS["release"], "releasing", "released"}):
        return None
    return not tokens.words & {"dont", "without", "not", "no", "off"}


def without_old_figure(text: str, tokens: Tokens, edit: Invocation) -> str:
    """In "4 won't be enough, do 10GB" the 4 is the preview's 4 GB, and in "higher, 5.5" there is no job either."""
    worded = [token for token in tokens if token.word in words.NUMBERS.keys() - {"one", "single"}]
    if worded and edit.command == "set" and len(tokens) < 5 and not tokens.words & {"all", "the", "those", "these"}:
        return f"{text[: worded[0].start]}{words.NUMBERS[worded[0].word]}{text[worded[0].end :]}"  # "no, four"
    old = (edit.change.values.get(MEMORY) if edit.change else 0) or 0
    is_large = all(ref.cluster > _MOST_GB for ref in edit.jobs.refs) and edit.jobs.refs
    for token in tokens if old and is_large and not tokens.words & {"job", "for"} else ():
        if len(token.refs) == 1 and token.refs[0].cluster <= _MOST_GB and token.text.endswith(".5"):
            return f"{text[: token.end]}GB{text[token.end :]}"
    olds = {old / 1024, ((edit.change.values.get(DISK) if edit.change else 0) or 0) / 1024**2} - {0}
    for token in tokens.of_kind("number") if len(tokens.of_kind("size", "number")) > 1 or wonders(tokens) else ():
        if token.amount in olds and all(ref.cluster != token.amount for ref in edit.jobs.refs):
            return text if len(attributes_in(tokens)) > 1 else f"{text[: token.start]}that{text[token.end :]}"
    return text
