"""What follows the verb, in any order. Each reader takes its words and says so, or leaves them alone."""

import re
from functools import lru_cache
from typing import Any

from marshmallow.fields import Field

from vttbridge.rules.body import LOCATION_WORDS, read_location
from vttbridge.rules.events import ROLES
from vttbridge.rules.refusal import Refusal
from vttbridge.web.fields import Amount, Choice, Flag, Number
from vttbridge.web.line.draft import LISTS, Draft
from vttbridge.web.line.gear import WORN
from vttbridge.web.line.rolls import OBVIOUS_DIE, is_real_die, read_faces, read_roll
from vttbridge.web.line.verbs import AIMS
from vttbridge.web.line.vocabulary import NEGATIONS, RESERVED
from vttbridge.web.line.words import MARKS, SMALL, Words, is_dice, is_quoted, is_signed, number_in

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_DAMAGE = ("damage", "dmg", "hp", "point", "points")
_KINDS_OF_DAMAGE = (
    "fire",
    "cold",
    "acid",
    "poison",
    "lightning",
    "magic",
    "slashing",
    "piercing",
    "bludgeoning",
)
_BETWEEN = frozenset(("=", ":", "to", "is", "of", "at", "for", "the", "a", "an", "his", "her"))


def read_detail(draft: Draft) -> bool:
    for reader in (_object, _gear, _number, _roll_or_field, _value, _place, _dice_weapon, _other_party):
        if reader(draft):
            return True
    return draft.words.skip_small(draft.vocabulary.fillers) or _unknown_weapon(draft)


def wants_object(draft: Draft) -> bool:
    role = draft.verb.object
    return role == "who" or (role in draft.vocabulary.keys and role not in draft.body)


def _object(draft: Draft) -> bool:
    lead = draft.words.lead()
    if name := draft.name() if wants_object(draft) else None:
        # "Osric cut by Verid" must not fall on Verid.
        if lead in ("by", "from") and (draft.subject or draft.verb.subject):
            raise draft.refusal(f"Put {name} first, as the one who does it.")
        draft.put(draft.verb.object or "", name)
    return bool(name)


def _other_party(draft: Draft) -> bool:
    """The attacker in "Osric takes 4 in the chest from Verid"."""
    if draft.words.lead() not in ("from", "by") or "attacker" not in draft.vocabulary.keys:
        return False
    if name := draft.name():
        draft.put("attacker", name)
    return bool(name)


def _number(draft: Draft) -> bool:
    words, keys, event = draft.words, draft.vocabulary.keys, draft.verb.event
    word = words.peek()
    number = 1 if word in ("a", "an") and words.peek(1) in draft.vocabulary.units else number_in(word)
    if number is None and not (is_dice(word) and not is_real_die(draft)):
        return False
    if number is not None and (unit := draft.vocabulary.units.get(words.peek(1))):
        draft.put(unit[0], number * unit[1])
        words.take(2)
    elif "hp" in keys and words.peek(1) == "hp":
        draft.put("hp", _amount(words))
        words.take()
    elif is_signed(word):
        if "modifier" not in keys:
            return False
        if _is_called_damage(words, 1 + (words.peek(1) == "to")):
            raise draft.refusal(f'A {word} goes on the roll to hit. Give the whole damage, as in "for 6".')
        draft.put("modifier", words.number())
    elif event == "attack" and words.peek(-1) not in ("for", "damage") and not _is_called_damage(words, 1):
        face = "17" if number is None else word
        raise draft.refusal(f'Say what the {word} is: "d20 {face}" to hit, or "for {word}" as the damage.')
    elif "amount" in keys:
        if number is not None and words.peek(1) not in _DAMAGE:
            _refuse_other_number(draft)
        draft.put("amount", _amount(words))
        words.accept(*_KINDS_OF_DAMAGE if event in ("hit", "damage") else ())
    elif number is not None and event in ("bind", "aid", "slit", "cast", "accident", "amputate"):
        if words.lead() == "for" and event != "aid":
            raise draft.refusal('That takes no amount. For hit points, say "hits" or "heals".')
        read_faces(draft, OBVIOUS_DIE[event])
    else:
        return False
    return True


def _is_called_damage(words: Words, ahead: int) -> bool:
    """Such as "6 damage". In "17 damage 6" the word belongs to the 6."""
    return words.peek(ahead) in _DAMAGE and not re.fullmatch("[0-9]+|[=:]", words.peek(ahead + 1))


def _refuse_other_number(draft: Draft) -> None:
    """A small word can show that a number is not the amount: "heal Osric to 5", "hits on a 17"."""
    words, lead = draft.words, draft.words.lead()
    if lead == "to":
        raise draft.refusal(f'Say by how much, or use "set" and "hp {words.peek()}".')
    another = lead in ("and", "&") and words.peek(-2).isdigit()
    if another or (draft.verb.event == "hit" and lead in ("on", "with", "by")):
        raise draft.refusal(f'If the {words.peek()} is the amount, say "for {words.peek()}".')


def _amount(words: Words) -> int | str:
    count = 1
    while is_signed(words.peek(count)):
        count += 1
    number = words.number() if count == 1 else None
    return words.take(count) if number is None else number


def _roll_or_field(draft: Draft) -> bool:
    """A die and a field can share a name: "critical 5" is the die, except in a hit, which has no such die."""
    if draft.verb.event == "hit" and draft.words.peek() == "critical":
        return _field(draft)
    return read_roll(draft) or _field(draft)


def _field(draft: Draft) -> bool:
    words, start = draft.words, draft.words.at
    negated = words.accept(*NEGATIONS)
    if negated:
        words.accept("a", "an")
    if named := words.phrase(draft.vocabulary.fields):
        key, field = named
        value = _denial(key, field) if negated or words.accept("off") else _value_of(draft, key, field)
        if value is not None:
            draft.put(key, value)
            return True
    words.at = start
    return False


