"""What a trigger does to the dungeon. Nothing is told of a change out of sight (HQ-QUEST-5)."""

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.board import GRID, WALLS
from undercroft.games.heroquest.catalogue import PIECES
from undercroft.games.heroquest.rules import furniture, looking, placing
from undercroft.games.heroquest.rules.quest import figure_effects
from undercroft.games.heroquest.rules.quest.due_triggers import doors_at
from undercroft.games.heroquest.scenario import schema
from undercroft.games.heroquest.scenario.schema import Step
from undercroft.games.heroquest.scenario.survey import mask, set_out
from undercroft.games.heroquest.state import Door, Harm, Hero, Known, Lock, State, Trap, take
from undercroft.space.grid import Mask, Square, first_in, squares_in

RULE = "HQ-QUEST-5"


def rebuild(state: State, table: Table, step: Step) -> None:
    for squares, work in ((step.open, _open), (step.lock, _lock), (step.unlock, _unlock)):
        for door in doors_at(state, mask(*squares)):
            work(state, table, door)
    if step.reveal:
        _reveal(state, table, mask(*step.reveal))
    for square in squares_in(mask(*step.block)):
        _block(state, table, square)
    if step.remove:
        _remove(state, table, mask(*step.remove))
    if step.piece:
        _furnish(state, table, step.piece)
    if step.trap:
        _lay_trap(state, step.trap)


def _is_in_sight(known: Known, door: Door) -> bool:
    return bool(door.sides & known.floor & ~known.blocks)


def _bring_to_light(state: State, table: Table, door: Door) -> bool:
    """Whether the heroes now know of it. Out of sight, a secret door becomes a plain one."""
    known = state.known
    if door in known.doors:
        return True
    if not _is_in_sight(known, door):
        door.secret = False
        return False
    state.hidden.doors.remove(door)
    known.doors.append(door)
    pushed = furniture.arrange(known)
    table.tell(RULE, ev.TerrainChanged("secret-door" if door.secret else "door", "appears", door.a))
    furniture.tell_pushed(table, pushed)
    return True


def unbar(state: State, door: Door) -> None:
    """It is about to open, whatever held it; its key will still fit if it is locked again."""
    if lock := state.hidden.lock(door):
        lock.locked = lock.false = lock.unfindable = False
    state.hidden.ways = state.hidden.ways.opened(door.a, door.b)


def _open(state: State, table: Table, door: Door) -> None:
    unbar(state, door)
    if not _bring_to_light(state, table, door):
        door.is_open = True
    elif not door.is_open:
        looking.swing(state, table, door, RULE, ev.TerrainChanged("door", "opens", door.a))


def _lock(state: State, table: Table, door: Door) -> None:
    """Its key, if it has one, still fits."""
    known, hidden = state.known, state.hidden
    if lock := hidden.lock(door):
        lock.locked = True
    else:
        hidden.locks.append(Lock(door.sides, locked=True))
    was_open, door.is_open = door.is_open, False
    if was_open and door in known.doors:
        _hang_doors(known)
        table.tell(RULE, ev.TerrainChanged("door", "shuts", door.a))


def _unlock(state: State, table: Table, door: Door) -> None:
    if lock := state.hidden.lock(door):
        lock.locked = False


def _hang_doors(known: Known) -> None:
    known.edges = WALLS
    for door in known.doors:
        if door.is_open:
            known.edges = known.edges.opened(door.a, door.b)


def _reveal(state: State, table: Table, squares: Mask) -> None:
    """The secret doors there, if there are any; else the squares, with their traps."""
    known, hidden = state.known, state.hidden
    doors = [door for door in doors_at(state, squares) if door.secret]
    for door in doors:
        _bring_to_light(state, table, door)
        squares &= ~door.sides | known.floor
    looking.uncover(state, table, squares)
    for trap in take(hidden.traps, lambda trap: squares >> trap.at & 1):
        trap.found_in = known.round
        known.traps.append(trap)
        table.tell(RULE, ev.TerrainChanged("trap", "appears", trap.at, trap.kind))


def _make_way(state: State, table: Table, squares: Mask) -> bool:
    """Whoever stands there steps aside. False if one cannot, or if a monster lurks there."""
    known, hidden = state.known, state.hidden
    waiting = [*(lurker.monster for lurker in hidden.lurkers), *hidden.prisoners]
    if any(squares >> figure.at & 1 for figure in waiting):
        return False
    for figure in known.figures:
        if not squares >> figure.at & 1:
            continue
        if not (free := placing.nearest_free(known, 1 << figure.at, ~squares) & ~squares):
            return False
        came_from, figure.at = figure.at, first_in(free)
        table.tell(RULE, ev.Moved(figure.who, (came_from, figure.at)))
        if isinstance(figure, Hero) and figure in known.party:
            looking.look(state, table, figure)
    return True


