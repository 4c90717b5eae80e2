import psutil
from sqlalchemy import make_url

from tests.hosting.serving import Serving, eventually, on_linux, with_signals
from tests.store.databases import administer, on_postgresql, on_sqlite

BLOW = {"id": "blow", "type": "damage", "target": "Ymir", "amount": 1}


@on_linux
@on_sqlite
def test_a_full_disk_gives_a_503_and_the_retry_counts_once(table):
    table.add("Ymir", max_hp=9)
    with Serving(table.settings) as serving:
        assert serving.post(table.dm, json=BLOW | {"id": "first"}).ok
        roomy = serving.process.rlimit(psutil.RLIMIT_FSIZE)
        serving.process.rlimit(psutil.RLIMIT_FSIZE, (4096, roomy[1]))
        refused = serving.post(table.dm, json=BLOW)
        assert (refused.status_code, refused.json()["error"]["code"], table["Ymir"]["hp"]) == (
            503,
            "unavailable",
            8,
        )
        assert "The database cannot be used" in serving.logged()
        serving.process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        assert serving.post(table.dm, json=BLOW).json()["characters"][0]["hp"] == 7


@on_postgresql
def test_a_lost_database_gives_a_503_and_play_and_the_sync_resume(linked, book):
    name = make_url(linked.settings.database_url).database
    with Serving(linked.settings) as serving:
        assert serving.post(linked.dm, json=BLOW | {"id": "first"}).ok
        eventually(lambda: book["Party"]["D2"] == 8999)
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        administer(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
        assert serving.post(linked.dm, json=BLOW).status_code == 503
        assert linked.get("/healthz").status_code == 503
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert serving.post(linked.dm, json=BLOW).json()["characters"][0]["hp"] == 8998
        eventually(lambda: book["Party"]["D2"] == 8998)
        assert "Traceback" not in serving.logged()


@on_postgresql
def test_connections_that_were_dropped_while_idle_cost_no_roll(table):
    table.add("Ymir", max_hp=9)
    name = make_url(table.settings.database_url).database
    administer(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
    assert table.ok("/v1/events", BLOW)["characters"][0]["hp"] == 8


@with_signals
@on_sqlite
def test_sigterm_tries_the_writes_that_wait(linked, book, fake):
    fake.outage = 429
    with Serving(linked.settings) as serving:
        assert serving.post(linked.dm, json=BLOW).ok
        # The worker now waits for more quota.
        eventually(lambda: linked.get("/v1/sync").json["workbooks"][0]["state"] == "offline")
        fake.outage = None
        serving.process.terminate()
        assert serving.process.wait(30) == 0
        assert "Saxon Shore #5 from DM: Ymir" in serving.logged()
    assert book["Party"]["D2"] == 8999
