import pytest

from tests.rules.table import Table, refused


def duel(rules="shropesyre", foe=None, **attacker):
    """Verid has THAC0 20 and a long sword, so he needs 10 against Ael's AC 10."""
    table = Table(rules).seat("Verid", **{"max_hp": 9, "weapon": "long sword"} | attacker)
    return table.seat("Ael", **{"hp": 99} | (foe or {}))


def dealt(table, **attack):
    before = table["Ael"].hp
    table.attack("Verid", "Ael", **{"attack": 19, "location": 2, "damage": 1} | attack)
    return before - table["Ael"].hp


def lowest_hit(table, **attack):
    return next(face for face in range(1, 20) if dealt(table, attack=face, **attack))


def test_the_line_that_a_blow_gives(table):
    table.seat("Verid").seat("Aelfric", constitution=14, armour="chain mail", shield="buckler")
    assert table.attack(
        "Verid", "Aelfric", weapon="short sword +1", attack=17, location="chest", damage=6
    ) == ("Verid hits Aelfric in the chest for 7: buckler stops 1, chain mail 3. Aelfric takes 3, 4/7 HP.")
    assert table.last.steps.for_dm[:2] == [
        "Verid rolls 17 + 1 magic = 18, needs 10 (THAC0 20 - AC 10).",
        "Damage with the short sword: 6 on 1d6 + 1 magic = 7.",
    ]
    assert table.last.rolls == {"attack": [17], "location": ["chest"], "damage": [6]}


def test_a_miss_says_what_was_needed_and_rolls_no_more():
    assert duel().attack("Verid", "Ael", attack=9) == "Verid misses Ael: rolls 9, needs 10."


@pytest.mark.parametrize("rules", ["shropesyre", "trial", "classic"])
@pytest.mark.parametrize(
    ("attacker", "attack", "needs", "damage"),
    [
        ({}, {}, 10, 1),
        ({"thac0": 15}, {}, 5, 1),
        ({}, {"modifier": -3}, 13, 1),
        ({}, {"weapon": "long sword +2"}, 8, 3),
        ({}, {"weapon": "long sword -1", "damage": 4}, 11, 3),
        ({"specialised": True}, {}, 9, 3),
        ({"specialised": True}, {"weapon": "Longsword +1"}, 8, 4),
        ({"specialised": True}, {"weapon": "dagger"}, 10, 1),
        ({"specialised": True, "weapon": "long bow"}, {}, 10, 1),
        ({"strength": "18/00", "dexterity": 17}, {"weapon": "short bow"}, 8, 1),
        ({"strength": "18/00", "dexterity": 17}, {"weapon": "heavy crossbow"}, 8, 2),
        ({"strength": "18/00", "dexterity": 17}, {"weapon": "javelin"}, 8, 7),
        ({"strength": "18/00", "hp": -1}, {}, 10, 2),
        ({"strength": "3"}, {}, 13, 1),
        ({}, {"weapon": "bite 2d4", "damage": 8}, 10, 8),
        ({}, {"stair": True}, 12, 1),
        ({"hand": "left"}, {"stair": True}, 10, 1),
        ({}, {"aim": "head"}, 12, 1),
        ({"strength": "18/00"}, {"amount": 5}, 7, 5),
    ],
)
def test_what_an_attack_needs_and_deals(rules, attacker, attack, needs, damage):
    assert lowest_hit(duel(rules, **attacker), **attack) == needs
    assert dealt(duel(rules, **attacker), **attack) == damage


@pytest.mark.parametrize(
    ("strength", "hit", "damage"),
    [
        ("1", -5, -4), ("2", -3, -2), ("3", -3, -1), ("4", -2, -1), ("5", -2, -1), ("6", -1, 0), ("7", -1, 0),
        ("8", 0, 0), ("15", 0, 0), ("16", 0, 1), ("17", 1, 1), ("18", 1, 2), ("18/01", 1, 3), ("18/50", 1, 3),
        ("18/51", 2, 3), ("18/75", 2, 3), ("18/76", 2, 4), ("18/90", 2, 4), ("18/91", 2, 5), ("18/99", 2, 5),
        ("18/00", 3, 6), ("19", 3, 7), ("20", 3, 8), ("21", 4, 9), ("22", 4, 10), ("23", 5, 11),
        ("24", 6, 12), ("25", 7, 14),
    ],
)  # fmt: skip
def test_the_strength_table(strength, hit, damage):
    table = duel(strength=strength)
    assert (lowest_hit(table), dealt(table, damage=8)) == (10 - hit, 8 + damage)


