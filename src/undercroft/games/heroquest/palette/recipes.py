"""Goals and surprises that a tap or two makes whole, for the author to reword."""

from collections.abc import Callable, Sequence

from undercroft.core.files import reading
from undercroft.core.files.document import Document, Path, append, get
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug
from undercroft.core.screen.palette import Spot, Tool
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import naming, places
from undercroft.games.heroquest.scenario.checker import is_met_at_once
from undercroft.games.heroquest.scenario.schema import Goal

Recipe = Callable[[Catalogue, Document, Sequence[Spot]], Path]
RECIPES: dict[str, tuple[Tool, Recipe]] = {}


def _recipe(label: str, art: str, group: str, *prompts: str) -> Callable[[Recipe], Recipe]:
    def listed(recipe: Recipe) -> Recipe:
        RECIPES[slug(label)] = Tool(slug(label), label, art, group, prompts, once=True), recipe
        return recipe

    return listed


def _put(document: Document, spot: Spot, key: str, entry: Document) -> Path:
    return append(document, (*places.board_path(spot.board), key), entry)


def _door(catalogue: Catalogue, document: Document, spot: Spot) -> Document:
    """The one that is there, or else a new one."""
    path = places.board_path(spot.board)
    if (found := places.door_at(get(document, path), spot.at)) is None:
        path = _put(document, spot, "doors", places.wall(catalogue, spot.at))
    else:
        path = *path, "doors", found
    door: Document = get(document, path)
    door.pop("open", None)
    return door


def put_item(catalogue: Catalogue, document: Document, spot: Spot, item: str) -> Path:
    """With the monster or the treasure that is there, or else on the square. Returns its holder."""
    holders = (places.standing(catalogue, document, spot, key) for key in ("monsters", "treasure"))
    there = next(filter(None, holders), None) or _put(
        document, spot, "treasure", {"at": places.square(catalogue, spot.at)}
    )
    append(document, (*there, "items"), item)
    return there


def _hide(catalogue: Catalogue, document: Document, spot: Spot, name: str) -> Path:
    thing = naming.new_thing(catalogue, document, name)
    put_item(catalogue, document, spot, thing["id"])
    return append(document, ("things",), thing)


def _aim(document: Document, **goal: object) -> Path:
    if goal in (goals := document.get("goals", [])):
        return "goals", goals.index(goal)
    return append(document, ("goals",), goal)


@_recipe("Slay a boss", "master", "Goals", "Tap a monster, or a square for a new one.")
def _slay(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    new = {"kind": naming.ranks(catalogue)[-1].id, "at": places.square(catalogue, spots[0].at)}
    path = places.standing(catalogue, document, spots[0], "monsters")
    path = path or _put(document, spots[0], "monsters", new)
    name = naming.unused("The Castellan", naming.figures(document, "monsters"))
    _aim(document, kind="slay", target=get(document, path).setdefault("name", name))
    return path


@_recipe("Fetch a relic", "item-keepsake", "Goals", "Tap where it lies, or who carries it.")
def _fetch(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    path = _hide(catalogue, document, spots[0], "Lost Relic")
    _aim(document, kind="fetch", target=get(document, path)["id"])
    return path


@_recipe("Free a captive", "captive", "Goals", "Tap where the captive is held.")
def _rescue(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    name = naming.unused("The Prisoner", naming.figures(document, "captives"))
    path = places.standing(catalogue, document, spots[0], "captives")
    new = {"name": name, "at": places.square(catalogue, spots[0].at)}
    path = path or _put(document, spots[0], "captives", new)
    _aim(document, kind="rescue", target=get(document, path)["name"])
    return path


@_recipe("Reach a place", "goal", "Goals", "Tap the room, or the square of a corridor.")
def _reach(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    at = places.square(catalogue, spots[0].at)
    place = {"area" if catalogue.board.room_at(catalogue.board.grid.square(*at)) else "at": at}
    path = _aim(document, kind="reach", board=spots[0].board, **place)
    if is_met_at_once(naming.quest(catalogue, document), reading.build(get(document, path), Goal)):
        raise BadInput("", "The heroes start there. Tap a place that they must find.")
    return path


@_recipe("Ambush", "trigger", "Surprises", "Tap the room where the heroes are set upon.")
def _ambush(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    steps: list[Document] = [{"do": "say", "text": "Shapes spring from the shadows!"}]
    steps += [{"do": "monster", "kind": naming.ranks(catalogue)[0].id} for _ in range(2)]
    trigger = {"when": "enter", "at": [places.square(catalogue, spots[0].at)], "effects": steps}
    return _put(document, spots[0], "triggers", trigger)


@_recipe("Lock and key", "lock", "Surprises", "Tap the door to lock.", "Tap where its key is.")
def _lock(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    door, path = (
        _door(catalogue, document, spots[0]),
        _hide(catalogue, document, spots[1], "Iron Key"),
    )
    door["key"] = get(document, path)["id"]
    return path


@_recipe("Lever", "lever", "Surprises", "Tap the door that it opens.", "Tap the lever's room.")
def _lever(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    if spots[0].board != spots[1].board:
        raise BadInput("", "A lever and its door must be on one board.")
    door, flag = (
        _door(catalogue, document, spots[0]),
        slug(naming.unused("lever", naming.flags(document))),
    )
    door["locked"] = True
    pulled = [
        {"do": "set", "flag": flag},
        {"do": "open", "at": [door["a"], door["b"]]},
        {"do": "say", "text": "Somewhere, a door grinds open."},
    ]
    trigger = {
        "when": "enter",
        "at": [places.square(catalogue, spots[1].at)],
        "repeat": True,
        "if": [{"flag": flag, "not": True}],
        "effects": [
            {"do": "ask", "text": "An iron lever juts from the wall. Pull it?", "yes": pulled}
        ],
    }
    return _put(document, spots[1], "triggers", trigger)


@_recipe("Riddle door", "door-shut", "Surprises", "Tap the door that asks the riddle.")
def _riddle(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    door = _door(catalogue, document, spots[0])
    wrong = [
        {"do": "say", "text": "The door spits sparks."},
        {"do": "damage", "amount": 1},
        {"do": "shut"},
    ]
    options = [
        {"label": "A shadow", "then": wrong},
        {"label": "A hole", "then": [{"do": "say", "text": "The door swings open."}]},
    ]
    riddle = "The door speaks: the more you take from me, the larger I grow. What am I?"
    steps = [{"do": "choose", "text": riddle, "options": options}]
    trigger = {"when": "open", "at": [door["a"], door["b"]], "effects": steps}
    return _put(document, spots[0], "triggers", trigger)


@_recipe("Trigger", "trigger", "Finds and events", "Tap the square that sets it off.")
def _trigger(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    trigger = {"when": "step", "at": [places.square(catalogue, spots[0].at)]}
    return _put(document, spots[0], "triggers", trigger)
