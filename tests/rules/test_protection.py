import pytest

from tests.rules.table import Table, refused


def wearing(rules="shropesyre", **gear):
    return Table(rules).seat("Ael", hp=200, **gear)


def taken(table, amount, place="chest", **more):
    before = table["Ael"].hp
    table.hit("Ael", amount, place, **more)
    return before - table["Ael"].hp


@pytest.mark.parametrize(
    ("gear", "from_1_7_10_11"),
    [
        ({"armour": "leather"}, [0, 6, 9, 9]),
        ({"armour": "hide"}, [0, 6, 9, 9]),
        ({"armour": "studded leather"}, [0, 5, 8, 8]),
        ({"armour": "chain mail"}, [1, 4, 5, 6]),
        ({"armour": "chain mail +3"}, [1, 4, 5, 6]),
        ({"armour": "plate mail"}, [0, 2, 4, 4]),
        ({"armour": "full plate"}, [0, 1, 2, 2]),
        ({"shield": "buckler"}, [1, 6, 8, 9]),
        ({"shield": "shield"}, [1, 6, 8, 9]),
        ({"shield": "small metal shield"}, [0, 5, 7, 8]),
        ({"shield": "large metal shield"}, [1, 4, 5, 6]),
    ],
)
def test_it_is_the_reduction_that_is_rounded(gear, from_1_7_10_11):
    assert [taken(wearing(**gear), amount) for amount in (1, 7, 10, 11)] == from_1_7_10_11


@pytest.mark.parametrize(("amount", "takes"), [(7, 3), (5, 2)])
def test_the_shield_comes_before_the_armour(amount, takes):
    assert taken(wearing(armour="chain mail", shield="buckler"), amount) == takes


PLACES = (
    "head", "neck", "chest", "stomach", "full body", "right arm", "left arm", "right hand", "left hand",
    "right leg", "left leg", "right foot", "left foot",
)  # fmt: skip


def guarded(rules, **gear):
    return {place for place in PLACES if taken(wearing(rules, **gear), 8, place, tear=2) < 8}


@pytest.mark.parametrize("rules", ["shropesyre", "trial"])
def test_what_each_piece_covers(rules):
    for armour in ("leather", "hide", "studded", "chain"):
        assert set(PLACES) - guarded(rules, armour=armour) == {"head", "neck", "right foot", "left foot"}
    assert set(PLACES) - guarded(rules, armour="plate mail") == {"head", "neck"}
    assert guarded(rules, armour="full plate") == set(PLACES)
    assert guarded(rules, helmet="helmet") == {"head"}
    torso = {"chest", "stomach", "full body"}
    assert guarded(rules, shield="buckler") == {*torso, "left arm", "left hand"}
    assert guarded(rules, shield="buckler", hand="left") == {*torso, "right arm", "right hand"}


@pytest.mark.parametrize("armour", ["leather", "hide", "studded", "chain", "plate mail", "full plate"])
@pytest.mark.parametrize("shield", ["buckler", "small metal", "large metal", "body"])
def test_classic_gear_stops_nothing(armour, shield):
    assert guarded("classic", armour=armour, shield=shield, helmet="helm") == set()


def test_a_helmet_stops_half_but_not_on_top_of_full_plate():
    assert taken(wearing(helmet="helm", armour="chain"), 7, "head") == 3
    assert taken(wearing("trial", helmet="helm"), 7, "head") == 3
    assert taken(wearing(helmet="helm", armour="full plate"), 20, "head") == 5


def test_a_body_shield_leaves_the_sword_arm_and_the_face():
    assert set(PLACES) - guarded("shropesyre", shield="body shield") == {"head", "right arm", "right hand"}
    assert taken(wearing(shield="body shield", armour="chain"), 8, "sword arm") == 4
    assert taken(wearing(shield="body shield"), 8, "left foot", critical=True) == 0


@pytest.mark.parametrize(("attack", "hp"), [(13, 200), (14, 195)])
def test_the_face_behind_a_body_shield_has_four_better_ac(attack, hp):
    table = wearing(shield="body shield").seat("Verid")
    table.attack("Verid", "Ael", attack=attack, amount=5, location=1)
    assert table["Ael"].hp == hp


def test_full_plate_with_a_shield_yields_only_to_a_critical():
    table = wearing(armour="full plate", shield="buckler")
    assert [taken(table, 40, place) for place in PLACES] == [0] * 13
    assert taken(table, 11, critical=True) == 2
    assert taken(table, 8, "right leg", critical=True) == 2


def test_a_critical_to_the_shield_arm_breaks_the_shield_after_it_has_worked():
    table = wearing(shield="large metal shield")
    assert taken(table, 8, "left arm") == taken(table, 8, "chest", critical=True) == 4
    assert (taken(table, 8, "right arm", critical=True), table["Ael"].status) == (8, [])
    assert (taken(table, 8, "left hand", critical=True), table["Ael"].status) == (4, ["shield broken"])
    assert taken(table, 8) == 8
    assert table.mend("Ael") == "Ael's shield is mended."
    assert taken(table, 8) == 4
    with refused("nothing_to_mend"):
        table.mend("Ael")


