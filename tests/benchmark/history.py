"""Filling a campaign with years of play, faster than the webhook would."""

import random

from msgspec import structs

from tests.benchmark.rig import attack
from vttbridge.campaign.campaign import choose_campaign
from vttbridge.campaign.names import settle
from vttbridge.campaign.posting import next_entry
from vttbridge.store.records import Sender
from vttbridge.store.store import Store
from vttbridge.web.reading import read_event

A_NIGHT = 500
WEEK = 7 * 24 * 60 * 60


def fill(home, events, size):
    store = Store(home)
    campaign, nights = choose_campaign(store, None), events // A_NIGHT
    for night in range(nights):
        with store.write(campaign.id) as ledger:
            for _ in range(A_NIGHT):
                # Mostly the same few are in the thick of it.
                body = attack(size if random.random() < 0.5 else 8)
                if random.random() < 0.3:
                    body = {"type": "heal", "target": body["target"], "amount": "3d8"}
                request, event = read_event(body, Sender("DM", "dm"))
                entry, world = next_entry(
                    campaign, ledger, request, settle(event, ledger.state.world.characters), body
                )
                ledger.append(structs.replace(entry, at=entry.at - (nights - night - 1) * WEEK), world)
            ledger.commit()
    store.close()
