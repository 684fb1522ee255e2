"""Marching several models somewhere, one ordinary action at a time.

Every exploration turn risks a trap or wanderers, so none is wasted: the first model takes his last
steps after the rest have closed up, and they leave him a lane to do it in.
"""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import islice
from typing import cast

import msgspec
from msgspec.structs import replace

from undercroft.core.engine.table import Seat
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import travel
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Feature, FeatureKind, level_of
from undercroft.games.advanced.orders import lifting
from undercroft.games.advanced.orders.kinds import March, NextAction
from undercroft.games.advanced.rules import goals, legality, phases
from undercroft.games.advanced.state import Known, Model, View
from undercroft.space.grid import Square
from undercroft.space.window import distance

_SLOWEST, _PATIENCE = 4, 15  # squares a turn, and turns to spare, before a march is given up
_SPARE = 4  # places, so that a lane can be left
_DEEPEST = 12  # steps from the goal at which places are sought


def news(known: Known, then: Action | None) -> str:
    """Each seat holds its own copy of a march, so all must be able to tell that it is over."""
    dungeon = known.dungeon
    if feature := msgspec.to_builtins(dungeon.features.get(getattr(then, "feature", 0))):
        # Saves hold these digests, so a hazard is known as it always was: by its id alone.
        feature["kind"] = feature.pop("entry", feature["kind"])
        feature.pop("passable", None)
    subject = feature, dungeon.exits.get(getattr(then, "door", 0))
    party = [
        (m.id, m.wounds, m.fate, m.gold, m.carried_by, [e.status for e in m.lastings], m.gear)
        for m in known.party
    ]
    laid = len(dungeon.tiles), len(dungeon.exits), dungeon.serial, known.entered
    facts = known.expedition, known.serial, len(known.lairs), laid, party
    return blake2b(msgspec.json.encode((facts, subject)), digest_size=6).hexdigest()


def plan(
    known: Known,
    seats: Sequence[Seat],
    company: Sequence[Model],
    goals: Sequence[Square],
    then: Action | None = None,
) -> March | None:
    """To the nearest of these squares. None if the first model has no way there."""
    first = company[0]
    if not (way := travel.slope(known, first.at, goals)):
        return None
    path = [first.at, *way.path(first.at)]
    ground = terrain.around(known.dungeon, path[-1])
    bit = ground.window.bit
    if company[1:] and not then and ground.frontier & bit(path[-1]):
        while path[1:] and ground.frontier & bit(path[-1]):
            then = do.Move(first.id, path.pop())
    if isinstance(then, do.TakeStairs):  # the farthest steps first, so that nobody is shut out
        flight = sorted(goals, key=lambda square: -distance(square, path[-1]))
        places = _places(known, company, path, flight)[: max(len(company), len(flight))]
    else:
        spare = _SPARE if company[1:] else 0
        places = _places(known, company, path, path[-1:])[: len(company) + spare]
    until = known.turn + _PATIENCE + len(path) // _SLOWEST
    names = tuple(model.id for model in company)
    return March(tuple(seats), names, places, news(known, then), until, then)


def _places(
    known: Known, company: Sequence[Model], path: list[Square], best: list[Square]
) -> tuple[Square, ...]:
    """Nearest the goal, and among equals nearest to the way that they come."""
    goal, behind = path[-1], path[max(0, len(path) - 4)]
    ground = terrain.around(known.dungeon, goal)
    window, own = ground.window, ground.window.mask(best)
    names = [model.id for model in company]
    strangers = window.mask(m.at for m in known.standing if m.id not in names)
    shunned = ground.pits | ground.frontier | ground.blocks | strangers
    shunned |= 0 if ground.mould & own else ground.mould
    places = list(best)
    for ring in islice(ground.edges.rings(own, ground.footing & ~shunned | own), 1, _DEEPEST):
        places += sorted(window.squares(ring), key=lambda square: distance(square, behind))
    return tuple(places)


