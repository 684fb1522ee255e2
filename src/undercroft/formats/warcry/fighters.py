"""A list of fighters from the community's JSON."""

import re
from collections import Counter
from typing import Any

from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import composed, letters, slug
from undercroft.formats import objects
from undercroft.games.warcry.warband import checker, reader
from undercroft.games.warcry.warband.schema import VERSION, Warband

_OPENING = re.compile(r'\s*(\[\s*[{\]]|\{.*?"(grand_alliance|movement)")', re.DOTALL | re.I)
# Our key, and theirs.
_FIGHTER = {
    "name": "name",
    "faction": "warband",
    "alliance": "grand_alliance",
    "points": "points",
    "move": "movement",
    "toughness": "toughness",
    "wounds": "wounds",
}
_WEAPON = {"range": "max_range", "attacks": "attacks", "strength": "strength"}
_THEIRS = _FIGHTER | _WEAPON | {"damage": "dmg_hit or dmg_crit"}
_WANTED = "use a file whose name ends in fighters.json"


def is_one(text: str) -> bool:
    return bool(_OPENING.match(text[:10_000]))


def read(text: str) -> Warband:
    given = objects.parse(text)
    if isinstance(given, dict):
        given = given.get("fighters", given)
    entries = given if isinstance(given, list) else [given]
    if len(entries) > (most := checker.MAX_FIGHTERS["fighters"]):
        raise BadInput("file", f"it has {len(entries):,} entries; the limit is {most:,}")
    fighters = [_fighter(each, reading.entry("fighters", n)) for n, each in enumerate(entries)]
    factions = _spell_alike(fighters)
    name = fighters[0]["faction"] if factions == 1 else f"{factions} factions"
    head = {"version": VERSION, "game": "warcry", "kind": "fighters", "name": name}
    try:
        return reader.build(head | {"fighters": fighters})
    except BadInput as error:
        place, comma, key = error.problem.where.rpartition(", ")
        raise BadInput(place + comma + _THEIRS.get(key, key), error.problem.message) from None


def _spell_alike(fighters: list[dict[str, Any]]) -> int:
    """Each faction takes its commonest spelling. Returns how many there are."""
    named = [each for each in fighters if isinstance(each["faction"], str)]
    usual: dict[str, str] = {}
    for spelling, _ in Counter(each["faction"] for each in named).most_common():
        usual.setdefault(letters(spelling), spelling)
    for each in named:
        each["faction"] = usual[letters(each["faction"])]
    return len(usual)


def _object(given: Any, where: str) -> dict[str, Any]:
    return {
        slug(key).replace("-", "_"): _clean(value)
        for key, value in objects.fields(given, where).items()
        if value is not None
    }


def _clean(value: Any) -> Any:
    """JSON can spell half a character, which no file can hold."""
    if isinstance(value, list):
        return [_clean(each) if isinstance(each, str) else each for each in value]
    if isinstance(value, str):
        return " ".join(composed(value).encode(errors="replace").decode().split())
    return value


def _needed(fields: dict[str, Any], key: str, where: str) -> Any:
    if key not in fields:
        raise BadInput(reading.inside(where, key), "this key is missing")
    return fields[key]


def _fighter(given: Any, where: str) -> dict[str, Any]:
    fields = _object(given, where)
    if "cost" in fields and "description" in fields:
        raise BadInput("file", f"it holds abilities, which are prose and cannot be run; {_WANTED}")
    if "subfactions" in fields:
        raise BadInput("file", f"it describes a faction, and holds no fighters; {_WANTED}")
    fighter = {ours: _needed(fields, theirs, where) for ours, theirs in _FIGHTER.items()}
    weapons, where = _needed(fields, "weapons", where), reading.inside(where, "weapons")
    weapons = weapons if isinstance(weapons, list) else [weapons]
    return fighter | {
        "runemarks": fields.get("runemarks", []),
        "weapons": [_weapon(each, reading.entry(where, n)) for n, each in enumerate(weapons)],
    }


def _weapon(given: Any, where: str) -> dict[str, Any]:
    fields = _object(given, where)
    kind = fields.get("runemark", "")
    return {ours: _needed(fields, theirs, where) for ours, theirs in _WEAPON.items()} | {
        "name": kind.replace("-", " ").capitalize() if isinstance(kind, str) else kind,
        "min_range": fields.get("min_range", 0),
        "damage": [_needed(fields, key, where) for key in ("dmg_hit", "dmg_crit")],
    }
