"""An event's form, derived from its schema, and the way back from a filled form to a body."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from marshmallow.fields import Field
from werkzeug.datastructures import MultiDict

from vttbridge.rules.body import PLACES, read_location
from vttbridge.rules.character import Character
from vttbridge.rules.cup import SIDES
from vttbridge.rules.events import ROLES
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import DAY
from vttbridge.store.records import Entry
from vttbridge.web.console.wording import DICE, FIRST, HINTS, LABELS
from vttbridge.web.fields import Amount, Choice, Flag, Number, Text
from vttbridge.web.schemas import SCHEMAS, CharacterFields

Values = Mapping[str, Any]

_ENVELOPE = ("id", "preview", "confirm", "type", "rolls")
_ALWAYS_SAID = ("secret", "creature")
_YES_NO = ("yes", "no")


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    value: Any
    hint: str = ""
    widget: str = "text"
    """text, number, tick, select, places, injuries or people."""
    required: bool = False
    options: Sequence[str] = ()
    """To choose from, or for text to suggest."""


@dataclass(frozen=True)
class Form:
    first: list[Control]
    rest: list[Control]
    dice: list[Control]


def form_for(kind: str, values: Values, cast: list[Character], rules: RuleSet) -> Form:
    """The few fields that the event usually needs come first, and the rest are folded away."""
    fields = {field.data_key or name: field for name, field in SCHEMAS[kind].fields.items()}
    known = _suggestions(kind, values, cast, rules)
    controls = {
        name: _fitted(kind, _plain(kind, name, field, values), field, cast, known)
        for name, field in fields.items()
        if name not in _ENVELOPE
    }
    dice = [*(f"rolls.{die}" for die in DICE.get(kind, ())), *(n for n in values if n.startswith("rolls."))]
    usual = FIRST.get(kind) or [name for name in controls if name != "secret"]
    controls |= {name: _die(name, values.get(name, ""), first=name in usual) for name in dice}
    first = [controls.pop(name) for name in dict.fromkeys(("target", *usual)) if name in controls]
    return Form(
        first,
        [control for name, control in controls.items() if name not in dice],
        [control for name, control in controls.items() if name in dice],
    )


def body_of(form: MultiDict[str, str]) -> dict[str, Any]:
    body: dict[str, Any] = {}
    for name, value in form.items():
        if not value.strip() or name == "csrf":
            continue
        if name.startswith("rolls."):
            faces = [face.strip() for face in value.split(",")]
            body.setdefault("rolls", {})[name.removeprefix("rolls.")] = faces if faces[1:] else faces[0]
        else:
            body[name] = form.getlist(name) if name == "who" else value
    return body


def values_of(entry: Entry, everyone: Mapping[str, Character]) -> Values:
    """What the event's form would have held, with every die that it was given or has used."""
    assert entry.in_force
    sent, event = entry.in_force.body, asdict(entry.in_force.event)
    event |= event.pop("traits", {})
    if minutes := event.get("minutes"):
        event |= {"days": minutes // DAY or None, "hours": minutes % DAY // 60 or None}
        event |= {"minutes": minutes % 60 or None}
    # The body may have a prefix or an old name, where the event has the one whom it meant.
    names = {key: who.name for key, who in everyone.items()}
    event |= {role: names.get(event[role], event[role]) for role in ROLES if event.get(role)}
    event["who"] = [names.get(key, key) for key in event.get("who", ())]
    fields = SCHEMAS[entry.in_force.type].fields
    values = {field.data_key or name: event.get(name) for name, field in fields.items()}
    values = {name: value for name, value in values.items() if value != () or name in sent}
    dice = {die: faces for die, faces in event["rolls"].items() if "@" not in die} | entry.outcome.rolls
    return values | {f"rolls.{die}": ", ".join(map(str, faces)) for die, faces in dice.items()}


def _plain(kind: str, name: str, field: Field[Any], values: Values) -> Control:
    value = values.get(name)
    if isinstance(value, tuple):
        value = ", ".join(value) or "none"
    return Control(
        name,
        LABELS.get(f"{kind}.{name}") or LABELS.get(name) or name.replace("_", " ").capitalize(),
        "" if value is None else value,
        HINTS.get(f"{kind}.{name}", HINTS.get(name, field.metadata["description"])).replace("`", ""),
        required=field.required,
    )


def _fitted(
    kind: str, control: Control, field: Field[Any], cast: list[Character], known: dict[str, Sequence[str]]
) -> Control:
    name, value = control.name, control.value
    if name == "who":
        party = [who.name for who in cast if not who.npc and not who.dead]
        return replace(control, widget="people", options=list(dict.fromkeys([*party, *value])))
    if name == "which" and known[name]:
        return _choosing(control, "injuries", known[name])
    if name == "action":
        # Whether to add or to reword follows from `which`.
        return replace(control, widget="tick", value=value == "remove", options=["remove"])
    if name in ROLES:
        return _choosing(replace(control, hint=""), "select", [who.name for who in cast])
    if isinstance(field, Flag) and isinstance(SCHEMAS[kind], CharacterFields) and name not in _ALWAYS_SAID:
        # Left blank, it stays as it is.
        return _choosing(replace(control, value={True: "yes", False: "no"}.get(value, "")), "select", _YES_NO)
    if isinstance(field, Flag):
        return replace(control, widget="tick")
    if isinstance(field, Choice) or name == "spell":
        return _choosing(control, "select", field.choices if isinstance(field, Choice) else known[name])
    if isinstance(field, Text) and field.read is read_location:
        return _choosing(control, "places" if kind == "hit" else "select", PLACES)
    # A phone's number pad has no minus sign.
    unsigned = isinstance(field, Number) and all(getattr(check, "min", 0) >= 0 for check in field.validators)
    widget = "number" if unsigned or isinstance(field, Amount) else "text"
    return replace(control, widget=widget, options=known.get(name, ()))


def _choosing(control: Control, widget: str, options: Sequence[str]) -> Control:
    """A value that is not on offer, such as "sword arm", must survive a correction."""
    extra = [control.value] if control.value and control.value not in options else []
    return replace(control, widget=widget, options=[*options, *extra])


def _die(name: str, value: str, *, first: bool) -> Control:
    die, _, who = name.removeprefix("rolls.").partition("@")
    label = f"{die.capitalize()} {f'd{SIDES[die]}' if die in SIDES else 'dice'}{f' for {who}' if who else ''}"
    if die == "location" and first:
        return _choosing(Control(name, "Where", value), "places", PLACES)
    return Control(name, label, value, widget="number" if first else "text")


def _suggestions(
    kind: str, values: Values, cast: list[Character], rules: RuleSet
) -> dict[str, Sequence[str]]:
    injuries = (who.injuries for who in cast if who.name == values.get("target"))
    return {
        "weapon": [
            name for name, it in rules.weapons.items() if it.small_blade or kind not in ("hold", "slit")
        ],
        "armour": list(rules.armour),
        "shield": list(rules.shields),
        "helmet": list(rules.helmets),
        "spell": list(rules.spells),
        "aim": [*PLACES, "behead"],
        "which": [injury.text for injury in next(injuries, ())],
    }
