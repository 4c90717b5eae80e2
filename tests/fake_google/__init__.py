"""A stateful fake of Google Sheets and its sign-in, at the level of HTTP and JSON.

    fake = FakeGoogle()                                # or FakeGoogle(delay=0.2, quota=60)
    book = fake.add_book("party", {"Party": [["Name", "Max", "Damage", "HP"], ["Hild", 7, 0, "=B2-C2"]]})
    party = book["Party"]
    with fake.mocked():                                # or fake.serving(), on a loopback port
        workbook = Google(fake.write_key(tmp_path / "key.json"), fake.url).open("party")
        party["C2"] = "2"                              # as a person types, so "5/7" would become a date
        assert party["D2"] == 5
        fake.before_write.append(lambda: party.sort("A"))  # runs once; also after_write and *_read
        fake.fail_next("write", 503, landed=True)      # or "read"; any status, or "timeout"
        stall = fake.stall_next_write()                # no reply; it lands at stall.land()
        fake.outage = 503                              # or "timeout"; None ends it
        book.access = "viewer"                         # or "editor", "none", "office"
        saved = book.snapshot()                        # book.roll_back(saved)
        print(party.grid(), book.changes, fake.requests)

Other switches are `api_enabled`, `clock_is_wrong` and `key_is_deleted`. A person's edits take the server's
lock, so they are safe from any thread. It shares no code with the product, so that it can disagree with it.
Unlike Sheets, it does not follow references to other tabs, and deleting the end of a range gives #REF!.
"""

from tests.fake_google.book import Change, Entry, FakeBook, FakeTab
from tests.fake_google.service import EMAIL, FakeGoogle, Request, Stall

__all__ = ["EMAIL", "Change", "Entry", "FakeBook", "FakeGoogle", "FakeTab", "Request", "Stall"]
