import pytest

from tests.rules.table import HOUR, Table, refused


def gathered(table=None, **victim):
    table = (table or Table()).seat("Verid", hp=9, weapon="dagger +2").seat("Osric", hp=9)
    table.seat("Hild", hp=9, proficiencies="Herbalism, Healing")
    return table.seat("Ael", **{"max_hp": 74, "constitution": 12} | victim)


def cut(table=None, shock=1, weapon=None, **victim):
    """Ael has 64 HP and a base of 10, and the round of the cut is over."""
    table = gathered(table, **victim)
    table.slit("Verid", "Ael", victim="sleeping", shock=shock, weapon=weapon)
    table.time(1)
    return table


def state(table):
    return table["Ael"].hp, table["Ael"].throat


def closed_by_hand(**victim):
    """Ael has 64 HP, and all 10 points are sealed."""
    table = cut(**victim)
    table.aid("Hild", "Ael")
    table.time(2, aid=[10, 10], infection=10)
    return table


@pytest.mark.parametrize(
    ("weapon", "attacker", "base"),
    [
        ("dagger +2", {}, 10), ("short sword +3", {"strength": "18/00", "specialised": True}, 21),
        ("knife", {}, 6), ("dirk", {}, 8), ("sickle", {}, 10),
    ],
)  # fmt: skip
def test_the_base_is_twice_the_maximum_whatever_the_armour(any_table, weapon, attacker, base):
    table = gathered(any_table, armour="full plate", shield="body shield", large=True)
    table.set("Verid", weapon=weapon, **attacker)
    table.slit("Verid", "Ael", victim="unaware", shock=1)
    assert state(table) == (74 - base, base)


def test_the_reply_says_what_is_coming_and_what_would_help():
    assert gathered(max_hp=6).slit("Verid", "Ael", victim="sleeping", shock=80) == (
        "Verid slits Ael's throat with a dagger: 2 x 4 + 2 magic = 10. Ael takes 10, -4/6 HP. "
        "System shock 80 against 80: Ael does not pass out. Ael will lose 10 at the end of the next round; "
        "aid takes off 1d10, and a cure closes the wound. Untended, 2 minutes to live."
    )


def test_the_time_that_he_has_left_counts_a_doubled_round():
    table = cut()
    assert table.act("Ael").endswith("Untended, 7 minutes to live.")
    table.time(6)
    assert "dead" not in table["Ael"].status
    table.time(1)
    assert "dead" in table["Ael"].status


@pytest.mark.parametrize("kind", ["hold", "slit"])
def test_the_victim_must_be_unaware_and_the_blade_small(kind):
    with refused("aware"):
        getattr(gathered(conditions=("prone",)), kind)("Verid", "Ael")
    for weapon in ("long sword", "hand axe", "bite 1d4"):
        with refused("not_a_small_blade", "knife, dagger, dirk, sickle or short sword"):
            getattr(gathered(), kind)("Verid", "Ael", victim="sleeping", weapon=weapon)


@pytest.mark.parametrize("condition", ["asleep", "stunned", "unconscious"])
def test_a_hold_outlasts_the_victims_waking(condition):
    table = gathered(conditions=(condition,))
    table.hold("Verid", "Ael", weapon="knife")
    table.set("Ael", conditions=())
    table.time(HOUR)
    with refused("aware"):
        table.slit("Osric", "Ael", weapon="knife")
    table.slit("Verid", "Ael", shock=1)
    assert state(table) == (68, 6)


@pytest.mark.parametrize("ending", [lambda t: t.release("Ael"), lambda t: t.damage("Verid", 19)])
def test_a_hold_ends_on_release_or_the_holders_death(ending):
    table = gathered()
    table.hold("Verid", "Ael", victim="sleeping")
    assert table["Ael"].status == ["blade at throat"]
    ending(table)
    assert table["Ael"].status == []
    with refused("no_hold"):
        table.release("Ael")


