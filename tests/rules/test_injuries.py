import pytest

from tests.rules.table import DAY, Table, refused
from vttbridge.rules.events import Retyped


def maimed(place, face, weapon=None, table=None, **traits):
    table = table or Table().seat("Ael", max_hp=30, **traits)
    table.set("Ael", hp=0)
    table.hit("Ael", 5, place, maiming=face, weapon=weapon)
    table.set("Ael", hp=30)
    return table


@pytest.mark.parametrize(
    ("hp", "points", "critical", "leaves"),
    [
        (2, 3, False, "scar"), (3, 3, False, None), (0, 2, False, None), (-5, 2, True, None),
        (0, 5, False, "maiming"), (1, 5, False, "scar"), (-1, 4, False, "scar"), (1, 10, False, "maiming"),
        (2, 3, True, "maiming"), (3, 3, True, None), (0, 10, False, None),
    ],
)  # fmt: skip
@pytest.mark.parametrize("npc", [False, True])
def test_which_blows_scar_and_which_maim(any_table, npc, hp, points, critical, leaves):
    any_table.seat("Ael", max_hp=9, hp=hp, npc=npc).hit("Ael", points, "head", critical=critical, maiming=1)
    assert any_table["Ael"].scars == (["scar (head, 3 May)"] if leaves == "scar" else [])
    assert any_table["Ael"].maimings == (["lost an ear (head, 3 May)"] if leaves == "maiming" else [])


def test_only_what_gets_through_counts_and_plain_damage_leaves_no_mark(table):
    table.seat("Ael", max_hp=9, hp=0, armour="chain").hit("Ael", 4, "chest")
    table.damage("Ael", 6)
    assert (table["Ael"].hp, table["Ael"].scars, table["Ael"].maimings) == (-8, [], [])


@pytest.mark.parametrize(
    ("place", "light", "bad", "worst"),
    [
        ("head", "lost an ear", "lost teeth, jaw set crooked", "lost an eye"),
        ("neck", "stiff neck", "hoarse voice", "mute"),
        ("stomach", "broken ribs", "short of breath", "gut wound that never settled"),
        ("left arm", "broken arm", "weak arm", "lost the forearm"),
        ("right hand", "lost a finger", "lost half the hand", "lost the hand"),
        ("left leg", "broken leg", "limp", "lost the leg below the knee"),
        ("right foot", "lost toes", "limp", "lost the foot"),
    ],
)
def test_the_maiming_table(place, light, bad, worst):
    assert [maimed(place, face, "long sword")["Ael"].maimings for face in range(1, 7)] == [
        [f"{text} ({place}, 3 May)"] for text in (light, light, light, bad, bad, worst)
    ]


def test_a_lost_eye_costs_thac0_and_the_mute_cast_no_verbal_spells():
    assert maimed("head", 6)["Ael"].thac0 == 21
    table = maimed("neck", 6)
    assert table.cast("Ael") == "Ael casts a spell."
    with refused("no_voice"):
        table.cast("Ael", verbal=True)


@pytest.mark.parametrize(
    ("place", "face", "weapon", "thac0", "takes"),
    [
        ("right arm", 1, None, 22, 8), ("right arm", 4, None, 20, 4), ("right arm", 6, None, 22, 8),
        ("right hand", 3, None, 20, 4), ("right hand", 4, None, 22, 8), ("right hand", 6, None, 22, 8),
        ("right hand", 1, "club", 22, 8), ("left hand", 6, None, 20, 8),
    ],
)  # fmt: skip
def test_an_unusable_hand_means_no_shield_and_perhaps_the_other_hand(place, face, weapon, thac0, takes):
    table = maimed(place, face, weapon)
    table.set("Ael", shield="large metal shield")
    table.hit("Ael", 8, "chest")
    assert (table["Ael"].thac0, table["Ael"].hp) == (thac0, 30 - takes)
    table.set("Ael", learned_hand=True)
    assert table["Ael"].thac0 == 20


def test_a_tabletops_total_gets_the_penalty_for_injury():
    table = maimed("right hand", 6).seat("Bea", hp=9)
    assert "misses" in table.attack("Ael", "Bea", total=11, amount=1)
    assert "hits" in table.attack("Ael", "Bea", total=12, amount=1, location=2)


