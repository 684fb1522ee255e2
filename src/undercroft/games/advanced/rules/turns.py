"""The order of phases (AHQ-EXP-1, AHQ-EXP-5, AHQ-COM-1 to AHQ-COM-5, AHQ-SUR-3)."""

from undercroft.core.engine.table import Seat, Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import (
    aftermath,
    arrivals,
    auras,
    carrying,
    counters,
    encounters,
    exploring,
    models,
    phases,
    rolls,
    solo,
    stairs,
    statuses,
    surprise,
    timing,
    triggers,
    zones,
)
from undercroft.games.advanced.state import HEROES_SIDE, MASTER, MASTER_SIDE, Known, Model, State

RESTRAINT = 3


def to_act(known: Known) -> list[Seat]:
    """In the Hero phase, the next in marching order; but any of the party may step in."""
    if known.outcome:
        return []
    if known.phase == "town":
        return known.shopping
    if known.phase == "heroes":
        return [phases.to_play(known)[0].seat]
    if known.phase != "master" and surprise.placer(known) == HEROES_SIDE:
        return [models.leader(known).seat]
    return [MASTER]


def settle(state: State, table: Table) -> None:
    """After an action: carry play on until a seat has something to decide."""
    known = state.known
    while not known.outcome and not _is_lost(known, table):
        if not (known.goals and triggers.advance(state, table)) and not _advance(state, table):
            break
    if state.hidden.armed:
        counters.take_back_stale(state, table)


def _is_lost(known: Known, table: Table) -> bool:
    """Sleep alone never loses the game (AHQ-KO-4, AHQ-HAZ-16), nor does a potion yet to work."""
    for hero in known.party:
        if (
            hero.role == "hero"
            and hero.life == "alive"
            and (hero.wounds > 0 or hero.has("mending"))
        ):
            return False
    stairs.finish(known, table, MASTER_SIDE, "fallen", "AHQ-KO-4")
    return True


def _advance(state: State, table: Table) -> bool:
    """One step of the sequence, if one is due."""
    known = state.known
    if known.phase == "town":
        if not known.shopping:
            stairs.set_out(state, table)
        return not known.shopping
    if known.catalogue.has_auras:
        auras.renew(known)
    if known.fight:
        zones.refocus(known)
    if known.phase == "heroes":
        carrying.wake(known, table)
        if encounters.rouse(known, table) or known.met:
            known.phase_over |= not known.fight
    is_won = bool(known.fight) and not known.monsters
    waits_for_master = known.phase != "heroes" and known.has_master
    is_busy = known.is_placing or waits_for_master or phases.to_play(known)
    if is_busy and not known.phase_over and not is_won:
        return False
    known.phase_over, known.active = False, ""
    match known.phase:
        case "stairs":
            _end_turn(state, table)
        case "heroes":
            _end_hero_phase(state, table)
        case "master":
            exploring.explore_entered(state, table)  # AHQ-COM-4
            _end_turn(state, table)
        case "placing" if known.has_master:
            known.phase = "nudging"
        case "placing":
            known.phase = "nudging"
            surprise.nudge_forward(known, table)
            known.phase_over = True
        case "nudging":
            assert known.fight
            _begin_turn(state, table, surprised=known.fight.surprised == HEROES_SIDE)
    return True


def _begin_turn(state: State, table: Table, surprised: bool = False) -> None:
    known = state.known
    timing.begin_turn(state, table)
    if surprised:
        _begin_master_phase(state, table)
        return
    known.phase = "heroes"
    for monster in known.monsters:
        monster.confronted = True
    _test_nerves(known, table)


def _end_hero_phase(state: State, table: Table) -> None:
    known = state.known
    exploring.explore_entered(state, table)
    if known.fight:
        arrivals.reinforce(known, table)
    if known.fight and not known.monsters:
        _end_turn(state, table)
    else:
        _begin_master_phase(state, table)


def _begin_master_phase(state: State, table: Table) -> None:
    known = state.known
    known.phase = "master"
    for model in known.party:
        if model.lastings:
            statuses.lose(table, model, "AHQ-COM-11", lambda each: each.until == "phase-ends")
    if known.fight:
        known.fight.idle += 1
    if known.fight and not known.has_master:
        solo.roll_tactics(state, table)
        arrivals.reinforce(known, table)
    elif not known.fight:
        (counters.roll_for_counter if known.has_master else solo.stir)(state, table)
    for model in known.able:
        if (
            model.lastings
            and model.is_thrall
            and not model.has("aimless")
            and _is_restrained(known, model)
        ):
            model.go.done = True
            table.tell("AHQ-TRAP-12", ev.Did(model.who, "restrained"))
    _test_nerves(known, table)


def _is_restrained(known: Known, thrall: Model) -> bool:
    holders = [m for m in known.able if not m.is_thrall and zones.in_zone(known, thrall, m.at)]
    strength = sum(models.value(holder, "s") for holder in holders if not holder.has("helpless"))
    return strength >= RESTRAINT * models.value(thrall, "s")


def _test_nerves(known: Known, table: Table) -> None:
    """AHQ-COM-11."""
    everyone = known.party + known.monsters if known.monsters else ()
    if not [each for each in everyone if "fearsome" in each.derived.changed]:
        return
    for model in phases.to_play(known):
        terrors = [enemy for enemy in zones.enemies(known, model) if enemy.has("fearsome")]
        is_faced = any(zones.in_zone(known, enemy, model.at) for enemy in terrors)
        if is_faced and not rolls.test(table, model, "br", "bravery", "AHQ-COM-11"):
            statuses.gain(
                known, table, model, known.catalogue.status_for("fear").id, "AHQ-COM-11", 0
            )


def _end_turn(state: State, table: Table) -> None:
    known = state.known
    after_master = known.phase == "master"
    timing.end_turn(state, table)
    if _is_lost(known, table):
        return
    if known.fight:
        aftermath.see_to_thieves(known, table)
        arrivals.reinforce(known, table)
        if not known.monsters:
            aftermath.end_combat(known, table, escaped=False)
        elif after_master and aftermath.has_escaped(known):
            aftermath.end_combat(known, table, escaped=True)
    if not known.fight:
        encounters.rouse(known, table)
        if known.met:
            surprise.begin_combat(known, table)
            if known.fight:
                return
    _begin_turn(state, table)


def end_phase(known: Known, seat: Seat) -> None:
    if known.phase == "town":
        known.shopping.remove(seat)
    elif known.phase == "heroes":
        for model in phases.to_play(known):
            model.go.done |= model.seat == seat
    else:
        known.phase_over = True
