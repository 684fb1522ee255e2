"""The choices outside activations: what each offers, forbids and does (WC-PLN-1, WC-PLN-6)."""

from collections.abc import Iterator
from itertools import islice

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.battlefield import DEPLOYMENTS, EDGES, GROUPS
from undercroft.games.warcry.rules import (
    deploying,
    dice,
    feature_sites,
    initiative,
    markers,
    reserves,
)
from undercroft.games.warcry.state import SET_UP, State, Task, TaskKind, rival

_ANSWERS: dict[TaskKind, tuple[type, ...]] = {
    "roles": (do.ChooseRole,),
    "groups": (do.Assign,),
    "feature": (do.PlaceFeature,),
    "pair": (do.PlaceFeature,),
    "tunnels": (do.ChooseTunnels,),
    "deploy": (do.Deploy,),
    "marker": (do.PlaceMarker,),
    "edge": (do.NameEdge,),
    "wild": (do.UseWild, do.SaveWild),
    "reserve": (do.Deploy,),
    "removal": (do.RemoveTreasure,),
    "starter": (do.ChooseStart,),
}
_SITES, _SPOTS = 3, 40  # how many places are offered, of the endless legal ones


def may_delegate(task: Task) -> bool:
    """The way out of an Escape is the attacker's best weapon, so it is never left to chance."""
    return task.kind in SET_UP and task.kind != "edge"


def offers(state: State, skip: int = 0) -> Iterator[Action]:
    """Legal answers to the present task. With none, it is over."""
    task = state.tasks[0]
    match task.kind:
        case "roles":
            yield from (do.ChooseRole(True), do.ChooseRole(False))
        case "groups":
            loose = [each for each in state.warband(task.seat) if not each.group]
            for fighter in sorted(loose, key=lambda fighter: -fighter.profile.points):
                yield from (
                    do.Assign(fighter.id, g) for g in deploying.open_groups(state, task.seat)
                )
        case "feature" | "pair":
            for kind in feature_sites.kinds(state):
                yield from islice(feature_sites.sites(state.ground, kind, skip), _SITES)
        case "tunnels":
            yield from (do.ChooseTunnels(True), do.ChooseTunnels(False))
        case "deploy":
            for fighter in sorted(deploying.due(state), key=lambda each: -each.radius)[:1]:
                spots = deploying.deployment_spots(state, fighter)
                yield from (do.Deploy(fighter.id, at) for at in spots[:: len(spots) // _SPOTS + 1])
        case "marker":
            spots = markers.spots(state)
            yield from map(do.PlaceMarker, spots[:: len(spots) // _SPOTS + 1])
        case "edge":
            yield from map(do.NameEdge, EDGES)
        case "wild" if state.sides[task.seat].wild:
            faces = [f for f in range(7) if not initiative.wild_refusal(state, task.seat, f)]
            yield do.SaveWild()
            yield from map(do.UseWild, faces)
        case "reserve":
            for fighter in deploying.due(state):
                if spots := reserves.arrival_spots(state, fighter, each_way=1):
                    yield from (do.Deploy(fighter.id, at) for at in spots)
                    return
        case "removal":
            yield from (do.RemoveTreasure(token.id) for token in state.treasure)
        case "starter":
            yield from (do.ChooseStart(True), do.ChooseStart(False))


def is_over(state: State) -> bool:
    kind = state.tasks[0].kind
    if kind == "deploy":
        return not deploying.due(state)
    if kind == "reserve":
        return not any(reserves.has_room_to_arrive(state, each) for each in deploying.due(state))
    return next(offers(state), None) is None


def refusal(state: State, seat: Seat, action: Action) -> Refusal | None:
    task = state.tasks[0]
    if isinstance(action, do.Delegate) and may_delegate(task) and not state.sides[seat].delegated:
        return None
    if seat != task.seat or not isinstance(action, _ANSWERS[task.kind]):
        return Refusal(
            "WC-PLN-1" if task.kind in SET_UP else "WC-RND-1", say("That is not due now.")
        )
    match action:
        case do.Assign():
            return deploying.assign_refusal(state, seat, action)
        case do.PlaceFeature():
            return feature_sites.refusal(state, action)
        case do.Deploy():
            return deploying.deploy_refusal(state, action)
        case do.PlaceMarker(at):
            return markers.refusal(state, at)
        case do.UseWild(face):
            return initiative.wild_refusal(state, seat, face)
        case do.RemoveTreasure(marker) if all(token.id != marker for token in state.treasure):
            return Refusal("WC-VIC-7", say("Only treasure that lies loose can be removed."))
    return None


def apply(state: State, table: Table, seat: Seat, action: Action) -> None:
    match action:
        case do.Delegate():
            state.sides[seat].delegated = True
        case do.Assign():
            deploying.assign(state, table, action)
        case do.PlaceFeature():
            feature_sites.place(state, table, seat, action)
        case do.Deploy():
            deploying.deploy(state, table, action)
        case do.UseWild(face):
            initiative.use_wild(state, table, seat, face)
        case _:
            state.tasks.pop(0)
            _decide(state, table, seat, action)


def _decide(state: State, table: Table, seat: Seat, action: Action) -> None:
    """The tasks that take one answer."""
    match action:
        case do.ChooseRole(attacks):
            state.attacker = seat if attacks else rival(seat)
            table.tell("WC-WAR-6", ev.Chose(seat, "attacker" if attacks else "defender"))
            turns = (rival(state.attacker), state.attacker)
            state.tasks = [Task("groups", each) for each in turns]
            state.tasks += [Task("feature", each) for each in turns * state.features_each]
        case do.ChooseTunnels(red):
            cards = DEPLOYMENTS[state.deployment - 1]
            state.sides[seat].tunnels = dict(cards[not red])
            state.sides[rival(seat)].tunnels = dict(cards[red])
            table.tell("WC-PLN-6", ev.Chose(seat, "red-tunnels" if red else "blue-tunnels"))
            turns = (state.attacker, rival(state.attacker))
            state.tasks = [
                Task("deploy", each, group)
                for group in GROUPS
                for each in turns
                if group in state.sides[each].tunnels
            ] + markers.tasks(state)
        case do.PlaceMarker(at):
            markers.place(state, table, seat, at)
        case do.NameEdge(edge):
            state.edge = edge
            table.tell("WC-VIC-6", ev.Chose(seat, "edge", edge))
        case do.SaveWild():
            table.tell("WC-RND-4", ev.Chose(seat, "save"))
        case do.RemoveTreasure(marker):
            state.treasure = [token for token in state.treasure if token.id != marker]
            table.tell("WC-VIC-3", ev.Chose(seat, "removal"))
        case do.ChooseStart(first):
            state.turn = seat if first else rival(seat)
            table.tell("WC-RND-6", ev.Chose(seat, "first" if first else "second"))


def decide_for(state: State, table: Table) -> None:
    """For a seat that has delegated: even groups, the front of the tunnel, and all else by lot."""
    task = state.tasks[0]
    if task.kind in ("groups", "deploy"):
        apply(state, table, task.seat, next(offers(state)))
        return
    skip = dice.lot(table, task.seat, 997) if task.kind in ("feature", "pair") else 0
    if choices := [each for each in offers(state, skip) if not _alters_the_map(state, each)]:
        apply(state, table, task.seat, choices[dice.lot(table, task.seat, len(choices))])
    else:
        state.tasks.pop(0)


def _alters_the_map(state: State, action: Action) -> bool:
    """The referee leaves its walls and doors as they were drawn (WC-PLN-11)."""
    return isinstance(action, do.PlaceFeature) and bool(state.content.feature(action.kind).clears)
