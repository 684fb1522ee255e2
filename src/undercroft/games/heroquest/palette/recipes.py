"""Goals and surprises that a tap or two makes whole, for the author to reword."""

from collections.abc import Callable, Sequence

from undercroft.core.files import reading
from undercroft.core.files.document import Document, Path, append, get
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug
from undercroft.core.screen.palette import Spot, Tool
from undercroft.games.heroquest.board import GRID, room_at
from undercroft.games.heroquest.palette import naming, places
from undercroft.games.heroquest.scenario.checker import is_met_at_once
from undercroft.games.heroquest.scenario.schema import Goal, Quest

Recipe = Callable[[Document, Sequence[Spot]], Path]
RECIPES: dict[str, tuple[Tool, Recipe]] = {}


def _recipe(label: str, art: str, group: str, *prompts: str) -> Callable[[Recipe], Recipe]:
    def listed(recipe: Recipe) -> Recipe:
        RECIPES[slug(label)] = Tool(slug(label), label, art, group, prompts, once=True), recipe
        return recipe

    return listed


def _put(document: Document, spot: Spot, key: str, entry: Document) -> Path:
    return append(document, (*places.board_path(spot.board), key), entry)


def _door(document: Document, spot: Spot) -> Document:
    """The one that is there, or else a new one."""
    path = places.board_path(spot.board)
    if (found := places.door_at(get(document, path), spot.at)) is None:
        path = _put(document, spot, "doors", places.wall(spot.at))
    else:
        path = *path, "doors", found
    door: Document = get(document, path)
    door.pop("open", None)
    return door


def _hide(document: Document, spot: Spot, name: str) -> Path:
    thing = naming.new_thing(document, name)
    holders = (places.standing(document, spot, key) for key in ("monsters", "treasure"))
    if there := next(filter(None, holders), None):
        append(document, (*there, "items"), thing["id"])
    else:
        _put(document, spot, "treasure", {"at": places.square(spot.at), "items": [thing["id"]]})
    return append(document, ("things",), thing)


def _aim(document: Document, **goal: object) -> Path:
    if goal in (goals := document.get("goals", [])):
        return "goals", goals.index(goal)
    return append(document, ("goals",), goal)


@_recipe("Slay a boss", "chaos-warrior", "Goals", "Tap a monster, or a square for a new one.")
def _slay(document: Document, spots: Sequence[Spot]) -> Path:
    new = {"kind": "chaos-warrior", "at": places.square(spots[0].at)}
    path = places.standing(document, spots[0], "monsters")
    path = path or _put(document, spots[0], "monsters", new)
    name = naming.unused("The Castellan", naming.figures(document, "monsters"))
    _aim(document, kind="slay", target=get(document, path).setdefault("name", name))
    return path


@_recipe("Fetch a relic", "item-keepsake", "Goals", "Tap where it lies, or who carries it.")
def _fetch(document: Document, spots: Sequence[Spot]) -> Path:
    path = _hide(document, spots[0], "Lost Relic")
    _aim(document, kind="fetch", target=get(document, path)["id"])
    return path


@_recipe("Free a captive", "captive", "Goals", "Tap where the captive is held.")
def _rescue(document: Document, spots: Sequence[Spot]) -> Path:
    name = naming.unused("The Prisoner", naming.figures(document, "captives"))
    path = places.standing(document, spots[0], "captives")
    new = {"name": name, "at": places.square(spots[0].at)}
    path = path or _put(document, spots[0], "captives", new)
    _aim(document, kind="rescue", target=get(document, path)["name"])
    return path


@_recipe("Reach a place", "goal", "Goals", "Tap the room, or the square of a corridor.")
def _reach(document: Document, spots: Sequence[Spot]) -> Path:
    at = places.square(spots[0].at)
    place = {"area" if room_at(GRID.square(*at)) else "at": at}
    path = _aim(document, kind="reach", board=spots[0].board, **place)
    if is_met_at_once(reading.build(document, Quest), reading.build(get(document, path), Goal)):
        raise BadInput("", "The heroes start there. Tap a place that they must find.")
    return path


@_recipe("Ambush", "skeleton", "Surprises", "Tap the room where the heroes are set upon.")
def _ambush(document: Document, spots: Sequence[Spot]) -> Path:
    steps: list[Document] = [{"say": "Shapes spring from the shadows!"}]
    steps += [{"monster": {"kind": "skeleton"}} for _ in range(2)]
    trigger = {"when": "enter", "at": [places.square(spots[0].at)], "then": steps}
    return _put(document, spots[0], "triggers", trigger)


@_recipe("Lock and key", "lock", "Surprises", "Tap the door to lock.", "Tap where its key is.")
def _lock(document: Document, spots: Sequence[Spot]) -> Path:
    door, path = _door(document, spots[0]), _hide(document, spots[1], "Iron Key")
    door["key"] = get(document, path)["id"]
    return path


@_recipe("Lever", "lever", "Surprises", "Tap the door that it opens.", "Tap the lever's room.")
def _lever(document: Document, spots: Sequence[Spot]) -> Path:
    if spots[0].board != spots[1].board:
        raise BadInput("", "A lever and its door must be on one board.")
    door, flag = _door(document, spots[0]), slug(naming.unused("lever", naming.flags(document)))
    door["locked"] = True
    pulled = [
        {"set": flag},
        {"open": [door["a"], door["b"]]},
        {"say": "Somewhere, a door grinds open."},
    ]
    trigger = {
        "when": "enter",
        "at": [places.square(spots[1].at)],
        "repeat": True,
        "if": [{"flag": flag, "not": True}],
        "then": [{"ask": "An iron lever juts from the wall. Pull it?", "yes": pulled}],
    }
    return _put(document, spots[1], "triggers", trigger)


@_recipe("Riddle door", "door-shut", "Surprises", "Tap the door that asks the riddle.")
def _riddle(document: Document, spots: Sequence[Spot]) -> Path:
    door = _door(document, spots[0])
    wrong = [{"say": "The door spits sparks."}, {"damage": 1}, {"shut": True}]
    options = [
        {"label": "A shadow", "then": wrong},
        {"label": "A hole", "then": [{"say": "The door swings open."}]},
    ]
    riddle = "The door speaks: the more you take from me, the larger I grow. What am I?"
    steps = [{"menu": riddle, "options": options}]
    trigger = {"when": "open", "at": [door["a"], door["b"]], "then": steps}
    return _put(document, spots[0], "triggers", trigger)


@_recipe("Trigger", "trigger", "Finds and events", "Tap the square that sets it off.")
def _trigger(document: Document, spots: Sequence[Spot]) -> Path:
    trigger = {"when": "step", "at": [places.square(spots[0].at)], "then": []}
    return _put(document, spots[0], "triggers", trigger)