def _block(state: State, table: Table, square: Square) -> None:
    known, spot = state.known, 1 << square
    if spot & (known.blocks | state.hidden.rock) or not _make_way(state, table, spot):
        return
    state.hidden.blocks |= spot
    if known.floor & spot:
        known.blocks |= spot
        table.tell(RULE, ev.TerrainChanged("block", "appears", square))


def _furnish(state: State, table: Table, given: schema.Piece) -> None:
    known, hidden = state.known, state.hidden
    piece = set_out(given)
    squares, blocks = piece.footprint, PIECES[piece.kind].blocks
    if any(other.footprint & squares for other in (*known.pieces, *hidden.pieces)):
        return
    if blocks and not _make_way(state, table, squares):
        return
    hidden.furniture |= squares if blocks else 0
    if squares & known.floor:
        furniture.arrange(known, [piece])
        table.tell(RULE, ev.TerrainChanged("piece", "appears", piece.at, piece.kind))
    else:
        hidden.pieces.append(piece)


def _lay_trap(state: State, given: schema.Trap) -> None:
    hidden, at = state.hidden, GRID.square(*given.at)
    if not any(trap.at == at for trap in (*state.known.traps, *hidden.traps)):
        hidden.traps.append(Trap(given.kind, at))
        if given.kind == "furniture":
            hidden.harms[at] = Harm(given.damage, given.dice, given.text)


def _remove(state: State, table: Table, squares: Mask) -> None:
    """Monsters that began there, and traps, furniture and blocks; if there is none, doors."""
    known, hidden = state.known, state.hidden

    def began_there(origin: Square | None) -> bool:
        return origin is not None and bool(squares >> origin & 1)

    seen = [each for each in known.monsters if began_there(hidden.secrets[each.id].origin)]
    for monster in seen:
        figure_effects.dismiss(state, table, monster)
    unseen = take(hidden.lurkers, lambda lurker: began_there(lurker.secrets.origin))
    if not (_clear(state, table, squares) or seen or unseen):
        for door in doors_at(state, squares):
            was_known = door in known.doors
            wall_up(state, door)
            if was_known:
                table.tell(RULE, ev.TerrainChanged("door", "goes", door.a))
    for door in [*hidden.doors]:
        if not door.secret and _is_in_sight(known, door):  # a block had hidden it
            _bring_to_light(state, table, door)
    _hang_doors(known)
    for hero in known.party:
        looking.look(state, table, hero)


def _clear(state: State, table: Table, squares: Mask) -> bool:
    known, hidden = state.known, state.hidden
    pieces = [each for each in (*known.pieces, *hidden.pieces) if each.footprint & squares]
    for piece in pieces:
        squares |= piece.footprint
        hidden.furniture &= ~piece.footprint
        if take(known.pieces, piece.__eq__):
            furniture.arrange(known)
            table.tell(RULE, ev.TerrainChanged("piece", "goes", piece.at, piece.kind))
        take(hidden.pieces, piece.__eq__)
    found = take(known.traps, lambda trap: squares >> trap.at & 1)
    for trap in found:
        table.tell(RULE, ev.TerrainChanged("trap", "goes", trap.at, trap.kind))
    unfound = take(hidden.traps, lambda trap: squares >> trap.at & 1)
    blocks = squares & (known.blocks | hidden.blocks)
    hidden.blocks &= ~blocks
    for square in squares_in(blocks & known.blocks):
        known.blocks &= ~(1 << square)
        table.tell(RULE, ev.TerrainChanged("block", "goes", square))
    return bool(pieces or found or unfound or blocks)


def wall_up(state: State, door: Door) -> None:
    known, hidden = state.known, state.hidden
    for doors in (known.doors, hidden.doors):
        take(doors, lambda each: each is door)
    take(hidden.locks, lambda lock: lock.sides == door.sides)
    _hang_doors(known)
    hidden.ways = WALLS
    for each in (*known.doors, *hidden.doors):
        if not (lock := hidden.lock(each)) or not lock.false:
            hidden.ways = hidden.ways.opened(each.a, each.b)
