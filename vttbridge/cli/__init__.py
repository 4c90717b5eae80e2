"""The command line. Each command is imported only when it runs, so that `--help` is quick."""

import sys
from importlib import import_module
from typing import Any

import click

COMMANDS = {
    "demo": "Play a short fight on a practice workbook. Needs no account.",
    "init": "Make a campaign, and print its tokens.",
    "inspect": "Show what a spreadsheet holds and what would be written.",
    "link": "Link a Google Sheet to the campaign.",
    "serve": "Run the webhook, the console and the sync.",
    "send": "Play one typed line.",
    "review": "Print what happened on the latest game night.",
    "rules": "Show or change the rules in force.",
    "starter": "Write a workbook for a new group.",
    "doctor": "Check the set-up, and name the cure for each fault.",
    "token": "List, add and revoke tokens.",
    "backup": "Save a campaign to one portable file.",
    "restore": "Bring a campaign back from a backup.",
    "unlink": "Stop syncing a Google Sheet, and leave it as it is.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        from vttbridge.cli.context import EXPECTED

        try:
            return super().invoke(ctx)
        except EXPECTED as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(package_name="vttbridge")
def vttbridge() -> None:
    """Resolves AD&D 2e rolls, and writes the wounds to your own Google Sheets."""


def main() -> None:
    # On Windows, redirected output cannot hold every name.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    vttbridge()
