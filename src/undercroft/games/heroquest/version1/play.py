"""A save's states, events and questions. Actions and orders are as they were."""

from typing import Any

import msgspec

from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.version1 import items, quest

_EVENTS = {"ConditionGained": "StatusGained", "ConditionEnded": "StatusEnded"}
_OFFERS = {"reroll": "fortunes-longsword/power", "phantom": "phantom-blade/power"}


def state(old: Any, catalogue: Catalogue) -> Any:
    known = old["known"]
    if known.get("outcome"):
        old["party"] = _party(known)
    held = {spell for hero in known["heroes"] for spell in hero.get("spells", ())}
    known["drafted"] = [id_ for id_, group in catalogue.groups.items() if held & {*group.spells}]
    known["spent"] = [f"{item}/power" for item in known.get("spent", ())]
    turn = known.get("turn", {})
    turn["passes_monsters"], turn["passes_walls"] = (
        turn.pop("mist", False),
        turn.pop("ghostly", False),
    )
    if turn.get("again") == "bane":
        turn["again"] = "twice"
    _known(known, catalogue)
    _hidden(old["hidden"], catalogue)
    return old


def _party(known: Any) -> str:
    """Byte for byte, since the parties that went on from it are known by its digest."""
    members = [h for h in (*known["heroes"], *known.get("resting", ())) if h["kind"] != "captive"]
    living = [hero for hero in members if hero.get("status") != "dead"]
    kits = {h["kind"]: {"gold": h.get("gold", 0), "items": _kept(h)} for h in living}
    held = [item["id"] for kit in kits.values() for item in kit["items"]]
    goods = (pile.get("items", ()) for pile in known.get("piles", ()) if pile.get("goods_of"))
    dropped = [item["id"] for pile in goods for item in pile if item.get("artifact")]
    party = {
        "version": 1,
        "heroes": kits,
        "wins": known.get("wins", []),
        "lost": [
            id_ for id_ in dict.fromkeys([*known.get("lost", ()), *dropped]) if id_ not in held
        ],
        "players": known.get("players", []),
        "played_by": {hero["kind"]: hero["player"] for hero in members if hero.get("player")},
    }
    return msgspec.json.encode(party).decode()


def _kept(hero: Any) -> list[Any]:
    return [
        {key: value for key, value in item.items() if key != "goal"}
        for item in hero.get("items", ())
        if item.get("artifact") or not (item.get("goal") or item.get("key"))
    ]


def _known(known: Any, catalogue: Catalogue) -> None:
    known["catalogue_key"] = catalogue.key
    for name in ("heroes", "resting", "monsters", "prisoners"):
        for figure in known.get(name, ()):
            _figure(figure, catalogue)
    for pile in known.get("piles", ()):
        _goods(pile, catalogue)
    for piece in known.get("pieces", ()):
        piece["catalogue_key"] = catalogue.key
    for away in known.get("away", {}).values():
        away["known"].pop("deck", None)
        _known(away["known"], catalogue)


def _hidden(hidden: Any, catalogue: Catalogue) -> None:
    hidden.setdefault("ways", msgspec.to_builtins(catalogue.board.walls))
    hidden.pop("items", None)
    for lurker in (hidden["wandering"], *hidden.get("lurkers", ())):
        _figure(lurker["monster"], catalogue)
        _goods(lurker["secrets"], catalogue)
    for prisoner in hidden.get("prisoners", ()):
        _figure(prisoner, catalogue)
    piles = (each["pile"] for each in hidden.get("treasure", ()))
    for holder in (*hidden.get("secrets", {}).values(), *piles):
        _goods(holder, catalogue)
    for piece in hidden.get("pieces", ()):
        piece["catalogue_key"] = catalogue.key
    for armed in hidden.get("triggers", ()):
        armed["trigger"] = quest.trigger(armed["trigger"])
    for away in hidden.get("away", {}).values():
        _hidden(away, catalogue)


def _figure(figure: Any, catalogue: Catalogue) -> None:
    figure["catalogue_key"] = catalogue.key
    figure["lastings"] = [{"status": each} for each in figure.pop("conditions", ())]
    if carried := figure.pop("items", ()):
        figure["held"] = [items.held(each, catalogue) for each in carried]


def _goods(holder: Any, catalogue: Catalogue) -> None:
    holder["items"] = [items.held(each, catalogue) for each in holder.get("items", ())]


def event(old: Any, catalogue: Catalogue) -> Any:
    kind = old["type"] = _EVENTS.get(old["type"], old["type"])
    for key in ("item", "key"):
        if name := old.pop(key, ""):
            old[key] = items.named(name, catalogue)
    for key in {"items", "spared"} & old.keys():
        old[key] = [items.named(name, catalogue) for name in old[key]]
    if kind in _EVENTS.values():
        old["lasting"] = {"status": old.pop("condition")}
    elif kind in ("BreakRolled", "TurnMissed"):
        old["status"] = old.pop("condition" if kind == "BreakRolled" else "cause")
    elif kind in ("SpellCast", "ChaosCast", "SpellStored"):
        spells = catalogue.chaos_spells if kind == "ChaosCast" else catalogue.spells
        old["spell"] = {each.name: each.id for each in spells.values()}[old["spell"]]
    if kind == "SpellStored":
        old["item"] = msgspec.to_builtins(ItemRef("spell-ring"))
    elif kind == "Attacked" and (weapon := old.pop("weapon", "")) == "Genie":
        old["spell"] = "genie"
    elif kind == "Attacked" and weapon not in ("", "Bare hands"):
        old["weapon"] = items.named(weapon, catalogue)
    return old


def answered(old: Any, catalogue: Catalogue) -> Any:
    question = old["asked"]["question"]
    if ability := _OFFERS.get(question["kind"]):
        question["kind"], question["about"] = "offer", [*question["about"], ability]
    return old
