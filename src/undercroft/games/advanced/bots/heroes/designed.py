"""The errands that a quest's goals and designed rooms give (AHQ-X-1, AHQ-X-2)."""

from collections.abc import Iterator
from functools import partial

from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes import errands
from undercroft.games.advanced.bots.heroes.errands import Errand, Lead
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Tile
from undercroft.games.advanced.rules import doors, goals, treasure
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import distance

_MIDDLE = 5  # squares


def _middle(known: Known, tile: Tile) -> list[Square]:
    """Nobody comes to rest in a doorway, if there is anywhere else."""
    ground = terrain.around(known.dungeon, tile.box.centre)
    inside = ground.window.cover(tile.box) & ground.ground & ~ground.pits
    squares = ground.window.squares(inside) or [tile.box.centre]
    squares.sort(key=lambda s: (bool(doors.doors_at(known, s)), distance(s, tile.box.centre)))
    return squares[:_MIDDLE]


def _visit(known: Known, tile: Tile, why: Text) -> Errand:
    return Errand("task", _middle(known, tile), why)


def _search(known: Known, tile: Tile) -> Errand:
    def deed(model: Model) -> do.Deed | None:
        if not tile.box.holds(model.at):
            return None
        walls = treasure.walls_to_search(known, tile)
        return do.SearchDoors(model.id, walls[0]) if walls else do.SearchTreasure(model.id)

    why = say("The way on must be hidden somewhere: searching.")
    return Errand("task", _middle(known, tile), why, why, deed)


def targets(known: Known, party: list[Model], tile: Tile) -> Iterator[Lead]:
    """What a goal asks for, once it has been seen."""
    at = tile.box.centre
    if tile.id in goals.sought(known):
        yield 0, at, partial(_visit, known, tile, say("What we came for is there."))
    for feature in known.dungeon.features_of(tile):
        if feature.wanted:
            yield 0, at, partial(_visit, known, tile, say("Going to free the captive."))
        elif feature.prize and not feature.spent:
            yield 0, feature.at, partial(errands.chest, known, party, feature)


def plain_leads(known: Known, party: list[Model], tile: Tile) -> Iterator[Lead]:
    """A designed section's doors and devices are there for a reason."""
    if not tile.is_designed:
        return
    for way in known.dungeon.exits_of(tile):
        if way.beyond is None and way.is_door:
            yield 0, way.at, partial(errands.door, party, way.id, way.at)
        elif way.beyond is None:
            yield 0, way.at, partial(errands.junction, party, tile)
    for feature in known.dungeon.features_of(tile):
        if feature.kind == "device" and not feature.tried:
            users = [model for model in party if not model.has("helpless")]  # whoever can get by
            why = say("This may open the way: trying it.")
            yield 0, feature.at, partial(errands.use, known, users, feature, why)


def last_leads(known: Known, party: list[Model], tile: Tile) -> Iterator[Lead]:
    """When the way on is nowhere to be seen: every chest, monster, wall and floor."""
    if not tile.is_designed:
        return
    at = tile.box.centre
    for feature in known.dungeon.features_of(tile):
        if feature.kind == "chest" and not feature.spent:
            yield 0, feature.at, partial(errands.chest, known, party, feature)
    if any(band.section == tile.id for band in known.lairs):
        yield 0, at, partial(_visit, known, tile, say("They may be guarding the way on."))
    is_unsearched = tile.kind == "room" and "treasure" not in tile.searched
    if (is_unsearched or treasure.walls_to_search(known, tile)) and any(
        model.role == "hero" for model in party
    ):
        yield 0, at, partial(_search, known, tile)
