"""From text to the body of an event."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.table import Table
from vttbridge.rules.refusal import Refusal
from vttbridge.store.records import Sender
from vttbridge.web.access import Caller
from vttbridge.web.commands import run_line
from vttbridge.web.fields import Amount, Choice, Flag, Number
from vttbridge.web.line.people import People
from vttbridge.web.line.sentence import Setting, read_line
from vttbridge.web.line.verbs import EXAMPLES
from vttbridge.web.line.vocabulary import RESERVED
from vttbridge.web.line.words import unwrapped
from vttbridge.web.schemas import SCHEMAS

NAMES = [
    "Aelfric", "Osric", "Osric’s brother", "Wulfstan Wither", "Hild", "Verid", "Headsman", "Scar", "Æthelflæd",
    "<b>Bob</b>", "Guard 1", "Raider 1", "Raider 2", "Raider 12", "Secret Agent", "Will of the Hills",
]  # fmt: skip


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("crowd")) as table:
        for name in NAMES:
            table.add(name, con=12, weapon="dagger", aliases=["Red Ælf"] if name == "Aelfric" else [])
        yield table


@pytest.fixture
def read(crowd):
    def read(text, speaker=None, targets=()):
        people = People(crowd.campaign.state().world.characters, for_player=False)
        return read_line(unwrapped(text), Setting(people, crowd.campaign.rules(1), speaker, targets))

    return read


@pytest.mark.parametrize(
    "line",
    [
        "Verid hits Aelfric 7 chest",
        "  VERID   HITS aelfric FOR 7 IN THE CHEST.",
        "Verid hits Aelfric in the chest for seven points of damage!",
        "Verid hits Aelfric, 7 — chest…",
        "<p>Verid&nbsp;hits <b>Aelfric</b> 7<br>chest</p>",
        "<b>Verid</b> hits Aelf\u200bric ７ torso",
        "Aelfric takes 7 in the chest from Verid",
        "Aelfric is hit by Verid for 7 in the chest",
        "hit attacker=Verid target=Aelfric amount=7 location=chest",
        "ver hits red aelf 7 chest",
        "Verid hits Aelfric’s chest for 7",
        "Aelfric hit by Verid for 7 in the chest",
        "Aelfric was hit in the chest by Verid, 7 slashing damage",
        "Verid stabs Aelfric for 7 in the chest",
        "Verid hits Aelfric — 7, chest",
    ],
)
def test_one_blow_can_be_said_many_ways(read, line):
    assert read(line) == {
        "type": "hit",
        "attacker": "Verid",
        "target": "Aelfric",
        "amount": 7,
        "location": "chest",
    }


@pytest.mark.parametrize("dice", ["1D8 + 2", "d%", "2d20kh1", "[[1d6]]+1", "1d8[slashing] + 2[str]", "2d4-1"])
def test_dice_come_as_tabletops_write_them(read, dice):
    assert read(f"Osric takes {dice}.") == {"type": "damage", "target": "Osric", "amount": dice}


@pytest.mark.parametrize(
    ("line", "target", "amount"),
    [
        ("Osric takes 2", "Osric", 2),
        ("Osric's brother takes 2", "Osric’s brother", 2),
        ("hit Osric's head 2", "Osric", 2),
        ("hit Raider 1 2", "Raider 1", 2),
        ("hit raider 12 1", "Raider 12", 1),
        ("raider2 takes 1", "Raider 2", 1),
        ("hit raider #12 1", "Raider 12", 1),
        ("hit rai two for 1", "Raider 2", 1),
        ("hit Wulfstan with a dagger 2", "Wulfstan Wither", 2),
        ("hit Will of the Hills for 2", "Will of the Hills", 2),
        ("aethelflaed takes 2", "Æthelflæd", 2),
        ("Scar takes 2", "Scar", 2),
        ("<b>Bob</b> takes 2", "<b>Bob</b>", 2),
        ("<p>&lt;b&gt;Bob&lt;/b&gt; takes 2</p>", "<b>Bob</b>", 2),
        ('"Secret Agent" takes 2', "Secret Agent", 2),
    ],
)
def test_a_name_ends_where_it_should(read, line, target, amount):
    assert (read(line)["target"], read(line)["amount"]) == (target, amount)


def test_a_word_of_the_line_is_not_taken_for_the_start_of_a_name(read):
    assert read("hit head 3", targets=["Hild"]) == {
        "type": "hit",
        "location": "head",
        "amount": 3,
        "target": "Hild",
    }
    assert read("scar Hild head") == {"type": "injury", "kind": "scar", "target": "Hild", "location": "head"}


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        (
            "Verid attacks Osric d20 17 location left arm damage=3",
            {"attack": 17, "location": "left arm", "damage": 3},
        ),
        ("Verid attacks Osric with dagger d20: 17", {"attack": 17}),
        ("Verid attacks Osric rolled a natural 20, critical 3", {"attack": 20, "critical": 3}),
        ("Verid hits Osric 1d8 rolled 5 d12 3", {"damage": 5, "location": 3}),
        ("Verid hits Osric 4 arm side left maiming 6", {"side": "left", "maiming": 6}),
        ("Hild binds Osric 16", {"infection": 16}),
        ("Hild binds Osric, no poultice, d20 16", {"infection": 16}),
        ("3 rounds aid 6, 1 and 2", {"aid": [6, 1, 2]}),
        ("rest fever@Raider 1 3 4 2 days", {"fever@Raider 1": [3, 4]}),
        ("Verid slits sleeping Osric d% 00", {"shock": "00"}),
    ],
)
def test_real_dice_have_short_forms(read, line, rolls):
    assert read(line)["rolls"] == rolls


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (
            "add 6 Raider con 12 leather battle axe",
            {"count": 6, "name": "Raider", "con": 12, "armour": "leather", "weapon": "battle axe"},
        ),
        (
            "add giant rat creature 1d4 hp bite 1d3",
            {"name": "giant rat", "creature": True, "hp": "1d4", "weapon": "bite 1d3"},
        ),
        (
            "add Orc Shaman large, large metal shield helmet hand axe hand left",
            {"name": "Orc Shaman", "large": True, "shield": "large metal shield", "helmet": "helmet"}
            | {"weapon": "hand axe", "hand": "left"},
        ),
        (
            "add Guard 2 fighter/thief 3/4 chainmail +1 fine longsword no shield",
            {"name": "Guard 2", "class": "fighter/thief", "level": "3/4", "armour": "chainmail +1"}
            | {"weapon": "fine longsword", "shield": "none"},
        ),
        ("add Tom the Miller.", {"name": "Tom the Miller"}),
        ("add Tom the Large", {"name": "Tom the Large"}),
        ("add Tom the fighter", {"name": "Tom", "class": "fighter"}),
        ("add another Raider", {"count": 1, "name": "Raider"}),
        ("add 2 more raiders", {"count": 2, "name": "raider"}),
        ("add 6x Dire Wolves", {"count": 6, "name": "Dire Wolf"}),
        ("add 2 witches", {"count": 2, "name": "witch"}),
        ("add 2 Incubus", {"count": 2, "name": "Incubus"}),
        ("add 2 men at arms", {"count": 2, "name": "men at arms"}),
        ('add 2 "Cyclops"', {"count": 2, "name": "Cyclops"}),
    ],
)
def test_a_newcomer_is_told_from_his_gear(read, line, fields):
    assert read(line) == {"type": "add", **fields}


@pytest.mark.parametrize(
    ("words", "weapon", "modifier"),
    [
        ("with dagger +2", "dagger +2", None),
        ("with a +1 long sword", "+1 long sword", None),
        ("with dagger +2 -1", "dagger +2", -1),
        ("at +1 with a dagger", "dagger", 1),
        ("with dagger +2 to hit", "dagger", 2),
        ("with bite 2d4+1, +2", "bite 2d4+1", 2),
    ],
)
def test_magic_is_told_from_a_modifier(read, words, weapon, modifier):
    body = read(f"Verid attacks Osric {words}")
    assert (body["weapon"], body.get("modifier")) == (weapon, modifier)


@pytest.mark.parametrize(
    ("line", "kind", "fields"),
    [
        ("Verid stabs Osric", "attack", {"attacker": "Verid"}),
        ("Verid stabs Osric total 9 for 4", "attack", {"attacker": "Verid", "total": 9, "amount": 4}),
        ("Verid attacks Osric, 6 damage", "attack", {"attacker": "Verid", "amount": 6}),
        ("Verid aims at Osric's head", "attack", {"attacker": "Verid", "aim": "head"}),
        ("Osric takes a potion", "heal", {"spell": "potion"}),
        ("Osric falls asleep", "set", {"conditions": ["asleep"]}),
        ("Osric has 3 hp", "set", {"hp": 3}),
        ("Osric dies", "set", {"hp": -10}),
        ("Verid kills Osric", "set", {"hp": -10}),
        ("set Osric shield off", "set", {"shield": "none"}),
        ("set Osric armour +1 chain mail", "set", {"armour": "+1 chain mail"}),
        ("set Osric armor plate mail", "set", {"armour": "plate mail"}),
    ],
)
def test_a_turn_of_phrase_means_what_it_does_at_the_table(read, line, kind, fields):
    assert read(line) == {"type": kind, "target": "Osric", **fields}


TEXTS = {
    "str": "18/76", "level": "3/4", "hp": 3, "class": "thief", "aim": "head", "location": "neck",
    "armour": "hide", "shield": "buckler", "helmet": "great helm", "weapon": "club", "spell": "potion",
}  # fmt: skip
SPOKEN = [
    (event, field.data_key or name, field)
    for event, schema in SCHEMAS.items()
    for name, field in schema.fields.items()
    if name not in ("id", "type", "preview", "confirm", "secret", "rolls", "name", "count")
    and event != "note"
]


@pytest.mark.parametrize(("event", "key", "field"), SPOKEN, ids=[f"{e}.{k}" for e, k, _ in SPOKEN])
def test_every_field_is_reached_by_its_name(read, event, key, field):
    if isinstance(field, Flag | Number | Amount):
        value = True if isinstance(field, Flag) else 2
    else:
        value = field.choices[-1] if isinstance(field, Choice) else TEXTS.get(key, "Hild")
        value = "prone" if key == "conditions" else value
    start = {"add": "add Edric", "injury": "injury" if key == "target" else "injury Osric"}.get(event, event)
    body = read(f"{start} {key}={value}", "Osric", ["Osric"])
    assert body["type"] == event
    assert body[key] in (value, [value])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Verid hits Aelfric 7 chset", 'Did you mean "Verid hits Aelfric 7 chest"?'),
        ("Verid htis Aelfric 7", 'Did you mean "Verid hits Aelfric 7"?'),
        ("Verid hits Alfric 7", "Did you mean Aelfric?"),
        ("Vrid hits Aelfric 7", "Did you mean Verid?"),
        ("Verid hits raider 7 chest", '"raider" fits Raider 1, Raider 2 and Raider 12.'),
        ("hit guard 3 chest", 'Nobody is called "guard 3".'),
        ("hit Osric's sister 3", '"sister" has no place'),
        ("Osric takes 1d8+", 'The "+" has no number after it.'),
        ("Osric takes 4 5", '"amount" twice'),
        ("Osric takes 2 d6", '"amount" twice'),
        ("Osric takes 1,000", '"amount" twice'),
        ("Osric takes 1.5", '"1.5" has no place'),
        ("Osric takes .5", '".5" has no place'),
        ("Osric takes 2*3", '"*" has no place'),
        ("heal Osric -5", '"-5" has no place'),
        ("Osric takes 4 from Verid", "Give the place too"),
        ("Osric takes 4. Hild takes 2.", "That names Hild as well."),
        ("Verid attacks Osric d6 4", "Say which die that is"),
        ("Verid attacks Osric 17", '"d20 17" to hit, or "for 17"'),
        ("Verid attacks Osric head", '"aim head" for a called shot, or "location head"'),
        ("add Edric ring mail", "Put a comma after the name."),
        ("add Edric lether club", 'Did you mean "add Edric leather club"?'),
        ("Hild cures", "Say to whom it happens."),
        ("Verid attacks Osric damage 6+2", "Give the damage die bare."),
        ("Verid attacks Osric with dagger d20", '"d20 17" to hit'),
        ("Verid hits Osric 7 with chset", 'Did you mean "Verid hits Osric 7 with chest"?'),
        ("set Osric hp +2", 'Give the new "hp" itself'),
        ("add Cave Bear 6d8", 'Put "hp" before the 6d8'),
        ("add Edric x6", "Put the number before the name."),
        ("add Troll HD 6", '"HD" has no place'),
        ("add Troll hp30", '"hp30" has no place'),
        ("add 3 hp to Osric", '"to" has no place'),
        ("add 10 minutes", '"add" is for characters.'),
        ("add 2d4 goblins", "Roll how many"),
        ("Osric crit by Verid 3", "Put Verid first"),
        ("Osric heals from Hild 5", "Put Hild first"),
        ("heal Osric to 5", "Say by how much"),
        ("Verid hits Osric on a 17", 'say "for 17"'),
        ("Verid hits Raider 1 and 2", 'say "for 2"'),
        ("Verid hits Osric nat 20 for 9", "takes no d20"),
        ("Verid attacks Osric +2 to damage", "goes on the roll to hit"),
        ("Verid attacks Osric 17 damage 6", "Say what the 17 is"),
        ("Verid aims at Osric", "Say where"),
        ("Verid cuts sleeping Osric for 4", "takes no amount"),
        ("Verid kills Osric with a dagger", "Otherwise say only who dies."),
        ("set Osric buckler off", '"off" has no place'),
        ("everyone takes 3", "Send one line for each"),
        ("Verid deals 5 to Osric", "not a name or a verb. Write it like"),
        ("next turn", "next round · 15 minutes"),
        ("attacks Osric", "Say who does it."),
        ("Osric", "Say what Osric does."),
    ],
)
def test_doubt_is_refused_with_the_way_out(read, line, advice):
    with pytest.raises(Refusal) as refusal:
        read(line)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "speaker", "targets", "people"),
    [
        ("attacks", "Verid", ["Osric"], {"attacker": "Verid", "target": "Osric"}),
        ("hits for 7", "verid", ["aelf"], {"attacker": "Verid", "target": "Aelfric"}),
        ("hit 7", "Gamemaster", ["Osric"], {"target": "Osric"}),
        ("Hild aids Osric", "Nobody", ["Verid", "Aelfric"], {"helper": "Hild", "target": "Osric"}),
        ("takes 4", "Hild", [], {"target": "Hild"}),
        ("takes 4", "Gamemaster", ["Osric"], {"target": "Osric"}),
        ("I take 4", "Hild", ["Verid"], {"target": "Hild"}),
        ("Hild cures herself", None, ["Verid"], {"target": "Hild"}),
        ("rest 1 day", "Hild", ["Verid", "Osric"], {}),
    ],
)
def test_the_speaker_and_targets_fill_only_the_gaps(read, line, speaker, targets, people):
    body = read(line, speaker, targets)
    assert {key: body[key] for key in ("attacker", "helper", "target", "who") if key in body} == people


@pytest.mark.parametrize(
    ("line", "targets"),
    [("hits for 4", ["Hild", "Osric"]), ("takes 4", ["Osric"]), ("Hild heals 4", ["Osric"])],
)
def test_a_choice_of_victims_is_put_to_the_sender(read, line, targets):
    with pytest.raises(Refusal) as refusal:
        read(line, "Hild", targets)
    assert refusal.value.candidates == ("Hild", "Osric")


PIECES = st.sampled_from(
    sorted(
        {
            *RESERVED,
            *NAMES,
            *[
                "0",
                "7",
                "17",
                "-3",
                "+2",
                "1d8",
                "d20",
                "18/76",
                "@",
                '"',
                "'",
                "[[",
                "]]",
                "(",
                ")",
                "<",
                "{x}",
                "#1",
                "dagger",
                "leather",
            ],
        }
    )
)
EXAMPLE = st.sampled_from([line.split() for lines in EXAMPLES.values() for line in lines])
MANGLED = st.builds(
    lambda words, at, cut, more: " ".join([*words[:at], *more, *words[at + cut :]]),
    EXAMPLE,
    st.integers(0, 8),
    st.integers(0, 3),
    st.lists(PIECES | st.text(max_size=3), max_size=3),
)


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(MANGLED | st.lists(PIECES, max_size=8).map(" ".join) | st.text(), st.sampled_from(["dm", "player"]))
def test_any_text_gives_an_event_or_a_refusal_in_words(crowd, text, role):
    caller = Caller(crowd.campaign, Sender("Someone", role), "")
    try:
        told = run_line(caller, {"text": text, "preview": True, "speaker": "Verid"})["summary"]
    except Refusal as refusal:
        told = str(refusal)
    assert len(told.split()) > 1
