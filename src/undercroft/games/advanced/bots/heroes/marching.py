"""A model's exploration turn: the party goes on its errand together, and the opener goes last."""

from typing import cast

from msgspec.structs import replace

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import travel
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots.heroes import (
    free_actions,
    planning,
    spells,
    valuation,
    wayfinding,
)
from undercroft.games.advanced.bots.heroes.errands import Errand
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn, is_impatient
from undercroft.games.advanced.dungeon.tiles import level_of
from undercroft.games.advanced.rules import doors, goals, legality, models, routes
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Mask, Square, first_in

LEASH = 6  # squares that the first may be ahead of the last, and one more for each in the party
STRAYED = 10  # squares past that at which they turn back for him
AT_DOOR, AT_JUNCTION = 3, 7  # likewise, how near all must be before it is opened or entered
FRESH = 0.9

_OBSTACLES: dict[type, Text] = {
    do.Disarm: say("This trap is in the way."),
    do.Hack: say("This portcullis is in the way."),
    do.Leap: say("There is no way round: leaping."),
    do.Climb: say("Climbing out of the pit."),
    do.Use: say("These vermin are in the way."),
    do.Open: say("The way lies through this door."),
}


def choose(turn: Turn) -> Pick:
    known, model = turn.known, turn.model
    if model.go.moved and not models.points(known, model) and not turn.is_last:
        return turn.stay(say("As far as can be gone this turn."))
    if choice := spells.aid(turn) or free_actions.chore(turn):
        return choice
    turn.errand = turn.errand or planning.plan(turn)
    return March(turn, turn.errand).choose() if turn.errand else None


def describe(step: do.Deed | None, going: Text) -> Text:
    return _OBSTACLES.get(type(step), going)


