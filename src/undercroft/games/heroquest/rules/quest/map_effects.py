"""What a quest's verbs do to the map. Nothing is told of a change out of sight (HQ-QUEST-5)."""

from collections.abc import Sequence

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.board import XY
from undercroft.games.heroquest.rules import furniture, looking, placing
from undercroft.games.heroquest.rules.quest import due_triggers, figure_effects
from undercroft.games.heroquest.scenario import schema
from undercroft.games.heroquest.scenario.survey import is_whole, laid, set_out
from undercroft.games.heroquest.state import Door, Harm, Hero, Known, Lock, State, take
from undercroft.space.grid import Mask, Square, first_in, mask_of, squares_in


class MapEffects:
    """Of one use of an ability. A square that is off the board, as a pack's may be, is none."""

    def __init__(self, state: State, table: Table, rule: str) -> None:
        self._state, self._known, self._hidden = state, state.known, state.hidden
        self._table, self._rule, self._mask = table, rule, state.known.board.mask

    def open(self, at: Sequence[XY]) -> None:
        for door in self._doors(at):
            unbar(self._state, door)
            if not self._bring_to_light(door):
                door.is_open = True
            elif not door.is_open:
                opens = ev.TerrainChanged("door", "opens", door.a)
                looking.swing(self._state, self._table, door, self._rule, opens)

    def lock(self, at: Sequence[XY]) -> None:
        """A door's key, if it has one, still fits."""
        for door in self._doors(at):
            if lock := self._hidden.lock(door):
                lock.locked = True
            else:
                self._hidden.locks.append(Lock(door.sides, locked=True))
            was_open, door.is_open = door.is_open, False
            if was_open and door in self._known.doors:
                _hang_doors(self._known)
                self._tell(ev.TerrainChanged("door", "shuts", door.a))

    def unlock(self, at: Sequence[XY]) -> None:
        for lock in filter(None, map(self._hidden.lock, self._doors(at))):
            lock.locked = False

    def reveal(self, at: Sequence[XY]) -> None:
        """The secret doors there, if there are any; else the squares, with their traps."""
        known, squares = self._known, self._mask(*at)
        for door in [door for door in self._doors(at) if door.secret]:
            self._bring_to_light(door)
            squares &= ~door.sides | known.floor
        looking.uncover(self._state, self._table, squares)
        for trap in take(self._hidden.traps, lambda trap: squares & trap.squares):
            trap.found_in = known.round
            known.traps.append(trap)
            self._tell(ev.TerrainChanged("trap", "appears", trap.at, trap.kind))

    def block(self, at: Sequence[XY]) -> None:
        known, hidden = self._known, self._hidden
        for square in squares_in(self._mask(*at)):
            spot = 1 << square
            if spot & (known.blocks | hidden.rock) or not self._make_way(spot):
                continue
            hidden.blocks |= spot
            if known.floor & spot:
                known.blocks |= spot
                self._tell(ev.TerrainChanged("block", "appears", square))

    def furnish(self, given: schema.Piece) -> None:
        known, hidden = self._known, self._hidden
        if not is_whole(known.catalogue, given):
            return
        piece = set_out(known.catalogue, given)
        squares, blocks = piece.footprint, piece.entry.blocks
        if any(other.footprint & squares for other in (*known.pieces, *hidden.pieces)):
            return
        if blocks and not self._make_way(squares):
            return
        hidden.furniture |= squares if blocks else 0
        if squares & known.floor:
            furniture.arrange(known, [piece])
            self._tell(ev.TerrainChanged("piece", "appears", piece.at, piece.kind))
        else:
            hidden.pieces.append(piece)

    def lay_trap(self, given: schema.Trap) -> None:
        hidden = self._hidden
        taken = mask_of(trap.at for trap in (*self._known.traps, *hidden.traps))
        for trap in laid(self._known.catalogue, given):
            if not trap.squares & taken:
                hidden.traps.append(trap)
                if trap.is_in_furniture:
                    hidden.harms[trap.at] = Harm(given.damage, given.dice, given.text)
        for trap in looking.plain_traps(self._state):
            self._tell(ev.TerrainChanged("trap", "appears", trap.at, trap.kind))

    def remove(self, at: Sequence[XY]) -> None:
        """Monsters that began there, and traps, furniture and blocks; if there is none, doors."""
        state, known, hidden, squares = self._state, self._known, self._hidden, self._mask(*at)

        def began_there(origin: Square | None) -> bool:
            return origin is not None and bool(squares >> origin & 1)

        seen = [each for each in known.monsters if began_there(hidden.secrets[each.id].origin)]
        for monster in seen:
            figure_effects.dismiss(state, self._table, monster, self._rule)
        unseen = take(hidden.lurkers, lambda lurker: began_there(lurker.secrets.origin))
        if not (self._clear(squares) or seen or unseen):
            for door in self._doors(at):
                was_known = door in known.doors
                wall_up(state, door)
                if was_known:
                    self._tell(ev.TerrainChanged("door", "goes", door.a))
        for door in [*hidden.doors]:
            if not door.secret and _is_in_sight(known, door):  # a block had hidden it
                self._bring_to_light(door)
        _hang_doors(known)
        for hero in known.party:
            looking.look(state, self._table, hero)

    def _tell(self, event: ev.TerrainChanged | ev.Moved) -> None:
        self._table.tell(self._rule, event)

    def _doors(self, at: Sequence[XY]) -> list[Door]:
        return due_triggers.doors_at(self._state, self._mask(*at))

    def _bring_to_light(self, door: Door) -> bool:
        """Whether the heroes now know of it. Out of sight, a secret door becomes a plain one."""
        known = self._known
        if door in known.doors:
            return True
        if not _is_in_sight(known, door):
            door.secret = False
            return False
        self._hidden.doors.remove(door)
        known.doors.append(door)
        pushed = furniture.arrange(known)
        self._tell(ev.TerrainChanged("secret-door" if door.secret else "door", "appears", door.a))
        furniture.tell_pushed(self._table, pushed)
        return True

    def _make_way(self, squares: Mask) -> bool:
        """Whoever stands there steps aside. False if one cannot, or if a monster lurks there."""
        known, hidden = self._known, self._hidden
        waiting = [*(lurker.monster for lurker in hidden.lurkers), *hidden.prisoners]
        if any(squares >> figure.at & 1 for figure in waiting):
            return False
        for figure in known.figures:
            if not squares >> figure.at & 1:
                continue
            if not (free := placing.nearest_free(known, 1 << figure.at, ~squares) & ~squares):
                return False
            came_from, figure.at = figure.at, first_in(free)
            self._tell(ev.Moved(figure.who, (came_from, figure.at)))
            if isinstance(figure, Hero) and figure in known.party:
                looking.look(self._state, self._table, figure)
        return True

    def _clear(self, squares: Mask) -> bool:
        known, hidden = self._known, self._hidden
        pieces = [each for each in (*known.pieces, *hidden.pieces) if each.footprint & squares]
        for piece in pieces:
            squares |= piece.footprint
            hidden.furniture &= ~piece.footprint
            if take(known.pieces, piece.__eq__):
                furniture.arrange(known)
                self._tell(ev.TerrainChanged("piece", "goes", piece.at, piece.kind))
            take(hidden.pieces, piece.__eq__)
        found = take(known.traps, lambda trap: squares & trap.squares)
        for trap in found:
            self._tell(ev.TerrainChanged("trap", "goes", trap.at, trap.kind))
        unfound = take(hidden.traps, lambda trap: squares & trap.squares)
        blocks = squares & (known.blocks | hidden.blocks)
        hidden.blocks &= ~blocks
        for square in squares_in(blocks & known.blocks):
            known.blocks &= ~(1 << square)
            self._tell(ev.TerrainChanged("block", "goes", square))
        return bool(pieces or found or unfound or blocks)


def _is_in_sight(known: Known, door: Door) -> bool:
    return bool(door.sides & known.floor & ~known.blocks)


def _hang_doors(known: Known) -> None:
    known.edges = known.board.walls
    for door in known.doors:
        if door.is_open:
            known.edges = known.edges.opened(door.a, door.b)


def unbar(state: State, door: Door) -> None:
    """It is about to open, whatever held it; its key will still fit if it is locked again."""
    if lock := state.hidden.lock(door):
        lock.locked = lock.false = lock.unfindable = False
    state.hidden.ways = state.hidden.ways.opened(door.a, door.b)


def wall_up(state: State, door: Door) -> None:
    known, hidden = state.known, state.hidden
    for doors in (known.doors, hidden.doors):
        take(doors, lambda each: each is door)
    take(hidden.locks, lambda lock: lock.sides == door.sides)
    _hang_doors(known)
    hidden.ways = known.board.walls
    for each in (*known.doors, *hidden.doors):
        if not (lock := hidden.lock(each)) or not (lock.false or lock.to):
            hidden.ways = hidden.ways.opened(each.a, each.b)
