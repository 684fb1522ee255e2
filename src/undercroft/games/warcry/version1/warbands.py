"""A warband of version 1 as one of today's. Only its abilities were written differently."""

from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from undercroft.core.content.entry import Data
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput, Problem
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.terms import Cost, Face, Inches, OfTheDice, Stat, Weapons
from undercroft.games.warcry.warband.schema import VERSION, Warband

BANS = {"move": "cannot-move", "attack": "cannot-attack", "disengage": "cannot-disengage"}
BANS |= {"ability": "cannot-use-abilities", "reaction": "cannot-react"}
UNTILS = {"action": "used", "activation": "", "round": "round-end"}

# For each verb, the keys that it needs, and those that it may also have.
_KEYS = {
    "damage": (("amount",), ("dice", "hits_on", "critical")),
    "heal": (("amount",), ()),
    "bonus": (("action",), ("amount", "if_engaged")),
    "modify": (("stat", "amount"), ("weapons", "lasts")),
    "forbid": (("action",), ("lasts",)),
    "grant": (("trait",), ("lasts",)),
    "raise": (("amount",), ()),
}
_AMOUNTS = {"bonus": "inches", "modify": "by"}
_NEEDS: dict[str, dict[str, Any]] = {
    "unengaged": {"engaged": True, "not": True},
    "by-stash": {"near": "stash"},
}
_SIDES = {"enemy": "foe", "enemies": "foe", "friends": "friend"}
# Today's words in a fault, and what its author would have written.
_AS_WRITTEN = {
    ", by": ", amount",
    ", inches": ", amount",
    "takes inches": "takes an amount",
    "target.side": "target",
    '"foe"': '"enemy"',
    'on = "self"': "on_user = true",
    'until = "used"': 'lasts = "action"',
}


class _Effect(Data, frozen=True, kw_only=True):
    verb: Literal[
        "damage", "heal", "bonus", "modify", "forbid", "grant", "raise", "inspire", "breach", "push"
    ]
    amount: int | OfTheDice = 0
    dice: int | OfTheDice = 0
    hits_on: Face = 4
    critical: int | OfTheDice = 0
    stat: Stat | None = None
    weapons: Weapons = "all"
    action: Literal["move", "attack", "disengage", "ability", "reaction"] | None = None
    trait: Literal["fly", "lurk", "float", "wall-run"] | None = None
    lasts: Literal["action", "activation", "round"] = "activation"
    if_engaged: bool = False
    on_user: bool = False


class _Ability(Data, frozen=True, kw_only=True):
    name: str
    cost: Cost
    effects: tuple[_Effect, ...]
    text: str = ""
    rule: str = ""
    runemarks: tuple[str, ...] = ()
    any_of: tuple[str, ...] = ()
    none_of: tuple[str, ...] = ()
    needs: tuple[
        Literal[
            "engaged", "unengaged", "half-down", "wounded", "by-wall", "by-stash", "has-killed"
        ],
        ...,
    ] = ()
    target: Literal["self", "enemy", "friend", "enemies", "friends", "fallen", "door"] = "self"
    range: Inches = 1
    against: Literal["melee", "missile"] = "melee"


class File(Warband, frozen=True, kw_only=True):
    abilities: dict[str, _Ability] = {}  # type: ignore[assignment]  # noqa: RUF012


def is_one(table: dict[str, Any]) -> bool:
    return float(reading.required(table, "version", f"version = {VERSION}")) == 1


def built(table: dict[str, Any]) -> Warband:
    """One with a faulty ability, which is never kept, stays marked as of version 1."""
    old, abilities, version = reading.build(table, File), {}, VERSION
    for key, each in old.abilities.items():
        where = reading.inside("abilities", key[:60])
        written = _table(each, where)
        try:
            abilities[key] = reading.build(written, Ability, where)
        except BadInput as error:
            problem = as_written(error.problem)
            raise BadInput(problem.where, problem.message) from None
        version = 1 if any(abilities[key].check()) else version
    changed: dict[str, Any] = {"version": version, "abilities": abilities}
    return Warband(**asdict(old) | changed)


def as_written(problem: Problem) -> Problem:
    """With the keys that the author of a file of version 1 knows."""
    where, message = problem.where, problem.message
    for new, old in _AS_WRITTEN.items():
        where, message = where.replace(new, old), message.replace(new, old)
    return replace(problem, where=where, message=message) if "abilities" in where else problem


def _table(old: _Ability, where: str) -> dict[str, Any]:
    table = msgspec.json.decode(msgspec.json.encode(old), type=dict[str, Any])
    for key in ("needs", "range", "against"):
        table.pop(key, None)
    places = (reading.entry(reading.inside(where, "effects"), n) for n in range(len(old.effects)))
    table["effects"] = [*map(_effect, table["effects"], places)]
    table["if"] = [_NEEDS.get(need, {need: True}) for need in dict.fromkeys(old.needs)]
    is_all = old.target in ("enemies", "friends")
    table["target"] = {"side": _SIDES.get(old.target, old.target), "all": is_all}
    if old.cost == "reaction":
        table["when"] = "targeted"
        table["if"].insert(0, {"attack": old.against})
    elif old.against != "melee":
        raise BadInput(where, "only a reaction takes against")
    elif old.target not in ("self", "fallen"):
        table["target"]["within"] = old.range
    return table


def _effect(given: dict[str, Any], where: str) -> dict[str, Any]:
    """From those of its keys that differ from the default."""
    verb, on = given.pop("verb"), "self" if given.pop("on_user", False) else "target"
    needed, allowed = _KEYS.get(verb, ((), ()))
    for key in needed:
        if key not in given:
            raise BadInput(where, f"{verb} needs its {key}{', other than 0' * (key == 'amount')}")
    for key in given:
        if key not in (*needed, *allowed):
            raise BadInput(where, f"{key} means nothing to {verb}")
    if verb in _AMOUNTS and "amount" in given:
        given[_AMOUNTS[verb]] = given.pop("amount")
    if "lasts" in given:
        given["until"] = UNTILS[given.pop("lasts")]
    if verb == "forbid":
        verb, given["trait"] = "grant", BANS[given.pop("action")]
    return {"do": verb, "on": on} | given
