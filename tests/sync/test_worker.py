import random
import threading

import pytest

from tests.sync.sheets import HEADER, hurt, in_step
from vttbridge.sync.worker import Worker


def wait(table, seconds, each_second=lambda: None):
    for _ in range(seconds):
        table.now += 1
        each_second()
        table.worker.step()


def test_a_burst_shares_one_read_and_one_write_and_waits_for_no_poll(table, fake, sheet):
    fake.requests.clear()
    for name in ("Aelfric", "Osric", "Hild", "Hild"):
        hurt(table, name, 1)
    assert fake.requests == []
    table.worker.step()
    assert ([request.kind for request in fake.requests], sheet["D4"]) == (["read", "write"], 8)


def test_an_idle_sheet_is_polled_twice_a_minute_and_never_written(table, fake, sheet):
    wait(table, 60)
    fake.requests.clear()
    wait(table, 180)
    assert (sum("ranges" in request.query for request in fake.requests), fake.count("write")) == (6, 0)


def test_a_hand_edit_shows_within_seconds_during_play(table, sheet):
    hurt(table, "Hild", 1)
    wait(table, 40)
    sheet["D3"] = "2"
    wait(table, 3)
    assert table["Osric"]["hp"] == 2


def test_tabs_without_characters_are_not_read_for_a_roll(table, fake, sheet):
    sheet.book.add_tab("Recipes", [["Ale"]])
    table.sync(2)
    hurt(table, "Hild", 1)
    fake.requests.clear()
    table.worker.step()
    assert fake.requests[0].query["ranges"] == ["'Party'", "'vttbridge log'!1:1"]


def test_twelve_busy_workbooks_stay_inside_one_quota(table, fake):
    fake.clock = lambda: table.now
    books = [fake.add_book(f"b{n}", {"Party": [HEADER, [f"Hero {n}", 12, 99, 99]]}) for n in range(12)]
    for number in range(12):
        table.link(f"b{number}")
    table.now += 60
    fake.quota, fake.requests = 60, []
    chance = random.Random(1)
    wait(table, 90, lambda: hurt(table, f"Hero {chance.randrange(12)}", 1))
    wait(table, 40)
    assert {request.status for request in fake.requests} == {200}
    assert in_step(table.get("/v1/sync").json)
    assert sum(99 - book["Party"]["D2"] for book in books) == 90


def test_an_outage_is_not_hammered(table, fake, sheet):
    fake.outage, fake.requests = 503, []
    wait(table, 120, lambda: table.play("note", text="still here"))
    assert 8 <= len(fake.requests) <= 15


def test_only_one_worker_syncs_at_a_time(table, fake, sheet):
    second = Worker(table.store, table.open_workbook)
    hurt(table, "Hild", 3)
    second.step()
    assert sheet["D4"] == 10
    table.worker.stop(flush=False)
    second.step()
    second.stop(flush=False)
    assert sheet["D4"] == 7


def test_stopping_writes_what_waits(table, sheet):
    hurt(table, "Hild", 3)
    table.worker.stop()
    assert sheet["D4"] == 7


@pytest.mark.parametrize("crashes", [False, True])
def test_the_running_worker_wakes_for_a_roll_even_after_a_crash(table, fake, sheet, crashes):
    landed = threading.Event()
    table.worker.stop(flush=False)
    worker = Worker(table.store, table.open_workbook)
    fake.before_read += [lambda: 1 / 0] * crashes
    fake.after_write.append(landed.set)
    hurt(table, "Hild", 3)
    worker.start()
    assert landed.wait(20)
    worker.stop()
    assert sheet["D4"] == 7
