"""Rule sets as TOML: a base set, and whatever a DM overrides."""

import difflib
import re
import tomllib
from dataclasses import asdict, is_dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import tomli_w

from vttbridge.rules.dice import read_dice
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.ruleset import RuleSet
from vttbridge.rules.words import fold, hint, listed, quoted, words_of

SETS = ("shropesyre", "trial", "classic")
LONGEST_FILE = 200_000

Table = dict[str, Any]
_KINDS = {int: "a whole number", bool: "true or false", str: "text in quotes"}
# The tables to which a DM may add, and the keys that a new entry needs.
_OPEN_TABLES = {
    "class_groups": ("classes", "improves_by", "every"),
    "weapons": ("damage",),
    "armour": ("stops", "thac0"),
    "shields": ("stops", "round"),
    "helmets": ("stops", "round"),
    "spells": ("heals",),
    "maimings": ("text",),
}
_hints = cache(lambda kind: get_type_hints(kind, include_extras=True))


def read_rules(text: str) -> RuleSet:
    """The rules that a house-rules file gives."""
    if len(text) > LONGEST_FILE:
        raise Refusal("bad_rules", f"A house-rules file is at most {LONGEST_FILE:,} characters.")
    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))  # Notepad's byte order mark
    except (ValueError, RecursionError) as error:
        raise _not_toml(text, error) from None
    base = _read(Literal[SETS], _overlay({"base": SETS[0]}, table)["base"], "base")
    rules: RuleSet = _read(RuleSet, _overlay(asdict(named_rules(base)), table) | {"base": base}, "")
    _check_maimings(rules)
    return rules


@cache
def named_rules(name: str) -> RuleSet:
    table = tomllib.loads(files("vttbridge.rules").joinpath("sets", f"{name}.toml").read_text("utf-8"))
    if table["base"] != name:
        table = _overlay(asdict(named_rules(table["base"])), table)
    rules: RuleSet = _read(RuleSet, table | {"base": name}, "")
    return rules


def write_rules(rules: RuleSet) -> str:
    return tomli_w.dumps(asdict(rules))


def _overlay(base: Table, overrides: Table, path: str = "") -> Table:
    merged = dict(base)
    aliases = {
        key: value.get("aliases", ()) for key, value in base.items() if path and isinstance(value, dict)
    }
    keys = {_squashed(name): key for key in base for name in (key, *aliases.get(key, ()))}
    for written, value in overrides.items():
        key = keys.get(_squashed(written), written)
        if key not in base and path in _OPEN_TABLES and isinstance(value, dict):
            _refuse_misspelling(key, value, base, path)
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        if both_tables and merged[key] is not base[key]:
            raise _mistake(
                f"{path}.{written}".lstrip("."), f'means "{key}", which is there already. Keep one.'
            )
        merged[key] = _overlay(base[key], value, f"{path}.{key}".lstrip(".")) if both_tables else value
    return merged


def _squashed(name: str) -> str:
    return "".join(words_of(name)).replace("armor", "armour")


def _refuse_misspelling(key: str, value: Table, base: Table, path: str) -> None:
    """Otherwise a slip in "chain mail" would quietly make a new armour and leave the old one as it was."""
    needed = _OPEN_TABLES[path]
    has_aliases = path not in ("class_groups", "maimings")
    if has_aliases and "aliases" not in value and difflib.get_close_matches(fold(key), base, cutoff=0.82):
        needed = (*needed, "aliases")
    if not all(name in value for name in needed):
        advice = f"{hint(key, base)} To add it as new, give its {listed(needed)}."
        raise _mistake(f"{path}.{key}", f"is not in the rules. {advice}")


def _read(kind: Any, value: Any, path: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _limit(_read(arguments[0], value, path), arguments[1], path)
    if origin is Literal:
        if not isinstance(value, str) or fold(value) not in arguments:
            raise _mistake(path, f'cannot be "{value}". {hint(str(value), arguments)}')
        return fold(value)
    if origin is tuple:
        if not isinstance(value, list | tuple):
            raise _mistake(path, "must be a list in square brackets.")
        return tuple(_read(arguments[0], item, path) for item in value)
    if kind in _KINDS:
        if type(value) is not kind:
            raise _mistake(path, f"must be {_KINDS[kind]}, not {value!r}.")
        return value
    if not isinstance(value, dict):
        raise _mistake(path, f"must be a table, under a heading such as [{path}].")
    if is_dataclass(kind):
        return _read_section(kind, value, path)
    return {
        _read(arguments[0], key, path): _read(arguments[1], item, f"{path}.{key}")
        for key, item in value.items()
    }


def _read_section(kind: Any, table: Table, path: str) -> Any:
    hints, prefix = _hints(kind), f"{path}." if path else ""
    for key in sorted(table.keys() - hints.keys()):
        raise _mistake(prefix + key, f"is not a key of the rules. {hint(key, hints)}")
    return kind(**{key: _read(hints[key], value, prefix + key) for key, value in table.items()})


def _limit(value: Any, limit: Any, path: str) -> Any:
    if isinstance(limit, range):
        if value not in limit:
            raise _mistake(path, f"must be from {limit.start} to {limit.stop - 1}, not {value}.")
    elif isinstance(limit, int):
        if len(value) != limit:
            raise _mistake(path, f"must list {limit} values, not {len(value)}.")
    elif limit != "dice":
        return _read(limit, value, path)
    elif value or not path.endswith((".large", ".heals")):
        try:
            read_dice(value)
        except Refusal as refusal:
            raise _mistake(path, f"is wrong: {refusal}") from None
    return value


def _check_maimings(rules: RuleSet) -> None:
    used = {f"maiming_table.{part}": row for part, row in rules.maiming_table.items()}
    used |= {f"broken_bones.{part}": (name,) for part, name in rules.broken_bones.items()}
    for path, names in (used | {"accidents.results": rules.accidents.results}).items():
        for name in sorted(set(names) - rules.maimings.keys()):
            raise _mistake(
                path, f'names "{name}", which is not under [maimings]. {hint(name, rules.maimings)}'
            )


def _not_toml(text: str, error: Exception) -> Refusal:
    at = re.search(r"at line ([0-9]+)", str(error))
    line = text.strip("\ufeff").split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
    return Refusal(
        "bad_rules",
        f"The house rules are not valid TOML at {quoted(line)}: {error}. Numbers have no % sign. "
        'Words, dice and names with spaces go in straight quotes, as in "1d8" and [armour."chain mail"].',
    )


def _mistake(path: str, trouble: str) -> Refusal:
    return Refusal("bad_rules", f"In the house rules, {path} {trouble}")
