"""Spells, powers and bows."""

from collections.abc import Iterator, Mapping

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import odds
from undercroft.games.advanced.actions import Cast, Move, Reload, Shoot
from undercroft.games.advanced.bots.master import hand_to_hand, valuation
from undercroft.games.advanced.bots.master.valuation import Intent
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
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.games.advanced.vocabulary.lasting import Timed
from undercroft.space.grid import Square
from undercroft.space.window import distance

SQUARES_TRIED = 24  # for a clear line
SAFE_GAP = 3


def spells(known: Known, model: Model) -> Iterator[Intent]:
    """Whichever is worth most, if that is more than its best blow."""
    if model.role != "monster" or not magic.is_caster(model) or phases.action_refusal(known, model):
        return
    abilities: Mapping[str, Ability] = known.catalogue.abilities
    casts = [
        (_worth(known, model, abilities[name], cast), cast)
        for name, _ in magic.sources(model)
        for cast in candidates.aims(known, model, abilities[name], "")
    ]
    floor = max((each.worth for each in hand_to_hand.openings(known, model)), default=0)
    useful = [cast for value, cast in sorted(casts, key=lambda pair: -pair[0]) if value > floor]
    for cast in useful:
        if not magic.cast_refusal(known, model, cast):
            yield Decision(cast, _reason(known, model, abilities[cast.spell], cast))
    afar = [
        cast
        for cast in useful
        if abilities[cast.spell].target in ("template", "model") and cast.target != model.id
    ][:3]
    for square in _vantages(known, model) if afar else ():
        for cast in afar:
            target, limit = known.model(cast.target), abilities[cast.spell].range
            to = target.at if target else cast.square
            is_in_range = not limit or distance(square, to) <= limit
            if is_in_range and zones.has_line(known, model, to, square):
                yield Decision(Move(model.id, square), say("Finds a clear line to the Heroes."))


def _worth(known: Known, model: Model, spell: Ability, cast: Cast) -> float:
    targets = [each for each in magic.aimed_at(known, model, spell, cast) if each.life == "alive"]
    # A charm on its own side keeps until the Heroes are upon it.
    is_charm = spell.id not in known.catalogue.harmful and spell.does(Timed)
    if (
        is_charm
        and valuation.hangs_back(model)
        and all(valuation.gap(known, m.at) > SAFE_GAP for m in targets)
    ):
        return 0
    return valuation.MasterEstimate(known, spell, model, targets).of_ability()


def _reason(known: Known, model: Model, spell: Ability, cast: Cast) -> Text:
    foes = [m for m in magic.aimed_at(known, model, spell, cast) if m.role != "monster"]
    if spell.target == "template" and foes:
        return say("It catches {count} of the party.", count=len(foes))
    if spell.target == "model" and foes:
        return say("{Target} has the most to lose by it.", target=foes[0].noun())
    return say("{Spell} will do more good now than a blow.", spell=spell.noun())


def shots(known: Known, model: Model) -> Iterator[Intent]:
    if not models.has_bow(model) or model.role != "monster":
        return
    if model.go.moved or phases.action_refusal(known, model) or zones.is_engaged(known, model):
        return
    if model.has("unloaded"):
        yield Decision(Reload(model.id), say("Nobody is near enough to stop it reloading."))
    aims = [(target, Shoot(model.id, target.id)) for target in zones.enemies(known, model)]
    if clear := [aim for aim in aims if not shooting.shoot_refusal(known, model, aim[1])]:
        target, shot = max(clear, key=lambda aim: _shot_worth(known, model, *aim))
        yield Decision(shot, say("{Target} is the best mark in sight.", target=target.noun()))
    for square in _vantages(known, model):
        if any(not shooting.line_refusal(known, model, *aim, square) for aim in aims):
            yield Decision(Move(model.id, square), say("Takes up a place to shoot from."))


def _shot_worth(known: Known, model: Model, target: Model, action: Shoot) -> float:
    shot = shooting.aim(known, model, target, action)
    return float(odds.at_least(shot.needed)) * valuation.harm(shot.dice, target)


def _vantages(known: Known, model: Model) -> list[Square]:
    """Squares that it can get to, out of the Heroes' reach."""
    if model.go.moved:
        return []
    way = routes.walker(known, model)
    gaps = valuation.gaps(known, way.ground.window.squares(way.reach() & ~way.halts))
    apart = [square for square, gap in gaps.items() if gap > 1]
    apart.sort(key=lambda square: abs(gaps[square] - 2 * SAFE_GAP))
    return apart[:SQUARES_TRIED]
