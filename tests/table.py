"""A campaign behind the real app and database, with the worker stepped by hand."""

from vttbridge.campaign.campaign import Campaign, found_campaign
from vttbridge.campaign.house_rules import named_rules
from vttbridge.settings import Settings
from vttbridge.store.store import Store
from vttbridge.sync import linking
from vttbridge.sync.google import Google
from vttbridge.sync.worker import Worker
from vttbridge.web.app import create_app


class Table:
    def __init__(self, home, rules="shropesyre", **settings):
        self.settings = Settings(home, **({"rate_limit": 0} | settings))
        self.now = 0.0
        self.open_workbook = Google(self.settings.key_file, self.settings.sheets_url).open
        self._start()
        founding = found_campaign(self.store, "Saxon Shore", named_rules(rules))
        self.campaign_id = founding.campaign.id
        self.dm, self.player = founding.dm_token, founding.player_token

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _start(self):
        self.store = Store(self.settings.home, self.settings.database_url)
        self.worker = Worker(
            self.store, lambda spreadsheet: self.open_workbook(spreadsheet), lambda: self.now
        )
        self.app = create_app(self.settings, self.store, self.worker)
        self.client = self.app.test_client()

    def close(self):
        """As a crash would: nothing that waits is written."""
        self.worker.stop(flush=False)
        self.store.close()

    def restart(self):
        self.close()
        self._start()

    @property
    def campaign(self):
        return Campaign(self.store, self.campaign_id)

    def post(self, path, body=None, token=None):
        return self.client.post(path, json=body, headers={"Authorization": f"Bearer {token or self.dm}"})

    def get(self, path, token=None):
        return self.client.get(path, headers={"Authorization": f"Bearer {token or self.dm}"})

    def ok(self, path, body=None, token=None):
        response = self.post(path, body, token)
        assert response.status_code == 200, response.text
        return response.json

    def play(self, kind, token=None, **fields):
        return self.ok("/v1/events", {"type": kind, **fields}, token)

    def add(self, name, npc=False, **fields):
        return self.play("add", name=name, npc=npc, **fields)

    def undo(self, reply):
        return self.ok(f"/v1/events/{reply['id']}/undo")

    def correct(self, reply, kind, **fields):
        return self.ok(f"/v1/events/{reply['id']}/correct", {"type": kind, **fields})

    def __getitem__(self, name):
        response = self.get(f"/v1/characters/{name}")
        assert response.status_code == 200, response.text
        return response.json

    def link(self, spreadsheet, **options):
        linking.link(self.campaign, spreadsheet, self.open_workbook(spreadsheet), **options)

    def sync(self, cycles=1):
        """Half a minute passes before each cycle, so that every workbook is due and affordable."""
        for _ in range(cycles):
            self.now += 31
            self.worker.step()
        return self.get("/v1/sync").json
