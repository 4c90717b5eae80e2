import pytest

from tests.rules.table import DAY, HOUR, refused


def test_days_end_by_the_campaigns_clock_for_everyone(any_table):
    any_table.seat("Ael", max_hp=9, hp=1).add("Raider", max_hp=9, hp=1)
    any_table.time(DAY - 1)
    assert any_table["Ael"].hp == 1
    assert any_table.time(1).startswith("The round ends: Day 2, 00:00. Ael heals 1, 2/9 HP.")
    assert any_table["Raider"].hp == 2


@pytest.mark.parametrize(
    ("minutes", "rest", "hp"),
    [
        (DAY - 1, {}, [2, 2, 2]),
        (DAY, {}, [4, 4, 2]),
        (DAY, {"who": ("bea", "raider")}, [2, 4, 4]),
        (5 * DAY, {}, [9, 9, 6]),
        (2 * DAY, {"in_armour": True}, [1, 1, 3]),
    ],
)
def test_a_day_or_more_of_rest_heals_three_for_those_who_take_part(table, minutes, rest, hp):
    table.seat("Ael", max_hp=9, hp=1).seat("Bea", max_hp=9, hp=1).add("Raider", max_hp=9, hp=1)
    table.time(20 * HOUR)
    table.rest(minutes, **rest)
    assert [table[name].hp for name in ("Ael", "Bea", "Raider")] == hp


@pytest.mark.parametrize("kind", ["rest", "travel"])
def test_nobody_rests_or_travels_while_a_companion_or_anyone_on_a_sheet_bleeds(table, kind):
    go = getattr(table, kind)
    table.seat("Ael").add("Raider")
    table.damage("Raider", 10)
    with refused("bleeding", "Raider is bleeding"):
        go(HOUR, who=("raider",))
    go(HOUR)
    assert table["Raider"].status == ["dead"]
    table.arrival("Reeve", npc=True)
    table.damage("Reeve", 10)
    with refused("bleeding", "Reeve is bleeding"):
        go(HOUR, who=("ael",))


@pytest.mark.parametrize(
    ("armour", "pace"), [(None, 12), ("studded", 12), ("chain", 9), ("plate mail", 6), ("full plate", 6)]
)
def test_the_slowest_sets_the_pace(any_table, armour, pace):
    any_table.seat("Ael", hp=5, armour=armour).seat("Bea", hp=5)
    assert any_table.travel(HOUR) == f"The party travels for 1 hour at a pace of {pace}."


@pytest.mark.parametrize(
    ("armour", "minutes", "hp"),
    [
        ("chain", 8 * HOUR - 1, 5), ("chain", 8 * HOUR, 4), ("chain", 16 * HOUR, 3),
        ("plate mail", 6 * HOUR - 1, 5), ("plate mail", 6 * HOUR, 4), ("full plate", 4 * HOUR - 1, 5),
        ("full plate", 4 * HOUR, 4), ("full plate", 23 * HOUR, 1), ("studded", 23 * HOUR, 5),
    ],
)  # fmt: skip
def test_heavy_armour_chafes_but_not_below_one_hp(any_table, armour, minutes, hp):
    any_table.seat("Ael", hp=5, armour=armour).seat("Bea", max_hp=5, hp=-2, armour=armour).travel(minutes)
    assert (any_table["Ael"].hp, any_table["Bea"].hp) == (hp, -2)


def test_carried_armour_neither_chafes_nor_festers(table):
    table.seat("Ael", hp=5, armour="full plate").travel(20 * HOUR, carried=True, exposure=True)
    assert (table["Ael"].hp, table["Ael"].ailments) == (5, [])


def exposed(table, roll):
    table.seat("Ael", constitution=12, armour="leather").seat("Bea")
    table.travel(HOUR, exposure=True, rolls={"exposure": roll})
    return table


@pytest.mark.parametrize(
    ("roll", "caught"),
    [
        (13, []),
        (14, ["fungal infection (3 May)"]),
        (19, ["fungal infection (3 May)"]),
        (20, ["anal fistula (3 May)"]),
    ],
)
def test_each_wearer_rolls_against_exposure(any_table, roll, caught):
    any_table.seat("Ael", hp=6, constitution=12, armour="leather").seat("Bea", hp=6)
    any_table.travel(HOUR, exposure=True, rolls={"exposure": roll})
    assert (any_table.infections("Ael"), any_table.infections("Bea")) == (caught, [])


def test_fungus_does_no_harm_and_clears_after_three_days_of_rest(table):
    exposed(table, 14).damage("Ael", 5)
    table.time(3 * DAY)
    assert table["Ael"].hp == 4
    table.rest(2 * DAY)
    assert table["Ael"].ailments == ["fungal infection"]
    assert table.rest(DAY) == "The party rests for 1 day. Ael's fungal infection has cleared."
    assert table["Ael"].ailments == []


def test_a_fistula_needs_cure_disease(table):
    exposed(table, 20).rest(90 * DAY)
    assert table["Ael"].ailments == ["anal fistula"]
    table.heal("Ael", spell="cure disease")
    assert table["Ael"].ailments == []
