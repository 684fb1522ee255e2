"""What time does as a turn begins and ends (AHQ-SPOT-5, AHQ-EQ-9, AHQ-TRAP-4, AHQ-MAG-15)."""

from functools import partial

from msgspec.structs import replace

from undercroft.core.engine.table import Question, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.entries import Trap
from undercroft.games.advanced.questions import SQUARE
from undercroft.games.advanced.rules import (
    abilities,
    carrying,
    models,
    portcullis,
    rolls,
    statuses,
    traps,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Go, Known, Lasting, Model, State
from undercroft.space.window import distance

FIREBALL_MOVE = 8


def begin_turn(state: State, table: Table) -> None:
    known = state.known

    def is_over(each: Lasting) -> bool:
        has_lapsed = each.until == "exploring" and not known.fight
        return has_lapsed or each.until == "turn-starts" or 0 < each.last < known.turn

    known.turn += 1
    known.active = ""
    table.tell(
        "AHQ-COM-1" if known.fight else "AHQ-EXP-1", ev.TurnBegan(known.turn, bool(known.fight))
    )
    for model in (*known.party, *known.monsters):
        model.go = Go()
        earlier = model.lastings and list(filter(is_over, model.lastings))
        if model.derived.listeners and known.turn > 1:  # nobody can be asked as a game is set up
            statuses.lose(table, model, "AHQ-SPOT-5", partial(_is_spent, known, model))
            abilities.announce(state, table, "turn-starts", model, model)
        if earlier:
            statuses.lose(table, model, "AHQ-SPOT-5", earlier.__contains__)
        if model.lastings and any(each.waiting for each in model.lastings):
            model.lastings = [replace(each, waiting=False) for each in model.lastings]
            models.rearm(model)
    carrying.wake(known, table)
    if known.fight:
        known.fight.arrivals = known.fight.ambushed = False


def _is_spent(known: Known, model: Model, lasting: Lasting) -> bool:
    """A status that acts as each turn starts does not act once more as its turns run out."""
    status = model.catalogue.statuses.get(lasting.status)
    acts = bool(status and any(each.when == "turn-starts" for each in status.abilities.values()))
    return acts and 0 < lasting.last < known.turn


def end_turn(state: State, table: Table) -> None:
    known, dungeon = state.known, state.known.dungeon
    for feature in [dungeon.features[number] for number in known.timed]:
        if feature.kind == "fireball" and known.turn > feature.turn - _trap(known, feature).turns:
            feature = _roam(state, table, feature)
        if feature.turn <= known.turn:
            known.timed.remove(feature.id)
            if feature.kind == "portcullis":
                portcullis.lower(known, table, feature)
            else:
                dungeon.remove(feature)
    for model in (*known.party, *known.monsters):
        if model.lastings and any(
            each.last == known.turn and "suffocating" in statuses.traits_of(model, each)
            for each in model.lastings
        ):
            wounds.die(known, table, model, "choked", "AHQ-MAG-15")


def _trap(known: Known, fireball: Feature) -> Trap:
    return known.catalogue.traps[fireball.entry]


def _roam(state: State, table: Table, fireball: Feature) -> Feature:
    """In a straight line, as near to a Hero as it can get unless a game master says otherwise."""
    known, dungeon = state.known, state.known.dungeon
    heroes = [hero.at for hero in known.heroes] or [fireball.at]
    squares = sorted(
        zones.template(known, fireball.at, FIREBALL_MOVE),
        key=lambda square: (
            min(distance(square, at) for at in heroes),
            distance(square, fireball.at),
        ),
    )
    question = Question(SQUARE, "AHQ-TRAP-4", (), ("fireball",))
    to = rolls.master_picks(known, table, squares, question) if known.has_master else squares[0]
    dungeon.remove(fireball)
    moved = replace(fireball, at=to, squares=zones.template(known, to))
    known.timed[known.timed.index(fireball.id)] = dungeon.add(moved).id
    table.tell("AHQ-TRAP-4", ev.Trapped(None, fireball.entry, "sprung", moved.squares))
    traps.burn(state, table, _trap(known, fireball), moved.squares)
    return moved
