"""How a combat begins: the roll, the placing and the nudging (AHQ-SUR-1 to 4, AHQ-SOLO-11)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Place
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import arrivals, models, placing, rolls, zones
from undercroft.games.advanced.state import (
    HEROES_SIDE,
    MASTER_SIDE,
    Band,
    Fight,
    Known,
    Model,
)
from undercroft.space.grid import Mask, Square
from undercroft.space.window import Box


def begin_combat(known: Known, table: Table) -> None:
    """All who were met share one roll. Then the winner places them, and the loser nudges."""
    bands, known.met, known.fight = known.met, [], Fight(arrivals=True)
    for band in bands:
        arrivals.deploy(known, table, band, close=False)
    if not known.monsters:
        known.fight = None
        return
    heroes_won = heroes_win(known, table, bands)
    known.fight.surprised = MASTER_SIDE if heroes_won else HEROES_SIDE
    known.phase = "placing"
    if not heroes_won and not known.has_master:
        _close_in(known, table, bands)
        known.phase = "nudging"


def heroes_win(known: Known, table: Table, bands: list[Band]) -> bool:
    leader = models.leader(known)
    if any(band.has_surprise for band in bands):
        table.tell("AHQ-SUR-1", ev.SurpriseRolled(leader.who, None, None, heroes_won=False))
        return False
    sentries = [m for m in known.monsters if m.has("sentry")]
    sentry = _any_in_sight(known, sentries, known.able)
    eyes = () if any(band.dark for band in bands) else _sharpest_eyes(known)
    bonus = max(band.bonus for band in bands)
    ours = rolls.d12(table, leader, "surprise"), sum(each.amount for each in eyes) + bonus
    theirs = rolls.d12(table, None, "surprise"), int(sentry)
    reasons = (*eyes, ev.Reason("unnoticed", bonus), ev.Reason("sentry", int(sentry)))
    won = sum(ours) >= sum(theirs)
    told = ev.SurpriseRolled(
        leader.who, ours, theirs, won, tuple(each for each in reasons if each.amount)
    )
    table.tell("AHQ-SUR-1", told)
    return won


def _sharpest_eyes(known: Known) -> ev.Reasons:
    """Only the best counts, of those who can see the monsters."""
    watchers = [model for model in known.able if models.stat(model, "surprise") > 0]
    for model in sorted(watchers, key=lambda each: -models.stat(each, "surprise")):
        if _any_in_sight(known, [model], known.monsters):
            return models.reasons(model, "surprise")
    return ()


def _any_in_sight(known: Known, lookers: list[Model], others: list[Model]) -> bool:
    """Before monsters are placed they may be anywhere in their section, so all of it counts."""

    def squares(model: Model) -> list[Square]:
        in_section = model.role == "monster"
        return known.dungeon.tiles[model.home].box.all_squares() if in_section else [model.at]

    here, there = ({s for model in side for s in squares(model)} for side in (lookers, others))
    return any(zones.in_sight(known, a, b) for a in here for b in there)


def _close_in(known: Known, table: Table, bands: list[Band]) -> None:
    """Solo monsters who have won surprise stand as near as their section lets them."""
    for band in bands:
        if band.section is not None:
            band.monsters = [monster for monster in band.monsters if monster in known.monsters]
            known.monsters = [monster for monster in known.monsters if monster not in band.monsters]
            arrivals.deploy(known, table, band, close=True)


def placer(known: Known) -> str:
    """The side whose say it is."""
    assert known.fight
    loser = known.fight.surprised
    winner = HEROES_SIDE if loser == MASTER_SIDE else MASTER_SIDE
    return winner if known.phase == "placing" else loser


def places(known: Known, monster: Model) -> tuple[Box, Mask]:
    """Where it may now be put (AHQ-SUR-2), and the window that numbers those squares."""
    ground = terrain.around(known.dungeon, monster.at)
    if monster.seated or known.phase in monster.go.used:
        return ground.window, 0
    if known.phase == "placing":
        window, free = arrivals.lawful_squares(known, monster, known.dungeon.tiles[monster.home])
        return window, free & ~window.bit(monster.at)
    return ground.window, ground.beside[monster.at] & placing.free_squares(known, ground, monster)


def place_squares(known: Known, monster: Model) -> list[Square]:
    window, squares = places(known, monster)
    return window.squares(squares)


def place_refusal(known: Known, monster: Model, action: Place) -> Refusal | None:
    window, squares = places(known, monster)
    if squares & window.bit(action.to):
        return None
    if monster.seated or known.phase in monster.go.used:
        return Refusal("AHQ-SUR-2", say("That monster stays where it now is."))
    if known.phase == "placing":
        return Refusal(
            "AHQ-SUR-3", say("It must go on a free square of the section where it was met.")
        )
    return Refusal("AHQ-SUR-2", say("It may be moved only one square, to a free one."))


def place(known: Known, table: Table, monster: Model, to: Square) -> None:
    monster.at = monster.met_at = to
    monster.go.used.append(known.phase)
    table.tell("AHQ-SUR-2", ev.Placed(monster.who, to))


def nudge_forward(known: Known, table: Table) -> None:
    """The referee moves each surprised monster a square toward the nearest Hero (AHQ-SOLO-3)."""
    away = arrivals.party_gaps(known, [monster.at for monster in known.monsters])
    for monster in sorted(known.monsters, key=lambda monster: away[monster.at]):
        gaps = arrivals.party_gaps(known, [monster.at, *place_squares(known, monster)])
        if (best := min(gaps, key=gaps.__getitem__)) != monster.at:
            place(known, table, monster, best)
