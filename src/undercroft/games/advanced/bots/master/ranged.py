"""Spells and bows."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.games.advanced import odds
from undercroft.games.advanced.actions import Cast, Move, Reload, Shoot
from undercroft.games.advanced.bots.master import worth
from undercroft.games.advanced.bots.master.worth import Plan
from undercroft.games.advanced.catalogue import SPELLS, Spell
from undercroft.games.advanced.rules import (
    candidates,
    magic,
    models,
    phases,
    routes,
    shooting,
    zones,
)
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import distance

SQUARES_TRIED = 24  # for a clear line
SAFE_GAP = 3


def spells(known: Known, model: Model) -> Iterator[Plan]:
    if model.role != "monster" or not model.spells or phases.action_refusal(known, model):
        return
    casts = [
        (_worth(known, model, SPELLS[name], cast), cast)
        for name in dict.fromkeys(model.spells)
        for cast in candidates.aims(known, model, SPELLS[name], "")
    ]
    floor = max(
        (worth.blow(model, e) for e in known.able if zones.in_zone(known, model, e.at)), default=0
    )
    useful = [cast for value, cast in sorted(casts, key=lambda pair: -pair[0]) if value > floor]
    for cast in useful:
        if not magic.cast_refusal(known, model, cast):
            yield Decision(cast, _reason(known, model, cast))
    harmful = [cast for cast in useful if SPELLS[cast.spell].aim in ("template", "model")][:3]
    for square in _vantages(known, model) if harmful else ():
        for cast in harmful:
            target, limit = known.model(cast.target), SPELLS[cast.spell].range
            to = target.at if target else cast.square
            is_in_range = not limit or distance(square, to) <= limit
            if is_in_range and zones.has_line(known, model, to, square):
                yield Decision(Move(model.id, square), "Finds a clear line to the Heroes.")


def _worth(known: Known, model: Model, spell: Spell, cast: Cast) -> float:
    target = known.model(cast.target) or model
    if spell.aim == "template":
        return worth.blast(spell.dice, zones.under(known, zones.template(known, cast.square)))
    if spell.aim == "section":
        box = known.dungeon.section(cast.square).box
        return 0.3 * sum(box.holds(each.at) and not each.has("stilled") for each in known.able)
    if spell.aim == "model":
        if target.role == "monster":
            return 0
        rest = 0.3 if spell.drives else 2
        return worth.harm(spell.dice, target) if spell.dice else rest * worth.weight(target)
    if target.role != "monster":
        return 0
    if spell.heals:
        return 1 - target.wounds / target.stats["w"]
    # A charm on its own side keeps until the Heroes are upon it.
    return 0.2 * (worth.gap(known, target.at) <= SAFE_GAP or not worth.hangs_back(model))


def _reason(known: Known, model: Model, cast: Cast) -> str:
    spell, target = SPELLS[cast.spell], known.model(cast.target)
    if spell.aim == "template":
        caught = zones.under(known, zones.template(known, cast.square))
        return f"It catches {sum(each.role != 'monster' for each in caught)} of the party."
    if spell.aim == "model" and target:
        return f"{target.name} has the most to lose by it."
    return f"{spell.name} will do more good now than a blow."


def shots(known: Known, model: Model) -> Iterator[Plan]:
    if not models.has_bow(model) or model.role != "monster":
        return
    if model.go.moved or phases.action_refusal(known, model) or zones.is_engaged(known, model):
        return
    if model.has("unloaded"):
        yield Decision(Reload(model.id), "Nobody is near enough to stop it reloading.")
    aims = [(target, Shoot(model.id, target.id)) for target in zones.enemies(known, model)]
    if clear := [aim for aim in aims if not shooting.shoot_refusal(known, model, aim[1])]:
        target, shot = max(clear, key=lambda aim: _shot_worth(known, model, *aim))
        yield Decision(shot, f"{target.name} is the best mark in sight.")
    for square in _vantages(known, model):
        if any(not shooting.line_refusal(known, model, *aim, square) for aim in aims):
            yield Decision(Move(model.id, square), "Takes up a place to shoot from.")


def _shot_worth(known: Known, model: Model, target: Model, action: Shoot) -> float:
    shot = shooting.aim(known, model, target, action)
    return float(odds.at_least(shot.needed)) * worth.harm(shot.dice, target)


def _vantages(known: Known, model: Model) -> list[Square]:
    """Squares that it can get to, out of the Heroes' reach."""
    if model.go.moved:
        return []
    way = routes.walker(known, model)
    gaps = worth.gaps(known, way.ground.window.squares(way.reach() & ~way.halts))
    apart = [square for square, gap in gaps.items() if gap > 1]
    apart.sort(key=lambda square: abs(gaps[square] - 2 * SAFE_GAP))
    return apart[:SQUARES_TRIED]
