import pytest

from tests.rules.table import DAY, HOUR, Table, refused
from vttbridge.rules.events import Retyped


def bleeding(table=None, con=12):
    table = (table or Table()).seat("Ael", max_hp=30, hp=-4, constitution=con)
    table.hit("Ael", 1, "left leg")
    return table


def infected(grade):
    """Ael has CON 12 and 1 of 30 HP."""
    table = bleeding()
    table.bind("Ael", infection={"mild": 10, "moderate": 13, "severe": 16, "gangrene": 20}[grade])
    table.set("Ael", hp=1)
    return table


def test_bleeding_starts_at_minus_five_and_says_how_long_is_left(any_table):
    assert any_table.seat("Ael", hp=7).damage("Ael", 11) == "Ael takes 11, -4/7 HP."
    assert any_table.damage("Ael", 1) == (
        "Ael takes 1, -5/7 HP. Ael is bleeding, with 25 minutes to live unless bound."
    )


def test_untended_at_minus_five_he_is_dead_after_25_minutes(any_table):
    table = bleeding(any_table)
    for minutes, hp in [(4, -5), (1, -6), (10, -8), (9, -9)]:
        table.time(minutes)
        assert table["Ael"].hp == hp
    assert (table["Ael"].status, table["Ael"].minutes_to_live) == (["bleeding"], 1)
    table.time(1)
    assert table["Ael"].status == ["dead"]


def test_another_wound_does_not_restart_the_count():
    table = bleeding()
    table.time(3)
    table.damage("Ael", 1)
    table.time(2)
    assert table["Ael"].hp == -7


def test_binding_stops_it_until_the_next_wound():
    table = bleeding()
    table.time(4)
    table.bind("Ael", poultice=True)
    table.time(HOUR)
    table.hit("Ael", 0, "chest")
    assert (table["Ael"].hp, table["Ael"].status, table["Ael"].infection) == (-5, [], None)
    with refused("not_bleeding"):
        table.bind("Ael")
    table.damage("Ael", 1)
    table.time(4)
    assert (table["Ael"].hp, table["Ael"].status) == (-6, ["bleeding"])


def test_a_cure_stops_the_bleeding_and_rolls_for_infection():
    table = bleeding()
    table.heal("Ael", 1, infection=10)
    assert (table["Ael"].status, table.infections("Ael")) == ([], ["mild infection (left leg, 3 May)"])
    table = bleeding()
    table.heal("Ael", 1, poultice=True)
    assert (table["Ael"].status, table["Ael"].infection) == ([], None)


@pytest.mark.parametrize(
    ("con", "roll", "grade"),
    [
        (12, 9, None), (12, 10, "mild"), (12, 12, "mild"), (12, 13, "moderate"), (12, 15, "moderate"),
        (12, 16, "severe"), (12, 19, "severe"), (12, 20, "gangrene"), (9, 16, "severe"), (25, 19, None),
        (25, 20, "gangrene"),
    ],
)  # fmt: skip
def test_infection_starts_two_below_unwounded_con(any_table, con, roll, grade):
    bleeding(any_table, con).bind("Ael", infection=roll)
    assert any_table["Ael"].infection == grade


@pytest.mark.parametrize(
    ("roll", "stands"),
    [(1, "moderate infection (left leg, 3 May)"), (10, "moderate infection (left leg, 3 May)"),
     (16, "severe infection (head, 3 May)")],
)  # fmt: skip
def test_of_two_infections_the_worse_stands(roll, stands):
    table = infected("moderate")
    table.set("Ael", hp=-4)
    table.hit("Ael", 1, "head")
    table.bind("Ael", infection=roll)
    assert table.infections("Ael") == [stands]


@pytest.mark.parametrize(
    ("grade", "how", "fever", "becomes", "hp"),
    [
        ("mild", "time", 9, None, 2), ("mild", "time", 10, "mild", 2), ("mild", "time", 15, "mild", 2),
        ("mild", "time", 16, "moderate", 1), ("moderate", "time", 9, "mild", 2),
        ("severe", "time", 9, "moderate", 1), ("severe", "time", 10, "severe", 1),
        ("severe", "time", 16, "gangrene", 0), ("mild", "rest", 13, None, 4), ("mild", "rest", 14, "mild", 4),
        ("mild", "rest", 19, "mild", 4), ("mild", "rest", 20, "moderate", 1),
        ("gangrene", "rest", 1, "gangrene", 0),
    ],
)  # fmt: skip
def test_the_fever_is_rolled_before_the_days_healing(grade, how, fever, becomes, hp):
    table = infected(grade)
    getattr(table, how)(DAY, fever=fever)
    assert (table["Ael"].infection, table["Ael"].hp) == (becomes, hp)


