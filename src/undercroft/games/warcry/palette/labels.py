"""The words on the editor's forms, by type and key."""

from collections.abc import Mapping

from undercroft.core.content.entry import Entry
from undercroft.core.files.document import Document, Path, get
from undercroft.core.screen.message import capital
from undercroft.core.screen.palette import Label
from undercroft.games.warcry.battlefield import DEPLOYMENTS
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import NO_TWIST
from undercroft.games.warcry.rules import bridges
from undercroft.games.warcry.scenario import library
from undercroft.games.warcry.scenario.schema import NO_CARD

_DRAWN = "Drawn at random"
_CARDS = {
    str(n): f"{n}: red {', '.join(red.values())}; blue {', '.join(blue.values())}"
    for n, (red, blue) in enumerate(DEPLOYMENTS, 1)
}
_SIDES = {side: side.capitalize() for side in ("west", "south", "east", "north")}
_AREA = Label("Its sides", "In inches from the south-west corner.", _SIDES)
_LABELS = {
    **dict.fromkeys(("version", "game", "sources"), Label("", fixed=True)),
    "packs": Label("Packs that it needs", add="Add a pack", more=True),
    "name": Label("Title"),
    "story": Label("Story", usual="Read before the battle", prose=True),
    "difficulty": Label("Difficulty", usual="A word for the list of battles", more=True),
    "deployment": Label(
        "Tunnels to deploy from",
        "The twelve tunnels are fixed. Each is named for its edge, and the inches along it.",
        {"0": _DRAWN} | _CARDS,
    ),
    "features_each": Label(
        "Features that each player adds", "Those that the referee adds spare your walls and doors."
    ),
    "dungeon": Label("A dungeon", "If not, an open battle, with no walls or pits."),
    **{
        key: Label(key.capitalize(), add="", idle=True)
        for key in ("walls", "pits", "doors", "bridges", "features")
    },
    "area": _AREA,
    "at": _AREA,
}


def titled(entry: Entry) -> str:
    return str(capital(entry.name))


def _titles(entries: Mapping[str, Entry]) -> dict[str, str]:
    return {id_: titled(each) for id_, each in entries.items()}


def label(content: Catalogue, document: Document, key: str, table: Document) -> Label | None:
    if key == "victory":
        return Label("Victory", choices=_titles(content.victories), usual=_DRAWN)
    if key == "twist":
        return Label("Twist", choices=_titles(content.twists) | {NO_CARD: "None"}, usual=_DRAWN)
    if key == "kind":
        return Label("Kind", choices=_titles(content.features))
    if key == "next":
        battles = {name: each.name for name, each in library.built_in().items()}
        return Label("The battle that follows", choices=battles, more=True)
    if key == "warband":
        names = {name: each.name for name, each in content.warbands.items()}
        return Label("Both sides' usual warband", choices=names, usual="The first", more=True)
    if key == "wooden":
        return Label("Wooden", "In a dungeon, a wooden bridge starts weakened.")
    if key == "weakened":
        is_chosen = _is_dungeon(document) and not _must_be_weakened(content, document, table)
        return Label("Weakened", fixed=not is_chosen)
    return _LABELS.get(key)


def _is_dungeon(document: Document) -> bool:
    return bool(document["terrain"].get("dungeon", True))


def _must_be_weakened(content: Catalogue, document: Document, bridge: Document) -> bool:
    wooden = bridge.get("wooden", False)
    twist = content.twists.get(document.get("twist", ""), NO_TWIST)
    return bridges.starts_weakened(_is_dungeon(document), wooden, twist)


def sentence(content: Catalogue, document: Document, path: Path) -> str:
    entry = get(document, path)
    table = entry if isinstance(entry, dict) else {"area": entry}
    if path[1] == "bridges":
        is_weak = _is_dungeon(document) and table.get("weakened")
        table = table | {"weakened": is_weak or _must_be_weakened(content, document, table)}
    west, south, east, north = table["area"]
    words = [word for word in ("sealed", "weakened", "wooden") if table.get(word)]
    name = (
        content.feature(table["kind"]).name if "kind" in table else str(path[1]).removesuffix("s")
    )
    size = f"{east - west:g} by {north - south:g}"
    return str(capital(f"{' '.join([*words, name])}, {size}, at [{west:g}, {south:g}]"))
