"""Errands: somewhere for the party to go, and something to do there."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import strength
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Feature, Tile
from undercroft.games.advanced.rules import doors, models, treasure
from undercroft.games.advanced.state import Known, Model, Pile
from undercroft.space.grid import Square
from undercroft.space.window import STRIDE

_ROUND_ABOUT = [dy * STRIDE + dx for dy in range(-2, 3) for dx in range(-2, 3)]


class Errand(NamedTuple):
    kind: Literal["door", "junction", "chest", "stairs", "search", "task"]
    goals: Sequence[Square]
    going: Text
    doing: Text = ""
    deed: Callable[[Model], do.Deed | None] = lambda model: None
    doers: Sequence[Model] = ()  # if one does it and the rest make way; the fittest first
    danger: Sequence[Square] = ()  # for the rest to keep out of

    @property
    def ends_phase(self) -> bool:
        return self.kind in ("door", "junction", "chest", "stairs")


Lead = tuple[int, Square, Callable[[], Errand]]  # squares added to the walk, where, and what


def beside(known: Known, *squares: Square) -> list[Square]:
    """Not in a pit, unless there is nowhere else."""
    ground = terrain.around(known.dungeon, squares[0])
    area = ground.window.mask(squares)
    near = ground.edges.beside(area) & ~area
    return ground.window.squares(near & ~ground.pits or near) or list(squares)


def vanguard(party: list[Model]) -> list[Model]:
    """Those who should be first to meet whatever is there."""
    able = sorted(
        (m for m in party if not m.has("helpless")), key=strength.sturdiness, reverse=True
    )
    return able[:2]


def door(party: list[Model], number: int, at: Square) -> Errand:
    return Errand(
        "door",
        [at],
        say("Making for the next door."),
        say("Everyone is ready: opening the door."),
        lambda model: do.Open(model.id, number),
        vanguard(party),
    )


def junction(party: list[Model], tile: Tile) -> Errand:
    going = say("Going to see what lies round the corner.")
    return Errand("junction", tile.box.all_squares(), going, going, doers=vanguard(party))


def chest(known: Known, party: list[Model], feature: Feature) -> Errand:
    heroes = sorted(
        (model for model in party if model.role == "hero"),
        key=lambda hero: strength.sturdiness(hero) * (1 + models.stat(hero, "traps") / 4),
        reverse=True,
    )
    kind = do.Disarm if feature.trap else do.OpenChest
    return Errand(
        "task" if feature.trap else "chest",
        beside(known, feature.at),
        say("Going to the chest."),
        say("Disarming the chest's trap.") if feature.trap else say("Opening the chest."),
        lambda model: kind(model.id, feature.id),
        heroes[:1],
        [feature.at + offset for offset in _ROUND_ABOUT],
    )


def stairs(feature: Feature, why: Text) -> Errand:
    return Errand(
        "stairs",
        feature.area,
        say("{Why}: making for the stairs.", why=why),
        say("{Why}: taking the stairs.", why=why),
        lambda model: do.TakeStairs(model.id, feature.id),
    )


def search(known: Known, tile: Tile) -> Errand:
    def deed(model: Model) -> do.Deed | None:
        walls = treasure.walls_to_search(known, tile)
        return do.SearchDoors(model.id, walls[0]) if walls and tile.box.holds(model.at) else None

    going, doing = (
        say("Going to look for a secret door."),
        say("A secret door would save a long walk."),
    )
    middle = [tile.box.centre, *filter(tile.box.holds, beside(known, tile.box.centre))]
    # A henchman cannot search, and must not come to rest in the doorway.
    middle = [square for square in middle if not doors.doors_at(known, square)]
    return Errand("search", middle, going, doing, deed)


def pile(known: Known, takers: list[Model], goods: Pile) -> Errand:
    return Errand(
        "task",
        beside(known, goods.at),
        say("Going to pick up what was dropped."),
        say("Too good to leave lying."),
        lambda model: do.PickUp(model.id, goods.id),
        takers,
    )


def use(known: Known, users: list[Model], feature: Feature, why: Text) -> Errand:
    goals = beside(known, feature.at)
    return Errand("task", goals, why, why, lambda model: do.Use(model.id, feature.id), users)
