"""Meeting monsters, and meeting again those that lie in wait (AHQ-EXP-5, AHQ-EXP-7, AHQ-COM-10)."""

from collections.abc import Sequence
from typing import Literal

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import lists
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import models, rolls, statuses, zones
from undercroft.games.advanced.state import (
    MASTER,
    Band,
    Go,
    Known,
    Model,
    State,
)
from undercroft.games.advanced.tables import Purpose
from undercroft.space.grid import Square
from undercroft.space.window import span

_KEPT = ("user-leaves", "for-good")  # of what is on a monster that goes home

CROWD = 40  # monsters, among whom no more are summoned; or summoners would breed without end


def muster(state: State, kind: str) -> Model:
    return models.from_profile(state.known, state.known.catalogue.monsters[kind], MASTER)


def next_character(state: State) -> Model:
    character = muster(state, state.hidden.characters.pop(0))
    character.character = True
    return character


def roll_monsters(state: State, table: Table, matrix: Purpose) -> list[Model]:
    result = lists.entries(rolls.consult(state, table, matrix))
    return [muster(state, kind) for count, kind in result for _ in range(count)]


def meet(
    known: Known,
    table: Table,
    band: Band,
    how: Literal["found", "wandering", "spied", "again"],
    rule: str,
) -> None:
    """They join the fight when the phase is over. Those only spied on wait to be seen."""
    if not band.monsters:
        return
    if how == "spied" and not band.posted:
        assert band.section is not None
        squares = known.dungeon.tiles[band.section].box.all_squares()
        for monster, square in zip(band.monsters, squares * len(band.monsters), strict=False):
            monster.met_at = square
    (known.lairs if how == "spied" else known.met).append(band)
    table.tell(rule, ev.Met(tuple(monster.who for monster in band.monsters), how))


def wanderers(state: State, table: Table, rule: str, has_surprise: bool = False) -> None:
    """Those with surprise are summoned."""
    known = state.known
    if has_surprise and len(known.monsters) + sum(len(it.monsters) for it in known.met) >= CROWD:
        return
    band = Band(monsters=roll_monsters(state, table, "wanderers"), has_surprise=has_surprise)
    meet(known, table, band, "wandering", rule)


def is_near(band: Band, square: Square) -> bool:
    return span(band.monsters[0].met_at, square) <= zones.FARTHEST_SIGHT


def lairs_in_view(known: Known, squares: Sequence[Square]) -> list[Band]:
    """A quick way to rule out those that are noticed from none of these squares."""
    dungeon, found = known.dungeon, []
    for band in known.lairs:
        assert band.section is not None
        for square in squares:
            if is_near(band, square):
                break
        else:
            continue
        places = tuple([monster.met_at for monster in band.monsters])
        outlook = terrain.outlook(dungeon, band.section, places, zones.FARTHEST_SIGHT)
        for window, mask in outlook:
            if window.mask(squares) & mask:
                found.append(band)
                break
    return found


def is_noticed(known: Known, band: Band, square: Square) -> bool:
    """AHQ-EXP-7."""
    assert band.section is not None
    if known.dungeon.tiles[band.section].box.holds(square):
        return True
    for monster in band.monsters:
        at = monster.met_at
        if (apart := span(square, at)) <= zones.FARTHEST_SIGHT:
            ground = terrain.around(known.dungeon, square, apart)
            if ground.lookout[at] & ground.bits[square] and ground.sees(square, at):
                return True
    return False


def rouse(known: Known, table: Table) -> bool:
    """Meet again whatever the party can now see."""
    if not known.lairs or not (lairs := lairs_in_view(known, [m.at for m in known.party])):
        return False
    seen = {
        id(band): band
        for model in known.able
        for band in lairs
        if is_near(band, model.at) and is_noticed(known, band, model.at)
    }
    for band in seen.values():
        known.lairs.remove(band)
        meet(known, table, band, "again", "AHQ-EXP-7")
    return bool(seen)


def send_home(known: Known) -> None:
    """After an escape they return, healed, to where they were met (AHQ-COM-10)."""
    for section in dict.fromkeys(monster.home for monster in known.monsters):
        band = Band(monsters=[m for m in known.monsters if m.home == section], section=section)
        for monster in band.monsters:
            monster.at, monster.wounds, monster.go, monster.focus = 0, monster.stats["w"], Go(), ""
            statuses.forget(monster, lambda each: bool(each.last) or each.until not in _KEPT)
        known.lairs.append(band)
    known.monsters = []
    for band in known.met:
        if band.section is not None:
            for monster in band.monsters:
                monster.met_at = monster.met_at or known.dungeon.tiles[band.section].box.centre
            known.lairs.append(band)
    known.met = []
