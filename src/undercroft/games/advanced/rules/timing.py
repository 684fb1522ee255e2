"""What time does as a turn begins and ends (AHQ-SPOT-5, AHQ-EQ-9, AHQ-TRAP-4, AHQ-MAG-15)."""

from undercroft.core.engine.table import Question, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.questions import SQUARE
from undercroft.games.advanced.rules import (
    carrying,
    models,
    portcullis,
    rolls,
    traps,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Effect, Go, Known, State
from undercroft.space.window import distance

FIREBALL_MOVE = 8
LASTING = ("dragon-armour", "flaming-hand", "courage", "fearsome")


def begin_turn(known: Known, table: Table) -> None:
    def is_over(effect: Effect) -> bool:
        has_lapsed = effect.kind in LASTING and not known.fight
        return has_lapsed or effect.kind == "healing" or 0 < effect.until < known.turn

    known.turn += 1
    known.active = ""
    table.tell(
        "AHQ-COM-1" if known.fight else "AHQ-EXP-1", ev.TurnBegan(known.turn, bool(known.fight))
    )
    for model in (*known.party, *known.monsters):
        model.go = Go()
        if model.effects:
            if model.has("healing"):
                wounds.heal(table, model, "AHQ-EQ-9")
            models.lose(table, model, "AHQ-SPOT-5", is_over)
    carrying.wake(known, table)
    if known.fight:
        known.fight.arrivals = known.fight.ambushed = False


def end_turn(state: State, table: Table) -> None:
    known, dungeon = state.known, state.known.dungeon
    for feature in [dungeon.features[number] for number in known.timed]:
        if feature.kind == "fireball" and known.turn > feature.turn - traps.FIREBALL_TURNS:
            feature = _roam(state, table, feature)
        if feature.turn <= known.turn:
            known.timed.remove(feature.id)
            if feature.kind == "portcullis":
                portcullis.lower(known, table, feature)
            else:
                dungeon.remove(feature)
    for model in (*known.party, *known.monsters):
        if model.effects and any(
            e.kind == "choking" and e.until == known.turn for e in model.effects
        ):
            wounds.die(known, table, model, "choked", "AHQ-MAG-15")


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
    moved = Feature(kind="fireball", at=to, squares=zones.template(known, to), turn=fireball.turn)
    known.timed[known.timed.index(fireball.id)] = dungeon.add(moved).id
    table.tell("AHQ-TRAP-4", ev.Trapped(None, "fireball", "sprung", moved.squares))
    traps.burn(state, table, moved.squares)
    return moved
