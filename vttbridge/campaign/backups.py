"""Saving a campaign to a file, and bringing it back."""

import itertools
import re
import time
from dataclasses import dataclass
from pathlib import Path

from vttbridge.campaign.campaign import Campaign, choose_campaign, tidy_name
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.words import fold, listed
from vttbridge.store import backup, links
from vttbridge.store.files import BACKUPS
from vttbridge.store.records import State
from vttbridge.store.store import Store


@dataclass(frozen=True)
class Restored:
    campaign: Campaign
    set_aside: list[Path]
    """Backups of what it replaced."""


def back_up(campaign: Campaign, place: Path, *, replace: bool = False) -> Path:
    """`place` is a file, or a folder in which to make one with a new name."""
    path = _free_name(place, campaign.state().name) if place.is_dir() else place
    if path.exists() and not replace:
        raise Refusal("file_exists", f"{path} already exists. Choose another name, or add --replace.")
    backup.write_backup(campaign.store, campaign.id, path)
    return path


def restore(store: Store, path: Path, *, name: str | None = None, replace: bool = False) -> Restored:
    with backup.opened_backup(path) as opened:
        saved = choose_campaign(opened, None)
        name = tidy_name(name or saved.state().name, "campaign")
        everyone = [store.state(campaign) for campaign in store.campaigns().values()]
        rivals = [one for one in everyone if fold(one.name) == fold(name) or one.salt == saved.state().salt]
        if rivals and not replace:
            raise _in_the_way(rivals, saved.state())
        _refuse_shared_workbooks(store, saved, [one for one in everyone if one not in rivals])
        doomed = {one.id: _free_name(store.home / BACKUPS, one.name) for one in rivals}
        with store.connect() as connection:
            # Locked first, so that no roll falls between the copy and the replacement.
            backup.lock_campaigns(connection, list(doomed))
            for campaign, aside in doomed.items():
                backup.write_backup(store, campaign, aside)
            campaign = backup.copy_in(opened, connection, name, list(doomed))
            connection.commit()
    return Restored(Campaign(store, campaign), list(doomed.values()))


def _in_the_way(rivals: list[State], saved: State) -> Refusal:
    here = listed([f'"{one.name}" (events: {one.head:,})' for one in rivals])
    namesake = all(one.salt != saved.salt for one in rivals)
    return Refusal(
        "name_taken",
        f"Nothing was restored, as {here} is already here. Add --replace to put the backup "
        f"(events: {saved.head:,}) in its place{', or --name to keep both' if namesake else ''}.",
    )


def _refuse_shared_workbooks(store: Store, saved: Campaign, others: list[State]) -> None:
    with saved.store.connect() as source, store.connect() as target:
        wanted = {row.spreadsheet for row in links.links_of(source, saved.id)}
        for other in others:
            if shared := wanted & {row.spreadsheet for row in links.links_of(target, other.id)}:
                raise Refusal(
                    "linked_elsewhere",
                    f'Nothing was restored, as its workbook {min(shared)} is linked to "{other.name}". '
                    "Free it first with `vttbridge unlink`.",
                )


def _free_name(folder: Path, name: str) -> Path:
    words = re.findall(r"\w+", fold(name)[:40])
    stem = "-".join([*words, time.strftime("%Y-%m-%d-%H%M%S")])
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.vttbridge" for n in itertools.count(1))
    return next(path for path in paths if not path.exists())
