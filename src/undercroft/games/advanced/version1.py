"""Scenarios, saves and parties of the first release, turned into today's. All are plain JSON.

Only here may code name the entries of the base pack, since that release knew no others.
"""

from typing import Any

import msgspec

from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import nearest, slug, unknown
from undercroft.core.ruleset import Version1
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import Monster

_REASONS = {
    "base": ("base", ""),
    "target's Weapon Skill": ("target-ws", ""),
    "own Weapon Skill": ("own-ws", ""),
    "Bow Skill": ("stat", "bs"),
    "Strength": ("stat", "s"),
    "Speed": ("stat", "sp"),
    "Bravery": ("stat", "br"),
    "Intelligence": ("stat", "int"),
    "Dwarf": ("source", "dwarf"),
    "Elf": ("source", "elf"),
    "the rogue": ("follower", "rogue"),
    "the lifters' Strength": ("lifters", ""),
    "starting Toughness": ("starting-t", ""),
}
_TESTED = {"cast": "inferno-of-doom", "dodge": "blocks"}
_STRANGERS = {"maiden": "captive", "man-at-arms": "captive", "rogue": "stranger"}
_THINGS_DROPPED = ("lifts", "destroys", "rewarded")

_FIELDS = """id seat role kind name stats wounds at profile effects go focus gold gear spells
calling status died fate wielding armoured carried_by knack stored expeditions visit
free_components home met_at seated character confronted""".split()  # noqa: SIM905


class _Flags(msgspec.Struct):
    sentry: bool = False
    fearsome: bool = False
    long_reach: bool = False
    two_handed: bool = False


def monster(key: str, table: dict[str, Any], where: str = "") -> dict[str, Any]:
    """A scenario's own, from a file or a save: its flags become traits."""
    names = {slug(name): name for name in _Flags.__struct_fields__}
    given = {name: table.pop(name) for name in list(table) if slug(name) in names}
    for name in table:
        if near := nearest(name, names.values()) if slug(name) not in _MONSTER_KEYS else None:
            raise BadInput(where, unknown("key", name, [near]))
    flags = reading.build(given, _Flags, where)
    traits = [trait for trait, name in names.items() if getattr(flags, name)]
    traits += ["thief"] * (key == "witch")
    others = table.get("traits", [])
    return table | {"traits": [*traits, *(others if isinstance(others, list) else [others])]}


_MONSTER_KEYS = {slug(key) for key in Monster.__struct_encode_fields__}


def _scenario(old: Any) -> Any:
    monsters = {key: monster(key, each) for key, each in old.get("monsters", {}).items()}
    return old | {"version": 2, "monsters": monsters}


def _state(old: Any, catalogue: Catalogue) -> Any:
    known, hidden = old["known"], old["hidden"]
    known["content"], hidden["content"] = catalogue.public.key, catalogue.key
    hidden["scenario"] = _scenario(hidden["scenario"])
    hidden["carried"] = _carried(known) if known.get("outcome") else ""
    bands = (*known.get("met", ()), *known.get("lairs", ()))
    waiting = (each for band in bands for each in band["monsters"])
    for model in (*known["party"], *known.get("resting", ()), *known.get("monsters", ()), *waiting):
        _model(model, catalogue.public, known.get("turn", 0))
    for feature in known.get("dungeon", {}).get("features", {}).values():
        kind = feature["kind"]
        if kind in catalogue.hazards or kind in ("gas", "fireball"):
            feature |= {"kind": _STRANGERS.get(kind, kind), "entry": kind}
        feature["passable"] = feature.get("trap") == "blocks"
    return old


def _carried(known: Any) -> str:
    """Byte for byte what version 1 took home, or the stored party would seem to be another."""
    outcome = known["outcome"]
    models = [
        _at_home(model, outcome["winner"] == "heroes")
        for model in (() if outcome["reason"] == "fallen" else known["party"])
        if model["kind"] not in ("maiden", "rogue")
        and (model.get("calling") or model["role"] != "hero")
    ]
    models += known.get("resting", ())
    if not any(model["role"] == "hero" and "status" not in model for model in models):
        return ""
    party = {"version": 1, "models": models, "leader": known.get("leader", "")}
    return msgspec.json.encode(party | {"serial": known.get("serial", 0)}).decode()


