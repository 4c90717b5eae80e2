"""One schema for each event: the only definition of its fields. The API's docs derive from these."""

import re
from collections.abc import Callable
from dataclasses import fields as dataclass_fields
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError

from vttbridge.rules import events
from vttbridge.rules.body import read_location
from vttbridge.rules.character import Traits
from vttbridge.rules.dice import MOST_POINTS
from vttbridge.rules.words import DAY, fold
from vttbridge.web.fields import Amount, Choice, Flag, Number, Rolls, Several, Text, whole

MOST_DAYS = 3660
MOST_IN_A_MOB = 500
CONDITIONS = ("asleep", "stunned", "unconscious", "unaware", "prone")
_CONDITION_WORDS = {"sleeping": "asleep", "surprised": "unaware", "held": "unaware", "paralysed": "unaware"}
_TRAITS = tuple(trait.name for trait in dataclass_fields(Traits))


def _who(doc: str) -> Text:
    return Text(doc, 2 * 80, required=True)


def _score(name: str, key: str) -> Number:
    return Number(f"{name}.", 1, 25, data_key=key)


def _strength(text: str) -> str:
    if not (match := re.fullmatch(r"(18) ?[/(] ?([0-9]{2}|100)\)?|([1-9]|1[0-9]|2[0-5])", text)):
        raise ValidationError(f'must be from 1 to 25, or like 18/76, not "{text}".')
    return match[3] or f"18/{match[2][-2:]}"


def _level(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,2}( ?/ ?[0-9]{1,2}){0,3}", text):
        raise ValidationError(f'must be a level such as 3, or 3/4 for two classes, not "{text}".')
    return text


def _aim(text: str) -> str:
    return "behead" if fold(text) in ("behead", "beheading") else read_location(text)


class Sending(Schema):
    """What any request that changes something may carry."""

    id = Text("Makes a retry safe: the same id and body get the first reply again.", 200)
    preview = Flag("Get the reply, and change nothing.")
    confirm = Flag("Go ahead with what looked like a slip.")


class EventSchema(Sending):
    event: ClassVar[Callable[..., events.Event]]

    type = Text("Which event this is.", required=True)
    secret = Flag("Keep it from the players and the log tab.")
    rolls = Rolls("Dice already rolled, as the sum of the bare dice. The service rolls the rest.")

    def build(self, given: dict[str, Any]) -> events.Event:
        return type(self).event(**given)


class Targeted(EventSchema):
    target = _who("To whom it happens.")


class Attack(Targeted):
    """An attack that may miss."""

    event = events.Attack
    attacker = _who("Who attacks.")
    weapon = Text('Such as "dagger +2" or "bite 2d4". Default: the attacker\'s own.')
    aim = Text('A place that the armour leaves bare, or "behead".', read=_aim)
    modifier = Number("Added to the d20.", -100, 100)
    stair = Flag("Fighting up a spiral stair.")
    total = Number("The d20 with its bonuses, if the tabletop added them.", -100, 200)
    ac_hit = Number("The AC that the tabletop says was hit.", -100, 100)
    amount = Amount("The damage as the tabletop totalled it. Nothing is added.")

    def build(self, given: dict[str, Any]) -> events.Event:
        if "total" in given and "ac_hit" in given:
            raise ValidationError('Give "total" or "ac_hit", not both.')
        return super().build(given)


class Hit(Targeted):
    """A blow known to have landed, so protection applies."""

    event = events.Hit
    amount = Amount("The whole blow, even for a critical.", required=True)
    location = Text("Where it landed. Default: the location die.", read=read_location)
    critical = Flag("It was a critical hit.")
    attacker = Text("Who struck.", 160)
    weapon = Text("A blunt one breaks bones. Default: the attacker's own.")


class Damage(Targeted):
    """Loss that nothing reduces and that leaves no scar, such as a spell."""

    event = events.Damage
    amount = Amount("Hit points lost.", required=True)


class Heal(Targeted):
    """A cure, by amount or by name."""

    event = events.Heal
    amount = Amount("Hit points cured.")
    spell = Text("cure light, serious or critical wounds; heal; cure disease; or potion.")
    poultice = Flag("No infection roll if this stops the bleeding.")

    def build(self, given: dict[str, Any]) -> events.Event:
        if "amount" not in given and "spell" not in given:
            raise ValidationError('Give an "amount", or a "spell" such as "cure light wounds".')
        return super().build(given)


