"""Properties of any fight, under any rule set. Hypothesis chooses the events, and a seed the dice."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, is_dataclass
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.rules.table import DAY, Table
from vttbridge.campaign.house_rules import SETS, named_rules
from vttbridge.rules import events as e
from vttbridge.rules.character import Traits
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
KEYS = ("ael", "hild", "osric", "raider", "wolf")
one_of = st.sampled_from
who, flag, amount = one_of(KEYS), st.booleans(), one_of(["0", "1", "3", "6", "9", "14", "2d6", "1d4-2"])
place = one_of([None, "head", "neck", "chest", "shield arm", "sword hand", "leg", "left foot"])
weapon = one_of([None, "dagger +2", "mace", "long bow", "bite 2d4"])
minutes = one_of([1, 1, 1, 2, 7, 60, 500, DAY, 3 * DAY, 45 * DAY])
armour = one_of([None, "none", "hide", "fine chain", "plate mail", "full plate"])
blows = st.one_of(
    st.builds(e.Attack, attacker=who, target=who, weapon=weapon, aim=place | st.just("behead")),
    st.builds(e.Hit, target=who, amount=amount, location=place, critical=flag, weapon=weapon),
    st.builds(e.Damage, target=who, amount=amount),
    st.builds(e.Fall, target=who, origin=one_of(["standing", "horse"]), feet=one_of([None, 25])),
    st.builds(e.Slit, attacker=who, target=who, weapon=st.just("knife"), victim=st.just("asleep")),
    st.builds(e.Hold, attacker=who, target=who, weapon=st.just("knife"), victim=st.just("asleep")),
)
care = st.one_of(
    st.builds(e.Heal, target=who, spell=one_of(["clw", "potion", "heal", "cure disease"])),
    st.builds(e.Bind, target=who, poultice=flag),
    st.builds(e.Aid, helper=st.just("hild") | who, target=who),
    st.builds(e.Act, character=who) | st.builds(e.Cast, character=who),
    st.builds(e.Amputate, target=who, location=place) | st.builds(e.Accident, target=who),
    st.builds(e.Set, target=who, hp=st.integers(-12, 6), traits=st.builds(Traits, armour=armour)),
    st.builds(e.Mend, target=who) | st.builds(e.EditInjury, target=who, location=place),
)
waits = st.one_of(
    st.builds(e.Time, minutes=minutes),
    st.builds(e.Rest, minutes=minutes, in_armour=flag),
    st.builds(e.Travel, minutes=minutes, exposure=flag),
)
fights = st.lists(blows | care | waits, min_size=12, max_size=30)
seeds = st.integers(0, 999)


def dice(seed):
    """Each kind of die gives each character the same faces in turn, however the events are divided."""
    thrown = Counter()

    def chance(label, sides):
        name = label.split()[0]
        thrown[name] += 1
        return random.Random(f"{seed} {name} {thrown[name]}").randint(1, sides)

    return chance


def played(rules, fight, seed):
    table = Table(rules, dice(seed))
    table.seat("Ael", hp=30, strength="18/76", armour="chain", shield="buckler", weapon="spear", mounted=True)
    table.seat("Hild", hp=12, constitution=13, proficiencies="healing", classes="cleric", level="4")
    table.seat("Osric", hp=6, constitution=11, armour="leather", helmet="helm", weapon="sling")
    table.add("Raider", hp=14, constitution=25, shield="body shield", weapon="club", hand="left")
    table.add("Wolf", hp=16, creature=True, large=True, weapon="bite 1d4+1")
    for event in fight:
        with suppress(Refusal):
            table.play(event)
        yield table


@settings(seeded, max_examples=100)
@given(one_of(SETS), fights, seeds)
def test_hp_stays_in_bounds_and_only_the_lowest_is_dead(rules, fight, seed):
    for table in played(rules, fight, seed):
        for key, most in zip(KEYS, (30, 12, 6, 14, 16), strict=True):
            card, least = table[key], 0 if key == "wolf" else -10
            assert least <= card.hp <= card.max_hp == most
            assert (card.hp == least) == (card.status == ["dead"])
        assert (table["wolf"].scars, table["wolf"].maimings, table["wolf"].throat) == ([], [], 0)


@settings(seeded, max_examples=100)
@given(
    one_of(SETS),
    st.lists(blows | care, min_size=8, max_size=16),
    seeds,
    st.lists(minutes, min_size=2, max_size=6),
)
def test_time_in_one_step_or_many_comes_to_the_same(rules, fight, seed, steps):
    (*_, at_once), (*_, stepwise) = played(rules, fight, seed), played(rules, fight, seed)
    at_once.time(sum(steps))
    for step in steps:
        stepwise.time(step)
    assert at_once.world == stepwise.world


def any_value(kind, usual, rng):
    """Something that a house-rules file may hold here, with a liking for the ends of each range."""
    origin, arguments = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        hints = get_type_hints(kind, include_extras=True)
        return {key: any_value(hints[key], value, rng) for key, value in usual.items()}
    if origin is dict:
        return {key: any_value(arguments[1], value, rng) for key, value in usual.items()}
    if origin is Annotated and isinstance(arguments[1], int):
        return [any_value(get_args(arguments[0])[0], value, rng) for value in usual]
    if kind is str or origin is tuple or rng.random() < 0.7:
        return usual
    if kind is bool or origin is Literal:
        return rng.choice(arguments or (True, False))
    if arguments[1] == "dice":
        return rng.choice(["0", "3", "1d1", "1d4-4", "1d6-1d8", "9d1000"])
    return rng.choice([arguments[1][0], arguments[1][-1], rng.choice(arguments[1][:12])])


@settings(seeded, max_examples=50)
@given(one_of(SETS), fights, seeds)
def test_any_valid_house_rules_give_a_result_or_a_refusal(base, fight, seed):
    house_rules = tomli_w.dumps(any_value(RuleSet, asdict(named_rules(base)), random.Random(seed)))
    for table in played(house_rules, fight, seed):
        assert all(table.rules.characters.dead_at <= table[key].hp <= table[key].max_hp for key in KEYS)