def test_the_dexterity_table_for_missiles():
    assert [10 - lowest_hit(duel(dexterity=score, weapon="short bow")) for score in range(1, 26)] == [
        -6, -4, -3, -2, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("armour", "needs"),
    [("leather", 10), ("hide", 10), ("studded", 11), ("chain", 12), ("plate mail", 13), ("full plate", 14)],
)
def test_only_shropesyre_armour_costs_thac0(armour, needs):
    found = [lowest_hit(duel(rules, armour=armour)) for rules in ("shropesyre", "trial", "classic")]
    assert found == [needs, 10, 10]


def test_a_twenty_always_hits_and_a_one_always_misses():
    assert dealt(duel(foe={"ac": -10}), attack=19) == 0
    assert dealt(duel(foe={"ac": -10}), attack=20, critical=1) == 2
    assert lowest_hit(duel(thac0=1)) == 2


@pytest.mark.parametrize(
    ("condition", "needs"), [("prone", 6), ("stunned", 6), ("asleep", 1), ("unconscious", 1)]
)
def test_a_helpless_target_is_easier(condition, needs):
    assert lowest_hit(duel(foe={"conditions": (condition,)})) == needs


def test_a_wound_wakes_a_sleeper():
    table = duel(foe={"conditions": ("asleep",)})
    table.attack("Verid", "Ael", location=2, damage=1)
    assert table["Ael"].status == []


def test_a_critical_rolls_the_dice_twice_and_adds_bonuses_once():
    table = duel(strength="16", weapon="footman's mace +1")
    assert dealt(table, attack=20, damage=2, critical=5) == 10


def test_a_large_target_takes_the_weapons_other_dice():
    assert dealt(duel(foe={"large": True}), damage=12) == 12
    assert dealt(duel(foe={"large": True}), weapon="bite 1d4", damage=4) == 4
    with refused("impossible_die", "1d8 gives 1 to 8"):
        dealt(duel(), damage=9)


def test_an_attack_needs_a_weapon_or_an_amount():
    with refused("no_weapon"):
        dealt(duel(weapon="none"))
    assert dealt(duel(weapon=None), amount="2d4+1", damage=6) == 7


@pytest.mark.parametrize(
    ("field", "hits", "misses", "aim"),
    [("total", 12, 11, None), ("ac_hit", 8, 9, None), ("total", 14, 13, "head"), ("ac_hit", 6, 7, "head")],
)
def test_a_tabletops_total_gets_penalties_but_no_bonuses(field, hits, misses, aim):
    table = duel(strength="18/00", armour="chain", specialised=True, foe={"conditions": ("prone",)})
    for value in (hits, misses):
        table.attack("Verid", "Ael", amount=5, aim=aim, modifier=3, location=2, **{field: value})
        assert table["Ael"].hp == 94


def test_only_the_bare_die_makes_a_critical_and_an_amount_is_not_doubled():
    table = duel()
    assert table.attack("Verid", "Ael", total=20, amount=5, location=2).startswith("Verid hits Ael")
    assert table.attack("Verid", "Ael", total=23, attack=20, amount=5, location=2) == (
        "Verid critically hits Ael in the chest for 5. Ael takes 5, 89/99 HP."
    )
    assert "misses" in table.attack("Verid", "Ael", total=15, attack=1, amount=5)


def test_an_unknown_weapon_is_refused_unless_the_tabletop_has_done_the_sums():
    table = duel()
    with refused("unknown_gear"):
        dealt(table, weapon="claws", amount=3)
    assert dealt(table, weapon="claws", amount=3, total=15) == 3
    table.hit("Ael", 3, "chest", weapon="claws")
    assert table["Ael"].hp == 93
    assert 'The rules do not know the weapon "claws", so it counts as edged.' in table.last.steps.for_dm


