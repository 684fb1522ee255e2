"""What a gesture on the board would do, and a bot's action shown the same way."""

from math import dist, inf

from msgspec.structs import replace

from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import capital, say
from undercroft.core.screen.scene import Button, Command, Gesture, Preview, Prop, Route, Viewer
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.battlefield import BOARD
from undercroft.games.warcry.rules import legality, measuring, treasure, victory
from undercroft.games.warcry.scene import (
    abilities,
    doors,
    journeys,
    moves,
    names,
    placing,
    plans,
    prompts,
    reach,
    shapes,
    sheets,
    strikes,
)
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import plane
from undercroft.space.plane import Point

_FINGER = 0.5  # how far off a base a press may land, when the ground there means nothing


def _fighter_at(state: State, at: Point, slack: float = 0) -> Fighter | None:
    near = (each for each in state.in_play if dist(each.at, at) <= each.radius + slack)
    return min(near, key=lambda each: dist(each.at, at) - each.radius, default=None)


def preview(state: State, viewer: Viewer, gesture: Gesture) -> Preview:
    at, origin = shapes.to_board(gesture.at), gesture.origin and shapes.to_board(gesture.origin)
    if not plane.holds(plane.grown(BOARD, 1), at):
        return Preview()
    if gesture.tool == "ruler":
        return _measured(state, origin, at)
    seat, plan = plans.deciding(state, viewer), plans.current(state, viewer)
    if seat and state.tasks and (placed := placing.preview(state, viewer.page, gesture.tool, at)):
        return placed
    if plan and gesture.tool:
        return _aimed(plan, gesture.tool, at)
    ready, pointed = (
        plans.may_activate(state, viewer),
        _fighter_at(state, at, 0 if plan else _FINGER),
    )
    dragged = _fighter_at(state, origin) if origin else None
    is_another = dragged in ready and not (plan and dragged and dragged.id == plan.fighter.id)
    if dragged and is_another:
        plan = plans.activated(state, dragged)
    if plan:
        if pointed and pointed.id == plan.fighter.id:
            return sheets.glance(state, pointed)
        if dragged or not pointed or pointed.seat != seat:
            seen = _acted(plan, at, tuple(map(shapes.to_board, gesture.via)), bool(dragged))
            lit = reach.drawn(plan, "would-reach", second=False) if is_another else []
            return replace(seen, shapes=(*lit, *seen.shapes))
    if pointed and pointed in ready:
        chosen = _chosen(state, pointed)
        return replace(chosen, buttons=(*chosen.buttons, *_friend(state, plan, pointed).buttons))
    if pointed and seat == pointed.seat and not state.tasks:
        return _friend(state, plan, pointed)
    return sheets.glance(state, pointed) if pointed else _scenery(state, at)


def _acted(plan: FighterPlan, at: Point, via: tuple[Point, ...], is_dragged: bool) -> Preview:
    pointed = _fighter_at(plan.state, at)
    if pointed and pointed.seat != plan.fighter.seat and not via and not is_dragged:
        return strikes.preview(plan, pointed)
    if not via and not is_dragged and (places := doors.pointed_at(plan.state, at)):
        return doors.preview(plan, places, at)
    return moves.preview(plan, at, via)


def _chosen(state: State, fighter: Fighter) -> Preview:
    plan, about = plans.activated(state, fighter), sheets.glance(state, fighter)
    label = say("Choose {fighter}", fighter=fighter.name)
    return replace(
        about,
        title=label,
        shapes=tuple(reach.drawn(plan, "would-reach", second=False)),
        buttons=(Button(label, page=fighter.id),),
    )


def _friend(state: State, plan: FighterPlan | None, friend: Fighter) -> Preview:
    if plan and (aimed := [use for use in abilities.uses(plan) if use.target == friend.id]):
        buttons = tuple(abilities.button(plan, use) for use in aimed)
        return replace(abilities.shown(plan, aimed[0]), buttons=buttons)
    refusal = legality.refusal(state, friend.seat, do.Activate(friend.id))
    return replace(sheets.glance(state, friend), refusal=refusal)


def _aimed(plan: FighterPlan, tool: str, at: Point) -> Preview:
    state, fighter = plan.state, plan.fighter
    if tool == "drop":
        if plan.refusal(do.Drop(at)) and fighter.carrying and dist(at, fighter.at) < 3:
            spots = treasure.landings(state, fighter, over_pit=False, is_down=False)
            at = min(spots, key=lambda spot: dist(spot, at))
        return _dropped(plan, do.Drop(at))
    for use in abilities.uses(plan):
        spot = abilities.aim(plan, use)
        target = state.fighter(use.target)
        is_hit = spot and dist(spot, at) <= (target.radius if target else 1)
        if is_hit and tool == f"use:{use.face}:{use.ability}":
            return abilities.shown(plan, use)
    face, _, name = tool.removeprefix("use:").partition(":")
    pointed = _fighter_at(state, at)
    if pointed and face in tuple("123456"):
        return Preview(pointed.name, refusal=plan.refusal(do.Use(name, int(face), pointed.id)))
    return Preview()


