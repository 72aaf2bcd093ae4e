"""What a site's job transforms put into a job, and would put into it after an edit."""

from collections.abc import Iterator, Sequence

from rules.bindings.ads import evaluate, to_classad
from rules.expr.expressions import attribute_names, clauses, gist, without_scopes
from rules.model.edits import NOUNS, REQUIREMENTS, amount_of
from rules.model.job import Ad
from rules.policy.site_rules import Assignment, Transform
from rules.text.units import clip


def imposed(transforms: Sequence[Transform], ad: Ad, *, with_defaults: bool = True) -> frozenset[str]:
    """In lower case, the attributes whose values are the site's. A default is one that the owner could have set."""
    names = set()
    for transform in transforms:
        own = [each for each in transform.assignments if _made(each, ad) and (with_defaults or not _is_default(each))]
        if own and _applied(transform, ad):
            names |= {each.attribute.lower() for each in own}
    return frozenset(names)


def _made(assignment: Assignment, ad: Ad) -> bool:
    if (stored := ad.stored(assignment.attribute)) is None:
        return False
    if assignment.verb == "EVALSET" or not assignment.value:
        return True
    return (
        _bare(assignment.value) in _bare(stored)
        if attribute_names(stored)
        else _bare(assignment.value) == _bare(stored)
    )


def _is_default(assignment: Assignment) -> bool:
    return assignment.verb == "DEFAULT" or assignment.attribute.lower() in assignment.value.lower()


def _applied(transform: Transform, ad: Ad) -> bool:
    """Its condition may well be that the job lacks what the transform then gives it."""
    tried = to_classad(ad)
    if evaluate(transform.condition, tried) is not False:
        return True
    for name in {each.attribute.lower() for each in transform.assignments if each.attribute in tried}:
        del tried[name]
    return evaluate(transform.condition, tried) is not False


def overruled(transforms: Sequence[Transform], before: Ad, after: Ad, edited: Sequence[str]) -> Iterator[str]:
    """Where an edit gives a job more than it could have been submitted with."""
    names = {name.lower(): name for name in edited}
    for transform in transforms:
        own = [each for each in transform.assignments if each.attribute.lower() in names and each.verb != "DEFAULT"]
        if not own or evaluate(transform.condition, tried := to_classad(after)) is not True:
            continue
        for assignment in own:
            if (name := names[assignment.attribute.lower()]) == REQUIREMENTS:
                old, new = (
                    {_bare(each): each for each in clauses(ad.stored(name) or "true")} for ad in (before, after)
                )
                lost = [old[key] for key in old if key not in new and key in _bare(assignment.value)]
                yield from (f"The site adds {clip(clause, 120)} to the Requirements of such a job" for clause in lost)
            elif name in NOUNS and not transform.branches:
                most, wanted = evaluate(assignment.value, tried), evaluate(name, tried)
                if isinstance(most, int | float) and isinstance(wanted, int) and most < wanted:
                    yield f"The site limits {name} to {amount_of(name, int(most))} for such a job"


def _bare(text: str) -> str:
    return " ".join(word for word in gist(without_scopes(text)) if word not in "()")