@pytest.mark.parametrize(
    ("con", "chance"),
    [
        *zip(
            range(1, 19),
            [25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 88, 90, 95, 97, 99],
            strict=True,
        ),
        (24, 99),
    ],
)
def test_he_passes_out_above_his_system_shock(con, chance):
    assert "unconscious" not in cut(constitution=con, shock=chance)["Ael"].status
    assert "unconscious" in cut(constitution=con, shock=chance + 1)["Ael"].status


def test_shock_uses_the_con_that_he_had_before_the_cut():
    assert "unconscious" not in cut(hp=-1, weapon="knife", shock=70)["Ael"].status
    assert "unconscious" in cut(hp=-1, weapon="knife", shock=71)["Ael"].status


def test_the_first_loss_falls_after_the_next_round_and_fighting_doubles_one(any_table):
    table = cut(any_table)
    assert state(table) == (64, 10)
    table.attack("Ael", "Verid", amount=1, attack=2)
    table.time(1)
    assert state(table) == (44, 10)
    table.aid("Osric", "Ael")
    assert "Ael's throat costs 7 (10 - 3 for Osric's aid), 37/74 HP." in table.time(1, aid=3)
    assert state(table) == (37, 10)


def test_a_slit_throat_does_not_also_bleed_or_maim():
    table = cut(hp=1, weapon="knife")
    table.aid("Osric", "Ael")
    table.time(12, aid=[10] * 12)
    assert (state(table), table["Ael"].maimings, table["Ael"].scars) == ((-5, 6), [], [])
    with refused("throat_open", "aid"):
        table.bind("Ael")


def test_the_unconscious_cannot_act():
    table = cut(shock=100)
    for deed in (lambda: table.act("Ael"), lambda: table.cast("Ael"), lambda: table.attack("Ael", "Verid")):
        with refused("unconscious"):
            deed()


def test_a_spell_needs_no_voice_and_a_shock_roll_and_doubles_before_aid():
    table = cut()
    with refused("no_voice"):
        table.cast("Ael", verbal=True)
    assert "keeps the spell" in table.cast("Ael", shock=80)
    assert "loses the spell" in table.cast("Ael", shock=81)
    table.aid("Osric", "Ael")
    table.time(1, aid=3)
    assert state(table) == (47, 10)


def test_nobody_can_help_in_a_round_in_which_he_runs():
    table = cut()
    table.aid("Hild", "Ael")
    table.act("Ael")
    table.time(1)
    assert state(table) == (44, 10)
    table.time(1, aid=6)
    assert state(table) == (40, 7)


@pytest.mark.parametrize("skill", ["healing", "Anatomy"])
def test_skilled_aid_seals_half_its_roll_from_the_next_round(skill):
    table = cut()
    table.set("Osric", proficiencies=skill)
    table.aid("Osric", "Ael")
    table.time(1, aid=6)
    assert state(table) == (60, 7)
    table.time(1, aid=3)
    assert state(table) == (56, 5)


def test_a_die_given_with_the_aid_is_kept_for_the_next_loss():
    table = gathered()
    table.slit("Verid", "Ael", victim="sleeping", shock=1)
    table.aid("Hild", "Ael", aid=6)
    table.aid("Hild", "Ael")
    table.time(2)
    assert state(table) == (60, 7)


def test_only_the_latest_helper_counts():
    table = cut()
    table.aid("Hild", "Ael")
    table.aid("Osric", "Ael")
    table.time(1, aid=[6, 6])
    assert state(table) == (60, 10)


@pytest.mark.parametrize(
    "leaves",
    [
        lambda t: t.aid("Hild", "Ael", stop=True),
        lambda t: t.act("Hild"),
        lambda t: t.cast("Hild"),
        lambda t: t.attack("Hild", "Verid", amount=1, attack=2),
        lambda t: t.damage("Hild", 19),
        lambda t: (t.remove("Hild"), t.seat("Hild")),
    ],
)
def test_aid_ends_when_the_helper_stops_or_does_something_else(leaves):
    table = cut()
    table.aid("Hild", "Ael")
    leaves(table)
    table.time(1)
    assert state(table) == (54, 10)