@pytest.mark.parametrize(
    ("location", "place"),
    [
        (1, "head"), (2, "chest"), (3, "stomach"), (4, "full body"), (5, "right arm"), (6, "left arm"),
        (7, "right hand"), (8, "left hand"), (9, "right leg"), (10, "left leg"), (11, "right foot"),
        (12, "left foot"), ("neck", "neck"), ("Torso", "chest"), ("face", "head"), ("sword arm", "right arm"),
        ("shield_arm", "left arm"), ("left shin", "left foot"),
    ],
)  # fmt: skip
def test_where_a_blow_lands(location, place):
    assert f" in the {place} for 1." in duel().attack("Verid", "Ael", attack=19, damage=1, location=location)


def test_a_limb_with_no_side_rolls_one_and_a_left_hander_is_mirrored():
    table = duel(foe={"hand": "left"})
    assert "right leg" in table.hit("Ael", 1, "leg", side=1)
    assert "left foot" in table.hit("Ael", 1, "shin", side=2)
    assert "left arm" in table.hit("Ael", 1, "sword arm")
    with refused("unknown_location", 'Did you mean "chest"'):
        table.hit("Ael", 1, "chets")


def test_aiming_finds_a_gap_with_no_location_roll():
    table = duel(foe={"armour": "chain"})
    assert table.attack("Verid", "Ael", aim="left leg", attack=12, damage=8) == (
        "Verid hits Ael in the left foot for 8. Ael takes 8, 91/99 HP."
    )
    table.attack("Verid", "Ael", aim="neck", attack=12, damage=8)
    assert (table["Ael"].hp, table["Ael"].throat) == (83, 0)


@pytest.mark.parametrize(
    ("armour", "aim", "gaps"),
    [
        ("chain", "chest", "head, neck or foot"),
        ("plate mail", "leg", "head or neck"),
        ("full plate", "head", "no gaps"),
    ],
)
def test_aiming_at_armour_is_refused(armour, aim, gaps):
    with refused("covered", gaps):
        dealt(duel(foe={"armour": armour}), aim=aim)


def test_beheading_costs_five_and_does_full_damage_through_everything():
    table = duel(strength="16", foe={"armour": "full plate", "shield": "body shield", "hp": 9})
    assert "misses" in table.attack("Verid", "Ael", aim="behead", attack=14)
    assert table.attack("Verid", "Ael", aim="behead", attack=15) == (
        "Verid hits Ael in the neck for 9. Ael takes 9, 0/9 HP."
    )
    assert table["Ael"].throat == 0
    assert table.attack("Verid", "Ael", aim="behead", attack=15, weapon="long sword +1").endswith(
        "and is dead. The head comes off."
    )


@pytest.mark.parametrize(
    "dice",
    [{"attack": 21}, {"attack": 0}, {"location": 13}, {"maiming": 7}, {"shock": 101}, {"side": 3},
     {"aid": 11},
     {"attack": "head"}],
)  # fmt: skip
def test_an_impossible_die_is_refused_even_when_it_is_not_needed(dice):
    with refused("impossible_die"):
        duel().attack("Verid", "Ael", **{"attack": 2} | dice)


def test_the_dice_that_were_rolled_can_be_sent_again():
    first, second = duel(), duel()
    first.chance = lambda label, sides: sides
    summary = first.attack("Verid", "Ael")
    assert first.last.rolls == {"attack": [20], "location": ["left foot"], "damage": [8], "critical": [8]}
    assert second.attack("Verid", "Ael", rolls=first.last.rolls) == summary


def test_an_unknown_weapon_on_the_sheet_matters_only_for_its_dice():
    table = duel()
    table.hand_edit("Verid", weapon="sword")
    assert dealt(table, amount=3) == 3
    with refused("unknown_gear", 'weapon "sword"'):
        dealt(table)
