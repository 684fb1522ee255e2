"""What the verbs of terrain do. Nothing is told of a change out of sight (HQ-X-18, HQ-X-19)."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.board import XY, Facing
from undercroft.games.heroquest.rules import looking
from undercroft.games.heroquest.rules.floor import hazards, showing
from undercroft.games.heroquest.scenario import patches
from undercroft.games.heroquest.state import Figure, Patch, State
from undercroft.games.heroquest.vocabulary import quest_map
from undercroft.space.grid import Mask, first_in

MOST_PATCHES = 500  # past this, a trigger that repeats lays no more


class FloorEffects:
    def __init__(self, state: State, table: Table, rule: str) -> None:
        self._state, self._known, self._hidden = state, state.known, state.hidden
        self._table, self._rule = table, rule

    def lay(self, given: quest_map.Patch, otherwise: Mask) -> None:
        """`otherwise` is where, if it names no square. Fixed terrain is not laid twice over."""
        known, hidden = self._known, self._hidden
        squares = patches.covered(known.board, given) if given.at or given.areas else otherwise
        for each in hidden.patches:
            squares &= ~each.squares if each.kind == given.kind and each.is_fixed else -1
        for patch in patches.laid(known.catalogue, given, squares & ~hidden.rock):
            if len(hidden.patches) < MOST_PATCHES:
                hidden.patches.append(replace(patch, motion="rests" if patch.is_fixed else "moves"))
                showing.show(self._state)
                self._tell("appears", patch.kind, patch.squares)
                if patch.entry.blocks:
                    hazards.make_way(self._state, self._table, patch)

    def lift(self, kind: str, at: Sequence[XY]) -> None:
        squares = self._known.board.mask(*at) if at else -1
        for patch in self._meant(kind, at):
            showing.change(self._state, patch, replace(patch, squares=patch.squares & ~squares))
            self._tell("goes", patch.kind, patch.squares & squares)
        for hero in self._known.party:
            looking.look(self._state, self._table, hero)

    def shift(self, kind: str, at: Sequence[XY], facing: Facing | None, steps: int) -> None:
        for patch in self._meant(kind, at):
            way = facing or patch.facing
            turned = replace(
                patch, facing=way, motion="moves" if patch.entry.is_moving else "rests"
            )
            self._hidden.patches[:] = [turned if it is patch else it for it in self._hidden.patches]
            showing.show(self._state)
            if steps and way and turned in self._hidden.patches:
                hazards.move(self._state, self._table, turned, way, steps)
            elif way != patch.facing:
                self._tell("turns", patch.kind, patch.squares)

    def halt(self, figure: Figure) -> None:
        known, turn = self._known, self._known.turn
        if turn.figure == figure.id and (turn.points or not turn.rolled):
            turn.rolled, turn.points = True, 0
        elif known.waiting.get(figure.id):
            known.waiting[figure.id] = 0
        else:
            return
        self._table.tell(self._rule, ev.Halted(figure.who))

    def _meant(self, kind: str, at: Sequence[XY]) -> list[Patch]:
        squares = self._known.board.mask(*at) if at else -1
        return [it for it in self._hidden.patches if kind in ("", it.kind) and it.squares & squares]

    def _tell(self, how: ev.Change, kind: str, squares: Mask) -> None:
        if seen := squares & self._known.floor:
            self._table.tell(self._rule, ev.TerrainChanged("terrain", how, first_in(seen), kind))
