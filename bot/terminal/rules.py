"""condorbot rules list, test and explain."""

import sys
from typing import get_args

import click

from bot.terminal.options import config_option
from handlers.core.settings import Settings
from rules.engine.case import Source
from rules.engine.coverage import gaps
from rules.engine.examples import faults, warnings
from rules.engine.rule import Example
from rules.engine.rulebook import load_rulebook
from rules.engine.wording import sample_title
from rules.paste.explanation import explanation


@click.group()
def rules() -> None:
    """List, test or try the rules."""


@rules.command("list")
@config_option
def list_rules(settings: Settings) -> None:
    """List the rules, by cause."""
    for rule in sorted(load_rulebook(settings.site, settings.rules).rules, key=lambda rule: (rule.cause, rule.id)):
        click.echo(f"{rule.cause:28} {rule.id:40} {sample_title(rule)}")


@rules.command("test")
@config_option
def test_rules(settings: Settings) -> None:
    """Run every rule's examples."""
    rulebook = load_rulebook(settings.site, settings.rules)
    found = [*gaps(load_rulebook()), *((rule.id, fault) for rule in rulebook.rules for fault in faults(rulebook, rule))]
    for rule_id, fault in found:
        click.echo(f"{rule_id}: {fault}")
    failed = {rule_id for rule_id, _ in found}
    for warning in warnings(rulebook):
        click.echo(f"warning: {warning}")
    click.echo(f"rules: {len(rulebook.rules) - len(failed)} passed, {len(failed)} failed")
    raise SystemExit(1 if failed else 0)


@rules.command("explain")
@config_option
@click.option("--source", type=click.Choice(get_args(Source)), help="What the text is. With --code, a hold reason.")
@click.option("--code", type=int, help="The hold code.")
@click.option("--subcode", type=int, help="The hold subcode.")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def explain_rules(
    settings: Settings, source: Source | None, code: int | None, subcode: int | None, words: tuple[str, ...]
) -> None:
    """Show which rules match a text, and why one wins. A TEXT of - is standard input."""
    text = sys.stdin.buffer.read().decode(errors="replace") if words == ("-",) else " ".join(words)
    case = Example(text=text, source=source, code=code, subcode=subcode).case()
    click.echo("\n".join(explanation(load_rulebook(settings.site, settings.rules), case)))