def _denial(key: str, field: Field[Any]) -> Any:
    if isinstance(field, Flag):
        return False
    return [] if key in LISTS else "none" if key in (*WORN, "weapon", "proficiencies") else None


def _value_of(draft: Draft, key: str, field: Field[Any]) -> Any:
    words = draft.words
    if isinstance(field, Flag):
        stated = words.accept("=", ":") or words.peek() in ("true", "false", "yes")
        return words.phrase(_TRUTHS) if stated else True
    while words.peek() in _BETWEEN:
        words.take()
    word = words.peek()
    if is_quoted(word):
        text = words.take()[1:-1]
        return text.split(",") if key in LISTS else text
    if word == "none":
        words.take()
        return _denial(key, field)
    if (
        word.startswith("+")
        and draft.verb.event in ("set", "add")
        and not draft.glossary.measure(words, (key,))
    ):
        raise draft.refusal(f'Give the new "{key}" itself, not what to add to it.')
    if isinstance(field, Number):
        return words.number()
    if isinstance(field, Amount) or key in ("hp", "str", "level"):
        return _amount(words) if word.lstrip("+- ")[:1].isdigit() or is_dice(word) else None
    if isinstance(field, Choice):
        return words.take() if word in field.choices or word in field.also else None
    return _text_of(draft, key)


def _text_of(draft: Draft, key: str) -> str | None:
    words = draft.words
    if key in (*ROLES, "who"):
        return draft.name()
    if key in ("aim", "location"):
        return words.take() if words.peek() == "behead" else _location(words)
    if key in (*WORN, "weapon", "spell"):
        if known := draft.glossary.measure(words, (key,)):
            return _take_gear(draft, *known)
        # A bare "shield" or "helmet" is the thing itself. The rules say what is wrong with other gear.
        return None if key in WORN[1:] else _take_gear(draft, key, words.run(RESERVED)) or None
    if key == "proficiencies":
        count = words.run(RESERVED - {"healing", "and"})
        return words.take(count) or None
    return words.take(max(words.run(draft), 1)) if words.peek() not in MARKS and words else None


def _value(draft: Draft) -> bool:
    words = draft.words
    if "class" in draft.vocabulary.keys and draft.glossary.is_class(words.peek()):
        draft.put("class", words.take())
        if words.peek()[:1].isdigit() and not is_dice(words.peek()) and words.peek(1) != "hp":
            draft.put("level", words.take())
        return True
    if value := words.phrase(draft.vocabulary.values):
        draft.put(*value)
    return bool(value)


def _gear(draft: Draft) -> bool:
    words = draft.words
    known = None if words.peek() in SMALL else draft.glossary.measure(words, draft.vocabulary.keys)
    if not known:
        return False
    if (words.peek() in ("armour", "armor") or (known[1] == 1 and words.peek() in WORN)) and _field(draft):
        return True
    draft.put(known[0], _take_gear(draft, *known))
    return True


def _take_gear(draft: Draft, key: str, count: int) -> str:
    """A weapon takes the dice after it, except in a hit, where they are the blow."""
    words = draft.words
    if key == "spell":
        spell = " ".join(map(words.peek, range(count)))
        words.take(count)
        return spell
    if key == "weapon" and draft.verb.event != "hit":
        dice = words.peek(count)
        if is_dice(dice) and dice not in ("d20", "1d20") and not is_real_die(draft, count):
            count += 1
            while is_signed(words.peek(count)):
                count += 1
    return words.take(count)


def _dice_weapon(draft: Draft) -> bool:
    """Such as "bite 2d4"."""
    words = draft.words
    named = words.peek().isalpha() and words.peek() not in RESERVED and is_dice(words.peek(1))
    if not named or draft.verb.event not in ("add", "set") or is_real_die(draft, 1):
        return False
    draft.put("weapon", _take_gear(draft, "weapon", 1))
    return True


def _unknown_weapon(draft: Draft) -> bool:
    """Whatever follows "with". The rules know when they can do without its dice."""
    words = draft.words
    if words.lead() not in ("with", "using", "wields", "wielding") or "weapon" not in draft.vocabulary.keys:
        return False
    count = 0 if draft.likely_word() in LOCATION_WORDS else words.run(RESERVED - {"sword"})
    if weapon := words.quotation() or (count and _take_gear(draft, "weapon", count)):
        draft.put("weapon", weapon)
    return bool(weapon)


def _place(draft: Draft) -> bool:
    words, event = draft.words, draft.verb.event
    named = event in ("attack", "fall") and words.peek() == "location"
    if named:
        words.take()
        words.accept("=", ":")
    if not (event in ("attack", "fall") or "location" in draft.vocabulary.keys):
        return False
    if not (place := _location(words)):
        if named:
            raise draft.refusal('Give a place or a d12 after "location".')
        return False
    if draft.verb is AIMS and not named:
        draft.put("aim", place)
    elif event == "attack" and not named:
        raise draft.refusal(
            f'Say "aim {place}" for a called shot, or "location {place}" for where it landed.'
        )
    elif event in ("attack", "fall"):
        draft.roll("location", place)
    else:
        draft.put("location", place)
    return True


def _location(words: Words) -> str | None:
    for count in (2, 1) if words.peek() in LOCATION_WORDS else ():
        if words.peek(count - 1) in LOCATION_WORDS and (place := _known_place(words.typed(count).lower())):
            words.take(count)
            return place
    return None


@lru_cache(maxsize=1024)
def _known_place(text: str) -> str | None:
    try:
        return read_location(text)
    except Refusal:
        return None