def _dropped(plan: FighterPlan, action: do.Drop) -> Preview:
    button = plan.button(say("Drop the treasure"), action)
    if button.refusal:
        return Preview(button.label, refusal=button.refusal)
    if treasure.is_on_bridge(plan.state, plan.fighter):
        warning = say("On a bridge, the winner of a roll-off says where it lands.")
        return Preview(button.label, warnings=(warning,), buttons=(button,))
    token = Prop("new", "treasure", shapes.to_screen(action.at), (1.1, 1.1))
    return Preview(button.label, shapes=(token,), buttons=(button,))


def _measured(state: State, origin: Point | None, at: Point) -> Preview:
    if not origin:
        return Preview(say("Ruler"), lines=(say("Drag, or choose where to measure from."),))
    first, last = _fighter_at(state, origin), _fighter_at(state, at)
    path = state.ground.walls.way(first.at if first else origin, last.at if last else at)
    if not path or plane.length_of(path) == inf:
        return Preview(say("Ruler"), lines=(say("No way leads there round the walls."),))
    for end in (last, first):  # from the rim of a base; twice reversed is the right way round
        path = plane.cut(path, max(0, plane.length_of(path) - (end.radius if end else 0)))[::-1]
    length = say('{length}"', length=f"{plane.length_of(path):.2f}")
    lines = [say("Measured round walls.")] * (len(path) > 2)
    if first and last and first is not last:
        sight = say("Visible") if measuring.is_visible(state, first, last) else say("Not visible")
        is_covered = measuring.has_cover(state, first, last)
        lines.append(
            say("{sight}, in cover.", sight=sight) if is_covered else say("{sight}.", sight=sight)
        )
    line = Route("ruler", "ruler", tuple(map(shapes.to_screen, path)), length)
    return Preview(say("Ruler"), length, tuple(lines), shapes=(line,))


def _scenery(state: State, at: Point) -> Preview:
    terrain = state.terrain
    for objective in state.objectives:
        if dist(objective.at, at) <= 0.75:
            counts = names.by_side(victory.contesting(state, objective.at))
            held = (
                say("held by {side}", side=names.side(objective.holder))
                if objective.holder
                else say("not held")
            )
            zone = shapes.region("zone", "zone", shapes.zone(state.ground, objective.at))
            return Preview(
                say("Objective"),
                held,
                (say('Within 3": {counts}.', counts=counts),),
                shapes=(zone,),
            )
    if any(dist(token.at, at) <= 0.75 for token in state.treasure):
        return Preview(say("Treasure"), lines=(say('A fighter takes it by moving within 1".'),))
    if not terrain.dungeon:
        return Preview()
    for kind, area in state.ground.features:
        if plane.holds(area, at):
            return Preview(capital(kind.noun()), lines=(kind.own_text,) * bool(kind.text))
    for door in terrain.doors:
        if plane.holds(door.area, at):
            return Preview(names.door(door), lines=(doors.how_to_open(state),) * door.sealed)
    if (place := measuring.bridge_under(state, at)) is not None:
        bridge = terrain.bridges[place]
        fate = (
            say("When a move ends on it, it collapses on a 1.")
            if bridge.weakened
            else say("When a move ends on it, it is weakened on a 1.")
        )
        return Preview(names.bridge(bridge), lines=(fate,))
    if state.ground.is_pit(at):
        return Preview(
            say("Pit"), lines=(say("It can be jumped. Whoever stops or falls in is taken down."),)
        )
    return Preview()


def explain(state: State, seat: Seat, action: Action) -> Preview:
    if state.tasks:
        return placing.shown(state, action)
    if isinstance(action, do.Activate) and (fighter := state.fighter(action.fighter)):
        button = Button(
            say("Activate {fighter}", fighter=fighter.name), command=Command((seat,), action)
        )
        return replace(_chosen(state, fighter), title=button.label, buttons=(button,))
    if not state.actor:
        button = Button(say("Pass"), command=Command((seat,), action))
        return Preview(button.label, buttons=(button,))
    plan = FighterPlan(state, state.actor)
    match action:
        case do.Move() | do.Disengage():
            leg = journeys.leg(plan, action)
            return moves.shown((leg,)) if isinstance(leg, journeys.Leg) else Preview(refusal=leg)
        case do.Attack():
            return strikes.shown(strikes.Strike(plan, action))
        case do.Use():
            return abilities.shown(plan, action)
        case do.Pull():
            return doors.pulled(plan, action)
        case do.Drop():
            return _dropped(plan, action)
    button = plan.button(prompts.ending(plan).label, action)
    return Preview(button.label, buttons=(button,))
