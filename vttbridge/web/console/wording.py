"""How events are put to a DM at the table. A field or an event that is not here takes its schema's words."""

TITLES = {
    "hold": "Blade to throat",
    "slit": "Slit throat",
    "release": "Take blade away",
    "cast": "Cast a spell",
    "time": "Pass time",
    "add": "Add someone",
    "set": "Change details",
    "injury": "Edit injuries",
    "accident": "Old accident",
    "mend": "Mend gear",
}

ABOUT = {
    "slit": "Cuts the throat of someone who cannot resist.",
    "set": "The DM's word, with no injury and no roll. Blanks stay as they are.",
    "time": "Moves the clock. Wounds go on bleeding.",
}

# A tap from one another, since one is often mistaken for the next.
SIBLINGS = (("hit", "attack", "damage", "heal"), ("time", "rest", "travel"))

PREVIEWED = ("rest", "travel")

FIRST = {
    "hit": ("amount", "location"),
    "attack": ("attacker", "weapon", "rolls.attack", "rolls.damage", "rolls.location"),
    "heal": ("amount", "spell", "rolls.healing"),
    "bind": ("rolls.infection", "poultice"),
    "slit": ("attacker", "weapon", "victim", "rolls.shock"),
    "release": ("target",),
    "aid": ("helper", "rolls.aid"),
    "time": ("minutes", "hours", "days"),
    "rest": ("days", "hours", "who", "in_armour"),
    "travel": ("days", "hours", "who", "carried", "exposure"),
    "add": ("name", "count", "hp", "ac", "thac0", "weapon", "armour", "creature"),
    "set": ("hp", "max_hp", "armour", "shield", "weapon", "conditions"),
    "injury": ("which", "text", "action", "kind", "location"),
}

_WOUND = ("location", "side", "maiming", "tear", "bone")
_CLOCK = ("aid", "fever", "infection", "shock")
DICE = {
    "attack": ("attack", "damage", "critical", *_WOUND, "shock"),
    "hit": ("damage", *_WOUND),
    "damage": ("damage",),
    "heal": ("healing", "infection"),
    "fall": ("fall", "plate", "location", "side", "maiming"),
    "bind": ("infection",),
    "slit": ("shock",),
    "aid": ("aid",),
    "cast": ("shock",),
    "time": _CLOCK,
    "rest": _CLOCK,
    "travel": ("exposure", *_CLOCK),
    "add": ("hp",),
    "injury": ("location", "side", "maiming"),
    "accident": ("accident", "side"),
    "amputate": ("shock", "side"),
}

LABELS = {
    name: name.upper() for name in ("str", "dex", "con", "int", "wis", "cha", "hp", "ac", "thac0", "npc")
} | {
    "target": "Who",
    "character": "Who",
    "location": "Where",
    "amount": "Damage",
    "heal.amount": "Hit points",
    "attack.amount": "Total damage",
    "max_hp": "Max HP",
    "ac_hit": "AC hit",
    "count": "How many",
    "victim": "The victim is",
    "injury.text": "New words",
    "injury.action": "Remove it",
}

# Where the schema's words are for a macro's author, or only repeat the label.
HINTS = dict.fromkeys(
    ("minutes", "hours", "days", "dex", "con", "int", "wis", "cha", "location", "name", "heal.amount"), ""
) | {
    "spell": "In place of a number.",
    "feet": "Or the height.",
    "armour": 'Such as "fine chain mail", or "none".',
    "conditions": 'Asleep, stunned, unconscious, unaware, prone or "none".',
    "attack.weapon": "Blank for his own.",
    "hold.weapon": "Blank for his own.",
    "slit.weapon": "Blank for the one that he holds.",
    "slit.victim": "Blank if the blade is there already.",
    "amputate.location": "Blank for the infected limb.",
    "set.max_hp": "",
    "add.hp": "A number, or dice such as 1d8.",
    "injury.which": "",
    "injury.text": 'Words from the maiming table, such as "lost an eye", bring their effect.',
    "injury.action": "",
    "injury.kind": "For a new one.",
    "injury.location": "For a new one.",
    "who": "With nobody ticked, the whole party.",
}
