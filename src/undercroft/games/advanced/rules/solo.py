"""The referee's own play, when there is no game master (AHQ-SOLO-1 to AHQ-SOLO-10).

Each thing that it does is an ordinary action, held to the ordinary refusals.
"""

from collections.abc import Iterator

from undercroft.core.engine.table import Table
from undercroft.games.advanced.actions import Attack, Cast, Shoot
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import (
    abilities,
    doors,
    encounters,
    magic,
    melee,
    models,
    movement,
    phases,
    rolls,
    routes,
    shooting,
    traps,
    zones,
)
from undercroft.games.advanced.rules.routes import Walker
from undercroft.games.advanced.state import Known, Model, State
from undercroft.games.advanced.tables import Purpose
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.games.advanced.vocabulary.terms import AROUND
from undercroft.space.grid import Mask, Square, first_in
from undercroft.space.window import Box, nearness

PURSUIT_RANGE = 48
STAND_OFF = 10  # GM phases


def stir(state: State, table: Table) -> None:
    """The GM phase of an exploration turn."""
    result = rolls.consult(state, table, "solo-turn")
    heroes = [hero for hero in state.known.heroes if hero.is_standing]
    if result == "trap" and heroes:
        traps.room_trap(state, table, rolls.at_random(table, heroes, "victim"))
    elif result == "wanderers":
        encounters.wanderers(state, table, "AHQ-SOLO-1")


def roll_tactics(state: State, table: Table) -> None:
    """As the GM phase of a combat turn begins."""
    known = state.known
    name: Purpose = "solo-combat"
    assert known.fight
    if "tactics_table" in known.options:
        name = "ranged-tactics" if any(map(models.has_bow, known.monsters)) else "tactics"
    result = rolls.consult(state, table, name)
    if result == "wanderers":
        encounters.wanderers(state, table, "AHQ-SOLO-2")
    if name != "solo-combat":
        known.fight.tactic = result.replace("wanderers", "move-then-attack")


def is_stand_off(known: Known) -> bool:
    return bool(known.fight and known.fight.idle > STAND_OFF)


def _prey(known: Known, model: Model) -> list[Model]:
    """The conscious. In a stand-off, or with none of those left, the fallen will do."""
    everyone = melee.targets(known, model)
    if is_stand_off(known):
        return everyone
    return [other for other in everyone if other.is_conscious] or everyone


def next_to_play(known: Known) -> Model:
    """Nearest first."""
    waiting = phases.to_play(known)
    if len(waiting) == 1:
        return waiting[0]
    squares = [model.at for model in waiting]
    gaps = nearness(squares, [model.at for model in known.party if model.is_standing])
    return waiting[squares.index(min(gaps, key=gaps.__getitem__))]


def play(state: State, table: Table, model: Model) -> None:
    known = state.known
    tactic = known.fight.tactic if known.fight else ""
    phases.take_up(known, model)
    if model.has("aimless"):
        way = routes.walker(known, model)
        if squares := way.ground.window.squares(way.reach()):
            _go(state, table, model, way, rolls.at_random(table, squares, "choice"))
    elif magic.is_caster(model) and (spell := next(_casts(known, model), None)):
        magic.cast(state, table, model, spell)
    elif not (models.has_bow(model) and tactic in ("", "shoot") and _shoots(state, table, model)):
        _fights(state, table, model, may_charge=tactic != "attack-then-move")
    model.go.done = True


def _go(state: State, table: Table, model: Model, way: Walker, to: Square) -> None:
    movement.go(state, table, model, way, way.ground.window.bit(to))


def _casts(known: Known, model: Model) -> Iterator[Cast]:
    """Its spells and powers in order, each where it does the most harm, and never onto friends."""
    if model.role != "monster":
        return
    prey = sorted(_prey(known, model), key=lambda each: models.value(each, "ws"))
    for name, _ in magic.sources(model):
        spell: Ability = known.catalogue.abilities[name]
        is_harmful = name in known.catalogue.harmful
        aims = prey if is_harmful or spell.target == "section" else [model, *known.monsters]
        if name not in model.spells and (
            (spell.target == "self" and magic.does_nothing(spell, model))
            or (not is_harmful and is_stand_off(known))
        ):
            continue
        if spell.target in AROUND and not any(
            not abilities.is_spared(spell, each) and not magic.does_nothing(spell, each)
            for each in zones.around(known, model, spell)
        ):
            continue
        if spell.target == "template":
            middles = dict.fromkeys(s for each in aims for s in zones.template(known, each.at))
            caught = {s: magic.caught(known, spell, s) for s in middles}
            clean = [
                s
                for s, those in caught.items()
                if those and all(zones.are_foes(model, each) == is_harmful for each in those)
            ]
            casts = [
                Cast(model.id, spell.id, square=s)
                for s in sorted(clean, key=lambda s: -len(caught[s]))
            ]
        else:
            casts = [Cast(model.id, spell.id, each.id, each.at) for each in aims]
        yield from (cast for cast in casts if not magic.cast_refusal(known, model, cast))


