import pytest

from tests.rules.table import Table, refused
from vttbridge.rules.events import Retyped


@pytest.mark.parametrize("rules", ["shropesyre", "trial"])
@pytest.mark.parametrize(("con", "hp"), [(1, 1), (12, 6), (13, 7), (14, 7), (18, 9), (None, 5)])
def test_max_hp_is_half_con_rounded_up(rules, con, hp):
    card = Table(rules).seat("Ael", constitution=con, classes="fighter", level="9")["Ael"]
    assert (card.hp, card.max_hp) == (hp, hp)


def test_max_hp_follows_con_only_until_the_first_event(table):
    table.seat("Ael", constitution=4)
    table.set("Ael", constitution=14)
    assert (table["Ael"].hp, table["Ael"].max_hp) == (7, 7)
    table.damage("Ael", 1)
    table.set("Ael", constitution=18, level="5")
    assert (table["Ael"].hp, table["Ael"].max_hp) == (6, 7)


@pytest.mark.parametrize(
    ("classes", "thac0s"),
    [
        ("fighter", [20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]),
        ("cleric", [20, 20, 20, 18, 18, 18, 16, 16, 16, 14, 14, 14, 12, 12, 12, 10, 10, 10, 8, 8]),
        ("thief", [20, 20, 19, 19, 18, 18, 17, 17, 16, 16, 15, 15, 14, 14, 13, 13, 12, 12, 11, 11]),
        ("mage", [20, 20, 20, 19, 19, 19, 18, 18, 18, 17, 17, 17, 16, 16, 16, 15, 15, 15, 14, 14]),
    ],
)
def test_thac0_by_class_and_level(any_table, classes, thac0s):
    for level in range(1, 21):
        any_table.seat(f"L{level}", hp=5, classes=classes, level=str(level))
    assert [any_table[f"L{level}"].thac0 for level in range(1, 21)] == thac0s


@pytest.mark.parametrize("rules", ["shropesyre", "trial"])
@pytest.mark.parametrize(
    ("classes", "level", "thac0", "ac"),
    [
        ("fighter", "5", 16, 5), ("mage", "3", 20, 9), ("mage", "4", 19, 8), (None, None, 20, 10),
        ("Mage/Fighter", "4/3", 18, 7), ("Fighter/Magic-User", "1/7", 18, 7), ("thief/cleric", "4", 18, 7),
        ("Fighter", "5th", 16, 5), ("F5", None, 16, 5), ("Ranger", "3 (4000 xp)", 18, 7),
    ],
)  # fmt: skip
def test_ac_is_skill_at_defence(rules, classes, level, thac0, ac):
    card = Table(rules).seat("Ael", classes=classes, level=level, armour="leather", shield="shield")["Ael"]
    assert (card.thac0, card.ac) == (thac0, ac)


def test_dexterity_adjusts_ac(any_table):
    for score in range(1, 26):
        any_table.seat(f"D{score}", hp=5, dexterity=score)
    assert [any_table[f"D{score}"].ac for score in range(1, 26)] == [
        15, 15, 14, 13, 12, 11, 10, 10, 10, 10, 10, 10, 10, 10, 9, 8, 7, 6, 6, 6, 5, 5, 5, 4, 4,
    ]  # fmt: skip


def test_figures_that_an_event_gives_are_used_as_given(table):
    table.seat("Ael", classes="fighter", level="5", dexterity=18, max_hp=30, ac=7, thac0=12, armour="chain")
    assert (table["Ael"].max_hp, table["Ael"].ac, table["Ael"].thac0) == (30, 7, 14)


@pytest.mark.parametrize(
    ("rules", "classes", "level", "expected"),
    [
        ("shropesyre", "fighter", "5", (5, 16)), ("trial", "fighter 5", None, (5, 16)),
        ("shropesyre", "fighter", "21", (-11, 0)), ("shropesyre", "fighter", None, (2, 13)),
        ("shropesyre", None, "5", (2, 13)), ("classic", "fighter", "5", (2, 13)),
    ],
)  # fmt: skip
def test_a_sheets_ac_and_thac0_yield_to_class_and_level(rules, classes, level, expected):
    table = Table(rules)
    table.arrival("Ael", classes=classes, level=level, max_hp=30, sheet_ac=2, sheet_thac0=13)
    assert (table["Ael"].ac, table["Ael"].thac0, table["Ael"].max_hp) == (*expected, 30)


@pytest.mark.parametrize(
    ("armour", "ac"),
    [(None, 10), ("leather", 8), ("studded", 7), ("hide", 6), ("chain", 5), ("plate mail", 3),
     ("full plate", 1),
     ("chain +2", 3)],
)  # fmt: skip
def test_classic_armour_gives_ac_and_costs_no_thac0(armour, ac):
    table = Table("classic").seat("Ael", hp=9, armour=armour, classes="fighter", level="5")
    table.seat("Bea", hp=9, armour=armour, shield="body shield", dexterity=16)
    assert (table["Ael"].ac, table["Ael"].thac0, table["Bea"].ac) == (ac, 16, ac - 3)


def test_classic_needs_hp():
    with refused("no_hp"):
        Table("classic").seat("Ael", constitution=14)


