"""The values by which a message amends an edit: "no, 8GB", "twice that", "sorry, I meant disk"."""

from handlers.core.invocation import Invocation
from handlers.language import words
from handlers.language.tokens import Tokens
from handlers.language.values import FACTORS, Values, attributes_in, values_in
from rules.model.edits import DISK, MEMORY

_DENIES = words.listed("dont without not no off skip drop ill")


def new_values(tokens: Tokens, edit: Invocation) -> Values:
    old = edit.change.values if edit.change else {}
    sizes, named = [name for name in (*old, *edit.growth) if name in (MEMORY, DISK)], [*attributes_in(tokens).values()]
    usual = next(iter(sizes if tokens.of_kind("size") else (*old, *edit.growth)), MEMORY)
    # In "twice that" and "2GB more", it is the preview's value that grows, and not the job's.
    found = tokens.find(*(f"{word} {that}" for word in FACTORS for that in ("that", "of that", "as much")))
    if found and usual in old:
        return Values(Tokens(), {usual: max(1, round(old[usual] * FACTORS[tokens.word(found[0])]))})
    has_factor = tokens.words & {"double", "twice", "triple"}
    if tokens.of_kind("size", "cpus", "times", "percent") or has_factor or (named and tokens.of_kind("number")):
        values = values_in(tokens, usual)
        for name in [name for name, by in values.relative.items() if name in old and by.extra > 0]:
            values.absolute[name] = round(old[name] + values.relative.pop(name).extra)
        return values
    if len(sizes) == 1 and sizes[0] in old and named in ([MEMORY], [DISK]) and named != sizes:
        amount = old[sizes[0]]  # "sorry, I meant disk"
        return Values(Tokens(), {named[0]: amount * 1024 if named == [DISK] else amount // 1024}, dropped=sizes[0])
    return Values(tokens)


def releases_in(tokens: Tokens) -> bool | None:
    if tokens.words & {"keep", "leave", "stay"} and tokens.words & {"held", "hold"}:
        return False
    lets_go = tokens.find("run again", "start again", "it go", "them go", "it run", "them run", "it again too")
    verbs = {*words.CHANGE_VERBS["release"], "releasing", "released"}
    at = lets_go[0] if lets_go else next((at for at, token in enumerate(tokens) if token.word in verbs), None)
    return None if at is None else not tokens.part(max(0, at - 4), at).words & _DENIES
