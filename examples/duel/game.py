"""The rules. Nothing is hidden, so a view is the state itself."""

from copy import deepcopy
from random import Random

from msgspec import Struct

from undercroft.core.engine.dice import D6
from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Outcome, Refusal, Setup
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import say

FOES = {"red": "blue", "blue": "red"}


class Scenario(Struct, frozen=True):
    version: int
    game: str
    name: str
    health: int = 50


class Fighter(Struct):
    id: str
    seat: Seat
    health: int


class State(Struct):
    scenario: Scenario
    fighters: dict[Seat, Fighter]
    blows: int = 0


class Strike(Struct, frozen=True, tag=True):
    pass


class Struck(Event, frozen=True):
    by: Seat
    damage: int


class Duel:
    def start(self, scenario: Scenario, setup: Setup, table: Table) -> State:
        return State(scenario, {seat: Fighter(seat, seat, scenario.health) for seat in FOES})

    def to_act(self, state: State) -> list[Seat]:
        return [] if self.outcome(state) else [list(FOES)[state.blows % 2]]

    def apply(self, state: State, seat: Seat, action: Strike, table: Table) -> None:
        (damage,) = table.roll(state.fighters[seat], D6, 1, "strike")
        foe = state.fighters[FOES[seat]]
        foe.health = max(0, foe.health - damage)
        state.blows += 1
        table.tell("DU-FIGHT-2", Struck(seat, damage))

    def outcome(self, state: State) -> Outcome | None:
        fallen = [seat for seat, fighter in state.fighters.items() if not fighter.health]
        return Outcome(FOES[fallen[0]], "slain") if fallen else None

    def round(self, state: State) -> int:
        return state.blows // 2 + 1

    def view(self, state: State, seat: Seat) -> State:
        return state

    def actions(self, view: State, seat: Seat) -> list[Strike]:
        return [] if self.refusal(view, seat, Strike()) else [Strike()]

    def refusal(self, view: State, seat: Seat, action: Strike) -> Refusal | None:
        return (
            None
            if seat in self.to_act(view)
            else Refusal("DU-FIGHT-1", say("It is not your turn."))
        )

    def imagine(self, view: State, rng: Random) -> State:
        return deepcopy(view)
