"""Reads the site or machine that jobs are to keep off."""

from dataclasses import replace

from handlers.core.invocation import Invocation
from handlers.core.reply import Refusal, code
from handlers.language import words
from handlers.language.changes.requests import edit_of, objects_of, sentence_in
from handlers.language.tokens import Tokens, tokenise
from rules.model.edits import BadEdit
from rules.model.finding import Change

_ELSEWHERE = ["somewhere else", "elsewhere", "a different", "another host", "another worker"]
_ELSEWHERE += [f"{which} {place}" for which in ("another", "that", "this") for place in ("machine", "node")]
_PLACING = {"not", "dont", "never", "no", "anywhere", "but", "except", "away", "clear", "land", "landing", "sending"}


def place_in(tokens: Tokens) -> tuple[str, range]:
    """ "site NAME" or "machine NAME", and where it stands."""
    for at, token in enumerate(tokens):
        if token.word in words.PLACES and tokens.kind(at + 1) == "word" and tokens.word(at + 1) not in words.EVERYDAY:
            return f"{'site' if token.word == 'site' else 'machine'} {tokens[at + 1].text}", range(at, at + 2)
    for at, token in enumerate(tokens):
        is_known = token.word in words.EVERYDAY | words.VERBS | _PLACING
        if token.kind == "word" and at and token.text[0].isupper() and not is_known:
            return f"site {token.text}", range(at, at + 1)
        if token.is_name and "_" not in token.word and tokens.word(at - 1) != "schedd":
            return f"machine {token.text}", range(at, at + 1)
    return "", range(0)


def read_exclude(asked: Invocation) -> Invocation:
    """The clause needs the pool's own spelling, so the arguments become "site NAME" or "machine NAME".

    A NAME of * is wherever the jobs last ran.
    """
    lead, *quoted = asked.arguments.split('"')  # a site's name may have spaces
    is_quoted = len(quoted) == 2 and lead.lower().split()[-1:] in ([kind] for kind in words.PLACES)
    sentence = sentence_in(asked, f"{lead}NAME {quoted[1]}" if is_quoted else None)
    clauses = [sentence.request, *sentence.remarks]
    places = [place_in(clause) for clause in clauses]
    place = next((name for name, _ in places if name), "")
    pointed = [each.find(*(f"{this} {kind}" for this in ("that", "this") for kind in words.PLACES)) for each in clauses]
    for clause, found in zip(clauses, pointed, strict=True):
        place = place or (f"{'site' if clause.word(found[-1]) == 'site' else 'machine'} *" if found else "")
    if not place:
        raise Refusal(
            "Say which site or machine, and for which jobs:",
            code("exclude site NAME for 1234.0", "exclude machine NAME for 1234"),
        )
    request = sentence.request.without(places[0][1])
    if place_in(request)[0]:
        raise BadEdit("I exclude one site or machine at a time.")
    request = objects_of(
        request, *_PLACING, *words.PLACES, *words.VERBS, "there", "others", "stay", "must", "going", "sent"
    )
    sentence = replace(sentence, before=[each.without(place_in(each)[1]) for each in sentence.before])
    place = f"{place.split()[0]} {quoted[0]}" if is_quoted else place
    return edit_of(replace(asked, arguments=place), sentence, request, Change(add_clause="true"))


def as_an_exception(text: str) -> str:
    """Under an open preview, "exclude 12.1" names no place, and leaves that job out."""
    tokens = tokenise(text)
    found = tokens.find("exclude job", "exclude")
    if not found or tokens.kind(found.stop) != "job" or tokens.words & words.PLACES or place_in(tokens)[0]:
        return text
    return f"{text[: tokens[found.start].start]}except{text[tokens[found.start].end :]}"


def avoided(request: Tokens) -> tuple[str, Tokens]:
    """The machine to keep off, or "*" for whichever the job ran on."""
    if found := request.find(*_ELSEWHERE):
        places = {at for at in range(found[0] - 1, found[-1] + 2) if request.word(at) in {*words.PLACES, "off", "not"}}
        return "*", request.without({*found, *places})
    if found := request.find("not on", "off", "away from", "avoiding", "excluding", "without"):
        place, where = place_in(request.part(found[-1]))
        if place:
            return place.split()[1], request.without(range(found[0], found[-1] + where[-1] + 1))
    return "", request
