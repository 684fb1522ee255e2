"""Pointing at a lever or a sealed door."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text, say
from undercroft.core.screen.scene import Button, Preview
from undercroft.games.warcry.actions import Pull, Use
from undercroft.games.warcry.rules import features, measuring
from undercroft.games.warcry.scene import abilities, journeys, moves
from undercroft.games.warcry.scene.journeys import Leg
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.games.warcry.state import State
from undercroft.games.warcry.vocabulary.terms import COSTS
from undercroft.space import batch, plane
from undercroft.space.plane import Point, Rect

_GRASP = 0.2  # how far off a small thing the pointer may be


def how_to_open(state: State) -> Text:
    for ability in state.content.common:
        if ability.target.side == "door":
            cost = COSTS[ability.cost]
            return say(
                "A sealed door opens to its lever, or to {ability}, which takes a {cost}.",
                ability=ability.noun(),
                cost=cost,
            )
    return say("A sealed door opens to its lever.")


def _sealed(state: State) -> dict[int, Rect]:
    places = range(len(state.terrain.doors))
    return {place: door for place in places if (door := features.sealed_door(state, place))}


def pointed_at(state: State, at: Point) -> list[int]:
    """The sealed door there, or those that the lever there serves."""
    land, doors = state.ground, _sealed(state)
    for lever in land.levers:
        if plane.gap_to(lever, at) <= _GRASP:
            return [n for n, door in doors.items() if land.walls.are_within(lever, door, 1)]
    return [n for n, door in doors.items() if plane.gap_to(door, at) <= _GRASP]


def pulled(plan: FighterPlan, action: Pull) -> Preview:
    button = plan.button(say("Pull the lever"), action, say("Opens the sealed door."), "WC-FEA-4")
    return Preview(
        button.label, lines=(say("The door opens. It takes an action."),), buttons=(button,)
    )


def pulls(plan: FighterPlan) -> list[Button]:
    legal = [Pull(place) for place in _sealed(plan.state) if not plan.refusal(Pull(place))]
    return [pulled(plan, action).buttons[0] for action in legal]


def _breaches(plan: FighterPlan, place: int) -> list[Use]:
    own = plan.fighter.abilities
    return [
        u for u in abilities.uses(plan) if own[u.ability].target.side == "door" and u.door == place
    ]


def _after(leg: Leg, deed: Preview) -> Preview:
    return replace(
        deed,
        title=moves.then(deed.title),
        warnings=moves.warnings((leg,)),
        shapes=moves.drawn((leg,)),
        buttons=tuple(replace(each, label=moves.then(each.label)) for each in deed.buttons),
    )


def _ways(plan: FighterPlan, place: int) -> Iterator[Preview]:
    state, fighter, door = plan.state, plan.fighter, plan.state.terrain.doors[place].area
    spots = batch.points_of(batch.lattice(plane.grown(door, 2 + fighter.radius), 0.5))
    if not plan.refusal(Pull(place)):
        yield pulled(plan, Pull(place))
    else:
        leg = journeys.approach(
            plan, spots, lambda at: bool(features.lever_for(state, fighter, door, at))
        )
        if leg and not (after := leg.after).refusal(Pull(place)):
            yield _after(leg, pulled(after, Pull(place)))
    if here := _breaches(plan, place):
        yield from (abilities.shown(plan, use) for use in here)
    elif leg := journeys.approach(
        plan, spots, lambda at: measuring.near_area(state, fighter, door, 1, at)
    ):
        after = leg.after
        yield from (_after(leg, abilities.shown(after, use)) for use in _breaches(after, place))


def preview(plan: FighterPlan, places: list[int], at: Point) -> Preview:
    if ways := [way for place in places for way in _ways(plan, place)]:
        return replace(ways[0], buttons=tuple(way.buttons[0] for way in ways))
    nearer = moves.preview(plan, at)
    if nearer.buttons:
        return replace(nearer, lines=(how_to_open(plan.state), *nearer.lines))
    return Preview(say("Sealed door"), refusal=Refusal("WC-FEA-4", how_to_open(plan.state)))
