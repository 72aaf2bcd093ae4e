"""condorbot rules list, test and explain."""

import click

from bot.terminal.options import config_option
from handlers.settings import Settings
from rules.examples import faults, warnings
from rules.rulebook import load_rulebook
from rules.wording import sample_title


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
    failed = {rule.id: found for rule in rulebook.rules if (found := list(faults(rulebook, rule)))}
    for rule_id, found in failed.items():
        click.echo("\n".join(f"{rule_id}: {fault}" for fault in found))
    for warning in warnings(rulebook):
        click.echo(f"warning: {warning}")
    click.echo(f"rules: {len(rulebook.rules) - len(failed)} passed, {len(failed)} failed")
    raise SystemExit(1 if failed else 0)
