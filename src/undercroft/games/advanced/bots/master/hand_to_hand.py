"""Hand-to-hand: who strikes whom, and from where, so that as many as possible get a blow in."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import Attack, Move
from undercroft.games.advanced.bots.master import valuation
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.rules import melee, models, phases, routes, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import distance

STAYING = 1.2  # a blow from where it stands is preferred to one that is little better


Worth = Callable[[Model, Model], float]  # of one model's blow at another


class Opening(NamedTuple):
    worth: float
    model: Model
    target: Model
    square: Square


Choices = dict[str, list[Opening]]  # by model


def openings(known: Known, model: Model, blow: Worth = valuation.blow) -> list[Opening]:
    """Each blow that it could strike this phase."""
    can_strike = models.damage_dice(model) and not model.has("aimless")
    if not can_strike or phases.action_refusal(known, model):
        return []
    way = routes.walker(known, model, 0 if model.go.moved else None)
    window, long_reach = way.ground.window, model.has("long-reach")
    reach, found = way.reach() | window.bit(model.at), []
    for target in melee.targets(known, model):
        is_near = distance(model.at, target.at) <= way.points + 2
        if is_near and (stands := zones.reach_of(way.ground, target.at, long_reach) & reach):
            value = blow(model, target)
            found += [Opening(value, model, target, square) for square in window.squares(stands)]
    return found


def blows(
    known: Known, group: list[Model], fresh: list[Model], choices: Choices
) -> Iterator[Intent]:
    """The hardest hitter has first pick of the squares, and leaves what it can to the rest."""
    for model in group:
        if model.go.acted and not model.go.run and (plan := _make_way(known, model, fresh)):
            yield plan
    if not any(choices.values()):
        return
    if not any(model.go.moved for model in group):
        shut_out = [m for m in group if not choices[m.id] and _is_eager(known, m)]
        for model in group if shut_out else ():
            if plan := _shift(known, choices[model.id], shut_out):
                yield plan
    wanted = {name: {each.square for each in own} for name, own in choices.items()}

    def rank(opening: Opening) -> tuple[float, float, int]:
        model, square = opening.model, opening.square
        rivals = (own for name, own in wanted.items() if name != model.id and square in own)
        value = opening.worth * (STAYING if square == model.at else 1)
        return value, -sum(1 / len(own) for own in rivals), distance(model.at, square)

    yield strike(max((each for own in choices.values() for each in own), key=rank))


def strike(opening: Opening) -> Intent:
    _, model, target, square = opening
    if square != model.at:
        return Decision(Move(model.id, square), say("Closes with {target}.", target=target.noun()))
    if not target.is_conscious:
        why = say("{Target} is down, and one more Wound may keep it so.", target=target.noun())
    elif target.wounds < target.stats["w"]:
        why = say("{Target} is hurt already, and may fall.", target=target.noun())
    else:
        why = say("Of those in reach, {target} is the best mark.", target=target.noun())
    return Decision(Attack(model.id, target.id), why)


def _is_eager(known: Known, model: Model) -> bool:
    """A fighter near enough to use a square, if one came free."""
    is_near = valuation.gap(known, model.at) <= models.points(known, model)
    return is_near and model.role == "monster" and not valuation.hangs_back(model)


def _takers(known: Known, model: Model, others: list[Model]) -> list[Model]:
    """Those who could step onto its square once it has left."""
    found = []
    for other in others:
        way = routes.walker(known, other)
        onward = sum(way.rings(way.through)[: way.points]) & ~way.halts
        if way.ground.edges.beside(onward) & way.ground.window.bit(model.at):
            found.append(other)
    return found


def _shift(known: Known, own: list[Opening], shut_out: list[Model]) -> Intent | None:
    """One in the front rank moves along, if it can strike from a square that they cannot get to."""
    others = [each for each in own if each.square != each.model.at]
    if not others or len(others) == len(own):
        return None
    best = max(others, key=lambda opening: opening.worth)
    if not (takers := _takers(known, best.model, shut_out)):
        return None
    return Decision(
        Move(best.model.id, best.square),
        say("Makes room for {other}.", other=takers[0].noun("the")),
    )


def _make_way(known: Known, model: Model, fresh: list[Model]) -> Intent | None:
    """Having struck first (AHQ-OPT-3), it gives its square to one that has none."""
    if model.go.moved or not models.points(known, model):
        return None
    shut_out = [m for m in fresh if _is_eager(known, m) and not openings(known, m)]
    way = routes.walker(known, model)
    squares = way.ground.window.squares(way.reach())
    if not squares or not (takers := _takers(known, model, shut_out)):
        return None
    to = max(squares, key=lambda square: distance(square, model.at))
    return Decision(
        Move(model.id, to),
        say("Falls back, so that {other} can strike too.", other=takers[0].noun("the")),
    )
