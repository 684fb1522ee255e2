"""Coming onto terrain, being carried off by it, and staying on it (HQ-X-18, HQ-X-20)."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from undercroft.core.engine.dice import D6
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import looking, placing, traps
from undercroft.games.heroquest.rules.floor import footing, showing, using
from undercroft.games.heroquest.rules.quest import due_triggers, figure_effects
from undercroft.games.heroquest.state import Figure, Hero, Monster, Patch, State
from undercroft.space.grid import Mask, Square, first_in

RULE, LEADING = "HQ-X-18", "HQ-X-20"


def meet(
    state: State, table: Table, patch: Patch, figure: Figure, how: Literal["step", "struck"]
) -> None:
    rule = RULE if how == "step" else "HQ-X-19"
    tell = partial(table.tell, rule, ev.TerrainMet(figure.who, patch.kind, how))
    using.set_off(state, table, patch.entry, "step", figure, tell)


def stay(state: State, table: Table, figure: Figure, moment: str) -> bool:
    """As its turn starts or ends. Whether any terrain was waiting for that."""
    under = _under(state, figure, figure.squares)
    waiting = [each for each in under if moment in each.entry.derived.listeners]
    for patch in waiting:
        tell = partial(table.tell, RULE, ev.TerrainMet(figure.who, patch.kind, "stay"))
        if state.known.figure(figure.id):
            using.set_off(state, table, patch.entry, moment, figure, tell)
    return bool(waiting)


def _under(state: State, figure: Figure, squares: Mask = 0) -> list[Patch]:
    """One patch of each kind. A step is the head's alone, since a tail only follows it."""
    own, squares = footing.of(state.known, figure).patches, squares or 1 << figure.at
    return list({each.kind: each for each in own if each.squares & squares}.values())


def _springs(state: State, table: Table, figure: Figure, came_from: Square) -> bool:
    if isinstance(figure, Hero) and (trap := traps.trap_at(state, figure.at)):
        traps.spring(state, table, figure, trap, came_from)
        return True
    return False


def tread(state: State, table: Table, figure: Figure, came_from: Square) -> bool:
    """It has just come onto its square. Whether it is no longer there."""
    known, began, made = state.known, figure.at, set[tuple[Square, Square]]()
    while True:
        at = figure.at
        for patch in _under(state, figure):
            if figure.at == at and known.figure(figure.id):
                meet(state, table, patch, figure, "step")
        if figure.at != at or not known.figure(figure.id) or known.outcome:
            return True
        carrier = footing.of(known, figure).carrier(at)
        if carrier and carrier.to:
            _go_through(state, table, carrier, figure)
            return True
        path = _slide(state, figure, came_from, made)
        if not (carrier and path):
            return figure.at != began or bool(made)
        table.tell(RULE, ev.Slid(figure.who, carrier.kind, (at, *path)))
        came_from = (at, *path)[-2]
        if isinstance(figure, Hero):
            looking.look(state, table, figure)
        if _springs(state, table, figure, came_from):
            return True


def _advance(figure: Figure, to: Square) -> None:
    if figure.tail is not None:
        figure.tail = figure.at
    figure.at = to


def _slide(
    state: State, figure: Figure, came_from: Square, made: set[tuple[Square, Square]]
) -> list[Square]:
    """Carry it on, as far as the next square where anything else may happen."""
    known, own, path = state.known, footing.of(state.known, figure), []
    free = (known.open_floor | own.spared) & ~(known.occupied & ~figure.squares)
    for to in own.slide(known.edges, free, came_from, figure.at):
        if (figure.at, to) in made:
            break
        made.add((figure.at, to))
        path.append(to)
        _advance(figure, to)
        if isinstance(figure, Hero):
            due_triggers.note_step(state, figure)
            if traps.trap_at(state, to) or looking.notices_something(state, figure):
                break
            known.trodden |= 1 << to
        if any("step" in each.entry.derived.listeners for each in _under(state, figure)):
            break
    return path


def _go_through(state: State, table: Table, seen: Patch, figure: Figure) -> None:
    patch, left = next(each for each in state.hidden.patches if each.id == seen.id), figure.at
    to = send(state, table, figure, [each or 0 for each in patch.to], patch.kind)
    if state.known.floor >> to & 1:
        for each in [*state.hidden.patches]:
            if each.id == patch.id and to not in each.learnt:
                showing.change(state, each, replace(each, learnt=(*each.learnt, to)))
            elif each.squares == 1 << to and each.to == (left,):  # the other of a pair
                showing.change(state, each, replace(each, learnt=(left,)))


def dice_for(exits: int) -> int:
    return 0 if exits == 1 else 2 if exits > 6 else 1


def send(state: State, table: Table, figure: Figure, exits: Sequence[Square], kind: str) -> Square:
    """To the one that the dice pick, which is returned. `kind` is blank for a door."""
    known, count = state.known, dice_for(len(exits))
    dice = tuple(table.roll(figure, D6, count, "lead")) if count else ()
    place = sum(dice) - 2 if count == 2 else (sum(dice or [1]) - 1) * len(exits) // 6
    to = exits[min(place, len(exits) - 1)]
    if isinstance(figure, Monster) and not known.floor >> to & 1:
        table.tell(LEADING, ev.Led(figure.who, kind, figure.at, dice))
        effects = figure_effects.FigureEffects(state, table, LEADING, figure)
        effects.teleport(figure, known.board.grid.xy(to))
        return to
    looking.uncover(state, table, 1 << to)
    own = footing.of(known, figure)
    if (known.open_floor & ~known.occupied & ~own.barred) >> to & 1:
        figure.at = to
    elif to != figure.at and (squares := placing.nearest_free(known, 1 << to, ~own.carriers)):
        figure.at = first_in(squares)
    table.tell(LEADING, ev.Led(figure.who, kind, figure.at, dice))
    if isinstance(figure, Hero):
        looking.look(state, table, figure)
        due_triggers.note_step(state, figure)
    return to


def cross(state: State, table: Table, figure: Figure, path: Sequence[Square]) -> None:
    """The Dark Master's figure walks square by square, since it may not get to the end."""
    known, untold = state.known, [figure.at]
    others = known.occupied & ~figure.squares | known.furniture | known.blocks  # passed over
    for square in path:
        came_from = figure.at
        _advance(figure, square)
        untold.append(square)
        if (footing.of(known, figure).acting & ~others) >> square & 1:
            table.tell("HQ-MON-1", ev.Moved(figure.who, tuple(untold)))
            untold = [square]
            if tread(state, table, figure, came_from) or not known.turn.points:
                return
            if figure.is_helpless or known.occupied & ~figure.squares & ~others:
                return
    if untold[1:]:
        table.tell("HQ-MON-1", ev.Moved(figure.who, tuple(untold)))
