"""The model that a person is playing, and what the rules would allow it elsewhere or later."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat
from undercroft.core.screen.scene import Command, Viewer
from undercroft.games.advanced.actions import Action, Move, Run
from undercroft.games.advanced.orders.kinds import Order
from undercroft.games.advanced.rules import (
    auras,
    candidates,
    legality,
    phases,
    routes,
    traps,
    turns,
)
from undercroft.games.advanced.state import MASTER, Go, Known, Model, View
from undercroft.space.grid import Square

FAR = 48  # squares: how far a way is sought for a model that can get only part of it

Peril = Literal["pit", "blocks", "mould"]


@dataclass(frozen=True)
class Actor:
    view: View
    model: Model
    held: tuple[Seat, ...]
    played_from: Seat = ""  # if not the model's own seat

    @property
    def known(self) -> Known:
        return self.view.known

    @property
    def id(self) -> str:
        return self.model.id

    @property
    def seat(self) -> Seat:
        is_driven = self.model.is_thrall and self.known.phase == "master"
        return self.played_from or (MASTER if is_driven else self.model.seat)

    @property
    def is_exploring(self) -> bool:
        return self.known.phase == "heroes" and not self.known.fight

    @cached_property
    def way(self) -> routes.Walker:
        return routes.walker(self.known, self.model)

    @cached_property
    def far_way(self) -> routes.Walker:
        return routes.walker(self.known, self.model, FAR)

    @cached_property
    def deeds(self) -> list[Action]:
        """All that it may do where it stands."""
        return [each for each in candidates.deeds(self.known, self.model) if not self.refusal(each)]

    @cached_property
    def company(self) -> list[Model]:
        """Those of the party whom this person can send somewhere, in marching order."""
        return [m for m in self.known.able if m.seat in self.held and not m.is_thrall]

    def refusal(self, action: Action) -> Refusal | None:
        return legality.refusal(self.view, self.seat, action)

    def would_run(self, path: routes.Path) -> bool:
        return len(path) > self.way.points and not self.refusal(Run(self.id))

    def walkable(self, path: routes.Path) -> routes.Path:
        """As much of it as this turn's move allows."""
        part = path[: self.way.points]
        return part if part and not self.refusal(Move(self.id, part[-1], part)) else ()

    def perils(self, path: routes.Path) -> list[Peril]:
        ground, model = self.way.ground, self.model
        if model.role == "monster" or not path:
            return []
        trodden = ground.window.mask(path)
        is_fast = model.go.moved + len(path) > traps.half_speed(self.known, model)
        found: dict[Peril, object] = {
            "pit": trodden & ground.pits,
            "blocks": is_fast and (trodden & ground.blocks or model.go.under_blocks),
            "mould": trodden & ground.mould and not ground.window.bit(model.at) & ground.mould,
        }
        return [peril for peril, applies in found.items() if applies]

    def command(self, order: Action | Order) -> Command:
        """An order also goes to the seat that play waits for, which gives way to it."""
        waited_for = [] if isinstance(order, Action) else turns.to_act(self.known)
        return Command(tuple(dict.fromkeys([self.seat, *waited_for])), order)

    def playing(self, model: Model) -> "Actor":
        return Actor(self.view, model, self.held)

    def arrived(self, path: tuple[Square, ...]) -> "Actor":
        """Having walked there in this turn."""
        if not path:
            return self
        go = replace(self.model.go, moved=self.model.go.moved + len(path))
        return self._as(replace(self.model, at=path[-1], go=go))

    def afresh(self, square: Square) -> "Actor":
        """Beginning a turn there."""
        return self._as(replace(self.model, at=square, go=Go()))

    def _as(self, model: Model) -> "Actor":
        has_auras = self.known.catalogue.has_auras  # which may then fall on others
        party, monsters = (
            [model if m is self.model else replace(m) if has_auras else m for m in side]
            for side in (self.known.party, self.known.monsters)
        )
        known = replace(self.known, party=party, monsters=monsters)
        if has_auras:
            auras.renew(known)
        return Actor(View(known, self.view.hidden), model, self.held)


def playing(view: View, viewer: Viewer) -> Actor | None:
    """The next model, if it is this person's to play."""
    known = view.known
    if known.outcome or (known.phase == "master" and not known.has_master):
        return None
    actor = next((Actor(view, model, viewer.held) for model in phases.to_play(known)), None)
    return actor if actor and actor.seat in viewer.held else None


def at_large(view: View, seat: Seat, held: tuple[Seat, ...]) -> Actor:
    """For what a seat does with no model in particular."""
    return Actor(view, view.known.model(seat) or view.known.party[0], held, seat)
