"""A quest's entries in words. They may be half-made."""

from typing import Any

from msgspec import convert

from undercroft.core.files.document import Document, Path, get
from undercroft.core.screen.message import Text
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import naming
from undercroft.games.heroquest.palette.labels import GOALS
from undercroft.games.heroquest.scene.trigger_lines import lines, run_on
from undercroft.games.heroquest.vocabulary.ability import Ability, AnyEffect, If, Option
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_trigger import Trigger, clause

_LONGEST = 140  # characters of a line
_GOAL_VERBS = {"slay": "slay", "fetch": "bring back", "rescue": "free", "flag": "set the flag"}


def sentence(catalogue: Catalogue, document: Document, kind: str, path: Path) -> str:
    entry = get(document, path)
    if isinstance(entry, list):
        return f"{'Blocked square' if 'blocks' in path else 'Exit'} at {_place(entry)}"
    if kind == "FurtherBoard":
        return _cut(entry.get("name") or f"Board {int(path[1]) + 2}")
    mark = ("do" not in entry and entry.get("letter")) or (
        int(path[-1]) + 1 if kind == "Trigger" else ""
    )
    said = _described(catalogue, kind, entry) or [_entry(catalogue, document, kind, entry)]
    first, *rest = map(naming.capital, said)
    return "\n".join(map(_cut, filter(None, [f"{mark}: {first}" if mark else first, *rest])))


def _cut(text: str) -> str:
    text = " ".join(text[: 2 * _LONGEST].split())
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1].rstrip()}…"


def _place(squares: list[Any]) -> str:
    if squares and isinstance(squares[0], list):
        return _place(squares[0]) + (f" and {len(squares) - 1} more" if squares[2:] else "")
    return str(squares)


def _described(catalogue: Catalogue, kind: str, it: Document) -> list[Text]:
    """A trigger, an ability, or a part of one: what it is, and then what follows."""
    match kind:
        case "Trigger":
            trigger = convert(it, Trigger)
            then = run_on(lines(trigger.effects, catalogue))
            return [trigger.opening(catalogue, on_map=False), then]
        case "Ability":
            ability = convert(it, Ability)
            return [ability.name or kind, ability.describe(catalogue)]
        case "Option":
            option = convert(it, Option)
            return [f"“{option.label}”", run_on(lines(option.then, catalogue))]
        case "Condition":
            return [clause([convert(it, Condition)], catalogue)]
    if "do" not in it:
        return []
    effect = convert(it, AnyEffect)
    every, head = list(lines([effect], catalogue)), 2 if isinstance(effect, If) else 1
    return [run_on(every[:head]), run_on(every[head:])]


def _entry(catalogue: Catalogue, document: Document, kind: str, it: Document) -> str:
    items = naming.items(catalogue, document)
    place = next((it[key] for key in ("at", "area", "areas", "squares") if it.get(key)), None)
    at, sort = f" at {_place(place)}" if place else "", it.get("kind", "")
    match kind:
        case "Goal" if it.get("text"):
            return str(it["text"])
        case "Goal" if sort in _GOAL_VERBS and (target := it.get("target")):
            named = catalogue.noun(target, "the") if target in items else target
            return f"{_GOAL_VERBS[sort]} {named}"
        case "Goal":
            return GOALS[sort] + at
        case "Note":
            return _cut(it["text"]) or f"an empty note{at}"
        case "Door":
            sorts = [word for word in ("open", "false", "hidden", "secret") if it.get(word)]
            sorts += ["locked"] * bool(it.get("key") or it.get("locked"))
            own = catalogue.doors[sort].name.lower() if sort in catalogue.doors else "door"
            return f"{' '.join(sorts)} {own} at {_place(it['a'])}".strip()
        case "Treasure":
            goods = [f"{it['gold']} gold"] if it.get("gold") else []
            goods += [items.get(item, item) for item in it.get("items", ())]
            return f"{', '.join(goods) or 'nothing to find'}{at}"
        case "Passage":
            return f"passage between boards {it['a']['board']} and {it['b']['board']}"
        case "Trap" | "Piece" | "Patch":
            section = {"Trap": "traps", "Piece": "furniture", "Patch": "terrain"}[kind]
            entry = getattr(catalogue, section).get(sort)
            return f"{entry.name if entry else sort}{at}"
        case "Room":
            sort = (
                "corridor" if it.get("corridor") else "part of a room" if it.get("joined") else ""
            )
            size = ", {} by {},".format(*it["size"]) if it.get("size") else ""
            return f"{it.get('name') or sort or 'room'}{size}{at}"
        case "Wall":
            return f"wall on the {it['side']} side of {it['at']}"
        case "Branch":
            return f"after a {it.get('after', 'victory')}, to {it['quest'] or 'no quest yet'}"
    usual = it.get("id") or naming.kinds(catalogue, document).get(sort, sort) or kind
    return f"{it.get('name') or it.get('species') or usual}{at}"