def _shoots(state: State, table: Table, model: Model) -> bool:
    """Take a shot, or reload, or go where there will be a shot. False if it can do none."""
    known = state.known
    if zones.is_engaged(known, model):
        return False
    if not shooting.reload_refusal(known, model):
        shooting.reload(known, table, model)
        return True
    shots = [(each, Shoot(model.id, each.id)) for each in _prey(known, model)]
    if targets := [each for each, shot in shots if not shooting.shoot_refusal(known, model, shot)]:
        shooting.shoot(state, table, model, Shoot(model.id, melee.weakest(table, targets).id))
        return True
    way = routes.walker(known, model)
    for ring in way.rings(way.through)[1:]:
        for square in way.ground.window.squares(ring & ~way.halts & ~way.no_stop):
            if any(zones.is_adjacent(known, square, each.at) for each, _ in shots):
                continue
            if any(not shooting.line_refusal(known, model, *shot, square) for shot in shots):
                _go(state, table, model, way, square)
                return True
    return False


def _fights(state: State, table: Table, model: Model, may_charge: bool) -> None:
    known, prey = state.known, _prey(state.known, model)
    target = None
    if near := [each for each in prey if zones.in_zone(known, model, each.at)]:
        target = melee.weakest(table, near)
    else:
        way, long_reach = routes.walker(known, model), model.has("long-reach")
        reach = way.reach()
        stands = {each.id: zones.reach_of(way.ground, each.at, long_reach) & reach for each in prey}
        if reachable := [each for each in prey if stands[each.id]]:
            target = melee.weakest(table, reachable)
            movement.go(state, table, model, way, stands[target.id])
            target = target if may_charge else None
        elif not _raises_alarm(state, table, model):
            _pursues(state, table, model, prey)
    if target and not melee.attack_refusal(known, model, blow := Attack(model.id, target.id)):
        melee.attack(state, table, model, blow)


def _raises_alarm(state: State, table: Table, model: Model) -> bool:
    """A sentry makes for the nearest unexplored door in its section."""
    known = state.known
    shut = doors.unopened(known, model.at) if model.has("sentry") else []
    goals = [door.at for door in shut]
    if not shut or not _approaches(state, table, model, *pursuit(known, model, goals)):
        return False
    for door in shut:
        if not doors.open_refusal(known, model, door.id):
            doors.open_door(known, table, model, door.id)
    return True


def _pursues(state: State, table: Table, model: Model, prey: list[Model]) -> None:
    """It runs toward the closest, and reopens a door that is in the way."""
    known, squares = state.known, [each.at for each in prey]
    window, rings = pursuit(known, model, squares)
    if len(rings) > models.points(known, model) + 1 and not movement.run_refusal(known, model):
        movement.run(known, table, model)
    if not _approaches(state, table, model, window, rings):
        return
    for door in doors.doors_at(known, model.at):
        if not doors.open_refusal(known, model, door.id):
            window, rings = pursuit(known, model, squares)
            if window.mask(door.sides[0]) & sum(rings[:-1]):
                doors.open_door(known, table, model, door.id)


def pursuit(known: Known, model: Model, goals: list[Square]) -> tuple[Box, list[Mask]]:
    """Rings by walking distance from the goals, were the doors open, and their window.

    They go as far as the model; there are none if no way leads to it.
    """
    ground = terrain.around(known.dungeon, model.at, PURSUIT_RANGE)
    own, rings = ground.bits[model.at], []
    through = ground.floor & ~ground.grille if "flies" in model.derived.traits else ground.ground
    for ring in ground.doorways.rings(ground.window.mask(goals), through | own):
        rings.append(ring)
        if ring & own:
            return ground.window, rings
    return ground.window, []


def _approaches(state: State, table: Table, model: Model, window: Box, rings: list[Mask]) -> bool:
    """As near as it can get this turn, down a `pursuit`. False if there is no way there at all."""
    way = routes.walker(state.known, model)
    reach = window.taken_from(way.ground.window, way.reach())
    if best := next((ring & reach for ring in rings[:-1] if ring & reach), 0):
        _go(state, table, model, way, window.square(first_in(best)))
    return bool(rings)