@pytest.mark.parametrize(
    ("rules", "amount", "critical", "status"),
    [("shropesyre", 12, True, ["prone"]), ("shropesyre", 11, True, []), ("shropesyre", 30, False, []),
     ("trial", 30, True, []), ("classic", 30, True, [])],
)  # fmt: skip
def test_a_critical_of_twelve_before_protection_knocks_over(rules, amount, critical, status):
    table = wearing(rules, armour="chain")
    taken(table, amount, critical=critical, tear=2)
    assert table["Ael"].status == status


def test_he_is_prone_until_the_end_of_the_next_round():
    table = wearing()
    assert table.hit("Ael", 12, "chest", critical=True).endswith("Ael is knocked prone: no harm done.")
    table.time(1)
    assert table["Ael"].status == ["prone"]
    table.time(1)
    assert table["Ael"].status == []


def test_a_rider_who_is_knocked_over_falls_from_the_horse_once():
    table = wearing(armour="plate mail", mounted=True)
    assert taken(table, 12, critical=True, fall=6, plate=3) == 4 + 6 + 3
    assert taken(table, 12, critical=True, fall=6, plate=3) == 4 + 3


@pytest.mark.parametrize(
    ("armour", "fall", "loses"),
    [
        ("chain", {"origin": "standing"}, 0),
        ("plate mail", {"origin": "standing", "plate": 3}, 3),
        ("chain", {"origin": "horse", "fall": 6}, 6),
        ("full plate", {"origin": "horse", "fall": 6, "plate": 2}, 8),
        (None, {"feet": 9}, 0),
        ("full plate", {"feet": 10, "fall": 6}, 6),
        (None, {"feet": 29, "fall": 12}, 12),
        (None, {"feet": 900, "fall": 120}, 120),
        (None, {"origin": "overboard"}, 0),
        ("leather", {"origin": "overboard"}, 210),
    ],
)
def test_nothing_reduces_a_fall(any_table, armour, fall, loses):
    any_table.seat("Ael", hp=200, armour=armour, shield="body shield").fall("Ael", **fall)
    assert any_table["Ael"].hp == 200 - loses


@pytest.mark.parametrize(("feet", "face"), [(29, 13), (30, 2), (900, 121)])
def test_a_fall_has_one_die_for_each_full_ten_feet_up_to_twenty(feet, face):
    with refused("impossible_die"):
        wearing().fall("Ael", feet=feet, fall=face)


def test_a_blow_on_unknown_armour_is_refused_but_a_spell_is_not(table):
    table.arrival("Ael", armour="ring mail")
    with refused("unknown_gear", 'Ael: The rules do not know the armour "ring mail"'):
        table.hit("Ael", 3, "chest")
    assert table.damage("Ael", 3) == "Ael takes 3, 2/5 HP."


@pytest.mark.parametrize("armour", ["hide", "leather", "studded"])
def test_trial_hide_absorbs_a_point_and_is_torn(armour):
    table = wearing("trial", armour=armour)
    assert [taken(table, 7, place) for place in ("head", "chest", "chest")] == [7, 6, 7]
    assert table["Ael"].status == ["armour torn"]
    table.mend("Ael")
    assert taken(table, 7) == 6


@pytest.mark.parametrize(
    ("gear", "takes"),
    [
        ({"armour": "chain"}, 3), ({"armour": "plate mail"}, 3), ({"armour": "full plate"}, 3),
        ({"shield": "buckler"}, 3), ({"shield": "small metal"}, 3), ({"shield": "large metal"}, 3),
        ({"shield": "body"}, 3), ({"armour": "chain", "shield": "buckler"}, 2),
        ({"armour": "full plate", "shield": "body"}, 2),
    ],
)  # fmt: skip
def test_trial_mail_or_shield_stops_half_and_both_three_quarters(gear, takes):
    assert taken(wearing("trial", **gear), 7, tear=2) == takes


def test_a_trial_shield_comes_before_hide():
    assert taken(wearing("trial", armour="hide", shield="buckler"), 8) == 3
    assert taken(wearing("trial", armour="hide", shield="buckler"), 7) == 2


@pytest.mark.parametrize(
    ("armour", "sides"),
    [
        ("chain", 6),
        ("fine chain mail", 12),
        ("mastercrafted mail", 20),
        ("plate mail", 20),
        ("full plate", 20),
    ],
)
def test_trial_mail_tears_on_a_one(armour, sides):
    table = wearing("trial", armour=armour)
    assert [taken(table, 8, tear=face) for face in (sides, 2)] == [4, 4]
    with refused("impossible_die"):
        taken(table, 8, tear=sides + 1)
    assert (taken(table, 8, tear=1), taken(table, 8)) == (4, 8)


def test_a_bare_place_tears_nothing_and_new_mail_is_whole():
    table = wearing("trial", armour="chain")
    assert (taken(table, 8, "left foot", tear=1), table["Ael"].status) == (8, [])
    taken(table, 8, tear=1)
    table.hand_edit("Ael", armour="new chain mail")
    assert table["Ael"].status == []


@pytest.mark.parametrize(
    ("amount", "place", "bone", "maimings"),
    [(12, "chest", 1, ["broken arm (left arm, 3 May)"]), (12, "chest", 2, []), (11, "left arm", 1, []),
     (12, "right leg", 1, [])],
)  # fmt: skip
def test_a_hard_blow_on_a_trial_shield_can_break_the_arm(amount, place, bone, maimings):
    table = wearing("trial", shield="buckler")
    taken(table, amount, place, bone=bone, critical=True)
    assert (table["Ael"].maimings, table["Ael"].status) == (maimings, [])