def _at_home(model: Any, won: bool) -> Any:
    is_alive = "status" not in model
    gear = {item: n for item, n in model.get("gear", {}).items() if item != "quest-treasure"}
    purse = {"gold": model.get("gold", 0) + model.get("stored", 0), "stored": 0}
    changed = {"at": 0, "carried_by": "", "gear": gear} | (purse if is_alive else {"gold": 0})
    changed["visit"] = ["victor"] * (won and is_alive and model["role"] == "hero")
    whole = model | changed
    return {key: whole[key] for key in _FIELDS if key in whole and changed.get(key, True)}


def _model(model: Any, catalogue: Catalogue, turn: int) -> None:
    profile = model.pop("profile", None)
    lastings = [_lasting(each, catalogue, turn) for each in model.pop("effects", ())]
    if model["role"] == "monster":
        usual = catalogue.monsters[model["kind"]]
        if profile.get("sentry") and "sentry" not in usual.traits:
            lastings.append({"trait": "sentry", "until": "for-good"})
        if profile["dice"] != usual.dice:
            lastings.append({"stat": "dice", "to": profile["dice"], "until": "for-good"})
    if model["role"] == "hero":
        model |= {"calling": model.get("calling") or ""}
    else:
        model["number"] = _number(model.pop("name"), model["role"])
    model |= {"content": catalogue.key, "life": model.pop("status", "alive"), "lastings": lastings}


def _lasting(effect: Any, catalogue: Catalogue, turn: int) -> Any:
    status, last = effect["kind"], effect.get("until", 0)
    is_waiting = {"flaming-hand": effect.get("since", 0) >= turn, "swift": last > turn}
    return {
        "status": status,
        "until": catalogue.statuses[status].until,
        "last": last,
        "giver": effect.get("source", ""),
        "waiting": is_waiting.get(status, False),
    }


def _number(name: str, role: str) -> int:
    """Of "Sergeant 2"."""
    last = name.rpartition(" ")[2]
    return int(last) if role == "follower" and last.isdecimal() else 0


def _who(who: Any) -> Any:
    id_, name, role = who
    return who if role == "hero" else [id_, "", role, id_.rpartition("-")[0], _number(name, role)]


def _reason(name: str, amount: int, event: Any) -> Any:
    what, about = _REASONS.get(name, (name, ""))
    if name.startswith("range "):
        what, about = name.split()
    elif event.get("purpose") in ("spot", "disarm") and slug(name) == event["thing"]:
        what, about = "trap", event["thing"]
    return [what, amount, about]


def _event(event: Any, _catalogue: Catalogue) -> Any:
    for key in ("who", "target", "leader", "giver", "other"):
        if event.get(key):
            event[key] = _who(event[key])
    if "monsters" in event:
        event["monsters"] = [_who(who) for who in event["monsters"]]
    if "reasons" in event:
        event["reasons"] = [_reason(name, amount, event) for name, amount in event["reasons"]]
    if event.get("purpose") in _TESTED:
        event["thing"] = _TESTED[event["purpose"]]
    if event["type"].startswith("Effect"):
        event |= {"type": event["type"].replace("Effect", "Status"), "status": event.pop("kind")}
    if event["type"] == "Did" and (
        event["what"] in _THINGS_DROPPED or (event["what"], event.get("thing")) == ("uses", "rope")
    ):
        event.pop("thing", None)
    event.pop("own", None)
    return event


def _answered(old: Any, catalogue: Catalogue) -> Any:
    question = old["asked"]["question"]
    match about := question.get("about", []):
        case ["flight", _]:
            about[0] = "drive"
        case ["arrival", name]:
            about[1] = next(each.id for each in catalogue.monsters.values() if each.name == name)
        case [_, purpose, ""] if purpose in _TESTED:
            about[2] = _TESTED[purpose]
    return old


def party(text: str) -> str | bytes:
    """As it is, if it is not of version 1; whoever reads it will say what is wrong."""
    try:
        old = msgspec.json.decode(text)
        if old["version"] != 1:
            return text
        for model in old.get("models", ()):
            _model(model, Catalogue.of(), 0)
    except (msgspec.DecodeError, LookupError, TypeError, AttributeError, RecursionError):
        return text
    return msgspec.json.encode(old | {"version": 2})


VERSION1 = Version1(scenario=_scenario, state=_state, event=_event, answered=_answered)
