"""whoami and unlink, and the staff's link, links and revoke."""

import re
import secrets

from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.reply import Message, Refusal, Reply, code, note, table, text
from handlers.core.request import Person
from handlers.send import outbox
from handlers.send.audit import entry
from handlers.send.people import account_name, context_of, plain_name
from rules.model.job import Account
from rules.text.units import listing

MENTION = re.compile(r"@?\b((?:slack|mattermost):[\w.-]*\w)")
_ACCOUNT = re.compile(r"([\w.-]+/)?[\w.+-]+(@[\w.-]+)?", re.ASCII)
_FILLER = frozenset({"to", "as", "from", "account", "my", "me", "all", "the", "please"})


def whoami(ctx: Context, asked: Invocation) -> Reply:
    role = " You are staff, so you may act on anyone's jobs." if ctx.staff else ""
    if not ctx.accounts:
        words = f"You are {ctx.person.id}, with no HTCondor account linked.{role}"
        if found := list(ctx.services.found_for(ctx.person.id)):
            words += f" The site's directory gives you as {_names(ctx, found)}, which is enough to be warned."
        return Reply([text(words)], [runs("Link my account", "link")], route="private", tells_of_pool=False)
    return _private(f"You are {ctx.person.id}, and to HTCondor {_names(ctx, list(ctx.accounts))}.{role}")


def add_link(ctx: Context, person: Person, account: Account, how: str) -> None:
    """Those who have the account already are told, so that a wrong link does not go unnoticed."""
    name = account_name(ctx.services, account)
    others = {other for other, own in ctx.services.linked_people() if _same(ctx, own, account)} - {person.id}
    if not ctx.store.links.add(person.id, account, ctx.now):
        return
    ctx.store.changes.record(entry(ctx, "link", f"linked {person.id} to {account.pool}/{account.user}: {how}"))
    words = (
        f"{plain_name(person)} is now linked to your HTCondor account {name} ({how}), and can change its jobs. "
        f"If that is not you, tell the staff at once: they can say revoke {person.id}"
    )
    for other in others:
        _tell(ctx, other, words)


def link_for_another(ctx: Context, asked: Invocation) -> Reply:
    if not (ctx.staff or ctx.in_terminal):
        raise Refusal("Only the staff can link another person. To link yourself, say just: link")
    person, accounts = _person_and_accounts(ctx, asked)
    if len(accounts) != 1:
        raise Refusal("Name one person and one account:", code("link @someone alice"))
    theirs = context_of(ctx.services, person)
    if not ctx.in_terminal and not (theirs and theirs.person.member):
        raise Refusal(f"I cannot confirm that {person} is a full member of this workspace, so I linked nothing.")
    who, name = theirs.person if theirs else Person(person), account_name(ctx.services, accounts[0])
    add_link(ctx, who, accounts[0], f"by {plain_name(ctx.person)} of the staff")
    _tell(ctx, person, f"{plain_name(ctx.person)} of the staff has linked you to the HTCondor account {name}.")
    return _private(f"Linked {plain_name(who)} to {name}.")


def unlink(ctx: Context, asked: Invocation) -> Reply:
    person, named = _person_and_accounts(ctx, asked)
    if person != ctx.person.id and not (ctx.staff or ctx.in_terminal):
        raise Refusal("Only the staff can unlink another person.")
    if asked.name == "revoke" and not MENTION.search(asked.arguments):
        raise Refusal("Name the person, and the account if only one is to go:", code("revoke @someone alice"))

    def meant(accounts: list[Account]) -> list[Account]:
        return [each for each in accounts if not named or any(_same(ctx, each, other) for other in named)]

    stored, configured = meant(ctx.store.links.accounts_of(person)), meant(ctx.settings.accounts_of(person))
    for account in stored:
        ctx.store.links.remove(person, account)
        ctx.store.changes.record(entry(ctx, "link", f"unlinked {person} from {account.pool}/{account.user}"))
    for claim in ctx.store.links.claims():
        if claim.person == person:
            ctx.store.links.use_up(claim)
    if stored and person != ctx.person.id:
        _tell(ctx, person, f"{plain_name(ctx.person)} of the staff has unlinked you from {_names(ctx, stored)}.")
    sentences = [f"Unlinked {_names(ctx, stored)}."] if stored else []
    if configured:
        sentences.append(
            f"The link to {_names(ctx, configured)} is in my configuration, which only the operator can change."
        )
    if vouched_for := meant([account for account, is_trusted in ctx.services.found_for(person).items() if is_trusted]):
        sentences.append(
            f"The site's directory still gives the rights of {_names(ctx, vouched_for)}: ask the operator."
        )
    return _private(" ".join(sentences) or "There is no such link.")


def list_links(ctx: Context, asked: Invocation) -> Reply:
    stored, wanted = set(ctx.store.links.everyone()), asked.arguments.lstrip("@").lower()
    rows = [
        (person, account_name(ctx.services, account), "" if (person, account) in stored else "configured")
        for person, account in sorted(ctx.services.linked_people(), key=lambda link: link[::-1])
        if wanted in f"{person} {account.user}".lower()
    ]
    return Reply([table(rows, headed=False) if rows else note("There are no such links.")], route="private")


def _person_and_accounts(ctx: Context, asked: Invocation) -> tuple[str, list[Account]]:
    people = MENTION.findall(asked.arguments)
    if len(people) > 1:
        raise Refusal("Name one person at a time.")
    names = [word for word in MENTION.sub(" ", asked.arguments).split() if word.lower() not in _FILLER]
    accounts = [ctx.settings.account(name) for name in names]
    for name, account in zip(names, accounts, strict=True):
        if not _ACCOUNT.fullmatch(name) or account.pool not in (pool.name for pool in ctx.settings.pools):
            raise Refusal(f"{name[:80]} is no account: write alice, alice@example.org or POOL/alice.")
    return people[0] if people else ctx.person.id, accounts


def _same(ctx: Context, one: Account, other: Account) -> bool:
    """A bare name takes the pool's domain, and where that is not configured, any."""
    (name, _, domain), (other_name, _, other_domain) = one.user.partition("@"), other.user.partition("@")
    usual = ctx.settings.pool(one.pool).domain
    return (one.pool, name) == (other.pool, other_name) and len({domain or usual, other_domain or usual} - {""}) < 2


def _names(ctx: Context, accounts: list[Account]) -> str:
    return listing([account_name(ctx.services, account) for account in accounts], 10)


def _tell(ctx: Context, person: str, words: str) -> None:
    outbox.send(ctx.services, person, Message([text(words)]), key=f"links/{person}/{secrets.token_hex(8)}")


def _private(words: str) -> Reply:
    return Reply([text(words)], route="private", tells_of_pool=False)
