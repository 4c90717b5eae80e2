"""The verbs of the line, and a form that works for each event."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Verb:
    event: str
    subject: str | None = None
    """The field for the name before the verb. With none, that name is checked and left out."""
    object: str | None = "target"
    implies: dict[str, Any] = field(default_factory=dict)


HITS, TAKES = Verb("hit", "attacker"), Verb("hit", "target", None)
STABS, AIMS = Verb("attack", "attacker"), Verb("attack", "attacker")
KILLS, DIES = Verb("set"), Verb("set", "target", None)
HEALS, CURES, DRINKS = Verb("heal"), Verb("heal"), Verb("heal", "target", None)
CASTS, TIME = Verb("cast", "character", None), Verb("time", None, None)

_VERBS = {
    "attack, attacks, swing, swings": Verb("attack", "attacker"),
    "shoot, shoots, stab, stabs, bites, slashes": STABS,
    "aims at, aims for": AIMS,
    "behead, beheads, tries to behead": Verb("attack", "attacker", implies={"aim": "behead"}),
    "hit, hits, strike, strikes": HITS,
    "crit, crits": Verb("hit", "attacker", implies={"critical": True}),
    "is hit, was hit, gets hit, got hit, hit by": Verb("hit", "target", None),
    "take, takes, took": TAKES,
    "damage, damages": Verb("damage"),
    "lose, loses": Verb("damage", "target", None),
    "heal, heals": HEALS,
    "cure, cures": CURES,
    "drink, drinks, regain, regains, is healed": DRINKS,
    "takes a potion": Verb("heal", "target", None, {"spell": "potion"}),
    "fall, falls": Verb("fall", "target"),
    "bind, binds, bandage, bandages": Verb("bind"),
    "hold, holds": Verb("hold", "attacker"),
    "slit, slits, cut, cuts": Verb("slit", "attacker"),
    "release, releases": Verb("release", "attacker"),
    "aid, aids, press, presses": Verb("aid", "helper"),
    "stop aiding, stops aiding": Verb("aid", "helper", implies={"stop": True}),
    "act, acts, run, runs": Verb("act", "character"),
    "cast, casts": CASTS,
    "time, wait": TIME,
    "half an hour": Verb("time", None, None, {"minutes": 30}),
    "next round, new round, end round, end of round": Verb("time", None, None, {"rounds": 1}),
    "rest, rests": Verb("rest", "who", "who"),
    "travel, travels, march, marches": Verb("travel", "who", "who"),
    "add": Verb("add", None, None),
    "set": Verb("set"),
    "is, has, wears, wields": Verb("set", "target", None),
    "wake, wakes, wakes up, stands up, gets up": Verb("set", "target", implies={"conditions": []}),
    "falls asleep": Verb("set", "target", None, {"conditions": ["asleep"]}),
    "falls unconscious": Verb("set", "target", None, {"conditions": ["unconscious"]}),
    "kill, kills": KILLS,
    "dies, is dead": DIES,
    "injury": Verb("injury"),
    "scar, scars": Verb("injury", implies={"kind": "scar"}),
    "maim, maims": Verb("injury", implies={"kind": "maiming"}),
    "reword": Verb("injury", implies={"action": "reword"}),
    "erase, remove injury": Verb("injury", implies={"action": "remove"}),
    "accident": Verb("accident"),
    "amputate, amputates": Verb("amputate"),
    "mend, mends, repair, repairs": Verb("mend"),
    "remove": Verb("remove"),
    "note": Verb("note", None, None),
}
VERBS = {phrase: verb for phrases, verb in _VERBS.items() for phrase in phrases.split(", ")}

EXAMPLES = {
    "attack": ("Verid attacks Aelfric", "Verid attacks Aelfric with dagger +2 aim head d20 17 damage 3"),
    "hit": ("Verid hits Aelfric 7 chest", "Osric takes 1d4+1 in the left arm"),
    "damage": ("Osric takes 4",),
    "heal": ("heal Osric 5", "cure light Osric rolled 6", "Osric drinks a potion"),
    "fall": ("Osric falls 10 feet rolled 4", "Aelfric falls from his horse"),
    "bind": ("bind Wulfstan with poultice", "Hild binds Wulfstan 16"),
    "hold": ("Verid holds a dagger to the sleeping Osric's throat",),
    "slit": ("Verid slits sleeping Osric",),
    "release": ("Verid releases Osric",),
    "aid": ("Hild aids Osric", "Hild aids Osric 6", "Hild stops aiding Osric"),
    "act": ("Osric acts",),
    "cast": ("Wulfstan casts verbal",),
    "time": ("next round", "15 minutes"),
    "rest": ("rest 5 days", "Hild and Osric rest 1 day in armour"),
    "travel": ("travel 8 hours in the rain",),
    "add": ("add 6 Raider con 12 leather battle axe", "add wolf creature hp 2d8 bite 2d4"),
    "set": ("set Osric hp 3", "Osric is asleep"),
    "injury": ('scar Osric "rope burn" on the neck', "reword Wulfstan limp as drags his left leg"),
    "accident": ("accident Wulfstan",),
    "amputate": ("amputate Wulfstan's left leg",),
    "mend": ("mend Aelfric's shield",),
    "remove": ("remove Verid",),
    "note": ("note the bridge is down", "note on Osric: owes Hild 5 gold"),
    "undo": ("undo", "redo"),
    "correct": ("correct Verid hits Aelfric 7 left foot",),
    "status": ("status", "status Osric"),
}


def advice(topic: str) -> str:
    return f"Write it like: {' · '.join(EXAMPLES[topic])}"
