import click

from vttbridge.campaign.house_rules import write_rules
from vttbridge.cli.context import campaign_option, open_campaign, rules_from


@click.group()
def rules() -> None:
    """Show or change the rules in force."""


@rules.command()
@campaign_option
def show(campaign_name: str | None) -> None:
    """Print the rules in force, as a house-rules file.

    \b
    vttbridge rules show > house.toml
    """
    campaign = open_campaign(campaign_name)
    click.echo(write_rules(campaign.rules(campaign.state().rule_set)).encode(), nl=False)


@rules.command()
@click.argument("set_or_file")
@campaign_option
def use(set_or_file: str, campaign_name: str | None) -> None:
    """Switch to shropesyre, trial, classic or a house-rules file.

    \b
    vttbridge rules use house.toml
    """
    open_campaign(campaign_name).use_rules(rules_from(set_or_file))
    click.echo(f"From now on the rules are {set_or_file}. Past events keep the rules that they had.")