class March:
    def __init__(self, turn: Turn, errand: Errand) -> None:
        self.turn, self.errand, self.known, self.model = turn, errand, turn.known, turn.model
        self.party = [m for m in turn.party if level_of(m.at) == level_of(turn.model.at)]
        self.steps = {
            m.id: wayfinding.steps(turn.known.dungeon, m.at, errand.goals) or 0 for m in self.party
        }
        self.doer, self.path = self._doer()

    def choose(self) -> Pick:
        turn, errand, model = self.turn, self.errand, self.model
        if errand.kind == "search" and (choice := spells.make_door(turn, errand.goals[0])):
            return choice
        if errand.ends_phase:
            is_due = turn.is_last and self._is_gathered()
        else:
            is_due = not errand.doers or model is self.doer
        is_his = model is self.doer or not errand.doers
        if is_due and is_his and (choice := turn.attempt(errand.deed(model), errand.doing)):
            return choice
        if turn.may_yield and (first := self._next()) is not model:
            return turn.yield_to(first, say("Letting {first} go first.", first=first.noun("the")))
        way = wayfinding.slope(self.known, model.at, errand.goals)
        if not way:
            return self._give_up()
        if is_due and is_his and errand.kind == "junction" and model.at in errand.goals:
            return turn.attempt(do.Move(model.id, self.path[-1]), errand.going)
        return self._walk(way, is_due) or self._idle()

    def _doer(self) -> tuple[Model | None, tuple[Square, ...]]:
        """Who can get there this turn once the rest have made way, and by which squares."""
        known, errand = self.known, self.errand
        if not errand.doers:
            return None, ()
        # One who stands in a doorway would hold up all the rest by waiting.
        doers = sorted(
            errand.doers,
            key=lambda m: (m.at not in errand.goals, bool(doors.doors_at(known, m.at))),
        )
        # Those in his way may be too tightly packed to leave it: then one of them does it.
        is_forced = is_impatient(known)
        spare = [m for m in self.party if not m.has("helpless") and errand.ends_phase]
        near = [m for m in spare if self.steps[m.id] <= 1 and valuation.is_fighter(m)]
        if errand.kind == "chest":
            near = []
        tries = [(m, False) for m in (*doers, *near)]
        tries += [(m, False) for m in spare] if is_forced else []
        for model, shoves in (*tries, *((m, True) for m in doers)):
            if model.go.done or (model.go.moved and not self.turn.is_last):
                continue
            if model.at in errand.goals and errand.kind != "junction":
                return model, ()
            if path := self._path(model, shoves):
                return model, path
        return None, ()

    def _path(self, model: Model, shoves: bool) -> tuple[Square, ...]:
        """With `shoves`, through the squares of those who have yet to move."""
        if self.steps[model.id] > models.points(self.known, model) + 2:
            return ()
        walker = routes.walker(self.known, model)
        window = walker.ground.window
        if shoves:
            movers = window.mask(m.at for m in self.turn.waiting) & walker.ground.footing
            walker = replace(walker, through=walker.through | movers)
        return walker.route(window.mask(self.errand.goals))

    def _next(self) -> Model:
        """Those in front go first, to leave room for those behind."""
        errand, waiting = self.errand, [m for m in self.turn.waiting if m.id in self.steps]
        if not errand.ends_phase:
            for model in waiting:
                deed = errand.deed(model) if model is self.doer or not errand.doers else None
                if deed and not legality.deed_refusal(self.known, model, deed):
                    return model
        if len(waiting) == 1:  # the others are down a rope
            return next(model for model in self.turn.waiting if model is not self.model)
        return min(waiting, key=lambda model: (model is self.doer, self.steps[model.id]))

    def _is_gathered(self) -> bool:
        if self.errand.kind not in ("door", "junction"):
            return True
        near = (AT_DOOR if self.errand.kind == "door" else AT_JUNCTION) + len(self.party)
        near += LEASH * is_impatient(self.known)
        is_whole = not any(model.is_thrall for model in self.known.able)
        return is_whole and all(self.steps[m.id] <= near for m in self.party if m is not self.model)

    def _avoided(self, way: travel.Slope, is_due: bool) -> Mask:
        errand, model, ground = self.errand, self.model, way.ground
        avoid = (
            0 if self.turn.is_last and (is_due or errand.kind != "junction") else ground.frontier
        )
        if errand.doers and model is not self.doer:
            avoid |= ground.window.mask((*self.path, *errand.goals, *errand.danger))
            if not self.doer and any(model is each for each in errand.doers):
                avoid = ground.frontier
        if model.role != "hero" and not way.is_clear:  # only a Hero disarms, and he must get by
            near, dungeon = ground.edges.beside(ground.barred), self.known.dungeon
            gaps = (each for each in dungeon.exits_of(dungeon.section(model.at)) if each.is_door)
            doorways = ground.window.mask(side for each in gaps for side in each.sides[0])
            avoid |= near | doorways & ground.edges.within(near, ground.floor, 2)
        return avoid

    def _walk(self, way: travel.Slope, is_due: bool) -> Pick:
        turn, known, model = self.turn, self.known, self.model
        behind = [self.steps[m.id] - _stride(known, m) for m in self.party]
        last, lead = self.party[behind.index(max(behind))], max(behind) - self.steps[model.id]
        slack = LEASH + len(self.party) - lead
        if slack < -STRAYED and not model.go.moved:
            back = wayfinding.slope(known, model.at, [last.at])
            step = back and travel.step_down(known, model, back, back.ground.frontier, -slack)
            if isinstance(step, do.Move):
                return turn.attempt(step, say("Going back for {last}.", last=last.noun("the")))
        avoid = self._avoided(way, is_due)
        step = travel.step_down(known, model, way, avoid, max(0, slack))
        # It ends the phase. But whoever is in front on a task is never the last to play.
        may_open = turn.is_last or (self.errand.kind == "task" and is_impatient(known))
        if isinstance(step, do.Open) and not may_open:
            step = None
        if step:  # it is legal
            return Decision(cast(Action, step), describe(step, self.errand.going))
        if choice := self._make_way(way, avoid):
            return choice
        return turn.stay(say("Waiting for {last}.", last=last.noun("the"))) if slack <= 0 else None

    def _make_way(self, way: travel.Slope, avoid: Mask) -> Pick:
        known, model, window = self.known, self.model, way.ground.window
        if not window.bit(model.at) & avoid:
            return None
        if routes.is_in_pit(known, model):
            return None
        free = travel.safe_reach(known, model, way) & ~avoid
        best = next((ring & free for ring in way.rings if ring & free), 0)
        best = best or way.edges.nearest(window.bit(model.at), way.ground.floor, free)
        step = do.Move(model.id, window.square(first_in(best))) if best else None
        return self.turn.attempt(step, say("Standing clear."))

    def _idle(self) -> Pick:
        """With his action still unspent."""
        turn, model = self.turn, self.model
        if model.go.moved or model.go.acted:
            return turn.stay(say("In place."))
        if self.errand.kind == "door" and (choice := spells.spy(turn, self.errand.goals[0])):
            return choice
        is_hurried = self.errand.kind == "stairs" or goals.is_hurried(self.known)
        if not is_hurried and valuation.vigour(self.known) >= FRESH:
            why = say("A spare moment, and the party is fresh: searching.")
            if choice := turn.attempt(do.SearchTreasure(model.id), why):
                return choice
        return turn.stay(say("Waiting for the others."))

    def _give_up(self) -> Pick:
        """Only for one who has no way at all to the rest, when they have one onward."""
        known, model = self.known, self.model
        others = [m for m in self.party if m is not model and m.role == "hero"]
        if any(wayfinding.slope(known, other.at, self.errand.goals) for other in others):
            return self.turn.abandon()
        return None


def _stride(known: Known, model: Model) -> int:
    return 0 if routes.is_in_pit(known, model) else models.points(known, model)
