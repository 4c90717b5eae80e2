import pytest

from tests.rules.table import refused
from vttbridge.campaign.house_rules import named_rules
from vttbridge.rules.dice import read_dice
from vttbridge.rules.gear import read_kit, read_spell, read_weapon
from vttbridge.rules.refusal import Refusal

RULES = named_rules("shropesyre")


def worn(armour=None, shield=None, helmet=None):
    kit = read_kit(armour, shield, helmet, RULES)
    assert kit.unknown == ()
    items = [item for item in (kit.armour, kit.shield, kit.helmet) if item]
    return ", ".join(f"{item.quality} {item.name} {item.magic or ''}".strip() for item in items)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("chainmail +1", "chain mail 1"), ("+2 Chain", "chain mail 2"), ("chain mail (+1)", "chain mail 1"),
        ("Chain shirt (fine)", "fine chain mail"), ("master-crafted mail", "mastercrafted chain mail"),
        ("chain mail & shield", "chain mail, buckler"), ("chain w/ shield", "chain mail, buckler"),
        ("Chain + Shield +1", "chain mail, buckler 1"), ("chain mail, no shield", "chain mail"),
        ("Plate\nlarge metal shield\nhelm\n", "plate mail, large metal shield, helmet"),
        ("Leather, studded", "studded leather"), ("Leather Armor", "leather"), ("Chain (AC 5)", "chain mail"),
        ("chain mail (-2 THAC0)", "chain mail"), ("Full Plate Armour", "full plate"),
        ("robes & helm", "helmet"), ("none", ""), ("N/A", ""), ("—", ""), ("no armour", ""),
        ("Robes (AC 10)", ""), (" ", ""),
    ],
)  # fmt: skip
def test_armour_as_people_type_it(typed, read):
    assert worn(typed) == read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("small metal", "small metal shield"), ("Small steel shield", "small metal shield"),
        ("+1", "buckler 1"), ("Shield (large metal)", "large metal shield"), ("Shield, body", "body shield"),
        ("yes", "buckler"), ("TRUE", "buckler"), ("✓", "buckler"), ("FALSE", ""),
        ("buckler (small shield)", "buckler"),
    ],
)  # fmt: skip
def test_shields_as_people_type_them(typed, read):
    assert worn(shield=typed) == read


def test_a_shields_own_cell_outranks_the_armours():
    assert worn("chain & shield", "large metal", "yes") == "chain mail, large metal shield, helmet"


@pytest.mark.parametrize(
    ("slot", "typed"),
    [("armour", typed) for typed in (
        "ring mail", "field plate", "scale mail", "Mail (ring)", "mail, splint", "plate (field)",
        "(ring mail)",
        "bronze plate mail", "steel armour", "leather, chain", "chain mail (and shield)", "5", "yes", "?",
    )]
    + [("shield", typed) for typed in (
        "medium shield", "Shield (medium)", "large wooden shield", "large, wooden", "steel shield", "hide",
    )]
    + [("helmet", "leather"), ("helmet", "chain")],
)  # fmt: skip
def test_other_gear_is_never_taken_for_known_gear(table, slot, typed):
    with refused("unknown_gear", f"the {slot} "):
        table.add("Ael", **{slot: typed})


@pytest.mark.parametrize(
    ("typed", "name", "damage", "magic"),
    [
        ("Long sword (1d8)", "long sword", "1d8", 0), ("longsword+1", "long sword", "1d8", 1),
        ("Long sword (1-8)", "long sword", "1d8", 0), ("Long sword +1 (1d8+3)", "long sword", "1d8", 1),
        ("Long sword (1d8/1d12)", "long sword", "1d8", 0), ("long sword +1 (1d10)", "long sword", "1d10", 1),
        ("long sword (+2 against giants)", "long sword", "1d8", 0), ("Sword, short", "short sword", "1d6", 0),
        ("dagger −1", "dagger", "1d4", -1), ("mace, sling", "footman's mace", "1d6+1", 0),
        ("long sword, dagger +2", "long sword", "1d8", 0), ("Horseman’s Mace", "horseman's mace", "1d6", 0),
        ("Staff (oak)", "quarterstaff", "1d6", 0),
        ("Bastard sword, two-handed", "two-handed bastard sword", "2d4", 0),
        ("bow and arrows", "short bow", "1d6", 0), ("sling & stones", "sling stone", "1d4", 0),
        ("bite 2d4", "bite", "2d4", 0), ("bite, 2d4", "bite", "2d4", 0),
        ("bite 2d4, claw 1d3", "bite", "2d4", 0), ("katana +1 (d10)", "katana", "d10", 1),
        ("katana +1 (d10+1)", "katana", "d10+1", 0), ("1d6", "1d6", "1d6", 0),
    ],
)  # fmt: skip
def test_weapons_as_people_type_them(typed, name, damage, magic):
    weapon = read_weapon(typed, RULES)
    assert (weapon.name, weapon.kind.damage, weapon.magic) == (name, damage, magic)