def test_a_twenty_worsens_a_fever_whatever_the_con():
    table = infected("mild")
    table.set("Ael", constitution=25)
    table.rest(DAY, fever=20)
    assert table["Ael"].infection == "moderate"


def test_fever_dice_are_used_in_order_and_can_be_for_one_character():
    table = infected("severe")
    table.time(3 * DAY, rolls={"fever@ael": [1, 12], "fever": 2})
    assert (table["Ael"].infection, table.last.rolls) == ("mild", {"fever@ael": [1, 12, 2]})


def test_gangrene_kills_without_bleeding():
    table = infected("gangrene")
    table.time(10 * DAY)
    assert (table["Ael"].hp, table["Ael"].status) == (-9, [])
    assert (
        table.time(9 * DAY) == "9 days later: Day 20, 00:00. Ael loses 1 to gangrene, -10/30 HP and is dead."
    )


@pytest.mark.parametrize(("spell", "hp"), [("cure disease", 1), ("heal", 30)])
def test_magic_clears_any_infection(spell, hp):
    table = infected("gangrene")
    table.heal("Ael", spell=spell)
    assert (table["Ael"].infection, table["Ael"].hp) == (None, hp)


@pytest.mark.parametrize(("shock", "status"), [(80, []), (81, ["dead"])])
def test_amputation_clears_maims_and_risks_shock_at_unwounded_con(shock, status):
    table = infected("gangrene")
    table.set("Ael", hp=-4)
    table.amputate("Ael", shock=shock)
    assert (table["Ael"].infection, table["Ael"].status) == (None, status)
    assert table["Ael"].maimings == ["lost the leg below the knee (left leg, 3 May)"]


def test_only_the_infected_limb_takes_the_infection_with_it():
    table = infected("gangrene")
    table.amputate("Ael", location="right leg", shock=1)
    assert table["Ael"].infection == "gangrene"
    for location in ("head", "right leg", "right foot"):
        with refused("no_limb"):
            table.amputate("Ael", location=location, shock=1)


def test_a_festering_stump_can_be_amputated(table):
    table.seat("Ael", hp=5).hit("Ael", 10, "left arm", maiming=6)
    table.bind("Ael", infection=20)
    table.amputate("Ael", shock=1)
    assert (table["Ael"].infection, table["Ael"].maimings) == (None, ["lost the forearm (left arm, 3 May)"])


@pytest.mark.parametrize(
    ("spell", "most", "heals"),
    [
        ("cure light wounds", 8, 8),
        ("Cure Serious Wounds", 16, 17),
        ("cure critical wounds", 24, 27),
        ("potion", 8, 10),
    ],
)
def test_what_each_cure_heals(any_table, spell, most, heals):
    any_table.seat("Ael", max_hp=99, hp=0).heal("Ael", spell=spell, healing=most)
    assert any_table["Ael"].hp == heals
    with refused("impossible_die"):
        any_table.heal("Ael", spell=spell, healing=most + 1)


def test_healing_stops_at_the_maximum_and_does_nothing_for_the_dead(table):
    assert table.seat("Ael", max_hp=7, hp=4).heal("Ael", 9) == "Ael gets 9 from a cure and heals 3, 7/7 HP."
    table.damage("Ael", 17)
    table.heal("Ael", spell="heal")
    table.heal("Ael", 9)
    table.rest(9 * DAY)
    assert (table["Ael"].hp, table["Ael"].status) == (-10, ["dead"])


def test_an_infection_that_is_deleted_from_the_sheet_is_gone_but_one_reworded_is_not():
    entry = ("severe infection (left leg, 3 May)",)
    for added, grade in [((), None), (("leg smells",), "severe")]:
        table = infected("severe")
        table.hand_edit("Ael", retyped=(Retyped("infection", entry, added),))
        assert table["Ael"].infection == grade


def test_an_amputation_with_no_side_takes_the_infected_one():
    table = infected("severe")
    assert table.amputate("Ael", location="leg", shock=1).startswith("Ael's left leg is amputated.")