@pytest.mark.parametrize(
    ("loss", "strength", "con", "status"),
    [(7, 10, 14, []), (8, 9, 12, []), (11, 6, 8, []), (13, 4, 5, ["bleeding"]), (16, 1, 1, ["bleeding"]),
     (17, 1, 1, ["dead"])],
)  # fmt: skip
def test_each_point_below_zero_takes_a_tenth_of_every_score(any_table, loss, strength, con, status):
    any_table.seat("Ael", max_hp=7, constitution=14).damage("Ael", loss)
    card = any_table["Ael"]
    assert card.abilities == dict.fromkeys(["str", "dex", "int", "wis", "cha"], strength) | {"con": con}
    assert card.status == status


def test_hp_stops_at_minus_ten_and_the_dead_take_no_more(table):
    assert table.seat("Ael", hp=7).damage("Ael", 44) == "Ael takes 44, -10/7 HP and is dead."
    with refused("dead"):
        table.damage("Ael", 1)


def test_weakened_dexterity_worsens_ac(table):
    table.seat("Ael", max_hp=7, dexterity=18, hp=-1)
    assert table["Ael"].ac == 8


def test_a_creature_dies_at_zero_and_an_npc_does_not(table):
    table.add("Wolf", creature=True, hp=8)
    table.add("Raider", hp=8)
    table.damage("Wolf", 7)
    table.damage("Raider", 8)
    assert (table["Wolf"].status, table["Raider"].status, table["Raider"].npc) == ([], [], True)
    table.hit("Wolf", 7, "head", critical=True)
    assert (table["Wolf"].hp, table["Wolf"].status, table["Wolf"].maimings) == (0, ["dead"], [])


@pytest.mark.parametrize("kind", ["set", "hand_edit"])
def test_setting_hp_rolls_nothing_but_kills_revives_and_starts_bleeding(table, kind):
    table.seat("Ael", hp=7)
    steps = [(-4, []), (-5, ["bleeding"]), (-9, ["bleeding"]), (-4, []), (-10, ["dead"]), (-9, []), (7, [])]
    for hp, status in steps:
        getattr(table, kind)("Ael", hp=hp)
        card = table["Ael"]
        assert (card.hp, card.status, card.scars, card.infection) == (hp, status, [], None)


def test_someone_first_seen_at_minus_five_is_bound(table):
    table.arrival("Ael", constitution=14, hp=-6)
    assert (table["Ael"].hp, table["Ael"].max_hp, table["Ael"].status) == (-6, 7, [])


def test_hp_cannot_be_set_above_the_maximum(table):
    with refused("above_maximum", "maximum of 7"):
        table.seat("Ael", hp=7).set("Ael", hp=8)


def test_each_of_a_mob_rolls_its_own_maximum(table):
    summary = table.add("Raider", count=3, hp="1d8+1", rolls={"hp": [1, 8, 4]})
    assert summary == "Raider 1 to Raider 3 join, with 2, 9 and 5 HP."
    assert [table[f"Raider {n}"].max_hp for n in (1, 2, 3)] == [2, 9, 5]


def test_a_name_is_not_given_twice(table):
    with refused("name_taken"):
        table.seat("Ælfric", aliases=("Alf",)).add("ALF")


def test_only_someone_off_the_sheet_can_be_removed(table):
    table.arrival("Ael")
    assert table.seat("Bea").remove("Bea") == "Bea leaves play."
    assert list(table.world.characters) == ["ael"]
    with refused("on_sheet"):
        table.remove("Ael")
    with refused("not_in_play"):
        table.damage("Bea", 1)


def test_a_rename_keeps_the_old_name_as_an_alias(table):
    table.arrival("Ael")
    table.hand_edit("Ael", name="Aelfric")
    assert (table["Ael"].name, table["Ael"].aliases) == ("Aelfric", ["Ael"])


def test_text_typed_in_the_sheet_has_no_effect(table):
    table.arrival("Ael", retyped=(Retyped("maiming", added=("lost an eye",)),))
    assert (table["Ael"].maimings, table["Ael"].thac0) == (["lost an eye"], 20)


def test_a_note_is_told_on_one_line(table):
    assert table.seat("Ael").note("Ael", text="owes\nsixpence") == "Note on Ael: owes sixpence"


def test_the_dm_sets_a_maximum_aliases_and_sides(table):
    table.seat("Bea").add("Ael", secret=True)
    assert table.set("Ael", max_hp=12, aliases=("Alf",), npc=False) == (
        "Ael is set by the DM (max HP 12, also called Alf, one of the party), 12/12 HP."
    )
    assert (table["Ael"].aliases, table["Ael"].npc, table["Ael"].hidden) == (["Alf"], False, False)
    with refused("name_taken"):
        table.set("Bea", aliases=("alf",))


@pytest.mark.parametrize(
    ("traits", "nearest"), [({"classes": "figther"}, "fighter"), ({"weapon": "dager"}, "dagger")]
)
def test_an_unknown_class_or_weapon_is_refused_with_the_nearest(table, traits, nearest):
    with refused("unknown_gear", f'Did you mean "{nearest}"'):
        table.add("Ael", **traits)