def test_aid_needs_a_cut_throat_and_someone_else_who_is_alive():
    table = cut()
    with refused("no_cut"):
        table.aid("Hild", "Osric")
    with refused("no_aid"):
        table.aid("Ael", "Ael")
    table.aid("Hild", "Ael")
    table.damage("Hild", 19)
    with refused("dead"):
        table.aid("Hild", "Ael")


def test_aid_of_six_one_and_two_does_not_save_a_thief_of_six_hp():
    table = cut(max_hp=6, weapon="dagger")
    table.aid("Hild", "Ael")
    for roll, after in [(6, (-4, 5)), (1, (-8, 4)), (2, (-10, 0))]:
        table.time(1, aid=roll)
        assert state(table) == after
    assert table["Ael"].status == ["dead"]


def test_closing_leaves_a_scar_and_the_loss_is_never_below_nothing():
    table = closed_by_hand()
    assert (state(table), table["Ael"].scars, table["Ael"].infection) == (
        (64, 0),
        ["scar (neck, 3 May)"],
        None,
    )


@pytest.mark.parametrize(("minutes", "base"), [(59, 10), (60, 0)])
@pytest.mark.parametrize(
    "deed",
    [lambda t: t.act("Ael"), lambda t: t.attack("Ael", "Verid", amount=1, attack=2), lambda t: t.travel(1)],
)
def test_a_wound_closed_by_hand_reopens_within_the_hour(deed, minutes, base):
    table = closed_by_hand()
    table.time(minutes)
    deed(table)
    assert state(table) == (64, base)


def test_only_the_points_sealed_by_hand_reopen_and_with_a_rounds_grace():
    table = cut()
    table.aid("Hild", "Ael")
    table.time(1, aid=6)
    table.heal("Ael", 7)
    table.cast("Ael", verbal=True)
    assert state(table) == (60, 0)
    table.act("Ael")
    table.time(1)
    assert state(table) == (60, 3)
    table.time(1)
    table.heal("Ael", 3)
    assert (state(table), table["Ael"].scars) == ((57, 0), ["scar (neck, 3 May)"])


def test_a_cure_closes_before_it_heals():
    table = cut(weapon="short sword +1")
    table.heal("Ael", spell="cure light wounds", healing=5)
    assert state(table) == (61, 8)
    table.heal("Ael", 11)
    table.act("Ael")
    assert state(table) == (64, 0)


def test_heal_closes_restores_and_wakes():
    table = cut(hp=5, shock=100)
    table.heal("Ael", spell="heal")
    assert (state(table), table["Ael"].status, table["Ael"].scars) == ((74, 0), [], ["scar (neck, 3 May)"])


@pytest.mark.parametrize(("hp", "infections"), [(5, ["mild infection (neck, 3 May)"]), (6, [])])
def test_closing_at_minus_five_rolls_for_infection(hp, infections):
    table = cut(hp=hp)
    table.heal("Ael", 10, infection=10)
    table.time(HOUR)
    assert (table.infections("Ael"), table["Ael"].hp) == (infections, hp - 10)


def test_he_wakes_an_hour_after_it_is_closed():
    table = cut(shock=100)
    table.time(1)
    table.heal("Ael", 10)
    table.time(59)
    assert table["Ael"].status == ["unconscious"]
    table.time(1)
    assert table["Ael"].status == []


def test_a_creature_takes_the_base_once():
    table = cut(creature=True)
    table.time(5)
    assert state(table) == (64, 0)


def test_a_cut_that_unskilled_aid_holds_open_for_ten_hours_is_refused():
    table = cut(Table(chance=lambda label, sides: sides))
    table.aid("Osric", "Ael")
    with refused("bleeding", "would still be open"):
        table.time(10 * HOUR + 1)
    table.time(10 * HOUR)
    assert state(table) == (64, 10)


def test_a_second_cut_adds_to_the_base():
    table = cut()
    table.slit("Osric", "Ael", weapon="knife", victim="stunned", shock=1)
    table.time(1)
    assert state(table) == (42, 16)
