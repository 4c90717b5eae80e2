import re
from dataclasses import asdict
from pathlib import Path

import pytest

from tests.rules.table import Table, refused
from vttbridge.campaign.house_rules import SETS, named_rules, read_rules, write_rules

OWN = """
base = "trial"
bleeding.every_minutes = 10
weapons.seax = { damage = "1d6+1", small_blade = true, aliases = ["long knife"] }
weapons."short swords" = { damage = "2d6", aliases = [] }
armour."ring mail" = { stops = 30, thac0 = 1 }
class_groups.knight = { classes = ["Knight"], improves_by = 2, every = 1 }
maimings.nose = { text = "lost the nose" }
maiming_table.head = ["nose", "ear", "ear", "teeth", "teeth", "eye"]
"""


@pytest.mark.parametrize("text", [*(f'base = "{name}"' for name in SETS), OWN])
def test_printed_rules_read_back_the_same(text):
    rules = read_rules(text)
    assert asdict(read_rules(write_rules(rules))) == asdict(rules)


@pytest.mark.parametrize(("text", "base"), [("", "shropesyre"), ('\ufeffBase = "Classic"\r\n', "classic")])
def test_a_file_that_overrides_nothing_is_its_base(text, base):
    assert asdict(read_rules(text)) == asdict(named_rules(base))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('base = "trail"', 'base cannot be "trail". Did you mean "trial"?'),
        ("[bleding]\nloses = 2", 'bleding is not a key of the rules. Did you mean "bleeding"?'),
        ("bleeding.every_minute = 2",
         'bleeding.every_minute is not a key of the rules. Did you mean "every_minutes"?'),
        ("armour.chain.stop = 40", 'armour.chain mail.stop is not a key of the rules. Did you mean "stops"?'),
        ('armour."chian mail".stops = 40',
         'armour.chian mail is not in the rules. Did you mean "chain mail"?'),
        ('armour."chian mail" = {stops = 4, thac0 = 2}',
         'armour.chian mail is not in the rules. Did you mean "chain mail"?'),
        ('weapons.dager.damage = "1d6"', 'weapons.dager is not in the rules. Did you mean "dagger"?'),
        ("weapons.seax.blunt = true", "To add it as new, give its damage."),
        ("shields.bukler.stops = 9", 'shields.bukler is not in the rules. Did you mean "buckler"?'),
        ('spells.poton.heals = "1d6"', 'spells.poton is not in the rules. Did you mean "potion"?'),
        ("maimings.ey.thac0 = 2", 'maimings.ey is not in the rules. Did you mean "eye"?'),
        ("class_groups.warior.every = 2", 'class_groups.warior is not in the rules. Did you mean "warrior"?'),
        ("armour.chain.stops = 1\narmour.mail.thac0 = 1",
         'armour.mail means "chain mail", which is there already.'),
        ("armour.hide.stops = 101", "armour.hide.stops must be from 0 to 100, not 101."),
        ("bleeding.every_minutes = 0", "bleeding.every_minutes must be from 1 to 9999, not 0."),
        ("armour.hide.stops = 0.5", "armour.hide.stops must be a whole number, not 0.5."),
        ('armour.hide.stops = "50%"', "armour.hide.stops must be a whole number, not '50%'."),
        ("armour.hide.stops = true", "armour.hide.stops must be a whole number, not True."),
        ('armour.hide.plate = "yes"', "armour.hide.plate must be true or false"),
        ('armour.hide.round = "dwon"', 'armour.hide.round cannot be "dwon". Did you mean "down"?'),
        ('armour.hide.bare = "head"', "armour.hide.bare must be a list in square brackets."),
        ('armour.hide.bare = ["feet"]', 'armour.hide.bare cannot be "feet". Did you mean "foot"?'),
        ("armour.hide = 20", "armour.hide must be a table"),
        ("falls.horse = 6", "falls.horse must be text in quotes"),
        ('falls.horse = "1d"', 'falls.horse is wrong: "1d" is not a number or dice.'),
        ('weapons.club.damage = ""', "weapons.club.damage is wrong"),
        ('attacks.locations = ["head"]', "attacks.locations must list 12 values, not 1."),
        ('broken_bones.hed = "ear"', 'broken_bones cannot be "hed". Did you mean "head"?'),
        ('broken_bones.arm = "brokn_arm"',
         'broken_bones.arm names "brokn_arm", which is not under [maimings]. Did you mean "broken_arm"?'),
        ("[bleeding\nloses = 2", 'not valid TOML at "[bleeding"'),
        ("[bleeding]\nloses = 2%\n", 'not valid TOML at "loses = 2%"'),
        pytest.param("#" * 200_001, "at most 200,000 characters", id="too long"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_by_its_key_with_the_nearest_right_one(text, message):
    with refused("bad_rules", re.escape(message)):
        read_rules(text)


@pytest.mark.parametrize("heading", ['[armour."chain mail"]', "[Armor.Chainmail]", "[armour.chain]"])
def test_one_number_changes_and_the_rest_stand(heading):
    table = Table(f"{heading}\nstops = 40").seat("Ael", hp=20, armour="chain")
    table.hit("Ael", 9, "chest")
    assert (table["Ael"].hp, table["Ael"].thac0) == (14, 22)
    assert named_rules("shropesyre").armour["chain mail"].stops == 50


def test_new_gear_classes_and_tables_take_effect():
    table = Table(OWN).seat("Ael", hp=9, armour="Ring mail")
    table.seat("Verid", weapon="long knife", classes="knight", level="3")
    assert table.attack("Verid", "Ael", attack=6, location=2, damage=6) == (
        "Verid hits Ael in the chest for 7: ring mail stops 3. Ael takes 4, 5/9 HP."
    )
    table.hit("Ael", 10, "head", maiming=1)
    assert (table["Ael"].maimings, table["Ael"].minutes_to_live) == (["lost the nose (head, 3 May)"], 50)


def test_changed_weapons_dice_and_thresholds_take_effect():
    places = ["neck"] * 12
    table = Table(f"""
        weapons.dagger.damage = "1d6"
        attacks = {{ critical_from = 19, locations = {places} }}
        characters = {{ hp_percent_of_con = 100, dead_at = 0 }}
    """)
    table.seat("Ael", constitution=11).seat("Verid", weapon="dagger")
    assert table.attack("Verid", "Ael", attack=19, location=2, damage=6, critical=5) == (
        "Verid critically hits Ael in the neck for 11. Ael takes 11, 0/11 HP and is dead."
    )


MANUAL = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")


def test_the_manuals_examples_are_valid():
    examples = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert [read_rules(example).base for example in examples] == ["shropesyre", "shropesyre"]


def test_the_manual_has_every_key():
    keys = set()
    for section, table in asdict(named_rules("shropesyre")).items():
        keys.add(section)
        if isinstance(table, dict) and section not in ("maiming_table", "broken_bones"):
            first = next(iter(table.values()))
            keys.update(first if isinstance(first, dict) else table)
    assert {key for key in keys if not re.search(rf"[`\[]{key}[`\].]", MANUAL)} == set()
