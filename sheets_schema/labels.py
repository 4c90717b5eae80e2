"""The words that people label their cells with."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

WEAK, PLAIN, EXPLICIT, MAPPED = range(4)
_LONGEST = 48


class Label(NamedTuple):
    kind: str
    """A field, or one of the other kinds in the vocabulary below."""
    rank: int = PLAIN
    """Of two labels for one field, the higher is meant."""


OTHER = Label("other")

_HP = r"(?:hps?|hit ?points?|hit pts|health(?: points)?|hits)"
_CURRENT = r"(?:current|curr?|now|remaining|left|actual|present)"
_MAXIMUM = r"(?:max|maximum|total|full|base|starting)"
MAX_FIRST = re.compile(rf"{_HP} {_MAXIMUM} {_CURRENT}|{_MAXIMUM} {_CURRENT} {_HP}")
"""The label of a cell such as 7/5."""
_SCORE = r"(?: score| value| total| base)?"
_WORN = r"(?: worn| type| name| used| equipped| carried)?"

# The first pattern that fits the whole of the normalised text wins.
_VOCABULARY = (
    ("name", EXPLICIT, r"(?:player )?(?:characters?|char|pcs?|npc|hero)(?: ?name)|name of character"),
    ("name", EXPLICIT, r"character|char|pc|player character|name character|character player"),
    ("name", PLAIN, r"(?:full )?names?|name player|(?:party )?member name"),
    ("name", WEAK, r"characters|pcs|npc|hero|adventurer|(?:party )?member|henchman|hireling|combatant"),
    ("str", PLAIN, rf"(?:str|strength|str strength|strength str){_SCORE}"),
    ("dex", PLAIN, rf"(?:dex|dexterity|dex dexterity|dexterity dex){_SCORE}"),
    ("con", PLAIN, rf"(?:con|const|constitution|con constitution|constitution con){_SCORE}"),
    ("int", PLAIN, rf"(?:int|intel|intell[ie]gence|int intelligence|intelligence int){_SCORE}"),
    ("wis", PLAIN, rf"(?:wis|wisdom|wis wisdom|wisdom wis){_SCORE}"),
    ("cha", PLAIN, rf"(?:cha|chr|charisma|cha charisma|charisma cha){_SCORE}"),
    ("percentile", PLAIN, r"(?:str|strength) (?:%|pct|percent|percentile|exceptional|exc?)|18 xx"),
    ("percentile", PLAIN, r"(?:%|percentile|exceptional|exc?) (?:str|strength)(?: %)?"),
    ("percentile", WEAK, r"%|pct|percentile|exceptional|exc"),
    ("hp", EXPLICIT, rf"{_CURRENT} {_HP}|{_HP} {_CURRENT}|chp|curr?hp"),
    ("hp", EXPLICIT, rf"{_HP} {_CURRENT} {_MAXIMUM}|{_CURRENT} {_MAXIMUM} {_HP}|{_HP} max {_HP}"),
    ("hp", EXPLICIT, MAX_FIRST.pattern),
    ("max_hp", EXPLICIT, rf"max(?:imum)? ?{_HP}|{_HP} ?max(?:imum)?|mhp"),
    ("max_hp", PLAIN, rf"(?:total|full) {_HP}|{_HP} (?:total|full)"),
    ("max_hp", WEAK, rf"{_MAXIMUM} {_HP}|{_HP} {_MAXIMUM}"),
    ("hp", PLAIN, r"hps?|hit ?points?|hit pts|hp hit points|hit points hp"),
    ("hp", WEAK, r"health(?: points)?|hits"),
    ("damage", PLAIN, rf"(?:damage|dmg|wounds) (?:taken|received|suffered)|{_HP} lost|lost {_HP}"),
    ("wounds", PLAIN, r"(?:current )?wounds"),
    ("blow", PLAIN, r"damage|dmg"),
    ("current", PLAIN, _CURRENT),
    ("maximum", PLAIN, r"max|maximum|total|full|out of"),
    ("ac", PLAIN, r"(?:(?:current|total|normal|final) )?(?:ac|armou?r class)(?: normal| total| current)?"),
    ("ac", WEAK, r"base (?:ac|armou?r class)|ac base"),
    ("thac0", PLAIN, r"(?:base )?thac[0o](?: base)?|to hit ac ?0"),
    ("class", PLAIN, r"(?:character |char )?class(?:es)?(?: kit)?"),
    ("class", WEAK, r"profession|race (?:and )?class|class (?:and )?race"),
    ("level", PLAIN, r"(?:character |current |class )?(?:levels|lvl?|lev)|(?:character |current )?level"),
    ("class_level", PLAIN, r"class(?:es)? (?:and )?level|class and (?:levels|lvl)|level (?:and )?class"),
    ("armour", PLAIN, r"armou?r"),
    ("armour", EXPLICIT, rf"(?:body |worn |current )?armou?r{_WORN}|type of armou?r"),
    ("armour", WEAK, r"armou?r (?:and )?shield"),
    ("shield", PLAIN, rf"shield{_WORN}"),
    ("helmet", PLAIN, rf"(?:helm|helmet|headgear){_WORN}"),
    ("weapon", EXPLICIT, r"(?:main|primary|current|equipped|wielded) weapon|weapon (?:in hand|1)"),
    ("weapon", PLAIN, rf"(?:melee )?(?:weapons?|wpn){_WORN}"),
    ("proficiencies", EXPLICIT, r"(?:weapon|wpn) prof(?:s|iciency|iciencies)?|wps"),
    ("proficiencies", PLAIN, r"proficiencies|profs"),
    ("hand", PLAIN, r"(?:weapon |dominant |sword )?hand|handed(?:ness)?"),
    ("specialised", PLAIN, r"(?:weapon )?speciali[sz]ed|weapon specialist"),
    ("mounted", PLAIN, r"mounted|on horseback"),
    ("large", PLAIN, r"large"),
    ("scarring", PLAIN, r"(?:battle )?scar(?:s|ring|ing)"),
    ("scarring", WEAK, r"scars (?:and )?(?:marks|injuries|wounds)"),
    ("maiming", PLAIN, r"maim(?:s|ings?)|mutilations?"),
    ("maiming", WEAK, r"(?:permanent |lasting )?injuries"),
    ("infection", PLAIN, r"(?:wound )?infections?"),
    ("status", PLAIN, r"status|(?:current )?conditions?|status effects"),
    ("person", PLAIN, r"players?(?: ?name)?|played by|name of player"),
    ("race", PLAIN, r"race|ancestry|species"),
    ("monster", PLAIN, r"hd|hit dice|(?:no|number)? ?appearing|treasure type|morale|xp value|frequency"),
    ("monster", PLAIN, r"monsters?|creatures?|diet|climate terrain|activity cycle|cr|challenge(?: rating)?"),
    ("price", PLAIN, r"(?:cost|price)(?: gp| sp| each)?"),
    # These have a "Current" and a "Max" of their own.
    ("gauge", PLAIN, r"e?xp|experience(?: points)?|load|enc|encumbrance|psps?|(?:spell|magic) points"),
    ("other", PLAIN, r"align(?:ment)?|sex|gender|age|height|weight|wt|hair|eyes|deity|god|religion|kit|size"),
    ("other", PLAIN, r"homeland|origin|family|clan|title|campaign|background|appearance|description|notes?"),
    ("other", PLAIN, r"items?|equipment|gear|inventory|treasure|loot|gold|gp|money|qty|quantity|value|type"),
    ("other", PLAIN, r"move(?:ment)?|mv|speed|init(?:iative)?|attacks?|range"),
    ("other", PLAIN, r"(?:no )?(?:at|att|atk)|rof|slots?|to hit"),
    (
        "other",
        PLAIN,
        r"abilit(?:y|ies)(?: scores?)?|attributes?|stats?|scores?|combat|languages|skills|spells?",
    ),
    (
        "other",
        PLAIN,
        r"saves|saving throws?|date|session|temp|(?:\w+ ){0,2}(?:bonus|mod|modifier|adj|adjustment)",
    ),
    ("other", PLAIN, rf"(?:temp|temporary) {_HP}|system shock|open doors|bend bars|hit prob(?:ability)?"),
)
_ANY = re.compile("|".join(f"({pattern})" for _, _, pattern in _VOCABULARY))
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")

# Words that, in brackets or in a heading above, make a label mean something else.
LOOK_ALIKE = re.compile(
    r"\b(?:temp(?:orary)?|bonus(?:es)?|mod(?:ifier)?s?|adj(?:ustments?)?|saves?|saving|checks?|player|mount"
    r"|horse|familiar|pet|companion|rear|surprised|shieldless|lost|rolled|per|next|spells?|old|previous)\b"
)


def normalise(text: str) -> str:
    """Lower-case words without accents or punctuation: "H.P. (max):" is "hp max"."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text)
    text = re.sub(r"\(s\)|['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    text = re.sub(r"(?<!\w)(\w)\.(?=\w\b)", r"\1", text)
    return " ".join(re.findall(r"[^\W_]+|%", text))


@lru_cache(maxsize=32768)
def label_of(text: str) -> Label | None:
    """What the text labels, if anything. Any short text that ends in a colon labels something."""
    if len(text) > _LONGEST:
        return None
    match = _ANY.fullmatch(normalise(text))
    if not match and (asides := _BRACKETS.findall(text)):
        match = _ANY.fullmatch(normalise(_BRACKETS.sub(" ", text)))
        if match and LOOK_ALIKE.search(normalise(" ".join(asides))):
            return OTHER
    if match and match.lastindex:
        return Label(*_VOCABULARY[match.lastindex - 1][:2])
    return OTHER if text.rstrip().endswith(":") else None


_PLACEHOLDER = re.compile(
    r"(?:(?:your|enter|insert|type|new|example|sample|blank|characters?|name|here|template|tbd) ?)+\d*"
)
_TOTAL = re.compile(r"(?:(?:party|group|grand|sub) ?)?(?:totals?|averages?|avg|sum|mean|median)(?: \w+)?")


_FOOTNOTE = re.compile(
    r"(?:(?:party|group|shared|current|game|next|last) )?(?:gold|gp|silver|coins?|money|e?xp|experience|level"
    r"|rations|torches|session|date|day|round|updated|location|(?:marching|watch) order|watches)"
)


@lru_cache(maxsize=8192)
def could_be_name(text: str) -> bool:
    """False for a placeholder, a total or a remark."""
    words = normalise(text)
    return not (is_placeholder(text) or _TOTAL.fullmatch(words) or _FOOTNOTE.fullmatch(words))


def is_placeholder(text: str) -> bool:
    words, text = normalise(text), text.strip()
    if not any(map(str.isalpha, words)) or words in ("n a", "none"):
        return True
    bracketed = text[0] + text[-1] in ("[]", "<>", "()", "{}")
    return bracketed or text.endswith(":") or bool(_PLACEHOLDER.fullmatch(words))
