"""Going down, coming up, going home, and the quest's end (AHQ-GEN-12 to 16, AHQ-TOWN-6)."""

from functools import partial

from undercroft.core.engine.game import Outcome, Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import listed, say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import TakeStairs
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Feature, level_of
from undercroft.games.advanced.rules import (
    aftermath,
    counters,
    designs,
    encounters,
    exploring,
    gear,
    goals,
    placing,
    town,
)
from undercroft.games.advanced.state import HEROES_SIDE, Known, Model, State


def gathered(known: Known, stairs: Feature) -> list[Model]:
    """Those on or beside the stairs, or in an unbroken chain of allies that reaches them."""
    ground = terrain.around(known.dungeon, stairs.at, 2 + len(known.party))
    waiting, chain, links = [model for model in known.party if model.at], [], list(stairs.area)
    while links:
        touched = 0
        for square in links:
            touched |= ground.bits[square] | ground.beside[square]
        near = [model for model in waiting if ground.bits[model.at] & touched]
        waiting = [model for model in waiting if not ground.bits[model.at] & touched]
        chain += near
        links = [model.at for model in near if model.life == "alive"]
    return chain


def take_refusal(known: Known, model: Model, action: TakeStairs) -> Refusal | None:
    stairs = known.dungeon.features.get(action.feature)
    if not stairs or stairs.kind not in ("stairs-out", "stairs-down"):
        return Refusal("AHQ-GEN-13", say("Those are no stairs."))
    if refusal := goals.stairs_refusal(known, stairs):
        return refusal
    there = [each.id for each in gathered(known, stairs)]
    if late := [each.noun() for each in known.able if each.id not in there]:
        return Refusal(
            "AHQ-GEN-13",
            say("The party goes together. Not there yet: {models}.", models=listed(late, ", ")),
        )
    return None


def take(state: State, table: Table, action: TakeStairs) -> None:
    """Whoever is not there is abandoned. In combat it is an escape (AHQ-COM-10)."""
    known, dungeon = state.known, state.known.dungeon
    stairs = dungeon.features[action.feature]
    there = [model.id for model in gathered(known, stairs)]
    for model in [model for model in known.party if model.at and model.id not in there]:
        aftermath.abandon(known, table, model)
    exploring.explore_entered(state, table)
    if known.fight:
        aftermath.end_combat(known, table, escaped=True)
    encounters.send_home(known)
    for feature in [dungeon.features[number] for number in known.timed]:
        if feature.kind != "portcullis":
            known.timed.remove(feature.id)
            dungeon.remove(feature)
    level, is_down = dungeon.level(stairs.at), stairs.kind == "stairs-down"
    depth = goals.depth_beyond(known, stairs)
    if is_down:
        level.descent = stairs.id
    if not depth:
        table.tell("AHQ-GEN-13", ev.StairsTaken(0, down=False))
        _go_home(state, table)
        return
    _come_to(state, table, depth, is_down, "AHQ-GEN-13", ev.StairsTaken(depth, is_down))
    known.phase, known.phase_over = "stairs", True


def _come_to(
    state: State, table: Table, depth: int, from_above: bool, rule: str, news: ev.AnyEvent
) -> None:
    """The news is told once there is a level to show, and before a designed one is described."""
    known, everyone = state.known, isinstance(news, ev.ExpeditionBegan)
    drawn = designs.begin_level(state, table, depth, partial(table.tell, rule, news))
    _arrive(known, drawn or _stairs_on(known, depth, from_above), everyone)
    if not drawn:
        table.tell(rule, news)


def _stairs_on(known: Known, depth: int, from_above: bool) -> Feature:
    dungeon = known.dungeon
    for level in dungeon.levels:
        if level.depth == depth and not level.below_grate:
            return dungeon.features[level.stairs[0] if from_above else level.descent or 0]
    return exploring.begin_level(dungeon, depth)


def _arrive(known: Known, stairs: Feature, everyone: bool) -> None:
    """In marching order, so the first of them take the stairs' own squares."""
    coming = [m for m in known.party if m.at or (everyone and m.life == "alive")]
    known.level = level_of(stairs.at)
    for model in coming:
        model.at = 0
    for model in coming:
        if not model.carried_by:
            taken = [other.at for other in known.standing]
            square = next((s for s in stairs.area if s not in taken), stairs.at)
            placing.set_square(known, model, placing.nearest_free(known, model, square) or square)
            counters.tread(known, (model.at,))


def set_out(state: State, table: Table) -> None:
    """Spare gold is stored. Each expedition starts at the entrance."""
    known = state.known
    for hero in known.heroes:
        hero.stored, hero.gold, hero.free_components = hero.gold, 0, 0
    known.expedition += 1
    known.phase, known.phase_over = "stairs", True
    _come_to(state, table, 1, True, "AHQ-GEN-2", ev.ExpeditionBegan(known.expedition))


def _go_home(state: State, table: Table) -> None:
    known = state.known
    prize = known.catalogue.prize
    won = sum(gear.take_all(model, prize) for model in known.party)
    for pile in [pile for pile in known.piles if prize in pile.gear]:
        gear.add(pile.gear, prize, -1)
        gear.lose(known, {prize: 1})
    known.piles = [pile for pile in known.piles if pile.gold or pile.gear]
    counters.discard_all(state)
    is_fetch = [task.kind for task in known.goals] in ([], ["fetch"])
    goals.come_home(known, table, bool(won), is_told=not is_fetch)
    if is_fetch and won:
        win(state, table, "treasure", "AHQ-GEN-12")
    elif not is_fetch and goals.are_met(known):
        win(state, table, "goals", goals.RULE)
    else:
        town.settle_accounts(state, table)
        town.arrive(state, table)


def win(state: State, table: Table, reason: str, rule: str) -> None:
    """From wherever it is, the party goes home and is paid."""
    known, scenario = state.known, state.hidden.scenario
    if known.phase != "town":
        known.monsters, known.fight = [], None
        town.settle_accounts(state, table)
    if scenario.ending:
        table.tell("AHQ-GEN-12", ev.Told(scenario.ending))
    for hero in known.heroes if scenario.reward else ():
        hero.gold += scenario.reward
        table.tell("AHQ-GEN-12", ev.Did(hero.who, "rewarded", amount=scenario.reward))
    finish(known, table, HEROES_SIDE, reason, rule)


def finish(known: Known, table: Table, winner: str, reason: str, rule: str) -> None:
    known.outcome = Outcome(winner, reason)
    table.tell(rule, ev.Ended(winner, reason))