class Fall(Targeted):
    """A fall, which nothing reduces."""

    event = events.Fall
    origin = Choice("What kind of fall.", "standing", "horse", "overboard", data_key="from")
    feet = Number("The height, in place of `from`.", 0, 100_000)

    def build(self, given: dict[str, Any]) -> events.Event:
        if ("origin" in given) == ("feet" in given):
            raise ValidationError('Give either "from" (standing, horse or overboard) or "feet".')
        return super().build(given)


class Bind(Targeted):
    """Stops bleeding, and rolls for infection."""

    event = events.Bind
    poultice = Flag("No infection roll.")


class Hold(Targeted):
    """Places a small blade at an unaware victim's throat."""

    event = events.Hold
    attacker = _who("Whose blade it is.")
    weapon = Text("A small blade. Default: the one being held, or the attacker's own.")
    victim = Choice("Why the victim cannot resist.", *CONDITIONS[:4], also=_CONDITION_WORDS)


class Slit(Hold):
    """Cuts a throat: one that is being held, or with `victim` at once."""

    event = events.Slit


class Release(Targeted):
    """Takes the blade away."""

    event = events.Release
    attacker = Text("Whose blade it is.", 160)


class Aid(Targeted):
    """Presses on a slit throat, round after round."""

    event = events.Aid
    helper = _who("Who helps.")
    stop = Flag("The helper lets go.")


class Act(EventSchema):
    """Someone does anything but hold his wound or help his patient."""

    event = events.Act
    character = _who("Who acts.")


class Cast(EventSchema):
    """Someone casts a spell, which matters with a slit throat."""

    event = events.Cast
    character = _who("Who casts.")
    verbal = Flag("The spell has a verbal part.")


class Time(EventSchema):
    """Moves the clock. One round ends the current round."""

    event = events.Time
    rounds = Number("Rounds, of a minute each.", 0, MOST_DAYS * DAY)
    minutes = Number("Minutes.", 0, MOST_DAYS * DAY)
    hours = Number("Hours.", 0, MOST_DAYS * 24)
    days = Number("Days.", 0, MOST_DAYS)

    def build(self, given: dict[str, Any]) -> events.Event:
        lengths = {"rounds": 1, "minutes": 1, "hours": 60, "days": DAY}
        minutes = sum(given.pop(unit, 0) * length for unit, length in lengths.items())
        if not 0 < minutes <= MOST_DAYS * DAY:
            raise ValidationError(
                f'Give "rounds", "minutes", "hours" or "days": 1 round to {MOST_DAYS} days in all.'
            )
        return super().build(given | {"minutes": minutes})


class Together(Time):
    who = Several("Who takes part. Default: the party.", Text("A name.", 160), MOST_IN_A_MOB)


class Rest(Together):
    """Time spent resting. A day or more heals faster and eases fever."""

    event = events.Rest
    in_armour = Flag("Armour stays on, so nothing heals.")


class Travel(Together):
    """Time spent on the road, where heavy armour slows and chafes."""

    event = events.Travel
    carried = Flag("Armour is carried, not worn.")
    exposure = Flag("Mud, sweat or a downpour: each wearer rolls against it.")


class CharacterFields(EventSchema):
    strength = Text('Strength, such as 16 or "18/76".', read=_strength, data_key="str")
    dexterity = _score("Dexterity", "dex")
    constitution = _score("Constitution", "con")
    intelligence = _score("Intelligence", "int")
    wisdom = _score("Wisdom", "wis")
    charisma = _score("Charisma", "cha")
    classes = Text('Such as "fighter" or "fighter/thief".', data_key="class")
    level = Text('Such as 3, or "3/4" for two classes.', read=_level)
    max_hp = Number("Default: half CON.", 1, MOST_POINTS)
    ac = Number("Used as given.", -50, 50)
    thac0 = Number("Used as given, before armour penalties.", -50, 50)
    armour = Text('Such as "fine chain mail", or "none". `armor` works too.')
    shield = Text('Such as "buckler", or "none".')
    helmet = Text('"helmet", or "none".')
    weapon = Text('Such as "long sword +1" or "bite 2d4".')
    hand = Choice("The weapon hand.", "right", "left")
    specialised = Flag("A specialist in his own weapon.")
    proficiencies = Text("Healing or anatomy lets him seal a slit throat.", 500)
    mounted = Flag("On a horse.")
    large = Flag("Weapons use their dice for large creatures.")
    learned_hand = Flag("Has learned to fight with the other hand.")
    conditions = Several("Replaces his conditions.", Choice("One.", *CONDITIONS, also=_CONDITION_WORDS), 10)
    aliases = Several("Other names that mean him.", Text("A name."), 20)
    npc = Flag("An NPC's numbers are kept from the players. Someone added is one unless this is false.")

    def build(self, given: dict[str, Any]) -> events.Event:
        traits = Traits(**{name: given.pop(name) for name in _TRAITS if name in given})
        return super().build(given | {"traits": traits})


