"""What a move or a disengage would come to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import dist

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.english import listed, percent
from undercroft.core.screen.scene import Button, Preview, Route, Shape
from undercroft.games.warcry.actions import Disengage, Move
from undercroft.games.warcry.rules import measuring, movement, reactions, treasure, victory
from undercroft.games.warcry.scene import abilities, chances, journeys, names, shapes
from undercroft.games.warcry.scene.journeys import Journey, Leg
from undercroft.games.warcry.scene.plans import Plan, is_foreseeable
from undercroft.space.plane import Point

STRIKES = Fraction(7 - reactions.SUCCEEDS_ON, 6)
_TWO_MOVES = ("both actions", "the bonus move and an action", "two bonus moves")


def drawn(legs: Journey) -> tuple[Shape, ...]:
    lines = (
        Route(
            f"way-{n}",
            "later" if n else "now",
            tuple(map(shapes.to_screen, leg.trip.path)),
            names.inches(leg.trip.inches),
        )
        for n, leg in enumerate(legs)
    )
    return (*lines, shapes.ghost(legs[0].before.fighter, legs[-1].action.to)) if legs else ()


def warnings(legs: Journey) -> tuple[str, ...]:
    found: list[str] = []
    for leg in legs[:-1]:
        found += chances.perils(leg.before.state, leg.before.fighter, leg.trip, stays=False)
    for leg in legs[-1:]:
        found += leg.perils
        state, fighter = leg.before.state, leg.before.fighter
        foes = measuring.engaged_with(state, fighter) if isinstance(leg.action, Disengage) else []
        if any(map(reactions.can_react, foes)):
            chance = percent(STRIKES)
            found.append(f"The enemy may Strike Them Down: {chance} to take D6 damage.")
    return tuple(
        peril if count == 1 else f"{peril.removesuffix('.')}, on each of two moves."
        for peril, count in Counter(found).items()
    )


def _label(legs: Journey) -> str:
    actions = [leg.action for leg in legs]
    if isinstance(actions[0], Disengage):
        return "Disengage"
    label = "Move twice" if len(legs) > 1 else "Move"
    if any(isinstance(action, Move) and action.leave for action in actions):
        return f"{label} and escape"
    if any(isinstance(action, Move) and action.take for action in actions):
        return f"{label} and take the treasure"
    return "Move into the pit" if legs[-1].ends_in_pit else label


def _button(legs: Journey, label: str = "") -> Button:
    last = legs[-1]
    confirm = f"{last.before.fighter.name} will be taken down." if last.ends_in_pit else ""
    return Button(label or _label(legs), confirm=confirm, command=last.before.command(last.action))


def _gains(last: Leg) -> Iterator[str]:
    after = last.after
    state, fighter = after.state, after.fighter
    if foes := measuring.engaged_with(state, fighter):
        yield f'Ends within 1" of {listed([foe.name for foe in foes])}.'
    if any(victory.counts_for(state, fighter, each.at) for each in state.objectives):
        yield "Counts towards an objective."
    if fighter.carrying and not last.before.fighter.carrying:
        yield "A carrier is slower, and cannot fly or disengage."


def _most(leg: Leg) -> float:
    if isinstance(leg.action, Disengage):
        return movement.DISENGAGE
    return movement.allowance(leg.before.state, leg.before.fighter)


def _cost(legs: Journey) -> Iterator[str]:
    if legs[1:]:
        activations = (leg.before.state.activation for leg in legs)
        bonuses = sum(bool(each and each.bonuses) for each in activations)
        yield f"Takes {_TWO_MOVES[bonuses]}."


def shown(legs: Journey, *others: Button) -> Preview:
    length = names.inches(sum(leg.trip.inches for leg in legs))
    climb = ["The climb counts towards the distance."] * any(leg.trip.climbs for leg in legs)
    return Preview(
        _label(legs),
        f"{length} of {names.inches(sum(map(_most, legs)))}",
        (*_cost(legs), *climb, *_gains(legs[-1])),
        warnings(legs),
        drawn(legs),
        (_button(legs), *others),
    )


def _fetch(plan: Plan, at: Point) -> Journey:
    """To treasure that is pointed at."""
    state, fighter = plan.state, plan.fighter
    for token in state.treasure:
        if dist(token.at, at) <= 0.55 and treasure.can_carry(fighter):
            offs = (fighter.radius + part * treasure.REACH for part in (0.3, 0.98))
            spots = [spot for off in offs for spot in journeys.ring(token.at, off, fighter.at)]

            def serves(spot: Point, goal: Point = token.at) -> bool:
                return measuring.near_point(state, fighter, goal, treasure.REACH, spot)

            if leg := journeys.approach(plan, spots, serves):
                return (leg,)
    return ()


def _hastened(plan: Plan, at: Point) -> Iterator[Button]:
    """Abilities that bring the point within one move."""
    own, tried = plan.state.sides[plan.fighter.seat].abilities, set()
    for use in abilities.uses(plan):
        ability = own[use.ability]
        helps = any(e.stat == "move" or e.trait not in (None, "lurk") for e in ability.effects)
        if helps and is_foreseeable(ability) and not use.target and use.ability not in tried:
            tried.add(use.ability)
            leg = journeys.leg(plan.then(use), Move(at))
            if isinstance(leg, Leg) and not leg.ends_in_pit:
                label = f"{ability.name} ({abilities.cost(plan, use)}), then one move"
                yield replace(_button((leg,), label), detail=" ".join(leg.perils))


def preview(plan: Plan, at: Point, via: Sequence[Point] = ()) -> Preview:
    legs = (() if via else _fetch(plan, at)) or journeys.journey(plan, at, via)
    if isinstance(legs, Refusal):
        return Preview(refusal=legs)
    others = [_button(legs[:1], "Only the first move")] * (len(legs) > 1)
    if not via and (len(legs) > 1 or dist(legs[0].action.to, at) > 0.1):
        others[:0] = _hastened(plan, at)
    if richer := journeys.enriched(legs[-1]):
        is_escape = isinstance(richer.action, Move) and richer.action.leave
        others.insert(0, _button(legs, "Move and stay" if is_escape else "Leave the treasure"))
        legs = (*legs[:-1], richer)
    elif len(legs) > 1 and (richer := journeys.enriched(legs[0])):
        others.insert(0, _button((richer,)))
    seen = shown(legs, *others)
    if dist(legs[-1].action.to, at) > 2:
        return replace(seen, lines=("That is out of reach: this is the nearest.", *seen.lines))
    return seen