def nearest_stairs(known: Known, start: Square, kind: FeatureKind) -> Feature | None:
    flights = goals.flights(known, known.dungeon.level(start), kind)
    way = travel.slope(known, start, [s for flight in flights for s in flight.area])
    end = [start, *way.path(start)][-1] if way else 0
    return next((flight for flight in flights if end in flight.area), None)


def by_stairs(
    known: Known, seats: Sequence[Seat], company: Sequence[Model], stairs: Feature
) -> March | None:
    return plan(known, seats, company, stairs.area, do.TakeStairs(company[0].id, stairs.id))


def follow(view: View, seat: Seat, order: March) -> NextAction | None:
    known = view.known
    company = [m for name in order.models if (m := known.model(name)) and m in known.able]
    is_stopped = known.fight or known.phase != "heroes" or known.turn > order.until
    if is_stopped or not company or not order.places or news(known, order.then) != order.news:
        return None
    if level_of(order.places[0]) != level_of(company[0].at):
        return None
    step = _March(view, seat, order, company).step()
    return None if not step or legality.refusal(view, seat, step[0]) else step


class _March:
    def __init__(self, view: View, seat: Seat, order: March, company: list[Model]) -> None:
        self.view, self.known, self.seat, self.order = view, view.known, seat, order
        self.company, self.first = company, company[0]
        self.is_loose = isinstance(order.then, do.TakeStairs)  # nobody has a place of his own

    def step(self) -> NextAction | None:
        order, first = self.order, self.first
        if order.lifting and (under := lifting.passage(self.known, self.company, order.places[0])):
            if play := under.play():
                return self._by(play[0], cast(Action, play[1]), order)
            return self._hand_back() if under.is_stuck else (do.EndPhase(), order)
        is_fresh = all(model.go.is_fresh for model in self.company)
        is_closed_up = all(model.at in order.places for model in self.company[1:])
        if (is_closed_up or self.is_loose) and (step := self._finish()):
            return step
        is_late = self.known.turn > order.until - _PATIENCE  # they may be shuffling for ever
        if is_fresh and is_closed_up and is_late and (step := self._stand_in()):
            return step
        has_come = is_closed_up and first.at == order.places[0] and not self.is_loose
        plays = [] if has_come else self._plays()
        if not all(isinstance(action, do.EndTurn) for _, action in plays):
            return self._by(plays[0][0], cast(Action, plays[0][1]), order)
        if is_fresh:
            return self._finish() or self._stand_in() or self._hand_back()
        return do.EndPhase(), order

    def _by(self, model: Model, action: Action, rest: March | None) -> NextAction:
        return (action, rest) if model.seat == self.seat else (do.Activate(model.id), self.order)

    def _finish(self) -> NextAction | None:
        """Lifting and hacking are tried again, turn after turn."""
        then, first = self.order.then, self.first
        if isinstance(then, do.TakeStairs):
            first = phases.to_play(self.known)[0]
            then = replace(then, model=first.id)
        if not then or legality.refusal(self.view, first.seat, then):
            return None
        if first.go.done and first.seat != self.seat:
            return None
        goes_on = isinstance(then, (do.Lift, do.Hack))
        return self._by(first, then, self.order if goes_on else None)

    def _stand_in(self) -> NextAction | None:
        """If the first cannot get by, another opens the door or enters the junction."""
        if not isinstance(self.order.then, (do.Move, do.Open, do.OpenChest)):
            return None
        for model in self.company[1:]:
            then = replace(self.order.then, model=model.id)
            if not legality.refusal(self.view, model.seat, then):
                return self._by(model, then, None)
        for model in self.company[1:] if isinstance(self.order.then, do.Open) else ():
            step = do.Move(model.id, self.order.places[0])
            if not model.has("helpless") and not legality.refusal(self.view, model.seat, step):
                names = tuple(dict.fromkeys((model.id, *self.order.models)))
                opening = replace(self.order.then, model=model.id)
                return self._by(model, step, replace(self.order, models=names, then=opening))
        return None

    def _hand_back(self) -> NextAction | None:
        """Play passes once round the seats, so that each drops its copy of the order."""
        heads: dict[Seat, Model] = {}
        for model in self.known.able:
            if model.seat in self.order.seats and not model.go.done and not model.is_thrall:
                heads.setdefault(model.seat, model)
        seats = list(heads)
        if self.seat not in seats or not seats[1:]:
            return None
        return do.Activate(heads[seats[(seats.index(self.seat) + 1) % len(seats)]].id), None

    def _plays(self) -> list[tuple[Model, do.Deed]]:
        """Each waiting model's next action, the one that should come first at the head."""
        known, ranked = self.known, []
        for model in (*self.company[1:], self.first) if self.order.then else self.company:
            if model.go.done:
                continue
            place = self._place(model)
            deed = travel.next_step(known, model, [place]) if place != model.at else None
            if model.go.moved or model.go.acted:
                if deed:
                    return [(model, deed)]
                continue
            if place == model.at:
                rank = 10**6 if model is self.first or self.is_loose else 0
            elif isinstance(deed, do.Move) and deed.to == place and not self.is_loose:
                rank = 10**4 if model is self.first and self._may_wait() else 0
            else:
                way = travel.slope(known, model.at, self.order.places[:1])
                rank = 1 + (way.steps(model.at) or 0) if way and deed else 10**5
            ranked.append((rank, model, deed or do.EndTurn(model.id)))
        return [(model, deed) for _, model, deed in sorted(ranked, key=lambda each: each[0])]

    def _may_wait(self) -> bool:
        """Whether the first model can go last, and so finish the march in this very turn."""
        return bool(self.order.then) and all(
            self._is_open(other, self._place(other), [self.first.at]) for other in self.company[1:]
        )

    def _place(self, model: Model) -> Square:
        """The best that is not wanted by, or in the way of, those before him in the order."""
        places, others = self.order.places, [m for m in self.company if m is not model]
        if self.is_loose:
            free = [s for s in places if all(other.at != s for other in others)]
            return self._first_open(model, free, others)
        if model is self.first:
            return places[0]
        fixed = [m for m in others if not m.go.is_fresh]
        free = [s for s in places[1:] if all(other.at != s for other in others)]
        seniors = [
            other for other in self.company[1 : self.company.index(model)] if other.at not in places
        ]
        wanted = [(self.first, places[0]), *zip(seniors, free, strict=False)]
        free = free[len(seniors) :] or free or [model.at]
        settled = [m for m in others if m is not self.first and (m in fixed or m.at in places)]
        for count, staying in ((len(wanted), settled), (1, settled), (1, fixed)):
            for place in free:
                blocked = [place, *(other.at for other in staying)]
                if all(self._is_open(who, to, blocked) for who, to in wanted[:count]):
                    return place
        return free[0]

    def _first_open(self, model: Model, free: list[Square], others: list[Model]) -> Square:
        there = [other.at for other in others if other.at in self.order.places]
        return next((s for s in free if self._is_open(model, s, there)), (free or there)[0])

    def _is_open(self, model: Model, place: Square, blocked: list[Square]) -> bool:
        """Whether models on these squares leave him as near a way as he would have had."""
        ground = terrain.around(self.known.dungeon, place)
        window, goal = ground.window, ground.window.bit(place)
        own, floor = window.bit(model.at), ground.floor & ~ground.blocked
        rings = list(islice(ground.ways.rings(goal, floor), _DEEPEST))
        near = sum(rings)
        start = own if own & near else rings[-1]
        if start != own and (way := travel.slope(self.known, model.at, [place])):
            start &= window.mask(way.path(model.at))
        return bool(ground.ways.flood(goal, near & ~window.mask(blocked) | own) & start)