def _hit_points(text: str) -> str:
    number = whole(text)
    return str(number) if number is not None and -MOST_POINTS <= number < 0 else Amount("").read(text)


class Add(CharacterFields):
    """Brings in someone who is kept off the sheet, or a mob."""

    event = events.Add
    name = Text("What to call him.", required=True)
    count = Number('Makes a numbered mob: "Raider 1" to "Raider 6".', 1, MOST_IN_A_MOB)
    creature = Flag("Dies at 0 HP, and has no injuries or bleeding.")
    hp = Text("A number, or dice for each to roll.", read=_hit_points)

    def build(self, given: dict[str, Any]) -> events.Event:
        if given.get("count") and given.get("aliases"):
            raise ValidationError('An alias means one character, so a mob cannot have "aliases".')
        if (number := whole(given.get("hp"))) is not None:
            given["hp"] = number
        return super().build(given)


class Set(CharacterFields, Targeted):
    """The DM's word. It causes no injury and no roll."""

    event = events.Set
    hp = Number("Current hit points.", -MOST_POINTS, MOST_POINTS)

    def build(self, given: dict[str, Any]) -> events.Event:
        if not given.keys() - {"target", "secret", "rolls"}:
            raise ValidationError('Give something to set, such as "hp" or "armour".')
        return super().build(given)


class Injury(Targeted):
    """Adds, rewords or removes a scar or maiming."""

    event = events.EditInjury
    action = Choice("Default: reword if `which` is given, or else add.", "add", "reword", "remove")
    kind = Choice("Which column it belongs in.", "scar", "maiming", also={"scarring": "scar"})
    text = Text('The new words. Those of the table, such as "lost an eye", bring their effect.', 200)
    which = Text("Words from the injury to reword or remove.", 2000)
    location = Text("Where a new one is.", read=read_location)

    def build(self, given: dict[str, Any]) -> events.Event:
        action = given.setdefault("action", "reword" if "which" in given else "add")
        if action == "remove" and "text" in given:
            given.setdefault("which", given.pop("text"))
        if action != "remove" and "text" not in given and (action == "reword" or "kind" not in given):
            raise ValidationError(f'Give the "text" to {action}.')
        return super().build(given)


class Accident(Targeted):
    """Rolls an old maiming for someone starting play."""

    event = events.Accident


class Amputate(Targeted):
    """Takes off a limb, and any infection in it. A failed system shock kills."""

    event = events.Amputate
    location = Text("The limb. Default: the infected one.", read=read_location)


class Mend(Targeted):
    """Mends torn armour or a broken shield."""

    event = events.Mend
    item = Choice("Default: both.", "armour", "shield", also={"armor": "armour"})


class Remove(Targeted):
    """Takes someone who was added out of play. His history stays."""

    event = events.Remove


class Note(EventSchema):
    """A remark for the log."""

    event = events.Note
    text = Text("The remark.", 2000, required=True)
    target = Text("Whom it is about.", 160)


_EVENTS = (
    Attack, Hit, Damage, Heal, Fall, Bind, Hold, Slit, Release, Aid, Act, Cast, Time, Rest, Travel, Add, Set,
    Injury, Accident, Amputate, Mend, Remove, Note,
)  # fmt: skip
SCHEMAS: dict[str, EventSchema] = {schema.__name__.lower(): schema() for schema in _EVENTS}