@pytest.mark.parametrize(
    ("face", "weapon", "after"),
    [(3, None, []), (5, "mace", []), (6, "mace", ["broken arm, set badly (right arm, 3 May)"])],
)
def test_a_bone_mends_in_42_days_and_one_set_badly_stays_on_the_sheet(face, weapon, after):
    table = maimed("right arm", face, weapon)
    table.time(42 * DAY - 1)
    assert (table["Ael"].thac0, len(table["Ael"].maimings)) == (22, 1)
    table.time(1)
    assert (table["Ael"].thac0, table["Ael"].maimings) == (20, after)


def test_a_fall_breaks_a_bone_and_rolls_a_location_only_if_it_injures(table):
    table.seat("Ael", hp=6).fall("Ael", origin="horse", fall=6)
    assert table.last.rolls == {"fall": [6]}
    table.fall("Ael", origin="horse", fall=5, location=11, maiming=4)
    table.bind("Ael", infection=8)
    assert table["Ael"].maimings == ["broken foot (right foot, 3 May)"]
    assert table.infections("Ael") == ["mild infection (right foot, 3 May)"]


@pytest.mark.parametrize(
    ("first", "second", "face"),
    [("left hand", "left hand", 6), ("left hand", "left hand", 1), ("left arm", "left hand", 4),
     ("left leg", "left foot", 6)],
)  # fmt: skip
def test_a_part_is_not_lost_twice(first, second, face):
    table = maimed(second, face, table=maimed(first, 6))
    assert (len(table["Ael"].maimings), table["Ael"].scars) == (1, [f"scar ({second}, 3 May)"])


def test_the_other_hand_can_still_be_lost():
    assert len(maimed("right hand", 6, table=maimed("left hand", 6))["Ael"].maimings) == 2


@pytest.mark.parametrize(
    ("face", "side", "text", "thac0"),
    [
        (1, 1, "lost a finger (right hand", 20), (2, 1, "lost a finger (right hand", 20),
        (3, 2, "lost a finger (left hand", 20), (4, 2, "lost toes (left foot", 20),
        (5, 1, "lost half the hand (right hand", 20), (6, 1, "lost an ear (head", 20),
        (7, 1, "lost an eye (head", 21), (8, 2, "limp (left leg", 20),
    ],
)  # fmt: skip
def test_an_accident_costs_no_hp_and_the_other_hand_is_already_learned(table, face, side, text, thac0):
    table.seat("Ael", hp=7).accident("Ael", accident=face, side=side)
    assert (table["Ael"].maimings, table["Ael"].hp, table["Ael"].thac0) == ([f"{text}, 3 May)"], 7, thac0)


def test_the_dm_adds_rewords_and_removes_injuries(table):
    table.seat("Ael").injury("Ael", text="lost an eye")
    table.injury("Ael", text="duelling scar", location="face")
    table.injury("Ael", action="reword", which="eye", text="wears a patch")
    card = table["Ael"]
    assert (card.maimings, card.scars, card.thac0) == (["wears a patch"], ["duelling scar (head, 3 May)"], 21)
    with refused("which_injury", "wears a patch"):
        table.injury("Ael", action="remove", which="a")
    with refused("no_text"):
        table.injury("Ael", action="reword", which="patch")
    table.injury("Ael", action="remove", which="patch")
    assert (table["Ael"].maimings, table["Ael"].thac0) == ([], 20)


def test_an_entry_reworded_in_the_sheet_keeps_its_effect_until_it_is_deleted():
    table = maimed("head", 6)
    table.hand_edit("Ael", retyped=(Retyped("maiming", ("lost an eye (head, 3 May)",), ("one eye",)),))
    assert (table["Ael"].maimings, table["Ael"].thac0) == (["one eye"], 21)
    table.hand_edit("Ael", retyped=(Retyped("maiming", ("one eye",)),))
    assert (table["Ael"].maimings, table["Ael"].thac0) == ([], 20)


def test_a_creature_keeps_no_injuries(table):
    table.add("Wolf", creature=True)
    for deed in (table.injury, table.accident, table.amputate):
        with refused("creature"):
            deed("Wolf")
