"""What the commands share: the real parts, chosen from the settings."""

from pathlib import Path

import click
from rich.console import Console

from sheets_schema import Mapping, MappingError, read_mapping
from vttbridge.campaign.campaign import Campaign, choose_campaign
from vttbridge.campaign.house_rules import LONGEST_FILE, SETS, named_rules, read_rules
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import hint
from vttbridge.settings import SettingError, Settings
from vttbridge.store.database import StoreError
from vttbridge.store.store import Store
from vttbridge.sync.google import Google
from vttbridge.sync.workbook import WorkbookError

EXPECTED = (Refusal, WorkbookError, StoreError, SettingError, MappingError)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

campaign_option = click.option("--campaign", "campaign_name", help="Which campaign, if there are several.")
mapping_option = click.option(
    "--mapping", "mapping_file", type=FILE, help="A file that says where things are."
)


def terminal() -> Console:
    """Names and notes are printed as they are, never as markup."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def open_store() -> Store:
    settings = Settings.from_environment()
    store = Store(settings.home, settings.database_url)
    click.get_current_context().call_on_close(store.close)
    return store


def open_campaign(name: str | None) -> Campaign:
    return choose_campaign(open_store(), name)


def google() -> Google:
    settings = Settings.from_environment()
    return Google(settings.key_file, settings.sheets_url)


def rules_from(set_or_file: str) -> RuleSet:
    if set_or_file.lower() in SETS:
        return named_rules(set_or_file.lower())
    if not Path(set_or_file).is_file():
        raise Refusal(
            "bad_rules", f'"{set_or_file}" is neither a rule set nor a file. {hint(set_or_file, SETS)}'
        )
    return read_rules(_text_of(Path(set_or_file)))


def mapping_from(path: Path | None) -> Mapping | None:
    return read_mapping(_text_of(path)) if path else None


def _text_of(path: Path) -> str:
    if path.stat().st_size > 4 * LONGEST_FILE:
        raise Refusal("bad_file", f"{path} is too large: the limit is {LONGEST_FILE:,} characters.")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "bad_file", f"{path} is not UTF-8 text. Save it again with UTF-8 as its encoding."
        ) from None