@pytest.mark.parametrize(
    "typed",
    [
        "sword",
        "axe",
        "lance",
        "hand crossbow",
        "Crossbow, hand",
        "hammer (lucern)",
        "bow (composite long)",
        "+1",
    ],
)
def test_a_weapon_is_never_guessed(typed):
    with refused("unknown_gear", "bite 2d4"):
        read_weapon(typed, RULES)


@pytest.mark.parametrize(
    ("damage", "large", "names"),
    [
        ("1d3", "1d2", "knife"), ("1d4", "1d3", "dagger, dirk"),
        ("1d4", "1d4", "light crossbow, sling stone"), ("1d4+1", "1d4", "sickle, warhammer, horseman's pick"),
        ("1d4+1", "1d4+1", "horseman's flail"), ("1d4+1", "1d6+1", "heavy crossbow, sling bullet"),
        ("1d6", "1d3", "club"), ("1d6", "1d4", "hand axe, horseman's mace"),
        ("1d6", "1d6", "quarterstaff, javelin, short bow, long bow"),
        ("1d6", "1d8", "short sword, spear, light lance"), ("1d6", "1d10", "glaive"),
        ("1d6", "1d12", "awl pike"), ("1d6+1", "1d6", "footman's mace"),
        ("1d6+1", "2d4", "footman's flail, footman's pick"), ("1d6+1", "2d6", "medium lance"),
        ("1d8", "1d8", "scimitar, battle axe, sheaf arrow"), ("1d8", "1d12", "long sword, bastard sword"),
        ("1d8", "2d4", "military fork"), ("1d8+1", "3d6", "heavy lance"),
        ("2d4", "1d6+1", "broad sword, morning star"), ("2d4", "1d10", "bill-guisarme"),
        ("2d4", "2d6", "bardiche"), ("2d4", "2d8", "two-handed bastard sword"), ("1d10", "2d6", "halberd"),
        ("1d10", "3d6", "two-handed sword"),
    ],
)  # fmt: skip
def test_the_weapon_table(damage, large, names):
    kinds = [read_weapon(name, RULES).kind for name in names.split(", ")]
    assert {(kind.damage, kind.large) for kind in kinds} == {(damage, large)}


def test_the_blunt_weapons():
    assert {name for name, kind in RULES.weapons.items() if kind.blunt} == {
        "club", "quarterstaff", "warhammer", "footman's mace", "horseman's mace", "footman's flail",
        "horseman's flail", "morning star", "sling", "sling stone",
    }  # fmt: skip


def test_spells_as_people_type_them():
    assert [read_spell(typed, RULES).name for typed in ("CLW", "a potion of healing")] == [
        "cure light wounds",
        "potion",
    ]
    for typed in ("cure", "cause light wounds", "potion (extra healing)"):
        with refused("unknown_spell"):
            read_spell(typed, RULES)


@pytest.mark.parametrize("unit", ["a,", "(", "1", "1d", "+1", "(a", "ﷺ"])
def test_long_odd_text_gets_a_short_refusal(unit):
    text = (unit * 2000)[:2000]
    with pytest.raises(Refusal, match=r"^(The rules do not know|Dice notation).{0,600}$"):
        read_weapon(text, RULES)
    assert [len(trouble) < 300 for trouble in read_kit(text, None, None, RULES).unknown] == [True]


@pytest.mark.parametrize(
    ("notation", "least", "most", "bonus"),
    [
        ("7", 0, 0, 7), ("2d4+1", 2, 8, 1), ("D6 − 1", 1, 6, -1), ("d%", 1, 100, 0), ("2d20kh1", 1, 20, 0),
        ("[[1d6]]", 1, 6, 0), ("1d8[slashing] + 2", 1, 8, 2), ("1d8-1d4", -3, 7, 0), ("1d1000", 1, 1000, 0),
    ],
)  # fmt: skip
def test_dice_notation(notation, least, most, bonus):
    dice = read_dice(notation)
    assert (dice.least, dice.most, dice.bonus) == (least, most, bonus)


@pytest.mark.parametrize(
    "notation",
    ["", "seven", "2d", "d0", "0d6", "1d1001", "101d2", "-3", "10000", "2.5", "1d6*2", "1 2", "1+" * 1000],
)
def test_bad_notation_is_refused(notation):
    with refused("bad_dice"):
        read_dice(notation)
