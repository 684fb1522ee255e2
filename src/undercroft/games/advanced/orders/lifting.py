"""Getting a party under a portcullis: some lift while others pass, until all are through."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from undercroft.games.advanced import actions as do
from undercroft.games.advanced import odds, travel
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.rules import legality, models, portcullis, routes
from undercroft.games.advanced.rules.portcullis import LIFT_RANGE, WEIGHT
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square

Play = tuple[Model, do.Deed]


def _gates(known: Known, way: travel.Slope, start: Square) -> Iterator[Feature]:
    dungeon = known.dungeon
    for a, b in pairwise([start, *way.path(start)]):
        for gate in dungeon.features_near(b, 1):
            is_under = {(a, b), (b, a)} & set(gate.sides) if gate.sides else b in gate.squares
            if gate.kind == "portcullis" and is_under:
                yield gate


def gates_between(known: Known, start: Square, goal: Square) -> list[Feature]:
    """Raised or not, in the order that they are met."""
    way = travel.slope(known, start, [goal])
    return list(_gates(known, way, start)) if way else []


def passage(known: Known, company: Sequence[Model], goal: Square) -> "Passage | None":
    """Under the first portcullis that the hindmost would meet, if there is any."""
    if all(feature.kind != "portcullis" for feature in known.dungeon.features.values()):
        return None  # nearly always; and every march's preview asks
    before = {model.id: gates_between(known, model.at, goal) for model in company}
    if not (gates := max(before.values(), key=len)):
        return None
    behind = [model for model in company if gates[0] in before[model.id]]
    return Passage(known, gates[0], company, behind, goal)


def _strength(model: Model) -> int:
    return 0 if model.has("helpless") else models.value(model, "s")


def _wait(strength: int) -> float:
    """The turns that a lift takes, on average."""
    return 1 / float(odds.at_least(WEIGHT - strength)) if WEIGHT - strength <= 12 else inf


class Passage:
    def __init__(
        self,
        known: Known,
        gate: Feature,
        company: Sequence[Model],
        behind: list[Model],
        goal: Square,
    ) -> None:
        self.known, self.gate, self.company, self.goal = known, gate, company, goal
        self.ahead = [model for model in company if model not in behind]
        way = travel.slope(known, behind[0].at, [goal])
        assert way
        self.beyond = self._beyond(way)
        # If they cannot all stand there, a lane is left for the rest to go right on by.
        self.is_crowded = len(company) > len(self.beyond)
        lane = self._lane(way) if self.is_crowded else []
        self.berths = [square for square in self.beyond if square not in lane]
        taken = [model.at for model in known.standing]
        self.mouth = [s for s, gap in self.beyond.items() if gap == 1 and s not in taken]
        free = [square for square in self.berths if square not in taken]
        self.posts = [square for square in free if square not in self.mouth]
        self.behind = sorted(
            behind, key=lambda m: travel.steps_to(known, m.at, self.mouth or [goal])
        )
        # Those who are through, and out of range, come back to help.
        away = [m for m in self.ahead if not self._is_in_range(m) and self._can_return(m)]
        self.returning = away[: len(self.posts)]

    def _lane(self, way: travel.Slope) -> list[Square]:
        ends = sorted(self.beyond, key=lambda square: (self.beyond[square], way.steps(square)))
        return [ends[0], *way.path(ends[0])] if ends else []

    def _can_return(self, model: Model) -> bool:
        return bool(self.posts) and not gates_between(self.known, model.at, self.posts[0])

    def _beyond(self, way: travel.Slope) -> dict[Square, int]:
        """The squares on the far side from which it can be lifted, with their gaps."""
        known, gate = self.known, self.gate
        ground = terrain.around(known.dungeon, gate.at)
        near = ground.window.mask(gate.area)
        for _ in range(LIFT_RANGE):
            near |= ground.ways.beside(near)
        return {
            square: gap
            for square in ground.window.squares(near & ground.footing & ~ground.pits)
            if 0 < (gap := portcullis.gap(known, gate, square)) <= LIFT_RANGE
            and way.steps(square) is not None
            and gate not in _gates(known, way, square)
        }

    def _is_in_range(self, model: Model) -> bool:
        return portcullis.gap(self.known, self.gate, model.at) <= LIFT_RANGE

    def _waits(self) -> list[float]:
        """For each place in the queue, the turns until all from there on are through."""
        queue = list(map(_strength, self.behind))
        helpers = list(map(_strength, (*filter(self._is_in_range, self.ahead), *self.returning)))

        def wait(first: int, end: int) -> float:
            far = (helpers + queue[:first])[: len(self.berths)]
            return _wait(sum(far) + sum(queue[end : first + len(self.beyond)]))

        waits = [0.0] * (len(queue) + 1)
        for first in reversed(range(len(queue))):
            ends = range(first + 1, len(waits))
            waits[first] = min(wait(first, end) + waits[end] for end in ends)
        return waits

    @property
    def turns_to_lift(self) -> float:
        """On average; infinite if they are too few."""
        return self._waits()[0]

    @property
    def turns_to_hack(self) -> float:
        hackers = min(len(self.behind), len(self.gate.sides or self.gate.squares))
        return 1 / (1 - float(odds.at_most(portcullis.BREAKS_ON - 1)) ** hackers)

    def play(self) -> Play | None:
        """None when no more can be done in this turn."""
        plays = self._passing() if self.gate.raised else self._raising()
        return next((p for p in plays if not legality.deed_refusal(self.known, *p)), None)

    @property
    def is_stuck(self) -> bool:
        """Given that there is no play: whether another turn would be no better."""
        if not self.gate.raised:
            return all(m.go.is_fresh for m in self.company)
        return any(m.go.is_fresh for m in self.behind) and not any(m.go.moved for m in self.company)

    def _raising(self) -> Iterator[Play]:
        stragglers = [model for model in self.behind if not self._is_in_range(model)]
        for model in self.behind if any(m.go.is_fresh for m in stragglers) else ():
            yield from self._toward(model, [self.goal])
        for model in self.ahead:
            is_in_lane = model.at in self.beyond and model.at not in self.berths
            if is_in_lane or (not self.mouth and self.beyond.get(model.at) == 1):
                yield from self._landing(model, 1)
            elif model in self.returning:
                yield from self._toward(model, self.posts)
        yield from self._lifts()

    def _lifts(self) -> Iterator[Play]:
        """As many are left free to pass as will get the whole party through soonest."""
        known, waits = self.known, self._waits()
        ready = [m for m in self.company if not portcullis.lifter_refusal(known, m, self.gate)]
        plans = []
        for count, passer in enumerate(self.behind, 1):
            if not passer.go.is_fresh:
                break
            lifters = [model for model in ready if model not in self.behind[:count]]
            plans.append((_wait(sum(map(_strength, lifters))) + waits[count], -count, lifters))
        if plans and (best := min(plans))[0] < inf:
            first, *helpers = best[2]
            yield first, do.Lift(first.id, self.gate.id, tuple(model.id for model in helpers))

    def _passing(self) -> Iterator[Play]:
        for model in self.behind:
            if model.go.is_fresh:
                yield from self._landing(model, 1 if self.is_crowded else len(self.behind))

    def _landing(self, model: Model, count: int) -> Iterator[Play]:
        """As deep as he can still lift from; or right on, if so many would not fit there."""
        walker = routes.walker(self.known, model)
        ground = walker.ground
        wanted = ground.window.mask(self.berths) & ~ground.frontier & ~walker.shun
        rings = walker.rings(walker.through)[1:]
        free = [square for ring in rings for square in ground.window.squares(ring & wanted)]
        if len(free) >= count:
            yield model, do.Move(model.id, max(reversed(free), key=self.beyond.__getitem__))
        yield from self._toward(model, [self.goal])

    def _toward(self, model: Model, goals: Sequence[Square]) -> Iterator[Play]:
        deed = None if model.go.done else travel.next_step(self.known, model, goals)
        if deed and not isinstance(deed, do.Hack):
            yield model, deed
